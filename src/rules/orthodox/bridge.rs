//! Between the orthodox board and the move layer.

use super::attacks::squares;
use super::{Board, Ply, name};
use crate::model::{Change, ChangeReason, PieceColor, PieceKind, Side, State};
use crate::play::{self, Effect, Piece, Position, build};

/// The effects of a move, sorted by what an orthodox move can do.
struct Parts {
    ply: Ply,
    rook: Option<Ply>,
    victim: Option<u8>,
}

fn square_of(piece: Piece) -> Result<u8, String> {
    piece.square().index().ok_or_else(|| format!("{piece} is on no one square of the orthodox board"))
}

impl Parts {
    fn of<'a>(effects: impl Iterator<Item = Effect<'a>>) -> Result<Self, String> {
        let (mut first, mut second, mut victim) = (None, None, None);
        for Effect { before, after } in effects {
            match (before, after) {
                (None, None) => {}
                (None, Some(piece)) => return Err(format!("{piece} enters the board")),
                (Some(piece), None) if victim.is_some() => {
                    return Err(format!("{piece} is the second piece that it removes"));
                }
                (Some(piece), None) => victim = Some(square_of(piece)?),
                (Some(before), Some(after)) if before.color() != after.color() => {
                    return Err(format!("{before} changes colour"));
                }
                (Some(before), Some(after)) => {
                    let promotion = after.kind().filter(|&kind| Some(kind) != before.kind());
                    let ply = Ply { from: square_of(before)?, to: square_of(after)?, promotion };
                    match (ply.from == ply.to, promotion, first, second) {
                        (true, None, ..) => {}
                        (true, Some(_), ..) => {
                            return Err(format!("{before} changes its kind without moving"));
                        }
                        (false, _, None, _) => first = Some(ply),
                        (false, _, Some(other), None) if before.kind() == Some(PieceKind::King) => {
                            (first, second) = (Some(ply), Some(other));
                        }
                        (false, _, Some(_), None) => second = Some(ply),
                        (false, _, Some(_), Some(_)) => return Err("more than two pieces move".into()),
                    }
                }
            }
        }
        let ply = first.ok_or("no piece moves, and a side may not pass")?;
        Ok(Self { ply, rook: second, victim })
    }
}

impl Board {
    /// The position with its side to move, rights and clocks, or why it is not orthodox.
    pub fn from_position(position: &Position) -> Result<Self, String> {
        if !position.board().is_plain() {
            return Err("its board is not a plain one of 8 by 8".into());
        }
        let mut board = Self::default();
        board.status = position.status();
        for piece in position.pieces_unordered() {
            match (piece.color().and_then(PieceColor::side), piece.kind(), piece.properties()) {
                (Some(side), Some(kind), []) => board.put(square_of(piece)?, side, kind),
                (_, None, _) => return Err(format!("{piece} is a fairy piece")),
                (None, ..) => return Err(format!("{piece} is neither white nor black")),
                (.., [property, ..]) => {
                    return Err(format!("{piece} is {}", xsdkit_runtime::diagnostics::quoted(property)));
                }
            }
        }
        Ok(board)
    }

    /// A position for an importer, with ids such as `wKe1`: White's pieces first, by kind.
    pub fn draft(&self) -> Position<'static> {
        let mut position = Position::draft(play::Board::default());
        for &side in Side::ALL {
            for &kind in PieceKind::ALL {
                for square in squares(self.pieces(side, kind)).map(name) {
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

    /// The changes that make a move, legal or not, in `position`, which has this board's pieces.
    pub fn changes(&self, ply: Ply, position: &Position) -> Vec<Change> {
        let id = |square| position.piece_at(&name(square)).map(Piece::id);
        let capture = self.victim(ply).and_then(|square| {
            let mut capture = build::capture(id(square)?);
            capture.reason = (square != ply.to).then_some(ChangeReason::Enpassant);
            Some(capture)
        });
        let moves = [Some(ply), self.castling_rook(ply)].into_iter().flatten().filter_map(|ply| {
            let mut change = build::change(id(ply.from)?, &name(ply.to));
            change.kind = ply.promotion;
            Some(change)
        });
        capture.into_iter().chain(moves).collect()
    }

    /// The one move, legal or not, that has exactly these effects.
    pub fn ply_of<'a>(&self, effects: impl Iterator<Item = Effect<'a>>) -> Result<Ply, String> {
        self.whole(Parts::of(effects)?)
    }

    /// The legal move of the side to move that has exactly these effects, or why there is none.
    pub fn recognize<'a>(&self, effects: impl Iterator<Item = Effect<'a>>) -> Result<Ply, String> {
        let parts = Parts::of(effects)?;
        match self.is_legal(parts.ply) {
            true => self.whole(parts),
            false => Err(self.objection(parts.ply)),
        }
    }

    /// Checks that what else happens is what the move brings about.
    fn whole(&self, Parts { ply, rook, victim }: Parts) -> Result<Ply, String> {
        match (self.castling_rook(ply), rook, self.victim(ply), victim) {
            (Some(due), ..) if Some(due) != rook => {
                Err(format!("in castling the rook goes from {} to {}", name(due.from), name(due.to)))
            }
            (None, Some(other), ..) => Err(format!("{} moves as well", self.describe(other.from))),
            (.., due, Some(square)) if due != victim => {
                Err(format!("{} is removed, though the move does not capture it", self.describe(square)))
            }
            (.., Some(square), None) => {
                Err(format!("{} is taken en passant, but not removed", self.describe(square)))
            }
            _ => Ok(ply),
        }
    }
}
