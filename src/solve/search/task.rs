//! The stipulations that the search solves.

use crate::chess::Board;
use crate::chess::stipulation::{Form, Goal, Play, Series};

/// The longest play, in half-moves. It bounds the depth of recursion, and fits a table entry.
pub(crate) const MAX_PLIES: u32 = 250;

/// A stipulation that the search solves. The side that starts is the board's side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    pub(super) aim: Aim,
    pub(super) ending: Ending,
    pub(super) shape: Shape,
    /// For [`Shape::Forced`] the attacker's moves. Otherwise the half-moves before the ending.
    pub(super) depth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Mate,
    Stalemate,
}

/// How the goal comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// The side to move reaches it.
    Direct,
    /// The side to move lets the other reach it.
    Helped,
    /// The side to move leaves the other no other move.
    Compelled,
    /// As `Helped`, where the other must reach it if it can.
    SemiReflex,
    /// As `SemiReflex`, where the side to move has the same duty.
    Reflex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// One side attacks and the other resists.
    Forced,
    /// The sides take turns and work together.
    Help,
    /// One side moves alone.
    Series,
}

impl Task {
    /// `None` for a stipulation that the search does not solve.
    pub fn new(form: &Form) -> Option<Self> {
        let length = form.length.filter(|_| form.intro.is_none() && !form.exact)?;
        let aim = match form.goal {
            Goal::Mate => Aim::Mate,
            Goal::Stalemate => Aim::Stalemate,
            _ => return None,
        };
        let (shape, ending) = match (form.series, form.play) {
            (None, Play::Direct) => (Shape::Forced, Ending::Direct),
            (None, Play::SelfPlay) => (Shape::Forced, Ending::Compelled),
            (None, Play::Reflex) => (Shape::Forced, Ending::Reflex),
            (None, Play::SemiReflex) => (Shape::Forced, Ending::SemiReflex),
            (None, Play::Help) => (Shape::Help, Ending::Direct),
            (None, Play::HelpSelf) => (Shape::Help, Ending::Compelled),
            (Some(Series::Plain), Play::Direct) => (Shape::Series, Ending::Direct),
            (Some(Series::Plain), Play::Help) => (Shape::Series, Ending::Helped),
            (Some(Series::Plain), Play::SelfPlay) => (Shape::Series, Ending::Compelled),
            _ => return None,
        };
        let plies = match shape {
            Shape::Series => length.moves,
            _ => length.moves.checked_mul(2)? + u32::from(length.half),
        };
        if plies == 0 || plies > MAX_PLIES || (length.half && shape != Shape::Help) {
            return None;
        }
        let depth = match (shape, ending) {
            (Shape::Forced, _) => length.moves,
            (Shape::Help, Ending::Compelled) => plies.checked_sub(2)?,
            _ => plies - 1,
        };
        Some(Self { aim, ending, shape, depth: u8::try_from(depth).ok()? })
    }

    /// Whether its solutions are keys with variations, and not whole lines.
    pub fn has_keys(self) -> bool {
        self.shape == Shape::Forced
    }
}

impl Aim {
    /// Whether the move that led to this position reached the goal.
    #[inline]
    pub fn is_reached(self, board: &Board) -> bool {
        match self {
            Self::Mate => board.is_mate(),
            Self::Stalemate => board.is_stalemate(),
        }
    }

    /// Whether the side to move can reach the goal at once.
    #[inline]
    pub fn is_at_hand(self, board: &Board) -> bool {
        match self {
            Self::Mate => board.can_mate(),
            Self::Stalemate => board.can_stalemate(),
        }
    }
}
