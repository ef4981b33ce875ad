//! What a twin's conditions say about Popeye's way of printing.
//!
//! No rule is played here. But `[+wPa2]` may be a piece reborn or a new one, and `Qa1*a4-a5` a
//! locust's capture or a capture and a move, and only the names of the conditions tell which.

use crate::popeye::language::PROPERTIES;
use crate::popeye::{Language, Properties, Solution};

pub(super) struct Hints {
    pub language: Language,
    /// Whether every letter of a piece was printed, so that a missing one means something.
    pub is_exact: bool,
    /// The properties that an ambiguous letter probably stands for.
    pub likely: Properties,
    /// Captured pieces come back.
    pub rebirths: bool,
    /// They come back one move later.
    pub late_rebirths: bool,
    /// They come back with a later capture.
    pub waiting_rebirths: bool,
    /// They come back where they were lost.
    pub ghosts: bool,
    /// A new pawn appears behind a piece that leaves.
    pub sentinels: bool,
    /// A captured piece appears behind its captor.
    pub exchanges: bool,
    /// A piece that appears on another removes it without a word.
    pub silent_removals: bool,
    /// A piece moves on after capturing, without being a locust.
    pub moves_after_capture: bool,
    /// A side may move the other side's pieces.
    pub borrowed_pieces: bool,
    /// A king that appears has not been on the board before.
    pub new_kings: bool,
    /// The board turns, and the output does not say so.
    pub revolves: bool,
}

impl Hints {
    pub fn of(conditions: &[String], properties: Properties, solution: &Solution) -> Self {
        let text = conditions.join("\n").to_ascii_lowercase();
        let any = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
        let named =
            PROPERTIES.words(Language::English).filter(|name| text.contains(&name.to_ascii_lowercase()));
        Self {
            language: solution.language,
            is_exact: solution.printed,
            likely: named
                .filter_map(|name| Properties::named(name, Language::English))
                .fold(properties, Properties::with),
            rebirths: any(&["circe", "pwc", "april", "parrain", "ghost", "haunted"]),
            late_rebirths: any(&["parrain", "lastmove"]),
            waiting_rebirths: any(&["waitcapture"]),
            ghosts: any(&["ghost", "haunted", "volcanic", "parachute", "capturesquare"]),
            sentinels: any(&["sentinelles"]),
            exchanges: any(&["pwc"]),
            silent_removals: solution.printed || any(&["assassin", "volcanic", "parachute"]),
            moves_after_capture: text
                .lines()
                .any(|line| line.starts_with("take&make") || line.starts_with("seriescapture")),
            borrowed_pieces: any(&["inchess"]),
            new_kings: any(&["republican"]),
            revolves: any(&["actuatedrevolving"]),
        }
    }
}
