//! What a search finds.

use crate::chess::Ply;

/// Why a search gave no complete answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Timeout,
    Cancelled,
    /// There are more than `Settings::max_solutions`.
    TooManySolutions,
    /// The tree has more than `Settings::max_moves`.
    TreeTooLarge,
    /// The side that is not to move is in check, so nothing was searched.
    IllegalCheck,
}

/// Forced play fills `keys`, `tries` and `set_play`. Help and series play fill the lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Solution {
    /// The shortest first.
    pub keys: Vec<Attack>,
    pub tries: Vec<Attack>,
    pub set_play: Vec<Defence>,
    /// The shortest first.
    pub lines: Vec<Line>,
    /// The lines of help play without its first half-move.
    pub set_lines: Vec<Line>,
    /// Whether `keys` or `lines` is complete, even if the search stopped later.
    pub has_all_solutions: bool,
    /// Why something is missing. What is there is true all the same.
    pub stop: Option<Stop>,
}

/// A key, a try, a threat or a continuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attack {
    pub ply: Ply,
    /// The attacker's moves against the best defence, with this one. A try has the stipulated number.
    pub length: u32,
    /// The shortest attacks that would follow if the defender could pass. A check has none.
    pub threats: Vec<Attack>,
    /// Whether the play goes on with neither a check nor a threat.
    pub is_zugzwang: bool,
    /// Every defence but the refutations and those that allow all the threats.
    pub defences: Vec<Defence>,
    /// Only a try has any.
    pub refutations: Vec<Ply>,
}

impl Attack {
    pub(super) fn new(ply: Ply, length: u8) -> Self {
        let (threats, defences, refutations) = (Vec::new(), Vec::new(), Vec::new());
        Self { ply, length: length.into(), threats, is_zugzwang: false, defences, refutations }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Defence {
    pub ply: Ply,
    /// Whether it parries only some of several threats.
    pub allows_threat: bool,
    /// All the shortest, so that several are a dual. None if the defence itself reaches the goal.
    pub continuations: Vec<Attack>,
}

/// One solution of help or series play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub moves: Vec<Ply>,
    /// In `hs#` and `ser-s#`: the moves that are then left, each of which reaches the goal.
    pub forced: Vec<Ply>,
}
