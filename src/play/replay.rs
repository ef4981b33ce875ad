//! Makes every position and plays every move of a problem, each exactly once.

use super::diagrams::play_move;
use super::index::Kind;
use super::{Findings, Limits, Node, Play, Position, ResolvedTwin, Undo};
use crate::Finding;
use crate::model::Problem;

/// Follows a replay, and may add findings of its own.
pub(crate) trait Observer {
    /// What it knows of one line so far.
    type Line<'a>: Copy;

    /// A twin's position has been made. Returns `None` to hear nothing of its moves.
    fn start<'a>(
        &mut self,
        twin: ResolvedTwin<'a>,
        position: &Position,
        findings: &mut Findings,
    ) -> Option<Self::Line<'a>>;

    /// A move has been made. Returns `None` to hear nothing of the moves that follow it.
    fn moved<'a>(
        &mut self,
        line: &Self::Line<'a>,
        node: Node<'a>,
        played: (&Position, &Undo),
        findings: &mut Findings,
    ) -> Option<Self::Line<'a>>;
}

impl Observer for () {
    type Line<'a> = ();

    fn start(&mut self, _: ResolvedTwin, _: &Position, _: &mut Findings) -> Option<()> {
        None
    }

    fn moved(&mut self, (): &(), _: Node, _: (&Position, &Undo), _: &mut Findings) -> Option<()> {
        None
    }
}

/// Every fault that keeps a position from being made or a move from being applied, in document order.
///
/// What depends on a fault is left out, so one fault gives one finding. The rules of chess are
/// not checked.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn replay(problem: &Problem, limits: &Limits) -> Vec<Finding> {
    replay_with(problem, limits, &mut ())
}

pub(crate) fn replay_with(problem: &Problem, limits: &Limits, observer: &mut impl Observer) -> Vec<Finding> {
    let mut findings = Findings::new(limits.findings);
    let mut faults = Vec::new();
    let play = Play::resolve(problem, limits, &mut faults);
    faults.into_iter().for_each(|fault| findings.add(fault));
    match play {
        Ok(play) => traverse(&play, observer, &mut findings),
        Err(fault) => findings.add(fault),
    }
    findings.finish()
}

struct Frame<'a, Line> {
    node: u32,
    undo: Undo,
    /// The twin whose moves may follow.
    twin: Option<ResolvedTwin<'a>>,
    line: Option<Line>,
}

/// Goes through the forest depth first with a single position, undoing each node on the way back.
fn traverse<'a, O: Observer>(play: &'a Play<'a>, observer: &mut O, findings: &mut Findings) {
    let forest = &play.index.forest;
    let mut position = play.empty_position();
    let mut frames: Vec<Frame<O::Line<'a>>> = Vec::with_capacity(8);
    let mut steps = 0;
    let mut next = forest.first_root();
    while !findings.is_stopped() {
        let Some(node) = next else {
            let Some(frame) = frames.last() else { break };
            position.revert(&frame.undo);
            next = forest.next_sibling(frame.node);
            frames.truncate(frames.len() - 1);
            continue;
        };
        let parent = frames.last();
        let entered = match parent.and_then(|parent| parent.twin?.as_move(node)) {
            Some(mv) => {
                position.board.twin_holes = mv.twin().holes();
                play_move(mv, &mut position).map(|undo| {
                    warn_of_implicit_captures(mv, &position, &undo, findings);
                    let line = parent.and_then(|parent| parent.line.as_ref());
                    let line = line.and_then(|line| observer.moved(line, mv, (&position, &undo), findings));
                    Frame { node, undo, twin: Some(mv.twin()), line }
                })
            }
            None => play.enter(node, &mut position, &mut steps).map(|undo| {
                let twin = match play.index.kind(node) {
                    Kind::Twin(twin) => Some(ResolvedTwin::new(play, twin)),
                    Kind::Move | Kind::Stage(_) => None,
                };
                Frame {
                    node,
                    undo,
                    twin,
                    line: twin.and_then(|twin| observer.start(twin, &position, findings)),
                }
            }),
        };
        match entered {
            Ok(frame) => {
                frames.push(frame);
                next = forest.first_child(node);
            }
            Err(faults) => {
                let is_new = |fault: &Finding| fault.code() == "limit" || !repeats_its_base(play, node);
                faults.into_iter().filter(is_new).for_each(|fault| findings.add(fault));
                next = forest.next_sibling(node);
            }
        }
    }
}

/// Whether a node is a twin that starts just as its base does, and so has the same fault.
fn repeats_its_base(play: &Play, node: u32) -> bool {
    let Kind::Twin(twin) = play.index.kind(node) else { return false };
    let twin = ResolvedTwin::new(play, twin).model();
    twin.position.is_none() && twin.conditions.is_none()
}

fn warn_of_implicit_captures(node: Node, position: &Position, undo: &Undo, findings: &mut Findings) {
    for record in undo.records.iter().filter(|record| record.implicit) {
        let Some(victim) = position.effect(record).before else { continue };
        let id = xsdkit_runtime::diagnostics::quoted(victim.id());
        findings.add(
            Finding::warning(
                "implicit-capture",
                format!("this captures {victim}, which the move does not name"),
            )
            .with_help(format!("add a change without planes for the piece {id}"))
            .at(node.address().child("change", record.cause as usize)),
        );
    }
}
