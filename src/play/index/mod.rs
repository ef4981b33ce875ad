//! Resolves a problem's references into one forest.
//!
//! Every move, twin and operation starts from the position that exactly one other leaves. Nodes
//! are numbered in that order: the moves, the twins, then the stages of each `position` element.

mod ids;
mod links;

use std::sync::Arc;

use self::ids::Ids;
use super::Board;
use super::forest::Forest;
use super::lookup::Lookup;
use super::operations::element_name;
use super::stipulation::{endstate, stages};
use super::turns::Schedule;
use crate::model::{self, Move, Operation, Problem, Release, Twin};
use crate::{Address, Finding};

pub(super) struct TwinEntry<'p> {
    pub model: &'p Twin,
    pub release: &'p Release,
    /// The indices of its release, and of itself in that.
    place: (usize, usize),
    pub moves: &'p [Move],
    pub first_move: u32,
    pub base: Option<u32>,
    /// Its own position, or else the one that it inherits.
    pub diagram: Option<u32>,
    /// The twins whose stipulation and conditions it has: itself, or one of its bases.
    pub stipulation_of: Option<u32>,
    pub conditions_of: Option<u32>,
    /// These three are set only where the stipulation or the conditions are its own.
    pub schedule: Option<Schedule>,
    pub target: Option<u32>,
    pub holed_board: Option<Board>,
}

/// A `position` element.
pub(super) struct Diagram<'p> {
    pub model: &'p model::Position,
    twin: u32,
    is_target: bool,
    pub has_aftermove: bool,
    first_stage: u32,
}

/// One operation of a diagram or, after the last, the step that applies its `x:state`.
pub(super) struct Stage<'p> {
    pub diagram: u32,
    pub operation: Option<&'p Operation>,
    /// How many operations of its kind come before it.
    ordinal: usize,
}

pub(super) enum Kind<'a, 'p> {
    Move,
    Twin(u32),
    Stage(&'a Stage<'p>),
}

pub(super) struct Index<'p> {
    pub keys: Arc<dyn Lookup + 'p>,
    pub twins: Vec<TwinEntry<'p>>,
    pub diagrams: Vec<Diagram<'p>>,
    stages: Vec<Stage<'p>>,
    pub move_count: u32,
    pub forest: Forest,
    twin_ids: Ids,
    diagram_ids: Ids,
    move_ids: Ids,
}

impl<'p> Index<'p> {
    /// Adds each broken link to `faults`, and leaves what depends on it out of the forest's reach.
    pub fn new(problem: &'p Problem, board: &Board, faults: &mut Vec<Finding>) -> Self {
        let mut index = Self::list(problem);
        index.forest = Forest::new(index.link(problem, board, faults));
        index
    }

    fn list(problem: &'p Problem) -> Self {
        let mut index = Self {
            keys: Arc::new(problem.keys()),
            twins: Vec::new(),
            diagrams: Vec::new(),
            stages: Vec::new(),
            move_count: 0,
            forest: Forest::new(Vec::new()),
            twin_ids: Ids::default(),
            diagram_ids: Ids::default(),
            move_ids: Ids::default(),
        };
        for (release_index, release) in problem.releases.iter().enumerate() {
            for (twin_index, twin) in release.twins.iter().enumerate() {
                index.list_twin(release, twin, (release_index, twin_index));
            }
        }
        index
    }

    fn list_twin(&mut self, release: &'p Release, model: &'p Twin, place: (usize, usize)) {
        let number = self.twins.len() as u32;
        let moves = model.solution.as_ref().map_or(&[][..], |solution| &solution.moves);
        let target = model.stipulation.as_ref().and_then(|stipulation| endstate(stipulation).target.as_ref());
        let entry = TwinEntry {
            model,
            release,
            place,
            moves,
            first_move: self.move_count,
            base: None,
            diagram: model.position.as_ref().map(|position| self.list_diagram(position, number, false)),
            stipulation_of: model.stipulation.as_ref().map(|_| number),
            conditions_of: model.conditions.as_ref().map(|_| number),
            schedule: model.stipulation.as_ref().map(Schedule::new),
            target: target.map(|target| self.list_diagram(&target.position, number, true)),
            holed_board: None,
        };
        self.twins.push(entry);
        self.move_count += moves.len() as u32;
    }

    fn list_diagram(&mut self, model: &'p model::Position, twin: u32, is_target: bool) -> u32 {
        let (diagram, first_stage) = (self.diagrams.len() as u32, self.stages.len() as u32);
        let mut counts = smallvec::SmallVec::<[(&str, usize); 6]>::new();
        for operation in &model.operations {
            let name = element_name(operation);
            let kind = counts.iter().position(|(other, _)| *other == name).unwrap_or_else(|| {
                counts.push((name, 0));
                counts.len() - 1
            });
            self.stages.push(Stage { diagram, operation: Some(operation), ordinal: counts[kind].1 });
            counts[kind].1 += 1;
        }
        self.stages.push(Stage { diagram, operation: None, ordinal: 0 });
        let has_aftermove =
            model.operations.iter().any(|operation| matches!(operation, Operation::Aftermove(_)));
        self.diagrams.push(Diagram { model, twin, is_target, has_aftermove, first_stage });
        diagram
    }

    pub fn twin(&self, id: &str) -> Option<u32> {
        self.twin_ids.find(id, self.twins.len() as u32, |twin| &self.twins[twin as usize].model.id)
    }

    pub fn diagram(&self, id: &str) -> Option<u32> {
        self.diagram_ids.find(id, self.diagrams.len() as u32, |at| &self.diagrams[at as usize].model.id)
    }

    pub fn mv(&self, id: &str) -> Option<u32> {
        self.move_ids.find(id, self.move_count, |node| {
            let entry = &self.twins[self.twin_of_move(node) as usize];
            &entry.moves[(node - entry.first_move) as usize].id
        })
    }

    pub fn kind(&self, node: u32) -> Kind<'_, 'p> {
        match node.checked_sub(self.move_count) {
            None => Kind::Move,
            Some(twin) if (twin as usize) < self.twins.len() => Kind::Twin(twin),
            Some(later) => Kind::Stage(&self.stages[later as usize - self.twins.len()]),
        }
    }

    pub fn twin_of_move(&self, node: u32) -> u32 {
        self.twins.partition_point(|entry| entry.first_move <= node) as u32 - 1
    }

    pub fn twin_node(&self, twin: u32) -> u32 {
        self.move_count + twin
    }

    /// The last stage of a diagram.
    pub fn diagram_node(&self, diagram: u32) -> u32 {
        let diagram = &self.diagrams[diagram as usize];
        self.twin_node(self.twins.len() as u32) + diagram.first_stage + diagram.model.operations.len() as u32
    }

    pub fn twin_address(&self, twin: u32) -> Address {
        let (release, twin) = self.twins[twin as usize].place;
        Address::root().child("release", release).child("twin", twin)
    }

    pub fn move_address(&self, node: u32) -> Address {
        let twin = self.twin_of_move(node);
        let index = node - self.twins[twin as usize].first_move;
        self.twin_address(twin).child("solution", 0).child("move", index as usize)
    }

    fn diagram_address(&self, diagram: u32) -> Address {
        let Diagram { twin, is_target, .. } = self.diagrams[diagram as usize];
        let mut address = self.twin_address(twin);
        if let Some(stipulation) = self.twins[twin as usize].model.stipulation.as_ref().filter(|_| is_target)
        {
            address = stages(stipulation).fold(address, |address, _| address.child("stipulation", 0));
            address = address.child("endstate", 0).child("target", 0);
        }
        address.child("position", 0)
    }

    pub fn stage_address(&self, stage: &Stage) -> Address {
        let position = self.diagram_address(stage.diagram);
        match stage.operation {
            Some(operation) => position.child(element_name(operation), stage.ordinal),
            None => position,
        }
    }
}
