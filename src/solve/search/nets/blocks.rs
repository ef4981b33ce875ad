//! The loser's part in a net: whether its king and its self-blocks can all arrive in time.

use super::Net;
use super::field::Check;
use super::routes::Routes;
use crate::chess::{BitBoard, Board, Square, attacks};
use crate::model::{PieceKind, Side};
use crate::solve::search::worker::Wanted;

/// The loser's pieces, with the moves that they have left.
pub(super) struct Blocks<'a> {
    pub board: &'a Board,
    pub side: Side,
    moves: u8,
    king: Square,
    /// Castling is counted as the rook's move, which takes the king along for nothing.
    castled: BitBoard,
    /// The pieces other than the king.
    pub pieces: BitBoard,
}

impl<'a> Blocks<'a> {
    /// `None` unless the side has just one king.
    #[inline(always)]
    pub fn new(board: &'a Board, side: Side, moves: u8) -> Option<Self> {
        let king = board.pieces(side, PieceKind::King).single()?;
        let castled = board.castling_targets(side);
        Some(Self { board, side, moves, king, castled, pieces: board.side(side) - king })
    }

    /// The squares that the king can reach.
    #[inline]
    pub fn king_range(&self) -> BitBoard {
        let range = |from| Routes::of(self.side, PieceKind::King, from).any.within(self.moves);
        self.castled.into_iter().fold(range(self.king), |all, from| all | range(from))
    }

    #[inline(always)]
    fn king_moves(&self, to: Square) -> u8 {
        let distance = |from| attacks::distance(from, to) as u8;
        self.castled.into_iter().map(distance).fold(distance(self.king), u8::min)
    }

    /// The moves that the other pieces have, once the king is in the net.
    #[inline(always)]
    pub fn moves_for(&self, net: Net) -> Option<u8> {
        self.moves.checked_sub(self.king_moves(net.king))
    }

    /// The moves to spare if each missing block took just one. `None` if there are too few even so.
    #[inline(always)]
    pub fn spare(&self, net: Net) -> Option<u8> {
        self.moves_for(net)?.checked_sub(count(net.open - self.pieces))
    }

    #[inline]
    pub fn routes(&self, from: Square) -> &'static Routes {
        Routes::of(self.side, self.board.kind_at(from).unwrap_or(PieceKind::Pawn), from)
    }

    /// Where the next move has to end, if it is to keep a net within reach.
    #[inline]
    pub fn wanted(&self, net: Net) -> Wanted {
        if self.spare(net) != Some(0) || !self.castled.is_empty() {
            return Wanted::ALL;
        }
        let around = &Routes::of(self.side, PieceKind::King, net.king).any;
        let king =
            self.king_moves(net.king).checked_sub(1).map_or(BitBoard::EMPTY, |left| around.within(left));
        Wanted { king, others: net.open - self.pieces }
    }

    /// Whether each open flight of a mate can have a piece of its own that does not parry the check.
    ///
    /// No such piece is pinned, since the line of a pin would count as guarding its square.
    #[inline]
    pub fn can_be_mated(&self, net: Net, winner_moves: u8) -> bool {
        let Some(moves) = self.moves_for(net) else { return false };
        let parries = net.check.parries(net.king);
        let (mut leaving, mut parriers) = (BitBoard::EMPTY, [BitBoard::EMPTY; 6]);
        if !parries.is_empty() {
            let (straight, diagonal) = (parries.rook_steps(), parries.bishop_steps());
            let behind = parries.forward(self.side.opponent());
            parriers[PieceKind::Queen as usize] = straight | diagonal;
            parriers[PieceKind::Rook as usize] = straight;
            parriers[PieceKind::Bishop as usize] = diagonal;
            parriers[PieceKind::Knight as usize] = parries.knight_steps();
            parriers[PieceKind::Pawn as usize] = match net.check {
                Check::Near(_) => behind.left() | behind.right(),
                _ => (parries & attacks::king(net.king)).forward(self.side.opponent()),
            };
            // With one move and no battery or pin, the winner can only take a piece as it checks.
            if winner_moves == 1 && self.board.aimed_at(net.king, self.side.opponent()).is_empty() {
                for &kind in &PieceKind::ALL[1..] {
                    leaving |= self.board.kind(kind) & parriers[kind as usize];
                }
                leaving = self.pieces & (leaving | net.king);
                if let Check::Far(at) = net.check {
                    leaving = (leaving - attacks::ray(net.king, at))
                        | (self.pieces & attacks::between(net.king, at));
                }
            }
        }
        self.assign(net.open, self.pieces, moves, &parriers, leaving)
    }

    /// Finds one of `free` for each of `open`, and then a move for each of `leaving` that is left.
    fn assign(
        &self,
        open: BitBoard,
        free: BitBoard,
        moves: u8,
        parriers: &[BitBoard; 6],
        leaving: BitBoard,
    ) -> bool {
        let missing = open - free;
        if count(missing).max(count(leaving & free)) > moves {
            return false;
        }
        let Some(flight) = missing.first().or(open.first()) else { return true };
        let most = moves - count(missing - flight);
        let candidates = if most == 0 { free & flight } else { free };
        candidates.into_iter().any(|from| {
            let routes = self.routes(from);
            let kinds = routes.by_kind.iter().filter(|(kind, _)| !parriers[*kind as usize].has(flight));
            routes.any.within(most).has(flight)
                && kinds.filter_map(|(_, reach)| reach.moves_to(flight.into(), most)).min().is_some_and(
                    |used| self.assign(open - flight, free - from, moves - used, parriers, leaving),
                )
        })
    }
}

/// The size of a set that is mostly tiny. Not every processor counts bits in one instruction.
#[inline(always)]
pub(super) fn count(squares: BitBoard) -> u8 {
    let rest = squares.bits() & squares.bits().wrapping_sub(1);
    let more = rest & rest.wrapping_sub(1);
    u8::from(!squares.is_empty()) + u8::from(rest != 0) + if more == 0 { 0 } else { more.count_ones() as u8 }
}
