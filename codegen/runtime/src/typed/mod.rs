//! What generated types are made of.
//!
//! A generated type says only how to take its fields from a [`Cursor`](cursor::Cursor) and how to
//! show them to a [`Visitor`](visitor::Visitor). Writing, validating and key lookups are visitors.

#[doc(hidden)]
mod alternatives;
mod any;
mod any_attributes;
mod conversion;
#[doc(hidden)]
mod cursor;
#[doc(hidden)]
mod document;
#[doc(hidden)]
mod embedded;
pub mod events;
mod hint;
#[doc(hidden)]
mod keys;
mod located;
mod macros;
mod nillable;
#[allow(missing_docs, reason = "the visitor is public only through `__private`")]
mod open_content;
mod order;
mod own_prefixes;
mod prefixes;
mod prolog;
#[doc(hidden)]
mod reading;
mod records;
mod scope;
#[doc(hidden)]
mod serde_impls;
#[doc(hidden)]
mod shared;
#[doc(hidden)]
mod simple;
#[doc(hidden)]
mod simple_type;
#[doc(hidden)]
mod steps;
#[doc(hidden)]
mod visitor;
#[doc(hidden)]
mod wide;
mod write_options;
mod writer;
mod written;
mod xsi;

pub(crate) mod api {
    pub use super::any::{AnyContent, AnyElement, AnyNode};
    pub use super::any_attributes::AnyAttributes;
    pub use super::document::schema_of;
    pub use super::located::{Located, Places};
    pub use super::nillable::Nillable;
    pub use super::open_content::OpenElement;
    pub use super::order::Order;
    pub use super::records::{RecordWriter, Records};
    pub use super::write_options::WriteOptions;
    pub use super::xsi::Xsi;
}

pub(crate) mod private {
    pub use serde::{self, Deserialize, Serialize};

    pub use super::alternatives::TypeVariant;
    pub use super::api::*;
    pub use super::cursor::Cursor;
    pub use super::document::Document;
    pub use super::embedded::{Embedded, HAS_XPATH, VERSION, is_version};
    pub use super::keys::{KeyField, KeyIndex};
    pub use super::reading::Read;
    pub use super::records::RecordLayout;
    pub use super::serde_impls::*;
    pub use super::shared::Shares;
    pub use super::simple::{Lexical, Simple, display};
    pub use super::simple_type::{Checked, SimpleType, deserialize_text, holds_qname, serialize_text};
    pub use super::visitor::{Content, Visitor};
    pub use super::wide::{Value, WideEnum, WideStruct, clone_variant};
    pub use crate::value::Context;
    pub use crate::{
        __impl_collection as impl_collection, __impl_document as impl_document,
        __impl_enumeration as impl_enumeration, __impl_restriction as impl_restriction,
        __impl_root as impl_root, __impl_serde as impl_serde, __impl_text as impl_text,
        __impl_wide as impl_wide,
    };
}
