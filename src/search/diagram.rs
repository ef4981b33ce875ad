//! A twin's pieces as plain values, which can be turned, shifted and compared.

use std::borrow::Cow;
use std::fmt;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use xsdkit_runtime::diagnostics::printable;

use super::symmetry::{Point, Symmetry};
use crate::Finding;
use crate::chess::catalogue::{Language, Walk};
use crate::model::{PieceColor, PieceKind, TwinType};
use crate::play::{Piece, Play, ResolvedTwin, Square, build, stipulation};

/// Comparing two diagrams costs the product of their pieces.
const MOST_PIECES: usize = 256;

/// What a piece is, wherever it stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    pub color: Option<PieceColor>,
    /// Popeye's English code.
    pub code: Cow<'static, str>,
}

impl Kind {
    pub fn of(piece: Piece) -> Self {
        let code = match piece.kind() {
            Some(PieceKind::King) => "K".into(),
            Some(PieceKind::Queen) => "Q".into(),
            Some(PieceKind::Rook) => "R".into(),
            Some(PieceKind::Bishop) => "B".into(),
            Some(PieceKind::Knight) => "S".into(),
            Some(PieceKind::Pawn) => "P".into(),
            None => piece.fairy().unwrap_or("?").to_uppercase().into(),
        };
        Self { color: piece.color(), code }
    }

    pub fn is_pawn(&self) -> bool {
        match &*self.code {
            "K" | "Q" | "R" | "B" | "S" => false,
            "P" => true,
            code => Walk::parse(code, Language::English).is_some_and(Walk::is_pawn),
        }
    }

    /// Pawns and hunters, such as `R/B`, move otherwise forwards than backwards.
    fn has_direction(&self) -> bool {
        self.is_pawn() || self.code.contains('/')
    }
}

/// The place of an exact square of a flat board.
pub(super) fn point(square: &Square) -> Option<Point> {
    let place = (i16::from(square.file()?) - 1, i16::from(square.rank()?) - 1);
    (square.coordinates().len() == 2).then_some(place)
}

/// A piece, a hole or a wall on its square.
#[derive(Clone, Debug)]
pub(super) struct Unit {
    pub kind: Kind,
    /// A hash of the kind, the properties and the owner. Units with the same one are interchangeable.
    pub identity: u64,
    pub at: Point,
    pub is_piece: bool,
}

/// As in `wKe1`.
impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square = Square::at(self.at.0 as u8 + 1, self.at.1 as u8 + 1);
        match self.is_piece {
            true => {
                write!(f, "{}{}{square}", build::color_prefix(self.kind.color), printable(&self.kind.code))
            }
            false => write!(f, "{}:{square}", self.kind.code),
        }
    }
}

/// The position that a twin shows, with its stipulation and conditions.
///
/// For a proof game it is the position to be reached.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub(super) units: Vec<Unit>,
    /// The board's top right square.
    pub(super) last: Point,
    /// Those under which every piece moves as it did.
    pub(super) symmetries: &'static [Symmetry],
    pub(super) terms: Terms,
}

/// What a twin asks of its position.
#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub twin: Box<str>,
    pub stipulation: Box<str>,
    /// A hash that ignores order, case and spaces.
    pub conditions: u64,
}

impl Diagram {
    /// The diagram of each twin of each release.
    ///
    /// # Errors
    ///
    /// A position cannot be made, or it is `not-comparable`: the board is not flat, a piece has no
    /// exact square, or there are more than 256 pieces and holes.
    pub fn of_twins(play: &Play) -> Result<Vec<Self>, Finding> {
        let mut steps = 0;
        let within_limits = |twin| {
            let diagram = Self::of(twin)?;
            twin.spend(diagram.units.len(), &mut steps).map(|()| diagram)
        };
        play.twins().map(within_limits).collect()
    }

    pub(super) fn of(twin: ResolvedTwin) -> Result<Self, Finding> {
        let position = twin.target()?.map_or_else(|| twin.position(), Ok)?;
        let refusal = |reason: &str| {
            Finding::warning("not-comparable", format!("this problem is left out of the search: {reason}"))
                .at(twin.address())
        };
        let (board, hasher) = (position.board(), FixedState::default());
        let &[files, ranks] = board.sizes() else { return Err(refusal("its board is not flat")) };
        let pieces = position.pieces_unordered().map(|piece| {
            let (kind, mut properties) = (Kind::of(piece), Vec::from_iter(piece.properties()));
            properties.sort();
            let identity = hasher.hash_one((&kind, properties, piece.player()));
            Some(Unit { kind, identity, at: point(piece.square())?, is_piece: true })
        });
        let gaps =
            [("hole", board.holes()), ("wall", board.walls())].into_iter().flat_map(|(code, squares)| {
                let (kind, identity) = (Kind { color: None, code: code.into() }, hasher.hash_one(code));
                squares.into_iter().map(move |at| {
                    Some(Unit { kind: kind.clone(), identity, at: point(&at)?, is_piece: false })
                })
            });
        let units: Option<Vec<_>> = pieces.chain(gaps).take(MOST_PIECES + 1).collect();
        let mut units = units.ok_or_else(|| refusal("a piece has no exact square"))?;
        if units.len() > MOST_PIECES {
            return Err(refusal(&format!("it has more than {MOST_PIECES} pieces and holes")));
        }
        units.sort_unstable_by_key(|unit| (unit.identity, unit.at));
        let has_direction = units.iter().any(|unit| unit.is_piece && unit.kind.has_direction());
        Ok(Self {
            units,
            last: (i16::from(files) - 1, i16::from(ranks) - 1),
            symmetries: if has_direction { Symmetry::MIRRORS } else { Symmetry::ALL },
            terms: Terms::of(twin),
        })
    }

    /// The twin's id.
    pub fn twin(&self) -> &str {
        &self.terms.twin
    }

    /// The usual spelling of its stipulation, or nothing if it has none.
    pub fn stipulation(&self) -> &str {
        &self.terms.stipulation
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.is_piece)
    }
}

impl Terms {
    fn of(twin: ResolvedTwin) -> Self {
        let is_solved = twin.model().r#type != Some(TwinType::Zeroposition);
        let spelt = twin.stipulation().filter(|_| is_solved).map(stipulation::spell_plain);
        let hash =
            |condition: &String| FixedState::default().hash_one(condition.to_lowercase().replace(' ', ""));
        Self {
            twin: twin.id().into(),
            stipulation: spelt.unwrap_or_default().into(),
            conditions: twin.conditions().iter().map(hash).fold(0, u64::wrapping_add),
        }
    }
}
