//! Plain chess values: squares, the orthodox board and its moves, and their notations.
//!
//! The board takes composed positions as they are: without a king or with several, with nine
//! pawns, or with a pawn on its first rank.

pub(crate) mod attacks;
mod bitboard;
mod board;
mod castling;
pub(crate) mod catalogue;
mod fen;
mod finish;
mod illegal;
mod impossible;
mod movegen;
mod piece;
pub(crate) mod san;
mod square;
mod status;
pub(crate) mod stipulation;
#[cfg(test)]
mod tests;

pub(crate) use bitboard::BitBoard;
pub(crate) use board::{Board, Ply};
pub(crate) use castling::{Castle, CastlingRights};
pub(crate) use illegal::{Illegal, PieceOn};
pub(crate) use impossible::Impossible;
pub(crate) use movegen::{MoveGen, advances};
pub use piece::Knight;
pub(crate) use san::{Capture, Destination, Dialect, San, SanError};
pub(crate) use square::{File, Rank, Square};
pub(crate) use status::Status;
pub(crate) use stipulation::Stipulation;

// The schema defines these three plain enums, and copies would need converting at every call.
// Nothing else of the model is used here.
use crate::model::{CastlingRight, PieceKind, Side};
