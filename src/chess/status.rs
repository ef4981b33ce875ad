//! What a diagram does not show: the side to move, rights and clocks.

use super::{CastlingRights, Rank, Side, Square};

/// The state of play. Its rights mean something only on the orthodox board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Status {
    pub to_move: Side,
    pub castling: CastlingRights,
    /// The square that a pawn has just skipped.
    pub en_passant: Option<Square>,
    pub halfmoves: u64,
    pub fullmove: u64,
}

impl Default for Status {
    fn default() -> Self {
        let castling = CastlingRights::ALL;
        Self { to_move: Side::White, castling, en_passant: None, halfmoves: 0, fullmove: 1 }
    }
}

impl Status {
    /// Passes the turn on from `side`. A capture or a pawn's move is `irreversible`.
    #[inline]
    pub fn end_turn(&mut self, side: Side, irreversible: bool) {
        self.to_move = side.opponent();
        self.en_passant = None;
        self.halfmoves = if irreversible { 0 } else { self.halfmoves.saturating_add(1) };
        self.fullmove = self.fullmove.saturating_add(u64::from(side == Side::Black));
    }

    /// Notes the right to take a pawn of `side` en passant, if this was its double step.
    #[inline]
    pub fn pawn_moved(&mut self, side: Side, from: Square, to: Square) {
        let on = |rank: Rank| Square::new(from.file(), rank.of(side));
        self.en_passant = (from == on(Rank::SECOND) && to == on(Rank::FOURTH)).then(|| on(Rank::THIRD));
    }
}
