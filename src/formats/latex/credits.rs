//! The heading and the remarks of a diagram.

use std::ops::Range;

use super::syntax::{Environment, split};
use crate::Address;
use crate::formats::common::heading::date_of;
use crate::latex::{ID, REPRINTS, words};
use crate::model::{
    Author, Authorname, Award, Citation, Correctness, CorrectnessState, Date, Field, Honor, Placing,
    Publication, Reference, References, Relation, Source, Tourney,
};
use crate::popeye::Built;

/// Commands and comments that the model has no place for. They are kept as fields.
const KEPT: [&str; 7] = ["city", "pages", "months", "fidealbum", "genre", "label", "specialdiagnum"];
/// How a distinction starts, after its number. PDB puts it on a line before or after the tourney.
const DISTINCTIONS: [&str; 12] = [
    "preis",
    "ehrende",
    "lob",
    "platz",
    "spezial",
    "prize",
    "honourable",
    "commend",
    "place",
    "special",
    "prix",
    "mention",
];

/// `lines` gives the lines that some bytes of the record print.
pub(super) fn read(
    diagram: &Environment<'_>,
    built: &mut Built,
    lines: &mut dyn FnMut(Range<usize>) -> Vec<String>,
) {
    let mut authors = Vec::new();
    for item in diagram.items(&["author"], b';') {
        let mut parts = split(diagram.text, item, b',').into_iter().map(|part| lines(part).join(" "));
        let mut name = Authorname::new(parts.next().unwrap_or_default());
        let given = parts.collect::<Vec<_>>().join(", ");
        name.given = (!given.is_empty()).then_some(given);
        authors.push(Author::new(name));
    }
    let problem = &mut built.problem;
    problem.keywords =
        diagram.items(&["themes"], b',').into_iter().map(|item| lines(item).join(" ")).collect();
    let mut lines = |names: &[&str]| diagram.argument(names).map(&mut *lines).unwrap_or_default();
    problem.remarks.extend([lines(&["comment"]), lines(&["judgement"])].concat());
    problem.id = diagram.comment(ID).or(diagram.comment("PDB-ID")).map(crate::formats::common::tidy);

    let (mut relations, mut heading) = (Vec::new(), lines(&["dedication", "dedic"]));
    let reference = |text: &str| Reference { text: Some(text.to_owned()), source: None };
    for line in lines(&["after"]) {
        relations.push(Relation::After(reference(words::after(&line, "after").unwrap_or(&line))));
    }
    for line in [lines(&["version"]), lines(&["correction"])].concat() {
        match words::after(&line, "Correction of") {
            Some(corrected) => relations.push(Relation::Correctionof(reference(corrected))),
            None => heading.push(line),
        }
    }
    problem.references = (!relations.is_empty()).then_some(References { relations });
    let mut awarded = lines(&["award"]);
    let mut text = |name: &str| Some(lines(&[name]).join(" ")).filter(|text| !text.is_empty());
    let mut kept: Vec<_> =
        KEPT.into_iter().filter_map(|name| Some((name.to_owned(), Some(text(name)?)))).collect();
    kept.extend(
        diagram.comment("Genre").map(|genre| ("genre".to_owned(), Some(crate::formats::common::tidy(genre)))),
    );

    let parts = [text("year"), text("month").or_else(|| text("months")), text("day")];
    let date = date(&parts);
    // `1998-1999` says more than a date can.
    let exact = [
        date.year.map(|it| it.to_string()),
        date.month.map(|it| it.to_string()),
        date.day.map(|it| it.to_string()),
    ];
    for ((name, written), exact) in ["year", "month", "day"].into_iter().zip(parts).zip(exact) {
        if written.as_deref().map(|it| it.trim_start_matches('0')) != exact.as_deref() {
            kept.push((name.to_owned(), written));
        }
    }
    let (name, issue, number) = (text("source"), text("issue"), text("sourcenr"));
    let tourney = text("tournament").or_else(|| text("tourn")).or_else(|| take_tourney(&mut awarded));
    let Some(release) = problem.releases.first_mut() else { return };
    let is_dated = date != Default::default();
    let has_details =
        issue.is_some() || number.is_some() || is_dated && (name.is_some() || tourney.is_none());
    let tourney_date = (is_dated && !has_details).then(|| date.clone());
    let citation = match has_details {
        true => Some(Citation::Publication(Publication {
            issue,
            problemid: number,
            ..Publication::new(name.unwrap_or_default(), date)
        })),
        false => name.map(Citation::Text),
    };
    release.sources.extend(citation.map(Source::new));
    release.awards.extend(match (tourney, awarded.join(" ")) {
        (None, distinction) if distinction.is_empty() => None,
        (None, distinction) => Some(Award::new(Honor::Text(distinction))),
        (name, distinction) => {
            Some(Award::new(Honor::Placing(Placing::new(Tourney { name, date: tourney_date }, distinction))))
        }
    });
    release.authors = authors;
    release.text = (!heading.is_empty()).then(|| heading.join("\n"));
    let reprints = diagram.comments.iter().filter(|(name, text)| *name == REPRINTS && !text.is_empty());
    release.reprints =
        reprints.map(|(_, text)| Source::new(Citation::Text(crate::formats::common::tidy(text)))).collect();
    if diagram.argument(&["Co"]).is_some_and(|sign| diagram.text[sign].trim() == "+") {
        release.correctnesses.push(Correctness { state: CorrectnessState::Sound, by: None, text: None });
    }
    problem.fields.extend((!kept.is_empty()).then(|| Field::group("latex", kept)));
    for (name, element) in [("author", "author"), ("source", "source"), ("award", "award")] {
        let address = Address::root().child("release", 0).child(element, 0);
        diagram.argument(&[name]).into_iter().for_each(|span| built.spans.insert(address.clone(), span));
    }
}

/// Of a span of years or months, the first.
fn date(parts: &[Option<String>; 3]) -> Date {
    date_of(parts.each_ref().map(|text| text.as_deref()?.split(|c: char| !c.is_ascii_digit()).next()))
}

/// Leaves the distinction in `lines`, and returns the others, if just one line is a distinction.
fn take_tourney(lines: &mut Vec<String>) -> Option<String> {
    let is_distinction = |line: &String| {
        line.to_lowercase()
            .split([' ', '.'])
            .take(4)
            .any(|word| DISTINCTIONS.iter().any(|start| word.starts_with(start)))
    };
    (lines.len() > 1 && lines.iter().filter(|line| is_distinction(line)).count() == 1)
        .then(|| lines.extract_if(.., |line| !is_distinction(line)).collect::<Vec<_>>().join(" "))
}
