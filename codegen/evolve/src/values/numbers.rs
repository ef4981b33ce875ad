//! The spellings of the numbers in a range. For decimals these are regular languages, exactly.
//!
//! Each function may also match texts that are no numbers: the caller has the lexical space.

use std::cmp::Ordering;

use super::language::Approximation;
use crate::regular::{Re, Regular, UNBOUNDED};
use crate::tables::{Bound, Builtin};

/// Whether it is below zero, and its digits before and after the point, less the idle zeros.
fn parts(number: &str) -> (bool, &str, &str) {
    let digits = number.trim_start_matches(['+', '-']);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    (number.starts_with('-') && whole.len() + fraction.len() > 0, whole, fraction)
}

fn digit_below(regular: &mut Regular, digit: char) -> Re {
    regular.range('0', char::from(digit as u8 - 1))
}

fn same_whole(regular: &mut Regular, whole: &str) -> Re {
    let parts = [regular.known("0*"), regular.literal(whole)];
    regular.concat(&parts)
}

fn same_size(regular: &mut Regular, whole: &str, fraction: &str) -> Re {
    let fraction = match fraction {
        "" => regular.known(r"(\.0*)?"),
        _ => {
            let parts = [regular.literal(&format!(".{fraction}")), regular.known("0*")];
            regular.concat(&parts)
        }
    };
    let whole = same_whole(regular, whole);
    regular.concat(&[whole, fraction])
}

fn smaller_size(regular: &mut Regular, whole: &str, fraction: &str) -> Re {
    let (digit, digits) = (regular.known("[0-9]"), regular.known("[0-9]*"));
    let mut smaller_whole = Re::NOTHING;
    for (after, c) in (0..).zip(whole.chars().rev()) {
        let (lower, same, rest) =
            (digit_below(regular, c), regular.range(c, c), regular.repeat(digit, after, after));
        let ways = [regular.concat(&[lower, rest]), regular.concat(&[same, smaller_whole])];
        smaller_whole = regular.or(&ways);
    }
    if !whole.is_empty() {
        let shorter = regular.repeat(digit, 0, whole.len() as u64 - 1);
        smaller_whole = regular.or(&[smaller_whole, shorter]);
    }
    let mut smaller_fraction = Re::NOTHING;
    for c in fraction.chars().rev() {
        let (lower, same) = (digit_below(regular, c), regular.range(c, c));
        let ways = [Re::EMPTY, regular.concat(&[lower, digits]), regular.concat(&[same, smaller_fraction])];
        smaller_fraction = regular.or(&ways);
    }
    let (zeros, point, any_fraction) =
        (regular.known("0*"), regular.literal("."), regular.known(r"(\.[0-9]*)?"));
    let same_whole = same_whole(regular, whole);
    let ways = [
        regular.concat(&[zeros, smaller_whole, any_fraction]),
        regular.concat(&[same_whole, point, smaller_fraction]),
        if fraction.is_empty() { Re::NOTHING } else { same_whole },
    ];
    regular.or(&ways)
}

pub(super) fn equal_to(regular: &mut Regular, number: &str) -> Re {
    let (is_negative, whole, fraction) = parts(number);
    let sign = match is_negative {
        true => "-",
        false if whole.is_empty() && fraction.is_empty() => r"[+\-]?",
        false => r"\+?",
    };
    let parts = [regular.known(sign), same_size(regular, whole, fraction)];
    regular.concat(&parts)
}

fn less_than(regular: &mut Regular, number: &str) -> Re {
    let (is_negative, whole, fraction) = parts(number);
    let (smaller, minus) = (smaller_size(regular, whole, fraction), regular.literal("-"));
    if is_negative || smaller == Re::NOTHING {
        let same = same_size(regular, whole, fraction);
        let not_larger = regular.or(&[smaller, same]);
        let larger = regular.not(not_larger);
        return regular.concat(&[minus, larger]);
    }
    let plus = regular.known(r"\+?");
    let ways = [regular.concat(&[minus, Re::ANYTHING]), regular.concat(&[plus, smaller])];
    regular.or(&ways)
}

/// The decimals on `side` of `number`.
pub(super) fn beside(regular: &mut Regular, number: &str, side: Ordering, inclusive: bool) -> Re {
    let mut below = less_than(regular, number);
    if inclusive == side.is_lt() {
        let equal = equal_to(regular, number);
        below = regular.or(&[below, equal]);
    }
    if side.is_lt() { below } else { regular.not(below) }
}

pub(super) fn total_digits(regular: &mut Regular, most: u64) -> Re {
    let (start, zeros) = (regular.known(r"[+\-]?0*"), regular.known("0*"));
    let (digit, symbol, pointed) =
        (regular.known("[0-9]"), regular.known("[0-9.]"), regular.known(r".*\..*"));
    let (whole, short) = (regular.repeat(digit, 0, most), regular.repeat(symbol, 0, most.saturating_add(1)));
    let with_point = regular.and(&[short, pointed]);
    let ways = [regular.concat(&[start, whole]), regular.concat(&[start, with_point, zeros])];
    regular.or(&ways)
}

pub(super) fn fraction_digits(regular: &mut Regular, most: u64) -> Re {
    let (whole, point, digit) = (regular.known("[^.]*"), regular.literal("."), regular.known("[0-9]"));
    let parts = [whole, point, regular.repeat(digit, 0, most), regular.known("0*")];
    let with_point = regular.concat(&parts);
    regular.or(&[whole, with_point])
}

/// The value of an `xs:float` or an `xs:double`, as `primitive` says.
pub(super) fn real(primitive: Builtin, text: &str) -> f64 {
    let value = if primitive == Builtin::Float { text.parse::<f32>().map(f64::from) } else { text.parse() };
    value.unwrap_or(f64::NAN)
}

/// The next value of the type on `side` of `value`.
pub(super) fn next_real(primitive: Builtin, value: f64, side: Ordering) -> f64 {
    match (primitive == Builtin::Float, side.is_lt()) {
        (true, true) => (value as f32).next_down().into(),
        (true, false) => (value as f32).next_up().into(),
        (false, true) => value.next_down(),
        (false, false) => value.next_up(),
    }
}

/// The last value of the type that `bound` allows, when values must lie on `side` of it.
pub(super) fn last_real(primitive: Builtin, bound: &Bound, side: Ordering) -> f64 {
    let value = real(primitive, &bound.value);
    match bound.inclusive {
        true => value,
        // Nothing lies beyond an infinity.
        false => Some(next_real(primitive, value, side)).filter(|&next| next != value).unwrap_or(f64::NAN),
    }
}

/// The floats that are `last` or on `side` of it. What has an exponent is not judged, and neither
/// is a decimal between `last` and the next float, which may round either way.
pub(super) fn reals_beside(
    regular: &mut Regular,
    primitive: Builtin,
    last: f64,
    side: Ordering,
    approximation: Approximation,
) -> Re {
    let is_over = approximation == Approximation::Over;
    if last.is_nan() {
        return if is_over { regular.literal("NaN") } else { Re::NOTHING };
    }
    let edge = if is_over { next_real(primitive, last, side.reverse()) } else { last };
    let passes = |value: f64| value == last || value.partial_cmp(&last) == Some(side);
    let decimals = match edge.is_finite() {
        true if primitive == Builtin::Float => beside(regular, &(edge as f32).to_string(), side, !is_over),
        true => beside(regular, &edge.to_string(), side, !is_over),
        false if is_over || passes(0.0) => Re::ANYTHING,
        false => Re::NOTHING,
    };
    let (symbol, exponent) = (regular.known(r"[0-9.+\-]"), regular.known(".*[eE].*"));
    let plain = regular.repeat(symbol, 0, UNBOUNDED);
    let mut ways = vec![regular.and(&[plain, decimals]), if is_over { exponent } else { Re::NOTHING }];
    let infinities = [("INF", f64::INFINITY), ("+INF", f64::INFINITY), ("-INF", f64::NEG_INFINITY)];
    for (text, _) in infinities.into_iter().filter(|infinity| passes(infinity.1)) {
        ways.push(regular.literal(text));
    }
    regular.or(&ways)
}
