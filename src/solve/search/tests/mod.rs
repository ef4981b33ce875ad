mod answers;
mod brute;
pub(super) mod random;

use fastrand::Rng;

use super::*;
use crate::chess::Stipulation;
use crate::chess::stipulation::{Form, Goal, Play};
use crate::model::PieceKind;

fn form(text: &str) -> Form {
    text.parse::<Stipulation>().unwrap().form().unwrap().clone()
}

fn search(stipulation: &str, settings: &Settings) -> Search {
    Search::new(Task::new(&form(stipulation)).unwrap(), settings)
}

fn spelled(line: &[Ply]) -> String {
    line.iter().map(Ply::to_string).collect::<Vec<_>>().join(" ")
}

fn sorted(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut texts: Vec<_> = texts.collect();
    texts.sort();
    texts
}

/// Compares the keys or lines with those of brute force, and returns whether there are any.
fn agrees_with_brute_force(stipulation: &str, board: &Board, settings: &Settings) -> bool {
    let form = form(stipulation);
    let solution = search(stipulation, settings).solve(board, Detail::default());
    let keys = solution.keys.iter().map(|key| format!("{} in {}", key.ply, key.length));
    let found = sorted(keys.chain(solution.lines.iter().map(|line| spelled(&line.moves))));
    let expected = if Task::new(&form).unwrap().has_keys() {
        let keys = brute::keys(&form, board, form.length.unwrap().moves);
        sorted(keys.iter().map(|(ply, length)| format!("{ply} in {length}")))
    } else {
        sorted(brute::lines(&form, board).iter().map(|line| spelled(line)))
    };
    let difference = found.iter().zip(&expected).find(|(found, expected)| found != expected);
    let outcome = (difference, found.len(), solution.stop);
    assert_eq!(outcome, (None, expected.len(), None), "{} {stipulation}", board.fen());
    !expected.is_empty()
}

/// Selfmates in one, which are too rare to find by chance in a test.
const SELFMATES: [&str; 8] = [
    "8/2b5/8/1B2Q3/8/1k6/2q5/K3K2R w K -",
    "8/8/8/8/P1B5/1K6/3q2p1/k1BR4 b - -",
    "K7/3q4/k7/4rR2/2N5/5Q2/8/8 b - -",
    "8/8/5Q2/7n/8/5qN1/2b5/4K1k1 b - -",
    "8/8/8/8/8/5B2/5pnQ/5kQK b - -",
    "8/6N1/8/8/4nqQ1/7K/4q3/2b4k w - -",
    "7k/7P/5nPK/3B1q2/8/8/8/8 b - -",
    "8/8/4Q3/8/7p/k1P5/p4q2/K1b5 w - -",
];

/// Each case is a stipulation, the most pieces, a number of endings, and of problems from each.
fn hold_to_brute_force(cases: &[(&str, usize, usize, usize)]) {
    for &(stipulation, pieces, endings, problems) in cases {
        let (mut rng, form, mut solved) = (Rng::with_seed(13), form(stipulation), 0);
        for selfmate in SELFMATES.iter().cycle().take(endings) {
            let ending = match (form.play, form.goal) {
                (Play::SelfPlay | Play::HelpSelf, Goal::Mate) => Board::from_fen(selfmate).unwrap(),
                _ => random::ending(&mut rng, &form, pieces),
            };
            let mut boards = vec![random::position(&mut rng, pieces)];
            boards.extend((0..problems).map(|_| random::problem(&mut rng, &form, &ending)));
            for board in boards {
                // A small table loses entries all the time.
                let memory = if rng.bool() { 1000 } else { 1 << 20 };
                let settings = Settings { memory, max_solutions: usize::MAX, ..Settings::default() };
                solved += usize::from(agrees_with_brute_force(stipulation, &board, &settings));
            }
        }
        assert!(solved > 0, "no position has a solution to {stipulation}");
    }
}

#[test]
fn direct_play_agrees_with_brute_force() {
    hold_to_brute_force(&[
        ("#1", 16, 200, 1),
        ("#2", 8, 20, 2),
        ("#3", 2, 3, 2),
        ("=1", 7, 100, 1),
        ("=2", 5, 20, 2),
    ]);
}

#[test]
fn self_and_reflex_play_agree_with_brute_force() {
    hold_to_brute_force(&[
        ("s#1", 9, 8, 1),
        ("s#2", 6, 8, 5),
        ("s=2", 4, 2, 10),
        ("r#2", 5, 5, 2),
        ("semi-r#2", 5, 5, 2),
    ]);
}

#[test]
fn help_play_agrees_with_brute_force() {
    hold_to_brute_force(&[
        ("h#0.5", 8, 20, 1),
        ("h#1.5", 5, 12, 1),
        ("h#2", 3, 4, 1),
        ("h=1.5", 4, 12, 1),
        ("h=2", 3, 4, 1),
        ("hs#1.5", 6, 8, 2),
        ("hs#2", 3, 3, 1),
    ]);
}

#[test]
fn series_play_agrees_with_brute_force() {
    hold_to_brute_force(&[
        ("ser-#3", 4, 6, 1),
        ("ser-=3", 3, 6, 1),
        ("ser-h#3", 3, 4, 1),
        ("ser-h=3", 3, 4, 1),
        ("ser-s#3", 3, 3, 1),
    ]);
}

/// Holds the three shortcuts of the board to trying every move, in positions a move or two before the end.
fn check_last_moves(seed: u64, finales: usize) -> [usize; 3] {
    let (mut rng, mut counts) = (Rng::with_seed(seed), [0; 3]);
    let is_over =
        |board: &Board, in_check| board.in_check() == in_check && board.legal_moves().next().is_none();
    let (mut finale, mut selfmate) = (Board::default(), Board::default());
    for done in 0..finales {
        if done % 50 == 0 {
            let is_finale =
                |board: &Board| !board.has_legal_move() && !board.kind(PieceKind::King).is_empty();
            finale = std::iter::repeat_with(|| random::position(&mut rng, 8)).find(is_finale).unwrap();
            selfmate = Board::from_fen(SELFMATES[done / 50 % SELFMATES.len()]).unwrap();
        }
        finale = random::vary_finale(&mut rng, &finale);
        let mut boards = vec![random::position(&mut rng, 20), finale, random::vary(&mut rng, &selfmate)];
        for start in [1, 3] {
            boards.extend(
                boards.get(start).and_then(|after| random::retract(&mut rng, after)).map(|step| step.0),
            );
        }
        for board in
            boards.into_iter().filter(|board| board.check_on(board.status.to_move.opponent()).is_none())
        {
            let after = || board.legal_moves().map(|ply| board.play(ply));
            let must_mate = |after: Board| {
                after.legal_moves().next().is_some()
                    && after.legal_moves().all(|ply| is_over(&after.play(ply), true))
            };
            let expected = [
                after().any(|after| is_over(&after, true)),
                after().any(|after| is_over(&after, false)),
                after().any(must_mate),
            ];
            assert_eq!(
                [board.can_mate(), board.can_stalemate(), board.can_compel_mate()],
                expected,
                "{}",
                board.fen()
            );
            counts = std::array::from_fn(|at| counts[at] + usize::from(expected[at]));
            selfmate = if expected[2] { board } else { selfmate };
        }
    }
    counts
}

#[test]
fn the_last_move_is_found_as_by_trying_all() {
    assert!(check_last_moves(1, 600).iter().all(|&count| count > 50));
}

/// For a change to the shortcuts: `cargo test --release --lib search -- --ignored`.
#[test]
#[ignore = "slow"]
fn the_last_move_is_found_in_a_million_positions() {
    assert!(check_last_moves(2, 200_000).iter().all(|&count| count > 10_000));
}
