use xsdkit_runtime::diagnostics::limit_reached;

use crate::Finding;

/// Bounds on what replaying one problem may cost. Past one comes a `limit` finding.
///
/// ```
/// let mut limits = problemkit::play::Limits::default();
/// limits.findings = 10;
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How many squares a board may have.
    pub board_size: usize,
    /// How many pieces may be visited by work that goes over a whole board: rotations,
    /// translations, reflections, swaps of colour, and the checks of twins' holes and targets.
    pub replay_steps: usize,
    /// How many moves a problem that is read may have, in all its twins together. Each of a
    /// typed solution's alternatives counts.
    pub moves: usize,
    /// How many errors, and how many warnings, one problem may have.
    pub findings: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            board_size: 1 << 24,
            replay_steps: 1 << 22,
            moves: 1 << 18,
            findings: xsdkit_runtime::Limits::default().findings,
        }
    }
}

impl Limits {
    /// The finding for a problem that is past [`moves`](Self::moves).
    pub(crate) fn too_many_moves(&self) -> Finding {
        limit_reached("the number of moves in this problem", "moves", self.moves)
    }
}
