use fastrand::Rng;

use super::CODEC;
use crate::formats::common::testing::*;
use crate::formats::fen_at;
use crate::model::{ChangeReason, PieceKind, Problem};

const SAMPLE: &str = include_str!("../../../examples/saved-game.xml");

/// From `Ke1` for a white piece and `ke8` for a black one.
fn pieces(names: &str) -> String {
    let piece = |name: &str| {
        let [letter, file, rank] = name.as_bytes() else { panic!("{name}") };
        let kind = ["king", "queen", "rook", "bishop", "knight", "pawn"]
            ["kqrbnp".find(char::from(letter.to_ascii_lowercase())).unwrap()];
        let color = if letter.is_ascii_uppercase() { "white" } else { "black" };
        format!("<piece type='{kind}' color='{color}' column='{}' row='{}'/>", file - b'a', b'8' - rank)
    };
    names.split_whitespace().map(piece).collect()
}

/// Move 1 is on line 2.
fn history(moves: &[&str]) -> String {
    let moves: Vec<_> = moves.iter().map(|names| format!("<move>{}</move>\n", pieces(names))).collect();
    format!("<history>\n{}</history>", moves.concat())
}

fn game(board: &str, moves: &[&str]) -> String {
    format!("<chessgame><board>{}</board>{}</chessgame>", pieces(board), history(moves))
}

fn codes_and_lines(text: &str) -> String {
    let found = checked(&CODEC, text);
    found.split(' ').filter_map(|finding| Some(finding.rsplit_once(':')?.0)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_sample_has_en_passant_promotion_and_castling() {
    assert!((CODEC.sniff)(SAMPLE));
    assert_eq!(checked(&CODEC, SAMPLE), "");
    let problem = read(&CODEC, SAMPLE);
    assert_eq!(moves(&problem)[4].changes[0].reason, Some(ChangeReason::Enpassant));
    assert_eq!(moves(&problem)[8].changes[1].kind, Some(PieceKind::Queen));
    let end = "rQbq1rk1/pp2bppp/4pn2/8/8/8/PPPP1PPP/RNBQKBNR w KQ - 1 6";
    assert_eq!(fen_at(&problem, "a", Some("m10")).unwrap(), end);
}

#[test]
fn attribute_names_may_be_in_upper_case() {
    let entry = entries(&CODEC, &SAMPLE.replacen("column=", "COLUMN=", 1)).remove(0);
    assert_eq!(entry.problem, Some(read(&CODEC, SAMPLE)));
    assert!(matches!(&entry.findings[..], [warning] if !warning.is_error()));
}

#[test]
fn faults_are_reported_at_their_move() {
    let cases = [
        (history(&["Pe2 Pe4", "pe7 pe5", "Ng1 Nf3"]), ""),
        (history(&["Pe2 Pe4", "pe6 pe5"]), "wrong-piece:3"),
        (history(&["pe7 pe5", "Pe2 Pe4"]), "illegal-move:2"),
        (history(&["Pe2 Qe4"]), "wrong-piece:2"),
        (history(&["Pe2 pe4"]), "wrong-piece:2"),
        (history(&["Pe2 Pe4", "pd7 pd5", "Pe4 Pd5 nd5"]), "wrong-piece:4"),
        (history(&["Pe2 Pe4", "pd7 pd5", "Pe4 Pd5"]), "implicit-capture:4"),
        (history(&["Pe2 Pe4", "pe7 pe5", "Ra1 Ra8 ra8"]), "illegal-move:4"),
        (
            SAMPLE.replacen(
                r#"type="queen" color="white" column="1""#,
                r#"type="rook" color="white" column="1""#,
                1,
            ),
            "board-mismatch:69",
        ),
        (game("Ke1 Qe1", &[]), "collision:1"),
        (game("Ke1 ke8 Ra3", &["Ra1 Rc2", "ke7 ke8", "Ra2 Ra3"]), "board-mismatch:2"),
        (game("Ke1 ke8 Rc3", &["Rc1 Rc2", "ke7 ke8", "Qc2 Qc3", "ke8 ke8"]), "board-mismatch:4"),
        (game("Ke1 ke8 Qc3", &["Rc1 Rc2", "ke7 ke8", "Qc2 Qc3"]), "wrong-piece:2"),
        (SAMPLE[..SAMPLE.find("</board>").unwrap()].to_owned(), "xml-syntax:32"),
    ];
    for (text, expected) in cases {
        assert_eq!(codes_and_lines(&text), expected, "{text}");
    }
}

#[test]
fn a_start_is_found_by_undoing_the_history() {
    let cases = [
        (game("Ke1 ke8 pa2", &[]), "4k3/8/8/8/8/8/p7/4K3 w - - 0 1", ""),
        (format!("<board>{}</board>", pieces("Ke1 Rh1")), "8/8/8/8/8/8/8/4K2R w K - 0 1", ""),
        (game("Kc1 Rd1 ke7", &["ke8 ke7", "Ke1 Kc1"]), "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1", "board-mismatch:1"),
        (game("Ke1 ke8 Pd6", &["Pe5 Pd6 pd5"]), "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "board-mismatch:2"),
        (game("Kg1 Rh1", &["Ke1 Kg1"]), "8/8/8/8/8/8/8/4K2R w K - 0 1", "board-mismatch:1 illegal-move:2"),
    ];
    for (text, start, findings) in cases {
        let problem = read(&CODEC, &text);
        assert_eq!(fen_at(&problem, "a", None).unwrap(), start);
        assert_eq!(codes_and_lines(&text), findings, "{text}");
        assert_eq!(read(&CODEC, &write(&CODEC, &problem).unwrap().0), problem);
    }
}

#[test]
fn any_game_comes_back() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..60 {
        let problem = random_play(&mut rng, false).into_imported().unwrap().problem;
        let (text, warnings) = write(&CODEC, &problem).unwrap();
        assert_eq!(warnings, "");
        assert_eq!(moves(&read(&CODEC, &text)), moves(&problem), "{text}");
    }
}

#[test]
fn a_file_holds_the_main_line_of_one_problem() {
    let problem = Problem::from_xml(TWO_MOVER).unwrap();
    let (text, warnings) = write(&CODEC, &problem).unwrap();
    assert_eq!(text.matches("<move>").count(), 3);
    assert!(warnings.contains("the stipulation") && warnings.contains("outside the main line"), "{warnings}");
    let (mut writer, mut out) = ((CODEC.export)(), String::new());
    assert!(writer.write(&problem, &mut out).is_ok());
    assert_eq!(writer.write(&problem, &mut out).unwrap_err()[0].code(), "unsupported");
}
