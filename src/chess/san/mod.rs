//! One move in algebraic notation, short or long: what its text says, before any board is consulted.

mod parse;
mod print;
mod resolve;
#[cfg(test)]
mod tests;

pub(crate) use parse::{DASHES, Dialect, TILDES, after_any, eat};
pub(crate) use resolve::SanError;

use super::{File, PieceKind, Rank, Square};

/// A move as it is written. The default is `~`, any move at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct San {
    /// `None` if no letter is written.
    pub piece: Option<PieceKind>,
    /// The file of departure.
    pub file: Option<File>,
    /// The rank of departure.
    pub rank: Option<Rank>,
    pub capture: Capture,
    pub to: Destination,
    pub promotion: Option<PieceKind>,
}

/// Whether a move has a sign of capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Capture {
    #[default]
    No,
    Yes,
    /// `(x)`: a capture in some of the lines that share the move.
    Optional,
}

/// Where a move goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Destination {
    Square(Square),
    /// A pawn's capture such as `ed`.
    File(File),
    /// A capture such as `QxR`.
    Victim(PieceKind),
    Castling {
        long: bool,
    },
    /// `S~`, or with no piece, any move at all.
    #[default]
    Anywhere,
}

impl San {
    /// Whether it is `~` alone.
    pub fn is_any_move(&self) -> bool {
        *self == Self::default()
    }

    /// The square of departure, if it is written in full.
    pub fn origin(&self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }

    fn castling(long: bool) -> Self {
        Self { piece: Some(PieceKind::King), to: Destination::Castling { long }, ..Self::default() }
    }
}
