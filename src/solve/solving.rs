//! Puts a solver's solution in the place of the written one.

use foldhash::HashSet;

use super::demand::{Demand, Engine, about, spelt_options, unread_twin, unread_twins};
use super::popeye::Newcomers;
use super::{Options, builtin};
use crate::model::{Move, MoveType, Operation, Problem, Solution};
use crate::play::Play;
use crate::tree::Builder;
use crate::{Finding, Severity};

/// The remark on a problem whose search stopped early.
const PARTIAL: &str = "The search was not finished, so the solution is not complete.";

/// Gives each twin its full solution, in place of the written one.
///
/// The findings have [addresses](Finding::address). A twin with no solution is `unsolvable`. One that
/// could not be solved to the end is `untested`: it gets what was found, and if that is nothing it keeps
/// what it had.
pub fn solve(problem: &mut Problem, options: &Options) -> Vec<Finding> {
    let play = match Play::with_limits(problem, &options.limits) {
        Ok(play) => play,
        Err(fault) => return vec![fault],
    };
    let (twins, spelt, pinned) =
        (play.solved_twins().collect::<Vec<_>>(), spelt_options(problem), continued_twins(problem));
    let mut builder = Builder::new(&options.limits);
    builder.number_from(free_prefix(problem));
    let (mut newcomers, mut solutions, mut findings) = (Newcomers::new(problem), Vec::new(), Vec::new());
    for &twin in &twins {
        let solved = match pinned.contains(twin.id()) {
            true => Err(super::untested("its written solution is kept, since a position continues from it")),
            false => Demand::of(twin, &spelt)
                .and_then(|demand| solve_twin(&demand, options, &mut builder, &mut newcomers)),
        };
        let moves = builder.finish_twin().moves;
        let finding = match solved {
            Ok(finding) => {
                let is_partial = finding.as_ref().is_some_and(|finding| finding.code() == "untested");
                if !is_partial || !moves.is_empty() {
                    solutions.push((twin.number(), moves, is_partial));
                }
                finding
            }
            Err(finding) => Some(finding),
        };
        findings.extend(finding.map(|it| about(twin, twins.len() > 1, it)));
    }
    findings.extend(unread_twins(&play).into_iter().map(unread_twin));
    findings
        .extend(twins.is_empty().then(|| super::untested("there is no position").at(crate::Address::root())));
    drop(play);

    newcomers.declare_in(problem);
    let is_partial = solutions.iter().any(|(.., is_partial)| *is_partial);
    if is_partial || findings.iter().all(|finding| finding.code() != "untested") {
        problem.remarks.retain(|remark| remark != PARTIAL);
        problem.remarks.extend(is_partial.then(|| PARTIAL.to_owned()));
    }
    let mut twins: Vec<_> = problem.releases.iter_mut().flat_map(|release| &mut release.twins).collect();
    for (number, moves, _) in solutions {
        twins[number].solution = (!moves.is_empty()).then_some(Solution { moves, text: None });
    }
    findings.into_iter().map(|finding| finding.with_severity(Severity::Error)).collect()
}

/// Adds the twin's moves to `builder`, and says what is wrong with them. An error leaves the twin as it is.
fn solve_twin(
    demand: &Demand<'_>,
    options: &Options,
    builder: &mut Builder,
    newcomers: &mut Newcomers,
) -> Result<Option<Finding>, Finding> {
    let solves =
        |r#type| r#type == demand.root_type() || demand.is_after_key && r#type == MoveType::Variation;
    let (is_solved, finding) = match demand.engine(options)? {
        Engine::Builtin(task, board) => {
            let (branches, stop) = builtin::solve(demand, task, &board, options);
            let is_solved = branches.iter().any(|it| it.parent.is_none() && solves(it.r#type));
            builder.add_orthodox(board, &demand.position, branches).map_err(|(limit, _)| limit)?;
            (is_solved, stop.map(|stop| builtin::explain(stop, &board, options)))
        }
        Engine::Popeye(popeye) => {
            let answer = popeye.solve(demand, demand.detail(options), options)?;
            answer.graft(&demand.position, builder, newcomers)?;
            let is_solved = answer.moves().iter().any(|it| it.parent.is_none() && solves(it.r#type));
            (is_solved, answer.shortfall)
        }
    };
    Ok(finding.or_else(|| (!is_solved).then(|| Finding::error("unsolvable", "there is no solution"))))
}

/// The twins from whose moves a position continues.
fn continued_twins(problem: &Problem) -> HashSet<&str> {
    let twins = problem.releases.iter().flat_map(|release| &release.twins);
    let positions = twins.flat_map(|twin| {
        let target =
            twin.stipulation.as_ref().and_then(|it| crate::play::stipulation::endstate(it).target.as_ref());
        twin.position.iter().chain(target.map(|target| &target.position))
    });
    let operations = positions.flat_map(|position| &position.operations);
    operations
        .filter_map(|it| if let Operation::Aftermove(after) = it { Some(after.twin.as_str()) } else { None })
        .collect()
}

/// A start for new ids that no written move has, since some of those may stay.
fn free_prefix(problem: &Problem) -> String {
    let twins = problem.releases.iter().flat_map(|release| &release.twins);
    let moves = twins.filter_map(|twin| twin.solution.as_ref()).flat_map(|solution| &solution.moves);
    let stem = |written: &'_ Move| written.id.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let taken: HashSet<_> = moves.map(stem).collect();
    let mut prefixes = ["m".to_owned(), "s".to_owned()].into_iter().chain((1..).map(|n| format!("s{n}-")));
    prefixes.find(|prefix| !taken.contains(prefix)).unwrap_or_default()
}
