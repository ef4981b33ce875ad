//! A saved game's pieces and moves, in the terms of the model.

use std::fmt;

use crate::model::game::{Index, Piece, PieceColor, PieceType};
use crate::model::{PieceKind, Side};
use crate::play::Square;

pub(super) type Man = (Side, PieceKind);
/// From a1 to h8.
pub(super) type Grid = [Option<Man>; 64];

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placed {
    pub man: Man,
    pub at: usize,
}

impl Placed {
    pub fn square(self) -> Square {
        crate::chess::Square::from_index(self.at).into()
    }

    pub fn all(grid: &Grid) -> impl Iterator<Item = Self> {
        let top_down = (0..8).rev().flat_map(|rank| rank * 8..rank * 8 + 8);
        top_down.filter_map(|at| Some(Self { man: grid[at]?, at }))
    }
}

impl From<&Piece> for Placed {
    fn from(piece: &Piece) -> Self {
        let side = match piece.color {
            PieceColor::White => Side::White,
            PieceColor::Black => Side::Black,
        };
        let kind = match piece.r#type {
            PieceType::King => PieceKind::King,
            PieceType::Queen => PieceKind::Queen,
            PieceType::Rook => PieceKind::Rook,
            PieceType::Bishop => PieceKind::Bishop,
            PieceType::Knight => PieceKind::Knight,
            PieceType::Pawn => PieceKind::Pawn,
        };
        Self { man: (side, kind), at: usize::from((7 - piece.row.get()) * 8 + piece.column.get()) }
    }
}

impl From<Placed> for Piece {
    fn from(Placed { man: (side, kind), at }: Placed) -> Self {
        let color = match side {
            Side::White => PieceColor::White,
            Side::Black => PieceColor::Black,
        };
        let r#type = match kind {
            PieceKind::King => PieceType::King,
            PieceKind::Queen => PieceType::Queen,
            PieceKind::Rook => PieceType::Rook,
            PieceKind::Bishop => PieceType::Bishop,
            PieceKind::Knight => PieceType::Knight,
            PieceKind::Pawn => PieceType::Pawn,
        };
        let index = |line: usize| Index::new(line as u8).expect("a square of the grid has lines from 0 to 7");
        Self::new(r#type, color, index(at % 8), index(7 - at / 8))
    }
}

/// "a white pawn on e2"
impl fmt::Display for Placed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", describe(Some(self.man)), self.square())
    }
}

pub(super) fn describe(man: Option<Man>) -> String {
    man.map_or_else(|| "nothing".to_owned(), |(side, kind)| format!("a {side} {kind}"))
}

/// A move of the history.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub before: Placed,
    pub after: Placed,
    pub victim: Option<Placed>,
}

impl Turn {
    /// The rook before and after, if the king's move has the shape of castling.
    pub fn castling_rook(&self) -> Option<(Placed, Placed)> {
        let (side, kind) = self.before.man;
        let home = if side == Side::White { 0 } else { 56 };
        let (from, to) = match (kind, self.before.at.checked_sub(home)?, self.after.at.checked_sub(home)?) {
            (PieceKind::King, 4, 6) => (7, 5),
            (PieceKind::King, 4, 2) => (0, 3),
            _ => return None,
        };
        let rook = |file| Placed { man: (side, PieceKind::Rook), at: home + file };
        self.victim.is_none().then(|| (rook(from), rook(to)))
    }

    /// As [`Self::castling_rook`], if the rook is ready for it in `grid`.
    pub fn castles_in(&self, grid: &Grid) -> Option<(Placed, Placed)> {
        self.castling_rook().filter(|(from, to)| grid[from.at] == Some(from.man) && grid[to.at].is_none())
    }

    pub fn is_en_passant(&self) -> bool {
        let beside = self.before.at / 8 * 8 + self.after.at % 8;
        let (side, kind) = self.before.man;
        let takes_passer =
            |victim: Placed| victim.at == beside && victim.man == (side.opponent(), PieceKind::Pawn);
        kind == PieceKind::Pawn && beside != self.after.at && self.victim.is_some_and(takes_passer)
    }

    /// Why the mover cannot be the same piece before and after.
    pub fn changes_identity(&self) -> Option<String> {
        let ((side, kind), (new_side, new_kind)) = (self.before.man, self.after.man);
        let last_rank = if side == Side::White { 7 } else { 0 };
        let promotes = kind == PieceKind::Pawn && self.after.at / 8 == last_rank;
        (side != new_side || (kind != new_kind && !promotes))
            .then(|| format!("the mover starts as {}, and ends as {}", self.before, self.after))
    }
}
