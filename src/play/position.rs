use std::fmt;

use smallvec::SmallVec;

use super::men::{Men, Snapshot};
use super::piece::PieceState;
use super::piece_table::PieceTable;
use super::plan::{Arrival, Plan, Record, Records};
use super::{Board, Effect, Piece, Square, Status};
use crate::Finding;
use crate::model::{Change, Move, Side};

/// The pieces on a board, at one moment of the play. It shares its problem's declarations.
///
/// ```
/// # let problem = problemkit::model::Problem::from_xml(include_str!("sample.xml"))?;
/// use problemkit::play::{Play, Square};
///
/// let play = Play::new(&problem)?;
/// let mut position = play.position("a")?;
/// let key = play.node("m1").expect("a move of the problem").model();
///
/// let undo = position.apply(key)?;
/// assert_eq!(position.piece_at(&Square::at(1, 6)).map(|piece| piece.id()), Some("wRa1"));
/// assert!(position.undo(undo));
/// assert_eq!(position, play.position("a")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position<'p> {
    pub(super) board: Board,
    pub(super) piece_table: PieceTable<'p>,
    pub(super) men: Men,
    pub(super) status: Status,
}

/// What a move did, so that [`Position::undo`] can take it back.
#[derive(Clone, Debug)]
pub struct Undo {
    pub(super) records: Records,
    /// The record of the first piece on the board that changed square.
    pub(super) mover: Option<usize>,
    /// As it was before the move.
    pub(super) status: Status,
}

impl<'p> Position<'p> {
    pub(super) fn empty(board: Board, piece_table: PieceTable<'p>) -> Self {
        Self { board, piece_table, men: Men::default(), status: Status::default() }
    }

    /// The board, with any holes of the twin.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces on the board, in the order of their declarations.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece<'_>> {
        let mut men: Vec<_> = self.men.list().iter().collect();
        men.sort_unstable_by_key(|(piece, _)| *piece);
        men.into_iter().map(|(piece, standing)| self.view(*piece, standing))
    }

    /// The pieces on the board, without the cost of ordering them.
    pub(crate) fn pieces_unordered(&self) -> impl ExactSizeIterator<Item = Piece<'_>> {
        self.men.list().iter().map(|(piece, standing)| self.view(*piece, standing))
    }

    /// The piece with this id, if it is on the board.
    pub fn piece(&self, id: &str) -> Option<Piece<'_>> {
        self.on_board(self.piece_table.find(id)?)
    }

    /// The piece on a square. One with an arbitrary coordinate is on no square.
    pub fn piece_at(&self, square: &Square) -> Option<Piece<'_>> {
        self.on_board(self.men.occupant(self.board.cell(square)?)?)
    }

    /// The side that moves next if the sides take turns. [`Step::side`](super::Step::side) also
    /// knows of threats, set play and series.
    pub fn to_move(&self) -> Side {
        self.status.to_move
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    /// Makes the changes of a move, legal or not.
    ///
    /// # Errors
    ///
    /// If a change cannot be made, the position stays as it was. The finding's address is
    /// relative to the move.
    pub fn apply(&mut self, mv: &Move) -> Result<Undo, Finding> {
        self.apply_changes(&mv.changes)
    }

    pub(crate) fn apply_changes(&mut self, changes: &[Change]) -> Result<Undo, Finding> {
        self.apply_or_faults(changes).map_err(first)
    }

    pub(super) fn apply_or_faults(&mut self, changes: &[Change]) -> Result<Undo, Vec<Finding>> {
        let mut plan = Plan::new(self);
        for (index, change) in changes.iter().enumerate() {
            plan.change(index, change);
        }
        let undo = plan.finish(Arrival::Captures, "change")?;
        self.redo(&undo);
        Ok(undo)
    }

    /// Makes a move again.
    pub(super) fn redo(&mut self, undo: &Undo) {
        self.men.commit(&undo.records, |record| &record.after);
        self.status.advance(undo);
    }

    /// Takes back the move that was applied last, and returns whether it did.
    ///
    /// An `undo` whose move cannot have led here, as one of another problem or one out of turn,
    /// leaves the position as it is.
    pub fn undo(&mut self, undo: Undo) -> bool {
        let fits = self.can_follow(&undo);
        if fits {
            self.revert(&undo);
        }
        fits
    }

    /// Whether everything stands as the move left it, and its pieces have somewhere to return to.
    fn can_follow(&self, undo: &Undo) -> bool {
        let mut status = undo.status;
        status.advance(undo);
        let mut moved: SmallVec<[u32; 4]> = undo.records.iter().map(|record| record.piece).collect();
        moved.sort_unstable();
        let has_room = |before: &PieceState| {
            let occupant = before.cell.and_then(|cell| self.men.occupant(cell));
            before.square.raw().len() == self.board.sizes().len()
                && before.cell == self.board.cell(&before.square)
                && occupant.is_none_or(|occupant| moved.binary_search(&occupant).is_ok())
        };
        let fits = |record: &Record| {
            self.men.get(record.piece) == record.after.as_ref() && record.before.as_ref().is_none_or(has_room)
        };
        status == self.status && self.declares_pieces_of(undo) && undo.records.iter().all(fits)
    }

    fn declares_pieces_of(&self, undo: &Undo) -> bool {
        undo.records.iter().all(|record| (record.piece as usize) < self.piece_table.all().len())
    }

    pub(super) fn revert(&mut self, undo: &Undo) {
        self.men.commit(&undo.records, |record| &record.before);
        self.status = undo.status;
    }

    /// Changes only the state of play.
    pub(super) fn restate(&mut self, status: Status) -> Undo {
        Undo { records: Records::new(), mover: None, status: std::mem::replace(&mut self.status, status) }
    }

    /// The net effect of a move on each piece that it named or captured.
    ///
    /// For a move of another problem the result means nothing, and may be empty.
    pub fn effects<'a>(&'a self, undo: &'a Undo) -> impl ExactSizeIterator<Item = Effect<'a>> {
        let records: &[Record] = if self.declares_pieces_of(undo) { &undo.records } else { &[] };
        records.iter().map(|record| self.effect(record))
    }

    /// What each change of a move that can be applied would do, one after the other.
    pub(crate) fn trace(&self, mv: &Move) -> Undo {
        let mut plan = Plan::new(self);
        let mut records = Records::new();
        for (index, change) in mv.changes.iter().enumerate() {
            let Some(piece) = self.piece_table.find(&change.piece) else { continue };
            let before = plan.standing(piece).cloned();
            plan.change(index, change);
            let after = plan.standing(piece).cloned();
            records.push(Record { piece, cause: index as u32, implicit: false, before, after });
        }
        if let Ok(whole) = plan.finish(Arrival::Captures, "change") {
            records.extend(whole.records.into_iter().filter(|record| record.implicit));
        }
        Undo { records, mover: None, status: self.status }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot { men: self.men.list().to_vec(), status: self.status }
    }

    /// Goes back to a snapshot. The board and the declarations stay as they are.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) {
        self.men = Men::on(&self.board, &snapshot.men);
        self.status = snapshot.status;
    }

    pub(super) fn effect<'a>(&'a self, record: &'a Record) -> Effect<'a> {
        let declaration = self.piece_table.get(record.piece);
        let view = |standing| Piece { declaration, standing };
        Effect { before: record.before.as_ref().map(view), after: record.after.as_ref().map(view) }
    }

    fn on_board(&self, piece: u32) -> Option<Piece<'_>> {
        Some(self.view(piece, self.men.get(piece)?))
    }

    fn view<'a>(&'a self, piece: u32, standing: &'a PieceState) -> Piece<'a> {
        Piece { declaration: self.piece_table.get(piece), standing }
    }
}

impl Undo {
    /// The side that the moving piece belonged to.
    pub(crate) fn mover_side(&self) -> Option<Side> {
        self.records[self.mover?].before.as_ref()?.color?.side()
    }
}

/// The first of a plan's faults, of which there is at least one.
pub(super) fn first(mut faults: Vec<Finding>) -> Finding {
    faults.swap_remove(0)
}

/// The same pieces on the same squares of the same board, with the same side to move, rights and clocks.
impl PartialEq for Position<'_> {
    fn eq(&self, other: &Self) -> bool {
        let same_pieces =
            |&(piece, _): &(u32, _)| self.piece_table.get(piece) == other.piece_table.get(piece);
        (&self.board, self.status, &self.men) == (&other.board, other.status, &other.men)
            && self.men.list().iter().all(same_pieces)
    }
}

impl Eq for Position<'_> {}

impl fmt::Debug for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces: Vec<_> = self.pieces().map(|piece| piece.to_string()).collect();
        f.debug_struct("Position")
            .field("pieces", &pieces)
            .field("status", &self.status)
            .finish_non_exhaustive()
    }
}
