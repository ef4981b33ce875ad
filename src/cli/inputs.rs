//! Which inputs are problem files.

use std::io;

use indicatif::ProgressBar;
use xsdkit_cli::inputs::Source;

use crate::Limits;
use crate::formats::Format;
use crate::formats::reader::Peeked;

/// In a folder, a file with one of these endings is read whatever it holds.
const OUR_EXTENSIONS: [&str; 9] = ["xml", "json", "fen4", "fen", "epd", "pgn", "inp", "out", "olv"];

/// Opens `source`, and reads enough of it to tell its format.
pub(super) fn peek(source: &Source, limits: &Limits, progress: &ProgressBar) -> io::Result<Peeked<'static>> {
    Peeked::new(source.open(progress)?, source.options(limits))
}

/// It was found in a folder, and its name does not say that it is ours.
pub(super) fn is_doubtful(source: &Source) -> bool {
    source.is_in_folder && !OUR_EXTENSIONS.iter().any(|extension| source.has_extension(extension))
}

/// Whether to leave it alone, as a folder's README or picture.
pub(super) fn is_foreign(source: &Source, format: Option<Format>) -> bool {
    is_doubtful(source) && matches!(format, None | Some(Format::Xml | Format::Json))
}
