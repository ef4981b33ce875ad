//! A diagram in characters. Colour is optional: the letters alone identify each piece.

use foldhash::HashMap;

use super::{Ink, Terminal};
use crate::render::diagram::{Diagram, DrawnPiece, Paint};
use crate::render::prose::{columns, put};

const LIGHT_SQUARE: Ink = "38;5;94;48;5;187";
const DARK_SQUARE: Ink = "38;5;58;48;5;144";

impl Terminal<'_> {
    /// Writes each layer, and returns the columns at which the frame starts and ends.
    pub(super) fn board(&mut self, diagram: &Diagram) -> (usize, usize) {
        let men: HashMap<_, _> = diagram.men.iter().map(|man| (man.cell, (label(man), man))).collect();
        let labels = men.values().map(|(label, _)| label).chain(&diagram.files);
        let cell_width = labels.map(|label| columns(label)).fold(2, usize::max);
        let margin = diagram.ranks.to_string().len();
        let rule = "─".repeat(diagram.files.len() * (cell_width + 1));
        for (layer, name) in diagram.layers.iter().enumerate() {
            if diagram.layers.len() > 1 {
                put!(self.out, "{}{:margin$} {name}\n", if layer > 0 { "\n" } else { "" }, "");
            }
            put!(self.out, "{:margin$} ┌{rule}┐\n", "");
            for cell in diagram.cells(layer) {
                if cell.file == 0 {
                    put!(self.out, "{:>margin$} │", cell.rank + 1);
                }
                let square = if cell.is_dark() { DARK_SQUARE } else { LIGHT_SQUARE };
                let (label, ink) = match men.get(&cell) {
                    Some((label, man)) => (label.as_str(), ink(man.sprite.paint)),
                    None if diagram.holes.contains(&cell) => ("", ""),
                    None if diagram.walls.contains(&cell) => ("#", "38;5;250;48;5;240"),
                    None => (".", square),
                };
                self.inked(ink, &format!("{:1$}{label} ", "", cell_width - columns(label)));
                if cell.file + 1 == diagram.files.len() {
                    self.out.push_str("│\n");
                }
            }
            put!(self.out, "{:margin$} └{rule}┘\n{0:margin$} ", "");
            for name in &diagram.files {
                put!(self.out, " {name:>cell_width$}");
            }
            self.out.push('\n');
        }
        (margin + 1, margin + 3 + columns(&rule))
    }
}

/// As Popeye prints a piece, and with FEN4's letters for the four players.
fn label(man: &DrawnPiece) -> String {
    let sign = match man.sprite.paint {
        Paint::White => "",
        Paint::Black => "-",
        Paint::Neutral => "=",
        paint => paint.initial(),
    };
    format!("{sign}{}", man.letters)
}

/// Both colours are set, so that a piece reads the same on a light and a dark terminal.
fn ink(paint: Paint) -> Ink {
    match paint {
        Paint::White => "1;38;5;16;48;5;231",
        Paint::Black => "1;38;5;231;48;5;16",
        Paint::Neutral | Paint::Dead | Paint::Colorless => "1;38;5;16;48;5;247",
        Paint::Red => "1;38;5;231;48;5;160",
        Paint::Blue => "1;38;5;231;48;5;26",
        Paint::Yellow => "1;38;5;16;48;5;220",
        Paint::Green => "1;38;5;231;48;5;28",
    }
}
