//! What a piece is: its colour, its way of moving, and its properties.

use std::fmt;

use super::language::{Language, PROPERTIES, WALKS};
use crate::model::{PieceColor, PieceKind};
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
    pub(super) fn of(piece: &Piece<'_>) -> Option<Self> {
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

    /// A king is royal without saying so.
    pub fn normalized(self) -> Self {
        match self.walk {
            Walk::KING => Self { properties: self.properties.without(Properties::ROYAL), ..self },
            _ => self,
        }
    }
}

/// A way of moving, as its English code: one or two characters, or for a hunter two such codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walk([u8; 5]);

impl Walk {
    pub const KING: Self = Self::letter(b'K');
    pub const ROOK: Self = Self::letter(b'R');
    pub const PAWN: Self = Self::letter(b'P');
    pub const NIGHTRIDER: Self = Self::letter(b'N');
    pub const IMITATOR: Self = Self::letter(b'I');
    pub const INVISIBLE: Self = Self(*b"TI\0\0\0");

    pub(super) const fn letter(letter: u8) -> Self {
        Self([letter, 0, 0, 0, 0])
    }

    /// Reads a code in any case. One that our table lacks is taken for a newer Popeye's, and kept.
    pub fn parse(code: &str, language: Language) -> Option<Self> {
        let english = |code: &str| match WALKS.exact(code, language) {
            Some(row) => Some(row.english().to_owned()),
            None => {
                let is_new = matches!(code.as_bytes(), [a, b] if a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric())
                    && WALKS.exact(code, Language::English).is_none_or(|row| row.word(language).is_empty());
                is_new.then(|| code.to_ascii_uppercase())
            }
        };
        let code = match code.split_once('/') {
            Some((away, home)) => format!("{}/{}", english(away)?, english(home)?),
            None => english(code)?,
        };
        let mut bytes = [0; 5];
        bytes[..code.len()].copy_from_slice(code.as_bytes());
        Some(Self(bytes))
    }

    /// Like [`Self::parse`], but only for a piece that our table has.
    pub fn known(code: &str, language: Language) -> Option<Self> {
        Self::parse(code, language).filter(|walk| walk.name().is_some())
    }

    pub fn code(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }

    pub fn kind(self) -> Option<PieceKind> {
        build::kind_of(char::from(self.0[0])).filter(|_| self.0[1] == 0)
    }

    pub fn name(self) -> Option<String> {
        let name = |code| WALKS.exact(code, Language::English).map(|row| row.note);
        match self.code().split_once('/') {
            Some((away, home)) => Some(format!("{}/{} hunter", name(away)?, name(home)?)),
            None => name(self.code()).map(str::to_owned),
        }
    }

    pub(super) fn is_pawn(self) -> bool {
        ["P", "BP", "SP", "BS", "CP", "PP", "MP"].contains(&self.code())
    }

    /// Whether it takes a piece by jumping over it.
    pub(super) fn is_locust(self) -> bool {
        ["L", "LR", "LB", "LN", "LS", "SI", "TR", "ND", "MS", "PO", "MP", "MH", "SK", "CY"]
            .contains(&self.code())
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// A set of rows of the table of properties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Properties(u32);

impl Properties {
    pub const NONE: Self = Self(0);
    pub const ROYAL: Self = Self(1);
    /// Popeye treats the two boards of Alice chess as properties.
    pub const ALICE_A: Self = Self(1 << 17);
    pub const ALICE_B: Self = Self(1 << 18);
    pub const ALICE: Self = Self(Self::ALICE_A.0 | Self::ALICE_B.0);

    pub fn named(word: &str, language: Language) -> Option<Self> {
        Self::each(language).find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|(property, _)| property)
    }

    pub(super) fn abbreviated(word: &str, language: Language) -> Option<Self> {
        Self::named(PROPERTIES.abbreviated(word, language)?.word(language), language)
    }

    fn each(language: Language) -> impl Iterator<Item = (Self, &'static str)> {
        PROPERTIES.words(language).enumerate().map(|(row, name)| (Self(1 << row), name))
    }

    /// Reads the letters before a piece's code. Some stand for several properties: then one in the
    /// first of the `likely` sets wins, or else one in the next.
    pub(super) fn from_letters(
        mut letters: &str,
        language: Language,
        walk: Walk,
        likely: &[Self],
    ) -> Option<Self> {
        let mut found = Self::NONE;
        while !letters.is_empty() {
            let (property, initials) = Self::each(language)
                .filter(|(property, _)| !found.with(Self::ALICE).meets(*property))
                .map(|(property, name)| (property, initials(name)))
                .filter(|(_, initials)| letters.starts_with(initials.as_str()))
                .min_by_key(|(property, initials)| {
                    let unsaid = *property == Self::ROYAL && walk == Walk::KING;
                    let rank = likely.iter().position(|set| set.meets(*property)).unwrap_or(likely.len());
                    (std::cmp::Reverse(initials.len()), unsaid, rank)
                })?;
            found = found.with(property);
            letters = &letters[initials.len()..];
        }
        Some(found)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The English words.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Self::each(Language::English).filter(move |(property, _)| self.meets(*property)).map(|(_, name)| name)
    }
}

fn initials(name: &str) -> String {
    name.chars().filter(char::is_ascii_uppercase).map(|letter| letter.to_ascii_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use Language::{English, French, German};

    #[test]
    fn codes_become_english() {
        let cases = [
            ("l", German, Some("B")),
            ("H", German, Some("L")),
            ("S", French, Some("G")),
            ("L/T", German, Some("B/R")),
            ("15", French, Some("15")),
            ("XY", English, Some("XY")),
            // English has this code, for a piece that German spells otherwise.
            ("EM", German, None),
            // Only its English code is known to us.
            ("EE", German, Some("EE")),
            ("SC", German, Some("SH")),
            ("", German, None),
            ("X", English, None),
            ("R/B/Q", English, None),
            ("é", English, None),
        ];
        for (code, language, english) in cases {
            assert_eq!(Walk::parse(code, language).as_ref().map(Walk::code), english, "{code}");
        }
        assert_eq!(Walk::parse("S/G", English).unwrap().name().unwrap(), "Knight/Grasshopper hunter");
    }

    #[test]
    fn a_letter_with_two_meanings_takes_the_likely_one() {
        let named = |word| Properties::named(word, English).unwrap();
        let cases = [
            ("k", German, Walk::ROOK, Properties::NONE, "Royal"),
            ("k", German, Walk::ROOK, named("Kamikaze"), "Kamikaze"),
            ("k", German, Walk::KING, Properties::ROYAL, "Kamikaze"),
            ("kk", German, Walk::ROOK, Properties::NONE, "Royal Kamikaze"),
            ("p", English, Walk::ROOK, named("Patrol"), "Patrol"),
            ("chcc", English, Walk::ROOK, Properties::NONE, "Chameleon HurdleColourChanging"),
            ("dn", French, Walk::ROOK, named("Dob"), "HalfNeutral"),
        ];
        for (letters, language, walk, likely, meant) in cases {
            let found = Properties::from_letters(letters, language, walk, &[likely]).unwrap();
            assert_eq!(found.names().collect::<Vec<_>>().join(" "), meant);
        }
        assert_eq!(Properties::from_letters("z", English, Walk::ROOK, &[]), None);
        assert_eq!(named("Royal"), Properties::ROYAL);
        assert_eq!(named("AliceA"), Properties::ALICE_A);
        assert_eq!(named("AliceB"), Properties::ALICE_B);
    }
}
