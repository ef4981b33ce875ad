//! The analysis of the built-in solver, which searches only what it is asked.

use super::analysis::{Analysis, Choice, Found, Refutations, Solution, short_length};
use super::written::Pattern;
use crate::Finding;
use crate::chess::{Board, Ply};
use crate::model::Side;
use crate::solve::demand::Demand;
use crate::solve::played::Played;
use crate::solve::search::{Attack, Detail, Line, Search, Stop, Task};
use crate::solve::{Options, builtin};

pub(super) struct Searched<'a> {
    demand: &'a Demand<'a>,
    options: &'a Options,
    search: Search,
    start: Place,
    attacker: Side,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    board: Board,
    /// How many moves the attacker has left.
    left: u32,
    /// The number of the attacker's last move.
    number: u64,
}

impl<'a> Searched<'a> {
    /// The search stops at `most` solutions.
    pub fn new(demand: &'a Demand<'a>, task: Task, board: Board, most: usize, options: &'a Options) -> Self {
        let start = Place { board, left: demand.length().moves, number: demand.is_after_key.into() };
        let attacker = if demand.is_after_key { demand.to_move.opponent() } else { demand.to_move };
        Self { demand, options, search: builtin::search(task, options, most), start, attacker }
    }

    fn explain(&self, stop: Stop) -> Finding {
        builtin::explain(stop, &self.start.board, self.options)
    }

    fn choice(&self, place: Place, ply: Ply, length: u32) -> Choice<Place> {
        let attacks = place.board.status.to_move == self.attacker;
        let number = place.number + u64::from(attacks);
        let after = Place { board: place.board.play(ply), left: length - u32::from(attacks), number };
        Choice { played: Played::of_ply(&place.board, ply, number, attacks), place: after, length }
    }

    fn choices(&self, place: Place, attacks: &[Attack]) -> Vec<Choice<Place>> {
        attacks.iter().map(|attack| self.choice(place, attack.ply, attack.length)).collect()
    }

    /// The place after a written move, if that is legal.
    fn after(&self, place: Place, pattern: &Pattern) -> Option<Place> {
        let plies = place.board.legal_moves().filter(|ply| place.left > 0 && pattern.may_be(*ply));
        let mut choices = plies.map(|ply| self.choice(place, ply, place.left));
        choices.find(|choice| pattern.fits(&choice.played)).map(|choice| choice.place)
    }

    fn after_attack(&self, place: Place, attack: &Pattern) -> Option<Place> {
        let is_threat = place.board.status.to_move != self.attacker;
        if is_threat && place.board.in_check() {
            return None;
        }
        // In a short variation it still has all the moves that the stipulation leaves.
        let left = self.start.left - (place.number - self.start.number) as u32;
        self.after(Place { board: place.board.with_turn(self.attacker), left, ..place }, attack)
    }

    fn line(&self, line: &Line) -> Solution<Place> {
        let (demand, mut board) = (self.demand, self.start.board);
        let starts_late = !demand.is_series() && demand.length().half;
        let leader = if starts_late { demand.to_move.opponent() } else { demand.to_move };
        let (mut moves, mut number) = (Vec::new(), u64::from(starts_late));
        for &ply in &line.moves {
            board = builtin::before(&board, ply);
            let opens = board.status.to_move == leader;
            number += u64::from(opens);
            moves.push(Played::of_ply(&board, ply, number, opens));
            board = board.play(ply);
        }
        Solution { short: short_length(demand, &moves), moves, key: None }
    }

    /// The play after a key that is in the diagram, if no defence refutes it.
    fn after_key(&mut self) -> Result<Option<Solution<Place>>, Stop> {
        let Place { board, left, .. } = self.start;
        if !board.has_legal_move() || !self.search.refutations(&board, left)?.is_empty() {
            return Ok(None);
        }
        let is_short = self.search.refutations(&board, left - 1)?.is_empty();
        let short = is_short.then(|| format!("less than {left}"));
        Ok(Some(Solution { moves: Vec::new(), short, key: Some((self.start, left + 1)) }))
    }
}

impl Analysis for Searched<'_> {
    type Place = Place;

    fn solutions(&mut self) -> Found<Place> {
        if self.demand.is_after_key {
            let found = self.after_key();
            let shortfall = found.as_ref().err().map(|stop| self.explain(*stop));
            return Found { solutions: found.into_iter().flatten().collect(), shortfall };
        }
        let found = self.search.solve(&self.start.board, Detail::default());
        let key = |Choice { played, place, length }| Solution {
            moves: vec![played],
            short: (length < self.start.left).then(|| u32::to_string(&length)),
            key: Some((place, length)),
        };
        let keys = self.choices(self.start, &found.keys).into_iter().map(key);
        let solutions = keys.chain(found.lines.iter().map(|line| self.line(line))).collect();
        Found { solutions, shortfall: found.stop.map(|stop| self.explain(stop)) }
    }

    fn start(&self) -> Place {
        self.start
    }

    fn attacks(&mut self, place: Place) -> Result<Vec<Choice<Place>>, Finding> {
        for moves in 1..=place.left {
            let attacks =
                self.search.continuations(&place.board, moves).map_err(|stop| self.explain(stop))?;
            if !attacks.is_empty() {
                return Ok(self.choices(place, &attacks));
            }
        }
        Ok(Vec::new())
    }

    fn threats(&mut self, place: Place) -> Result<Vec<Choice<Place>>, Finding> {
        let threats = self.search.threats(&place.board, place.left).map_err(|stop| self.explain(stop))?;
        Ok(self.choices(Place { board: place.board.pass(), ..place }, &threats))
    }

    fn defences(&mut self, place: Place) -> Result<Vec<Choice<Place>>, Finding> {
        let threats = self.search.threats(&place.board, place.left).map_err(|stop| self.explain(stop))?;
        let mut defences = Vec::new();
        'defences: for ply in place.board.legal_moves() {
            let after = place.board.play(ply);
            for threat in &threats {
                let length = self.search.length_of(&after, threat.ply, threat.length);
                if length.map_err(|stop| self.explain(stop))?.is_some() {
                    continue 'defences;
                }
            }
            defences.push(self.choice(place, ply, place.left));
        }
        Ok(defences)
    }

    fn refutations(&mut self, place: Place, attack: &Pattern) -> Result<Refutations, Finding> {
        let Some(after) = self.after_attack(place, attack) else { return Ok(Refutations::Unknown) };
        let plies = self.search.refutations(&after.board, after.left).map_err(|stop| self.explain(stop))?;
        Ok(Refutations::Known(
            plies.into_iter().map(|ply| self.choice(after, ply, after.left).played).collect(),
        ))
    }

    fn answer(
        &mut self,
        place: Place,
        attack: &Pattern,
        defence: &Pattern,
    ) -> Result<Option<Played>, Finding> {
        let Some(after) = self.after_attack(place, attack).and_then(|after| self.after(after, defence))
        else {
            return Ok(None);
        };
        Ok(self.attacks(after)?.into_iter().next().map(|attack| attack.played))
    }
}
