//! Decides which of several alternatives follows which of those before them.

use smallvec::SmallVec;

use super::group::Typed;
use super::resolve::{FalseSigns, Resolved};
use crate::chess::{Board, SanError};

/// What each move of a group means after one parent.
pub(super) struct Row {
    pub parent: Option<usize>,
    pub board: Board,
    /// The board is only partly known, as it comes after a move with `~`.
    pub is_vague: bool,
    /// Which of the last alternatives the parent is or follows.
    pub alternative: usize,
    pub moves: SmallVec<[Result<Resolved, SanError>; 1]>,
}

/// A row, and a move of the group.
pub(super) type Pair = (usize, usize);

/// `1...a/b 2.X/Y` is a pair for a pair, unless both mate after both. `width` is how many
/// alternatives the last group that had several had.
pub(super) fn choose(rows: &[Row], group: &[Typed<'_>], width: usize) -> SmallVec<[Pair; 4]> {
    let all = (0..rows.len()).flat_map(|row| (0..group.len()).map(move |choice| (row, choice)));
    if rows.len() == 1 || group.len() == 1 {
        return all.collect();
    }
    let passes = |(row, choice): Pair, fails: fn(FalseSigns) -> bool| {
        rows[row].moves[choice].as_ref().is_ok_and(|it| rows[row].is_vague || !fails(it.false_signs))
    };
    let is_exact = |pair: Pair| passes(pair, FalseSigns::any);
    let works = |pair: Pair| passes(pair, FalseSigns::any_but_capture);
    let covers = |test: &dyn Fn(Pair) -> bool| {
        (0..rows.len()).all(|row| (0..group.len()).any(|choice| test((row, choice))))
            && (0..group.len()).all(|choice| (0..rows.len()).any(|row| test((row, choice))))
    };
    let paired = all.clone().filter(|(row, choice)| rows[*row].alternative == *choice);
    let (is_square, all_mate) = (width == group.len(), group.iter().all(|typed| typed.has("#")));
    if all_mate && all.clone().all(is_exact) {
        all.collect()
    } else if is_square && paired.clone().all(is_exact) {
        paired.collect()
    } else if !all_mate && covers(&is_exact) {
        all.filter(|pair| is_exact(*pair)).collect()
    } else if covers(&works) && (all_mate || !is_square) {
        all.filter(|pair| works(*pair)).collect()
    } else if is_square {
        paired.collect()
    } else {
        all.collect()
    }
}
