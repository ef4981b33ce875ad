//! The solution of forced play as a tree: keys, threats, variations, set play and tries.

use super::task::Ending;
use super::worker::{Split, Worker};
use super::{Attack, Defence, Detail, Solution, Stop};
use crate::chess::{Board, Ply};

impl Worker {
    /// The least number of moves in which the attacker succeeds, if it is at most `moves`.
    pub fn length(&mut self, board: &Board, moves: u8) -> Result<Option<u8>, Stop> {
        for length in 1..=moves {
            if self.attack(board, length)? {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    /// As [`length`](Self::length), just after an attack, which is counted.
    pub fn length_after(&mut self, after: &Board, moves: u8) -> Result<Option<u8>, Stop> {
        for left in 0..moves {
            if self.holds(after, None, left)? {
                return Ok(Some(left + 1));
            }
        }
        Ok(None)
    }

    /// Adds the attacks that succeed in at most `moves` moves with their lengths, the shortest first.
    pub fn attacks(&mut self, board: &Board, moves: u8, found: &mut Vec<Attack>) -> Result<(), Stop> {
        if self.must_end_it(board) {
            return Ok(());
        }
        // One length at a time, so that a search that stops has found the short solutions.
        let mut solved: Vec<Board> = Vec::new();
        for left in 0..moves {
            let mut new = Vec::new();
            let outcome = self.select(board, Split::All.only_if(left > 0), &mut new, |worker, after| {
                Ok((!solved.contains(after) && worker.holds(after, None, left)?).then_some(*after))
            });
            for (next, after) in new {
                solved.push(after);
                found.push(Attack::new(next.ply, left + 1));
            }
            outcome?;
        }
        Ok(())
    }

    /// The attacks of the least length, if that is at most `moves`.
    pub fn shortest_attacks(&mut self, board: &Board, moves: u8) -> Result<Vec<Attack>, Stop> {
        let mut found = Vec::new();
        if let Some(length) = self.length(board, moves)? {
            self.attacks(board, length, &mut found)?;
        }
        Ok(found)
    }

    /// The shortest attacks that would follow if the defender, who is to move, could pass.
    pub fn threats(&mut self, board: &Board, left: u8) -> Result<Vec<Attack>, Stop> {
        if board.in_check() || self.is_over(board) {
            return Ok(Vec::new());
        }
        self.shortest_attacks(&board.pass(), left)
    }

    /// The defences that defeat an attacker with `left` more moves, or `None` if more than `most` do.
    pub fn refutations(&mut self, board: &Board, left: u8, most: usize) -> Result<Option<Vec<Ply>>, Stop> {
        let (mut found, mut count) = (Vec::new(), 0);
        if !self.is_over(board) {
            self.select(board, Split::All.only_if(left > 1), &mut found, |worker, after| {
                let refutes = count <= most && worker.refutes(after, left)?;
                count += usize::from(refutes);
                Ok(refutes.then_some(()))
            })?;
        }
        Ok((count <= most).then(|| found.iter().map(|(next, ())| next.ply).collect()))
    }

    /// Fills in `solution`: the keys first, since they matter most if the search stops.
    pub fn tree(&mut self, board: &Board, detail: Detail, solution: &mut Solution) -> Result<(), Stop> {
        let (moves, most) = (self.task.depth, self.shared.settings.max_solutions);
        let outcome = self.attacks(board, moves, &mut solution.keys);
        if solution.keys.len() > most {
            solution.keys.truncate(most);
            return Err(Stop::TooManySolutions);
        }
        outcome?;
        solution.has_all_solutions = true;
        let room = self.shared.settings.max_moves;
        let mut builder = Builder { worker: self, room };
        if detail.variations {
            solution.keys.iter_mut().try_for_each(|key| builder.unfold(board, key))?;
        }
        if detail.set_play && !board.in_check() {
            builder.set_play(&board.pass(), &mut solution.set_play)?;
        }
        if detail.refutations > 0 && !builder.worker.must_end_it(board) {
            for ply in board.legal_moves().filter(|&ply| solution.keys.iter().all(|key| key.ply != ply)) {
                let refutations =
                    builder.worker.refutations(&board.play(ply), moves - 1, detail.refutations)?;
                if let Some(refutations) = refutations.filter(|all| !all.is_empty()) {
                    let mut attack = Attack { refutations, ..Attack::new(ply, moves) };
                    if detail.variations {
                        builder.unfold(board, &mut attack)?;
                    }
                    solution.tries.push(attack);
                }
            }
        }
        Ok(())
    }
}

struct Builder<'a> {
    worker: &'a mut Worker,
    /// How many more moves the tree may take.
    room: usize,
}

impl Builder<'_> {
    fn take_room(&mut self) -> Result<(), Stop> {
        self.room = self.room.checked_sub(1).ok_or(Stop::TreeTooLarge)?;
        Ok(())
    }

    /// Adds all the play that follows an attack.
    fn unfold(&mut self, before: &Board, attack: &mut Attack) -> Result<(), Stop> {
        self.take_room()?;
        let (board, left) = (before.play(attack.ply), attack.length as u8 - 1);
        if self.worker.is_over(&board) {
            return self.last_defences(&board, &mut attack.defences);
        }
        attack.threats = self.worker.threats(&board, left)?;
        attack.is_zugzwang = left > 0 && attack.threats.is_empty() && !board.in_check();
        attack.threats.iter_mut().try_for_each(|threat| self.unfold(&board.pass(), threat))?;
        let defences = board.legal_moves().filter(|ply| !attack.refutations.contains(ply));
        for ply in defences {
            let after = board.play(ply);
            let mut allowed = 0;
            for threat in &attack.threats {
                allowed += usize::from(self.still_works(&after, threat)?);
            }
            if attack.threats.is_empty() || allowed < attack.threats.len() {
                self.variation(&board, ply, left, allowed > 0, &mut attack.defences)?;
            }
        }
        Ok(())
    }

    fn still_works(&mut self, board: &Board, threat: &Attack) -> Result<bool, Stop> {
        Ok(board.is_legal(threat.ply)
            && !self.worker.must_end_it(board)
            && self.worker.holds(&board.play(threat.ply), None, threat.length as u8 - 1)?)
    }

    /// Adds the moves with which the defender of self or reflex play reaches the goal.
    fn last_defences(&mut self, board: &Board, defences: &mut Vec<Defence>) -> Result<(), Stop> {
        let aim = self.worker.task.aim;
        for ply in board.legal_moves().filter(|&ply| aim.is_reached(&board.play(ply))) {
            self.take_room()?;
            defences.push(Defence { ply, allows_threat: false, continuations: Vec::new() });
        }
        Ok(())
    }

    /// Adds a defence with its shortest continuations, unless it refutes.
    fn variation(
        &mut self,
        board: &Board,
        ply: Ply,
        left: u8,
        allows_threat: bool,
        defences: &mut Vec<Defence>,
    ) -> Result<(), Stop> {
        let after = board.play(ply);
        if self.worker.refutes(&after, left)? {
            return Ok(());
        }
        self.take_room()?;
        let mut continuations = self.worker.shortest_attacks(&after, left)?;
        let outcome = continuations.iter_mut().try_for_each(|next| self.unfold(&after, next));
        defences.push(Defence { ply, allows_threat, continuations });
        outcome
    }

    /// The defences that are provided for in the diagram, as if the key had been played.
    fn set_play(&mut self, board: &Board, defences: &mut Vec<Defence>) -> Result<(), Stop> {
        let task = self.worker.task;
        if task.ending != Ending::Direct && self.worker.is_over(board) {
            return self.last_defences(board, defences);
        }
        board.legal_moves().try_for_each(|ply| self.variation(board, ply, task.depth - 1, false, defences))
    }
}
