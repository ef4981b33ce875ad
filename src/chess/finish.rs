//! Whether the side to move can mate or stalemate at once. A search asks this more than anything
//! else, so only the few moves that might do it are played.

use std::ops::ControlFlow;

use super::movegen::PieceMoves;
use super::{BitBoard, Board, Castle, MoveGen, PieceKind, Rank, Side, Square, attacks};

/// The squares that a side attacks.
#[derive(Default)]
struct Guards {
    once: BitBoard,
    twice: BitBoard,
}

impl Guards {
    #[inline]
    fn add(&mut self, squares: BitBoard) {
        self.twice |= self.once & squares;
        self.once |= squares;
    }
}

impl Board {
    #[inline]
    pub fn is_stalemate(&self) -> bool {
        !self.in_check() && !self.has_legal_move()
    }

    /// The pieces of either side that alone stand between `king` and a slider of `by`.
    #[inline]
    pub fn shields(&self, king: Square, by: Side) -> BitBoard {
        let mut shields = BitBoard::EMPTY;
        for slider in self.aimed_at(king, by) {
            let blockers = attacks::between(king, slider) & self.occupied();
            if !blockers.has_several() {
                shields |= blockers;
            }
        }
        shields
    }

    /// The sliders of `by` that would attack a square on an empty board.
    #[inline]
    pub fn aimed_at(&self, square: Square, by: Side) -> BitBoard {
        ((attacks::rook_rays(square) & self.straight) | (attacks::bishop_rays(square) & self.diagonal))
            & self.side(by)
    }

    /// Whether a legal move of the piece on `from` to `wanted` gives a position that passes `test`.
    #[inline(never)]
    fn any_move(&self, kind: PieceKind, from: Square, wanted: BitBoard, test: fn(&Self) -> bool) -> bool {
        let side = self.status.to_move;
        MoveGen::new(self).moves(kind, from, wanted).any(|ply| test(&self.play_piece(side, kind, ply)))
    }

    /// Where the king can land by castling, as far as the rights go.
    #[inline(always)]
    pub fn castling_targets(&self, side: Side) -> BitBoard {
        let mut targets = BitBoard::EMPTY;
        if self.status.castling.bits() == 0 {
            return targets;
        }
        for castle in [Castle::new(side, false), Castle::new(side, true)] {
            if self.status.castling.has(castle.right) && self.is_at_home(castle) {
                targets |= castle.king.to;
            }
        }
        targets
    }

    /// Whether the side to move has a mate in one. Its opponent must not be in check.
    pub fn can_mate(&self) -> bool {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let (side, enemy) = (self.status.to_move, self.status.to_move.opponent());
        let Some(king) = self.pieces(enemy, King).single() else {
            return self.legal_moves().any(|ply| self.play(ply).is_mate());
        };
        let (own, occupied) = (self.side(side), self.occupied());
        let (straight, diagonal) = (attacks::rook(king, occupied), attacks::bishop(king, occupied));
        let checks = |kind| match kind {
            Queen => straight | diagonal,
            Rook => straight,
            Bishop => diagonal,
            _ => attacks::knight(king),
        } - own;

        // The squares that are guarded now, and the officers that can check.
        let (mut guards, mut checkers) = (Guards::default(), BitBoard::EMPTY);
        macro_rules! survey {
            ($($kind:ident)*) => {$(
                for from in self.pieces(side, $kind) {
                    let attacked = attacks::of(side, $kind, from, occupied);
                    guards.add(attacked);
                    checkers |= BitBoard::from(from).only_if(!(attacked & checks($kind)).is_empty());
                }
            )*};
        }
        survey!(Queen Rook Bishop);
        let on_lines = guards.once;
        survey!(Knight);
        let pawns = self.pieces(side, Pawn);
        let ahead = pawns.forward(side);
        guards.add(ahead.left());
        guards.add(ahead.right());
        for from in self.pieces(side, King) {
            guards.add(attacks::king(from));
        }
        let field = attacks::king(king) - self.side(enemy);
        let flights = field - guards.once;
        // The squares that a slider may come to guard when a piece leaves its line.
        let uncovered = |from: Square| attacks::queen_rays(from).only_if(on_lines.has(from));

        let batteries = self.shields(king, side) & own;
        for from in batteries {
            let kind = self.kind_at(from).unwrap_or(Pawn);
            if self.any_move(kind, from, BitBoard::FULL, Self::is_mate) {
                return true;
            }
        }

        // A direct check must also guard what no other piece does.
        macro_rules! check {
            ($($kind:ident)*) => {$(
                for from in (self.kind($kind) & checkers) - batteries {
                    let attacked = attacks::of(side, $kind, from, occupied);
                    let open = (flights | ((field & attacked) - guards.twice)) - uncovered(from);
                    let mut targets = attacked & checks($kind);
                    for flight in open {
                        targets &= attacks::of_empty_board(side, $kind, flight);
                    }
                    if !targets.is_empty() && self.any_move($kind, from, targets, Self::is_mate) {
                        return true;
                    }
                }
            )*};
        }
        check!(Queen Rook Bishop Knight);

        let last = BitBoard::from(Rank::EIGHTH.of(side));
        let promotions = last & (attacks::queen_rays(king) | attacks::knight(king));
        let wanted = attacks::pawn(enemy, king) | promotions | self.status.en_passant;
        let (pushes, takes) = (wanted - occupied, wanted & (self.side(enemy) | self.status.en_passant));
        let (behind, beside) = (pushes.forward(enemy), takes.forward(enemy));
        let far = (behind - occupied).forward(enemy) & Rank::SECOND.of(side);
        for from in (pawns & (behind | far | beside.left() | beside.right())) - batteries {
            let open = flights - uncovered(from);
            let may_mate = from.rank() == Rank::SEVENTH.of(side)
                || self.status.en_passant.is_some()
                || !open.has_several();
            if may_mate && self.any_move(Pawn, from, wanted, Self::is_mate) {
                return true;
            }
        }

        let castlings = self.castling_targets(side);
        !castlings.is_empty() && self.any_move(King, Square::E1.of(side), castlings, Self::is_mate)
    }

    /// Whether the side to move has a stalemate in one. Its opponent must not be in check.
    pub fn can_stalemate(&self) -> bool {
        let candidates = self.immobilizers(self.mobile(self.status.to_move.opponent(), |_| BitBoard::FULL));
        !(candidates.to | candidates.from).is_empty()
            && self.any_candidate(candidates, |_| BitBoard::EMPTY, Self::is_stalemate)
    }

    /// Whether the side to move can leave its opponent, who must not be in check, only moves that mate.
    pub fn can_compel_mate(&self) -> bool {
        use PieceKind::{King, Pawn};
        let (side, enemy) = (self.status.to_move, self.status.to_move.opponent());
        let (Some(own_king), Some(king)) =
            (self.pieces(side, King).single(), self.pieces(enemy, King).single())
        else {
            return self.legal_moves().any(|ply| self.play(ply).must_mate());
        };
        // Unless the move is a check or the king's, it must stop each piece that has a move that cannot check.
        let ends = BitBoard::from(Rank::FIRST) | Rank::EIGHTH;
        let quiet = |kind| {
            BitBoard::FULL - attacks::of_empty_board(side, kind, own_king) - ends.only_if(kind == Pawn)
        };
        let mut mobile = self.mobile(enemy, quiet);
        for slider in self.aimed_at(own_king, enemy) {
            mobile -= attacks::between(own_king, slider);
        }
        let mut candidates = self.immobilizers(mobile);
        candidates.from |= self.shields(king, side) | own_king;
        let checks = |kind| match kind {
            King => BitBoard::EMPTY,
            Pawn => attacks::pawn(enemy, king) | ends,
            _ => attacks::of(enemy, kind, king, self.occupied()),
        };
        self.any_candidate(candidates, checks, Self::must_mate)
    }

    /// Whether the side to move has a move, and all its moves mate.
    #[inline]
    pub fn must_mate(&self) -> bool {
        self.every_move(Self::is_mate)
    }

    /// Whether the side to move has a move, and each gives a position that passes `test`.
    #[inline]
    pub fn every_move(&self, test: impl Fn(&Self) -> bool) -> bool {
        let (side, mut can_move) = (self.status.to_move, false);
        let escape = MoveGen::new(self).try_each(BitBoard::FULL, |mut moves| {
            let kind = moves.kind;
            can_move = true;
            let all_pass = moves.all(|ply| test(&self.play_piece(side, kind, ply)));
            if all_pass { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        can_move && escape.is_continue()
    }

    /// Whether one of the candidates, or a move to one of `more` squares, gives a position that passes `test`.
    #[inline(never)]
    fn any_candidate(
        &self,
        candidates: Candidates,
        more: impl Fn(PieceKind) -> BitBoard,
        test: fn(&Self) -> bool,
    ) -> bool {
        let (side, generator) = (self.status.to_move, MoveGen::new(self));
        let passes = |mut moves: PieceMoves| {
            let kind = moves.kind;
            moves.any(|ply| test(&self.play_piece(side, kind, ply)))
        };
        let leavers = candidates.from & self.side(side);
        let kind_at = |from| self.kind_at(from).unwrap_or(PieceKind::Pawn);
        leavers.into_iter().any(|from| passes(generator.moves(kind_at(from), from, BitBoard::FULL)))
            || generator
                .try_each_by_kind(
                    |kind| candidates.to | more(kind),
                    |moves| {
                        if !leavers.has(moves.from) && passes(moves) {
                            ControlFlow::Break(())
                        } else {
                            ControlFlow::Continue(())
                        }
                    },
                )
                .is_break()
    }

    /// The officers and pawns of `side` that can step to one of the `allowed` squares, pins aside.
    #[inline(always)]
    fn mobile(&self, side: Side, allowed: impl Fn(PieceKind) -> BitBoard) -> BitBoard {
        use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let room = |kind| allowed(kind) - self.side(side) - self.kind(King);
        let mobile = (self.kind(Pawn) & (allowed(Pawn) - self.occupied()).forward(side.opponent()))
            | (self.kind(Knight) & room(Knight).knight_steps())
            | (self.kind(Bishop) & room(Bishop).bishop_steps())
            | (self.kind(Rook) & room(Rook).rook_steps())
            | (self.kind(Queen) & (room(Queen).rook_steps() | room(Queen).bishop_steps()));
        mobile & self.side(side)
    }

    /// The moves that might stop all of the opponent's `mobile` pieces.
    ///
    /// Each must be taken, pinned or, if it is a pawn, blocked. So the move must end on the piece, on
    /// its line from the king or in front of it, or else open that line.
    #[inline(always)]
    fn immobilizers(&self, mobile: BitBoard) -> Candidates {
        let (side, enemy) = (self.status.to_move, self.status.to_move.opponent());
        let mut candidates = Candidates { to: BitBoard::FULL, from: BitBoard::EMPTY };
        let king = self.pieces(enemy, PieceKind::King).single();
        let Some(king) = king.filter(|_| self.status.en_passant.is_none()) else { return candidates };
        let occupied = self.occupied();
        let mut pinned = BitBoard::EMPTY;
        for slider in self.aimed_at(king, side) {
            let blockers = attacks::between(king, slider) & occupied;
            let others = blockers - mobile;
            if !(blockers & mobile).has_several() && !(blockers & mobile).is_empty() {
                pinned |= blockers.only_if(others.is_empty());
                candidates.from |= others.only_if(!others.has_several()) & self.side(side);
            }
        }
        for piece in mobile - pinned {
            let inner = attacks::between(king, piece);
            let pins = (attacks::ray(king, piece) - inner).only_if((inner & self.side(enemy)).is_empty());
            let blocks = (self.kind(PieceKind::Pawn) & piece).forward(enemy);
            candidates.to &= pins | blocks | piece;
        }
        // In castling it is the rook that pins or blocks.
        candidates.to |= self.castling_targets(side);
        candidates
    }
}

/// The moves that end on `to`, and those that start on `from`.
#[derive(Clone, Copy)]
struct Candidates {
    to: BitBoard,
    from: BitBoard,
}
