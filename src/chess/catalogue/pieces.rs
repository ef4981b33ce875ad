//! Kinds of pieces, and the properties that a piece may have besides.

use std::fmt;

use super::table::{Language, Row, Table, first_word};

pub(super) static PIECES: Table = Table::new(include_str!("pieces.txt"));
pub(super) static PROPERTIES: Table = Table::new(include_str!("properties.txt"));

/// Starts the code of a piece of four-player chess, whose letters mean other pieces than ours.
pub(crate) const FEN4_PREFIX: &str = "fen4:";

/// A fairy piece's code as people write it.
pub(crate) fn shown_code(code: &str) -> &str {
    code.strip_prefix(FEN4_PREFIX).unwrap_or(code)
}

/// The figure that magazines use for a fairy piece: the letter of an orthodox piece, or `O` for a disc,
/// and the degrees by which it is turned.
pub(crate) fn figure(code: &str) -> Option<(char, u16)> {
    // The queen that a pawn becomes in four-player chess.
    if code.strip_prefix(FEN4_PREFIX) == Some("D") {
        return Some(('Q', 90));
    }
    let row = PIECES.rows().iter().find(|row| row.english() == code)?;
    let (letter, turn) = first_word(row.note).0.split_at_checked(1)?;
    letter.parse().ok().zip(turn.parse().ok())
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

    pub const fn letter(letter: u8) -> Self {
        Self([letter, 0, 0, 0, 0])
    }

    /// Reads a code in any case. One that our table lacks is taken for a newer Popeye's, and kept.
    pub fn parse(code: &str, language: Language) -> Option<Self> {
        let mut bytes = [0; 5];
        let mut put = |at: usize, code: &str| {
            let is_new = || {
                code.len() == 2
                    && code.bytes().all(|byte| byte.is_ascii_alphanumeric())
                    && PIECES.exact(code, Language::English).is_none()
            };
            let english = match code {
                "K" | "Q" | "R" | "B" | "S" | "P" if language == Language::English => code,
                _ => PIECES.exact(code, language).map(Row::english).or_else(|| is_new().then_some(code))?,
            };
            bytes[at..at + english.len()].copy_from_slice(english.as_bytes());
            Some(at + english.len())
        };
        match code.split_once('/') {
            Some((away, home)) => {
                let slash = put(0, away)?;
                put(slash + 1, home)?;
                bytes[slash] = b'/';
            }
            None => drop(put(0, code)?),
        }
        bytes.make_ascii_uppercase();
        Some(Self(bytes))
    }

    /// Like [`Self::parse`], but only for a piece that our table has.
    pub fn known(code: &str, language: Language) -> Option<Self> {
        Self::parse(code, language).filter(|walk| walk.name().is_some())
    }

    /// Every piece that our table has.
    pub fn all() -> impl Iterator<Item = Self> {
        PIECES.words(Language::English).filter_map(|code| Self::parse(code, Language::English))
    }

    pub fn code(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }

    /// Its code as Popeye has it in `language`.
    pub fn code_in(self, language: Language) -> String {
        let word = |code| PIECES.exact(code, Language::English).map_or(code, |row| row.word(language));
        self.code().split('/').map(word).collect::<Vec<_>>().join("/")
    }

    /// In English, such as "Grasshopper".
    pub fn name(self) -> Option<String> {
        let name = |code| first_word(PIECES.exact(code, Language::English)?.note).1.split(';').next();
        match self.code().split_once('/') {
            Some((away, home)) => Some(format!("{}/{} hunter", name(away)?, name(home)?)),
            None => name(self.code()).map(str::to_owned),
        }
    }

    fn has_tag(self, tag: &str) -> bool {
        let row = PIECES.exact(self.code(), Language::English);
        row.is_some_and(|row| row.note.contains(';') && row.has_tag(tag))
    }

    pub fn is_pawn(self) -> bool {
        self.has_tag("pawn")
    }

    /// Whether it takes a piece by jumping over it.
    pub fn is_locust(self) -> bool {
        self.has_tag("locust")
    }

    /// Whether Olive can draw it.
    pub fn is_in_olive(self) -> bool {
        PIECES.exact(self.code(), Language::English).is_some() && !self.has_tag("not-in-olive")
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

    pub fn abbreviated(word: &str, language: Language) -> Option<Self> {
        Self::named(PROPERTIES.abbreviated(word, language)?.word(language), language)
    }

    fn each(language: Language) -> impl Iterator<Item = (Self, &'static str)> {
        PROPERTIES.words(language).enumerate().map(|(row, name)| (Self(1 << row), name))
    }

    /// Reads the letters before a piece's code. Some stand for several properties: then one in the
    /// first of the `likely` sets wins, or else one in the next.
    pub fn from_letters(mut letters: &str, language: Language, walk: Walk, likely: &[Self]) -> Option<Self> {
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

    /// Those whose names are parts of `conditions`, as that of Volage is of `Hypervolage`.
    pub fn mentioned_in(conditions: &[String]) -> Self {
        let text = conditions.join(" ").to_ascii_lowercase();
        let each = Self::each(Language::English).take_while(|_| !text.is_empty());
        let mentioned = each.filter(|(_, name)| text.contains(&name.to_ascii_lowercase()));
        mentioned.fold(Self::NONE, |all, (property, _)| all.with(property))
    }

    /// Those of the set that Olive has no word for.
    pub fn not_in_olive(self) -> Self {
        let rows = PROPERTIES.rows().iter().enumerate().filter(|(_, row)| row.has_tag("not-in-olive"));
        Self(self.0 & rows.fold(0, |all, (row, _)| all | 1 << row))
    }

    /// The English letters that stand before a piece's code in a move.
    pub fn letters(self) -> String {
        self.names().map(initials).collect()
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
        let up_to_last = Self::each(Language::English).take_while(move |(property, _)| property.0 <= self.0);
        up_to_last.filter(move |(property, _)| self.meets(*property)).map(|(_, name)| name)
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
            ("AE", German, Some("EE")),
            ("ss", French, Some("SC")),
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
