//! YACPDB's comments that say how much of a move's departure to show: `{display-departure-file}`.

use crate::chess::{Board, Ply, San};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DisplayHint {
    File,
    Rank,
    Square,
}

impl DisplayHint {
    pub fn parse(word: &str) -> Option<Self> {
        match word.strip_prefix("display-departure-")? {
            "file" => Some(Self::File),
            "rank" => Some(Self::Rank),
            "square" => Some(Self::Square),
            _ => None,
        }
    }

    /// The first hint in a move's text.
    pub(super) fn of(text: &str) -> Option<Self> {
        text.split_whitespace().find_map(Self::parse)
    }

    /// A legal move as the hint wants it. It is never left ambiguous, and a pawn keeps its usual short form.
    pub(super) fn apply(self, board: &Board, ply: Ply) -> San {
        let (short, long) = (San::short(board, ply), San::long(board, ply));
        let hinted = match self {
            Self::Square => return long,
            _ if long.piece.is_none() => return short,
            Self::File => San { rank: None, ..long },
            Self::Rank => San { file: None, ..long },
        };
        if hinted.matches(board).count() == 1 { hinted } else { long }
    }
}
