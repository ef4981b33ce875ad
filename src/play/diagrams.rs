//! Makes the position at any node of a problem's forest.

use std::sync::{Arc, PoisonError};

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::limit_reached;

use super::index::{Kind, Stage};
use super::position::first;
use super::{Node, Play, Position, ResolvedTwin, Snapshot, Status, Undo, under};
use crate::Finding;

/// The least work between two checkpoints.
const LEAST_WORK: usize = 64;

/// Positions kept along long chains, so that asking for each twin in turn is not quadratic.
///
/// One is kept whenever the work since the last is more than it takes to copy the position. So
/// their memory is bounded by the work done.
#[derive(Default)]
pub(super) struct Checkpoints {
    at: HashMap<u32, Result<Snapshot, Arc<Finding>>>,
    steps: usize,
}

impl<'p> Play<'p> {
    pub(super) fn position_at(&self, node: u32) -> Result<Position<'p>, Finding> {
        let mut checkpoints = self.checkpoints.lock().unwrap_or_else(PoisonError::into_inner);
        let Checkpoints { at: kept, steps } = &mut *checkpoints;
        let mut position = self.empty_position();
        let mut path = Vec::new();
        let mut failure = None;
        for node in std::iter::successors(Some(node), |&node| self.index.forest.parent(node)) {
            match kept.get(&node) {
                None => {
                    path.push(node);
                    continue;
                }
                Some(Ok(snapshot)) => position.restore(snapshot),
                Some(Err(fault)) => failure = Some(fault.clone()),
            }
            break;
        }
        let mut work = 0;
        for node in path.into_iter().rev() {
            let steps_before = *steps;
            if failure.is_none() {
                match self.enter(node, &mut position, steps) {
                    Ok(undo) => work += 1 + undo.records.len().max(self.length_of(node)),
                    Err(faults) => failure = Some(Arc::new(first(faults))),
                }
            }
            if let Some(fault) = &failure {
                kept.insert(node, Err(fault.clone()));
            } else if *steps > steps_before || work >= LEAST_WORK + position.men.list().len() {
                kept.insert(node, Ok(position.snapshot()));
                work = 0;
            }
        }
        self.use_board_of(node, &mut position);
        failure.map_or(Ok(position), |fault| Err(Finding::clone(&fault)))
    }

    /// How many changes or placements a node has.
    fn length_of(&self, node: u32) -> usize {
        match self.index.kind(node) {
            Kind::Move => self.node_numbered(node).model().changes.len(),
            Kind::Stage(Stage { operation: Some(crate::model::Operation::Pieces(pieces)), .. }) => {
                pieces.placements.len()
            }
            Kind::Stage(_) | Kind::Twin(_) => 0,
        }
    }

    fn use_board_of(&self, node: u32, position: &mut Position) {
        position.board.twin_holes = match self.index.kind(node) {
            Kind::Move => self.node_numbered(node).twin().holes(),
            Kind::Twin(twin) => ResolvedTwin::new(self, twin).holes(),
            Kind::Stage(_) => None,
        };
    }

    /// Takes `position` from the node's parent to the node. `steps` counts against the limit.
    pub(super) fn enter(
        &self,
        node: u32,
        position: &mut Position,
        steps: &mut usize,
    ) -> Result<Undo, Vec<Finding>> {
        self.use_board_of(node, position);
        match self.index.kind(node) {
            Kind::Move => play_move(self.node_numbered(node), position),
            Kind::Twin(twin) => {
                self.start_twin(ResolvedTwin::new(self, twin), position, steps).map_err(|fault| vec![fault])
            }
            Kind::Stage(stage) => self.run_stage(stage, position, steps).map_err(|faults| {
                let address = self.index.stage_address(stage);
                faults.into_iter().map(|fault| under(address.clone(), fault)).collect()
            }),
        }
    }

    fn run_stage(
        &self,
        stage: &Stage,
        position: &mut Position,
        steps: &mut usize,
    ) -> Result<Undo, Vec<Finding>> {
        if let Some(operation) = stage.operation {
            self.spend(position.steps_for(operation), steps).map_err(|fault| vec![fault])?;
            return position.operate_or_faults(operation);
        }
        let diagram = &self.index.diagrams[stage.diagram as usize];
        let status = if diagram.has_aftermove { position.status } else { Status::default() };
        let state = diagram.model.retro.as_ref().and_then(|retro| retro.state.as_ref());
        Ok(position.restate(state.map_or(status, |state| status.overridden(state))))
    }

    fn start_twin(
        &self,
        twin: ResolvedTwin,
        position: &mut Position,
        steps: &mut usize,
    ) -> Result<Undo, Finding> {
        if let Some(holes) = &position.board.twin_holes {
            let pieces = position.men.list().len();
            twin.spend(holes.len().min(pieces), steps)?;
            let sunk = match holes.len() < pieces {
                true => holes.iter().find_map(|hole| position.piece_at(hole)),
                false => position.pieces_unordered().find(|piece| holes.contains(piece.square())),
            };
            if let Some(piece) = sunk {
                let message = format!("{piece} stands on a hole of this twin");
                let address = match twin.model().conditions {
                    Some(_) => twin.address().child("conditions", 0),
                    None => twin.address(),
                };
                return Err(Finding::error("off-board", message).at(address));
            }
        }
        Ok(position.restate(Status { to_move: twin.to_move(), ..position.status }))
    }

    pub(super) fn spend(&self, cost: usize, steps: &mut usize) -> Result<(), Finding> {
        *steps = steps.saturating_add(cost);
        match cost > 0 && *steps > self.replay_steps {
            true => Err(limit_reached("the work of setting up the twins", "replay_steps", self.replay_steps)),
            false => Ok(()),
        }
    }
}

pub(super) fn play_move(node: Node, position: &mut Position) -> Result<Undo, Vec<Finding>> {
    position.apply_or_faults(&node.model().changes).map_err(|faults| {
        let address = node.address();
        faults.into_iter().map(|fault| under(address.clone(), fault)).collect()
    })
}
