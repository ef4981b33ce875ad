//! Puts the children of a faulty element into an order that its content model can hold.
//!
//! Like a generated type, this asks of a particle only whether it is optional and whether it
//! repeats. So a child is never left out for being one more than `maxOccurs="5"` allows.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::tables::{Compositor, Particle, Tables, Term};

/// A child, with the leaf that the validator matched it to.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub node: u32,
    pub leaf: u32,
    /// It cannot be kept. It still holds its place, so that its neighbours stay in their own
    /// rounds of a repeated group.
    pub is_lost: bool,
}

/// A particle, with its groups expanded.
pub(super) struct Part {
    may_be_empty: bool,
    repeats: bool,
    leaves: Range<u32>,
    /// `None` for a leaf.
    compositor: Option<Compositor>,
    parts: Vec<Part>,
}

impl Part {
    /// The loader bounds the depth of groups.
    pub fn new(tables: &Tables, particle: Particle, first_leaf: u32) -> Self {
        let (may_be_empty, repeats) = (particle.min == 0, particle.max != Some(1));
        let leaves = first_leaf..first_leaf + 1;
        let mut part = Self { may_be_empty, repeats, leaves, compositor: None, parts: Vec::new() };
        if let Term::Group(group) = particle.term {
            (part.compositor, part.leaves.end) = (Some(tables[group].compositor), first_leaf);
            for &particle in &tables[group].particles {
                let inner = Self::new(tables, particle, part.leaves.end);
                part.leaves.end = inner.leaves.end;
                part.parts.push(inner);
            }
            part.may_be_empty |= match tables[group].compositor {
                Compositor::Choice => part.parts.iter().any(|inner| inner.may_be_empty),
                Compositor::Sequence | Compositor::All => part.parts.iter().all(|inner| inner.may_be_empty),
            };
        }
        part
    }

    /// The nodes to keep, in their new order. The error is a required leaf that has no child.
    pub fn arrange(&self, children: &[Child]) -> Result<Vec<u32>, u32> {
        let (mut kept, mut missing) = (Vec::new(), self.leaves.start);
        let rounds =
            if self.repeats && !children.is_empty() { self.rounds(children) } else { vec![children] };
        for round in rounds.into_iter().filter(|round| !(round.is_empty() && self.may_be_empty)) {
            match self.arrange_round(round) {
                Ok(nodes) => kept.extend(nodes),
                Err(leaf) => missing = leaf,
            }
        }
        if kept.is_empty() && !self.may_be_empty { Err(missing) } else { Ok(kept) }
    }

    fn arrange_round(&self, children: &[Child]) -> Result<Vec<u32>, u32> {
        let Some(compositor) = self.compositor else {
            let first = children.iter().find(|child| !child.is_lost);
            return first.map(|child| vec![child.node]).ok_or(self.leaves.start);
        };
        let mut sorted = children.to_vec();
        sorted.sort_by_key(|child| self.index_of(child.leaf));
        if compositor == Compositor::Choice {
            // The branch that keeps the most wins, and of equals the first in the document.
            let branches = sorted.chunk_by(|a, b| self.index_of(a.leaf) == self.index_of(b.leaf));
            let outcomes =
                branches.map(|own| (self.parts[self.index_of(own[0].leaf)].arrange(own), own[0].node));
            let best = outcomes.min_by_key(|(outcome, node)| {
                (std::cmp::Reverse(outcome.as_ref().map_or(0, Vec::len)), *node)
            });
            return best.map_or(Err(self.leaves.start), |(outcome, _)| outcome);
        }
        let (mut kept, mut rest) = (Vec::new(), &sorted[..]);
        for part in &self.parts {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|child| child.leaf < part.leaves.end));
            kept.extend(part.arrange(own)?);
        }
        if compositor == Compositor::All {
            kept.sort_unstable();
        }
        Ok(kept)
    }

    /// Cuts the children of a repeated part into its occurrences.
    fn rounds<'c>(&self, children: &'c [Child]) -> Vec<&'c [Child]> {
        let (mut rounds, mut start, mut seen) = (Vec::new(), 0, BTreeSet::new());
        for (index, child) in children.iter().enumerate() {
            // A child that only comes late stays in its round, unless it could be the start of another.
            let starts_another = |previous: &Child| {
                !self.round_goes_on(previous.leaf, child.leaf)
                    && self.may_start_with(child.leaf)
                    && self.is_complete(&seen)
            };
            let is_second = seen.contains(&child.leaf) && !self.repeats_inside(child.leaf);
            if is_second || children[..index].last().is_some_and(starts_another) {
                rounds.push(&children[start..index]);
                start = index;
                seen.clear();
            }
            seen.insert(child.leaf);
        }
        rounds.push(&children[start..]);
        rounds
    }

    /// Which of its parts has `leaf`.
    fn index_of(&self, leaf: u32) -> usize {
        self.parts.partition_point(|part| part.leaves.end <= leaf)
    }

    /// Whether `to` can come some time after `from` within one occurrence.
    fn round_goes_on(&self, from: u32, to: u32) -> bool {
        let (a, b) = (self.index_of(from), self.index_of(to));
        match self.parts.get(a) {
            Some(part) if a == b => part.repeats || part.round_goes_on(from, to),
            _ => a < b && self.compositor == Some(Compositor::Sequence),
        }
    }

    fn repeats_inside(&self, leaf: u32) -> bool {
        self.parts.get(self.index_of(leaf)).is_some_and(|part| part.repeats || part.repeats_inside(leaf))
    }

    fn may_start_with(&self, leaf: u32) -> bool {
        let (before, rest) = self.parts.split_at(self.index_of(leaf));
        rest.first().is_none_or(|part| part.may_start_with(leaf))
            && (self.compositor != Some(Compositor::Sequence) || before.iter().all(|part| part.may_be_empty))
    }

    /// Whether one occurrence that has the leaves `seen` lacks nothing.
    fn is_complete(&self, seen: &BTreeSet<u32>) -> bool {
        let is_seen = |part: &Self| seen.range(part.leaves.clone()).next().is_some();
        match self.compositor {
            None => true,
            Some(Compositor::Choice) => self.parts.iter().any(|part| is_seen(part) && part.is_complete(seen)),
            Some(Compositor::Sequence | Compositor::All) => self
                .parts
                .iter()
                .all(|part| if is_seen(part) { part.is_complete(seen) } else { part.may_be_empty }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{ContentModel, Progress, START};
    use crate::tables::{Group, GroupId, Process, Wildcard, WildcardId};

    /// Reads a model such as `(a[bc]*)?`, where `[..]` is a choice and the leaves are `a`, `b`, ...
    fn particle(text: &mut std::iter::Peekable<std::str::Chars>, tables: &mut Tables) -> Particle {
        let term = match text.next().unwrap() {
            open @ ('(' | '[') => {
                let mut particles = Vec::new();
                while text.next_if(|c| ")]".contains(*c)).is_none() {
                    particles.push(particle(text, tables));
                }
                let compositor = if open == '(' { Compositor::Sequence } else { Compositor::Choice };
                tables.groups.push(Group { name: None, compositor, particles });
                Term::Group(GroupId(tables.groups.len() as u32 - 1))
            }
            _ => Term::Wildcard(WildcardId(0)),
        };
        let mark = text.next_if(|c| "?*+".contains(*c));
        let min = u32::from(matches!(mark, None | Some('+')));
        Particle { min, max: matches!(mark, None | Some('?')).then_some(1), term }
    }

    fn model(text: &str) -> (Part, ContentModel) {
        let wildcard = Wildcard::any(Process::Skip);
        let mut tables = Tables { wildcards: vec![wildcard], ..Tables::default() };
        let particle = particle(&mut text.chars().peekable(), &mut tables);
        (Part::new(&tables, particle, 0), ContentModel::new(&tables, particle))
    }

    /// A capital is a child that is lost.
    fn children(word: &str) -> Vec<Child> {
        let child = |(node, letter): (u32, u8)| Child {
            node,
            leaf: (letter.to_ascii_lowercase() - b'a').into(),
            is_lost: letter.is_ascii_uppercase(),
        };
        (0..).zip(word.bytes()).map(child).collect()
    }

    #[test]
    fn children_keep_to_their_rounds() {
        let cases: [(_, _, Result<&[u32], u32>); 13] = [
            ("(abc)", "cab", Ok(&[1, 2, 0])),
            ("(a*b)", "aba", Ok(&[0, 2, 1])),
            ("(ab)", "aab", Ok(&[0, 2])),
            ("(ab)", "Aab", Ok(&[1, 2])),
            ("(ab)", "aB", Err(1)),
            ("(a(bc)?)", "ab", Ok(&[0])),
            ("[a(bc)]", "abc", Ok(&[1, 2])),
            ("[ab]", "ba", Ok(&[0])),
            ("(ab)*", "baba", Ok(&[1, 0, 3, 2])),
            ("(ab)*", "aab", Ok(&[1, 2])),
            ("(ab)*", "aBAbab", Ok(&[4, 5])),
            ("(ab?c?)+", "acbab", Ok(&[0, 2, 1, 3, 4])),
            ("(ab)+", "b", Err(0)),
        ];
        for (text, word, expected) in cases {
            assert_eq!(
                model(text).0.arrange(&children(word)),
                expected.map(<[u32]>::to_vec),
                "{word} in {text}"
            );
        }
    }

    fn random_model(rng: &mut fastrand::Rng, depth: u8, leaves: &mut u8) -> String {
        let mark = rng.choice(["", "", "?", "*", "+"]).unwrap();
        if depth == 0 || rng.u8(..4) == 0 {
            *leaves += 1;
            return format!("x{mark}");
        }
        let parts: String = (0..rng.u8(1..4)).map(|_| random_model(rng, depth - 1, leaves)).collect();
        if rng.bool() { format!("({parts}){mark}") } else { format!("[{parts}]{mark}") }
    }

    #[test]
    fn the_validator_accepts_every_arrangement_and_valid_content_stays_whole() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut valid = 0;
        for _ in 0..1500 {
            let mut leaves = 0;
            let text = random_model(&mut rng, 3, &mut leaves);
            let (part, oracle) = model(&text);
            let walk = |word: &[u32]| {
                let step =
                    |at, &to| (oracle.step(at, to, &mut Vec::new(), 0) == Progress::Taken).then_some(to);
                word.iter().try_fold(START, step)
            };
            let accepts = |word: &[u32]| walk(word).is_some_and(|at| oracle.accepts(at, &[]));
            let (mut word, is_careful) = (Vec::new(), rng.bool());
            for _ in 0..20 {
                word.push(rng.u32(..u32::from(leaves)));
                if is_careful && walk(&word).is_none() {
                    word.pop();
                }
                let all: Vec<_> =
                    (0..).zip(&word).map(|(node, &leaf)| Child { node, leaf, is_lost: false }).collect();
                let kept = part
                    .arrange(&all)
                    .map(|kept| kept.iter().map(|&at| word[at as usize]).collect::<Vec<_>>());
                assert!(kept.iter().all(|kept| accepts(kept)), "{word:?} in {text}");
                if accepts(&word) {
                    assert_eq!(kept.as_ref(), Ok(&word), "{text}");
                    valid += 1;
                }
            }
        }
        assert!(valid > 3000);
    }
}
