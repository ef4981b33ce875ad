//! Help and series play: whether any line reaches the goal, and the list of those that do.

use super::table::Key;
use super::task::{Ending, Shape};
use super::worker::{Move, Split, Worker};
use super::{Line, Stop};
use crate::chess::{Board, MoveGen, Ply};

impl Worker {
    /// Whether some line of at most `lead` half-moves leads to the ending.
    fn leads_to_goal(&mut self, board: &Board, lead: u8) -> Result<bool, Stop> {
        if lead == 0 {
            return self.attack(board, 1);
        }
        self.step()?;
        let is_series = self.task.shape == Shape::Series;
        let may_end = is_series || lead.is_multiple_of(2);
        let key = Key::new(board, 1 + u8::from(may_end));
        let known = self.known(key);
        if let Some(answer) = known.answer(lead) {
            return Ok(answer);
        }
        let solved = (may_end && known.at_least == 0 && self.attack(board, 1)?) || {
            let start = self.list(&MoveGen::new(board));
            let split = Split::All.only_if(lead > 3);
            self.find(board, start, split, |worker, _, after| worker.goes_on(after, lead - 1))?.is_some()
        };
        self.remember(key, known.with(lead, solved));
        Ok(solved)
    }

    /// As [`leads_to_goal`](Self::leads_to_goal), just after a move.
    #[inline]
    fn goes_on(&mut self, after: &Board, lead: u8) -> Result<bool, Stop> {
        match self.task.shape {
            Shape::Series if after.in_check() => Ok(false),
            Shape::Series => self.leads_to_goal(&after.pass(), lead),
            _ => self.leads_to_goal(after, lead),
        }
    }

    /// Adds every solution with at most `lead` half-moves before the ending, the shortest first.
    pub fn lines(&mut self, board: &Board, lead: u8, lines: &mut Vec<Line>) -> Result<(), Stop> {
        let (first, step) = if self.task.shape == Shape::Series { (0, 1) } else { (lead % 2, 2) };
        (first..=lead).step_by(step).try_for_each(|lead| self.extend(board, lead, &mut Vec::new(), lines))
    }

    /// Adds the solutions that go on from `line` with exactly `lead` half-moves and the ending.
    fn extend(
        &mut self,
        board: &Board,
        lead: u8,
        line: &mut Vec<Ply>,
        lines: &mut Vec<Line>,
    ) -> Result<(), Stop> {
        if lead == 0 {
            return self.end(board, line, lines);
        }
        let mut moves = Vec::new();
        let outcome = self.select(board, Split::All.only_if(lead > 2), &mut moves, |worker, after| {
            Ok(worker.goes_on(after, lead - 1)?.then_some(()))
        });
        // After a stop, what has been found is mostly in the table still, and so can be listed.
        for (next, ()) in moves {
            let after = next.play(board);
            let after = if self.task.shape == Shape::Series { after.pass() } else { after };
            line.push(next.ply);
            self.extend(&after, lead - 1, line, lines)?;
            line.pop();
        }
        outcome
    }

    fn end(&mut self, board: &Board, line: &[Ply], lines: &mut Vec<Line>) -> Result<(), Stop> {
        let mut moves: Vec<(Move, ())> = Vec::new();
        self.select(board, Split::None, &mut moves, |worker, after| Ok(worker.is_over(after).then_some(())))?;
        let (aim, most) = (self.task.aim, self.shared.settings.max_solutions);
        let mut add = |last: &[Ply], forced| {
            if lines.len() >= most {
                return Err(Stop::TooManySolutions);
            }
            lines.push(Line { moves: [line, last].concat(), forced });
            Ok(())
        };
        for (next, ()) in moves {
            let after = next.play(board);
            let mut replies = after.legal_moves().filter(|&reply| aim.is_reached(&after.play(reply)));
            match self.task.ending {
                Ending::Helped => replies.try_for_each(|reply| add(&[next.ply, reply], Vec::new()))?,
                _ => add(&[next.ply], replies.collect())?,
            }
        }
        Ok(())
    }
}
