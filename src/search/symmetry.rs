//! The ways in which one diagram can be laid on another.

use std::fmt;

/// A file and a rank, counted from 0, or the step between two squares.
pub(super) type Point = (i16, i16);

/// One of the eight symmetries of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// The board as it is.
    Identity,
    /// Left and right change places. Pawns allow only this one.
    LeftRight,
    /// Top and bottom change places.
    TopBottom,
    /// A half turn.
    HalfTurn,
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn anticlockwise.
    Anticlockwise,
    /// The reflection in the diagonal from a1 to h8.
    Diagonal,
    /// The reflection in the diagonal from a8 to h1.
    Antidiagonal,
}

impl Symmetry {
    pub(super) const ALL: &[Self] = &[
        Self::Identity,
        Self::LeftRight,
        Self::TopBottom,
        Self::HalfTurn,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::Diagonal,
        Self::Antidiagonal,
    ];
    pub(super) const MIRRORS: &[Self] = &[Self::Identity, Self::LeftRight];

    /// `last` is the board's top right square.
    pub(super) fn apply(self, (x, y): Point, last: Point) -> Point {
        let (from_right, from_top) = (last.0 - x, last.1 - y);
        match self {
            Self::Identity => (x, y),
            Self::LeftRight => (from_right, y),
            Self::TopBottom => (x, from_top),
            Self::HalfTurn => (from_right, from_top),
            Self::Clockwise => (y, from_right),
            Self::Anticlockwise => (from_top, x),
            Self::Diagonal => (y, x),
            Self::Antidiagonal => (from_top, from_right),
        }
    }

    /// A name that stays the same in later releases, such as `left-right`.
    pub fn as_str(self) -> &'static str {
        self.words().0
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Identity => ("identity", "the same"),
            Self::LeftRight => ("left-right", "mirrored left to right"),
            Self::TopBottom => ("top-bottom", "mirrored top to bottom"),
            Self::HalfTurn => ("half-turn", "turned by 180°"),
            Self::Clockwise => ("clockwise", "turned clockwise"),
            Self::Anticlockwise => ("anticlockwise", "turned anticlockwise"),
            Self::Diagonal => ("diagonal", "mirrored in a1-h8"),
            Self::Antidiagonal => ("antidiagonal", "mirrored in a8-h1"),
        }
    }
}

/// What takes one diagram to another: a symmetry, and then a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Relation {
    /// It is applied first.
    pub symmetry: Symmetry,
    /// Files to the right and ranks upwards.
    pub shift: (i16, i16),
}

impl Relation {
    /// `same`, `shifted`, `mirrored` for left to right, or `symmetric` for any other symmetry.
    pub fn kind(self) -> &'static str {
        match (self.symmetry, self.shift) {
            (Symmetry::Identity, (0, 0)) => "same",
            (Symmetry::Identity, _) => "shifted",
            (Symmetry::LeftRight, _) => "mirrored",
            _ => "symmetric",
        }
    }

    pub(super) fn apply(self, point: Point, last: Point) -> Point {
        let (x, y) = self.symmetry.apply(point, last);
        (x + self.shift.0, y + self.shift.1)
    }

    /// The plainer of two relations has the lower rank.
    pub(super) fn rank(self) -> (usize, i16) {
        (self.symmetry as usize, self.shift.0.abs() + self.shift.1.abs())
    }
}

/// As in `mirrored left to right, and shifted 1 right and 2 down`.
impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = |by: i16, forward, back| {
            (by != 0).then(|| format!("{} {}", by.abs(), if by > 0 { forward } else { back }))
        };
        let steps = [step(self.shift.0, "right", "left"), step(self.shift.1, "up", "down")];
        let shift = steps.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        match (self.symmetry, shift.is_empty()) {
            (symmetry, true) => f.write_str(symmetry.words().1),
            (Symmetry::Identity, false) => write!(f, "shifted {shift}"),
            (symmetry, false) => write!(f, "{}, and shifted {shift}", symmetry.words().1),
        }
    }
}
