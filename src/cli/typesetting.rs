//! The options of `--to latex`. Doc comments here are their help.

use std::io;

use clap::{Args, ValueEnum};

use crate::formats::{Format, Language, Layout, Typesetting};

#[derive(Args)]
#[command(next_help_heading = "With --to latex")]
pub(super) struct LatexOptions {
    /// What stands around the diagrams [default: column]
    #[arg(long, value_enum)]
    layout: Option<LayoutName>,
    /// The language of the pieces' letters, and of words such as "but" [default: en]
    #[arg(long, value_enum, value_name = "LANGUAGE")]
    letters: Option<Letters>,
    /// The title of the document
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LayoutName {
    /// A whole document, with the solutions at its end
    Column,
    /// The same, with each solution under its distinction
    Award,
    /// Only the diagrams, for your own document
    Fragments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Letters {
    /// English: K Q R B S
    En,
    /// German: K D T L S
    De,
    /// French: R D T F C
    Fr,
}

impl LatexOptions {
    /// Fails if an option would have no effect on `format`.
    pub fn settings(&self, format: Format) -> io::Result<Typesetting> {
        if format != Format::Latex
            && (self.layout.is_some() || self.letters.is_some() || self.title.is_some())
        {
            return Err(io::Error::other("--layout, --letters and --title need --to latex"));
        }
        let layout = match self.layout {
            None | Some(LayoutName::Column) => Layout::Column,
            Some(LayoutName::Award) => Layout::Award,
            Some(LayoutName::Fragments) if self.title.is_some() => {
                return Err(io::Error::other("fragments have no --title: put it in your own document"));
            }
            Some(LayoutName::Fragments) => Layout::Fragments,
        };
        let language = match self.letters {
            None | Some(Letters::En) => Language::English,
            Some(Letters::De) => Language::German,
            Some(Letters::Fr) => Language::French,
        };
        Ok(Typesetting { layout, language, title: self.title.clone() })
    }
}
