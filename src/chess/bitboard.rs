//! Sets of squares.

use std::{fmt, ops};

use super::{File, Rank, Side, Square};

/// A set of squares, one bit for each. It iterates from a1 up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct BitBoard(pub(super) u64);

impl BitBoard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(u64::MAX);
    pub const LIGHT_SQUARES: Self = Self(0x55aa_55aa_55aa_55aa);
    pub(super) const FILE_A: Self = Self(0x0101_0101_0101_0101);

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn has(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn first(self) -> Option<Square> {
        (!self.is_empty()).then(|| Square::from_index(self.0.trailing_zeros() as usize))
    }

    #[inline]
    pub fn remove_first(&mut self) {
        self.0 &= self.0.wrapping_sub(1);
    }

    /// Its square, if it has exactly one.
    #[inline]
    pub fn single(self) -> Option<Square> {
        self.first().filter(|_| !self.has_several())
    }

    /// Each square moved one rank ahead, as `side` sees it.
    #[inline]
    pub const fn forward(self, side: Side) -> Self {
        match side {
            Side::White => Self(self.0 << 8),
            Side::Black => Self(self.0 >> 8),
        }
    }

    /// Each square moved one file towards the a-file.
    #[inline]
    pub const fn left(self) -> Self {
        Self((self.0 & !Self::FILE_A.0) >> 1)
    }

    /// Each square moved one file towards the h-file.
    #[inline]
    pub const fn right(self) -> Self {
        Self(self.0 << 1 & !Self::FILE_A.0)
    }

    /// The squares one step from any of these along a rank or a file.
    #[inline]
    pub const fn rook_steps(self) -> Self {
        Self(self.left().0 | self.right().0 | self.0 << 8 | self.0 >> 8)
    }

    /// The squares one step from any of these along a diagonal.
    #[inline]
    pub const fn bishop_steps(self) -> Self {
        let beside = self.left().0 | self.right().0;
        Self(beside << 8 | beside >> 8)
    }

    /// The squares a knight's move from any of these.
    #[inline]
    pub const fn knight_steps(self) -> Self {
        let (one, two) = (self.left().0 | self.right().0, self.left().left().0 | self.right().right().0);
        Self(one << 16 | one >> 16 | two << 8 | two >> 8)
    }

    /// The set, or else the empty one. It needs no branch.
    #[inline]
    pub const fn only_if(self, condition: bool) -> Self {
        Self(self.0 & (condition as u64).wrapping_neg())
    }

    /// The inverse of [`bits`](Self::bits).
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Bit 0 is a1, and bit 63 is h8.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Those of its squares that pass a test.
    #[inline]
    pub fn filter(self, mut keep: impl FnMut(Square) -> bool) -> Self {
        self.into_iter().filter(|&square| keep(square)).fold(Self::EMPTY, |set, square| set | square)
    }
}

impl From<Square> for BitBoard {
    #[inline]
    fn from(square: Square) -> Self {
        Self(1 << square.index())
    }
}

impl From<Option<Square>> for BitBoard {
    #[inline]
    fn from(square: Option<Square>) -> Self {
        square.map_or(Self::EMPTY, Self::from)
    }
}

impl From<File> for BitBoard {
    #[inline]
    fn from(file: File) -> Self {
        Self(Self::FILE_A.0 << file.index())
    }
}

impl From<Rank> for BitBoard {
    #[inline]
    fn from(rank: Rank) -> Self {
        Self(0xff << (8 * rank.index()))
    }
}

/// The right side may be anything that names squares. `-` is the difference of sets.
macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<BitBoard>> ops::$Op<T> for BitBoard {
            type Output = Self;

            #[inline]
            fn $op(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($bits)
            }
        }

        impl<T: Into<BitBoard>> ops::$Assign<T> for BitBoard {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = ops::$Op::$op(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl IntoIterator for BitBoard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Squares(BitBoard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.remove_first();
        Some(square)
    }
}

impl fmt::Debug for BitBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
