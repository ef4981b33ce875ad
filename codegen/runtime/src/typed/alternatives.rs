//! The enum of an element that has type alternatives: which variant holds which type.
//!
//! A variant names its type by its place in the declaration, and not by an id. So the enum can read
//! the tape of another schema that shares it.

use super::cursor::Cursor;
use crate::tables::{Block, Element, Tables, TypeId};
use crate::tape::{Node, NodeKind};

/// The types that one variant holds. A number counts the element's alternatives from 0, and the
/// number after the last stands for its declared type.
#[derive(Clone, Copy, Debug)]
pub enum TypeVariant {
    Exact(u32),
    /// Also any type derived from that one, unless a nearer variant holds it.
    Family(u32),
    /// The namespace and name of a type that only `xsi:type` can choose.
    Derived(&'static str, &'static str),
}

impl TypeVariant {
    /// Its type, if the declaration can select that.
    pub(super) fn selectable(self, element: &Element) -> Option<TypeId> {
        let (Self::Exact(index) | Self::Family(index)) = self else { return None };
        Some(element.alternatives.get(index as usize).map_or(element.ty, |alternative| alternative.ty))
    }

    fn is(self, tables: &Tables, element: &Element, ty: TypeId) -> bool {
        match (self, &tables[ty].name) {
            (Self::Derived(namespace, local), Some(name)) => {
                name.local == local && tables[name.namespace] == namespace
            }
            _ => self.selectable(element) == Some(ty),
        }
    }
}

/// The index of the variant that holds `node`, and whether the node has just that variant's type.
pub(super) fn variant_of(tables: &Tables, variants: &[TypeVariant], node: &Node) -> Option<(usize, bool)> {
    let NodeKind::Declared(element) = node.kind else { return None };
    let element = &tables[element];
    if let Some(index) = variants.iter().position(|variant| variant.is(tables, element, node.ty)) {
        return Some((index, true));
    }
    let family = |holds: &dyn Fn(TypeId) -> bool| {
        let is_family = |variant: &TypeVariant| matches!(variant, TypeVariant::Family(_));
        variants
            .iter()
            .position(|variant| is_family(variant) && variant.selectable(element).is_some_and(holds))
    };
    // What is left after the ancestors is a union that has one of them as a member, or `xs:anyType`.
    let nearest = tables.lineage(node.ty).find_map(|ancestor| family(&|ty| ty == ancestor));
    let index = nearest.or_else(|| family(&|ty| tables.derives_from(node.ty, ty, Block::default())))?;
    Some((index, false))
}

impl Cursor<'_> {
    /// The index of the variant for the element's type. The variant stands for an `xsi:type` that
    /// writing would add again.
    pub fn alternative(&mut self, variants: &[TypeVariant]) -> Option<usize> {
        let (index, is_exact) = variant_of(self.reading.schema.tables(), variants, self.node)?;
        self.holds_type = is_exact && self.node.is_retyped;
        Some(index)
    }
}
