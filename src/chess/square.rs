//! The squares of the board of 8 by 8.

use std::fmt;

use super::Side;

/// A file, from a to h.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct File(u8);

/// A rank, from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rank(u8);

macro_rules! line {
    ($line:ident, $first:literal) => {
        impl $line {
            /// Counted from 0.
            pub fn new(index: usize) -> Option<Self> {
                (index < 8).then_some(Self(index as u8))
            }

            pub fn from_char(name: char) -> Option<Self> {
                Self::new((name as usize).wrapping_sub($first as usize))
            }

            pub fn all() -> impl DoubleEndedIterator<Item = Self> {
                (0..8).map(Self)
            }

            /// Counted from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $line {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Write::write_char(f, char::from($first + self.0))
            }
        }
    };
}

line!(File, b'a');
line!(Rank, b'1');

impl Rank {
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const THIRD: Self = Self(2);
    pub const FOURTH: Self = Self(3);
    pub const FIFTH: Self = Self(4);
    pub const SIXTH: Self = Self(5);
    pub const SEVENTH: Self = Self(6);
    pub const EIGHTH: Self = Self(7);

    /// This rank as `side` counts them: Black's first is the eighth.
    #[inline]
    pub const fn of(self, side: Side) -> Self {
        match side {
            Side::White => self,
            Side::Black => Self(7 - self.0),
        }
    }
}

/// A square. They are ordered a1, b1, and so on to h8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square(u8);

impl Square {
    pub const A1: Self = Self(0);
    pub const C1: Self = Self(2);
    pub const D1: Self = Self(3);
    pub const E1: Self = Self(4);
    pub const F1: Self = Self(5);
    pub const G1: Self = Self(6);
    pub const H1: Self = Self(7);

    #[inline]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self(rank.0 * 8 + file.0)
    }

    /// The inverse of [`index`](Self::index), which wraps at 64.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self((index % 64) as u8)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    /// The square that `text` starts with, in lower case.
    pub fn leading(text: &str) -> Option<Self> {
        let mut chars = text.chars();
        Some(Self::new(File::from_char(chars.next()?)?, Rank::from_char(chars.next()?)?))
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::leading(text).filter(|_| text.len() == 2)
    }

    /// From 0 for a1 to 63 for h8. The mask spares a table of 64 its bounds check.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline]
    pub const fn file(self) -> File {
        File(self.0 % 8)
    }

    #[inline]
    pub const fn rank(self) -> Rank {
        Rank(self.0 / 8 % 8)
    }

    /// This square as `side` counts the ranks: Black's e1 is e8.
    #[inline]
    pub const fn of(self, side: Side) -> Self {
        Self::new(self.file(), self.rank().of(side))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
