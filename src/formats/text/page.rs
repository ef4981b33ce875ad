//! A run of lines that is read as a whole, and where in it each problem starts.

use super::credits::may_name_author;
use super::item::{Item, Key, Kind};
use super::plain::plain;
use super::scan::Scanner;
use crate::Finding;
use crate::formats::codec::ReadOptions;

/// A page ends at the first problem that starts after this many bytes. A letter is shorter, so its
/// signature and its last solutions are on the page of its first problem.
const FULL: usize = 64 << 10;
/// An item takes far more memory than its text.
const MOST_ITEMS: usize = 1 << 19;

pub(super) struct Page {
    pub first_line: u64,
    pub text: String,
    pub items: Vec<Item>,
    /// The first item of each problem but the first.
    cuts: Vec<usize>,
    /// The items of the last problem's position.
    position: Vec<usize>,
    /// Whether a number or moves have come since that position.
    is_closed: bool,
    scanner: Scanner,
}

impl Page {
    pub fn new(first_line: u64) -> Self {
        let (text, items, cuts, position, scanner) = Default::default();
        Self { first_line, text, items, cuts, position, is_closed: false, scanner }
    }

    pub fn push(&mut self, line: &str) {
        let (start, known) = (self.text.len(), self.items.len());
        self.text.push_str(&plain(line));
        self.scanner.scan(&self.text, start, &mut self.items);
        self.text.push('\n');
        for index in known..self.items.len() {
            let item = &self.items[index];
            if item.is_position() {
                if self.starts_another(item) {
                    self.cuts.push(self.cut_before(index));
                    self.position.clear();
                }
                self.position.push(index);
                self.is_closed = false;
            } else {
                self.is_closed |= matches!(item.kind, Kind::Number(_) | Kind::Moves);
            }
        }
    }

    pub fn admit(&self, options: &ReadOptions) -> Result<(), Finding> {
        let message =
            || format!("the number of lines and items of this problem is past the limit of {MOST_ITEMS}");
        match self.items.len() > MOST_ITEMS {
            true => Err(options.place(Finding::error("limit", message()), self.first_line, 1)),
            false => Ok(()),
        }
    }

    fn starts_another(&self, new: &Item) -> bool {
        let old = || self.position.iter().map(|index| &self.items[*index]);
        let Some(last) = old().next_back() else { return false };
        let lists = || old().filter_map(Item::list);
        self.is_closed
            || match new.list() {
                // A list and a Forsyth string in one paragraph give the same position twice.
                None => lists().count() < self.position.len() || new.paragraph != last.paragraph,
                Some(_) if lists().next().is_none() => new.paragraph != last.paragraph,
                Some(list) if list.color().is_none() => lists().count() >= 2,
                Some(list) => lists().any(|old| old.color() == list.color()),
            }
    }

    /// Where the problem starts whose position is at `index`.
    fn cut_before(&self, index: usize) -> usize {
        let (own, position) =
            (self.cuts.last().copied().unwrap_or_default(), self.position[self.position.len() - 1]);
        let is_stipulation =
            |item: &Item| matches!(item.kind, Kind::Stipulation(_)) || item.has_key(Key::Stipulation);
        let stipulations = || (own..index).filter(|at| is_stipulation(&self.items[*at]));
        let is_in_place = |at: &usize| self.items[*at].line < self.items[index].line || *at < position;
        let stipulation = (stipulations().filter(is_in_place).find(|at| !self.items[*at].is_in_prose))
            .or_else(|| stipulations().next().filter(|at| *at < position));
        let is_anchored = |at: &usize| match self.items[*at].kind {
            Kind::Twin { .. } | Kind::Moves | Kind::SolutionLabel | Kind::Count(_) => true,
            _ => Some(*at) == stipulation,
        };
        let free = (position..index).rfind(is_anchored).unwrap_or(position) + 1;
        let line = self.items[free - 1].line;
        let free = (free..index).find(|at| self.items[*at].line > line).unwrap_or(index);
        if let Some(number) = (free..index).rfind(|at| matches!(self.items[*at].kind, Kind::Number(_))) {
            return number;
        }
        let is_heading = |at: &usize| {
            let item = &self.items[*at];
            is_stipulation(item)
                || [Key::Author, Key::Title, Key::Source].iter().any(|key| item.has_key(*key))
                || may_name_author(&self.text, item)
        };
        let opens_paragraph = |at: &usize| self.items[*at].paragraph > self.items[at - 1].paragraph;
        let opens_line = |at: &usize| self.items[*at].line > self.items[at - 1].line;
        // What follows a problem in its own paragraph is its own, if another paragraph comes.
        let free = (free..=index).find(opens_paragraph).unwrap_or(free);
        let heading = (free..index).find(is_heading).unwrap_or(index);
        let before = || (free..=heading).rev();
        before().find(opens_paragraph).or_else(|| before().find(opens_line)).unwrap_or(heading)
    }

    /// If the page is full, takes off and returns all but its last problem.
    pub fn split_off_full(&mut self) -> Option<Self> {
        let cut = *self.cuts.last().filter(|_| self.text.len() > FULL)?;
        if self.items[cut].line == self.items[cut - 1].line {
            return None;
        }
        let start = self.text[..self.items[cut].span.start].rfind('\n')? + 1;
        let mut rest = Self::new(self.first_line + self.text[..start].matches('\n').count() as u64);
        self.text.split_off(start).lines().for_each(|line| rest.push(line));
        Some(std::mem::replace(self, rest).without_last())
    }

    pub fn without_last(mut self) -> Self {
        self.items.truncate(self.cuts.pop().unwrap_or_default());
        self
    }

    /// The indices of each problem's items.
    pub fn parts(&self) -> Vec<Vec<usize>> {
        if !self.items.iter().any(Item::is_position) {
            return Vec::new();
        }
        let starts = || std::iter::once(0).chain(self.cuts.iter().copied());
        let ends = starts().skip(1).chain([self.items.len()]);
        let mut parts: Vec<Vec<_>> = starts().zip(ends).map(|(start, end)| (start..end).collect()).collect();
        self.deal_out_solutions(&mut parts);
        parts
    }

    /// Gives solutions that are gathered after numbered problems to the problems of their numbers.
    fn deal_out_solutions(&self, parts: &mut [Vec<usize>]) {
        let number = |at: &usize| match self.items[*at].kind {
            Kind::Number(number) => Some(number),
            _ => None,
        };
        let heading = |part: &Vec<usize>| {
            part.iter().take_while(|at| !self.items[**at].is_position()).filter_map(number).last()
        };
        let numbers: Vec<_> = parts.iter().map(heading).collect();
        let owner =
            |at: &usize| number(at).and_then(|number| numbers.iter().rposition(|own| *own == Some(number)));
        let is_moves = |at: &usize| matches!(self.items[*at].kind, Kind::Moves);
        let [earlier @ .., last] = &mut *parts else { return };
        let position = last.iter().rposition(|at| self.items[*at].is_position()).unwrap_or_default();
        let Some(start) = (position..last.len()).find(|index| owner(&last[*index]).is_some()) else { return };
        // Otherwise the numbers are those of one problem's solutions.
        if earlier.is_empty() || earlier.iter().flatten().chain(&last[..start]).any(is_moves) {
            return;
        }
        let mut current = earlier.len();
        for at in last.split_off(start) {
            current = owner(&at).unwrap_or(current);
            parts[current].push(at);
        }
    }
}
