use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};
use xsdkit_runtime::diagnostics::limit_reached;

use super::{Limits, Square, under};
use crate::model::{self, Plane};
use crate::{Address, Finding};

/// A plane names its dimension in one byte.
const MOST_DIMENSIONS: usize = u8::MAX as usize;

/// The shape of a board: its size in each dimension, its holes and its walls.
///
/// The default is the plain board of 8 by 8. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    shape: Arc<Shape>,
    pub(super) twin_holes: Option<Arc<BTreeSet<Square>>>,
}

#[derive(Debug, PartialEq, Eq)]
struct Shape {
    sizes: SmallVec<[u8; 8]>,
    holes: BTreeSet<Square>,
    walls: BTreeSet<Square>,
}

impl Default for Board {
    fn default() -> Self {
        Self::shaped(smallvec![8, 8], BTreeSet::new(), BTreeSet::new())
    }
}

impl Board {
    fn shaped(sizes: SmallVec<[u8; 8]>, holes: BTreeSet<Square>, walls: BTreeSet<Square>) -> Self {
        Self { shape: Arc::new(Shape { sizes, holes, walls }), twin_holes: None }
    }

    /// The board that a problem declares, or its first fault.
    pub(crate) fn new(declared: Option<&model::Board>, limits: &Limits) -> Result<Self, Finding> {
        let mut faults = Vec::new();
        let board = Self::resolve(declared, limits, &mut faults)?;
        faults.into_iter().next().map_or(Ok(board), Err)
    }

    /// Leaves out each hole or wall that is at fault, and adds it to `faults`.
    pub(super) fn resolve(
        declared: Option<&model::Board>,
        limits: &Limits,
        faults: &mut Vec<Finding>,
    ) -> Result<Self, Finding> {
        let Some(declared) = declared else { return Ok(Self::default()) };
        let address = || Address::root().child("board", 0);
        let sizes: SmallVec<_> = declared.dimensions.iter().map(|dimension| dimension.size.get()).collect();
        if sizes.is_empty() {
            return Err(Finding::error("missing-element", "the board has no dimension").at(address()));
        }
        if sizes.len() > MOST_DIMENSIONS {
            let message = format!("the board has more than {MOST_DIMENSIONS} dimensions");
            return Err(Finding::error("limit", message).at(address()));
        }
        let most = limits.board_size.min(u32::MAX as usize);
        let squares = sizes.iter().try_fold(1usize, |squares, &size| squares.checked_mul(usize::from(size)));
        if squares.is_none_or(|squares| squares > most) {
            return Err(limit_reached("the number of squares", "board_size", most).at(address()));
        }
        let bare = Self::shaped(sizes.clone(), BTreeSet::new(), BTreeSet::new());
        let holes = bare.exact_squares(&declared.holes, |index| address().child("hole", index), faults);
        let walls = bare.exact_squares(&declared.walls, |index| address().child("wall", index), faults);
        Ok(Self::shaped(sizes, holes, walls))
    }

    /// This board with the holes of one twin. A fault's address is relative to its `conditions`.
    pub(crate) fn with_holes(&self, holes: &[model::Square]) -> Result<Self, Finding> {
        let mut faults = Vec::new();
        let holes = self.exact_squares(holes, |index| Address::root().child("hole", index), &mut faults);
        let twin_holes = (!holes.is_empty()).then(|| Arc::new(holes));
        faults.into_iter().next().map_or(Ok(Self { shape: self.shape.clone(), twin_holes }), Err)
    }

    fn exact_squares(
        &self,
        squares: &[model::Square],
        address: impl Fn(usize) -> Address,
        faults: &mut Vec<Finding>,
    ) -> BTreeSet<Square> {
        let exact = |square: Square| match square.is_exact() {
            true => Ok(square),
            false => Err(Finding::error("bad-planes", "a hole or wall needs a plane for each dimension")),
        };
        let read = squares.iter().map(|square| self.within_bounds(&square.planes).and_then(exact));
        read.enumerate()
            .filter_map(|(index, read)| read.map_err(|fault| faults.push(under(address(index), fault))).ok())
            .collect()
    }

    /// How many squares the board has in each dimension: first the files, then the ranks.
    pub fn sizes(&self) -> &[u8] {
        &self.shape.sizes
    }

    /// Whether the square is missing from the board, in all twins or in this one.
    pub fn is_hole(&self, square: &Square) -> bool {
        self.shape.holes.contains(square)
            || self.twin_holes.as_ref().is_some_and(|holes| holes.contains(square))
    }

    /// Whether the square is a wall.
    pub fn is_wall(&self, square: &Square) -> bool {
        self.shape.walls.contains(square)
    }

    /// Every hole, in order.
    pub fn holes(&self) -> Vec<Square> {
        match &self.twin_holes {
            Some(holes) => self.shape.holes.union(holes).cloned().collect(),
            None => self.shape.holes.iter().cloned().collect(),
        }
    }

    /// Every wall, in order.
    pub fn walls(&self) -> Vec<Square> {
        self.shape.walls.iter().cloned().collect()
    }

    /// Whether this is the orthodox board: 8 by 8, without holes or walls.
    pub fn is_plain(&self) -> bool {
        self.sizes() == [8, 8] && !self.has_obstacles()
    }

    fn has_obstacles(&self) -> bool {
        !self.shape.holes.is_empty() || !self.shape.walls.is_empty() || self.twin_holes.is_some()
    }

    /// A number that no other square has, if the square is exact and within bounds.
    pub(super) fn cell(&self, square: &Square) -> Option<u32> {
        let (coordinates, sizes) = (square.raw(), self.sizes());
        let fold = |cell: u32, (&value, &size): (&u8, &u8)| {
            (1..=size).contains(&value).then(|| cell * u32::from(size) + u32::from(value - 1))
        };
        coordinates.iter().zip(sizes).try_fold(0, fold).filter(|_| coordinates.len() == sizes.len())
    }

    /// The square that `planes` name, if a piece may stand there.
    pub(super) fn square(&self, planes: &[Plane]) -> Result<Square, Finding> {
        let square = self.within_bounds(planes)?;
        match self.obstacle(&square) {
            Some(obstacle) => Err(Finding::error("off-board", format!("{square} is {obstacle}"))),
            None => Ok(square),
        }
    }

    pub(super) fn obstacle(&self, square: &Square) -> Option<&'static str> {
        match self.has_obstacles() {
            true if self.is_hole(square) => Some("a hole"),
            true if self.is_wall(square) => Some("a wall"),
            _ => None,
        }
    }

    /// A square with every coordinate arbitrary.
    pub(super) fn anywhere(&self) -> Square {
        Square::new(&vec![0; self.sizes().len()])
    }

    fn within_bounds(&self, planes: &[Plane]) -> Result<Square, Finding> {
        let fits = |plane: &Plane, size: u8| (1..=i32::from(size)).contains(&plane.value);
        match (planes, self.sizes()) {
            ([file, rank], &[files, ranks])
                if (file.dim, rank.dim) == (1, 2) && fits(file, files) && fits(rank, ranks) =>
            {
                return Ok(Square::at(file.value as u8, rank.value as u8));
            }
            ([only], _) if (only.dim, only.value) == (0, 0) => return Ok(self.anywhere()),
            _ => {}
        }
        let values = self.by_dimension("plane", planes.iter().map(|plane| (plane.dim, plane)))?;
        let mut coordinates = SmallVec::<[u8; 8]>::new();
        for (plane, &size) in values.into_iter().zip(self.sizes()) {
            match plane {
                Some(plane) if !fits(plane, size) => return Err(outside(plane, size)),
                _ => coordinates.push(plane.map_or(0, |plane| plane.value as u8)),
            }
        }
        Ok(Square::new(&coordinates))
    }

    /// Sorts the values of the children called `element` into one place for each dimension.
    pub(super) fn by_dimension<T: Copy>(
        &self,
        element: &'static str,
        values: impl Iterator<Item = (u8, T)>,
    ) -> Result<SmallVec<[Option<T>; 4]>, Finding> {
        let count = self.sizes().len();
        let mut sorted: SmallVec<[_; 4]> = smallvec![None; count];
        for (index, (dim, value)) in values.enumerate() {
            let fault = |message: String| {
                Finding::error("bad-planes", message)
                    .at(Address::root().child(element, index).attribute("dim"))
            };
            match usize::from(dim).checked_sub(1).map(|dim| sorted.get_mut(dim)) {
                Some(Some(place @ None)) => *place = Some(value),
                Some(Some(Some(_))) => return Err(fault(format!("dimension {dim} is given twice"))),
                Some(None) => return Err(fault(format!("the board has no dimension {dim}, only {count}"))),
                None => {
                    let help = "a wholly random move has just one plane, with dim 0 and value 0";
                    return Err(fault("dimension 0 cannot be used here".into()).with_help(help));
                }
            }
        }
        Ok(sorted)
    }
}

fn outside(plane: &Plane, size: u8) -> Finding {
    let Plane { dim, value, .. } = *plane;
    let message = match dim {
        1 => format!("file {value} is off the board, which has the files 1 to {size}"),
        2 => format!("rank {value} is off the board, which has the ranks 1 to {size}"),
        _ => format!("{value} is off the board, whose dimension {dim} runs from 1 to {size}"),
    };
    Finding::error("off-board", message)
}
