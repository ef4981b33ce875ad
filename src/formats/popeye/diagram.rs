//! Reads the board that an output draws.

use xsdkit_runtime::diagnostics::quoted;

use super::grid::Grid;
use crate::model::PieceColor;
use crate::popeye::{Fault, Language, PieceSpec, Placed, Square, Walk};

/// Two borders, eight ranks, and the lines between them.
pub(super) const HEIGHT: usize = 19;
const CELL: usize = 4;

#[derive(Default)]
pub(super) struct Diagram {
    pub pieces: Vec<Placed>,
    pub imitators: Vec<Square>,
    pub holes: Vec<Square>,
    pub grid: Grid,
}

pub(super) fn is_border(line: &str) -> bool {
    line.trim_start().starts_with("+---a---b---c---")
}

impl Diagram {
    /// `lines` start with the upper border, and each comes with where it begins.
    pub fn parse(lines: &[(usize, &str)], language: Language) -> Result<Self, Fault> {
        let whole = |&(at, line): &(usize, &str)| at..at + line.len();
        let top = lines.first().copied().unwrap_or_default();
        if !lines.get(HEIGHT - 1).is_some_and(|(_, line)| is_border(line)) {
            let fault = Fault::syntax(format!("this diagram does not end after {HEIGHT} lines"), whole(&top));
            return Err(fault.with_help("give it as Popeye printed it, with no line added or left out"));
        }
        let margin = top.1.len() - top.1.trim_start().len();
        let mut diagram = Self::default();
        for (rank, pair) in (1..=8).rev().zip(lines[2..].chunks(2)) {
            let ((at, line), (_, below)) = (pair[0], pair[1]);
            let digit = char::from(b'0' + rank);
            let is_rank = |row: &&str| {
                row.is_ascii() && row.len() == 8 * CELL + 5 && row.starts_with(digit) && row.ends_with(digit)
            };
            if line.get(margin..).filter(is_rank).is_none() {
                let fault = Fault::syntax(
                    format!("expected rank {rank} of the diagram, in cells {CELL} wide"),
                    whole(&pair[0]),
                );
                return Err(fault.with_help("keep the spaces as Popeye printed them"));
            }
            for file in 1..=8 {
                let start = margin + 2 + CELL * usize::from(file - 1);
                let home = below.get(start..start + CELL).unwrap_or_default();
                let (x, y) = ((start - margin) / CELL, usize::from(digit as u8 - b'1'));
                diagram.grid.left[x][y] = line[start..].starts_with('|');
                diagram.grid.below[x][y] = home.contains('-');
                diagram.read_cell(
                    &line[start..start + CELL],
                    home,
                    Square { file, rank },
                    at + start,
                    language,
                )?;
            }
        }
        Ok(diagram)
    }

    /// `below` is the cell under it, where a hunter has its second half.
    fn read_cell(
        &mut self,
        cell: &str,
        below: &str,
        square: Square,
        at: usize,
        language: Language,
    ) -> Result<(), Fault> {
        // Grid chess draws its lines in the gaps.
        let text = cell.trim_matches([' ', '|']);
        match text {
            "" => self.holes.push(square),
            "." => {}
            "I" => self.imitators.push(square),
            _ => {
                let (color, code) = match text.split_at(1) {
                    ("-", code) => (PieceColor::Black, code),
                    ("=", code) => (PieceColor::Neutral, code),
                    _ => (PieceColor::White, text),
                };
                let home = if code.ends_with('/') { below.trim_matches([' ', '|', '-']) } else { "" };
                let span = at..at + CELL;
                let walk = Walk::parse(&format!("{code}{home}"), language).ok_or_else(|| {
                    Fault::syntax(format!("{} is no piece in {language:?}", quoted(text)), span.clone())
                })?;
                self.pieces.push(Placed { spec: PieceSpec::plain(Some(color), walk), square, span });
            }
        }
        Ok(())
    }
}
