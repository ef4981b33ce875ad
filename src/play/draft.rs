//! Positions for importers, which declare pieces and play moves while they read.

use super::men::Men;
use super::piece_table::PieceTable;
use super::plan::{Arrival, Plan};
use super::position::first;
use super::{Board, Position, Square, Status, build};
use crate::Finding;
use crate::model::{self, Operation, Piecedecl, Piecedecls, Pieces, Placement, State};

impl Position<'static> {
    /// An empty position that owns its declarations.
    pub(crate) fn draft(board: Board) -> Self {
        Self::empty(board, PieceTable::Own(Default::default()))
    }
}

impl Position<'_> {
    /// Declares a piece, off the board. Returns its id, which gains a suffix if it was taken.
    pub(crate) fn declare(&mut self, declaration: Piecedecl) -> String {
        let piece = self.piece_table.declare(declaration);
        self.piece_table.get(piece).id.clone()
    }

    /// Makes room for so many more declarations.
    pub(crate) fn reserve(&mut self, count: usize) {
        self.piece_table.reserve(count);
    }

    /// Declares a piece and puts it on a free square.
    pub(crate) fn place(&mut self, declaration: Piecedecl, square: &Square) -> Result<String, Finding> {
        let id = self.declare(declaration);
        let mut plan = Plan::new(self);
        plan.put(("addition", 0), &id, &square.planes(), None, None);
        let undo = plan.finish(Arrival::Collides, "addition").map_err(first)?;
        self.men.commit(&undo.records, |record| &record.after);
        Ok(id)
    }

    /// The declaration of a piece, on the board or off it.
    pub(crate) fn declaration(&self, id: &str) -> Option<&Piecedecl> {
        Some(self.piece_table.get(self.piece_table.find(id)?))
    }

    /// Takes every piece off the board. The declarations stay.
    pub(crate) fn clear(&mut self) {
        self.restore(&Default::default());
    }

    pub(crate) fn set_board(&mut self, board: Board) {
        self.men = Men::on(&board, self.men.list());
        self.board = board;
    }

    pub(crate) fn set_state(&mut self, state: &State) {
        self.status = self.status.overridden(state);
    }

    pub(crate) fn set_status(&mut self, status: Status) {
        self.status = status;
    }

    /// A `position` element that adds each piece on the board.
    pub(crate) fn to_model(&self, id: impl Into<String>) -> model::Position {
        let additions = self.pieces().map(|piece| {
            let declared = piece.declaration();
            let mut addition = build::addition(piece.id(), piece.square());
            addition.kind = piece.kind().filter(|&kind| Some(kind) != declared.kind);
            addition.color = piece.color().filter(|&color| Some(color) != declared.color);
            Placement::Addition(addition)
        });
        let pieces = Pieces { placements: additions.collect() };
        model::Position::new(id, vec![Operation::Pieces(pieces)])
    }

    pub(crate) fn into_piecedecls(self) -> Option<Piecedecls> {
        let piecedecls = self.piece_table.into_all();
        (!piecedecls.is_empty()).then_some(Piecedecls { piecedecls })
    }
}
