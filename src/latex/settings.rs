//! How the LaTeX format lays problems out.

use crate::chess::catalogue::Language;

/// What stands around the diagrams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// A whole document: rows of diagrams, then the solutions.
    #[default]
    Column,
    /// As a column, but each solution is headed by its problem's distinction.
    Award,
    /// Only the diagrams, for a document that loads `diagram.sty` itself.
    Fragments,
}

/// The settings of [`Format::Latex`](crate::formats::Format::Latex). Start from [`Typesetting::default`].
///
/// ```
/// use problemkit::formats::{Format, Language, Typesetting, Writer};
///
/// let mut settings = Typesetting::default();
/// settings.language = Language::German;
/// let writer = Writer::new(Vec::new(), Format::Latex).with_typesetting(settings);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Typesetting {
    /// A column by default.
    pub layout: Layout,
    /// That of the pieces' letters, and of words such as "but". English by default.
    pub language: Language,
    /// The title of a whole document.
    pub title: Option<String>,
}
