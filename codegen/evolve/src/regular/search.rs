//! Finds the texts of a language: the shortest, or a random one.

use std::rc::Rc;

use fastrand::Rng;
use foldhash::HashSet;
use xsdkit_runtime::__private::chars::is_xml_char;

use super::{Node, Re, Regular, contains};

/// The characters that examples use where they can, best first.
const READABLE: &str = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._:+/";
/// How many steps of work count as one state.
const WORK_PER_STATE: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    Found(String),
    /// Proved: no text that XML can hold is in the language.
    Empty,
    PastLimit,
}

impl Search {
    pub fn found(self) -> Option<String> {
        if let Self::Found(text) = self { Some(text) } else { None }
    }
}

impl Regular {
    fn sets_of(&self, re: Re) -> Vec<usize> {
        let (mut seen, mut pending, mut sets) = (HashSet::default(), vec![re], Vec::new());
        while let Some(re) = pending.pop() {
            match self.node(re) {
                _ if !seen.insert(re) => {}
                Node::Nothing | Node::Empty => {}
                Node::Set(set) => sets.push(*set),
                Node::Concat(first, rest) => pending.extend([first, rest]),
                Node::Or(parts) | Node::And(parts) => pending.extend_from_slice(parts),
                Node::Not(inner) | Node::Repeat(inner, ..) => pending.push(*inner),
                Node::Replaced(inner) | Node::Collapsed(inner, _) => pending.push(*inner),
            }
        }
        sets.sort_unstable();
        sets
    }

    /// One character of each kind that `re` tells apart, the most readable first.
    fn alphabet(&mut self, re: Re) -> Rc<[char]> {
        let indices = self.sets_of(re);
        if let Some(known) = self.alphabets.get(&indices) {
            return known.clone();
        }
        let sets = || indices.iter().map(|&index| &self.sets[index]);
        // Every kind starts at the edge of some range, or of a gap in the characters of XML.
        let edges = sets().flat_map(|set| set.iter()).flat_map(|r| [r.start() as u32, r.end() as u32 + 1]);
        let mut edges: Vec<_> = edges.chain([0x7F, 0xE000, 0x10000]).filter_map(char::from_u32).collect();
        edges.sort_unstable_by_key(|&c| (!c.is_alphanumeric(), c));
        edges.dedup();
        let mut kinds = HashSet::default();
        let is_new_kind = |&c: &char| {
            let members: Vec<u32> =
                (0..).zip(sets()).filter(|(_, set)| contains(set, c)).map(|m| m.0).collect();
            kinds.insert((members, super::is_space(c).then_some(c)))
        };
        let all =
            READABLE.chars().chain('!'..='~').chain([' ', '\u{E9}']).chain(edges).chain(['\n', '\t', '\r']);
        let alphabet: Rc<[char]> = all.filter(|&c| is_xml_char(c)).filter(is_new_kind).collect();
        self.alphabets.insert(indices, alphabet.clone());
        alphabet
    }

    /// The shortest text of `re`, if one shows within about `states` states.
    pub fn shortest(&mut self, re: Re, states: usize) -> Search {
        let alphabet = self.alphabet(re);
        self.search(re, &alphabet, states)
    }

    /// The shortest text of `re` that is all printable ASCII, with no spaces.
    pub fn shortest_plain(&mut self, re: Re, states: usize) -> Option<String> {
        let alphabet: Vec<_> = self.alphabet(re).iter().copied().filter(char::is_ascii_graphic).collect();
        self.search(re, &alphabet, states).found()
    }

    fn search(&mut self, start: Re, alphabet: &[char], states: usize) -> Search {
        let most_work = self.work.saturating_add(states.saturating_mul(WORK_PER_STATE));
        // Each with the index of the one before it, and the character between them.
        let mut reached = vec![(start, 0, ' ')];
        let mut seen = HashSet::from_iter([start, Re::NOTHING]);
        let mut next = 0;
        while let Some(&(re, ..)) = reached.get(next) {
            if self.is_nullable(re) {
                let trail = std::iter::successors(Some(next), |&at| Some(reached[at].1));
                let backwards: Vec<_> = trail.take_while(|&at| at > 0).map(|at| reached[at].2).collect();
                return Search::Found(backwards.into_iter().rev().collect());
            }
            if next > states || self.work > most_work {
                return Search::PastLimit;
            }
            for &c in alphabet {
                let after = self.derive(re, c);
                if seen.insert(after) {
                    reached.push((after, next, c));
                }
            }
            next += 1;
        }
        Search::Empty
    }

    /// A text of `re`, of at least `length` characters if the walk gets that far. It prefers ASCII.
    pub fn random(&mut self, re: Re, length: usize, rng: &mut Rng, states: usize) -> Option<String> {
        let alphabet = self.alphabet(re);
        let (mut text, mut trail, mut at) = (String::new(), Vec::new(), re);
        while trail.len() < length || (!self.is_nullable(at) && trail.len() < length + 40) {
            let mut letters: Vec<_> = READABLE.chars().filter(char::is_ascii_alphanumeric).collect();
            letters.retain(|_| rng.u8(..3) == 0);
            letters.extend(alphabet.iter().filter(|c| c.is_ascii_graphic()));
            rng.shuffle(&mut letters);
            let others = alphabet.iter().copied().filter(|_| !self.is_nullable(at)).collect::<Vec<_>>();
            let Some(c) = letters.into_iter().chain(others).find(|&c| self.derive(at, c) != Re::NOTHING)
            else {
                break;
            };
            trail.push(at);
            text.push(c);
            at = self.derive(at, c);
        }
        // An intersection can be empty without showing it, so the walk may have to back up.
        loop {
            match self.search(at, &alphabet, states) {
                Search::Found(rest) => return Some(text + &rest),
                Search::PastLimit => return None,
                Search::Empty => at = trail.pop()?,
            }
            text.pop();
        }
    }
}
