//! Sides, and the letters of the six kinds.

use super::{PieceKind, Side};

impl Side {
    /// The other side.
    #[inline]
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// As it stands in a sentence.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::White => "White",
            Self::Black => "Black",
        }
    }
}

/// The letter for the knight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Knight {
    /// As problemists write it, since N is their nightrider. Castling is `0-0`.
    #[default]
    S,
    /// As players and PGN write it. Castling is `O-O`.
    N,
}

impl Knight {
    /// The English letter of a kind.
    pub(crate) fn letter(self, kind: PieceKind) -> char {
        match (kind, self) {
            (PieceKind::King, _) => 'K',
            (PieceKind::Queen, _) => 'Q',
            (PieceKind::Rook, _) => 'R',
            (PieceKind::Bishop, _) => 'B',
            (PieceKind::Knight, Self::S) => 'S',
            (PieceKind::Knight, Self::N) => 'N',
            (PieceKind::Pawn, _) => 'P',
        }
    }

    /// The kind that an English capital stands for, with either letter for the knight.
    pub(crate) fn kind_of(letter: char) -> Option<PieceKind> {
        Some(match letter {
            'K' => PieceKind::King,
            'Q' => PieceKind::Queen,
            'R' => PieceKind::Rook,
            'B' => PieceKind::Bishop,
            'S' | 'N' => PieceKind::Knight,
            'P' => PieceKind::Pawn,
            _ => return None,
        })
    }

    pub(crate) fn castling(self, kingside: bool) -> &'static str {
        match (self, kingside) {
            (Self::S, true) => "0-0",
            (Self::S, false) => "0-0-0",
            (Self::N, true) => "O-O",
            (Self::N, false) => "O-O-O",
        }
    }
}
