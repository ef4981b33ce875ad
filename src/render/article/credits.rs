//! Who made a problem and where it appeared, in the words that stand above a diagram.

use foldhash::HashMap;

use crate::model::{
    Author, Award, Citation, CorrectnessState, Date, Honor, Problem, Reference, Relation, Release,
    ReleaseType, Source, Tourney,
};
use crate::render::prose::one_line;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

pub(in crate::render) struct Heading {
    pub title: Option<String>,
    pub authors: String,
    pub people: Vec<Author>,
    /// The award, the source and the like, one a line.
    pub credits: Vec<String>,
}

/// Finds the authors of a correction that names none of its own.
pub(super) struct ReleaseCredits<'a> {
    problem: &'a Problem,
    authors: Vec<&'a [Author]>,
}

impl<'a> ReleaseCredits<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let mut earlier: HashMap<&str, &[Author]> = HashMap::default();
        let authors = problem.releases.iter().map(|release| {
            let inherited = release.base.as_deref().and_then(|base| earlier.get(base).copied());
            let authors = inherited.filter(|_| release.authors.is_empty()).unwrap_or(&release.authors);
            earlier.insert(&release.id, authors);
            authors
        });
        Self { problem, authors: authors.collect() }
    }

    pub fn heading(&self, index: usize) -> Heading {
        let release = &self.problem.releases[index];
        let mut names: Vec<_> = self.authors[index].iter().map(author).collect();
        let last = names.pop().unwrap_or_default();
        // Several lines are a heading as its source printed it, with author and source unlabelled.
        let mut credits: Vec<_> = or_empty(&self.problem.text).trim().lines().map(one_line).collect();
        let title = if credits.len() == 1 { credits.pop() } else { None };
        credits.extend(references(self.problem, true));
        credits.extend(match release.r#type {
            ReleaseType::Initial => None,
            ReleaseType::Correction => Some("Correction".to_owned()),
            ReleaseType::Version => Some("Version".to_owned()),
        });
        credits.extend(release.text.iter().flat_map(|text| text.lines()).map(one_line));
        credits.extend(release.sources.iter().map(source));
        credits.extend(release.awards.iter().map(award));
        credits.retain(|credit| !credit.is_empty());
        Heading {
            title,
            authors: joined([names.join(", "), last], " & "),
            people: self.authors[index].to_vec(),
            credits,
        }
    }
}

/// Whether the release has been tested and found sound, and nobody says otherwise.
pub(in crate::render) fn is_sound(release: &Release) -> bool {
    let has = |state| release.correctnesses.iter().any(|verdict| verdict.state == state);
    has(CorrectnessState::Sound)
        && ![CorrectnessState::Cooked, CorrectnessState::Unsolvable, CorrectnessState::Illegal]
            .into_iter()
            .any(has)
}

/// What is printed after the solution.
pub(super) fn remarks(problem: &Problem, release: &Release) -> Vec<String> {
    let mut remarks: Vec<_> =
        release.correctnesses.iter().map(|verdict| one_line(&verdict.to_line())).collect();
    remarks.extend(comments(problem, release));
    if !problem.keywords.is_empty() {
        remarks.push(format!("Keywords: {}", joined(&problem.keywords, ", ")));
    }
    remarks.extend(release.reprints.iter().map(|reprint| format!("Reprinted in {}", source(reprint))));
    remarks.extend(references(problem, false));
    remarks.retain(|remark| !remark.is_empty());
    remarks
}

/// What people have written about a release.
pub(in crate::render) fn comments(problem: &Problem, release: &Release) -> Vec<String> {
    let retros =
        release.twins.iter().filter_map(|twin| twin.position.as_ref()?.retro.as_ref()?.text.as_ref());
    retros.chain(&problem.remarks).map(|remark| one_line(remark)).collect()
}

/// The parts that are not empty, each on one line.
fn joined<S: AsRef<str>>(parts: impl IntoIterator<Item = S>, separator: &str) -> String {
    let parts = parts.into_iter().map(|part| one_line(part.as_ref())).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(separator)
}

fn or_empty(text: &Option<String>) -> &str {
    text.as_deref().unwrap_or_default()
}

fn author(author: &Author) -> String {
    let remark = author.remark.as_ref().map(|remark| format!("({remark})"));
    joined([or_empty(&author.authorname.given), &author.authorname.family, or_empty(&remark)], " ")
}

pub(in crate::render) fn source(source: &Source) -> String {
    match &source.citation {
        Citation::Text(text) => one_line(text),
        Citation::Publication(published) => {
            let labelled = |label: &str, value: &Option<String>| match value {
                Some(value) => format!("{label} {value}"),
                None => String::new(),
            };
            let parts = [
                published.name.clone(),
                labelled("vol.", &published.volume),
                labelled("issue", &published.issue),
                date(&published.date),
                labelled("no.", &published.problemid),
            ];
            let more = published.tourneys.iter().map(tourney).chain(published.remarks.iter().cloned());
            joined(parts.into_iter().chain(more), ", ")
        }
    }
}

pub(in crate::render) fn award(award: &Award) -> String {
    match &award.honor {
        Honor::Text(text) => one_line(text),
        Honor::Placing(placing) => joined([&placing.distinction, &tourney(&placing.tourney)], ", "),
    }
}

pub(in crate::render) fn tourney(tourney: &Tourney) -> String {
    joined([or_empty(&tourney.name), or_empty(&tourney.date.as_ref().map(date))], " ")
}

/// `28 June 1856`, or as much of it as is known.
fn date(date: &Date) -> String {
    let month = date.month.as_ref().and_then(|month| MONTHS.get(usize::from(month.get()).checked_sub(1)?));
    let day = date.day.as_ref().filter(|_| month.is_some()).map(|day| day.get().to_string());
    joined(
        [day, month.map(|month| month.to_string()), date.year.map(|year| year.to_string())].iter().flatten(),
        " ",
    )
}

/// "After" and "correction of" go above the diagram, and other references with the remarks.
pub(in crate::render) fn references(problem: &Problem, debts: bool) -> impl Iterator<Item = String> {
    let all = problem.references.iter().flat_map(|references| &references.relations);
    all.filter_map(move |relation| {
        let (words, is_debt, reference): (_, _, &Reference) = match relation {
            Relation::After(reference) => ("after", true, reference),
            Relation::Correctionof(reference) => ("Correction of", true, reference),
            Relation::Compare(reference) => ("Compare", false, reference),
            Relation::Predecessor(reference) => ("Predecessor:", false, reference),
            Relation::Successor(reference) => ("Successor:", false, reference),
        };
        (is_debt == debts).then(|| format!("{words} {}", self::reference(reference)))
    })
}

pub(in crate::render) fn reference(reference: &Reference) -> String {
    joined([or_empty(&reference.text), or_empty(&reference.source.as_ref().map(source))], ", ")
}
