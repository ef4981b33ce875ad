//! Runs the built-in search on a twin, and makes a tree of moves of what it finds.

use foldhash::HashMap;

use super::demand::Demand;
use super::search::{Attack, Defence, Detail, Line, Search, Settings, Solution, Stop, Task};
use super::{Options, interrupted, timed_out, untested};
use crate::Finding;
use crate::chess::{Board, Ply};
use crate::model::{MoveType, Side};
use crate::tree::{Action, Branch, Clues, Genre, depth_first};

/// The name and version that its verdicts bear.
pub(super) const NAME: &str = concat!("problemkit ", env!("CARGO_PKG_VERSION"));

/// A search whose time starts now.
pub(super) fn search(task: Task, options: &Options, max_solutions: usize) -> Search {
    let settings = Settings {
        deadline: options.deadline(),
        cancel: options.cancel.clone(),
        memory: options.memory,
        threads: options.threads,
        max_solutions,
        max_moves: options.limits.moves,
    };
    Search::new(task, &settings)
}

/// The finding for a search that stopped. An illegal check is an error, and the rest are `untested`.
pub(super) fn explain(stop: Stop, board: &Board, options: &Options) -> Finding {
    match stop {
        Stop::Timeout => timed_out(options),
        Stop::Cancelled => interrupted(),
        Stop::TooManySolutions | Stop::TreeTooLarge => {
            untested(format!("the solution has more than {} moves", options.limits.moves))
                .with_help("ask for --keys alone, or allow more with --limit moves=N")
        }
        Stop::IllegalCheck => illegal_check(board.status.to_move),
    }
}

pub(super) fn illegal_check(to_move: Side) -> Finding {
    let message = format!("there is no solution: {} is to move, and can take the king", to_move.name());
    Finding::error("unsolvable", message)
}

/// The moves of a solution, and why it is not complete, if it is not.
pub(super) fn solve(
    demand: &Demand<'_>,
    task: Task,
    board: &Board,
    options: &Options,
) -> (Vec<Branch>, Option<Stop>) {
    let plies = 2 * demand.length().moves as usize + 1;
    let mut search = search(task, options, options.limits.moves / plies);
    let detail = demand.detail(options);
    let attacker = if demand.is_after_key { demand.to_move.opponent() } else { demand.to_move };
    let genre = match (demand.is_forced(), demand.is_series()) {
        (true, _) => Genre::Direct(attacker),
        (false, true) => Genre::Series,
        (false, false) => Genre::Help,
    };
    let mut tree = Tree { genre, branches: Vec::new() };
    if demand.is_after_key {
        let stop = tree.after_key(&mut search, board, demand.length().moves, detail).err();
        return (tree.branches, stop);
    }
    let Solution { keys, tries, set_play, lines, set_lines, stop, .. } = search.solve(board, detail);
    set_play.iter().for_each(|defence| tree.defence(None, &board.pass(), defence));
    tries.iter().chain(&keys).for_each(|attack| tree.attack(None, board, attack, false));
    tree.lines(&board.pass(), &set_lines, true);
    tree.lines(board, &lines, demand.skips_first);
    (depth_first(tree.branches), stop)
}

struct Tree {
    genre: Genre,
    branches: Vec<Branch>,
}

impl Tree {
    fn clues(&self, parent: Option<usize>, board: &Board) -> Clues {
        Clues::new(parent.map(|parent| self.branches[parent].r#type), board.status.to_move)
    }

    fn add(&mut self, parent: Option<usize>, board: &Board, ply: Ply, clues: &Clues) -> usize {
        let r#type = self.genre.move_type(clues);
        let after = board.play(ply);
        let mark = match r#type {
            MoveType::Try => "?",
            MoveType::Refutation => "!",
            MoveType::Solution if matches!(self.genre, Genre::Direct(_)) => "!",
            _ => "",
        };
        // In a series the other side may well have no move before the end.
        let is_stalemate = self.genre != Genre::Series && after.is_stalemate();
        let sign = if is_stalemate { "=" } else { "" };
        let symbol = crate::tree::joined([sign, mark]);
        self.branches.push(Branch { symbol, ..Branch::new(parent, r#type, Action::Move(ply)) });
        self.branches.len() - 1
    }

    fn attack(&mut self, parent: Option<usize>, board: &Board, attack: &Attack, is_threat: bool) {
        let is_try = !attack.refutations.is_empty();
        let clues = Clues { follows_pass: is_threat, is_try, ..self.clues(parent, board) };
        let (index, after) = (self.add(parent, board, attack.ply, &clues), board.play(attack.ply));
        self.branches[index].text = attack.is_zugzwang.then(|| "zugzwang".to_owned());
        attack.threats.iter().for_each(|threat| self.attack(Some(index), &after.pass(), threat, true));
        attack.defences.iter().for_each(|defence| self.defence(Some(index), &after, defence));
        for &ply in &attack.refutations {
            self.add(
                Some(index),
                &after,
                ply,
                &Clues { is_refutation: true, ..self.clues(Some(index), &after) },
            );
        }
    }

    fn defence(&mut self, parent: Option<usize>, board: &Board, defence: &Defence) {
        let clues = Clues { follows_pass: parent.is_none(), ..self.clues(parent, board) };
        let (index, after) = (self.add(parent, board, defence.ply, &clues), board.play(defence.ply));
        defence.continuations.iter().for_each(|attack| self.attack(Some(index), &after, attack, false));
    }

    /// Every defence with its shortest continuations, if none refutes a key that is in the diagram.
    fn after_key(
        &mut self,
        search: &mut Search,
        board: &Board,
        left: u32,
        detail: Detail,
    ) -> Result<(), Stop> {
        if !search.refutations(board, left)?.is_empty() {
            return Ok(());
        }
        for ply in board.legal_moves() {
            let after = board.play(ply);
            let solution =
                search.solve(&after, Detail { variations: detail.variations, ..Detail::default() });
            solution.stop.map_or(Ok(()), Err)?;
            let index =
                self.add(None, board, ply, &Clues::new(Some(MoveType::Solution), board.status.to_move));
            let shortest = solution.keys.chunk_by(|one, other| one.length == other.length).next();
            shortest.into_iter().flatten().for_each(|attack| self.attack(Some(index), &after, attack, false));
        }
        Ok(())
    }

    /// Lines that start alike share their first moves, but not a last one, which a longer series may pass.
    fn lines(&mut self, start: &Board, lines: &[Line], follows_pass: bool) {
        let mut known = HashMap::default();
        for line in lines {
            let (mut parent, mut board) = (None, *start);
            for (index, &ply) in line.moves.iter().enumerate() {
                board = before(&board, ply);
                let clues =
                    Clues { follows_pass: follows_pass && parent.is_none(), ..self.clues(parent, &board) };
                parent = Some(
                    *known
                        .entry((parent, ply, index + 1 == line.moves.len()))
                        .or_insert_with(|| self.add(parent, &board, ply, &clues)),
                );
                board = board.play(ply);
            }
            if let Some(last) = parent.filter(|_| line.forced.is_empty() && !board.in_check()) {
                self.branches[last].symbol = Some("=".to_owned());
            }
            for &ply in &line.forced {
                self.add(parent, &board, ply, &self.clues(parent, &board));
            }
        }
    }
}

/// The board with the turn given to the side that makes `ply`, which in a series has just moved.
pub(super) fn before(board: &Board, ply: Ply) -> Board {
    board.piece_at(ply.from).map_or(*board, |(side, _)| board.with_turn(side))
}
