//! What a piece is: its colour, its way of moving, and its properties.

use std::fmt::{Display, Write};

use crate::chess::catalogue::{Language, Properties, Walk};
use crate::model::{PieceColor, PieceKind, Piecedecl};
use crate::play::{Piece, build};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PieceSpec {
    /// None for an imitator, and for an invisible piece that has not moved.
    pub color: Option<PieceColor>,
    pub walk: Walk,
    pub properties: Properties,
}

impl PieceSpec {
    pub fn plain(color: Option<PieceColor>, walk: Walk) -> Self {
        Self { color, walk, properties: Properties::NONE }
    }

    /// None if Popeye has no code for the piece or no word for one of its properties.
    pub fn of(piece: &Piece<'_>) -> Option<Self> {
        let walk = match piece.kind() {
            Some(kind) => Walk::letter(build::letter(kind) as u8),
            None => Walk::parse(piece.fairy()?, Language::English)?,
        };
        let mut properties = Properties::NONE;
        for word in piece.properties() {
            properties = properties.with(Properties::named(word, Language::English)?);
        }
        Some(Self { color: piece.color(), walk, properties })
    }

    /// Declares such a piece, with an id that names the square on which it starts.
    pub fn declaration(self, square: impl Display) -> Piecedecl {
        let mut id = String::with_capacity(8);
        id.push_str(build::color_prefix(self.color));
        id.extend(self.walk.code().chars().map(|c| if c == '/' { '-' } else { c }));
        write!(id, "{square}").expect("a string takes any text");
        let properties: Vec<_> = self.properties.names().map(str::to_lowercase).collect();
        Piecedecl {
            color: self.color,
            kind: self.walk.kind(),
            fairy: self.walk.kind().is_none().then(|| self.walk.to_string()),
            properties: (!properties.is_empty()).then_some(properties),
            ..Piecedecl::new(id)
        }
    }

    /// A king is royal without saying so.
    pub fn normalized(self) -> Self {
        match self.walk {
            Walk::KING => Self { properties: self.properties.without(Properties::ROYAL), ..self },
            _ => self,
        }
    }
}

impl Walk {
    /// The model's word for an orthodox piece.
    pub fn kind(self) -> Option<PieceKind> {
        self.code().parse().ok().and_then(build::kind_of)
    }
}
