//! What an element has besides the values of its declared fields.

use super::{Cursor, Held};
use crate::XSI_NAMESPACE;
use crate::tables::{AttributeId, TypeId};
use crate::tape::{AttributeKind, NodeKind, TapeAttribute};
use crate::typed::any_attributes::AnyAttributes;
use crate::typed::simple::{Simple, plain_text};
use crate::typed::simple_type::holds_qname;
use crate::typed::xsi::{Note, Spelling, Xsi};

impl Cursor<'_> {
    /// The attributes that a wildcard let in.
    pub fn other_attributes(&self) -> AnyAttributes {
        self.collect(|kind, xsi_name| !matches!(kind, AttributeKind::Use(_)) && xsi_name.is_none())
    }

    /// Every attribute, for content that has no field for any.
    pub(in crate::typed) fn all_attributes(&mut self) -> AnyAttributes {
        self.held = Held::All;
        self.collect(|_, _| true)
    }

    /// The element is read as a simple value, though `xsi:type` may have given it attributes.
    #[inline]
    pub(in crate::typed) fn keep_attributes_aside(&mut self) {
        self.held = Held::None;
    }

    /// `wanted` is given the local name of one of the four `xsi:` attributes.
    fn collect(&self, wanted: impl Fn(AttributeKind, Option<&str>) -> bool) -> AnyAttributes {
        let (schema, mut collected) = (self.reading.schema, AnyAttributes::default());
        for attribute in self.attributes {
            let tables = schema.tables();
            let declared = |id: AttributeId| (schema.expand(&tables[id].name), tables[id].ty);
            let ((namespace, name), ty) = match (attribute.kind, tables[self.node.ty].complex()) {
                (AttributeKind::Use(index), Some(owner)) => {
                    declared(owner.attributes[index as usize].attribute)
                }
                (AttributeKind::Use(_), None) => continue,
                (AttributeKind::Global(id), _) => declared(id),
                (AttributeKind::Undeclared(name), _) => (self.reading.undeclared(name), TypeId::ANY_SIMPLE),
            };
            let is_xsi = namespace == XSI_NAMESPACE
                && matches!(name, "type" | "nil" | "schemaLocation" | "noNamespaceSchemaLocation");
            if wanted(attribute.kind, is_xsi.then_some(name)) {
                let value = self.reading.tape.str(attribute.value);
                collected.insert(namespace, name, value);
                collected.bind_used(
                    value,
                    (is_xsi && name == "type") || holds_qname(tables, ty),
                    &self.scope(),
                );
            }
        }
        collected
    }

    /// Remembers a spelling that writing `value` would not give back, and that matters: the
    /// emptiness that asks for a default, or a form that the `xsi:type` may insist on.
    #[cold]
    pub(super) fn keep_spelling(&mut self, value: &dyn Simple, text: &str) {
        let has_preset = match self.node.kind {
            NodeKind::Declared(element) => self.reading.schema.tables()[element].preset.is_some(),
            NodeKind::Undeclared(_) | NodeKind::Text => false,
        };
        let original = match text {
            _ if self.node.defaulted => "",
            "" if has_preset => " ",
            _ => text,
        };
        let value = plain_text(value);
        if value != original {
            self.spelling = Some(Box::new(Spelling { value, original: original.to_owned() }));
        }
    }

    /// Sets aside whatever the element has that its fields did not take.
    #[inline]
    pub(super) fn finish(&mut self) {
        let undeclared = |attribute: &TapeAttribute| matches!(attribute.kind, AttributeKind::Undeclared(_));
        if self.spelling.is_some() || (self.held != Held::All && self.attributes.iter().any(undeclared)) {
            self.take_note();
        }
    }

    #[cold]
    fn take_note(&mut self) {
        let mut attributes = self.collect(|_, xsi_name| match xsi_name {
            Some("type") => !self.holds_type,
            Some(_) => true,
            None => self.held == Held::None,
        });
        if self.node.has_xsi_type && holds_qname(self.reading.schema.tables(), self.node.ty) {
            attributes.bind_used(self.reading.tape.str(self.node.text), true, &self.scope());
        }
        let note =
            Note { attributes, spelling: self.spelling.take().map(|spelling| *spelling), prolog: None };
        if note != Note::default() {
            self.reading.notes.borrow_mut().push((self.index, note));
        }
    }

    /// What was set aside in this element and below. It is the last field read.
    pub fn xsi(&mut self) -> Xsi {
        self.finish();
        self.held = Held::All;
        let mut notes = self.reading.notes.borrow_mut();
        // Those inside this one come last. In an `xs:all`, a later sibling may have been read already.
        let inside = self.index..self.node.end;
        let outside = notes.iter().rposition(|(node, _)| !inside.contains(node)).map_or(0, |last| last + 1);
        let xsi = match outside == notes.len() {
            true => Xsi::default(),
            false => Xsi::gather(self.reading, self.index, notes.split_off(outside)),
        };
        xsi.with_document(self.reading, self.index)
    }
}
