use super::grid::{Grid, Placed, Turn};
use super::history::{Reading, SavedHistory, initial_array};
use crate::model::{Change, ChangeReason, MoveType, Problem, Side, Solution, State, Twin, game};
use crate::play::{Board, Position, build};
use crate::tree::{Builder, Node};
use crate::{Address, Finding};

/// The parts of a saved game, each with its address in the document.
pub(super) struct Saved {
    pub board: Option<(game::Board, Address)>,
    pub history: (game::History, Address),
}

impl Saved {
    /// Findings have addresses in the saved game.
    pub fn to_problem(&self, warnings: &mut Vec<Finding>) -> Result<Problem, Finding> {
        let (history, address) = &self.history;
        let turns: Vec<_> = history.moves.iter().map(turn).collect();
        let board = self.board.as_ref().map(|(board, address)| grid(board, address)).transpose()?;
        let Reading { start, castles, warnings: doubts } =
            SavedHistory { turns: &turns, board, address }.find_start()?;
        warnings.extend(doubts);

        let mut draft = Position::draft(Board::default());
        for placed in Placed::all(&start) {
            let (side, kind) = placed.man;
            draft.place(build::orthodox(side.color(), kind, &placed.square()), &placed.square())?;
        }
        let mut position = draft.to_model("pa");
        build::with_state(&mut position, state(&start, turns.first()));
        let mut builder = Builder::unlimited();
        for (index, turn) in turns.iter().enumerate() {
            let changes = changes(turn, castles, &draft);
            let made = builder.add(Node::new(index.checked_sub(1), MoveType::Solution, changes));
            made.and_then(|made| draft.apply(made))
                .map_err(|fault| fault.at(address.child("move", index)))?;
        }
        let moves = builder.finish_twin().moves;
        let solution = (!moves.is_empty()).then(|| Solution { moves, ..Solution::default() });
        let twin = Twin { position: Some(position), solution, ..Twin::new("a") };
        Ok(build::problem(draft.into_piecedecls(), vec![twin]))
    }

    /// The element of the saved game that a node of the problem was made from.
    pub fn origin(&self, in_problem: &Address) -> Address {
        let origin = in_problem.steps().find_map(|step| match step {
            ("move", index) => Some(self.history.1.child("move", index)),
            ("position" | "piecedecls", _) => self.board.as_ref().map(|(_, address)| address.clone()),
            _ => None,
        });
        origin.unwrap_or_default()
    }
}

/// The schema demands the first two pieces.
fn turn(saved: &game::Move) -> Turn {
    let pieces = &saved.pieces;
    Turn { before: (&pieces[0]).into(), after: (&pieces[1]).into(), victim: pieces.get(2).map(Placed::from) }
}

fn grid(board: &game::Board, address: &Address) -> Result<Grid, Finding> {
    let mut grid = [None; 64];
    for (index, placed) in board.pieces.iter().map(Placed::from).enumerate() {
        if let Some(man) = grid[placed.at].replace(placed.man) {
            let message = format!("the board has both {} and {placed}", Placed { man, ..placed });
            return Err(Finding::error("collision", message).at(address.child("piece", index)));
        }
    }
    Ok(grid)
}

/// All that a saved game tells of its start is what its first move needs. From the initial
/// array White moves first, whatever the history says.
pub(super) fn state(start: &Grid, first: Option<&Turn>) -> State {
    let skipped = first.filter(|turn| turn.is_en_passant()).map(|turn| turn.after.square().to_string());
    State {
        tomove: Some(
            first.filter(|_| *start != initial_array()).map_or(Side::White, |turn| turn.before.man.0),
        ),
        enpassant: skipped.and_then(|square| square.parse().ok()),
        ..State::default()
    }
}

fn changes(turn: &Turn, castles: bool, position: &Position<'_>) -> Vec<Change> {
    let on = |placed: Placed| position.piece_at(&placed.square());
    let moved = |from, to: Placed| on(from).map(|piece| build::change(piece.id(), &to.square()));
    let reason = turn.is_en_passant().then_some(ChangeReason::Enpassant);
    let aside = turn.victim.filter(|victim| victim.at != turn.after.at).and_then(on);
    let under = on(turn.after).filter(|_| turn.after.at != turn.before.at);
    let kind = Some(turn.after.man.1).filter(|kind| *kind != turn.before.man.1);
    let rook = turn.castling_rook().filter(|(from, to)| {
        let is_rook = |piece: crate::play::Piece<'_>| {
            (piece.color(), piece.kind()) == (Some(from.man.0.color()), Some(from.man.1))
        };
        castles && on(*from).is_some_and(is_rook) && on(*to).is_none()
    });
    let changes = [
        aside.map(|victim| Change { reason, ..build::capture(victim.id()) }),
        under.map(|victim| build::capture(victim.id())),
        moved(turn.before, turn.after).map(|change| Change { kind, ..change }),
        rook.and_then(|(from, to)| moved(from, to)),
    ];
    changes.into_iter().flatten().collect()
}
