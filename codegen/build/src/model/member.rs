//! The fields of structs and the variants of enums.

use std::ops::Range;

use xsdkit_runtime::__private::tables::{Name, TypeId};
use xsdkit_schema::Documented;

use super::Ty;

/// A field or a variant.
pub struct Member {
    pub name: String,
    /// Its key in JSON.
    pub key: String,
    pub doc: String,
    pub source: Source,
    pub ty: Ty,
    pub occurs: Occurs,
    pub boxed: bool,
    /// The leaves that it covers. For a variant, the values of the [`Dispatch`] that select it.
    pub selectors: Vec<Range<u32>>,
    /// Where the schema defines it, if that is not just where its item is.
    pub place: Option<Documented>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occurs {
    One,
    Optional,
    Many { required: bool },
}

/// The part of an element that a member holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Attribute {
        index: u32,
        name: Name,
        default: Option<Preset>,
    },
    OtherAttributes,
    /// Simple content.
    Text,
    /// One run of text among the children.
    MixedText,
    /// All the children and text of a mixed element.
    Mixed,
    Element(Name),
    Wildcard,
    /// A model group or a substitution group, with the words to name the member by.
    Group(String),
    /// The whole element, as a struct around a root's content holds it.
    Whole,
    /// The whole element, as the type of that name. It says whether that needs an `xsi:type`.
    Typed(Name, bool),
    /// The whole element, as the anonymous type that this test selects, with the words to name it by.
    Selected {
        words: String,
        test: Option<String>,
    },
    /// The children that only open content allows.
    Open {
        interleaved: bool,
    },
    /// A member of a union, with the words to name it by.
    Alternative(String),
    Order,
    Xsi,
}

/// The value of an absent attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub ty: TypeId,
    /// Normalised, with any `QName` as `{namespace}local`.
    pub text: String,
    /// Its Rust type holds one of another crate, which may have no such value.
    pub may_not_fit: bool,
}

impl Member {
    pub fn new(source: Source, ty: Ty, occurs: Occurs, doc: impl Into<String>) -> Self {
        let (name, key) = (String::new(), String::new());
        Self {
            name,
            key,
            doc: doc.into(),
            source,
            ty,
            occurs,
            boxed: false,
            selectors: Vec::new(),
            place: None,
        }
    }

    pub fn at(self, place: Documented) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn selected_by(mut self, selectors: Range<u32>) -> Self {
        self.selectors.push(selectors);
        self
    }

    /// Whether a constructor must be given it.
    pub fn is_required(&self) -> bool {
        let has_default =
            matches!(self.source, Source::OtherAttributes | Source::MixedText | Source::Order | Source::Xsi);
        !has_default && matches!(self.occurs, Occurs::One | Occurs::Many { required: true })
    }
}
