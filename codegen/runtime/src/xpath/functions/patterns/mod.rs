//! `matches`, `replace` and `tokenize`.

mod backtracking;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use self::backtracking::Backtracker;
use super::{Call, Function, function};
use crate::value::{Flags, Search, Translation, too_costly};
use crate::xpath::error::{Budget, Error, Result, fail};
use crate::xpath::item::{Item, Sequence, many, one};
use crate::xpath::syntax::{Expr, Kind};
use crate::{Finding, Limits};

pub(super) const ALL: &[Function] = &[
    function("matches", 2, 3, |call| {
        let (text, matcher) = prepare(call, 2)?;
        one(matcher.is_found(&text, &mut call.evaluator.budget)?)
    }),
    function("replace", 3, 4, replace),
    function("tokenize", 2, 3, tokenize),
];

/// A pattern that is computed is first compiled within this size, which costs few steps.
const SMALL_PATTERN: usize = 64 << 10;
/// Looking ahead over this many bytes counts as one step.
const BYTES_AHEAD_PER_STEP: usize = 256;

type Compiled = std::result::Result<Arc<Matcher>, Finding>;

/// Set for a call whose pattern and flags are literals, so that they are compiled only once.
#[derive(Debug)]
pub(in crate::xpath) struct LiteralPattern(Option<Box<OnceLock<Compiled>>>);

pub(super) struct Computed {
    source: Arc<str>,
    flags: Flags,
    matcher: Arc<Matcher>,
}

impl LiteralPattern {
    pub fn new(function: &Function, arguments: &[Expr]) -> Self {
        let is_literal = |index| {
            arguments.get(index).is_none_or(|argument: &Expr| matches!(argument.kind, Kind::Literal(_)))
        };
        let has_pattern = ALL.iter().any(|own| own.name == function.name);
        Self((has_pattern && is_literal(1) && is_literal(function.arity.0)).then(Box::default))
    }
}

#[derive(Debug)]
enum Matcher {
    Automaton(Search),
    Backtracking(Backtracker),
}

impl Matcher {
    fn compile(source: &str, flags: Flags, limits: &Limits) -> Compiled {
        let translation = Translation::of_xpath(source, flags, limits)?;
        let matcher = match translation.references.is_empty() {
            true => Search::new(&translation, flags, limits).map(Self::Automaton),
            false => Backtracker::new(translation, flags, limits.pattern_size).map(Self::Backtracking),
        };
        matcher.map(Arc::new).ok_or_else(|| too_costly(source, limits))
    }

    fn groups(&self) -> usize {
        match self {
            Self::Automaton(search) => search.groups(),
            Self::Backtracking(backtracker) => backtracker.groups,
        }
    }

    fn is_found(&self, text: &str, budget: &mut Budget) -> Result<bool> {
        match self {
            Self::Automaton(search) => {
                budget.scan(text.len().saturating_mul(search.width()))?;
                Ok(search.is_found(text))
            }
            Self::Backtracking(backtracker) => Ok(backtracker.find(text, 0, budget)?.is_some()),
        }
    }
}

/// The text to search, and the pattern. The flags are the argument at `flags`.
fn prepare(call: &mut Call, flags: usize) -> Result<(Arc<str>, Arc<Matcher>)> {
    let (text, source) = (call.text(0)?, call.required_text(1)?);
    let letters = if call.has(flags) { call.required_text(flags)? } else { Arc::default() };
    let Some(flags) = Flags::read(&letters) else { return fail("FORX0001", "the flags are s, m, i and x") };
    let limits = call.evaluator.budget.limits;
    let compile = |limits: &Limits| Matcher::compile(&source, flags, limits);
    let compiled = match (&call.pattern.0, &call.evaluator.memory.pattern) {
        (Some(literal), _) => literal.get_or_init(|| compile(limits)).clone(),
        (_, Some(latest)) if latest.source == source && latest.flags == flags => {
            Ok(Arc::clone(&latest.matcher))
        }
        _ => {
            call.evaluator.budget.scan(SMALL_PATTERN)?;
            let small = Limits { pattern_size: SMALL_PATTERN.min(limits.pattern_size), ..limits.clone() };
            let compiled = match compile(&small) {
                Err(finding) if finding.code() == "limit" => {
                    call.evaluator.budget.scan(limits.pattern_size)?;
                    compile(limits)
                }
                compiled => compiled,
            };
            call.evaluator.memory.pattern =
                compiled.clone().ok().map(|matcher| Computed { source, flags, matcher });
            compiled
        }
    };
    match compiled {
        Ok(matcher) => Ok((text, matcher)),
        Err(finding) if finding.code() == "invalid-pattern" => fail("FORX0002", finding.message()),
        Err(finding) => Err(Error::Undecided(finding)),
    }
}

/// Visits the text before each match with the match's groups, and gives the text after the last.
fn split<'t>(
    call: &mut Call,
    matcher: &Matcher,
    text: &'t str,
    mut visit: impl FnMut(&mut Call, &'t str, &[Range<usize>]) -> Result<()>,
) -> Result<&'t str> {
    if matcher.is_found("", &mut call.evaluator.budget)? {
        return fail("FORX0003", "the pattern must not match the empty string");
    }
    let mut end = 0;
    match matcher {
        Matcher::Automaton(search) => {
            call.evaluator.budget.scan(text.len().saturating_mul(search.width()))?;
            search.for_each(text, |groups| {
                let ahead = if search.may_look_far_ahead() { text.len() - end } else { 0 };
                call.evaluator.budget.step(groups.len() + ahead / BYTES_AHEAD_PER_STEP)?;
                visit(call, &text[std::mem::replace(&mut end, groups[0].end)..groups[0].start], groups)
            })?;
        }
        Matcher::Backtracking(backtracker) => {
            while let Some(groups) = backtracker.find(text, end, &mut call.evaluator.budget)? {
                visit(call, &text[std::mem::replace(&mut end, groups[0].end)..groups[0].start], &groups)?;
            }
        }
    }
    Ok(&text[end..])
}

fn tokenize(call: &mut Call) -> Result<Sequence> {
    let ((text, matcher), mut tokens) = (prepare(call, 2)?, Vec::new());
    let last = split(call, &matcher, &text, |call, before, _| {
        tokens.push(before);
        call.reserve(size_of::<Item>())
    })?;
    tokens.extend((!text.is_empty()).then_some(last));
    many(tokens)
}

enum Part<'a> {
    Text(&'a str),
    Group(usize),
}

fn replacement(mut rest: &str, groups: usize) -> Result<Vec<Part<'_>>> {
    let mut parts = Vec::new();
    while let Some(mark) = rest.find(['$', '\\']) {
        parts.push(Part::Text(&rest[..mark]));
        let (part, length) = match &rest.as_bytes()[mark..] {
            [b'\\', b'\\' | b'$', ..] => (Part::Text(&rest[mark + 1..mark + 2]), 1),
            [b'$', digits @ ..] if digits.first().is_some_and(u8::is_ascii_digit) => {
                // The number takes as many digits as still name a group, and at least one.
                let (mut number, mut length) = (0, 0);
                for digit in digits.iter().take_while(|digit| digit.is_ascii_digit()) {
                    match number * 10 + usize::from(digit - b'0') {
                        longer if longer <= groups.max(9) => (number, length) = (longer, length + 1),
                        _ => break,
                    }
                }
                (Part::Group(number), length)
            }
            _ => return fail("FORX0004", r"a replacement spells $ as \$, and \ as \\"),
        };
        parts.push(part);
        rest = &rest[mark + 1 + length..];
    }
    parts.push(Part::Text(rest));
    Ok(parts)
}

fn replace(call: &mut Call) -> Result<Sequence> {
    let ((text, matcher), template) = (prepare(call, 3)?, call.required_text(2)?);
    let (parts, mut replaced) = (replacement(&template, matcher.groups())?, String::new());
    let last = split(call, &matcher, &text, |call, before, groups| {
        replaced += before;
        call.evaluator.budget.step(parts.len())?;
        for part in &parts {
            let piece = match part {
                Part::Text(piece) => piece,
                Part::Group(number) => groups.get(*number).map_or("", |group| &text[group.clone()]),
            };
            call.reserve(piece.len())?;
            replaced += piece;
        }
        Ok(())
    })?;
    one(replaced + last)
}
