//! Enums, each of whose variants holds one value.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, EnumAccess, Error, VariantAccess, Visitor};
use serde::{Serialize, Serializer};

use super::identifier::Identifier;

/// An enum, as serde sees it. A variant's index is its place in `KEYS`.
pub trait SerdeEnum: Sized {
    const NAME: &'static str;
    const KEYS: &'static [&'static str];

    fn variant_value<S: Serializer>(&self) -> (u32, &dyn VariantValue<S>);
    fn read_variant<'de, A: VariantAccess<'de>>(
        index: usize,
        from: &mut VariantReader<A>,
    ) -> Result<Self, A::Error>;
}

/// What a variant holds. It is dynamic so that the `match` has left the stack before it is written.
pub trait VariantValue<S: Serializer> {
    fn write(&self, to: S, name: &'static str, index: u32, key: &'static str) -> Result<S::Ok, S::Error>;
}

impl<T: Serialize, S: Serializer> VariantValue<S> for T {
    fn write(&self, to: S, name: &'static str, index: u32, key: &'static str) -> Result<S::Ok, S::Error> {
        to.serialize_newtype_variant(name, index, key, self)
    }
}

pub fn serialize_enum<T: SerdeEnum, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    let (index, value) = value.variant_value::<S>();
    value.write(to, T::NAME, index, T::KEYS[index as usize])
}

/// Is lent to the arms of a `match`, since each that took the access by value would need room for it.
pub struct VariantReader<A>(Option<A>);

impl<'de, A: VariantAccess<'de>> VariantReader<A> {
    pub fn read<T: Deserialize<'de>, E>(&mut self, variant: fn(T) -> E) -> Result<E, A::Error> {
        match self.0.take() {
            Some(access) => access.newtype_variant().map(variant),
            None => self.unknown(),
        }
    }

    pub fn unknown<E>(&self) -> Result<E, A::Error> {
        Err(Error::custom("no such variant"))
    }
}

pub fn deserialize_enum<'de, T: SerdeEnum, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    from.deserialize_enum(T::NAME, T::KEYS, EnumVisitor(PhantomData))
}

struct EnumVisitor<T>(PhantomData<T>);

impl<'de, T: SerdeEnum> Visitor<'de> for EnumVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "enum {}", T::NAME)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, from: A) -> Result<T, A::Error> {
        let (index, access) = from.variant_seed(Identifier::variant(T::KEYS))?;
        T::read_variant(index, &mut VariantReader(Some(access)))
    }
}
