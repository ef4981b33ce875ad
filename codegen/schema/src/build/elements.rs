//! Element declarations, and the default and fixed values of declarations.

use super::Builder;
use super::constraints::CONSTRAINTS;
use crate::Documented;
use crate::draft::{ElementFacts, forbidden};
use crate::node::{Node, words};
use crate::symbols::Space;
use crate::tables::*;

impl<'a> Builder<'a, '_> {
    pub(super) fn reserve_element(&mut self, node: Node<'a>, name: Name, global: bool) -> ElementId {
        let id = ElementId(self.draft.elements.len() as u32);
        if global && self.draft.has_1_1() {
            self.draft.globals.insert(name.clone(), id);
        }
        self.draft.tables.elements.push(Element {
            name,
            global,
            ty: TypeId::ANY,
            is_abstract: node.flag("abstract"),
            nillable: node.flag("nillable"),
            preset: None,
            block: forbidden(node, "block"),
            substitutes: Vec::new(),
            constraints: Vec::new(),
            alternatives: Vec::new(),
        });
        self.draft.elements.push(ElementFacts {
            origin: node,
            heads: Vec::new(),
            abstract_substitutes: Vec::new(),
        });
        self.document(Documented::Element(id), node);
        id
    }

    pub(super) fn build_element(&mut self, id: ElementId) {
        let node = self.draft.elements[id.index()].origin;
        let names =
            words(node.get("substitutionGroup").filter(|_| self.draft.tables[id].global).unwrap_or_default());
        let resolve =
            |name| self.symbols.resolve(node, "substitutionGroup", name, Space::Element, self.report);
        let heads: Vec<_> = names.map(resolve).collect();
        self.draft.elements[id.index()].heads = heads.iter().flatten().copied().map(ElementId).collect();
        let ty = match node.child(&["simpleType", "complexType"]) {
            Some(inline) => Some(self.reserve_type(inline, None)),
            None if node.has("type") => self.resolve(node, "type", Space::Type).map(TypeId),
            None => heads.first().is_none_or(Option::is_some).then_some(TypeId::ANY),
        };
        self.draft.tables[id].ty = ty.unwrap_or_else(|| self.broken_type(node));
        self.build_alternatives(id, node);
        for child in node.children(CONSTRAINTS).filter(|child| !child.has("ref")) {
            let constraint = self.build_constraint(child);
            self.draft.tables[id].constraints.push(constraint);
        }
    }

    pub(super) fn read_element_presets(&mut self) {
        for id in (0..self.draft.elements.len() as u32).map(ElementId) {
            let (node, ty) = (self.draft.elements[id.index()].origin, self.draft.tables[id].ty);
            self.draft.tables[id].preset = self.checked_preset(node, ty);
        }
    }

    /// The default or fixed value that `node` gives to the finished type `ty`, if it is a good one.
    pub(super) fn checked_preset(&mut self, node: Node<'a>, ty: TypeId) -> Option<Preset> {
        let preset = self.preset(node, ty).filter(|_| self.draft.is_sound(ty) && !self.report.is_full())?;
        let attribute = if preset.fixed { "fixed" } else { "default" };
        let content = self.draft.tables[ty].complex().map(|complex| &complex.content);
        let fault = if matches!(content, Some(Content::Empty | Content::Elements { mixed: false, .. })) {
            "its type allows no text".to_owned()
        } else if self.draft.builtin_of(ty) == Some(Builtin::Id) && !self.draft.has_1_1() {
            "its type is an ID, which must differ each time".to_owned()
        } else if let Err(fault) = self.draft.check_value(ty, &preset.value) {
            fault.message().to_owned()
        } else {
            return Some(preset);
        };
        let message = format!("{} cannot have this {attribute} value: {fault}", node.describe());
        self.report.error(node.at(attribute), "invalid-default", message);
        None
    }
}
