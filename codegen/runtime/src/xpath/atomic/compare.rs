//! Equality and order of atomic values.

use std::cmp::Ordering;

use super::{Atomic, UNTYPED, Value, cast};
use crate::value::Builtin::{self, *};
use crate::xpath::error::{Result, type_error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// The type that two numbers are promoted to.
pub fn common_type(left: Builtin, right: Builtin) -> Builtin {
    let is_either = |ty: &Builtin| left == *ty || right == *ty;
    let exact = if left.derives_from(Integer) && right.derives_from(Integer) { Integer } else { Decimal };
    [Double, Float].into_iter().find(is_either).unwrap_or(exact)
}

/// The order of two values, which is `None` for NaN and for unequal values of a type with no order.
/// The outer `None` is for types that cannot be compared so.
fn relate(left: &Atomic, right: &Atomic, needs_order: bool) -> Option<Option<Ordering>> {
    let equality = |is_equal: bool| (!needs_order).then_some(is_equal.then_some(Ordering::Equal));
    match (&left.value, &right.value) {
        (Value::Text(left), Value::Text(right)) => Some(left.partial_cmp(right)),
        (Value::Boolean(left), Value::Boolean(right)) => Some(left.partial_cmp(right)),
        (Value::Decimal(left), Value::Decimal(right)) => Some(left.partial_cmp(right)),
        _ if left.is_numeric() && right.is_numeric() => {
            let ty = common_type(left.ty, right.ty);
            Some(left.to_real(ty).partial_cmp(&right.to_real(ty)))
        }
        _ if left.ty.primitive() != right.ty.primitive() => None,
        (Value::Duration(mine), Value::Duration(theirs)) => {
            match left.ty == right.ty && left.ty != Duration {
                true => Some(mine.amount().partial_cmp(&theirs.amount())),
                false => equality(mine == theirs),
            }
        }
        (Value::Instant(mine), Value::Instant(theirs)) => match left.ty.primitive() {
            DateTime | Date | Time => Some(mine.utc().partial_cmp(&theirs.utc())),
            _ => equality(mine.utc() == theirs.utc()),
        },
        (Value::Bytes(left), Value::Bytes(right)) => equality(left == right),
        (Value::Name(left), Value::Name(right)) => {
            equality(left.local == right.local && left.namespace == right.namespace)
        }
        _ => None,
    }
}

/// The order of two values, if their types have one.
pub fn order(left: &Atomic, right: &Atomic) -> Option<Option<Ordering>> {
    relate(left, right, true)
}

/// Whether two values are equal. Those that cannot be compared are not, and NaN equals itself.
pub fn is_same(left: &Atomic, right: &Atomic) -> bool {
    relate(left, right, false) == Some(Some(Ordering::Equal)) || left.is_nan() && right.is_nan()
}

/// A comparison such as `eq`, for which an untyped value is a string.
pub fn compare(comparison: Comparison, left: &Atomic, right: &Atomic) -> Result<bool> {
    use Comparison::*;
    let Some(order) = relate(left, right, !matches!(comparison, Equal | Unequal)) else {
        let verb = if relate(left, right, false).is_some() { "put in order" } else { "compared" };
        return type_error(format!("an {} and an {} cannot be {verb}", left.type_name(), right.type_name()));
    };
    Ok(order.map_or(comparison == Unequal, |order| match comparison {
        Equal => order.is_eq(),
        Unequal => order.is_ne(),
        Less => order.is_lt(),
        AtMost => order.is_le(),
        Greater => order.is_gt(),
        AtLeast => order.is_ge(),
    }))
}

/// A comparison such as `=`, for which an untyped value takes the other's type.
pub fn compare_general(comparison: Comparison, left: &Atomic, right: &Atomic) -> Result<bool> {
    let like = |untyped: &Atomic, other: &Atomic| match other.ty {
        _ if other.is_numeric() => cast(untyped, Double),
        DayTimeDuration | YearMonthDuration => cast(untyped, other.ty),
        ty if matches!(ty.primitive(), String | UNTYPED) => Ok(untyped.clone()),
        ty => cast(untyped, ty.primitive()),
    };
    match (left.ty, right.ty) {
        (UNTYPED, _) => compare(comparison, &like(left, right)?, right),
        (_, UNTYPED) => compare(comparison, left, &like(right, left)?),
        _ => compare(comparison, left, right),
    }
}
