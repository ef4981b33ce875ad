use std::path::PathBuf;
use std::{fmt, io};

use crate::Finding;
use crate::documents::Visited;
use crate::report::CHOOSE_XSD_1_1;

/// Why a schema could not be loaded: a file could not be read, or the schema has faults.
#[derive(Debug)]
pub struct Error {
    pub(crate) cause: xsdkit_runtime::Error,
    pub(crate) visited: Visited,
}

impl Error {
    /// Every error and warning, in the order of the files. Empty if [`io`](Self::io) is the cause.
    pub fn findings(&self) -> &[Finding] {
        self.cause.findings()
    }

    /// The failure to read a file given to [`Loader::schema`](crate::Loader::schema), if that is the cause.
    pub fn io(&self) -> Option<&io::Error> {
        match &self.cause {
            xsdkit_runtime::Error::Io(error) => Some(error),
            _ => None,
        }
    }

    /// Every file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.visited.read
    }

    /// Every path where a file was looked for and none could be read.
    pub fn missing_files(&self) -> &[PathBuf] {
        &self.visited.missing
    }

    pub(crate) fn names_xsd_1_1(&self) -> bool {
        self.findings().iter().filter_map(Finding::help).any(|help| help.contains("--xsd 1.1"))
    }

    /// Says at the first error that the schema is valid as XSD 1.1.
    pub(crate) fn suggesting_xsd_1_1(self) -> Self {
        let mut findings = self.findings().to_vec();
        if let Some(first) = findings.iter_mut().find(|finding| finding.is_error()) {
            let before = first.help().map_or(String::new(), |help| format!("{help}; or, "));
            *first =
                first.clone().with_help(format!("{before}{CHOOSE_XSD_1_1}, in which the schema is valid"));
        }
        Self { cause: findings.into(), ..self }
    }
}

/// One line for each finding.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<Error> for xsdkit_runtime::Error {
    fn from(error: Error) -> Self {
        error.cause
    }
}
