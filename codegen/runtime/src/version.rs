use std::fmt;

use serde::{Deserialize, Serialize};

/// A version of XML Schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum XsdVersion {
    /// XSD 1.0, second edition.
    #[default]
    V1_0,
    /// XSD 1.1.
    V1_1,
}

impl XsdVersion {
    /// Every one, oldest first.
    pub const ALL: &[Self] = &[Self::V1_0, Self::V1_1];

    /// Its number, as flags and settings spell it: `1.0` or `1.1`.
    pub fn number(self) -> &'static str {
        match self {
            Self::V1_0 => "1.0",
            Self::V1_1 => "1.1",
        }
    }

    /// The one with this [`number`](Self::number).
    pub fn from_number(number: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|version| version.number() == number)
    }

    #[doc(hidden)]
    #[inline]
    pub fn has_1_1(self) -> bool {
        self >= Self::V1_1
    }
}

impl fmt::Display for XsdVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.number())
    }
}
