//! The grammar of XML Schema patterns, and of the regular expressions of XPath, which add to it.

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
    /// The least and the most times that the atom or group before it occurs. In XPath, a `?`
    /// after another of these makes that one reluctant.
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
    /// The sets that stand for the back-references of XPath, each with the number of its group.
    pub(crate) references: Vec<(usize, usize)>,
    /// The first fault that XSD 1.0 finds and XSD 1.1 does not.
    pub(super) fault_in_1_0: Option<Finding>,
    /// The first block that is not known. XSD 1.1 lets it match any character.
    pub(super) unknown_block: Option<String>,
}

impl Translation {
    pub fn add(&mut self, source: &str, limits: &Limits) -> Result<(), Finding> {
        if self.branches > 0 {
            self.pieces.push(Piece::Or);
        }
        self.branches += 1;
        self.parse(source, None, limits)
    }

    pub(super) fn parse(
        &mut self,
        source: &str,
        xpath: Option<Flags>,
        limits: &Limits,
    ) -> Result<(), Finding> {
        Parser { source, rest: source, limits, budget: limits.pattern_size, xpath, out: self }.expression()
    }

    #[cfg(feature = "xpath")]
    pub(crate) fn set_spelt(&self, spelling: &str) -> Option<usize> {
        self.known.get(spelling).copied()
    }
}

/// The flags of a regular expression of XPath.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flags {
    pub dot_matches_all: bool,
    pub multiline: bool,
    pub ignore_case: bool,
    pub ignore_spaces: bool,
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
    xpath: Option<Flags>,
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
        // Groups are numbered from 1.
        let (mut groups, mut open, mut after_atom) = (0, Vec::new(), false);
        loop {
            let start = self.rest;
            let Some(c) = self.next() else {
                return if open.is_empty() { Ok(()) } else { Err(self.fault("a ( is not closed")) };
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
                '(' if open.len() == DEEPEST => return Err(self.too_deep()),
                '(' => {
                    groups += 1;
                    open.push(groups);
                    Piece::Open
                }
                ')' if open.pop().is_some() => Piece::Close,
                ')' | ']' | '}' => {
                    return Err(self.fault(&format!("{c} closes nothing; \\{c} is the character")));
                }
                '\\' if self.xpath.is_some() && self.rest.starts_with(|c| matches!(c, '1'..='9')) => {
                    self.back_reference(groups, &open)?
                }
                _ => self.atom(c, start)?,
            };
            self.spend(size_of::<Piece>())?;
            self.out.pieces.push(piece);
            if self.xpath.is_some() && matches!(piece, Piece::Repeat(..)) && self.eat("?") {
                self.out.pieces.push(Piece::Repeat(0, Some(1)));
            }
            after_atom = !matches!(c, '?' | '*' | '+' | '{' | '|' | '(');
        }
    }

    /// Reads the atom whose first character `c` was taken from `start`.
    fn atom(&mut self, c: char, start: &str) -> Result<Piece, Finding> {
        let set = match c {
            '.' if self.xpath.is_some_and(|flags| flags.dot_matches_all) => classes::complement(set_of([])),
            '.' => classes::complement(set_of([('\n', '\n'), ('\r', '\r')])),
            '[' => self.class(0)?,
            '\\' => match self.escape()? {
                Escape::Char(c) => set_of([(c, c)]),
                Escape::Set(set) => set,
            },
            _ => self.cased(c, c)?,
        };
        let spelling = &start[..start.len() - self.rest.len()];
        let sets = &mut self.out.sets;
        Ok(Piece::Set(*self.out.known.entry(spelling.to_owned()).or_insert_with(|| {
            sets.push(set);
            sets.len() - 1
        })))
    }

    /// A range of characters, with their other cases if case is ignored.
    fn cased(&mut self, low: char, high: char) -> Result<ClassUnicode, Finding> {
        let mut set = set_of([(low, high)]);
        if self.xpath.is_some_and(|flags| flags.ignore_case) {
            self.spend(high as usize - low as usize)?;
            set.case_fold_simple();
        }
        Ok(set)
    }

    /// Reads one after its backslash. It takes as many digits as name one of the `groups` before it.
    fn back_reference(&mut self, groups: usize, open: &[usize]) -> Result<Piece, Finding> {
        let mut group = 0;
        while let Some(digit) = self.rest.chars().next().and_then(|c| c.to_digit(10))
            && (group == 0 || group * 10 + digit as usize <= groups)
        {
            (group, self.rest) = (group * 10 + digit as usize, &self.rest[1..]);
        }
        if group > groups || open.contains(&group) {
            return Err(self.fault(&format!("no group {group} has ended before \\{group}")));
        }
        self.out.references.push((self.out.sets.len(), group));
        self.out.sets.push(set_of([]));
        Ok(Piece::Set(self.out.sets.len() - 1))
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
            '$' if self.xpath.is_some() => return Ok(Escape::Char(letter)),
            'p' | 'P' => {
                let braced = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
                let (name, rest) = braced.ok_or_else(|| self.fault("a category is written \\p{Lu}"))?;
                self.rest = rest;
                match classes::property(name) {
                    Some(set) => set,
                    None => return self.unknown_property(name),
                }
            }
            _ => classes::shorthand(letter.to_ascii_lowercase())
                .ok_or_else(|| self.fault(&format!("XML Schema has no escape \\{letter}")))?,
        };
        self.spend(size_of_val(set.ranges()))?;
        Ok(Escape::Set(if letter.is_ascii_uppercase() { classes::complement(set) } else { set }))
    }

    fn unknown_property(&mut self, name: &str) -> Result<Escape, Finding> {
        let fault = self.fault(&format!("{} is no category or block", quoted(name)));
        let block = name.strip_prefix("Is").filter(|block| !block.is_empty() && self.xpath.is_none());
        if !block.is_some_and(|block| block.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'))
        {
            return Err(fault);
        }
        self.out.fault_in_1_0.get_or_insert(fault);
        self.out.unknown_block.get_or_insert_with(|| name.to_owned());
        Ok(Escape::Set(set_of([('\0', char::MAX)])))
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
        // In XSD 1.1 any hyphen stands for itself, unless it could be an end of a range.
        if !ranges.ends_with(&[('-', '-')]) && self.eat("-") {
            let fault = self.fault("- must be written \\- here");
            if self.rest.strip_prefix('-').is_some_and(|rest| !rest.starts_with('[') && !ends_group(rest)) {
                return Err(fault);
            }
            self.out.fault_in_1_0.get_or_insert(fault);
            ranges.push(('-', '-'));
            return Ok(());
        }
        let set = match self.class_char()? {
            Escape::Set(set) => set,
            Escape::Char(low) => match self.rest.strip_prefix('-') {
                Some(rest) if !rest.starts_with('[') && !ends_group(rest) => {
                    self.rest = rest;
                    match self.class_char()? {
                        Escape::Char(high) if low <= high => self.cased(low, high)?,
                        Escape::Char(_) => return Err(self.fault("the range runs backwards")),
                        Escape::Set(_) => return Err(self.fault("a range must end in a single character")),
                    }
                }
                _ => self.cased(low, low)?,
            },
        };
        ranges.extend(set.iter().map(|range| (range.start(), range.end())));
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
