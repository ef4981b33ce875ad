//! Writes a struct's fields, without those that are empty.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::SerdeStruct;
use crate::{AnyAttributes, Order, Xsi};

pub fn serialize_struct<T: SerdeStruct, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    let mut fields = FieldWriter::<S> { keys: T::KEYS, next: 0, count: 0, to: None, error: None };
    // A format may have to write the number of fields first, so they are gone through twice.
    value.write_fields(&mut fields);
    let to = to.serialize_struct(T::NAME, fields.count)?;
    (fields.next, fields.to) = (0, Some(to));
    value.write_fields(&mut fields);
    fields.end()
}

/// Is shown each field in turn.
pub struct FieldWriter<S: Serializer> {
    keys: &'static [&'static str],
    next: usize,
    count: usize,
    /// `None` while the fields are only counted, and after an error.
    to: Option<S::SerializeStruct>,
    error: Option<S::Error>,
}

impl<S: Serializer> FieldWriter<S> {
    #[inline]
    pub fn required<T: Serialize>(&mut self, value: &T) {
        if let Some(to) = &mut self.to
            && let Err(error) = to.serialize_field(self.keys[self.next], value)
        {
            self.fail(error);
        }
        self.next += 1;
        self.count += 1;
    }

    #[inline]
    pub fn optional<T: Serialize>(&mut self, value: &Option<T>) {
        if value.is_none() { self.skip() } else { self.required(value) }
    }

    #[inline]
    pub fn default<T: Serialize + MaybeEmpty>(&mut self, value: &T) {
        if value.is_empty() { self.skip() } else { self.required(value) }
    }

    #[inline]
    fn skip(&mut self) {
        if let Some(to) = &mut self.to
            && let Err(error) = to.skip_field(self.keys[self.next])
        {
            self.fail(error);
        }
        self.next += 1;
    }

    #[cold]
    fn fail(&mut self, error: S::Error) {
        (self.to, self.error) = (None, Some(error));
    }

    fn end(self) -> Result<S::Ok, S::Error> {
        match (self.to, self.error) {
            (Some(to), _) => to.end(),
            (None, error) => Err(error.expect("only an error stops the writing")),
        }
    }
}

/// The type of a field that is left out when it is empty.
pub trait MaybeEmpty {
    fn is_empty(&self) -> bool;
}

impl<T> MaybeEmpty for Vec<T> {
    fn is_empty(&self) -> bool {
        self.is_empty()
    }
}

macro_rules! maybe_empty {
    ($($ty:ty),*) => {$(
        impl MaybeEmpty for $ty {
            #[inline]
            fn is_empty(&self) -> bool {
                self.is_empty()
            }
        }
    )*};
}

maybe_empty!(String, AnyAttributes, Order, Xsi);
