//! The formats, and how to tell them apart.

use std::fmt;
use std::str::FromStr;

use xsdkit_runtime::diagnostics::{one_of, quoted};

use super::codec::Codec;
use super::{csv, epd, fen, fen4, game, json, latex, olive, pgn, popeye, text, xml};
use crate::Finding;

/// A file format that problems are read from and written to.
///
/// ```
/// use problemkit::formats::Format;
///
/// assert_eq!("pgn".parse(), Ok(Format::Pgn));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Problem XML.
    Xml,
    /// The same model as JSON.
    Json,
    /// A saved game: a board and its history, in XML.
    Game,
    /// Four-player positions.
    Fen4,
    /// Orthodox positions.
    Fen,
    /// Orthodox positions with stipulations and lines.
    Epd,
    /// Orthodox games, with variations.
    Pgn,
    /// The input or output of the solver Popeye. Writing gives its input.
    Popeye,
    /// The YAML of the Olive editor and of YACPDB.
    Olive,
    /// YACPDB's JSON: an entry, a reply, or an entry on each line. Writing gives the last.
    Yacpdb,
    /// Letters and mail: lists of pieces and typed solutions, with prose around them.
    Text,
    /// Positions in Popeye's Forsyth notation. [`Format::Fen`] reads this dialect and the next two
    /// by their signs.
    Forsyth,
    /// Positions in the Forsyth notation of Olive and YACPDB.
    Xfen,
    /// Positions in the Forsyth notation of fen-tool.
    Ffen,
    /// LaTeX's `diagram.sty`. Writing needs the feature `render`, and obeys [`Typesetting`](super::Typesetting).
    Latex,
    /// A table for a spreadsheet. It is only written, and needs the feature `render`.
    Csv,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Xml,
        Self::Json,
        Self::Game,
        Self::Fen4,
        Self::Fen,
        Self::Epd,
        Self::Pgn,
        Self::Popeye,
        Self::Olive,
        Self::Yacpdb,
        Self::Text,
        Self::Forsyth,
        Self::Xfen,
        Self::Ffen,
        Self::Latex,
        Self::Csv,
    ];

    /// Its name on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Xml => "xml",
            Self::Json => "json",
            Self::Game => "game",
            Self::Fen4 => "fen4",
            Self::Fen => "fen",
            Self::Epd => "epd",
            Self::Pgn => "pgn",
            Self::Popeye => "popeye",
            Self::Olive => "olive",
            Self::Yacpdb => "yacpdb",
            Self::Text => "text",
            Self::Forsyth => "forsyth",
            Self::Xfen => "xfen",
            Self::Ffen => "ffen",
            Self::Latex => "latex",
            Self::Csv => "csv",
        }
    }

    pub(super) fn codec(self) -> &'static Codec {
        match self {
            Self::Xml => &xml::CODEC,
            Self::Json => &json::CODEC,
            Self::Game => &game::CODEC,
            Self::Fen4 => &fen4::CODEC,
            Self::Fen => &fen::CODEC,
            Self::Epd => &epd::CODEC,
            Self::Pgn => &pgn::CODEC,
            Self::Popeye => &popeye::CODEC,
            Self::Olive => &olive::CODEC,
            Self::Yacpdb => &olive::YACPDB,
            Self::Text => &text::CODEC,
            Self::Forsyth => &fen::FORSYTH,
            Self::Xfen => &fen::XFEN,
            Self::Ffen => &fen::FFEN,
            Self::Latex => &latex::CODEC,
            Self::Csv => &csv::CODEC,
        }
    }

    /// The format of an input that starts with `head`.
    pub(super) fn detect(head: &str) -> Option<Self> {
        // Our own table would pass for a letter.
        if (csv::CODEC.sniff)(head) {
            return None;
        }
        // A format comes before those that it may quote: Olive holds Popeye's text, and PGN holds FEN.
        let found = [
            Self::Game,
            Self::Xml,
            Self::Yacpdb,
            Self::Json,
            Self::Latex,
            Self::Fen4,
            Self::Olive,
            Self::Popeye,
            Self::Pgn,
            Self::Epd,
            Self::Fen,
        ]
        .into_iter()
        .find(|format| (format.codec().sniff)(head));
        // One line of a letter is enough to look like these.
        let may_be_letter = matches!(found, None | Some(Self::Olive | Self::Pgn | Self::Epd | Self::Fen));
        if may_be_letter && (text::CODEC.sniff)(head) { Some(Self::Text) } else { found }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Format {
    type Err = Finding;

    fn from_str(name: &str) -> Result<Self, Finding> {
        Self::ALL.iter().copied().find(|format| format.as_str() == name).ok_or_else(|| {
            let names = one_of(Self::ALL.iter().map(|format| format.as_str()));
            Finding::error("unknown-format", format!("{} is not one of {names}", quoted(name)))
        })
    }
}
