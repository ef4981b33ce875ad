//! Help and series play: whether any line reaches the goal, and the list of those that do.

use super::nets::{Live, Time};
use super::table::{Key, Known};
use super::task::{Ending, Shape};
use super::worker::{Move, Split, Worker};
use super::{Line, Stop};
use crate::chess::{Board, MoveGen, Ply};

impl Worker {
    /// Whether some line of at most `lead` half-moves leads to the ending.
    #[inline]
    fn leads_to_goal(&mut self, board: &Board, lead: u8, before: &Live) -> Result<bool, Stop> {
        if lead == 0 && self.task.ending != Ending::Helped {
            return self.attack(board, 1);
        }
        self.step()?;
        // Just before the ending, the search is quicker than the table.
        let is_stored = lead > 1 || self.task.shape == Shape::Series;
        let key = is_stored.then(|| self.key(board, lead));
        let known = key.map_or(Known::NOTHING, |key| self.known(key));
        if let Some(answer) = known.answer(lead) {
            return Ok(answer);
        }
        let time = self.time(board, lead);
        let solved = match self.nets.enter(board, time, before) {
            None => false,
            Some(mut live) => {
                let solved = if self.nets.confirm(board, time, &mut live) {
                    self.any_line(board, lead, known, &live)
                } else {
                    Ok(false)
                };
                self.nets.leave(&live);
                solved?
            }
        };
        if let Some(key) = key {
            self.remember(key, known.with(lead, solved));
        }
        Ok(solved)
    }

    #[inline(never)]
    fn any_line(&mut self, board: &Board, lead: u8, known: Known, live: &Live) -> Result<bool, Stop> {
        let wanted = self.nets.wanted(board, self.time(board, lead), live);
        if lead == 0 {
            return Ok(self.ends_by(board, wanted));
        }
        if self.may_end(lead) && known.at_least == 0 {
            let ends = match self.task.ending {
                Ending::Helped => self
                    .nets
                    .wanted_at_last(board, self.time(board, 0), live)
                    .is_some_and(|wanted| self.ends_by(board, wanted)),
                _ => self.attack(board, 1)?,
            };
            if ends {
                return Ok(true);
            }
        }
        let (start, is_series) =
            (self.list_wanted(&MoveGen::new(board), wanted), self.task.shape == Shape::Series);
        if lead > 2 || (is_series && lead > 1) {
            self.prefetch(start, |next| {
                let after = next.play(board);
                self.key(&if is_series { after.pass() } else { after }, lead - 1)
            });
        }
        let split = Split::All.only_if(lead > 3);
        Ok(self
            .find(board, start, split, |worker, _, after| worker.goes_on(after, lead - 1, live))?
            .is_some())
    }

    /// Whether it is the turn of the side that plays the ending.
    #[inline]
    fn may_end(&self, lead: u8) -> bool {
        self.task.shape == Shape::Series || lead.is_multiple_of(2)
    }

    #[inline]
    fn key(&self, board: &Board, lead: u8) -> Key {
        Key::new(board, 1 + u8::from(self.may_end(lead)))
    }

    /// As [`leads_to_goal`](Self::leads_to_goal), just after a move.
    #[inline]
    fn goes_on(&mut self, after: &Board, lead: u8, before: &Live) -> Result<bool, Stop> {
        match self.task.shape {
            Shape::Series if after.in_check() => Ok(false),
            // As in Popeye, the series ends once the other side is compelled.
            Shape::Series if self.task.ending == Ending::Compelled && self.is_over(after) => Ok(false),
            Shape::Series => self.leads_to_goal(&after.pass(), lead, before),
            _ => self.leads_to_goal(after, lead, before),
        }
    }

    /// The moves that each side has in `lead` half-moves and the ending.
    #[inline]
    fn time(&self, board: &Board, lead: u8) -> Time {
        let (mover, is_direct) = (board.status.to_move, self.task.ending == Ending::Direct);
        let plies = lead + if is_direct { 1 } else { 2 };
        let (mover_wins, winner_moves) = match self.task.shape {
            Shape::Series if is_direct => (true, plies),
            Shape::Series => (false, 1),
            _ => (plies % 2 == 1, plies.div_ceil(2)),
        };
        let winner = if mover_wins { mover } else { mover.opponent() };
        Time { winner, winner_moves, loser_moves: plies - winner_moves }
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
            Ok(worker.goes_on(after, lead - 1, &Live::ANY)?.then_some(()))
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
