//! Holds the written play after a key or a try to the analysis: duals, defences and refutations.

use super::analysis::{Analysis, Choice, Refutations, Solution};
use super::listed;
use super::solutions::PLAY;
use super::written::{Move, Written};
use crate::Finding;
use crate::model::MoveType;
use crate::solve::demand::Demand;
use crate::solve::played::{Played, spell_line};

/// Adds warnings to `findings`. An error says why not all of the play could be looked at.
pub(super) fn judge<A: Analysis>(
    demand: &Demand<'_>,
    written: &Written,
    keys: &[Solution<A::Place>],
    analysis: &mut A,
    findings: &mut Vec<Finding>,
) -> Result<(), Finding> {
    let is_unsound = findings.iter().any(Finding::is_error);
    let mut judge = Judge { written, analysis, findings };
    for index in written.after(None, &[MoveType::Try]).into_iter().filter(|_| !demand.is_after_key) {
        let solves = keys.iter().flat_map(|key| &key.moves).any(|key| written.moves[index].pattern.fits(key));
        judge.attempt(index, judge.analysis.start(), solves)?;
    }
    let first_moves: Vec<_> = keys.iter().filter_map(|key| key.moves.first()).collect();
    let roots = written.after(None, &[MoveType::Solution]);
    for (key, (place, length)) in keys.iter().filter_map(|key| Some((key.moves.first(), key.key?))) {
        let is_meant = |root: &usize| {
            let meant = written.moves[*root].pattern.best(&first_moves, |played| *played);
            meant.zip(key).is_some_and(|(meant, key)| std::ptr::eq(*meant, key))
        };
        let node = roots.iter().copied().find(is_meant);
        let has_variations = (node.is_some() || key.is_none()) && !written.after(node, &PLAY).is_empty();
        if has_variations {
            judge.attack(node, place, length, true)?;
        } else if !is_unsound {
            judge.unwritten(node, place, length)?;
        }
    }
    Ok(())
}

struct Judge<'a, A> {
    written: &'a Written,
    analysis: &'a mut A,
    findings: &'a mut Vec<Finding>,
}

/// The attacks without the promotions to a rook or bishop where a queen does the same.
fn distinct<P>(attacks: &[Choice<P>]) -> Vec<&Choice<P>> {
    attacks.iter().filter(|it| !it.played.is_lesser_of(attacks.iter().map(|it| &it.played))).collect()
}

impl<'a, A: Analysis> Judge<'a, A> {
    fn warn(&mut self, code: &'static str, message: String, node: Option<usize>) {
        let addresses = node.map(|node| self.written.moves[node].address.clone()).into_iter();
        self.findings.push(addresses.fold(Finding::warning(code, message), Finding::at));
    }

    /// The written moves of these types after `node`, with their indices.
    fn moves(&self, node: Option<usize>, types: &[MoveType]) -> Vec<(usize, &'a Move)> {
        self.written.after(node, types).into_iter().map(|index| (index, &self.written.moves[index])).collect()
    }

    /// Whether one of `moves` is `played`, or the same promotion to another line piece.
    fn covers(moves: &[(usize, &Move)], played: &Played, all: &[Choice<A::Place>]) -> bool {
        let alike = all.iter().map(|other| &other.played).filter(|other| played.is_like(other));
        alike.chain([played]).any(|played| moves.iter().any(|(_, it)| it.stands_for(played)))
    }

    /// Looks at the play after an attack that succeeds in `length` moves, and leads to `place`.
    fn attack(
        &mut self,
        node: Option<usize>,
        place: A::Place,
        length: u32,
        is_key: bool,
    ) -> Result<(), Finding> {
        let (threats, defences) = (self.moves(node, &[MoveType::Threat]), self.moves(node, &PLAY));
        if length <= 1 {
            return Ok(());
        }
        if !threats.is_empty() {
            let real = self.analysis.threats(place)?;
            self.follow(&threats, &real, place, length - 1)?;
        }
        if defences.is_empty() {
            return Ok(());
        }
        let real = self.analysis.defences(place)?;
        let answers: Vec<_> =
            defences.iter().flat_map(|(index, _)| self.moves(Some(*index), &PLAY)).collect();
        let mut missing = Vec::new();
        for defence in &real {
            let is_meant = |written: &Move| {
                written.pattern.best(&real, |it| &it.played).is_some_and(|it| std::ptr::eq(it, defence))
            };
            let own = defences.iter().find(|(_, it)| !it.pattern.is_random() && is_meant(it));
            if let Some(&(index, _)) = own {
                self.defence(index, defence, length - 1)?;
            } else if !Self::covers(&defences, &defence.played, &real)
                && !defence.played.is_lesser_of(real.iter().map(|it| &it.played))
            {
                let attacks = self.analysis.attacks(defence.place)?;
                // After the key every defence has its line. Later, one line stands for all that go alike.
                let is_new = is_key || !attacks.iter().any(|it| Self::covers(&answers, &it.played, &attacks));
                if let Some(attack) = attacks.first().filter(|attack| attack.length == length - 1 && is_new) {
                    missing.push(format!("{} ({})", defence.played, attack.played));
                }
            }
        }
        if !missing.is_empty() {
            let after =
                node.map_or(String::new(), |node| format!("after {} ", self.written.moves[node].name));
            self.warn(
                "missing-defence",
                format!("{after}the solution leaves out {}", listed(missing, "and")),
                node,
            );
        }
        Ok(())
    }

    /// Looks at the play after a written defence that parries the threats.
    fn defence(&mut self, node: usize, defence: &Choice<A::Place>, left: u32) -> Result<(), Finding> {
        let (answers, real) = (self.moves(Some(node), &PLAY), self.analysis.attacks(defence.place)?);
        let failed = self.follow(&answers, &real, defence.place, left)?;
        let is_right = real.iter().any(|attack| Self::covers(&answers, &attack.played, &real));
        let mut others = distinct(&real);
        others.retain(|attack| !Self::covers(&answers, &attack.played, &real));
        let names = listed(others.iter().map(|attack| &attack.played), "or");
        let is_shorter = real.first().is_some_and(|attack| attack.length < left);
        let message = match answers.first() {
            None if others.len() > 1 => Some(format!("{} is answered by {names}", defence.played)),
            Some((_, answer)) if is_right && !others.is_empty() => {
                Some(format!("{} is answered by {names} as well as by {}", defence.played, answer.name))
            }
            Some((_, answer)) if !is_right && is_shorter && failed < answers.len() => Some(format!(
                "{} is answered by {names}, which is shorter than {}",
                defence.played, answer.name
            )),
            _ => None,
        };
        let place = answers.first().map_or(node, |(index, _)| *index);
        message.into_iter().for_each(|message| self.warn("dual", message, Some(place)));
        for (index, attempt) in self.moves(Some(node), &[MoveType::Try]) {
            self.attempt(index, defence.place, real.iter().any(|it| attempt.pattern.fits(&it.played)))?;
        }
        Ok(())
    }

    /// Goes on after each written attack that is among the `real` ones. Returns how many others fail.
    fn follow(
        &mut self,
        attacks: &[(usize, &Move)],
        real: &[Choice<A::Place>],
        place: A::Place,
        left: u32,
    ) -> Result<usize, Finding> {
        let mut failed = 0;
        for &(index, attack) in attacks.iter().filter(|(_, attack)| !attack.pattern.is_random()) {
            if let Some(real) = attack.pattern.best(real, |real| &real.played) {
                self.attack(Some(index), real.place, real.length, false)?;
                continue;
            }
            let reason = match self.analysis.refutations(place, &attack.pattern)? {
                Refutations::Known(plies) if !plies.is_empty() => {
                    format!("fails to {}", listed(plies, "and"))
                }
                Refutations::Unknown if real.first().is_some_and(|real| real.length == left) => {
                    "fails".to_owned()
                }
                _ => continue,
            };
            let instead = real.first().map_or(String::new(), |real| format!(", where {} works", real.played));
            self.warn("missing-defence", format!("{} {reason}{instead}", attack.name), Some(index));
            failed += 1;
        }
        Ok(failed)
    }

    /// With no variations to go by, looks for duals after the key, and on while the play has one line.
    fn unwritten(&mut self, node: Option<usize>, mut place: A::Place, length: u32) -> Result<(), Finding> {
        let (mut duals, mut line) = (Vec::new(), Vec::new());
        for left in (1..length).rev() {
            let mut next = Vec::new();
            let defences = self.analysis.defences(place)?;
            for defence in distinct(&defences) {
                let attacks = self.analysis.attacks(defence.place)?;
                match distinct(&attacks)[..] {
                    [only] if only.length == left => next.push((defence.played.clone(), only.clone())),
                    [first, _, ..] if first.length == left => {
                        let names = listed(distinct(&attacks).into_iter().map(|attack| &attack.played), "or");
                        duals.push(format!("{} ({names})", defence.played));
                    }
                    _ => {}
                }
            }
            let ([(defence, attack)], true) = (&next[..], duals.is_empty()) else { break };
            line.extend([defence.clone(), attack.played.clone()]);
            place = attack.place;
        }
        if !duals.is_empty() {
            let after =
                if line.is_empty() { String::new() } else { format!("after {}, ", spell_line(&line)) };
            self.warn("dual", format!("{after}there are several answers to {}", listed(duals, "and")), node);
        }
        Ok(())
    }

    /// Looks at a written try, made at `place`.
    fn attempt(&mut self, node: usize, place: A::Place, solves: bool) -> Result<(), Finding> {
        let (attempt, claimed) = (&self.written.moves[node], self.moves(Some(node), &[MoveType::Refutation]));
        if attempt.pattern.is_random() {
            return Ok(());
        }
        let real = match self.analysis.refutations(place, &attempt.pattern)? {
            _ if solves => Vec::new(),
            Refutations::Known(real) if !real.is_empty() => real,
            Refutations::MoreThan(count) if !claimed.is_empty() => {
                let message = format!("{} has more than {count} refutations, or is not legal", attempt.name);
                self.warn("wrong-refutation", message, Some(node));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let is_claimed = |played: &Played| claimed.iter().any(|(_, it)| it.pattern.fits(played));
        let is_covered = |played: &Played| {
            is_claimed(played) || real.iter().any(|it| played.is_like(it) && is_claimed(it))
        };
        let others = listed(real.iter().filter(|played| !is_covered(played)), "and");
        let mut is_wrong = false;
        for &(index, refutation) in
            claimed.iter().filter(|(_, it)| !real.iter().any(|real| it.pattern.fits(real)))
        {
            let answer = self.analysis.answer(place, &attempt.pattern, &refutation.pattern)?;
            let answer = answer.filter(|_| !refutation.pattern.is_random());
            let answer = answer.map_or(String::new(), |answer| format!(", since {answer} answers it"));
            let truth = match (solves, others.is_empty()) {
                (true, _) => ": the try solves".to_owned(),
                (false, true) => String::new(),
                (false, false) => format!(": it is refuted by {others}"),
            };
            let message = format!("{} does not refute {}{answer}{truth}", refutation.name, attempt.name);
            self.warn("wrong-refutation", message, Some(index));
            is_wrong = true;
        }
        if solves && claimed.is_empty() {
            self.warn(
                "wrong-refutation",
                format!("{} is given as a try, but solves", attempt.name),
                Some(node),
            );
        } else if !is_wrong && !claimed.is_empty() && !others.is_empty() {
            self.warn(
                "wrong-refutation",
                format!("{} is also refuted by {others}", attempt.name),
                Some(node),
            );
        }
        Ok(())
    }
}
