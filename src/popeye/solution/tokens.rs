//! Splits a line of play into numbers, moves, marks and words.

use std::ops::Range;

use crate::chess::catalogue::{CONDITIONS, starts_with};
use crate::popeye::Fault;
use crate::popeye::move_syntax::{Cursor, Step};

/// The marks made of signs, longest first. People write them without spaces.
const SIGNS: [&str; 17] =
    ["##!", "?!?", "<>r", "##", "#=", "==", "!=", "!#", "!!", "??", "!?", "?!", "<>", "#", "=", "+", "%"];
const LETTER_MARKS: [&str; 11] = ["a=>b", "dia", "x", "z", "k", "ep", "00", "ct", "ctr", "c81", "~"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// `3.` is the ply 5, and `3...` the ply 6.
    Ply(u32),
    Move {
        steps: Vec<Step>,
        span: Range<usize>,
    },
    /// `~` after a number.
    AnyMove(Range<usize>),
    Mark(&'static str),
    Comment(String),
    /// With what happens when the defender passes.
    Threat(Vec<Step>),
    Zugzwang,
    /// `/` or `or` between moves that may be played instead of one another.
    Or,
    /// Or a semicolon. It may part a move from its reply, or from an alternative.
    Comma,
    But,
    Refutes,
    /// Popeye cannot tell whether the move is sound.
    Undecided(String),
    /// One side's play is over.
    EndOfSearch,
}

pub(super) fn tokenize(mut cursor: Cursor<'_>) -> Result<Vec<Token>, Fault> {
    let mut tokens = Vec::new();
    loop {
        let has_comma =
            cursor.take_while(|c| c.is_whitespace() || matches!(c, ',' | ';')).contains([',', ';']);
        let wants_move = matches!(tokens.last(), Some(Token::Ply(_)));
        tokens.extend((has_comma && !wants_move && !tokens.is_empty()).then_some(Token::Comma));
        if cursor.rest.is_empty() {
            return Ok(tokens);
        }
        tokens.push(token(&mut cursor, wants_move)?);
    }
}

fn token(cursor: &mut Cursor<'_>, wants_move: bool) -> Result<Token, Fault> {
    let start = cursor.at();
    if cursor.eat_any(&["...", "…"]) {
        return Ok(Token::Move { steps: cursor.effects()?, span: start..cursor.at() });
    }
    if cursor.eat("/") {
        return Ok(Token::Or);
    }
    if wants_move && cursor.eat("~") {
        return Ok(Token::AnyMove(start..cursor.at()));
    }
    let simple = [ply, comment, balance, mark].into_iter().find_map(|read| cursor.attempt(read));
    if let Some(token) = simple.or_else(|| word(cursor)) {
        return Ok(token);
    }
    let threat = cursor.language.phrases().threat;
    if eat_word(cursor, threat.trim_end_matches(':')) {
        cursor.eat(":");
        return Ok(Token::Threat(cursor.effects()?));
    }
    if cursor.attempt(role_exchange).is_some() {
        let message = "Popeye does not print what an exchange of roles does to the pieces";
        return Err(Fault::error("unsupported", message, start..cursor.at()));
    }
    let steps = cursor.steps()?;
    match cursor.rest.chars().next() {
        Some(next) if next.is_alphanumeric() && !cursor.rest.starts_with("ep") => {
            Err(cursor.expected("a space or a mark"))
        }
        _ => Ok(Token::Move { steps, span: start..cursor.at() }),
    }
}

fn ply(cursor: &mut Cursor<'_>) -> Option<Token> {
    let number: u32 = cursor.take_while(|c| c.is_ascii_digit()).parse().ok()?;
    let second = number.checked_mul(2).filter(|ply| *ply > 0)?;
    if cursor.eat_any(&["....", "...", "..", "…", ".…"]) {
        return Some(Token::Ply(second));
    }
    cursor.eat(".").then_some(Token::Ply(second - 1))
}

fn comment(cursor: &mut Cursor<'_>) -> Option<Token> {
    cursor.eat("{").then_some(())?;
    let text = cursor.take_while(|c| c != '}');
    cursor.eat("}").then(|| Token::Comment(text.split_whitespace().collect::<Vec<_>>().join(" ")))
}

/// What the sides have left to spend under the condition BGL: `(6/0.76)`.
fn balance(cursor: &mut Cursor<'_>) -> Option<Token> {
    cursor.eat("(").then_some(())?;
    let text = cursor.take_while(|c| c.is_ascii_digit() || matches!(c, '.' | '/' | '-'));
    (!text.is_empty() && cursor.eat(")")).then(|| Token::Comment(format!("({text})")))
}

fn mark(cursor: &mut Cursor<'_>) -> Option<Token> {
    let sign = SIGNS.into_iter().chain(["!", "?"]).find(|sign| cursor.eat(sign));
    let stands_alone = |cursor: &mut Cursor<'_>, mark: &'static str| {
        (cursor.eat(mark) && cursor.rest.chars().next().is_none_or(char::is_whitespace)).then_some(mark)
    };
    sign.or_else(|| {
        LETTER_MARKS.into_iter().find_map(|mark| cursor.attempt(|cursor| stands_alone(cursor, mark)))
    })
    .map(Token::Mark)
}

fn word(cursor: &mut Cursor<'_>) -> Option<Token> {
    let phrases = cursor.language.phrases();
    if phrases.undecided.iter().any(|start| starts_with(cursor.rest, start)) {
        return Some(Token::Undecided(cursor.take_while(|_| true).to_owned()));
    }
    let words = [
        ("or", Token::Or),
        (phrases.but, Token::But),
        (phrases.zugzwang, Token::Zugzwang),
        (phrases.refutes, Token::Refutes),
    ];
    let (_, token) = words.into_iter().find(|(word, _)| eat_word(cursor, word.trim_end_matches('.')))?;
    cursor.eat_any(&[".", ":"]);
    Some(token)
}

fn role_exchange(cursor: &mut Cursor<'_>) -> Option<()> {
    let row = CONDITIONS.exact(cursor.take_while(|c| c.is_ascii_alphabetic()), cursor.language)?;
    (row.english() == "RoleExchange").then_some(())
}

fn eat_word(cursor: &mut Cursor<'_>, word: &str) -> bool {
    cursor
        .attempt(|cursor| {
            cursor.take_while(|c| c.is_ascii_alphabetic()).eq_ignore_ascii_case(word).then_some(())
        })
        .is_some()
}
