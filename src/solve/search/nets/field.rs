//! The king's field, which is its own square and the eight around it, and the ways to check it.

use crate::chess::{BitBoard, Square, attacks};

/// Those of some squares that are next to `king`, as nine bits.
#[inline]
pub(super) fn pack(king: Square, squares: BitBoard) -> u16 {
    let rows = (squares & attacks::king(king)).bits().rotate_left(9).rotate_right(king.index() as u32);
    (rows & 7 | (rows >> 8 & 7) << 3 | (rows >> 16 & 7) << 6) as u16
}

#[inline]
pub(super) fn unpack(king: Square, field: u16) -> BitBoard {
    let field = u64::from(field);
    let rows = field & 7 | (field >> 3 & 7) << 8 | (field >> 6 & 7) << 16;
    BitBoard::from_bits(rows.rotate_left(king.index() as u32).rotate_right(9))
}

/// How the mating check is given, as far as that decides who could parry it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Check {
    #[default]
    None,
    /// By a knight or a neighbour on this square.
    Near(Square),
    /// By a slider on this square or beyond it. It is the second from the king.
    Far(Square),
    /// Perhaps a double check, which only the king can answer.
    Any,
}

impl Check {
    pub fn from(checker: Square, king: Square) -> Self {
        let second = attacks::ray(king, checker).into_iter().find(|&at| attacks::distance(king, at) == 2);
        second.filter(|_| !attacks::king(king).has(checker)).map_or(Self::Near(checker), Self::Far)
    }

    /// Both at once, if one move can give both.
    #[inline]
    pub fn and(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::None, check) | (check, Self::None) => Some(check),
            (Self::Near(_), Self::Near(_)) => None,
            _ if self == other => Some(self),
            _ => Some(Self::Any),
        }
    }

    /// The squares on which a piece would parry it.
    #[inline]
    pub fn parries(self, king: Square) -> BitBoard {
        match self {
            Self::None | Self::Any => BitBoard::EMPTY,
            Self::Near(at) => at.into(),
            Self::Far(at) => attacks::between(king, at) | at,
        }
    }
}
