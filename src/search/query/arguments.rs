//! Reads a predicate's arguments. One that is `*`, or left out, allows anything.

use std::ops::Range;

use xsdkit_runtime::diagnostics::{one_of, quoted};

use super::parse::bad_query;
use crate::chess::catalogue::{Language, Walk};
use crate::model::PieceColor;
use crate::search::diagram::Kind;
use crate::source_map::Fault;

/// Text without its quotes.
#[derive(Clone, Copy)]
pub(super) struct Argument<'t> {
    pub text: &'t str,
    pub start: usize,
}

impl Argument<'_> {
    pub fn is_not(self, what: &str) -> Fault {
        bad_query(self.start..self.start + self.text.len(), format!("{} is not {what}", quoted(self.text)))
    }

    /// The items of a list with spaces or commas.
    pub fn words(self) -> impl Iterator<Item = Self> {
        let mut start = self.start;
        let words = self.text.split([' ', ',', '\t', '\n']).map(move |text| {
            let word = Self { text, start };
            start += text.len() + 1;
            word
        });
        words.filter(|word| !word.text.is_empty())
    }
}

/// Whether `value` is the one that is `wanted`, if any is.
pub(super) fn allows<T: PartialEq>(wanted: Option<T>, value: T) -> bool {
    wanted.is_none_or(|wanted| wanted == value)
}

/// A name to be found whatever its case and accents, with `*` or `%` for any text.
pub(super) struct NamePattern(Vec<String>);

fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_ascii_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

impl NamePattern {
    pub fn new(pattern: &str) -> Self {
        Self(folded(pattern).split(['*', '%']).map(str::to_owned).collect())
    }

    pub fn matches(&self, name: &str) -> bool {
        let name = folded(name);
        let [first, middle @ .., last] = &self.0[..] else { return self.0 == [name] };
        let mut rest = name.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
        for part in middle {
            rest = rest.and_then(|rest| Some(rest.split_once(part.as_str())?.1));
        }
        rest.is_some()
    }

    pub fn count<S: AsRef<str>>(&self, names: impl IntoIterator<Item = S>) -> usize {
        names.into_iter().filter(|name| self.matches(name.as_ref())).count()
    }
}

/// A colour and a code, such as `wS` or `nG`, either of which may be `*`.
#[derive(Clone, Default)]
pub(super) struct PiecePattern {
    color: Option<PieceColor>,
    code: Option<String>,
}

impl PiecePattern {
    pub fn pawn(color: PieceColor) -> Self {
        Self { color: Some(color), code: Some("P".to_owned()) }
    }

    pub fn read(argument: Argument) -> Result<Self, Fault> {
        let wrong = || {
            let help = "write w, b or n, and then Popeye's English code, as in wK, bS for a knight, or nG";
            argument.is_not("a piece").with_help(help)
        };
        let (color, code) = argument.text.split_at_checked(1).ok_or_else(wrong)?;
        let color = match color {
            "w" | "W" => Some(PieceColor::White),
            "b" | "B" => Some(PieceColor::Black),
            "n" | "N" => Some(PieceColor::Neutral),
            "*" | "%" => None,
            _ => return Err(wrong()),
        };
        let code = match code {
            "" | "*" | "%" => None,
            code => Some(Walk::known(code, Language::English).ok_or_else(wrong)?.code().to_uppercase()),
        };
        Ok(Self { color, code })
    }

    pub fn matches(&self, kind: &Kind) -> bool {
        allows(self.color.map(Some), kind.color) && allows(self.code.as_deref(), &kind.code)
    }
}

pub(super) struct Arguments<'t> {
    given: std::vec::IntoIter<Argument<'t>>,
    usage: &'static str,
    /// Of the predicate's name.
    span: Range<usize>,
}

impl<'t> Arguments<'t> {
    pub fn new(given: Vec<Argument<'t>>, usage: &'static str, span: Range<usize>) -> Self {
        Self { given: given.into_iter(), usage, span }
    }

    fn with_usage(&self, fault: Fault) -> Fault {
        fault.with_help(format!("write {}", self.usage))
    }

    pub fn required(&mut self) -> Result<Argument<'t>, Fault> {
        self.given
            .next()
            .ok_or_else(|| self.with_usage(bad_query(self.span.clone(), "an argument is missing")))
    }

    fn optional(&mut self) -> Option<Argument<'t>> {
        self.given.next().filter(|argument| !matches!(argument.text, "*" | "%"))
    }

    pub fn finish(mut self) -> Result<(), Fault> {
        self.given.next().map_or(Ok(()), |extra| Err(self.with_usage(extra.is_not("wanted here"))))
    }

    pub fn name(&mut self) -> NamePattern {
        NamePattern::new(self.optional().map_or("*", |argument| argument.text))
    }

    pub fn piece(&mut self) -> Result<PiecePattern, Fault> {
        self.piece_or(PiecePattern::default())
    }

    /// `usual` stands for an argument that is left out.
    pub fn piece_or(&mut self, usual: PiecePattern) -> Result<PiecePattern, Fault> {
        self.given.next().map_or(Ok(usual), PiecePattern::read)
    }

    pub fn color(&mut self) -> Result<PiecePattern, Fault> {
        let colors = [("w", PieceColor::White), ("b", PieceColor::Black), ("n", PieceColor::Neutral)];
        Ok(PiecePattern { color: self.choice(&colors)?, code: None })
    }

    pub fn number(&mut self) -> Result<Option<usize>, Fault> {
        let number = |argument: Argument| argument.text.parse().map_err(|_| argument.is_not("a number"));
        self.optional().map(number).transpose().map_err(|fault| self.with_usage(fault))
    }

    pub fn boolean(&mut self) -> Result<Option<bool>, Fault> {
        self.choice(&[("true", true), ("false", false)])
    }

    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<Option<T>, Fault> {
        let Some(argument) = self.optional() else { return Ok(None) };
        let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(argument.text));
        let wrong = || self.with_usage(argument.is_not(&one_of(choices.iter().map(|(word, _)| word))));
        chosen.map(|(_, value)| Some(*value)).ok_or_else(wrong)
    }

    /// A year, with a month and a day if they are given.
    pub fn date(&mut self) -> Result<Vec<i32>, Fault> {
        let argument = self.required()?;
        let parts: Option<Vec<i32>> = argument.text.split('-').map(|part| part.parse().ok()).collect();
        let is_date = |parts: &Vec<i32>| {
            parts.len() <= 3 && parts[1..].iter().zip([12, 31]).all(|(part, most)| (1..=most).contains(part))
        };
        parts.filter(is_date).ok_or_else(|| self.with_usage(argument.is_not("a date")))
    }
}
