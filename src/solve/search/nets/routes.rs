//! How many moves a piece needs on an empty board, where a pawn may always capture. No real route
//! is shorter, castling aside.

use std::sync::OnceLock;

use crate::chess::{BitBoard, Rank, Square, attacks};
use crate::model::{PieceKind, Side};

/// No route is longer than a pawn's six moves and then a knight's six.
pub(super) const LONGEST: u8 = 12;

/// The number of pieces that move differently: the six kinds, and Black's pawn.
pub(super) const PIECES: usize = 7;

#[inline]
pub(super) fn piece_index(side: Side, kind: PieceKind) -> usize {
    if kind == PieceKind::Pawn && side == Side::Black { PIECES - 1 } else { kind as usize }
}

/// By a number of moves: the squares that can be reached with at most so many.
#[derive(Clone, Copy)]
pub(super) struct Reach([BitBoard; LONGEST as usize + 1]);

impl Reach {
    #[inline]
    pub fn within(&self, moves: u8) -> BitBoard {
        self.0[usize::from(moves.min(LONGEST))]
    }

    /// The moves to the nearest of some squares, if at most `most` will do.
    #[inline]
    pub fn moves_to(&self, squares: BitBoard, most: u8) -> Option<u8> {
        if (self.within(most) & squares).is_empty() {
            return None;
        }
        self.0.iter().position(|&reached| !(reached & squares).is_empty()).map(|moves| moves as u8)
    }

    /// Adds to each level all that is one move from the level before.
    fn spread(mut self, side: Side, kind: PieceKind) -> Self {
        let mut done = BitBoard::EMPTY;
        for moves in 0..usize::from(LONGEST) {
            let mut next = self.0[moves];
            for from in self.0[moves] - done {
                next |= attacks::of_empty_board(side, kind, from);
                next |= attacks::pawn_advances(side, from, BitBoard::EMPTY).only_if(kind == PieceKind::Pawn);
            }
            done = self.0[moves];
            self.0[moves + 1] |= next;
        }
        self
    }
}

/// Where one piece can go.
pub(super) struct Routes {
    /// As whatever kind.
    pub any: Reach,
    /// As its own kind, and then as each that it can promote to.
    pub by_kind: Vec<(PieceKind, Reach)>,
}

static ROUTES: [OnceLock<Box<Routes>>; PIECES * 64] = [const { OnceLock::new() }; PIECES * 64];

impl Routes {
    #[inline]
    pub fn of(side: Side, kind: PieceKind, from: Square) -> &'static Self {
        ROUTES[piece_index(side, kind) * 64 + from.index()]
            .get_or_init(|| Box::new(Self::new(side, kind, from)))
    }

    fn new(side: Side, kind: PieceKind, from: Square) -> Self {
        let own = Reach([from.into(); _]).spread(side, kind);
        let (mut any, mut by_kind) = (own, vec![(kind, own)]);
        if kind == PieceKind::Pawn {
            let promoted = Reach(own.0.map(|squares| (squares & Rank::EIGHTH.of(side)) - from));
            by_kind[0].1 = Reach(own.0.map(|squares| (squares - Rank::EIGHTH.of(side)) | from));
            for officer in [PieceKind::Bishop, PieceKind::Knight, PieceKind::Rook, PieceKind::Queen] {
                let reach = promoted.spread(side, officer);
                any = Reach(std::array::from_fn(|moves| any.0[moves] | reach.0[moves]));
                by_kind.push((officer, reach));
            }
        }
        Self { any, by_kind }
    }
}
