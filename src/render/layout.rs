//! Lays a tree of moves out in rows, as a problem magazine prints a solution.

use foldhash::HashMap;

use super::diagram::{Cell, Sprite};
use super::phrase::Phrase;
use crate::model::MoveType;

/// Deeper variations are indented no further, so the output stays linear in the moves.
const DEEPEST_INDENT: usize = 10;

/// One move, ready to print.
#[derive(Clone, Debug)]
pub(super) struct Step {
    /// Always earlier in the list.
    pub parent: Option<usize>,
    pub role: MoveType,
    pub number: u64,
    /// `2.` and not `2...`.
    pub opens_number: bool,
    /// With its marks, and without its number.
    pub text: Phrase,
    pub comment: Option<String>,
    pub is_key: bool,
    /// What each square that the move touched holds afterwards.
    pub changes: Vec<(Cell, Option<Sprite>)>,
    /// The notes on pieces afterwards, such as `Royal: bGh5`. `None` if they are the parent's.
    pub piece_notes: Option<Vec<Phrase>>,
}

impl Step {
    fn with_number(&self) -> Phrase {
        Phrase::from(format!("{}{}", self.number, if self.opens_number { "." } else { "..." }))
            .and(&self.text)
    }
}

#[derive(Debug, Default)]
pub(super) struct Solution {
    pub steps: Vec<Step>,
    /// The lines of the source's own text, when there are no moves.
    pub text: Vec<String>,
}

/// Set play, the tries, or the solution itself.
pub(super) struct Phase {
    pub title: &'static str,
    pub is_solution: bool,
    pub first_step: usize,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub indent: usize,
    pub tokens: Vec<Token>,
    /// If the row opens with defences, how many tokens they are. The answers stand in a column.
    pub head: Option<usize>,
}

pub(super) enum Token {
    Move(PrintedMove),
    Word(&'static str),
    Comment(String),
}

/// A printed move. Variations that end alike are printed once, so it may stand for several steps.
pub(super) struct PrintedMove {
    pub steps: Vec<usize>,
    pub open: &'static str,
    pub text: Phrase,
    pub close: &'static str,
    pub is_key: bool,
}

impl Solution {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.text.is_empty()
    }

    pub fn phases(&self) -> Vec<Phase> {
        self.lay_out(Tree::new(&self.steps))
    }

    /// As [`Self::phases`], but moves do not share play that has as many alternatives as they are.
    /// `1...a, b 2.X, Y` would be read as two pairs.
    pub fn unpaired_phases(&self) -> Vec<Phase> {
        self.lay_out(Tree::new(&self.steps).avoiding_pairs())
    }

    fn lay_out(&self, tree: Tree) -> Vec<Phase> {
        let [mut set, mut tries, mut solutions] = [const { Vec::new() }; 3];
        for (index, step) in self.steps.iter().enumerate().filter(|(_, step)| step.parent.is_none()) {
            match step.role {
                MoveType::Set => &mut set,
                MoveType::Try => &mut tries,
                MoveType::Solution | MoveType::Variation | MoveType::Threat | MoveType::Refutation => {
                    &mut solutions
                }
            }
            .push(vec![index]);
        }
        let keys = solutions.iter().filter(|root| self.steps[root[0]].role == MoveType::Solution).count();
        let titled = [
            ("Set play", false, set),
            (if tries.len() > 1 { "Tries" } else { "Try" }, false, tries),
            (if keys > 1 { "Solutions" } else { "Solution" }, true, solutions),
        ];
        let phases = titled.into_iter().filter_map(|(title, is_solution, roots)| {
            Some(Phase { title, is_solution, first_step: roots.first()?[0], rows: tree.rows(roots) })
        });
        phases.collect()
    }
}

/// Steps that read the same and have the same play after them. The first stands for all.
type Alike = Vec<usize>;

struct Tree<'a> {
    steps: &'a [Step],
    /// In printing order.
    children: Vec<Vec<usize>>,
    /// Equal for two steps exactly when the play after them reads the same.
    sequel: Vec<usize>,
    /// Whether the play after a step has no branches, but for a choice of last moves.
    is_plain: Vec<bool>,
    /// For each step, a bit for each number of alternatives that come next in one of its lines.
    /// All are zero unless pairs are avoided.
    widths: Vec<u64>,
}

impl<'a> Tree<'a> {
    fn new(steps: &'a [Step]) -> Self {
        let count = steps.len();
        let mut tree = Self {
            steps,
            children: vec![Vec::new(); count],
            sequel: vec![0; count],
            is_plain: vec![true; count],
            widths: vec![0; count],
        };
        for (index, step) in steps.iter().enumerate() {
            if let Some(parent) = step.parent {
                tree.children[parent].push(index);
            }
        }
        let mut sequels = HashMap::default();
        for index in (0..count).rev() {
            tree.children[index].sort_by_key(|child| printing_rank(steps[*child].role));
            let children = &tree.children[index];
            let reading = |child: &usize| {
                let Step { role, number, opens_number, text, comment, .. } = &steps[*child];
                (printing_rank(*role), *number, *opens_number, text, comment, tree.sequel[*child])
            };
            let (reading, next) = (children.iter().map(reading).collect::<Vec<_>>(), sequels.len());
            tree.sequel[index] = *sequels.entry(reading).or_insert(next);
            tree.is_plain[index] = tree.fits_a_row(children.iter().copied());
        }
        tree
    }

    fn avoiding_pairs(mut self) -> Self {
        for index in (0..self.steps.len()).rev() {
            let children = &self.children[index];
            let threats =
                children.iter().filter(|child| self.steps[**child].role == MoveType::Threat).count();
            let rest = &children[threats..];
            let last_moves = if self.are_last_moves(rest.iter().copied()) { rest.len() } else { 0 };
            let in_groups = self.groups(self.following(&[index])).into_iter().map(|group| match &group[..] {
                [only] => self.widths[only[0]],
                _ => width_bit(group.len()),
            });
            let in_runs = [threats, last_moves].map(width_bit);
            self.widths[index] = in_groups.chain(in_runs).fold(0, |all, bits| all | bits);
        }
        self
    }

    /// Whether these siblings and all that follows them can be written as one run of moves.
    fn fits_a_row(&self, mut siblings: impl ExactSizeIterator<Item = usize>) -> bool {
        match siblings.len() {
            1 => siblings.all(|only| self.is_plain[only]),
            _ => self.are_last_moves(siblings),
        }
    }

    fn are_last_moves(&self, siblings: impl Iterator<Item = usize>) -> bool {
        let mut rank = None;
        siblings.into_iter().all(|index| {
            let own = printing_rank(self.steps[index].role);
            self.children[index].is_empty() && *rank.get_or_insert(own) == own
        })
    }

    fn following(&self, alike: &[usize]) -> Vec<Alike> {
        let nth = |n: usize| alike.iter().map(|step| self.children[*step][n]).collect();
        (0..self.children[alike[0]].len()).map(nth).collect()
    }

    /// Gathers the siblings that share a row: defences that the same play answers.
    fn groups(&self, siblings: Vec<Alike>) -> Vec<Vec<Alike>> {
        let mut groups: Vec<Vec<Alike>> = Vec::new();
        let mut places = HashMap::default();
        for alike in siblings {
            let step = &self.steps[alike[0]];
            let is_own_solution = step.role == MoveType::Solution && step.parent.is_none();
            let place = match is_own_solution || step.comment.is_some() {
                true => groups.len(),
                false => {
                    let likeness = (printing_rank(step.role), step.opens_number, self.sequel[alike[0]]);
                    *places.entry(likeness).or_insert(groups.len())
                }
            };
            match groups.get_mut(place) {
                Some(group) => group.push(alike),
                None => groups.push(vec![alike]),
            }
        }
        let parted = |group: Vec<Alike>| match self.widths[group[0][0]] & width_bit(group.len()) {
            0 => vec![group],
            _ => group.into_iter().map(|alike| vec![alike]).collect(),
        };
        groups.into_iter().flat_map(parted).collect()
    }

    fn rows(&self, roots: Vec<Alike>) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut pending: Vec<_> = self.groups(roots).into_iter().rev().map(|group| (0, group)).collect();
        while let Some((indent, group)) = pending.pop() {
            let mut row = Row { indent, tokens: Vec::new(), head: None };
            if self.steps[group[0][0]].role == MoveType::Threat {
                row.tokens.push(Token::Word("threat:"));
            }
            let mut last = self.alternatives(&mut row, group, None);
            row.head = (!self.steps[last[0]].opens_number).then_some(row.tokens.len());
            let branches = loop {
                let mut next = self.following(&last);
                let had_threat = self.bracket_threats(&mut row, &mut next);
                let is_one_run = next.len() == 1 || self.are_last_moves(next.iter().map(|alike| alike[0]));
                if next.is_empty() || !is_one_run || self.steps[next[0][0]].role == MoveType::Threat {
                    break next;
                }
                last = self.alternatives(&mut row, next, (!had_threat).then_some(last[0]));
            };
            let deeper = (indent + 1).min(DEEPEST_INDENT);
            pending.extend(self.groups(branches).into_iter().rev().map(|group| (deeper, group)));
            rows.push(row);
        }
        rows
    }

    /// Takes the threats out of `next` and writes them in brackets, unless they branch.
    fn bracket_threats(&self, row: &mut Row, next: &mut Vec<Alike>) -> bool {
        let count = next.iter().take_while(|alike| self.steps[alike[0]].role == MoveType::Threat).count();
        if count == 0 || !self.fits_a_row(next[..count].iter().map(|alike| alike[0])) {
            return false;
        }
        let start = row.tokens.len();
        let (mut run, mut previous): (Vec<_>, _) = (next.drain(..count).collect(), None);
        while !run.is_empty() {
            let last = self.alternatives(row, run, previous);
            (run, previous) = (self.following(&last), Some(last[0]));
        }
        let mut moves = row.tokens[start..].iter_mut().filter_map(|token| match token {
            Token::Move(shown) => Some(shown),
            Token::Word(_) | Token::Comment(_) => None,
        });
        if let Some(first) = moves.next() {
            first.open = "(";
            moves.last().unwrap_or(first).close = ")";
        }
        true
    }

    /// Writes moves that share a number, and returns all the steps that they stand for.
    /// A reply that comes straight after the `previous` step does not repeat its number.
    fn alternatives(&self, row: &mut Row, group: Vec<Alike>, previous: Option<usize>) -> Alike {
        let previous = previous.map(|step| &self.steps[step]).filter(|step| step.comment.is_none());
        let (all, count) = (group.concat(), group.len());
        let is_refutation = self.steps[all[0]].role == MoveType::Refutation;
        if is_refutation {
            row.tokens.push(Token::Word("but"));
        }
        for (place, steps) in group.into_iter().enumerate() {
            let step = &self.steps[steps[0]];
            let is_reply = previous.is_some_and(|previous| previous.number == step.number);
            let needs_number = place == 0 && (step.opens_number || !is_reply || is_refutation);
            let text = if needs_number { step.with_number() } else { step.text.clone() };
            let close = if place + 1 < count && step.comment.is_none() { "," } else { "" };
            row.tokens.push(Token::Move(PrintedMove { steps, open: "", text, close, is_key: step.is_key }));
            row.tokens.extend(step.comment.clone().map(Token::Comment));
        }
        all
    }
}

/// One move alone is no alternative.
fn width_bit(alternatives: usize) -> u64 {
    u64::from(alternatives > 1) << alternatives.min(63)
}

fn printing_rank(role: MoveType) -> u8 {
    match role {
        MoveType::Threat => 0,
        MoveType::Solution | MoveType::Variation | MoveType::Set => 1,
        MoveType::Try => 2,
        MoveType::Refutation => 3,
    }
}
