//! Conversions to and from the types of other crates, which can also be the fields of generated types.

/// `TryFrom` for a datatype and a reference to it, and the other way. Also lets `$theirs` be a field.
macro_rules! convert {
    ($ours:ident <=> $theirs:ty, |$value:ident| $to:expr, |$foreign:ident| $from:expr) => {
        convert!($ours => $theirs, |$value| $to);

        impl TryFrom<$theirs> for $ours {
            type Error = ConversionError;

            fn try_from($foreign: $theirs) -> Result<Self, ConversionError> {
                let convert = || -> Result<Self, Misfit> { $from };
                convert().map_err(|misfit| misfit.of(&$foreign, concat!("datatypes::", stringify!($ours))))
            }
        }

        as_field!($ours, $theirs);
    };
    ($ours:ident => $theirs:ty, |$value:ident| $to:expr) => {
        impl TryFrom<&$ours> for $theirs {
            type Error = ConversionError;

            fn try_from($value: &$ours) -> Result<Self, ConversionError> {
                let convert = || -> Result<Self, Misfit> { $to };
                convert().map_err(|misfit| misfit.of($value, stringify!($theirs)))
            }
        }

        impl TryFrom<$ours> for $theirs {
            type Error = ConversionError;

            fn try_from(value: $ours) -> Result<Self, ConversionError> {
                Self::try_from(&value)
            }
        }
    };
}

/// Reads and writes `$theirs` by way of the datatype `$ours`.
macro_rules! as_field {
    ($ours:ident, $theirs:ty) => {
        impl super::as_text::HasTextForm for $theirs {
            type Form = $ours;

            #[allow(clippy::useless_conversion, reason = "only some conversions can fail")]
            fn to_form(&self) -> Result<$ours, ConversionError> {
                $ours::try_from(Clone::clone(self)).map_err(ConversionError::from)
            }

            fn from_form(form: $ours) -> Result<Self, ConversionError> {
                form.try_into()
            }
        }

        impl $crate::__private::Simple for $theirs {
            fn read(text: &str, scope: &dyn $crate::value::Context) -> Option<Self> {
                let value = <$ours as $crate::__private::Simple>::read(text, scope)?;
                Self::try_from(value).map_err(|error| scope.note_misfit(&error)).ok()
            }

            fn write(&self, out: &mut $crate::__private::Lexical<'_>) {
                match super::as_text::HasTextForm::to_form(self) {
                    Ok(value) => out.push(value.as_str()),
                    Err(error) => out.refuse(self, error.to_string()),
                }
            }
        }
    };
}

#[allow(missing_docs, reason = "public only through `__private`")]
pub mod as_text;
#[cfg(feature = "chrono")]
mod with_chrono;
#[cfg(feature = "jiff")]
mod with_jiff;
#[cfg(feature = "rust_decimal")]
mod with_rust_decimal;

#[cfg(any(feature = "chrono", feature = "jiff"))]
mod parts;

use std::convert::Infallible;
use std::fmt;

use crate::Finding;
use crate::finding::quoted;

/// A value cannot be converted without a loss, or has no counterpart in the other type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConversionError {
    quoted: String,
    target: &'static str,
    misfit: Misfit,
}

/// Why a value does not fit, in words that follow a colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Misfit(&'static str);

impl Misfit {
    const RANGE: Self = Self("it is out of range");

    fn of(self, value: &dyn fmt::Display, target: &'static str) -> ConversionError {
        ConversionError { quoted: quoted(&value.to_string()), target, misfit: self }
    }
}

impl fmt::Display for ConversionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} does not fit `{}`: {}", self.quoted, self.target, self.misfit.0)
    }
}

impl std::error::Error for ConversionError {}

impl From<Infallible> for ConversionError {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

/// An `unfit-value` finding, without a place.
impl From<ConversionError> for crate::Error {
    fn from(error: ConversionError) -> Self {
        Finding::error("unfit-value", error.to_string()).into()
    }
}
