//! Compares IDs and IDREFs, which tie a whole document together.

use xsdkit_runtime::diagnostics::quoted;

use super::graph::{Graph, Node, declarations};
use super::key_examples::{Target, values_at};
use super::selection::{MANY, Selection, Spot};
use super::suspect::{Suspect, Suspects};
use crate::document::Element;
use crate::paths::Paths;
use crate::tables::{Builtin, Path};
use crate::values::{Domain, Text};
use crate::view::View;

/// Picks every element.
static EVERYTHING: [Path; 1] = [Path { any_depth: true, steps: Vec::new(), attribute: None }];
const MOST_ROUTES: usize = 5;

/// How much of a value has some role: being an ID, or referring to one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Share {
    None,
    /// It depends on which member of a union takes it.
    Some,
    /// Every word.
    All,
}

fn share(view: &View, domain: Option<Domain>, role: Builtin) -> Share {
    let builtins = domain.map_or(Vec::new(), |domain| view.simple(domain.ty).builtins());
    match builtins.iter().filter(|&&builtin| builtin == role).count() {
        0 => Share::None,
        count if count == builtins.len() => Share::All,
        _ => Share::Some,
    }
}

impl<'v> Graph<'v> {
    fn spots(&self, node: usize) -> impl Iterator<Item = Spot<'v>> {
        self.attribute_spots(node).chain([self.text_spot(node)])
    }

    fn shares(&self, spot: &Spot, role: Builtin) -> (Share, Share) {
        (share(self.sides.old, spot.old, role), share(self.sides.new, spot.new, role))
    }

    /// Whether some name at `spot` may have `role` in the new schema only, and in the old only.
    fn gains_and_losses(&self, spot: &Spot, role: Builtin) -> (bool, bool) {
        let (old, new) = self.shares(spot, role);
        let is_same_type = || {
            spot.old
                .zip(spot.new)
                .is_some_and(|(from, to)| self.sides.old.simple(from.ty) == self.sides.new.simple(to.ty))
        };
        match (old, new) {
            (Share::None, Share::None) => (false, false),
            (Share::Some, Share::Some) if is_same_type() && spot.has_same_default => (false, false),
            _ => (
                new > Share::None && (old < Share::All || !spot.has_same_default && spot.has_new_default),
                old > Share::None && (new < Share::All || !spot.has_same_default),
            ),
        }
    }

    /// All the documents with the root that `node` was found under.
    fn whole_document(&self, mut node: usize) -> (usize, Selection<'_, 'v>) {
        while let Some(parent) = self.nodes[node].link.parent {
            node = parent;
        }
        let everything = (Paths::new(self.sides.old, &EVERYTHING), vec![(0, 0)]);
        (node, Selection::new(self, node, everything, Paths::new(self.sides.new, &EVERYTHING)))
    }

    /// Whether no document has two IDs of the new schema.
    fn has_one_id_at_most(&self) -> bool {
        let weight = |spot: Spot| match spot.new.filter(|_| self.shares(&spot, Builtin::Id).1 > Share::None) {
            Some(domain) if self.sides.new.simple(domain.ty).is_atom() => 1,
            Some(_) => MANY,
            None => 0,
        };
        let mut roots = self.roots.iter().flat_map(|edge| edge.forms.nodes());
        roots.all(|root| {
            self.whole_document(root).1.count(|visit| (0, self.spots(visit.node).map(weight).sum())).1 <= 1
        })
    }

    /// Sketches of a whole document, in which `spot` has the value of a spot that has `role` in the new schema.
    fn with_partner(&self, node: usize, spot: &Spot<'v>, role: Builtin) -> (usize, Vec<Element>) {
        let (root, selection) = self.whole_document(node);
        let partners = |node| self.spots(node).filter(|other| self.shares(other, role).1 > Share::None);
        let target = |route, spot| Target { route, fields: vec![(Vec::new(), spot)] };
        let others = selection.routes(MOST_ROUTES, |visit| partners(visit.node).next().is_some());
        let mut sketches = Vec::new();
        let is_here = |other: usize| {
            if spot.attribute.is_some() {
                self.nodes[other].content == self.nodes[node].content
            } else {
                other == node
            }
        };
        for (route, _) in selection.routes(MOST_ROUTES, |visit| is_here(visit.node)) {
            let own = target(route, spot.clone());
            for (route, node) in &others {
                for other in partners(*node).take(3) {
                    sketches.extend(own.with_equal(&target(route.clone(), other), self, &self.sketch(root)));
                }
            }
            // A list can repeat an ID by itself.
            let twice = values_at(self.sides.old, spot, 1)
                .into_iter()
                .map(|text| Text::plain(&[text.as_str(); 2].join(" ")));
            sketches.extend(twice.map(|text| own.alone(&self.sketch(root), &[Some(text)])));
        }
        (root, sketches)
    }
}

pub(super) fn compare(graph: &Graph, suspects: &mut Suspects) {
    let of_contents = graph
        .contents
        .iter()
        .flat_map(|content| graph.attribute_spots(content.node).map(|spot| (content.node, spot)));
    let all = of_contents.chain((0..graph.nodes.len()).map(|node| (node, graph.text_spot(node))));
    let has_role = |spot: &Spot| {
        [Builtin::Id, Builtin::IdRef]
            .iter()
            .any(|&role| graph.shares(spot, role) != (Share::None, Share::None))
    };
    // An attribute that the new schema refuses is a suspect already.
    let spots: Vec<_> = all.filter(|(_, spot)| spot.new.is_some() && has_role(spot)).collect();
    let has_references = spots.iter().any(|(_, spot)| graph.shares(spot, Builtin::IdRef).1 > Share::None);
    let has_one_id = std::cell::LazyCell::new(|| graph.has_one_id_at_most());
    for (node, spot) in &spots {
        let Node { old, new, link, .. } = &graph.nodes[*node];
        let (tag, pairs) = (link.symbol.name.tag(), &graph.content(*node).attributes);
        let subject = spot.attribute.as_ref().map_or(format!("the text of {tag}"), |name| {
            format!("the attribute {} of {tag}", quoted(&name.local))
        });
        let pair = pairs.iter().find(|pair| Some(&pair.name) == spot.attribute.as_ref());
        let places = pair
            .map(|pair| pair.places())
            .unwrap_or_default()
            .or_else(&declarations(old.governor, new.governor));
        let mut add = |what: String, topic: &str, (at, sketches): (usize, Vec<Element>)| {
            let suspect =
                Suspect::new(what, places.clone().or_else(&link.places), &graph.nodes[at].link, sketches);
            suspects.add(suspect.topic(topic).at_least(link.rank).about_keys());
        };
        let (is_new_id, is_lost_id) = graph.gains_and_losses(spot, Builtin::Id);
        if is_new_id && !*has_one_id {
            add(
                format!("a repeated value of {subject}, which is an ID"),
                "ID",
                graph.with_partner(*node, spot, Builtin::Id),
            );
        }
        if is_lost_id && has_references {
            add(
                format!("a reference to {subject}, which is no ID"),
                "no ID",
                graph.with_partner(*node, spot, Builtin::IdRef),
            );
        }
        if graph.gains_and_losses(spot, Builtin::IdRef).0 {
            let here = Target { route: Vec::new(), fields: vec![(Vec::new(), spot.clone())] };
            let values = values_at(graph.sides.old, spot, 3).into_iter().map(Some).chain([None]);
            let sketches = values.map(|value| here.alone(&graph.sketch(*node), &[value])).collect();
            add(format!("a value of {subject}, which must refer to an ID"), "IDREF", (*node, sketches));
        }
    }
}
