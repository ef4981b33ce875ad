//! Matches children, by name, to the leaves of a content model.

use foldhash::HashMap;

use super::automaton::Automaton;
use super::{Progress, START, same_name};
use crate::tables::{Compositor, ElementId, NamespaceId, OpenContent, Particle, Tables, Term, WildcardId};

/// Up to this many names, a scan is quicker than a hash.
const FEW_NAMES: usize = 12;

/// The leaf of a child that is open content. As a state, it says that a suffix has begun.
pub const OPEN: u32 = u32::MAX - 1;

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
    /// `xs:all`, whose counts say how often each leaf has come. It holds the leaves' particles.
    Free(Vec<Particle>),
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
    open: Option<OpenContent>,
    /// The names of the global elements, if a wildcard refuses those.
    defined: HashMap<Box<str>, Vec<NamespaceId>>,
    /// It has few names, and never one that fits two leaves at once, so any that fits is the one.
    is_scannable: bool,
}

impl ContentModel {
    pub fn new(tables: &Tables, particle: Particle) -> Self {
        Self::with_open_content(tables, particle, None)
    }

    pub fn with_open_content(tables: &Tables, particle: Particle, open: Option<OpenContent>) -> Self {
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
        let mut defined: HashMap<_, Vec<_>> = HashMap::default();
        let mut all_wildcards = wildcards.iter().map(|&(_, id)| id).chain(open.map(|open| open.wildcard));
        if all_wildcards.any(|id| tables[id].excluded.defined) {
            for element in tables.elements.iter().filter(|element| element.global) {
                defined.entry(element.name.local.as_str().into()).or_default().push(element.name.namespace);
            }
        }
        let order = if let Some(particles) = particles_of_all(tables, particle) {
            Order::Free(particles.to_vec())
        } else if automaton.width == 0 && leaves < u64::BITS {
            let states = || std::iter::once(START).chain(0..leaves);
            let follow =
                states().map(|from| bits((0..leaves).map(|to| automaton.follows(from, to)))).collect();
            Order::Table { follow, ends: bits(states().map(|state| automaton.accepts(state, &[]))) }
        } else {
            Order::General
        };
        let is_scannable = named.len() <= FEW_NAMES
            && open.is_none_or(|open| open.interleaved)
            && matches!(&order, Order::Table { follow, .. } if !has_rivals(&named, follow));
        Self { automaton, order, terms, named, by_local, wildcards, open, defined, is_scannable }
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

    /// Takes a child, and moves the state on. An element wins over a wildcard, and both over open content.
    pub fn advance(
        &self,
        tables: &Tables,
        at: &mut u32,
        counts: &mut Vec<u32>,
        start: usize,
        (namespace, local): (NamespaceId, &str),
    ) -> Result<Match, Progress> {
        let from = *at;
        for found in self.candidates(tables, from, namespace, local) {
            match self.step(from, found.leaf, counts, start) {
                Progress::Refused => continue,
                Progress::TooAmbiguous => return Err(Progress::TooAmbiguous),
                Progress::Taken => *at = found.leaf,
            }
            return Ok(found);
        }
        let open = self.open_content_at(from, &counts[start..]);
        let open = open
            .filter(|open| self.admits(tables, open.wildcard, namespace, local))
            .ok_or(Progress::Refused)?;
        if !open.interleaved {
            *at = OPEN;
            counts.truncate(start);
        }
        Ok(Match { leaf: OPEN, term: Term::Wildcard(open.wildcard) })
    }

    /// Its open content, if that could come next.
    pub fn open_content_at(&self, at: u32, counts: &[u32]) -> Option<OpenContent> {
        self.open.filter(|open| open.interleaved || self.accepts(at, counts))
    }

    /// Whether a wildcard of this model allows a name.
    pub fn admits(&self, tables: &Tables, wildcard: WildcardId, namespace: NamespaceId, local: &str) -> bool {
        let wildcard = &tables[wildcard];
        let is_defined = || self.defined.get(local).is_some_and(|all| all.contains(&namespace));
        wildcard.allows_name(namespace, local)
            && !(wildcard.excluded.defined && is_defined())
            && !(wildcard.excluded.siblings && self.declaration(namespace, local).is_some())
    }

    /// The first of its elements that has this name.
    pub fn declaration(&self, namespace: NamespaceId, local: &str) -> Option<ElementId> {
        let mut entries = self.indices(local).iter().map(|&index| &self.named[index]);
        entries
            .find(|entry| entry.namespace == namespace && *entry.local == *local)
            .map(|entry| entry.element)
    }

    /// The entries of `named` that may have this local name.
    fn indices(&self, local: &str) -> &[usize] {
        const IN_ORDER: [usize; FEW_NAMES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
        IN_ORDER
            .get(..self.named.len())
            .or_else(|| self.by_local.get(local).map(Vec::as_slice))
            .unwrap_or_default()
    }

    /// Every leaf that a name fits: elements before wildcards, and from `at` on before earlier ones.
    pub fn candidates<'a>(
        &'a self,
        tables: &'a Tables,
        at: u32,
        namespace: NamespaceId,
        local: &'a str,
    ) -> impl Iterator<Item = Match> + 'a {
        let is_earlier = move |leaf: u32| at != START && leaf < at;
        let elements = rotated(self.indices(local), move |&index| is_earlier(self.named[index].leaf))
            .map(|&index| &self.named[index])
            .filter(move |entry| entry.namespace == namespace && *entry.local == *local)
            .map(|entry| Match { leaf: entry.leaf, term: Term::Element(entry.element) });
        let wildcards = rotated(&self.wildcards, move |&(leaf, _)| is_earlier(leaf))
            .filter(move |(_, wildcard)| self.admits(tables, *wildcard, namespace, local))
            .map(|&(leaf, wildcard)| Match { leaf, term: Term::Wildcard(wildcard) });
        elements.chain(wildcards)
    }

    pub fn step(&self, at: u32, to: u32, counts: &mut Vec<u32>, start: usize) -> Progress {
        let taken = match &self.order {
            _ if at == OPEN => false,
            Order::Table { follow, .. } => follow[at.wrapping_add(1) as usize] >> to & 1 != 0,
            Order::General => return self.automaton.step(at, to, counts, start),
            Order::Free(particles) => {
                counts.resize(start + particles.len(), 0);
                let (count, Particle { min, max, .. }) =
                    (&mut counts[start + to as usize], particles[to as usize]);
                let has_room = max != Some(*count);
                // Without a maximum, counts past the minimum are all alike.
                *count += u32::from(*count < max.unwrap_or(min));
                has_room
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
        at != OPEN && !matches!(self.order, Order::Free(_)) && self.automaton.lies_ahead(at, to)
    }

    #[inline(always)]
    pub fn accepts(&self, at: u32, counts: &[u32]) -> bool {
        match &self.order {
            _ if at == OPEN => true,
            Order::Table { ends, .. } => ends >> at.wrapping_add(1) & 1 != 0,
            Order::Free(particles) if at != START => {
                particles.iter().zip(counts).all(|(particle, &count)| count >= particle.min)
            }
            Order::General | Order::Free(_) => self.automaton.accepts(at, counts),
        }
    }

    /// Whether a child for `leaf`, which may come next, would bring the content nearer to being complete.
    pub fn is_wanting(&self, at: u32, leaf: u32, counts: &[u32]) -> bool {
        match &self.order {
            Order::Free(particles) => counts.get(leaf as usize).unwrap_or(&0) < &particles[leaf as usize].min,
            Order::Table { .. } | Order::General => !self.is_optional(leaf) && leaf != at,
        }
    }

    pub fn is_optional(&self, leaf: u32) -> bool {
        self.automaton.is_optional(leaf)
    }

    /// The leaves that could come next.
    pub fn expected(&self, at: u32, counts: &[u32]) -> impl Iterator<Item = u32> {
        (0..self.terms.len() as u32).filter(move |&to| match &self.order {
            _ if at == OPEN => false,
            Order::Free(particles) => {
                particles[to as usize].max != Some(counts.get(to as usize).copied().unwrap_or(0))
            }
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

fn particles_of_all(tables: &Tables, mut particle: Particle) -> Option<&[Particle]> {
    while let Term::Group(group) = particle.term {
        match (&tables[group].compositor, &tables[group].particles[..]) {
            (Compositor::All, particles) => return Some(particles),
            (_, [only]) => particle = *only,
            _ => break,
        }
    }
    None
}
