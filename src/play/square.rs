use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::sync::Arc;

use crate::chess::{self, File, Rank};
use crate::model::Plane;

const INLINE: usize = 6;

/// Where a piece stands: one coordinate for each dimension, counted from 1.
///
/// After a random move, some or all of the coordinates are arbitrary.
///
/// ```
/// use problemkit::play::Square;
///
/// assert_eq!(Square::parse("c5"), Some(Square::at(3, 5)));
/// assert_eq!(Square::new(&[5, 0]).to_string(), "e?");
/// assert_eq!(Square::new(&[1, 1, 5]).to_string(), "a1:5");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Square(Coordinates);

/// Squares are copied on every move, so the usual ones stay off the heap.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Coordinates {
    Few(u8, [u8; INLINE]),
    Many(Arc<Vec<u8>>),
}

impl Square {
    /// The square with these coordinates, the file first. 0 stands for an arbitrary one.
    pub fn new(coordinates: &[u8]) -> Self {
        if coordinates.len() > INLINE {
            return Self(Coordinates::Many(Arc::new(coordinates.to_vec())));
        }
        let few = std::array::from_fn(|dim| coordinates.get(dim).copied().unwrap_or(0));
        Self(Coordinates::Few(coordinates.len() as u8, few))
    }

    /// A square of a flat board.
    pub fn at(file: u8, rank: u8) -> Self {
        Self::new(&[file, rank])
    }

    /// Reads the name of a square of a flat board, such as `e4` or `n14`.
    pub fn parse(name: &str) -> Option<Self> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_lowercase())?);
        let file =
            letters.bytes().try_fold(0u8, |file, c| file.checked_mul(26)?.checked_add(c - b'a' + 1))?;
        let rank = digits.parse().ok().filter(|_| !digits.starts_with(['+', '0']))?;
        (file > 0).then(|| Self::at(file, rank))
    }

    /// The coordinate in dimension `dim`, unless it is arbitrary. Dimension 1 is the file.
    pub fn coordinate(&self, dim: usize) -> Option<u8> {
        self.raw().get(dim.checked_sub(1)?).copied().filter(|&value| value != 0)
    }

    /// Each coordinate in turn, with `None` for an arbitrary one.
    pub fn coordinates(&self) -> impl ExactSizeIterator<Item = Option<u8>> + '_ {
        self.raw().iter().map(|&value| (value != 0).then_some(value))
    }

    /// The file, from 1, unless it is arbitrary.
    pub fn file(&self) -> Option<u8> {
        self.coordinate(1)
    }

    /// The rank, from 1, unless it is arbitrary.
    pub fn rank(&self) -> Option<u8> {
        self.coordinate(2)
    }

    /// Whether no coordinate is arbitrary.
    pub fn is_exact(&self) -> bool {
        self.raw().iter().all(|&value| value != 0)
    }

    /// The planes of a change or an addition that takes a piece here.
    pub fn planes(&self) -> Vec<Plane> {
        if let [file @ 1..=u8::MAX, rank @ 1..=u8::MAX] = *self.raw() {
            return vec![Plane::new(1, file.into()), Plane::new(2, rank.into())];
        }
        let known = (1..=u8::MAX).zip(self.raw()).filter(|(_, value)| **value != 0);
        let planes: Vec<_> = known.map(|(dim, &value)| Plane::new(dim, value.into())).collect();
        if planes.is_empty() { vec![Plane::new(0, 0)] } else { planes }
    }

    /// The same square, if it is one of the board of 8 by 8.
    pub(crate) fn orthodox(&self) -> Option<chess::Square> {
        let Coordinates::Few(2, [file, rank, ..]) = self.0 else { return None };
        let index = |coordinate| usize::from(coordinate).wrapping_sub(1);
        Some(chess::Square::new(File::new(index(file))?, Rank::new(index(rank))?))
    }

    pub(super) fn raw(&self) -> &[u8] {
        match &self.0 {
            Coordinates::Few(count, few) => &few[..usize::from(*count)],
            Coordinates::Many(many) => many,
        }
    }
}

impl From<chess::Square> for Square {
    fn from(square: chess::Square) -> Self {
        Self::at(square.file().index() as u8 + 1, square.rank().index() as u8 + 1)
    }
}

/// The letters of a file, counted from 1: `a` to `z`, then `aa`, `ab` and so on.
pub(crate) fn file_name(file: u8) -> String {
    let (first, last) = (file.saturating_sub(1) / 26, file.saturating_sub(1) % 26);
    first.checked_sub(1).into_iter().chain([last]).map(|letter| char::from(b'a' + letter)).collect()
}

/// By file, then by rank, and so on.
impl Ord for Square {
    fn cmp(&self, other: &Self) -> Ordering {
        self.raw().cmp(other.raw())
    }
}

impl PartialOrd for Square {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `e4`, with each further coordinate after a colon, `?` for an arbitrary one, and `~` if all are.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [file @ 1..=26, rank @ 1..=9] = *self.raw() {
            f.write_char(char::from(b'a' + file - 1))?;
            return f.write_char(char::from(b'0' + rank));
        }
        if self.coordinates().all(|value| value.is_none()) {
            return f.write_str("~");
        }
        for (dim, value) in self.coordinates().enumerate() {
            let separator = if dim > 1 { ":" } else { "" };
            match value {
                None => write!(f, "{separator}?")?,
                Some(file) if dim == 0 => f.write_str(&file_name(file))?,
                Some(value) => write!(f, "{separator}{value}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flat_square_reads_back_from_its_name() {
        for square in (1..=255).flat_map(|file| [1, 10, 255].map(|rank| Square::at(file, rank))) {
            assert_eq!(Square::parse(&square.to_string()), Some(square));
        }
        for bad in ["", "e", "4", "e0", "e04", "e+4", "E4", "e256", "zz1", "e4x", "é4"] {
            assert_eq!(Square::parse(bad), None, "{bad}");
        }
    }

    #[test]
    fn names_show_arbitrary_and_further_coordinates() {
        let cases: [(&[u8], &str); 5] = [
            (&[27, 12], "aa12"),
            (&[0, 4], "?4"),
            (&[0, 0, 0], "~"),
            (&[2, 0, 4], "b?:4"),
            (&[1, 2, 3, 4, 5, 6, 7, 0], "a2:3:4:5:6:7:?"),
        ];
        for (coordinates, name) in cases {
            assert_eq!(Square::new(coordinates).to_string(), name);
        }
    }
}
