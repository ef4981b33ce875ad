//! What the paths of an old and a new constraint pick, in all documents at once.

use foldhash::HashMap;

use super::attributes::XSI_ATTRIBUTES;
use super::graph::{Edge, Graph};
use crate::document::Step;
use crate::name::{Name, XSI_NAMESPACE};
use crate::paths::{Paths, Positions};
use crate::tables::{NameTest, TypeId};
use crate::values::Domain;
use crate::view::Form;

/// Counts stop here, since keys care only for none, one and more.
pub(super) const MANY: u64 = 2;

/// A node, and how far the paths have got on the way to it.
pub(super) struct Visit {
    pub node: usize,
    pub old: Positions,
    pub new: Positions,
    /// The first visit and edge that led here.
    via: Option<(usize, usize)>,
    /// For each edge, the visits of its forms. Empty where the paths have ended.
    next: Vec<Vec<usize>>,
}

pub(super) struct Selection<'g, 'v> {
    graph: &'g Graph<'v>,
    old: Paths<'v>,
    new: Paths<'v>,
    /// The first is where the paths start.
    pub visits: Vec<Visit>,
}

/// An attribute or the text of an element: what a field or an ID can be.
#[derive(Clone)]
pub(super) struct Spot<'v> {
    pub attribute: Option<Name>,
    /// `None` where a schema has no such attribute.
    pub old: Option<Domain<'v>>,
    pub new: Option<Domain<'v>>,
    /// Every such element has a value here.
    pub is_required: bool,
    /// Both schemas give it the same value, or none, where a document gives none.
    pub has_same_default: bool,
    /// The new schema gives it a value where a document gives none.
    pub has_new_default: bool,
    /// A wildcard admits it, so it may stand for many names.
    pub is_wild: bool,
}

impl<'v> Graph<'v> {
    pub fn text_spot(&self, node: usize) -> Spot<'v> {
        let (old, new, node) = (self.sides.old, self.sides.new, &self.nodes[node]);
        let (from, to) = (old.text(node.old), new.text(node.new));
        let is_never_empty = || from.preset.is_none() && !old.accepts(from, &Default::default());
        Spot {
            attribute: None,
            old: Some(from),
            new: Some(to),
            is_required: !old.may_be_nil(node.old),
            has_same_default: old.is_same_default(from, new, to) || is_never_empty(),
            has_new_default: to.preset.is_some(),
            is_wild: false,
        }
    }

    pub fn attribute_spots(&self, node: usize) -> impl Iterator<Item = Spot<'v>> {
        self.content(node).attributes.iter().filter_map(|pair| {
            let [from, to] = pair.defaults();
            pair.old.map(drop).or(to.preset.map(drop))?;
            Some(Spot {
                attribute: Some(pair.name.clone()),
                old: pair.old.map(|rule| rule.domain),
                new: pair.new.map(|rule| rule.domain),
                is_required: pair.old.is_some_and(|rule| rule.required) || to.preset.is_some(),
                has_same_default: self.sides.old.is_same_default(from, self.sides.new, to),
                has_new_default: to.preset.is_some(),
                is_wild: pair.old.is_some_and(|rule| !rule.is_named),
            })
        })
    }

    pub fn step(&self, edge: &Edge, node: usize) -> Step {
        (edge.symbol.clone(), Form { governor: edge.symbol.governor, ..self.nodes[node].old })
    }
}

/// One of the `xsi:` attributes, which a field can pick on any element.
fn xsi_spot<'v>(local: &str) -> Spot<'v> {
    let any = Some(Domain::of(TypeId::ANY_SIMPLE));
    let attribute = Some(Name::new(XSI_NAMESPACE, local));
    Spot {
        attribute,
        old: any,
        new: any,
        is_required: false,
        has_same_default: true,
        has_new_default: false,
        is_wild: true,
    }
}

impl<'g, 'v> Selection<'g, 'v> {
    /// Follows both from `node`, where the old paths already stand at `old_start`.
    pub fn new(
        graph: &'g Graph<'v>,
        node: usize,
        (old, old_start): (Paths<'v>, Positions),
        new: Paths<'v>,
    ) -> Self {
        let mut visits = vec![Visit { node, old: old_start, new: new.start(), via: None, next: Vec::new() }];
        let mut known = HashMap::default();
        let mut at = 0;
        while at < visits.len() {
            for (index, edge) in graph.content(visits[at].node).edges.iter().enumerate() {
                let in_old = old.enter(&visits[at].old, &edge.symbol.name, edge.symbol.governor);
                let in_new = new.enter(&visits[at].new, &edge.symbol.name, edge.new);
                let visit = |node| {
                    *known.entry((node, in_old.clone(), in_new.clone())).or_insert_with(|| {
                        visits.push(Visit {
                            node,
                            old: in_old.clone(),
                            new: in_new.clone(),
                            via: Some((at, index)),
                            next: Vec::new(),
                        });
                        visits.len() - 1
                    })
                };
                let next = edge
                    .forms
                    .nodes()
                    .filter(|_| !in_old.is_empty() || !in_new.is_empty())
                    .map(visit)
                    .collect();
                visits[at].next.push(next);
            }
            at += 1;
        }
        Self { graph, old, new, visits }
    }

    /// Whether the old paths, and the new ones, pick an attribute or else the element.
    pub fn picks(&self, visit: &Visit, attribute: Option<&Name>) -> (bool, bool) {
        (self.old.picks(&visit.old, attribute), self.new.picks(&visit.new, attribute))
    }

    /// The nodes whose elements the new paths pick.
    pub fn new_targets(&self) -> Vec<usize> {
        self.targets(|picks| picks.1)
    }

    pub fn targets(&self, test: fn((bool, bool)) -> bool) -> Vec<usize> {
        let mut nodes: Vec<_> =
            self.visits.iter().filter(|v| test(self.picks(v, None))).map(|v| v.node).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// The spots of a visit that either side picks, and which do.
    pub fn spots(&self, visit: &Visit) -> Vec<(Spot<'v>, (bool, bool))> {
        let text = (self.picks(visit, None) != (false, false)).then(|| self.graph.text_spot(visit.node));
        let all = text
            .into_iter()
            .chain(self.graph.attribute_spots(visit.node))
            .chain(XSI_ATTRIBUTES.map(xsi_spot));
        let picked = all.map(|spot| (self.picks(visit, spot.attribute.as_ref()), spot));
        picked.filter(|(picks, _)| *picks != (false, false)).map(|(picks, spot)| (spot, picks)).collect()
    }

    /// Whether the new paths pick attributes by a test that many names pass.
    pub fn has_open_attribute(&self) -> bool {
        self.new
            .alternatives
            .iter()
            .any(|path| matches!(path.attribute, Some(NameTest::Any | NameTest::Namespace(_))))
    }

    /// Bounds, up to [`MANY`], on the sum of `own` over the elements within the first, in any document.
    pub fn count(&self, own: impl Fn(&Visit) -> (u64, u64)) -> (u64, u64) {
        let old = self.graph.sides.old;
        let own: Vec<_> = self.visits.iter().map(own).collect();
        let mut counts = vec![(0, 0); self.visits.len()];
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for (index, visit) in self.visits.iter().enumerate().rev() {
                let mut by_leaf: HashMap<u32, (u64, u64)> = HashMap::default();
                for (edge, next) in self.graph.content(visit.node).edges.iter().zip(&visit.next) {
                    let of_edge = next.iter().map(|&next| counts[next]).reduce(widest).unwrap_or((0, 0));
                    by_leaf
                        .entry(edge.symbol.leaf)
                        .and_modify(|known| *known = widest(*known, of_edge))
                        .or_insert(of_edge);
                }
                let form = self.graph.nodes[visit.node].old;
                let (least, most) =
                    old.model(form).weigh(&|leaf| by_leaf.get(&leaf).copied().unwrap_or((0, 0)));
                let least = if old.may_be_nil(form) { 0 } else { least };
                let count = (
                    least.saturating_add(own[index].0).min(MANY),
                    most.saturating_add(own[index].1).min(MANY),
                );
                is_settled &= std::mem::replace(&mut counts[index], count) == count;
            }
        }
        counts[0]
    }

    /// The first route to a visit.
    pub fn route(&self, mut at: usize) -> Vec<Step> {
        let mut route = Vec::new();
        while let Some((parent, edge)) = self.visits[at].via {
            route.push(
                self.graph
                    .step(&self.graph.content(self.visits[parent].node).edges[edge], self.visits[at].node),
            );
            at = parent;
        }
        route.reverse();
        route
    }

    /// Routes to the visits that pass `test`, one for each edge that ends in such a visit. Those with
    /// no `xsi:type` come first, and then the short ones.
    pub fn routes(&self, most: usize, test: impl Fn(&Visit) -> bool) -> Vec<(Vec<Step>, usize)> {
        let passes: Vec<_> = self.visits.iter().map(test).collect();
        let mut routes: Vec<_> = passes[0].then(|| (Vec::new(), self.visits[0].node)).into_iter().collect();
        for (index, visit) in self.visits.iter().enumerate() {
            for (edge, next) in self.graph.content(visit.node).edges.iter().zip(&visit.next) {
                for &last in next
                    .iter()
                    .filter(|&&last| passes[last])
                    .take(3)
                    .filter(|_| routes.len() < 50 * most)
                    .collect::<Vec<_>>()
                {
                    let node = self.visits[last].node;
                    routes.push((
                        self.route(index).into_iter().chain([self.graph.step(edge, node)]).collect(),
                        node,
                    ));
                }
            }
        }
        routes.sort_by_key(|(route, _)| route.iter().filter(|(_, form)| form.has_xsi_type).count());
        routes.truncate(most);
        routes
    }
}

fn widest(a: (u64, u64), b: (u64, u64)) -> (u64, u64) {
    (a.0.min(b.0), a.1.max(b.1))
}
