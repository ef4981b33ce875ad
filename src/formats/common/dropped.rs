//! Says which parts of a problem an export leaves behind.

use crate::model::{Move, Position, Problem, Release, Twin};
use crate::{Address, Finding};

/// Something a problem may have, and a format may lack a place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::formats) enum Part {
    Id,
    Title,
    Heading,
    Authors,
    Source,
    Award,
    Stipulation,
    Conditions,
    Moves,
    Annotations,
    Remarks,
    /// The fields in the group of this name.
    Fields(&'static str),
}

/// What one export has left behind.
pub(in crate::formats) struct Dropped {
    format: &'static str,
    parts: Vec<&'static str>,
}

impl Dropped {
    #[cfg(feature = "render")]
    pub fn nothing(format: &'static str) -> Self {
        Self { format, parts: Vec::new() }
    }

    /// Starts with every part of `problem` that is not among `kept`.
    pub fn all_but(kept: &[Part], problem: &Problem, format: &'static str) -> Self {
        let release = |has: &dyn Fn(&Release) -> bool| problem.releases.iter().any(has);
        let twin = |has: &dyn Fn(&Twin) -> bool| release(&|release| release.twins.iter().any(has));
        let position = |has: &dyn Fn(&Position) -> bool| twin(&|twin| twin.position.iter().any(has));
        let played =
            |has: &dyn Fn(&Move) -> bool| twin(&|twin| twin.solution.iter().flat_map(|s| &s.moves).any(has));
        let lacks = |part| !kept.contains(&part);
        // A format that keeps sources or awards keeps the first.
        let room = |part| usize::from(kept.contains(&part));
        let is_kept_group = |name: Option<&str>| {
            kept.iter().any(|part| matches!(part, Part::Fields(group) if Some(*group) == name))
        };
        let annotated = played(&|played| played.symbol.is_some() || played.text.is_some());
        let parts = [
            ("the id", lacks(Part::Id) && problem.id.is_some()),
            ("the title", lacks(Part::Title) && problem.text.is_some()),
            ("the heading", lacks(Part::Heading) && release(&|release| release.text.is_some())),
            ("authors", lacks(Part::Authors) && release(&|release| !release.authors.is_empty())),
            ("sources", release(&|release| release.sources.len() > room(Part::Source))),
            ("awards", release(&|release| release.awards.len() > room(Part::Award))),
            ("reprints", release(&|release| !release.reprints.is_empty())),
            ("the release history", problem.releases.len() > 1),
            ("the stipulation", lacks(Part::Stipulation) && twin(&|twin| twin.stipulation.is_some())),
            (
                "fairy conditions",
                lacks(Part::Conditions)
                    && twin(&|twin| twin.conditions.iter().any(|c| !c.conditions.is_empty())),
            ),
            ("the moves", lacks(Part::Moves) && played(&|_| true)),
            ("marks and comments", !lacks(Part::Moves) && lacks(Part::Annotations) && annotated),
            (
                "the solution's text",
                twin(&|twin| twin.solution.iter().any(|solution| solution.text.is_some())),
            ),
            ("notes on twins", twin(&|twin| twin.text.is_some())),
            (
                "notes on positions",
                position(&|position| {
                    !position.remarks.is_empty() || position.retro.iter().any(|r| r.text.is_some())
                }),
            ),
            ("verdicts on correctness", release(&|release| !release.correctnesses.is_empty())),
            ("keywords", !problem.keywords.is_empty()),
            ("references", problem.references.is_some()),
            ("remarks", lacks(Part::Remarks) && !problem.remarks.is_empty()),
            ("solver options", !problem.options.is_empty()),
            (
                "data of other formats",
                problem
                    .fields
                    .iter()
                    .any(|field| !field.is_from_output() && !is_kept_group(field.name.as_deref())),
            ),
        ];
        Self { format, parts: parts.into_iter().filter_map(|(part, lost)| lost.then_some(part)).collect() }
    }

    pub fn add(&mut self, part: &'static str) {
        if !self.parts.contains(&part) {
            self.parts.push(part);
        }
    }

    /// For a part that the format keeps after all.
    pub fn remove(&mut self, part: &str) {
        self.parts.retain(|own| *own != part);
    }

    pub fn add_if(&mut self, lost: bool, part: &'static str) {
        if lost {
            self.add(part);
        }
    }

    /// One warning that names them all, if there are any.
    pub fn into_warnings(self) -> Vec<Finding> {
        let Some((last, others)) = self.parts.split_last() else { return Vec::new() };
        let list =
            if others.is_empty() { (*last).to_owned() } else { format!("{} and {last}", others.join(", ")) };
        vec![
            Finding::warning("dropped", format!("not carried into {}: {list}", self.format))
                .at(Address::root()),
        ]
    }
}
