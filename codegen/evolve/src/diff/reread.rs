//! The values that a key's field could read differently in the new schema.

use foldhash::HashSet;

use super::graph::Graph;
use super::selection::Spot;
use crate::name::Name;
use crate::paths::Paths;
use crate::tables::{Constraint, NameTest, Path};
use crate::values::Equality;
use crate::view::Governor;

/// How each schema tells the values at one spot apart.
pub(super) type Reading = (Equality, Equality);

pub(super) fn reading(graph: &Graph, spot: &Spot) -> Option<Reading> {
    Some(Equality::of((graph.sides.old, spot.old?), (graph.sides.new, spot.new?)))
}

/// The names of the attributes and elements that a field could read differently in the new schema.
#[derive(Default)]
pub(super) struct Reread {
    attributes: HashSet<Name>,
    elements: HashSet<Name>,
    /// Some element is skipped by only one schema, which hides it from that one's paths.
    everything: bool,
}

impl Reread {
    pub fn of(graph: &Graph) -> Self {
        let (old, new, mut reread) = (graph.sides.old, graph.sides.new, Self::default());
        let is_same =
            |spot: &Spot| spot.has_same_default && reading(graph, spot).is_some_and(|(from, to)| from == to);
        let is_same_text = |index: usize| {
            let node = &graph.nodes[index];
            is_same(&graph.text_spot(index))
                && old.is_nillable(node.old) == new.is_nillable(node.new)
                && old.tables().text_type(node.old.ty).is_some()
                    == new.tables().text_type(node.new.ty).is_some()
        };
        let texts: Vec<_> = (0..graph.nodes.len()).map(is_same_text).collect();
        for content in &graph.contents {
            let changed = graph.attribute_spots(content.node).filter(|spot| !is_same(spot));
            reread.attributes.extend(changed.filter_map(|spot| spot.attribute));
        }
        for edge in graph.contents.iter().flat_map(|content| &content.edges).chain(&graph.roots) {
            reread.everything |= (edge.symbol.governor == Governor::SKIP) != (edge.new == Governor::SKIP);
            if edge.forms.nodes().any(|node| !texts[node]) {
                reread.elements.insert(edge.symbol.name.clone());
            }
        }
        reread
    }

    pub fn affects(&self, paths: Paths, constraint: &Constraint) -> bool {
        let any = |names: &HashSet<Name>, test: Option<&NameTest>| {
            names.iter().any(|name| test.is_none_or(|test| paths.passes(test, name)))
        };
        let affects_path = |path: &Path| match (&path.attribute, path.steps.last()) {
            (Some(test), _) => any(&self.attributes, Some(test)),
            (None, None) if !path.any_depth => {
                constraint.selector.iter().any(|path| any(&self.elements, path.steps.last()))
            }
            (None, last) => any(&self.elements, last),
        };
        self.everything || constraint.fields.iter().flatten().any(affects_path)
    }
}
