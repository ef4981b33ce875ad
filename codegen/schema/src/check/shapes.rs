//! Measures each group with its references expanded, and refuses cycles and excess.
//!
//! Every later pass recurses only into a group that has a shape.

use super::particles;
use crate::Finding;
use crate::budget::{DEEPEST, LARGEST, past_bound};
use crate::build::is_all;
use crate::draft::Draft;
use crate::node::Node;
use crate::report::{CHOOSE_XSD_1_1, Report};
use crate::tables::*;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The number of particles.
    pub size: usize,
    pub is_emptiable: bool,
    depth: usize,
}

const LEAF: Shape = Shape { size: 1, is_emptiable: false, depth: 0 };

#[derive(Clone, Copy)]
enum Progress {
    Unseen,
    Open,
    /// `None` if it has a fault that is already reported.
    Done(Option<Shape>),
}

pub(super) struct Shapes(Vec<Progress>);

impl Shapes {
    pub fn measure(draft: &Draft<'_>, report: &mut Report) -> Self {
        let mut shapes = Self(vec![Progress::Unseen; draft.groups.len()]);
        for (id, facts) in (0..).map(GroupId).zip(&draft.groups) {
            if let Some(node) = facts.origin {
                shapes.visit(draft, id, node, 1, report);
            } else {
                shapes.0[id.index()] = Progress::Done(Some(Shape { size: 2, is_emptiable: true, depth: 1 }));
            }
        }
        shapes
    }

    pub fn of(&self, particle: Particle) -> Option<Shape> {
        let shape = match particle.term {
            Term::Element(_) | Term::Wildcard(_) => LEAF,
            Term::Group(id) => match self.0[id.index()] {
                Progress::Done(shape) => shape?,
                Progress::Unseen | Progress::Open => return None,
            },
        };
        Some(Shape { is_emptiable: shape.is_emptiable || particle.min == 0, ..shape })
    }

    fn visit<'a>(
        &mut self,
        draft: &Draft<'a>,
        id: GroupId,
        node: Node<'a>,
        level: usize,
        report: &mut Report,
    ) {
        let too_deep = || past_bound("the nesting of groups", DEEPEST);
        match self.0[id.index()] {
            Progress::Done(_) => return,
            Progress::Open => {
                let message = format!("{} contains itself, with no element in between", node.describe());
                return report.error(node.at("ref"), "circular-definition", message);
            }
            Progress::Unseen if level > DEEPEST => return report.add(node, too_deep()),
            Progress::Unseen => self.0[id.index()] = Progress::Open,
        }
        let is_choice = draft.tables[id].compositor == Compositor::Choice;
        let mut shape = Shape { size: 1, is_emptiable: !is_choice, depth: 1 };
        let mut is_sound = !draft.groups[id.index()].is_broken;
        for (particle, origin) in particles(draft, id, node) {
            if let Term::Group(inner) = particle.term {
                self.visit(draft, inner, origin, level + 1, report);
            }
            if let Some(finding) = misplaced(draft, id, particle) {
                report.add(origin, finding);
                is_sound = false;
            }
            let Some(part) = self.of(particle) else {
                is_sound = false;
                continue;
            };
            shape.size = shape.size.saturating_add(part.size);
            shape.depth = shape.depth.max(part.depth + 1);
            if part.is_emptiable == is_choice {
                shape.is_emptiable = is_choice;
            }
        }
        let excess = match shape {
            Shape { depth, .. } if depth > DEEPEST => Some(too_deep()),
            Shape { size, .. } if size > LARGEST => {
                Some(past_bound("the number of particles, with groups expanded,", LARGEST))
            }
            _ => None,
        };
        self.0[id.index()] = Progress::Done((is_sound && excess.is_none()).then_some(shape));
        excess.into_iter().for_each(|finding| report.add(node, finding));
    }
}

/// The fault of a group that `outer` cannot hold.
fn misplaced(draft: &Draft<'_>, outer: GroupId, particle: Particle) -> Option<Finding> {
    let is_in_all = draft.tables[outer].compositor == Compositor::All;
    let error = |message| Finding::error("invalid-content-model", message);
    match (is_all(&draft.tables, particle), draft.has_1_1()) {
        (true, false) => Some(
            error("an xs:all must be the whole content of a type: XSD 1.0 cannot nest or extend it")
                .with_help(format!("to join it with another xs:all, {CHOOSE_XSD_1_1}")),
        ),
        (true, true) => Some(error("an xs:all can be nested in, or extended with, only another xs:all")),
        (false, true) if is_in_all && matches!(particle.term, Term::Group(_)) => {
            Some(error("a group inside an xs:all must be an xs:all too"))
        }
        (false, _) => None,
    }
}

/// Checks the particle that is the whole content of the type at `node`.
pub(super) fn check_top(draft: &Draft<'_>, particle: Particle, node: Node<'_>, report: &mut Report) {
    if is_all(&draft.tables, particle) && particle.max != Some(1) {
        let message = format!("the content of {} is an xs:all, which cannot repeat", node.describe());
        report.error(node, "invalid-content-model", message);
    }
}
