//! Complex types, with all that they inherit.

use std::rc::Rc;

use super::Builder;
use super::facets::FACETS;
use crate::draft::{State, forbidden};
use crate::node::Node;
use crate::symbols::Space;
use crate::tables::*;
use crate::{Documented, Finding};

impl<'a> Builder<'a, '_> {
    pub(super) fn build_complex_type(&mut self, id: TypeId, node: Node<'a>) -> Option<()> {
        let wrapper = node.child(&["simpleContent", "complexContent"]);
        let body = wrapper.map_or(Some(node), |wrapper| wrapper.child(&["restriction", "extension"]))?;
        let is_extension = body.kind() == "extension";
        // The type's own parts come first, so that their faults show even if the base is missing.
        let mut attributes = self.attributes_under(body);
        self.add_default_attributes(&mut attributes, node);
        let own_assertions: Vec<_> =
            body.newer_children(&["assert"]).filter_map(|node| self.expression(node)).collect();
        let mixed = wrapper.filter(|wrapper| wrapper.has("mixed")).unwrap_or(node).flag("mixed");
        let own = wrapper.is_none_or(|w| w.kind() == "complexContent").then(|| self.own_particle(body));
        let base = match wrapper {
            Some(_) => {
                self.resolve(body, "base", Space::Type).and_then(|row| self.depend(id, TypeId(row), body))?
            }
            None => TypeId::ANY,
        };
        let mut content = match own {
            None => Content::Simple(self.simple_content(id, base, body)?),
            Some(_) if self.draft.tables[base].simple().is_some() => {
                let message =
                    format!("complex content cannot derive from {}", self.draft.describe_type(base));
                return self.refuse(body, message, "a simple type is extended with xs:simpleContent");
            }
            Some(own) if is_extension => self.extended_content(base, own?, mixed, body)?,
            Some(own) => self.content_of(own?, mixed, body),
        };
        let open_content = self.open_content(&mut content, base, body);
        let mut assertions =
            self.draft.tables[base].complex().map_or(Vec::new(), |base| base.assertions.clone());
        self.spend(body, assertions.len())?;
        assertions.extend(own_assertions);
        self.inherit_attributes(&mut attributes, base, body)?;
        self.settle(&mut attributes, node);
        for attribute in &attributes.uses {
            let key = Documented::AttributeUse(id, attribute.row.attribute);
            self.draft.documentation.extend(attribute.documentation.clone().map(|text| (key, text)));
        }
        let complex = ComplexType {
            is_abstract: node.flag("abstract"),
            block: forbidden(node, "block"),
            attributes: attributes.uses.iter().map(|attribute| attribute.row.clone()).collect(),
            any_attribute: attributes.wildcard.clone().map(|wildcard| self.add_wildcard(wildcard)),
            content,
            open_content,
            assertions,
        };
        self.draft.types[id.index()].attributes = Rc::new(attributes);
        let ty = &mut self.draft.tables[id];
        ty.derivation = if is_extension { Derivation::Extension } else { Derivation::Restriction };
        (ty.base, ty.kind) = (base, TypeKind::Complex(complex));
        Some(())
    }

    fn refuse<T>(&mut self, method: Node<'a>, message: String, help: &str) -> Option<T> {
        self.report.add(method.at("base"), Finding::error("invalid-derivation", message).with_help(help));
        None
    }

    /// The particle under `body`, with its node. The inner `None` is empty content.
    fn own_particle(&mut self, body: Node<'a>) -> Option<Option<(Particle, Node<'a>)>> {
        let Some(node) = body.child(&["group", "all", "choice", "sequence"]) else { return Some(None) };
        let is_childless =
            node.kind() != "group" && node.elements().all(|child| child.kind() == "annotation");
        if is_childless && (node.kind() != "choice" || node.occurs().0 == 0) {
            return Some(None);
        }
        Some(self.particle(node)?.map(|particle| (particle, node)))
    }

    fn content_of(&mut self, own: Option<(Particle, Node<'a>)>, mixed: bool, body: Node<'a>) -> Content {
        match own {
            Some((particle, _)) => Content::Elements { particle, mixed },
            None if mixed => Content::Elements { particle: self.sequence_of(body, &[]), mixed },
            None => Content::Empty,
        }
    }

    fn extended_content(
        &mut self,
        base: TypeId,
        own: Option<(Particle, Node<'a>)>,
        mixed: bool,
        body: Node<'a>,
    ) -> Option<Content> {
        let inherited = self.draft.tables[base].complex()?.content.clone();
        let described = self.draft.describe_type(base);
        match (&inherited, own) {
            (_, None) if !mixed => Some(inherited),
            (Content::Empty, _) => Some(self.content_of(own, mixed, body)),
            (Content::Simple(_), _) => {
                let message = format!("{described} has simple content, which an extension must keep");
                self.refuse(body, message, "use xs:simpleContent, and add only attributes")
            }
            (&Content::Elements { mixed: of_base, .. }, _) if of_base != mixed => {
                let is = if of_base { "is" } else { "is not" };
                let message = format!("{described} {is} mixed, and an extension must be the same");
                self.refuse(body, message, &format!("set mixed=\"{of_base}\""))
            }
            (_, None) => Some(inherited),
            (&Content::Elements { particle, .. }, Some(own)) => {
                Some(Content::Elements { particle: self.extended(body, particle, own), mixed })
            }
        }
    }

    /// The type of the text of `id`, which has simple content.
    fn simple_content(&mut self, id: TypeId, base: TypeId, body: Node<'a>) -> Option<TypeId> {
        let described = self.draft.describe_type(base);
        let inline = body.child(&["simpleType"]).map(|node| self.reserve_type(node, None));
        let is_extension = body.kind() == "extension";
        let text = match (self.draft.tables[base].complex().map(|complex| &complex.content), inline) {
            (None, _) if is_extension => return Some(base),
            (Some(&Content::Simple(text)), _) if is_extension => return Some(text),
            (None, _) => {
                let message = format!("a complex type cannot restrict {described}, which is simple");
                return self.refuse(body, message, "restrict it in an xs:simpleType, and extend that");
            }
            (Some(Content::Simple(_) | Content::Elements { mixed: true, .. }), Some(inline)) => inline,
            (Some(&Content::Simple(text)), None) => text,
            (Some(Content::Elements { mixed: true, .. }), None) if !is_extension => {
                let message =
                    format!("{described} has mixed content, so there is no simple type to restrict");
                return self.refuse(body, message, "give the restriction an xs:simpleType");
            }
            (Some(_), _) => {
                let message = format!("{described} does not have simple content");
                return self.refuse(body, message, "use xs:complexContent");
            }
        };
        self.finish_type(text).then_some(())?;
        if body.child(FACETS).is_none() {
            return Some(text);
        }
        let restricted = self.reserve_type(body, None);
        let built = self.restrict(restricted, text, body);
        let depth = self.draft.types[text.index()].depth + 1;
        let facts = &mut self.draft.types[restricted.index()];
        (facts.depth, facts.state) = (depth, if built.is_some() { State::Built } else { State::Broken });
        let own = &mut self.draft.types[id.index()].depth;
        *own = depth.max(*own);
        built.and(self.check_chain(body, depth)).map(|()| restricted)
    }
}
