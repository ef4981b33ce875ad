//! The XML Schema datatypes that Rust has no lossless type for.
//!
//! A value keeps the spelling that it was read with, so no digit is lost and a `pattern` facet
//! still holds when it is written. Values compare and hash by what they mean, and serde sees them
//! as strings.
//!
//! ```
//! use xsdkit_runtime::datatypes::{DateTime, Decimal};
//!
//! let price: Decimal = "1.50".parse()?;
//! assert_eq!(price, "1.5".parse()?);
//! assert_eq!(price.to_string(), "1.50");
//!
//! let noon: DateTime = "2024-02-29T12:00:00Z".parse()?;
//! assert_eq!(noon, "2024-02-29T13:00:00+01:00".parse()?);
//! # Ok::<(), xsdkit_runtime::datatypes::ParseError>(())
//! ```
//!
//! The features `rust_decimal`, `jiff` and `chrono` add `TryFrom` to and from the types of those
//! crates. A conversion never rounds, and never drops or assumes a time zone: it fails instead.

/// Gives a type with `FromStr` and `Display` its serde form, a string.
macro_rules! serde_as_string {
    ($name:ident) => {
        serde_as_string!($name, str::parse);
    };
    ($name:ident, $parse:expr) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                ($parse)(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Defines a type that holds checked text, and compares as the value that `$read` finds in it.
macro_rules! spelt_type {
    ($(#[$doc:meta])* $name:ident: $value:ty = $read:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(Box<str>);

        impl $name {
            /// The value as it was spelt.
            pub fn as_str(&self) -> &str {
                &self.0
            }

            pub(crate) fn parse_in(text: &str, version: $crate::XsdVersion) -> Result<Self, $crate::datatypes::ParseError> {
                let text = text.trim_matches($crate::datatypes::SPACES);
                match Self::read(text, version) {
                    Some(_) => Ok(Self(text.into())),
                    None => Err($crate::datatypes::ParseError::new(text, stringify!($name))),
                }
            }

            fn read(text: &str, version: $crate::XsdVersion) -> Option<$value> {
                ($read)(text, version)
            }

            fn value(&self) -> $value {
                let value = $crate::XsdVersion::ALL.iter().find_map(|&version| Self::read(&self.0, version));
                value.expect("the text was checked when the value was made")
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::datatypes::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::parse_in(text, $crate::XsdVersion::V1_0)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.0)
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.value() == other.value()
            }
        }

        impl Eq for $name {}

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.value().hash(state);
            }
        }

        // Which version's spellings are valid is for the schema to say.
        serde_as_string!($name, |text: &str| Self::parse_in(text, $crate::XsdVersion::V1_1));
    };
}

/// For the types made by `spelt_type!` that have more spellings in XSD 1.1.
macro_rules! versioned {
    ($newer:literal: $($name:ident),*) => {$(
        impl $name {
            #[doc = concat!("Reads it as that version spells it. `FromStr` follows XSD 1.0, which lacks ", $newer, ".")]
            pub fn parse_as(text: &str, version: $crate::XsdVersion) -> Result<Self, $crate::datatypes::ParseError> {
                Self::parse_in(text, version)
            }
        }
    )*};
}

/// Orders types made by `spelt_type!` as their values are ordered.
macro_rules! partly_ordered {
    ($($name:ident),*) => {$(
        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                self.value().partial_cmp(&other.value())
            }
        }
    )*};
}

pub(crate) mod binary;
pub(crate) mod calendar;
pub(crate) mod decimal;
pub(crate) mod duration;
pub(crate) mod float;
#[cfg(any(feature = "chrono", feature = "jiff", feature = "rust_decimal"))]
pub(crate) mod foreign;
mod parsed;
mod qname;
#[cfg(test)]
mod tests;

use std::fmt;

pub use binary::{Base64Binary, HexBinary};
pub use calendar::{Date, DateTime, GDay, GMonth, GMonthDay, GYear, GYearMonth, Time};
pub use decimal::{Decimal, Integer};
pub use duration::Duration;
pub use float::{Double, Float};
#[cfg(any(feature = "chrono", feature = "jiff", feature = "rust_decimal"))]
pub use foreign::ConversionError;
pub use parsed::Parsed;
pub use qname::QName;

/// The version that the conversions are for.
#[cfg(feature = "chrono")]
pub use chrono;
/// The version that the conversions are for.
#[cfg(feature = "jiff")]
pub use jiff;
/// The version that the conversions are for.
#[cfg(feature = "rust_decimal")]
pub use rust_decimal;

/// What XML counts as white space.
pub(crate) const SPACES: [char; 4] = [' ', '\t', '\n', '\r'];

/// The input is not a value of the datatype.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    quoted: String,
    datatype: &'static str,
}

impl ParseError {
    fn new(text: &str, datatype: &'static str) -> Self {
        Self { quoted: crate::finding::quoted(text), datatype }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not a valid {}", self.quoted, self.datatype)
    }
}

impl std::error::Error for ParseError {}

/// An `invalid-value` finding, without a place.
impl From<ParseError> for crate::Error {
    fn from(error: ParseError) -> Self {
        crate::Finding::error("invalid-value", error.to_string()).into()
    }
}

/// The ASCII digits that `text` starts with, and the rest.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The digits after a decimal point as nanoseconds, rounded down.
fn nanoseconds(fraction: &str) -> u32 {
    fraction.bytes().chain([b'0'; 9]).take(9).fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'))
}

/// `nanoseconds` as the end of a number of seconds: `.25`, or nothing.
fn fraction_of(nanoseconds: u32) -> String {
    format!(".{nanoseconds:09}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
