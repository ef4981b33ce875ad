//! What a twin's conditions say about Popeye's way of printing.
//!
//! No rule is played here. But `[+wPa2]` may be a piece reborn or a new one, and `Qa1*a4-a5` a
//! locust's capture or a capture and a move, and only the names of the conditions tell which.

use crate::chess::catalogue::{Language, Properties, Trait, Traits};
use crate::popeye::Solution;

pub(super) struct Hints {
    pub language: Language,
    /// Whether every letter of a piece was printed, so that a missing one means something.
    pub is_exact: bool,
    /// The properties that an ambiguous letter probably stands for.
    pub likely: Properties,
    traits: Traits,
}

impl Hints {
    pub fn of(conditions: &[String], traits: Traits, properties: Properties, solution: &Solution) -> Self {
        Self {
            language: solution.language,
            is_exact: solution.printed,
            likely: properties.with(Properties::mentioned_in(conditions)),
            traits,
        }
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.has(wanted)
    }
}
