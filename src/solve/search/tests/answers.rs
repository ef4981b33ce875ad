//! Trees, questions, limits and threads.

use super::*;

const ALL: Detail = Detail { variations: true, set_play: true, refutations: 1 };

fn board(fen: &str) -> Board {
    Board::from_fen(fen).unwrap()
}

fn plies(attacks: &[Attack]) -> Vec<String> {
    sorted(attacks.iter().map(|attack| attack.ply.to_string()))
}

/// The attacks of the least length, by brute force.
fn shortest(form: &Form, board: &Board, moves: u32) -> Vec<String> {
    let keys = brute::keys(form, board, moves);
    let least = keys.iter().map(|key| key.1).min();
    sorted(keys.iter().filter(|key| Some(key.1) == least).map(|key| key.0.to_string()))
}

fn assert_is_true(form: &Form, before: &Board, attack: &Attack) {
    let (board, left, place) = (before.play(attack.ply), attack.length - 1, before.fen());
    let defences = brute::defences(form, &board);
    let refutations: Vec<_> =
        defences.iter().copied().filter(|&ply| brute::refutes(form, &board.play(ply), left)).collect();
    assert_eq!(attack.refutations, refutations, "{place}");
    if left == 0 {
        assert_eq!(
            attack.defences.iter().map(|defence| defence.ply).collect::<Vec<_>>(),
            defences,
            "{place}"
        );
        return;
    }
    let threats = if board.in_check() { Vec::new() } else { shortest(form, &board.pass(), left) };
    assert_eq!(attack.is_zugzwang, threats.is_empty() && !board.in_check(), "{place}");
    assert_eq!(plies(&attack.threats), threats, "{place}");
    for ply in defences.into_iter().filter(|ply| !refutations.contains(ply)) {
        let after = board.play(ply);
        let works = |threat: &&Attack| {
            brute::attacks(form, &after).contains(&threat.ply)
                && brute::succeeds(form, &after, threat.ply, threat.length)
        };
        let allowed = attack.threats.iter().filter(works).count();
        match attack.defences.iter().find(|defence| defence.ply == ply) {
            None => assert!(allowed > 0 && allowed == threats.len(), "{place}: {ply} is missing"),
            Some(defence) => {
                assert_eq!(defence.allows_threat, allowed > 0, "{place}");
                assert_eq!(plies(&defence.continuations), shortest(form, &after, left), "{place}");
                defence.continuations.iter().for_each(|next| assert_is_true(form, &after, next));
            }
        }
    }
}

#[test]
fn trees_and_questions_agree_with_brute_force() {
    let (mut rng, mut attacks) = (Rng::with_seed(5), 0);
    for stipulation in ["#2", "=2", "r#2", "semi-r#2"].repeat(4) {
        let form = form(stipulation);
        let ending = random::ending(&mut rng, &form, 4);
        let mut search = search(stipulation, &Settings::default());
        let solution = search.solve(&ending, ALL);
        for attack in solution.keys.iter().chain(&solution.tries) {
            assert_is_true(&form, &ending, attack);
            let length = Some(attack.length).filter(|_| attack.refutations.is_empty());
            assert_eq!(search.length_of(&ending, attack.ply, 2), Ok(length));
            assert_eq!(search.refutations(&ending.play(attack.ply), 1).as_ref(), Ok(&attack.refutations));
            attacks += 1;
        }
        assert_eq!(plies(&search.continuations(&ending, 2).unwrap()), plies(&solution.keys));
    }
    assert!(attacks > 30);
}

#[test]
fn set_play_and_tries_are_given_on_request() {
    let board = board("7k/8/6K1/8/8/8/8/R7 w");
    let solution = search("#2", &Settings::default()).solve(&board, ALL);
    assert_eq!((solution.keys[0].ply.to_string(), solution.keys[0].length), ("a1a8".into(), 1));
    assert_eq!(plies(&solution.tries), ["a1f1", "a1g1", "a1h1", "g6h6"]);
    let [set] = &solution.set_play[..] else { panic!("one defence is set") };
    assert_eq!((set.ply.to_string(), plies(&set.continuations)), ("h8g8".into(), vec!["a1a8".into()]));

    let solution = search("h#1", &Settings::default()).solve(&board.pass(), ALL);
    assert_eq!(
        [&solution.lines[0], &solution.set_lines[0]].map(|line| spelled(&line.moves)),
        ["h8g8 a1a8", "a1a8"]
    );
}

#[test]
fn a_search_that_stops_says_why() {
    let board = board("7k/8/6K1/8/8/8/8/R7 w");
    let default = Settings::default;
    let cases = [
        ("#2", Settings { deadline: Some(Instant::now()), ..default() }, Stop::Timeout, false),
        ("#2", Settings { cancel: Some(Arc::new(true.into())), ..default() }, Stop::Cancelled, false),
        ("#2", Settings { max_solutions: 3, ..default() }, Stop::TooManySolutions, false),
        ("ser-#3", Settings { max_solutions: 3, ..default() }, Stop::TooManySolutions, false),
        ("#2", Settings { max_moves: 3, ..default() }, Stop::TreeTooLarge, true),
    ];
    for (stipulation, settings, stop, has_all) in cases {
        let solution = search(stipulation, &settings).solve(&board, ALL);
        assert_eq!((solution.stop, solution.has_all_solutions), (Some(stop), has_all));
    }
    let checked = Board::from_fen("R6k/8/6K1/8/8/8/8/8 w").unwrap();
    assert_eq!(search("#1", &default()).solve(&checked, ALL).stop, Some(Stop::IllegalCheck));
}

#[test]
fn threads_and_memory_change_no_answer() {
    for (stipulation, fen) in [
        ("#3", "7k/8/8/5K2/8/8/8/R7 w"),
        ("h#3", "8/7k/8/8/3K4/8/8/R7 b"),
        ("ser-h=4", "1k6/1p6/8/8/8/8/1Q6/K7 b"),
    ] {
        let solve = |threads, memory| {
            search(stipulation, &Settings { threads, memory, ..Settings::default() }).solve(&board(fen), ALL)
        };
        let alone = solve(1, 1 << 20);
        assert_eq!((alone.stop, alone.keys.len() + alone.lines.len() > 0), (None, true), "{stipulation}");
        assert!(solve(3, 1 << 20) == alone && solve(2, 1 << 14) == alone, "{stipulation}");
    }
}

#[test]
fn other_stipulations_are_declined() {
    for stipulation in ["h==2", "exact-h#2", "2->ser-h#3", "pser-h#3", "hr#2", "dia5", "#126", "ser-#251"] {
        assert_eq!(Task::new(&form(stipulation)), None, "{stipulation}");
    }
}

#[test]
fn a_series_ends_once_mate_is_compelled() {
    let solution = search("ser-s#3", &Settings::default()).solve(&board("8/8/8/8/4Qq2/6pk/7p/7K w"), ALL);
    // The count is Popeye's.
    assert_eq!(solution.lines.len(), 137);
    assert_eq!(
        (spelled(&solution.lines[0].moves), spelled(&solution.lines[0].forced)),
        ("e4f4".into(), "g3g2".into())
    );
}
