//! Compares IDs where one schema is of XSD 1.0 and the other of 1.1.
//!
//! In 1.1 an ID identifies an element: the one that has the attribute, or the parent of the one that has
//! the text. An element may have several, and one of them twice. The text of the root identifies nothing.

use super::graph::{Graph, Link, declarations};
use super::key_examples::Target;
use super::selection::{MANY, Spot};
use super::suspect::{Places, Suspect, Suspects};
use crate::document::{Element, Step};
use crate::tables::Builtin;
use crate::values::{Domain, Text};

/// How many of the places of an element's IDs are tried in pairs.
const MOST_SPOTS: usize = 4;

pub(super) fn compare(graph: &Graph, suspects: &mut Suspects) {
    let versions = [graph.sides.old, graph.sides.new].map(|view| view.tables().version.has_1_1());
    let roots = || graph.roots.iter().flat_map(|edge| edge.forms.nodes().map(move |node| (edge, node)));
    let mut add = |node: usize, link: &Link, what: &str, sketches| {
        let places = declarations(graph.nodes[node].old.governor, graph.nodes[node].new.governor);
        let what = format!("{} {what}", link.symbol.name.tag());
        suspects.add(Suspect::new(what, places, link, sketches).topic("ID").about_keys());
    };
    if versions == [true, false] {
        for node in graph.contents.iter().map(|content| content.node) {
            if let Some(sketches) = graph.repeated_ids(node, false) {
                add(node, &graph.nodes[node].link, "with one ID twice", sketches);
            }
        }
    }
    for (edge, node) in roots().filter(|_| versions[0] != versions[1]) {
        let (text, symbol) = (graph.text_spot(node), edge.symbol.clone());
        if graph.ids_at(&text, Builtin::Id) == 0 {
            continue;
        }
        let link = Link {
            parent: None,
            symbol,
            context: None,
            places: Places::default(),
            ..graph.nodes[node].link.clone()
        };
        let sketch = Element::sketch(edge.symbol.clone(), graph.step(edge, node).1);
        let spots = graph.attribute_spots(node).chain([text.clone()]);
        let references: Vec<_> = spots.filter(|spot| graph.ids_at(spot, Builtin::IdRef) > 0).collect();
        if versions[1] && !references.is_empty() {
            let pair = |spot: Spot<'_>| {
                target(Vec::new(), spot).with_equal(&target(Vec::new(), text.clone()), graph, &sketch)
            };
            add(
                node,
                &link,
                "as the root, with a reference to its own text",
                references.into_iter().flat_map(pair).collect(),
            );
        } else if let Some(sketches) = graph.repeated_ids(node, true).filter(|_| versions[0]) {
            let as_root = |own: Element| Element { symbol: sketch.symbol.clone(), form: sketch.form, ..own };
            add(node, &link, "with one ID twice", sketches.into_iter().map(as_root).collect());
        }
    }
}

fn target(route: Vec<Step>, spot: Spot) -> Target {
    Target { route, fields: vec![(Vec::new(), spot)] }
}

impl Graph<'_> {
    /// How many words at `spot`, up to [`MANY`], may have `role` in the new schema.
    fn ids_at(&self, spot: &Spot, role: Builtin) -> u64 {
        let simple = spot.new.map(|domain: Domain| self.sides.new.simple(domain.ty));
        match simple.filter(|simple| simple.builtins().contains(&role)) {
            Some(simple) if simple.has_list() => MANY,
            Some(_) => 1,
            None => 0,
        }
    }

    /// Sketches of `node` with the same ID twice, unless it cannot have two. `is_root` counts its own text too.
    fn repeated_ids(&self, node: usize, is_root: bool) -> Option<Vec<Element>> {
        let ids = |spot: &Spot| self.ids_at(spot, Builtin::Id);
        let own: Vec<_> = self.attribute_spots(node).chain(is_root.then(|| self.text_spot(node))).collect();
        let edges = self.content(node).edges.iter();
        let children = edges.flat_map(|edge| {
            edge.forms.nodes().map(move |child| (self.step(edge, child), self.text_spot(child)))
        });
        let children: Vec<_> = children.filter(|(_, spot)| ids(spot) > 0).collect();
        let of_leaf =
            |leaf| children.iter().filter(|(step, _)| step.0.leaf == leaf).map(|(_, spot)| ids(spot)).max();
        let of_children =
            self.sides.old.model(self.nodes[node].old).weigh(&|leaf| (0, of_leaf(leaf).unwrap_or(0))).1;
        if of_children.saturating_add(own.iter().map(ids).sum()) <= 1 {
            return None;
        }
        let own = own.into_iter().filter(|spot| ids(spot) > 0).map(|spot| target(Vec::new(), spot));
        let targets: Vec<_> = own
            .chain(children.into_iter().map(|(step, spot)| target(vec![step], spot)))
            .take(MOST_SPOTS)
            .collect();
        let (sketch, mut sketches) = (self.sketch(node), Vec::new());
        for (index, first) in targets.iter().enumerate() {
            sketches
                .extend(targets[index..].iter().flat_map(|second| first.with_equal(second, self, &sketch)));
            sketches.push(first.alone(&sketch, &[Some(Text::plain("a a"))]));
        }
        Some(sketches)
    }
}
