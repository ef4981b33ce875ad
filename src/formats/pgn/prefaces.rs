//! Comments that stand before their move, as in `({better is} 1. d4)`.
//!
//! A move has one text, which such a comment opens. A field remembers how much of the text it was,
//! so that an export puts it back before the move.

use foldhash::HashMap;

use crate::formats::common::tidy;
use crate::model::{Field, Move, Problem};

/// Its fields are called by the ids of moves.
pub(super) const FIELD_GROUP: &str = "pgn-before-move";

/// The text of a move that has no id yet. Neither part holds a line break, so one marks the preface's end.
pub(super) fn joined(preface: &str, comment: &str) -> Option<String> {
    let text = if preface.is_empty() { comment.to_owned() } else { format!("{preface}\n{comment}") };
    Some(text).filter(|text| !text.is_empty())
}

/// Replaces the marks of [`joined`] by fields.
pub(super) fn keep(problem: &mut Problem) {
    let twins = problem.releases.iter_mut().flat_map(|release| &mut release.twins);
    let mut fields = Vec::new();
    for made in twins.filter_map(|twin| twin.solution.as_mut()).flat_map(|solution| &mut solution.moves) {
        if let Some(text) = &mut made.text
            && let Some((preface, _)) = text.split_once('\n')
        {
            fields.push((made.id.clone(), Some(preface.to_owned())));
            *text = tidy(text);
        }
    }
    problem.fields.extend((!fields.is_empty()).then(|| Field::group(FIELD_GROUP, fields)));
}

pub(super) struct Prefaces<'a>(HashMap<&'a str, &'a str>);

impl<'a> Prefaces<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        Self(problem.kept_fields(FIELD_GROUP).filter_map(|(id, preface)| Some((id, preface?))).collect())
    }

    /// What goes before the move and what after it. A text that no longer opens with its preface goes after.
    pub fn split(&self, made: &Move) -> (String, String) {
        let text = tidy(made.text.as_deref().unwrap_or_default());
        let parts =
            self.0.get(made.id.as_str()).and_then(|preface| Some((*preface, text.strip_prefix(preface)?)));
        match parts.filter(|(_, rest)| rest.is_empty() || rest.starts_with(' ')) {
            Some((preface, rest)) => (preface.to_owned(), rest.trim_start().to_owned()),
            None => (String::new(), text),
        }
    }
}
