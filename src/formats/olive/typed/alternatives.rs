//! Joins a group of alternatives to the group before it.

use super::group::Typed;
use super::resolve::Act;
use crate::chess::Board;

/// What each move of a group means after one parent.
pub(super) struct Row {
    pub parent: Option<usize>,
    pub board: Board,
    pub vague: bool,
    pub branch: usize,
    pub acts: Vec<Result<Act, String>>,
}

/// Which move follows which parent. `1...a/b 2.X/Y` is a pair for a pair, unless both mate after both.
pub(super) fn choose(rows: &[Row], group: &[Typed<'_>], width: usize) -> Vec<(usize, usize)> {
    let all: Vec<_> =
        (0..rows.len()).flat_map(|row| (0..group.len()).map(move |choice| (row, choice))).collect();
    if rows.len() == 1 || group.len() == 1 {
        return all;
    }
    let works = |&(row, choice): &(usize, usize)| {
        let (row, typed) = (&rows[row], &group[choice]);
        row.acts[choice].as_ref().is_ok_and(|act| row.vague || act.false_sign(typed, &row.board).is_none())
    };
    let working: Vec<_> = all.iter().copied().filter(works).collect();
    let paired: Vec<_> = all.iter().copied().filter(|(row, choice)| rows[*row].branch == *choice).collect();
    let (mut rows_met, mut choices_met) = (vec![false; rows.len()], vec![false; group.len()]);
    working.iter().for_each(|&(row, choice)| (rows_met[row], choices_met[choice]) = (true, true));
    let covers = rows_met.into_iter().chain(choices_met).all(|met| met);
    let duals = working.len() == all.len() && group.iter().all(|typed| typed.has("#"));
    match () {
        () if width == group.len() && !duals && (!covers || paired.iter().all(works)) => paired,
        () if covers => working,
        () => all,
    }
}
