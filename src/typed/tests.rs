use super::*;
use crate::model::PieceColor;
use crate::popeye::{Placed, Spanned};
use crate::rules::Notation;

/// White's pieces, Black's, and the stipulation.
type Diagram = (&'static str, &'static str, &'static str);

const QUEEN: Diagram = ("Kb7 Qd5 Rd7 Sc2", "Kh4 Pb6 Pg6", "#2");
const KNIGHT: Diagram = ("Kg6 Ra2", "Kh8 Sb6 Pd4", "#2");
const PAWN: Diagram = ("Kf6 Bb3 Pf7 Pg6", "Kh8 Ph6", "#2");
const ROOKS: Diagram = ("Kc1 Rb4 Rd4 Sh5 Sh7", "Ka8 Qg3 Sb7 Sc6 Pe6", "#3");
const MORPHY: Diagram = ("Kc8 Ra1 Pb6", "Ka8 Bb8 Pa7 Pb7", "#2");
const HELP: Diagram = ("Ke3 Rg4 Bg3", "Kh5 Rd4 Pf2", "h#2");

fn read_within((white, black, stipulation): Diagram, text: &str, limits: &Limits) -> Result<Built, Unread> {
    let sides = [(white, PieceColor::White), (black, PieceColor::Black)];
    let pieces =
        sides.iter().flat_map(|(list, color)| list.split(' ').map(|it| Placed::parse(it, *color, 0)));
    let setup = Setup {
        pieces: pieces.map(Result::unwrap).collect(),
        stipulation: Some(Spanned { value: stipulation.to_owned(), span: 0..0 }),
        limits: limits.clone(),
        ..Setup::default()
    };
    let mut built = build(&setup, None).unwrap();
    add_solution(&mut built, &setup, text, 0).map(|()| built)
}

/// Each move with its depth and the first letters of its type.
fn outline(diagram: Diagram, text: &str) -> String {
    let built =
        read_within(diagram, text, &Limits::default()).unwrap_or_else(|why| panic!("{text}: {why:?}"));
    built.problem.validate().unwrap();
    let play = Play::new(&built.problem).unwrap();
    let (mut walk, mut moves) = (play.twin("a").unwrap().walk().unwrap(), Vec::new());
    while let Some(step) = walk.next_step() {
        let step = step.unwrap();
        let r#type = &step.model().r#type.as_str()[..2];
        moves.push(format!("{}{}:{}", step.depth(), r#type, Notation::short().write(&step)));
    }
    moves.join(" ")
}

/// The messages of reading and of checking.
fn findings(diagram: Diagram, text: &str) -> Vec<String> {
    let found: Vec<_> = match read_within(diagram, text, &Limits::default()) {
        Ok(built) => {
            let checked = crate::rules::check(&built.problem).into_findings();
            built.warnings.into_iter().map(|fault| fault.finding).chain(checked).collect()
        }
        Err(Unread::Slips(slips)) => slips.into_iter().map(|fault| fault.finding).collect(),
        Err(Unread::Limit(fault)) => vec![fault.finding],
    };
    found.iter().map(|finding| finding.message().to_owned()).collect()
}

fn assert_reads(cases: &[(Diagram, &[&str], &str)]) {
    for (diagram, spellings, expected) in cases {
        for text in *spellings {
            assert_eq!(outline(*diagram, text), *expected, "{text}");
            assert_eq!(findings(*diagram, text), [""; 0], "{text}");
        }
    }
}

#[test]
fn promotions_are_read_with_any_sign() {
    let both = ["1.f8=R/Q#", "1.f8/R(or Q)#", "1.f8/R (or Q)#", "1.f8R(Q)#", "1.f8/R/Q#", "1.f8=R or Q#"];
    assert_reads(&[
        (PAWN, &["1.f8/R#", "1.f8=R#", "1.f8R#", "1.f8(R)#", "1.f7-f8/T#", "1.f8=R# (B)"], "0so:f8=R#"),
        (PAWN, &both, "0so:f8=R# 0so:f8=Q#"),
        (PAWN, &["1.f8/Bd5"], "0so:f8=Q# 0so:Bd5"),
        (PAWN, &["1.f8/S h5 2.g7#"], "0so:f8=S 1va:h5 2va:g7#"),
        (PAWN, &["1.Lc4 h5 2.Bf8T#"], "0so:Bc4 1va:h5 2va:f8=R#"),
    ]);
}

#[test]
fn a_sign_of_capture_may_be_shared_or_optional() {
    let spellings =
        ["2.Rxa8#", "2.R(x)a8#", "2.R(:)a8#", "2.Ra8#", "2.R(x)a8(+)#"].map(|it| format!("1...Sa8/Sc4 {it}"));
    let spellings = spellings.each_ref().map(String::as_str);
    assert_reads(&[(KNIGHT, &spellings, "0se:Sa8 1va:Rxa8# 0se:Sc4 1va:Ra8#")]);
}

#[test]
fn a_check_that_only_another_line_has_is_not_stored() {
    let built = read_within(("Kc1 Ra2", "Kh8", "#3"), "1...Kg8/Kg7 2.Ra8+", &Limits::default()).unwrap();
    let moves = &built.problem.releases[0].twins[0].solution.as_ref().unwrap().moves;
    assert_eq!(
        moves.iter().map(|it| it.symbol.as_deref()).collect::<Vec<_>>(),
        [None, None, Some("+"), None]
    );
    assert!(built.warnings.is_empty());
}

#[test]
fn a_sign_that_is_false_is_still_reported() {
    let longer = (KNIGHT.0, KNIGHT.1, "#3");
    let cases = [
        (KNIGHT, "1...Sa4/Sc4 2.Rxa8#", "\"Rxa8\" is illegal"),
        (KNIGHT, "1...d3/Sc4 2.Rxa7?", "\"Rxa7\" is marked as a capture, but is not"),
        (longer, "1...d3/Sc4 2.Ra7+", "\"Ra7\" is marked as check, but is not"),
        (longer, "1...Sc4/Sd7 2.Ra8#", "\"Ra8\" is marked as mate, but is not after \"Sd7\""),
        (KNIGHT, "1...S~ 2.Ra7#", "\"Ra7\" is not mate after any move that \"S~\" stands for"),
        (KNIGHT, "1...S~ 2.Rb3", "\"Rb3\" is not legal after any move that \"S~\" stands for"),
        (QUEEN, "1.Qg2! ~ 2.Rd8#", "\"Rd8\" is marked as mate, but is not"),
        (QUEEN, "1.Qg2! 1...any 2.Rd8#", "\"Rd8\" is marked as mate, but is not"),
    ];
    for (diagram, text, expected) in cases {
        let found = findings(diagram, text);
        assert!(found.first().is_some_and(|first| first.starts_with(expected)), "{text}: {found:?}");
    }
}

#[test]
fn a_tilde_is_a_threat_unless_it_must_be_a_move() {
    assert_reads(&[
        (QUEEN, &["1.Qg2! ~ 2.Rh7#", "1.Qg2! ~ (2.Rh7#)", "1.Qg2! ~2.Rh7#"], "0so:Qg2 1th:Rh7#"),
        (QUEEN, &["1.Qg2! ~ 2.Rh7#\n1...b5 2.Rh7#"], "0so:Qg2 1th:Rh7# 1va:b5 2va:Rh7#"),
        (
            QUEEN,
            &["1.Qg2! any 2.Rh7#", "1.Qg2! 1...~ 2.Rh7#", "1.Qg2! 1...other 2.Rh7#"],
            "0so:Qg2 1va:~ 2va:Rd7-h7",
        ),
        (MORPHY, &["1.Ra6! ~ 2.Rxa7#", "1.Ra6! zz ~ 2.Rxa7#"], "0so:Ra6 1va:~ 2va:Ra6xa7"),
        (
            MORPHY,
            &["1.Ra6! B other 2.Rxa7#", "1.Ra6! B NW-SE 2.Rxa7#", "1.Ra6! B~7 2.Rxa7#\\\\"],
            "0so:Ra6 1va:Bb8-~ 2va:Ra6xa7",
        ),
    ]);
}

#[test]
fn the_departure_may_come_before_the_piece_or_be_left_open() {
    assert_reads(&[
        (ROOKS, &["1.dRc4", "1.Rdc4"], "0so:Rdc4"),
        (ROOKS, &["1.5Sf6", "1. 5Sf6", "1 S5f6", "1S5f6"], "0so:S5f6"),
        (ROOKS, &["1.Kb1 6Sa5", "1.Kb1 cSa5"], "0so:Kb1 1va:Sca5"),
        (ROOKS, &["1.Kb1 ~xd4", "1.Kb1 ~Sxd4"], "0so:Kb1 1va:Sxd4"),
        (ROOKS, &["1.Kb1 ~Sa5"], "0so:Kb1 1va:~"),
    ]);
}

#[test]
fn alternatives_may_leave_out_what_they_share() {
    let guarded = ("Kg6 Ra2", "Kh8 Sb6 Pd6", "#3");
    assert_reads(&[
        (ROOKS, &["1...Qg4/g5/g6", "1...Qg4(g5,g6)", "1...Qg4, g5 (or g6)"], "0se:Qg4 0se:Qg5+ 0se:Qg6"),
        (ROOKS, &["1...Se7/xd4", "1...Se7(xd4)", "1...Se7/:d4"], "0se:Se7 0se:Sxd4"),
        (ROOKS, &["1...Qf(h)2", "1...Qg3-f(h)2", "1...Qg3-f2/h2"], "0se:Qf2 0se:Qh2"),
        (ROOKS, &["1...Qg2(1)"], "0se:Qg2 0se:Qg1+"),
        (ROOKS, &["1.Kb1(d1) e5 2.Kb1(d1)-c2"], "0so:Kb1 1va:e5 2va:Kc2 0so:Kd1 1va:e5 2va:Kc2"),
        // Both the pawn and the knight can go to d5, and the answer tells which is meant.
        (guarded, &["1...Sc4/d5 2.Ra8#"], "0se:Sc4 1va:Ra8# 0se:Sd5 1va:Ra8#"),
        (guarded, &["1...Sc4/d5 2.Ra7"], "0se:Sc4 1va:Ra7 0se:d5 1va:Ra7"),
        (PAWN, &["1.f8Q# and f8R#", "1.f8Q#, and f8R#"], "0so:f8=Q# 0so:f8=R#"),
    ]);
}

#[test]
fn a_try_may_have_several_refutations() {
    let spellings = [
        "1.Qa2? but 1...b5! g5!",
        "1.Qa2? b5! g5!",
        "1.Qa2?\nbut 1...b5\ng5",
        "1.Qa2? b5!, g5!",
        "1.Qa2? but b5! and g5!",
        "1.Qa2? but 1...b5! and 1...g5!",
    ];
    assert_reads(&[(QUEEN, &spellings, "0tr:Qa2 1re:b5 1re:g5")]);
}

#[test]
fn solutions_may_have_labels() {
    let labelled = |one, other| format!("{one} 1.Rd6 Kf4 2.Rh6 Rg5#\n{other} 1.Rd6 Kf4 2.Rg6 Rh4#");
    let spellings =
        [labelled("a1)", "a2)"), labelled("A1)", "(A2)"), labelled("1)", "2)"), labelled("a) I)", "II)")];
    let expected = "0so:Rd6 1so:Kf4 2so:Rh6 3so:Rg5# 0so:Rd6 1so:Kf4 2so:Rg6 3so:Rh4#";
    assert_reads(&[
        (HELP, &spellings.each_ref().map(String::as_str), expected),
        (HELP, &["1) 1.Rd6\n*1) 1...Kf3"], "0so:Rd6 0se:Kf3"),
    ]);
}

#[test]
fn old_habits_are_understood() {
    let spellings =
        ["1.Ra6,bxa6 2.b7#", "The rook is lost.\nRa6 bxa6 b7#", "1.Ra6 bxa6 2.b7#\nAlso in 3, 1.Ra6 in 2"];
    assert_reads(&[(MORPHY, &spellings[..2], "0so:Ra6 1va:bxa6 2va:b7#")]);
    assert_eq!(findings(MORPHY, spellings[2]), [""; 0]);
}

#[test]
fn a_piece_letter_may_be_in_lower_case() {
    assert_reads(&[(MORPHY, &["1.ra6! bxa6 2.b7#", "1.ra1-a6 ba 2.b7#"], "0so:Ra6 1va:bxa6 2va:b7#")]);
}

const HOPPERS: Diagram = ("Ke1 Rh1 Ra2 Gc3 Pb7 Pd2", "Kh8 Ga5 Gg5 Sb4 Ph7", "#2");
const RIDER: Diagram = ("Kc1 Nb4 Pg7", "Ka1 Pa3", "#2");

#[test]
fn a_short_fairy_solution_gives_the_moves_of_a_long_one() {
    let cases = [
        (HOPPERS, "1.Gc5! zz\n1...Gad5 2.Rxh7#", "1.Gc3-c5! 1...Ga5-d5 2.Rh1*h7#"),
        (
            HOPPERS,
            "1.Ra4! (2.Rg1#) 1...Sc2+/Sd3+ 2.Ke2#",
            "1.Ra2-a4! threat: 2.Rh1-g1# 1...Sb4-c2 2.Ke1-e2# 1...Sb4-d3 2.Ke1-e2#",
        ),
        (HOPPERS, "1...h5 2.Rxh5# 1.d4? but 1...h6!", "1...h7-h5 2.Rh1*h5# 1.d2-d4? but 1...h7-h6!"),
        (HOPPERS, "1.0-0! S~ 2.Rf8#", "1.0-0! Sb4 ~ 2.Rf1-f8#"),
        (HOPPERS, "1.b8Q+ Gag8 2.Qxg8#", "1.b7-b8=Q Ga5-g8 2.Qb8*g8#"),
        (RIDER, "1.Nc6! a2 2.Ng4#", "1.Nb4-c6! a3-a2 2.Nc6-g4#"),
        (RIDER, "1.g8N a2 2.Ngf6#", "1.g7-g8=N a3-a2 2.Ng8-f6#"),
        (RIDER, "1.g7-g8N a3-a2 2.Ng8-f6#", "1.g7-g8=N a3-a2 2.Ng8-f6#"),
        (RIDER, "1.g7-g8Q a3-a2 2.Qg8-g7#", "1.g7-g8=Q a3-a2 2.Qg8-g7#"),
    ];
    for (diagram, short, long) in cases {
        let sorted = |text| {
            let mut moves: Vec<_> = outline(diagram, text).split(' ').map(str::to_owned).collect();
            moves.sort();
            moves
        };
        assert_eq!(sorted(short), sorted(long), "{short}");
    }
}

#[test]
fn a_short_fairy_move_is_never_guessed() {
    let cases = [
        (HOPPERS, "1.Gc5 Gd5", "\"1...Gd5\" fits more than one piece"),
        (HOPPERS, "1.d3 h6 2.Rh2", "fits more than one piece"),
        (HOPPERS, "1.Rb3", "fits no piece"),
        (HOPPERS, "1.Gxc5", "no piece is known"),
        (HOPPERS, "1.Gd2", "cannot capture"),
        (HOPPERS, "1.b8", "without the fairy rules"),
        (HOPPERS, "1.Gc5 ~ 2.Rg1#", "without the fairy rules"),
        (HOPPERS, "1.Gc5 Sd5/h6", "without the fairy rules"),
        (HOPPERS, "1.Gc5,Gd5", "without the fairy rules"),
        (HOPPERS, "1.Gc5 h6 3.Rg1", "without the fairy rules"),
        (HOPPERS, "1.Gc5(+bPa7)", "without the fairy rules"),
        (HOPPERS, "1.Tg1", "without the fairy rules"),
        (HOPPERS, "1.Gc5 WAf4", "\"WAf4\" is not a move"),
        (RIDER, "1.g8/N", "without the fairy rules"),
        (("Kc1 Lb4", "Ka1 Pa3", "#2"), "1.Kc2", "needs the fairy rules"),
    ];
    for (diagram, text, cause) in cases {
        let found = findings(diagram, text);
        assert!(matches!(&found[..], [only] if only.contains(cause)), "{text}: {found:?}");
    }
}

#[test]
fn a_fairy_piece_may_move_at_random() {
    let spellings = ["1...Gb8 ~ 2.Ra1-a8#", "1...Gb8-~ 2.Ra1-a8#"];
    assert_reads(&[(("Kg6 Ra1", "Kh8 Gb8", "#2"), &spellings, "0se:Gb8-~ 1va:Ra1-a8")]);
}

#[test]
fn the_moves_of_a_problem_are_limited() {
    let limits = |moves| Limits { moves, ..Limits::default() };
    for (diagram, text) in
        [(KNIGHT, "1...Sa8/Sc4 2.Ra8#"), (("Kg6 Ga1", "Kh8", "#2"), "1.Kg6-f6 Kh8-h7 2.Kf6-f7 Kh7-h8")]
    {
        assert!(read_within(diagram, text, &limits(4)).is_ok(), "{text}");
        assert!(matches!(read_within(diagram, text, &limits(3)), Err(Unread::Limit(_))), "{text}");
    }
}

/// Built moves are not validated on reading, so this also holds them to the schema.
#[test]
fn any_text_gives_a_valid_problem_or_its_slips() {
    let words = "1. 1... 2. 2… 3. Ra6 bxa6 b7 B~ ~ ~xa6 # + ! ? / , ( ) [ ] { } but threat a1) *1) é Q (x) (a) 5 and or ... \n";
    let (words, mut random) = (words.split(' ').collect::<Vec<_>>(), fastrand::Rng::with_seed(12));
    let mut read = 0;
    for _ in 0..2000 {
        let mut text = String::from("1.Ra6");
        for _ in 0..random.u8(..8) {
            text.extend([[" ", ""][random.usize(..2)], words[random.usize(..words.len())]]);
        }
        match read_within(MORPHY, &text, &Limits::default()) {
            Ok(built) => {
                built.problem.validate().unwrap();
                read += 1;
            }
            Err(Unread::Slips(slips)) => {
                assert!(slips.iter().all(|slip| text.get(slip.span.clone()).is_some()), "{text}")
            }
            Err(limit) => panic!("{text}: {limit:?}"),
        }
    }
    assert!(read > 200);
}
