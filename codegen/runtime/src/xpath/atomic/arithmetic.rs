//! Arithmetic on numbers, dates and durations.

use super::{Atomic, Duration, UNTYPED, Value, cast, common_type, decimal};
use crate::value::Builtin::{self, Date, DateTime, DayTimeDuration, Time, YearMonthDuration};
use crate::xpath::error::{Result, fail, type_error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `idiv`.
    Quotient,
    Remainder,
}

use Arithmetic::*;

pub fn calculate(operation: Arithmetic, left: Atomic, right: Atomic) -> Result<Atomic> {
    let typed = |value: Atomic| if value.ty == UNTYPED { value.into_number() } else { Ok(value) };
    let (left, right) = (typed(left)?, typed(right)?);
    let is_measure = |value: &Atomic| matches!(value.ty, DayTimeDuration | YearMonthDuration);
    let primitive = left.ty.primitive();
    match (&left.value, operation, &right.value) {
        _ if left.is_numeric() && right.is_numeric() => numbers(operation, &left, &right),
        (Value::Duration(_), Add, Value::Instant(_)) => calculate(Add, right, left),
        (_, Multiply, Value::Duration(_)) if left.is_numeric() => calculate(Multiply, right, left),
        (Value::Duration(mine), Add | Subtract | Divide, Value::Duration(theirs))
            if is_measure(&left) && left.ty == right.ty =>
        {
            let result = numbers(operation, &mine.amount().into(), &theirs.amount().into())?;
            if operation == Divide { Ok(result) } else { Duration::of(left.ty, result.to_decimal()?) }
        }
        (Value::Duration(duration), Multiply | Divide, _) if is_measure(&left) && right.is_numeric() => {
            let amount = match right.value {
                _ if right.is_nan() => return fail("FOCA0005", "a duration cannot be scaled by NaN"),
                Value::Real(real) if real.is_infinite() && operation == Divide => 0.into(),
                _ => numbers(operation, &duration.amount().into(), &right.to_decimal()?.into())?
                    .to_decimal()?,
            };
            Duration::of(left.ty, amount)
        }
        (Value::Instant(mine), Subtract, Value::Instant(theirs))
            if matches!(primitive, DateTime | Date | Time) && primitive == right.ty.primitive() =>
        {
            Duration::of(DayTimeDuration, mine.utc() - theirs.utc())
        }
        (Value::Instant(instant), Add | Subtract, Value::Duration(duration))
            if matches!(
                (primitive, right.ty),
                (DateTime | Date | Time, DayTimeDuration) | (DateTime | Date, YearMonthDuration)
            ) =>
        {
            instant.shifted(duration, operation == Subtract)?.into_type(primitive)
        }
        _ => {
            let (sign, left, right) = (
                ["+", "-", "*", "div", "idiv", "mod"][operation as usize],
                left.type_name(),
                right.type_name(),
            );
            type_error(format!("there is no `{sign}` for an {left} and an {right}"))
        }
    }
}

fn numbers(operation: Arithmetic, left: &Atomic, right: &Atomic) -> Result<Atomic> {
    let ty = common_type(left.ty, right.ty);
    let (Value::Decimal(left), Value::Decimal(right)) = (&left.value, &right.value) else {
        return reals(operation, ty, left.to_real(ty), right.to_real(ty));
    };
    let (ty, result) = match operation {
        Add => (ty, left + right),
        Subtract => (ty, left - right),
        Multiply => (ty, left * right),
        Divide => (Builtin::Decimal, decimal::divide(left, right)?),
        Quotient => (Builtin::Integer, decimal::quotient(left, right)?),
        Remainder => (ty, decimal::remainder(left, right)?),
    };
    Ok(Atomic { ty, value: Value::Decimal(decimal::bounded(result)?) })
}

fn reals(operation: Arithmetic, ty: Builtin, left: f64, right: f64) -> Result<Atomic> {
    let result = match operation {
        Add => left + right,
        Subtract => left - right,
        Multiply => left * right,
        Divide => left / right,
        Remainder => left % right,
        Quotient if right == 0.0 => return fail("FOAR0001", "division by zero"),
        Quotient => return cast(&Atomic::real(ty, left / right), Builtin::Integer),
    };
    Ok(Atomic::real(ty, result))
}

impl Atomic {
    /// A number with the other sign.
    pub fn negated(self) -> Self {
        let value = match self.value {
            Value::Decimal(number) => Value::Decimal(-number),
            Value::Real(real) => Value::Real(-real),
            other => other,
        };
        Self { ty: self.ty, value }
    }
}
