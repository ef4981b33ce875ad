//! The pieces, legend, holes and grid of a diagram.

use std::collections::BTreeMap;

use super::text::escape;
use super::{command, list, unsupported};
use crate::Finding;
use crate::chess::catalogue::{Language, Walk, has_condition};
use crate::latex::words;
use crate::render::article::Twin;
use crate::render::diagram::{Cell, Diagram, Figure, Paint, Shape, Sprite};
use crate::render::prose::put;

/// The package names a file by one letter, and a longer board would not fit a page.
const LONGEST_SIDE: usize = 26;

/// Which figures stand for fairy pieces, and for how many kinds each.
pub(super) struct Figures(BTreeMap<String, usize>);

impl Figures {
    pub fn of(twin: &Twin) -> Self {
        let mut kinds = BTreeMap::new();
        for sprite in twin.legend.iter().filter_map(|entry| entry.sprites.first()) {
            let is_orthodox = sprite.shape.turn == 0 && sprite.shape.figure != Figure::Disc;
            *kinds.entry(figure(sprite.shape)).or_insert(usize::from(is_orthodox)) += 1;
        }
        Self(kinds)
    }

    /// Whether the figure alone tells the kind.
    pub fn is_clear(&self, shape: Shape) -> bool {
        self.0.get(&figure(shape)).is_none_or(|kinds| *kinds == 1)
    }
}

/// `wDU`. The letters are the package's own: `\DefinePieces` cannot give B another meaning than the pawn.
pub(super) fn name(sprite: Sprite) -> String {
    format!("{}{}", color(sprite.paint), figure(sprite.shape))
}

fn color(paint: Paint) -> char {
    match paint {
        Paint::White => 'w',
        Paint::Neutral => 'n',
        _ => 's',
    }
}

/// The font has only quarter turns.
fn figure(shape: Shape) -> String {
    let letter = match shape.figure {
        Figure::King => 'K',
        Figure::Queen => 'D',
        Figure::Rook => 'T',
        Figure::Bishop => 'L',
        Figure::Knight => 'S',
        Figure::Pawn => 'B',
        Figure::Disc => return "C".to_owned(),
    };
    let turn = match shape.turn {
        0 => "",
        1..135 => "R",
        135..=225 => "U",
        _ => "L",
    };
    format!("{letter}{turn}")
}

/// A number as TeX takes it for one argument.
fn number(value: usize) -> String {
    if value < 10 { value.to_string() } else { format!("{{{value}}}") }
}

/// Opens the environment, if the package can draw this board.
pub(super) fn begin(diagram: &Diagram) -> Result<String, Finding> {
    let (files, ranks) = (diagram.files.len(), diagram.ranks);
    let is_players =
        |paint| !matches!(paint, Paint::White | Paint::Black | Paint::Neutral | Paint::Colorless);
    match () {
        () if diagram.layers.len() > 1 => Err(unsupported("its board has more than two dimensions")),
        () if files.max(ranks) > LONGEST_SIDE => {
            Err(unsupported(&format!("its board has more than {LONGEST_SIDE} squares a side")))
        }
        () if diagram.men.iter().any(|man| is_players(man.sprite.paint)) => {
            Err(unsupported("it has the colours of four players"))
        }
        () if !diagram.walls.is_empty() => Err(unsupported("its board has walls")),
        () if diagram.is_standard() => Ok("\\begin{diagram}\n".to_owned()),
        () => Ok(format!("\\begin{{diagram}}[{files}x{ranks}]\n")),
    }
}

pub(super) fn write(out: &mut String, twin: &Twin, figures: &Figures, language: Language) {
    let diagram = &twin.diagram;
    let square = |cell: Cell| format!("{}{}", diagram.files[cell.file], number(cell.rank + 1));
    let kinds = diagram.men.chunk_by(|one, other| one.sprite == other.sprite);
    let kinds = kinds.map(|men| men.iter().fold(name(men[0].sprite), |word, man| word + &square(man.cell)));
    command(out, "pieces", &kinds.collect::<Vec<_>>().join(", "));
    // The package takes every disc for an imitator, and does not count it.
    for (paint, counter) in [(Paint::White, "white"), (Paint::Black, "black"), (Paint::Neutral, "neutral")] {
        let discs = diagram
            .men
            .iter()
            .filter(|man| (man.sprite.paint, man.sprite.shape.figure) == (paint, Figure::Disc));
        if let count @ 1.. = discs.count() {
            put!(out, "\\addtocounter{{cpd@{counter}Pieces}}{{{count}}}\n");
        }
    }
    let legend = twin.legend.iter().filter_map(|entry| {
        let shape = entry.sprites.first()?.shape;
        let colors: String = entry.sprites.iter().map(|sprite| color(sprite.paint)).collect();
        let (letters, english) = entry.name.split_once(" = ")?;
        let mut text = format!("{} ({})", words::piece_name(english, language), kind(letters, language));
        if !figures.is_clear(shape) {
            put!(&mut text, ": {}", entry.squares.join(", "));
        }
        Some(format!("{{{colors}}}{{{}}}{{{}}}", figure(shape), escape(&text)))
    });
    list(out, "piecedefs", legend);

    // The package only makes a hole white, which would hide half of them.
    let holes: Vec<_> = diagram.cells(0).filter(|cell| diagram.holes.contains(cell)).map(square).collect();
    command(out, "nofields", &holes.join(", "));
    command(out, "fieldframe", &holes.join(", "));
    command(
        out,
        "fieldtext",
        &holes.iter().map(|hole| format!("{{\\pkhole}}{hole}")).collect::<Vec<_>>().join(", "),
    );
    let lines = diagram.grid.iter().map(|line| {
        let way = if line.is_vertical { 'v' } else { 'h' };
        format!("{way}{}{}{}", number(line.file), number(line.rank), number(line.length))
    });
    match twin.conditions.iter().any(|condition| condition == "GridChess") {
        true => out.push_str("\\gridchess\n"),
        false => command(out, "gridlines", &lines.collect::<Vec<_>>().join(", ")),
    }
    for (condition, name) in words::BOARDS.iter().skip(1) {
        if has_condition(&twin.conditions, condition) {
            put!(out, "\\{name}\n");
        }
    }
}

/// The letters of a kind of piece in `language`.
pub(super) fn kind(english: &str, language: Language) -> String {
    let walk = Walk::known(english, Language::English).filter(|walk| walk.code() == english);
    walk.map_or_else(|| english.to_owned(), |walk| walk.code_in(language))
}
