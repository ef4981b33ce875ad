//! What is wrong with an input, and where.

mod address;
mod source_text;
mod wording;

use std::fmt;
use std::ops::Range;

pub use address::Address;
pub use source_text::{LineCounter, SourceText};
pub use wording::{nearest, one_of, printable, quoted};

/// How serious a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is usable, but probably not what its author meant.
    Warning,
    /// The input is wrong.
    Error,
}

impl Severity {
    /// `"warning"` or `"error"`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// A piece of the source line that a [`Finding`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line, clipped if it is long. It is raw input, and may hold control characters.
    pub text: String,
    /// The bytes of `text` that are at fault.
    pub highlight: Range<usize>,
}

/// One fault in an input: a stable code, a message, the place and, where known, how to mend it.
///
/// ```
/// use xsdkit_runtime::Finding;
///
/// let finding = Finding::error("invalid-value", "\"qeen\" is not a kind")
///     .with_help("did you mean \"queen\"?")
///     .in_file("a.xml")
///     .at_line(3, 14);
/// assert!(finding.to_string().starts_with("a.xml:3:14: error[invalid-value]"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    severity: Severity,
    code: &'static str,
    message: String,
    help: Option<String>,
    label: Option<String>,
    example: Option<String>,
    file: Option<String>,
    place: Option<(u64, u64)>,
    excerpt: Option<Excerpt>,
    address: Option<Address>,
}

impl Finding {
    /// An error with no place yet.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            message: message.into(),
            help: None,
            label: None,
            example: None,
            file: None,
            place: None,
            excerpt: None,
            address: None,
        }))
    }

    /// A warning with no place yet.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::error(code, message).with_severity(Severity::Warning)
    }

    /// Changes the severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Adds advice on how to mend the fault.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds a few words to print under the excerpt.
    #[must_use]
    pub fn with_label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Adds a small document that shows the fault. It may have several lines.
    #[must_use]
    pub fn with_example(mut self, document: impl Into<String>) -> Self {
        self.0.example = Some(document.into());
        self
    }

    /// Names the file, if the input has a name.
    #[must_use]
    pub fn in_optional_file(self, file: Option<&str>) -> Self {
        file.into_iter().fold(self, Self::in_file)
    }

    /// Names the file.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.0.file = Some(file.into());
        self
    }

    /// Sets the line and column, both counted from 1.
    #[must_use]
    pub fn at_line(mut self, line: u64, column: u64) -> Self {
        self.0.place = Some((line, column));
        self
    }

    /// Names the node at fault.
    #[must_use]
    pub fn at(mut self, address: Address) -> Self {
        self.0.address = Some(address);
        self
    }

    pub(crate) fn without_place(mut self) -> Self {
        (self.0.place, self.0.excerpt) = (None, None);
        self
    }

    pub(crate) fn with_excerpt(mut self, excerpt: Excerpt) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether it is an error, not a warning.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// The kind of fault, such as `dangling-keyref`. Codes are stable; messages are not.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Advice on how to mend the fault.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// A few words to print under the excerpt.
    pub fn label(&self) -> Option<&str> {
        self.0.label.as_deref()
    }

    /// A small document that shows the fault.
    pub fn example(&self) -> Option<&str> {
        self.0.example.as_deref()
    }

    /// The file, if the input had a name.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line, from 1. A value built in code has none.
    pub fn line(&self) -> Option<u64> {
        self.0.place.map(|(line, _)| line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.place.map(|(_, column)| column)
    }

    /// The source line, if it was still in memory when the fault came to light.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    /// The node at fault, for a finding about a value in memory.
    pub fn address(&self) -> Option<&Address> {
        self.0.address.as_ref()
    }
}

/// One line, with control characters escaped.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file().map(printable);
        match (file, self.0.place, self.address()) {
            (Some(file), Some((line, column)), _) => write!(f, "{file}:{line}:{column}: ")?,
            (None, Some((line, column)), _) => write!(f, "{line}:{column}: ")?,
            (Some(file), None, Some(address)) => write!(f, "{file}: {address}: ")?,
            (None, None, Some(address)) => write!(f, "{address}: ")?,
            (Some(file), None, None) => write!(f, "{file}: ")?,
            (None, None, None) => {}
        }
        let (severity, message) = (self.severity().as_str(), printable(self.message()));
        write!(f, "{severity}[{}]: {message}", self.code())?;
        match self.help() {
            Some(help) => write!(f, " ({})", printable(help)),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Finding {}
