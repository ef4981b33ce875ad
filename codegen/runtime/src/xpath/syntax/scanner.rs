//! The words, names and literals of an expression. What a word means depends on where it stands,
//! so the parser asks for each as it goes.

use foldhash::HashMap;

use super::{Expr, FUNCTIONS, Kind, Parsed, XSD, prefixes};
use crate::finding::{nearest, quoted};
use crate::options::limit_reached;
use crate::tables::Expression;
use crate::value::Builtin;
use crate::xml::chars::{is_name_char, is_name_start};
use crate::xpath::atomic::Atomic;
use crate::xpath::error::Error;
use crate::xpath::{Role, one_line};
use crate::{Finding, Limits};

/// A name as it is written.
#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub prefix: &'a str,
    pub local: &'a str,
    pub start: usize,
}

pub(super) struct Parser<'a> {
    pub source: &'a Expression,
    pub role: Role,
    pub limits: &'a Limits,
    /// Where the next token starts.
    pub at: usize,
    /// Where the last token ended.
    end: usize,
    depth: usize,
    prefixes: HashMap<&'a str, &'a str>,
    /// The namespaces and names of the variables in scope, outermost first.
    pub variables: Vec<(&'a str, &'a str)>,
}

/// The name without a colon that `text` starts with, which may be empty.
pub(super) fn leading_name(text: &str) -> &str {
    let is_name = text.starts_with(|c| c != ':' && is_name_start(c));
    &text[..if is_name { text.find(|c| c == ':' || !is_name_char(c)).unwrap_or(text.len()) } else { 0 }]
}

/// `text` without the white space and comments at its start. A comment that is not closed stays.
fn skip_ignorable(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(crate::datatypes::SPACES);
        let Some(mut inside) = text.strip_prefix("(:").map(str::as_bytes) else { return text };
        let mut depth = 1_usize;
        while depth > 0 {
            (inside, depth) = match inside {
                [b'(', b':', rest @ ..] => (rest, depth + 1),
                [b':', b')', rest @ ..] => (rest, depth - 1),
                [_, rest @ ..] => (rest, depth),
                [] => return text,
            };
        }
        text = &text[text.len() - inside.len()..];
    }
}

pub(super) fn suggesting<'a>(
    finding: Finding,
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Finding {
    nearest(typed, known)
        .into_iter()
        .fold(finding, |finding, meant| finding.with_help(format!("did you mean {}?", quoted(meant))))
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Expression, role: Role, limits: &'a Limits) -> Self {
        let mut parser = Self {
            source,
            role,
            limits,
            at: 0,
            end: 0,
            depth: 0,
            prefixes: prefixes(source).collect(),
            variables: Vec::new(),
        };
        parser.advance(0);
        parser
    }

    pub fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    /// Takes a token of so many bytes.
    pub fn advance(&mut self, length: usize) {
        self.end = self.at + length;
        self.at = self.source.text.len() - skip_ignorable(&self.source.text[self.end..]).len();
    }

    /// What follows `token`, if that comes next. A word must end there.
    pub fn after(&self, token: &str) -> Option<&'a str> {
        let rest = self.rest().strip_prefix(token)?;
        let is_cut = token.starts_with(is_name_start) && token != "::" && leading_name(self.rest()) != token;
        (!is_cut).then(|| skip_ignorable(rest))
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.after(token).map(|_| self.advance(token.len())).is_some()
    }

    /// Takes `word` only if `next` follows it.
    pub fn eat_before(&mut self, word: &str, next: char) -> bool {
        self.after(word).is_some_and(|rest| rest.starts_with(next)) && self.eat(word)
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    pub fn fault(&self, at: usize, cause: &str) -> Finding {
        let (text, place) = (one_line(&self.source.text), self.source.text[..at].chars().count() + 1);
        Finding::error(
            "invalid-xpath",
            format!("`{text}` is not valid XPath 2.0: {cause}, at character {place}"),
        )
    }

    pub fn expected(&self, what: &str) -> Finding {
        let (rest, word) = (self.rest(), leading_name(self.rest()));
        let found = match rest.chars().next() {
            None => "the end".to_owned(),
            Some(_) if rest.starts_with("(:") => "a comment that is not closed".to_owned(),
            Some(first) => quoted(&rest[..word.len().max(first.len_utf8())]),
        };
        let finding = self.fault(self.at, &format!("expected {what}, but found {found}"));
        match rest.as_bytes() {
            [b'&', b'&', ..] => finding.with_help("write `and`"),
            [b'=', ..] if self.source.text[..self.at].ends_with('=') => finding.with_help("write one `=`"),
            _ => {
                suggesting(finding, word, ["and", "or", "then", "else", "satisfies", "return", "div", "mod"])
            }
        }
    }

    fn too_deep(&self) -> Finding {
        limit_reached("the nesting of an XPath expression", "xpath_depth", self.limits.xpath_depth)
    }

    /// Parses something that may hold itself.
    pub fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.depth >= self.limits.xpath_depth {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let expr = parse(self);
        self.depth -= 1;
        expr
    }

    /// The expression from `start` to the last token.
    pub fn node(&self, start: usize, kind: Kind, operands: Vec<Expr>) -> Parsed {
        match 1 + operands.iter().map(|operand| operand.height).max().unwrap_or(0) {
            height if height > self.limits.xpath_depth => Err(self.too_deep()),
            height => Ok(Expr { kind, operands, span: start..self.end.max(start), height }),
        }
    }

    /// The name that comes next, with its length.
    pub fn peek_name(&self) -> Option<(Name<'a>, usize)> {
        let (first, start) = (leading_name(self.rest()), self.at);
        match self.rest()[first.len()..].strip_prefix(':').map_or("", leading_name) {
            _ if first.is_empty() => None,
            "" => Some((Name { prefix: "", local: first, start }, first.len())),
            local => Some((Name { prefix: first, local, start }, first.len() + 1 + local.len())),
        }
    }

    /// Whether a name and a `(` come next.
    pub fn is_at_call(&self) -> bool {
        self.peek_name().is_some_and(|(_, length)| skip_ignorable(&self.rest()[length..]).starts_with('('))
    }

    pub fn name(&mut self) -> Parsed<Name<'a>> {
        let (name, length) = self.peek_name().ok_or_else(|| self.expected("a name"))?;
        self.advance(length);
        Ok(name)
    }

    /// The namespace of a name, which is `default` if it has no prefix.
    pub fn resolve(&self, name: Name, default: &'a str) -> Parsed<&'a str> {
        let found =
            if name.prefix.is_empty() { Some(default) } else { self.prefixes.get(name.prefix).copied() };
        found.ok_or_else(|| {
            let finding =
                self.fault(name.start, &format!("the prefix {} is not declared", quoted(name.prefix)));
            match name.prefix {
                "fn" => finding.with_help(format!("leave it out, or declare xmlns:fn=\"{FUNCTIONS}\"")),
                "xs" | "xsd" => finding.with_help(format!("declare xmlns:{}=\"{XSD}\"", name.prefix)),
                _ => {
                    suggesting(finding, name.prefix, self.source.bindings.iter().map(|(prefix, _)| &**prefix))
                }
            }
        })
    }

    pub fn string(&mut self) -> Parsed<Option<String>> {
        let Some(quote) = self.rest().chars().next().filter(|c| matches!(c, '"' | '\'')) else {
            return Ok(None);
        };
        let (mut text, mut rest) = (String::new(), self.rest());
        // A doubled quote stands for itself.
        while let Some(inside) = rest.strip_prefix(quote) {
            let Some((part, after)) = inside.split_once(quote) else {
                return Err(self.fault(self.at, "a string is not closed"));
            };
            text.extend([part, if after.starts_with(quote) { &rest[..1] } else { "" }]);
            rest = after;
        }
        self.advance(self.rest().len() - rest.len());
        Ok(Some(text))
    }

    pub fn number(&mut self) -> Parsed<Option<Atomic>> {
        let digits = |text: &'a str| text.trim_start_matches(|c: char| c.is_ascii_digit());
        let text = self.rest();
        if !text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(None);
        }
        let (mut rest, mut ty) = (digits(text), Builtin::Integer);
        if let Some(fraction) = rest.strip_prefix('.') {
            (rest, ty) = (digits(fraction), Builtin::Decimal);
        }
        if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
            (rest, ty) = (digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)), Builtin::Double);
        }
        let length = text.len() - rest.len();
        if !leading_name(rest).is_empty() {
            return Err(self.fault(self.at + length, "a space must follow the number"));
        }
        let value = Atomic::read(ty, &text[..length]).map_err(|error| match error {
            Error::Dynamic(_, cause) => self.fault(self.at, &cause),
            Error::Undecided(finding) => finding,
        })?;
        self.advance(length);
        Ok(Some(value))
    }
}
