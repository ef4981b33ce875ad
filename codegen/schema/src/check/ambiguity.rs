//! Unique Particle Attribution: each child must fit one particle only, without looking ahead.
//!
//! This works on the particle tree and never unrolls a count. It follows Kilpeläinen's method for
//! expressions with numeric occurrence bounds: a repetition competes with what follows it only if
//! it is flexible, which is when some input leaves it open whether its last round has come.

use std::cell::Cell;

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::quoted;

use super::{particles, substitution_group};
use crate::build::combine;
use crate::draft::Draft;
use crate::node::Node;
use crate::tables::*;
use crate::{Allow, Finding};

/// One place in the expanded model, with one of the things that it can match.
#[derive(Clone, Copy)]
struct Leaf<'a, T> {
    position: usize,
    origin: Node<'a>,
    matches: T,
}

/// The leaves that could match the next child.
#[derive(Clone, Default)]
struct Leaves<'a, 't> {
    elements: Vec<Leaf<'a, &'t Name>>,
    /// Indices into `elements`. Two positions for a name show any conflict that more would.
    by_name: HashMap<&'t Name, [usize; 2]>,
    wildcards: Vec<Leaf<'a, &'t Wildcard>>,
}

struct Summary<'a, 't> {
    first: Leaves<'a, 't>,
    /// What can continue the particle at a point where it could also have ended.
    more: Leaves<'a, 't>,
    /// The greatest ratio between two numbers of rounds that can match the same input.
    stretch: f64,
}

enum Stop<'a> {
    Conflict { earlier: Node<'a>, later: Node<'a>, child: String },
    OutOfBudget,
}

struct Walk<'a, 't> {
    draft: &'t Draft<'a>,
    shapes: &'t super::Shapes,
    positions: usize,
    /// A child fits both an element and a wildcard, which XSD 1.1 allows.
    has_rivals: Cell<bool>,
}

pub(super) enum Ambiguity<'a> {
    /// XSD 1.1 settles it: the element wins over the wildcard.
    Settled,
    Fault(Node<'a>, Finding),
}

/// The first ambiguity of a content model.
pub(super) fn find<'a>(
    draft: &Draft<'a>,
    shapes: &super::Shapes,
    particle: Particle,
    node: Node<'a>,
    allowed: &[Allow],
) -> Option<Ambiguity<'a>> {
    let mut walk = Walk { draft, shapes, positions: 0, has_rivals: Cell::new(false) };
    let Err(Stop::Conflict { earlier, later, child }) = walk.particle(particle, node, 1.0) else {
        return walk.has_rivals.get().then_some(Ambiguity::Settled);
    };
    let other = match earlier.key() == later.key() {
        true => "in either of two uses of its group".to_owned(),
        false => format!("or the xs:{} {}", earlier.kind(), earlier.whereabouts(later)),
    };
    let message = format!("the content is ambiguous: {child} could match this xs:{} {other}", later.kind());
    let rule = Allow::AmbiguousContent;
    let finding = match (allowed.contains(&rule), earlier.kind() == later.kind()) {
        (true, false) => Finding::warning(rule.code(), message).with_help("the declared element wins"),
        (true, true) => Finding::warning(rule.code(), message)
            .with_help("the one that comes next wins, even if later children then do not fit"),
        (false, false) => Finding::error(rule.code(), message).with_help(format!(
            "to let the declared element win, use `--xsd 1.1` or `--allow {rule}`, or the setting `xsd` or `allow`"
        )),
        (false, true) => Finding::error(rule.code(), message).with_help(format!(
            "each child must fit just one particle, without looking ahead: move what they share out in front, \
             or load the schema as it is with `--allow {rule}` or the setting `allow`"
        )),
    };
    Some(Ambiguity::Fault(later, finding))
}

impl<'a, 't> Leaves<'a, 't> {
    fn len(&self) -> usize {
        self.elements.len() + self.wildcards.len()
    }

    fn push(&mut self, leaf: Leaf<'a, &'t Name>) {
        let next = self.elements.len();
        let [first, second] = self.by_name.entry(leaf.matches).or_insert([next; 2]);
        if *first == next || (first == second && self.elements[*first].position != leaf.position) {
            *second = next;
            self.elements.push(leaf);
        }
    }

    fn add(&mut self, other: &Self) {
        other.elements.iter().for_each(|&leaf| self.push(leaf));
        self.wildcards.extend(&other.wildcards);
    }

    /// Pours the smaller set into the larger.
    fn merge(&mut self, mut other: Self) {
        if other.len() > self.len() {
            std::mem::swap(self, &mut other);
        }
        self.add(&other);
    }
}

fn conflict<'a, A, B>(a: &Leaf<'a, A>, b: &Leaf<'a, B>, name: Option<&Name>) -> Result<(), Stop<'a>> {
    if a.position == b.position {
        return Ok(());
    }
    let (earlier, later) = if a.position < b.position { (a.origin, b.origin) } else { (b.origin, a.origin) };
    let child = name.map_or("a child".to_owned(), |name| format!("a child {}", quoted(&name.local)));
    Err(Stop::Conflict { earlier, later, child })
}

impl<'a, 't> Walk<'a, 't> {
    fn spend(&self, steps: usize) -> Result<(), Stop<'a>> {
        self.draft.budget.spend(steps).then_some(()).ok_or(Stop::OutOfBudget)
    }

    fn is_emptiable(&self, particle: Particle) -> bool {
        self.shapes.of(particle).is_some_and(|shape| shape.is_emptiable)
    }

    /// Fails if one child could match a leaf of `known` and another of `new`.
    fn keep_apart(&self, known: &Leaves<'a, 't>, new: &Leaves<'a, 't>) -> Result<(), Stop<'a>> {
        self.spend(new.len())?;
        for leaf in &new.elements {
            for &index in known.by_name.get(leaf.matches).into_iter().flatten() {
                conflict(&known.elements[index], leaf, Some(leaf.matches))?;
            }
        }
        for (wildcards, others) in [(&known.wildcards, new), (&new.wildcards, known)] {
            for any in wildcards {
                self.spend(1 + others.len().saturating_mul(1 + any.matches.namespaces.len()) / 4)?;
                for leaf in others.elements.iter().filter(|leaf| any.matches.allows(leaf.matches.namespace)) {
                    match self.draft.has_1_1() {
                        true => self.has_rivals.set(true),
                        false => conflict(any, leaf, Some(leaf.matches))?,
                    }
                }
                for other in &others.wildcards {
                    let shared = combine(any.matches, other.matches, |a, b| a && b);
                    if shared.negated || !shared.namespaces.is_empty() {
                        conflict(any, other, None)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// `rounds` multiplies the bounds of the repetitions around it that it can fill on its own.
    fn particle(
        &mut self,
        particle: Particle,
        origin: Node<'a>,
        rounds: f64,
    ) -> Result<Summary<'a, 't>, Stop<'a>> {
        let max = particle.max.map_or(f64::INFINITY, f64::from);
        let rounds = rounds * max;
        let mut summary = self.term(particle.term, origin, rounds)?;
        if max > 1.0 {
            self.keep_apart(&summary.more, &summary.first)?;
            let is_open = max > f64::from(particle.min) || self.is_emptiable(particle);
            if is_open || (summary.stretch > 1.0 && summary.stretch >= 1.0 / (1.0 - 1.0 / rounds)) {
                summary.more.add(&summary.first);
            }
        }
        summary.stretch *= max / f64::from(particle.min);
        Ok(summary)
    }

    fn term(&mut self, term: Term, origin: Node<'a>, rounds: f64) -> Result<Summary<'a, 't>, Stop<'a>> {
        let tables = &self.draft.tables;
        let mut summary = Summary { first: Leaves::default(), more: Leaves::default(), stretch: 1.0 };
        self.positions += 1;
        let position = self.positions;
        match term {
            Term::Element(id) => {
                let names =
                    substitution_group(self.draft, id).ok_or(Stop::OutOfBudget)?.map(|id| &tables[id].name);
                names.for_each(|matches| summary.first.push(Leaf { position, origin, matches }));
            }
            Term::Wildcard(id) => {
                summary.first.wildcards.push(Leaf { position, origin, matches: &tables[id] })
            }
            Term::Group(id) if tables[id].compositor == Compositor::Sequence => {
                self.sequence(&mut summary, id, origin, rounds)?;
            }
            Term::Group(id) => {
                for (particle, origin) in particles(self.draft, id, origin) {
                    let branch = self.particle(particle, origin, rounds)?;
                    self.keep_apart(&summary.first, &branch.first)?;
                    summary.first.merge(branch.first);
                    summary.more.merge(branch.more);
                    summary.stretch = summary.stretch.max(branch.stretch);
                }
            }
        }
        Ok(summary)
    }

    fn sequence(
        &mut self,
        summary: &mut Summary<'a, 't>,
        id: GroupId,
        origin: Node<'a>,
        rounds: f64,
    ) -> Result<(), Stop<'a>> {
        let required =
            self.draft.tables[id].particles.iter().filter(|&&part| !self.is_emptiable(part)).count();
        let mut is_leading = true;
        for (particle, origin) in particles(self.draft, id, origin) {
            let is_emptiable = self.is_emptiable(particle);
            let is_alone = required == usize::from(!is_emptiable);
            let part = self.particle(particle, origin, if is_alone { rounds } else { 1.0 })?;
            self.keep_apart(&summary.more, &part.first)?;
            if is_leading {
                self.keep_apart(&summary.first, &part.first)?;
                summary.first.add(&part.first);
            }
            if is_emptiable {
                summary.more.merge(part.first);
                summary.more.merge(part.more);
            } else {
                (summary.more, is_leading) = (part.more, false);
            }
            if is_alone {
                summary.stretch = summary.stretch.max(part.stretch);
            }
        }
        Ok(())
    }
}
