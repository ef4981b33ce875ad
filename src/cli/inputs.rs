//! Opens an input, and chooses its format or passes it over.

use std::io;
use std::path::Path;

use indicatif::ProgressBar;
use xsdkit_cli::inputs::Source;

use super::arguments::{InputOptions, Settings};
use super::limits::AllLimits;
use crate::Finding;
use crate::formats::reader::Peeked;
use crate::formats::{Format, Reader};

/// In a folder, a file with one of these endings is read whatever it holds, gzipped or not.
const OUR_EXTENSIONS: [&str; 10] = ["xml", "json", "jsonl", "fen4", "fen", "epd", "pgn", "inp", "out", "olv"];

pub(super) enum Opened {
    Known(Format, Peeked<'static>),
    /// It should hold problems, but is in no known format.
    Unknown(Finding),
    /// A folder's README or picture.
    Foreign,
}

/// How a command reads its inputs.
pub(super) struct Opener<'a> {
    options: &'a InputOptions,
    pub limits: AllLimits,
    /// The command rewrites its input, which loses comments.
    pub warn_of_comments: bool,
}

impl<'a> Opener<'a> {
    pub fn new(options: &'a InputOptions, settings: &Settings) -> Self {
        Self { options, limits: settings.limits(), warn_of_comments: false }
    }

    /// Reads enough of `source` to tell its format.
    pub fn open(&self, source: &Source, progress: &ProgressBar) -> io::Result<Opened> {
        let mut options = source.options(&self.limits.reading);
        (options.encoding, options.warn_of_comments) = (self.options.encoding, self.warn_of_comments);
        let peeked = Peeked::new(source.open(progress)?, options)?;
        let ending = ending(source);
        let is_doubtful = source.is_in_folder && !OUR_EXTENSIONS.contains(&ending.as_str());
        Ok(match self.options.from.filter(|_| !is_doubtful).map_or_else(|| peeked.format(), Ok) {
            Err(_) if is_doubtful => Opened::Foreign,
            // Any XML or JSON is taken for these, so only a bare `.gz` may be ours.
            Ok(Format::Xml | Format::Json) if is_doubtful && ending != "gz" => Opened::Foreign,
            Err(finding) => Opened::Unknown(finding),
            Ok(format) => Opened::Known(format, peeked),
        })
    }

    pub fn reader(&self, format: Format, peeked: Peeked<'static>) -> Reader<'static> {
        Reader::with_format(peeked.input, format, peeked.options)
            .with_play_limits(self.limits.playing.clone())
    }
}

/// The extension in lower case: `xml` for `a.XML` and `a.xml.gz`, and `gz` for `a.gz`.
fn ending(source: &Source) -> String {
    let path = source.path.as_deref().unwrap_or(Path::new(""));
    let inner =
        path.file_stem().filter(|_| source.has_extension("gz")).and_then(|stem| Path::new(stem).extension());
    inner.or(path.extension()).unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
