//! Opens an input, and chooses its format or passes it over.

use std::io;

use indicatif::ProgressBar;
use xsdkit_cli::inputs::Source;

use super::arguments::{InputOptions, Settings};
use super::limits::AllLimits;
use crate::Finding;
use crate::formats::reader::Peeked;
use crate::formats::{Format, Reader};

/// In a folder, a file with one of these endings is read whatever it holds.
const OUR_EXTENSIONS: [&str; 9] = ["xml", "json", "fen4", "fen", "epd", "pgn", "inp", "out", "olv"];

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
        let is_doubtful =
            source.is_in_folder && !OUR_EXTENSIONS.iter().any(|extension| source.has_extension(extension));
        Ok(match self.options.from.filter(|_| !is_doubtful).map_or_else(|| peeked.format(), Ok) {
            Err(_) | Ok(Format::Xml | Format::Json) if is_doubtful => Opened::Foreign,
            Err(finding) => Opened::Unknown(finding),
            Ok(format) => Opened::Known(format, peeked),
        })
    }

    pub fn reader(&self, format: Format, peeked: Peeked<'static>) -> Reader<'static> {
        Reader::with_format(peeked.input, format, peeked.options)
            .with_play_limits(self.limits.playing.clone())
    }
}
