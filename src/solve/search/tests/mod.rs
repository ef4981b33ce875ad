mod brute;
mod random;

use fastrand::Rng;

use super::*;
use crate::chess::Stipulation;
use crate::chess::stipulation::Form;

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
    assert_eq!((found, solution.stop), (expected.clone(), None), "{} {stipulation}", board.fen());
    !expected.is_empty()
}

#[test]
fn every_stipulation_agrees_with_brute_force() {
    // The stipulation, the most pieces, and the number of positions.
    let cases = [
        ("#1", 16, 1500),
        ("#2", 8, 100),
        ("#3", 3, 20),
        ("=1", 7, 1500),
        ("=2", 5, 100),
        ("s#2", 9, 300),
        ("s=2", 5, 200),
        ("r#2", 7, 60),
        ("semi-r#2", 7, 60),
        ("h#0.5", 8, 100),
        ("h#1.5", 7, 80),
        ("h#2", 4, 40),
        ("h=1.5", 5, 80),
        ("h=2", 4, 40),
        ("hs#1.5", 10, 300),
        ("hs#2", 8, 80),
        ("ser-#3", 6, 60),
        ("ser-=3", 5, 60),
        ("ser-h#3", 5, 40),
        ("ser-h=3", 4, 40),
        ("ser-s#3", 8, 80),
    ];
    for (stipulation, pieces, positions) in cases {
        let mut rng = Rng::with_seed(13);
        let solved = (0..positions).filter(|_| {
            // A small table loses entries all the time.
            let settings =
                Settings { memory: if rng.bool() { 1000 } else { 1 << 20 }, ..Settings::default() };
            agrees_with_brute_force(stipulation, &random::position(&mut rng, pieces), &settings)
        });
        assert!(solved.count() > 0, "no position has a solution to {stipulation}");
    }
}
