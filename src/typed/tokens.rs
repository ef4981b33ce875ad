//! What a typed solution is made of.

use std::ops::Range;

use crate::chess::{Dialect, San};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    /// The half-move that a number names, from 0: `1.` is 0, `1...` is 1.
    Number(usize),
    Move(San),
    /// `+`, `#`, `=`, `!`, `?` and their like.
    Mark(&'static str),
    /// What parts alternatives: `/`, `,` or a word.
    Or,
    /// `...` in place of a move.
    Skip,
    Open,
    Close,
    But,
    /// The heading of set play.
    Set,
    Threat,
    /// A word that announces a try.
    Try,
    /// What is neither a move nor a word.
    Unreadable,
    /// A label, a note in braces, or a known word such as `zugzwang`.
    Comment(&'a str),
    /// Any other word, or a whole sentence.
    Prose(&'a str),
    /// The heading of a twin, by its letter.
    Twin(&'a str),
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub span: Range<usize>,
    pub starts_line: bool,
}

/// R is the French king and B the German pawn, which the other letters suggest.
pub(super) fn dialect_of(text: &str, tokens: &[Token<'_>]) -> Dialect {
    let mut initials = [false; 256];
    for token in tokens.iter().filter(|token| matches!(token.kind, Kind::Move(_) | Kind::Unreadable)) {
        initials[usize::from(text.as_bytes()[token.span.start])] = true;
    }
    let uses = |letters: &[u8]| letters.iter().any(|letter| initials[usize::from(*letter)]);
    if uses(b"R") && uses(b"DTFCA") && !uses(b"KQBSNL") {
        Dialect::Romance
    } else if uses(b"B") && uses(b"L") && !uses(b"QRN") {
        Dialect::German
    } else {
        Dialect::Mixed
    }
}
