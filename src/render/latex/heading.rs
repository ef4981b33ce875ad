//! Who made a problem and where it appeared, in the package's commands.

use super::command;
use super::text::escape;
use crate::chess::catalogue::Language;
use crate::latex::{ID, REPRINTS, words};
use crate::model::{Author, Citation, Honor, Problem, Relation, ReleaseType, Source};
use crate::render::article::{Article, credits};
use crate::render::prose::{one_line, put};

pub(super) fn write(out: &mut String, problem: &Problem, article: &Article, language: Language) {
    let release = &problem.releases[article.release];
    problem.id.iter().for_each(|id| put!(out, "% {ID}: {}\n", one_line(id)));
    release.reprints.iter().for_each(|reprint| put!(out, "% {REPRINTS}: {}\n", credits::source(reprint)));
    command(out, "author", &article.heading.people.iter().map(author).collect::<Vec<_>>().join("; "));

    let word = |english| words::translated(english, language);
    let (mut after, mut corrected) = (Vec::new(), Vec::new());
    for relation in problem.references.iter().flat_map(|references| &references.relations) {
        match relation {
            Relation::After(it) => after.push(format!("{} {}", word("after"), credits::reference(it))),
            Relation::Correctionof(it) => {
                corrected.push(format!("{} {}", word("Correction of"), credits::reference(it)))
            }
            Relation::Compare(_) | Relation::Predecessor(_) | Relation::Successor(_) => {}
        }
    }
    match release.r#type {
        ReleaseType::Initial => {}
        ReleaseType::Correction => corrected.push(word("Correction").to_owned()),
        ReleaseType::Version => command(out, "version", "Version"),
    }
    command(out, "after", &lines(&after));
    command(out, "correction", &lines(&corrected));
    release.sources.iter().take(1).for_each(|first| source(out, first));
    match release.awards.first().map(|award| &award.honor) {
        None => {}
        Some(Honor::Text(text)) => command(out, "award", &escape(text)),
        Some(Honor::Placing(placing)) => {
            let is_own = |source: &Source| matches!(&source.citation, Citation::Publication(it) if Some(&it.name) == placing.tourney.name.as_ref());
            if placing.tourney.date.is_some() || !release.sources.first().is_some_and(is_own) {
                command(out, "tournament", &escape(&credits::tourney(&placing.tourney)));
            }
            command(out, "award", &escape(&placing.distinction));
        }
    }
    let titles: Vec<_> = problem.text.iter().chain(&release.text).flat_map(|text| text.lines()).collect();
    command(out, "dedication", &lines(&titles));
    let keywords = problem.keywords.iter().map(|keyword| escape(keyword).replace(',', "\\symbol{44}"));
    command(out, "themes", &keywords.collect::<Vec<_>>().join(", "));
}

/// Each text on a line of its own.
pub(super) fn lines(texts: &[impl AsRef<str>]) -> String {
    let escaped = texts.iter().map(|text| escape(text.as_ref())).filter(|line| !line.is_empty());
    escaped.collect::<Vec<_>>().join("\\newline\n  ")
}

/// `Family, Given`. The package needs both, and takes a slash for the start of a short form.
fn author(author: &Author) -> String {
    let part = |text: &str| match escape(text) {
        text if text.is_empty() => "{}".to_owned(),
        text => text.replace(',', "\\symbol{44}").replace('/', "\\symbol{47}").replace(';', "\\symbol{59}"),
    };
    let name = &author.authorname;
    let family =
        author.remark.iter().fold(name.family.clone(), |family, remark| format!("{family} ({remark})"));
    format!("{}, {}", part(&family), part(name.given.as_deref().unwrap_or_default()))
}

fn source(out: &mut String, source: &Source) {
    let published = match &source.citation {
        Citation::Text(text) => return command(out, "source", &escape(text)),
        Citation::Publication(published) => published,
    };
    let volume = published.volume.iter().map(|volume| format!("vol. {volume}"));
    let more = volume
        .chain(published.tourneys.iter().map(credits::tourney))
        .chain(published.remarks.iter().cloned());
    command(out, "source", &escape(&more.fold(published.name.clone(), |all, part| format!("{all}, {part}"))));
    let date = &published.date;
    let parts = [
        ("sourcenr", published.problemid.clone()),
        ("issue", published.issue.clone()),
        ("day", date.day.as_ref().map(ToString::to_string)),
        ("month", date.month.as_ref().map(ToString::to_string)),
        ("year", date.year.map(|year| year.to_string())),
    ];
    for (name, text) in parts {
        command(out, name, &escape(&text.unwrap_or_default()));
    }
}
