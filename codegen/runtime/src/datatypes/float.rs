//! Floating-point numbers.

use std::cmp::Ordering;

use super::decimal::Digits;
use crate::XsdVersion;

/// A float as XML Schema compares it: there is one zero, and NaN equals itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Real {
    pub(crate) bits: u64,
}

impl Real {
    pub(crate) fn single(text: &str, version: XsdVersion) -> Option<Self> {
        is_float(text, version)
            .then(|| text.parse::<f32>().ok())
            .flatten()
            .map(|value| Self::new(value.into()))
    }

    pub(crate) fn double(text: &str, version: XsdVersion) -> Option<Self> {
        is_float(text, version).then(|| text.parse().ok()).flatten().map(Self::new)
    }

    fn new(value: f64) -> Self {
        // Adding zero turns a negative zero into a positive one.
        Self { bits: if value.is_nan() { f64::NAN } else { value + 0.0 }.to_bits() }
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match self == other {
            true => Some(Ordering::Equal),
            false => f64::from_bits(self.bits).partial_cmp(&f64::from_bits(other.bits)),
        }
    }
}

/// Rust reads more than XML Schema allows, such as `infinity` and `nan`.
fn is_float(text: &str, version: XsdVersion) -> bool {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    matches!(text, "INF" | "-INF" | "NaN")
        || (text == "+INF" && version.has_1_1())
        || Digits::decimal(mantissa).and(Digits::integer(exponent)).is_some()
}

spelt_type! {
    /// An `xs:float`. Unlike `f32` it is `Eq` and `Hash`, and keeps `INF` and `NaN` in JSON.
    Float: Real = Real::single
}

spelt_type! {
    /// An `xs:double`. Unlike `f64` it is `Eq` and `Hash`, and keeps `INF` and `NaN` in JSON.
    ///
    /// ```
    /// use xsdkit_runtime::datatypes::Double;
    ///
    /// assert_eq!("1.5E3".parse::<Double>().unwrap().get(), 1500.0);
    /// assert_eq!(Double::from(f64::NEG_INFINITY).to_string(), "-INF");
    /// ```
    Double: Real = Real::double
}

partly_ordered!(Float, Double);
versioned!("`+INF`": Float, Double);

macro_rules! float {
    ($name:ident: $float:ty) => {
        impl $name {
            /// The number.
            pub fn get(&self) -> $float {
                self.0.parse().expect("the text was checked when the value was made")
            }
        }

        /// Zero.
        impl Default for $name {
            fn default() -> Self {
                Self("0".into())
            }
        }

        impl From<$float> for $name {
            fn from(value: $float) -> Self {
                Self(format!("{value:?}").replace("inf", "INF").into())
            }
        }

        impl From<$name> for $float {
            fn from(value: $name) -> Self {
                value.get()
            }
        }
    };
}

float!(Float: f32);
float!(Double: f64);
