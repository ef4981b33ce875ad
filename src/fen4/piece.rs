//! Players, cells and squares.

use std::fmt::{self, Write};
use std::str::FromStr;

use xsdkit_runtime::diagnostics::quoted;

use super::{ParseError, SIZE};

/// One of the four players, in the order of play.
///
/// ```
/// use problemkit::fen4::{Board, TurnColor};
///
/// assert_eq!(TurnColor::Green.next(), TurnColor::Red);
/// assert!(Board::default().castling_king[usize::from(TurnColor::Blue)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TurnColor {
    /// Starts on rank 1.
    Red,
    /// Starts on the a-file.
    Blue,
    /// Starts on rank 14.
    Yellow,
    /// Starts on the n-file.
    Green,
}

impl TurnColor {
    /// The players in the order of play, which is also that of a board's lists.
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Yellow, Self::Green];

    /// The next player clockwise, living or dead.
    #[must_use]
    pub fn next(self) -> Self {
        Self::ALL[(usize::from(self) + 1) % 4]
    }

    fn letter(self) -> char {
        ['r', 'b', 'y', 'g'][usize::from(self)]
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|player| player.letter() == letter)
    }
}

/// The player's index in a board's lists.
impl From<TurnColor> for usize {
    fn from(player: TurnColor) -> Self {
        player as Self
    }
}

/// `R`, `B`, `Y` or `G`.
impl fmt::Display for TurnColor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter().to_ascii_uppercase())
    }
}

/// Whose a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// A living piece of this player.
    Turn(TurnColor),
    /// A dead piece, and its former owner if the position records one.
    Dead(Option<TurnColor>),
}

impl Color {
    /// Whether the piece is dead.
    pub fn is_dead(self) -> bool {
        matches!(self, Self::Dead(_))
    }
}

/// A piece's prefix: `r`, `d` or `dr`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(player) => f.write_char(player.letter()),
            Self::Dead(None) => f.write_char('d'),
            Self::Dead(Some(player)) => write!(f, "d{}", player.letter()),
        }
    }
}

/// What is in a cell of the board.
///
/// ```
/// use problemkit::fen4::{Color, Piece, TurnColor};
///
/// assert_eq!("drδ".parse(), Ok(Piece::Normal(Color::Dead(Some(TurnColor::Red)), 'δ')));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// An empty square.
    #[default]
    Empty,
    /// A wall, written `X`.
    Wall,
    /// No square at all, written `x`.
    Hole,
    /// A piece and its letter: `K`, `Q`, `R`, `B`, `N`, `P`, or any other for a fairy piece.
    Normal(Color, char),
}

impl Piece {
    /// Whether this is a piece, living or dead.
    pub fn is_piece(&self) -> bool {
        matches!(self, Self::Normal(..))
    }

    /// Whether this is an empty square.
    pub fn is_empty(&self) -> bool {
        *self == Self::Empty
    }
}

/// Whether `letter` can name a kind of piece without being taken for punctuation.
pub(super) fn is_piece_letter(letter: char) -> bool {
    !(letter.is_whitespace() || letter.is_control() || ",/-{}\"'\u{FFFD}".contains(letter))
}

impl FromStr for Piece {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut letters = text.chars();
        let piece = |color, letter| is_piece_letter(letter).then_some(Self::Normal(color, letter));
        let read = match [letters.next(), letters.next(), letters.next(), letters.next()] {
            [Some('X'), None, ..] => Some(Self::Wall),
            [Some('x'), None, ..] => Some(Self::Hole),
            [Some('d'), Some(letter), None, _] => piece(Color::Dead(None), letter),
            [Some('d'), Some(owner), Some(letter), None] => {
                TurnColor::from_letter(owner).and_then(|owner| piece(Color::Dead(Some(owner)), letter))
            }
            [Some(owner), Some(letter), None, _] => {
                TurnColor::from_letter(owner).and_then(|owner| piece(Color::Turn(owner), letter))
            }
            _ => None,
        };
        read.ok_or_else(|| {
            let expected = "a piece (r, b, y, g or d, and one character), X or x";
            ParseError::new(format!("{} is not {expected}", quoted(text)), 0..text.len())
        })
    }
}

/// The cell as FEN4 writes it; nothing for an empty square.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Wall => f.write_char('X'),
            Self::Hole => f.write_char('x'),
            Self::Normal(color, letter) => write!(f, "{color}{letter}"),
        }
    }
}

/// A square, from `a1` to `n14`.
///
/// ```
/// use problemkit::fen4::Position;
///
/// assert_eq!("h14".parse(), Ok(Position { row: 13, col: 7 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The rank, from 0.
    pub row: usize,
    /// The file, from 0.
    pub col: usize,
}

impl Position {
    /// Every square, in the order that FEN4 writes them.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..SIZE).rev().flat_map(|row| (0..SIZE).map(move |col| Self { row, col }))
    }

    pub(super) fn is_corner(self) -> bool {
        [self.row, self.col].iter().all(|line| !(3..SIZE - 3).contains(line))
    }
}

/// From a row and a column.
impl From<(usize, usize)> for Position {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

/// The row and the column.
impl From<Position> for (usize, usize) {
    fn from(square: Position) -> Self {
        (square.row, square.col)
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let square = match text.as_bytes() {
            [file @ b'a'..=b'n', b'1'..=b'9', ..] => (text[1..].parse().ok())
                .filter(|rank| *rank <= SIZE)
                .map(|rank: usize| Self { row: rank - 1, col: usize::from(file - b'a') }),
            _ => None,
        };
        square.ok_or_else(|| {
            ParseError::new(format!("{} is not a square from a1 to n14", quoted(text)), 0..text.len())
        })
    }
}

/// As `h14`. A file past `z` is written `?`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", ('a'..='z').nth(self.col).unwrap_or('?'), self.row.saturating_add(1))
    }
}
