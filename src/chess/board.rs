//! The orthodox board, and what a move does to it.

use std::fmt;

use super::{BitBoard, Castle, File, Knight, PieceKind, Rank, Side, Square, Status, attacks};

/// An orthodox move. Castling is the king's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ply {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<PieceKind>,
}

impl Ply {
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to, promotion: None }
    }
}

/// As in UCI: `e2e4`, `a7a8q`.
impl fmt::Display for Ply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |kind| write!(f, "{}", Knight::N.letter(kind).to_ascii_lowercase()))
    }
}

/// A position in 80 bytes. A move makes a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    sides: [BitBoard; 2],
    kings: BitBoard,
    /// Rooks and queens.
    pub(super) straight: BitBoard,
    /// Bishops and queens.
    pub(super) diagonal: BitBoard,
    knights: BitBoard,
    pawns: BitBoard,
    pub status: Status,
}

impl Board {
    pub fn initial() -> Self {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let mut board = Self::default();
        for (file, kind) in File::all().zip([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook]) {
            for &side in Side::ALL {
                board.put(Square::new(file, Rank::FIRST.of(side)), side, kind);
                board.put(Square::new(file, Rank::SECOND.of(side)), side, Pawn);
            }
        }
        board
    }

    /// Puts a piece on an empty square.
    #[inline]
    pub fn put(&mut self, square: Square, side: Side, kind: PieceKind) {
        self.sides[side as usize] |= square;
        match kind {
            PieceKind::King => self.kings |= square,
            PieceKind::Queen => {
                (self.straight, self.diagonal) = (self.straight | square, self.diagonal | square)
            }
            PieceKind::Rook => self.straight |= square,
            PieceKind::Bishop => self.diagonal |= square,
            PieceKind::Knight => self.knights |= square,
            PieceKind::Pawn => self.pawns |= square,
        }
    }

    #[inline]
    fn clear(&mut self, squares: BitBoard) {
        let Self { sides: [white, black], kings, straight, diagonal, knights, pawns, .. } = self;
        for pieces in [white, black, kings, straight, diagonal, knights, pawns] {
            *pieces -= squares;
        }
    }

    /// The board with the piece on a square taken off.
    #[must_use]
    pub fn without(mut self, square: Square) -> Self {
        self.clear(square.into());
        self
    }

    #[inline]
    pub fn side(&self, side: Side) -> BitBoard {
        self.sides[side as usize]
    }

    #[inline]
    pub fn kind(&self, kind: PieceKind) -> BitBoard {
        match kind {
            PieceKind::King => self.kings,
            PieceKind::Queen => self.straight & self.diagonal,
            PieceKind::Rook => self.straight - self.diagonal,
            PieceKind::Bishop => self.diagonal - self.straight,
            PieceKind::Knight => self.knights,
            PieceKind::Pawn => self.pawns,
        }
    }

    #[inline]
    pub fn pieces(&self, side: Side, kind: PieceKind) -> BitBoard {
        self.side(side) & self.kind(kind)
    }

    #[inline]
    pub fn occupied(&self) -> BitBoard {
        self.sides[0] | self.sides[1]
    }

    #[inline]
    pub fn kind_at(&self, square: Square) -> Option<PieceKind> {
        PieceKind::ALL.iter().copied().find(|&kind| self.kind(kind).has(square))
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<(Side, PieceKind)> {
        let side = if self.side(Side::White).has(square) { Side::White } else { Side::Black };
        Some((side, self.kind_at(square)?))
    }

    /// The pieces in four sets, which are equal for two boards only if the pieces are.
    #[inline]
    pub fn packed(&self) -> [BitBoard; 4] {
        let leapers = self.pawns | self.knights | self.kings;
        [self.sides[0], self.straight | self.kings, self.diagonal | self.knights, leapers]
    }

    /// The first square on which `other` has another piece.
    pub fn first_difference(&self, other: &Self) -> Option<Square> {
        let sides = Side::ALL.iter().map(|&side| self.side(side) ^ other.side(side));
        let kinds = PieceKind::ALL.iter().map(|&kind| self.kind(kind) ^ other.kind(kind));
        sides.chain(kinds).fold(BitBoard::EMPTY, |all, some| all | some).first()
    }

    /// The same position with `side` to move, as in set play, a threat or a series.
    #[inline]
    #[must_use]
    pub fn with_turn(mut self, side: Side) -> Self {
        self.status.to_move = side;
        self
    }

    /// The pieces of `by` that attack a square, if `occupied` are the squares that block.
    #[inline]
    pub fn attackers(&self, square: Square, by: Side, occupied: BitBoard) -> BitBoard {
        let sliders = (attacks::rook(square, occupied) & self.straight)
            | (attacks::bishop(square, occupied) & self.diagonal);
        (sliders & self.side(by)) | self.leaping_attackers(square, by)
    }

    /// Whether there are [`attackers`](Self::attackers). It looks up only the lines that hold a slider.
    #[inline]
    pub fn is_attacked(&self, square: Square, by: Side, occupied: BitBoard) -> bool {
        let straight = attacks::rook_rays(square) & self.straight & self.side(by);
        let diagonal = attacks::bishop_rays(square) & self.diagonal & self.side(by);
        !self.leaping_attackers(square, by).is_empty()
            || !straight.is_empty() && !(attacks::rook(square, occupied) & straight).is_empty()
            || !diagonal.is_empty() && !(attacks::bishop(square, occupied) & diagonal).is_empty()
    }

    #[inline]
    pub(super) fn leaping_attackers(&self, square: Square, by: Side) -> BitBoard {
        let leapers = (attacks::king(square) & self.kings)
            | (attacks::knight(square) & self.knights)
            | (attacks::pawn(by.opponent(), square) & self.pawns);
        leapers & self.side(by)
    }

    /// A king of `side` that is in check, with the pieces that give it.
    #[inline]
    pub fn check_on(&self, side: Side) -> Option<(Square, BitBoard)> {
        self.pieces(side, PieceKind::King)
            .into_iter()
            .map(|king| (king, self.attackers(king, side.opponent(), self.occupied())))
            .find(|(_, checkers)| !checkers.is_empty())
    }

    #[inline]
    pub fn in_check(&self) -> bool {
        let side = self.status.to_move;
        let mut kings = self.pieces(side, PieceKind::King).into_iter();
        kings.any(|king| self.is_attacked(king, side.opponent(), self.occupied()))
    }

    #[inline]
    pub(super) fn is_at_home(&self, castle: Castle) -> bool {
        self.pieces(castle.side, PieceKind::King).has(castle.king.from)
            && self.pieces(castle.side, PieceKind::Rook).has(castle.rook.from)
    }

    /// The castling that a king's move would be, possible or not.
    #[inline]
    pub(super) fn castle(&self, ply: Ply) -> Option<Castle> {
        let side = if self.side(Side::White).has(ply.from) { Side::White } else { Side::Black };
        self.kings.has(ply.from).then(|| Castle::by_king(side, ply))?
    }

    /// The rook's part in a move, legal or not, that has the form of castling.
    #[inline]
    pub fn castling_rook(&self, ply: Ply) -> Option<Ply> {
        let castle = self.castle(ply)?;
        let has_room = !self.occupied().has(castle.king.to) && !self.occupied().has(castle.rook.to);
        (has_room && self.is_at_home(castle)).then_some(castle.rook)
    }

    /// The square of the piece that a move takes, legal or not.
    #[inline]
    pub fn victim(&self, ply: Ply) -> Option<Square> {
        if self.occupied().has(ply.to) { Some(ply.to) } else { self.en_passant_victim(ply) }
    }

    #[inline]
    fn en_passant_victim(&self, ply: Ply) -> Option<Square> {
        let side = if self.side(Side::White).has(ply.from) { Side::White } else { Side::Black };
        let beside = Square::new(ply.to.file(), ply.from.rank());
        let takes = self.pawns.has(ply.from)
            && (attacks::pawn(side, ply.from) & Rank::SIXTH.of(side)).has(ply.to)
            && self.pieces(side.opponent(), PieceKind::Pawn).has(beside);
        takes.then_some(beside)
    }

    /// The square skipped on `file`, if the last move could have been a double step there.
    pub fn skippable(&self, file: File) -> Option<Square> {
        let mover = self.status.to_move.opponent();
        let [from, skipped, to] =
            [Rank::SECOND, Rank::THIRD, Rank::FOURTH].map(|rank| Square::new(file, rank.of(mover)));
        let is_clear = !self.occupied().has(from) && !self.occupied().has(skipped);
        (is_clear && self.pieces(mover, PieceKind::Pawn).has(to)).then_some(skipped)
    }

    /// The board after a move, legal or not. The turn passes on from the side whose piece moved.
    #[inline]
    #[must_use]
    pub fn play(&self, ply: Ply) -> Self {
        match self.piece_at(ply.from) {
            Some((side, kind)) => self.play_piece(side, kind, ply),
            None => self.pass(),
        }
    }

    /// As [`play`](Self::play), for a caller that knows what stands on `ply.from`.
    #[inline(always)]
    #[must_use]
    pub fn play_piece(&self, side: Side, kind: PieceKind, ply: Ply) -> Self {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let (to, arrives) = (BitBoard::from(ply.to), ply.promotion.unwrap_or(kind));
        // Without branches, which a search would mispredict all the time.
        let moved = |pieces: BitBoard, gains: bool| (pieces - ply.from - to) | to.only_if(gains);
        let mut next = Self {
            sides: [moved(self.sides[0], side == Side::White), moved(self.sides[1], side == Side::Black)],
            kings: moved(self.kings, arrives == King),
            straight: moved(self.straight, (arrives == Queen) | (arrives == Rook)),
            diagonal: moved(self.diagonal, (arrives == Queen) | (arrives == Bishop)),
            knights: moved(self.knights, arrives == Knight),
            pawns: moved(self.pawns, arrives == Pawn),
            status: self.status,
        };
        next.status.castling.disturb(ply.from);
        next.status.castling.disturb(ply.to);
        let captures = self.occupied().has(ply.to);
        next.status.end_turn(side, captures | (kind == Pawn));
        let stride = ply.from.index().abs_diff(ply.to.index());
        if (kind == Pawn) & !captures & (stride != 8) {
            next.clear(self.en_passant_victim(ply).into());
            next.status.pawn_moved(side, ply.from, ply.to);
        } else if (kind == King) & (stride == 2)
            && let Some(rook) = self.castling_rook(ply)
        {
            next.clear(rook.from.into());
            next.sides =
                [0, 1].map(|at| next.sides[at] | BitBoard::from(rook.to).only_if(at == side as usize));
            next.straight |= rook.to;
        }
        next
    }

    /// The board after a null move.
    #[inline]
    #[must_use]
    pub fn pass(mut self) -> Self {
        self.status.end_turn(self.status.to_move, false);
        self
    }
}
