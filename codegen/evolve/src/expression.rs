//! What can be told of an XPath expression from its tokens. Only the validator evaluates one.

use std::rc::Rc;

use xsdkit_runtime::__private::chars::is_ncname;
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::printable;
use xsdkit_schema::Documented;

use crate::name::{Name, XML_NAMESPACE};
use crate::tables::{self, ExpressionId};

/// How many characters of an expression a message shows.
const LONGEST_TEXT: usize = 80;
/// After one of these, `*` is a wildcard and does not multiply.
const KEYWORDS: [&str; 21] = [
    "and",
    "or",
    "div",
    "idiv",
    "mod",
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
    "is",
    "to",
    "union",
    "intersect",
    "except",
    "in",
    "return",
    "satisfies",
    "then",
    "else",
];
/// Kind tests and functions that reach nodes without naming them.
const OPEN_CALLS: [&str; 13] = [
    "node",
    "text",
    "element",
    "attribute",
    "schema-element",
    "schema-attribute",
    "deep-equal",
    "id",
    "idref",
    "element-with-id",
    "lang",
    "base-uri",
    "root",
];

#[derive(Clone, Debug, PartialEq)]
enum Token {
    /// Its namespace is empty if it has no prefix. Keywords are names too.
    Name(Name),
    Text(String),
    Number(String),
    Symbol(String),
}

impl Token {
    fn is(&self, symbol: &str) -> bool {
        matches!(self, Self::Symbol(own) if own == symbol)
    }

    fn is_named(&self, locals: &[&str]) -> bool {
        matches!(self, Self::Name(name) if locals.contains(&&*name.local))
    }
}

/// Two are equal if they mean the same, whatever their white space, comments, prefixes and messages.
#[derive(Debug)]
pub(crate) struct Expression {
    pub id: ExpressionId,
    tokens: Vec<Token>,
    /// All else that its meaning may depend on.
    context: tables::Expression,
    /// The start of its text, on one line.
    start: String,
    is_clipped: bool,
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.tokens == other.tokens && self.context == other.context
    }
}

impl Expression {
    pub fn new(id: ExpressionId, source: &tables::Expression) -> Rc<Self> {
        let tokens = tokenize(source);
        // A string can become a qualified name, whose prefix is then looked up.
        let makes_names = tokens.iter().any(|token| token.is_named(&["QName", "NOTATION"]));
        let mut context = tables::Expression { text: String::new(), message: None, ..source.clone() };
        context.bindings.retain(|_| makes_names);
        context.bindings.sort();
        let line = source.text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let start = printable(&line.chars().take(LONGEST_TEXT).collect::<String>()).into_owned();
        Rc::new(Self { id, tokens, context, start, is_clipped: line.chars().count() > LONGEST_TEXT })
    }

    pub fn place(&self) -> Documented {
        Documented::Expression(self.id)
    }

    /// As a message shows it.
    pub fn quoted(&self) -> String {
        format!("`{}{}`", self.start, if self.is_clipped { "…" } else { "" })
    }

    /// Whether `finding` is the validator's word that this assertion is false.
    pub fn fails_in(&self, finding: &Finding) -> bool {
        finding.code() == "failed-assertion" && self.is_shown_in(finding.message())
    }

    pub fn is_shown_in(&self, message: &str) -> bool {
        message.contains(self.quoted().trim_end_matches("…`"))
    }

    /// Each token with the one before it and those after it.
    fn each(&self) -> impl Iterator<Item = (Option<&Token>, &Token, &[Token])> {
        let tokens = &self.tokens;
        (0..tokens.len()).map(|at| (tokens[..at].last(), &tokens[at], &tokens[at + 1..]))
    }

    /// The local names in it, of whatever they may name.
    pub fn words(&self) -> impl Iterator<Item = &Rc<str>> {
        self.tokens
            .iter()
            .filter_map(|token| if let Token::Name(name) = token { Some(&name.local) } else { None })
    }

    pub fn mentions(&self, local: &str) -> bool {
        self.words().any(|word| **word == *local)
    }

    /// The attributes that it names.
    pub fn attributes(&self) -> impl Iterator<Item = &Name> {
        (1..self.tokens.len())
            .filter_map(|at| match &self.tokens[..=at] {
                [.., sign, Token::Name(name)] if sign.is("@") => Some(name),
                [.., axis, colons, Token::Name(name)] if axis.is_named(&["attribute"]) && colons.is("::") => {
                    Some(name)
                }
                _ => None,
            })
            .filter(|name| &*name.local != "*")
    }

    /// Its strings and numbers.
    pub fn constants(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Text(text) | Token::Number(text) => Some(text.as_str()),
            Token::Name(_) | Token::Symbol(_) => None,
        })
    }

    /// Whether it may reach attributes or elements that it does not name.
    pub fn is_open(&self) -> bool {
        let is_call = |after: &[Token]| after.first().is_some_and(|next| next.is("("));
        self.each().any(|(before, token, after)| match token {
            Token::Name(name) => &*name.local == "*" || token.is_named(&OPEN_CALLS) && is_call(after),
            _ if token.is("*") => before.is_none_or(|before| match before {
                Token::Symbol(symbol) => !matches!(symbol.as_str(), ")" | "]" | "."),
                _ => before.is_named(&KEYWORDS),
            }),
            _ if token.is("//") => match after {
                [Token::Name(_), rest @ ..] => is_call(rest),
                _ => !after.first().is_some_and(|next| next.is("@")),
            },
            _ => token.is(".."),
        })
    }

    /// Whether it may read the value of an attribute or a descendant of this name.
    pub fn may_read(&self, name: &Name) -> bool {
        self.mentions(&name.local) || self.is_open()
    }

    /// Whether it may read the value of the element that it belongs to.
    pub fn may_read_context(&self) -> bool {
        const AXES: [&str; 5] = ["self", "parent", "ancestor", "ancestor-or-self", "descendant-or-self"];
        self.is_open()
            || self.each().any(|(before, token, after)| match after {
                _ if token.is_named(&["value"]) && before.is_some_and(|before| before.is("$")) => true,
                _ if token.is(".") => !after.first().is_some_and(|next| next.is("/") || next.is("//")),
                [open, close, ..] if open.is("(") && close.is(")") => {
                    matches!(token, Token::Name(_)) && !token.is_named(&["true", "false", "position", "last"])
                }
                [colons, ..] => colons.is("::") && token.is_named(&AXES),
                [] => false,
            })
    }

    /// Whether it may tell a built-in type from another with the same values, as `xs:int` from `xs:long`.
    pub fn may_test_types(&self) -> bool {
        const TESTS: [&str; 7] =
            ["instance", "treat", "element", "attribute", "id", "idref", "element-with-id"];
        self.tokens.iter().any(|token| token.is_named(&TESTS))
    }

    /// Whether it is known that both cannot be true: they want two strings of one attribute.
    pub fn excludes(&self, other: &Self) -> bool {
        fn demand(tokens: &[Token]) -> Option<(&Name, &String)> {
            let [sign, Token::Name(name), equals, Token::Text(text)] = tokens else { return None };
            let is_equation = equals.is("=") || equals.is_named(&["eq"]);
            (sign.is("@") && &*name.local != "*" && is_equation).then_some((name, text))
        }
        demand(&self.tokens).zip(demand(&other.tokens)).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1)
    }
}

fn tokenize(source: &tables::Expression) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::new(), source.text.trim_ascii_start());
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with("(:") {
            comment_length(rest)
        } else if matches!(first, '"' | '\'') {
            let (text, length) = string(rest, first);
            tokens.push(Token::Text(text));
            length
        } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
            let length = number_length(rest);
            tokens.push(Token::Number(rest[..length].to_owned()));
            length
        } else if let Some((name, length)) = name(rest, source) {
            tokens.push(Token::Name(name));
            length
        } else {
            let is_pair =
                ["::", "//", "..", "!=", "<=", ">=", "<<", ">>"].iter().any(|s| rest.starts_with(s));
            let length = if is_pair { 2 } else { first.len_utf8() };
            tokens.push(Token::Symbol(rest[..length].to_owned()));
            length
        };
        rest = rest[length..].trim_ascii_start();
    }
    tokens
}

/// Comments nest.
fn comment_length(text: &str) -> usize {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 2, 1);
    while depth > 0 && at < bytes.len() {
        (depth, at) = match &bytes[at..] {
            [b'(', b':', ..] => (depth + 1, at + 2),
            [b':', b')', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}

/// The value of a string literal, in which a doubled quote stands for one, and its length.
fn string(text: &str, quote: char) -> (String, usize) {
    let (mut value, mut rest) = (String::new(), &text[1..]);
    loop {
        let (part, after) = rest.split_once(quote).unwrap_or((rest, ""));
        value += part;
        let Some(more) = after.strip_prefix(quote) else { return (value, text.len() - after.len()) };
        value.push(quote);
        rest = more;
    }
}

fn number_length(text: &str) -> usize {
    let is_digit = |c: char| c.is_ascii_digit();
    let rest = text.trim_start_matches(|c| is_digit(c) || c == '.');
    let exponent = rest.strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
    let exponent = exponent.filter(|digits| digits.starts_with(is_digit));
    text.len() - exponent.map_or(rest, |digits| digits.trim_start_matches(is_digit)).len()
}

/// The name without a colon that `text` starts with.
fn ncname(text: &str) -> Option<&str> {
    let rest =
        text.trim_start_matches(|c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || "-._".contains(c));
    Some(&text[..text.len() - rest.len()]).filter(|word| is_ncname(word))
}

fn name(text: &str, source: &tables::Expression) -> Option<(Name, usize)> {
    let first = ncname(text)?;
    let after_colon = text[first.len()..].strip_prefix(':');
    let Some(local) =
        after_colon.and_then(|rest| if rest.starts_with('*') { Some("*") } else { ncname(rest) })
    else {
        return Some((Name::new("", first), first.len()));
    };
    let namespace = match source.bindings.iter().find(|(prefix, _)| prefix == first) {
        Some((_, namespace)) => namespace,
        None if first == "xml" => XML_NAMESPACE,
        None => first,
    };
    Some((Name::new(namespace, local), first.len() + 1 + local.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Rc<Expression> {
        let bindings =
            [("p", "urn:a"), ("q", "urn:a"), ("r", "urn:b")].map(|(p, n)| (p.into(), n.into())).into();
        Expression::new(
            ExpressionId(0),
            &tables::Expression { text: text.into(), bindings, ..Default::default() },
        )
    }

    #[test]
    fn only_spelling_is_ignored() {
        for (a, b, is_same) in [
            ("@a=1", " @a = (: one (: é :) :) 1", true),
            ("p:a/p:*", "q:a / q:*", true),
            ("'it''s'", "\"it's\"", true),
            ("p:a", "r:a", false),
            ("p:*", "r:*", false),
            ("a-b", "a - b", false),
            ("'a b'", "'a  b'", false),
            ("'(: :)'", "''", false),
            ("1e-3", "1e-4", false),
            ("1", "'1'", false),
        ] {
            assert_eq!(parse(a) == parse(b), is_same, "{a} and {b}");
        }
    }

    #[test]
    fn what_it_may_read_errs_towards_more() {
        for (text, is_open, reads_context) in [
            ("@a * 2 = ./b * (c) * 3", false, false),
            (".//a or .//@b or true()", false, false),
            ("$value > 1", false, true),
            ("a[. > 1]", false, true),
            ("string-length() > 1", false, true),
            ("self::a = 1", false, true),
            ("count(*) = 1", true, true),
            ("a and *", true, true),
            ("@p:*", true, true),
            ("a/.. = 1", true, true),
            (".//. = 1", true, true),
            (".//string() = 'a'", true, true),
            ("deep-equal(a, b)", true, true),
            ("node()", true, true),
        ] {
            assert_eq!(
                (parse(text).is_open(), parse(text).may_read_context()),
                (is_open, reads_context),
                "{text}"
            );
        }
    }
}
