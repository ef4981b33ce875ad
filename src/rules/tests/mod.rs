mod notation;
mod referee;

use crate::model::Problem;
use crate::play::{stipulation, testing};

/// A problem of one twin. An empty `spelling` gives it no stipulation.
fn stipulated(pieces: &str, spelling: &str, moves: &str) -> Problem {
    let solution = if moves.is_empty() { String::new() } else { format!("[{moves}]") };
    let mut problem = testing::problem(&testing::twin(pieces, &solution));
    problem.releases[0].twins[0].stipulation = (!spelling.is_empty()).then(|| stipulation::parse(spelling));
    problem
}
