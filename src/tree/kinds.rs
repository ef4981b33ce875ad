//! Infers the type of a move, which no notation states in full.

use crate::model::{MoveType, Side, StipulationPlay};

/// The kind of play, as far as it decides the types of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Genre {
    /// A main line with side lines, in which `!` and `?` are only opinions.
    Game,
    /// A main line with side lines, in which this side has tries.
    Study(Side),
    /// This side forces the goal, as in direct, self and reflex play.
    Direct(Side),
    Help,
    Series,
}

/// What a notation shows of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clues {
    pub parent: Option<MoveType>,
    pub side: Side,
    /// The other side was to move, and has passed.
    pub follows_pass: bool,
    /// It is an alternative to the main line, or lies within one.
    pub is_side_line: bool,
    /// It has a `!`.
    pub is_praised: bool,
    /// It has a `?`.
    pub is_doubted: bool,
    /// The notation says outright that it is a try, or that it is a refutation.
    pub is_try: bool,
    pub is_refutation: bool,
}

impl Clues {
    /// For an unmarked move of the main line, made in turn.
    pub fn new(parent: Option<MoveType>, side: Side) -> Self {
        Self {
            parent,
            side,
            follows_pass: false,
            is_side_line: false,
            is_praised: false,
            is_doubted: false,
            is_try: false,
            is_refutation: false,
        }
    }
}

impl Genre {
    /// `starts` is the side that makes the first move of a solution.
    pub fn of(play: StipulationPlay, starts: Side) -> Self {
        match play {
            StipulationPlay::Help => Self::Help,
            StipulationPlay::Series => Self::Series,
            StipulationPlay::Direct
            | StipulationPlay::SelfPlay
            | StipulationPlay::Reflex
            | StipulationPlay::Semireflex => Self::Direct(starts),
        }
    }

    /// Whether `side` plays against the goal.
    pub fn defends(self, side: Side) -> bool {
        matches!(self, Self::Study(attacker) | Self::Direct(attacker) if attacker != side)
    }

    pub fn move_type(self, clues: &Clues) -> MoveType {
        use MoveType::{Refutation, Set, Solution, Threat, Try, Variation};
        let defends = self.defends(clues.side);
        let is_doubted = clues.is_doubted && self != Self::Game && !(defends && clues.parent.is_some());
        let is_side_line = clues.is_side_line && matches!(self, Self::Game | Self::Study(_));
        match clues.parent {
            None if clues.follows_pass => Set,
            Some(_) if clues.follows_pass && self != Self::Series => Threat,
            Some(_) if clues.is_refutation => Refutation,
            Some(Try) if defends && clues.is_praised => Refutation,
            _ if clues.is_try || is_doubted => Try,
            None if is_side_line => Try,
            None => Solution,
            Some(Solution) if !is_side_line && !matches!(self, Self::Direct(_)) => Solution,
            Some(_) => Variation,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::MoveType::{Refutation, Set, Solution, Threat, Try, Variation};
    use crate::model::Side::{Black, White};

    #[test]
    fn the_clues_give_the_type() {
        let (direct, study) = (Genre::Direct(White), Genre::Study(White));
        let cases = [
            (direct, None, White, "", Solution),
            (direct, None, White, "?", Try),
            (direct, None, White, "side", Solution),
            (direct, None, Black, "pass", Set),
            (direct, Some(Solution), White, "pass", Threat),
            (direct, Some(Solution), Black, "!", Variation),
            (direct, Some(Solution), Black, "?", Variation),
            (direct, Some(Solution), Black, "but", Refutation),
            (direct, Some(Try), Black, "!", Refutation),
            (direct, Some(Variation), White, "?", Try),
            (study, Some(Solution), Black, "", Solution),
            (study, Some(Solution), Black, "side", Variation),
            (study, Some(Solution), White, "?", Try),
            (study, None, White, "side", Try),
            (Genre::Game, Some(Solution), White, "?", Solution),
            (Genre::Game, Some(Try), Black, "!", Variation),
            (Genre::Help, Some(Solution), White, "side", Solution),
            (Genre::Help, Some(Set), Black, "", Variation),
            (Genre::Series, Some(Solution), Black, "pass", Solution),
        ];
        for (genre, parent, side, clue, expected) in cases {
            let clues = Clues {
                follows_pass: clue == "pass",
                is_side_line: clue == "side",
                is_praised: clue == "!",
                is_doubted: clue == "?",
                is_refutation: clue == "but",
                ..Clues::new(parent, side)
            };
            assert_eq!(genre.move_type(&clues), expected, "{genre:?} {clues:?}");
        }
    }
}
