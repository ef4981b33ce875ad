//! In XSD 1.1 a default of type `xs:ENTITY` must name an entity that the document declares.

use super::graph::{Graph, declarations};
use super::key_examples::Target;
use super::selection::Spot;
use super::suspect::{Suspect, Suspects};
use crate::tables::Builtin;
use crate::values::{Domain, Text};

pub(super) fn compare(graph: &Graph, suspects: &mut Suspects) {
    let (old, new) = (graph.sides.old, graph.sides.new);
    let has_entities = |to: Domain| new.holds(to.ty, |builtin| builtin == Builtin::Entity);
    let is_at_risk = |spot: &Spot| {
        let is_kept = |(from, to): (Domain, Domain)| {
            old.tables().version.has_1_1()
                && from.preset == to.preset
                && old.simple(from.ty) == new.simple(to.ty)
        };
        let may_be_left_out =
            || spot.attribute.is_some() || spot.old.is_some_and(|from| old.accepts(from, &Text::default()));
        spot.has_new_default
            && spot.new.is_some_and(has_entities)
            && !(spot.has_same_default && spot.old.zip(spot.new).is_some_and(is_kept))
            && may_be_left_out()
    };
    for (index, node) in graph.nodes.iter().enumerate().filter(|_| new.tables().version.has_1_1()) {
        let attributes = graph.attribute_spots(index).filter(|_| graph.content(index).node == index);
        for spot in attributes.chain([graph.text_spot(index)]).filter(is_at_risk) {
            let what = format!(
                "{} where a default names an entity that is not declared",
                node.link.symbol.name.tag()
            );
            let here = Target { route: Vec::new(), fields: vec![(Vec::new(), spot)] };
            let places = declarations(node.old.governor, node.new.governor);
            suspects.add(Suspect::new(
                what,
                places,
                &node.link,
                vec![here.alone(&graph.sketch(index), &[None])],
            ));
        }
    }
}
