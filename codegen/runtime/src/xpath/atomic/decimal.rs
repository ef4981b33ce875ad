//! Exact decimal arithmetic, up to a fixed number of digits.

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, RoundingMode, Signed, Zero};

use crate::Finding;
use crate::xpath::error::{Error, Result, fail};

/// Arithmetic takes quadratic time in the digits, so that counting steps alone would not bound it.
pub const MOST_DIGITS: usize = 1000;
const MOST_BITS: u64 = 3322;
/// How many more digits after the point a quotient has than its operands.
const QUOTIENT_DIGITS: i64 = 18;

fn too_long() -> Error {
    let message = format!("a number in an XPath expression has more than {MOST_DIGITS} digits");
    Error::Undecided(Finding::error("limit", message))
}

pub fn from_digits(negative: bool, whole: &str, fraction: &str) -> Result<BigDecimal> {
    if whole.len() + fraction.len() > MOST_DIGITS {
        return Err(too_long());
    }
    let digits = whole.bytes().chain(fraction.bytes());
    let size = digits.fold(BigInt::zero(), |sum, digit| sum * 10_u8 + (digit - b'0'));
    Ok(BigDecimal::new(if negative { -size } else { size }, fraction.len() as i64))
}

pub fn bounded(number: BigDecimal) -> Result<BigDecimal> {
    let fits = |number: &BigDecimal| {
        let (digits, scale) = number.as_bigint_and_scale();
        digits.bits() <= MOST_BITS && scale <= MOST_DIGITS as i64
    };
    if fits(&number) {
        return Ok(number);
    }
    let short = number.normalized();
    Some(short.with_scale(short.fractional_digit_count().max(0))).filter(fits).ok_or_else(too_long)
}

/// About the number of its digits, and at least what its allocation takes.
pub fn weight(number: &BigDecimal) -> usize {
    let (digits, scale) = number.as_bigint_and_scale();
    8 + (digits.bits() / 3 + scale.unsigned_abs()) as usize
}

pub fn spell(number: &BigDecimal) -> String {
    let text = if number.is_zero() { "0".to_owned() } else { number.to_plain_string() };
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
}

/// Both as integers of one scale, and that scale.
fn aligned(dividend: &BigDecimal, divisor: &BigDecimal) -> Result<(BigInt, BigInt, i64)> {
    if divisor.is_zero() {
        return fail("FOAR0001", "division by zero");
    }
    let scale = dividend.fractional_digit_count().max(divisor.fractional_digit_count());
    let whole = |number: &BigDecimal| number.with_scale(scale).into_bigint_and_scale().0;
    Ok((whole(dividend), whole(divisor), scale))
}

pub fn quotient(dividend: &BigDecimal, divisor: &BigDecimal) -> Result<BigDecimal> {
    aligned(dividend, divisor).map(|(dividend, divisor, _)| (dividend / divisor).into())
}

pub fn remainder(dividend: &BigDecimal, divisor: &BigDecimal) -> Result<BigDecimal> {
    aligned(dividend, divisor).map(|(dividend, divisor, scale)| BigDecimal::new(dividend % divisor, scale))
}

pub fn divide(dividend: &BigDecimal, divisor: &BigDecimal) -> Result<BigDecimal> {
    let (dividend, divisor, scale) = aligned(dividend, divisor)?;
    // A small quotient keeps as many significant digits as any other.
    let zeros = divisor.bits().saturating_sub(dividend.bits()) as i64 * 3 / 10;
    let scale = QUOTIENT_DIGITS + scale.max(zeros);
    let long = dividend * BigInt::from(10).pow(scale as u32 + 1) / divisor;
    let short = BigDecimal::new(long, scale + 1).with_scale_round(scale, RoundingMode::HalfUp).normalized();
    Ok(short.with_scale(short.fractional_digit_count().max(0)))
}

/// To a whole number, with halves going up.
pub fn round(number: &BigDecimal) -> BigDecimal {
    number
        .with_scale_round(0, if number.is_negative() { RoundingMode::HalfDown } else { RoundingMode::HalfUp })
}
