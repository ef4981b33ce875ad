use fastrand::Rng;

use super::*;
use crate::chess::Ply;
use crate::model::PieceKind;
use crate::solve::search::tests::random;

/// Takes back a move for each of `sides`, and returns the position with the moves in their order.
fn history(rng: &mut Rng, finale: &Board, sides: &[Side]) -> Option<(Board, Vec<(Side, Ply)>)> {
    let (mut board, mut line) = (*finale, Vec::new());
    for &side in sides {
        let (before, ply) = random::retract(rng, &board.with_turn(side.opponent()))?;
        board = before;
        line.insert(0, (side, ply));
    }
    // Rights that were taken for granted on the way back may be lost on the way forward.
    let end = line.iter().try_fold(board, |board, &(side, ply)| {
        let board = if board.status.to_move == side { board } else { board.pass() };
        board.is_legal(ply).then(|| board.play(ply))
    })?;
    (!end.has_legal_move()).then_some((board, line))
}

/// Follows a line that reaches the goal, and asserts that the bound gives up none of its positions.
fn assert_kept(nets: &mut Nets, start: &Board, line: &[(Side, Ply)], winner: Side) {
    let (mut board, mut live) = (*start, Live::ANY);
    for (done, &(side, ply)) in line.iter().enumerate() {
        board = if board.status.to_move == side { board } else { board.pass() };
        let moves = |of| line[done..].iter().filter(|&&(side, _)| side == of).count() as u8;
        let time = Time { winner, winner_moves: moves(winner), loser_moves: moves(winner.opponent()) };
        let place = || {
            format!(
                "{} {:?}",
                board.fen(),
                line[done..].iter().map(|step| step.1.to_string()).collect::<Vec<_>>()
            )
        };
        live = nets.enter(&board, time, &live).unwrap_or_else(|| panic!("no net: {}", place()));
        assert!(nets.confirm(&board, time, &mut live), "no plan: {}", place());
        let wanted = nets.wanted(&board, time, &live).of(board.kind_at(ply.from).unwrap_or(PieceKind::Pawn));
        assert!(wanted.has(ply.to), "not wanted: {}", place());
        board = board.play(ply);
    }
    nets.leave(&Live::ANY);
}

/// Checks lines that end in `finales` positions, and returns how many there were.
fn check_lines(seed: u64, aim: Aim, finales: usize) -> usize {
    let (mut rng, mut nets, mut lines) = (Rng::with_seed(seed), Nets::new(aim, 1 << 16), 0);
    let mut finale = Board::default();
    for done in 0..finales {
        let mut wants_another = done % 50 == 0;
        while wants_another {
            finale = random::position(&mut rng, 6);
            finale.status.en_passant = None;
            wants_another =
                !aim.is_reached(&finale) || finale.pieces(finale.status.to_move, PieceKind::King).len() != 1;
        }
        finale = random::vary_finale(&mut rng, &finale);
        let (loser, winner) = (finale.status.to_move, finale.status.to_move.opponent());
        for shape in [[winner, loser], [winner, loser], [loser; 2], [winner; 2]] {
            let longest = rng.usize(2..14);
            let earlier = shape.into_iter().cycle().skip(1).take(rng.usize(1..longest));
            let sides: Vec<_> = [winner].into_iter().chain(earlier).collect();
            if let Some((start, line)) = history(&mut rng, &finale, &sides) {
                assert_kept(&mut nets, &start, &line, winner);
                lines += 1;
            }
        }
    }
    lines
}

#[test]
fn no_line_to_a_mate_is_given_up() {
    assert!(check_lines(1, Aim::Mate, 400) > 400);
}

#[test]
fn no_line_to_a_stalemate_is_given_up() {
    assert!(check_lines(1, Aim::Stalemate, 400) > 400);
}

/// For a change to the bound: `cargo test --release --lib nets -- --ignored`.
#[test]
#[ignore = "slow"]
fn no_line_among_many_is_given_up() {
    for aim in [Aim::Stalemate, Aim::Mate] {
        assert!(check_lines(2, aim, 50_000) > 25_000);
    }
}
