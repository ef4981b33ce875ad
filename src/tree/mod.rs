//! Builds the moves of solutions, for every reader and for the solver.
//!
//! [`Genre::move_type`] gives a move its type. A [`Builder`] gives it an id and a parent, turns an
//! orthodox move into changes, and counts the moves of one problem against their limit.

mod kinds;
mod orthodox;

use std::ops::Range;

pub(crate) use kinds::{Clues, Genre};
pub(crate) use orthodox::{Action, Branch, depth_first};

use crate::Finding;
use crate::model::{Change, Move, MoveType};
use crate::play::Limits;

/// A move that has no id yet. `W` is what it does.
#[derive(Clone, Debug)]
pub(crate) struct Node<W> {
    /// The index of an earlier move.
    pub parent: Option<usize>,
    pub r#type: MoveType,
    pub action: W,
    pub symbol: Option<String>,
    pub text: Option<String>,
    /// The bytes that it was read from.
    pub span: Range<usize>,
}

impl<W> Node<W> {
    pub fn new(parent: Option<usize>, r#type: MoveType, action: W) -> Self {
        Self { parent, r#type, action, symbol: None, text: None, span: 0..0 }
    }
}

/// The moves of one twin, and where each was read.
#[derive(Debug, Default)]
pub(crate) struct Moves {
    pub moves: Vec<Move>,
    pub spans: Vec<Range<usize>>,
}

/// Makes the solutions of one problem, a twin at a time.
#[derive(Debug)]
pub(crate) struct Builder {
    limits: Limits,
    /// How many moves the problem has.
    count: usize,
    prefix: String,
    /// How many ids with this prefix have been given out.
    numbered: usize,
    twin: Moves,
}

impl Builder {
    /// Ids count from `m1`, through all twins.
    pub fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), count: 0, prefix: "m".to_owned(), numbered: 0, twin: Moves::default() }
    }

    /// For moves that a reader has already bounded.
    pub fn unlimited() -> Self {
        Self::new(&Limits { moves: usize::MAX, ..Limits::default() })
    }

    /// Makes the ids from here on count from 1 again, after a prefix that has not been used.
    pub fn number_from(&mut self, prefix: String) {
        (self.prefix, self.numbered) = (prefix, 0);
    }

    /// The index that the next move gets in its twin.
    pub fn next_index(&self) -> usize {
        self.twin.moves.len()
    }

    /// Adds a move with any changes. Its parent is an index among the moves of the twin.
    pub fn add(&mut self, node: Node<Vec<Change>>) -> Result<&Move, Finding> {
        if self.count == self.limits.moves {
            return Err(self.limits.too_many_moves());
        }
        (self.count, self.numbered) = (self.count + 1, self.numbered + 1);
        let made = Move {
            parent: node.parent.map(|parent| self.twin.moves[parent].id.clone()),
            changes: node.action,
            symbol: node.symbol,
            text: node.text,
            ..Move::new(numbered(&self.prefix, self.numbered), node.r#type)
        };
        self.twin.spans.push(node.span);
        Ok(self.twin.moves.push_mut(made))
    }

    /// The moves added since the last call.
    pub fn finish_twin(&mut self) -> Moves {
        std::mem::take(&mut self.twin)
    }
}

/// `prefix` and then `number`. `format!` takes as long as making the rest of a move.
fn numbered(prefix: &str, number: usize) -> String {
    let digits = number.checked_ilog10().unwrap_or(0) + 1;
    let mut id = String::with_capacity(prefix.len() + digits as usize);
    id.push_str(prefix);
    for place in (0..digits).rev() {
        id.push(char::from(b'0' + (number / 10usize.pow(place) % 10) as u8));
    }
    id
}

/// The words with spaces between them, as a move's symbol or text.
pub(crate) fn joined<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut words = words.into_iter().filter(|word| !word.is_empty());
    let first = words.next()?.to_owned();
    Some(words.fold(first, |text, word| text + " " + word))
}
