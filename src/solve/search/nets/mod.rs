//! A bound for help and series play: is there still time to build any mate or stalemate?
//!
//! The *winner* gives it to the *loser*. A *net* is a square for the loser's king, with the flights
//! that the winner's pieces would leave open. The loser has to block those. A position is given up
//! only if no net can be built with the moves that each side has left.

mod blocks;
mod field;
mod guards;
mod immobile;
mod routes;
#[cfg(test)]
mod tests;

use std::ops::Range;

use blocks::Blocks;
use field::Check;
use guards::{Gap, Gaps, Guards};
use immobile::Planner;

use super::table::Key;
use super::task::Aim;
use super::worker::Wanted;
use crate::chess::{BitBoard, Board, Square};
use crate::model::Side;

#[derive(Clone, Copy)]
struct Net {
    king: Square,
    check: Check,
    open: BitBoard,
}

/// The moves that each side has left.
#[derive(Clone, Copy)]
pub(super) struct Time {
    pub winner: Side,
    /// At least 1.
    pub winner_moves: u8,
    pub loser_moves: u8,
}

/// The nets that can still be built from a position. It holds until [`Nets::leave`].
#[derive(Clone)]
pub(super) struct Live {
    nets: Range<usize>,
    kings: BitBoard,
    /// The winner's pieces when the nets were listed.
    winner: BitBoard,
}

impl Live {
    /// For a position of which nothing is known.
    pub const ANY: Self = Self { nets: 0..0, kings: BitBoard::FULL, winner: BitBoard::EMPTY };
}

/// The winner's gaps depend only on its own pieces, which stand alike in many positions.
#[derive(Clone, Copy, Default)]
struct Cached {
    key: Key,
    gaps: Gaps,
}

pub(super) struct Nets {
    aim: Aim,
    guards: Guards,
    /// The live nets of all the positions on the current line, end to end.
    stack: Vec<Net>,
    /// Its length is a power of two.
    cache: Vec<Cached>,
    misses: usize,
    most_cached: usize,
}

impl Nets {
    pub fn new(aim: Aim, bytes: usize) -> Self {
        let most_cached = (bytes / size_of::<Cached>()).max(1);
        let cache = vec![Cached::default(); 1 << most_cached.ilog2().min(10)];
        Self { aim, guards: Guards::new(aim), stack: Vec::new(), cache, misses: 0, most_cached }
    }

    /// The nets of a position one move after that of `before`. `None` if there are none.
    #[inline]
    pub fn enter(&mut self, board: &Board, time: Time, before: &Live) -> Option<Live> {
        let start = self.stack.len();
        let Some(blocks) = Blocks::new(board, time.winner.opponent(), time.loser_moves) else {
            return Some(Live { nets: start..start, ..Live::ANY });
        };
        let winner = board.side(time.winner);
        let (mut kings, aim) = (BitBoard::EMPTY, self.aim);
        let mut keep = |stack: &mut Vec<Net>, net| {
            if blocks.spare(net).is_some()
                && (aim == Aim::Stalemate || blocks.can_be_mated(net, time.winner_moves))
            {
                stack.push(net);
                kings |= net.king;
            }
        };
        if winner == before.winner && !before.nets.is_empty() {
            for at in before.nets.clone() {
                let net = self.stack[at];
                keep(&mut self.stack, net);
            }
        } else {
            let [_, a, b, c] = board.packed().map(|set| (set & winner).bits());
            let state =
                [time.winner as u64, time.winner_moves.into(), board.castling_targets(time.winner).bits()];
            let key = Key::of_words([a, b, c, state[2]], state[0] | state[1] << 8);
            for king in before.kings & blocks.king_range() {
                for &Gap { open, check } in
                    self.gaps(board, time, key.varied(king.index() as u64), king).as_slice()
                {
                    keep(&mut self.stack, Net { king, check, open: field::unpack(king, open) });
                }
            }
        }
        (!kings.is_empty()).then_some(Live { nets: start..self.stack.len(), kings, winner })
    }

    #[inline]
    pub fn leave(&mut self, live: &Live) {
        self.stack.truncate(live.nets.start);
    }

    /// The moves of the side to move that may keep one of its position's nets within reach.
    #[inline]
    pub fn wanted(&self, board: &Board, time: Time, live: &Live) -> Wanted {
        let loser = time.winner.opponent();
        let blocks = Blocks::new(board, loser, time.loser_moves).filter(|_| board.status.to_move == loser);
        let Some(blocks) = blocks else { return Wanted::ALL };
        let none = Wanted { king: BitBoard::EMPTY, others: BitBoard::EMPTY };
        self.stack[live.nets.clone()]
            .iter()
            .map(|&net| blocks.wanted(net))
            .fold(none, |all, some| Wanted { king: all.king | some.king, others: all.others | some.others })
    }

    /// As [`wanted`](Self::wanted), if the position has less time than `live` was listed for.
    pub fn wanted_at_last(&mut self, board: &Board, time: Time, live: &Live) -> Option<Wanted> {
        let mut live = self.enter(board, time, live)?;
        let wanted = self.confirm(board, time, &mut live).then(|| self.wanted(board, time, &live));
        self.leave(&live);
        wanted
    }

    /// Looks harder at the nets of the position last entered, and drops some. False if none is left.
    pub fn confirm(&mut self, board: &Board, time: Time, live: &mut Live) -> bool {
        let blocks = Blocks::new(board, time.winner.opponent(), time.loser_moves);
        let Some(blocks) = blocks.filter(|_| self.aim == Aim::Stalemate) else { return true };
        // The more a search would cost, the longer it pays to look for a plan.
        let plies = time.winner_moves.saturating_add(time.loser_moves);
        let mut planner = Planner::new(&blocks, time, 32 << plies.min(10));
        while self.stack[live.nets.start..].last().is_some_and(|&net| !planner.has_plan(net)) {
            self.stack.pop();
        }
        live.nets.end = self.stack.len();
        live.kings =
            self.stack[live.nets.clone()].iter().fold(BitBoard::EMPTY, |kings, net| kings | net.king);
        !live.nets.is_empty()
    }

    #[inline]
    fn gaps(&mut self, board: &Board, time: Time, key: Key, king: Square) -> Gaps {
        let cached = &self.cache[key.high as usize & (self.cache.len() - 1)];
        if cached.key == key { cached.gaps } else { self.work_out(board, time, key, king) }
    }

    #[inline(never)]
    fn work_out(&mut self, board: &Board, time: Time, key: Key, king: Square) -> Gaps {
        self.misses += 1;
        let len = self.cache.len();
        if self.misses > len / 2 && len * 2 <= self.most_cached {
            // Each entry's new slot is one of the two that then hold it.
            self.cache.extend_from_within(..);
        }
        let gaps = self.guards.gaps(board, time.winner, time.winner_moves, king);
        let slot = key.high as usize & (self.cache.len() - 1);
        self.cache[slot] = Cached { key, gaps };
        gaps
    }
}
