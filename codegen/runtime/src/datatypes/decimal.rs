//! Decimal numbers and integers of any size.

use std::cmp::Ordering;

use super::{ParseError, split_digits};

/// A decimal number without the zeros that mean nothing. Zero has no digits and no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Digits<'a> {
    pub(crate) negative: bool,
    pub(crate) whole: &'a str,
    pub(crate) fraction: &'a str,
}

impl<'a> Digits<'a> {
    pub(crate) fn decimal(text: &'a str) -> Option<Self> {
        let (whole, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        if !rest.is_empty() || whole.len() + fraction.len() == 0 {
            return None;
        }
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        Some(Self { negative: text.starts_with('-') && whole.len() + fraction.len() > 0, whole, fraction })
    }

    pub(crate) fn integer(text: &'a str) -> Option<Self> {
        Self::decimal(text).filter(|_| !text.contains('.'))
    }

    /// The whole part, or the end of the range of `i128` that it lies past.
    pub(crate) fn saturated(&self) -> i128 {
        let sign = if self.negative { -1 } else { 1 };
        let push =
            |sum: i128, digit: u8| sum.saturating_mul(10).saturating_add(sign * i128::from(digit - b'0'));
        self.whole.bytes().fold(0, push)
    }

    fn exactly<T: std::str::FromStr>(&self) -> Option<T> {
        let sign = if self.negative { "-" } else { "" };
        format!("{sign}0{}", self.whole).parse().ok().filter(|_| self.fraction.is_empty())
    }
}

impl Ord for Digits<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let size = |digits: &Self| (digits.whole.len(), digits.whole, digits.fraction);
        match (self.negative, other.negative) {
            (false, false) => size(self).cmp(&size(other)),
            (true, true) => size(other).cmp(&size(self)),
            (mine, theirs) => theirs.cmp(&mine),
        }
    }
}

impl PartialOrd for Digits<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

spelt_type! {
    /// An `xs:decimal`, with any number of digits.
    ///
    /// ```
    /// use xsdkit_runtime::datatypes::Decimal;
    ///
    /// let length: Decimal = "2.5".parse().unwrap();
    /// assert!(length > Decimal::from(2));
    /// assert_eq!((length.to_f64(), length.to_i64()), (2.5, None));
    /// ```
    Decimal: Digits<'_> = |text, _| Digits::decimal(text)
}

spelt_type! {
    /// An `xs:integer`, with any number of digits.
    ///
    /// ```
    /// use xsdkit_runtime::datatypes::Integer;
    ///
    /// assert_eq!("+007".parse::<Integer>().unwrap().to_i64(), Some(7));
    /// ```
    Integer: Digits<'_> = |text, _| Digits::integer(text)
}

macro_rules! number {
    ($name:ident from $($int:ty)*) => {
        impl $name {
            /// The value, if it is whole and fits.
            pub fn to_i64(&self) -> Option<i64> {
                self.value().exactly()
            }

            /// The value, if it is whole and fits.
            pub fn to_u64(&self) -> Option<u64> {
                self.value().exactly()
            }

            /// The value, if it is whole and fits.
            pub fn to_i128(&self) -> Option<i128> {
                self.value().exactly()
            }

            /// The nearest `f64`.
            pub fn to_f64(&self) -> f64 {
                self.0.parse().expect("every decimal is a float too")
            }

            /// Whether it is below zero.
            pub fn is_negative(&self) -> bool {
                self.value().negative
            }
        }

        /// Zero.
        impl Default for $name {
            fn default() -> Self {
                Self::from(0)
            }
        }

        impl Ord for $name {
            fn cmp(&self, other: &Self) -> Ordering {
                self.value().cmp(&other.value())
            }
        }

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        $(impl From<$int> for $name {
            fn from(value: $int) -> Self {
                Self(value.to_string().into())
            }
        })*
    };
}

number!(Decimal from i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
number!(Integer from i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl From<Integer> for Decimal {
    fn from(value: Integer) -> Self {
        Self(value.0)
    }
}

/// The shortest decimal that reads back as the float. Infinities and NaN have none.
impl TryFrom<f64> for Decimal {
    type Error = ParseError;

    fn try_from(value: f64) -> Result<Self, ParseError> {
        value.to_string().parse()
    }
}
