//! Solves problems, and tests whether they are sound.
//!
//! Orthodox direct, self, reflex, help and series play has a built-in solver. Everything else goes to
//! the program [`Popeye`], if it is installed.
//!
//! ```
//! use problemkit::model::Problem;
//! use problemkit::solve::{self, Options, Soundness};
//!
//! let mut problem = Problem::from_path("examples/two-mover.xml")?;
//! let report = solve::test(&problem, &Options::default());
//! assert_eq!(report.verdicts()[0].soundness(), Soundness::Sound);
//! report.store(&mut problem);
//!
//! // Replace the written solution with the full one.
//! let findings = solve::solve(&mut problem, &Options::default());
//! assert!(findings.is_empty());
//! # Ok::<(), problemkit::Error>(())
//! ```

mod builtin;
mod demand;
mod options;
mod played;
mod popeye;
mod search;
mod solving;
mod verdict;

pub use options::{Options, Solver};
pub use popeye::Popeye;
pub use solving::solve;
pub use verdict::{Report, Soundness, Verdict, test};

use crate::Finding;

/// Says why a twin has no complete answer.
fn untested(reason: impl Into<String>) -> Finding {
    Finding::warning("untested", reason)
}

fn timed_out(options: &Options) -> Finding {
    let seconds = options.timeout.unwrap_or_default().as_secs_f64();
    untested(format!("the search did not end in {seconds} s")).with_help("allow more with --timeout")
}

fn interrupted() -> Finding {
    untested("the search was interrupted")
}
