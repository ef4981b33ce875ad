use super::{ConversionError, Misfit};
use crate::datatypes::decimal::Digits;
use crate::datatypes::{Decimal, Integer};

const MOST_PLACES: usize = 28;

/// Keeps the zeros that end the fraction, as far as there is room: a pattern may ask for them.
fn exactly(text: &str) -> Result<rust_decimal::Decimal, Misfit> {
    let Digits { negative, whole, fraction } = Digits::decimal(text).ok_or(Misfit::RANGE)?;
    let sign = if negative { "-" } else { "" };
    let with_places = |places: usize| {
        let mantissa = format!("{sign}0{whole}{fraction:0<places$}").parse().ok()?;
        rust_decimal::Decimal::try_from_i128_with_scale(mantissa, places as u32).ok()
    };
    let spelt = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    (fraction.len()..=spelt.min(MOST_PLACES))
        .rev()
        .find_map(with_places)
        .ok_or(Misfit("it has too many digits"))
}

convert!(Decimal => rust_decimal::Decimal, |value| exactly(value.as_str()));
convert!(Integer => rust_decimal::Decimal, |value| exactly(value.as_str()));

impl From<rust_decimal::Decimal> for Decimal {
    fn from(value: rust_decimal::Decimal) -> Self {
        value.to_string().parse().expect("it prints only digits, a sign and a point")
    }
}

impl TryFrom<rust_decimal::Decimal> for Integer {
    type Error = ConversionError;

    fn try_from(value: rust_decimal::Decimal) -> Result<Self, ConversionError> {
        let misfit = |_| Misfit("its fraction would be lost").of(&value, "datatypes::Integer");
        value.normalize().to_string().parse().map_err(misfit)
    }
}

as_field!(Decimal, rust_decimal::Decimal);
