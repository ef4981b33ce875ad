//! The order in which forced play tries its moves. It changes the time, and never an answer.

use super::Task;
use super::task::{Ending, Shape};
use super::worker::Move;
use crate::chess::{BitBoard, Board, MoveGen, attacks};
use crate::model::PieceKind;

/// The moves that worked in similar positions.
pub(super) struct Memory {
    /// By the attacker's moves left: the last two defences that refuted.
    pub killers: Vec<[Option<Move>; 2]>,
    /// By the attacker's moves left: the last attack that worked. Often it is the threat.
    pub attacks: Vec<Option<Move>>,
    /// By an attack's piece and square: the defence that last refuted it.
    replies: Vec<Option<Move>>,
    scored: Vec<(i32, Move)>,
    task: Task,
}

const REPLIES: usize = 6 * 64;

impl Memory {
    pub fn new(task: Task) -> Self {
        let depths = usize::from(u8::MAX) + 1;
        let replies = vec![None; if task.shape == Shape::Forced { 4 * REPLIES } else { REPLIES }];
        Self {
            killers: vec![[None; 2]; depths],
            attacks: vec![None; depths],
            replies,
            scored: Vec::new(),
            task,
        }
    }

    #[inline]
    pub fn reply(&mut self, attack: Move, left: u8) -> &mut Option<Move> {
        &mut self.replies
            [usize::from(left.min(3)) * REPLIES + attack.kind as usize * 64 + attack.ply.to.index()]
    }

    #[inline]
    pub fn refuted(&mut self, attack: Option<Move>, left: u8, defence: Move) {
        let killers = &mut self.killers[usize::from(left)];
        if killers[0] != Some(defence) {
            *killers = [Some(defence), killers[0]];
        }
        if let Some(attack) = attack {
            *self.reply(attack, left) = Some(defence);
        }
    }

    /// Checks come first, since they leave the attacker few moves, then captures and killers.
    pub fn sort_defences(&mut self, board: &Board, moves: &mut [Move], attack: Option<Move>, left: u8) {
        let reply = attack.and_then(|attack| *self.reply(attack, left));
        let (killers, checks) = (self.killers[usize::from(left)], Checks::new(board));
        let direct = self.task.ending == Ending::Direct;
        self.sort(moves, |next| {
            let taken = board.kind_at(next.ply.to).map_or(0, value);
            let promoted = next.ply.promotion.map_or(0, value);
            i32::from(checks.include(next)) * if direct { 200 } else { 100 }
                + 10 * (taken + promoted)
                + i32::from(Some(next) == reply) * 60
                + i32::from(Some(next) == killers[0]) * 50
                + i32::from(Some(next) == killers[1]) * 30
                + i32::from(next.kind == PieceKind::King) * 15
        });
    }

    pub fn sort_attacks(&mut self, board: &Board, moves: &mut [Move], left: u8) {
        let (last, checks) = (self.attacks[usize::from(left)], Checks::new(board));
        let mut front = 0;
        for at in 0..moves.len() {
            if Some(moves[at]) == last || checks.include(moves[at]) {
                moves.swap(front, at);
                if Some(moves[front]) == last {
                    moves.swap(0, front);
                }
                front += 1;
            }
        }
    }

    fn sort(&mut self, moves: &mut [Move], score: impl Fn(Move) -> i32) {
        self.scored.clear();
        self.scored.extend(moves.iter().map(|&next| (-score(next), next)));
        self.scored.sort_by_key(|&(score, _)| score);
        for (slot, &(_, next)) in moves.iter_mut().zip(&self.scored) {
            *slot = next;
        }
    }
}

fn value(kind: PieceKind) -> i32 {
    match kind {
        PieceKind::Queen => 9,
        PieceKind::Rook => 5,
        PieceKind::Bishop | PieceKind::Knight => 3,
        PieceKind::Pawn | PieceKind::King => 1,
    }
}

/// The squares from which each kind gives check.
struct Checks([BitBoard; 6]);

impl Checks {
    #[inline]
    fn new(board: &Board) -> Self {
        let enemy = board.status.to_move.opponent();
        let mut squares = [BitBoard::EMPTY; 6];
        if let Some(king) = board.pieces(enemy, PieceKind::King).first() {
            for kind in [PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight, PieceKind::Pawn] {
                squares[kind as usize] = attacks::of(enemy, kind, king, board.occupied());
            }
            squares[PieceKind::Queen as usize] =
                squares[PieceKind::Rook as usize] | squares[PieceKind::Bishop as usize];
        }
        Self(squares)
    }

    #[inline]
    fn include(&self, next: Move) -> bool {
        self.0[next.ply.promotion.unwrap_or(next.kind) as usize].has(next.ply.to)
    }
}

/// Whether a move that was legal in another position is legal in this one.
#[inline]
pub(super) fn is_legal(board: &Board, generator: &MoveGen, next: Move) -> bool {
    board.pieces(board.status.to_move, next.kind).has(next.ply.from)
        && !generator.moves(next.kind, next.ply.from, next.ply.to.into()).targets.is_empty()
}
