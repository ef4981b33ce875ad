use std::fmt;
use std::str::FromStr;

use crate::Finding;
use crate::finding::quoted;

/// A character encoding, parsed from any of its labels in the WHATWG Encoding Standard.
///
/// ```
/// let encoding: xsdkit_runtime::Encoding = "cp1251".parse()?;
/// assert_eq!(encoding.name(), "windows-1251");
/// # Ok::<(), xsdkit_runtime::Finding>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// Its name in that standard.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Encoding {
    type Err = Finding;

    fn from_str(label: &str) -> Result<Self, Finding> {
        let find = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        // People also write `latin-1` and `utf_8`, which the standard does not list.
        let found =
            find(label).or_else(|| find(&label.replace('-', ""))).or_else(|| find(&label.replace('_', "-")));
        found.map(Self).ok_or_else(|| {
            Finding::error("unknown-encoding", format!("the encoding {} is not known", quoted(label)))
                .with_help("use a name such as utf-8, windows-1251, iso-8859-2, koi8-r or shift_jis")
        })
    }
}
