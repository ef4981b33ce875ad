//! `matches`, `replace` and `tokenize`.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Call, Function, function};
use crate::value::{Flags, Search};
use crate::xpath::error::{Error, Result, fail};
use crate::xpath::item::{Item, Sequence, many, one};
use crate::xpath::syntax::{Expr, Kind};
use crate::{Finding, Limits};

pub(super) const ALL: &[Function] = &[
    function("matches", 2, 3, |call| {
        let (text, search) = prepare(call, 2)?;
        one(search.is_found(&text))
    }),
    function("replace", 3, 4, replace),
    function("tokenize", 2, 3, tokenize),
];

/// A pattern that is computed is first compiled within this size, which costs few steps.
const SMALL_PATTERN: usize = 64 << 10;
/// Looking ahead over this many bytes counts as one step.
const BYTES_AHEAD_PER_STEP: usize = 256;

type Compiled = std::result::Result<Arc<Search>, Finding>;

/// Set for a call whose pattern and flags are literals, so that they are compiled only once.
#[derive(Debug)]
pub(in crate::xpath) struct LiteralPattern(Option<Box<OnceLock<Compiled>>>);

pub(super) struct Computed {
    source: Arc<str>,
    flags: Flags,
    search: Arc<Search>,
}

impl LiteralPattern {
    /// A wrong pattern is a dynamic error. One that we cannot run is refused at once.
    pub fn new(
        function: &Function,
        arguments: &[Expr],
        limits: &Limits,
    ) -> std::result::Result<Self, Finding> {
        if !ALL.iter().any(|own| own.name == function.name) {
            return Ok(Self(None));
        }
        let literal = |index: usize| match arguments.get(index).map(|argument| &argument.kind) {
            Some(Kind::Literal(value)) => Some(value.to_text()),
            Some(_) => None,
            None => Some(Arc::default()),
        };
        let Some((source, flags)) = literal(1).zip(literal(function.arity.0)) else { return Ok(Self(None)) };
        match Flags::read(&flags).map(|flags| Search::check(&source, flags, limits)) {
            Some(Err(finding)) if finding.code() == "unsupported" => Err(finding),
            _ => Ok(Self(Some(Box::default()))),
        }
    }
}

/// The text to search, and the pattern. The flags are the argument at `flags`.
fn prepare(call: &mut Call, flags: usize) -> Result<(Arc<str>, Arc<Search>)> {
    let (text, source) = (call.text(0)?, call.required_text(1)?);
    let letters = if call.has(flags) { call.required_text(flags)? } else { Arc::default() };
    let Some(flags) = Flags::read(&letters) else { return fail("FORX0001", "the flags are s, m, i and x") };
    let limits = call.evaluator.budget.limits;
    let compile = |limits: &Limits| Search::new(&source, flags, limits).map(Arc::new);
    let compiled = match (&call.pattern.0, &call.evaluator.memory.pattern) {
        (Some(literal), _) => literal.get_or_init(|| compile(limits)).clone(),
        (_, Some(latest)) if latest.source == source && latest.flags == flags => {
            Ok(Arc::clone(&latest.search))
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
                compiled.clone().ok().map(|search| Computed { source, flags, search });
            compiled
        }
    };
    match compiled {
        Ok(search) => {
            call.evaluator.budget.scan(text.len().saturating_mul(search.width()))?;
            Ok((text, search))
        }
        Err(finding) if finding.code() == "invalid-pattern" => fail("FORX0002", finding.message()),
        Err(finding) => Err(Error::Undecided(finding)),
    }
}

/// Visits the text before each match with the match's groups, and gives the text after the last.
fn split<'t>(
    call: &mut Call,
    search: &Search,
    text: &'t str,
    mut visit: impl FnMut(&mut Call, &'t str, &[Range<usize>]) -> Result<()>,
) -> Result<&'t str> {
    if search.is_found("") {
        return fail("FORX0003", "the pattern must not match the empty string");
    }
    let mut end = 0;
    search.for_each(text, |groups| {
        let ahead = if search.may_look_far_ahead() { text.len() - end } else { 0 };
        call.evaluator.budget.step(groups.len() + ahead / BYTES_AHEAD_PER_STEP)?;
        let before = &text[std::mem::replace(&mut end, groups[0].end)..groups[0].start];
        visit(call, before, groups)
    })?;
    Ok(&text[end..])
}

fn tokenize(call: &mut Call) -> Result<Sequence> {
    let ((text, search), mut tokens) = (prepare(call, 2)?, Vec::new());
    let last = split(call, &search, &text, |call, before, _| {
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
    let ((text, search), template) = (prepare(call, 3)?, call.required_text(2)?);
    let (parts, mut replaced) = (replacement(&template, search.groups())?, String::new());
    let last = split(call, &search, &text, |call, before, groups| {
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
