//! Holds each line of an orthodox twin to the rules and to its goal.

use foldhash::HashMap;

use super::{Coverage, Knight};
use crate::chess::{Board, Ply};
use crate::model::MoveType;
use crate::play::{Node, Observer, Position, Progress, ResolvedTwin, Tally, Turn, Turns, Undo, stipulation};
use crate::{Finding, Severity};

/// The end states that can be checked.
#[derive(Clone, Copy)]
enum Goal {
    Mate,
    Stalemate,
    Check,
    Capture,
    /// An index into the referee's targets.
    Target(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    board: Board,
    turns: Turns<'a>,
    last: Option<Turn>,
    goal: Option<Goal>,
    /// How serious it is if the line misses the goal. A try or a refutation claims nothing.
    claim: Option<Severity>,
}

pub(super) struct Referee {
    pub coverage: Vec<Coverage>,
    targets: Vec<Board>,
    /// From the address of a target to its goal, as many twins may inherit one.
    goals: HashMap<usize, Option<Goal>>,
    steps: usize,
    /// The twin and index of the last move blamed for a check within a series.
    series_check: Option<(usize, usize)>,
}

impl Referee {
    pub fn new(twins: usize) -> Self {
        Self {
            coverage: vec![Coverage::Unplayable; twins],
            targets: Vec::new(),
            goals: HashMap::default(),
            steps: 0,
            series_check: None,
        }
    }

    fn goal(&mut self, twin: ResolvedTwin, tally: &mut Tally) -> Option<Goal> {
        let endstate = stipulation::endstate(twin.stipulation()?);
        let Some(target) = &endstate.target else {
            return match endstate.r#type.as_str() {
                "mate" => Some(Goal::Mate),
                "stalemate" => Some(Goal::Stalemate),
                "check" => Some(Goal::Check),
                "capture" => Some(Goal::Capture),
                _ => None,
            };
        };
        *self.goals.entry(std::ptr::from_ref(target).addr()).or_insert_with(|| {
            // A fault in the target is reported where the replay comes to it.
            let position = twin.target().ok()??;
            let excess = position.pieces_unordered().len().saturating_sub(64);
            twin.spend(excess, &mut self.steps).map_err(|limit| tally.add(limit)).ok()?;
            self.targets.push(Board::from_position(&position).ok()?);
            Some(Goal::Target(self.targets.len() - 1))
        })
    }

    /// Such a check comes to light with each move that follows it, and is reported once.
    fn blame_series_check(&mut self, check: Node, tally: &mut Tally) {
        let place = (check.twin().number(), check.index());
        if self.series_check.replace(place) != Some(place) {
            let message = "the move gives check, which only the last move of a series may";
            tally.add(Finding::error("illegal-move", message).at(check.address()));
        }
    }

    /// Why a move does not reach the goal, if it does not.
    fn shortfall(&self, goal: Goal, before: &Board, ply: Ply, after: &Board) -> Option<String> {
        let opponent = after.status.to_move.name();
        let reply = || after.legal_moves().next().map(|reply| after.san(reply, Knight::S));
        match goal {
            Goal::Mate if !after.in_check() => Some(format!("is not mate: {opponent} is not in check")),
            Goal::Mate => reply().map(|reply| format!("is not mate: {opponent} can answer {reply}")),
            Goal::Stalemate if after.in_check() => Some(format!("is not stalemate: {opponent} is in check")),
            Goal::Stalemate => reply().map(|reply| format!("is not stalemate: {opponent} can play {reply}")),
            Goal::Check => (!after.in_check()).then(|| "is not a check".into()),
            Goal::Capture => before.victim(ply).is_none().then(|| "is not a capture".into()),
            Goal::Target(target) => after
                .first_difference(&self.targets[target])
                .map(|square| format!("does not reach the target diagram, which differs on {square}")),
        }
    }

    /// Holds the legal move that ends `line` to the stipulation.
    fn judge(&self, line: &mut Line, node: Node, before: &Board, ply: Ply, turn: Turn) -> Option<Finding> {
        let written = || before.san(ply, Knight::S);
        let missed = |claim, message| Finding::error("goal-not-reached", message).with_severity(claim);
        match line.turns.progress(turn) {
            Progress::Open => None,
            Progress::Last if turn.early => {
                let shortfall = self.shortfall(line.goal?, before, ply, &line.board)?;
                let message =
                    format!("it is {}'s turn, and {} {shortfall}", turn.side.opponent().name(), written());
                Some(
                    Finding::error("illegal-move", message)
                        .with_help("a series ends early only by reaching the goal"),
                )
            }
            // If the line goes on, its next move is the one to blame.
            Progress::Last
                if node.children().any(|child| claim_after(line.claim, child, false).is_some()) =>
            {
                None
            }
            Progress::Last => {
                let claim = line.claim?;
                let shortfall = self.shortfall(line.goal?, before, ply, &line.board)?;
                Some(missed(claim, format!("{} {shortfall}", written())))
            }
            Progress::Overlong => {
                let stipulated = node.twin().stipulation().map(stipulation::spell).unwrap_or_default();
                let message =
                    format!("the line is too long: {} comes after the last move of {stipulated}", written());
                Some(missed(line.claim.take()?, message))
            }
        }
    }
}

/// What a line claims once `node` is added to it.
fn claim_after(claim: Option<Severity>, node: Node, is_root: bool) -> Option<Severity> {
    match node.model().r#type {
        MoveType::Try | MoveType::Refutation => None,
        MoveType::Set if is_root => Some(Severity::Warning),
        MoveType::Set | MoveType::Solution | MoveType::Variation | MoveType::Threat => claim,
    }
}

impl Observer for Referee {
    type Line<'a> = Line<'a>;

    fn start<'a>(
        &mut self,
        twin: ResolvedTwin<'a>,
        position: &Position,
        tally: &mut Tally,
    ) -> Option<Line<'a>> {
        let coverage = match twin.roots().next() {
            None if twin.has_moves() => Coverage::Unplayable,
            None => Coverage::NoMoves,
            Some(_) => twin.unorthodoxy(position).map_or(Coverage::Checked, Coverage::Replayed),
        };
        self.coverage[twin.number()] = coverage;
        if coverage != Coverage::Checked {
            return None;
        }
        let (board, turns) = (Board::from_position(position).ok()?, twin.turns(position));
        Some(Line { board, turns, last: None, goal: self.goal(twin, tally), claim: Some(Severity::Error) })
    }

    fn moved<'a>(
        &mut self,
        line: &Line<'a>,
        node: Node<'a>,
        (position, undo): (&Position, &Undo),
        tally: &mut Tally,
    ) -> Option<Line<'a>> {
        if node.is_random() {
            self.coverage[node.twin().number()] = Coverage::Partly;
            return None;
        }
        let turn = line.turns.of(line.last, node.model().r#type, undo.mover_side(), node.is_leaf());
        let in_series =
            line.last.is_some_and(|last| last.side == turn.side && line.turns.continues_series(last));
        if in_series && line.board.in_check() {
            self.blame_series_check(node.parent()?, tally);
            return None;
        }
        let before = line.board.with_turn(turn.side);
        let ply = match before.recognize(position.effects(undo)) {
            Ok(ply) => ply,
            Err(reason) => {
                let id = xsdkit_runtime::diagnostics::quoted(node.id());
                let message = match before.ply_of(position.effects(undo)) {
                    Ok(ply) => format!("{} is illegal: {reason}", before.long(ply, Knight::S, 'x')),
                    Err(_) => format!("the move {id} is illegal: {reason}"),
                };
                tally.add(Finding::error("illegal-move", message).at(node.address()));
                return None;
            }
        };
        let claim = claim_after(line.claim, node, line.last.is_none());
        let mut line = Line { board: before.play(ply), last: Some(turn), claim, ..*line };
        let Some(finding) = self.judge(&mut line, node, &before, ply, turn) else { return Some(line) };
        let is_legal = finding.code() != "illegal-move";
        tally.add(finding.at(node.address()));
        is_legal.then_some(line)
    }
}
