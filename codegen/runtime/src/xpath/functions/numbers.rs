//! Functions on numbers, and the aggregates.

use std::cmp::Ordering;

use bigdecimal::{BigDecimal, RoundingMode};

use super::{Call, Function, function};
use crate::value::Builtin;
use crate::xpath::atomic::{self, Arithmetic, Atomic, UNTYPED, Value, calculate, cast, common_type, decimal};
use crate::xpath::error::{Error, Result, fail};
use crate::xpath::item::{Sequence, many, one};

pub(super) const ALL: &[Function] = &[
    function("number", 0, 1, number),
    function("abs", 1, 1, |call| map(call, BigDecimal::abs, f64::abs)),
    function("ceiling", 1, 1, |call| map(call, |n| n.with_scale_round(0, RoundingMode::Ceiling), f64::ceil)),
    function("floor", 1, 1, |call| map(call, |n| n.with_scale_round(0, RoundingMode::Floor), f64::floor)),
    function("round", 1, 1, |call| map(call, decimal::round, round)),
    function("round-half-to-even", 1, 2, round_half_to_even),
    function("sum", 1, 2, |call| match total(call)? {
        Some((sum, _)) => one(sum),
        None if call.has(1) => many(call.value(1)?),
        None => one(0_usize),
    }),
    function("avg", 1, 1, |call| {
        many(total(call)?.map(|(sum, count)| calculate(Arithmetic::Divide, sum, count.into())).transpose()?)
    }),
    function("min", 1, 2, |call| extreme(call, Ordering::Less)),
    function("max", 1, 2, |call| extreme(call, Ordering::Greater)),
];

/// To a whole number, with halves going up.
pub(super) fn round(real: f64) -> f64 {
    (if real - real.floor() == 0.5 { real.ceil() } else { real.round() }).copysign(real)
}

fn number(call: &mut Call) -> Result<Sequence> {
    match call.value(0)?.map(|value| cast(&value, Builtin::Double)) {
        None | Some(Err(Error::Dynamic(..))) => one(f64::NAN),
        Some(result) => one(result?),
    }
}

fn map(
    call: &mut Call,
    exact: impl Fn(&BigDecimal) -> BigDecimal,
    real: impl Fn(f64) -> f64,
) -> Result<Sequence> {
    many(call.value(0)?.map(Atomic::into_number).transpose()?.map(|number| match &number.value {
        Value::Decimal(value) => Atomic { ty: number.ty, value: Value::Decimal(exact(value)) },
        _ => Atomic::real(number.ty, real(number.to_real(number.ty))),
    }))
}

fn round_half_to_even(call: &mut Call) -> Result<Sequence> {
    let places = if call.has(1) { call.integer(1)? } else { 0 };
    let exact = |number: &BigDecimal| {
        let places = places.min(number.fractional_digit_count()).max(-1 - decimal::MOST_DIGITS as i64);
        number.with_scale_round(places, RoundingMode::HalfEven).with_scale(places.max(0))
    };
    let real = |real: f64| match BigDecimal::try_from(real) {
        Ok(number) => Atomic::from(exact(&number)).to_real(Builtin::Double).copysign(real),
        Err(_) => real,
    };
    map(call, exact, real)
}

/// The values of an aggregate, with the untyped ones as doubles.
fn operands(call: &mut Call) -> Result<Vec<Atomic>> {
    call.values(0)?
        .into_iter()
        .map(|value| if value.ty == UNTYPED { value.into_number() } else { Ok(value) })
        .collect()
}

/// The sum and the count, if there are any values.
fn total(call: &mut Call) -> Result<Option<(Atomic, usize)>> {
    let values = operands(call)?;
    let fits = |value: &Atomic| match values[0].ty {
        ty @ (Builtin::DayTimeDuration | Builtin::YearMonthDuration) => value.ty == ty,
        _ => value.is_numeric(),
    };
    if let Some(odd) = values.iter().find(|value| !fits(value)) {
        return fail("FORG0006", format!("an {} cannot be added to the rest", odd.type_name()));
    }
    let (count, mut values) = (values.len(), values.into_iter());
    let Some(mut sum) = values.next() else { return Ok(None) };
    for value in values {
        call.evaluator.budget.scan(sum.weight())?;
        sum = calculate(Arithmetic::Add, sum, value)?;
    }
    Ok(Some((sum, count)))
}

fn extreme(call: &mut Call, wanted: Ordering) -> Result<Sequence> {
    call.collation(1)?;
    let values = operands(call)?;
    let Some(mut best) = values.first() else { return Ok(Vec::new()) };
    for value in &values {
        call.evaluator.budget.scan(best.weight())?;
        match atomic::order(value, best) {
            Some(order) if order == Some(wanted) || value.is_nan() => best = value,
            Some(_) => {}
            None => {
                let (left, right) = (best.type_name(), value.type_name());
                return fail("FORG0006", format!("an {left} and an {right} cannot be put in order"));
            }
        }
    }
    let types = || values.iter().map(|value| value.ty);
    match types().fold(best.ty, common_type) {
        ty @ (Builtin::Float | Builtin::Double) => one(cast(best, ty)?),
        _ if best.ty == Builtin::AnyUri && types().any(|ty| ty != Builtin::AnyUri) => one(best.to_text()),
        _ => one(best.clone()),
    }
}
