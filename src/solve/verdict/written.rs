//! The solution that the author wrote, as a tree of patterns that a solver's moves fit or do not.

use foldhash::HashMap;

use crate::chess::{Destination, Ply, San};
use crate::model::{MoveType, PieceKind};
use crate::solve::demand::Demand;
use crate::solve::played::{Coordinates, Played, letter, orthodox_coordinates};
use crate::typed::outline::{Outlines, Sketch};
use crate::{Address, play};

/// What is said of a move. Whatever is `None` may be anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    piece: Option<String>,
    from: Coordinates,
    to: Coordinates,
    becomes: Option<String>,
    must_capture: bool,
    /// How it is printed, which tells apart the fairy moves that differ only in their effects.
    text: Option<String>,
}

fn allows<T: PartialEq>(said: &Option<T>, actual: &Option<T>) -> bool {
    said.is_none() || said == actual
}

impl Pattern {
    pub fn of(played: &Played) -> Self {
        let Played { from, to, becomes, text, .. } = played.clone();
        Self { from, to, becomes, text: Some(text), ..Self::default() }
    }

    fn of_sketch(Sketch { san, piece, promotion, .. }: &Sketch) -> Self {
        let San { file, rank, to, .. } = *san;
        let mut from = [file.map(|file| file.index() as u8 + 1), rank.map(|rank| rank.index() as u8 + 1)];
        let arrival = match to {
            Destination::Square(square) => orthodox_coordinates(square),
            Destination::File(file) => [Some(file.index() as u8 + 1), None],
            Destination::Castling { long } => {
                from[0] = Some(5);
                [Some(if long { 3 } else { 7 }), None]
            }
            Destination::Victim(_) | Destination::Anywhere => [None, None],
        };
        let orthodox = || (!san.is_any_move()).then(|| letter(san.piece.unwrap_or(PieceKind::Pawn)));
        Self {
            piece: piece.clone().or_else(orthodox),
            from,
            to: arrival,
            becomes: promotion.clone().or(san.promotion.map(letter)),
            must_capture: matches!(to, Destination::Victim(_)),
            text: None,
        }
    }

    pub fn fits(&self, played: &Played) -> bool {
        self.has_squares(played.from, played.to)
            && allows(&self.piece, &played.piece)
            && allows(&self.becomes, &played.becomes)
            && (played.is_capture || !self.must_capture)
    }

    /// Whether `played` has the very effects that were written.
    pub fn is_exactly(&self, played: &Played) -> bool {
        self.text.as_ref() == Some(&played.text)
    }

    /// The item whose move is the written one, or else the first that fits.
    pub fn best<'a, T>(&self, items: &'a [T], played: impl Fn(&'a T) -> &'a Played) -> Option<&'a T> {
        items.iter().filter(|item| self.fits(played(item))).min_by_key(|item| !self.is_exactly(played(item)))
    }

    /// A quick test that a move must pass if it is to [fit](Self::fits).
    pub fn may_be(&self, ply: Ply) -> bool {
        self.has_squares(orthodox_coordinates(ply.from), orthodox_coordinates(ply.to))
    }

    fn has_squares(&self, from: Coordinates, to: Coordinates) -> bool {
        let said = self.from.iter().chain(&self.to);
        said.zip(from.iter().chain(&to)).all(|(said, actual)| allows(said, actual))
    }

    /// Whether it is `S~` or `~`, which stands for several moves.
    pub fn is_random(&self) -> bool {
        self.to == [None, None] && !self.must_capture
    }
}

pub(super) struct Move {
    pub pattern: Pattern,
    pub r#type: MoveType,
    /// With its number: `1...Kd4`.
    pub name: String,
    pub address: Address,
    pub parent: Option<usize>,
    /// A note says that it, or a move before it, is a cook.
    pub is_cook: bool,
    note: String,
    children: Vec<usize>,
}

impl Move {
    /// Whether it is `played`, or has a note such as `{(S~)}` or `{(Sg5, Sf4)}` that adds that move of its piece.
    pub fn stands_for(&self, played: &Played) -> bool {
        let is_named = || match played.to {
            [Some(file), Some(rank)] => self.note.contains(&play::Square::at(file, rank).to_string()),
            _ => false,
        };
        self.pattern.fits(played)
            || self.pattern.from == played.from && (self.note.contains('~') || is_named())
    }
}

/// A move that is written twice at one place is here once.
#[derive(Default)]
pub(super) struct Written {
    pub moves: Vec<Move>,
    roots: Vec<usize>,
    known: HashMap<(Option<usize>, Pattern, MoveType), usize>,
    /// There is a text, of which no moves could be made.
    pub is_unread: bool,
}

fn names_cook(note: &str) -> bool {
    let is_cook =
        |word: &str| word == "NL" || ["cook", "cooks", "cooked"].contains(&word.to_lowercase().as_str());
    note.split(|c: char| !c.is_alphabetic()).any(is_cook)
}

impl Written {
    /// The twin's moves, or else its part of the `outlines`. Those that cannot be played are left out.
    pub fn of(demand: &Demand<'_>, outlines: Option<&Outlines>) -> Self {
        let (twin, mut written) = (demand.twin, Self::default());
        if let Some(outlines) = outlines {
            let mut indices = Vec::new();
            for sketch in outlines.of_twin(twin.id()) {
                let (pattern, parent) =
                    (Pattern::of_sketch(sketch), sketch.parent.map(|parent| indices[parent]));
                let (name, address) = (sketch.name.clone(), outlines.address.clone());
                indices.push(written.add(parent, pattern, sketch.r#type, name, address, ""));
            }
            return written;
        }
        written.is_unread =
            !twin.has_moves() && twin.model().solution.as_ref().is_some_and(|it| it.text.is_some());
        let (Some(mut walk), mut line) = (twin.has_moves().then(|| twin.walk().ok()).flatten(), Vec::new())
        else {
            return written;
        };
        while let Some(step) = walk.next_step() {
            let Ok(step) = step else { continue };
            let (played, model) = (Played::of_step(&step), step.model());
            let mut pattern = Pattern::of(&played);
            if step.node().is_random() {
                pattern.to = [None, None];
            }
            line.truncate(step.depth());
            let (name, address) = (played.to_string(), step.node().address());
            let note = model.text.as_deref().unwrap_or_default();
            line.push(written.add(line.last().copied(), pattern, model.r#type, name, address, note));
        }
        written
    }

    fn add(
        &mut self,
        parent: Option<usize>,
        pattern: Pattern,
        r#type: MoveType,
        name: String,
        address: Address,
        note: &str,
    ) -> usize {
        let next = self.moves.len();
        let index = *self.known.entry((parent, pattern.clone(), r#type)).or_insert(next);
        if index == next {
            let is_cook = names_cook(note) || parent.is_some_and(|parent| self.moves[parent].is_cook);
            parent.map_or(&mut self.roots, |parent| &mut self.moves[parent].children).push(index);
            self.moves.push(Move {
                pattern,
                r#type,
                name,
                address,
                parent,
                is_cook,
                note: note.to_owned(),
                children: Vec::new(),
            });
        }
        index
    }

    /// The moves of these types that follow a move, or the diagram.
    pub fn after(&self, parent: Option<usize>, types: &[MoveType]) -> Vec<usize> {
        let children = parent.map_or(&self.roots, |parent| &self.moves[parent].children);
        children.iter().copied().filter(|child| types.contains(&self.moves[*child].r#type)).collect()
    }

    /// How many refutations a try has at most, if there are tries.
    pub fn most_refutations(&self) -> Option<usize> {
        let tries = self.after(None, &[MoveType::Try]).into_iter();
        tries.map(|index| self.after(Some(index), &[MoveType::Refutation]).len()).max()
    }
}
