//! Orthodox moves as an importer collects them, and the problem made from them.

use std::ops::Range;

use super::claim::Claim;
use super::record::{Fault, Imported};
use crate::Address;
use crate::chess::{Board, Ply};
use crate::model::{Move, MoveType, Side, Solution, Twin};
use crate::play::{Position, Undo, build};
use crate::source_map::Spans;

pub(in crate::formats) struct Branch {
    /// An earlier branch.
    pub parent: Option<usize>,
    pub side: Side,
    /// `None` for a pass.
    pub ply: Option<Ply>,
    pub r#type: MoveType,
    pub symbol: Option<String>,
    pub text: Option<String>,
    pub span: Range<usize>,
}

/// A diagram, what is claimed of it, and its moves.
pub(in crate::formats) struct Tree {
    pub start: Board,
    pub start_span: Range<usize>,
    pub claim: Option<(Claim, Range<usize>)>,
    pub branches: Vec<Branch>,
}

/// The address of the only twin of an imported problem.
pub(in crate::formats) fn twin_address() -> Address {
    Address::root().child("release", 0).child("twin", 0)
}

pub(in crate::formats) fn move_address(index: usize) -> Address {
    twin_address().child("solution", 0).child("move", index)
}

/// The move with this index, among moves that are numbered from `m1`.
pub(in crate::formats) fn numbered_move(index: usize, parent: Option<usize>, r#type: MoveType) -> Move {
    let id = |index: usize| format!("m{}", index + 1);
    Move { parent: parent.map(id), ..Move::new(id(index), r#type) }
}

/// `board` once `side` has the move, after a null move if need be.
pub(in crate::formats) fn turned_to(side: Side, board: Board) -> Board {
    if board.status.to_move == side { board } else { board.pass() }
}

pub(in crate::formats) fn played(board: Board, ply: Option<Ply>) -> Board {
    ply.map_or_else(|| board.pass(), |ply| board.play(ply))
}

impl Tree {
    pub fn new(start: Board, start_span: Range<usize>) -> Self {
        Self { start, start_span, claim: None, branches: Vec::new() }
    }

    /// A problem with one twin, `a`.
    pub fn into_imported(mut self) -> Result<Imported, Fault> {
        let (mut draft, mut spans) = (self.start.draft(), Spans::default());
        let mut position = draft.to_model("pa");
        build::with_state(&mut position, self.start.state());
        spans.insert(twin_address().child("position", 0), self.start_span.clone());
        let moves = self.moves(&mut draft, &mut spans)?;
        let solution = (!moves.is_empty()).then(|| Solution { moves, ..Solution::default() });
        let mut twin = Twin { position: Some(position), solution, ..Twin::new("a") };
        if let Some((claim, span)) = self.claim {
            twin.stipulation =
                Some(claim.into_stipulation(&mut draft).map_err(|fault| Fault(fault, span.clone()))?);
            spans.insert(twin_address().child("stipulation", 0), span);
        }
        Ok(Imported {
            problem: build::problem(draft.into_piecedecls(), vec![twin]),
            spans,
            warnings: Vec::new(),
        })
    }

    /// The moves depth first. `draft` tells which piece is which.
    fn moves(&mut self, draft: &mut Position<'_>, spans: &mut Spans) -> Result<Vec<Move>, Fault> {
        let (mut pending, mut children) = (Vec::new(), vec![Vec::new(); self.branches.len()]);
        for (index, branch) in self.branches.iter().enumerate().rev() {
            branch.parent.map_or(&mut pending, |parent| &mut children[parent]).push(index);
        }
        let mut moves = Vec::with_capacity(self.branches.len());
        // For each move that leads here: its branch, its index in `moves`, the board after it, and the way back.
        let mut line: Vec<(usize, usize, Board, Undo)> = Vec::new();
        while let Some(index) = pending.pop() {
            let branch = &mut self.branches[index];
            while let Some((.., undo)) = line.pop_if(|(above, ..)| Some(*above) != branch.parent) {
                draft.undo(undo);
            }
            let (parent, board) =
                line.last().map_or((None, self.start), |(_, parent, board, _)| (Some(*parent), *board));
            let board = turned_to(branch.side, board);
            let made = Move {
                changes: branch.ply.map(|ply| board.changes(ply, draft)).unwrap_or_default(),
                symbol: branch.symbol.take(),
                text: branch.text.take(),
                ..numbered_move(moves.len(), parent, branch.r#type)
            };
            let undo = draft.apply(&made).map_err(|fault| Fault(fault, branch.span.clone()))?;
            line.push((index, moves.len(), played(board, branch.ply), undo));
            spans.insert(move_address(moves.len()), branch.span.clone());
            moves.push(made);
            pending.append(&mut children[index]);
        }
        Ok(moves)
    }
}
