//! How far two diagrams are apart, under the symmetry and shift that fit best.

use std::cmp::Reverse;

use super::diagram::{Diagram, Unit};
use super::symmetry::{Point, Relation, Symmetry};

/// The best way to lay one diagram on another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Likeness {
    /// How many pieces must be added, removed, moved or replaced. Each counts once.
    pub distance: usize,
    /// How many pieces then coincide.
    pub common: usize,
    /// What takes the one diagram to the other.
    pub relation: Relation,
    /// Whether both have the same stipulation.
    pub same_stipulation: bool,
    /// Whether both have the same fairy conditions.
    pub same_conditions: bool,
}

impl Diagram {
    /// Lays this diagram on `other` so that most pieces coincide. If both have pawns, the only
    /// symmetry is left to right.
    pub fn likeness(&self, other: &Self) -> Likeness {
        let symmetries = std::cmp::max_by_key(self.symmetries, other.symmetries, |all| all.len());
        let mut best = (0, Relation { symmetry: Symmetry::Identity, shift: (0, 0) });
        let mut shifts: Vec<Point> = Vec::new();
        for &symmetry in symmetries {
            // Each pair of like pieces votes for the shift that makes them coincide.
            shifts.clear();
            for ours in &self.units {
                let (x, y) = symmetry.apply(ours.at, self.last);
                shifts.extend(other.like(ours).map(|theirs| (theirs.at.0 - x, theirs.at.1 - y)));
            }
            shifts.sort_unstable();
            for votes in shifts.chunk_by(Point::eq) {
                let candidate = (votes.len(), Relation { symmetry, shift: votes[0] });
                best = std::cmp::min_by_key(best, candidate, |(count, relation)| {
                    (Reverse(*count), relation.rank())
                });
            }
        }
        Likeness {
            distance: self.units.len().max(other.units.len()) - best.0,
            common: best.0,
            relation: best.1,
            same_stipulation: self.terms.stipulation == other.terms.stipulation,
            same_conditions: self.terms.conditions == other.terms.conditions,
        }
    }

    /// The pieces, such as `wRa1`, that only this diagram has under `relation`, and those that only
    /// `other` has. Each is named by its square in its own diagram.
    pub fn difference(&self, other: &Self, relation: Relation) -> (Vec<String>, Vec<String>) {
        let coincide = |ours: &Unit, theirs: &Unit| {
            ours.identity == theirs.identity && relation.apply(ours.at, self.last) == theirs.at
        };
        let ours = self.units.iter().filter(|ours| !other.units.iter().any(|theirs| coincide(ours, theirs)));
        let theirs =
            other.units.iter().filter(|theirs| !self.units.iter().any(|ours| coincide(ours, theirs)));
        (named(ours), named(theirs))
    }

    fn like(&self, unit: &Unit) -> impl Iterator<Item = &Unit> {
        let first = self.units.partition_point(|ours| ours.identity < unit.identity);
        self.units[first..].iter().take_while(|ours| ours.identity == unit.identity)
    }
}

/// By colour, and then by square.
fn named<'a>(units: impl Iterator<Item = &'a Unit>) -> Vec<String> {
    let mut units: Vec<_> = units.collect();
    units.sort_by_key(|unit| (unit.kind.color.map_or(usize::MAX, |color| color as usize), unit.at));
    units.into_iter().map(Unit::to_string).collect()
}
