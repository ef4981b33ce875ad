//! Asks the validator about one element apart from its document: whether a test or the assertions hold.
//!
//! The probe is the schema with further roots. Each holds just one element, and hands it the
//! attributes that it would inherit.

use std::collections::BTreeSet;

use xsdkit_runtime::{Finding, Schema};

use super::{Element, Value, write};
use crate::name::{Name, XSI_NAMESPACE, unused};
use crate::tables::{
    self, Alternative, Attribute, AttributeId, AttributeUse, Block, Content, ElementId, ExpressionId,
    NamespaceId, Particle, Tables, Term, TypeId, TypeKind,
};
use crate::view::{Form, Governor, Symbol, View, add_group, add_type, once};

/// The attributes that an element inherits, the nearest last.
pub(super) type Inherited = [(Name, Value)];

/// Faults that only the whole document can show or mend.
pub(crate) fn is_about_keys(finding: &Finding) -> bool {
    matches!(finding.code(), "duplicate-key" | "dangling-keyref" | "bad-key-field")
}

/// What a root of the probe holds.
#[derive(Clone, Copy)]
enum Subject {
    Declaration(ElementId),
    /// An element that is invalid just if this test holds.
    Test(ExpressionId),
}

impl Subject {
    fn root_name(self) -> String {
        match self {
            Self::Declaration(element) => format!("element{}", element.0),
            Self::Test(test) => format!("test{}", test.0),
        }
    }
}

fn probe_namespace(tables: &Tables) -> String {
    unused("urn:probe", |namespace| tables.namespaces.iter().any(|other| other == namespace))
}

fn add_element(tables: &mut Tables, name: tables::Name, ty: TypeId) -> ElementId {
    let (substitutes, constraints, alternatives) = Default::default();
    tables.elements.push(tables::Element {
        name,
        global: false,
        ty,
        is_abstract: false,
        nillable: false,
        preset: None,
        block: Block::default(),
        substitutes,
        constraints,
        alternatives,
    });
    ElementId(tables.elements.len() as u32 - 1)
}

/// An attribute of any value for each name that is inheritable somewhere.
fn add_inheritable_attributes(tables: &mut Tables) -> Vec<AttributeUse> {
    let uses = tables.types.iter().filter_map(|ty| ty.complex()).flat_map(|complex| &complex.attributes);
    let of_uses = uses.filter(|used| used.inheritable).map(|used| &tables[used.attribute]);
    let all = of_uses.chain(tables.attributes.iter().filter(|attribute| attribute.inheritable));
    let names: BTreeSet<_> = all.map(|attribute| attribute.name.clone()).collect();
    let add = |name| {
        let attribute = AttributeId(tables.attributes.len() as u32);
        tables.attributes.push(Attribute {
            name,
            global: false,
            ty: TypeId::ANY_SIMPLE,
            preset: None,
            inheritable: true,
        });
        AttributeUse { attribute, required: false, preset: None, inheritable: true }
    };
    names.into_iter().map(add).collect()
}

impl View<'_> {
    fn build_probe(&self) -> Schema {
        let mut tables = self.tables().clone();
        let namespace = NamespaceId(tables.namespaces.len() as u32);
        tables.namespaces.push(probe_namespace(self.tables()));
        tables.roots.clear();
        let inheritable = add_inheritable_attributes(&mut tables);
        let mut subjects = Vec::new();
        for (id, element) in (0..).map(ElementId).zip(&self.tables().elements) {
            subjects.push((Subject::Declaration(id), id));
            for test in self.tests(Governor::Declared(id)) {
                let tested = add_element(&mut tables, element.name.clone(), self.skipped);
                tables[tested].alternatives.push(Alternative { test: Some(test.id), ty: TypeId::ERROR });
                subjects.push((Subject::Test(test.id), tested));
            }
        }
        for (subject, element) in subjects {
            let group =
                add_group(&mut tables, vec![Particle { min: 1, max: Some(1), term: Term::Element(element) }]);
            let ty = add_type(&mut tables, self.skipped, |kind| {
                if let TypeKind::Complex(complex) = kind {
                    complex.attributes.clone_from(&inheritable);
                    complex.content = Content::Elements { particle: once(group), mixed: false };
                }
            });
            let root = add_element(&mut tables, tables::Name { namespace, local: subject.root_name() }, ty);
            tables[root].global = true;
        }
        Schema::with_limits(tables, self.checked.limits().clone())
    }

    /// An element with attributes of any name, and nothing else.
    fn bare(&self, name: Name, attributes: &[(Name, Value)]) -> Element {
        let form = Form { governor: Governor::SKIP, branch: 0, ty: self.skipped, has_xsi_type: false };
        let mut element = Element::new(Symbol { name, governor: form.governor, leaf: 0 }, form);
        for (name, value) in attributes.iter().filter(|(name, _)| &*name.namespace != XSI_NAMESPACE) {
            element.set(Some(name), value.clone());
        }
        element
    }

    fn ask(&self, subject: Subject, element: Element, inherited: &Inherited) -> Vec<Finding> {
        let mut root = self.bare(Name::new(&probe_namespace(self.tables()), &subject.root_name()), inherited);
        root.children.push(element);
        self.errors_by(self.probe.get_or_init(|| self.build_probe()), &write::document(self, &root))
    }

    /// The [branch](Form::branch) that `governor` takes for the attributes of `element`.
    pub(super) fn branch_for(&self, governor: Governor, element: &Element, inherited: &Inherited) -> usize {
        let tested = || self.bare(element.symbol.name.clone(), &element.attributes);
        let is_false = |test| self.ask(Subject::Test(test), tested(), inherited).is_empty();
        self.tests(governor).into_iter().take_while(|test| is_false(test.id)).count()
    }

    /// The errors of a declared element and all that it holds, but for those of keys and IDs.
    pub(super) fn errors_within(&self, element: &Element, inherited: &Inherited) -> Vec<Finding> {
        let Governor::Declared(id) = element.form.governor else { return Vec::new() };
        let mut errors = self.ask(Subject::Declaration(id), element.clone(), inherited);
        errors.retain(|error| !is_about_keys(error));
        errors
    }
}
