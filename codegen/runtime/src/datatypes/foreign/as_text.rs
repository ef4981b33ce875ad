//! For `#[serde(with)]`: gives a type of another crate the JSON of the datatype that it stands for.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::ConversionError;
use crate::Nillable;

pub trait HasTextForm: Sized {
    /// The same, with a datatype in the place of the other crate's type.
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Result<Self::Form, ConversionError>;
    fn from_form(form: Self::Form) -> Result<Self, ConversionError>;
}

pub fn serialize<T: HasTextForm, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    value.to_form().map_err(ser::Error::custom)?.serialize(to)
}

pub fn deserialize<'de, T: HasTextForm, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::from_form(Deserialize::deserialize(from)?).map_err(de::Error::custom)
}

/// For a checked newtype.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_serde_as_text {
    ($name:ident) => {
        impl $crate::__private::Serialize for $name {
            fn serialize<S: $crate::__private::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $crate::__private::as_text::serialize(&self.0, to)
            }
        }

        impl<'de> $crate::__private::Deserialize<'de> for $name {
            fn deserialize<D: $crate::__private::serde::Deserializer<'de>>(
                from: D,
            ) -> Result<Self, D::Error> {
                let value = $crate::__private::as_text::deserialize(from)?;
                Self::new(value)
                    .map_err(|finding| $crate::__private::serde::de::Error::custom(finding.message()))
            }
        }
    };
}

impl<T: HasTextForm> HasTextForm for Option<T> {
    type Form = Option<T::Form>;

    fn to_form(&self) -> Result<Self::Form, ConversionError> {
        self.as_ref().map(T::to_form).transpose()
    }

    fn from_form(form: Self::Form) -> Result<Self, ConversionError> {
        form.map(T::from_form).transpose()
    }
}

impl<T: HasTextForm> HasTextForm for Vec<T> {
    type Form = Vec<T::Form>;

    fn to_form(&self) -> Result<Self::Form, ConversionError> {
        self.iter().map(T::to_form).collect()
    }

    fn from_form(form: Self::Form) -> Result<Self, ConversionError> {
        form.into_iter().map(T::from_form).collect()
    }
}

impl<T: HasTextForm> HasTextForm for Nillable<T> {
    type Form = Nillable<T::Form>;

    fn to_form(&self) -> Result<Self::Form, ConversionError> {
        match self {
            Self::Value(value) => value.to_form().map(Nillable::Value),
            Self::Nil(attributes) => Ok(Nillable::Nil(attributes.clone())),
        }
    }

    fn from_form(form: Self::Form) -> Result<Self, ConversionError> {
        match form {
            Nillable::Value(value) => T::from_form(value).map(Self::Value),
            Nillable::Nil(attributes) => Ok(Self::Nil(attributes)),
        }
    }
}
