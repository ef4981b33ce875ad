//! Follows each reference of a problem, and finds those that are at fault.

use xsdkit_runtime::diagnostics::quoted;

use super::{Index, Kind, Stage, TwinEntry};
use crate::model::{Aftermove, Operation, Problem};
use crate::play::forest::{Forest, Origin, cut_cycles};
use crate::play::{Board, dangling, under};
use crate::{Address, Finding};

impl Index<'_> {
    /// The origin of each node. Also settles what each twin inherits.
    pub(super) fn link(
        &mut self,
        problem: &Problem,
        board: &Board,
        faults: &mut Vec<Finding>,
    ) -> Vec<Origin> {
        let mut origins = Vec::with_capacity(self.move_count as usize + self.twins.len() + self.stages.len());
        self.check_releases(problem, faults);
        self.link_moves(&mut origins, faults);
        self.link_twins(board, &mut origins, faults);
        self.link_stages(&mut origins, faults);
        self.cut_aftermove_cycles(&mut origins, faults);
        origins
    }

    fn check_releases(&self, problem: &Problem, faults: &mut Vec<Finding>) {
        let releases = problem.releases.iter().map(|release| (&release.id, &release.base));
        let ids = super::Ids::default();
        let find =
            |id: &str| ids.find(id, problem.releases.len() as u32, |at| &problem.releases[at as usize].id);
        bases("release", releases, find, |index| Address::root().child("release", index as usize), faults);
    }

    fn link_moves(&self, origins: &mut Vec<Origin>, faults: &mut Vec<Finding>) {
        let address = |node| self.move_address(node).attribute("parent");
        for (twin, entry) in (0..).zip(&self.twins) {
            let own = entry.first_move..entry.first_move + entry.moves.len() as u32;
            for mv in entry.moves {
                let find = |id| recent_move(entry, origins, id).or_else(|| self.mv(id));
                let origin = match mv.parent.as_deref().map(|id| (id, find(id))) {
                    None => Ok(self.twin_node(twin)),
                    Some((id, None)) => Err(dangling("move", id)),
                    Some((_, Some(parent))) if own.contains(&parent) => Ok(parent),
                    Some((id, Some(_))) => Err(foreign_parent(id)),
                };
                let node = origins.len() as u32;
                origins
                    .push(origin.map_or_else(|fault| lose(fault.at(address(node)), faults), Origin::After));
            }
        }
        origins.resize(origins.len() + self.twins.len(), Origin::Root);
        for (node, length) in cut_cycles(origins, |_| true) {
            let entry = &self.twins[self.twin_of_move(node) as usize];
            let id = &entry.moves[(node - entry.first_move) as usize].id;
            faults.push(cycle("move", id, "parent", length).at(address(node)));
        }
    }

    fn link_twins(&mut self, board: &Board, origins: &mut [Origin], faults: &mut Vec<Finding>) {
        let links = self.twins.iter().map(|entry| (&entry.model.id, &entry.model.base));
        let bases =
            Forest::new(bases("twin", links, |id| self.twin(id), |twin| self.twin_address(twin), faults));
        origins[self.move_count as usize..].fill(Origin::Lost);
        let mut bad_holes = vec![false; self.twins.len()];
        for (twin, bad) in bad_holes.iter_mut().enumerate() {
            let holes = self.twins[twin].model.conditions.as_ref().map(|conditions| &conditions.holes);
            match holes.filter(|holes| !holes.is_empty()).map(|holes| board.with_holes(holes)).transpose() {
                Ok(holed) => self.twins[twin].holed_board = holed,
                Err(fault) => {
                    faults.push(under(self.twin_address(twin as u32).child("conditions", 0), fault));
                    *bad = true;
                }
            }
        }
        // Each twin comes after its base.
        let mut waiting: Vec<_> = bases.first_root().into_iter().collect();
        while let Some(twin) = waiting.pop() {
            waiting.extend(bases.next_sibling(twin).into_iter().chain(bases.first_child(twin)));
            if let Some(base) = bases.parent(twin) {
                let TwinEntry { diagram, stipulation_of, conditions_of, .. } = self.twins[base as usize];
                let entry = &mut self.twins[twin as usize];
                entry.base = Some(base);
                entry.diagram = entry.diagram.or(diagram);
                entry.stipulation_of = entry.stipulation_of.or(stipulation_of);
                entry.conditions_of = entry.conditions_of.or(conditions_of);
            }
            let entry = &self.twins[twin as usize];
            if !entry.conditions_of.is_some_and(|owner| bad_holes[owner as usize]) {
                let start = entry.diagram.map(|diagram| self.diagram_node(diagram));
                origins[self.twin_node(twin) as usize] = start.map_or(Origin::Root, Origin::After);
            }
        }
    }

    fn link_stages(&self, origins: &mut Vec<Origin>, faults: &mut Vec<Finding>) {
        let links = self.diagrams.iter().map(|diagram| (&diagram.model.id, &diagram.model.base));
        let bases = bases("position", links, |id| self.diagram(id), |at| self.diagram_address(at), faults);
        for (number, stage) in (0..).zip(&self.stages) {
            let is_first = self.diagrams[stage.diagram as usize].first_stage == number;
            origins.push(match (stage.operation, bases[stage.diagram as usize]) {
                (_, Origin::Lost) if is_first => Origin::Lost,
                (Some(Operation::Aftermove(aftermove)), _) => match self.move_before(aftermove) {
                    Ok(node) => Origin::After(node),
                    Err(fault) => lose(under(self.stage_address(stage), fault), faults),
                },
                (_, Origin::After(base)) if is_first => Origin::After(self.diagram_node(base)),
                _ if is_first => Origin::Root,
                _ => Origin::After(origins.len() as u32 - 1),
            });
        }
    }

    fn move_before(&self, aftermove: &Aftermove) -> Result<u32, Finding> {
        let (twin_id, move_id) = (&aftermove.twin, &aftermove.r#move);
        let at = |name| Address::root().attribute(name);
        let twin = self.twin(twin_id).ok_or_else(|| dangling("twin", twin_id).at(at("twin")))?;
        let node = self.mv(move_id).ok_or_else(|| dangling("move", move_id).at(at("move")))?;
        let owner = self.twin_of_move(node);
        if owner == twin {
            return Ok(node);
        }
        let message =
            format!("the move {} is not in the solution of the twin {}", quoted(move_id), quoted(twin_id));
        let help = format!("it is in that of {}", quoted(&self.twins[owner as usize].model.id));
        Err(Finding::error("foreign-move", message).with_help(help).at(at("move")))
    }

    /// Any cycle that is left passes through an `aftermove`.
    fn cut_aftermove_cycles(&self, origins: &mut [Origin], faults: &mut Vec<Finding>) {
        let aftermove = |node| match self.kind(node) {
            Kind::Stage(stage @ Stage { operation: Some(Operation::Aftermove(aftermove)), .. }) => {
                Some((stage, aftermove))
            }
            _ => None,
        };
        if self.diagrams.iter().any(|diagram| diagram.has_aftermove) {
            let cuts = cut_cycles(origins, |node| aftermove(node).is_some());
            faults.extend(cuts.into_iter().filter_map(|(node, _)| aftermove(node)).map(
                |(stage, aftermove)| {
                    let message =
                        format!("the move {} is played from this very position", quoted(&aftermove.r#move));
                    Finding::error("cycle", message).at(self.stage_address(stage))
                },
            ));
        }
    }
}

/// Looks for a parent near the end of the line to the last move linked. In a solution that is written
/// depth first it is there, and the index of all moves need never be built.
fn recent_move(entry: &TwinEntry, origins: &[Origin], id: &str) -> Option<u32> {
    let line = std::iter::successors((origins.len() as u32).checked_sub(1), |&node| {
        match origins.get(node as usize) {
            Some(Origin::After(parent)) => Some(*parent),
            _ => None,
        }
    });
    let own = |node: u32| Some((node, entry.moves.get(node.checked_sub(entry.first_move)? as usize)?));
    line.take(8).map_while(own).find(|(_, mv)| mv.id == id).map(|(node, _)| node)
}

/// Resolves the `@base` of each element, given with its id, and cuts the cycles.
fn bases<'a>(
    element: &str,
    links: impl Iterator<Item = (&'a String, &'a Option<String>)> + Clone,
    find: impl Fn(&str) -> Option<u32>,
    address: impl Fn(u32) -> Address,
    faults: &mut Vec<Finding>,
) -> Vec<Origin> {
    let address = |number| address(number).attribute("base");
    let resolve =
        |(number, (_, base)): (u32, (_, &Option<String>))| match base.as_deref().map(|id| (id, find(id))) {
            None => Origin::Root,
            Some((_, Some(base))) => Origin::After(base),
            Some((id, None)) => lose(dangling(element, id).at(address(number)), faults),
        };
    let mut origins: Vec<_> = (0..).zip(links.clone()).map(resolve).collect();
    let cuts = cut_cycles(&mut origins, |_| true);
    if !cuts.is_empty() {
        let ids: Vec<_> = links.map(|(id, _)| id).collect();
        faults.extend(
            cuts.into_iter()
                .map(|(at, length)| cycle(element, ids[at as usize], "base", length).at(address(at))),
        );
    }
    origins
}

fn lose(fault: Finding, faults: &mut Vec<Finding>) -> Origin {
    faults.push(fault);
    Origin::Lost
}

fn cycle(element: &str, id: &str, link: &str, length: usize) -> Finding {
    let id = quoted(id);
    let message = match length {
        1 => format!("the {element} {id} is its own {link}"),
        _ => format!("the {link} of the {element} {id} leads back to it, in a cycle of {length} {element}s"),
    };
    Finding::error("cycle", message)
}

fn foreign_parent(id: &str) -> Finding {
    Finding::error("foreign-parent", format!("the parent {} is in another twin's solution", quoted(id)))
        .with_help("to go on from that move, give this twin a position with an aftermove")
}
