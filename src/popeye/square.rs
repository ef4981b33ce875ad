//! The squares of Popeye's board as coordinates, and its lists of them.

use std::fmt;

use crate::chess;

/// A file and a rank, both from 1 to 8. They sort by file, as Popeye lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square {
    pub file: u8,
    pub rank: u8,
}

impl Square {
    pub fn new(file: i32, rank: i32) -> Option<Self> {
        let inside = |n: i32| u8::try_from(n).ok().filter(|n| (1..=8).contains(n));
        Some(Self { file: inside(file)?, rank: inside(rank)? })
    }

    /// None if the move layer's square is off this board, or arbitrary.
    pub fn of(square: &crate::play::Square) -> Option<Self> {
        Self::new(square.file()?.into(), square.rank()?.into())
    }

    /// The square that `text` starts with, in lower case.
    pub fn leading(text: &str) -> Option<Self> {
        Self::of(&chess::Square::leading(text)?.into())
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::leading(text).filter(|_| text.len() == 2)
    }

    /// One or more squares with nothing between them, in any case: `a2B2c2`.
    pub fn list(text: &str) -> Option<Vec<Self>> {
        let text = text.to_ascii_lowercase();
        (0..text.len().max(1)).step_by(2).map(|at| Self::leading(text.get(at..)?)).collect()
    }

    /// The inverse of [`Self::list`].
    pub fn join(squares: impl IntoIterator<Item = Self>) -> String {
        squares.into_iter().map(|square| square.to_string()).collect()
    }
}

/// A set of squares.
#[derive(Clone, Copy, Default)]
pub(crate) struct Squares(u64);

impl Squares {
    /// False if the square was there already.
    pub fn insert(&mut self, square: Square) -> bool {
        let before = self.0;
        self.0 |= 1 << ((square.rank - 1) * 8 + square.file - 1);
        self.0 != before
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::play::Square::at(self.file, self.rank).fmt(f)
    }
}
