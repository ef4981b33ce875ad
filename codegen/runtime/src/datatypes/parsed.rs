//! Values of the user's own types.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::__private::{Lexical, Simple};
use crate::finding::quoted;
use crate::value::Context;

/// A value of any type that has `FromStr` and `Display`, with the text that it was read from.
///
/// The text is what is written, compared and hashed, so a round trip loses nothing even if `T` does.
///
/// ```
/// use std::net::Ipv6Addr;
/// use xsdkit_runtime::datatypes::Parsed;
///
/// let address: Parsed<Ipv6Addr> = "0:0:0:0:0:0:0:1".parse()?;
/// assert!(address.is_loopback());
/// assert_eq!(address.as_str(), "0:0:0:0:0:0:0:1");
/// assert_eq!(Parsed::from(Ipv6Addr::LOCALHOST).as_str(), "::1");
/// # Ok::<(), std::net::AddrParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Parsed<T> {
    value: T,
    text: Box<str>,
}

impl<T> Parsed<T> {
    /// The value as it was spelt.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The value, without its text.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> Deref for Parsed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Display> From<T> for Parsed<T> {
    fn from(value: T) -> Self {
        Self { text: value.to_string().into(), value }
    }
}

impl<T: FromStr> FromStr for Parsed<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        Ok(Self { value: text.parse()?, text: text.into() })
    }
}

impl<T> Display for Parsed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl<T> PartialEq for Parsed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<T> Eq for Parsed<T> {}

impl<T> Hash for Parsed<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl<T> Serialize for Parsed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl<T: FromStr<Err: Display> + Sync + 'static> Simple for Parsed<T> {
    fn read(text: &str, scope: &dyn Context) -> Option<Self> {
        let note = |error: T::Err| {
            let name = std::any::type_name::<T>();
            scope.note_misfit(&format_args!("{} does not fit `{name}`: {error}", quoted(text)));
        };
        text.parse().map_err(note).ok()
    }

    fn write(&self, out: &mut Lexical<'_>) {
        out.push(&self.text);
    }
}
