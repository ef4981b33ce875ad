//! The legal moves of a position, found from its checks and pins. Nothing is allocated.

use std::ops::ControlFlow;

use super::{BitBoard, Board, Castle, PieceKind, Ply, Rank, Side, Square, attacks};

pub(super) const PROMOTIONS: [PieceKind; 4] =
    [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight];

/// The legal moves of one piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceMoves {
    pub from: Square,
    pub kind: PieceKind,
    pub targets: BitBoard,
    /// How many of [`PROMOTIONS`] have been given for the first target.
    promoted: u8,
}

impl Iterator for PieceMoves {
    type Item = Ply;

    #[inline]
    fn next(&mut self) -> Option<Ply> {
        let mut ply = Ply::new(self.from, self.targets.first()?);
        if self.kind == PieceKind::Pawn && matches!(ply.to.rank(), Rank::FIRST | Rank::EIGHTH) {
            ply.promotion = Some(PROMOTIONS[usize::from(self.promoted % 4)]);
            self.promoted = (self.promoted + 1) % 4;
            if self.promoted > 0 {
                return Some(ply);
            }
        }
        self.targets.remove_first();
        Some(ply)
    }
}

/// The checks and pins of the side to move, worked out once for all its moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveGen<'a> {
    board: &'a Board,
    /// `None` without a king, and with several: then each move is tried by itself.
    king: Option<Square>,
    /// The pieces that check `king`.
    pub checkers: BitBoard,
    /// The pieces that alone stand between `king` and an enemy slider.
    pub pinned: BitBoard,
    /// Where a piece other than the king must go: anywhere, or else where it ends the check.
    evasions: BitBoard,
}

impl<'a> MoveGen<'a> {
    #[inline]
    pub fn new(board: &'a Board) -> Self {
        let side = board.status.to_move;
        let king = board.pieces(side, PieceKind::King).single();
        let (mut checkers, mut pinned, mut evasions) = (BitBoard::EMPTY, BitBoard::EMPTY, BitBoard::FULL);
        if let Some(king) = king {
            checkers = board.leaping_attackers(king, side.opponent());
            for slider in board.aimed_at(king, side.opponent()) {
                let blockers = attacks::between(king, slider) & board.occupied();
                if blockers.is_empty() {
                    checkers |= slider;
                } else if !blockers.has_several() {
                    pinned |= blockers & board.side(side);
                }
            }
            if checkers.has_several() {
                evasions = BitBoard::EMPTY;
            } else if let Some(checker) = checkers.first() {
                evasions = attacks::between(king, checker) | checker;
            }
        }
        Self { board, king, checkers, pinned, evasions }
    }

    /// The legal moves to `wanted` of the piece on `from`, which is of `kind` and the side to move.
    #[inline(always)]
    pub fn moves(&self, kind: PieceKind, from: Square, wanted: BitBoard) -> PieceMoves {
        let (board, side) = (self.board, self.board.status.to_move);
        let reached = board.targets(kind, from) & wanted;
        let is_safe = |to| board.is_safe(Ply::new(from, to));
        let mut targets = match self.king {
            None => reached.filter(is_safe),
            Some(_) if kind == PieceKind::King => {
                let occupied = board.occupied() - from;
                reached.filter(|to| !board.is_attacked(to, side.opponent(), occupied))
            }
            Some(king) => {
                let line = if self.pinned.has(from) { attacks::ray(king, from) } else { BitBoard::FULL };
                // En passant empties two squares, so pins and evasions do not decide it.
                match board.status.en_passant.filter(|&to| kind == PieceKind::Pawn && reached.has(to)) {
                    Some(to) if is_safe(to) => (reached & self.evasions & line) | to,
                    Some(to) => (reached & self.evasions & line) - to,
                    None => reached & self.evasions & line,
                }
            }
        };
        if kind == PieceKind::King && from == Square::E1.of(side) && self.checkers.is_empty() {
            for castle in [Castle::new(side, false), Castle::new(side, true)] {
                if wanted.has(castle.king.to) && board.castling_obstacle(castle).is_none() {
                    targets |= castle.king.to;
                }
            }
        }
        PieceMoves { from, kind, targets, promoted: 0 }
    }

    /// Calls `visit` for each piece that can move to `wanted`, the king first, until it breaks.
    #[inline]
    pub fn try_each<B>(
        &self,
        wanted: BitBoard,
        mut visit: impl FnMut(PieceMoves) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // Written out, so that each loop is compiled for its kind.
        macro_rules! each {
            ($($kind:ident)*) => {$(
                for from in self.board.pieces(self.board.status.to_move, PieceKind::$kind) {
                    let moves = self.moves(PieceKind::$kind, from, wanted);
                    if !moves.targets.is_empty() {
                        visit(moves)?;
                    }
                }
            )*};
        }
        each!(King Queen Rook Bishop Knight Pawn);
        ControlFlow::Continue(())
    }
}

/// What keeps a side from castling.
#[derive(Clone, Copy, Debug)]
pub(super) enum CastlingObstacle {
    NoRook,
    RightLost,
    Blocked(Square),
    OutOfCheck,
    ThroughCheck,
    IntoCheck,
}

/// Where a pawn can advance to.
#[inline]
pub(crate) fn advances(side: Side, from: Square, occupied: BitBoard) -> BitBoard {
    let step = BitBoard::from(from).forward(side) - occupied;
    step | ((step & Rank::THIRD.of(side)).forward(side) - occupied)
}

impl Board {
    /// Where a piece of the side to move can go, but for checks and castling.
    #[inline(always)]
    pub(super) fn targets(&self, kind: PieceKind, from: Square) -> BitBoard {
        let side = self.status.to_move;
        let mut targets = attacks::of(side, kind, from, self.occupied());
        if kind == PieceKind::Pawn {
            let passing = self.status.en_passant.filter(|&to| self.victim(Ply::new(from, to)).is_some());
            targets &= self.side(side.opponent()) | passing;
            targets |= advances(side, from, self.occupied());
        }
        targets - self.side(side) - self.kind(PieceKind::King)
    }

    pub(super) fn must_promote(&self, kind: PieceKind, to: Square) -> bool {
        kind == PieceKind::Pawn && to.rank() == Rank::EIGHTH.of(self.status.to_move)
    }

    /// Whether a move to one of a piece's targets leaves every king of its side out of check.
    fn is_safe(&self, ply: Ply) -> bool {
        let (side, taken) = (self.status.to_move, self.victim(ply));
        let occupied = (self.occupied() - ply.from - taken) | ply.to;
        self.pieces(side, PieceKind::King).into_iter().all(|king| {
            let king = if king == ply.from { ply.to } else { king };
            (self.attackers(king, side.opponent(), occupied) - taken).is_empty()
        })
    }

    pub fn is_legal(&self, ply: Ply) -> bool {
        let Some((_, kind)) = self.piece_at(ply.from).filter(|(side, _)| *side == self.status.to_move) else {
            return false;
        };
        if let Some(castle) = self.castle(ply) {
            return self.castling_obstacle(castle).is_none();
        }
        let promotes_rightly = match ply.promotion {
            Some(promotion) => self.must_promote(kind, ply.to) && PROMOTIONS.contains(&promotion),
            None => !self.must_promote(kind, ply.to),
        };
        promotes_rightly && self.targets(kind, ply.from).has(ply.to) && self.is_safe(ply)
    }

    #[inline]
    pub(super) fn castling_obstacle(&self, castle: Castle) -> Option<CastlingObstacle> {
        let path = attacks::between(castle.king.from, castle.rook.from);
        if !self.is_at_home(castle) {
            Some(CastlingObstacle::NoRook)
        } else if !self.status.castling.has(castle.right) {
            Some(CastlingObstacle::RightLost)
        } else if let Some(square) = (path & self.occupied()).first() {
            Some(CastlingObstacle::Blocked(square))
        } else if self.in_check() {
            Some(CastlingObstacle::OutOfCheck)
        } else if self.is_attacked(castle.rook.to, castle.side.opponent(), self.occupied()) {
            Some(CastlingObstacle::ThroughCheck)
        } else if self.pieces(castle.side, PieceKind::King).has_several() {
            self.play(castle.king).check_on(castle.side).map(|_| CastlingObstacle::IntoCheck)
        } else {
            let is_attacked = self.is_attacked(castle.king.to, castle.side.opponent(), self.occupied());
            is_attacked.then_some(CastlingObstacle::IntoCheck)
        }
    }

    /// The legal moves, the king's first, found only as they are asked for.
    pub fn legal_moves(&self) -> impl Iterator<Item = Ply> + '_ {
        PieceKind::ALL.iter().flat_map(|&kind| self.legal_moves_of(kind, BitBoard::FULL, BitBoard::FULL))
    }

    /// The legal moves of one kind from some squares to some others.
    pub fn legal_moves_of(
        &self,
        kind: PieceKind,
        from: BitBoard,
        to: BitBoard,
    ) -> impl Iterator<Item = Ply> + '_ {
        let movers = self.pieces(self.status.to_move, kind) & from;
        let generator = MoveGen::new(self);
        movers.into_iter().flat_map(move |from| generator.moves(kind, from, to))
    }

    #[inline]
    pub fn has_legal_move(&self) -> bool {
        MoveGen::new(self).try_each(BitBoard::FULL, |_| ControlFlow::Break(())).is_break()
    }

    #[inline]
    pub fn is_mate(&self) -> bool {
        self.in_check() && !self.has_legal_move()
    }
}
