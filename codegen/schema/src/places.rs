//! Where each component is written. Places stay out of the tables, so that generated code holds none.

use std::ops::Range;

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::SourceText;

use crate::build::FACETS;
use crate::draft::Draft;
use crate::node::Node;
use crate::tables::{AttributeId, ConstraintId, ElementId, ExpressionId, GroupId, Tables, TypeId};
use crate::{Documented, Finding};

#[derive(Debug)]
struct Place {
    file: usize,
    span: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Places {
    sources: HashMap<usize, SourceText>,
    components: HashMap<Documented, Place>,
    /// The first facet of each kind that a type itself gives.
    facets: HashMap<TypeId, Vec<(&'static str, Place)>>,
}

impl Places {
    pub fn of(draft: &Draft<'_>) -> Self {
        let mut places = Self::default();
        for (id, facts) in (0..).map(ElementId).zip(&draft.elements) {
            places.add(Documented::Element(id), facts.origin);
        }
        for (id, &node) in (0..).map(AttributeId).zip(&draft.attributes) {
            places.add(Documented::Attribute(id), node);
        }
        for (id, &node) in (0..).map(ConstraintId).zip(&draft.constraints) {
            places.add(Documented::Constraint(id), node);
        }
        for (id, &node) in (0..).map(ExpressionId).zip(&draft.expressions) {
            places.add(Documented::Expression(id), node);
        }
        for (id, facts) in (0..).map(GroupId).zip(&draft.groups) {
            facts.origin.into_iter().for_each(|node| places.add(Documented::Group(id), node));
            for (index, &node) in facts.particles.iter().enumerate() {
                places.add(Documented::Particle(id, index), node);
            }
        }
        for (id, facts) in (0..).map(TypeId).zip(&draft.types) {
            let Some(node) = facts.origin else { continue };
            places.add(Documented::Type(id), node);
            for used in facts.attributes.uses.iter().filter(|used| used.origin.has("ref")) {
                places.add(Documented::AttributeUse(id, used.row.attribute), used.origin);
            }
            places.add_facets(id, node.child(&["restriction"]).unwrap_or(node));
        }
        places
    }

    fn locate(&mut self, node: Node<'_>) -> Place {
        let file = node.document.file;
        self.sources.entry(file).or_insert_with(|| node.document.content.source.clone());
        Place { file, span: node.element.span.clone() }
    }

    fn add(&mut self, component: Documented, node: Node<'_>) {
        let place = self.locate(node);
        self.components.insert(component, place);
    }

    fn add_facets(&mut self, ty: TypeId, restriction: Node<'_>) {
        let mut enumerated = 0;
        for facet in restriction.children(FACETS) {
            let Some(&kind) = FACETS.iter().find(|kind| **kind == facet.kind()) else { continue };
            if kind == "enumeration" {
                self.add(Documented::Enumeration(ty, enumerated), facet);
                enumerated += 1;
            }
            let place = self.locate(facet);
            let given = self.facets.entry(ty).or_default();
            if given.iter().all(|(other, _)| *other != kind) {
                given.push((kind, place));
            }
        }
    }

    fn apply(&self, finding: Finding, place: &Place) -> Finding {
        self.sources[&place.file].place(finding, place.span.clone())
    }

    pub fn component(&self, finding: Finding, of: Documented) -> Finding {
        match (self.components.get(&of), of) {
            (Some(place), _) => self.apply(finding, place),
            (None, Documented::AttributeUse(_, id)) => self.component(finding, Documented::Attribute(id)),
            (None, Documented::Enumeration(ty, _)) => self.component(finding, Documented::Type(ty)),
            (None, _) => {
                let first = self.sources.iter().min_by_key(|(file, _)| **file);
                match first.and_then(|(_, source)| source.file()) {
                    Some(file) => finding.in_file(file),
                    None => finding,
                }
            }
        }
    }

    pub fn facet(&self, finding: Finding, tables: &Tables, ty: TypeId, facet: &str) -> Finding {
        let bases = std::iter::successors(Some(ty), |&ty| (ty != TypeId::ANY).then(|| tables[ty].base));
        match bases.filter_map(|ty| self.facets.get(&ty)).flatten().find(|(kind, _)| *kind == facet) {
            Some((_, place)) => self.apply(finding, place),
            None => self.component(finding, Documented::Type(ty)),
        }
    }
}
