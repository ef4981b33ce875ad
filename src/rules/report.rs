use std::fmt;

use super::referee::Referee;
use crate::Finding;
use crate::chess::catalogue::is_option;
use crate::model::Problem;
use crate::play::{Limits, Unorthodox, replay_with};

/// How far one twin was checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Coverage {
    /// Its moves were checked against the orthodox rules, and a line against its goal, if it has one.
    Checked,
    /// They were, except from a random move or `~` on.
    Partly,
    /// Its moves were applied, but the orthodox rules do not hold for it.
    Replayed(Unorthodox),
    /// Its position was set up, and it has no moves.
    NoMoves,
    /// A fault kept its position from being set up, or its solution from starting.
    Unplayable,
    /// Its moves were held to the orthodox rules, but no line to its goal: that is a study's, is not
    /// understood, or lies beyond the recorded moves.
    GoalUnchecked,
    /// It would be [`Checked`](Self::Checked), but the problem has an option that is not understood,
    /// and that may be meant to change the play.
    NotUnderstood,
}

/// The words that follow a number of twins in a summary.
impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checked => f.write_str("checked against the rules"),
            Self::Partly => f.write_str("checked against the rules up to a random move"),
            Self::Replayed(reason) => write!(f, "only replayed ({reason})"),
            Self::GoalUnchecked => f.write_str("played by the rules with the goal not checked"),
            Self::NotUnderstood => f.write_str("played by the rules with an option or key not understood"),
            Self::NoMoves => f.write_str("without moves"),
            Self::Unplayable => f.write_str("not playable"),
        }
    }
}

/// What [`check`] found in a problem, and how far it could look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    findings: Vec<Finding>,
    coverage: Vec<Coverage>,
}

impl Report {
    /// Errors and warnings in document order, each with the [address](Finding::address) of its node.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The findings, to keep.
    pub fn into_findings(self) -> Vec<Finding> {
        self.findings
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(Finding::is_error)
    }

    /// How far each twin of each release was checked, in document order.
    pub fn coverage(&self) -> &[Coverage] {
        &self.coverage
    }
}

/// Replays every twin and move of a problem, and holds the orthodox twins to the rules of chess.
///
/// It checks the moves that are recorded. It does not search for cooks or missing defences.
///
/// ```
/// # let mut problem = problemkit::model::Problem::from_xml(include_str!("../play/sample.xml"))?;
/// use problemkit::rules::{Coverage, check};
///
/// let report = check(&problem);
/// assert!(report.findings().is_empty());
/// assert_eq!(report.coverage(), [Coverage::Checked]);
///
/// // Send the rook to c6, not to a6.
/// let solution = problem.releases[0].twins[0].solution.as_mut().expect("a solution");
/// solution.moves[0].changes[0].planes[0].value = 3;
/// assert_eq!(check(&problem).findings()[0].code(), "illegal-move");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(problem: &Problem) -> Report {
    check_with(problem, &Limits::default())
}

/// As [`check`], within other limits.
pub fn check_with(problem: &Problem, limits: &Limits) -> Report {
    let twins = problem.releases.iter().map(|release| release.twins.len()).sum();
    let mut referee = Referee::new(twins);
    let findings = replay_with(problem, limits, &mut referee);
    let mut coverage = referee.coverage;
    if problem.options.iter().any(|option| !is_option(option)) {
        coverage
            .iter_mut()
            .filter(|it| **it == Coverage::Checked)
            .for_each(|it| *it = Coverage::NotUnderstood);
    }
    Report { findings, coverage }
}
