use xsdkit_runtime::Limits;

use super::yaml::read;
use super::{MORPHY, export, problem};
use crate::formats::olive::export::{describe, describe_bare};
use crate::formats::olive::import::interpret;
use crate::formats::olive::yaml::Reader;
use crate::model::{Citation, Honor, Problem, Publication};

const NEWER: &str = "\
foreignids:
- {domain: example.org, problemid: 17}
authors: ['Morphy, Paul', Anonymous]
source:
  name: New York Clipper
  date: {year: 1856, month: 6, day: 28}
  issue: 10
  round: 2
  pagenumber: 80
  comments: [First page]
award:
  tourney: {name: Sample tourney, date: 1856-1857}
  distinction: 1st Prize
  judges: [Anonymous]
reprints:
- {name: A sample book, date: '1900', problemid: '7', variant: Move a1 a2}
glyphs: {g: q2}
intended-solutions: 2.1...
options: [SetPlay, Defence 1]
twins: {b: move a1 a2, c: continued Move a2 a3}
keywords: [Zugzwang, 1856]
comments: [\"two\\nlines \", 'a: b #c', '', null]
mine: {empty: [], none: {}, word: 'no', flag: no, quote: \"'a'\", nested: [[1, '1'], {a: '[]'}]}
";

const OLDER: &str = "\
authors: [!!python/unicode 'Morphy,  Paul']
source: !!python/unicode 'New York Clipper'
date: '1856-06-28'
source-id: 10/3
distinction: !!python/str Prize
solution: !!python/unicode 'None'
";

fn publication(problem: &Problem) -> &Publication {
    let Citation::Publication(source) = &problem.releases[0].sources[0].citation else {
        panic!("no publication")
    };
    source
}

#[test]
fn no_field_is_lost_on_the_way_through_xml() {
    let fairy = "algebraic: {white: [Royal Gc1, kh1], neutral: [nb2]}\noptions: [Circe, Duplex, My own rule]\n\
                 stipulation: see text\ntwins: {a: Remove b2, b: Rotate 90}\nsolution: Nobody knows.\n";
    let documents = [
        format!("{MORPHY}{NEWER}solution: |\n  a) 1.Ra6!\n"),
        format!("{MORPHY}{OLDER}"),
        format!("{MORPHY}solution: 5\nauthors: Anonymous\ntwins:\ndate: 1900\n"),
        fairy.to_owned(),
        "algebraic: {white: [Kh1, Pd5], black: [Kh8, Pe5]}\noptions: [setplay]\nsolution: 1.dxe6\n"
            .to_owned(),
    ];
    for document in documents {
        let (written, warnings) = export(&problem(&document));
        assert_eq!(warnings, [""; 0], "{document}");
        assert!(
            read(&written, &Limits::default()).unwrap() == read(&document, &Limits::default()).unwrap(),
            "{written}"
        );
    }
}

#[test]
fn both_generations_fill_the_model() {
    for (keys, number, tourney) in [(NEWER, None, "Sample tourney"), (OLDER, Some("3"), "New York Clipper")] {
        let problem = problem(&format!("{MORPHY}{keys}"));
        let (release, source) = (&problem.releases[0], publication(&problem));
        let name = &release.authors[0].authorname;
        assert_eq!((name.family.as_str(), name.given.as_deref()), ("Morphy", Some("Paul")));
        assert_eq!((source.issue.as_deref(), source.problemid.as_deref()), (Some("10"), number));
        assert_eq!((source.date.year, source.date.day.map(|day| day.get())), (Some(1856), Some(28)));
        let Honor::Placing(placing) = &release.awards[0].honor else { panic!("no placing") };
        assert_eq!(placing.tourney.name.as_deref(), Some(tourney));
    }
}

#[test]
fn options_are_told_from_conditions() {
    let problem = problem(&format!("{MORPHY}options: [SetPlay, Circe, Defence 1]\n"));
    assert_eq!(problem.options, ["SetPlay", "Defence 1"]);
    assert_eq!(problem.releases[0].twins[0].conditions.as_ref().unwrap().conditions, ["Circe"]);
}

#[test]
fn a_plain_document_needs_no_field_and_is_written_as_it_was() {
    let document = format!(
        "---\nauthors:\n  - Morphy, Paul\nsource:\n  name: New York Clipper\n  date:\n    year: 1856\n{MORPHY}\
         solution: |\n  1.Ra6! zz\n    1...bxa6 2.b7#\nkeywords: [Sacrifice]\n"
    );
    let problem = problem(&document);
    assert!(problem.fields.is_empty());
    assert_eq!(export(&problem), (document, Vec::new()));
}

#[test]
fn an_edit_prevails_over_what_was_kept() {
    let mut edited = problem(&format!("{MORPHY}{}", OLDER.replace("'None'", "1.Ra6! bxa6 2.b7#")));
    edited.releases[0].authors[0].authorname.given = None;
    edited.releases[0].twins[0].solution.as_mut().unwrap().moves.pop();
    let (written, warnings) = export(&edited);
    assert!(written.contains("authors: [Morphy]\n") && written.contains("source-id: '10/3'\n"), "{written}");
    assert!(written.ends_with("solution: |-\n  1.Ra1-a6 !\n    1...b7*a6\n"), "{written}");
    assert_eq!(warnings.len(), 2, "{warnings:?}");
}

#[test]
fn a_bare_diagram_is_described_as_its_position_would_be() {
    let cases = [
        (MORPHY.to_owned(), true),
        (format!("{MORPHY}solution: 1.Ra6! bxa6 2.b7#\n"), true),
        (MORPHY.replace("'#2'", "Mate in 2"), true),
        (MORPHY.replace("#2", "H#2.5*"), true),
        (MORPHY.replace("#2", "who knows"), true),
        (MORPHY.replace("stipulation", "source"), true),
        (MORPHY.replace("white", "Neutral").replace("Ra1", "ra1"), true),
        (MORPHY.replace("Ra1", "Ga1"), false),
        (MORPHY.replace("Kc8", "Royal Kc8"), false),
        (MORPHY.replace("#2", "PG 4.5"), false),
    ];
    let limits = crate::play::Limits::default();
    for (text, is_quick) in cases {
        let (root, _) = Reader::new(Limits::default()).read(&text).unwrap();
        let (setup, built) = interpret(root.unwrap().as_map().unwrap(), &limits).unwrap();
        let in_full = describe(&built.problem, &limits).ok().filter(|_| is_quick);
        assert_eq!(describe_bare(&built.problem, setup), in_full, "{text}");
    }
}
