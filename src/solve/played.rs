//! A move in the terms in which a solver's answer and a written solution can be compared.

use std::fmt;

use crate::chess::{Board, Knight, Ply, Square};
use crate::model::{PieceKind, Side};
use crate::play::{self, Effect, Piece, Step};
use crate::rules::Notation;

/// A file and a rank, from 1.
pub(super) type Coordinates = [Option<u8>; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Played {
    /// The letter or fairy code of the piece that moves.
    pub piece: Option<String>,
    pub from: Coordinates,
    pub to: Coordinates,
    /// That of the piece that it turns into.
    pub becomes: Option<String>,
    pub is_capture: bool,
    pub side: Side,
    pub number: u64,
    pub opens_number: bool,
    /// As it is printed, without its number.
    pub text: String,
}

pub(super) fn letter(kind: PieceKind) -> String {
    Knight::S.letter(kind).to_string()
}

fn code(piece: Piece<'_>) -> Option<String> {
    piece.kind().map(letter).or_else(|| piece.fairy().map(str::to_owned))
}

fn coordinates(square: &play::Square) -> Coordinates {
    [square.file(), square.rank()]
}

pub(super) fn orthodox_coordinates(square: Square) -> Coordinates {
    coordinates(&square.into())
}

impl Played {
    /// A legal move on `board`.
    pub fn of_ply(board: &Board, ply: Ply, number: u64, opens_number: bool) -> Self {
        Self {
            piece: board.kind_at(ply.from).map(letter),
            from: orthodox_coordinates(ply.from),
            to: orthodox_coordinates(ply.to),
            becomes: ply.promotion.map(letter),
            is_capture: board.victim(ply).is_some(),
            side: board.status.to_move,
            number,
            opens_number,
            text: board.san(ply, Knight::S),
        }
    }

    pub fn of_step(step: &Step<'_, '_>) -> Self {
        // In castling the king is the mover, whichever piece the changes name first.
        let castles = |effect: &Effect<'_>| match (effect.before, effect.after) {
            (Some(before), Some(after)) if step.is_orthodox() => {
                before.kind() == Some(PieceKind::King) && before.square() != after.square()
            }
            _ => false,
        };
        let successor = |before: Piece<'_>| {
            let mut entered = step.effects().filter(|effect| effect.before.is_none());
            entered.find_map(|it| {
                it.after.filter(|it| it.declaration().continues.as_deref() == Some(before.id()))
            })
        };
        let is_replaced = |effect: &Effect<'_>| effect.before.and_then(successor).is_some();
        let mover = step
            .effects()
            .find(castles)
            .or_else(|| step.mover())
            .or_else(|| step.effects().find(is_replaced));
        let before = mover.and_then(|mover| mover.before);
        let after = mover.and_then(|mover| mover.after).or_else(|| before.and_then(successor));
        let piece = before.and_then(code);
        // The first change tells where it arrives, even if a condition then takes it elsewhere.
        let arrival = before.and_then(|before| {
            let mut changes = step.model().changes.iter();
            let change = changes.find(|change| change.piece == before.id() && change.planes.len() > 1)?;
            let value =
                |dim| u8::try_from(change.planes.iter().find(|it| i64::from(it.dim) == dim)?.value).ok();
            Some([value(1), value(2)])
        });
        Self {
            from: before.map(|piece| coordinates(piece.square())).unwrap_or_default(),
            to: arrival.or(after.map(|piece| coordinates(piece.square()))).unwrap_or_default(),
            becomes: after.and_then(code).filter(|code| Some(code) != piece.as_ref()),
            piece,
            is_capture: step.effects().any(|effect| effect.after.is_none()),
            side: step.side(),
            number: step.number(),
            opens_number: step.opens_number(),
            text: Notation::short().write(step),
        }
    }

    /// Whether both are one move but for a choice between a queen and a rook or bishop.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_linear = |played: &Self| matches!(played.becomes.as_deref(), Some("Q" | "R" | "B"));
        (self.from, self.to) == (other.from, other.to)
            && is_linear(self)
            && is_linear(other)
            && (self.becomes.as_deref() == Some("Q")) != (other.becomes.as_deref() == Some("Q"))
    }

    /// Whether it promotes to a rook or bishop where one of `others` makes a queen.
    pub fn is_lesser_of<'a>(&self, mut others: impl Iterator<Item = &'a Self>) -> bool {
        self.becomes.as_deref() != Some("Q") && others.any(|other| self.is_like(other))
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.number, if self.opens_number { "." } else { "..." }, self.text)
    }
}

/// `1.Kb6 Rf6+ 2.Ka5 Ra2#`
pub(super) fn spell_line<'a>(line: impl IntoIterator<Item = &'a Played>) -> String {
    let word = |(index, played): (usize, &Played)| match index == 0 || played.opens_number {
        true => played.to_string(),
        false => played.text.clone(),
    };
    line.into_iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
}
