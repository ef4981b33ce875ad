//! Finds the commands that take one diagram to another.

use super::unsupported;
use crate::Finding;
use crate::model::{Operation, Reflection, Translation};
use crate::play::Position;
use crate::popeye::twinning::Mirror;
use crate::popeye::{Command, PieceSpec, Placed, Properties, Square, Walk};

/// A position, as far as Popeye can hold it.
#[derive(Clone, Default)]
pub(super) struct Diagram {
    men: Vec<Man>,
    pub imitators: Vec<Square>,
    pub invisibles: u8,
}

#[derive(Clone, PartialEq)]
struct Man {
    id: String,
    continues: Option<String>,
    spec: PieceSpec,
    square: Square,
}

impl Diagram {
    pub fn of(position: &Position<'_>) -> Result<Self, Finding> {
        let mut diagram = Self::default();
        for piece in position.pieces() {
            let cannot = |why: &str| {
                unsupported(format!(
                    "Popeye cannot be told of the piece {}: {why}",
                    xsdkit_runtime::diagnostics::quoted(piece.id())
                ))
            };
            let spec = PieceSpec::of(&piece).filter(|_| piece.player().is_none());
            let mut spec =
                spec.ok_or_else(|| cannot("it has no code for its kind, or no word for a property"))?;
            match (spec.walk, Square::of(piece.square())) {
                (Walk::INVISIBLE, None) if diagram.invisibles < u8::MAX => diagram.invisibles += 1,
                (Walk::IMITATOR, Some(square)) => diagram.imitators.push(square),
                (_, Some(square)) if spec.color.is_some() && spec.walk != Walk::INVISIBLE => {
                    if diagram.is_occupied(square) {
                        return Err(cannot("another stands on that square of the other board"));
                    }
                    if piece.square().coordinate(3) == Some(2) {
                        spec.properties = spec.properties.with(Properties::ALICE_B);
                    }
                    let continues = piece.declaration().continues.clone();
                    diagram.men.push(Man { id: piece.id().to_owned(), continues, spec, square });
                }
                _ => return Err(cannot("its square or its colour is not known")),
            }
        }
        diagram.imitators.sort();
        Ok(diagram)
    }

    pub fn placed(&self) -> Vec<Placed> {
        self.men.iter().map(Man::placed).collect()
    }

    pub fn is_occupied(&self, square: Square) -> bool {
        self.men.iter().any(|man| man.square == square)
    }

    fn shows(&self, spec: PieceSpec, square: Square) -> bool {
        self.men.iter().any(|man| (man.spec, man.square) == (spec, square))
    }

    pub fn has_exactly(&self, pieces: &[Placed]) -> bool {
        self.men.len() == pieces.len() && pieces.iter().all(|piece| self.shows(piece.spec, piece.square))
    }
}

impl Man {
    fn placed(&self) -> Placed {
        Placed { spec: self.spec, square: self.square, span: 0..0 }
    }
}

/// One command or a few for each operation. None if Popeye has nothing like one of them.
pub(super) fn commands_for(
    operations: &[Operation],
    mut position: Position<'_>,
) -> Result<Option<Vec<Command>>, Finding> {
    let mut commands = Vec::new();
    for operation in operations {
        let command = match operation {
            Operation::Pieces(_) => {
                let before = Diagram::of(&position)?;
                position.operate(operation)?;
                commands.extend(commands_between(&before, &Diagram::of(&position)?));
                continue;
            }
            Operation::Rotation(rotation) => Some(Command::Rotate(rotation.angle)),
            Operation::Translation(translation) => shift(translation),
            Operation::Reflection(reflection) => mirror(reflection).map(Command::Mirror),
            Operation::Swapcolors(_) => Some(Command::SwapColors),
            Operation::Aftermove(_) => None,
        };
        let Some(command) = command else { return Ok(None) };
        position.operate(operation)?;
        commands.push(command);
    }
    Ok(Some(commands))
}

fn shift(translation: &Translation) -> Option<Command> {
    let along = |dim: u8| {
        translation.planes.iter().find(|plane| plane.dim == dim).map_or(0, |plane| plane.value.clamp(-8, 8))
    };
    let (files, ranks) = (along(1), along(2));
    let (file, rank) = (1.max(1 - files), 1.max(1 - ranks));
    (along(3) == 0)
        .then_some(Command::Shift(Square::new(file, rank)?, Square::new(file + files, rank + ranks)?))
}

fn mirror(reflection: &Reflection) -> Option<Mirror> {
    let matches = |mirror: &Mirror| {
        reflection.axes.len() == 2
            && reflection.axes.iter().zip(mirror.axis).all(|(axis, point)| {
                let given =
                    axis.coordinates.iter().map(|coordinate| (coordinate.dim, coordinate.value.as_str()));
                given.eq((1..).zip(point))
            })
    };
    Mirror::ALL.into_iter().find(matches)
}

pub(super) fn commands_between(before: &Diagram, after: &Diagram) -> Vec<Command> {
    let invisibles = (before.invisibles != after.invisibles).then_some(Command::Invisibles(after.invisibles));
    invisibles.into_iter().chain(visible_changes(before, after)).collect()
}

fn visible_changes(before: &Diagram, after: &Diagram) -> Vec<Command> {
    let gone: Vec<_> = before.men.iter().filter(|man| !after.men.contains(man)).collect();
    let come: Vec<_> = after.men.iter().filter(|man| !before.men.contains(man)).collect();
    let origin =
        |new: &Man| gone.iter().find(|old| (&old.id, old.spec) == (&new.id, new.spec)).map(|old| old.square);
    match (come.as_slice(), gone.len()) {
        ([man], 1 | 2)
            if let Some(from) = origin(man)
                && gone.iter().all(|old| [from, man.square].contains(&old.square)) =>
        {
            return vec![Command::Move(from, man.square)];
        }
        ([one, other], 2) if (origin(one), origin(other)) == (Some(other.square), Some(one.square)) => {
            return vec![Command::Exchange(other.square, one.square)];
        }
        _ => {}
    }
    if let Some(command) = substitution(&gone, &come, after) {
        return vec![command];
    }
    let emptied: Vec<_> =
        gone.iter().map(|man| man.square).filter(|square| !after.is_occupied(*square)).collect();
    let added: Vec<_> =
        come.iter().filter(|man| !before.shows(man.spec, man.square)).map(|man| man.placed()).collect();
    let commands = [
        (!emptied.is_empty()).then_some(Command::Remove(emptied)),
        (!added.is_empty()).then_some(Command::Add(added)),
    ];
    commands.into_iter().flatten().collect()
}

fn substitution(gone: &[&Man], come: &[&Man], after: &Diagram) -> Option<Command> {
    let (old_walk, new_walk) = (gone.first()?.spec.walk, come.first()?.spec.walk);
    let has_successor = |old: &&Man| {
        let is_same_piece = |new: &Man| new.id == old.id || new.continues.as_ref() == Some(&old.id);
        let spec = PieceSpec { walk: new_walk, ..old.spec };
        old.spec.walk == old_walk
            && come.iter().any(|new| is_same_piece(new) && (new.spec, new.square) == (spec, old.square))
    };
    let takes_all = after.men.iter().all(|man| man.spec.walk != old_walk);
    (gone.len() == come.len() && takes_all && gone.iter().all(has_successor))
        .then_some(Command::Substitute(old_walk, new_walk))
}
