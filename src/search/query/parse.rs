//! The grammar: NOT binds before AND, and AND before OR.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::arguments::{Argument, Arguments};
use super::{Expression, Query, predicates};
use crate::source_map::Fault;

const DEEPEST: usize = 64;
const COMPARISONS: [(&str, &[Ordering]); 5] =
    [(">=", &[Greater, Equal]), ("<=", &[Less, Equal]), (">", &[Greater]), ("<", &[Less]), ("=", &[Equal])];
/// Word processors and mail programs curl the quotes of a pasted query.
const QUOTES: [(char, &[char]); 5] =
    [('"', &['"']), ('\'', &['\'']), ('“', &['”']), ('„', &['“', '”']), ('‘', &['’'])];

pub(super) fn bad_query(span: Range<usize>, message: impl Into<String>) -> Fault {
    Fault::error("bad-query", message, span)
}

pub(super) fn query(text: &str) -> Result<Query, Fault> {
    let mut parser = Parser { text, at: 0, depth: 0, reads_moves: false };
    let expression = parser.any()?;
    match parser.rest().is_empty() {
        true => Ok(Query { text: text.to_owned(), expression, reads_moves: parser.reads_moves }),
        false => Err(parser.expected("AND, OR or the end of the query")),
    }
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    depth: usize,
    reads_moves: bool,
}

impl<'t> Parser<'t> {
    /// What follows, after any white space.
    fn rest(&mut self) -> &'t str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn next_word(&mut self) -> &'t str {
        self.rest().split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
    }

    fn eat(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign);
        self.at += if found { sign.len() } else { 0 };
        found
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        let word = self.next_word();
        word.eq_ignore_ascii_case(keyword) && self.eat(word)
    }

    fn expected(&mut self, what: &str) -> Fault {
        let (word, rest) = (self.next_word(), self.rest());
        let found = &rest[..word.len().max(rest.chars().next().map_or(0, char::len_utf8))];
        let instead =
            if found.is_empty() { "the query ends".to_owned() } else { format!("found {}", quoted(found)) };
        bad_query(self.at..self.at + found.len(), format!("expected {what}, but {instead}"))
    }

    fn series(
        &mut self,
        keyword: &str,
        part: fn(&mut Self) -> Result<Expression, Fault>,
    ) -> Result<Vec<Expression>, Fault> {
        let mut parts = vec![part(self)?];
        while self.eat_keyword(keyword) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn any(&mut self) -> Result<Expression, Fault> {
        self.series("OR", |parser| parser.series("AND", Self::factor).map(Expression::All))
            .map(Expression::Any)
    }

    fn factor(&mut self) -> Result<Expression, Fault> {
        if self.depth == DEEPEST {
            return Err(bad_query(self.at..self.at, format!("the query is nested more than {DEEPEST} deep")));
        }
        self.depth += 1;
        let expression = if self.eat_keyword("NOT") {
            Expression::Not(Box::new(self.factor()?))
        } else if self.eat("(") {
            let inner = self.any()?;
            self.eat(")").then_some(inner).ok_or_else(|| self.expected("AND, OR or \")\""))?
        } else {
            self.predicate()?
        };
        self.depth -= 1;
        Ok(expression)
    }

    fn predicate(&mut self) -> Result<Expression, Fault> {
        let name = self.next_word();
        if name.is_empty() {
            return Err(self.expected("a predicate, such as Author(\"Loyd\")"));
        }
        let span = self.at..self.at + name.len();
        let predicate = predicates::named(name, span.clone())?;
        self.at = span.end;
        self.reads_moves |= predicate.reads_moves;
        let mut given = Vec::new();
        if self.eat("(") && !self.eat(")") {
            loop {
                given.push(self.argument()?);
                if self.eat(")") {
                    break;
                } else if !self.eat(",") {
                    return Err(self.expected("\",\" or \")\""));
                }
            }
        }
        let counter = predicate.counter(Arguments::new(given, predicate.usage, span))?;
        let Some((_, orders)) = COMPARISONS.into_iter().find(|(sign, _)| self.eat(sign)) else {
            return Ok(Expression::Count { counter, orders: &[Greater], number: 0 });
        };
        let digits = self.next_word();
        let number = digits.parse().map_err(|_| self.expected("a number"))?;
        self.at += digits.len();
        Ok(Expression::Count { counter, orders, number })
    }

    fn argument(&mut self) -> Result<Argument<'t>, Fault> {
        let rest = self.rest();
        let Some((opening, closing)) = QUOTES.into_iter().find(|(opening, _)| rest.starts_with(*opening))
        else {
            let text = rest.split([',', '(', ')']).next().unwrap_or_default().trim_end();
            let argument = Argument { text, start: self.at };
            self.at += text.len();
            return if text.is_empty() { Err(self.expected("an argument")) } else { Ok(argument) };
        };
        let (inner, start) = (&rest[opening.len_utf8()..], self.at + opening.len_utf8());
        let unclosed = || bad_query(self.at..start, "this quote is never closed");
        let (text, after) = inner.split_once(closing).ok_or_else(unclosed)?;
        self.at = self.text.len() - after.len();
        Ok(Argument { text, start })
    }
}
