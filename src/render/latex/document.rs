//! What stands around the diagrams: the preamble, the rows, and the place of the solutions.

use super::Environment;
use super::text::escape;
use crate::latex::words;
use crate::latex::{Layout, Typesetting};
use crate::render::prose::put;

const PREAMBLE: &str = include_str!("preamble.tex");
const AWARD: &str = include_str!("award.tex");
const MACROS: &str = include_str!("macros.tex");
/// How many files of squares fit a row. A narrower board takes as much room as a usual one.
const ROW: usize = 3 * USUAL;
const USUAL: usize = 8;

pub(super) struct Document {
    settings: Typesetting,
    is_open: bool,
    /// The files of squares in the current row.
    filled: usize,
    has_solutions: bool,
}

impl Document {
    pub fn new(settings: Typesetting) -> Self {
        Self { settings, is_open: false, filled: 0, has_solutions: false }
    }

    pub fn add(&mut self, environment: &Environment, out: &mut String) {
        self.open(out);
        let width = environment.files.max(USUAL);
        if self.filled + width > ROW {
            self.end_row(out);
        }
        match self.settings.layout {
            _ if self.filled == 0 => {}
            Layout::Fragments => out.push_str("\\hfill\n"),
            Layout::Column | Layout::Award => out.push_str("\\pkgap\n"),
        }
        out.push_str(&environment.source);
        self.filled += width;
        self.has_solutions |= environment.source.contains("\n\\solution{");
    }

    pub fn finish(&mut self, out: &mut String) {
        self.open(out);
        self.end_row(out);
        if self.settings.layout == Layout::Fragments {
            return;
        }
        if self.has_solutions {
            let title = escape(words::translated("Solutions", self.settings.language));
            put!(out, "\\begin{{multicols}}{{2}}[\\section*{{{title}}}]\n");
            out.push_str("\\raggedright\\raggedcolumns\\renewcommand{\\solpar}{\\par\\smallskip}\n\\putsol\n\\end{multicols}\n");
        }
        out.push_str("\\end{document}\n");
    }

    fn open(&mut self, out: &mut String) {
        if std::mem::replace(&mut self.is_open, true) {
            return;
        }
        let parts = match self.settings.layout {
            Layout::Fragments => {
                vec![
                    "% For a document with \\usepackage{diagram}. Its \\putsol prints the solutions.",
                    MACROS,
                ]
            }
            Layout::Column => vec![PREAMBLE, MACROS, "\\begin{document}"],
            Layout::Award => vec![PREAMBLE, AWARD, MACROS, "\\begin{document}"],
        };
        // A checkout may have changed the line ends, and the output must not depend on that.
        parts.iter().flat_map(|part| part.lines()).for_each(|line| put!(out, "{line}\n"));
        if let Some(title) =
            self.settings.title.as_deref().filter(|_| self.settings.layout != Layout::Fragments)
        {
            put!(out, "\\begin{{center}}\\LARGE\\bfseries{{}}{}\\end{{center}}\\medskip\n", escape(title));
        }
        out.push('\n');
    }

    fn end_row(&mut self, out: &mut String) {
        if std::mem::take(&mut self.filled) > 0 {
            out.push_str("\\par\\medskip\n\n");
        }
    }
}
