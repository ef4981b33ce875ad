//! Sketches of documents that a new key, keyref or ID may refuse.
//!
//! They are guesses, each at one way of failing: a field that is missing or repeated, two elements
//! with one value, a reference to nothing, or a reference spelt unlike its key.

use super::graph::Graph;
use super::selection::{Selection, Spot};
use crate::document::{Element, Step};
use crate::paths::Paths;
use crate::tables::{Constraint, ConstraintKind, Path};
use crate::values::{Text, respellings};
use crate::view::View;

const MOST_ROUTES: usize = 6;
const MOST_SKETCHES: usize = 500;

/// An element below the scope, and the way from it to each of some fields.
#[derive(Clone)]
pub(super) struct Target<'v> {
    pub route: Vec<Step>,
    pub fields: Vec<(Vec<Step>, Spot<'v>)>,
}

impl Target<'_> {
    /// Adds the element to `scope`, with a value for each field. `None` leaves a field to its default.
    pub fn add(&self, scope: &mut Element, shared: usize, values: &[Option<Text>]) {
        let element = scope.descend(&self.route, shared);
        for ((route, spot), value) in self.fields.iter().zip(values) {
            let holder = element.descend(route, usize::MAX);
            match (value, &spot.attribute) {
                (Some(text), attribute) => holder.pin(attribute.as_ref(), text.clone()),
                (None, Some(name)) => holder.absent.push(name.clone()),
                (None, None) => holder.pin(None, Text::default()),
            }
        }
    }

    pub fn alone(&self, scope: &Element, values: &[Option<Text>]) -> Element {
        let mut sketch = scope.clone();
        self.add(&mut sketch, 0, values);
        sketch
    }

    /// Sketches of it and `other`, whose fields are equal, or equal in some type.
    pub fn with_equal(&self, other: &Self, graph: &Graph, scope: &Element) -> Vec<Element> {
        let pairs = self.fields.iter().zip(&other.fields).map(|((_, a), (_, b))| like_values(graph, a, b));
        let choices: Vec<_> = pairs.collect();
        let common = self.route.iter().zip(&other.route).take_while(|(a, b)| a == b).count();
        let mut sketches = Vec::new();
        for nth in 0..choices
            .iter()
            .map(Vec::len)
            .max()
            .filter(|_| choices.iter().all(|c| !c.is_empty()))
            .unwrap_or(0)
        {
            let (own, others): (Vec<_>, Vec<_>) =
                choices.iter().map(|values| values[nth.min(values.len() - 1)].clone()).unzip();
            for shared in (0..=common).rev() {
                let mut sketch = self.alone(scope, &own);
                other.add(&mut sketch, shared, &others);
                sketches.push(sketch);
            }
        }
        sketches
    }
}

pub(super) fn values_at(old: &View, spot: &Spot, count: usize) -> Vec<Text> {
    spot.old.map_or(Vec::new(), |domain| old.simple_values(domain, count))
}

/// Pairs of values for two spots: the same text, two spellings of one value, or a default and its text.
fn like_values(graph: &Graph, a: &Spot, b: &Spot) -> Vec<(Option<Text>, Option<Text>)> {
    let (old, new) = (graph.sides.old, graph.sides.new);
    let takes = |spot: &Spot, text: &Text| spot.old.is_some_and(|domain| old.accepts(domain, text));
    let mut texts = values_at(old, a, 4);
    texts.extend(values_at(old, b, 4));
    texts.extend([a, b].iter().flat_map(|spot| spot.new).flat_map(|domain| new.simple_values(domain, 2)));
    let mut pairs = Vec::new();
    pairs.extend(
        texts
            .iter()
            .filter(|text| takes(a, text) && takes(b, text))
            .take(2)
            .map(|text| (Some(text.clone()), Some(text.clone()))),
    );
    // A respelling matters only if the schemas disagree on whether it is the same value.
    let is_equal = |view: &View, domains: [Option<_>; 2], x: &Text, y: &Text| matches!(domains, [Some(a), Some(b)] if view.key(a, x) == view.key(b, y));
    let respelt =
        texts.iter().flat_map(|text| respellings(text).into_iter().map(move |other| (text.clone(), other)));
    let respelt = respelt
        .flat_map(|(x, y)| [(x.clone(), y.clone()), (y, x)])
        .filter(|(x, y)| takes(a, x) && takes(b, y));
    let disputed =
        respelt.filter(|(x, y)| is_equal(old, [a.old, b.old], x, y) != is_equal(new, [a.new, b.new], x, y));
    pairs.extend(disputed.take(3).map(|(x, y)| (Some(x), Some(y))));
    if !a.has_same_default || !b.has_same_default || pairs.is_empty() {
        pairs.push((None, None));
        let defaults = |spot: &Spot| {
            [spot.new.and_then(|d| new.default_of(d)), spot.old.and_then(|d| old.default_of(d))]
        };
        pairs.extend(
            defaults(a).into_iter().flatten().filter(|text| takes(b, text)).map(|text| (None, Some(text))),
        );
        pairs.extend(
            defaults(b).into_iter().flatten().filter(|text| takes(a, text)).map(|text| (Some(text), None)),
        );
    }
    pairs
}

fn select<'g, 'v>(graph: &'g Graph<'v>, node: usize, paths: &'v [Path], is_old: bool) -> Selection<'g, 'v> {
    let (old, new): (&[Path], &[Path]) = if is_old { (paths, &[]) } else { (&[], paths) };
    let old = Paths::new(graph.sides.old, old);
    Selection::new(graph, node, (old, old.start()), Paths::new(graph.sides.new, new))
}

/// The ways from an element to one of its fields.
fn field_routes<'v>(
    graph: &Graph<'v>,
    node: usize,
    paths: &'v [Path],
    is_old: bool,
) -> Vec<(Vec<Step>, Spot<'v>)> {
    let selection = select(graph, node, paths, is_old);
    let of_visit = |(index, visit)| selection.spots(visit).into_iter().map(move |(spot, _)| (index, spot));
    let spots = selection.visits.iter().enumerate().flat_map(of_visit).take(MOST_ROUTES);
    spots.map(|(index, spot)| (selection.route(index), spot)).collect()
}

/// The elements that a constraint picks, each with all the ways to each field.
type Picked<'v> = Vec<(Vec<Step>, Vec<Vec<(Vec<Step>, Spot<'v>)>>)>;

fn picked<'v>(graph: &Graph<'v>, scope: usize, constraint: &'v Constraint, is_old: bool) -> Picked<'v> {
    let selection = select(graph, scope, &constraint.selector, is_old);
    let routes = selection.routes(MOST_ROUTES, |visit| selection.picks(visit, None) != (false, false));
    let fields =
        |node| constraint.fields.iter().map(|paths| field_routes(graph, node, paths, is_old)).collect();
    routes.into_iter().map(|(route, node)| (route, fields(node))).collect()
}

fn targets<'v>(picked: &Picked<'v>) -> Vec<Target<'v>> {
    let mut targets = Vec::new();
    for (route, fields) in picked.iter().filter(|(_, fields)| fields.iter().all(|ways| !ways.is_empty())) {
        for nth in 0..fields.iter().map(Vec::len).max().unwrap_or(0).min(3) {
            let fields = fields.iter().map(|ways| ways[nth.min(ways.len() - 1)].clone()).collect();
            targets.push(Target { route: route.clone(), fields });
        }
    }
    targets
}

/// An element whose fields are missing, nil, repeated or just there.
fn with_odd_fields(old: &View, scope: &Element, picked: &Picked) -> Vec<Element> {
    let mut sketches = Vec::new();
    for (route, fields) in picked {
        let mut add = |change: &dyn Fn(&mut Element)| {
            let mut sketch = scope.clone();
            change(sketch.descend(route, 0));
            sketches.push(sketch);
        };
        add(&|_| {});
        add(&|element| element.nil = old.may_be_nil(element.form).then_some(true));
        let give = |element: &mut Element, (route, spot): &(Vec<Step>, Spot), shared: usize| {
            let holder = element.descend(route, shared);
            values_at(old, spot, 1)
                .into_iter()
                .filter(|_| spot.attribute.is_some())
                .for_each(|text| holder.pin(spot.attribute.as_ref(), text));
        };
        for ways in fields {
            for (index, way @ (route, spot)) in ways.iter().enumerate() {
                add(&|element| give(element, way, 0));
                add(&|element| {
                    let holder = element.descend(route, 0);
                    match &spot.attribute {
                        Some(name) => holder.absent.push(name.clone()),
                        None => holder.nil = old.may_be_nil(holder.form).then_some(true),
                    }
                });
                for (other, shared) in ways[index..]
                    .iter()
                    .flat_map(|other| (0..=route.len()).map(move |shared| (other, shared)))
                {
                    add(&|element| {
                        give(element, way, 0);
                        give(element, other, shared);
                    });
                }
            }
        }
    }
    sketches
}

pub(super) fn for_constraint<'v>(
    graph: &Graph<'v>,
    scope: usize,
    constraint: &'v Constraint,
) -> Vec<Element> {
    let (old, sketch) = (graph.sides.old, graph.sketch(scope));
    let own = picked(graph, scope, constraint, false);
    let (own_targets, mut sketches) = (targets(&own), Vec::new());
    let mut others = own_targets.clone();
    if let ConstraintKind::KeyRef(_) = constraint.kind {
        for (target, nth) in (0..3).flat_map(|nth| own_targets.iter().map(move |target| (target, nth))) {
            let values: Vec<_> =
                target.fields.iter().map(|(_, spot)| values_at(old, spot, nth + 1).pop()).collect();
            sketches.push(target.alone(&sketch, &values));
        }
        // A reference that the old schema resolves, to each kind of element that it may refer to.
        let old_keys = old.constraints(graph.nodes[scope].old.governor).iter().map(|&id| &old.tables()[id]);
        let old_keys = old_keys.filter(|key| {
            !matches!(key.kind, ConstraintKind::KeyRef(_)) && key.fields.len() == constraint.fields.len()
        });
        others = old_keys.flat_map(|key| targets(&picked(graph, scope, key, true))).collect();
    }
    let odd = with_odd_fields(old, &sketch, &own);
    let (first, later) = odd.split_at(odd.len().min(MOST_SKETCHES / 5));
    sketches.extend_from_slice(first);
    for (target, other) in
        own_targets.iter().flat_map(|target| others.iter().map(move |other| (target, other)))
    {
        if sketches.len() < MOST_SKETCHES {
            sketches.extend(target.with_equal(other, graph, &sketch));
        }
    }
    sketches.extend_from_slice(later);
    sketches.truncate(MOST_SKETCHES);
    sketches
}
