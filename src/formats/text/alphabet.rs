//! The letters of the pieces in each language.

use super::plain::is_among;
use crate::popeye::{Language, Square, Walk};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Alphabet {
    pub name: &'static str,
    /// The spellings of the king, queen, rook, bishop, knight and pawn.
    letters: [&'static str; 6],
    /// The words for the two sides.
    pub white: &'static str,
    pub black: &'static str,
}

const fn alphabet(
    name: &'static str,
    letters: [&'static str; 6],
    white: &'static str,
    black: &'static str,
) -> Alphabet {
    Alphabet { name, letters, white, black }
}

/// The first `COMMON` are tried on any list, and the others only on a list in their language.
pub(super) static ALPHABETS: [Alphabet; 15] = [
    alphabet("English", ["k", "q", "r", "b", "s n kt", "p"], "white", "black"),
    alphabet("German", ["k", "d", "t", "l", "s", "b"], "weiß weiss weis vit hvid hvit", "schwarz svart sort"),
    alphabet("French", ["r", "d", "t", "f", "c", "p"], "blancs blanc", "noirs noir"),
    alphabet(
        "Spanish or Italian",
        ["r", "d", "t", "a", "c", "p"],
        "blancas blanco bianco bianchi",
        "negras negro nero neri",
    ),
    // Cyrillic is typed with any mix of Latin letters that look the same.
    alphabet(
        "Russian or Ukrainian",
        ["кр kp кp kр", "ф", "л т t", "с c", "к k", "п p"],
        "белые білі",
        "чёрные черные чорні",
    ),
    alphabet("Serbian or Croatian", ["k", "d", "t", "l", "s", "p"], "beli bijeli", "crni"),
    alphabet("Dutch", ["k", "d", "t", "l", "p", "pi o"], "wit", "zwart"),
    alphabet("Portuguese", ["r", "d", "t", "b", "c", "p"], "brancas", "pretas"),
    alphabet("Polish", ["k", "h", "w", "g", "s", "p"], "białe biale", "czarne"),
    alphabet("Czech", ["k", "d", "v", "s", "j", "p"], "bílý bily", "černý cerny"),
    alphabet("Slovak", ["k", "d", "v", "s", "j", "p"], "biely", "čierny"),
    alphabet("Hungarian", ["k", "v", "b", "f", "h", "gy"], "világos", "sötét"),
    alphabet("Romanian", ["r", "d", "t", "n", "c", "p"], "alb", "negru"),
    alphabet("Finnish", ["k", "d", "t", "l", "r", "s"], "valkea", "musta"),
    alphabet("Greek", ["ρ", "β", "π", "α", "ι", "σ"], "λευκά", "μαύρα"),
];
pub(super) const COMMON: usize = 6;
pub(super) static ENGLISH: &Alphabet = &ALPHABETS[0];
pub(super) static GERMAN: &Alphabet = &ALPHABETS[1];

impl Alphabet {
    pub fn named(name: &str) -> Option<&'static Self> {
        let is_its = |word: &str| word != "or" && word.eq_ignore_ascii_case(name);
        ALPHABETS.iter().find(|it| it.name == name || it.name.split(' ').any(is_its))
    }

    /// The language of its fairy codes, if Popeye has it.
    pub fn language(&self) -> Option<Language> {
        Language::ALL.into_iter().zip(&ALPHABETS).find(|(_, own)| *own == self).map(|(language, _)| language)
    }

    pub fn orthodox(&self, code: &str) -> Option<Walk> {
        let index = self.letters.iter().position(|spellings| is_among(code, spellings))?;
        Some(Walk::letter(b"KQRBSP"[index]))
    }

    /// The piece of a code, orthodox or not.
    pub fn piece(&self, code: &str) -> Option<Walk> {
        let fairy =
            || Walk::known(code, self.language().unwrap_or_default()).filter(|walk| walk.kind().is_none());
        self.orthodox(code).or_else(fairy)
    }

    /// Whether its words for the sides start with b for white and n for black.
    pub fn has_b_for_white(&self) -> bool {
        self.white.starts_with('b') && self.black.starts_with('n')
    }

    /// `text` with English letters in its moves, outside braces. Every byte keeps its place.
    pub fn in_english(&self, text: &str) -> String {
        let (mut english, mut in_comment) = (String::with_capacity(text.len()), false);
        for (at, c) in text.char_indices() {
            in_comment = c == '{' || in_comment && c != '}';
            let is_piece = c.is_ascii_uppercase() && !in_comment && names_piece(&text[..at], &text[at + 1..]);
            match is_piece
                .then(|| self.orthodox(&text[at..=at]))
                .flatten()
                .filter(|_| self.letters[0].len() == 1)
            {
                Some(walk) => english.push_str(walk.code()),
                None => english.push(c),
            }
        }
        english
    }
}

/// Whether the capital between `before` and `after` is the piece of a move, a promotion or a twin's change.
fn names_piece(before: &str, after: &str) -> bool {
    let before_color = before.strip_suffix(['w', 'b', 's', 'n']).unwrap_or(before);
    let way = after.chars().take(5).take_while(|c| "abcdefgh12345678x×:*-~".contains(*c));
    let way: String = way.collect();
    let has_square = way.char_indices().any(|(at, _)| Square::leading(&way[at..]).is_some());
    let promotes = before.trim_end_matches(['=', '(', '/']).ends_with(['1', '8'])
        && !after.starts_with(char::is_alphabetic);
    promotes || !before_color.ends_with(char::is_alphabetic) && (has_square || way.contains('~'))
}

/// Whether `code` is the king in some language.
pub(super) fn may_be_king(code: &str) -> bool {
    ALPHABETS.iter().any(|alphabet| is_among(code, alphabet.letters[0]))
}
