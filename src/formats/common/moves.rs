//! The model's moves as orthodox ones, for export.

use super::unsupported;
use crate::Finding;
use crate::chess::{Board, Ply};
use crate::play::Step;
use crate::rules::Knight;

/// A move that has the shape of an orthodox one, legal or not.
pub(in crate::formats) struct Played {
    /// With the mover's side to move.
    pub before: Board,
    /// `None` for a pass.
    pub ply: Option<Ply>,
}

impl Played {
    pub fn of(step: &Step<'_, '_>, format: &str) -> Result<Self, Finding> {
        let refuse = |reason: String| unsupported(format, &reason, step.node().address());
        let before = Board::from_position(step.before()).map_err(|why| refuse(why.to_string()))?;
        if step.model().changes.is_empty() {
            return Ok(Self { before: before.with_turn(step.side()), ply: None });
        }
        let mover = step.mover().and_then(|effect| effect.before?.color()?.side());
        let before = before.with_turn(mover.unwrap_or(step.side()));
        let ply = before.ply_of(step.effects());
        Ok(Self {
            before,
            ply: Some(ply.map_err(|why| refuse(format!("a move is not orthodox, as {why}")))?),
        })
    }

    /// Short algebraic notation, which only a legal move has.
    pub fn san(&self) -> Option<String> {
        let legal = self.ply.filter(|ply| self.before.is_legal(*ply))?;
        Some(self.before.san(legal, Knight::N))
    }
}
