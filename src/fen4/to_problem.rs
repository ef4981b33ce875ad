//! A position as a problem with one twin.

use super::{Board, COUNTED_CORNERS, Color, EMPTY_BRACES, FIELD_GROUP, Piece, Position, SIZE, TurnColor};
use crate::chess::catalogue::FEN4_PREFIX;
use crate::model::{
    self, Dimension, DimensionSize, Field, Operation, PieceColor, PieceKind, Piecedecl, Piecedecls, Pieces,
    Placement, Player, Problem, Seat, Setting, Side, State, Twin,
};
use crate::play::{Square, build};

pub(super) const KINDS: [(char, PieceKind); 6] = [
    ('K', PieceKind::King),
    ('Q', PieceKind::Queen),
    ('R', PieceKind::Rook),
    ('B', PieceKind::Bishop),
    ('N', PieceKind::Knight),
    ('P', PieceKind::Pawn),
];

impl TurnColor {
    pub(super) fn side(self) -> Side {
        match self {
            Self::Red | Self::Yellow => Side::White,
            Self::Blue | Self::Green => Side::Black,
        }
    }
}

impl From<TurnColor> for Player {
    fn from(player: TurnColor) -> Self {
        match player {
            TurnColor::Red => Self::Red,
            TurnColor::Blue => Self::Blue,
            TurnColor::Yellow => Self::Yellow,
            TurnColor::Green => Self::Green,
        }
    }
}

impl From<Player> for TurnColor {
    fn from(player: Player) -> Self {
        match player {
            Player::Red => Self::Red,
            Player::Blue => Self::Blue,
            Player::Yellow => Self::Yellow,
            Player::Green => Self::Green,
        }
    }
}

impl Board {
    /// This position as a problem with one twin, `a`. A piece's id is its cell and its square,
    /// such as `rKh1`. [`Board::from_problem`] gives the same board back.
    ///
    /// ```
    /// use problemkit::fen4::Board;
    ///
    /// let problem = Board::default().to_problem();
    /// assert!(problem.keys().piece_id("rKh1").is_some());
    /// assert_eq!(Board::from_problem(&problem, "a", None)?, Board::default());
    /// # Ok::<(), problemkit::Error>(())
    /// ```
    pub fn to_problem(&self) -> Problem {
        let (mut piecedecls, mut pieces) = (Piecedecls::default(), Pieces::default());
        for square in Position::all() {
            if let Piece::Normal(color, letter) = self[square] {
                let declared = declaration(format!("{}{square}", self[square]), color, letter);
                pieces
                    .placements
                    .push(Placement::Addition(build::addition(&declared.id, &model_square(square))));
                piecedecls.piecedecls.push(declared);
            }
        }
        let mut position = model::Position::new("pa", vec![Operation::Pieces(pieces)]);
        build::with_state(&mut position, self.state());
        let mut problem =
            build::problem(Some(piecedecls), vec![Twin { position: Some(position), ..Twin::new("a") }]);
        problem.board = Some(self.shape());
        let has_empty_braces = self.extra_options.keeps_braces && self.extra_options.is_empty();
        let spellings =
            [self.counts_corners().then_some(COUNTED_CORNERS), has_empty_braces.then_some(EMPTY_BRACES)];
        if spellings.iter().any(Option::is_some) {
            let member = |(name, value): (&str, &str)| (name.to_owned(), Some(value.to_owned()));
            problem.fields.push(Field::group(FIELD_GROUP, spellings.into_iter().flatten().map(member)));
        }
        problem
    }

    /// Whether this is the older dialect, which writes the missing corners as empty squares.
    fn counts_corners(&self) -> bool {
        Position::all().all(|square| {
            if square.is_corner() { self[square].is_empty() } else { self[square] != Piece::Hole }
        })
    }

    fn shape(&self) -> model::Board {
        let squares = |wanted: &dyn Fn(Position) -> bool| {
            let found = Position::all().filter(|square| wanted(*square));
            found.map(|square| model::Square::new(model_square(square).planes())).collect()
        };
        let counted = self.counts_corners();
        let size = DimensionSize::new(SIZE as u8).expect("14 is a size that the schema allows");
        model::Board {
            holes: squares(&|square| self[square] == Piece::Hole || (counted && square.is_corner())),
            walls: squares(&|square| self[square] == Piece::Wall),
            ..model::Board::new(vec![Dimension::new(size); 2])
        }
    }

    fn state(&self) -> State {
        let seat = |(index, player): (usize, TurnColor)| Seat {
            dead: self.dead[index].then_some(true),
            kingside: self.castling_king[index].then_some(true),
            queenside: self.castling_queen[index].then_some(true),
            points: Some(self.points[index]).filter(|points| *points > 0),
            ..Seat::new(player.into())
        };
        State {
            tomove: Some(self.turn.side()),
            turn: Some(self.turn.into()),
            halfmoves: Some(self.draw_ply as u64),
            seats: TurnColor::ALL.into_iter().enumerate().map(seat).collect(),
            settings: self
                .extra_options
                .iter()
                .map(|(name, value)| Setting::new(name, value.to_string()))
                .collect(),
            ..State::default()
        }
    }
}

fn declaration(id: String, color: Color, letter: char) -> Piecedecl {
    let (color, owner) = match color {
        Color::Turn(player) => (player.side().color(), Some(player)),
        Color::Dead(owner) => (PieceColor::Neutral, owner),
    };
    let kind = KINDS.iter().find(|(known, _)| *known == letter).map(|(_, kind)| *kind);
    let fairy = kind.is_none().then(|| format!("{FEN4_PREFIX}{letter}"));
    Piecedecl { kind, fairy, color: Some(color), player: owner.map(Player::from), ..Piecedecl::new(id) }
}

pub(super) fn model_square(square: Position) -> Square {
    Square::at(square.col as u8 + 1, square.row as u8 + 1)
}
