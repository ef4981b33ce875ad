//! Finds the move on a board that a written one means.

use std::fmt;

use xsdkit_runtime::diagnostics::{one_of, quoted};

use super::{Capture, Destination, Dialect, San};
use crate::chess::{BitBoard, Board, Castle, Illegal, PieceKind, Ply, Side, Square};

/// Why a text names no legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SanError {
    NotAMove,
    Ambiguous(Vec<Ply>),
    Illegal(Illegal),
    /// The square of departure does not hold the piece.
    NotThere(Option<PieceKind>, Square),
    Unreachable(Side, PieceKind),
}

impl SanError {
    /// A sentence that starts with the move's text.
    pub fn about(&self, text: &str) -> String {
        format!("{} {self}", quoted(text))
    }
}

/// What follows the move's text in a sentence.
impl fmt::Display for SanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAMove => f.write_str("is not a move"),
            Self::Ambiguous(plies) => {
                write!(f, "is ambiguous: it may be {}", one_of(plies.iter().map(Ply::to_string)))
            }
            Self::Illegal(reason) => write!(f, "is illegal: {reason}"),
            Self::NotThere(kind, square) => {
                write!(
                    f,
                    "is illegal: there is no {} on {square}",
                    kind.map_or("piece", |kind| kind.as_str())
                )
            }
            Self::Unreachable(side, kind) => {
                write!(f, "is illegal: {} has no {kind} that can go there", side.name())
            }
        }
    }
}

impl San {
    fn kind(&self) -> PieceKind {
        self.piece.unwrap_or(PieceKind::Pawn)
    }

    /// The squares that it may leave, and those that it may reach.
    fn squares(&self, side: Side) -> (BitBoard, BitBoard) {
        let from = self.file.map_or(BitBoard::FULL, BitBoard::from)
            & self.rank.map_or(BitBoard::FULL, BitBoard::from);
        let is_advance = self.kind() == PieceKind::Pawn && self.file.is_none() && self.capture == Capture::No;
        match self.to {
            Destination::Square(to) if is_advance => (from & to.file(), to.into()),
            Destination::Square(to) => (from, to.into()),
            Destination::File(file) => (from - file, file.into()),
            Destination::Castling { long } => {
                let king = Castle::new(side, long).king;
                (king.from.into(), king.to.into())
            }
            Destination::Victim(_) | Destination::Anywhere => (from, BitBoard::FULL),
        }
    }

    /// What its squares do not say. `Kg1` does not castle, though `Ke1-g1` does.
    fn allows(&self, board: &Board, ply: Ply) -> bool {
        match self.to {
            Destination::Square(_) => self.file.is_some() || board.castle(ply).is_none(),
            Destination::Victim(kind) => {
                board.victim(ply).and_then(|square| board.kind_at(square)) == Some(kind)
            }
            Destination::File(_) | Destination::Castling { .. } | Destination::Anywhere => true,
        }
    }

    /// Whether it can stand for this move. Where the promotion is left out, the queen's is meant.
    pub fn fits(&self, board: &Board, ply: Ply) -> bool {
        let (from, to) = self.squares(board.status.to_move);
        (from & board.kind(self.kind())).has(ply.from)
            && to.has(ply.to)
            && self.allows(board, ply)
            && ply.promotion == self.promotion.or(ply.promotion.and(Some(PieceKind::Queen)))
    }

    /// The legal moves that it [`fits`](Self::fits), without generating the others.
    pub fn matches(self, board: &Board) -> impl Iterator<Item = Ply> + '_ {
        let (from, to) = self.squares(board.status.to_move);
        board.legal_moves_of(self.kind(), from, to).filter(move |&ply| self.fits(board, ply))
    }

    /// The one legal move that it names.
    pub fn resolve(&self, board: &Board) -> Result<Ply, SanError> {
        board.legal(self.resolve_loosely(board)?).map_err(SanError::Illegal)
    }

    /// Also an illegal move, if it is clear which piece goes where. With its square of departure
    /// and no letter, as in UCI, it moves whatever stands there.
    pub fn resolve_loosely(&self, board: &Board) -> Result<Ply, SanError> {
        if self.to == Destination::Anywhere {
            return Err(SanError::NotAMove);
        }
        let side = board.status.to_move;
        let (from, to) = self.squares(side);
        let movers = match (from.single(), self.piece) {
            (Some(_), None) => from & board.occupied(),
            (Some(_), Some(kind)) => from & board.kind(kind),
            (None, _) => from & board.pieces(side, self.kind()),
        };
        let plies = movers
            .into_iter()
            .flat_map(|from| {
                (to - from).into_iter().map(move |to| Ply { from, to, promotion: self.promotion })
            })
            .filter(|&ply| self.allows(board, ply));
        let mut legal = plies.clone().filter(|&ply| board.is_legal(ply));
        match (legal.next(), legal.next()) {
            (Some(only), None) => return Ok(only),
            (Some(a), Some(b)) => return Err(SanError::Ambiguous([a, b].into_iter().chain(legal).collect())),
            (None, _) => {}
        }
        let plies: Vec<_> = plies.collect();
        let reaches = |ply: &&Ply| {
            board.kind_at(ply.from).is_some_and(|kind| board.targets(kind, ply.from).has(ply.to))
        };
        match (&plies.iter().filter(reaches).collect::<Vec<_>>()[..], &plies[..], from.single()) {
            (&[only], ..) | ([], [only], _) => Ok(*only),
            (&[first, ..], ..) => board.legal(*first).map_err(SanError::Illegal),
            ([], [], Some(square)) if movers.is_empty() => Err(SanError::NotThere(self.piece, square)),
            ([], ..) => Err(SanError::Unreachable(side, self.kind())),
        }
    }
}

impl Board {
    /// Reads a move of PGN, EPD or UCI, as [`San::resolve_loosely`] does.
    pub fn parse_move_loosely(&self, text: &str) -> Result<Ply, SanError> {
        San::parse(text, Dialect::Standard)?.resolve_loosely(self)
    }
}
