//! The words of a problem that a query can ask about.

use crate::model::{Author, Citation, Field, Honor, Problem, Publication, Source};

pub(crate) fn authors(problem: &Problem) -> impl Iterator<Item = &Author> {
    problem.releases.iter().flat_map(|release| &release.authors)
}

/// The given names and the family name.
pub(crate) fn full_name(author: &Author) -> String {
    let name = &author.authorname;
    name.given.as_ref().map_or_else(|| name.family.clone(), |given| format!("{given} {}", name.family))
}

/// The spellings by which an author is found.
pub(super) fn names(author: &Author) -> impl Iterator<Item = String> {
    let name = &author.authorname;
    let inverted = name.given.as_ref().map(|given| format!("{}, {given}", name.family));
    // Some formats cannot tell the family name from the given ones.
    let last_word = name.family.rsplit(' ').next().filter(|_| name.given.is_none()).map(str::to_owned);
    [name.family.clone(), full_name(author)].into_iter().chain(inverted).chain(last_word)
}

pub(crate) fn sources(problem: &Problem) -> impl Iterator<Item = &Source> {
    problem.releases.iter().flat_map(|release| &release.sources)
}

pub(super) fn reprints(problem: &Problem) -> impl Iterator<Item = &Source> {
    problem.releases.iter().flat_map(|release| &release.reprints)
}

pub(crate) fn publication(source: &Source) -> Option<&Publication> {
    match &source.citation {
        Citation::Publication(publication) => Some(publication),
        Citation::Text(_) => None,
    }
}

pub(crate) fn source_name(source: &Source) -> &str {
    match &source.citation {
        Citation::Publication(publication) => &publication.name,
        Citation::Text(text) => text,
    }
}

/// The tourneys that it was entered in or honoured by.
pub(super) fn tourneys(problem: &Problem) -> impl Iterator<Item = &str> {
    let entered = sources(problem).filter_map(publication).flat_map(|publication| &publication.tourneys);
    let awards = problem.releases.iter().flat_map(|release| &release.awards);
    let honoured = awards.filter_map(|award| match &award.honor {
        Honor::Placing(placing) => Some(&placing.tourney),
        Honor::Text(_) => None,
    });
    entered.chain(honoured).filter_map(|tourney| tourney.name.as_deref())
}

/// Its own id, and the one that YACPDB gave it.
pub(super) fn ids(problem: &Problem) -> impl Iterator<Item = &str> {
    let kept = problem.kept_fields("olive").filter(|(name, _)| *name == "id").filter_map(|(_, id)| id);
    problem.id.as_deref().into_iter().chain(kept)
}

/// All that people wrote, a line for each part.
pub(super) fn text(problem: &Problem) -> String {
    let names: Vec<_> = authors(problem).flat_map(names).collect();
    let mut parts: Vec<&str> = Vec::new();
    parts.extend(problem.text.iter().chain(&names).map(String::as_str));
    parts.extend(sources(problem).chain(reprints(problem)).map(source_name).chain(tourneys(problem)));
    for release in &problem.releases {
        parts.extend(release.text.as_deref());
        parts.extend(release.authors.iter().filter_map(|author| author.remark.as_deref()));
        parts.extend(release.awards.iter().map(|award| match &award.honor {
            Honor::Placing(placing) => placing.distinction.as_str(),
            Honor::Text(text) => text,
        }));
        for twin in &release.twins {
            parts.extend(twin.text.as_deref());
            parts.extend(twin.conditions.iter().flat_map(|all| &all.conditions).map(String::as_str));
            if let Some(solution) = &twin.solution {
                parts.extend(
                    solution
                        .text
                        .iter()
                        .chain(solution.moves.iter().flat_map(|mv| &mv.text))
                        .map(String::as_str),
                );
            }
        }
    }
    parts.extend(problem.keywords.iter().chain(&problem.remarks).map(String::as_str));
    let mut fields: Vec<&Field> = problem.fields.iter().rev().collect();
    while let Some(field) = fields.pop() {
        parts.extend(field.value.as_deref());
        fields.extend(field.fields.iter().rev());
    }
    parts.join("\n")
}
