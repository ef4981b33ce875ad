use std::fmt;

/// A rule of XML Schema that [`Loader::allow`](crate::Loader::allow) lets a schema break, with a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Allow {
    /// A child may fit two particles of a content model. A declared element then wins over a
    /// wildcard, and of two alike the one that comes next in the schema wins.
    AmbiguousContent,
}

impl Allow {
    /// Every one.
    pub const ALL: &[Self] = &[Self::AmbiguousContent];

    /// The code of the finding that it turns into a warning. Flags and settings call it so.
    pub fn code(self) -> &'static str {
        match self {
            Self::AmbiguousContent => "ambiguous-content",
        }
    }

    /// The one with this [`code`](Self::code).
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|allow| allow.code() == code)
    }
}

impl fmt::Display for Allow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
