use super::*;
use crate::model::{Operation, Side, TwinType};

/// Each move's id, its parent's, and its type, with its marks.
fn tree(twin: &Twin) -> Vec<String> {
    let spell = |mv: &Move| {
        let parts = [
            mv.parent.clone(),
            Some(mv.r#type.to_string()),
            Some(mv.id.clone()),
            mv.symbol.clone(),
            mv.text.clone(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    moves(twin).iter().map(spell).collect()
}

const DIRECT_PLAY: &str = "      1...Kh8-g8
          2.Ra1-a8 #

  1  (Ra1-a2 )
   1.Ra1-a2 ? zugzwang.
    but
      1...Kh8-g8 !
      1...Kh8-h7 !

   1.Ra1-a7 ! threat:[-wPb2]
          2.Ra7-a8 + threat:
                  3.Ra8-b8 #
              2...Kh8-h7
      1...Kh8-g8
          2.b2-b3 #
                     play_move:          58";

#[test]
fn direct_play_is_one_tree_in_all_languages() {
    let english = output("Ra1 Pb2 -Kh8", "#3; LostPieces", DIRECT_PLAY);
    let read = problem(&english);
    let meant = [
        "set m1",
        "m1 variation m2 #",
        "try m3 ? zugzwang",
        "m3 refutation m4 !",
        "m3 refutation m5 !",
        "solution m6 !",
        "m6 threat m7 +",
        "m7 threat m8 #",
        "m7 variation m9",
        "m6 variation m10",
        "m10 variation m11 #",
    ];
    assert_eq!(tree(&twins(&read)[0]), meant);
    assert_eq!(
        moves(&twins(&read)[0])[6].changes.iter().map(spell_change).collect::<Vec<_>>(),
        ["-wPb2", "wRa1>a8"]
    );

    let words = ["R", "K", "LostPieces", "P", "but", "threat:", "zugzwang", "solution finished"];
    let german = ["T", "K", "VerloreneSteine", "B", "Aber", "Drohung:", "Zugzwang", "Loesung beendet"];
    let french = ["T", "R", "piecesperdues", "P", "mais", "menace:", "blocus", "solution terminee"];
    for (translation, white) in [(german, "[-w"), (french, "[-b")] {
        let text = words
            .iter()
            .zip(translation)
            .fold(english.replace("[-w", white), |text, (from, to)| text.replace(from, to));
        assert_eq!(problem(&text), read);
    }
}

#[test]
fn lines_of_help_and_series_play_get_their_types() {
    let cases: [(&str, &str, &[&str]); 5] = [
        (
            "h#1",
            "  1...Ra1-a8 #\n\n  1.Kh8-g8 Ra1-a8 #\n  1.Kh8-g8 Ra1-g1 #",
            &["set m1 #", "solution m2", "m2 solution m3 #", "m2 solution m4 #"],
        ),
        (
            "h#1.5",
            "  1... ...   2.Kh8-g8 Ra1-a8 #\n\n  1...Ra1-a2   2.Kh8-g8 Ra2-a8 #",
            &["set m1", "m1 variation m2 #", "solution m3", "m3 solution m4", "m4 solution m5 #"],
        ),
        (
            "1->ser-#2",
            "  1.Kh8-g8   1.Ra1-a2   2.Ra2-a8 #",
            &["solution m1", "m1 solution m2", "m2 solution m3 #"],
        ),
        ("Black 2h[#]", "  1.Kh8-g8 (2/-) Ra1-a8 #", &["solution m1 (2/-)", "m1 solution m2 #"]),
        (
            "#2",
            " threat:\n          2.Ra1-a8 #\n      1...Kh8-g8\n        refutes.",
            &["threat m1 #", "variation m2 refutes"],
        ),
    ];
    for (stipulation, play, meant) in cases {
        assert_eq!(tree(&twins(&problem(&output("Ra1 -Kh8", stipulation, play)))[0]), meant, "{stipulation}");
    }
}

#[test]
fn twins_are_operations_on_their_base() {
    let play = "zeroposition\n\n\na) wRa1-->b1  \n\n  1.Kh8-g8 Rb1-b8 #\n\n+b) rotate 90  +wrGc3  \n\n\
        c) bKh8<-->wRa1  R ==> N  h=2  \n\nd) PolishType  mirror a1<-->h1  Circe\n   Madrasi RexInclusive  \n\n\
        +e) -bRh1  shift a2 ==> b1  wSb7  ";
    let read = problem(&output("Ra1 -Kh8", "h#1", play));
    let bases: Vec<_> = twins(&read).iter().map(|twin| (twin.id.as_str(), twin.base.as_deref())).collect();
    let zero = Some("zero");
    assert_eq!(
        bases,
        [("zero", None), ("a", zero), ("b", Some("a")), ("c", zero), ("d", zero), ("e", Some("d"))]
    );
    assert_eq!(twins(&read)[0].r#type, Some(TwinType::Zeroposition));
    let starts = ["a", "b", "c", "d", "e"].map(|twin| start_of(&read, twin));
    assert_eq!(starts, ["bKh8 wRb1", "bKa8 wGc3 wRh2", "bKa1 wNh8", "bRh1 wKa8", "wSb7"]);
    let [_, _, b, c, d, e] = twins(&read) else { panic!() };
    assert!(matches!(
        b.position.as_ref().unwrap().operations[..],
        [Operation::Rotation(_), Operation::Pieces(_)]
    ));
    assert_eq!(play::stipulation::spell(c.stipulation.as_ref().unwrap()), "h=2");
    assert_eq!(d.conditions.as_ref().unwrap().conditions, ["Circe", "Madrasi RexInclusive"]);
    assert_eq!((&e.conditions, &e.stipulation), (&None, &None));
}

#[test]
fn the_halves_of_a_duplex_are_told_apart() {
    let cases = [
        ("Ra1 -Rh8", "  1.Rh8-g8 Ra1-a2 #\n\n  1.Ra1-b1 Rh8-h7 #\n  1.Ra1-c1 Rh8-h7 #", [2, 4]),
        ("Ra1 -Rh8", "  1.Ra1-b1 Rh8-h7 #", [0, 2]),
        ("=Ra1 -Rh8", "  1.nRa1-b1 Rh8-h7 #", [0, 2]),
        ("=Ra1", "  1.nRa1-b1 nRb1-b7 #\n\n  1.nRa1-b1 nRb1-b7 #", [2, 2]),
    ];
    for (pieces, play, counts) in cases {
        let read = problem(&output(pieces, "h#1; Duplex", play));
        let [first, second] = twins(&read) else { panic!() };
        assert_eq!([moves(first).len(), moves(second).len()], counts, "{play}");
        assert_eq!((second.r#type, second.base.as_deref()), (Some(TwinType::Duplex), Some("a")));
    }
    let half = problem(&output("Ra1 -Rh8", "h#1; HalfDuplex", "  1.Ra1-b1 Rh8-h7 #"));
    assert_eq!(twins(&half)[0].stipulation.as_ref().unwrap().atmove, Some(Side::White));
}

#[test]
fn a_target_is_not_the_start() {
    let game = problem(&output(
        "Ke2 -Ke8",
        "dia1.5; Circe",
        "a) \n\n  1.e2-e4 e7-e5   2.Ke1-e2 dia\n\nb) wKe2-->e3  ",
    ));
    let play = Play::new(&game).unwrap();
    for (twin, king) in [("a", "e2"), ("b", "e3")] {
        let twin = play.twin(twin).unwrap();
        assert_eq!(twin.position().unwrap().pieces().len(), 32);
        assert_eq!(twin.target().unwrap().unwrap().pieces().next().unwrap().square().to_string(), king);
    }

    let text =
        diagram("Ka1", "") + "\n            => (White ->)\n\n" + &output("Kb1", "a=>b0.5", "  1.Ka1-b1 a=>b");
    let read = problem(&text);
    assert_eq!(start_of(&read, "a"), "wKa1");
    assert_eq!(twins(&read)[0].stipulation.as_ref().unwrap().atmove, Some(Side::White));

    let play = "   1.Ka1-b1 !\n      1...Kh8-h7 a=>b";
    let text =
        diagram("Ka1 -Kh8", "") + "\n => (White ->)\n\n" + &output("Kb1 -Kh7", "White 2ad[a=>b]", play);
    assert_eq!(tree(&twins(&problem(&text))[0]), ["solution m1 !", "m1 variation m2 a=>b"]);
}

#[test]
fn a_proof_game_starts_with_the_pieces_of_its_conditions() {
    let play = "a) \n\n  1.MSg1-f3 dia\n\nb) CavalierMajeur  \n\n  1.Ng1-f3 dia\n\nc) UltramarineChess  DIA1.0  \n\n  1.MPe2-e3 dia";
    let game = problem(&output("Ke1", "dia0.5; MarineChess", play));
    for (twin, pieces) in [("a", ["wSId1", "bKe8"]), ("b", ["wQd1", "bNb8"]), ("c", ["wTRa1", "bPOe8"])] {
        let start = start_of(&game, twin);
        assert!(pieces.iter().all(|piece| start.contains(piece)), "{twin}: {start}");
    }
    assert_eq!(play::stipulation::spell(twins(&game)[2].stipulation.as_ref().unwrap()), "dia1");
}

#[test]
fn a_caption_is_read_at_the_margin_too() {
    let lines =
        "CastlingMutuallyExclusive a1a8 h1h8\nParaSentinelles\nS-KoeKo\nVaultingKings-K\nsome message\n";
    let text = diagram("Ra1", "#1") + lines + "\nsolution finished.";
    let read = problem(&text);
    assert_eq!(read.options, ["CastlingMutuallyExclusive a1a8", "CastlingMutuallyExclusive h1h8"]);
    assert_eq!(
        twins(&read)[0].conditions.as_ref().unwrap().conditions,
        ["Sentinelles ParaSentinelles", "KoeKo Neighbour S", "VaultingKings Transmuting"]
    );
}

#[test]
fn french_verdicts_are_read() {
    let play = "   1.Ta1-a2 on ne peut pas determiner si\n\n      1...Rh8-g8\n        Refute.";
    let text = output("Ta1 -Rh8", "#2", play).replace("solution finished", "solution interrompue");
    assert_eq!(outcomes(&entries(&text)), "ok incomplete:28");
    assert_eq!(tree(&twins(&problem(&text))[0]), ["try m1 on ne peut pas determiner si", "set m2 refutes"]);
}

#[test]
fn a_stored_solution_of_a_structure_gets_the_types_of_a_printed_one() {
    use crate::popeye::{Solution, build};
    for (structure, second) in [("White 2hh[x]", "m1 solution m2"), ("White 2ad[x]", "m1 variation m2")] {
        let input = format!("pieces white Ra1 black Kh8 sstipulation {structure}");
        let setup = super::super::input::Commands::parse(&input, Default::default()).unwrap().setup;
        let solution = Solution::parse_stored("1.Ra1-a2 Kh8-g8", 0, &setup).unwrap();
        assert_eq!(
            tree(&twins(&build(&setup, Some(&solution)).unwrap().problem)[0]),
            ["solution m1", second]
        );
    }
}

#[test]
fn facts_that_are_not_printed_are_inferred() {
    let read = problem(&output("Pb5 -Pc5", "#2/1/3;0,1", "   1.b5*c6 ep. !\n      1... ..."));
    let twin = &twins(&read)[0];
    let state = twin.position.as_ref().unwrap().retro.as_ref().unwrap().state.as_ref().unwrap();
    assert_eq!(state.enpassant.as_ref().unwrap().as_str(), "c6");
    assert_eq!(twin.conditions.as_ref().unwrap().conditions, ["NullMoves"]);
    assert_eq!(read.options, ["Threat 1", "MaxFlightsquares 3", "NonTrivial 0 1"]);
}

#[test]
fn the_heading_is_kept_and_messages_are_not() {
    let body = output(
        "Ra1",
        "#1; Royal a1",
        "both sides need a king\n   1.rRa1-a2 # !\n1. A remark\n12 potential positions in 1+1",
    );
    let read = problem(&format!(
        "Popeye Linux-64Bit v4.89 (256 MB)\nA remark\n\n      Anonymous\n   L\"osung 1900\n{body}"
    ));
    assert_eq!(
        (read.text.as_deref(), &read.remarks),
        (Some("Anonymous\nLösung 1900"), &vec!["A remark".to_owned()])
    );
    assert_eq!(moves(&twins(&read)[0]).len(), 1);
    assert_eq!(read.piecedecls.unwrap().piecedecls[0].properties, Some(vec!["royal".to_owned()]));
}

#[test]
fn a_damaged_output_is_refused_at_its_line() {
    let good = output("Ra1 -Kh8", "#1", "a) \n\nb) wRa1-->a2  ");
    let cases = [
        ("1 + 1", "2 + 1", "board-mismatch:21"),
        ("1 + 1", "11 + 1", "board-mismatch:21"),
        ("-K", "-X", "syntax:4"),
        ("7   .", "7 .", "syntax:6"),
        ("8\n", "8\n\n", "syntax:2"),
        ("wRa1-->", "wRb1-->", "wrong-piece:25"),
        ("b) ", "c) ", "syntax:25"),
        ("wRa1-->a2", "shift a1 ==> a2", "off-board:25"),
        ("solution finished.", "Partial solution", "ok incomplete:27"),
        ("solution finished.", "solving interrupted.", "ok incomplete:27"),
        ("a2  ", "a2  \nproblem ignored", "ok solver-message:26"),
        ("a2  ", "a2  \noffending item: a1-a2", "ok solver-message:26"),
        ("a2  ", "a2  \nsome other message", "ok solver-message:26"),
        ("a2  ", "a2  some other message", "ok solver-message:25"),
        ("a2  ", "a2  \n   1.Ra2-a8 # !some other message", "ok solver-message:26"),
        ("a2  ", "a2  \n   1.Ra2-a8Eine andere Meldung dazu", "ok solver-message:26"),
        ("a2  ", "a2  \n   1.Ra2-z8 some other words", "syntax:26"),
        ("a2  ", "a2  Brandnew  ", "ok unknown-word:25"),
        ("1 + 1\n", "1 + 1\n              Brandnew\n", "ok unknown-word:22"),
        ("1 + 1\n", "1 + 1\nsome other message\n", "ok solver-message:22"),
        ("solution finished. Time = 0.010 s", "", "ok incomplete:25"),
    ];
    for (from, to, meant) in cases {
        assert_eq!(outcomes(&entries(&good.replacen(from, to, 1))), meant, "{to}");
    }
}
