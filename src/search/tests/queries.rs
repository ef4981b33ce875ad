use super::problem;
use crate::model::Problem;
use crate::search::Query;

const HEADED: &str = "---
authors: ['Lőrinc, Ágota', 'Quillon, Ada']
id: 77
source: {name: Die Schwalbe, date: {year: 1950, month: 6}, issue: 12, problemid: '345a'}
algebraic: {white: [Kc8, Ra1, Rb1, Pb6], black: [Ka8, Bb8, Pa7]}
stipulation: h#2*
options: [SetPlay, Anticirce Cheylan]
twins: {b: Move a1 a2}
keywords: [Miniature]
comments: [Dedicated to my mother]
";

#[track_caller]
fn assert_hits(problem: &Problem, hits: &[&str], misses: &[&str]) {
    for (queries, expected) in [(hits, true), (misses, false)] {
        for query in queries {
            assert_eq!(query.parse::<Query>().unwrap().matches(problem), Ok(expected), "{query}");
        }
    }
}

#[test]
fn asks_about_headings_and_diagrams() {
    let hits = [
        "Author(lorinc)",
        "Author('LŐRINC, agota')",
        "author(“Agota Lorinc”)",
        "Author(Qu%n) AND Author(*) = 2",
        "Source('*schwalbe') AND Entity(source, 'die *')",
        "IssueId(12) AND SourceId(345a) AND Id(77)",
        "PublishedAfter(1949) AND PublishedAfter(1950-05)",
        "Stip('^h#2$') AND Stip('\\*')",
        "Option(anticirce) AND Option('Anticirce Cheylan') AND Option(*) = 2 AND Fairy",
        "Keyword(miniature) AND Text('dedicated*mother')",
        "PCount(*) = 7 AND PCount(w) >= 4 AND PCount(b) < 4 AND PCount(n) = 0 AND Twins = 2",
        "With('wR wR bB') AND With('w* w* wK wP')",
        "Matrix('wKc8 bKa8') AND Matrix('wKd4 bKd6') AND Matrix('*Ke1 *Bd1')",
        "MatrixExtended('wKf8 bKh8', false, false, Mirror)",
        "MatrixExtended('wKd8 bKb8', true, false, None)",
        "NOT Fairy OR Fairy AND NOT NOT Fairy",
        "Fairy OR Id(1) AND Id(2)",
    ];
    let misses = [
        "Author(lorin)",
        "Source(schwalbe)",
        "Entity(reprint, *)",
        "PublishedAfter(1950) OR PublishedAfter(1950-06) OR PublishedAfter(1950-06-01)",
        "Stip('^#2')",
        "Option(Circe)",
        "Text('mother*dedicated')",
        "With('wR wR wR') OR With('w* w* w* wK wP')",
        "Matrix('wKa1 bKb2')",
        "MatrixExtended('wKf8 bKh8', true, true, None)",
        "MatrixExtended('wKc7 bKa7', true, false, *)",
        "NOT Fairy AND Id(1)",
        "(Fairy OR Id(1)) AND Id(2)",
    ];
    assert_hits(&problem(HEADED), &hits, &misses);
}

#[test]
fn finds_each_theme_in_the_moves_and_not_its_near_miss() {
    let cases: [(&str, &str, &[&str], &[&str]); 9] = [
        (
            "7k/8/8/8/8/2p1p3/3P4/K7 w",
            "1. d4 (1. d3) (1. dxc3) (1. dxe3)",
            &["Albino", "Albino(wP) = 1", "Phases = 4"],
            &["Pickaninny", "Albino(bP)", "Cross"],
        ),
        ("7k/8/8/8/8/2p1p3/3P4/K7 w", "1. d4 (1. d3) (1. dxc3)", &[], &["Albino"]),
        (
            "7k/3p4/2P1P3/8/8/8/8/K7 b",
            "1... d5 (1... d6) (1... dxc6) (1... dxe6)",
            &["Pickaninny"],
            &["Albino"],
        ),
        (
            "8/8/8/4k3/8/8/8/K7 b",
            "1... Kd4 (1... Kf4) (1... Kd6) (1... Kf6)",
            &["Star(bK)"],
            &["Star(wK)", "Cross"],
        ),
        (
            "8/8/8/4k3/8/8/8/K7 b",
            "1... Ke4 (1... Ke6) (1... Kd5) (1... Kf5)",
            &["Cross(*K)"],
            &["Star", "BigCross"],
        ),
        (
            "8/8/7k/8/8/8/1P6/K7 w",
            "1. b4 Kh5 2. b5 Kh6 3. b6 Kg6 4. b7 Kg5 5. b8=Q (5. b8=R) (5. b8=B) (5. b8=N) Kh6",
            &[
                "Excelsior(wS, 5)",
                "Excelsior = 4",
                "Allumwandlung",
                "AUW(w)",
                "Switchback(bK, 1, false)",
                "ArealCycle(bK, 3)",
            ],
            &["Excelsior(wQ, 6)", "AUW(b)", "Switchback(wK)", "LinearCycle", "TraceBack(bK, 1, true)"],
        ),
        (
            "8/8/7k/8/1P6/8/8/K7 w",
            "1. b5 Kh5 (1... Kg6) 2. b6 Kg5 3. b7 Kg4 4. b8=Q",
            &[],
            &["Excelsior", "AUW", "ClosedWalk"],
        ),
        (
            "8/8/8/3k4/8/3K4/8/R7 w",
            "1. Ra8 (1. Rh1 Ke5 2. Rh8) (1. Ra2 Ke5 2. Ra3 Ke6 3. Ra1)",
            &["FourCorners(wR)", "CornerToCorner = 1", "LinearCycle(wR, 3, false)"],
            &["FourCorners(bK)", "Switchback", "ArealCycle"],
        ),
        (
            "7k/8/8/2p1p3/1R3B2/8/8/K7 b",
            "1... cxb4 (1... exf4 2. Rb8+) 2. Bxe5+",
            &["Zilahi", "Zilahi(2) = 1", "ZilahiPiece(wR, true)"],
            &["Zilahi(3)", "ZilahiPiece(wR, false)", "ZilahiPiece(bP)"],
        ),
    ];
    for (fen, moves, hits, misses) in cases {
        assert_hits(&problem(&format!("[FEN \"{fen} - - 0 1\"]\n\n{moves} *\n")), hits, misses);
    }
}

#[test]
fn a_bad_query_gets_a_finding_at_its_fault() {
    let nested = "(".repeat(100);
    let cases = [
        ("", 1, "the query ends"),
        ("Fairy AND Autor(x)", 11, "did you mean Author?"),
        ("Models", 1, "the predicates are"),
        ("Fairy Fairy", 7, "AND, OR"),
        ("(Fairy", 7, "\")\""),
        ("Author('é) ", 8, "never closed"),
        ("Author(é, b)", 11, "not wanted"),
        ("PCount(x)", 8, "w, b or n"),
        ("PCount > many", 10, "a number"),
        ("Matrix", 1, "missing"),
        ("Matrix('wKa1 wK')", 14, "on a square"),
        ("Matrix('wKa1 xKb2')", 14, "not a piece"),
        ("With('')", 7, "list of pieces"),
        ("Stip('(')", 7, "regular expression"),
        ("PublishedAfter(1950-13)", 16, "not a date"),
        (&nested, 65, "nested"),
    ];
    for (query, column, words) in cases {
        let finding = query.parse::<Query>().unwrap_err();
        assert_eq!((finding.code(), finding.column()), ("bad-query", Some(column)), "{query}: {finding}");
        assert!(finding.to_string().contains(words), "{query}: {finding}");
    }
}

#[test]
fn no_damaged_query_causes_a_panic() {
    let (headed, mut parsed) = (problem(HEADED), 0);
    for seed in 0..2000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut query =
            "NOT (Matrix('wKa1 b*b2') OR Excelsior(wQ, 5) > 1) AND With(“wR”) OR PublishedAfter(1-2)"
                .to_owned();
        for _ in 0..rng.usize(1..3) {
            let at = query.floor_char_boundary(rng.usize(..query.len()));
            query.remove(at);
            query.insert_str(at, ["", "é", "'", "(", ")", ",", "*", "255", " "][rng.usize(..9)]);
        }
        parsed += usize::from(query.parse::<Query>().is_ok_and(|query| query.matches(&headed).is_ok()));
    }
    assert!(parsed > 50, "{parsed}");
}
