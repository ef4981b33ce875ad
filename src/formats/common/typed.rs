//! Makes a problem of twins and a solution that a person typed, whose slips spoil nothing else.

use std::ops::Range;

use crate::play::Play;
use crate::popeye::{Built, Fault, Setup, build};
use crate::typed::twins::NamedPiece;
use crate::typed::{self, Unread};
use crate::{Address, Finding};

/// Builds the twins up to the first that cannot be made, leaves only those in `setup`, and says what
/// is wrong with that one. `named` has a list for each twin.
pub(in crate::formats) fn build_fitting(
    setup: &mut Setup,
    named: &[Vec<NamedPiece>],
) -> Result<(Built, Option<Fault>), Fault> {
    setup.zero_position &= !setup.twins.is_empty();
    match build_checked(setup, named) {
        Err(fault) if !setup.twins.is_empty() && fault.finding.code() != "limit" => {
            let first = |count: usize| Setup {
                twins: setup.twins[..count].to_vec(),
                zero_position: setup.zero_position && count > 0,
                ..setup.clone()
            };
            let counts: Vec<_> = (1..=setup.twins.len()).collect();
            *setup = first(counts.partition_point(|count| build_checked(&first(*count), named).is_ok()));
            Ok((build(setup, None)?, Some(fault)))
        }
        built => Ok((built?, None)),
    }
}

/// Also fails if a piece that a twin names is not on its square.
fn build_checked(setup: &Setup, named: &[Vec<NamedPiece>]) -> Result<Built, Fault> {
    let built = build(setup, None)?;
    if named.iter().any(|pieces| !pieces.is_empty())
        && let Ok(play) = Play::with_limits(&built.problem, &setup.limits)
    {
        let made = play.twins().filter(|twin| twin.model().r#type.is_none() && twin.model().base.is_some());
        for (twin, pieces) in made.zip(named).filter(|(_, pieces)| !pieces.is_empty()) {
            let base = twin.model().base.as_deref().and_then(|base| play.twin(base));
            // The diagram of a proof game is its target.
            match base.map(|base| base.target()?.map_or_else(|| base.position(), Ok)) {
                Some(Ok(diagram)) => pieces.iter().try_for_each(|piece| piece.check(&diagram))?,
                Some(Err(finding)) if finding.code() == "limit" => return Err(Fault { finding, span: 0..0 }),
                _ => {}
            }
        }
    }
    Ok(built)
}

/// Adds the moves of `text`, which begins at `at`, or else warnings. Says whether it could be read.
pub(in crate::formats) fn add_moves(
    built: &mut Built,
    setup: &Setup,
    text: &str,
    at: usize,
) -> Result<bool, Fault> {
    match typed::add_solution(built, setup, text, at) {
        Ok(()) => Ok(true),
        Err(Unread::Limit(fault)) => Err(fault),
        Err(Unread::Slips(slips)) => {
            let kept = |slip| tolerated(slip, "unread-solution", "the solution is kept as text");
            built.warnings.extend(slips.into_iter().map(kept));
            Ok(false)
        }
    }
}

/// Keeps the text of the solution in the first twin that is solved.
pub(in crate::formats) fn keep_text(built: &mut Built, text: &str, span: Range<usize>) {
    let twins = built.problem.releases.iter_mut().flat_map(|release| &mut release.twins);
    if let Some((index, twin)) = twins.enumerate().find(|(_, twin)| twin.r#type.is_none()) {
        twin.solution.get_or_insert_default().text = Some(text.to_owned());
        let address = Address::root().child("release", 0).child("twin", index).child("solution", 0);
        built.spans.insert(address, span);
    }
}

/// `fault` as a warning that says what was done about it.
pub(in crate::formats) fn tolerated(fault: Fault, code: &'static str, outcome: &str) -> Fault {
    let finding = Finding::warning(code, format!("{}; {outcome}", fault.finding.message()));
    Fault { finding: fault.finding.help().into_iter().fold(finding, Finding::with_help), span: fault.span }
}
