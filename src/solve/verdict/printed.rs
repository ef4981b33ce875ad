//! The analysis that Popeye printed.

use super::analysis::{Analysis, Choice, Found, Refutations, Solution, short_length};
use super::written::Pattern;
use crate::Finding;
use crate::model::MoveType;
use crate::play::Play;
use crate::solve::demand::Demand;
use crate::solve::played::Played;
use crate::solve::popeye::Answer;
use crate::solve::untested;

pub(super) struct Printed<'a> {
    demand: &'a Demand<'a>,
    nodes: Vec<Node>,
    roots: Vec<usize>,
    shortfall: Option<Finding>,
    /// The most refutations of the tries that are among the nodes.
    refutations: usize,
}

struct Node {
    played: Played,
    r#type: MoveType,
    parent: Option<usize>,
    children: Vec<usize>,
    /// The attacker's moves in the longest line from this move on.
    length: u32,
}

/// A node, or the diagram.
type Place = Option<usize>;

impl<'a> Printed<'a> {
    pub fn new(demand: &'a Demand<'a>, answer: Answer, refutations: usize) -> Result<Self, Finding> {
        let unread =
            |fault: Finding| untested(format!("Popeye's answer cannot be read: {}", fault.message()));
        let play = Play::new(&answer.problem).map_err(unread)?;
        let (mut nodes, mut roots, mut line) = (Vec::<Node>::new(), Vec::new(), Vec::<usize>::new());
        for twin in play.twins().take(1) {
            let mut walk = twin.walk().map_err(unread)?;
            while let Some(step) = walk.next_step() {
                let (step, index) = (step.map_err(unread)?, nodes.len());
                line.truncate(step.depth());
                let (parent, r#type) = (line.last().copied(), step.model().r#type);
                parent.map_or(&mut roots, |parent| &mut nodes[parent].children).push(index);
                nodes.push(Node {
                    played: Played::of_step(&step),
                    r#type,
                    parent,
                    children: Vec::new(),
                    length: 0,
                });
                line.push(index);
            }
        }
        for index in (0..nodes.len()).rev() {
            let after = nodes[index].children.iter().map(|child| nodes[*child].length).max().unwrap_or(0);
            nodes[index].length = after + u32::from(nodes[index].played.side == demand.to_move);
        }
        drop(play);
        Ok(Self { demand, nodes, roots, shortfall: answer.shortfall, refutations })
    }

    fn children(&self, place: Place, types: &'static [MoveType]) -> impl Iterator<Item = Choice<Place>> {
        let children = place.map_or(&self.roots, |index| &self.nodes[index].children);
        children.iter().filter(|index| types.contains(&self.nodes[**index].r#type)).map(|&index| {
            let Node { played, length, .. } = &self.nodes[index];
            Choice { played: played.clone(), place: Some(index), length: *length }
        })
    }

    fn find(&self, place: Place, pattern: &Pattern) -> Option<usize> {
        let children = place.map_or(&self.roots, |index| &self.nodes[index].children);
        pattern.best(children, |index| &self.nodes[*index].played).copied()
    }

    fn lines(&self) -> Vec<Solution<Place>> {
        let (mut solutions, mut last_end) = (Vec::new(), None);
        for (leaf, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.children.is_empty()) {
            let end = node.parent.filter(|_| self.demand.ends_by_force()).unwrap_or(leaf);
            if last_end.replace(end) != Some(end) {
                let line = std::iter::successors(Some(end), |index| self.nodes[*index].parent);
                let mut moves: Vec<_> = line.map(|index| self.nodes[index].played.clone()).collect();
                moves.reverse();
                solutions.push(Solution { short: short_length(self.demand, &moves), moves, key: None });
            }
        }
        solutions
    }
}

impl Analysis for Printed<'_> {
    type Place = Place;

    fn solutions(&mut self) -> Found<Place> {
        let has_keys = self.demand.is_forced()
            || self.demand.form.is_none() && self.nodes.iter().any(|node| node.r#type != MoveType::Solution);
        // The play after the last key of an output that was cut is not all there.
        let stipulated = if self.shortfall.is_none() { self.demand.length().moves } else { 0 };
        let key = |Choice { played, place, length }| Solution {
            moves: vec![played],
            short: (length < stipulated).then(|| u32::to_string(&length)),
            key: Some((place, length)),
        };
        let solutions = if has_keys {
            self.children(None, &[MoveType::Solution]).map(key).collect()
        } else {
            self.lines()
        };
        Found { solutions, shortfall: self.shortfall.clone() }
    }

    fn start(&self) -> Place {
        None
    }

    fn attacks(&mut self, place: Place) -> Result<Vec<Choice<Place>>, Finding> {
        let mut attacks: Vec<_> = self.children(place, &[MoveType::Solution, MoveType::Variation]).collect();
        let least = attacks.iter().map(|attack| attack.length).min();
        attacks.retain(|attack| Some(attack.length) == least);
        Ok(attacks)
    }

    fn threats(&mut self, place: Place) -> Result<Vec<Choice<Place>>, Finding> {
        Ok(self.children(place, &[MoveType::Threat]).collect())
    }

    fn defences(&mut self, place: Place) -> Result<Vec<Choice<Place>>, Finding> {
        let threats: Vec<_> = self.threats(place)?.iter().map(|threat| Pattern::of(&threat.played)).collect();
        let parries =
            |defence: &Choice<Place>| threats.iter().all(|it| self.find(defence.place, it).is_none());
        Ok(self.children(place, &[MoveType::Variation]).filter(parries).collect())
    }

    fn refutations(&mut self, place: Place, attack: &Pattern) -> Result<Refutations, Finding> {
        Ok(match self.find(place, attack) {
            Some(index) => Refutations::Known(
                self.children(Some(index), &[MoveType::Refutation]).map(|it| it.played).collect(),
            ),
            None if place.is_none() && self.refutations > 0 => Refutations::MoreThan(self.refutations),
            None => Refutations::Unknown,
        })
    }

    fn answer(
        &mut self,
        place: Place,
        attack: &Pattern,
        defence: &Pattern,
    ) -> Result<Option<Played>, Finding> {
        let Some(attack) = self.find(place, attack) else { return Ok(None) };
        // A defence that is not printed allows the threat.
        let answers = match self.find(Some(attack), defence) {
            Some(defence) => self.attacks(Some(defence))?,
            None => Vec::new(),
        };
        Ok(answers.into_iter().next().map(|answer| answer.played))
    }
}
