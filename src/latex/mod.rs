//! What the reader and the writer of LaTeX's `diagram.sty` share.

mod settings;
pub(crate) mod words;

pub use settings::{Layout, Typesetting};

// The names of the comments that hold what the package has no command for: `% Letters: de`.
pub(crate) const LETTERS: &str = "Letters";
pub(crate) const CONTINUED: &str = "Continued";
pub(crate) const AS_TYPED: &str = "As typed";
pub(crate) const TWIN: &str = "Twin";
pub(crate) const ID: &str = "ID";
pub(crate) const REPRINTS: &str = "Reprints";
