//! Simple types: built-in datatypes, facets and patterns.

#[cfg(feature = "xpath")]
mod assertions;
mod atom;
mod builtin;
mod checker;
mod explain;
mod pattern;
mod shortcut;
#[cfg(test)]
mod tests;
mod uri;
mod whitespace;

pub use atom::{compare, is_value, is_value_in};
pub use builtin::Builtin;
pub use checker::{Checker, IdRole};
pub use pattern::{Piece, Translation, check_pattern};
pub use whitespace::normalize;
#[cfg(feature = "xpath")]
pub(crate) use {
    atom::{Atom, resolve},
    pattern::{Flags, Search, too_costly},
};

use crate::tables::Literal;

/// What a value's meaning depends on, besides its text.
pub trait Context {
    /// The namespace bound to `prefix`. The empty prefix asks for the default namespace.
    fn namespace(&self, prefix: &str) -> Option<&str>;

    /// Whether the document declares an unparsed entity of that name.
    fn is_unparsed_entity(&self, name: &str) -> bool;

    /// Whether the value is written in a schema, and not in a document.
    fn is_schema(&self) -> bool {
        false
    }

    /// Is told why a valid value does not fit the Rust type that is reading it.
    fn note_misfit(&self, _reason: &dyn std::fmt::Display) {}
}

/// A schema cannot know what a document will declare, so any entity passes.
impl Context for Literal {
    fn namespace(&self, prefix: &str) -> Option<&str> {
        self.bindings.iter().find(|(bound, _)| bound == prefix).map(|(_, namespace)| namespace.as_str())
    }

    fn is_unparsed_entity(&self, _: &str) -> bool {
        true
    }

    fn is_schema(&self) -> bool {
        true
    }
}
