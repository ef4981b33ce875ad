//! Reads a struct's fields from a map, or from a sequence.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::SerdeStruct;
use super::identifier::Identifier;

pub fn deserialize_struct<'de, T: SerdeStruct, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    from.deserialize_struct(T::NAME, T::KEYS, StructVisitor(PhantomData))
}

pub fn missing_field<T, E: Error>(key: &'static str) -> Result<T, E> {
    Err(E::missing_field(key))
}

struct StructVisitor<T>(PhantomData<T>);

impl<'de, T: SerdeStruct> Visitor<'de> for StructVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::read_fields(&mut MapFields::new(map, T::KEYS))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<T, A::Error> {
        T::read_fields(&mut SeqFields { seq, name: T::NAME, count: T::KEYS.len(), next: 0, error: None })
    }
}

/// Is offered a slot for each field in turn, and fills those whose values come next in the input.
/// The round is repeated until it is done, which takes just one if the input is in order.
pub trait FieldReader<'de> {
    type Error: Error;

    /// Passes one field, and gives `fill` its value if that comes next.
    fn field<T: Deserialize<'de>>(&mut self, has_default: bool, fill: impl FnOnce(T));

    /// Ends a round, and says whether it was the last.
    fn is_done(&mut self) -> bool;

    fn take_error(&mut self) -> Option<Self::Error>;

    #[inline]
    fn required<T: Deserialize<'de>>(&mut self, slot: &mut Option<T>) {
        self.field(false, |value| *slot = Some(value));
    }

    #[inline]
    fn optional<T: Deserialize<'de>>(&mut self, slot: &mut Option<T>) {
        self.field(false, |value| *slot = value);
    }

    #[inline]
    fn default<T: Deserialize<'de>>(&mut self, slot: &mut T) {
        self.field(true, |value| *slot = value);
    }
}

struct MapFields<'de, A: MapAccess<'de>> {
    map: A,
    keys: &'static [&'static str],
    /// The field that will be offered next.
    next: usize,
    /// The field whose key has just been read. `None` at the end, and after an error.
    wanted: Option<usize>,
    seen: IndexSet,
    error: Option<A::Error>,
}

impl<'de, A: MapAccess<'de>> MapFields<'de, A> {
    fn new(map: A, keys: &'static [&'static str]) -> Self {
        let mut fields = Self { map, keys, next: 0, wanted: None, seen: IndexSet::default(), error: None };
        fields.read_key();
        fields
    }

    fn read_key(&mut self) {
        match self.map.next_key_seed(Identifier::field(self.keys, self.next)) {
            Ok(Some(index)) if !self.seen.insert(index) => {
                self.fail(Error::duplicate_field(self.keys[index]))
            }
            Ok(index) => self.wanted = index,
            Err(error) => self.fail(error),
        }
    }

    #[cold]
    fn fail(&mut self, error: A::Error) {
        (self.wanted, self.error) = (None, Some(error));
    }
}

impl<'de, A: MapAccess<'de>> FieldReader<'de> for MapFields<'de, A> {
    type Error = A::Error;

    #[inline]
    fn field<T: Deserialize<'de>>(&mut self, _: bool, fill: impl FnOnce(T)) {
        let is_wanted = self.wanted == Some(self.next);
        self.next += 1;
        if is_wanted {
            match self.map.next_value().map(fill) {
                Ok(()) => self.read_key(),
                Err(error) => self.fail(error),
            }
        }
    }

    fn is_done(&mut self) -> bool {
        self.next = 0;
        self.wanted.is_none()
    }

    fn take_error(&mut self) -> Option<A::Error> {
        self.error.take()
    }
}

struct SeqFields<'de, A: SeqAccess<'de>> {
    seq: A,
    name: &'static str,
    count: usize,
    next: usize,
    error: Option<A::Error>,
}

impl<'de, A: SeqAccess<'de>> SeqFields<'de, A> {
    #[cold]
    fn too_short(&self) -> A::Error {
        let plural = if self.count == 1 { "" } else { "s" };
        let expected = format!("struct {} with {} element{plural}", self.name, self.count);
        Error::invalid_length(self.next, &expected.as_str())
    }
}

impl<'de, A: SeqAccess<'de>> FieldReader<'de> for SeqFields<'de, A> {
    type Error = A::Error;

    fn field<T: Deserialize<'de>>(&mut self, has_default: bool, fill: impl FnOnce(T)) {
        if self.error.is_none() {
            self.error = match self.seq.next_element().map(|value| value.map(fill)) {
                Ok(None) if !has_default => Some(self.too_short()),
                outcome => outcome.err(),
            };
        }
        self.next += 1;
    }

    fn is_done(&mut self) -> bool {
        true
    }

    fn take_error(&mut self) -> Option<A::Error> {
        self.error.take()
    }
}

/// Allocates only for an index of 64 or more.
#[derive(Default)]
struct IndexSet {
    low: u64,
    high: Vec<u64>,
}

impl IndexSet {
    /// Whether `index` is new.
    #[inline]
    fn insert(&mut self, index: usize) -> bool {
        let word = match index / 64 {
            0 => &mut self.low,
            words => {
                self.high.resize(self.high.len().max(words), 0);
                &mut self.high[words - 1]
            }
        };
        let bit = 1 << (index % 64);
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
