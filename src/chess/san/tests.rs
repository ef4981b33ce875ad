use super::{Dialect, San};
use crate::chess::Board;

#[test]
fn typed_moves_are_read_up_to_their_end() {
    for (text, expected, rest) in [
        ("Sf3+ e5", "Sf3", "+ e5"),
        ("Ktxf3", "Sxf3", ""),
        ("Крe2", "Ke2", ""),
        ("Ф:с4", "Qxc4", ""),
        ("♞\u{fe0e}f6", "Sf6", ""),
        ("Ta1 - a6", "Ra1-a6", ""),
        ("Ra1-\n  a6", "Ra1-a6", ""),
        ("Qf6:", "Qxf6", ""),
        ("Qf6x 2.", "Qf6", " 2."),
        ("Q(x)d5#", "Q(x)d5", "#"),
        ("D(:)d5", "Q(x)d5", ""),
        ("Qd5(:)", "Q(x)d5", ""),
        ("dRb4", "Rdb4", ""),
        ("dSxb4", "Sdxb4", ""),
        ("f8/R#", "f8=R", "#"),
        ("f8/R ~", "f8=R", " ~"),
        ("f8/Q/R", "f8=Q", "/R"),
        ("f8/Rd5", "f8", "/Rd5"),
        ("f8/Rxd5", "f8", "/Rxd5"),
        ("f8/S~", "f8", "/S~"),
        ("f7/R", "f7", "/R"),
        ("f8(D)", "f8=Q", ""),
        ("f8(Qd5#)", "f8", "(Qd5#)"),
        ("edQ", "ed=Q", ""),
        ("exd6ep", "exd6", "ep"),
        ("QxR", "QxR", ""),
        ("S any", "S~", ""),
        ("~ 2.", "~", " 2."),
        ("О–О–О", "0-0-0", ""),
    ] {
        let read = San::read(text, Dialect::Mixed).map(|(san, rest)| (san.to_string(), rest));
        assert_eq!(read, Some((expected.to_owned(), rest)), "{text}");
        assert_eq!(San::parse(expected, Dialect::Mixed), Ok(San::read(text, Dialect::Mixed).unwrap().0));
    }
    for text in ["", "bad", "Qf9", "dR", "4e", "Black", "é4"] {
        assert_eq!(San::read(text, Dialect::Mixed), None, "{text}");
    }
}

#[test]
fn the_dialect_decides_the_letters_that_languages_share() {
    for (text, dialect, expected) in [
        ("Re2", Dialect::Mixed, Some("Re2")),
        ("Re2", Dialect::Romance, Some("Ke2")),
        ("Be2-e4", Dialect::German, Some("Pe2-e4")),
        ("Le2", Dialect::Standard, None),
        ("♗e2", Dialect::Standard, Some("Be2")),
        ("a8b", Dialect::Standard, Some("a8=B")),
    ] {
        assert_eq!(San::parse(text, dialect).ok().map(|san| san.to_string()).as_deref(), expected, "{text}");
    }
}

#[test]
fn a_vague_move_matches_all_that_it_may_mean() {
    let board = Board::from_fen("1n2k3/P7/8/3pP3/8/8/8/R3K2R w K d6").unwrap();
    for (text, expected) in [
        ("a8", "a7a8q"),
        ("PxS", "a7b8q"),
        ("d6", ""),
        ("ed", "e5d6"),
        ("Kg1", ""),
        ("0-0", "e1g1"),
        ("aRd1", "a1d1"),
        ("K~", "e1d1 e1f1 e1g1 e1d2 e1e2 e1f2"),
    ] {
        let plies = San::parse(text, Dialect::Mixed).unwrap().matches(&board);
        assert_eq!(plies.map(|ply| ply.to_string()).collect::<Vec<_>>().join(" "), expected, "{text}");
    }
}
