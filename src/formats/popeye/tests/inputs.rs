use super::*;
use crate::Finding;
use crate::model::{CastlingRight, Conditions};

fn input(commands: &str) -> String {
    format!("BeginProblem\n{commands}\nEndProblem\n")
}

fn write(problem: &Problem) -> Result<(String, Vec<Finding>), Vec<Finding>> {
    let (mut writer, mut text) = ((CODEC.export)(), String::new());
    let findings = writer.write(problem, &mut text)?;
    writer.finish(&mut text);
    Ok((text, findings))
}

#[test]
fn the_languages_and_short_words_give_one_problem() {
    let full = input(
        "Author Anonymous\nStipulation h#2\nPieces White Ke1 Pa2b2 Black Royal Gc3\nCondition Circe RexInclusive\n\
         Option SetPlay\nTwin Move a2 a3 Substitute P S",
    );
    let others = [
        "beg opt set cond circe rexi stip h# 2 pie black roy gc3 white pb2 k e1 pA2 aut Anonymous\ntwin move a2 a3 subs p s end",
        "anfang\nautor Anonymous\nford h#2 steine weiss ke1 ba2b2 schwarz koenigl gc3\nbedi circe rexinkl opti satz\nzwil verse a2 a3 erse b s\nende",
        "debut\nauteur Anonymous\nenonce h#2 pieces blanc re1 pa2b2 noir royale sc3\ncond circe rexincl option apparent\njumeau depl a2 a3 remp p c\nfinp",
    ];
    for text in others {
        assert_eq!(problem(text), problem(&full), "{text}");
    }
}

#[test]
fn white_to_play_shortens_help_play() {
    let short = problem(&input("stip h#3.5 pieces white Ka1 twin stip hs=1.5"));
    assert_eq!(problem(&input("stip h#4 pieces white Ka1 option whitetoplay twin stip hs=2")), short);
}

#[test]
fn options_that_state_facts_go_to_the_position() {
    let read = problem(&input(
        "stip #2 fors r3k2r/8/8/1Pp5/8/8/8/R3K2R opt nocast e1a8 enp c7c6c5 try twin remove a1",
    ));
    for twin in twins(&read) {
        let state = twin.position.as_ref().unwrap().retro.as_ref().unwrap().state.as_ref().unwrap();
        assert_eq!(state.castling, Some(vec![CastlingRight::BlackKingside]));
        assert_eq!(state.enpassant.as_ref().unwrap().as_str(), "c6");
    }
    assert_eq!(read.options, ["Try"]);
}

#[test]
fn invisible_pieces_are_kept_if_they_are_counted_first() {
    let cases = [
        ("pieces total 2\npieces white Ka1\npieces black Kh8", Some(2), "ok dropped:4"),
        ("pieces total 2\nforsyth k", Some(2), "ok dropped:4"),
        ("pieces total 2\npieces white Ka1 total 1", Some(1), "ok dropped:4"),
        ("pieces white Ka1 total 2\npieces black Kh8", None, "ok dropped:4"),
        ("pieces total 2 white Ka1\npieces black Kh8", None, "ok dropped:4"),
        ("pieces white Ka1\npieces total 2", Some(2), "ok"),
    ];
    for (pieces, count, outcome) in cases {
        let text = input(&format!("stip h#2\n{pieces}"));
        assert_eq!(outcomes(&entries(&text)), outcome, "{pieces}");
        let written = write(&problem(&text)).unwrap().0;
        let kept = written.split_once("TotalInvisible ").and_then(|(_, rest)| rest[..1].parse().ok());
        assert_eq!(kept, count, "{pieces}");
        assert_eq!(outcomes(&entries(&written)), "ok", "{written}");
    }
}

#[test]
fn faults_are_found_at_their_line() {
    let cases = [
        ("stip #2\npieces white Xa1", "syntax:3"),
        ("stip #2\npieces white Ka1 Qa9", "syntax:3"),
        ("stip mate\n", "syntax:2"),
        ("stip #2\n\nstipulatoin #3", "syntax:4"),
        ("stip #2 pieces white Ka1\ntwin move b1 b2", "wrong-piece:3"),
        ("stip #2 pieces white Ka1\ntwin rotate 45", "syntax:3"),
        ("stip #2 twin rotate 90\npieces white Ka1", "syntax:3"),
        ("sstip white 3a[#\n", "syntax:2"),
        ("author Anonymous", "syntax:1"),
        ("stip #2 pieces white Ka1\nQb1 black Ka1", "ok dropped:2"),
        ("latex a.tex\n  g DU Grasshopper\nstip dia3.0", "ok dropped:2"),
        ("stip #2 pieces total 1\npieces white Ka1", "ok dropped:3"),
        ("stip #2 pieces white Ka8\nforsyth k", "ok dropped:2"),
        ("stip #2 pieces white Ka3\ninitialgamearray", "ok dropped:2"),
        ("stip #2 option duplex\noption halfduplex", "ok dropped:3"),
        ("stip #2 option nocastling a1\noption nocastling a1", "ok"),
        ("stip #2\nprotocol next end.txt", "ok dropped:3"),
        ("stip #2\ncondition Madrasi a1", "ok unknown-word:3"),
        ("stip #2\noption Circe", "ok unknown-word:3"),
        ("stip #2\ncondition Cirse", "ok unknown-word:3"),
        ("stip #2\nforsyth 4k3/8/8/8/8/8/8/4K1N1", "ok nightrider:3"),
    ];
    for (commands, meant) in cases {
        assert_eq!(outcomes(&entries(&input(commands))), meant, "{commands}");
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    let cases = [
        "author Samuel Loyd & von Holzhausen, Walther\norigin A\norigin B\naward Prize\ntitle One\ntitle Two\nremark next end\nstip #2",
        "stip ser-h=5 pieces white royal Gc3 white royal Za1 Kd1 black kamikaze paralysing R/Bb2 neutral 15h8",
        "stip h#2.5 pieces white Ke1 Rh1 black Ke8 option duplex nocastling h1 defence 2 nullmoves",
        "stip hs#3 pieces white Pb5 black Pc5 option halfduplex enpassant c7c6c5",
        "stip 2->ser-#4 pieces white BPd5 black BPc5 option enpassant e7d6c5",
        "stip dia3.5 initialgamearray twin move e2 e4 twin stip h#1 twin continued stip dia2",
        "pieces white Ka1 stip a=>b2 option whitetoplay pieces white Kb2 twin mirror a1<-->h8",
        "sstip black 4h [#] pieces white Ka1 twin sstip white 1a[+]",
        "stip #1 pieces totalinvisible 2 white Ka1 twin rotate 180 twin add totalinvisible 3 twin add total 1",
        "cond imitator d4 pieces white Ka5 stip a=>b2 pieces white Ka6 cond imitator d5",
        "pieces white Ka1 stip ser-a=>b2 option whitetoplay pieces white Kb2",
        "stip #1 pieces white Ka1 Qf4 black Sf4 white Rf4 cond ghostchess",
        "stip #1 pieces white Ka1 cond circe cond pwc madrasi",
        "stip #1 pieces white Ka1 white AliceB Rb1 cond alicechess twin move b1 b2 twin rotate 270",
        "stip #1 pieces white Ka1 cond imitator e4e5 hole h7h8 twin rotate 90 twin cond imitator c3 circe",
        "stip #1 pieces white Ka1 Rb1c1 black Sd4 zero move a1 d4 twin cont exch b1 d4 polish twin shift a1 b3 \
         twin subst R G twin subst S Q twin remove b1c1 twin add black Pb1 neutral Qh8 stip =2",
    ];
    for commands in cases {
        let read = problem(&input(commands));
        let (text, findings) = write(&read).unwrap();
        assert_eq!((problem(&text), findings), (read, Vec::new()), "{text}");
    }
}

#[test]
fn random_twins_read_back_with_the_same_pieces() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut built = 0;
    for _ in 0..200 {
        let mut commands = "stip #2 pieces white Kc3 Rd4e4 black Gc5 Sd5 cond imitator f6".to_owned();
        for _ in 0..6 {
            let [one, other] = [(); 2].map(|()| format!("{}{}", random.char('c'..='e'), random.u8(3..=5)));
            let choices = [
                "twin".to_owned(),
                "twin continued".to_owned(),
                format!("move d4 {one}"),
                format!("add black Q{one} white R{other}"),
                format!("shift {one} {other}"),
                "rotate 90".to_owned(),
                "mirror a8<-->h1".to_owned(),
                "polish".to_owned(),
                "substitute R N".to_owned(),
            ];
            let first = if commands.contains("twin") { 9 } else { 1 };
            commands = format!("{commands} {}", choices[random.usize(..first)]);
        }
        let Some(read) = entries(&input(&commands)).remove(0).problem else { continue };
        let again = problem(&write(&read).unwrap().0);
        for twin in twins(&read) {
            assert_eq!(start_of(&again, &twin.id), start_of(&read, &twin.id), "{commands}");
        }
        built += 1;
    }
    assert!(built > 100);
}

#[test]
fn the_conditions_share_one_command() {
    let read = problem(&input("stip #1 pieces white Ka1 cond madrasi cond circe cond pwc cond hole a8"));
    let (text, _) = write(&read).unwrap();
    assert!(text.contains("Condition Madrasi Circe\nCondition PWC Hole a8\n"), "{text}");
}

#[test]
fn a_long_heading_does_not_overflow() {
    let read = problem(&input(&format!("stip #1\n{}", "title Some words on a line\n".repeat(20))));
    let (text, findings) = write(&read).unwrap();
    assert_eq!([text.matches("Title ").count(), text.matches("Remark ").count(), findings.len()], [12, 8, 1]);
}

#[test]
fn an_input_from_an_output_names_what_is_not_printed() {
    let cases = [
        ("#1", "NoCastling", "Stipulation #1\n"),
        ("#1; Circe Parrain; LastCapture", "square of LastCapture", "Condition Circe Parrain\n"),
        ("#1; Immobilio", "pieces of Immobilio", "Condition Immobilio\n"),
        ("#1; Circe", "LastMove", "Condition Circe\n"),
        ("#1; GridChess  Irregular", "Irregular lacks its arguments", "Condition GridChess\n"),
        ("#1; Circe Super April S R", "Circe Super April", "Condition AprilChess S R\n"),
        ("#1; HauntedChess", "under others", "Condition HauntedChess\n"),
        ("1->ser-h#2", "exact-", "Stipulation 1->ser-h#2\n"),
    ];
    for (caption, named, command) in cases {
        let stored = problem(&output("Ra1 -Kh8", caption, "")).to_xml().unwrap();
        let (text, findings) = write(&Problem::from_xml(&stored).unwrap()).unwrap();
        assert!(text.contains(command), "{text}");
        assert!(
            findings.iter().any(|it| it.code() == "incomplete" && it.message().contains(named)),
            "{findings:?}"
        );
    }
}

#[test]
fn the_moves_of_an_output_show_what_it_does_not_print() {
    let cases = [
        ("BPb4 -BPc4", "h~1", "  1.BPc4*c3 ep.", "EnPassant d2c3b4"),
        ("Pb4 -Pc3", "h~1; EinsteinChess", "  1.c3*b2 ep.", "EnPassant b1b2b3b4"),
        ("Rb1 -Kh7", "ser-h#2", "  1...Kh7-h6 Kh6-h5   2.Rb1-h1 #", "ser-h#3\n"),
        ("Rb1 -Kh7", "ser-h#2", "  1...Rb1-h1 #", "ser-h#2\n"),
        ("Rb1 -Kh7", "ser-h#1", "  1.Rb1-b2 Kh7-h6   2.Rb2-h2 #", "1->h#1\n"),
        ("Rb1 -Kh7", "ser-h#1", "  1.Rb1-b2   1.Kh7-h6 Rb2-b3   2.Kh6-h5 Rb3-h3 #", "1->h#2\n"),
        ("Rb1 -Kh7", "ser-h#1; HalfDuplex", "  1.Rb1-b2 Kh7-h6 #", "ser-h#1\n"),
    ];
    for (pieces, caption, play, meant) in cases {
        let (text, _) = write(&problem(&output(pieces, caption, play))).unwrap();
        assert!(text.contains(meant), "{text}");
    }
}

#[test]
fn text_never_becomes_a_command() {
    let mut read = problem(&input("stip #2 pieces white Ka1"));
    read.remarks = vec![format!("first\nEndProblem\r{}", "protocol x ".repeat(40))];
    read.options = vec!["Try protocol x".to_owned()];
    let (text, findings) = write(&read).unwrap();
    assert!(
        text.lines()
            .all(|line| line.len() < 256 && (line.starts_with("Remark ") || !line.contains("protocol")))
    );
    assert_eq!(problem(&text).remarks[..2], ["first", "EndProblem"]);
    assert_eq!(findings.iter().map(Finding::code).collect::<Vec<_>>(), ["dropped"]);

    for condition in ["Circe EndProblem", "Circe\nlatex x", "twin", ""] {
        read.releases[0].twins[0].conditions =
            Some(Conditions { conditions: vec![condition.to_owned()], holes: Vec::new() });
        assert_eq!(write(&read).unwrap_err()[0].code(), "unsupported", "{condition}");
    }
}

#[test]
fn what_popeye_cannot_be_told_is_refused_or_reported() {
    let four_player = Problem::from_xml(include_str!("../../../../examples/four-player.xml")).unwrap();
    assert_eq!(write(&four_player).unwrap_err()[0].code(), "unsupported");

    let mut read = problem(&input("stip #2 pieces white Ka1 cond circe twin move a1 a2"));
    read.releases[0].twins[1].conditions = Some(Conditions::default());
    assert_eq!(write(&read).unwrap_err()[0].code(), "unsupported");

    let (text, findings) = write(&problem(&input("stip h#2* pieces white Ka1"))).unwrap();
    assert!(text.contains("h#2\n") && findings[0].message().contains("star"), "{text}");

    let (text, findings) = write(&problem(include_str!("../../../../examples/morphy.out"))).unwrap();
    assert!(
        text.contains("Stipulation #2\nPieces white Kc8 Ra1 Pb6\nPieces black Ka8 Bb8 Pa7b7\n"),
        "{text}"
    );
    assert!(findings[0].message().ends_with("the solution"));
}
