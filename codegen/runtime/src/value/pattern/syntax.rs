//! The grammar of XML Schema 1.0 patterns.

use foldhash::HashMap;
use regex_syntax::hir::ClassUnicode;

use super::classes::{self, set_of};
use super::too_costly;
use crate::finding::quoted;
use crate::{Finding, Limits};

/// How deep groups and subtractions may nest. The `regex` crate compiles by recursion.
const DEEPEST: usize = 100;

/// One token of a pattern.
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Open,
    Close,
    Or,
    /// The least and the most times that the atom or group before it occurs.
    Repeat(usize, Option<usize>),
    /// Indexes [`Translation::sets`].
    Set(usize),
}

/// Some patterns as the branches of one expression, with their sets of characters kept apart.
#[derive(Default)]
pub struct Translation {
    pub pieces: Vec<Piece>,
    pub sets: Vec<ClassUnicode>,
    /// The set of each atom that was read, by its spelling.
    known: HashMap<String, usize>,
    branches: usize,
}

impl Translation {
    pub fn add(&mut self, source: &str, limits: &Limits) -> Result<(), Finding> {
        if self.branches > 0 {
            self.pieces.push(Piece::Or);
        }
        self.branches += 1;
        Parser { source, rest: source, limits, budget: limits.pattern_size, out: self }.expression()
    }
}

/// What a backslash starts.
enum Escape {
    Char(char),
    Set(ClassUnicode),
}

struct Parser<'a> {
    source: &'a str,
    rest: &'a str,
    limits: &'a Limits,
    /// The bytes that pieces and sets may still take.
    budget: usize,
    out: &'a mut Translation,
}

impl Parser<'_> {
    fn fault(&self, cause: &str) -> Finding {
        let place = self.source[..self.source.len() - self.rest.len()].chars().count();
        let message =
            format!("{} is not a valid pattern: {cause}, at character {place}", quoted(self.source));
        Finding::error("invalid-pattern", message)
    }

    fn too_deep(&self) -> Finding {
        Finding::error("limit", format!("the pattern {} nests more than {DEEPEST} deep", quoted(self.source)))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Finding> {
        self.budget = self.budget.checked_sub(bytes).ok_or_else(|| too_costly(self.source, self.limits))?;
        Ok(())
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn expression(&mut self) -> Result<(), Finding> {
        let (mut depth, mut after_atom) = (0, false);
        loop {
            let start = self.rest;
            let Some(c) = self.next() else {
                return if depth == 0 { Ok(()) } else { Err(self.fault("a ( is not closed")) };
            };
            let piece = match c {
                '?' | '*' | '+' | '{' if !after_atom => {
                    return Err(self.fault(&format!("{c} has nothing to repeat")));
                }
                '?' => Piece::Repeat(0, Some(1)),
                '*' => Piece::Repeat(0, None),
                '+' => Piece::Repeat(1, None),
                '|' => Piece::Or,
                '{' => self.quantity()?,
                '(' if depth == DEEPEST => return Err(self.too_deep()),
                '(' => {
                    depth += 1;
                    Piece::Open
                }
                ')' if depth > 0 => {
                    depth -= 1;
                    Piece::Close
                }
                ')' | ']' | '}' => {
                    return Err(self.fault(&format!("{c} closes nothing; \\{c} is the character")));
                }
                _ => self.atom(c, start)?,
            };
            self.spend(size_of::<Piece>())?;
            self.out.pieces.push(piece);
            after_atom = !matches!(c, '?' | '*' | '+' | '{' | '|' | '(');
        }
    }

    /// Reads the atom whose first character `c` was taken from `start`.
    fn atom(&mut self, c: char, start: &str) -> Result<Piece, Finding> {
        let set = match c {
            '.' => classes::complement(set_of([('\n', '\n'), ('\r', '\r')])),
            '[' => self.class(0)?,
            '\\' => match self.escape()? {
                Escape::Char(c) => set_of([(c, c)]),
                Escape::Set(set) => set,
            },
            _ => set_of([(c, c)]),
        };
        let spelling = &start[..start.len() - self.rest.len()];
        let sets = &mut self.out.sets;
        Ok(Piece::Set(*self.out.known.entry(spelling.to_owned()).or_insert_with(|| {
            sets.push(set);
            sets.len() - 1
        })))
    }

    /// Reads a count after its `{`.
    fn quantity(&mut self) -> Result<Piece, Finding> {
        let min = self.number();
        let max = if self.eat(",") { self.number() } else { min };
        let (Some(min), true) = (min, self.eat("}")) else {
            return Err(self.fault("a count is written {2}, {2,} or {2,5}"));
        };
        // No value is long enough to tell a huge maximum from none.
        match max {
            Some(max) if max < min => Err(self.fault("the count's minimum is above its maximum")),
            Some(max) if max < self.limits.value_size => Ok(Piece::Repeat(min, Some(max))),
            _ => Ok(Piece::Repeat(min, None)),
        }
    }

    fn number(&mut self) -> Option<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
    }

    /// Reads an escape after its backslash.
    fn escape(&mut self) -> Result<Escape, Finding> {
        let letter = self.next().ok_or_else(|| self.fault("nothing follows the backslash"))?;
        let set = match letter {
            'n' => return Ok(Escape::Char('\n')),
            'r' => return Ok(Escape::Char('\r')),
            't' => return Ok(Escape::Char('\t')),
            _ if r"\|.-^?*+{}()[]".contains(letter) => return Ok(Escape::Char(letter)),
            'p' | 'P' => {
                let braced = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
                let (name, rest) = braced.ok_or_else(|| self.fault("a category is written \\p{Lu}"))?;
                self.rest = rest;
                classes::property(name)
                    .ok_or_else(|| self.fault(&format!("{} is no category or block", quoted(name))))?
            }
            _ => classes::shorthand(letter.to_ascii_lowercase())
                .ok_or_else(|| self.fault(&format!("XML Schema has no escape \\{letter}")))?,
        };
        self.spend(size_of_val(set.ranges()))?;
        Ok(Escape::Set(if letter.is_ascii_uppercase() { classes::complement(set) } else { set }))
    }

    /// Reads a class after its `[`.
    fn class(&mut self, depth: usize) -> Result<ClassUnicode, Finding> {
        if depth == DEEPEST {
            return Err(self.too_deep());
        }
        let negated = self.eat("^");
        let (mut ranges, mut first) = (Vec::new(), true);
        while first || !(self.rest.starts_with(']') || self.rest.starts_with("-[")) {
            self.class_item(first, &mut ranges)?;
            first = false;
        }
        let mut set = if negated { classes::complement(set_of(ranges)) } else { set_of(ranges) };
        if self.eat("-[") {
            set.difference(&self.class(depth + 1)?);
        }
        if self.eat("]") { Ok(set) } else { Err(self.fault("a subtraction must end its class")) }
    }

    fn class_item(&mut self, first: bool, ranges: &mut Vec<(char, char)>) -> Result<(), Finding> {
        let ends_group = |rest: &str| rest.starts_with(']') || rest.starts_with("-[");
        if (first || self.rest.strip_prefix('-').is_some_and(ends_group)) && self.eat("-") {
            ranges.push(('-', '-'));
            return Ok(());
        }
        match self.class_char()? {
            Escape::Set(set) => ranges.extend(set.iter().map(|range| (range.start(), range.end()))),
            Escape::Char(low) => match self.rest.strip_prefix('-') {
                Some(rest) if !rest.starts_with('[') && !ends_group(rest) => {
                    self.rest = rest;
                    match self.class_char()? {
                        Escape::Char(high) if low <= high => ranges.push((low, high)),
                        Escape::Char(_) => return Err(self.fault("the range runs backwards")),
                        Escape::Set(_) => return Err(self.fault("a range must end in a single character")),
                    }
                }
                _ => ranges.push((low, low)),
            },
        }
        Ok(())
    }

    fn class_char(&mut self) -> Result<Escape, Finding> {
        match self.next() {
            None => Err(self.fault("a [ is not closed")),
            Some('\\') => self.escape(),
            Some(c @ ('[' | ']' | '-')) => Err(self.fault(&format!("{c} must be written \\{c} here"))),
            Some(c) => Ok(Escape::Char(c)),
        }
    }
}
