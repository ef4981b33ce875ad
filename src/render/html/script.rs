//! The data that the page's script steps through.

use serde::Serialize;

use crate::render::article::Twin;
use crate::render::diagram::{DrawnPiece, Sprite};
use crate::render::layout::{Phase, Token};
use crate::render::svg::Drawing;

/// A square's corner, and the sprite to show there.
type Change = (usize, usize, Option<String>);

/// The `Script` of `page.js`.
#[derive(Default, Serialize)]
pub(super) struct Script {
    steps: Vec<Step>,
    /// For each twin, where the right arrow leads from the diagram.
    openings: Vec<Option<usize>>,
    /// For each twin, the pieces that play starts with, if they are not those of its diagram.
    starts: Vec<Option<Vec<Change>>>,
    #[serde(skip)]
    buttons: usize,
}

#[derive(Serialize)]
struct Step {
    twin: usize,
    parent: Option<usize>,
    /// Counts the problem's move buttons in page order.
    button: usize,
    label: String,
    changes: Vec<Change>,
}

impl Script {
    /// Adds the next twin, whose moves the page shows as `phases`.
    pub fn add(&mut self, twin: &Twin, phases: &[Phase]) {
        let (first, drawing) = (self.steps.len(), Drawing::new(&twin.diagram));
        let change = |cell, sprite: Option<Sprite>| {
            let (x, y) = drawing.corner(cell);
            (x, y, sprite.map(|sprite| sprite.to_string()))
        };
        let placed = |man: &DrawnPiece| change(man.cell, Some(man.sprite));
        self.starts.push(twin.start.as_ref().map(|start| start.men.iter().map(placed).collect()));
        self.steps.extend(twin.solution.steps.iter().map(|step| {
            let changes = step.changes.iter().map(|&(cell, sprite)| change(cell, sprite));
            Step {
                twin: self.openings.len(),
                parent: step.parent.map(|parent| first + parent),
                button: 0,
                label: step.numbered(),
                changes: changes.collect(),
            }
        }));
        for token in phases.iter().flat_map(|phase| &phase.rows).flat_map(|row| &row.tokens) {
            if let Token::Move(shown) = token {
                shown.steps.iter().for_each(|step| self.steps[first + step].button = self.buttons);
                self.buttons += 1;
            }
        }
        self.openings.push(phases.last().map(|phase| first + phase.first_step));
    }

    /// JSON that cannot end its `script` element.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default().replace('<', "\\u003c")
    }
}
