//! The side to move, rights and clocks, as the model states them and as changes alter them.

use super::Undo;
use crate::chess::{Square, Status};
use crate::model::{PieceColor, PieceKind, Side, SquareName, State};

impl Side {
    /// The colour of its pieces.
    pub fn color(self) -> PieceColor {
        match self {
            Self::White => PieceColor::White,
            Self::Black => PieceColor::Black,
        }
    }
}

impl PieceColor {
    /// The side that pieces of this colour belong to. Neutral ones belong to neither.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::White => Some(Side::White),
            Self::Black => Some(Side::Black),
            Self::Neutral => None,
        }
    }
}

impl Status {
    /// With whatever `state` gives in place of what it had.
    pub fn overridden(self, state: &State) -> Self {
        let skipped = state.enpassant.as_ref().and_then(|name| Square::parse(name.as_str()));
        Self {
            to_move: state.tomove.unwrap_or(self.to_move),
            castling: state
                .castling
                .as_ref()
                .map_or(self.castling, |rights| rights.iter().copied().collect()),
            en_passant: skipped.or(self.en_passant),
            halfmoves: state.halfmoves.unwrap_or(self.halfmoves),
            fullmove: state.fullmove.unwrap_or(self.fullmove),
        }
    }

    pub fn to_state(self) -> State {
        State {
            tomove: Some(self.to_move),
            castling: Some(self.castling.rights().collect()),
            enpassant: self.en_passant.and_then(|at| SquareName::new(at.to_string()).ok()),
            halfmoves: Some(self.halfmoves),
            fullmove: Some(self.fullmove),
            ..State::default()
        }
    }

    pub(super) fn advance(&mut self, undo: &Undo) {
        let side = undo.mover_side().unwrap_or(self.to_move);
        let mut irreversible = false;
        let mut pawn_move = None;
        for record in undo.records.iter().filter(|record| record.before != record.after) {
            let from = record.before.as_ref().and_then(|before| before.square.orthodox());
            let to = record.after.as_ref().and_then(|after| after.square.orthodox());
            from.into_iter().chain(to).for_each(|square| self.castling.disturb(square));
            let is_pawn = record.before.as_ref().is_some_and(|before| before.kind == Some(PieceKind::Pawn));
            irreversible |= is_pawn || record.after.is_none();
            pawn_move = pawn_move.or(from.zip(to).filter(|_| is_pawn));
        }
        self.end_turn(side, irreversible);
        if let Some((from, to)) = pawn_move {
            self.pawn_moved(side, from, to);
        }
    }
}
