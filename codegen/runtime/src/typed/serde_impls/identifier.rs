//! The key of a field or variant, read as its index.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, Unexpected, Visitor};

#[derive(Clone, Copy)]
pub(super) struct Identifier {
    keys: &'static [&'static str],
    is_variant: bool,
    /// Where the search starts.
    likely: usize,
}

impl Identifier {
    pub fn field(keys: &'static [&'static str], likely: usize) -> Self {
        Self { keys, is_variant: false, likely }
    }

    pub fn variant(keys: &'static [&'static str]) -> Self {
        Self { keys, is_variant: true, likely: 0 }
    }

    fn noun(self) -> &'static str {
        if self.is_variant { "variant" } else { "field" }
    }
}

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Identifier {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} identifier", self.noun())
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<usize, E> {
        usize::try_from(index).ok().filter(|&index| index < self.keys.len()).ok_or_else(|| {
            let expected = format!("{} index 0 <= i < {}", self.noun(), self.keys.len());
            E::invalid_value(Unexpected::Unsigned(index), &expected.as_str())
        })
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        self.visit_bytes(key.as_bytes())
    }

    fn visit_bytes<E: Error>(self, key: &[u8]) -> Result<usize, E> {
        let mut indices = (self.likely..self.keys.len()).chain(0..self.likely);
        indices.find(|&index| self.keys[index].as_bytes() == key).ok_or_else(|| {
            let key = String::from_utf8_lossy(key);
            match self.is_variant {
                true => E::unknown_variant(&key, self.keys),
                false => E::unknown_field(&key, self.keys),
            }
        })
    }
}
