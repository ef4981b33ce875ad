//! Turns a diagram, and each command of a twin, into an operation on a position.

use std::ops::Range;

use super::draft::{Draft, Man, Place};
use crate::model::{
    Axis, Coordinate, Operation, Pieces, Placement, Plane, Reflection, Removal, Rotation, RotationAngle,
    Swapcolors, Translation,
};
use crate::play::build;
use crate::popeye::conditions::squares_of;
use crate::popeye::twinning::Mirror;
use crate::popeye::{Command, Fault, PieceSpec, Placed, Properties, Spanned, Square, Squares, Walk};

impl Draft {
    /// Puts a diagram on the empty board.
    pub fn set_up(
        &mut self,
        pieces: &[Placed],
        imitators: &[Square],
        invisibles: u8,
    ) -> Result<Operation, Fault> {
        let mut placements = self.add(pieces);
        placements.extend(self.place_imitators(imitators));
        placements.extend(self.place_invisibles(invisibles));
        let span = pieces.first().map_or(0..0, |piece| piece.span.clone());
        self.operate(Operation::Pieces(Pieces { placements }), span)
    }

    /// Carries out a twin's command. None if it leaves the pieces alone.
    pub fn obey(&mut self, command: &Spanned<Command>) -> Result<Option<Operation>, Fault> {
        let man = |square: &Square| {
            let man = self.at(*square).filter(|man| man.spec.walk != Walk::IMITATOR);
            man.ok_or_else(|| {
                Fault::error("wrong-piece", format!("there is no piece on {square}"), command.span.clone())
            })
        };
        let pieces =
            |placements: Vec<_>| (!placements.is_empty()).then_some(Operation::Pieces(Pieces { placements }));
        let operation = match &command.value {
            Command::Move(from, to) => {
                let replaced = man(to).ok().filter(|_| from != to).map(|man| removal(&man));
                pieces(replaced.into_iter().chain([self.moved(&man(from)?, *to)]).collect())
            }
            Command::Exchange(one, other) => {
                let (one, other) = (one.min(other), one.max(other));
                pieces(vec![self.moved(&man(one)?, *other), self.moved(&man(other)?, *one)])
            }
            Command::Remove(squares) => {
                pieces(squares.iter().map(|square| Ok(removal(&man(square)?))).collect::<Result<_, _>>()?)
            }
            Command::Add(added) => pieces(self.add(added)),
            Command::Invisibles(count) => pieces(self.place_invisibles(*count)),
            Command::Substitute(old, new) => pieces(self.substitute(*old, *new)),
            Command::Conditions(conditions) => {
                pieces(self.place_imitators(&squares_of(conditions, "Imitator")))
            }
            Command::Rotate(angle) => Some(Operation::Rotation(Rotation::new(*angle))),
            Command::Mirror(mirror) => reflection(mirror).map(Operation::Reflection),
            Command::Shift(from, to) => {
                let steps = [(1, from.file, to.file), (2, from.rank, to.rank)];
                let planes = steps.map(|(dim, from, to)| Plane::new(dim, i32::from(to) - i32::from(from)));
                Some(Operation::Translation(Translation::new(planes.to_vec())))
            }
            Command::SwapColors => Some(Operation::Swapcolors(Swapcolors::default())),
            Command::Stipulation(_) => None,
        };
        operation.map(|operation| self.operate(operation, command.span.clone())).transpose()
    }

    fn operate(&mut self, operation: Operation, span: Range<usize>) -> Result<Operation, Fault> {
        self.position.operate(&operation).map_err(|finding| Fault { finding, span })?;
        Ok(operation)
    }

    fn add(&mut self, pieces: &[Placed]) -> Vec<Placement> {
        let mut taken = Squares::default();
        let mut pieces: Vec<_> = pieces.iter().rev().filter(|piece| taken.insert(piece.square)).collect();
        pieces.reverse();
        let mut placements: Vec<_> =
            pieces.iter().filter_map(|piece| self.at(piece.square)).map(|man| removal(&man)).collect();
        placements.reserve(pieces.len());
        self.position.reserve(pieces.len());
        for Placed { spec, square, .. } in pieces {
            let board = 1 + u8::from(spec.properties.meets(Properties::ALICE_B));
            let spec = PieceSpec { properties: spec.properties.without(Properties::ALICE), ..*spec };
            placements.push(self.enter(spec.normalized(), Place::On(*square, board), None));
        }
        placements
    }

    fn substitute(&mut self, old: Walk, new: Walk) -> Vec<Placement> {
        let mut placements = Vec::new();
        for man in self.men(old) {
            if new.kind().is_some() {
                let mut addition = build::addition(&man.id, &self.locate(man.place));
                (addition.kind, addition.color) = (new.kind(), man.spec.color);
                placements.push(Placement::Addition(addition));
            } else {
                placements.push(removal(&man));
                placements.push(self.enter(PieceSpec { walk: new, ..man.spec }, man.place, Some(&man.id)));
            }
        }
        placements
    }

    /// Leaves imitators on `squares`, and nowhere else.
    fn place_imitators(&mut self, squares: &[Square]) -> Vec<Placement> {
        let mut free: Vec<_> = squares.to_vec();
        free.sort();
        let mut old = self.men(Walk::IMITATOR);
        old.retain(|man| free.extract_if(.., |square| man.place.square() == Some(*square)).count() == 0);
        let mut old = old.into_iter();
        let mut placements = Vec::new();
        for square in free {
            placements.push(match old.next() {
                Some(man) => self.moved(&man, square),
                None => self.enter(PieceSpec::plain(None, Walk::IMITATOR), Place::On(square, 1), None),
            });
        }
        placements.extend(old.map(|man| removal(&man)));
        placements
    }

    fn place_invisibles(&mut self, count: u8) -> Vec<Placement> {
        let (old, count) = (self.men(Walk::INVISIBLE), usize::from(count));
        let new = (old.len()..count)
            .map(|_| self.enter(PieceSpec::plain(None, Walk::INVISIBLE), Place::Anywhere, None));
        old.iter().skip(count).map(removal).chain(new).collect()
    }

    fn enter(&mut self, spec: PieceSpec, place: Place, continues: Option<&str>) -> Placement {
        let id = self.declare(spec, place, continues);
        Placement::Addition(build::addition(id, &self.locate(place)))
    }

    fn moved(&self, man: &Man, to: Square) -> Placement {
        Placement::Addition(build::addition(&man.id, &self.locate(Place::On(to, man.place.board()))))
    }
}

fn removal(man: &Man) -> Placement {
    Placement::Removal(Removal::new(man.id.clone()))
}

fn reflection(mirror: &Mirror) -> Option<Reflection> {
    let point = |point: &[&str; 2]| {
        let coordinates =
            (1..).zip(point).map(|(dim, value)| Some(Coordinate::new(dim, value.parse().ok()?)));
        Some(Axis::new(coordinates.collect::<Option<_>>()?))
    };
    Some(Reflection::new(mirror.axis.iter().map(point).collect::<Option<_>>()?))
}

/// Where a command that moves the whole board takes a square. Other commands leave it.
pub(crate) fn moved_by(command: &Command, square: Square) -> Option<Square> {
    let (file, rank) = (i32::from(square.file), i32::from(square.rank));
    let (file, rank) = match command {
        Command::Rotate(RotationAngle::V90) => (9 - rank, file),
        Command::Rotate(RotationAngle::V180) => (9 - file, 9 - rank),
        Command::Rotate(RotationAngle::V270) => (rank, 9 - file),
        Command::Mirror(mirror) => {
            let images = [(9 - file, rank), (file, 9 - rank), (9 - rank, 9 - file), (rank, file)];
            images[Mirror::ALL.iter().position(|known| known == mirror)?]
        }
        Command::Shift(from, to) => (
            file + i32::from(to.file) - i32::from(from.file),
            rank + i32::from(to.rank) - i32::from(from.rank),
        ),
        _ => (file, rank),
    };
    Square::new(file, rank)
}

/// Holes turn with the board, give way to pieces, and go when the conditions are replaced.
pub(in crate::popeye) fn holes_after(command: &Command, holes: &[Square]) -> Vec<Square> {
    let is_filled = |hole: &Square| match command {
        Command::Move(_, to) => to == hole,
        Command::Add(pieces) => pieces.iter().any(|piece| piece.square == *hole),
        _ => false,
    };
    let mut holes = match command {
        Command::Conditions(conditions) => squares_of(conditions, "Hole"),
        _ => {
            holes.iter().filter(|hole| !is_filled(hole)).filter_map(|hole| moved_by(command, *hole)).collect()
        }
    };
    holes.sort();
    holes
}
