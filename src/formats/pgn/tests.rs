use fastrand::Rng;

use super::CODEC;
use crate::formats::common::claim::Claim;
use crate::formats::common::testing::*;
use crate::model::{Field, MoveType, Problem, Side, Twin, TwinType};

const SAMPLE: &str = include_str!("../../../examples/annotated.pgn");
const LADDER: &str = "[FEN \"6k1/8/8/8/8/8/R7/1R4K1 w - - 0 1\"]";

/// Every move with all that leads to it, in an order that ids and the order of siblings do not affect.
fn lines(problem: &Problem) -> Vec<String> {
    let mut by_id = std::collections::HashMap::new();
    for made in moves(problem) {
        let above = made.parent.as_ref().map_or("", |parent| by_id.get(parent).map_or("", String::as_str));
        let line = format!("{above} {:?}", (&made.changes, made.r#type, &made.symbol, &made.text));
        by_id.insert(&made.id, line);
    }
    let mut lines: Vec<_> = by_id.into_values().collect();
    lines.sort();
    lines
}

#[test]
fn the_sample_checks_clean_and_is_written_in_export_form() {
    assert!((CODEC.sniff)(SAMPLE));
    assert_eq!(checked(&CODEC, SAMPLE), "");
    let expected = r##"[Event "A ladder mate"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Anonymous"]
[Black "#2"]
[Result "*"]
[SetUp "1"]
[FEN "6k1/8/8/8/8/8/R7/1R4K1 w - - 0 1"]
[Stipulation "#2"]
[Author "Anonymous"]

{One rook shuts the king in, and the other mates.} 1. Ra7! (1. Rb7 {The rooks
may swap jobs.} 1... Kf8 2. Ra8#) (1. Rb8+? Kf7!) 1... Kf8 (1... Kh8 2. Rb8#)
(1... -- 2. Rb8#) 2. Rb8# *

"##;
    let problem = read(&CODEC, SAMPLE);
    assert_eq!(write(&CODEC, &problem), Ok((expected.to_owned(), String::new())));
    assert_eq!(read(&CODEC, expected), problem);
}

#[test]
fn move_types_follow_the_stipulation_marks_and_null_moves() {
    let cases = [
        (
            "",
            "1. Ra7 (1. Rb7) Kf8 (Kh8 2. Rb8#) 2. Kf2?",
            "solution solution solution variation variation try",
        ),
        ("#2", "1. Ra7 -- 2. Rb8#", "solution threat"),
        ("#2", "1. Ra7 (2. Rb8#) Kf8 2. Rb8#", "solution threat variation variation"),
        ("#2", "1. -- Kh8 (1... Kf8)", "set set"),
        ("#2", "1. Rb8+? Kf7! (1... Kg7)", "try refutation variation"),
        ("#2", "1. Ra7 Kf8?! 2. Rb2?", "solution variation try"),
        ("#2", "1. Ra7 -- {[%symbol ~] [%type variation]} 2. Rb8#", "solution variation variation"),
        ("h#1.5", "1. Ra7 Kf8 (1... Kh8 2. Rb8#) 2. Rb8#", "solution solution solution solution solution"),
        ("ser-#2", "1. Ra7 Z0 2. Rb8#", "solution solution"),
    ];
    for (stipulation, movetext, expected) in cases {
        let game = format!("{LADDER}\n[Stipulation \"{stipulation}\"]\n{movetext} *");
        assert_eq!(types(&read(&CODEC, &game)), expected, "{game}");
        assert_eq!(checked(&CODEC, &game), "", "{game}");
    }
}

#[test]
fn moves_may_be_spelt_in_many_ways() {
    let plain = read(
        &CODEC,
        "1. e4 d5 2. exd5 Nf6 3. Nf3 e5 4. dxe6 Be7 5. exf7+ Kd7 6. Bd3 Rg8 7. fxg8=N a6 8. O-O",
    );
    for other in [
        "e4 d5 exd5 ♞f6 ♘f3 e5 dxe6 ♝e7 exf7+ ♚d7 ♗d3 ♜g8 fxg8=♘ a6 O-O",
        "e2e4 d7d5 e4d5 g8f6 g1f3 e7e5 d5e6 f8e7 e6f7 e8d7 f1d3 h8g8 f7g8n a7a6 e1g1",
        "1.e2-e4 d7-d5 2.e4xd5 Sg8-f6 3.Sf3 e5 4.d5:e6 e.p. Be7 5.e×f7 + Kd7 6.Bd3 Rg8 7.fxg8S a6 8.0-0",
    ] {
        assert_eq!(read(&CODEC, other), plain, "{other}");
    }
}

#[test]
fn a_bad_game_is_reported_at_its_place_and_the_next_is_read() {
    let cases = [
        ("1. e4 e5\n2. Zf3 *", "syntax:2:4"),
        ("1. e4 (1. d4 *", "syntax:1:7"),
        ("1. e4 ) *", "syntax:1:7"),
        ("( 1. e4 ) *", "syntax:1:1"),
        ("1. e4 {no end", "syntax:1:7"),
        ("[SetUp \"1\"]\n*", "syntax:1:1"),
        ("[Site \"x\"]\n[FEN \"8/8\"]\n*", "syntax:2:1"),
        ("[Variant \"Atomic\"]\n*", "unsupported:1:1"),
        ("[Result \"1-0\"]\n0-1", "dropped:2:1"),
        ("1. e4 * 1. e4 e5 2. Ke3 *", "illegal-move:1:21"),
    ];
    for (game, expected) in cases {
        let text = format!("{game}\n\n[Event \"next\"]\n1. d4 *\n");
        assert_eq!(checked(&CODEC, &text), expected, "{game}");
        assert_eq!(
            entries(&CODEC, &text).pop().and_then(|entry| entry.problem).map(|last| moves(&last).len()),
            Some(1)
        );
    }
}

#[test]
fn any_tree_comes_back_with_its_types_marks_and_comments() {
    let mut rng = Rng::with_seed(7);
    let texts = ["a ) ( b ; $1 1-0", "[%type try] no command", "[%symbol !]", "% [Event \"x\"] %", "Jörg {"];
    for _ in 0..150 {
        let mut tree = random_play(&mut rng, true);
        let text = pick(&mut rng, &["", "#30", "h#30", "ser-h=30", "s#30"]).to_owned();
        let starts = pick(&mut rng, &[Side::White, Side::Black]);
        tree.claim = (!text.is_empty()).then_some((Claim { text, starts, target: None }, 0..0));
        for branch in &mut tree.branches {
            branch.r#type = pick(&mut rng, MoveType::ALL);
            let needs_mark = matches!(branch.r#type, MoveType::Try | MoveType::Refutation);
            branch.symbol =
                (needs_mark || rng.bool()).then(|| pick(&mut rng, &["!", "?", "!? ±", "A ?? $200"]).into());
            branch.text = rng.bool().then(|| pick(&mut rng, &texts).into());
        }
        let problem = tree.into_imported().unwrap().problem;
        let (game, warnings) = write(&CODEC, &problem).unwrap();
        assert_eq!(warnings, "");
        let back = read(&CODEC, &game);
        assert!(lines(&back) == lines(&problem), "{game}");
        let twins = [&back, &problem].map(|problem| &problem.releases[0].twins[0]);
        assert_eq!((&twins[0].position, &twins[0].stipulation), (&twins[1].position, &twins[1].stipulation));
        let movetext = game.split_once("\n\n").unwrap().1;
        assert!(movetext.lines().all(|line| line.len() < 80 && !line.starts_with(['[', '%'])), "{game}");
    }
}

#[test]
fn a_composed_problem_keeps_its_credits_and_its_solution() {
    let problem = Problem::from_xml(TWO_MOVER).unwrap();
    let (game, _) = write(&CODEC, &problem).unwrap();
    assert_eq!(checked(&CODEC, &game), "");
    let back = read(&CODEC, &game);
    let credits = |problem: &Problem| {
        let release = problem.releases[0].clone();
        (release.authors, release.sources, release.awards, moves(problem).len())
    };
    assert_eq!(credits(&back), credits(&problem));
}

#[test]
fn a_proof_game_keeps_its_target() {
    let game = |reply: &str| {
        format!(
            "[Stipulation \"dia1.0\"]\n[Target \"rnbqkbnr/1ppppppp/p7/8/8/P7/1PPPPPPP/RNBQKBNR\"]\n1. a3 {reply} *"
        )
    };
    let problem = read(&CODEC, &game("a6"));
    assert_eq!(checked(&CODEC, &game("a6")), "");
    assert_eq!(checked(&CODEC, &game("a5")), "goal-not-reached:3:7");
    assert_eq!(read(&CODEC, &write(&CODEC, &problem).unwrap().0), problem);
}

#[test]
fn text_never_becomes_syntax() {
    let attack = "x\"]\n[FEN \"8/8/8/8/8/8/8/8\"]\n\n} 1. d4 1-0 {\\";
    let mut problem = read(&CODEC, "1. e4 *");
    problem.text = Some(attack.into());
    problem.remarks = vec![attack.into()];
    let fields = [("FEN", "8/8/8/8/8/8/8/8"), ("Result", "1. d4"), ("A \"\"]\n[B", "")];
    problem.fields = vec![Field::group("pgn", fields.map(|(name, value)| (name.into(), Some(value.into()))))];
    let (game, warnings) = write(&CODEC, &problem).unwrap();
    assert!(warnings.contains("no valid tags") && warnings.contains("braces"), "{warnings}");
    assert_eq!(entries(&CODEC, &game).len(), 1);
    let back = read(&CODEC, &game);
    assert_eq!(back.releases, problem.releases);
    assert_eq!(back.text.unwrap(), attack.replace("\n\n", "\n"));
}

#[test]
fn deep_variations_need_no_stack() {
    let depth = 5000;
    let game = format!(
        "[FEN \"K7/8/8/8/8/8/8/7k\"] Ka7 {}{} *",
        "(Kb8 Kh2 Ka8 Kh1 Ka7 ".repeat(depth),
        ")".repeat(depth)
    );
    let problem = entries(&CODEC, &game).remove(0).problem.unwrap();
    assert_eq!(moves(&problem).len(), 5 * depth + 1);
    assert_eq!(write(&CODEC, &problem).unwrap().0.matches('(').count(), depth);
}

#[test]
fn refuses_what_is_not_orthodox() {
    let circe = Problem::from_xml(include_str!("../../../examples/circe-twins.xml")).unwrap();
    for problem in [circe, crate::fen4::Board::default().to_problem()] {
        assert!(write(&CODEC, &problem).unwrap_err().starts_with("PGN cannot hold this problem: "));
    }
}

#[test]
fn twins_are_games_and_a_duplex_gives_the_move_to_the_other_side() {
    let mut problem = read(&CODEC, "[FEN \"5k2/8/8/5K2/8/8/8/R7 b\"] [Stipulation \"h#2\"] *");
    let duplex = Twin { base: Some("a".into()), r#type: Some(TwinType::Duplex), ..Twin::new("b") };
    problem.releases[0].twins.push(duplex);
    let (games, _) = write(&CODEC, &problem).unwrap();
    let starts = entries(&CODEC, &games).into_iter().map(|entry| {
        let twin = entry.problem.unwrap().releases.remove(0).twins.remove(0);
        (twin.id, twin.stipulation.unwrap().atmove)
    });
    assert!(starts.eq([("a".into(), Some(Side::Black)), ("b".into(), Some(Side::White))]), "{games}");

    let (mut writer, mut limits) = ((CODEC.export)(), crate::Limits::default());
    limits.record_size = games.len() - 1;
    writer.set_limits(&limits, &Default::default());
    assert_eq!(writer.write(&problem, &mut String::new()).unwrap_err()[0].code(), "limit");
}

#[test]
fn a_file_may_be_cut_off_anywhere() {
    assert_survives_cutting(&CODEC, &SAMPLE.replace("in", "ï\"€"));
}

#[test]
fn a_comment_stays_on_its_side_of_its_move() {
    let same = [
        "1. e4 {after} ({better is} 1. d4 {as well}) 1... e5",
        "1. e4 (1. d4) {then} 1... e5",
        "1. e4 1... {then} e5 2. {and} Nf3",
        "{a remark} 1. {first} e4",
    ];
    let moved = [
        ("1. e4 (1. d4) {the end}", "1. e4 {the end} (1. d4)"),
        ("1. e4 (1. d4) {or} (1. c4)", "1. e4 {or} (1. d4) (1. c4)"),
        ("1. e4 ({nothing}) e5", "1. e4 {nothing} 1... e5"),
        ("1. e4 ({threatens} 2. d4)", "1. e4 -- 2. {threatens} d4"),
    ];
    for (given, expected) in same.map(|text| (text, text)).into_iter().chain(moved) {
        let problem = read(&CODEC, &format!("{given} *"));
        let (game, warnings) = write(&CODEC, &problem).unwrap();
        assert_eq!((game.split_once("\n\n").unwrap().1, &*warnings), (&*format!("{expected} *\n\n"), ""));
        assert_eq!(read(&CODEC, &game), problem, "{given}");
    }
    assert_eq!(moves(&read(&CODEC, same[0]))[2].text.as_deref(), Some("better is as well"));
}

#[test]
fn a_fen_tag_may_be_loose() {
    let cases = [
        ("K7/8/8/8/8/8/8/7k b - - 0 1;", "", Side::Black, ""),
        ("K7/8/8/8/8/8/8/7k b - - bm Kh2;", "", Side::Black, "dropped:1:1"),
        ("K7/8/8/8/8/8/8/7k", "h#2", Side::Black, ""),
        ("K7/8/8/8/8/8/8/7k w", "h#2", Side::White, ""),
        ("K7/8/8/8/8/8/8/7k", "#2", Side::White, ""),
    ];
    for (fen, stipulation, to_move, findings) in cases {
        let game = format!("[FEN \"{fen}\"]\n[Stipulation \"{stipulation}\"]\n*");
        let written = crate::formats::fen_at(&read(&CODEC, &game), "a", None).unwrap();
        assert_eq!(
            (written.contains(" w "), &*checked(&CODEC, &game)),
            (to_move == Side::White, findings),
            "{game}"
        );
    }
}
