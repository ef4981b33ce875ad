//! Atomic values, and their canonical text.

mod arithmetic;
mod calendar;
mod cast;
mod compare;
pub(super) mod decimal;

use std::sync::Arc;

use bigdecimal::{BigDecimal, ToPrimitive, Zero};

pub(super) use self::arithmetic::{Arithmetic, calculate};
pub(super) use self::calendar::{Duration, Instant};
pub(super) use self::cast::cast;
pub(super) use self::compare::{Comparison, common_type, compare, compare_general, is_same, order};
use super::error::{Result, fail};
use super::tree::{Annotation, Lexical, NodeName};
use crate::XsdVersion;
use crate::datatypes::binary::{encode_base64, encode_hex};
use crate::finding::quoted;
use crate::value::{Atom, Builtin, normalize};

/// No value has the abstract type `xs:anyAtomicType`, so here it stands for `xs:untypedAtomic`.
pub(super) const UNTYPED: Builtin = Builtin::AnyAtomicType;

#[derive(Clone, Debug)]
pub(super) struct Atomic {
    pub ty: Builtin,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A string, a URI or an untyped value.
    Text(Arc<str>),
    Boolean(bool),
    Decimal(BigDecimal),
    /// An `xs:float` is widened.
    Real(f64),
    Duration(Box<Duration>),
    Instant(Box<Instant>),
    Bytes(Arc<[u8]>),
    Name(Arc<NodeName>),
}

pub(super) fn type_name(ty: Builtin) -> String {
    format!("xs:{}", if ty == UNTYPED { "untypedAtomic" } else { ty.name() })
}

impl Atomic {
    pub fn untyped(text: Arc<str>) -> Self {
        Self { ty: UNTYPED, value: Value::Text(text) }
    }

    pub fn text(ty: Builtin, text: &str) -> Self {
        Self { ty, value: Value::Text(text.into()) }
    }

    pub fn integer(value: impl Into<BigDecimal>) -> Self {
        Self { ty: Builtin::Integer, value: Value::Decimal(value.into()) }
    }

    /// `ty` is `xs:float` or `xs:double`.
    pub fn real(ty: Builtin, value: f64) -> Self {
        Self { ty, value: Value::Real(if ty == Builtin::Float { f64::from(value as f32) } else { value }) }
    }

    pub fn name(namespace: &str, prefix: &str, local: &str) -> Self {
        let name = NodeName { namespace: namespace.into(), prefix: prefix.into(), local: local.into() };
        Self { ty: Builtin::QName, value: Value::Name(Arc::new(name)) }
    }

    /// Reads a qualified name. A wrong spelling is the error `code`.
    pub fn resolve_name<'n>(
        text: &str,
        code: &'static str,
        namespace: impl FnOnce(&str) -> Option<&'n str>,
    ) -> Result<Self> {
        let Some(Atom::Name { prefix, local }) = Atom::read(Builtin::QName, text, XsdVersion::V1_1) else {
            return fail(code, format!("{} is not a qualified name", quoted(text)));
        };
        match namespace(prefix).or(prefix.is_empty().then_some("")) {
            Some(namespace) => Ok(Self::name(namespace, prefix, local)),
            None => fail("FONS0004", format!("the prefix of {} is not declared", quoted(text))),
        }
    }

    /// Reads a value of any type but the qualified names.
    pub fn read(ty: Builtin, raw: &str) -> Result<Self> {
        let mut scratch = String::new();
        let text = normalize(ty.whitespace(), raw, &mut scratch);
        let value = match Atom::read(ty, text, XsdVersion::V1_1) {
            Some(Atom::Text(text)) => Value::Text(text.into()),
            Some(Atom::Boolean(value)) => Value::Boolean(value),
            Some(Atom::Decimal(digits)) => {
                Value::Decimal(decimal::from_digits(digits.negative, digits.whole, digits.fraction)?)
            }
            // The validator has only one zero.
            Some(Atom::Real(real)) if real.bits == 0 && text.starts_with('-') => Value::Real(-0.0),
            Some(Atom::Real(real)) => Value::Real(f64::from_bits(real.bits)),
            Some(Atom::Duration(span)) => Value::Duration(Box::new(Duration::from_span(&span)?)),
            Some(Atom::Moment(moment)) => Value::Instant(Box::new(Instant::from_moment(&moment)?)),
            Some(Atom::Bytes(bytes)) => Value::Bytes(bytes.into()),
            Some(Atom::Name { .. }) | None => {
                return fail("FORG0001", format!("{} is not an {}", quoted(text), type_name(ty)));
            }
        };
        Ok(Self { ty, value })
    }

    pub fn from_lexical(lexical: &Lexical) -> Result<Self> {
        let (ty, text) = (lexical.builtin, &lexical.text);
        match (&lexical.namespace, ty.primitive()) {
            (Some(namespace), _) => {
                Ok(Self { ty, ..Self::resolve_name(text, "FORG0001", |_| Some(namespace))? })
            }
            (_, Builtin::AnySimpleType | UNTYPED) => Ok(Self::untyped(Arc::clone(text))),
            (_, Builtin::String) => Ok(Self { ty, value: Value::Text(Arc::clone(text)) }),
            _ => Self::read(ty, text),
        }
    }

    pub fn annotation(&self) -> Annotation {
        if self.ty == UNTYPED { Annotation::UntypedAtomic } else { Annotation::Simple(self.ty) }
    }

    pub fn type_name(&self) -> String {
        type_name(self.ty)
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.value, Value::Decimal(_) | Value::Real(_))
    }

    pub fn is_nan(&self) -> bool {
        matches!(self.value, Value::Real(real) if real.is_nan())
    }

    /// Whether a number counts as true.
    pub fn is_nonzero(&self) -> bool {
        match &self.value {
            Value::Decimal(number) => !number.is_zero(),
            Value::Real(real) => *real != 0.0 && !real.is_nan(),
            _ => false,
        }
    }

    /// The value of a whole number that could be a position.
    pub fn to_index(&self) -> Option<usize> {
        match &self.value {
            Value::Decimal(number) if number.is_integer() => number.to_usize(),
            Value::Real(real) if real.fract() == 0.0 => real.to_usize(),
            _ => None,
        }
    }

    /// The bytes that it takes on the heap.
    pub fn weight(&self) -> usize {
        match &self.value {
            Value::Text(text) => text.len(),
            Value::Boolean(_) | Value::Real(_) => 0,
            Value::Decimal(number) => decimal::weight(number),
            Value::Duration(duration) => size_of::<Duration>() + decimal::weight(&duration.seconds),
            Value::Instant(instant) => size_of::<Instant>() + decimal::weight(&instant.local),
            Value::Bytes(bytes) => bytes.len(),
            Value::Name(name) => name.namespace.len() + name.prefix.len() + name.local.len(),
        }
    }

    /// The value as a cast to `xs:string` gives it.
    pub fn to_text(&self) -> Arc<str> {
        let text = match &self.value {
            Value::Text(text) => return Arc::clone(text),
            Value::Boolean(value) => value.to_string(),
            Value::Decimal(number) => decimal::spell(number),
            Value::Real(real) if self.ty == Builtin::Float => {
                spell_real(*real as f32, (*real as f32).abs() >= 1e-6)
            }
            Value::Real(real) => spell_real(*real, real.abs() >= 1e-6),
            Value::Duration(duration) => duration.spell(self.ty),
            Value::Instant(instant) => instant.spell(self.ty.primitive()),
            Value::Bytes(bytes) if self.ty == Builtin::HexBinary => encode_hex(bytes),
            Value::Bytes(bytes) => encode_base64(bytes),
            Value::Name(name) if name.prefix.is_empty() => name.local.to_string(),
            Value::Name(name) => format!("{}:{}", name.prefix, name.local),
        };
        text.into()
    }
}

/// `reaches_millionth` is judged in the number's own precision.
fn spell_real<T>(real: T, reaches_millionth: bool) -> String
where
    T: Copy + Into<f64> + std::fmt::Display + std::fmt::UpperExp,
{
    let size = real.into().abs();
    if !size.is_finite() || size == 0.0 || reaches_millionth && size < 1e6 {
        return real.to_string().replace("inf", "INF");
    }
    let text = format!("{real:E}");
    if text.contains('.') { text } else { text.replace('E', ".0E") }
}

macro_rules! atomic_from {
    ($($source:ty => $ty:ident, $make:expr;)*) => {$(
        impl From<$source> for Atomic {
            fn from(value: $source) -> Self {
                Self { ty: Builtin::$ty, value: ($make)(value) }
            }
        }
    )*};
}

atomic_from! {
    bool => Boolean, Value::Boolean;
    f64 => Double, Value::Real;
    usize => Integer, |count: usize| Value::Decimal((count as u64).into());
    BigDecimal => Decimal, Value::Decimal;
    Arc<str> => String, Value::Text;
    String => String, |text: String| Value::Text(text.into());
    &str => String, |text: &str| Value::Text(text.into());
}
