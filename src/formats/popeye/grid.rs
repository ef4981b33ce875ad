//! Tells the variant of Grid chess from the lines in a diagram, since the caption does not name it.

/// Whether a line runs along a side of each square, by file and rank from 0.
#[derive(Default)]
pub(super) struct Grid {
    pub left: [[bool; 8]; 8],
    pub below: [[bool; 8]; 8],
}

fn name((file, rank): (usize, usize)) -> String {
    format!("{}{}", &"abcdefgh"[file..=file], rank + 1)
}

fn squares() -> impl Iterator<Item = (usize, usize)> {
    (0..64).map(|index| (index / 8, index % 8))
}

impl Grid {
    /// The words that follow `GridChess` in an input. None for the usual grid, or if none is drawn.
    pub fn variant(&self) -> Option<String> {
        let is_regular = squares().all(|(file, rank)| {
            self.left[file][rank] == self.left[file][0] && self.below[file][rank] == self.below[0][rank]
        });
        if !is_regular {
            return Some(self.cells().unwrap_or_else(|| self.lines()));
        }
        let files = (1..8).zip('a'..).filter(|(file, _)| self.left[*file][0]);
        let ranks = (1..8).zip('1'..).filter(|(rank, _)| self.below[0][*rank]);
        let lines: String = files.chain(ranks).map(|(_, before)| before).collect();
        // Popeye 4.104 parts all ranks where it should shift them.
        Some(match lines.as_str() {
            "" | "bdf246" => return None,
            "aceg246" => "HorizontalShift".to_owned(),
            "bdf1357" | "bdf1234567" => "VerticalShift".to_owned(),
            "aceg1357" | "aceg1234567" => "DiagonalShift".to_owned(),
            _ => format!("Orthogonal {lines}"),
        })
    }

    /// The cells but the largest. None if a line ends inside a cell.
    fn cells(&self) -> Option<String> {
        // Each pair of neighbours, and whether a line parts them.
        let sideways = squares().filter(|(file, _)| *file > 0).map(|(x, y)| (8 * x + y, 8, self.left[x][y]));
        let down = squares().filter(|(_, rank)| *rank > 0).map(|(x, y)| (8 * x + y, 1, self.below[x][y]));
        let pairs: Vec<_> =
            sideways.chain(down).map(|(one, step, is_parted)| (one, one - step, is_parted)).collect();
        let mut cell_of: [usize; 64] = std::array::from_fn(|square| square);
        for (one, other, _) in pairs.iter().filter(|(.., is_parted)| !is_parted) {
            let (old, new) = (cell_of[*one], cell_of[*other]);
            cell_of = cell_of.map(|cell| if cell == old { new } else { cell });
        }
        if pairs.iter().any(|(one, other, is_parted)| *is_parted && cell_of[*one] == cell_of[*other]) {
            return None;
        }
        let cell = |wanted| {
            squares().zip(cell_of).filter(|(_, cell)| *cell == wanted).map(|(at, _)| name(at)).collect()
        };
        let mut cells: Vec<String> = (0..64).map(cell).filter(|cell: &String| !cell.is_empty()).collect();
        cells.sort_by_key(String::len);
        cells.pop();
        Some(format!("Irregular {}", cells.join(" ")))
    }

    /// Each line as its direction, the square at whose lower left corner it starts, and its length.
    fn lines(&self) -> String {
        let mut text = "Irregular GridLine".to_owned();
        for (x, y) in squares() {
            let up = (y..8).take_while(|rank| self.left[x][*rank]).count();
            let right = (x..8).take_while(|file| self.below[*file][y]).count();
            if up > 0 && (y == 0 || !self.left[x][y - 1]) {
                text += &format!(" v{}{up}", name((x, y)));
            }
            if right > 0 && (x == 0 || !self.below[x - 1][y]) {
                text += &format!(" h{}{right}", name((x, y)));
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_give_the_variant() {
        type Has = fn(usize, usize) -> bool;
        let cases: [(Has, Has, Option<&str>); 6] = [
            (|_, _| false, |_, _| false, None),
            (|x, _| x > 0 && x % 2 == 0, |_, y| y > 0 && y % 2 == 0, None),
            (|x, _| x % 2 == 1, |_, y| y > 0, Some("DiagonalShift")),
            (|x, _| x == 4, |_, y| y == 1, Some("Orthogonal d1")),
            (|x, y| x == 1 && y < 2, |x, y| x == 0 && y == 2, Some("Irregular a1a2")),
            (
                |x, y| x == 3 && (2..5).contains(&y),
                |x, y| x > 5 && y == 7,
                Some("Irregular GridLine vd33 hg82"),
            ),
        ];
        for (left, below, meant) in cases {
            let sides = |has: Has| std::array::from_fn(|x| std::array::from_fn(|y| has(x, y)));
            assert_eq!(Grid { left: sides(left), below: sides(below) }.variant().as_deref(), meant);
        }
    }
}
