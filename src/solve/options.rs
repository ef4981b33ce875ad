//! What a caller can choose.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Popeye;
use crate::play::Limits;

/// Which solver to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solver {
    /// The built-in one where it applies, and Popeye for the rest.
    #[default]
    Auto,
    /// Only the built-in one, so that no other program is run.
    Builtin,
    /// Only Popeye.
    Popeye,
}

/// How to solve or test. Start from [`Options::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which solver to use.
    pub solver: Solver,
    /// By default Popeye is looked for as `py` on the `PATH`, when it is first needed.
    pub popeye: Option<Popeye>,
    /// How long each twin may take: a minute by default.
    pub timeout: Option<Duration>,
    /// The most bytes for a solver's tables: 256 MiB by default.
    pub memory: usize,
    /// How many threads the built-in solver uses. With one, the default, it starts none.
    pub threads: usize,
    /// Setting this stops the search, and leaves the remaining twins untested.
    pub cancel: Option<Arc<AtomicBool>>,
    /// What replaying a problem may cost, and how many moves its solution may have.
    pub limits: Limits,
    /// Makes [`solve`](super::solve()) stop at the keys, or at the lines of help and series play.
    pub keys_only: bool,
    /// Makes it add the set play.
    pub set_play: bool,
    /// Makes it add the tries that have one refutation.
    pub tries: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            solver: Solver::Auto,
            popeye: None,
            timeout: Some(Duration::from_secs(60)),
            memory: 256 << 20,
            threads: 1,
            cancel: None,
            limits: Limits::default(),
            keys_only: false,
            set_play: false,
            tries: false,
        }
    }
}

impl Options {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|cancel| cancel.load(Ordering::Relaxed))
    }

    /// For a twin that starts now.
    pub(super) fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.timeout?)
    }
}
