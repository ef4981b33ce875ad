//! Regular languages over characters, with intersection and complement.
//!
//! An expression's derivative by a character is what may follow that character, so expressions
//! are the states of a deterministic automaton that is built only as far as it is explored. Counts
//! such as `{1,4000}` stay numbers, and a set such as `\w` stays one set.

mod pattern;
mod search;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use foldhash::HashMap;
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

pub(crate) use search::Search;

use crate::tables::Whitespace;

/// The maximum of a count that has none.
pub(crate) const UNBOUNDED: u64 = u64::MAX;

/// An expression in a [`Regular`]. Equal expressions have equal indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Re(u32);

impl Re {
    pub const NOTHING: Self = Self(0);
    /// Only the empty text.
    pub const EMPTY: Self = Self(1);
    pub const ANYTHING: Self = Self(2);
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    Nothing,
    Empty,
    Set(usize),
    Concat(Re, Re),
    Or(Rc<[Re]>),
    And(Rc<[Re]>),
    Not(Re),
    Repeat(Re, u64, u64),
    /// The texts that match once their tabs and line ends are spaces.
    Replaced(Re),
    /// The texts that match once their white space is collapsed.
    Collapsed(Re, Collapsing),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Collapsing {
    AtStart,
    InWord,
    /// A space is owed if another word follows.
    AfterWord,
}

pub(crate) struct Regular {
    /// Each with whether it matches the empty text.
    nodes: Vec<(Node, bool)>,
    indices: HashMap<Node, Re>,
    sets: Vec<ClassUnicode>,
    set_indices: HashMap<Vec<(char, char)>, usize>,
    derivatives: HashMap<(Re, char), Re>,
    patterns: HashMap<String, Option<Re>>,
    alphabets: HashMap<Vec<usize>, Rc<[char]>>,
    /// Grows with the time and memory spent.
    work: usize,
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r')
}

fn contains(set: &ClassUnicode, c: char) -> bool {
    let ranges = set.ranges();
    ranges.get(ranges.partition_point(|range| range.end() < c)).is_some_and(|range| range.start() <= c)
}

fn class(ranges: impl IntoIterator<Item = (char, char)>) -> ClassUnicode {
    ClassUnicode::new(ranges.into_iter().map(|(low, high)| ClassUnicodeRange::new(low, high)))
}

impl Regular {
    pub fn new() -> Self {
        let (nodes, indices, sets, set_indices, derivatives, patterns, alphabets) = Default::default();
        let mut regular =
            Self { nodes, indices, sets, set_indices, derivatives, patterns, alphabets, work: 0 };
        for node in [Node::Nothing, Node::Empty, Node::Not(Re::NOTHING)] {
            regular.intern(node);
        }
        regular
    }

    fn intern(&mut self, node: Node) -> Re {
        self.work += 1;
        if let Some(&known) = self.indices.get(&node) {
            return known;
        }
        let is_nullable = match &node {
            Node::Nothing | Node::Set(_) => false,
            Node::Empty => true,
            Node::Concat(first, rest) => self.is_nullable(*first) && self.is_nullable(*rest),
            Node::Or(parts) => parts.iter().any(|&part| self.is_nullable(part)),
            Node::And(parts) => parts.iter().all(|&part| self.is_nullable(part)),
            Node::Not(inner) => !self.is_nullable(*inner),
            Node::Repeat(_, min, _) => *min == 0,
            Node::Replaced(inner) | Node::Collapsed(inner, _) => self.is_nullable(*inner),
        };
        let re = Re(self.nodes.len() as u32);
        self.nodes.push((node.clone(), is_nullable));
        self.indices.insert(node, re);
        re
    }

    fn node(&self, re: Re) -> &Node {
        &self.nodes[re.0 as usize].0
    }

    fn is_nullable(&self, re: Re) -> bool {
        self.nodes[re.0 as usize].1
    }

    fn set(&mut self, set: &ClassUnicode) -> Re {
        let ranges = set.iter().map(|range| (range.start(), range.end())).collect();
        let index = *self.set_indices.entry(ranges).or_insert_with(|| {
            self.sets.push(set.clone());
            self.sets.len() - 1
        });
        self.intern(Node::Set(index))
    }

    /// One character from `low` to `high`.
    pub fn range(&mut self, low: char, high: char) -> Re {
        if low > high { Re::NOTHING } else { self.set(&class([(low, high)])) }
    }

    pub fn literal(&mut self, text: &str) -> Re {
        let letters: Vec<_> = text.chars().map(|c| self.range(c, c)).collect();
        self.concat(&letters)
    }

    pub fn concat(&mut self, parts: &[Re]) -> Re {
        parts.iter().rev().fold(Re::EMPTY, |rest, &first| match (first, rest) {
            (Re::NOTHING, _) | (_, Re::NOTHING) => Re::NOTHING,
            (Re::EMPTY, only) | (only, Re::EMPTY) => only,
            _ => self.intern(Node::Concat(first, rest)),
        })
    }

    pub fn or(&mut self, parts: &[Re]) -> Re {
        self.combine(parts, false)
    }

    pub fn and(&mut self, parts: &[Re]) -> Re {
        self.combine(parts, true)
    }

    /// Flattens and sorts the parts, without which derivatives would never repeat.
    fn combine(&mut self, parts: &[Re], is_and: bool) -> Re {
        let (neutral, absorbing) =
            if is_and { (Re::ANYTHING, Re::NOTHING) } else { (Re::NOTHING, Re::ANYTHING) };
        let mut flat = Vec::new();
        for &part in parts.iter().filter(|&&part| part != neutral) {
            match (self.node(part), is_and) {
                (Node::And(inner), true) | (Node::Or(inner), false) => flat.extend_from_slice(inner),
                _ => flat.push(part),
            }
        }
        self.work += flat.len();
        flat.sort_unstable();
        flat.dedup();
        let absorbs = |part: &Re| {
            *part == absorbing || matches!(self.node(*part), Node::Not(of) if flat.binary_search(of).is_ok())
        };
        match flat[..] {
            _ if flat.iter().any(absorbs) => absorbing,
            [] => neutral,
            [only] => only,
            _ => self.intern(if is_and { Node::And(flat.into()) } else { Node::Or(flat.into()) }),
        }
    }

    pub fn not(&mut self, re: Re) -> Re {
        match *self.node(re) {
            Node::Not(inner) => inner,
            _ => self.intern(Node::Not(re)),
        }
    }

    pub fn minus(&mut self, re: Re, excluded: Re) -> Re {
        let others = self.not(excluded);
        self.and(&[re, others])
    }

    pub fn repeat(&mut self, re: Re, min: u64, max: u64) -> Re {
        if min > max {
            return Re::NOTHING;
        }
        let min = if self.is_nullable(re) { 0 } else { min };
        match (re, min, max) {
            (Re::NOTHING, 1.., _) => Re::NOTHING,
            (Re::NOTHING | Re::EMPTY, ..) | (.., 0) => Re::EMPTY,
            (_, 1, 1) => re,
            _ => self.intern(Node::Repeat(re, min, max)),
        }
    }

    /// The texts that match `re` once their white space is treated as `rule` says.
    pub fn before_normalizing(&mut self, re: Re, rule: Whitespace) -> Re {
        match rule {
            Whitespace::Preserve => re,
            Whitespace::Replace => self.wrap(re, Node::Replaced),
            Whitespace::Collapse => self.wrap(re, |re| Node::Collapsed(re, Collapsing::AtStart)),
        }
    }

    fn wrap(&mut self, re: Re, node: impl FnOnce(Re) -> Node) -> Re {
        if matches!(re, Re::NOTHING | Re::ANYTHING) { re } else { self.intern(node(re)) }
    }

    pub fn matches(&mut self, re: Re, text: &str) -> bool {
        let rest = text.chars().fold(re, |re, c| self.derive(re, c));
        self.is_nullable(rest)
    }

    fn derive(&mut self, re: Re, c: char) -> Re {
        self.work += 1;
        if let Some(&known) = self.derivatives.get(&(re, c)) {
            return known;
        }
        let derivative = match self.node(re).clone() {
            Node::Nothing | Node::Empty => return Re::NOTHING,
            Node::Set(set) => return if contains(&self.sets[set], c) { Re::EMPTY } else { Re::NOTHING },
            Node::Concat(..) => self.derive_concat(re, c),
            Node::Or(parts) | Node::And(parts) => {
                let parts: Vec<_> = parts.iter().map(|&part| self.derive(part, c)).collect();
                self.combine(&parts, matches!(self.node(re), Node::And(_)))
            }
            Node::Not(inner) => {
                let inner = self.derive(inner, c);
                self.not(inner)
            }
            Node::Repeat(inner, min, max) => match self.derive(inner, c) {
                Re::NOTHING => Re::NOTHING,
                first => {
                    let rest = self.repeat(inner, min.saturating_sub(1), max - u64::from(max != UNBOUNDED));
                    self.concat(&[first, rest])
                }
            },
            Node::Replaced(inner) => {
                let inner = self.derive(inner, if is_space(c) { ' ' } else { c });
                self.wrap(inner, Node::Replaced)
            }
            Node::Collapsed(_, Collapsing::AtStart) if is_space(c) => re,
            Node::Collapsed(inner, _) if is_space(c) => {
                self.intern(Node::Collapsed(inner, Collapsing::AfterWord))
            }
            Node::Collapsed(inner, at) => {
                let inner = if at == Collapsing::AfterWord { self.derive(inner, ' ') } else { inner };
                let inner = self.derive(inner, c);
                self.wrap(inner, |inner| Node::Collapsed(inner, Collapsing::InWord))
            }
        };
        self.derivatives.insert((re, c), derivative);
        derivative
    }

    /// A loop, since a pattern may have more atoms in a row than the stack has room for.
    fn derive_concat(&mut self, mut re: Re, c: char) -> Re {
        let mut ways = Vec::new();
        while let Node::Concat(first, rest) = *self.node(re) {
            let begun = self.derive(first, c);
            ways.push(self.concat(&[begun, rest]));
            re = if self.is_nullable(first) { rest } else { Re::NOTHING };
        }
        ways.push(self.derive(re, c));
        self.or(&ways)
    }
}
