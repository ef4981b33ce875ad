//! Groups equal positions, keeping a few dozen bytes of each.

use super::diagram::{Diagram, Terms};
use super::symmetry::{Point, Relation, Symmetry};

/// A diagram without its pieces.
#[derive(Debug)]
struct Fingerprint {
    /// The least hash of its images, each pushed into the corner. It has 128 bits, so that two
    /// different positions never share one in practice.
    key: [u64; 2],
    /// A bit for each symmetry whose image has that hash.
    canonical: u8,
    /// The corners of the rectangle around the pieces.
    bounds: [Point; 2],
    last: Point,
}

/// The finalizer of SplitMix64.
fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

impl Fingerprint {
    /// An empty board has none.
    fn of(diagram: &Diagram) -> Option<Self> {
        let points = diagram.units.iter().map(|unit| [unit.at; 2]);
        let bounds = points.reduce(|[low, high], [(x, y), _]| {
            [(low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))]
        })?;
        let mut print = Self { key: [u64::MAX; 2], canonical: 0, bounds, last: diagram.last };
        for &symmetry in diagram.symmetries {
            let (left, low) = print.corner(symmetry);
            let key = diagram.units.iter().fold([0u64; 2], |sum, unit| {
                let (x, y) = symmetry.apply(unit.at, diagram.last);
                let first = mix(unit.identity ^ ((x - left) as u64) << 16 ^ (y - low) as u64);
                [sum[0].wrapping_add(first), sum[1].wrapping_add(mix(first))]
            });
            if key < print.key {
                (print.key, print.canonical) = (key, 0);
            }
            print.canonical |= u8::from(key == print.key) << symmetry as u8;
        }
        Some(print)
    }

    /// The bottom left corner of the pieces' rectangle under `symmetry`.
    fn corner(&self, symmetry: Symmetry) -> Point {
        let [one, other] = self.bounds.map(|corner| symmetry.apply(corner, self.last));
        (one.0.min(other.0), one.1.min(other.1))
    }

    fn canonical(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::ALL.iter().copied().filter(|&symmetry| self.canonical >> symmetry as u8 & 1 == 1)
    }

    /// The plainest relation that takes it to `other`, which has the same key.
    fn relation_to(&self, other: &Self) -> Option<Relation> {
        // Each symmetry takes this point somewhere else, so it tells which one two of them make.
        let image = |symmetry: Symmetry, point| symmetry.apply(point, (0, 0));
        let theirs = other.canonical().next()?;
        let fits = |&symmetry: &Symmetry| {
            self.canonical().any(|ours| image(ours, (1, 2)) == image(theirs, image(symmetry, (1, 2))))
        };
        let relations = Symmetry::ALL.iter().copied().filter(fits).map(|symmetry| {
            let (from, to) = (self.corner(symmetry), other.corner(Symmetry::Identity));
            Relation { symmetry, shift: (to.0 - from.0, to.1 - from.1) }
        });
        relations.min_by_key(|relation| relation.rank())
    }
}

#[derive(Debug)]
struct Seen<L> {
    print: Fingerprint,
    terms: Terms,
    problem: usize,
    label: L,
}

/// Collects diagrams, each problem's under a label of type `L`, and finds those that are equal.
///
/// Two are equal if a shift and a symmetry take one to the other. With a pawn, the only symmetry is
/// left to right.
#[derive(Debug)]
pub struct Duplicates<L> {
    seen: Vec<Seen<L>>,
    problems: usize,
}

/// A twin in a group of equal positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member<L> {
    /// The label of its problem.
    pub label: L,
    /// The twin's id.
    pub twin: String,
    /// The usual spelling of its stipulation, or nothing if it has none.
    pub stipulation: String,
    /// What takes the group's first member to this one.
    pub relation: Relation,
    /// Whether it has the stipulation of the group's first member.
    pub same_stipulation: bool,
    /// Whether it has the fairy conditions of the group's first member.
    pub same_conditions: bool,
}

impl<L> Default for Duplicates<L> {
    fn default() -> Self {
        Self { seen: Vec::new(), problems: 0 }
    }
}

impl<L: Clone> Duplicates<L> {
    /// An empty collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the diagrams of one problem.
    pub fn add(&mut self, diagrams: &[Diagram], label: L) {
        let problem = self.problems;
        self.problems += 1;
        self.seen.extend(diagrams.iter().filter_map(|diagram| {
            Some(Seen {
                print: Fingerprint::of(diagram)?,
                terms: diagram.terms.clone(),
                problem,
                label: label.clone(),
            })
        }));
    }

    /// Each group with twins of more than one problem. Groups and members are in the order of adding.
    pub fn into_groups(self) -> impl Iterator<Item = Vec<Member<L>>> {
        let seen = self.seen;
        let mut order: Vec<_> = (0..seen.len()).collect();
        order.sort_by_key(|&index| seen[index].print.key);
        let mut groups: Vec<_> = order
            .chunk_by(|&one, &other| seen[one].print.key == seen[other].print.key)
            .filter(|group| group.iter().any(|&index| seen[index].problem != seen[group[0]].problem))
            .map(<[usize]>::to_vec)
            .collect();
        groups.sort_unstable();
        groups.into_iter().map(move |group| {
            let first = &seen[group[0]];
            let member = |this: &Seen<L>| {
                Some(Member {
                    label: this.label.clone(),
                    twin: this.terms.twin.to_string(),
                    stipulation: this.terms.stipulation.to_string(),
                    relation: first.print.relation_to(&this.print)?,
                    same_stipulation: this.terms.stipulation == first.terms.stipulation,
                    same_conditions: this.terms.conditions == first.terms.conditions,
                })
            };
            group.into_iter().filter_map(|index| member(&seen[index])).collect()
        })
    }
}
