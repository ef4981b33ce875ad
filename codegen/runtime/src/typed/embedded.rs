//! The schema as generated code holds it.

use std::sync::OnceLock;

use crate::Schema;
use crate::tables::{Name, NamespaceId, Tables};

/// The version of this crate, which generated code must have been made for.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const fn is_version(version: &str) -> bool {
    version.eq_ignore_ascii_case(VERSION)
}

/// Encoded tables, decoded on first use.
pub struct Embedded {
    tables: &'static [u8],
    /// The prefix that the schema's author gave each namespace, then the namespace.
    prefixes: &'static [(&'static str, &'static str)],
    schema: OnceLock<Schema>,
    has_unqualified_elements: OnceLock<bool>,
}

impl Embedded {
    pub const fn from_rows(tables: &'static [u8], prefixes: &'static [(&'static str, &'static str)]) -> Self {
        Self { tables, prefixes, schema: OnceLock::new(), has_unqualified_elements: OnceLock::new() }
    }

    pub(super) fn schema(&self) -> &Schema {
        self.schema.get_or_init(|| Schema::from_bytes(self.tables))
    }

    pub(super) fn tables(&self) -> &Tables {
        self.schema().tables()
    }

    /// The namespace and the local part of `name`.
    pub(super) fn expand<'a>(&'a self, name: &'a Name) -> (&'a str, &'a str) {
        (&self.tables()[name.namespace], &name.local)
    }

    pub(super) fn prefixes(&self) -> &'static [(&'static str, &'static str)] {
        self.prefixes
    }

    pub(super) fn has_unqualified_elements(&self) -> bool {
        *self.has_unqualified_elements.get_or_init(|| {
            self.tables().elements.iter().any(|element| element.name.namespace == NamespaceId::NONE)
        })
    }
}
