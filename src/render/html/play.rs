//! A twin's pieces and moves, packed for the page's script. `board.js` unpacks them.

use std::collections::BTreeMap;
use std::fmt;

use super::definitions::Definitions;
use crate::render::article::Twin;
use crate::render::diagram::{Cell, Diagram, Sprite};
use crate::render::layout::{Phase, Token};
use crate::render::phrase::Phrase;

/// Numbers as the characters `?` to `~`, which need no escaping in an attribute. Each has five
/// bits, the lowest first, and a sixth that is set if the number goes on.
#[derive(Default)]
pub(super) struct Packed(String);

impl Packed {
    fn push(&mut self, mut number: u64) {
        while number >= 32 {
            self.0.push(char::from(b'?' + 32 + (number % 32) as u8));
            number /= 32;
        }
        self.0.push(char::from(b'?' + number as u8));
    }

    pub fn extend(&mut self, numbers: impl IntoIterator<Item = usize>) {
        numbers.into_iter().for_each(|number| self.push(number as u64));
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// In order:
/// - the board's number, and the diagram's squares;
/// - 0, or 1 and the squares that play starts with;
/// - the step that Forward leads to from the diagram, counted from 1, or 0;
/// - for each step, how far back its parent is or 0, its place among the twin's printed moves,
///   twice its number plus 1 if it opens that number, and its squares.
///
/// Squares are a count, and then for each its place in the board's geometry and its sprite.
pub(super) fn packed(twin: &Twin, phases: &[Phase], board: usize, definitions: &Definitions) -> Packed {
    let (files, ranks) = (twin.diagram.files.len(), twin.diagram.ranks);
    let squares = |out: &mut Packed, squares: &[(Cell, Option<Sprite>)]| {
        out.extend([squares.len()]);
        for &(Cell { layer, file, rank }, sprite) in squares {
            let place = ((layer + 1) * ranks - 1 - rank) * files + file;
            out.extend([place, definitions.sprite_number(sprite)]);
        }
    };
    let mut out = Packed::default();
    out.extend([board]);
    squares(&mut out, &occupied(&twin.diagram));
    out.push(twin.start.is_some().into());
    if let Some(start) = &twin.start {
        squares(&mut out, &occupied(start));
    }
    out.extend([phases.last().map_or(0, |phase| phase.first_step + 1)]);
    let steps = &twin.solution.steps;
    for (index, (step, place)) in steps.iter().zip(printed_places(steps.len(), phases)).enumerate() {
        out.extend([step.parent.map_or(0, |parent| index - parent), place]);
        out.push(step.number.saturating_mul(2) | u64::from(step.opens_number));
        squares(&mut out, &step.changes);
    }
    out
}

fn occupied(diagram: &Diagram) -> Vec<(Cell, Option<Sprite>)> {
    diagram.men.iter().map(|man| (man.cell, Some(man.sprite))).collect()
}

/// For each step, which of the printed moves stands for it.
fn printed_places(steps: usize, phases: &[Phase]) -> Vec<usize> {
    let tokens = phases.iter().flat_map(|phase| &phase.rows).flat_map(|row| &row.tokens);
    let moves = tokens.filter_map(|token| if let Token::Move(shown) = token { Some(shown) } else { None });
    let mut places = vec![0; steps];
    for (place, shown) in moves.enumerate() {
        shown.steps.iter().for_each(|step| places[*step] = place);
    }
    places
}

/// The notes on pieces, as JSON, by the steps that set them. `None` if there never are any.
pub(super) fn notes(twin: &Twin) -> Option<String> {
    let steps = twin.solution.steps.iter().enumerate();
    let notes: BTreeMap<_, _> =
        steps.filter_map(|(index, step)| Some((index, texts(step.piece_notes.as_ref()?)))).collect();
    notes.values().any(|notes| !notes.is_empty()).then(|| serde_json::to_string(&notes).unwrap_or_default())
}

fn texts(notes: &[Phrase]) -> Vec<&str> {
    notes.iter().map(Phrase::as_str).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_takes_a_character_for_each_five_bits() {
        for (number, expected) in [(0, "?"), (31, "^"), (32, "_@"), (1023, "~^"), (1024, "__@")] {
            let mut packed = Packed::default();
            packed.push(number);
            assert_eq!(packed.to_string(), expected);
        }
    }
}
