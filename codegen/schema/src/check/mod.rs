//! The rules that need whole components: those on content models, derivations and selectors.

mod ambiguity;
mod consistency;
mod derivation;
mod model;
mod restriction;
mod selectors;
mod shapes;
mod subsumption;

use foldhash::HashSet;

use self::ambiguity::Ambiguity;
use self::shapes::Shapes;
use crate::draft::Draft;
use crate::node::Node;
use crate::report::Report;
use crate::tables::*;
use crate::{Allow, Finding};

/// Returns the content models in which a child may fit two leaves.
pub(crate) fn check(draft: &Draft<'_>, allowed: &[Allow], report: &mut Report) -> Vec<Particle> {
    let mut ambiguous = Vec::new();
    let shapes = Shapes::measure(draft, report);
    // Derived types often share their base's content, and a faulty base is reported only once.
    let mut checked = HashSet::default();
    for (id, facts) in (0..).map(TypeId).zip(&draft.types) {
        let (Some(node), Some(complex)) = (facts.origin, draft.tables[id].complex()) else { continue };
        if !draft.is_sound(id) {
            continue;
        }
        if let Content::Elements { particle, .. } = complex.content
            && checked.insert((
                particle.term,
                particle.min,
                particle.max,
                complex.open_content.map(|open| open.wildcard),
            ))
            && let Some(shape) = shapes.of(particle)
            && draft.spend(node, shape.size, report)
        {
            shapes::check_top(draft, particle, node, report);
            if let Some(ambiguity) = ambiguity::find(draft, &shapes, particle, node, allowed) {
                if let Ambiguity::Fault(place, finding) = ambiguity {
                    report.add(place, finding);
                }
                ambiguous.push(particle);
            }
            consistency::check(draft, (particle, complex.open_content), node, report);
        }
        if draft.tables[id].derivation == Derivation::Restriction && draft.tables[id].base != TypeId::ANY {
            derivation::check_restriction(draft, &shapes, id, node, report);
        }
        draft.spend(node, 0, report);
    }
    derivation::check_redefinitions(draft, &shapes, report);
    check_declarations(draft, &shapes, report);
    // A check that ran out of budget has passed unseen, so this must not go unsaid.
    let origins = draft.types.iter().flat_map(|ty| ty.origin).chain(draft.attributes.iter().copied());
    if let Some(node) = origins.chain(draft.elements.iter().map(|element| element.origin)).next() {
        draft.spend(node, 0, report);
    }
    if !report.has_errors() {
        selectors::check(draft, report);
    }
    ambiguous
}

fn check_declarations(draft: &Draft<'_>, shapes: &Shapes, report: &mut Report) {
    for (attribute, &node) in draft.tables.attributes.iter().zip(&draft.attributes) {
        check_notation(draft, attribute.ty, node, report);
    }
    for (element, facts) in draft.tables.elements.iter().zip(&draft.elements) {
        let node = facts.origin;
        check_notation(draft, element.ty, node, report);
        check_alternatives(draft, element, node, report);
        if let (Some(preset), Some(complex)) = (&element.preset, draft.tables[element.ty].complex())
            && let Content::Elements { particle, .. } = complex.content
            && shapes.of(particle).is_some_and(|shape| !shape.is_emptiable)
        {
            let attribute = if preset.fixed { "fixed" } else { "default" };
            let message =
                format!("{} cannot have a {attribute} value: its type requires children", node.describe());
            report.error(node.at(attribute), "invalid-default", message);
        }
    }
}

fn check_alternatives(draft: &Draft<'_>, element: &Element, declaration: Node<'_>, report: &mut Report) {
    for (&Alternative { ty, .. }, node) in
        element.alternatives.iter().zip(declaration.children(&["alternative"]))
    {
        let cost = draft.types[ty.index()].depth + draft.types[element.ty.index()].members;
        if ty != TypeId::ERROR
            && draft.is_sound(ty)
            && draft.is_sound(element.ty)
            && draft.budget.spend(cost)
            && !draft.tables.derives_from(ty, element.ty, element.block)
        {
            let [own, declared] = [ty, element.ty].map(|ty| draft.describe_type(ty));
            let message =
                format!("this alternative has {own}, which is not derived from {declared}, or is blocked");
            report.error(node.at("type"), "invalid-derivation", message);
        }
    }
}

fn check_notation(draft: &Draft<'_>, ty: TypeId, declaration: Node<'_>, report: &mut Report) {
    let is_open = draft.tables[ty].simple().is_some_and(|simple| simple.facets.enumeration.is_empty());
    if is_open && draft.builtin_of(ty) == Some(Builtin::Notation) {
        let message = "xs:NOTATION can be used only through a restriction that enumerates the notations";
        // XSD 1.1 refuses each value, and not the schema.
        let finding = match draft.has_1_1() {
            true => Finding::warning("invalid-facet", message).with_help("no value is valid here"),
            false => Finding::error("invalid-facet", message),
        };
        report.add(declaration.at("type"), finding);
    }
}

/// The particles of a group, each with its node. Those of `xs:anyType` borrow `fallback`.
fn particles<'a>(
    draft: &Draft<'a>,
    group: GroupId,
    fallback: Node<'a>,
) -> impl DoubleEndedIterator<Item = (Particle, Node<'a>)> {
    let origins = &draft.groups[group.index()].particles;
    let all = draft.tables[group].particles.iter().enumerate();
    all.map(move |(index, &particle)| (particle, origins.get(index).copied().unwrap_or(fallback)))
}

/// An element and all that may stand in its place.
fn with_substitutes(tables: &Tables, id: ElementId) -> impl Iterator<Item = ElementId> {
    std::iter::once(id).chain(tables[id].substitutes.iter().copied())
}

/// The same with the abstract ones that count, if the budget allows.
fn substitution_group(draft: &Draft<'_>, id: ElementId) -> Option<impl Iterator<Item = ElementId>> {
    let others = &draft.elements[id.index()].abstract_substitutes;
    let is_affordable = draft.budget.spend(draft.tables[id].substitutes.len() + others.len());
    is_affordable.then(|| with_substitutes(&draft.tables, id).chain(others.iter().copied()))
}
