//! Holds what was typeset to the problem, by reading it again.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::records::Records;
use crate::Finding;
use crate::formats::codec::ReadOptions;
use crate::formats::common::listing::{describe, outcome};
use crate::model::{MoveType, Problem};
use crate::play::{Limits, Play, ResolvedTwin, stipulation};

/// A twin, in a form that does not depend on ids or on the order of variations.
#[derive(PartialEq)]
struct Summary {
    pieces: Vec<String>,
    terms: String,
    play: u64,
}

/// What would differ if `written` were read, if anything.
pub(super) fn difference(problem: &Problem, written: &str, limits: &Limits) -> Option<&'static str> {
    let own = summaries(problem, limits).ok()?;
    let mut options = ReadOptions::default();
    options.play = Limits { moves: usize::MAX, ..limits.clone() };
    let again = Records::new(Box::new(written.as_bytes()), options)
        .map(|entry| summaries(&entry.ok()?.problem?, limits).ok())
        .collect::<Option<Vec<_>>>();
    let Some(again) = again.map(|all| all.into_iter().flatten().collect::<Vec<_>>()) else {
        return Some("the diagram");
    };
    let differ =
        |test: fn(&Summary, &Summary) -> bool| own.iter().zip(&again).any(|(one, other)| test(one, other));
    [
        (own.len() != again.len(), "the twins"),
        (differ(|one, other| one.pieces != other.pieces), "the pieces"),
        (
            differ(|one, other| one.terms != other.terms),
            "the stipulation, the conditions or the side to move",
        ),
        (differ(|one, other| one.play != other.play), "the moves"),
    ]
    .into_iter()
    .find_map(|(differs, what)| differs.then_some(what))
}

fn summaries(problem: &Problem, limits: &Limits) -> Result<Vec<Summary>, Finding> {
    let summary = |twin: ResolvedTwin<'_>| {
        let diagram = twin.target()?.map_or_else(|| twin.position(), Ok)?;
        let mut pieces: Vec<_> = diagram.pieces().map(describe).collect();
        pieces.extend(diagram.board().holes().iter().map(ToString::to_string));
        pieces.sort();
        let mut conditions = twin.conditions().to_vec();
        conditions.sort();
        let terms =
            format!("{:?}", (twin.stipulation().map(stipulation::spell_plain), conditions, twin.to_move()));
        Ok(Summary { pieces, terms: terms.to_lowercase(), play: play(twin)? })
    };
    Play::with_limits(problem, limits)?.twins().map(summary).collect()
}

/// The sum of a hash of each line, by what its moves do and by their parts in the solution.
fn play(twin: ResolvedTwin<'_>) -> Result<u64, Finding> {
    let (mut walk, mut line, mut lines) = (twin.walk()?, Vec::new(), foldhash::HashSet::default());
    while let Some(step) = walk.next_step() {
        let step = step?;
        line.truncate(step.depth());
        // Below the first move, these differ only in how a source ranks its lines.
        let role = Some(step.model().r#type)
            .filter(|role| line.is_empty() || matches!(role, MoveType::Threat | MoveType::Refutation));
        let hash = FixedState::default().hash_one((line.last(), outcome(&step), role.map(MoveType::as_str)));
        line.push(hash);
        lines.insert(hash);
    }
    Ok(lines.into_iter().fold(0, u64::wrapping_add))
}
