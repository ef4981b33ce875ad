//! The loser's part in a stalemate: whether all its pieces can be left without a move in time.
//!
//! Each piece must be taken, pinned, or shut in. A pawn is shut in by any piece in front of it, and
//! an officer by its own pieces on all the squares one step away, which must then be immobile too.
//! This looks for a plan that gives each piece a fate, and settles every doubt in favour of the plan.

use super::blocks::{Blocks, count};
use super::routes::{LONGEST, Reach, Routes};
use super::{Net, Time};
use crate::chess::{BitBoard, Rank, Square, attacks};
use crate::model::PieceKind;

/// If the winner has more moves, it is taken to deal with all the pieces that block no flight.
const MOST_LANDINGS: usize = 6;

/// A part of a plan.
#[derive(Clone, Copy)]
struct Plan {
    /// The pieces that have no fate yet.
    free: BitBoard,
    /// The loser's moves that are not spent.
    moves: u8,
    /// The squares on which the loser's king and immobile pieces may stand.
    filled: BitBoard,
    /// For each of the winner's moves: where it may end, to do all that is asked of it.
    landings: [BitBoard; MOST_LANDINGS],
    /// One bit for each of those moves that has a job, and for each that takes a piece.
    used: u8,
    taking: u8,
    /// The route of a guard, and how many of its first moves have yet to be placed.
    way: Option<(&'static Reach, u8)>,
}

/// A line from the king, along which the winner could pin.
#[derive(Clone, Copy, Default)]
struct Pin {
    /// Where the slider could stand.
    posts: BitBoard,
    /// Where the pinned piece could stand.
    inner: BitBoard,
    /// One bit for each kind that the pin leaves no move.
    kinds: u8,
}

pub(super) struct Planner<'a> {
    blocks: &'a Blocks<'a>,
    winner_moves: usize,
    /// By the number of a move, from 0: where the winner's pieces can be after it.
    range: [BitBoard; MOST_LANDINGS],
    /// Where they can be at the end.
    posts: BitBoard,
    straight: BitBoard,
    diagonal: BitBoard,
    net: Option<Net>,
    /// The flights of its king that the winner's pieces do not aim at yet.
    unguarded: BitBoard,
    pins: [Pin; 8],
    pin_count: usize,
    /// By kind: where a piece could be pinned, and where by a slider that does not move.
    pinned: [BitBoard; 6],
    pinned_now: [BitBoard; 6],
    /// When these run out, a plan is taken to exist.
    steps: u32,
}

impl<'a> Planner<'a> {
    pub fn new(blocks: &'a Blocks<'a>, time: Time, steps: u32) -> Self {
        let (board, moves) = (blocks.board, time.winner_moves);
        let mut range = [BitBoard::EMPTY; MOST_LANDINGS];
        let [mut posts, mut straight, mut diagonal] = [BitBoard::EMPTY; 3];
        for &kind in PieceKind::ALL {
            for from in board.pieces(time.winner, kind) {
                let routes = Routes::of(time.winner, kind, from);
                for (range, moves) in range.iter_mut().zip(1..=moves) {
                    *range |= routes.any.within(moves);
                }
                posts |= routes.any.within(moves);
                // The last kind is the queen, if it is a pawn.
                if let Some((kind, reach)) = routes.by_kind.last() {
                    straight |=
                        reach.within(moves).only_if(matches!(kind, PieceKind::Queen | PieceKind::Rook));
                    diagonal |=
                        reach.within(moves).only_if(matches!(kind, PieceKind::Queen | PieceKind::Bishop));
                }
            }
        }
        // Castling lands two pieces with one move.
        let castled = board.castling_targets(time.winner);
        let winner_moves = if castled.is_empty() { moves.into() } else { usize::MAX };
        let posts = posts | BitBoard::FULL.only_if(!castled.is_empty());
        let (pins, pinned, pinned_now) = Default::default();
        Self {
            blocks,
            winner_moves,
            range,
            posts,
            straight,
            diagonal,
            net: None,
            unguarded: BitBoard::EMPTY,
            pins,
            pin_count: 0,
            pinned,
            pinned_now,
            steps,
        }
    }

    pub fn has_plan(&mut self, net: Net) -> bool {
        let Some(moves) = self.blocks.moves_for(net) else { return false };
        if self.net.is_none_or(|last| last.king != net.king) {
            self.find_pins(net.king);
            let (board, winner) = (self.blocks.board, self.blocks.side.opponent());
            self.unguarded = attacks::king(net.king);
            for &kind in PieceKind::ALL {
                for from in board.pieces(winner, kind) {
                    self.unguarded -= attacks::of_empty_board(winner, kind, from);
                }
            }
        }
        self.net = Some(net);
        let plan = Plan {
            free: self.blocks.pieces,
            moves,
            filled: net.king.into(),
            landings: self.range,
            used: 0,
            taking: 0,
            way: None,
        };
        self.fill(&plan, net.open)
    }

    fn find_pins(&mut self, king: Square) {
        use PieceKind::{Bishop, Knight, Pawn, Rook};
        let aimed = self.blocks.board.aimed_at(king, self.blocks.side.opponent());
        let mut all =
            (attacks::rook_rays(king) & self.straight) | (attacks::bishop_rays(king) & self.diagonal);
        all -= attacks::king(king);
        (self.pin_count, self.pinned, self.pinned_now) = Default::default();
        while let Some(post) = all.first() {
            let posts = all & attacks::ray(king, post);
            all -= posts;
            let inner = |posts: BitBoard| {
                posts.into_iter().fold(BitBoard::EMPTY, |all, at| all | attacks::between(king, at))
            };
            let (inner, inner_now) = (inner(posts), inner(posts & aimed));
            let stopped: &[_] = match (post.file() == king.file(), post.rank() == king.rank()) {
                (true, _) => &[Knight, Bishop],
                (_, true) => &[Knight, Bishop, Pawn],
                _ => &[Knight, Rook, Pawn],
            };
            let mut kinds = 0;
            for &kind in stopped {
                kinds |= 1 << kind as u8;
                self.pinned[kind as usize] |= inner;
                self.pinned_now[kind as usize] |= inner_now;
            }
            self.pins[self.pin_count] = Pin { posts, inner, kinds };
            self.pin_count += 1;
        }
    }

    /// Puts an immobile piece on each of `squares`, and goes on to the other pieces.
    fn fill(&mut self, plan: &Plan, squares: BitBoard) -> bool {
        let (squares, missing) = (squares - plan.filled, squares - plan.filled - plan.free);
        let Some(square) = missing.first().or(squares.first()) else { return self.settle(plan) };
        if count(missing) > plan.moves || count(squares) > count(plan.free) {
            return false;
        }
        let Some(steps) = self.steps.checked_sub(1) else { return true };
        self.steps = steps;
        let most = plan.moves - count(missing - square);
        // A pin would count as guarding a flight.
        let may_be_pinned = self.net.is_some_and(|net| !net.open.has(square));
        for from in if most == 0 { plan.free & square } else { plan.free } {
            let routes = self.blocks.routes(from);
            if !routes.any.within(most).has(square) {
                continue;
            }
            for &(kind, ref reach) in &routes.by_kind {
                let Some(used) = reach.moves_to(square.into(), most) else { continue };
                let next = Plan {
                    free: plan.free - from,
                    moves: plan.moves - used,
                    filled: plan.filled | square,
                    ..*plan
                };
                let exits = self.exits(kind, square);
                let is_stopped = (may_be_pinned && self.pinned[kind as usize].has(square))
                    || (kind == PieceKind::Pawn && !(exits & self.posts).is_empty());
                if self.fill(&next, squares | exits.only_if(!is_stopped)) {
                    return true;
                }
            }
        }
        false
    }

    /// The squares that shut a piece in.
    #[inline]
    fn exits(&self, kind: PieceKind, square: Square) -> BitBoard {
        match kind {
            PieceKind::Pawn => BitBoard::from(square).forward(self.blocks.side),
            _ => attacks::of(self.blocks.side, kind, square, BitBoard::FULL),
        }
    }

    /// Gives a fate to each piece that has none.
    fn settle(&mut self, plan: &Plan) -> bool {
        let (board, side) = (self.blocks.board, self.blocks.side);
        let officers = plan.free - board.kind(PieceKind::Pawn);
        if self.winner_moves > MOST_LANDINGS {
            return true;
        }
        let Some(from) = officers.first().or(plan.free.first()) else { return self.guard(plan) };
        let Some(steps) = self.steps.checked_sub(1) else { return true };
        self.steps = steps;
        let (routes, winner) = (self.blocks.routes(from), side.opponent());
        let mut rest = Plan { free: plan.free - from, ..*plan };

        // It goes to a square where it is stopped as things stand.
        let (mut nearest, mut stops, mut helped) = (u8::MAX, BitBoard::EMPTY, BitBoard::EMPTY);
        for &(kind, ref reach) in &routes.by_kind {
            let (mut now, mut later) = (self.pinned_now[kind as usize], self.pinned[kind as usize]);
            if kind == PieceKind::Pawn {
                now |= (board.side(winner) | plan.filled).forward(winner)
                    | (BitBoard::from(from) & Rank::EIGHTH.of(side));
                later |= self.posts.forward(winner);
            }
            nearest = nearest.min(reach.moves_to(now, plan.moves).unwrap_or(u8::MAX));
            stops |= reach.within(plan.moves) & now;
            helped |= reach.within(plan.moves) & later;
        }
        if nearest <= plan.moves
            && self.settle(&Plan { moves: plan.moves - nearest, filled: plan.filled | stops, ..rest })
        {
            return true;
        }

        // It goes to a square where one of the winner's moves takes, blocks or pins it.
        let (mut last_takes, mut last_stops) = (BitBoard::EMPTY, BitBoard::EMPTY);
        for used in 0..=plan.moves.min(LONGEST) {
            rest.moves = plan.moves - used;
            let (mut takes, mut stops) = (routes.any.within(used), BitBoard::EMPTY);
            for &(kind, ref reach) in &routes.by_kind {
                let squares = reach.within(used);
                if kind == PieceKind::Pawn {
                    takes |= (squares & Rank::FOURTH.of(side)).forward(winner);
                    stops |= squares.forward(side);
                }
                if !(squares & self.pinned[kind as usize]).is_empty() {
                    for pin in &self.pins[..self.pin_count] {
                        stops |= pin
                            .posts
                            .only_if(pin.kinds >> kind as u8 & 1 != 0 && !(pin.inner & squares).is_empty());
                    }
                }
            }
            let (takes, stops) = (takes & self.posts, stops & self.posts);
            if (takes != last_takes && self.land(&rest, takes, true))
                || (stops != last_stops
                    && self.land(&Plan { filled: plan.filled | helped, ..rest }, stops, false))
            {
                return true;
            }
            (last_takes, last_stops) = (takes, stops);
        }

        // It is shut in by pieces of which some have no fate yet.
        let others = rest.free.into_iter().map(|other| self.blocks.routes(other).any.within(plan.moves));
        let empty = others.fold(BitBoard::FULL - plan.filled, |empty, reached| empty - reached);
        for &(kind, ref reach) in &routes.by_kind {
            let exposed = match kind {
                PieceKind::Pawn => (empty | plan.filled).forward(winner),
                PieceKind::Knight => empty.knight_steps(),
                PieceKind::Bishop => empty.bishop_steps(),
                PieceKind::Rook => empty.rook_steps(),
                _ => empty.rook_steps() | empty.bishop_steps(),
            };
            for square in reach.within(plan.moves) - exposed {
                let Some(used) = reach.moves_to(square.into(), plan.moves) else { continue };
                let next = Plan { moves: plan.moves - used, filled: plan.filled | square, ..rest };
                if self.fill(&next, self.exits(kind, square)) {
                    return true;
                }
            }
        }
        false
    }

    /// Has the winner guard the flights that are still open, once all the pieces have a fate.
    fn guard(&mut self, plan: &Plan) -> bool {
        if let Some((reach, moves @ 1..)) = plan.way {
            let plan = Plan { way: Some((reach, moves - 1)), ..*plan };
            return self.land(&plan, reach.within(moves) - reach.within(moves - 1), false);
        }
        let (board, winner) = (self.blocks.board, self.blocks.side.opponent());
        let Some(Net { king, .. }) = self.net else { return true };

        let Some(flight) = (self.unguarded - plan.filled).first() else { return true };
        let Some(steps) = self.steps.checked_sub(1) else { return true };
        self.steps = steps;
        let (moves, plan) = (self.winner_moves as u8, Plan { filled: plan.filled | flight, ..*plan });
        for &kind in PieceKind::ALL {
            for from in board.pieces(winner, kind) {
                let routes = Routes::of(winner, kind, from);
                let (mut posts, mut nearest) = (BitBoard::EMPTY, u8::MAX);
                for &(kind, ref reach) in &routes.by_kind {
                    let checks = attacks::of(self.blocks.side, kind, king, BitBoard::FULL) | king;
                    let guards = attacks::of(self.blocks.side, kind, flight, king.into()) - checks;
                    posts |= guards & reach.within(moves);
                    nearest = nearest.min(reach.moves_to(guards, moves).unwrap_or(u8::MAX));
                }
                if posts.is_empty() {
                    continue;
                }
                // On its way it lands once at each distance from where it stands, until it promotes.
                let promotes = routes
                    .any
                    .moves_to(Rank::EIGHTH.of(winner).into(), moves)
                    .filter(|_| kind == PieceKind::Pawn);
                let way = (&routes.any, nearest.saturating_sub(1).min(promotes.unwrap_or(u8::MAX)));
                if self.land(&Plan { way: Some(way), ..plan }, posts, false) {
                    return true;
                }
            }
        }
        false
    }

    /// Has one of the winner's moves end on one of `squares`, and goes on to the other pieces.
    fn land(&mut self, plan: &Plan, squares: BitBoard, takes: bool) -> bool {
        let is_done = |at: usize| plan.used >> at & 1 != 0 && (plan.landings[at] - squares).is_empty();
        if !takes && (0..self.winner_moves).any(is_done) {
            return self.settle(plan);
        }
        // Of the moves with no job, the earliest leaves the most to the others.
        let mut has_tried_idle = false;
        for at in 0..self.winner_moves {
            let (bit, shared) = (1 << at, plan.landings[at] & squares);
            let is_idle = plan.used & bit == 0;
            if shared.is_empty() || (takes && plan.taking & bit != 0) || (is_idle && has_tried_idle) {
                continue;
            }
            has_tried_idle |= is_idle;
            let mut next =
                Plan { used: plan.used | bit, taking: plan.taking | if takes { bit } else { 0 }, ..*plan };
            next.landings[at] = if is_idle { squares } else { shared };
            if self.settle(&next) {
                return true;
            }
        }
        false
    }
}
