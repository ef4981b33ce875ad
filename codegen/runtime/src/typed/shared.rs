//! Types that one generated file takes from another.
//!
//! Their readers then run on a tape that another schema's tables describe. Leaves and the indices of
//! attributes depend only on a type's own structure, which [`Shares`] holds equal at compile time.
//! The ids of elements and types do not, so here they are translated by name.

use super::cursor::Cursor;
use super::embedded::Embedded;
use crate::tables::{ElementId, Name, NamespaceId, TypeId};

/// Finds a generated type by a hash of its name in the schema and its structure.
#[diagnostic::on_unimplemented(
    message = "the code that this type is taken from does not have it, or has it in another form",
    label = "not the type that this schema describes",
    note = "generate both from the same version of its schema, with the same `style`, `choice-enums`, `datatypes` and `opaque`",
    note = "a type cannot be taken if only one of the schemas gives it, or what it holds, a derived type or a substitute"
)]
pub trait Shares<const FINGERPRINT: u64> {
    /// The type.
    type Type;
}

impl Cursor<'_> {
    /// As [`Self::declaration`], with the id that the element has in `own`.
    pub fn declaration_in(&self, own: &'static Embedded) -> Option<u32> {
        let (tape_schema, id) = (self.reading.schema, self.declaration()?);
        if std::ptr::eq(tape_schema, own) {
            return Some(id);
        }
        let name = &tape_schema.tables()[ElementId(id)].name;
        Some(own.schema().global_element(namespace_in(own, tape_schema, name)?, &name.local)?.0)
    }

    /// As [`Self::chosen_type`], with the ids that the types have in `own`. No type has `u32::MAX`.
    pub fn chosen_type_in(&mut self, own: &'static Embedded, declared: u32) -> u32 {
        let (tape_schema, id) = (self.reading.schema, self.node.ty);
        if std::ptr::eq(tape_schema, own) {
            return self.chosen_type(declared);
        }
        let declared = type_in(tape_schema, own, TypeId(declared));
        self.chosen_type(declared);
        type_in(own, tape_schema, id)
    }
}

fn namespace_in(to: &Embedded, from: &Embedded, name: &Name) -> Option<NamespaceId> {
    let uri = &from.tables()[name.namespace];
    Some(NamespaceId(to.tables().namespaces.iter().position(|known| known == uri)? as u32))
}

fn type_in(to: &Embedded, from: &Embedded, id: TypeId) -> u32 {
    let namesake = |name: &Name| to.schema().global_type(namespace_in(to, from, name)?, &name.local);
    from.tables()[id].name.as_ref().and_then(namesake).map_or(u32::MAX, |ty| ty.0)
}
