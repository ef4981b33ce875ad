//! Says whether one leaf of a content model may follow another.
//!
//! This is Glushkov's position automaton with counters, but its transitions are never listed:
//! each is decided from the particle tree. So its size is linear, whatever the occurrence bounds.

use crate::tables::{Compositor, Particle, Tables, Term};

/// The state before any child.
pub const START: u32 = u32::MAX;
/// How many ways of counting the children so far may be kept open.
const MOST_READINGS: usize = 256;

/// The outcome of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Taken,
    Refused,
    TooAmbiguous,
}

struct Node {
    parent: usize,
    depth: usize,
    /// 0 if the body may be empty, since empty rounds then make up any shortfall.
    min: u32,
    max: Option<u32>,
    is_sequence: bool,
    nullable: bool,
    /// How many earlier siblings cannot be empty.
    required_before: u32,
    /// The least depth of an ancestor that may start with it, and of one that may end with it.
    opens_from: usize,
    closes_from: usize,
    /// Its place in a reading, if its bounds need counting.
    slot: Option<usize>,
}

impl Node {
    fn repeats(&self) -> bool {
        self.max != Some(1)
    }
}

/// A *reading* holds, for each counted ancestor of the current leaf, which round it is in.
/// Nested bounds can leave several readings open, so `counts` holds `width` numbers for each.
pub(super) struct Automaton {
    nodes: Vec<Node>,
    leaves: Vec<usize>,
    pub width: usize,
}

/// A way from one leaf to the next: on within the sequence `pivot`, or round `pivot` again.
#[derive(Clone, Copy)]
struct Route {
    pivot: usize,
    repeat: bool,
}

impl Automaton {
    /// Also returns the term of each leaf.
    pub fn new(tables: &Tables, root: Particle) -> (Self, Vec<Term>) {
        let mut automaton = Self { nodes: Vec::new(), leaves: Vec::new(), width: 0 };
        let mut terms = Vec::new();
        automaton.add(tables, root, 0, 0, &mut terms);
        let mut required_children = vec![0; automaton.nodes.len()];
        for node in automaton.nodes.iter_mut().skip(1) {
            node.required_before = required_children[node.parent];
            required_children[node.parent] += u32::from(!node.nullable);
        }
        let mut slots_used = vec![0; automaton.nodes.len()];
        for index in 0..automaton.nodes.len() {
            let parent = &automaton.nodes[automaton.nodes[index].parent];
            let (ordered, opens_from, closes_from) =
                (parent.is_sequence, parent.opens_from, parent.closes_from);
            let node = &mut automaton.nodes[index];
            if index > 0 {
                let required_after =
                    required_children[node.parent] - node.required_before - u32::from(!node.nullable);
                node.opens_from = if ordered && node.required_before > 0 { node.depth } else { opens_from };
                node.closes_from = if ordered && required_after > 0 { node.depth } else { closes_from };
            }
            let counted = node.min > 1 || node.max.is_some_and(|max| max > 1);
            node.slot = counted.then_some(slots_used[node.parent]);
            slots_used[index] = slots_used[node.parent] + usize::from(counted);
        }
        automaton.width = slots_used.into_iter().max().unwrap_or(0);
        (automaton, terms)
    }

    /// Returns whether the particle may be empty. The loader bounds the depth of groups.
    fn add(
        &mut self,
        tables: &Tables,
        particle: Particle,
        parent: usize,
        depth: usize,
        terms: &mut Vec<Term>,
    ) -> bool {
        let index = self.nodes.len();
        let Particle { min, max, term } = particle;
        self.nodes.push(Node {
            parent,
            depth,
            min,
            max,
            is_sequence: false,
            nullable: min == 0,
            required_before: 0,
            opens_from: 0,
            closes_from: 0,
            slot: None,
        });
        if let Term::Group(group) = term {
            let group = &tables[group];
            let children =
                group.particles.iter().map(|child| self.add(tables, *child, index, depth + 1, terms));
            let nullable_children = children.filter(|&nullable| nullable).count();
            let node = &mut self.nodes[index];
            node.is_sequence = group.compositor == Compositor::Sequence;
            let body_is_nullable = match group.compositor {
                Compositor::Choice => nullable_children > 0,
                Compositor::Sequence | Compositor::All => nullable_children == group.particles.len(),
            };
            if body_is_nullable {
                (node.min, node.nullable) = (0, true);
            }
        } else {
            self.leaves.push(index);
            terms.push(term);
        }
        self.nodes[index].nullable
    }

    pub fn may_be_empty(&self) -> bool {
        self.nodes[0].nullable
    }

    pub fn is_optional(&self, leaf: u32) -> bool {
        self.leaf(leaf).nullable
    }

    fn leaf(&self, leaf: u32) -> &Node {
        &self.nodes[self.leaves[leaf as usize]]
    }

    /// `node` and its ancestors, upwards.
    fn chain(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| (node > 0).then(|| self.nodes[node].parent))
    }

    /// The nearest common ancestor of two leaves, and its children that lead to each.
    fn fork(&self, from: u32, to: u32) -> (usize, usize, usize) {
        let (mut a, mut b) = (self.leaves[from as usize], self.leaves[to as usize]);
        let (mut under_a, mut under_b) = (a, b);
        // Nodes are in preorder, so the later of two is never the other's ancestor.
        while a != b {
            if a > b {
                (under_a, a) = (a, self.nodes[a].parent);
            } else {
                (under_b, b) = (b, self.nodes[b].parent);
            }
        }
        (a, under_a, under_b)
    }

    /// Whether `to` could come after `from` with enough other children between them.
    pub fn lies_ahead(&self, from: u32, to: u32) -> bool {
        if from == START {
            return true;
        }
        let (fork, ..) = self.fork(from, to);
        (from < to && self.nodes[fork].is_sequence)
            || self.chain(fork).any(|node| self.nodes[node].max.is_none())
    }

    fn routes(&self, from: u32, to: u32) -> impl Iterator<Item = Route> {
        let (fork, under_from, under_to) = self.fork(from, to);
        let reach = self.leaf(from).closes_from.max(self.leaf(to).opens_from);
        let (left, entered) = (&self.nodes[under_from], &self.nodes[under_to]);
        let onward = from < to
            && self.nodes[fork].is_sequence
            && reach <= left.depth
            && entered.required_before == left.required_before + u32::from(!left.nullable);
        let loops = self.chain(fork).take_while(move |&node| reach <= self.nodes[node].depth);
        let loops =
            loops.filter(|&node| self.nodes[node].repeats()).map(|pivot| Route { pivot, repeat: true });
        onward.then_some(Route { pivot: fork, repeat: false }).into_iter().chain(loops)
    }

    /// Whether `to` may follow `from`, counts aside.
    pub fn follows(&self, from: u32, to: u32) -> bool {
        if from == START { self.leaf(to).opens_from == 0 } else { self.routes(from, to).next().is_some() }
    }

    /// The counted ancestors of a leaf, itself included, upwards.
    fn counted(&self, leaf: u32) -> impl Iterator<Item = (&Node, usize)> {
        self.chain(self.leaves[leaf as usize])
            .filter_map(|node| Some((&self.nodes[node], self.nodes[node].slot?)))
    }

    /// Replaces the readings at `counts[start..]` with those after a step, if it can be taken.
    pub fn step(&self, from: u32, to: u32, counts: &mut Vec<u32>, start: usize) -> Progress {
        if self.width == 0 || from == START {
            if !self.follows(from, to) {
                return Progress::Refused;
            }
            self.restart(counts, start);
            return Progress::Taken;
        }
        let end = counts.len();
        for route in self.routes(from, to) {
            for reading in (start..end).step_by(self.width) {
                counts.extend_from_within(reading..reading + self.width);
                let new = counts.len() - self.width;
                if self.follow_route(from, route, &mut counts[new..]) {
                    self.keep_unless_dominated(to, counts, end);
                } else {
                    counts.truncate(new);
                }
            }
        }
        match (counts.len() - end) / self.width {
            0 => Progress::Refused,
            readings => {
                counts.drain(start..end);
                if readings > MOST_READINGS { Progress::TooAmbiguous } else { Progress::Taken }
            }
        }
    }

    /// Makes `counts[start..]` the one reading in which every ancestor is in its first round.
    pub fn restart(&self, counts: &mut Vec<u32>, start: usize) {
        counts.truncate(start);
        counts.resize(start + self.width, 1);
    }

    fn follow_route(&self, from: u32, route: Route, reading: &mut [u32]) -> bool {
        let pivot = &self.nodes[route.pivot];
        for (left, slot) in self.counted(from).take_while(|(node, _)| node.depth > pivot.depth) {
            if std::mem::replace(&mut reading[slot], 1) < left.min {
                return false;
            }
        }
        if let Some(slot) = pivot.slot.filter(|_| route.repeat) {
            match pivot.max {
                Some(max) if reading[slot] >= max => return false,
                Some(_) => reading[slot] += 1,
                None => reading[slot] = reading[slot].saturating_add(1).min(pivot.min.max(1)),
            }
        }
        true
    }

    /// Sorts out the last reading against those in `counts[start..]` before it.
    fn keep_unless_dominated(&self, leaf: u32, counts: &mut Vec<u32>, start: usize) {
        // Once the minimum is met, fewer rounds leave more room. With no maximum, more are never worse.
        let dominates = |counts: &[u32], a: usize, b: usize| {
            self.counted(leaf).all(|(node, slot)| {
                let (a, b) = (counts[a + slot], counts[b + slot]);
                a == b || if node.max.is_some() { a < b && a >= node.min } else { a > b }
            })
        };
        let mut other = start;
        while other < counts.len() - self.width {
            let new = counts.len() - self.width;
            if dominates(counts, other, new) {
                return counts.truncate(new);
            } else if dominates(counts, new, other) {
                counts.drain(other..other + self.width);
            } else {
                other += self.width;
            }
        }
    }

    /// Whether the content may end at `leaf`.
    pub fn accepts(&self, leaf: u32, counts: &[u32]) -> bool {
        if leaf == START {
            return self.may_be_empty();
        }
        let suffices = |reading: &[u32]| self.counted(leaf).all(|(node, slot)| reading[slot] >= node.min);
        self.leaf(leaf).closes_from == 0 && (self.width == 0 || counts.chunks(self.width).any(suffices))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::{ElementId, Group, GroupId};

    /// A random particle whose leaves are the letters from `a`, and the same as a regular expression.
    fn random_particle(
        rng: &mut fastrand::Rng,
        tables: &mut Tables,
        leaves: &mut u8,
        depth: u32,
    ) -> (Particle, String) {
        let min = rng.choice([0, 1, 1, 2, 3]).unwrap();
        let max = rng.choice([Some(min.max(1)), Some(min.max(1)), Some(min + 2), None]).unwrap();
        let (term, body) = if depth == 0 || rng.u8(..3) == 0 {
            *leaves += 1;
            (Term::Element(ElementId(0)), char::from(b'a' + *leaves - 1).to_string())
        } else {
            let (particles, parts): (Vec<_>, Vec<_>) =
                (0..rng.u8(1..3)).map(|_| random_particle(rng, tables, leaves, depth - 1)).unzip();
            let (compositor, joint) =
                rng.choice([(Compositor::Sequence, ""), (Compositor::Choice, "|")]).unwrap();
            tables.groups.push(Group { name: None, compositor, particles });
            (Term::Group(GroupId(tables.groups.len() as u32 - 1)), parts.join(joint))
        };
        (
            Particle { min, max, term },
            format!("(?:{body}){{{min},{}}}", max.map_or(String::new(), |max| max.to_string())),
        )
    }

    #[test]
    fn agrees_with_a_regular_expression_engine() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..300 {
            let (mut tables, mut leaves) = (Tables::default(), 0);
            let (particle, pattern) = random_particle(&mut rng, &mut tables, &mut leaves, 3);
            let oracle = regex::Regex::new(&format!("^{pattern}$")).unwrap();
            let (automaton, _) = Automaton::new(&tables, particle);
            for _ in 0..10 {
                let (mut word, mut at, mut counts) = (String::new(), START, Vec::new());
                for _ in 0..25 {
                    assert_eq!(automaton.accepts(at, &counts), oracle.is_match(&word), "{word} in {pattern}");
                    accepted += usize::from(oracle.is_match(&word));
                    let next = rng.u8(..leaves);
                    word.push(char::from(b'a' + next));
                    if automaton.step(at, next.into(), &mut counts, 0) == Progress::Taken {
                        at = next.into();
                    } else {
                        assert!(!oracle.is_match(&word), "{word} in {pattern}");
                        word.pop();
                    }
                }
            }
        }
        assert!(accepted > 10_000);
    }

    #[test]
    fn large_nested_bounds_keep_few_readings() {
        let inner = Particle { min: 1, max: Some(1_000_000), term: Term::Element(ElementId(0)) };
        let group = Group { name: None, compositor: Compositor::Sequence, particles: vec![inner] };
        let tables = Tables { groups: vec![group], ..Tables::default() };
        let (automaton, _) = Automaton::new(&tables, Particle { term: Term::Group(GroupId(0)), ..inner });
        let mut counts = Vec::new();
        for at in std::iter::once(START).chain([0; 5000]) {
            assert_eq!(automaton.step(at, 0, &mut counts, 0), Progress::Taken);
            assert!(counts.len() <= 4);
        }
    }
}
