//! Finds the position that a history starts from, or the move at which it stops making sense.

use super::grid::{Grid, Placed, Turn, describe};
use crate::chess::{Board, Square};
use crate::{Address, Finding};

/// A history and the board it claims to lead to.
pub(super) struct SavedHistory<'a> {
    pub turns: &'a [Turn],
    pub board: Option<Grid>,
    /// The `history` element.
    pub address: &'a Address,
}

/// A start from which every move fits.
pub(super) struct Reading {
    pub start: Grid,
    /// Whether a rook follows a king that seems to castle. Programs without castling may let
    /// the king jump alone.
    pub castles: bool,
    pub warnings: Vec<Finding>,
}

pub(super) fn initial_array() -> Grid {
    let initial = Board::initial();
    std::array::from_fn(|square| initial.piece_at(Square::from_index(square)))
}

impl SavedHistory<'_> {
    pub fn find_start(&self) -> Result<Reading, Finding> {
        for (index, turn) in self.turns.iter().enumerate() {
            if let Some(message) = turn.changes_identity() {
                let help = "only a pawn that reaches the last row may change its type";
                return Err(Finding::error("wrong-piece", message).with_help(help).at(self.piece(index, 1)));
            }
        }
        let either_way = |read: &dyn Fn(bool) -> Result<Reading, Finding>| {
            read(true).or_else(|misfit| read(false).map_err(|_| misfit))
        };
        let forwards = match either_way(&|castles| self.forwards(castles)) {
            Ok(reading) => return Ok(reading),
            Err(misfit) => misfit,
        };
        let Some(board) = self.board else { return Err(forwards) };
        match either_way(&|castles| self.backwards(board, castles)) {
            Ok(mut reading) if !self.turns.is_empty() => {
                let message = format!("the history does not fit the initial array: {}", forwards.message());
                let warning = Finding::warning("board-mismatch", message)
                    .with_help("the game is taken to start from the board with every move undone");
                reading.warnings.push(warning.at(forwards.address().cloned().unwrap_or_default()));
                Ok(reading)
            }
            Ok(set_up) => Ok(set_up),
            Err(_) if self.has_a_full_set(&board) => Err(forwards),
            Err(backwards) => Err(backwards),
        }
    }

    /// Whether the pieces and the victims are about those of the initial array. If not, the game
    /// began elsewhere, and where it leaves that array says nothing of its fault.
    fn has_a_full_set(&self, board: &Grid) -> bool {
        let victims = self.turns.iter().filter(|turn| turn.victim.is_some()).count();
        (board.iter().flatten().count() + victims).abs_diff(32) <= 2
    }

    fn piece(&self, turn: usize, piece: usize) -> Address {
        self.address.child("move", turn).child("piece", piece)
    }

    fn forwards(&self, castles: bool) -> Result<Reading, Finding> {
        let start = initial_array();
        let (mut grid, mut warnings) = (start, Vec::new());
        let mut last_touched = [None; 64];
        for (index, turn) in self.turns.iter().enumerate() {
            let rook = turn.castles_in(&grid).filter(|_| castles);
            for (piece, verb, placed) in [(0, "moves", Some(turn.before)), (2, "takes", turn.victim)] {
                let Some(placed) = placed else { continue };
                last_touched[placed.at] = Some(index);
                let found = grid[placed.at].take();
                if found != Some(placed.man) {
                    let message =
                        format!("move {} {verb} {placed}, but {} stands there", index + 1, describe(found));
                    return Err(Finding::error("wrong-piece", message).at(self.piece(index, piece)));
                }
            }
            last_touched[turn.after.at] = Some(index);
            if let Some(man) = grid[turn.after.at].replace(turn.after.man) {
                let message =
                    format!("move {} takes {} without naming it", index + 1, Placed { man, ..turn.after });
                let warning = Finding::warning("implicit-capture", message)
                    .with_help("add it as the move's third piece");
                warnings.push(warning.at(self.piece(index, 1)));
            }
            if let Some((from, to)) = rook {
                grid.swap(from.at, to.at);
            }
        }
        let board = self.board.unwrap_or(grid);
        let Some(at) = (0..64).filter(|at| grid[*at] != board[*at]).max_by_key(|at| last_touched[*at]) else {
            return Ok(Reading { start, castles, warnings });
        };
        let (left, shown, square) = (describe(grid[at]), describe(board[at]), Square::from_index(at));
        let (subject, address) = match last_touched[at] {
            Some(index) => (format!("move {}", index + 1), self.address.child("move", index)),
            None => ("the history".to_owned(), self.address.clone()),
        };
        let message = format!("{subject} leaves {left} on {square}, but the board has {shown} there");
        Err(Finding::error("board-mismatch", message).at(address))
    }

    fn backwards(&self, mut grid: Grid, castles: bool) -> Result<Reading, Finding> {
        let mut touched_later = [false; 64];
        for (index, turn) in self.turns.iter().enumerate().rev() {
            let mut expect = |piece, placed: Placed, after, before| {
                let found = std::mem::replace(&mut grid[placed.at], before);
                let by_history = std::mem::replace(&mut touched_later[placed.at], true);
                if found == after {
                    return Ok(());
                }
                let (code, witness) = match (by_history, found) {
                    (true, None) => ("wrong-piece", "a later move needs that square empty".to_owned()),
                    (true, _) => ("wrong-piece", format!("a later move needs {} there", describe(found))),
                    (false, _) => ("board-mismatch", format!("the board has {} there", describe(found))),
                };
                let message = format!(
                    "move {} leaves {} on {}, but {witness}",
                    index + 1,
                    describe(after),
                    placed.square()
                );
                Err(Finding::error(code, message).at(self.piece(index, piece)))
            };
            expect(1, turn.after, Some(turn.after.man), None)?;
            expect(0, turn.before, None, Some(turn.before.man))?;
            if let Some(victim) = turn.victim {
                expect(2, victim, None, Some(victim.man))?;
            }
            if let Some((from, to)) = turn.castling_rook().filter(|_| castles) {
                match (grid[from.at], grid[to.at]) {
                    (None, Some(man)) if man == to.man => grid.swap(from.at, to.at),
                    // Played forwards, the rook would leave its corner.
                    _ if turn.castles_in(&grid).is_some() => {
                        let message = format!("move {} castles, but {from} has not followed", index + 1);
                        return Err(Finding::error("board-mismatch", message).at(self.piece(index, 1)));
                    }
                    _ => {}
                }
            }
        }
        Ok(Reading { start: grid, castles, warnings: Vec::new() })
    }
}
