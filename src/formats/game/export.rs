use super::grid::{Grid, Placed, Turn};
use super::history::SavedHistory;
use crate::chess::{Board, Square};
use crate::formats::codec::Export;
use crate::formats::common::dropped::{Dropped, Part};
use crate::formats::common::{orthodox_start, solved_twins, unsupported};
use crate::model::{Problem, game};
use crate::play::{Limits, Piece, Play, Step};
use crate::{Address, Finding};

const NAME: &str = "a saved game";

#[derive(Default)]
pub(super) struct Writer {
    is_full: bool,
    limits: Limits,
}

impl Export for Writer {
    fn set_limits(&mut self, _: &crate::Limits, play: &Limits) {
        self.limits = play.clone();
    }

    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>> {
        if self.is_full {
            let refusal =
                unsupported(NAME, "a file holds one game, and an earlier problem is in it", Address::root());
            return Err(vec![refusal.with_help("convert each problem to a file of its own")]);
        }
        let (game, warnings) = export(problem, &self.limits).map_err(|refusal| vec![refusal])?;
        out.push_str(&game.to_xml().map_err(|error| error.findings().to_vec())?);
        self.is_full = true;
        Ok(warnings)
    }
}

fn export(problem: &Problem, limits: &Limits) -> Result<(game::Chessgame, Vec<Finding>), Finding> {
    let play = Play::with_limits(problem, limits)?;
    let mut dropped = Dropped::all_but(&[Part::Moves], problem, NAME);
    let twins = solved_twins(&play, NAME, &mut dropped)?;
    dropped.add_if(twins.len() > 1, "the twins after the first");
    let twin = twins[0];
    let start = orthodox_start(twin, NAME)?;

    let (mut turns, mut end) = (Vec::new(), grid(start));
    if let Some(last) = twin.main_line_end() {
        let mut walk = last.walk()?;
        while let Some(step) = walk.next_step() {
            let step = step?;
            end = grid(
                Board::from_position(step.after())
                    .map_err(|why| unsupported(NAME, &why.to_string(), step.node().address()))?,
            );
            turns.push(turn(&step)?);
        }
    }
    let reading = SavedHistory { turns: &turns, board: Some(end), address: &Address::root() }.find_start();
    if !reading.is_ok_and(|reading| reading.start == grid(start)) {
        return Err(unsupported(NAME, "its moves would be read back as another game", twin.address()));
    }
    let all = twin.model().solution.as_ref().map_or(0, |solution| solution.moves.len());
    dropped.add_if(turns.len() < all, "the moves outside the main line");
    dropped.add_if(!is_implied(start, turns.first()), "the side to move, rights or clocks");

    let saved = |turn: &Turn| {
        game::Move::new([turn.before, turn.after].into_iter().chain(turn.victim).map(Into::into).collect())
    };
    let board = game::Board { pieces: Placed::all(&end).map(Into::into).collect(), ..game::Board::default() };
    let history = game::History { moves: turns.iter().map(saved).collect(), ..game::History::default() };
    Ok((game::Chessgame::new(board, history), dropped.into_warnings()))
}

fn grid(board: Board) -> Grid {
    std::array::from_fn(|square| board.piece_at(Square::from_index(square)))
}

/// Whether a reader of the saved game would arrive at the same status.
fn is_implied(start: Board, first: Option<&Turn>) -> bool {
    let mut bare = start.draft();
    bare.set_state(&super::import::state(&grid(start), first));
    Board::from_position(&bare).is_ok_and(|read| read.fen() == start.fen())
}

fn placed(piece: Piece<'_>) -> Option<Placed> {
    Some(Placed { man: (piece.color()?.side()?, piece.kind()?), at: piece.square().orthodox()?.index() })
}

fn turn(step: &Step<'_, '_>) -> Result<Turn, Finding> {
    let refuse = |reason: &str| unsupported(NAME, reason, step.node().address());
    let (mut movers, mut victims) = (Vec::new(), Vec::new());
    for effect in step.effects() {
        match (effect.before.and_then(placed), effect.after.and_then(placed)) {
            (Some(before), Some(after)) => movers.push((before, after)),
            (Some(victim), None) => victims.push(victim),
            (None, Some(entering)) => return Err(refuse(&format!("a move brings in {entering}"))),
            (None, None) => {}
        }
    }
    if victims.len() > 1 {
        return Err(refuse("a move takes more than one piece"));
    }
    let as_turn = |(before, after)| Turn { before, after, victim: victims.first().copied() };
    let turn = match movers[..] {
        [] => return Err(refuse("in one of its moves no piece moves")),
        [only] => as_turn(only),
        [king, rook] | [rook, king] if as_turn(king).castling_rook() == Some(rook) => as_turn(king),
        _ => return Err(refuse("a move other than castling moves several pieces")),
    };
    turn.changes_identity().map_or(Ok(turn), |reason| Err(refuse(&reason)))
}
