//! The orthodox rules of chess, and the notation of moves.
//!
//! [`check`] replays a problem and holds its orthodox twins to the rules. [`Notation`] writes any
//! move, fairy or not.

mod effects;
mod hints;
mod notation;
mod referee;
mod report;
#[cfg(test)]
mod tests;

pub use crate::chess::Knight;
pub(crate) use hints::DisplayHint;
pub use notation::Notation;
pub use report::{Coverage, Report, check, check_with};
