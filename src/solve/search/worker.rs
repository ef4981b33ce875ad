//! What one thread needs to search: its move lists, its share of the table, and the clock.
//!
//! All threads run the same search. Each puts off a move that another is searching, and finds the
//! answer in the table when it comes back to it. Answers are exact, so they never depend on that.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::nets::Nets;
use super::order::Memory;
use super::table::{Key, Known, Slots, Table};
use super::{Settings, Stop, Task};
use crate::chess::{BitBoard, Board, MoveGen, Ply};
use crate::model::PieceKind;

/// The steps between two looks at the clock.
const POLL_STEPS: u32 = 512;
const BUSY_SLOTS: usize = 4096;

/// A move, with the kind of the piece that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub kind: PieceKind,
    pub ply: Ply,
}

impl Move {
    #[inline(always)]
    pub fn play(self, board: &Board) -> Board {
        board.play_piece(board.status.to_move, self.kind, self.ply)
    }
}

/// The squares to which moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wanted {
    pub king: BitBoard,
    pub others: BitBoard,
}

impl Wanted {
    pub const ALL: Self = Self { king: BitBoard::FULL, others: BitBoard::FULL };

    #[inline]
    pub fn of(self, kind: PieceKind) -> BitBoard {
        if kind == PieceKind::King { self.king } else { self.others }
    }
}

/// What the threads have in common.
pub(super) struct Shared {
    pub settings: Settings,
    table: Table,
    /// The positions that some thread is searching. Empty with one thread.
    busy: Box<[AtomicU64]>,
    /// Tells the other threads that the first has its answer.
    pub answered: AtomicBool,
}

impl Shared {
    pub fn new(settings: Settings, table_bytes: usize) -> Self {
        let busy =
            (0..if settings.threads > 1 { BUSY_SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        Self { table: Table::new(table_bytes), settings, busy, answered: AtomicBool::new(false) }
    }

    /// Where in `busy` a position is marked, and with what.
    #[inline]
    fn busy_slot(&self, board: &Board) -> (usize, u64) {
        let mark = Key::new(board, 0).high;
        (mark as usize % BUSY_SLOTS, mark)
    }
}

/// Which moves of a list may be left to other threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    /// They are too quickly searched.
    None,
    /// The first is likely to settle the matter, so all threads work on it.
    AfterFirst,
    All,
}

impl Split {
    #[inline]
    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::None }
    }
}

pub(super) struct Worker {
    pub task: Task,
    pub shared: Arc<Shared>,
    /// The move lists of all the positions on the current line, end to end.
    pub moves: Vec<Move>,
    pub memory: Memory,
    pub nets: Nets,
    slots: Arc<Slots>,
    stored: usize,
    steps: u32,
}

impl Worker {
    pub fn new(task: Task, shared: Arc<Shared>, cache_bytes: usize) -> Self {
        let nets = Nets::new(task.aim, cache_bytes);
        let slots = shared.table.slots(0);
        Self { task, shared, moves: Vec::new(), memory: Memory::new(task), nets, slots, stored: 0, steps: 0 }
    }

    /// Counts a step of the search, and now and then asks whether to go on.
    #[inline]
    pub fn step(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps < POLL_STEPS { Ok(()) } else { self.poll() }
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Stop> {
        self.steps = 0;
        self.slots = self.shared.table.slots(std::mem::take(&mut self.stored));
        let Settings { deadline, cancel, .. } = &self.shared.settings;
        if self.shared.answered.load(Relaxed) || cancel.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            Err(Stop::Cancelled)
        } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn known(&self, key: Key) -> Known {
        self.slots.get(key)
    }

    /// Fetches the entries for the list at `start` all at once, which is faster than one by one.
    #[inline]
    pub fn prefetch(&self, start: usize, key: impl Fn(Move) -> Key) {
        if self.slots.is_large() {
            for moves in self.moves[start..].chunks(16) {
                let mut keys = [Key::default(); 16];
                keys.iter_mut().zip(moves).for_each(|(slot, &next)| *slot = key(next));
                keys[..moves.len()].iter().for_each(|&key| self.slots.touch(key));
            }
        }
    }

    #[inline]
    pub fn remember(&mut self, key: Key, known: Known) {
        self.stored += 1;
        self.slots.put(key, known);
    }

    /// Lists the legal moves on top of `moves`, and returns where they start.
    #[inline]
    pub fn list(&mut self, generator: &MoveGen) -> usize {
        self.list_wanted(generator, Wanted::ALL)
    }

    #[inline]
    pub fn list_wanted(&mut self, generator: &MoveGen, wanted: Wanted) -> usize {
        let start = self.moves.len();

        let _ = generator.try_each_by_kind(
            |kind| wanted.of(kind),
            |moves| {
                let kind = moves.kind;
                for ply in moves {
                    self.moves.push(Move { kind, ply });
                }
                ControlFlow::<()>::Continue(())
            },
        );
        start
    }

    /// A move of the list at `start` whose position passes `test`. The list is then dropped.
    #[inline]
    pub fn find(
        &mut self,
        board: &Board,
        start: usize,
        split: Split,
        mut test: impl FnMut(&mut Self, Move, &Board) -> Result<bool, Stop>,
    ) -> Result<Option<Move>, Stop> {
        let split = split.only_if(!self.shared.busy.is_empty());
        if split == Split::AfterFirst {
            // Each thread has its own order, so this one follows whichever came first.
            let is_busy = |next: &Move| {
                let (slot, mark) = self.shared.busy_slot(&next.play(board));
                self.shared.busy[slot].load(Relaxed) == mark
            };
            if let Some(at) = self.moves[start..].iter().position(is_busy) {
                self.moves[start..=start + at].rotate_right(1);
            }
        }
        let (end, mut at, mut found) = (self.moves.len(), start, Ok(None));
        while let Some(&next) = self.moves.get(at) {
            let after = next.play(board);
            let mut claimed = None;
            if split != Split::None && at < end {
                let (slot, mark) = self.shared.busy_slot(&after);
                if self.shared.busy[slot].swap(mark, Relaxed) == mark && (at > start || split == Split::All) {
                    self.moves.push(next);
                    at += 1;
                    continue;
                }
                claimed = Some(slot);
            }
            let passed = test(self, next, &after);
            if let Some(slot) = claimed {
                self.shared.busy[slot].store(0, Relaxed);
            }
            if passed != Ok(false) {
                found = passed.map(|_| Some(next));
                break;
            }
            at += 1;
        }
        self.moves.truncate(start);
        found
    }

    /// Adds to `found` each legal move for which `test` has a value, in the generator's order.
    /// If the search stops, `found` has those that were tested.
    pub fn select<T>(
        &mut self,
        board: &Board,
        split: Split,
        found: &mut Vec<(Move, T)>,
        mut test: impl FnMut(&mut Self, &Board) -> Result<Option<T>, Stop>,
    ) -> Result<(), Stop> {
        let start = self.list(&MoveGen::new(board));
        let order = self.moves[start..].to_vec();
        let outcome = self.find(board, start, split, |worker, next, after| {
            worker.step()?;
            found.extend(test(worker, after)?.map(|value| (next, value)));
            Ok(false)
        });
        found.sort_by_cached_key(|(next, _)| order.iter().position(|other| other == next));
        outcome.map(drop)
    }
}
