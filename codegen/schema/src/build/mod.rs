//! Turns schema documents into components, reporting what goes wrong on the way.
//!
//! Every global definition has its row before anything is built, so a reference is only a lookup.
//! Just types and attribute groups need their dependencies built first, which bounds the recursion.

mod attributes;
mod bounds;
mod complex;
mod constraints;
mod elements;
mod expressions;
mod facets;
mod open_content;
mod particles;
mod simple;
mod substitution;
mod wildcards;

use foldhash::HashMap;

use self::attributes::AttributeGroup;
pub(crate) use self::facets::{FACETS, facets_of};
pub(crate) use self::particles::is_all;
pub(crate) use self::wildcards::combine;
use crate::budget::{DEEPEST, past_bound};
use crate::documents::Documents;
use crate::draft::{Draft, State, TypeFacts, forbids};
use crate::node::Node;
use crate::report::Report;
use crate::symbols::{Definition, Space, Symbols};
use crate::tables::*;
use crate::{Documented, Limits};

struct Builder<'a, 'r> {
    draft: Draft<'a>,
    report: &'r mut Report,
    symbols: Symbols<'a>,
    namespaces: HashMap<String, NamespaceId>,
    wildcards: HashMap<Wildcard, WildcardId>,
    attribute_groups: Vec<AttributeGroup<'a>>,
    /// Some attribute group contains itself, as XSD 1.1 allows.
    has_attribute_cycle: bool,
    /// How many definitions are being built, one inside the other.
    nesting: usize,
}

pub(crate) fn build<'a>(documents: &'a Documents, limits: &'a Limits, report: &mut Report) -> Draft<'a> {
    let draft = Draft::new(documents.version, limits);
    let mut builder = Builder {
        symbols: Symbols::collect(documents, &draft.tables, &draft.budget, report),
        namespaces: draft.tables.namespaces.iter().cloned().zip((0..).map(NamespaceId)).collect(),
        wildcards: HashMap::default(),
        attribute_groups: Vec::new(),
        has_attribute_cycle: false,
        nesting: 0,
        draft,
        report,
    };
    let globals = builder.symbols.definitions.clone();
    globals.iter().for_each(|definition| builder.reserve(definition));
    for root in documents.all.iter().map(|document| document.root()).filter(|root| root.has_1_1()) {
        builder.resolve(root, "defaultAttributes", Space::AttributeGroup);
    }
    builder.build_all();
    globals.iter().for_each(|definition| builder.note_restriction(definition));
    builder.draft
}

impl<'a> Builder<'a, '_> {
    fn reserve(&mut self, &Definition { node, space, is_replaced, .. }: &Definition<'a>) {
        let name = self.name(&node.document.namespace, node.name());
        match space {
            Space::Type => _ = self.reserve_type(node, (!is_replaced).then_some(name)),
            Space::Element => _ = self.reserve_element(node, name, true),
            Space::Attribute => _ = self.reserve_attribute(node, name, true),
            Space::Group => _ = self.reserve_group(node, (!is_replaced).then_some(name)),
            Space::AttributeGroup => self.attribute_groups.push(AttributeGroup::new(node)),
            Space::Notation => self.draft.tables.notations.push(name),
            Space::Constraint => {}
        }
    }

    fn build_all(&mut self) {
        (0..self.draft.attributes.len()).for_each(|row| self.build_attribute(AttributeId(row as u32)));
        (0..self.attribute_groups.len()).for_each(|row| _ = self.attribute_group(row));
        self.close_attribute_cycles();
        // Building a row may reserve more rows of any kind.
        let (mut types, mut groups, mut elements) = (0, 0, 0);
        loop {
            if elements < self.draft.elements.len() {
                self.build_element(ElementId(elements as u32));
                elements += 1;
            } else if groups < self.draft.groups.len() {
                self.build_group(GroupId(groups as u32));
                groups += 1;
            } else if types < self.draft.types.len() {
                self.finish_type(TypeId(types as u32));
                types += 1;
            } else {
                break;
            }
        }
        self.flatten_all_groups();
        self.link_substitution_groups();
        self.read_element_presets();
        self.link_constraint_references();
        self.link_keyrefs();
    }

    fn note_restriction(&mut self, &Definition { node, space, row, restricts, .. }: &Definition<'a>) {
        let Some(old) = restricts else { return };
        if space == Space::Group {
            self.draft.restricted_groups.push((GroupId(row), GroupId(old)));
        } else if let [Some(new), Some(old)] = [row, old].map(|row| self.attribute_group(row as usize)) {
            self.draft.restricted_attribute_groups.push((node, new, old));
        }
    }

    fn namespace(&mut self, namespace: &str) -> NamespaceId {
        if let Some(&id) = self.namespaces.get(namespace) {
            return id;
        }
        let id = NamespaceId(self.draft.tables.namespaces.len() as u32);
        self.draft.tables.namespaces.push(namespace.to_owned());
        self.namespaces.insert(namespace.to_owned(), id);
        id
    }

    fn name(&mut self, namespace: &str, local: &str) -> Name {
        Name { namespace: self.namespace(namespace), local: local.to_owned() }
    }

    /// The name of a local element or attribute. `default` names the schema's default for `form`.
    fn local_name(&mut self, node: Node<'a>, default: &str) -> Name {
        let is_qualified = node.get("form").or(node.host.root().get(default)) == Some("qualified");
        let usual = if is_qualified { node.document.namespace.as_str() } else { "" };
        self.name(node.get("targetNamespace").unwrap_or(usual), node.name())
    }

    fn document(&mut self, component: Documented, node: Node<'a>) {
        let text = node.documentation();
        if !text.is_empty() {
            self.draft.documentation.insert(component, text.into());
        }
    }

    /// The row that `attribute` refers to. `None` if it is absent, or at fault and reported.
    fn resolve(&mut self, node: Node<'a>, attribute: &str, space: Space) -> Option<u32> {
        self.symbols.resolve(node, attribute, node.get(attribute)?, space, self.report)
    }

    /// Takes steps from the budget. `None` means that it has run out, which is reported.
    fn spend(&mut self, node: Node<'a>, steps: usize) -> Option<()> {
        self.draft.spend(node, steps, self.report).then_some(())
    }

    fn preset(&self, node: Node<'a>, ty: TypeId) -> Option<Preset> {
        let text = node.raw("fixed").or(node.raw("default"))?;
        Some(Preset { value: self.draft.literal(node, text, ty), fixed: node.has("fixed") })
    }

    /// Until it is built, a type has the right kind and derives from `xs:anyType`.
    fn reserve_type(&mut self, node: Node<'a>, name: Option<Name>) -> TypeId {
        let id = TypeId(self.draft.types.len() as u32);
        let model = if node.kind() == "complexType" { TypeId::ANY } else { TypeId::ANY_SIMPLE };
        let kind = self.draft.tables[model].kind.clone();
        self.draft.tables.types.push(Type { name, base: model, derivation: Derivation::Restriction, kind });
        self.draft.types.push(TypeFacts {
            origin: Some(node),
            state: State::Pending,
            ..TypeFacts::default()
        });
        self.document(Documented::Type(id), node);
        id
    }

    /// Stands in for a type that is missing.
    fn broken_type(&mut self, node: Node<'a>) -> TypeId {
        let id = self.reserve_type(node, None);
        self.draft.types[id.index()].state = State::Broken;
        id
    }

    /// Builds a type unless that is done, and says whether it is sound.
    fn finish_type(&mut self, id: TypeId) -> bool {
        if let TypeFacts { origin: Some(node), state: State::Pending, .. } = self.draft.types[id.index()] {
            self.draft.types[id.index()].state = State::Building;
            let built = self.nested(node, |builder| match node.kind() {
                "complexType" => builder.build_complex_type(id, node),
                _ => builder.build_simple_type(id, node),
            });
            self.draft.types[id.index()].state = if built.is_some() { State::Built } else { State::Broken };
        }
        self.draft.is_sound(id)
    }

    fn nested<T>(&mut self, node: Node<'a>, build: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.check_chain(node, self.nesting)?;
        self.nesting += 1;
        let built = build(self);
        self.nesting -= 1;
        built
    }

    fn check_chain(&mut self, node: Node<'a>, length: usize) -> Option<()> {
        if length > DEEPEST {
            self.report.add(node, past_bound("this chain of definitions", DEEPEST));
        }
        (length <= DEEPEST).then_some(())
    }

    /// Builds `base`, which `node` makes `derived` from by the method that `node` is named for.
    fn depend(&mut self, derived: TypeId, base: TypeId, node: Node<'a>) -> Option<TypeId> {
        if self.draft.types[base.index()].state == State::Building {
            let message = format!("{} is defined in terms of itself", self.draft.describe_type(base));
            self.report.error(node, "circular-definition", message);
        }
        self.finish_type(base).then_some(())?;
        let TypeFacts { origin, depth, .. } = self.draft.types[base.index()];
        if origin.is_some_and(|origin| origin.has("name") && forbids(origin, "final", node.kind())) {
            let message = format!("{} is final for {}", self.draft.describe_type(base), node.kind());
            self.report.error(node, "invalid-derivation", message);
        }
        let own = &mut self.draft.types[derived.index()].depth;
        *own = (depth + 1).max(*own);
        self.check_chain(node, depth + 1).map(|()| base)
    }
}
