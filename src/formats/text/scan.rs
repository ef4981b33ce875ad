//! Finds the items of each line.

use std::ops::Range;

use super::item::{Item, Key, Kind};
use super::lists::{Cursor, List, MOST_GROUPS};
use super::patterns::{
    count, first_token, has_move, is_first_move, labelled_list, legend, paired_lists, scheme,
    starts_with_move, starts_with_numbered_move, twin_label,
};
use super::plain::{after_phrase, is_among, leading_number};
use super::words::{BLACK_TO_MOVE, KEYS, LEAD_INS, NUMBERED, PHASES, SOLUTION, ZERO};
use super::{stipulation, terms};
use crate::formats::common::forsyth::is_board;
use crate::popeye::Square;

/// What stands between items and means nothing.
const FILLERS: [char; 10] = [' ', ',', ';', ':', '.', '-', '–', '—', '/', ')'];
/// The rest of a line with more words is prose.
const MOST_WORDS: usize = 2000;
/// Each word may search the rest of its line, so a very long line gets fewer.
const MOST_WORK: usize = 8 << 20;

/// What earlier lines tell of the next.
#[derive(Default)]
pub(super) struct Scanner {
    lines: usize,
    paragraph: usize,
    has_position: bool,
    /// Whether the last thing said was a move, or that moves follow.
    in_solution: bool,
    /// The indentation of a lone `Solution:`. What is indented further belongs to it.
    block: Option<usize>,
}

impl Scanner {
    /// Adds the items of the last line of `text`, which starts at `start`.
    pub fn scan(&mut self, text: &str, start: usize, items: &mut Vec<Item>) {
        self.lines += 1;
        let mut cursor = Cursor { text, at: start };
        cursor.go_to(cursor.rest().trim_start());
        if cursor.rest().is_empty() {
            self.paragraph += 1;
            return;
        }
        let (first, indent) = (items.len(), cursor.at - start);
        self.block = self.block.filter(|own| indent > *own && labelled_list(cursor, true).is_none());
        let mut line = Line { scanner: self, cursor, items, first };
        match line.scanner.block {
            Some(_) => line.push(Kind::Moves, text.len()),
            None => line.read(),
        }
        let own = &mut items[first..];
        let is_prose =
            own.iter().any(|item| matches!(item.kind, Kind::Prose)) && !own.iter().any(Item::is_position);
        own.iter_mut().for_each(|item| item.is_in_prose = is_prose);
        if matches!(own, [Item { kind: Kind::SolutionLabel, .. }]) {
            self.block = Some(indent);
        }
    }
}

struct Line<'a> {
    scanner: &'a mut Scanner,
    cursor: Cursor<'a>,
    items: &'a mut Vec<Item>,
    /// The index of this line's first item.
    first: usize,
}

impl Line<'_> {
    /// Adds the item from the cursor to `end`.
    fn push(&mut self, kind: Kind, end: usize) {
        let scanner = &mut *self.scanner;
        scanner.has_position |= matches!(kind, Kind::List(_) | Kind::Forsyth);
        scanner.in_solution = match kind {
            Kind::Moves | Kind::SolutionLabel => true,
            Kind::Twin { .. } | Kind::Number(_) => scanner.in_solution,
            _ => false,
        };
        let (span, line, paragraph) = (self.cursor.at..end, scanner.lines, scanner.paragraph);
        self.items.push(Item { kind, span, line, paragraph, is_in_prose: false });
        self.cursor.at = end;
    }

    fn push_before(&mut self, kind: Kind, rest: &str) {
        self.push(kind, self.cursor.text.len() - rest.len());
    }

    fn last(&self) -> Option<&Item> {
        self.items[self.first..].last()
    }

    fn read(&mut self) {
        if self.field().is_some() {
            return;
        }
        self.number();
        let mut prose: Option<Range<usize>> = None;
        let most_words = MOST_WORDS.min(1 + MOST_WORK / (1 + self.cursor.rest().len()));
        for count in 0.. {
            // A minus may start a Forsyth string, and dots a move.
            while let Some(rest) =
                self.cursor.rest().strip_prefix(FILLERS).filter(|_| !self.starts_with_sign())
            {
                self.cursor.go_to(rest);
            }
            let (start, rest) = (self.cursor.at, self.cursor.rest());
            if rest.is_empty() {
                break;
            }
            let opens_clause =
                prose.as_ref().is_none_or(|prose| self.cursor.text[..prose.end].ends_with(':'));
            let before = self.items.len();
            if count < most_words && self.item(opens_clause).is_some() {
                self.add_prose(prose.take(), before);
            } else {
                self.cursor.at += rest.find(' ').filter(|_| count < most_words).unwrap_or(rest.len());
                prose = Some(prose.map_or(start, |prose| prose.start)..self.cursor.at);
            }
        }
        self.add_prose(prose, self.items.len());
    }

    fn starts_with_sign(&self) -> bool {
        let rest = self.cursor.rest();
        let opens_word = self.cursor.text[..self.cursor.at].ends_with([' ', '\n']) || self.cursor.at == 0;
        opens_word
            && (rest.starts_with(['-', '.']) && is_board(first_token(rest))
                || rest.starts_with("...") && has_move(rest))
    }

    /// Puts words that were no item at `index`. They may still be conditions.
    fn add_prose(&mut self, span: Option<Range<usize>>, index: usize) {
        let Some(span) = span else { return };
        let text = &self.cursor.text[span.clone()];
        let is_lead_in =
            after_phrase(text, &LEAD_INS).is_some_and(|rest| rest.trim_matches(FILLERS).is_empty());
        if is_lead_in || !text.contains(char::is_alphanumeric) {
            return;
        }
        let kind = terms::known_conditions(text).map_or(Kind::Prose, Kind::Conditions);
        self.scanner.in_solution &= index < self.items.len();
        let (line, paragraph) = (self.scanner.lines, self.scanner.paragraph);
        self.items.insert(index, Item { kind, span, line, paragraph, is_in_prose: false });
    }

    /// Takes a whole line such as `Author: A. Quillon`.
    fn field(&mut self) -> Option<()> {
        let (key, value) = KEYS.iter().find_map(|(key, phrases)| {
            Some((
                *key,
                after_phrase(self.cursor.rest(), phrases)?.trim_start().strip_prefix(':')?.trim_start(),
            ))
        })?;
        self.cursor.go_to(value);
        if key == Key::Stipulation
            && let Some((spelt, rest)) = stipulation::leading(value, |_| true)
        {
            self.push_before(Kind::Stipulation(spelt), rest);
            return None;
        }
        self.push_before(Kind::Field(key), "");
        Some(())
    }

    /// Takes `2)`, `(2)`, `No. 2` or `B)`, which heads a problem or its solution.
    fn number(&mut self) -> Option<()> {
        let text = self.cursor.rest();
        let named = after_phrase(text, &NUMBERED).map(|rest| rest.trim_start_matches([' ', '#']));
        let inside = named.unwrap_or(text.strip_prefix(['(', '[']).unwrap_or(text));
        let lettered = match inside.as_bytes() {
            [letter @ b'A'..=b'H', b')', b' ', ..] if terms::is_heading(&inside[3..]) => {
                Some((usize::from(letter - b'A') + 1, &inside[1..]))
            }
            _ => None,
        };
        let (number, rest) = lettered.or_else(|| leading_number(inside))?;
        let rest = rest.strip_prefix([')', ']', '.', ':']).or(named.map(|_| rest))?;
        let after = Cursor { at: self.cursor.text.len() - rest.trim_start().len(), ..self.cursor };
        let is_move = named.is_none()
            && text[..text.len() - rest.len()].ends_with('.')
            && starts_with_move(rest)
            && labelled_list(after, true).is_none()
            && paired_lists(after).is_none();
        let is_apart = rest.is_empty() || rest.starts_with(|c: char| c == ' ' || c.is_alphabetic());
        (!is_move && is_apart && !(named.is_some() && number > 1800 && number < 2200))
            .then(|| self.push_before(Kind::Number(number), rest))
    }

    /// Takes one item, or a few that belong together.
    fn item(&mut self, opens_clause: bool) -> Option<()> {
        let text = self.cursor.rest();
        if self.list(opens_clause).or_else(|| self.forsyth()).is_some() {
            return Some(());
        }
        if self.scanner.has_position
            && self.twin(opens_clause).or_else(|| self.solution(opens_clause)).is_some()
        {
            return Some(());
        }
        let stands_alone = |rest: &str| {
            let rest = rest.trim_start_matches(FILLERS);
            opens_clause
                && (rest.is_empty() || count(rest).is_some() || rest.starts_with("C+") || is_first_move(rest))
        };
        let flag = |phrases: &[&str], kind| {
            let rest = after_phrase(text.trim_start_matches('('), phrases)?;
            opens_clause.then_some((kind, rest))
        };
        let (kind, rest) = count(text)
            .filter(|_| opens_clause || text.starts_with('('))
            .or_else(|| flag(&BLACK_TO_MOVE, Kind::BlackToMove))
            .or_else(|| {
                stipulation::leading(text, stands_alone).map(|(spelt, rest)| (Kind::Stipulation(spelt), rest))
            })
            .or_else(|| scheme(text).filter(|_| opens_clause))
            .or_else(|| legend(text).filter(|_| opens_clause))
            .or_else(|| flag(&["c+"], Kind::Tested))
            .or_else(|| flag(&["duplex"], Kind::Duplex))
            .or_else(|| flag(&ZERO, Kind::Zero))?;
        self.push_before(kind, rest);
        Some(())
    }

    fn list(&mut self, opens_clause: bool) -> Option<()> {
        // After `White: ...`, even `and Black Ka8` is a list.
        let follows_list = self.last().is_some_and(|item| item.list().is_some());
        if let Some((list, end)) = labelled_list(self.cursor, opens_clause || follows_list) {
            self.push(Kind::List(list), end);
            return Some(());
        }
        if !opens_clause {
            return None;
        }
        if let Some([(white, middle), (black, end)]) = paired_lists(self.cursor) {
            self.push(Kind::List(white), middle);
            self.push(Kind::List(black), end);
            return Some(());
        }
        let (mut ahead, mut list) = (self.cursor, List::default());
        ahead.groups(&mut list);
        if list.groups.is_empty() {
            return None;
        }
        let before = self.cursor.text[..self.cursor.at].trim_end_matches(FILLERS);
        let opens_line = before.ends_with('\n');
        let paragraph = self.scanner.paragraph;
        let open = self.items.last_mut().filter(|item| opens_line && item.paragraph == paragraph);
        if let Some(Item { kind: Kind::List(open), span, .. }) = open {
            let is_other = list.starts_with_king() && open.label.is_none() && !open.groups.is_empty();
            if !is_other && open.groups.len() < MOST_GROUPS {
                // The list was wrapped, so it goes on from where it ended.
                list.groups[0].gap = open.groups.get(1).map_or(list.groups[0].gap, |group| group.gap);
                open.groups.append(&mut list.groups);
                open.stated_size = list.stated_size.or(open.stated_size.take());
                (span.end, self.cursor.at) = (ahead.at, ahead.at);
                return Some(());
            }
        }
        let is_second = self.items.last().and_then(Item::list).is_some_and(|list| list.label.is_none());
        let ends_clause = !ahead.rest().trim_start().starts_with(char::is_lowercase)
            || ahead.rest().contains(['#', '‡', '=']);
        let is_list = match list.color() {
            Some(_) => list.size() > 1 && ends_clause,
            None => {
                list.size() > 1 && ahead.rest().trim_matches(FILLERS).is_empty() && !self.scanner.in_solution
            }
        };
        (list.starts_with_king() && (is_list || is_second)).then(|| self.push(Kind::List(list), ahead.at))
    }

    /// Takes a placement with any other fields of FEN. One with a slip counts too, so that it is reported.
    fn forsyth(&mut self) -> Option<()> {
        let text = self.cursor.rest().trim_start_matches(['"', '“', '„', '«', '[']);
        let word = first_token(text).trim_end_matches(['.', ',', ';', ':', '"', '”', '“', '»', ']']);
        let is_faulty = (7..=9).contains(&word.split('/').count())
            && word
                .split('/')
                .all(|row| (1..=12).contains(&row.len()) && row.chars().all(char::is_alphanumeric))
            && word.contains('K')
            && word.contains(char::is_numeric);
        if !is_faulty && !is_board(word) {
            return None;
        }
        let tests: [fn(&str) -> bool; 5] = [
            |field| matches!(field, "w" | "b"),
            |field| field.chars().all(|c| "KQkq-".contains(c)),
            |field| field == "-" || Square::parse(field).is_some(),
            |field| field.parse::<u32>().is_ok(),
            |field| field.parse::<u32>().is_ok(),
        ];
        let mut rest = &text[word.len()..];
        for is_field in tests {
            let field = first_token(rest.trim_start()).trim_end_matches([',', ';', '.', '"', '”', ']']);
            if field.is_empty() || !rest.starts_with(' ') || !is_field(field) {
                break;
            }
            rest = &rest.trim_start()[field.len()..];
        }
        self.cursor.go_to(text);
        self.push_before(Kind::Forsyth, rest);
        Some(())
    }

    /// Takes `b)` and its changes, up to the next label or the moves.
    fn twin(&mut self, opens_clause: bool) -> Option<()> {
        let (label, is_continued, body) = twin_label(self.cursor.rest())?;
        let is_next = |(at, _): &(usize, _)| {
            let rest = &body[at + 1..];
            // `as b) and ...` names the twin before.
            twin_label(rest).is_some() && !is_among(body[..*at].trim(), "as wie in")
                || is_first_move(rest)
                || count(rest).is_some()
                || rest.starts_with("C+")
                || after_phrase(rest, &SOLUTION).is_some_and(|rest| rest.trim_start().starts_with(':'))
        };
        let end = body.match_indices(' ').find(is_next).map_or(body.len(), |(at, _)| at);
        let changes = body[..end].trim_end_matches([' ', ':', ';', ',', '.']);
        let at = self.cursor.text.len() - body.len();
        let changes = at + changes.len() - changes.trim_start().len()..at + changes.len();
        if !opens_clause && changes.is_empty() {
            return None;
        }
        self.push_before(Kind::Twin { label, is_continued, changes }, body);
        self.cursor.at = at + end;
        Some(())
    }

    /// Takes `Solution:`, or moves up to the end of the line.
    fn solution(&mut self, opens_clause: bool) -> Option<()> {
        let text = self.cursor.rest();
        if let Some(rest) = after_phrase(text, &SOLUTION) {
            let after = rest.trim_start_matches([' ', ':', '.', '-', '–', '—']);
            let has_colon = rest.trim_start().starts_with(':');
            if opens_clause && (after.is_empty() || is_first_move(after)) || has_colon {
                self.push_before(Kind::SolutionLabel, after);
                if !after.is_empty() && twin_label(after).is_none() {
                    self.push_before(Kind::Moves, "");
                }
                return Some(());
            }
        }
        let is_phase = after_phrase(text, &PHASES).is_some_and(|rest| {
            let after = rest.trim_start_matches([' ', ':']);
            is_first_move(after)
                || rest == ":"
                || self.scanner.in_solution && starts_with_numbered_move(after)
        });
        let unbracketed = text.trim_start_matches(['(', '[', '*', ' ']);
        let roman = text.trim_start_matches(['I', 'V']).strip_prefix([')', '.']).map(str::trim_start);
        let goes_on =
            self.scanner.in_solution && (starts_with_numbered_move(unbracketed) || text.starts_with('{'));
        let is_moves = is_first_move(unbracketed)
            || opens_clause && (is_phase || goes_on || roman.is_some_and(is_first_move));
        is_moves.then(|| self.push_before(Kind::Moves, ""))
    }
}
