//! The built-in search for orthodox problems. It is exhaustive: docs/solver.md says why.
//!
//! [`Search::solve`] gives a whole solution. The other methods answer questions about one position of
//! direct, self or reflex play, and share the table with it. In all of them a number of moves counts
//! the attacker's alone.

mod forced;
mod help;
mod nets;
mod order;
mod solution;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

pub(crate) use solution::{Attack, Defence, Line, Solution, Stop};
use task::Shape;
pub(crate) use task::{MAX_PLIES, Task};
use worker::{Shared, Worker};

use crate::chess::{Board, Castle, Ply};

/// What a search may spend.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub deadline: Option<Instant>,
    /// The search stops soon after this is set.
    pub cancel: Option<Arc<AtomicBool>>,
    /// The most bytes that the tables grow to.
    pub memory: usize,
    /// With one, no thread is started.
    pub threads: usize,
    /// The most keys or lines.
    pub max_solutions: usize,
    /// The most moves in the tree of forced play.
    pub max_moves: usize,
}

impl Default for Settings {
    fn default() -> Self {
        let (memory, max_solutions, max_moves) = (256 << 20, 100_000, 250_000);
        Self { deadline: None, cancel: None, memory, threads: 1, max_solutions, max_moves }
    }
}

/// What to find besides the keys or lines. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Detail {
    /// The threats and defences after each key and try.
    pub variations: bool,
    pub set_play: bool,
    /// The most refutations that a try may have: 1 as a rule, or 0 for no tries.
    pub refutations: usize,
}

/// A search for one stipulation, which keeps what it learns from one call to the next.
pub(crate) struct Search {
    first: Worker,
    others: Vec<Worker>,
}

impl Search {
    pub fn new(task: Task, settings: &Settings) -> Self {
        // A short problem is solved before a thread has started.
        let threads = if task.depth > 2 { settings.threads.max(1) } else { 1 };
        let caches = if task.has_keys() { 0 } else { settings.memory / 8 };
        let shared =
            Arc::new(Shared::new(Settings { threads, ..settings.clone() }, settings.memory - caches));
        let worker = || Worker::new(task, Arc::clone(&shared), caches / threads);
        Self { first: worker(), others: (1..threads).map(|_| worker()).collect() }
    }

    /// Solves a position, whose side to move starts.
    pub fn solve(&mut self, board: &Board, detail: Detail) -> Solution {
        let solved = self.run(board, |worker, board| {
            let (mut solution, task) = (Solution::default(), worker.task);
            let outcome = if task.has_keys() {
                worker.tree(board, detail, &mut solution)
            } else {
                worker.lines(board, task.depth, &mut solution.lines).and_then(|()| {
                    solution.has_all_solutions = true;
                    if detail.set_play && task.shape == Shape::Help && task.depth > 0 && !board.in_check() {
                        worker.lines(&board.pass(), task.depth - 1, &mut solution.set_lines)?;
                    }
                    Ok(())
                })
            };
            Ok(Solution { stop: outcome.err(), ..solution })
        });
        solved.unwrap_or_else(|stop| Solution { stop: Some(stop), ..Solution::default() })
    }

    /// The length of an attack, if it is legal and succeeds in at most `moves` moves, itself included.
    pub fn length_of(&mut self, board: &Board, attack: Ply, moves: u32) -> Result<Option<u32>, Stop> {
        self.run(board, |worker, board| {
            if !board.is_legal(attack) || worker.must_end_it(board) {
                return Ok(None);
            }
            Ok(worker.length_after(&board.play(attack), depth(moves))?.map(u32::from))
        })
    }

    /// With the attacker to move: every attack that succeeds in at most `moves` moves, the shortest
    /// first. Only `ply` and `length` are filled in.
    pub fn continuations(&mut self, board: &Board, moves: u32) -> Result<Vec<Attack>, Stop> {
        self.run(board, |worker, board| {
            let mut found = Vec::new();
            worker.attacks(board, depth(moves), &mut found).map(|()| found)
        })
    }

    /// With the defender to move: the shortest threats of at most `left` moves. Only `ply` and
    /// `length` are filled in.
    pub fn threats(&mut self, board: &Board, left: u32) -> Result<Vec<Attack>, Stop> {
        self.run(board, |worker, board| worker.threats(board, depth(left)))
    }

    /// With the defender to move: the defences that defeat an attacker who has `left` more moves.
    /// An attack can also fail with none, by leaving the defender no move.
    pub fn refutations(&mut self, board: &Board, left: u32) -> Result<Vec<Ply>, Stop> {
        self.run(board, |worker, board| {
            Ok(worker.refutations(board, depth(left), usize::MAX)?.unwrap_or_default())
        })
    }

    /// Runs `job` on every thread, and returns the answer of this one.
    fn run<T>(
        &mut self,
        board: &Board,
        job: impl Fn(&mut Worker, &Board) -> Result<T, Stop> + Sync,
    ) -> Result<T, Stop> {
        if board.check_on(board.status.to_move.opponent()).is_some() {
            return Err(Stop::IllegalCheck);
        }
        // Rights that cannot be used would keep equal positions apart in the table.
        let mut board = *board;
        let usable = Castle::ALL.into_iter().filter(|way| board.castling_targets(way.side).has(way.king.to));
        board.status.castling = usable.map(|way| way.right).collect();

        let Self { first, others } = self;
        first.shared.answered.store(false, Relaxed);
        first.poll()?;
        if others.is_empty() {
            return job(first, &board);
        }
        thread::scope(|scope| {
            for worker in others {
                // If the system has no thread to spare, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || drop(job(worker, &board)));
            }
            let answer = job(first, &board);
            first.shared.answered.store(true, Relaxed);
            answer
        })
    }
}

fn depth(moves: u32) -> u8 {
    moves.min(MAX_PLIES / 2) as u8
}
