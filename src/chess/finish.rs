//! Whether the side to move can mate or stalemate at once. A search asks this more than anything
//! else, so only the few moves that might do it are played.

use std::ops::ControlFlow;

use super::movegen::advances;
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
    #[inline]
    pub fn castling_targets(&self, side: Side) -> BitBoard {
        let mut targets = BitBoard::EMPTY;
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
        let side = self.status.to_move;
        let Some(Immobilizers { to, from }) = self.immobilizers() else { return false };
        let generator = MoveGen::new(self);
        let stalemates = |kind, ply| self.play_piece(side, kind, ply).is_stalemate();
        for from in from & self.side(side) {
            let kind = self.kind_at(from).unwrap_or(PieceKind::Pawn);
            if generator.moves(kind, from, BitBoard::FULL - to).any(|ply| stalemates(kind, ply)) {
                return true;
            }
        }
        let found = generator.try_each(to, |mut moves| {
            let kind = moves.kind;
            if moves.any(|ply| stalemates(kind, ply)) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        found.is_break()
    }

    /// The moves that might leave the opponent's officers and pawns without a move, if any might.
    ///
    /// A piece that can move now must be taken, pinned or, if it is a pawn, blocked. So the move
    /// must end on the piece, on the line behind it or in front of it, or else open that line.
    #[inline]
    fn immobilizers(&self) -> Option<Immobilizers> {
        use PieceKind::{King, Knight, Pawn};
        let (side, enemy) = (self.status.to_move, self.status.to_move.opponent());
        let Some(king) = self.pieces(enemy, King).single().filter(|_| self.status.en_passant.is_none())
        else {
            return Some(Immobilizers { to: BitBoard::FULL, from: BitBoard::EMPTY });
        };
        let (own, theirs, occupied) = (self.side(side), self.side(enemy), self.occupied());
        let room = BitBoard::FULL - theirs - self.kind(King);
        let mut mobile = self.pieces(enemy, Pawn) & (BitBoard::FULL - occupied).forward(side);
        mobile |= theirs & ((self.straight & room.rook_steps()) | (self.diagonal & room.bishop_steps()));
        mobile |= self.pieces(enemy, Knight).filter(|from| !(attacks::knight(from) & room).is_empty());

        let (mut to, mut from) = (BitBoard::FULL, BitBoard::EMPTY);
        let aimed = self.aimed_at(king, side);
        for piece in mobile {
            let line = attacks::ray(king, piece);
            if !(line & aimed).is_empty() {
                // It is pinned already, or will be if one more piece leaves the line.
                let slider = (line & aimed).into_iter().min_by_key(|&at| attacks::distance(king, at));
                let others =
                    slider.map_or(BitBoard::EMPTY, |at| attacks::between(king, at) & occupied) - piece;
                if others.is_empty() {
                    continue;
                }
                from |= others.only_if(!others.has_several()) & own;
            }
            let inner = attacks::between(king, piece) & occupied;
            let pins = attacks::ray(king, piece) - attacks::between(king, piece);
            let pins = pins.only_if((inner & theirs).is_empty() && !inner.has_several());
            let blocks = advances(enemy, piece, occupied).only_if(self.kind(Pawn).has(piece));
            to &= pins | blocks | piece;
        }
        // In castling it is the rook that pins or blocks.
        to |= self.castling_targets(side);
        (!(to | from).is_empty()).then_some(Immobilizers { to, from })
    }
}

/// The moves that end on `to`, and those that start on `from`.
struct Immobilizers {
    to: BitBoard,
    from: BitBoard,
}
