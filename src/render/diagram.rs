//! A position reduced to what is drawn.

use std::fmt;

use foldhash::HashSet;

/// A square of the drawing, counted from 0 at a1 of the first layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Cell {
    pub layer: usize,
    pub file: usize,
    pub rank: usize,
}

/// One of the drawings in `figures.svg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Figure {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
    Disc,
}

impl Figure {
    pub fn name(self) -> &'static str {
        match self {
            Self::King => "king",
            Self::Queen => "queen",
            Self::Rook => "rook",
            Self::Bishop => "bishop",
            Self::Knight => "knight",
            Self::Pawn => "pawn",
            Self::Disc => "disc",
        }
    }
}

/// Whose piece it is, in the order of a piece count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Paint {
    White,
    Black,
    Neutral,
    Red,
    Blue,
    Yellow,
    Green,
    Dead,
    Colorless,
}

impl Paint {
    pub fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
            Self::Neutral => "neutral",
            Self::Red => "red",
            Self::Blue => "blue",
            Self::Yellow => "yellow",
            Self::Green => "green",
            Self::Dead => "dead",
            Self::Colorless => "colourless",
        }
    }

    /// The `w` of `wKe1`.
    pub fn initial(self) -> &'static str {
        match self {
            Self::Colorless => "",
            _ => &self.name()[..1],
        }
    }
}

/// A figure, turned clockwise by some degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Shape {
    pub figure: Figure,
    pub turn: u16,
}

/// The picture of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Sprite {
    pub paint: Paint,
    pub shape: Shape,
}

/// Its id in an SVG document.
impl fmt::Display for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.paint.name(), self.shape.figure.name())?;
        match self.shape.turn {
            0 => Ok(()),
            turn => write!(f, "-{turn}"),
        }
    }
}

/// A piece on its square.
#[derive(Clone, Debug)]
pub(super) struct DrawnPiece {
    pub cell: Cell,
    pub sprite: Sprite,
    /// Its kind in a text diagram: `K`, `G`, `LE`.
    pub letters: String,
}

/// A line of Grid chess. It runs up or to the right from the lower left corner of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GridLine {
    pub is_vertical: bool,
    pub file: usize,
    pub rank: usize,
    pub length: usize,
}

impl GridLine {
    /// The file and rank at whose lower left corner it ends.
    pub fn end(self) -> (usize, usize) {
        if self.is_vertical {
            (self.file, self.rank + self.length)
        } else {
            (self.file + self.length, self.rank)
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Diagram {
    /// The name of each file, from the left.
    pub files: Vec<String>,
    pub ranks: usize,
    /// The name of each layer. A flat board has one, and its name is not shown.
    pub layers: Vec<String>,
    pub holes: HashSet<Cell>,
    pub walls: HashSet<Cell>,
    pub grid: Vec<GridLine>,
    pub men: Vec<DrawnPiece>,
    /// The position in words, for those who cannot see it.
    pub description: String,
}

impl Diagram {
    /// Whether it has the size that problemists read without coordinates.
    pub fn is_standard(&self) -> bool {
        (self.files.len(), self.ranks, self.layers.len()) == (8, 8, 1)
    }

    /// The cells of one layer, in reading order.
    pub fn cells(&self, layer: usize) -> impl Iterator<Item = Cell> + use<> {
        let files = self.files.len();
        (0..self.ranks).rev().flat_map(move |rank| (0..files).map(move |file| Cell { layer, file, rank }))
    }
}

impl Cell {
    pub fn is_dark(self) -> bool {
        (self.file + self.rank).is_multiple_of(2)
    }
}
