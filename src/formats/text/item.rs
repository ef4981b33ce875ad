//! The things that a letter says.

use std::ops::Range;

use super::lists::List;
use crate::popeye::{Square, Walk};

pub(super) struct Item {
    pub kind: Kind,
    /// Its bytes in the page.
    pub span: Range<usize>,
    pub line: usize,
    /// How many blank lines come before it.
    pub paragraph: usize,
    /// Whether its line has prose and no position, so that it may be only a mention.
    pub is_in_prose: bool,
}

pub(super) enum Kind {
    /// `2)` or `No. 2`. A letter counts from 1 too.
    Number(usize),
    List(List),
    Forsyth,
    /// `(3+4)`
    Count(Vec<usize>),
    /// `G = Grasshopper`
    Legend(String, Walk),
    /// `c3 = Grasshopper`
    SquareLegend(Vec<Square>, Walk),
    /// In its usual spelling.
    Stipulation(String),
    /// The number of solutions, as a stipulation would end with it.
    Scheme(String),
    Conditions(Vec<String>),
    Duplex,
    BlackToMove,
    /// `C+`
    Tested,
    Zero,
    /// The span is that of the label, and `changes` are those after it.
    Twin {
        label: String,
        is_continued: bool,
        changes: Range<usize>,
    },
    SolutionLabel,
    Moves,
    /// The span is that of the value.
    Field(Key),
    Prose,
}

/// What stands before the colon of a line such as `Author: A. Quillon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Author,
    Source,
    Award,
    Title,
    Remark,
    Keyword,
    Stipulation,
    Condition,
    Option,
    Letters,
    Sender,
    /// A header that says nothing of the problems.
    Mail,
    /// The header that says how a mail is encoded.
    Encoding,
}

impl Item {
    pub fn is_position(&self) -> bool {
        matches!(self.kind, Kind::List(_) | Kind::Forsyth)
    }

    pub fn list(&self) -> Option<&List> {
        match &self.kind {
            Kind::List(list) => Some(list),
            _ => None,
        }
    }

    pub fn has_key(&self, key: Key) -> bool {
        matches!(self.kind, Kind::Field(own) if own == key)
    }
}

/// The items of one problem, which has a position.
pub(super) struct Part<'a> {
    /// That of the whole page.
    pub text: &'a str,
    pub items: Vec<&'a Item>,
}

impl<'a> Part<'a> {
    pub fn text_of(&self, item: &Item) -> &'a str {
        &self.text[item.span.clone()]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &'a Item> + Clone {
        self.items.iter().copied()
    }

    /// The index of the first item of the position.
    pub fn position(&self) -> usize {
        self.iter().position(Item::is_position).unwrap_or_default()
    }
}
