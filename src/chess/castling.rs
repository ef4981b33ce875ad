//! The four ways to castle, and the rights to them.

use super::{CastlingRight, Ply, Side, Square};

/// One of the four ways to castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Castle {
    pub right: CastlingRight,
    pub side: Side,
    pub king: Ply,
    pub rook: Ply,
}

impl Castle {
    #[inline]
    pub const fn new(side: Side, long: bool) -> Self {
        let right = match (side, long) {
            (Side::White, false) => CastlingRight::WhiteKingside,
            (Side::White, true) => CastlingRight::WhiteQueenside,
            (Side::Black, false) => CastlingRight::BlackKingside,
            (Side::Black, true) => CastlingRight::BlackQueenside,
        };
        let (king_to, rook_from, rook_to) =
            if long { (Square::C1, Square::A1, Square::D1) } else { (Square::G1, Square::H1, Square::F1) };
        let king = Ply::new(Square::E1.of(side), king_to.of(side));
        Self { right, side, king, rook: Ply::new(rook_from.of(side), rook_to.of(side)) }
    }

    /// In the order of FEN.
    pub const ALL: [Self; 4] = [
        Self::new(Side::White, false),
        Self::new(Side::White, true),
        Self::new(Side::Black, false),
        Self::new(Side::Black, true),
    ];

    /// The castling in which the king of `side` makes this move.
    #[inline]
    pub fn by_king(side: Side, ply: Ply) -> Option<Self> {
        Some(Self::new(side, ply.to < ply.from)).filter(|castle| castle.king == ply)
    }
}

/// The castling rights that have not been lost. One can only be used with king and rook at home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CastlingRights(u8);

/// By square: the rights that survive a move from or to it.
static SURVIVING: [u8; 64] = {
    let (mut table, mut at) = ([CastlingRights::ALL.0; 64], 0);
    while at < Castle::ALL.len() {
        let Castle { right, king, rook, .. } = Castle::ALL[at];
        table[king.from.index()] &= !(1 << right as u8);
        table[rook.from.index()] &= !(1 << right as u8);
        at += 1;
    }
    table
};

impl CastlingRights {
    pub const ALL: Self = Self(0b1111);

    #[inline]
    pub fn has(self, right: CastlingRight) -> bool {
        self.0 & 1 << right as u8 != 0
    }

    /// One bit for each right.
    #[inline]
    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn rights(self) -> impl Iterator<Item = CastlingRight> {
        CastlingRight::ALL.iter().copied().filter(move |&right| self.has(right))
    }

    /// A piece leaves or reaches the square.
    #[inline]
    pub fn disturb(&mut self, square: Square) {
        self.0 &= SURVIVING[square.index()];
    }
}

impl FromIterator<CastlingRight> for CastlingRights {
    fn from_iter<I: IntoIterator<Item = CastlingRight>>(rights: I) -> Self {
        Self(rights.into_iter().fold(0, |bits, right| bits | 1 << right as u8))
    }
}
