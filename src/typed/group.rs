//! The moves that share one number: `1...Kd4/Ke4[a]`, `2.Qa1, Qb1#`, `2.Qa1(Qb1)#`.

use std::ops::Range;

use smallvec::SmallVec;

use super::shorthand::is_bare;
use super::tokens::{Kind, Token};
use crate::chess::San;
use crate::chess::san::TILDES;

/// One move as it was typed.
#[derive(Clone, Debug)]
pub(super) struct Typed<'a> {
    pub san: San,
    /// The move with the piece of the one before it, which `Sf3/c2` may have left out.
    pub with_piece: Option<San>,
    pub marks: SmallVec<[&'static str; 2]>,
    pub comments: Vec<&'a str>,
    pub span: Range<usize>,
    pub text: &'a str,
}

impl Typed<'_> {
    pub fn has(&self, mark: &str) -> bool {
        self.marks.contains(&mark)
    }

    /// `!?` praises a move, though a refutation can still make a try of it.
    pub fn is_doubted(&self) -> bool {
        self.marks.iter().any(|mark| mark.starts_with('?'))
    }

    pub fn is_praised(&self) -> bool {
        self.marks.iter().any(|mark| mark.starts_with('!'))
    }

    /// Whether it is `~` alone, or says as `~xb5` does that any piece may make it.
    pub fn starts_with_tilde(&self) -> bool {
        self.text.starts_with(TILDES)
    }
}

/// What parts the moves of a group, beyond the usual signs.
#[derive(Clone, Copy)]
pub(super) struct Separators {
    /// A number that may stand before each move, as in `1...Kd4, 1...Ke4`.
    pub repeated_number: Option<usize>,
    /// False where a comma comes before the reply, as in `1.c3+,Kc5`.
    pub comma: bool,
}

/// Adds the group that `tokens` starts with to `moves`, and says how many tokens it takes.
pub(super) fn read<'a>(
    text: &'a str,
    tokens: &[Token<'a>],
    separators: Separators,
    moves: &mut Vec<Typed<'a>>,
) -> usize {
    let first = moves.len();
    let (mut taken, mut wants_move, mut in_brackets) = (0, true, false);
    while let Some(Token { kind, span, .. }) = tokens.get(taken) {
        let ahead = |count: usize| tokens.get(taken + count).map(|token| token.kind);
        let is_move = |count| matches!(ahead(count), Some(Kind::Move(_)));
        match (*kind, moves[first..].last_mut()) {
            (Kind::Move(san), last) if wants_move => {
                let model = last.map(|last| last.with_piece.unwrap_or(last.san));
                let with_piece = model.filter(|model| model.piece.is_some() && is_bare(&san)).map(|model| {
                    // `Sg1-f3/h3` has one knight, and `Sbd2/f3` may have two.
                    let origin = model.origin();
                    let (file, rank) = (origin.map(|it| it.file()), origin.map(|it| it.rank()));
                    San { piece: model.piece, file, rank, ..san }
                });
                let (marks, comments) = Default::default();
                moves.push(Typed {
                    san,
                    with_piece,
                    marks,
                    comments,
                    text: &text[span.clone()],
                    span: span.clone(),
                });
                wants_move = false;
            }
            (Kind::Mark(mark), Some(last)) if !last.has(mark) => last.marks.push(mark),
            (Kind::Comment(text), Some(last)) => last.comments.push(text),
            (Kind::Or, Some(last)) if last.has("#") && starts_variation(&tokens[taken..]) => break,
            (Kind::Or, Some(last)) if !separators.comma && !last.has("#") && &text[span.clone()] == "," => {
                break;
            }
            (Kind::Or, _) if is_move(1) => wants_move = true,
            (Kind::Or, _) if is_move(2) && ahead(1) == separators.repeated_number.map(Kind::Number) => {
                (wants_move, taken) = (true, taken + 1);
            }
            // After a key or a try, a move in brackets is its threat.
            (Kind::Open, Some(last))
                if !in_brackets
                    && !last.is_praised()
                    && !last.is_doubted()
                    && holds_only_moves(&tokens[taken..]) =>
            {
                (wants_move, in_brackets) = (true, true);
            }
            (Kind::Close, _) if in_brackets => in_brackets = false,
            _ => break,
        }
        taken += 1;
    }
    if let Some((last, others)) = moves[first..].split_last_mut() {
        for other in others.iter_mut().filter(|other| other.marks.is_empty()) {
            other.marks.extend(last.marks.iter().copied().filter(|mark| *mark != "+"));
        }
    }
    taken
}

/// How far ahead [`starts_variation`] looks, so that a long list of mates is read in linear time.
const LONGEST_DEFENCE: usize = 256;

/// Whether defences and their answer come next, as after the comma of `2.Qa1#, Kd4 2.Qb2#`.
fn starts_variation(tokens: &[Token<'_>]) -> bool {
    let is_defence =
        |kind: &Kind<'_>| matches!(kind, Kind::Move(_) | Kind::Or | Kind::Comment(_) | Kind::Mark("+" | "!"));
    let answer = tokens.iter().take(LONGEST_DEFENCE).map(|token| token.kind).find(|kind| !is_defence(kind));
    matches!(answer, Some(Kind::Number(ply)) if ply >= 2 && ply % 2 == 0)
}

fn holds_only_moves(tokens: &[Token<'_>]) -> bool {
    let mut inside = tokens[1..].iter().map(|token| token.kind);
    matches!(inside.next(), Some(Kind::Move(_)))
        && inside.find(|kind| !matches!(kind, Kind::Move(_) | Kind::Or | Kind::Mark(_) | Kind::Comment(_)))
            == Some(Kind::Close)
}
