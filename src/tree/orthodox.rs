//! Turns orthodox moves, which name squares, into changes, which name pieces.

use std::ops::Range;

use super::{Builder, Node};
use crate::Finding;
use crate::chess::{Board, Ply, Square};
use crate::model::{Change, ChangeReason};
use crate::play::{self, Position, build};

/// What an orthodox move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// A move, legal or not.
    Move(Ply),
    /// The piece on this square goes somewhere, as in `S~`.
    Random(Square),
    /// A null move, or with the symbol `~` any move at all.
    Pass,
}

pub(crate) type Branch = Node<Action>;

impl Action {
    pub fn ply(self) -> Option<Ply> {
        if let Self::Move(ply) = self { Some(ply) } else { None }
    }

    /// The board after it. A piece that has moved at random is off the board.
    pub fn play(self, board: &Board) -> Board {
        match self {
            Self::Move(ply) => board.play(ply),
            Self::Random(square) => board.without(square).pass(),
            Self::Pass => board.pass(),
        }
    }
}

impl From<Option<Ply>> for Action {
    fn from(ply: Option<Ply>) -> Self {
        ply.map_or(Self::Pass, Self::Move)
    }
}

/// A board, and for each occupied square the one on which its piece stood in the diagram.
#[derive(Clone, Copy)]
struct Traced {
    board: Board,
    origins: [Square; 64],
}

impl Traced {
    /// Makes the move, and returns its changes. `ids` are those of the diagram's pieces, by square.
    fn play(&mut self, action: Action, ids: &[&str; 64]) -> Vec<Change> {
        let Self { board, origins } = *self;
        let id = |square: Square| ids[origins[square.index()].index()];
        self.board = action.play(&board);
        let ply = match action {
            Action::Move(ply) => ply,
            Action::Random(square) => return vec![build::change(id(square), &play::Square::new(&[0, 0]))],
            Action::Pass => return Vec::new(),
        };
        let capture = board.victim(ply).map(|square| Change {
            reason: (square != ply.to).then_some(ChangeReason::Enpassant),
            ..build::capture(id(square))
        });
        let mut step = |ply: Ply| {
            self.origins[ply.to.index()] = origins[ply.from.index()];
            Change { kind: ply.promotion, ..build::change(id(ply.from), &ply.to.into()) }
        };
        let (mover, rook) = (step(ply), board.castling_rook(ply).map(step));
        match (capture, rook) {
            (Some(capture), Some(rook)) => vec![capture, mover, rook],
            (Some(capture), None) => vec![capture, mover],
            (None, Some(rook)) => vec![mover, rook],
            (None, None) => vec![mover],
        }
    }
}

impl Builder {
    /// Adds the moves in their order. Their parents are indices into `branches`, and `diagram` has the
    /// pieces of `start` with their ids. An error comes with the span of its move.
    pub fn add_orthodox(
        &mut self,
        start: Board,
        diagram: &Position<'_>,
        branches: Vec<Branch>,
    ) -> Result<(), (Finding, Range<usize>)> {
        let mut ids = [""; 64];
        for piece in diagram.pieces_unordered() {
            if let Some(square) = piece.square().orthodox() {
                ids[square.index()] = piece.id();
            }
        }
        let start = Traced { board: start, origins: std::array::from_fn(Square::from_index) };
        let (first, mut after) = (self.next_index(), Vec::<Traced>::with_capacity(branches.len()));
        self.twin.moves.reserve(branches.len());
        self.twin.spans.reserve(branches.len());
        for Node { parent, r#type, action, symbol, text, span } in branches {
            let traced = after.push_mut(parent.map_or(start, |parent| after[parent]));
            let (action, parent) = (traced.play(action, &ids), parent.map(|parent| first + parent));
            let node = Node { parent, r#type, action, symbol, text, span: span.clone() };
            self.add(node).map_err(|finding| (finding, span))?;
        }
        Ok(())
    }
}

/// The same tree, with the moves below a move right after it.
pub(crate) fn depth_first(branches: Vec<Branch>) -> Vec<Branch> {
    let (mut pending, mut children) = (Vec::new(), vec![Vec::new(); branches.len()]);
    for (index, branch) in branches.iter().enumerate().rev() {
        branch.parent.map_or(&mut pending, |parent| &mut children[parent]).push(index);
    }
    let (mut places, mut count) = (vec![0; branches.len()], 0);
    while let Some(index) = pending.pop() {
        (places[index], count) = (count, count + 1);
        pending.append(&mut children[index]);
    }
    let mut placed: Vec<_> = places.iter().zip(branches).collect();
    placed.sort_by_key(|(place, _)| **place);
    placed
        .into_iter()
        .map(|(_, it)| Branch { parent: it.parent.map(|parent| places[parent]), ..it })
        .collect()
}
