//! Holds each line of an orthodox twin to the rules and to its goal.

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::diagnostics::{nearest, quoted};

use super::{Coverage, Knight};
use crate::chess::{self, Board, Impossible, Ply, Stipulation};
use crate::model::{self, MoveType, TwinType};
use crate::play::{
    Findings, Node, Observer, Position, Progress, ResolvedTwin, Turn, Turns, Undo, stipulation,
};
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
    /// By the twin that states a target, as many may inherit it.
    goals: HashMap<usize, Option<Goal>>,
    /// Twins share most of their diagram, so each reason is given once.
    impossible: HashSet<Impossible>,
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
            impossible: HashSet::default(),
            steps: 0,
            series_check: None,
        }
    }

    fn goal(&mut self, twin: ResolvedTwin, findings: &mut Findings) -> Option<Goal> {
        let endstate = stipulation::endstate(twin.stipulation()?);
        if endstate.target.is_none() {
            return match endstate.r#type.as_str() {
                "mate" => Some(Goal::Mate),
                "stalemate" => Some(Goal::Stalemate),
                "check" => Some(Goal::Check),
                "capture" => Some(Goal::Capture),
                _ => None,
            };
        }
        *self.goals.entry(twin.stipulation_owner()?).or_insert_with(|| {
            // A fault in the target is reported where the replay comes to it.
            let position = twin.target().ok()??;
            let excess = position.pieces_unordered().len().saturating_sub(64);
            twin.spend(excess, &mut self.steps).map_err(|limit| findings.add(limit)).ok()?;
            self.targets.push(Board::from_position(&position).ok()?);
            Some(Goal::Target(self.targets.len() - 1))
        })
    }

    /// Such a check comes to light with each move that follows it, and is reported once.
    fn blame_series_check(&mut self, check: Node, findings: &mut Findings) {
        let place = (check.twin().number(), check.index());
        if self.series_check.replace(place) != Some(place) {
            let message = "the move gives check, which only the last move of a series may";
            findings.add(Finding::error("illegal-move", message).at(check.address()));
        }
    }

    fn warn_of_impossible_diagram(&mut self, twin: ResolvedTwin, board: &Board, findings: &mut Findings) {
        // A zero position is never played, so it need not be legal.
        if twin.model().r#type == Some(TwinType::Zeroposition) {
            return;
        }
        let knows_turn = twin.state().is_some_and(|state| state.tomove.is_some())
            || twin
                .stipulation()
                .is_some_and(|stated| stated.structure.is_none() || stipulation::typed(stated).is_some());
        board.impossibilities(knows_turn, |reason| {
            if self.impossible.insert(reason) {
                let own = twin.model().position.as_ref().map(|_| twin.address().child("position", 0));
                let message = format!("no game can reach this diagram: {reason}");
                findings.add(
                    Finding::warning("impossible-diagram", message).at(own.unwrap_or_else(|| twin.address())),
                );
            }
        });
    }

    fn reaches(&self, goal: Goal, before: &Board, ply: Ply, after: &Board) -> bool {
        match goal {
            Goal::Mate => after.is_mate(),
            Goal::Stalemate => !after.in_check() && !after.has_legal_move(),
            Goal::Check => after.in_check(),
            Goal::Capture => before.victim(ply).is_some(),
            Goal::Target(target) => after.first_difference(&self.targets[target]).is_none(),
        }
    }

    /// In reflex play, a side that can reach the goal at once must.
    fn neglected_duty(&self, line: &Line, before: &Board, ply: Ply, turn: Turn) -> Option<Finding> {
        let goal = line.goal.filter(|_| line.turns.is_reflex(turn))?;
        let reaches = |ply| self.reaches(goal, before, ply, &before.play(ply));
        let due = if reaches(ply) { None } else { before.legal_moves().find(|&other| reaches(other)) }?;
        let [played, due] = [ply, due].map(|ply| before.san(ply, Knight::S));
        let message = format!("{played} is illegal: in reflex play {} must play {due}", turn.side.name());
        Some(
            Finding::error("illegal-move", message)
                .with_help("a side that can reach the goal in one move must do so"),
        )
    }

    /// Whether `line`, which ends with this move, has been held to its goal.
    fn tests_goal(&self, line: &Line, node: Node, before: &Board, ply: Ply, turn: Turn) -> bool {
        let Some(goal) = line.goal.filter(|_| line.claim == Some(Severity::Error) && line.turns.is_strict())
        else {
            return false;
        };
        // A line may reach the goal with moves to spare.
        line.turns.progress(turn) != Progress::Open
            || node.is_leaf() && self.reaches_early(goal, line, before, ply, turn)
    }

    /// Whether a move that is not the last one due reaches the goal, and is by the side that should.
    fn reaches_early(&self, goal: Goal, line: &Line, before: &Board, ply: Ply, turn: Turn) -> bool {
        (matches!(goal, Goal::Target(_)) || line.turns.may_finish(turn.side))
            && self.reaches(goal, before, ply, &line.board)
    }

    /// Why a move does not reach the goal, if it does not.
    fn why_missed(&self, goal: Goal, before: &Board, ply: Ply, after: &Board) -> Option<String> {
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
            Progress::Open => {
                let (claim, goal) = (line.claim?, line.goal?);
                let is_over = node.is_leaf() && line.turns.is_strict() && line.board.is_mate();
                (is_over && !self.reaches_early(goal, line, before, ply, turn)).then(|| {
                    let stipulated = node.twin().stipulation().map(stipulation::spell).unwrap_or_default();
                    let mated = turn.side.opponent().name();
                    missed(
                        claim,
                        format!("{} mates {mated}, which is not the goal of {stipulated}", written()),
                    )
                })
            }
            Progress::Last if turn.early => {
                let why_missed = self.why_missed(line.goal?, before, ply, &line.board)?;
                let message =
                    format!("it is {}'s turn, and {} {why_missed}", turn.side.opponent().name(), written());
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
                let why_missed = self.why_missed(line.goal?, before, ply, &line.board)?;
                Some(missed(claim, format!("{} {why_missed}", written())))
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

fn warn_of_unknown_stipulation(twin: ResolvedTwin, findings: &mut Findings) {
    let Some(own) = twin.model().stipulation.as_ref() else { return };
    let Some(text) = own.structure.as_deref() else { return warn_of_unknown_goal(twin, own, findings) };
    if text.parse::<Stipulation>().is_ok() {
        return;
    }
    let help = match Stipulation::nearest(text) {
        Some(meant) => format!("did you mean {}?", quoted(&meant)),
        None => "the usual ones look like #2, h#2.5, ser-s=10, + and =".to_owned(),
    };
    let message = format!("the stipulation {} is not understood, so its goal is not checked", quoted(text));
    let finding = Finding::warning("unknown-stipulation", message).with_help(help);
    findings.add(finding.at(twin.address().child("stipulation", 0)));
}

fn warn_of_unknown_goal(twin: ResolvedTwin, own: &model::Stipulation, findings: &mut Findings) {
    let endstate = stipulation::endstate(own);
    let name = endstate.r#type.as_str();
    let known = || chess::stipulation::Goal::names().chain(["win", "draw"]);
    if endstate.target.is_some() || known().any(|known| known == name) {
        return;
    }
    let help = match nearest(name, known()) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => "the usual ones are mate, stalemate, check, capture, diagram, win and draw".to_owned(),
    };
    let message = format!("the goal {} is not understood, so it is not checked", quoted(name));
    let stages = stipulation::stages(own).fold(twin.address(), |outer, _| outer.child("stipulation", 0));
    let finding = Finding::warning("unknown-stipulation", message).with_help(help);
    findings.add(finding.at(stages.child("endstate", 0).attribute("type")));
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
        findings: &mut Findings,
    ) -> Option<Line<'a>> {
        warn_of_unknown_stipulation(twin, findings);
        let unorthodoxy = twin.unorthodoxy(position);
        self.coverage[twin.number()] = match (twin.roots().next(), unorthodoxy) {
            (None, _) if twin.has_moves() => Coverage::Unplayable,
            (None, _) => Coverage::NoMoves,
            (Some(_), Some(reason)) => Coverage::Replayed(reason),
            (Some(_), None) if twin.stipulation().is_some() => Coverage::GoalUnchecked,
            (Some(_), None) => Coverage::Checked,
        };
        let board = unorthodoxy.is_none().then(|| Board::from_position(position).ok())??;
        self.warn_of_impossible_diagram(twin, &board, findings);
        let turns = twin.roots().next().map(|_| twin.turns(position))?;
        Some(Line { board, turns, last: None, goal: self.goal(twin, findings), claim: Some(Severity::Error) })
    }

    fn moved<'a>(
        &mut self,
        line: &Line<'a>,
        node: Node<'a>,
        (position, undo): (&Position, &Undo),
        findings: &mut Findings,
    ) -> Option<Line<'a>> {
        if node.is_random() {
            self.coverage[node.twin().number()] = Coverage::Partly;
            return None;
        }
        let turn = line.turns.of(line.last, node.model().r#type, undo.mover_side(), node.is_leaf());
        let in_series =
            line.last.is_some_and(|last| last.side == turn.side && line.turns.continues_series(last));
        if in_series && line.board.in_check() {
            self.blame_series_check(node.parent()?, findings);
            return None;
        }
        let before = line.board.with_turn(turn.side);
        let ply = match before.recognize(position.effects(undo)) {
            Ok(ply) => ply,
            Err(reason) => {
                let id = quoted(node.id());
                let message = match before.ply_of(position.effects(undo)) {
                    Ok(ply) => format!("{} is illegal: {reason}", before.long(ply, Knight::S, 'x')),
                    Err(_) => format!("the move {id} is illegal: {reason}"),
                };
                findings.add(Finding::error("illegal-move", message).at(node.address()));
                return None;
            }
        };
        let claim = claim_after(line.claim, node, line.last.is_none());
        let mut line = Line { board: before.play(ply), last: Some(turn), claim, ..*line };
        let number = node.twin().number();
        if self.coverage[number] == Coverage::GoalUnchecked
            && self.tests_goal(&line, node, &before, ply, turn)
        {
            self.coverage[number] = Coverage::Checked;
        }
        let finding = self.judge(&mut line, node, &before, ply, turn);
        let Some(finding) = finding.or_else(|| self.neglected_duty(&line, &before, ply, turn)) else {
            return Some(line);
        };
        let is_legal = finding.code() != "illegal-move";
        findings.add(finding.at(node.address()));
        is_legal.then_some(line)
    }
}
