use fastrand::Rng;

use super::CODEC;
use crate::formats::common::testing::*;
use crate::model::{Field, Problem, Side};
use crate::play::stipulation;

const SAMPLE: &str = include_str!("../../../examples/mates.epd");
const CORNER: &str = "7k/8/5K2/8/8/8/8/6R1 w - -";

#[test]
fn the_sample_checks_clean() {
    assert!((CODEC.sniff)(SAMPLE) && !(CODEC.sniff)(CORNER));
    assert_eq!((entries(&CODEC, SAMPLE).len(), checked(&CODEC, SAMPLE)), (3, String::new()));
}

#[test]
fn lengths_become_stipulations() {
    let cases = [
        ("bm #3;", "#3", Side::White),
        ("dm 3", "#3", Side::White),
        ("bm #-3;", "#3", Side::Black),
        ("; hm 5 ;", "h#2.5", Side::White),
        ("hm 4", "h#2", Side::White),
        ("s#2", "s#2", Side::White),
        ("Stipulation \"ser-h=4\"; Starts \"black\";", "ser-h=4", Side::Black),
    ];
    for (operations, text, starts) in cases {
        let problem = read(&CODEC, &format!("{CORNER} {operations}"));
        let stated = problem.releases[0].twins[0].stipulation.as_ref().unwrap();
        assert_eq!(
            (stipulation::spell(stated).as_str(), stated.atmove),
            (text, Some(starts)),
            "{operations}"
        );
        assert_eq!(read(&CODEC, &write(&CODEC, &problem).unwrap().0), problem, "{operations}");
    }
}

#[test]
fn loose_lines_are_written_back_in_standard_form() {
    let cases = [
        ("bm #2; PV: f6f7 h8h7 g1h1;", "dm 2; bm Kf7; pv Kf7 Kh7 Rh1#;"),
        ("3 9 bm Kf7 Rg2 am Kg6 dm 2", "dm 2; bm Kf7 Rg2; am Kg6; hmvc 3; fmvn 9;"),
        ("bm #-3\0", "dm -3;"),
        ("Kf7 dm 2", "dm 2; bm Kf7;"),
        ("pv 1. Kf7 Kh7 2.Rh1#", "bm Kf7; pv Kf7 Kh7 Rh1#;"),
        ("ep;; D1 20 ; c9 \"1-0\"; c0 a b; id x", "id \"x\"; c0 \"a b\"; ep; D1 20; c9 \"1-0\";"),
    ];
    for (loose, standard) in cases {
        let written = write(&CODEC, &read(&CODEC, &format!("{CORNER} {loose}")));
        assert_eq!(written, Ok((format!("{CORNER} {standard}\n"), String::new())));
    }
}

#[test]
fn findings_point_at_their_word() {
    let cases = [
        ("pv Kf7 Qh7;", "syntax:2:35"),
        ("dm 99999999999;", "syntax:2:28"),
        ("dm 2; hm 2;", "syntax:2:34"),
        ("id \"open", "syntax:2:31"),
        ("; 20", "dropped:2:30"),
        ("pv f6f7 h8g7;", "illegal-move:2:36"),
        ("dm 1; bm Kf7;", "goal-not-reached:2:37"),
    ];
    for (operations, expected) in cases {
        let text = format!("\n{CORNER} {operations}\n{CORNER} id last");
        assert_eq!(checked(&CODEC, &text), expected, "{operations}");
        assert!(entries(&CODEC, &text)[1].problem.is_some());
    }
}

#[test]
fn any_line_comes_back() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..100 {
        let mut problem = random_play(&mut rng, false).into_imported().unwrap().problem;
        problem.id = Some(pick(&mut rng, &["a\"; bm Qh5; c0 \"", "\\", "Jörg; dm 1"]).into());
        let (line, warnings) = write(&CODEC, &problem).unwrap();
        assert_eq!((read(&CODEC, &line), warnings), (problem, String::new()), "{line}");
    }
}

#[test]
fn kept_fields_cannot_pose_as_operations() {
    let mut problem = read(&CODEC, CORNER);
    let fields = [("dm", "1"), ("a; dm", "1"), ("ce", "5 dm 1"), ("note", "x;\ndm 1")];
    problem.fields = vec![Field::group("epd", fields.map(|(name, value)| (name.into(), Some(value.into()))))];
    let (line, warnings) = write(&CODEC, &problem).unwrap();
    assert_eq!(line, format!("{CORNER} ce \"5 dm 1\"; note \"x; dm 1\";\n"));
    assert!(warnings.contains("not free opcodes"), "{warnings}");
}

#[test]
fn says_what_it_drops() {
    let (line, warnings) = write(&CODEC, &Problem::from_xml(TWO_MOVER).unwrap()).unwrap();
    assert!(line.contains(" dm 2; bm Rh1; am Rh3; pv Rh1 "), "{line}");
    assert!(warnings.contains("authors") && warnings.contains("moves beyond"), "{warnings}");
}

#[test]
fn a_file_may_be_cut_off_anywhere() {
    assert_survives_cutting(&CODEC, &SAMPLE.replace("in", "ï\"€"));
}

#[test]
fn with_no_side_to_move_the_stipulation_decides() {
    let cases = [
        ("h#2", "b - - hm 4;"),
        ("H#2", "b - - hm 4;"),
        ("h‡2", "b - - hm 4;"),
        ("; hm 4", "b - - hm 4;"),
        ("h#1.5", "w - - hm 3;"),
        ("h=2", "b - - Stipulation \"h=2\";"),
        ("Stipulation \"ser-h#4\"", "b - - Stipulation \"ser-h#4\";"),
        ("#2", "w - - dm 2;"),
        ("2#; bm ♔f7", "w - - dm 2; bm Kf7;"),
        ("w h#2", "w - - hm 4;"),
    ];
    let placement = CORNER.split(' ').next().unwrap();
    for (given, standard) in cases {
        let (line, _) = write(&CODEC, &read(&CODEC, &format!("{placement} {given}"))).unwrap();
        assert_eq!(line, format!("{placement} {standard}\n"), "{given}");
    }
}

#[test]
fn a_line_of_countless_operations_is_refused() {
    assert_eq!(
        checked(&CODEC, &format!("{CORNER} {}\n{CORNER} dm 2", "a;".repeat(70_000))),
        "limit:1:131100"
    );
}
