//! Gives each of several alternatives the play that is written after the last of them.

use std::ops::Range;

use super::tree::{Node, Tree};
use crate::play::Limits;
use crate::popeye::Fault;

/// Alternatives multiply, so the text that they may stand for is bounded by the text that they take.
const MOST_GROWTH: usize = 64;

/// Which of the last alternatives a move is or follows, and how many they are.
#[derive(Clone, Copy)]
struct Choice {
    place: usize,
    count: usize,
}

/// A move to copy, and the last of its alternatives, below which its replies are written.
struct Pending {
    node: usize,
    last: usize,
    choice: Option<Choice>,
}

fn size(node: &Node) -> usize {
    1 + node.span.len() + node.comments.iter().map(String::len).sum::<usize>()
}

impl Tree {
    /// Makes `1...a / b 2.X` into `1...a 2.X` and `1...b 2.X`, with at most `room` moves in all.
    /// `1...a / b 2.X / Y` is a pair for a pair.
    pub(super) fn share_replies(&mut self, room: usize, limits: &Limits) -> Result<(), Fault> {
        if !self.nodes.iter().any(|node| node.is_alternative) {
            return Ok(());
        }
        let written = std::mem::take(&mut self.nodes);
        let groups = groups_below(&written);
        let mut allowance = written.iter().map(size).sum::<usize>().saturating_mul(MOST_GROWTH);
        let mut pending = Vec::new();
        self.schedule(&groups[written.len()], None, &written, &mut pending);
        while let Some(Pending { node, last, choice }) = pending.pop() {
            let mut copy = written[node].clone();
            if self.nodes.len() == room {
                return Err(Fault { finding: limits.too_many_moves(), span: copy.span });
            }
            allowance = allowance.checked_sub(size(&copy)).ok_or_else(|| {
                Fault::syntax("these alternatives stand for too many lines", copy.span.clone())
            })?;
            copy.is_try |= written[last].is_try && !copy.marks.contains(&"!");
            self.nodes.push(copy);
            self.schedule(&groups[last], choice, &written, &mut pending);
        }
        Ok(())
    }

    /// Stacks the moves of `groups` that follow `choice`, so that the first comes off first.
    fn schedule(
        &mut self,
        groups: &[Range<usize>],
        choice: Option<Choice>,
        written: &[Node],
        pending: &mut Vec<Pending>,
    ) {
        for group in groups.iter().rev() {
            let (last, count) = (group.end - 1, group.len());
            match choice {
                _ if count == 1 => pending.push(Pending { node: last, last, choice }),
                Some(earlier) if earlier.count == count => {
                    self.paired.get_or_insert(written[group.start].span.start..written[last].span.end);
                    pending.push(Pending { node: group.start + earlier.place, last, choice });
                }
                _ => pending.extend(group.clone().enumerate().rev().map(|(place, node)| Pending {
                    node,
                    last,
                    choice: Some(Choice { place, count }),
                })),
            }
        }
    }

    /// A warning, if alternatives were paired.
    pub fn guess(&self) -> Option<Fault> {
        let message = "these alternatives are paired with those before them, the first with the first";
        let help = "if each follows each, give every earlier move a line of its own";
        Some(Fault::warning("guess", message, self.paired.clone()?).with_help(help))
    }
}

/// For each node, and then for the start, the runs of alternatives that follow it.
fn groups_below(nodes: &[Node]) -> Vec<Vec<Range<usize>>> {
    let (mut groups, mut path) = (vec![Vec::<Range<usize>>::new(); nodes.len() + 1], Vec::new());
    for (index, node) in nodes.iter().enumerate() {
        path.truncate(node.depth);
        let siblings = &mut groups[path.last().copied().unwrap_or(nodes.len())];
        match siblings.last_mut().filter(|group| node.is_alternative && group.end == index) {
            Some(group) => group.end += 1,
            None => siblings.push(index..index + 1),
        }
        path.push(index);
    }
    groups
}
