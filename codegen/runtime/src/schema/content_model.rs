//! Matches children, by name, to the leaves of a content model.

use foldhash::HashMap;

use super::automaton::Automaton;
use super::{Progress, START, same_name};
use crate::tables::{Compositor, ElementId, NamespaceId, Particle, Tables, Term, WildcardId};

/// Up to this many names, a scan is quicker than a hash.
const FEW_NAMES: usize = 12;

/// A leaf, and the element or wildcard of it that a name fits.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub leaf: u32,
    pub term: Term,
}

struct Named {
    namespace: NamespaceId,
    local: Box<str>,
    leaf: u32,
    element: ElementId,
}

enum Order {
    /// For a small model with no counting: the leaves that may follow each state, and the states
    /// at which it may end, as bits. State 0 is the start, and the others are one more than a leaf.
    Table {
        follow: Vec<u64>,
        ends: u64,
    },
    General,
    /// `xs:all`, whose counts are a flag for each leaf.
    Free,
}

/// Its methods take the state of an element: the last leaf matched, and `counts[start..]`.
pub struct ContentModel {
    automaton: Automaton,
    order: Order,
    pub terms: Vec<Term>,
    named: Vec<Named>,
    /// Indices into `named`, in the order of their leaves.
    by_local: HashMap<Box<str>, Vec<usize>>,
    wildcards: Vec<(u32, WildcardId)>,
    /// It has few names, and never one that fits two leaves at once, so any that fits is the one.
    is_scannable: bool,
}

impl ContentModel {
    pub fn new(tables: &Tables, particle: Particle) -> Self {
        let (automaton, terms) = Automaton::new(tables, particle);
        let (mut named, mut wildcards) = (Vec::new(), Vec::new());
        for (leaf, term) in (0..).zip(&terms) {
            match *term {
                Term::Element(head) => {
                    named.extend(std::iter::once(&head).chain(&tables[head].substitutes).map(|&element| {
                        let name = &tables[element].name;
                        Named { namespace: name.namespace, local: name.local.as_str().into(), leaf, element }
                    }))
                }
                Term::Wildcard(wildcard) => wildcards.push((leaf, wildcard)),
                Term::Group(_) => {}
            }
        }
        let mut by_local: HashMap<_, Vec<_>> = HashMap::default();
        for (index, entry) in named.iter().enumerate().filter(|_| named.len() > FEW_NAMES) {
            by_local.entry(entry.local.clone()).or_default().push(index);
        }
        let leaves = terms.len() as u32;
        let order = if is_all(tables, particle) {
            Order::Free
        } else if automaton.width == 0 && leaves < u64::BITS {
            let states = || std::iter::once(START).chain(0..leaves);
            let follow =
                states().map(|from| bits((0..leaves).map(|to| automaton.follows(from, to)))).collect();
            Order::Table { follow, ends: bits(states().map(|state| automaton.accepts(state, &[]))) }
        } else {
            Order::General
        };
        let is_scannable = named.len() <= FEW_NAMES
            && matches!(&order, Order::Table { follow, .. } if !has_rivals(&named, follow));
        Self { automaton, order, terms, named, by_local, wildcards, is_scannable }
    }

    /// The quick way for the usual child. `None` settles nothing.
    #[inline(always)]
    pub fn usual_next(&self, at: u32, namespace: NamespaceId, local: &str) -> Option<(u32, ElementId)> {
        let Order::Table { follow, .. } = &self.order else { return None };
        if !self.is_scannable {
            return None;
        }
        let allowed = follow[at.wrapping_add(1) as usize];
        let fits = |entry: &&Named| {
            allowed >> entry.leaf & 1 != 0 && entry.namespace == namespace && same_name(&entry.local, local)
        };
        self.named.iter().find(fits).map(|entry| (entry.leaf, entry.element))
    }

    /// Every leaf that a name fits: elements before wildcards, and from `at` on before earlier ones.
    pub fn candidates<'a>(
        &'a self,
        tables: &'a Tables,
        at: u32,
        namespace: NamespaceId,
        local: &'a str,
    ) -> impl Iterator<Item = Match> + 'a {
        const IN_ORDER: [usize; FEW_NAMES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
        let indices = IN_ORDER
            .get(..self.named.len())
            .or_else(|| self.by_local.get(local).map(Vec::as_slice))
            .unwrap_or_default();
        let is_earlier = move |leaf: u32| at != START && leaf < at;
        let elements = rotated(indices, move |&index| is_earlier(self.named[index].leaf))
            .map(|&index| &self.named[index])
            .filter(move |entry| entry.namespace == namespace && *entry.local == *local)
            .map(|entry| Match { leaf: entry.leaf, term: Term::Element(entry.element) });
        let wildcards = rotated(&self.wildcards, move |&(leaf, _)| is_earlier(leaf))
            .filter(move |(_, wildcard)| tables[*wildcard].allows(namespace))
            .map(|&(leaf, wildcard)| Match { leaf, term: Term::Wildcard(wildcard) });
        elements.chain(wildcards)
    }

    pub fn step(&self, at: u32, to: u32, counts: &mut Vec<u32>, start: usize) -> Progress {
        let taken = match &self.order {
            Order::Table { follow, .. } => follow[at.wrapping_add(1) as usize] >> to & 1 != 0,
            Order::General => return self.automaton.step(at, to, counts, start),
            Order::Free => {
                counts.resize(start + self.terms.len(), 0);
                std::mem::replace(&mut counts[start + to as usize], 1) == 0
            }
        };
        if taken { Progress::Taken } else { Progress::Refused }
    }

    /// Goes on from a child that was out of place, as if it had been expected.
    pub fn recover(&self, counts: &mut Vec<u32>, start: usize) {
        if let Order::General = self.order {
            self.automaton.restart(counts, start);
        }
    }

    /// Whether `to` could come with other children before it.
    pub fn lies_ahead(&self, at: u32, to: u32) -> bool {
        !matches!(self.order, Order::Free) && self.automaton.lies_ahead(at, to)
    }

    #[inline(always)]
    pub fn accepts(&self, at: u32, counts: &[u32]) -> bool {
        match &self.order {
            Order::Table { ends, .. } => ends >> at.wrapping_add(1) & 1 != 0,
            Order::Free if at != START => {
                (0..).zip(counts).all(|(leaf, &seen)| seen != 0 || self.is_optional(leaf))
            }
            Order::General | Order::Free => self.automaton.accepts(at, counts),
        }
    }

    pub fn is_optional(&self, leaf: u32) -> bool {
        self.automaton.is_optional(leaf)
    }

    /// The leaves that could come next.
    pub fn expected(&self, at: u32, counts: &[u32]) -> impl Iterator<Item = u32> {
        (0..self.terms.len() as u32).filter(move |&to| match self.order {
            Order::Free => counts.get(to as usize) != Some(&1),
            Order::Table { .. } | Order::General => {
                self.automaton.follows(at, to)
                    && self.step(at, to, &mut counts.to_vec(), 0) != Progress::Refused
            }
        })
    }
}

/// Whether two leaves of one name can follow the same state, as in a model that is ambiguous.
fn has_rivals(named: &[Named], follow: &[u64]) -> bool {
    named.iter().enumerate().any(|(index, a)| {
        let mut namesakes =
            named[..index].iter().filter(|b| b.namespace == a.namespace && b.local == a.local);
        namesakes.any(|b| follow.iter().any(|allowed| allowed >> a.leaf & allowed >> b.leaf & 1 != 0))
    })
}

fn bits(flags: impl Iterator<Item = bool>) -> u64 {
    flags.enumerate().fold(0, |bits, (index, flag)| bits | u64::from(flag) << index)
}

fn rotated<T, F: FnMut(&T) -> bool>(items: &[T], is_earlier: F) -> impl Iterator<Item = &T> + use<'_, T, F> {
    let (earlier, later) = items.split_at(items.partition_point(is_earlier));
    later.iter().chain(earlier)
}

fn is_all(tables: &Tables, mut particle: Particle) -> bool {
    while let Term::Group(group) = particle.term {
        match (&tables[group].compositor, &tables[group].particles[..]) {
            (Compositor::All, _) => return true,
            (_, [only]) => particle = *only,
            _ => break,
        }
    }
    false
}
