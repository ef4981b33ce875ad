//! The operations that make one position out of another.

use smallvec::SmallVec;

use super::piece::PieceState;
use super::plan::{Arrival, Plan};
use super::position::first;
use super::{Board, Position, Square, Status, Undo, under};
use crate::model::{Axis, Operation, PieceColor, Pieces, Placement, Reflection, RotationAngle, Translation};
use crate::{Address, Finding};

/// Far above the rounding errors of a reflection, and far below half a square.
const TOLERANCE: f64 = 1e-6;

type Point = SmallVec<[f64; 4]>;

/// Takes a point, one coordinate for each dimension, to its image.
type Mapping = Box<dyn Fn(&mut [f64])>;

impl Position<'_> {
    /// Applies an operation, or leaves the position as it was. A fault's address is relative to
    /// the operation. An `aftermove` does nothing here, since only a `Play` can find its position.
    pub(crate) fn operate(&mut self, operation: &Operation) -> Result<Undo, Finding> {
        self.operate_or_faults(operation).map_err(first)
    }

    pub(super) fn operate_or_faults(&mut self, operation: &Operation) -> Result<Undo, Vec<Finding>> {
        let mapped = |mapping: Result<Mapping, Finding>| {
            let name = element_name(operation);
            mapping.and_then(|mapping| self.plan_mapping(name, &mapping)).map_err(|fault| vec![fault])
        };
        let (plan, status) = match operation {
            Operation::Pieces(pieces) => {
                (self.plan_pieces(pieces), Status { en_passant: None, ..self.status })
            }
            Operation::Rotation(by) => (mapped(rotation(&self.board, by.angle))?, Status::default()),
            Operation::Translation(by) => (mapped(translation(&self.board, by))?, Status::default()),
            Operation::Reflection(by) => (mapped(reflection(&self.board, by))?, Status::default()),
            Operation::Swapcolors(_) => (self.plan_color_swap(), Status::default()),
            Operation::Aftermove(_) => (Plan::new(self), self.status),
        };
        let undo = plan.finish(Arrival::Collides, "addition")?;
        self.men.commit(&undo.records, |record| &record.after);
        self.status = status;
        Ok(undo)
    }

    /// How much work an operation is beyond its own length, in the units of `Limits::replay_steps`.
    pub(super) fn steps_for(&self, operation: &Operation) -> usize {
        match operation {
            Operation::Pieces(_) | Operation::Aftermove(_) => 0,
            Operation::Rotation(_)
            | Operation::Translation(_)
            | Operation::Reflection(_)
            | Operation::Swapcolors(_) => self.men.list().len() * self.board.sizes().len().div_ceil(4),
        }
    }

    fn plan_pieces(&self, pieces: &Pieces) -> Plan<'_, '_> {
        let mut plan = Plan::new(self);
        let mut additions = 0;
        for (index, placement) in pieces.placements.iter().enumerate() {
            match placement {
                Placement::Addition(added) => {
                    plan.put(("addition", additions), &added.piece, &added.planes, added.kind, added.color);
                    additions += 1;
                }
                Placement::Removal(removed) => plan.remove(("removal", index - additions), &removed.piece),
            }
        }
        plan
    }

    fn plan_color_swap(&self) -> Plan<'_, '_> {
        let mut plan = Plan::new(self);
        for (piece, standing) in self.men.list() {
            if let Some(side) = standing.color.and_then(PieceColor::side) {
                plan.set(
                    *piece,
                    0,
                    Some(PieceState { color: Some(side.opponent().color()), ..standing.clone() }),
                );
            }
        }
        plan
    }

    fn plan_mapping(&self, name: &str, mapping: &Mapping) -> Result<Plan<'_, '_>, Finding> {
        let mut plan = Plan::new(self);
        for ((index, standing), piece) in self.men.list().iter().zip(self.pieces_unordered()) {
            let square = image(&self.board, &standing.square, mapping)
                .map_err(|place| Finding::error("off-board", format!("the {name} takes {piece} {place}")))?;
            plan.set(
                *index,
                0,
                Some(PieceState { cell: self.board.cell(&square), square, ..standing.clone() }),
            );
        }
        Ok(plan)
    }
}

pub(super) fn element_name(operation: &Operation) -> &'static str {
    match operation {
        Operation::Pieces(_) => "pieces",
        Operation::Rotation(_) => "rotation",
        Operation::Translation(_) => "translation",
        Operation::Reflection(_) => "reflection",
        Operation::Swapcolors(_) => "swapcolors",
        Operation::Aftermove(_) => "aftermove",
    }
}

/// Why the image of a square is no square.
enum Misfit {
    Outside,
    BetweenSquares,
    Obstacle(Square, &'static str),
}

/// The end of a sentence that starts "the rotation takes wKe1".
impl std::fmt::Display for Misfit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Outside => f.write_str("off the board"),
            Self::BetweenSquares => f.write_str("to a point between squares"),
            Self::Obstacle(square, obstacle) => write!(f, "to {square}, which is {obstacle}"),
        }
    }
}

/// The square that a mapping takes this one to.
fn image(board: &Board, square: &Square, mapping: &Mapping) -> Result<Square, Misfit> {
    let mapped = |arbitrary: fn(f64) -> f64| {
        let value = |(value, dim): (Option<u8>, u16)| value.map_or_else(|| arbitrary(dim.into()), f64::from);
        let mut point: Point = square.coordinates().zip(1..).map(value).collect();
        mapping(&mut point);
        point
    };
    // A coordinate of the image is arbitrary if it depends on an arbitrary one. So try two sets of
    // values for those, the second such that no two can cancel out, and see what differs.
    let point = mapped(|_| 0.0);
    let other = if square.is_exact() { point.clone() } else { mapped(f64::sin) };
    let mut coordinates = SmallVec::<[u8; 8]>::new();
    for ((&value, other), &size) in point.iter().zip(other).zip(board.sizes()) {
        coordinates.push(match value.round() {
            _ if (value - other).abs() > TOLERANCE => 0,
            whole if !(1.0..=f64::from(size)).contains(&whole) => return Err(Misfit::Outside),
            whole if (value - whole).abs() > TOLERANCE => return Err(Misfit::BetweenSquares),
            whole => whole as u8,
        });
    }
    let square = Square::new(&coordinates);
    match board.obstacle(&square) {
        Some(obstacle) => Err(Misfit::Obstacle(square, obstacle)),
        None => Ok(square),
    }
}

fn rotation(board: &Board, angle: RotationAngle) -> Result<Mapping, Finding> {
    let &[files, ranks, ..] = board.sizes() else {
        return Err(Finding::error("bad-planes", "a board of one dimension cannot be rotated"));
    };
    let [mid_file, mid_rank] = [files, ranks].map(|size| (f64::from(size) + 1.0) / 2.0);
    Ok(Box::new(move |point| {
        let (x, y) = (point[0] - mid_file, point[1] - mid_rank);
        let (x, y) = match angle {
            RotationAngle::V90 => (-y, x),
            RotationAngle::V180 => (-x, -y),
            RotationAngle::V270 => (y, -x),
        };
        (point[0], point[1]) = (x + mid_file, y + mid_rank);
    }))
}

fn translation(board: &Board, translation: &Translation) -> Result<Mapping, Finding> {
    let distances =
        board.by_dimension("plane", translation.planes.iter().map(|plane| (plane.dim, plane.value)))?;
    Ok(Box::new(move |point| {
        for (value, distance) in point.iter_mut().zip(&distances) {
            *value += f64::from(distance.unwrap_or(0));
        }
    }))
}

/// A dimension that the points do not name is left alone, as the third is in Alice chess.
fn reflection(board: &Board, reflection: &Reflection) -> Result<Mapping, Finding> {
    let address = |index| Address::root().child("axis", index);
    let read = |axis: &Axis, index| {
        let values = axis.coordinates.iter().map(|coordinate| (coordinate.dim, coordinate.value.to_f64()));
        board.by_dimension("coordinate", values).map_err(|fault| under(address(index), fault))
    };
    let Some(axis) = reflection.axes.first() else {
        return Err(Finding::error("missing-element", "the reflection has no axis"));
    };
    let origin = read(axis, 0)?;
    let mut direction: Point = origin.iter().map(|_| 0.0).collect();
    if let Some(second) = reflection.axes.get(1) {
        let fault = |message| Finding::error("bad-planes", message).at(address(1));
        for (step, ends) in direction.iter_mut().zip(origin.iter().zip(read(second, 1)?)) {
            match ends {
                (Some(from), Some(to)) => *step = to - from,
                (None, None) => {}
                _ => return Err(fault("the two points of a reflection must name the same dimensions")),
            }
        }
        let length = direction.iter().fold(0.0, |length: f64, step| length.hypot(*step));
        if length == 0.0 {
            return Err(fault("the two points of a reflection are the same, so they give no line"));
        }
        direction.iter_mut().for_each(|step| *step /= length);
    }
    Ok(Box::new(move |point| {
        let axes = || origin.iter().zip(&direction);
        let along: f64 =
            point.iter().zip(axes()).map(|(value, (from, step))| (value - from.unwrap_or(0.0)) * step).sum();
        for (value, (from, step)) in point.iter_mut().zip(axes()) {
            if let Some(from) = from {
                *value = 2.0 * (from + along * step) - *value;
            }
        }
    }))
}
