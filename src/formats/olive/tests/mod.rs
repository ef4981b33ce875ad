mod fields;
mod solutions;
mod usable;
mod yaml;

use xsdkit_runtime::Options;

use super::CODEC;
use crate::formats::codec::Entry;
use crate::model::Problem;

/// Paul Morphy's two-mover, without its solution.
const MORPHY: &str =
    "algebraic:\n  white: [Kc8, Ra1, Pb6]\n  black: [Ka8, Bb8, Pa7, Pb7]\nstipulation: '#2'\n";

fn entries(text: &str) -> Vec<Entry> {
    (CODEC.read)(Box::new(text.as_bytes()), Options::default().into()).map(Result::unwrap).collect()
}

/// The only problem of `text`, as it comes back from XML.
fn problem(text: &str) -> Problem {
    let [entry] = <[Entry; 1]>::try_from(entries(text)).unwrap();
    let problem = entry.problem.unwrap_or_else(|| panic!("{:?}", entry.findings));
    Problem::from_xml(&problem.to_xml().unwrap()).unwrap()
}

/// The line, column and code of all that reading and checking find.
fn findings(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in entries(text) {
        let checked = entry.problem.iter().flat_map(|problem| crate::rules::check(problem).into_findings());
        found
            .extend(entry.findings.iter().cloned().chain(checked.map(|finding| entry.source.place(finding))));
    }
    found.iter().map(|it| format!("{}:{} {}", it.line().unwrap(), it.column().unwrap(), it.code())).collect()
}

/// The document, and the messages of the warnings.
fn export(problem: &Problem) -> (String, Vec<String>) {
    let mut text = String::new();
    let warnings = (CODEC.export)().write(problem, &mut text).unwrap();
    (text, warnings.iter().map(|warning| warning.message().to_owned()).collect())
}

#[test]
fn a_bad_document_spoils_no_other() {
    let text =
        format!("# mine\n%YAML 1.1\n---\n{MORPHY}---\nalgebraic: [\n---\n...\n--- # last\n{MORPHY}...\n");
    let read: Vec<_> = entries(&text).iter().map(|entry| entry.problem.is_some()).collect();
    assert_eq!(read, [true, false, true]);
}

#[test]
fn faults_are_placed() {
    let cases = [
        ("just words\n".to_owned(), "1:1 syntax"),
        ("algebraic:\n  white: [Kc8, Rz1]\n".to_owned(), "2:16 syntax"),
        ("authors: [Éé]\nalgebraic: {white: [Kc8, Rc8]}\n".to_owned(), "2:26 collision"),
        ("algebraic:\n  whte: [Kc8]\n".to_owned(), "2:9 syntax"),
        ("algebraic: Kc8\n".to_owned(), "1:12 syntax"),
        (format!("{MORPHY}{MORPHY}"), "5:1 syntax"),
        (format!("{MORPHY}comments:\n  -\u{A0}Pasted\n"), "6:3 syntax"),
        (format!("{MORPHY}twins:\n  c: Move a1 a2\n"), "6:6 unread-twin"),
        (format!("{MORPHY}soluton: 1.Ra6\n"), "5:10 unknown-key"),
        (format!("{MORPHY}solution: *nowhere\n"), "5:11 syntax"),
    ];
    for (text, expected) in cases {
        assert_eq!(findings(&text), [expected], "{text}");
    }
}

#[test]
fn a_stipulation_without_quotes_is_not_lost_as_a_comment() {
    let text = MORPHY.replace('\'', "");
    assert_eq!(problem(&text), problem(MORPHY));
    assert_eq!(findings(&text).len(), 1);
}

#[test]
fn pythons_bytes_and_olives_inner_quotes_are_taken_off() {
    let plain = problem(&format!("{MORPHY}keywords: [Réti, Réti]\n"));
    let encoded = problem(&format!("{MORPHY}keywords: [!!binary UsOpdGk=, !!binary Uul0aQ==]\n"));
    assert_eq!(encoded, plain);
    assert_eq!(problem(&MORPHY.replace("#2", "\"#2\"")).releases, plain.releases);
}

#[test]
fn an_empty_entry_is_passed_over() {
    assert_eq!(entries(&format!("--- {{}}\n---\n{MORPHY}")).len(), 1);
}

#[test]
fn only_olive_is_taken_for_olive() {
    for head in [MORPHY, "---\nauthors:\n- Anonymous\n", "--- {algebraic: {white: [Ka1]}}"] {
        assert!((CODEC.sniff)(head), "{head}");
    }
    for head in ["", "---\nname: x\n", "[Event \"stipulation: #2\"]\n", "8/8/8/8/8/8/8/K6k w - -"] {
        assert!(!(CODEC.sniff)(head), "{head}");
    }
}
