//! Splits the commands of an input into words.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::language::{COMMANDS, TWINNINGS};
use super::{Fault, Language, Square};

/// A cursor over words, which knows where each lies in the record.
#[derive(Clone, Debug)]
pub(crate) struct Words<'a> {
    rest: &'a str,
    /// Where `rest` begins.
    at: usize,
    last: Range<usize>,
    pub language: Language,
    /// Whether the commands of a twin may come next.
    pub in_twin: bool,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, at: usize, language: Language) -> Self {
        Self { rest: text, at, last: at..at, language, in_twin: false }
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }

    /// Takes the next word if `read` makes something of it.
    pub fn take_if<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.next();
        Some(value)
    }

    /// Takes the next word, which `read` must understand as `what`.
    pub fn expect<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Fault> {
        self.take_if(read).ok_or_else(|| self.expected(what))
    }

    pub fn expected(&self, what: &str) -> Fault {
        let mut ahead = self.clone();
        match ahead.next() {
            Some(word) => Fault::syntax(format!("expected {what}, found {}", quoted(word)), ahead.span()),
            None => Fault::syntax(format!("expected {what} after this"), self.span()),
        }
    }

    pub(super) fn square(&mut self) -> Result<Square, Fault> {
        self.expect("a square", |word| Square::parse(&word.to_ascii_lowercase()))
    }

    /// Takes what is left of the line.
    pub fn rest_of_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_at(self.rest.find('\n').unwrap_or(self.rest.len()));
        self.last = self.at..self.at + line.len();
        (self.rest, self.at) = (rest, self.last.end);
        line.trim()
    }

    /// Where the last thing taken lies.
    pub fn span(&self) -> Range<usize> {
        self.last.clone()
    }

    pub(super) fn is_command(&self, word: &str) -> bool {
        COMMANDS.abbreviated(word, self.language).is_some()
            || self.in_twin && TWINNINGS.abbreviated(word, self.language).is_some()
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start_matches(is_gap);
        let (word, rest) = text.split_at(text.find(is_gap).unwrap_or(text.len()));
        if word.is_empty() {
            return None;
        }
        let start = self.at + self.rest.len() - text.len();
        self.last = start..start + word.len();
        (self.rest, self.at) = (rest, self.last.end);
        Some(word)
    }
}

/// The lines of `text`, which begins at `at`, each with where it begins.
pub(crate) fn lines_at(text: &str, at: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split('\n').scan(at, |next, line| {
        let start = std::mem::replace(next, *next + line.len() + 1);
        Some((start, line.trim_end()))
    })
}
