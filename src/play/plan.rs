//! Works out what a list of changes will do, without touching the position.
//!
//! Only a complete plan is applied, so a move that fails changes nothing.

use foldhash::HashMap;
use smallvec::SmallVec;
use xsdkit_runtime::diagnostics::quoted;

use super::piece::PieceState;
use super::{Position, Square, Undo, dangling, under};
use crate::model::{Change, PieceColor, PieceKind, Plane};
use crate::{Address, Finding};

/// Up to this many records, searching them all is quicker than hashing.
const FEW: usize = 24;

/// The net effect on one piece.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub piece: u32,
    /// The index of the change or addition that last affected it.
    pub cause: u32,
    /// Whether it was captured without being named.
    pub implicit: bool,
    pub before: Option<PieceState>,
    pub after: Option<PieceState>,
}

pub(super) type Records = SmallVec<[Record; 2]>;

/// What happens when a piece lands on one that the plan does not name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    Captures,
    Collides,
}

pub(super) struct Plan<'a, 'p> {
    position: &'a Position<'p>,
    records: Records,
    /// From a piece to its record, once there are more than a few.
    by_piece: Option<HashMap<u32, usize>>,
    mover: Option<usize>,
    faults: Vec<Finding>,
}

impl<'a, 'p> Plan<'a, 'p> {
    pub fn new(position: &'a Position<'p>) -> Self {
        Self { position, records: Records::new(), by_piece: None, mover: None, faults: Vec::new() }
    }

    fn find(&self, piece: u32) -> Option<usize> {
        match &self.by_piece {
            Some(by_piece) => by_piece.get(&piece).copied(),
            None => self.records.iter().position(|record| record.piece == piece),
        }
    }

    /// The piece as the plan so far leaves it.
    pub fn standing(&self, piece: u32) -> Option<&PieceState> {
        match self.find(piece) {
            Some(index) => self.records[index].after.as_ref(),
            None => self.position.men.get(piece),
        }
    }

    pub fn set(&mut self, piece: u32, cause: usize, after: Option<PieceState>) -> usize {
        let cause = cause as u32;
        if let Some(index) = self.find(piece) {
            let record = &mut self.records[index];
            (record.cause, record.after) = (cause, after);
            return index;
        }
        let index = self.records.len();
        let before = self.position.men.get(piece).cloned();
        self.records.push(Record { piece, cause, implicit: false, before, after });
        match &mut self.by_piece {
            Some(by_piece) => drop(by_piece.insert(piece, index)),
            None if index == FEW => {
                self.by_piece = Some(self.records.iter().map(|record| record.piece).zip(0..).collect());
            }
            None => {}
        }
        index
    }

    pub fn change(&mut self, index: usize, change: &Change) {
        let step = ("change", index);
        match change.planes.is_empty() {
            true => self.remove(step, &change.piece),
            false => self.put(step, &change.piece, &change.planes, change.kind, change.color),
        }
    }

    /// `step` is the element that asks for it, by name and index.
    pub fn put(
        &mut self,
        step: (&'static str, usize),
        id: &str,
        planes: &[Plane],
        kind: Option<PieceKind>,
        color: Option<PieceColor>,
    ) {
        let Some(piece) = self.declared(step, id) else { return };
        let board = self.position.board();
        // An arbitrary square clashes with nothing, so this fault causes no further ones.
        let square = board.square(planes).unwrap_or_else(|fault| {
            self.fail(step, fault);
            board.anywhere()
        });
        let cell = board.cell(&square);
        let (old_kind, old_color, travels) = match self.standing(piece) {
            Some(old) => (old.kind, old.color, cell.is_none() || old.cell != cell),
            None => {
                let declared = self.position.piece_table.get(piece);
                (declared.kind, declared.color, false)
            }
        };
        let after = PieceState { square, cell, kind: kind.or(old_kind), color: color.or(old_color) };
        let record = self.set(piece, step.1, Some(after));
        if travels {
            self.mover.get_or_insert(record);
        }
    }

    pub fn remove(&mut self, step: (&'static str, usize), id: &str) {
        let Some(piece) = self.declared(step, id) else { return };
        if self.standing(piece).is_some() {
            self.set(piece, step.1, None);
        } else {
            let message = format!("{} cannot be removed: it is not on the board", quoted(id));
            self.fail(step, Finding::error("not-on-board", message));
        }
    }

    fn declared(&mut self, step: (&'static str, usize), id: &str) -> Option<u32> {
        let piece = self.position.piece_table.find(id);
        if piece.is_none() {
            self.fail(step, dangling("piecedecl", id).at(Address::root().attribute("piece")));
        }
        piece
    }

    #[cold]
    fn fail(&mut self, (element, index): (&'static str, usize), fault: Finding) {
        self.faults.push(under(Address::root().child(element, index), fault));
    }

    /// Checks for clashes. `element` names the children that each record's `cause` indexes.
    pub fn finish(mut self, arrival: Arrival, element: &'static str) -> Result<Undo, Vec<Finding>> {
        let named = self.records.len();
        let mut arrivals = self.by_piece.as_ref().map(|_| HashMap::<u32, usize>::default());
        let cell_of = |record: &Record| record.after.as_ref().and_then(|after| after.cell);
        for index in 0..named {
            let Some(cell) = cell_of(&self.records[index]) else { continue };
            let rival = match &mut arrivals {
                Some(arrivals) => arrivals.insert(cell, index),
                None => self.records[..index].iter().rposition(|record| cell_of(record) == Some(cell)),
            };
            let (piece, cause) = (self.records[index].piece, self.records[index].cause);
            let occupant = self.position.men.occupant(cell).filter(|&other| self.find(other).is_none());
            match (rival.map(|rival| &self.records[rival]), occupant) {
                (Some(rival), _) => {
                    self.collide((element, cause.max(rival.cause) as usize), rival.piece, piece)
                }
                (None, Some(other)) if arrival == Arrival::Collides => {
                    self.collide((element, cause as usize), other, piece);
                }
                (None, Some(victim)) => {
                    let record = self.set(victim, cause as usize, None);
                    self.records[record].implicit = true;
                }
                (None, None) => {}
            }
        }
        match self.faults.is_empty() {
            true => Ok(Undo { records: self.records, mover: self.mover, status: self.position.status }),
            false => Err(self.faults),
        }
    }

    #[cold]
    fn collide(&mut self, step: (&'static str, usize), first: u32, second: u32) {
        let square = self.standing(second).map(|standing| &standing.square).map(Square::to_string);
        let [first, second] = [first, second].map(|piece| quoted(&self.position.piece_table.get(piece).id));
        let message = format!("{first} and {second} both end on {}", square.unwrap_or_default());
        self.fail(step, Finding::error("collision", message).with_help("remove one, or move it elsewhere"));
    }
}
