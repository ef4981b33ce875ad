//! Fairy conditions. One is kept as text: its English name, then its variants and arguments.

use super::pieces::Walk;
use super::table::{Language, Row, Table, abbreviated, first_word, starts_with};

pub(crate) static CONDITIONS: Table = Table::new(include_str!("conditions.txt"));
pub(crate) static VARIANTS: Table = Table::new(include_str!("variants.txt"));

/// A condition's or an option's first word.
pub(crate) fn name_of(text: &str) -> &str {
    first_word(text).0
}

/// Whether one of `conditions` is the one with this full English name, however it is cut short.
pub(crate) fn has_condition(conditions: &[String], name: &str) -> bool {
    let starts = conditions.iter().map(|text| name_of(text)).filter(|word| starts_with(name, word));
    let row =
        starts.max_by_key(|word| word.len()).and_then(|word| CONDITIONS.abbreviated(word, Language::English));
    row.is_some_and(|row| row.english() == name)
}

/// The variant that `word` names, if the condition takes it.
pub(crate) fn variant(condition: &Row, word: &str, language: Language) -> Option<&'static Row> {
    let takes = |tag: &str| tag == "any" || tag.starts_with(char::is_lowercase) && condition.has_tag(tag);
    abbreviated(VARIANTS.rows().iter().filter(|row| row.tags().any(takes)), word, language)
}

/// What a condition or a variant implies. The tables have these names as tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    /// Squares may follow the word.
    Squares,
    /// Numbers, or the lines of a grid, may follow it.
    Numbers,
    /// Codes of pieces may follow it.
    Pieces,
    /// The board is divided into cells.
    Grid,
    /// Captured pieces come back.
    Rebirth,
    /// They come back one move later.
    LateRebirth,
    /// They come back with a later capture.
    WaitingRebirth,
    /// They come back where they were lost.
    RebirthInPlace,
    /// They wait under their square until it is free.
    Underworld,
    /// A new pawn appears behind a piece that leaves.
    Sentinels,
    /// A captured piece appears behind its captor.
    Exchange,
    /// A piece that appears on another removes it.
    SilentRemoval,
    /// A piece moves on after capturing, without being a locust.
    MoveAfterCapture,
    /// A side may move the other side's pieces.
    BorrowedPieces,
    /// A king that appears has not been on the board before.
    NewKings,
    /// The board turns after a move.
    Revolves,
}

impl Trait {
    fn named(tag: &str) -> Option<Self> {
        Some(match tag {
            "Squares" => Self::Squares,
            "Numbers" => Self::Numbers,
            "Pieces" => Self::Pieces,
            "Grid" => Self::Grid,
            "Rebirth" => Self::Rebirth,
            "LateRebirth" => Self::LateRebirth,
            "WaitingRebirth" => Self::WaitingRebirth,
            "RebirthInPlace" => Self::RebirthInPlace,
            "Underworld" => Self::Underworld,
            "Sentinels" => Self::Sentinels,
            "Exchange" => Self::Exchange,
            "SilentRemoval" => Self::SilentRemoval,
            "MoveAfterCapture" => Self::MoveAfterCapture,
            "BorrowedPieces" => Self::BorrowedPieces,
            "NewKings" => Self::NewKings,
            "Revolves" => Self::Revolves,
            _ => return None,
        })
    }
}

/// A set of traits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits(u32);

impl Traits {
    /// Those of all the words of `conditions`.
    pub fn of(conditions: &[String]) -> Self {
        let mut traits = Self::default();
        for text in conditions {
            let name = CONDITIONS.abbreviated(name_of(text), Language::English);
            traits.add(name);
            let words = text.split(' ').skip(usize::from(name.is_some()));
            // A shorter word is a square, a number or the code of a piece.
            for word in words.filter(|word| word.len() > 2 && !word.contains(|c: char| c.is_ascii_digit())) {
                match name.and_then(|row| variant(row, word, Language::English)) {
                    Some(row) => traits.add(Some(row)),
                    None => traits.add(rows_within(word)),
                }
            }
        }
        traits
    }

    pub fn add<'a>(&mut self, rows: impl IntoIterator<Item = &'a Row>) {
        let traits = rows.into_iter().flat_map(Row::tags).filter_map(Trait::named);
        self.0 = traits.fold(self.0, |all, one| all | 1 << one as u32);
    }

    pub fn has(self, wanted: Trait) -> bool {
        self.0 & 1 << wanted as u32 != 0
    }
}

/// Older releases and people run words together, as in `CirceParrain`.
fn rows_within(word: &str) -> impl Iterator<Item = &'static Row> {
    let is_within = move |row: &&Row| {
        let name = row.english().as_bytes();
        word.as_bytes().windows(name.len()).any(|part| part.eq_ignore_ascii_case(name))
    };
    CONDITIONS.rows().iter().chain(VARIANTS.rows()).filter(is_within)
}

/// The conditions whose game is played with other pieces, and what stands for which. The later one wins.
const OTHER_SETS: [(&str, &[(u8, &str)]); 5] = [
    ("Leofamily", &[(b'Q', "LE"), (b'R', "PA"), (b'B', "VA"), (b'S', "MA")]),
    ("MarineChess", &[(b'Q', "SI"), (b'R', "TR"), (b'B', "ND"), (b'S', "MS")]),
    (
        "UltramarineChess",
        &[(b'Q', "SI"), (b'R', "TR"), (b'B', "ND"), (b'S', "MS"), (b'K', "PO"), (b'P', "MP")],
    ),
    ("CavalierMajeur", &[(b'S', "N")]),
    ("ArgentinianChess", &[(b'Q', "SE"), (b'R', "FA"), (b'B', "LO"), (b'S', "SA")]),
];

/// The pieces with which a game starts under these conditions: the first rank, and the pawn.
pub(crate) fn game_set(conditions: &[String]) -> [Walk; 9] {
    let sets = OTHER_SETS.iter().filter(|(name, _)| has_condition(conditions, name));
    let others: Vec<_> = sets.flat_map(|(_, set)| *set).collect();
    b"RSBQKBSRP".map(|letter| {
        let other = others.iter().rfind(|(orthodox, _)| *orthodox == letter);
        other.and_then(|(_, code)| Walk::parse(code, Language::English)).unwrap_or(Walk::letter(letter))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tag_is_a_trait_or_a_family_of_variants() {
        let is_family = |tag| {
            VARIANTS.rows().iter().any(|row| row.has_tag(tag))
                && (tag == "any" || CONDITIONS.rows().iter().any(|row| row.has_tag(tag)))
        };
        for tag in CONDITIONS.rows().iter().chain(VARIANTS.rows()).flat_map(Row::tags) {
            let is_known = if tag.starts_with(char::is_lowercase) {
                is_family(tag)
            } else {
                Trait::named(tag).is_some()
            };
            assert!(is_known, "{tag}");
        }
    }

    #[test]
    fn traits_come_from_names_and_variants() {
        let cases = [
            ("Circe Parrain", Trait::LateRebirth, true),
            ("circe volc", Trait::Underworld, true),
            ("CirceParrain", Trait::LateRebirth, true),
            ("Circe", Trait::LateRebirth, false),
            ("Take&Make", Trait::MoveAfterCapture, true),
            ("Circe Take&Make", Trait::MoveAfterCapture, false),
            ("AllInChess", Trait::BorrowedPieces, true),
            ("EinsteinChess", Trait::BorrowedPieces, false),
        ];
        for (text, wanted, has) in cases {
            assert_eq!(Traits::of(&[text.to_owned()]).has(wanted), has, "{text}");
        }
    }
}
