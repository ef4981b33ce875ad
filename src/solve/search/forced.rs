//! Direct, self and reflex play: whether the attacker reaches the goal against every defence.

use std::ops::ControlFlow;

use super::Stop;
use super::order::is_legal;
use super::table::Key;
use super::task::{Aim, Ending};
use super::worker::{Move, Split, Wanted, Worker};

use crate::chess::{Board, MoveGen};

/// Keeps these entries of the table apart from those of help play.
const QUESTION: u8 = 0;

impl Worker {
    /// Whether the attacker, who is to move, succeeds in at most `moves` moves.
    #[inline]
    pub fn attack(&mut self, board: &Board, moves: u8) -> Result<bool, Stop> {
        match (moves, self.task.ending) {
            (0, _) => Ok(false),
            (1, Ending::Direct) => Ok(self.task.aim.is_at_hand(board)),
            (1, _) => Ok(self.ends_by(board, Wanted::ALL) && !self.must_end_it(board)),
            _ => self.long_attack(board, moves),
        }
    }

    /// Whether the attacker in reflex play has to reach the goal itself, and so fails.
    #[inline]
    pub fn must_end_it(&self, board: &Board) -> bool {
        self.task.ending == Ending::Reflex && self.task.aim.is_at_hand(board)
    }

    fn long_attack(&mut self, board: &Board, moves: u8) -> Result<bool, Stop> {
        self.step()?;
        let key = Key::new(board, QUESTION);
        let mut known = self.known(key);
        if let Some(answer) = known.answer(moves) {
            return Ok(answer);
        }
        if self.must_end_it(board) {
            return Ok(false);
        }
        // A short solution is far cheaper to find than a long one.
        for depth in known.at_least.max(1)..=moves {
            let solved = if depth == 1 { self.attack(board, 1)? } else { self.any_attack(board, depth)? };
            known = known.with(depth, solved);
            if solved {
                break;
            }
        }
        self.remember(key, known);
        Ok(known.at_most <= moves)
    }

    fn any_attack(&mut self, board: &Board, moves: u8) -> Result<bool, Stop> {
        let start = self.list(&MoveGen::new(board));
        self.memory.sort_attacks(board, &mut self.moves[start..], moves);
        let split = Split::All.only_if(moves > 2);
        let found =
            self.find(board, start, split, |worker, next, after| worker.holds(after, Some(next), moves - 1))?;
        if found.is_some() {
            self.memory.attacks[usize::from(moves)] = found;
        }
        Ok(found.is_some())
    }

    /// Whether one of the wanted moves makes the other side reach the goal.
    pub fn ends_by(&self, board: &Board, wanted: Wanted) -> bool {
        if (self.task.ending, self.task.aim) == (Ending::Compelled, Aim::Mate) {
            return board.can_compel_mate();
        }
        let side = board.status.to_move;

        let found = MoveGen::new(board).try_each_by_kind(
            |kind| wanted.of(kind),
            |mut moves| {
                let kind = moves.kind;
                let succeeds = moves.any(|ply| self.is_over(&board.play_piece(side, kind, ply)));
                if succeeds { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        found.is_break()
    }

    /// Whether the attacker, having just moved, needs no further move.
    #[inline]
    pub fn is_over(&self, board: &Board) -> bool {
        let aim = self.task.aim;
        match self.task.ending {
            Ending::Direct => aim.is_reached(board),
            Ending::Compelled => board.every_move(|after| aim.is_reached(after)),
            Ending::Helped | Ending::SemiReflex | Ending::Reflex => aim.is_at_hand(board),
        }
    }

    /// Whether the attacker, having just played `attack`, succeeds with at most `left` more moves.
    pub fn holds(&mut self, board: &Board, attack: Option<Move>, left: u8) -> Result<bool, Stop> {
        if left == 0 {
            return Ok(self.is_over(board));
        }
        if matches!(self.task.ending, Ending::SemiReflex | Ending::Reflex) && self.is_over(board) {
            return Ok(true);
        }
        let generator = MoveGen::new(board);
        let mut tried = [None; 3];
        if left == 1 {
            // So near the end, sorting the defences costs more than trying them.
            let reply = attack.and_then(|attack| *self.memory.reply(attack, left));
            let [first, second] = self.memory.killers[1];
            for (at, guess) in [reply, first, second].into_iter().enumerate() {
                if let Some(defence) = guess
                    && !tried.contains(&guess)
                    && is_legal(board, &generator, defence)
                {
                    if self.refutes(&defence.play(board), left)? {
                        self.memory.refuted(attack, left, defence);
                        return Ok(false);
                    }
                    tried[at] = guess;
                }
            }
        }
        let start = self.list(&generator);
        if self.moves.len() == start {
            return Ok(self.task.ending == Ending::Direct && self.is_over(board));
        }
        if left > 1 {
            // In self and reflex play this pays only to learn what another thread has found.
            if (self.task.ending == Ending::Direct || self.shared.settings.threads > 1)
                && let Some(defence) = self.known_refutation(board, start, left)
            {
                self.moves.truncate(start);
                self.memory.refuted(attack, left, defence);
                return Ok(false);
            }
            self.memory.sort_defences(board, &mut self.moves[start..], attack, left);
        }
        let refutation =
            self.find(board, start, Split::AfterFirst.only_if(left > 1), |worker, next, after| {
                Ok(!tried.contains(&Some(next)) && worker.refutes(after, left)?)
            })?;
        if let Some(defence) = refutation {
            self.memory.refuted(attack, left, defence);
        }
        Ok(refutation.is_none())
    }

    /// A defence of the list at `start` that the table shows to refute.
    fn known_refutation(&self, board: &Board, start: usize, left: u8) -> Option<Move> {
        let refutes = |next: &Move| {
            let after = next.play(board);
            self.known(Key::new(&after, QUESTION)).answer(left) == Some(false) && !self.ends_play(&after)
        };
        self.moves[start..].iter().copied().find(refutes)
    }

    /// Whether the defence that led to this position defeats an attacker with `left` moves.
    #[inline]
    pub fn refutes(&mut self, board: &Board, left: u8) -> Result<bool, Stop> {
        Ok(!self.ends_play(board) && !self.attack(board, left)?)
    }

    /// Whether the defence that led to this position reached the goal of self play.
    #[inline]
    fn ends_play(&self, board: &Board) -> bool {
        self.task.ending == Ending::Compelled && self.task.aim.is_reached(board)
    }
}
