//! Matches a pattern that has back-references, which no automaton can. Every try costs a step.

use std::ops::Range;

use foldhash::HashMap;
use regex_syntax::hir::ClassUnicode;

use crate::value::{Flags, Piece, Translation};
use crate::xpath::error::{Budget, Result};

const UNSET: usize = usize::MAX;

/// Jumps are relative, so that a count can copy the code of what it repeats.
#[derive(Clone, Copy, Debug)]
enum Op {
    Set(usize),
    Start,
    End,
    Reference(usize),
    /// Tries the first, and then the second.
    Split(isize, isize),
    Jump(isize),
    /// Notes the position in a slot. Each group has two, and each loop one.
    Save(usize),
    /// Leaves the loop, whose jump comes next, if its turn took nothing.
    Progress(usize),
}

#[derive(Debug)]
pub(super) struct Backtracker {
    code: Vec<Op>,
    sets: Vec<ClassUnicode>,
    flags: Flags,
    pub groups: usize,
    slots: usize,
}

/// A group that is being compiled.
#[derive(Default)]
struct Group {
    number: usize,
    /// Its earlier branches.
    branches: Vec<Vec<Op>>,
    code: Vec<Op>,
    /// Where the latest atom starts in `code`.
    latest: usize,
}

impl Group {
    fn finish(self) -> Vec<Op> {
        let end = 1 + self.branches.iter().map(|branch| branch.len() + 2).sum::<usize>() + self.code.len();
        let mut code = vec![Op::Save(2 * self.number)];
        for branch in self.branches {
            code.push(Op::Split(1, branch.len() as isize + 2));
            code.extend(branch);
            code.push(Op::Jump((end - code.len()) as isize));
        }
        code.extend(self.code);
        code.push(Op::Save(2 * self.number + 1));
        code
    }

    fn repeat(&mut self, min: usize, max: Option<usize>, is_reluctant: bool, slot: usize) {
        let body = self.code.split_off(self.latest);
        let split = |past: usize| {
            if is_reluctant { Op::Split(past as isize, 1) } else { Op::Split(1, past as isize) }
        };
        self.code.extend(body.repeat(min));
        for left in (1..=max.unwrap_or(min) - min).rev() {
            self.code.push(split(left * (body.len() + 1)));
            self.code.extend(&body);
        }
        if max.is_none() {
            self.code.extend([split(body.len() + 4), Op::Save(slot)]);
            self.code.extend(&body);
            self.code.extend([Op::Progress(slot), Op::Jump(-3 - body.len() as isize)]);
        }
    }
}

/// What to do when a try fails.
enum Fallback {
    Resume { op: usize, at: usize },
    Restore { slot: usize, value: usize },
}

impl Backtracker {
    /// `None` if compiling it would take more than `size` bytes.
    pub fn new(translation: Translation, flags: Flags, size: usize) -> Option<Self> {
        let references = translation.references.iter().map(|(set, group)| (*set, Op::Reference(*group)));
        let anchors = [("^", Op::Start), ("$", Op::End)];
        let anchors =
            anchors.into_iter().filter_map(|(spelling, op)| Some((translation.set_spelt(spelling)?, op)));
        let special: HashMap<_, _> = references.chain(anchors).collect();
        let groups = translation.pieces.iter().filter(|piece| matches!(piece, Piece::Open)).count();
        let (mut outer, mut group, mut opened) = (Vec::new(), Group::default(), 0);
        let (mut slots, mut room) = (2 * (groups + 1), size / size_of::<Op>());
        let mut pieces = translation.pieces.iter().peekable();
        while let Some(piece) = pieces.next() {
            match *piece {
                Piece::Open => {
                    opened += 1;
                    outer.push(std::mem::replace(&mut group, Group { number: opened, ..Group::default() }));
                }
                Piece::Close => {
                    let code = std::mem::replace(&mut group, outer.pop()?).finish();
                    group.latest = group.code.len();
                    group.code.extend(code);
                }
                Piece::Or => group.branches.push(std::mem::take(&mut group.code)),
                Piece::Repeat(min, max) => {
                    let copies = max.unwrap_or(min).checked_add(1)?;
                    room = room.checked_sub(copies.checked_mul(group.code.len() - group.latest + 2)?)?;
                    group.repeat(
                        min,
                        max,
                        pieces.next_if(|next| matches!(next, Piece::Repeat(..))).is_some(),
                        slots,
                    );
                    slots += 1;
                }
                Piece::Set(set) => {
                    group.latest = group.code.len();
                    group.code.push(special.get(&set).copied().unwrap_or(Op::Set(set)));
                }
            }
        }
        Some(Self { code: group.finish(), sets: translation.sets, flags, groups, slots })
    }

    /// The first match at or after `from`: the bytes of the whole, and then those of each group.
    pub fn find(&self, text: &str, from: usize, budget: &mut Budget) -> Result<Option<Vec<Range<usize>>>> {
        budget.step(self.slots)?;
        let (mut slots, mut fallbacks) = (vec![UNSET; self.slots], Vec::new());
        for start in (from..=text.len()).filter(|start| text.is_char_boundary(*start)) {
            fallbacks.push(Fallback::Resume { op: 0, at: start });
            while let Some(fallback) = fallbacks.pop() {
                match fallback {
                    Fallback::Restore { slot, value } => slots[slot] = value,
                    Fallback::Resume { op, at }
                        if self.run(text, op, at, &mut slots, &mut fallbacks, budget)? =>
                    {
                        return Ok(Some((0..=self.groups).map(|group| captured(&slots, group)).collect()));
                    }
                    Fallback::Resume { .. } => {}
                }
            }
        }
        Ok(None)
    }

    /// Follows one path through the code, and says whether it reached the end.
    fn run(
        &self,
        text: &str,
        mut op: usize,
        mut at: usize,
        slots: &mut [usize],
        fallbacks: &mut Vec<Fallback>,
        budget: &mut Budget,
    ) -> Result<bool> {
        while let Some(&current) = self.code.get(op) {
            budget.step(1)?;
            budget.fit(size_of_val(&fallbacks[..]))?;
            let (rest, mut jump) = (&text[at..], 1);
            let taken = match current {
                Op::Set(set) => {
                    rest.chars().next().filter(|c| contains(&self.sets[set], *c)).map(char::len_utf8)
                }
                Op::Start => {
                    let starts_line = self.flags.multiline && text[..at].ends_with('\n') && !rest.is_empty();
                    (at == 0 || starts_line).then_some(0)
                }
                Op::End => (rest.is_empty() || self.flags.multiline && rest.starts_with('\n')).then_some(0),
                Op::Reference(group) => {
                    let earlier = &text[captured(slots, group)];
                    budget.step(earlier.len())?;
                    self.repeats(earlier, rest)
                }
                Op::Split(first, second) => {
                    fallbacks.push(Fallback::Resume { op: op.wrapping_add_signed(second), at });
                    jump = first;
                    Some(0)
                }
                Op::Jump(by) => {
                    jump = by;
                    Some(0)
                }
                Op::Save(slot) => {
                    fallbacks
                        .push(Fallback::Restore { slot, value: std::mem::replace(&mut slots[slot], at) });
                    Some(0)
                }
                Op::Progress(slot) => {
                    jump += isize::from(slots[slot] == at);
                    Some(0)
                }
            };
            let Some(taken) = taken else { return Ok(false) };
            (op, at) = (op.wrapping_add_signed(jump), at + taken);
        }
        Ok(true)
    }

    /// How many bytes at the start of `rest` say `earlier` again.
    fn repeats(&self, earlier: &str, rest: &str) -> Option<usize> {
        let is_alike = |a: char, b: char| {
            a == b
                || self.flags.ignore_case
                    && (a.to_lowercase().eq(b.to_lowercase()) || a.to_uppercase().eq(b.to_uppercase()))
        };
        let mut again = rest.chars();
        let is_repeated = earlier.chars().all(|c| again.next().is_some_and(|other| is_alike(c, other)));
        is_repeated.then(|| rest.len() - again.as_str().len())
    }
}

/// A group that took no part is empty.
fn captured(slots: &[usize], group: usize) -> Range<usize> {
    let (start, end) = (slots[2 * group], slots[2 * group + 1]);
    if start <= end && end != UNSET { start..end } else { 0..0 }
}

fn contains(set: &ClassUnicode, c: char) -> bool {
    let ranges = set.ranges();
    ranges.get(ranges.partition_point(|range| range.end() < c)).is_some_and(|range| range.start() <= c)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::value::Search;

    fn pattern(random: &mut fastrand::Rng, depth: u32) -> String {
        let atom = |random: &mut fastrand::Rng| {
            let repeat = ["", "", "?", "*", "+", "{2}", "{1,2}", "*?", "+?", "??"][random.usize(..10)];
            match random.usize(..if depth == 0 { 4 } else { 5 }) {
                // Engines differ on the groups of a loop whose turn takes nothing, so each branch takes something.
                4 => format!("(a{}|{}.){repeat}", pattern(random, depth - 1), pattern(random, depth - 1)),
                plain => ["a", "é", ".", "[^a]"][plain].to_owned() + repeat,
            }
        };
        (0..random.usize(1..3)).map(|_| atom(random)).collect()
    }

    #[test]
    fn agrees_with_the_automaton() {
        let (mut random, limits, flags) =
            (fastrand::Rng::with_seed(1), Limits::default(), Flags::read("").unwrap());
        for _ in 0..300 {
            let source = pattern(&mut random, 2) + ["", "$"][random.usize(..2)];
            let translate = || Translation::of_xpath(&source, flags, &limits).unwrap();
            let search = Search::new(&translate(), flags, &limits).unwrap();
            let backtracker = Backtracker::new(translate(), flags, limits.pattern_size).unwrap();
            for _ in 0..8 {
                let text: String =
                    (0..random.usize(..7)).map(|_| ['a', 'é', '♔'][random.usize(..3)]).collect();
                let first = search.for_each(&text, |groups| Err(groups.to_vec())).err();
                let found = backtracker.find(&text, 0, &mut Budget::new(&limits)).unwrap();
                assert_eq!(found, first, "{source} in {text}");
            }
        }
    }
}
