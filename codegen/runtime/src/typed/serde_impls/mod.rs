//! `Serialize` and `Deserialize` for generated types.
//!
//! They make the calls to a format that serde's derives would, with `deny_unknown_fields`, and with
//! empty fields left out. The derives' code takes rustc several times as long as all the rest of a
//! type. Here a type only lists its members, and the logic is compiled once.

mod enums;
mod identifier;
mod read_struct;
mod write_struct;

pub use enums::{SerdeEnum, VariantReader, VariantValue, deserialize_enum, serialize_enum};
pub use read_struct::{FieldReader, deserialize_struct, missing_field};
use serde::Serializer;
pub use write_struct::{FieldWriter, serialize_struct};

/// A struct, as serde sees it. Both methods go through the fields in the order of `KEYS`.
pub trait SerdeStruct: Sized {
    const NAME: &'static str;
    const KEYS: &'static [&'static str];

    fn write_fields<S: Serializer>(&self, to: &mut FieldWriter<S>);
    fn read_fields<'de, R: FieldReader<'de>>(from: &mut R) -> Result<Self, R::Error>;
}

/// Implements `Serialize` and `Deserialize`. The kind of a field is one of these:
///
/// - `required`;
/// - `optional`, an `Option`;
/// - `default`, which is left out when it is empty.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_serde {
    (struct $name:ident: $($kind:ident $field:ident $key:literal),*) => {
        impl $crate::__private::SerdeStruct for $name {
            const NAME: &'static str = ::core::stringify!($name);
            const KEYS: &'static [&'static str] = &[$($key),*];

            fn write_fields<S: $crate::__private::serde::Serializer>(
                &self,
                _to: &mut $crate::__private::FieldWriter<S>,
            ) {
                $(_to.$kind(&self.$field);)*
            }

            fn read_fields<'de, R: $crate::__private::FieldReader<'de>>(
                from: &mut R,
            ) -> Result<Self, R::Error> {
                $(let mut $field = $crate::__private::impl_serde!(@blank $kind);)*
                loop {
                    $(from.$kind(&mut $field);)*
                    if from.is_done() {
                        break;
                    }
                }
                if let Some(error) = from.take_error() {
                    return Err(error);
                }
                Ok(Self { $($field: $crate::__private::impl_serde!(@value $kind $field $key)),* })
            }
        }

        $crate::__private::impl_serde!(
            @impls $name,
            $crate::__private::serialize_struct,
            $crate::__private::deserialize_struct
        );
    };
    (enum $name:ident: $($index:literal $variant:ident $key:literal),*) => {
        impl $crate::__private::SerdeEnum for $name {
            const NAME: &'static str = ::core::stringify!($name);
            const KEYS: &'static [&'static str] = &[$($key),*];

            fn variant_value<S: $crate::__private::serde::Serializer>(
                &self,
            ) -> (u32, &dyn $crate::__private::VariantValue<S>) {
                match *self {
                    $(Self::$variant(ref value) => ($index, value),)*
                }
            }

            fn read_variant<'de, A: $crate::__private::serde::de::VariantAccess<'de>>(
                index: usize,
                from: &mut $crate::__private::VariantReader<A>,
            ) -> Result<Self, A::Error> {
                match index {
                    $($index => from.read(Self::$variant),)*
                    _ => from.unknown(),
                }
            }
        }

        $crate::__private::impl_serde!(
            @impls $name,
            $crate::__private::serialize_enum,
            $crate::__private::deserialize_enum
        );
    };
    // An enumeration or a union, whose JSON is its text.
    (text $name:ident) => {
        $crate::__private::impl_serde!(
            @impls $name,
            $crate::__private::serialize_text,
            $crate::__private::deserialize_text
        );
    };
    // A newtype, whose JSON is that of what it holds.
    (newtype $name:ident) => {
        impl $crate::__private::Serialize for $name {
            fn serialize<S: $crate::__private::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $crate::__private::Serialize::serialize(&self.0, to)
            }
        }

        impl<'de> $crate::__private::Deserialize<'de> for $name {
            fn deserialize<D: $crate::__private::serde::Deserializer<'de>>(
                from: D,
            ) -> Result<Self, D::Error> {
                <Self as $crate::__private::Checked>::TYPE.deserialize_checked(from).map(Self)
            }
        }
    };
    (@impls $name:ident, $serialize:path, $deserialize:path) => {
        impl $crate::__private::Serialize for $name {
            fn serialize<S: $crate::__private::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $serialize(self, to)
            }
        }

        impl<'de> $crate::__private::Deserialize<'de> for $name {
            fn deserialize<D: $crate::__private::serde::Deserializer<'de>>(
                from: D,
            ) -> Result<Self, D::Error> {
                $deserialize(from)
            }
        }
    };
    (@blank default) => { Default::default() };
    (@blank $kind:ident) => { None };
    (@value required $field:ident $key:literal) => {
        match $field {
            Some(value) => value,
            None => return $crate::__private::missing_field($key),
        }
    };
    (@value $kind:ident $field:ident $key:literal) => { $field };
}
