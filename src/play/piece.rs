use std::fmt;

use xsdkit_runtime::diagnostics::printable;

use super::{Square, build};
use crate::model::{PieceColor, PieceKind, Piecedecl, Player};

/// What a piece on the board is now, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PieceState {
    pub square: Square,
    /// The board's number for the square, if it is exact.
    pub cell: Option<u32>,
    pub kind: Option<PieceKind>,
    pub color: Option<PieceColor>,
}

/// A piece on the board, as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    pub(super) declaration: &'a Piecedecl,
    pub(super) standing: &'a PieceState,
}

impl<'a> Piece<'a> {
    /// The id that it was declared with.
    pub fn id(self) -> &'a str {
        &self.declaration.id
    }

    /// Its colour. An imitator has none.
    pub fn color(self) -> Option<PieceColor> {
        self.standing.color
    }

    /// Its kind, unless it is a fairy piece.
    pub fn kind(self) -> Option<PieceKind> {
        self.standing.kind
    }

    /// Its code, such as `G` for a grasshopper, if it is a fairy piece.
    pub fn fairy(self) -> Option<&'a str> {
        self.declaration.fairy.as_deref().filter(|_| self.standing.kind.is_none())
    }

    /// Its properties, such as `royal`.
    pub fn properties(self) -> &'a [String] {
        self.declaration.properties.as_deref().unwrap_or_default()
    }

    /// Its owner, in four-player chess.
    pub fn player(self) -> Option<Player> {
        self.declaration.player
    }

    /// Where it stands.
    pub fn square(self) -> &'a Square {
        &self.standing.square
    }

    /// Its declaration, which has the kind and colour that it enters the board with.
    pub fn declaration(self) -> &'a Piecedecl {
        self.declaration
    }

    /// Whether it is a white or black piece of one of the six kinds, without properties.
    pub(crate) fn is_orthodox(self) -> bool {
        self.kind().is_some()
            && self.color().and_then(PieceColor::side).is_some()
            && self.properties().is_empty()
    }
}

/// As problemists write it: `wKe1`, `bSf6`, `nGa2`.
impl fmt::Display for Piece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let color = build::color_prefix(self.color());
        match self.kind() {
            Some(kind) => write!(f, "{color}{}{}", build::letter(kind), self.square()),
            None => write!(f, "{color}{}{}", printable(self.fairy().unwrap_or("?")), self.square()),
        }
    }
}

/// What a move did to one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect<'a> {
    /// The piece before the move, if it was on the board.
    pub before: Option<Piece<'a>>,
    /// The piece after the move, if it is on the board.
    pub after: Option<Piece<'a>>,
}
