//! The winner's part in a net: which squares of the king's field its pieces could guard in time.
//!
//! Every doubt is settled in the winner's favour. Its pieces move as on an empty board, and attack
//! through whatever stands in the way.

use std::ops::Range;

use super::field::{self, Check};
use super::routes::{self, LONGEST, PIECES, Routes};
use crate::chess::{BitBoard, Board, Rank, Square, attacks};
use crate::model::{PieceKind, Side};
use crate::solve::search::task::Aim;

/// The combinations of posts that are tried, times four for each move up to the fourth. Past that,
/// the pieces that are left are taken to be on all their posts at once.
const COMBINATIONS: u32 = 32;

/// Where one piece or several may end up, as it bears on the king's field.
#[derive(Clone, Copy, Default)]
struct Post {
    moves: u8,
    check: Check,
    guards: u16,
    /// The squares of the field that they stand on, which the king must not be able to take.
    stands: u16,
}

impl Post {
    fn is_as_good_as(self, other: Self) -> bool {
        (self.moves <= other.moves && self.check == other.check)
            && (other.guards & !self.guards == 0 && self.stands & !other.stands == 0)
    }

    #[inline]
    fn and(self, other: Self) -> Option<Self> {
        let (guards, stands) = (self.guards | other.guards, self.stands | other.stands);
        Some(Self { moves: self.moves + other.moves, check: self.check.and(other.check)?, guards, stands })
    }
}

/// The flights that the winner leaves open, and its check.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub open: u16,
    pub check: Check,
}

impl Gap {
    /// Asks nothing of the loser.
    const NONE: Self = Self { open: 0, check: Check::Any };

    #[inline]
    fn asks_no_more_than(self, other: Self) -> bool {
        self.open & !other.open == 0 && (self.check == other.check || self.check == Check::Any)
    }
}

/// The winner's choice of gaps.
#[derive(Clone, Copy, Default)]
pub(super) struct Gaps {
    len: u8,
    gaps: [Gap; 11],
}

impl Gaps {
    #[inline]
    pub fn as_slice(&self) -> &[Gap] {
        &self.gaps[..usize::from(self.len)]
    }

    #[inline]
    fn has_as_good_as(&self, other: Gap) -> bool {
        self.as_slice().iter().any(|gap| gap.asks_no_more_than(other))
    }

    fn add(&mut self, mut new: Gap) {
        // With no room left, two gaps give way to one that asks no more than either.
        if usize::from(self.len) == self.gaps.len()
            && !self.gaps.iter().any(|&gap| new.asks_no_more_than(gap))
        {
            let merged = self.gaps.iter().map(|gap| Gap {
                open: gap.open & new.open,
                check: if gap.check == new.check { new.check } else { Check::Any },
            });
            new = merged
                .max_by_key(|gap| (gap.open.count_ones(), gap.check != Check::Any))
                .unwrap_or(Gap::NONE);
        }
        let mut kept = Self::default();
        for &gap in self.as_slice().iter().filter(|&&gap| !new.asks_no_more_than(gap)).chain([&new]) {
            kept.gaps[usize::from(kept.len)] = gap;
            kept.len += 1;
        }
        *self = kept;
    }
}

/// One piece's choice of posts.
struct Choice {
    posts: Range<usize>,
    /// All that this piece and the later ones can guard.
    guards: u16,
    /// What they guard without moving.
    guards_now: u16,
    /// Whether it or a later one can check.
    checks: bool,
    /// Whether it and the later ones need not move.
    can_stay: bool,
}

pub(super) struct Guards {
    aim: Aim,
    /// By king's square, piece and square: where its best posts are in `posts`. Filled on demand.
    index: Vec<u32>,
    posts: Vec<Post>,
    /// The posts of the pieces in the position at hand.
    offered: Vec<Post>,
    choices: Vec<Choice>,
    flights: u16,
    gaps: Gaps,
    combinations: u32,
}

impl Guards {
    pub fn new(aim: Aim) -> Self {
        let (index, posts, offered, choices) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        Self { aim, index, posts, offered, choices, flights: 0, gaps: Gaps::default(), combinations: 0 }
    }

    /// What `side` may have to leave open after `moves` moves, with the other king on `king`.
    pub fn gaps(&mut self, board: &Board, side: Side, moves: u8, king: Square) -> Gaps {
        if self.index.is_empty() {
            self.index = vec![0; 64 * PIECES * 64];
        }
        self.offered.clear();
        self.choices.clear();
        let batteries = board.aimed_at(king, side).only_if(self.aim == Aim::Mate) - attacks::king(king);
        let mut fixed = Post::default();
        for &kind in PieceKind::ALL {
            for from in board.pieces(side, kind) {
                let start = self.offered.len();
                // Castling is counted as the rook's move, which takes the king along for nothing.
                for from in board.castling_targets(side).only_if(kind == PieceKind::King) | from {
                    let (posts, own) = (self.posts_of(side, kind, from, king), self.offered.len());
                    self.offered.extend(self.posts[posts].iter().take_while(|post| post.moves <= moves));
                    self.offer_discoveries(own, (side, kind, from), batteries - from, moves, king);
                }
                match self.offered[start..] {
                    [] => return Gaps::default(),
                    [only] if only.moves == 0 => fixed = fixed.and(only).unwrap_or(fixed),
                    ref posts => {
                        let guards = posts.iter().fold(0, |all, post| all | post.guards);
                        let checks = posts.iter().any(|post| post.check != Check::None);
                        let guards_now = posts
                            .iter()
                            .filter(|post| post.moves == 0)
                            .fold(0, |all, post| all | post.guards);
                        let can_stay = posts.iter().any(|post| post.moves == 0);
                        self.choices.push(Choice {
                            posts: start..self.offered.len(),
                            guards_now,
                            can_stay,
                            guards,
                            checks,
                        });
                    }
                }
            }
        }
        for at in (1..self.choices.len()).rev() {
            self.choices[at - 1].guards |= self.choices[at].guards;
            self.choices[at - 1].guards_now |= self.choices[at].guards_now;
            self.choices[at - 1].can_stay &= self.choices[at].can_stay;
            self.choices[at - 1].checks |= self.choices[at].checks;
        }
        (self.flights, self.gaps) = (field::pack(king, BitBoard::FULL), Gaps::default());
        self.combinations = 0;
        self.combine(0, fixed, moves);
        self.gaps
    }

    /// Offers a piece's posts from `start` on again, reached by a last move that uncovers one of `sliders`.
    fn offer_discoveries(
        &mut self,
        start: usize,
        (side, kind, from): (Side, PieceKind, Square),
        sliders: BitBoard,
        moves: u8,
        king: Square,
    ) {
        let end = self.offered.len();
        for slider in sliders {
            let line = attacks::between(king, slider);
            let guards = field::pack(king, attacks::ray(slider, king) - line);
            // En passant also clears the square beside the pawn, and so may uncover two lines.
            let passed = (line & Rank::FIFTH.of(side)).only_if(kind == PieceKind::Pawn);
            let ways = [
                (line, Post { check: Check::from(slider, king), guards, ..Post::default() }),
                (
                    passed.left() | passed.right(),
                    Post { check: Check::Any, guards: u16::MAX, ..Post::default() },
                ),
            ];
            for (squares, discovery) in ways {
                let Some(arrival) = Routes::of(side, kind, from).any.moves_to(squares, moves - 1) else {
                    continue;
                };
                for at in start..end {
                    let post = self.offered[at].and(discovery);
                    self.offered.extend(post.map(|post| Post { moves: post.moves.max(arrival + 1), ..post }));
                }
            }
        }
    }

    /// Tries each post of the pieces from `at` on, with `moves` to share among all the pieces.
    fn combine(&mut self, at: usize, sum: Post, moves: u8) {
        let mut choice = self.choices.get(at);
        let (guards, checks) = match choice {
            None => (0, false),
            Some(choice) if sum.moves < moves => (choice.guards, choice.checks),
            Some(choice) if choice.can_stay => (choice.guards_now, false),
            Some(_) => return,
        };
        choice =
            choice.filter(|_| sum.moves < moves && self.combinations <= COMBINATIONS << (2 * moves.min(4)));
        let guards = sum.guards | guards;
        let check = if checks || self.aim == Aim::Stalemate { Check::Any } else { sum.check };
        let best = Gap { open: self.flights & !guards, check };
        if check == Check::None || sum.stands & !guards != 0 || self.gaps.has_as_good_as(best) {
            return;
        }
        self.combinations += 1;
        let Some(choice) = choice else { return self.gaps.add(best) };
        for post in choice.posts.clone() {
            let post = self.offered[post];
            if post.moves <= moves - sum.moves
                && let Some(sum) = sum.and(post)
            {
                self.combine(at + 1, sum, moves);
            }
        }
    }

    /// The posts of a piece that no other of its posts is as good as, the nearest first.
    #[inline]
    fn posts_of(&mut self, side: Side, kind: PieceKind, from: Square, king: Square) -> Range<usize> {
        let slot = (king.index() * PIECES + routes::piece_index(side, kind)) * 64 + from.index();
        if self.index[slot] == 0 {
            let posts = best_posts(self.aim, side, kind, from, king);
            self.index[slot] = (self.posts.len() << 9 | posts.len()) as u32;
            self.posts.extend(posts);
        }
        let (start, len) = (self.index[slot] as usize >> 9, self.index[slot] as usize % (1 << 9));
        start..start + len
    }
}

fn best_posts(aim: Aim, side: Side, kind: PieceKind, from: Square, king: Square) -> Vec<Post> {
    let mut best: Vec<Post> = Vec::new();
    let mut add = |post: Post| {
        if !best.iter().any(|other| other.is_as_good_as(post)) {
            best.retain(|&other| !post.is_as_good_as(other));
            best.push(post);
        }
    };
    if kind != PieceKind::King {
        // It may be taken.
        add(Post::default());
    }
    for &(kind, reach) in &Routes::of(side, kind, from).by_kind {
        let near = attacks::of(side.opponent(), kind, king, BitBoard::FULL);
        let checks = attacks::of_empty_board(side.opponent(), kind, king).only_if(aim == Aim::Mate);
        let mut done = near.only_if(kind == PieceKind::King) | king;
        for moves in 0..=LONGEST {
            for to in reach.within(moves) - done {
                let guards = |blockers| field::pack(king, attacks::of(side, kind, to, blockers));
                let stands = field::pack(king, to.into());
                if !near.has(to) {
                    add(Post { moves, check: Check::None, guards: guards(king.into()), stands });
                }
                if checks.has(to) {
                    // To check from where it stands, a piece has to leave and come back.
                    let moves = if moves == 0 { 2 } else { moves };
                    add(Post {
                        moves,
                        check: Check::from(to, king),
                        guards: guards(BitBoard::EMPTY),
                        stands,
                    });
                }
            }
            done |= reach.within(moves);
        }
    }
    best.sort_by_key(|post| post.moves);
    best
}
