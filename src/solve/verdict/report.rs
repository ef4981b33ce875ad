//! The verdicts on a problem's twins, and how they are stored in it.

use crate::model::{Correctness, CorrectnessState, Problem};
use crate::play::ResolvedTwin;
use crate::{Address, Finding};

/// What testing has shown of a twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Soundness {
    /// A complete search found just the intended solutions. Problemists write this C+.
    Sound,
    /// It has other solutions than the intended ones, or shorter ones, or lacks one.
    Unsound,
    /// No solver searched it to the end, and nothing was found wrong.
    Untested,
}

/// The verdict on one twin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    twin: String,
    address: Address,
    soundness: Soundness,
    solver: Option<String>,
    /// What to store of its findings.
    flaws: Vec<(CorrectnessState, String)>,
}

impl Verdict {
    /// The id of the twin.
    pub fn twin(&self) -> &str {
        &self.twin
    }

    /// Where the twin is in its problem.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Whether it is sound.
    pub fn soundness(&self) -> Soundness {
        self.soundness
    }

    /// The name and version of the solver, if one was run.
    pub fn solver(&self) -> Option<&str> {
        self.solver.as_deref()
    }

    fn release(&self) -> usize {
        self.address.steps().next().map_or(0, |(_, index)| index)
    }
}

/// What [`test`](super::test()) found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    findings: Vec<Finding>,
    verdicts: Vec<Verdict>,
    /// Whether a solution that was only a text has been compared with Popeye's.
    pub(crate) has_read_text: bool,
}

impl Report {
    /// Errors and warnings, twin by twin, each with the [address](Finding::address) of its node.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// One for each twin, in document order. A zero position has none.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// Records the verdicts in the `correctness` of each release of the problem that was tested.
    ///
    /// A release is `sound` only if all its twins are. Earlier verdicts of problemkit's are replaced,
    /// unless a twin is untested and none is unsound. Those of others stay.
    pub fn store(&self, problem: &mut Problem) {
        for (index, release) in problem.releases.iter_mut().enumerate() {
            let verdicts: Vec<_> =
                self.verdicts.iter().filter(|verdict| verdict.release() == index).collect();
            let has = |soundness| verdicts.iter().any(|verdict| verdict.soundness == soundness);
            if verdicts.is_empty() || has(Soundness::Untested) && !has(Soundness::Unsound) {
                continue;
            }
            let stored = &mut release.correctnesses;
            stored.retain(|earlier| !earlier.is_ours());
            if !has(Soundness::Unsound) {
                let mut solvers: Vec<_> = verdicts.iter().filter_map(|verdict| verdict.solver()).collect();
                solvers.sort_unstable();
                solvers.dedup();
                stored.push(Correctness::ours(CorrectnessState::Sound, &solvers.join(" and "), None));
            }
            for verdict in verdicts {
                let solver = verdict.solver().unwrap_or_default();
                let flaws = verdict.flaws.iter();
                stored.extend(flaws.map(|(state, text)| Correctness::ours(*state, solver, Some(text))));
            }
        }
    }

    /// `about` gives a finding its place, and the name of the twin.
    pub(super) fn add(
        &mut self,
        twin: ResolvedTwin<'_>,
        solver: Option<String>,
        findings: Vec<Finding>,
        about: impl Fn(Finding) -> Finding,
    ) {
        let soundness = match findings.iter().any(Finding::is_error) {
            true => Soundness::Unsound,
            false if findings.iter().any(|finding| finding.code() == "untested") => Soundness::Untested,
            false => Soundness::Sound,
        };
        let mut flaws: Vec<(CorrectnessState, String)> = Vec::new();
        for finding in findings.into_iter().map(&about) {
            let state = match finding.code() {
                "cooked" | "short-solution" => Some(CorrectnessState::Cooked),
                "unsolvable" | "wrong-key" => Some(CorrectnessState::Unsolvable),
                "dual" => Some(CorrectnessState::Dualed),
                _ => None,
            };
            // The first finding of each kind stands for the rest.
            let state = state.filter(|state| flaws.iter().all(|(known, _)| known != state));
            flaws.extend(state.map(|state| (state, finding.message().to_owned())));
            self.findings.push(finding);
        }
        let address = about(Finding::warning("untested", "")).address().cloned().unwrap_or_default();
        self.verdicts.push(Verdict { twin: twin.id().to_owned(), address, soundness, solver, flaws });
    }

    /// For what is not even a twin that can be played.
    pub(super) fn add_untestable(&mut self, twin: &str, finding: Finding) {
        let (twin, address, soundness) = (twin.to_owned(), Address::root(), Soundness::Untested);
        self.verdicts.push(Verdict { twin, address, soundness, solver: None, flaws: Vec::new() });
        self.findings.push(finding);
    }
}
