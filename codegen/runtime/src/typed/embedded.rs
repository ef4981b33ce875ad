//! The schema as generated code holds it.

use std::sync::OnceLock;

use crate::Schema;
use crate::tables::{GroupId, Name, NamespaceId, Tables, Term};

/// The version of this crate, which generated code must have been made for.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Whether this build can evaluate assertions and type alternatives.
pub const HAS_XPATH: bool = cfg!(feature = "xpath");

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
    may_misread: OnceLock<bool>,
}

impl Embedded {
    pub const fn from_rows(tables: &'static [u8], prefixes: &'static [(&'static str, &'static str)]) -> Self {
        Self {
            tables,
            prefixes,
            schema: OnceLock::new(),
            has_unqualified_elements: OnceLock::new(),
            may_misread: OnceLock::new(),
        }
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

    /// Whether the valid XML of one value can mean another, through what XSD 1.1 adds.
    pub(super) fn may_misread(&self) -> bool {
        *self.may_misread.get_or_init(|| {
            let tables = self.tables();
            // The first group is the wildcard of `xs:anyType`, which counts only where it is extended.
            let mut particles = tables.groups.iter().skip(1).flat_map(|group| &group.particles);
            tables.version.has_1_1()
                && (tables.elements.iter().any(|element| !element.alternatives.is_empty())
                    || tables.types.iter().any(|ty| ty.complex().is_some_and(|ty| ty.open_content.is_some()))
                    || particles
                        .any(|particle| matches!(particle.term, Term::Wildcard(_) | Term::Group(GroupId(0)))))
        })
    }

    pub(super) fn has_unqualified_elements(&self) -> bool {
        *self.has_unqualified_elements.get_or_init(|| {
            self.tables().elements.iter().any(|element| element.name.namespace == NamespaceId::NONE)
        })
    }
}
