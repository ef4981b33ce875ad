//! Solutions and twins as people type them, for any format that holds such text.
//!
//! [`add_solution`] reads an orthodox solution in short or long notation, and any other in Popeye's
//! or, as far as `fairy` can be certain of the moves, in short notation.
//! `lexer` splits the text, `parser` hangs the moves on one another by their numbers, `resolve`
//! finds each on the board, and `pairing` joins alternatives to those before them.

mod fairy;
mod group;
mod lexer;
mod orthodox;
pub(crate) mod outline;
mod pairing;
mod parser;
mod resolve;
mod shorthand;
#[cfg(test)]
mod tests;
mod tokens;
pub(crate) mod twins;
mod vocabulary;

use std::ops::Range;

use self::orthodox::{Reading, TwinPlay};
use crate::Finding;
use crate::model::{self, Operation, Pieces, Problem, State, Twin};
use crate::play::build::with_state;
use crate::play::{Limits, Play};
use crate::popeye::{Built, Fault, NO_ARRIVAL, Setup, Solution, build};

/// Why a text gives no moves.
#[derive(Debug)]
pub(crate) enum Unread {
    /// Its typing errors. The problem is still good without its moves.
    Slips(Vec<Fault>),
    /// It passes a limit, which refuses the problem.
    Limit(Fault),
}

impl From<Vec<Fault>> for Unread {
    fn from(mut faults: Vec<Fault>) -> Self {
        match faults.iter().position(|fault| fault.finding.code() == "limit") {
            Some(index) => Self::Limit(faults.swap_remove(index)),
            None => Self::Slips(faults),
        }
    }
}

/// Adds the moves of `text`, which begins at `at` in its record, to a problem that was built from
/// `setup` without a solution. On an error, `built` stays as it was.
pub(crate) fn add_solution(built: &mut Built, setup: &Setup, text: &str, at: usize) -> Result<(), Unread> {
    let limits = &setup.limits;
    let no_move = || Fault::syntax("there is no move in this text", at..at + 1);
    let by_popeye = || {
        // Olive's own samples wrap a solution in quotes.
        let solution = Solution::parse_stored(&text.replace('"', " "), at, setup)?;
        let built = build(setup, Some(&solution))?;
        if has_moves(&built.problem) { Ok(built) } else { Err(no_move()) }
    };
    let is_unusual = twins_of(&built.problem)
        .any(|twin| twin.stipulation.as_ref().is_some_and(|it| it.structure.is_some()))
        || setup.options.iter().any(|option| option.eq_ignore_ascii_case("PostKeyPlay"));
    if is_unusual && let Ok(solved) = by_popeye() {
        *built = solved;
        return Ok(());
    }
    match Play::with_limits(&built.problem, limits).ok().and_then(|play| orthodox::read(text, &play, limits))
    {
        Some(Ok(reading)) if reading.twins.is_empty() => return Err(vec![no_move()].into()),
        Some(Ok(reading)) => add_reading(built, reading, at),
        Some(Err(slips)) => {
            let slips: Vec<_> =
                slips.into_iter().map(|slip| Fault { span: shifted(slip.span, at), ..slip }).collect();
            match Unread::from(slips) {
                limit @ Unread::Limit(_) => return Err(limit),
                slips => *built = by_popeye().map_err(|_| slips)?,
            }
        }
        None if let Some(finding) = limit_passed(&built.problem, limits) => {
            return Err(Unread::Limit(Fault { finding, span: at..at + 1 }));
        }
        None => match by_popeye() {
            Ok(solved) => *built = solved,
            Err(fault) => {
                let reading = read_short(&built.problem, text, at, limits, fault).map_err(|it| vec![it])?;
                add_reading(built, reading, at);
            }
        },
    }
    Ok(())
}

/// The limit that keeps a twin from being set up, which must not make it pass for a fairy one.
fn limit_passed(problem: &Problem, limits: &Limits) -> Option<Finding> {
    let in_twins = |play: Play<'_>| play.twins().find_map(|twin| twin.position().err());
    Play::with_limits(problem, limits).map_or_else(Some, in_twins).filter(|fault| fault.code() == "limit")
}

/// Reads a fairy solution in which Popeye's notation has found the `fault`.
fn read_short(
    problem: &Problem,
    text: &str,
    at: usize,
    limits: &Limits,
    fault: Fault,
) -> Result<Reading, Fault> {
    let play = Play::with_limits(problem, limits).ok().filter(|_| fault.finding.code() == "syntax");
    let Some(play) = play else { return Err(fault) };
    let placed = |fault: Fault| Fault { span: shifted(fault.span, at), ..fault };
    let is_short = fault.finding.message().contains(NO_ARRIVAL);
    match fairy::read(text, &play, limits, is_short) {
        Some(reading) => reading.map_err(placed),
        None if is_short => {
            Err(placed(fairy::explain(text, &play, fault.span.start - at..fault.span.end - at)))
        }
        None if fault.finding.help().is_some() => Err(fault),
        None => Err(fault.with_help("write the solution of a fairy problem in Popeye's long notation")),
    }
}

/// Whether a twin of the first release has a move.
pub(crate) fn has_moves(problem: &Problem) -> bool {
    twins_of(problem).any(|twin| twin.solution.as_ref().is_some_and(|solution| !solution.moves.is_empty()))
}

fn twins_of(problem: &Problem) -> impl Iterator<Item = &Twin> {
    problem.releases.iter().take(1).flat_map(|release| &release.twins)
}

fn shifted(span: Range<usize>, at: usize) -> Range<usize> {
    at + span.start..at + span.end
}

fn add_reading(built: &mut Built, reading: Reading, at: usize) {
    for TwinPlay { twin: index, mut moves, state } in reading.twins {
        moves.spans.iter_mut().for_each(|span| *span = shifted(span.clone(), at));
        built.spans.insert_moves(index, moves.spans);
        let twin = &mut built.problem.releases[0].twins[index];
        if state != State::default() {
            add_state(twin, state);
        }
        twin.solution.get_or_insert_default().moves = moves.moves;
    }
    if let Some(declared) = &mut built.problem.piecedecls {
        declared.piecedecls.extend(reading.promoted);
    }
    built.warnings.extend(reading.warnings.into_iter().map(|it| Fault { span: shifted(it.span, at), ..it }));
}

fn add_state(twin: &mut Twin, told: State) {
    let position = twin.position.get_or_insert_with(|| {
        let mut own = model::Position::new(twin.id.clone(), vec![Operation::Pieces(Pieces::default())]);
        own.base.clone_from(&twin.base);
        own
    });
    let mut state = position.retro.as_mut().and_then(|retro| retro.state.take()).unwrap_or_default();
    (state.tomove, state.enpassant) = (told.tomove.or(state.tomove), told.enpassant.or(state.enpassant));
    with_state(position, state);
}
