//! Casts between the built-in types, and the conversions that operators and functions apply.

use bigdecimal::{BigDecimal, Signed, ToPrimitive};

use super::{Atomic, Duration, UNTYPED, Value, decimal, type_name};
use crate::value::Builtin::{self, *};
use crate::xpath::error::{Result, fail, type_error};

pub fn cast(from: &Atomic, ty: Builtin) -> Result<Atomic> {
    let (source, target) = (from.ty.primitive(), ty.primitive());
    let value = match (&from.value, target) {
        _ if from.ty == ty => from.value.clone(),
        (_, String | UNTYPED) => return Atomic::read(ty, &from.to_text()),
        (Value::Text(_), QName) if source != AnyUri => {
            return type_error("only a literal can be cast to xs:QName: use resolve-QName()");
        }
        (Value::Text(text), _) if source != AnyUri => return Atomic::read(ty, text),
        (Value::Boolean(value), Decimal | Float | Double) => return cast(&usize::from(*value).into(), ty),
        (Value::Decimal(_) | Value::Real(_), Boolean) => Value::Boolean(from.is_nonzero()),
        (Value::Decimal(_) | Value::Real(_), Float | Double) => {
            return Ok(Atomic::real(ty, from.to_real(ty)));
        }
        (Value::Decimal(_) | Value::Real(_), Decimal) if ty == Decimal => Value::Decimal(from.to_decimal()?),
        (Value::Decimal(_) | Value::Real(_), Decimal) => Value::Decimal(whole(from, ty)?),
        (Value::Duration(duration), Builtin::Duration) => Value::Duration(Box::new(Duration {
            months: if ty == DayTimeDuration { 0 } else { duration.months },
            seconds: if ty == YearMonthDuration { 0.into() } else { duration.seconds.clone() },
        })),
        (Value::Instant(instant), _)
            if ty.has_timezone() && (source == DateTime || source == Date && target != Time) =>
        {
            if ty == DateTimeStamp && instant.zone.is_none() {
                return fail("FORG0001", "an xs:dateTimeStamp needs a time zone");
            }
            return instant.as_ref().clone().into_type(ty);
        }
        (Value::Bytes(_), HexBinary | Base64Binary) => from.value.clone(),
        _ => return type_error(format!("an {} cannot be cast to {}", from.type_name(), type_name(ty))),
    };
    Ok(Atomic { ty, value })
}

/// A number without its fraction, if the integer type `ty` has it.
fn whole(from: &Atomic, ty: Builtin) -> Result<BigDecimal> {
    let number = match from.value {
        Value::Real(real) if let Ok(exact) = BigDecimal::try_from(real.trunc()) => exact.with_scale(0),
        _ => from.to_decimal()?.with_scale(0),
    };
    let (least, greatest) = ty.integer_range();
    let far = if number.is_negative() { i128::MIN } else { i128::MAX };
    match (least.unwrap_or(i128::MIN)..=greatest.unwrap_or(i128::MAX))
        .contains(&number.to_i128().unwrap_or(far))
    {
        true => Ok(number),
        false => fail("FORG0001", format!("the number is outside the range of {}", type_name(ty))),
    }
}

impl Atomic {
    /// A number as the nearest `xs:float` or `xs:double`.
    pub fn to_real(&self, ty: Builtin) -> f64 {
        match &self.value {
            Value::Real(real) => *real,
            Value::Decimal(number) if ty == Float => {
                decimal::spell(number).parse::<f32>().map_or(f64::NAN, f64::from)
            }
            Value::Decimal(number) => decimal::spell(number).parse().unwrap_or(f64::NAN),
            _ => f64::NAN,
        }
    }

    /// A number as a decimal. That of a float is the shortest that reads back as it.
    pub fn to_decimal(&self) -> Result<BigDecimal> {
        let shortest = match &self.value {
            Value::Decimal(number) => return Ok(number.clone()),
            Value::Real(real) if self.ty == Float => (*real as f32).to_string(),
            _ => self.to_real(Double).to_string(),
        };
        shortest.parse().or_else(|_| fail("FOCA0002", format!("{} is not a decimal number", self.to_text())))
    }

    /// An untyped value is read as a double, and a number gets the type that arithmetic gives.
    pub fn into_number(self) -> Result<Self> {
        match self.ty {
            UNTYPED => cast(&self, Double),
            ty if ty.derives_from(Integer) => Ok(Self { ty: Integer, ..self }),
            _ if self.is_numeric() => Ok(self),
            _ => type_error(format!("expected a number, but got an {}", self.type_name())),
        }
    }

    /// As an argument of type `ty`: an untyped value is cast, and numbers and URIs are promoted.
    pub fn convert(self, ty: Builtin) -> Result<Self> {
        match (self.ty, ty) {
            (own, _) if own.derives_from(ty) => Ok(self),
            (UNTYPED | AnyUri, String) => Ok(Self { ty, ..self }),
            (UNTYPED, _) => cast(&self, ty),
            (_, Double) if self.is_numeric() => cast(&self, ty),
            _ => type_error(format!("expected an {}, but got an {}", type_name(ty), self.type_name())),
        }
    }
}
