//! Tests each twin: solves it, and holds its written solution to the answer.

mod analysis;
mod printed;
mod report;
mod searched;
mod solutions;
mod variations;
mod written;

pub use report::{Report, Soundness, Verdict};

use self::analysis::Analysis;
use self::printed::Printed;
use self::searched::Searched;
use self::written::Written;
use super::demand::{Demand, Engine, about, spelt_options, unread_twin, unread_twins};
use super::search::Detail;
use super::{Options, builtin, untested};
use crate::model::Problem;
use crate::play::Play;
use crate::typed::outline::Outlines;
use crate::{Address, Finding};

/// How many more refutations than are written Popeye is asked for, so that missing ones can be named.
const SPARE_REFUTATIONS: usize = 2;

/// Solves every twin, and says whether it is sound and whether its written solution is right.
///
/// It does not check that each written move is legal: [`rules::check`](crate::rules::check) does.
pub fn test(problem: &Problem, options: &Options) -> Report {
    let mut report = Report::default();
    let play = match Play::with_limits(problem, &options.limits) {
        Ok(play) => play,
        Err(fault) => {
            let finding = untested(format!("the problem cannot be played: {}", fault.message()));
            report.add_untestable("", finding.at(fault.address().cloned().unwrap_or_default()));
            return report;
        }
    };
    let (twins, spelt, outlines) =
        (play.solved_twins().collect::<Vec<_>>(), spelt_options(problem), Outlines::of(&play));
    for &twin in &twins {
        let mut solver = None;
        let findings = Demand::of(twin, &spelt).and_then(|demand| {
            let engine = demand.engine(options)?;
            let written = Written::of(&demand, outlines.as_ref());
            solver = Some(match engine {
                Engine::Builtin(..) => builtin::NAME.to_owned(),
                Engine::Popeye(popeye) => popeye.name().to_owned(),
            });
            test_twin(&demand, &engine, &written, options)
        });
        report.add(twin, solver, findings.unwrap_or_else(|finding| vec![finding]), |finding| {
            about(twin, twins.len() > 1, finding)
        });
    }
    report.has_read_text =
        outlines.is_some() && report.verdicts().iter().all(|it| it.soundness() != Soundness::Untested);
    unread_twins(&play).into_iter().for_each(|label| report.add_untestable(label, unread_twin(label)));
    if twins.is_empty() {
        report.add_untestable("", untested("there is no position").at(Address::root()));
    }
    report
}

fn test_twin(
    demand: &Demand<'_>,
    engine: &Engine<'_>,
    written: &Written,
    options: &Options,
) -> Result<Vec<Finding>, Finding> {
    Ok(match *engine {
        Engine::Builtin(task, board) => {
            let most = solutions::enough(demand, written);
            judge(demand, written, &mut Searched::new(demand, task, board, most, options))
        }
        Engine::Popeye(popeye) => {
            let refutations = written.most_refutations().map_or(0, |most| most + SPARE_REFUTATIONS);
            let answer =
                popeye.solve(demand, Detail { variations: true, set_play: false, refutations }, options)?;
            judge(demand, written, &mut Printed::new(demand, answer, refutations)?)
        }
    })
}

fn judge(demand: &Demand<'_>, written: &Written, analysis: &mut impl Analysis) -> Vec<Finding> {
    let found = analysis.solutions();
    let mut findings = solutions::judge(demand, written, &found, analysis);
    match found.shortfall {
        // The search is stopped on purpose once there are too many solutions.
        Some(shortfall) if findings.is_empty() => findings.push(shortfall),
        Some(_) => {}
        None if demand.is_forced() => {
            let outcome = variations::judge(demand, written, &found.solutions, analysis, &mut findings);
            findings.extend(outcome.err().filter(|_| !findings.iter().any(Finding::is_error)));
        }
        None => {}
    }
    findings
}

/// `a`, `a and b`, or `a, b, c and 5 more`. `word` stands for `and`.
fn listed(items: impl IntoIterator<Item = impl ToString>, word: &str) -> String {
    const MOST: usize = 6;
    let mut items = items.into_iter();
    let mut names: Vec<_> = items.by_ref().take(MOST).map(|item| item.to_string()).collect();
    names.extend(Some(items.count()).filter(|more| *more > 0).map(|more| format!("{more} more")));
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {word} {last}", others.join(", ")),
        _ => names.concat(),
    }
}
