//! The pieces of the problem being built, and the position that they stand in.

use foldhash::HashMap;

use crate::Finding;
use crate::model::{self, Dimension, DimensionSize};
use crate::play::{self, Board, Limits, Piece, Position, Snapshot};
use crate::popeye::{Fault, PieceSpec, Square, Walk};

/// Where a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Off,
    /// An invisible piece may be on any square.
    Anywhere,
    /// A square, and which of Alice's boards it is on, from 1.
    On(Square, u8),
}

impl Place {
    pub fn square(self) -> Option<Square> {
        match self {
            Self::On(square, _) => Some(square),
            Self::Off | Self::Anywhere => None,
        }
    }

    pub fn board(self) -> u8 {
        match self {
            Self::On(_, board) => board,
            Self::Off | Self::Anywhere => 1,
        }
    }
}

/// A piece as it now is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Man {
    pub id: String,
    pub spec: PieceSpec,
    pub place: Place,
}

impl Man {
    fn of(piece: Piece<'_>) -> Option<Self> {
        let place = match Square::of(piece.square()) {
            Some(square) => Place::On(square, piece.square().coordinate(3).unwrap_or(1)),
            None => Place::Anywhere,
        };
        Some(Self { id: piece.id().to_owned(), spec: PieceSpec::of(&piece)?, place })
    }
}

pub(super) struct Draft {
    pub position: Position<'static>,
    /// Without any twin's holes.
    board: Board,
    pub is_alice: bool,
    /// Pieces that enter during the play. Every line uses the same ones.
    spares: HashMap<(PieceSpec, Option<String>), Vec<String>>,
}

impl Draft {
    pub fn new(is_alice: bool, limits: &Limits) -> Result<Self, Fault> {
        let board = Board::new(alice_board().filter(|_| is_alice).as_ref(), limits)
            .map_err(|finding| Fault { finding, span: 0..0 })?;
        Ok(Self { position: Position::draft(board.clone()), board, is_alice, spares: HashMap::default() })
    }

    pub fn model_board(&self) -> Option<model::Board> {
        alice_board().filter(|_| self.is_alice)
    }

    pub fn restore(&mut self, pieces: &Snapshot) {
        self.position.clear();
        self.position.set_board(self.board.clone());
        self.position.restore(pieces);
    }

    /// Follows a [`restore`](Self::restore), which leaves a board without holes.
    pub fn cut_holes(&mut self, holes: &[model::Square]) -> Result<(), Finding> {
        if !holes.is_empty() {
            self.position.set_board(self.board.with_holes(holes)?);
        }
        Ok(())
    }

    /// The move layer's name for a place on the board.
    pub fn locate(&self, place: Place) -> play::Square {
        let coordinates = place.square().map_or([0; 3], |square| [square.file, square.rank, place.board()]);
        play::Square::new(&coordinates[..2 + usize::from(self.is_alice)])
    }

    fn places(&self, square: Square) -> impl Iterator<Item = play::Square> {
        (1..=1 + u8::from(self.is_alice)).map(move |board| self.locate(Place::On(square, board)))
    }

    pub fn on_all_boards(&self, square: Square) -> Vec<model::Square> {
        self.places(square).map(|square| model::Square::new(square.planes())).collect()
    }

    /// Popeye never has two pieces on one square, even on Alice's two boards.
    pub fn at(&self, square: Square) -> Option<Man> {
        self.places(square).find_map(|square| Man::of(self.position.piece_at(&square)?))
    }

    pub fn men(&self, walk: Walk) -> Vec<Man> {
        let has_walk = |piece: &Piece<'_>| {
            piece.kind() == walk.kind() && piece.fairy().is_none_or(|code| code == walk.code())
        };
        self.position.pieces().filter(has_walk).filter_map(Man::of).collect()
    }

    pub fn declare(&mut self, spec: PieceSpec, place: Place, continues: Option<&str>) -> String {
        let mut declaration =
            place.square().map_or_else(|| spec.declaration(""), |square| spec.declaration(square));
        declaration.continues = continues.map(str::to_owned);
        self.position.declare(declaration)
    }

    /// The piece that is the `nth` of its spec to enter in one line of play.
    pub fn spare(&mut self, spec: PieceSpec, place: Place, continues: Option<&str>, nth: usize) -> String {
        let key = (spec, continues.map(str::to_owned));
        if let Some(id) = self.spares.get(&key).and_then(|ids| ids.get(nth)) {
            return id.clone();
        }
        let id = self.declare(spec, place, continues);
        self.spares.entry(key).or_default().push(id.clone());
        id
    }
}

fn alice_board() -> Option<model::Board> {
    let dimensions = [8, 8, 2].into_iter().map(|size| DimensionSize::new(size).ok().map(Dimension::new));
    Some(model::Board::new(dimensions.collect::<Option<_>>()?))
}
