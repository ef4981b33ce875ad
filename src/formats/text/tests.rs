use super::CODEC;
use crate::formats::common::heading::Heading;
use crate::formats::common::listing;
use crate::formats::common::testing::*;
use crate::formats::{Entry, Format};
use crate::model::Problem;
use crate::play::{Play, stipulation};
use crate::popeye::forsyth::{self, Cell, Dialect};
use crate::popeye::{Language, Setup};

const LETTER: &str = include_str!("../../../examples/letter.txt");

/// All that a problem says, on one line.
fn summary(problem: &Problem) -> String {
    let play = Play::new(problem).unwrap();
    let (setup, _) = Setup::from_play(&play, true).unwrap();
    let cells: Vec<_> =
        setup.pieces.iter().map(|piece| Cell { piece: piece.clone(), figure: None }).collect();
    let mut parts = vec![forsyth::write(&cells, Dialect::Popeye(Language::English))];
    parts.extend(play.twins().next().unwrap().stipulation().map(stipulation::spell));
    parts.extend(setup.conditions.iter().chain(&setup.options).cloned());
    parts.extend(setup.twins.iter().map(ToString::to_string));
    parts.extend(Heading::commands(problem).into_iter().map(|(key, text)| format!("{key} {text}")));
    let moves = listing::list_short(&play).unwrap();
    parts.extend((!moves.is_empty()).then(|| moves.split_whitespace().collect::<Vec<_>>().join(" ")));
    parts.join(" | ")
}

fn outcome(Entry { problem, findings, .. }: &Entry) -> String {
    let codes: Vec<_> =
        findings.iter().map(|found| format!("{}:{}", found.code(), found.line().unwrap())).collect();
    format!("{} [{}]", problem.as_ref().map_or("refused".to_owned(), summary), codes.join(" "))
}

/// The letters of `letters.txt`: a name, the text, and what each of its problems gives.
fn cases() -> impl Iterator<Item = (&'static str, String, Vec<&'static str>)> {
    include_str!("letters.txt").split("\n==== ").skip(1).map(|case| {
        let (name, rest) = case.split_once('\n').unwrap();
        let (expected, text): (Vec<_>, Vec<_>) = rest.lines().partition(|line| line.starts_with("=> "));
        (name, text.join("\n"), expected.into_iter().map(|line| &line[3..]).collect())
    })
}

#[test]
fn letters_in_many_styles_give_their_problems_and_show_their_guesses() {
    let mut failures = Vec::new();
    for (name, text, expected) in cases() {
        let quoted: String = text.lines().map(|line| format!("> > {line}\r\n")).collect();
        let pasted = text.replace(' ', "\u{A0}").replace(',', "\u{200B},");
        for text in [text, quoted, pasted] {
            let found: Vec<_> = entries(&CODEC, &text).iter().map(outcome).collect();
            if found != expected || Format::detect(&text) != Some(Format::Text) {
                failures.push(format!("{name}, as {:?}:\n=> {}", Format::detect(&text), found.join("\n=> ")));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn other_text_is_no_letter() {
    let texts = [
        ("Shopping\nWhite: bread\nBlack: tea\n#2 pencils\nVitamin B6, B12\n", None),
        ("Round 3\nWhite: Keres\nBlack: Botvinnik\nWhite wins after Ra1 and Kb2.\n", None),
        ("See issue #2, and /usr/share/a/b/c.\nThe white Kc8 is idle.\n", None),
        ("My positions\n8/8/8/8/8/8/8/K6k w - - 0 1\n8/8/8/8/8/8/8/K5k1 w - - 0 1\n", Some(Format::Fen)),
        ("# White: Ka1 Black: Kh1\n8/8/8/8/8/8/8/K6k h#2\n", Some(Format::Epd)),
        ("algebraic: {white: [Ka1]}\ncomments:\n- 'White: Ka1 Black: Kh1'\n", Some(Format::Olive)),
        ("[Event \"a\"]\n\n1.e4 {\nWhite: Ka1 Black: Kh1 } *\n", Some(Format::Pgn)),
    ];
    for (text, format) in texts {
        assert_eq!(Format::detect(text), format, "{text}");
    }
}

#[test]
fn writes_the_form_of_a_reply() {
    let text = "Ada Quillon\nWeiß: Kb3 Dh2 - Schwarz: Ka1\n#1\nb) Dh2-g2\na) 1.Dg1# b) 1.Df1#";
    let expected = "Author: Ada Quillon\nWhite: Kb3, Qh2 (2)\nBlack: Ka1 (1)\n#1\nb) wQh2->g2\n\
                    Solution:\n  a)\n  1.Qg1#\n  b)\n  1.Qf1#\n\n";
    assert_eq!(write(&CODEC, &read(&CODEC, text)), Ok((expected.to_owned(), String::new())));
}

#[test]
fn every_letter_comes_back_from_one_reply_with_no_guess() {
    let problems: Vec<_> =
        cases().flat_map(|(_, text, _)| entries(&CODEC, &text)).filter_map(|it| it.problem).collect();
    let reply: String = problems.iter().map(|problem| write(&CODEC, problem).unwrap().0).collect();
    let again = entries(&CODEC, &reply);
    assert_eq!(again.len(), problems.len());
    for (entry, problem) in again.iter().zip(&problems) {
        assert_eq!(summary(entry.problem.as_ref().unwrap()), summary(problem));
        assert!(entry.findings.iter().all(|found| found.code() != "guess"), "{:?}", entry.findings);
    }
}

#[test]
fn random_positions_and_lines_come_back() {
    let mut rng = fastrand::Rng::with_seed(14);
    for _ in 0..60 {
        let problem = random_play(&mut rng, false).into_imported().unwrap().problem;
        let (text, _) = write(&CODEC, &problem).unwrap();
        assert_eq!(summary(&read(&CODEC, &text)), summary(&problem), "{text}");
    }
    let walks: Vec<_> =
        crate::popeye::Walk::all().filter(|walk| !["I", "TI", "K"].contains(&walk.code())).collect();
    for pair in walks.chunks_exact(2) {
        let (one, other, rank) = (pair[0], pair[1], rng.u8(2..8));
        let olive = format!(
            "algebraic: {{white: [Ka1, {one}b{rank}], black: [Kh8, Royal {other}c{rank}], neutral: [{other}d2]}}\n\
             stipulation: '{}'\ntwins: {{b: Move b{rank} e5, c: Continued Rotate 90}}",
            pick(&mut rng, &["#2", "h#2.5", "ser-s=7", "hs#3", "+", "="])
        );
        let problem = read(Format::Olive.codec(), &olive);
        let (text, _) = write(&CODEC, &problem).unwrap_or_else(|why| panic!("{why}: {olive}"));
        assert_eq!(read(&CODEC, &text).releases, problem.releases, "{text}");
    }
}

#[test]
fn a_long_text_is_read_in_pages_and_keeps_its_lines() {
    let problem = format!("Title: {}\nWhite: Kb3, Qh2 (2)\nBlack: Ka1 (2)\n#1\n1.Qg1#\n\n", "x".repeat(2000));
    let found = entries(&CODEC, &problem.repeat(80));
    let lines: Vec<_> =
        found.iter().flat_map(|entry| &entry.findings).map(|found| found.line().unwrap()).collect();
    assert_eq!(lines, (0..80).map(|index| index * 6 + 3).collect::<Vec<_>>());
    assert!(found.iter().all(|entry| entry.problem == found[0].problem && entry.problem.is_some()));
}

#[test]
fn a_letter_in_a_code_page_is_recognised() {
    let bytes = encoding_rs::WINDOWS_1252.encode("Grüße!\nWeiß: Kb3 Dh2\nSchwarz: Ka1\n‡1\n").0;
    let mut reader = crate::formats::Reader::new(&bytes[..], crate::Options::default()).unwrap();
    assert_eq!(summary(&reader.next().unwrap().unwrap().problem.unwrap()), "8/8/8/8/8/1K6/7Q/k7 | #1");
}

#[test]
fn later_findings_point_into_the_letter() {
    assert!(checked(&CODEC, "> White: Kb3, Qh2\n> Black: Ka1\n> #1\n> 1.Qh2-h3").ends_with(":4:5"));
}

#[test]
fn damage_never_causes_a_panic() {
    assert_survives_cutting(&CODEC, LETTER);
    for (_, text, _) in cases() {
        assert_survives_damage(&CODEC, &text, 25);
    }
}
