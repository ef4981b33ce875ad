//! `Debug`, `Eq`, `Hash` and `Clone` for types with many fields or variants.
//!
//! A derive compiles code for each member once for each trait, and in an unoptimised build gives
//! each variant its own room on the stack. Here a type only hands out its members, one at a time.

use std::any::Any;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

/// What a field or variant holds.
pub trait Value: Any + Debug {
    fn equals(&self, other: &dyn Value) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
}

impl<T: Any + Debug + Eq + Hash> Value for T {
    fn equals(&self, other: &dyn Value) -> bool {
        (other as &dyn Any).downcast_ref().is_some_and(|other: &T| self == other)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

pub trait WideStruct {
    /// Its own name and then those of its fields, split by white space.
    fn names(&self) -> &'static str;
    /// `None` past the last field.
    fn field(&self, index: usize) -> Option<&dyn Value>;
}

pub trait WideEnum {
    /// Its variants' names, split by white space.
    fn names(&self) -> &'static str;
    /// The index of its variant, and what that holds.
    fn variant(&self) -> (usize, &dyn Value);
}

fn unraw(names: &'static str) -> impl Iterator<Item = &'static str> {
    names.split_whitespace().map(|name| name.trim_start_matches("r#"))
}

impl dyn WideStruct + '_ {
    fn fields(&self) -> impl Iterator<Item = &dyn Value> {
        (0..).map_while(|index| self.field(index))
    }

    pub fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = unraw(self.names());
        let mut out = f.debug_struct(names.next().unwrap_or_default());
        for (name, value) in names.zip(self.fields()) {
            out.field(name, value);
        }
        out.finish()
    }

    pub fn equals(&self, other: &dyn WideStruct) -> bool {
        self.fields().zip(other.fields()).all(|(own, other)| own.equals(other))
    }

    pub fn hash_into(&self, state: &mut dyn Hasher) {
        for value in self.fields() {
            value.hash_into(state);
        }
    }
}

impl dyn WideEnum + '_ {
    pub fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (index, value) = self.variant();
        f.debug_tuple(unraw(self.names()).nth(index).unwrap_or_default()).field(value).finish()
    }

    pub fn equals(&self, other: &dyn WideEnum) -> bool {
        let (own, other) = (self.variant(), other.variant());
        own.0 == other.0 && own.1.equals(other.1)
    }

    pub fn hash_into(&self, state: &mut dyn Hasher) {
        let (index, value) = self.variant();
        state.write_usize(index);
        value.hash_into(state);
    }
}

/// A copy of `value`, which came out of the same `variant`.
pub fn clone_variant<T: Clone + 'static, E>(value: &dyn Any, variant: fn(T) -> E) -> E {
    variant(T::clone(value.downcast_ref().expect("a variant always holds the same type")))
}

/// Stands for `#[derive(Debug, PartialEq, Eq, Hash)]`, and on an enum for `Clone` too.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_wide {
    (struct $name:ident: $($index:literal $field:ident),*) => {
        impl $crate::__private::WideStruct for $name {
            #[inline]
            fn names(&self) -> &'static str {
                ::core::stringify!($name $($field)*)
            }

            #[inline]
            fn field(&self, index: usize) -> Option<&dyn $crate::__private::Value> {
                let value: &dyn $crate::__private::Value = match index {
                    $($index => &self.$field,)*
                    _ => return None,
                };
                Some(value)
            }
        }

        $crate::__private::impl_wide!($name as WideStruct);
    };
    (enum $name:ident: $($index:literal $variant:ident),*) => {
        impl $crate::__private::WideEnum for $name {
            #[inline]
            fn names(&self) -> &'static str {
                ::core::stringify!($($variant)*)
            }

            #[inline]
            fn variant(&self) -> (usize, &dyn $crate::__private::Value) {
                match self {
                    $(Self::$variant(value) => ($index, value),)*
                }
            }
        }

        impl Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                let value: &dyn ::core::any::Any = $crate::__private::WideEnum::variant(self).1;
                match self {
                    $(Self::$variant(_) => $crate::__private::clone_variant(value, Self::$variant),)*
                }
            }
        }

        $crate::__private::impl_wide!($name as WideEnum);
    };
    ($name:ident as $shape:ident) => {
        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                <dyn $crate::__private::$shape>::debug(self, f)
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                <dyn $crate::__private::$shape>::equals(self, other)
            }
        }

        impl Eq for $name {}

        impl ::core::hash::Hash for $name {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                <dyn $crate::__private::$shape>::hash_into(self, state);
            }
        }
    };
}
