//! Proves that documents of the old schema satisfy the keys and keyrefs of the new one.
//!
//! A new constraint holds if an old one picks at least the same elements and values, or if the
//! content models leave it nothing to refuse.

use std::collections::{BTreeSet, VecDeque};

use foldhash::HashSet;
use xsdkit_runtime::diagnostics::quoted;
use xsdkit_schema::Documented;

use super::graph::Graph;
use super::key_examples;
use super::reread::{Reading, Reread, reading};
use super::selection::{MANY, Selection, Spot};
use super::suspect::{Places, Suspect, Suspects};
use crate::paths::{Paths, Positions};
use crate::tables::{Builtin, Constraint, ConstraintId, ConstraintKind, Path};
use crate::values::Equality;
use crate::view::Symbol;

pub(super) fn compare(graph: &Graph, suspects: &mut Suspects) {
    let (old, new) = (graph.sides.old, graph.sides.new);
    if new.tables().constraints.is_empty() {
        return;
    }
    let is_scope = |&node: &usize| {
        let node = &graph.nodes[node];
        !old.constraints(node.old.governor).is_empty() || !new.constraints(node.new.governor).is_empty()
    };
    let scopes = (0..graph.nodes.len()).filter(is_scope).collect();
    let prover = Prover { graph, reread: Reread::of(graph), scopes };
    for (scope, node) in graph.nodes.iter().enumerate() {
        for &id in new.constraints(node.new.governor).iter().filter(|&&id| !prover.holds(scope, id)) {
            let constraint = &new.tables()[id];
            let kind = match constraint.kind {
                ConstraintKind::Key => "key",
                ConstraintKind::Unique => "unique",
                ConstraintKind::KeyRef(_) => "keyref",
            };
            let what = format!(
                "some {} by its {kind} {}",
                node.link.symbol.name.tag(),
                quoted(&constraint.name.local)
            );
            let namesake = old
                .constraints(node.old.governor)
                .iter()
                .find(|&&other| old.tables()[other].name.local == constraint.name.local);
            let places =
                Places::of(namesake.copied().map(Documented::Constraint), Some(Documented::Constraint(id)));
            let places = places.or_else(&super::graph::declarations(node.old.governor, node.new.governor));
            let sketches = key_examples::for_constraint(graph, scope, constraint);
            suspects.add(Suspect::new(what, places, &node.link, sketches).topic("key").about_keys());
        }
    }
}

/// What is known of one new field, over all the elements that its selector picks.
struct Field {
    /// No element has it twice, or as an element with no simple type.
    is_single: bool,
    is_required: bool,
    is_possible: bool,
    is_nillable: bool,
    /// It is an `xs:ID` of the selected element in the old schema, and is read as a string in the new.
    is_id: bool,
}

struct Prover<'g, 'v> {
    graph: &'g Graph<'v>,
    reread: Reread,
    /// The nodes that have constraints in either schema.
    scopes: Vec<usize>,
}

impl<'g, 'v> Prover<'g, 'v> {
    fn old(&self, id: ConstraintId) -> &'v Constraint {
        &self.graph.sides.old.tables()[id]
    }

    fn old_paths(&self, paths: &'v [Path]) -> Paths<'v> {
        Paths::new(self.graph.sides.old, paths)
    }

    fn new_paths(&self, paths: &'v [Path]) -> Paths<'v> {
        Paths::new(self.graph.sides.new, paths)
    }

    fn select(&self, node: usize, old: &'v [Path], new: &'v [Path]) -> Selection<'g, 'v> {
        let old = self.old_paths(old);
        Selection::new(self.graph, node, (old, old.start()), self.new_paths(new))
    }

    fn holds(&self, scope: usize, id: ConstraintId) -> bool {
        let constraint = &self.graph.sides.new.tables()[id];
        let olds = self.graph.sides.old.constraints(self.graph.nodes[scope].old.governor);
        let namesake = olds.iter().find(|&&old| self.old(old).name.local == constraint.name.local);
        namesake.into_iter().chain(olds).any(|&old| self.is_unchanged(old, id))
            || match constraint.kind {
                ConstraintKind::KeyRef(key) => self.keyref_holds(scope, constraint, key),
                ConstraintKind::Key | ConstraintKind::Unique => self.key_holds(scope, constraint),
            }
    }

    /// The quick proof, for the usual case.
    fn is_unchanged(&self, old_id: ConstraintId, new_id: ConstraintId) -> bool {
        let (old, new) = (self.old(old_id), &self.graph.sides.new.tables()[new_id]);
        let is_same = |(a, b): (&'v Vec<Path>, &'v Vec<Path>)| self.old_paths(a).is_same(self.new_paths(b));
        old.fields.len() == new.fields.len()
            && is_same((&old.selector, &new.selector))
            && old.fields.iter().zip(&new.fields).all(is_same)
            && !self.reread.affects(self.new_paths(&new.selector), new)
            && match (old.kind, new.kind) {
                (ConstraintKind::KeyRef(from), ConstraintKind::KeyRef(to)) => {
                    self.is_unchanged(from, to)
                        && self
                            .scopes
                            .iter()
                            .all(|&node| matches!(self.declares(node, from, to), (a, b) if a == b))
                }
                (from, to) => from == to || (from, to) == (ConstraintKind::Key, ConstraintKind::Unique),
            }
    }

    fn declares(&self, node: usize, old: ConstraintId, new: ConstraintId) -> (bool, bool) {
        let (sides, node) = (self.graph.sides, &self.graph.nodes[node]);
        (
            sides.old.constraints(node.old.governor).contains(&old),
            sides.new.constraints(node.new.governor).contains(&new),
        )
    }

    fn field(&self, targets: &[usize], paths: &'v [Path]) -> Field {
        let (old, new) = (self.graph.sides.old, self.graph.sides.new);
        let mut field =
            Field { is_single: true, is_required: true, is_possible: false, is_nillable: false, is_id: true };
        for &target in targets {
            let selection = self.select(target, &[], paths);
            let (least, most) = selection.count(|visit| {
                let weight =
                    |spot: &Spot| if spot.is_wild && selection.has_open_attribute() { MANY } else { 1 };
                let spots = selection.spots(visit);
                (
                    spots.iter().filter(|(spot, _)| spot.is_required).count() as u64,
                    spots.iter().map(|(spot, _)| weight(spot)).sum(),
                )
            });
            field.is_single &= most <= 1;
            field.is_required &= least >= 1;
            field.is_possible |= most > 0;
            for (index, visit) in selection.visits.iter().enumerate() {
                for (spot, _) in selection.spots(visit) {
                    let form = self.graph.nodes[visit.node].new;
                    field.is_single &= spot.attribute.is_some() || new.tables().text_type(form.ty).is_some();
                    field.is_nillable |= spot.attribute.is_none() && new.is_nillable(form);
                    let is_id = spot
                        .old
                        .map(|domain| old.simple(domain.ty))
                        .is_some_and(|ty| ty.is_atom() && ty.builtins() == [Builtin::Id]);
                    let is_string = |(_, to): Reading| matches!(to, Equality::Atom(Builtin::String, _));
                    field.is_id &= index == 0
                        && is_id
                        // In XSD 1.1 siblings may have one ID as their text, since it identifies their parent.
                        && (spot.attribute.is_some() || !old.tables().version.has_1_1())
                        && spot.has_same_default
                        && reading(self.graph, &spot).is_some_and(is_string);
                }
            }
        }
        field
    }

    /// If an old field and a new one pick the same values of all `targets`, how each reads them.
    /// With `may_lose`, the new one may lack an attribute that had a default.
    fn readings(
        &self,
        targets: &[usize],
        old: &'v [Path],
        new: &'v [Path],
        may_lose: bool,
    ) -> Option<Vec<Reading>> {
        let (sides, mut readings) = (self.graph.sides, Vec::new());
        for &target in targets {
            let selection = self.select(target, old, new);
            for visit in &selection.visits {
                let node = &self.graph.nodes[visit.node];
                for (spot, picks) in selection.spots(visit) {
                    let is_same_text = || {
                        (sides.old.tables().text_type(node.old.ty).is_none()
                            || sides.new.tables().text_type(node.new.ty).is_some())
                            && (!sides.old.may_be_nil(node.old) || sides.new.is_nillable(node.new))
                            && (sides.old.declaration(node.old.governor).is_some()
                                || !sides.new.is_nillable(node.new))
                    };
                    let is_lost = may_lose && spot.attribute.is_some() && !spot.has_new_default;
                    let is_same = picks == (true, true)
                        && (spot.has_same_default || is_lost)
                        && (spot.attribute.is_some() || is_same_text());
                    let reading = reading(self.graph, &spot).filter(|_| is_same)?;
                    if !readings.contains(&reading) {
                        readings.push(reading);
                    }
                }
            }
        }
        Some(readings)
    }

    /// Where the selector of `id` can stand on arriving at `scope`, from the nearest element that has it.
    fn arrivals(&self, scope: usize, id: ConstraintId) -> BTreeSet<Positions> {
        let (graph, paths) = (self.graph, self.old_paths(&self.old(id).selector));
        let has_it = |governor| graph.sides.old.constraints(governor).contains(&id);
        if has_it(graph.nodes[scope].old.governor) {
            return BTreeSet::from([paths.start()]);
        }
        let (mut seen, mut arrivals) = (HashSet::default(), BTreeSet::new());
        let mut queue = VecDeque::from([(&graph.roots, Vec::new())]);
        while let Some((edges, at)) = queue.pop_front() {
            for edge in edges {
                let governor = edge.symbol.governor;
                let next = if has_it(governor) {
                    paths.start()
                } else {
                    paths.enter(&at, &edge.symbol.name, governor)
                };
                for node in edge.forms.nodes() {
                    arrivals.extend((node == scope).then(|| next.clone()));
                    if seen.insert((graph.nodes[node].content, next.clone())) {
                        queue.push_back((&graph.content(node).edges, next.clone()));
                    }
                }
            }
        }
        arrivals
    }

    /// Whether the old constraint `id`, here or further out, picks every element that `selector` does.
    fn covers(&self, scope: usize, id: ConstraintId, selector: &'v [Path]) -> bool {
        self.arrivals(scope, id).into_iter().all(|at| {
            let old = (self.old_paths(&self.old(id).selector), at);
            Selection::new(self.graph, scope, old, self.new_paths(selector))
                .targets(|picks| picks == (false, true))
                .is_empty()
        })
    }

    /// A quick test that spares most of the work in a schema with hundreds of keys.
    fn may_select(&self, old: &'v Constraint, element: Option<&Symbol>) -> bool {
        let paths = self.old_paths(&old.selector);
        let ends_at = |path: &Path| {
            path.steps.last().zip(element).is_none_or(|(test, element)| paths.passes(test, &element.name))
        };
        old.selector.iter().any(ends_at)
    }

    fn key_holds(&self, scope: usize, key: &'v Constraint) -> bool {
        let selection = self.select(scope, &[], &key.selector);
        let targets = selection.new_targets();
        let mut fields: Vec<_> = key.fields.iter().map(|paths| self.field(&targets, paths)).collect();
        let mut is_distinct = fields.iter().any(|field| field.is_id || !field.is_possible)
            || selection.count(|visit| (0, selection.picks(visit, None).1.into())).1 <= 1;
        let is_proved = |fields: &[Field], is_distinct: bool| {
            let is_present =
                |field: &Field| key.kind == ConstraintKind::Unique || field.is_required && !field.is_nillable;
            is_distinct && fields.iter().all(|field| field.is_single && is_present(field))
        };
        let old = self.graph.sides.old;
        let own = old.constraints(self.graph.nodes[scope].old.governor).iter().copied();
        let first = selection.routes(1, |visit| selection.picks(visit, None).1).pop();
        let first = first.and_then(|(mut route, _)| route.pop()).map(|(symbol, _)| symbol);
        for id in own.chain((0..old.tables().constraints.len() as u32).map(ConstraintId)) {
            if is_proved(&fields, is_distinct) {
                break;
            }
            let other = self.old(id);
            if !self.may_select(other, first.as_ref()) {
                continue;
            }
            let readings = |from: &'v Vec<Path>| {
                key.fields
                    .iter()
                    .map(|to| self.readings(&targets, from, to, key.kind == ConstraintKind::Unique))
                    .collect::<Vec<_>>()
            };
            let table: Vec<_> = other.fields.iter().map(readings).collect();
            if table.iter().flatten().all(Option::is_none) || !self.covers(scope, id, &key.selector) {
                continue;
            }
            for (_, field) in fields
                .iter_mut()
                .enumerate()
                .filter(|(index, _)| table.iter().any(|row| row[*index].is_some()))
            {
                field.is_single = true;
                field.is_required |= other.kind == ConstraintKind::Key;
            }
            // Two elements with equal new fields would have equal old ones, which the old schema refuses.
            let carries_back = |readings: &Vec<Reading>| {
                Equality::carries_over(&readings.iter().map(|(old, new)| (new, old)).collect::<Vec<_>>())
            };
            is_distinct |= !matches!(other.kind, ConstraintKind::KeyRef(_))
                && table.iter().all(|row| row.iter().flatten().any(carries_back));
        }
        is_proved(&fields, is_distinct)
    }

    fn keyref_holds(&self, scope: usize, keyref: &'v Constraint, key: ConstraintId) -> bool {
        let targets = self.select(scope, &[], &keyref.selector).new_targets();
        let fields: Vec<_> = keyref.fields.iter().map(|paths| self.field(&targets, paths)).collect();
        if fields.iter().all(|field| field.is_single) && fields.iter().any(|field| !field.is_possible) {
            return true;
        }
        self.graph.sides.old.constraints(self.graph.nodes[scope].old.governor).iter().any(|&id| {
            let ConstraintKind::KeyRef(old_key) = self.old(id).kind else { return false };
            self.old(id).fields.len() == keyref.fields.len()
                && self.covers(scope, id, &keyref.selector)
                && orders(keyref.fields.len()).into_iter().any(|order| {
                    self.references_survive(scope, &targets, (id, keyref), (old_key, key), &order).is_some()
                })
        })
    }

    /// Whether what an old keyref refers to is still a key of the same value. `order` gives the old
    /// field for each new one.
    fn references_survive(
        &self,
        scope: usize,
        targets: &[usize],
        (old_id, keyref): (ConstraintId, &'v Constraint),
        (old_key_id, key_id): (ConstraintId, ConstraintId),
        order: &[usize],
    ) -> Option<()> {
        let (old_key, key) = (self.old(old_key_id), &self.graph.sides.new.tables()[key_id]);
        let inner = self.graph.descendants(scope);
        // Keys that inner elements hand up cancel each other if they are equal, so none may be added.
        let is_handed_up =
            inner.iter().any(|&node| self.declares(node, old_key_id, key_id) != (false, false));
        let mut keys = Vec::new();
        for node in inner.into_iter().chain([scope]) {
            match self.declares(node, old_key_id, key_id) {
                (false, false) => {}
                (true, true) => {
                    let selection = self.select(node, &old_key.selector, &key.selector);
                    let is_changed = if is_handed_up {
                        |(old, new): (bool, bool)| old != new
                    } else {
                        |(old, new): (bool, bool)| old && !new
                    };
                    selection.targets(is_changed).is_empty().then_some(())?;
                    keys.extend(selection.targets(|picks| picks.0));
                }
                _ => return None,
            }
        }
        for (index, &from) in order.iter().enumerate() {
            let mut readings =
                self.readings(targets, &self.old(old_id).fields[from], &keyref.fields[index], true)?;
            readings.extend(self.readings(&keys, &old_key.fields[from], &key.fields[index], false)?);
            let places: Vec<_> = readings.iter().map(|(old, new)| (old, new)).collect();
            (Equality::carries_over(&places)
                && (!is_handed_up || places.iter().all(|(old, new)| old == new)))
            .then_some(())?;
        }
        Some(())
    }
}

/// The orders in which `count` fields may have been listed. Past four, only the same one is tried.
fn orders(count: usize) -> Vec<Vec<usize>> {
    if count > 4 {
        return vec![(0..count).collect()];
    }
    (0..count).fold(vec![Vec::new()], |orders, field| {
        let insert = |order: &Vec<usize>, at: usize| [&order[..at], &[field], &order[at..]].concat();
        orders.iter().flat_map(|order| (0..=field).rev().map(move |at| insert(order, at))).collect()
    })
}
