//! Verdicts and solutions of the built-in solver, through the library.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use problemkit::formats::{Entry, Format, Reader, Writer};
use problemkit::model::{CorrectnessState, Problem};
use problemkit::solve::{Options, Solver, Soundness, solve, test};

/// A two-mover with one key, 1.Rh1, and no duals.
const TAVERNER: &str = "white: [Kg2, Qh5, Rf1, Rh2, Bg1, Bh7, Sc1, Sc7, Pe2, Pf3], \
                        black: [Kf4, Re8, Rf8, Bd8, Bg8, Pc4, Pc5]";
const VARIATIONS: &str = "1...Rxe2+ 2.Sxe2# 1...Re3 2.Bh2# 1...Re4 2.fxe4# 1...Re5 2.Qg4# 1...Re6/Rf7/Bxh7 2.Sd5# \
                          1...Re7/Rf6/Bxc7 2.Rh4# 1...Rf5 2.Qxf5# 1...Bh4 2.Rxh4# 1...Bf6/Bf7 2.Qf5# \
                          1...Be7/Be6 2.e3# 1...Bd5 2.Sxd5# 1...c3 2.Sd3#";
/// A two-mover with the keys 1.Qc6 and 1.Qd5.
const TWO_KEYS: &str = "white: [Ke7, Qh1, Ra2, Sb6], black: [Kb4, Pd2, Pg7]";
/// A two-mover in which nothing parries the threat of 1.Qg2.
const THREAT: &str = "white: [Kb7, Qd5, Rd7, Sc2], black: [Kh4, Pb6, Pg6]";
/// A helpmate in two with three solutions.
const HELP: &str = "white: [Kf5, Ra1], black: [Kf8]";
const ROOK: &str = "white: [Kc6, Rh1], black: [Kb8]";

fn options() -> Options {
    with(|_| ())
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    options.solver = Solver::Builtin;
    change(&mut options);
    options
}

fn read(text: &str) -> Entry {
    Reader::new(text.as_bytes(), problemkit::Options::default()).unwrap().next().unwrap().unwrap()
}

fn olive(pieces: &str, stipulation: &str, rest: &str) -> Problem {
    let entry = read(&format!("algebraic: {{{pieces}}}\nstipulation: \"{stipulation}\"\n{rest}\n"));
    assert_eq!(entry.findings, [], "{rest}");
    entry.problem.unwrap()
}

fn findings(problem: &Problem) -> Vec<String> {
    test(problem, &options()).findings().iter().map(|it| format!("{}: {}", it.code(), it.message())).collect()
}

fn codes(problem: &Problem) -> String {
    test(problem, &options()).findings().iter().map(|it| it.code()).collect::<Vec<_>>().join(" ")
}

#[test]
fn solutions_are_counted_against_the_intention() {
    let lines = "solution: 1.Kg8 Kg6 2.Kh8 Ra8# 1.Ke8 Kf6 2.Kf8 Ra8# 1.Kg8 Kf6 2.Kf8 Ra8#";
    for (pieces, stipulation, rest, expected) in [
        (THREAT, "#2", "", ""),
        (THREAT, "#1", "", "unsolvable"),
        (THREAT, "#2", "intended-solutions: 2", "unsolvable"),
        (THREAT, "#2", "solution: 1.Qa2!", "wrong-key"),
        (THREAT, "#2", "solution: 1.Qa2! 1.Qg2!", "wrong-key"),
        (THREAT, "#2", "options: [HalfDuplex]", "unsolvable"),
        (THREAT, "#2", "options: [Duplex]", "unsolvable"),
        (THREAT, "#2", "twins: {b: Remove d7}", "unsolvable"),
        (THREAT, "+", "", "untested"),
        (THREAT, "#2", "options: [Circe]", "untested"),
        (THREAT, "#2", "options: [Quodlibet]", "untested"),
        (THREAT, "ser-x2", "", "untested"),
        (TWO_KEYS, "#2", "", "cooked"),
        (TWO_KEYS, "#2", "options: [MaxSolutions 1]", "cooked"),
        (TWO_KEYS, "#2", "intended-solutions: 2", ""),
        (TWO_KEYS, "#2", "solution: 1.Qc6! 1.Qd5!", ""),
        (TWO_KEYS, "#2", "solution: 1.Qc6! 1.Qc6!", "cooked"),
        (TWO_KEYS, "#2", "solution: 1.Qc6! 1.Qd5! {cook}", "cooked"),
        (TWO_KEYS, "#2", "solution: 1.Qc6! 1.Qd5!\nintended-solutions: 1", "cooked"),
        (ROOK, "#3", "", "cooked short-solution"),
        ("white: [Kc6, Rb1], black: [Kb8]", "#2", "", "unsolvable"),
        (HELP, "h#2", "", "cooked"),
        (HELP, "h#2", lines, ""),
        (HELP, "h#2 3.1.1.1", "", ""),
        (HELP, "h#2", "solution: 1.Kg8 Kg6 2.Kh8 Ra7", "cooked wrong-key"),
        ("white: [Kb6, Pg7], black: [Ka8]", "h#1", "", ""),
        ("white: [Kb6, Pg7], black: [Ka8]", "h#1", "solution: 1.Kb8 g8=R#", ""),
        ("white: [Kb6, Pg7], black: [Ka8]", "#1", "", "cooked"),
        ("white: [Kb6, Rh1], black: [Kd8]", "ser-h#2", "solution: 1.Kc8 2.Kb8 Rh8#", ""),
        ("white: [Kb6, Rh1], black: [Kd8]", "ser-h#3", "intended-solutions: 3", "short-solution"),
        (ROOK, "h#2", "options: [WhiteToPlay]\nintended-solutions: 11", ""),
        (ROOK, "h#1.5", "intended-solutions: 11", ""),
    ] {
        assert_eq!(codes(&olive(pieces, stipulation, rest)), expected, "{pieces} {stipulation} {rest}");
    }
}

#[test]
fn findings_name_the_moves() {
    let whole = format!("1.Rh1! {VARIATIONS}");
    for (pieces, solution, expected) in [
        (TWO_KEYS, "1.Qc6!", "cooked: there are 2 keys, and 1 is intended: 1.Qd5 also solves"),
        (TAVERNER, "1.Rh3!", "wrong-key: 1.Rh3 does not solve: it is refuted by 1...Bg5"),
        (TAVERNER, &format!("{whole} 1...Bg5 2.Qh2#"), ""),
        (TAVERNER, &whole, "missing-defence: after 1.Rh1 the solution leaves out 1...Bg5 (2.Qh2#)"),
        (TAVERNER, &format!("{whole} 1...B~ 2.Qh2#"), ""),
        (TAVERNER, &format!("{whole} 1...Bg5 2.Qh3"), "missing-defence: 2.Qh3 fails to "),
        (TAVERNER, &whole.replace("Be7/Be6", "Be7{(Bg5)}/Be6"), ""),
        (TAVERNER, "1.Rh3? Bg5! 1.Rh1!", ""),
        (
            TAVERNER,
            "1.Rh3? Bh4! 1.Rh1!",
            "wrong-refutation: 1...Bh4 does not refute 1.Rh3, since 2.Rxh4# answers it: it is refuted by 1...Bg5",
        ),
        (THREAT, "1.Qg2! (2.Rh7#) 1...b5 2.Rh7#", ""),
        (THREAT, "1.Qa2? Kg3! 1.Qg2!", "wrong-refutation: 1.Qa2 is also refuted by 1...Kh3, "),
        (THREAT, "1.Qg2?", "wrong-refutation: 1.Qg2 is given as a try, but solves"),
    ] {
        let found = findings(&olive(pieces, "#2", &format!("solution: \"{solution}\"")));
        let is_right = match &found[..] {
            [only] => !expected.is_empty() && only.starts_with(expected),
            others => others.is_empty() && expected.is_empty(),
        };
        assert!(is_right, "{solution}: {found:?}");
    }
}

#[test]
fn a_dual_is_what_problemists_call_one() {
    let promotes = "white: [Kb6, Sd5, Pg7], black: [Ka8]";
    for (pieces, stipulation, solution, expected) in [
        (ROOK, "#3", "1.Rd1! Ka8 2.Kb6", Some("dual: 1...Ka8 is answered by 2.Kc7 as well as by 2.Kb6")),
        (ROOK, "#3", "1.Rd1! Ka8 2.Kb6/Kc7", None),
        (ROOK, "#3", "1.Re1! Kc8 2.Re8#", None),
        (promotes, "#2", "1.Sc7+! Kb8 2.g8=Q#", None),
        (promotes, "#2", "1.Sc7+! Kb8 2.g8=R#", None),
    ] {
        let found = findings(&olive(pieces, stipulation, &format!("solution: \"{solution}\"")));
        assert_eq!(
            found.iter().find(|it| it.starts_with("dual")).map(String::as_str),
            expected,
            "{solution}"
        );
    }
}

#[test]
fn the_key_may_be_in_the_diagram() {
    for (moves, expected) in [(1, ""), (2, "short-solution")] {
        let entry = read(&format!("7k/5K2/8/8/8/8/8/6R1 b - - dm -{moves};"));
        assert_eq!(codes(&entry.problem.unwrap()), expected);
    }
    assert_eq!(codes(&read("7k/4K3/8/8/8/8/8/6R1 b - - dm -1;").problem.unwrap()), "unsolvable");
}

#[test]
fn a_search_that_stops_is_never_sound() {
    let stopped = [
        with(|it| it.timeout = Some(Duration::ZERO)),
        with(|it| it.cancel = Some(Arc::new(AtomicBool::new(true)))),
    ];
    for options in stopped {
        let mut problem = olive(THREAT, "#2", "solution: 1.Qg2!");
        let (before, report) = (problem.clone(), test(&problem, &options));
        assert_eq!(report.verdicts()[0].soundness(), Soundness::Untested);
        report.store(&mut problem);
        assert_eq!(solve(&mut problem, &options)[0].code(), "untested");
        assert_eq!(problem, before);
    }
}

#[test]
fn a_twin_that_was_not_read_keeps_its_problem_from_being_sound() {
    let text = format!("algebraic: {{{THREAT}}}\nstipulation: \"#2\"\ntwins: {{b: turn it somehow}}\n");
    let mut problem = read(&text).problem.unwrap();
    let report = test(&problem, &options());
    let verdicts: Vec<_> = report.verdicts().iter().map(|it| (it.twin(), it.soundness())).collect();
    assert_eq!(verdicts, [("a", Soundness::Sound), ("b", Soundness::Untested)]);
    report.store(&mut problem);
    assert_eq!(problem.releases[0].correctnesses, []);
}

#[test]
fn verdicts_are_stored_once_and_come_back_from_every_format_with_room() {
    for (pieces, state, keyword) in
        [(THREAT, CorrectnessState::Sound, "C+"), (TWO_KEYS, CorrectnessState::Cooked, "Cooked")]
    {
        let mut problem = olive(pieces, "#2", "comments: [A remark]");
        for _ in 0..2 {
            test(&problem, &options()).store(&mut problem);
        }
        let stored = &problem.releases[0].correctnesses;
        assert_eq!(stored.iter().map(|it| it.state).collect::<Vec<_>>(), [state]);
        for format in [Format::Xml, Format::Json, Format::Olive, Format::Popeye, Format::Pgn, Format::Epd] {
            let mut writer = Writer::new(Vec::new(), format);
            assert_eq!(writer.write(&problem).unwrap(), [], "{format}");
            let text = String::from_utf8(writer.finish().unwrap()).unwrap();
            assert!(format != Format::Olive || text.matches(keyword).count() == 2, "{text}");
            let again = read(&text).problem.unwrap();
            assert_eq!(&again.releases[0].correctnesses, stored, "{text}");
            assert_eq!((&again.remarks, &again.keywords), (&problem.remarks, &problem.keywords), "{text}");
        }
    }
}

#[test]
fn what_solve_writes_passes_check_and_test() {
    for (pieces, stipulation, rest) in [
        (TAVERNER, "#2", ""),
        (TWO_KEYS, "#2", "twins: {b: Move g7 g6}"),
        ("white: [Kc5, Qh1], black: [Ka7]", "=2", ""),
        (HELP, "h#2", ""),
        (ROOK, "h#1.5", ""),
        (ROOK, "h#2", "options: [WhiteToPlay]"),
        ("white: [Kb6, Rh1], black: [Kd8]", "ser-h#2", ""),
        ("white: [Kc5, Qh2], black: [Ka8]", "ser-#2", "twins: {b: Stipulation ser-=1}"),
    ] {
        let mut problem = olive(pieces, stipulation, rest);
        let solved = solve(&mut problem, &with(|it| (it.set_play, it.tries) = (true, true)));
        problem.validate().unwrap();
        assert_eq!(problemkit::rules::check(&problem).findings(), [], "{stipulation}");
        let tested = test(&problem, &options());
        let others =
            tested.findings().iter().filter(|it| !["short-solution", "unsolvable"].contains(&it.code()));
        assert_eq!(others.count(), 0, "{stipulation}: {tested:?}");
        assert!(solved.iter().all(|it| it.code() == "unsolvable"), "{stipulation}: {solved:?}");
    }
}
