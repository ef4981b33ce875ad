//! Popeye's commands and phrases, in its three languages. Everything is kept in English once it has been read.

use crate::chess::catalogue::{Language, Table, starts_with};
use crate::model::PieceColor;

pub(crate) static COLORS: Table = Table::new(include_str!("tables/colors.txt"));
pub(crate) static COMMANDS: Table = Table::new(include_str!("tables/commands.txt"));
pub(super) static TWINNINGS: Table = Table::new(include_str!("tables/twinnings.txt"));

/// What Popeye prints around the moves.
pub(crate) struct Phrases {
    pub but: &'static str,
    pub threat: &'static str,
    pub zugzwang: &'static str,
    /// Under a defence, when only the play after the key is shown.
    pub refutes: &'static str,
    pub finished: &'static str,
    /// How the lines begin that close an unfinished search, in new and old releases.
    pub partial: &'static [&'static str],
    /// How the remarks begin that follow a move which Popeye cannot judge.
    pub undecided: &'static [&'static str],
    /// How the lines begin that report a fault in the input, or a problem that is not solved.
    pub complaints: &'static [&'static str],
}

const PHRASES: [Phrases; 3] = [
    Phrases {
        but: "but",
        threat: "threat:",
        zugzwang: "zugzwang.",
        refutes: "refutes.",
        finished: "solution finished",
        partial: &["Partial solution", "solving interrupted", "Abort by signal"],
        undecided: &["cannot decide", "Can't decide"],
        complaints: &[
            "input-error:",
            "offending item:",
            "fatal error:",
            "problem ignored",
            "King capture detected",
        ],
    },
    Phrases {
        but: "Aber",
        threat: "Drohung:",
        zugzwang: "Zugzwang.",
        refutes: "Widerlegt.",
        finished: "Loesung beendet",
        partial: &["Partielle Loesung", "Bearbeitung abgebrochen", "Abbruch durch Signal"],
        undecided: &["kann nicht entscheiden"],
        complaints: &[
            "Eingabe-Fehler:",
            "Stoerende Eingabe:",
            "Fataler Fehler:",
            "Problem uebersprungen",
            "Schlag eines Koenigs detektiert",
        ],
    },
    Phrases {
        but: "mais",
        threat: "menace:",
        zugzwang: "blocus.",
        refutes: "Refute.",
        finished: "solution terminee",
        partial: &["solution partielle", "solution interrompue", "Termination par signal"],
        undecided: &["on ne peut pas"],
        complaints: &[
            "erreur d'entree:",
            "element d'offenser:",
            "erreur fatale:",
            "probleme ignoree",
            "Capture de roi detectee",
        ],
    },
];

impl Phrases {
    pub fn closes(&self, line: &str) -> bool {
        starts_with(line.trim_start(), self.finished) || self.closes_early(line)
    }

    pub fn closes_early(&self, line: &str) -> bool {
        self.partial.iter().any(|start| starts_with(line.trim_start(), start))
    }

    pub fn complains(&self, line: &str) -> bool {
        self.complaints.iter().any(|start| starts_with(line, start))
    }
}

impl Language {
    pub(crate) fn phrases(self) -> &'static Phrases {
        &PHRASES[self as usize]
    }

    /// The colour that a word names, perhaps cut short.
    pub(crate) fn color(self, word: &str) -> Option<PieceColor> {
        COLORS.abbreviated(word, self)?.english().to_lowercase().parse().ok()
    }

    /// The colour that a move writes as this letter.
    pub(super) fn color_of_letter(self, letter: char) -> Option<PieceColor> {
        let letter = letter.to_ascii_uppercase();
        COLORS
            .rows()
            .iter()
            .find(|row| row.word(self).starts_with(letter))?
            .english()
            .to_lowercase()
            .parse()
            .ok()
    }
}
