//! Compares the keys or lines that there are with those that are intended.

use super::analysis::{Analysis, Found, Refutations, Solution};
use super::listed;
use super::written::Written;
use crate::Finding;
use crate::model::MoveType;
use crate::solve::demand::Demand;

/// The types of the moves that carry a line on.
pub(super) const PLAY: [MoveType; 2] = [MoveType::Solution, MoveType::Variation];

/// The written keys or lines, each as the indices of its moves.
fn claims(demand: &Demand<'_>, written: &Written, has_keys: bool) -> Vec<Vec<usize>> {
    let mut pending = written.after(None, &[demand.root_type()]);
    if demand.is_after_key {
        return Vec::new();
    } else if has_keys {
        return pending.into_iter().map(|key| vec![key]).collect();
    }
    pending.reverse();
    let mut lines = Vec::new();
    while let Some(index) = pending.pop() {
        let next = written.after(Some(index), &PLAY);
        if next.is_empty() {
            let mut line: Vec<_> =
                std::iter::successors(Some(index), |it| written.moves[*it].parent).collect();
            line.reverse();
            lines.push(line);
        }
        pending.extend(next.into_iter().rev());
    }
    lines
}

/// The number of solutions that the problem states. In forced play only the keys count.
fn stated(demand: &Demand<'_>) -> Option<usize> {
    let scheme = demand.twin.intended_solutions()?;
    let text = scheme.to_string();
    let keys = text.split(['.', ';']).filter_map(|count| count.parse().ok()).find(|count| *count > 0);
    Some(keys.filter(|_| demand.is_forced()).unwrap_or(scheme.solutions as usize))
}

/// How many solutions settle that a twin is cooked, with enough of them to name.
pub(super) fn enough(demand: &Demand<'_>, written: &Written) -> usize {
    const SPARE: usize = 256;
    const MOST: usize = 100_000;
    // Each may come with three promotions.
    stated(demand).unwrap_or(0).max(written.moves.len()).min(MOST) * 3 + SPARE
}

/// Whether a solution only promotes to a rook or bishop where another ends with a queen.
fn is_lesser<P>(solution: &Solution<P>, all: &[Solution<P>]) -> bool {
    let Some((last, before)) = solution.moves.split_last().filter(|(last, _)| last.becomes.is_some()) else {
        return false;
    };
    let endings = all.iter().filter_map(|other| other.moves.split_last());
    solution.key.is_none() && last.is_lesser_of(endings.filter(|it| it.1 == before).map(|it| it.0))
}

pub(super) fn judge<A: Analysis>(
    demand: &Demand<'_>,
    written: &Written,
    found: &Found<A::Place>,
    analysis: &mut A,
) -> Vec<Finding> {
    let (all, is_complete) = (&found.solutions, found.shortfall.is_none());
    let has_keys = all.first().map_or(demand.is_forced(), |solution| solution.key.is_some());
    let fits = |claim: &[usize], solution: &Solution<A::Place>| {
        claim.iter().zip(&solution.moves).all(|(index, played)| written.moves[*index].pattern.fits(played))
    };
    // A lesser promotion stands for the solution with a queen.
    let standing = |index: usize| match is_lesser(&all[index], all) {
        true => all.iter().position(|other| {
            let (one, other) = (all[index].moves.split_last(), other.moves.split_last());
            one.zip(other).is_some_and(|(one, other)| one.1 == other.1 && one.0.is_like(other.0))
        }),
        false => Some(index),
    };
    let (mut is_meant, mut wrong) = (vec![false; all.len()], Vec::new());
    for claim in claims(demand, written, has_keys) {
        let is_cook = claim.last().is_some_and(|last| written.moves[*last].is_cook);
        let inexact = |index: &usize| {
            let pairs = claim.iter().zip(&all[*index].moves);
            let inexact =
                pairs.filter(|(it, played)| !written.moves[**it].pattern.is_exactly(played)).count();
            (inexact, claim.len().abs_diff(all[*index].moves.len()))
        };
        match (0..all.len()).filter(|index| fits(&claim, &all[*index])).min_by_key(inexact).and_then(standing)
        {
            Some(index) => is_meant[index] |= !is_cook,
            None if !is_cook => wrong.push(claim),
            None => {}
        }
    }
    let distinct: Vec<_> = (0..all.len()).filter(|index| !is_lesser(&all[*index], all)).collect();
    let meant = is_meant.iter().filter(|is_meant| **is_meant).count();
    let intended = stated(demand).filter(|_| !demand.is_after_key).unwrap_or((meant + wrong.len()).max(1));

    let mut findings = Vec::new();
    if all.is_empty() && is_complete {
        findings.push(Finding::error("unsolvable", "there is no solution"));
    } else if distinct.len() > intended {
        let extra: Vec<_> =
            distinct.iter().filter(|index| !is_meant[**index]).map(|it| all[*it].spell()).collect();
        let count = format!("{}{}", if is_complete { "" } else { "at least " }, distinct.len());
        let noun = if has_keys { "keys" } else { "solutions" };
        let lead = format!(
            "there are {count} {noun}, and {intended} {} intended",
            if intended == 1 { "is" } else { "are" }
        );
        let message = match (meant, &extra[..]) {
            (_, []) => format!("{lead}: {}", listed(distinct.iter().map(|it| all[*it].spell()), "and")),
            (0, _) => format!("{lead}: {}", listed(&extra, "and")),
            (_, [only]) => format!("{lead}: {only} also solves"),
            _ => format!("{lead}: {} also solve", listed(&extra, "and")),
        };
        let help = "the written solution could not be read, so one is taken to be intended";
        let help = Some(help).filter(|_| written.is_unread && stated(demand).is_none());
        findings.push(help.into_iter().fold(Finding::error("cooked", message), Finding::with_help));
    } else if distinct.len() < intended && wrong.is_empty() && is_complete {
        let names = listed(distinct.iter().map(|index| all[*index].spell()), "and");
        findings.push(Finding::error(
            "unsolvable",
            format!("{intended} solutions are intended, but there is only {names}"),
        ));
    }
    let mut short = distinct.iter().filter_map(|index| Some((&all[*index], all[*index].short.as_ref()?)));
    if let Some((solution, length)) = short.next() {
        let others = match short.count() {
            0 => String::new(),
            1 => ", and one more solution is short".to_owned(),
            more => format!(", and {more} more solutions are short"),
        };
        findings.push(Finding::error(
            "short-solution",
            format!("{} solves in {length}{others}", solution.spell()),
        ));
    }
    if is_complete {
        let unwritten: Vec<_> =
            distinct.iter().filter(|it| !is_meant[**it]).map(|it| all[*it].spell()).collect();
        let help = (!unwritten.is_empty()).then(|| format!("it is solved by {}", listed(&unwritten, "and")));
        for claim in wrong {
            let finding = wrong_key(written, &claim, has_keys, all, analysis);
            findings.push(help.iter().fold(finding, Finding::with_help));
        }
    }
    findings
}

fn wrong_key<A: Analysis>(
    written: &Written,
    claim: &[usize],
    has_keys: bool,
    all: &[Solution<A::Place>],
    analysis: &mut A,
) -> Finding {
    let first = &written.moves[claim[0]];
    if has_keys {
        // Without the time to name a refutation, the key is wrong all the same.
        let reason = match analysis.refutations(analysis.start(), &first.pattern) {
            Ok(Refutations::Known(plies)) if !plies.is_empty() && !first.pattern.is_random() => {
                format!(": it is refuted by {}", listed(plies, "and"))
            }
            _ => String::new(),
        };
        return Finding::error("wrong-key", format!("{} does not solve{reason}", first.name))
            .at(first.address.clone());
    }
    let agreed = |solution: &Solution<A::Place>| {
        claim
            .iter()
            .zip(&solution.moves)
            .take_while(|(it, played)| written.moves[**it].pattern.fits(played))
            .count()
    };
    let depth = all.iter().map(agreed).max().unwrap_or(0).min(claim.len() - 1);
    let culprit = &written.moves[claim[depth]];
    let message = match depth {
        0 => format!("no solution starts with {}", first.name),
        _ => format!("no solution that starts with {} goes on with {}", first.name, culprit.name),
    };
    Finding::error("wrong-key", message).at(culprit.address.clone())
}
