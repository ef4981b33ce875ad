use std::path::Path;
use std::{fmt, io};

use xsdkit_runtime::Finding;

use crate::report::{Palette, report};

/// Why no code was generated. `Debug` prints as `Display` does, so `main` can return it.
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    Io(io::Error),
    /// The schema, the settings or the lock on names is wrong.
    Invalid(Vec<Finding>),
}

impl Error {
    /// The findings, or none for an I/O error.
    pub fn findings(&self) -> &[Finding] {
        match self {
            Self::Io(_) => &[],
            Self::Invalid(findings) => findings,
        }
    }
}

/// Each finding, with its line of the schema.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Io(error) = self {
            return error.fmt(f);
        }
        f.write_str("no code can be generated")?;
        self.findings()
            .iter()
            .try_for_each(|finding| write!(f, "\n\n{}", report(finding, &Palette::default())))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// `error`, saying which file could not be read or written. `action` is one of those verbs.
pub(crate) fn file_error(action: &str, path: &Path, error: &io::Error) -> Error {
    Error::Io(io::Error::new(error.kind(), format!("cannot {action} {}: {error}", path.display())))
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<xsdkit_schema::Error> for Error {
    fn from(error: xsdkit_schema::Error) -> Self {
        match xsdkit_runtime::Error::from(error) {
            xsdkit_runtime::Error::Io(error) => Self::Io(error),
            invalid => Self::Invalid(invalid.findings().to_vec()),
        }
    }
}

impl From<Error> for xsdkit_runtime::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => Self::Io(error),
            Error::Invalid(findings) => Self::Invalid(findings),
        }
    }
}
