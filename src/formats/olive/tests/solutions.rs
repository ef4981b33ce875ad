use super::{MORPHY, export, findings, problem};
use crate::formats::olive::solution::stored;
use crate::model::Problem;
use crate::play::Play;
use crate::rules::Notation;
use crate::typed::has_moves;

const TWO_ROOKS: &str = "algebraic: {white: [Kc1, Rb7, Rh6], black: [Ke8]}\nstipulation: '#2'\n";
const HELP: &str = "algebraic: {white: [Kb6, Rh1], black: [Ka8]}\nstipulation: h#1.5\n";
const DUPLEX: &str =
    "algebraic: {white: [Kb6, Rh1], black: [Ka8, Rg2]}\nstipulation: h+1\noptions: [Duplex]\n";
const STUDY: &str = "algebraic: {white: [Ke1, Rh1, Pb7, Pd2, Sg1], black: [Kh8, Pe4, Ph7]}\nstipulation: +\n";

fn with(setup: &str, solution: &str) -> String {
    format!("{setup}solution: |\n  {}\n", solution.replace('\n', "\n  "))
}

/// Each move with its depth and the first letters of its type, and `|` between twins.
fn outline(problem: &Problem) -> String {
    let play = Play::new(problem).unwrap();
    let twins = play.twins().map(|twin| {
        let (mut walk, mut moves) = (twin.walk().unwrap(), Vec::new());
        while let Some(step) = walk.next_step() {
            let step = step.unwrap();
            let written = Notation::short().write(&step);
            moves.push(format!("{}{}:{written}", step.depth(), &step.model().r#type.as_str()[..2]));
        }
        moves.join(" ")
    });
    twins.collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_solution_is_the_same_however_it_is_typed() {
    let spellings = [
        "1.Ra6! bxa6 2.b7#",
        "'1.Ra1 - a6! b7 x a6 2.b7X'",
        "i) 1.Ra6! bxa6 2.b7# >>123\nThe bishop on b8 must guard a7.\nC+ Popeye 4.61",
        "1.Ra6! bxa6 2.b7#\n\nsolution finished. Time = 0.016 s",
        "1 solution\n1.Лa6! (Rb1?) b:a6 2.b7#",
        "0...Ba7-b8\n(a) 1.Ra6 bxa6 2.b7#",
        "1. Ra6 ! - zz\n1. ... b:a6 2. b7 #",
        "Key: 1.Ta6! (Zugzwang)\n1.- ba 2.b7‡",
        "1 ♖a6 $1 {quiet} 1…PxR[a] 2 b7 mate 1-0",
        "\"1.Ra1-a6 ! zugzwang.\n  1...b7*a6 {\n  } 2.b6-\n b7 #\"",
        "I) 1.Rа6! waiting\nb×a6 2.b7# (A), a model mate.",
    ];
    for spelling in spellings {
        let text = with(MORPHY, spelling);
        assert_eq!(findings(&text), [""; 0], "{spelling}");
        assert_eq!(outline(&problem(&text)), "0so:Ra6 1va:bxa6 2va:b7#", "{spelling}");
    }
}

#[test]
fn the_numbers_and_signs_give_the_tree() {
    let twins = format!("{MORPHY}twins: {{b: Move a1 a2}}\n");
    let series = HELP.replace("h#1.5", "ser-h#2");
    let retro = STUDY.replace("Pd2", "Pd5").replace("Pe4", "Pe5");
    let imitated = format!("{MORPHY}options: [Imitator h1]\n");
    let alice = format!("{MORPHY}options: [AliceChess]\n");
    let circe = format!("{MORPHY}options: [Circe]\n");
    let cases = [
        (MORPHY, "1...Bc7 2.Rxa7#\n1.Rxa7+? Bxa7!", "0se:Bc7 1va:Rxa7# 0tr:Rxa7+ 1re:Bxa7"),
        (MORPHY, "1.Ra5!?\nbut 1...a6/Bd6\n1.Ra6!", "0tr:Ra5 1re:a6 1re:Bd6 0so:Ra6"),
        (
            MORPHY,
            "1.Ra6! Bd6/e5, Bf4 2.Rxa7#",
            "0so:Ra6 1va:Bd6 2va:Rxa7# 1va:Be5 2va:Rxa7# 1va:Bf4 2va:Rxa7#",
        ),
        (MORPHY, "1.Ra6! Bd6/bxa6 2.Rxa7/b7#", "0so:Ra6 1va:Bd6 2va:Rxa7# 1va:bxa6 2va:b7#"),
        (MORPHY, "1.Ra6! Bd6(bxa6) 2.Rxa7(b7)#", "0so:Ra6 1va:Bd6 2va:Rxa7# 1va:bxa6 2va:b7#"),
        (MORPHY, "1.Ra6! B any 2.Rxa7#", "0so:Ra6 1va:Bb8-~ 2va:Ra6xa7"),
        (TWO_ROOKS, "1.Rd1! Rf8 2.Th8#", "0so:Kd1 1va:Kf8 2va:Rh8#"),
        (MORPHY, "1.Ra5? a6!\n1...Bc7", "0tr:Ra5 1re:a6 1va:Bc7"),
        (MORPHY, "1.Ra5 {R~?} a6!\n1.Ra6!", "0tr:Ra5 1re:a6 0so:Ra6"),
        (MORPHY, "1.Ra6!\nNot 1.Ra5 a6", "0so:Ra6 0tr:Ra5 1va:a6"),
        (MORPHY, "1.Ra6! B- 2.Rxa7#", "0so:Ra6 1va:Bb8-~ 2va:Ra6xa7"),
        (MORPHY, "1.Ta6! L bel. 2.Txa7#", "0so:Ra6 1va:Bb8-~ 2va:Ra6xa7"),
        (TWO_ROOKS, "1.Kd1! ad lib. 2.Rh8#", "0so:Kd1 1va:~ 2va:Rh6-h8"),
        (&twins, "A: Ra6!\nB: 1 Ra6", "0so:Ra6 | 0so:Ra6"),
        (HELP, "1.Rh2 Kb8 2.Rh8#", "0so:Rh2 1so:Kb8 2so:Rh8#"),
        (STUDY, "1.b8(Kt)", "0so:b8=S"),
        (&retro, "1.dxe6 ep.", "0so:dxe6"),
        (&imitated, "1.Ra1-a2[Ih2]", "0so:Ra1-a2[Ih1->h2]"),
        (&alice, "1.Ra1-a6B", "0so:Ra1:1-a6:2"),
        (MORPHY, "1.Ra6! B~ 2.Rxa7#", "0so:Ra6 1va:Bb8-~ 2va:Ra6xa7"),
        (TWO_ROOKS, "1.Kd1! (2.Rh8#) Kf8 2.Rh8#", "0so:Kd1 1th:Rh8# 1va:Kf8 2va:Rh8#"),
        (TWO_ROOKS, "1.Kd1! [>2.Rh8#]\n1...Kd8 2.Rh8#", "0so:Kd1 1th:Rh8# 1va:Kd8 2va:Rh8#"),
        (TWO_ROOKS, "1.Kd1 !threat: Rh8# 1...Kd8", "0so:Kd1 1th:Rh8# 1va:Kd8"),
        (TWO_ROOKS, "1.Kd1! ~ 2.Rh8#\nSet play: 1...Kd8", "0so:Kd1 1th:Rh8# 0se:Kd8"),
        (&twins, "a) 1.Ra6! b) wRa1-->a2\n1.Ra2-a6!", "0so:Ra6 | 0so:Ra6"),
        (HELP, "1...Rh2 2.Kb8 Rh8#\n1... ... 2.Kb8 Rh8#", "0so:Rh2 1so:Kb8 2so:Rh8# 0se:Kb8 1va:Rh8#"),
        (&series, "1.Kb8 2.Ka8 Rh8#", "0so:Kb8 1so:Ka8 2so:Rh8#"),
        (DUPLEX, "1.Rg3 Rh8+\n1.Rh3 Rb2+", "0so:Rg3 1so:Rh8+ | 0so:Rh3 1so:Rb2+"),
        (
            STUDY,
            "1.d4 (1.Nf3? exf3!) 1...ed3 e.p. 2.b8=Q/R+",
            "0so:d4 1so:exd3 2so:b8=Q+ 2so:b8=R+ 0tr:Sf3 1re:exf3",
        ),
        (STUDY, "1...e3 2.Sf3 (2.dxe3 h6) h5 3.O-O", "0so:e3 1so:Sf3 2so:h5 3so:0-0 1va:dxe3 2va:h6"),
        (&circe, "1.Ra1-a6 ! b7*a6[+wRh1]", "0so:Ra1-a6 1va:b7xa6[+wRh1]"),
    ];
    for (setup, solution, expected) in cases {
        let text = with(setup, solution);
        let mut read = problem(&text);
        assert_eq!(outline(&read), expected, "{solution}");
        assert_eq!(findings(&text), [""; 0], "{solution}");

        for twin in &mut read.releases[0].twins {
            twin.solution.iter_mut().for_each(|solution| solution.text = None);
        }
        let (written, mut warnings) = export(&read);
        warnings.retain(|warning| !warning.contains("its board cannot play"));
        assert_eq!(warnings, [""; 0], "{written}");
        let sorted = |outline: &str| {
            let mut moves: Vec<_> = outline.split(' ').map(str::to_owned).collect();
            moves.sort();
            moves
        };
        assert_eq!(sorted(&outline(&problem(&written))), sorted(expected), "{written}");
    }
}

#[test]
fn short_notation_is_read_only_where_moves_have_no_effects() {
    let cases = [
        ("Gh1", "Maximummer", "1.Kc2", true),
        ("Royal Gh1", "Madrasi", "1.rGb1", true),
        ("Gh1", "Circe", "1.Kc2", false),
        ("Gh1", "Hole d4", "1.Kc2", false),
        ("Kamikaze Gh1", "SetPlay", "1.Kc2", false),
    ];
    for (piece, option, solution, is_read) in cases {
        let setup = format!(
            "algebraic: {{white: [Kc1, {piece}], black: [Ka8]}}\nstipulation: '#2'\noptions: [{option}]\n"
        );
        let text = with(&setup, solution);
        assert_eq!(has_moves(&problem(&text)), is_read, "{text}");
        assert_eq!(findings(&text).iter().any(|it| it.ends_with("unread-solution")), !is_read, "{text}");
    }
}

#[test]
fn a_typing_error_is_found_at_its_place() {
    let cases = [
        ("1.Ra6!\n1...bxa6 2.b8#", "7:14 unread-solution"),
        ("1.Ra6!\n1...bxa6 2.Qz7#", "7:14 unread-solution"),
        ("1.Ra6!\n1...bxa6 3.b7#", "7:14 unread-solution"),
        ("1.Ra2-a6!", "6:5 unread-solution"),
        ("1.Ra6! (2.Rxa7", "6:10 unread-solution"),
        ("1.Ra6! {open", "6:10 unread-solution"),
        ("b) 1.Ra6!", "6:3 unread-solution"),
        ("The rook goes to a6.", "6:3 unread-solution"),
        ("1.Ra1-b2!", "6:5 illegal-move"),
        ("1.Ra6!\n1...bxa6 2.Kd8", "7:14 goal-not-reached"),
        ("1.Ra6+!", "6:5 wrong-sign"),
        ("1.Rxa6!", "6:5 wrong-sign"),
    ];
    for (solution, expected) in cases {
        let text = with(MORPHY, solution);
        assert_eq!(findings(&text), [expected], "{solution}");
        let read = problem(&text);
        assert_eq!(stored(&read), Some(format!("{solution}\n").as_str()));
        assert_eq!(has_moves(&read), !expected.ends_with("unread-solution"), "{solution}");
    }
}

#[test]
fn variations_need_no_lines_or_numbers_of_their_own() {
    let spellings = [
        "1.Ra6! Bd6 2.Rxa7#; Bc7 2.Rxa7#",
        "1.Ra6! Bd6 2.Rxa7#, Bc7 2.Rxa7#",
        "1.Ra6!\n... Bd6 2.Rxa7#\n... Bc7 2.Rxa7#",
        "1.Ra6! Bd6 (Bc7 2.Rxa7#) 2.Rxa7#",
        "1.Ra6! Bd6 or Bc7 2.Rxa7#",
        "1.Ra6! 1...Bd6, 1...Bc7 2.Rxa7#",
    ];
    for spelling in spellings {
        let read = outline(&problem(&with(MORPHY, spelling)));
        assert_eq!(read, "0so:Ra6 1va:Bd6 2va:Rxa7# 1va:Bc7 2va:Rxa7#", "{spelling}");
    }
}

#[test]
fn every_slip_is_found_but_not_what_follows_from_one() {
    let solution = "1.Rb2? a6! 2.Rb5\n1.Ra6! (2.Qz1) Bc7 2.Rxa7#\n1...Bb6 2.Rh1\n1...bxa6 2.b8#\nb) 1.Rb6!";
    let text = with(&format!("{MORPHY}twins: {{b: Move a1 a2}}\n"), solution);
    let places = ["7:5", "8:13", "9:7", "10:14", "11:8"];
    assert_eq!(findings(&text), places.map(|place| format!("{place} unread-solution")));
}

#[test]
fn a_twin_that_cannot_be_made_is_kept_as_text() {
    let cases = [
        ("b: Mirror h1 <--> a1", 2, true),
        ("b: after the key", 1, false),
        ("b: Move a1 a2\n  c: Remove h1\n  d: Move a1 a3", 2, false),
        ("a: Remove h1\n  b: Move a1 a3", 1, false),
    ];
    for (twins, made, is_read) in cases {
        let text = with(&format!("{MORPHY}twins:\n  {twins}\n"), "a) 1.Ra6!");
        let read = problem(&text);
        assert_eq!((read.releases[0].twins.len(), has_moves(&read)), (made, is_read), "{twins}");
        assert_eq!(findings(&text).iter().any(|found| found.ends_with("unread-twin")), !is_read, "{twins}");
        let (written, warnings) = export(&read);
        assert!(written.contains(twins) && warnings.is_empty(), "{written}");
    }
}

#[test]
fn fairy_alternatives_are_read_as_if_each_had_its_line() {
    let circe = format!("{MORPHY}options: [Circe]\n");
    let cases = [
        ("1.Ra1-a2 Bb8-c7 / Bb8-d6 2.Ra2-a3", "1.Ra1-a2 Bb8-c7 2.Ra2-a3\n1...Bb8-d6 2.Ra2-a3", false),
        (
            "1.Ra1-a2 / Ra1-a3 ? but 1...a7-a5 !\n1.Ra1-a6 !",
            "1.Ra1-a2 but 1...a7-a5 !\n1.Ra1-a3 ? but 1...a7-a5 !\n1.Ra1-a6 !",
            false,
        ),
        (
            "1.Ra1-a2 or Ra1-a3\n1...Bb8-c7 2.Kc8-d7\n1...Bb8-d6 2.Kc8-d8",
            "1.Ra1-a2 Bb8-c7 2.Kc8-d7\n1...Bb8-d6 2.Kc8-d8\n1.Ra1-a3 Bb8-c7 2.Kc8-d7\n1...Bb8-d6 2.Kc8-d8",
            false,
        ),
        (
            "1.Ra1-a2 Bb8-c7 2.Ra2-a3 / 1...Bb8-d6 2.Ra2-a4",
            "1.Ra1-a2 Bb8-c7 2.Ra2-a3\n1...Bb8-d6 2.Ra2-a4",
            false,
        ),
        ("1.Ra1-a2 Bb8-c7 / Bb8-d6 2.Ra2-a3 / Ra2-a4", "1.Ra1-a2 Bb8-c7 2.Ra2-a3\n1...Bb8-d6 2.Ra2-a4", true),
        (
            "1.Ra1-a2 Bb8-c7 / Bb8-d6 2.Ra2-a3 / Ra2-a4 / Ra2-a5",
            "1.Ra1-a2 Bb8-c7 2.Ra2-a3 2.Ra2-a4 2.Ra2-a5\n1...Bb8-d6 2.Ra2-a3 2.Ra2-a4 2.Ra2-a5",
            false,
        ),
    ];
    for (short, long, is_guess) in cases {
        let (short, long) = (with(&circe, short), with(&circe, long));
        assert!(has_moves(&problem(&long)), "{long}");
        assert_eq!(outline(&problem(&short)), outline(&problem(&long)), "{short}");
        assert_eq!(findings(&short).concat().ends_with("guess"), is_guess, "{short}");
    }
    let pair = |n: usize| {
        format!(
            "{}.{} ",
            n + 1,
            ["Kc8-d8/Kc8-d8/Kc8-d8 Bb8-c7/Bb8-c7", "Kd8-c8/Kd8-c8/Kd8-c8 Bc7-b8/Bc7-b8"][n % 2]
        )
    };
    for unread in ["1.Ra1-a2 Bb8-c7, Bb8-d6 2.Ra2-a3".to_owned(), (0..40).map(pair).collect()] {
        assert!(findings(&with(&circe, &unread)).concat().ends_with("unread-solution"), "{unread}");
    }
}

#[test]
fn a_rebirth_on_the_square_of_the_capture_is_written() {
    let solution = "1.Ra1*a7[wRa7->a7]";
    let mut read = problem(&with(&format!("{MORPHY}options: [AntiCirce Super]\n"), solution));
    read.releases[0].twins[0].solution.as_mut().unwrap().text = None;
    let (written, warnings) = export(&read);
    assert!(written.contains(solution) && !warnings.concat().contains("read back"), "{written}");
}

#[test]
fn alternatives_cannot_multiply_without_bound() {
    let pair = |n: usize| format!("{}.{} ", n + 1, ["Kd1/Kd1/Kd1 Kd8/Kd8", "Kc1/Kc1/Kc1 Ke8/Ke8"][n % 2]);
    let text = with(TWO_ROOKS, &(0..40).map(pair).collect::<String>());
    assert!(findings(&text)[0].ends_with("unread-solution"));
}

#[test]
fn no_text_causes_a_panic_or_is_lost() {
    let words =
        "1. 1... 2. 2… Ra6 bxa6 b7 B~ ~ # + ! ? / , ( ) [ ] { } but threat a) é - = Q ... $ 0-0 x ep \n"
            .split(' ');
    let (words, mut random) = (words.collect::<Vec<_>>(), fastrand::Rng::with_seed(9));
    for _ in 0..150 {
        let mut solution = String::from("1.");
        (0..random.u8(..10)).for_each(|_| {
            solution += &format!("{}{}", words[random.usize(..words.len())], [" ", ""][random.usize(..2)])
        });
        let text = with(MORPHY, &solution);
        findings(&text);
        assert_eq!(stored(&problem(&export(&problem(&text)).0)).map(str::trim), Some(solution.trim()));
    }
}

#[test]
fn a_mate_that_is_not_the_goal_ends_a_line_in_vain() {
    let cases = [
        ("#3", false),
        ("s#2", true),
        ("s#3", true),
        ("s#", true),
        ("r#3", true),
        ("=3", true),
        ("hs#3", true),
    ];
    for (stipulation, is_vain) in cases {
        let text = with(&MORPHY.replace("#2", stipulation), "1.Ra6 bxa6 2.b7#");
        assert_eq!(findings(&text).concat().ends_with("goal-not-reached"), is_vain, "{stipulation}");
    }
}
