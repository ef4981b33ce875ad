//! A problem as the cells of one row of a table.

use super::Options;
use super::article::{self, Twin, credits};
use super::diagram::Paint;
use super::layout::Token;
use crate::model::{Citation, Problem};
use crate::{Finding, play};

pub(crate) const COLUMNS: usize = 19;

/// The cells for the last release, in the order of the CSV format's heading. A list has an item on each line.
pub(crate) fn row(problem: &Problem, limits: &play::Limits) -> Result<[String; COLUMNS], Finding> {
    let options = Options { limits: limits.clone(), ..Options::default() };
    let Some(article) = article::articles(problem, &options)?.pop() else { return Ok(Default::default()) };
    let (release, none) = (&problem.releases[article.release], Twin::default());
    let first = article.twins.first().unwrap_or(&none);
    let year = release.sources.iter().find_map(|source| match &source.citation {
        Citation::Publication(published) => published.date.year,
        Citation::Text(_) => None,
    });
    let pieces = |wanted: fn(Paint) -> bool| {
        let men = first.diagram.men.iter().filter(|man| wanted(man.sprite.paint)).map(|man| {
            let side = if man.sprite.paint > Paint::Neutral { man.sprite.paint.initial() } else { "" };
            format!("{side}{}{}{}", man.letters, first.diagram.files[man.cell.file], man.cell.rank + 1)
        });
        // The squares of a board with layers have longer names.
        men.filter(|_| first.diagram.layers.len() == 1).collect::<Vec<_>>().join(" ")
    };
    let drawn_twins = article.twins.iter().skip(1).filter(|twin| twin.needs_diagram);
    let twins = article
        .twinning()
        .chain(drawn_twins.map(|twin| format!("{} {}", twin.label, twin.diagram.description)));
    let notes = first.other_notes().iter();
    let layers = (first.diagram.layers.len() > 1).then(|| first.diagram.description.clone());
    let notes = notes.map(ToString::to_string).chain(first.legend.iter().map(|entry| entry.name.clone()));
    let reprints =
        release.reprints.iter().map(|reprint| format!("Reprinted in {}", credits::source(reprint)));
    let references = credits::references(problem, true).chain(credits::references(problem, false));
    Ok([
        problem.id.clone().unwrap_or_default(),
        article.heading.authors.clone(),
        lines(problem.text.iter().chain(&release.text).cloned()),
        lines(release.sources.iter().map(credits::source)),
        year.map(|year| year.to_string()).unwrap_or_default(),
        lines(release.awards.iter().map(credits::award)),
        first.stipulation.clone(),
        first.solutions.map(|count| count.to_string()).unwrap_or_default(),
        first.conditions.join(", "),
        lines(twins),
        pieces(|paint| paint == Paint::White),
        pieces(|paint| paint == Paint::Black),
        pieces(|paint| paint >= Paint::Neutral),
        first.count.trim_start_matches('(').split(')').next().unwrap_or_default().to_owned(),
        lines(notes.chain(layers)),
        lines(release.correctnesses.iter().map(|verdict| verdict.to_line())),
        lines(article.twins.iter().flat_map(solution)),
        problem.keywords.join(", "),
        lines(credits::comments(problem, release).into_iter().chain(reprints).chain(references)),
    ])
}

fn lines(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join("\n")
}

fn solution(twin: &Twin) -> Vec<String> {
    let mut lines = Vec::new();
    for phase in twin.solution.phases() {
        lines.extend((phase.title == "Set play").then(|| "Set play:".to_owned()));
        lines.extend(phase.rows.iter().map(|row| {
            let words = row.tokens.iter().map(|token| match token {
                Token::Word(word) => (*word).to_owned(),
                Token::Comment(comment) => format!("{{{comment}}}"),
                Token::Move(shown) => format!("{}{}{}", shown.open, shown.text, shown.close),
            });
            "  ".repeat(row.indent) + &words.collect::<Vec<_>>().join(" ")
        }));
    }
    if !lines.is_empty() && (!twin.label.is_empty() || twin.change.as_str() == "duplex") {
        lines.insert(0, twin.caption().trim_start_matches('+').to_owned());
    }
    lines.extend(twin.solution.text.iter().cloned());
    lines
}
