//! Carries problemkit's verdicts through the formats that have no `correctness`: as remarks, as
//! Olive's keywords besides, or as a tag of PGN.

use std::borrow::Cow;

use super::Format;
use crate::model::{Correctness, CorrectnessState, Field, Problem};

const PGN_GROUP: &str = "pgn";
const PGN_TAG: &str = "Correctness";
const SEPARATOR: &str = " | ";

/// The keyword that YACPDB has for a verdict.
fn keyword(verdict: &Correctness) -> &'static str {
    match verdict.state {
        CorrectnessState::Sound => "C+",
        CorrectnessState::Cooked if verdict.text.as_ref().is_some_and(|it| it.contains(" solves in ")) => {
            "Shortmate"
        }
        CorrectnessState::Cooked => "Cooked",
        CorrectnessState::Dualed => "Dual",
        CorrectnessState::Unsolvable | CorrectnessState::Illegal => "Unsound",
    }
}

/// The problem with its verdicts where `format` has room for them.
pub(super) fn lowered(problem: &Problem, format: Format) -> Cow<'_, Problem> {
    let has_room = matches!(
        format,
        Format::Olive | Format::Yacpdb | Format::Text | Format::Popeye | Format::Epd | Format::Pgn
    );
    if !has_room
        || !matches!(&problem.releases[..], [only] if only.correctnesses.iter().any(Correctness::is_ours))
    {
        return Cow::Borrowed(problem);
    }
    let mut problem = problem.clone();
    let verdicts: Vec<_> = problem.releases[0].correctnesses.extract_if(.., |it| it.is_ours()).collect();
    let lines = verdicts.iter().map(Correctness::to_line);
    if format == Format::Pgn {
        let tag = (PGN_TAG.to_owned(), Some(lines.collect::<Vec<_>>().join(SEPARATOR)));
        problem.fields.insert(0, Field::group(PGN_GROUP, [tag]));
        return Cow::Owned(problem);
    }
    problem.remarks.extend(lines);
    for keyword in verdicts.iter().map(keyword).filter(|_| matches!(format, Format::Olive | Format::Yacpdb)) {
        if !problem.keywords.iter().any(|known| known == keyword) {
            problem.keywords.push(keyword.to_owned());
        }
    }
    Cow::Owned(problem)
}

/// The inverse of [`lowered`].
pub(super) fn lift(problem: &mut Problem, format: Format) {
    let [release] = &mut problem.releases[..] else { return };
    let verdicts = &mut release.correctnesses;
    match format {
        Format::Olive | Format::Yacpdb | Format::Text | Format::Popeye | Format::Epd => {
            problem.remarks.retain(|line| Correctness::from_line(line).map(|it| verdicts.push(it)).is_none());
            problem.keywords.retain(|known| verdicts.iter().all(|verdict| keyword(verdict) != known));
        }
        Format::Pgn => problem.fields.retain_mut(|group| {
            if group.name.as_deref() != Some(PGN_GROUP) {
                return true;
            }
            group.fields.retain(|tag| {
                let lines = tag.value.as_deref().filter(|_| tag.name.as_deref() == Some(PGN_TAG));
                let read = lines.and_then(|it| {
                    it.split(SEPARATOR).map(Correctness::from_line).collect::<Option<Vec<_>>>()
                });
                read.map(|read| verdicts.extend(read)).is_none()
            });
            !group.fields.is_empty()
        }),
        _ => {}
    }
}
