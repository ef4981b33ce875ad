//! Draws a diagram's squares and pieces.

use foldhash::HashSet;

use crate::render::diagram::{Cell, Diagram};
use crate::render::prose::{Escaped, put};

/// The side of a square. The page's script has the same number.
pub(super) const SQUARE: usize = 100;
/// The room around a layer, which holds its frame and coordinates.
pub(super) const MARGIN: usize = 50;
const LAYER_NAME: usize = 40;

/// Where a diagram's layers lie: in rows, as near to a square as they fit.
pub(in crate::render) struct Drawing<'a> {
    diagram: &'a Diagram,
    across: usize,
    layer_width: usize,
    layer_height: usize,
}

impl<'a> Drawing<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        let layers = diagram.layers.len();
        let name = if layers > 1 { LAYER_NAME } else { 0 };
        Self {
            diagram,
            across: layers.saturating_sub(1).isqrt() + 1,
            layer_width: diagram.files.len() * SQUARE + 2 * MARGIN,
            layer_height: diagram.ranks * SQUARE + 2 * MARGIN + name,
        }
    }

    pub fn width(&self) -> usize {
        self.across * self.layer_width
    }

    pub fn height(&self) -> usize {
        self.diagram.layers.len().div_ceil(self.across) * self.layer_height
    }

    /// The top left corner of a cell.
    pub fn corner(&self, cell: Cell) -> (usize, usize) {
        let left = cell.layer % self.across * self.layer_width + MARGIN;
        let bottom = (cell.layer / self.across + 1) * self.layer_height - MARGIN;
        (left + cell.file * SQUARE, bottom - (cell.rank + 1) * SQUARE)
    }

    /// The squares, walls, grid and frame.
    pub fn squares(&self, out: &mut String) {
        let Diagram { holes, walls, layers, .. } = self.diagram;
        let [mut dark, mut solid, mut crosses, mut frame] = [const { String::new() }; 4];
        let outside = self.holes_open_to_the_edge();
        for cell in (0..layers.len()).flat_map(|layer| self.diagram.cells(layer)) {
            let (x, y) = self.corner(cell);
            if holes.contains(&cell) {
                // An unpainted hole inside the board would look like a light square.
                if !outside.contains(&cell) {
                    put!(&mut crosses, "M{x} {y}l100 100m0-100-100 100");
                }
                continue;
            }
            if walls.contains(&cell) {
                put!(&mut solid, "M{x} {y}h100v100h-100z");
            } else if cell.is_dark() {
                put!(&mut dark, "M{x} {y}h100v100h-100z");
            }
            let sides = [(x, y, 'v'), (x + SQUARE, y, 'v'), (x, y + SQUARE, 'h'), (x, y, 'h')];
            for (beside, (x, y, direction)) in self.neighbours(cell).into_iter().zip(sides) {
                if beside.is_none_or(|beside| holes.contains(&beside)) {
                    put!(&mut frame, "M{x} {y}{direction}100");
                }
            }
        }
        let mut grid = String::new();
        for line in &self.diagram.grid {
            for layer in 0..layers.len() {
                let (left, top) = self.corner(Cell { layer, file: 0, rank: 0 });
                let (x, y) = (left + line.file * SQUARE, top + SQUARE - line.rank * SQUARE);
                put!(
                    &mut grid,
                    "M{x} {y}{}{}",
                    if line.is_vertical { "v-" } else { "h" },
                    line.length * SQUARE
                );
            }
        }
        let paths = [
            (dark, r##"fill="#c8c8c8""##),
            (solid, r##"fill="#3c3c3c""##),
            (crosses, r##"fill="none" stroke="#000" stroke-width="2""##),
            (grid, r##"fill="none" stroke="#000" stroke-width="5""##),
            (frame, r##"fill="none" stroke="#000" stroke-width="6" stroke-linecap="square""##),
        ];
        for (path, style) in paths.iter().filter(|(path, _)| !path.is_empty()) {
            put!(out, "<path {style} d=\"{path}\"/>\n");
        }
    }

    /// The names of files, ranks and layers.
    pub fn coordinates(&self, out: &mut String) {
        let Diagram { files, ranks, layers, .. } = self.diagram;
        out.push_str(r##"<g font-size="32" text-anchor="middle" fill="#555">"##);
        for (layer, name) in layers.iter().enumerate() {
            let (left, top) = self.corner(Cell { layer, file: 0, rank: ranks - 1 });
            for (file, name) in files.iter().enumerate() {
                let (x, y) = (left + file * SQUARE + 50, top + ranks * SQUARE + 36);
                put!(out, r#"<text x="{x}" y="{y}">{}</text>"#, Escaped(name));
            }
            for row in 0..*ranks {
                put!(
                    out,
                    r#"<text x="{}" y="{}">{}</text>"#,
                    left - 26,
                    top + row * SQUARE + 60,
                    ranks - row
                );
            }
            if layers.len() > 1 {
                let (x, y) = (left + files.len() * SQUARE / 2, top - 20);
                put!(out, r##"<text x="{x}" y="{y}" font-size="48" fill="#000">{}</text>"##, Escaped(name));
            }
        }
        out.push_str("</g>\n");
    }

    /// The pieces. `href` is the attribute's name: print software still needs `xlink:href`.
    pub fn pieces(&self, out: &mut String, href: &str) {
        for man in &self.diagram.men {
            let (x, y) = self.corner(man.cell);
            put!(out, "<use {href}=\"#{}\" x=\"{x}\" y=\"{y}\"/>\n", man.sprite);
        }
    }

    /// To the left, to the right, below and above.
    fn neighbours(&self, cell: Cell) -> [Option<Cell>; 4] {
        let Cell { file, rank, .. } = cell;
        [
            file.checked_sub(1).map(|file| Cell { file, ..cell }),
            (file + 1 < self.diagram.files.len()).then_some(Cell { file: file + 1, ..cell }),
            rank.checked_sub(1).map(|rank| Cell { rank, ..cell }),
            (rank + 1 < self.diagram.ranks).then_some(Cell { rank: rank + 1, ..cell }),
        ]
    }

    fn holes_open_to_the_edge(&self) -> HashSet<Cell> {
        let holes = &self.diagram.holes;
        let mut pending: Vec<_> =
            holes.iter().copied().filter(|hole| self.neighbours(*hole).contains(&None)).collect();
        let mut open = HashSet::default();
        while let Some(hole) = pending.pop() {
            if open.insert(hole) {
                pending
                    .extend(self.neighbours(hole).into_iter().flatten().filter(|cell| holes.contains(cell)));
            }
        }
        open
    }
}
