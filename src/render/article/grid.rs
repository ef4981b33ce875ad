//! The lines of Grid chess, in which each move must cross one.

use crate::chess::catalogue::name_of;
use crate::popeye::Square;
use crate::render::diagram::GridLine;

/// The lines that `conditions` put on a board, with the variants that Popeye has.
pub(super) fn lines(conditions: &[String], files: usize, ranks: usize) -> Vec<GridLine> {
    let is_grid = |text: &&String| {
        ["GridChess", "Grid", "ContactGridChess"].iter().any(|name| name.eq_ignore_ascii_case(name_of(text)))
    };
    let Some(condition) = conditions.iter().find(is_grid).map(|text| text.to_ascii_lowercase()) else {
        return Vec::new();
    };
    let words: Vec<_> = condition.split_whitespace().collect();
    let after = |word: &str| words.iter().position(|own| *own == word).map(|place| &words[place + 1..]);
    let shift = |name: &str| usize::from(after(name).or(after("diagonalshift")).is_some());
    let (across, up) = (shift("horizontalshift"), shift("verticalshift"));
    let cuts = after("orthogonal").and_then(|rest| rest.first());
    let irregular = after("irregular").map(|rest| {
        let mut cells = [[0; 8]; 8];
        for (number, squares) in (1..).zip(rest.iter().map_while(|word| Square::list(word))) {
            squares.iter().for_each(|it| cells[usize::from(it.file - 1)][usize::from(it.rank - 1)] = number);
        }
        cells
    });
    // Equal for two squares of one cell of the grid.
    let cell = |file: usize, rank: usize| match (&irregular, cuts) {
        (Some(cells), _) => (cells.get(file).and_then(|file| file.get(rank)).copied().unwrap_or(0), 0),
        (None, Some(cuts)) => {
            let passed = |first: u8, index: usize| {
                (first..first + 8).take(index).filter(|label| cuts.as_bytes().contains(label)).count()
            };
            (passed(b'a', file), passed(b'1', rank))
        }
        (None, None) => ((file + across) / 2, (rank + up) / 2),
    };
    let mut lines = Vec::new();
    for (file, rank) in (1..files).flat_map(|file| (0..ranks).map(move |rank| (file, rank))) {
        if cell(file - 1, rank) != cell(file, rank) {
            extend(&mut lines, GridLine { is_vertical: true, file, rank, length: 1 });
        }
    }
    for (file, rank) in (1..ranks).flat_map(|rank| (0..files).map(move |file| (file, rank))) {
        if cell(file, rank - 1) != cell(file, rank) {
            extend(&mut lines, GridLine { is_vertical: false, file, rank, length: 1 });
        }
    }
    lines.extend(after("gridline").unwrap_or_default().iter().map_while(|word| extra(word, files, ranks)));
    lines
}

/// Adds `line`, as a part of the last one if it starts where that ends.
fn extend(lines: &mut Vec<GridLine>, line: GridLine) {
    match lines.last_mut() {
        Some(last) if last.is_vertical == line.is_vertical && last.end() == (line.file, line.rank) => {
            last.length += line.length;
        }
        _ => lines.push(line),
    }
}

/// `ha24`: a horizontal line from the lower left corner of a2, four squares long.
fn extra(word: &str, files: usize, ranks: usize) -> Option<GridLine> {
    let &[way @ (b'h' | b'v'), file @ b'a'..=b'h', rank @ b'1'..=b'8', length @ b'1'..=b'9'] =
        word.as_bytes()
    else {
        return None;
    };
    let (is_vertical, file, rank) = (way == b'v', usize::from(file - b'a'), usize::from(rank - b'1'));
    let (across, up) = (files.checked_sub(file)?, ranks.checked_sub(rank)?);
    let length = usize::from(length - b'0').min(if is_vertical { up } else { across });
    Some(GridLine { is_vertical, file, rank, length })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_variant_has_its_lines() {
        let cases = [
            ("Circe", ""),
            ("GridChess", "v208 v408 v608 h028 h048 h068"),
            ("GridChess VerticalShift", "v208 v408 v608 h018 h038 h058 h078"),
            ("GridChess HorizontalShift", "v108 v308 v508 v708 h028 h048 h068"),
            ("GridChess DiagonalShift", "v108 v308 v508 v708 h018 h038 h058 h078"),
            ("GridChess Orthogonal d15", "v408 h018 h058"),
            ("GridChess Irregular a1b1 c1", "v201 v301 h013"),
            ("GridChess Irregular GridLine ha24 vc69", "h014 v253"),
        ];
        for (condition, expected) in cases {
            let spelt = lines(&[condition.to_owned()], 8, 8).into_iter().map(|line| {
                format!(
                    "{}{}{}{}",
                    if line.is_vertical { 'v' } else { 'h' },
                    line.file,
                    line.rank,
                    line.length
                )
            });
            assert_eq!(spelt.collect::<Vec<_>>().join(" "), expected, "{condition}");
        }
    }
}
