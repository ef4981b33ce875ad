//! Converts between the move layer and the orthodox board.

use std::fmt;

use xsdkit_runtime::diagnostics::quoted;

use super::{Effect, Piece, Position, build};
use crate::chess::{Board, Illegal, PieceOn, Ply, Square};
use crate::model::{PieceColor, PieceKind, Side, State};

/// Why a position or a move is not one of orthodox chess. A `String` names a piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NotOrthodox {
    Board,
    Square(String),
    FairyPiece(String),
    Neutral(String),
    Property { piece: String, property: String },
    Enters(String),
    SecondVictim(String),
    ChangesColor(String),
    ChangesKind(String),
    ManyMovers,
    NoMover,
    CastlingRook(Ply),
    SecondMover(PieceOn),
    NotCaptured(PieceOn),
    NotRemoved(PieceOn),
    Illegal(Illegal),
}

impl fmt::Display for NotOrthodox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board => f.write_str("its board is not a plain one of 8 by 8"),
            Self::Square(piece) => write!(f, "{piece} is on no one square of the orthodox board"),
            Self::FairyPiece(piece) => write!(f, "{piece} is a fairy piece"),
            Self::Neutral(piece) => write!(f, "{piece} is neither white nor black"),
            Self::Property { piece, property } => write!(f, "{piece} is {}", quoted(property)),
            Self::Enters(piece) => write!(f, "{piece} enters the board"),
            Self::SecondVictim(piece) => write!(f, "{piece} is the second piece that it removes"),
            Self::ChangesColor(piece) => write!(f, "{piece} changes colour"),
            Self::ChangesKind(piece) => write!(f, "{piece} changes its kind without moving"),
            Self::ManyMovers => f.write_str("more than two pieces move"),
            Self::NoMover => f.write_str("no piece moves, and a side may not pass"),
            Self::CastlingRook(rook) => {
                write!(f, "in castling the rook goes from {} to {}", rook.from, rook.to)
            }
            Self::SecondMover(piece) => write!(f, "{piece} moves as well"),
            Self::NotCaptured(piece) => write!(f, "{piece} is removed, though the move does not capture it"),
            Self::NotRemoved(pawn) => write!(f, "{pawn} is taken en passant, but not removed"),
            Self::Illegal(reason) => reason.fmt(f),
        }
    }
}

/// The effects of a move, sorted by what an orthodox move can do.
struct Parts {
    ply: Ply,
    rook: Option<Ply>,
    victim: Option<Square>,
}

fn square_of(piece: Piece) -> Result<Square, NotOrthodox> {
    piece.square().orthodox().ok_or_else(|| NotOrthodox::Square(piece.to_string()))
}

impl Parts {
    fn of<'a>(effects: impl Iterator<Item = Effect<'a>>) -> Result<Self, NotOrthodox> {
        let (mut first, mut second, mut victim) = (None, None, None);
        for Effect { before, after } in effects {
            match (before, after) {
                (None, None) => {}
                (None, Some(piece)) => return Err(NotOrthodox::Enters(piece.to_string())),
                (Some(piece), None) if victim.is_some() => {
                    return Err(NotOrthodox::SecondVictim(piece.to_string()));
                }
                (Some(piece), None) => victim = Some(square_of(piece)?),
                (Some(before), Some(after)) if before.color() != after.color() => {
                    return Err(NotOrthodox::ChangesColor(before.to_string()));
                }
                (Some(before), Some(after)) => {
                    let promotion = after.kind().filter(|&kind| Some(kind) != before.kind());
                    let ply = Ply { from: square_of(before)?, to: square_of(after)?, promotion };
                    match (ply.from == ply.to, promotion, first, second) {
                        (true, None, ..) => {}
                        (true, Some(_), ..) => return Err(NotOrthodox::ChangesKind(before.to_string())),
                        (false, _, None, _) => first = Some(ply),
                        (false, _, Some(other), None) if before.kind() == Some(PieceKind::King) => {
                            (first, second) = (Some(ply), Some(other));
                        }
                        (false, _, Some(_), None) => second = Some(ply),
                        (false, _, Some(_), Some(_)) => return Err(NotOrthodox::ManyMovers),
                    }
                }
            }
        }
        Ok(Self { ply: first.ok_or(NotOrthodox::NoMover)?, rook: second, victim })
    }
}

impl Board {
    /// The position with its side to move, rights and clocks.
    pub fn from_position(position: &Position) -> Result<Self, NotOrthodox> {
        if !position.board().is_plain() {
            return Err(NotOrthodox::Board);
        }
        let mut board = Self::default();
        board.status = position.status();
        for piece in position.pieces_unordered() {
            match (piece.color().and_then(PieceColor::side), piece.kind(), piece.properties()) {
                (Some(side), Some(kind), []) => board.put(square_of(piece)?, side, kind),
                (_, None, _) => return Err(NotOrthodox::FairyPiece(piece.to_string())),
                (None, ..) => return Err(NotOrthodox::Neutral(piece.to_string())),
                (.., [property, ..]) => {
                    return Err(NotOrthodox::Property {
                        piece: piece.to_string(),
                        property: property.clone(),
                    });
                }
            }
        }
        Ok(board)
    }

    /// A position for an importer, with ids such as `wKe1`: White's pieces first, by kind.
    pub fn draft(&self) -> Position<'static> {
        let mut position = Position::draft(super::Board::default());
        for &side in Side::ALL {
            for &kind in PieceKind::ALL {
                for square in self.pieces(side, kind).into_iter().map(super::Square::from) {
                    let placed = position.place(build::orthodox(side.color(), kind, &square), &square);
                    debug_assert!(placed.is_ok(), "no two pieces of a board share a square");
                }
            }
        }
        position.set_status(self.status);
        position
    }

    pub fn state(&self) -> State {
        self.status.to_state()
    }

    /// The one move, legal or not, that has exactly these effects.
    pub fn ply_of<'a>(&self, effects: impl Iterator<Item = Effect<'a>>) -> Result<Ply, NotOrthodox> {
        self.check_side_effects(Parts::of(effects)?)
    }

    /// The legal move of the side to move that has exactly these effects.
    pub fn recognize<'a>(&self, effects: impl Iterator<Item = Effect<'a>>) -> Result<Ply, NotOrthodox> {
        let parts = Parts::of(effects)?;
        self.legal(parts.ply).map_err(NotOrthodox::Illegal)?;
        self.check_side_effects(parts)
    }

    /// Checks that the rook that moves and the piece that is removed are those that the move implies.
    fn check_side_effects(&self, Parts { ply, rook, victim }: Parts) -> Result<Ply, NotOrthodox> {
        match (self.castling_rook(ply), rook, self.victim(ply), victim) {
            (Some(due), ..) if Some(due) != rook => Err(NotOrthodox::CastlingRook(due)),
            (None, Some(other), ..) => Err(NotOrthodox::SecondMover(self.describe(other.from))),
            (.., due, Some(square)) if due != victim => Err(NotOrthodox::NotCaptured(self.describe(square))),
            (.., Some(square), None) => Err(NotOrthodox::NotRemoved(self.describe(square))),
            _ => Ok(ply),
        }
    }
}
