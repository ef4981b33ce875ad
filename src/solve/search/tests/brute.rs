//! A plain search with no table, no ordering and no bound, written from the definitions alone.

use crate::chess::stipulation::{Form, Goal, Play};
use crate::chess::{Board, Ply};

fn reached(form: &Form, board: &Board) -> bool {
    board.in_check() == (form.goal == Goal::Mate) && board.legal_moves().next().is_none()
}

/// The legal moves, or only those that reach the goal if the side has that duty and any does.
fn allowed(form: &Form, board: &Board, has_duty: bool) -> Vec<Ply> {
    let due: Vec<_> =
        board.legal_moves().filter(|&ply| has_duty && reached(form, &board.play(ply))).collect();
    if due.is_empty() { board.legal_moves().collect() } else { due }
}

pub fn attacks(form: &Form, board: &Board) -> Vec<Ply> {
    allowed(form, board, form.play == Play::Reflex)
}

pub fn defences(form: &Form, board: &Board) -> Vec<Ply> {
    allowed(form, board, matches!(form.play, Play::Reflex | Play::SemiReflex))
}

pub fn refutes(form: &Form, after: &Board, left: u32) -> bool {
    let has_lost = form.play != Play::Direct && reached(form, after);
    !has_lost && (left == 0 || !attacks(form, after).iter().any(|&ply| succeeds(form, after, ply, left)))
}

pub fn succeeds(form: &Form, board: &Board, attack: Ply, moves: u32) -> bool {
    let after = board.play(attack);
    if form.play == Play::Direct && (moves == 1 || reached(form, &after)) {
        return reached(form, &after);
    }
    let defences = defences(form, &after);
    !defences.is_empty() && !defences.iter().any(|&ply| refutes(form, &after.play(ply), moves - 1))
}

/// Each key with its length.
pub fn keys(form: &Form, board: &Board, moves: u32) -> Vec<(Ply, u32)> {
    let length = |ply| (1..=moves).find(|&length| succeeds(form, board, ply, length));
    attacks(form, board).into_iter().filter_map(|ply| Some((ply, length(ply)?))).collect()
}

/// The lines of help and series play, without a last move that is forced.
pub fn lines(form: &Form, board: &Board) -> Vec<Vec<Ply>> {
    let length = form.length.unwrap();
    let plies = match (form.series, form.play) {
        (Some(_), _) => length.moves,
        (None, Play::Help) => 2 * length.moves + u32::from(length.half),
        (None, _) => 2 * length.moves + u32::from(length.half) - 1,
    };
    let mut lines = Vec::new();
    walk(form, board, plies, &mut Vec::new(), &mut lines);
    lines
}

fn walk(form: &Form, board: &Board, plies: u32, line: &mut Vec<Ply>, lines: &mut Vec<Vec<Ply>>) {
    for ply in board.legal_moves() {
        let after = board.play(ply);
        line.push(ply);
        match (form.series, form.play) {
            (None, _) if plies.is_multiple_of(2) => {}
            (Some(_), Play::Help) => {
                let ends = after.legal_moves().filter(|&reply| reached(form, &after.play(reply)));
                lines.extend(ends.map(|reply| [&line[..], &[reply]].concat()));
            }
            (_, Play::Direct | Play::Help) => lines.extend(reached(form, &after).then(|| line.clone())),
            _ => lines.extend(succeeds(form, board, ply, 1).then(|| line.clone())),
        }
        if plies > 1 && form.series.is_none() {
            walk(form, &after, plies - 1, line, lines);
        } else if plies > 1
            && !after.in_check()
            && !(form.play == Play::SelfPlay && succeeds(form, board, ply, 1))
        {
            walk(form, &after.pass(), plies - 1, line, lines);
        }
        line.pop();
    }
}
