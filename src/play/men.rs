//! The pieces on a board, stored so that no step costs more than the pieces that it touches.

use foldhash::HashMap;

use super::piece::PieceState;
use super::plan::Record;
use super::{Board, Status};

/// Keys below this are looked up in an array, which serves every ordinary problem.
const DENSE: u32 = 1024;
const VACANT: u32 = u32::MAX;

/// A map of numbers that is quick for small keys, and stays small for large ones.
#[derive(Clone, Debug, Default)]
struct Slots {
    low: Vec<u32>,
    high: Option<HashMap<u32, u32>>,
}

impl Slots {
    fn get(&self, key: u32) -> Option<u32> {
        match self.low.get(key as usize) {
            Some(&value) => (value != VACANT).then_some(value),
            None => self.high.as_ref()?.get(&key).copied(),
        }
    }

    fn insert(&mut self, key: u32, value: u32) {
        if let Some(slot) = self.low.get_mut(key as usize) {
            *slot = value;
        } else if key < DENSE {
            self.low.resize((key as usize + 1).next_multiple_of(64), VACANT);
            self.low[key as usize] = value;
        } else {
            self.high.get_or_insert_default().insert(key, value);
        }
    }

    fn remove(&mut self, key: u32) {
        if let Some(slot) = self.low.get_mut(key as usize) {
            *slot = VACANT;
        } else if let Some(high) = &mut self.high {
            high.remove(&key);
        }
    }
}

/// The pieces on a board and the state of play, without the board or the declarations.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    pub(super) men: Vec<(u32, PieceState)>,
    pub(super) status: Status,
}

/// A piece is known here by the index of its declaration.
#[derive(Clone, Debug, Default)]
pub(super) struct Men {
    /// In no particular order.
    list: Vec<(u32, PieceState)>,
    /// From a piece to its place in `list`.
    places: Slots,
    /// From a cell to the piece on it.
    grid: Slots,
}

impl Men {
    pub fn on(board: &Board, list: &[(u32, PieceState)]) -> Self {
        let mut men = Self { list: Vec::with_capacity(list.len()), ..Self::default() };
        for (piece, standing) in list {
            men.set(*piece, Some(&PieceState { cell: board.cell(&standing.square), ..standing.clone() }));
        }
        men
    }

    pub fn list(&self) -> &[(u32, PieceState)] {
        &self.list
    }

    pub fn get(&self, piece: u32) -> Option<&PieceState> {
        Some(&self.list[self.places.get(piece)? as usize].1)
    }

    pub fn occupant(&self, cell: u32) -> Option<u32> {
        self.grid.get(cell)
    }

    /// Sets each record's piece to its state before or after the move, as `side` chooses.
    pub fn commit(&mut self, records: &[Record], side: impl Fn(&Record) -> &Option<PieceState>) {
        if self.list.is_empty() {
            self.list.reserve(records.len());
        }
        // All leave before any arrives, since pieces may change places.
        for record in records {
            if let Some(cell) = self.get(record.piece).and_then(|standing| standing.cell) {
                self.grid.remove(cell);
            }
        }
        for record in records {
            self.set(record.piece, side(record).as_ref());
        }
    }

    fn set(&mut self, piece: u32, standing: Option<&PieceState>) {
        if let Some(cell) = standing.and_then(|standing| standing.cell) {
            self.grid.insert(cell, piece);
        }
        match (self.places.get(piece), standing) {
            (Some(place), Some(standing)) => self.list[place as usize].1 = standing.clone(),
            (None, Some(standing)) => {
                self.places.insert(piece, self.list.len() as u32);
                self.list.push((piece, standing.clone()));
            }
            (Some(place), None) => {
                self.list.swap_remove(place as usize);
                self.places.remove(piece);
                if let Some((moved, _)) = self.list.get(place as usize) {
                    self.places.insert(*moved, place);
                }
            }
            (None, None) => {}
        }
    }
}

impl PartialEq for Men {
    fn eq(&self, other: &Self) -> bool {
        self.list.len() == other.list.len()
            && self.list.iter().all(|(piece, standing)| other.get(*piece) == Some(standing))
    }
}
