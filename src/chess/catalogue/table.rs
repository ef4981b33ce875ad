//! Tables of words in three languages.

use std::sync::OnceLock;

/// A language in which problemists have letters for the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// K, Q, R, B, S and P.
    #[default]
    English,
    /// K, D, T, L, S and B.
    German,
    /// R, D, T, F, C and P.
    French,
}

impl Language {
    pub(crate) const ALL: [Self; 3] = [Self::English, Self::German, Self::French];
}

/// One word in the three languages.
#[derive(Debug)]
pub(crate) struct Row {
    words: [&'static str; 3],
    /// The rest of the line, which each table explains at its top.
    pub(super) note: &'static str,
}

impl Row {
    fn parse(mut line: &'static str) -> Self {
        let words = std::array::from_fn(|_| {
            let (word, rest) = first_word(line);
            line = rest;
            word
        });
        Self { words, note: line }
    }

    pub fn english(&self) -> &'static str {
        self.words[0]
    }

    pub fn word(&self, language: Language) -> &'static str {
        self.words[language as usize]
    }

    /// The words of the note, or those after its semicolon.
    pub(super) fn tags(&self) -> impl Iterator<Item = &'static str> {
        self.note.rsplit(';').next().unwrap_or_default().split_whitespace()
    }

    pub(super) fn has_tag(&self, wanted: &str) -> bool {
        self.tags().any(|tag| tag == wanted)
    }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A text with a row on each line, and comments after `//`. It is parsed on first use.
pub(crate) struct Table {
    text: &'static str,
    rows: OnceLock<Vec<Row>>,
}

impl Table {
    pub const fn new(text: &'static str) -> Self {
        Self { text, rows: OnceLock::new() }
    }

    pub fn rows(&self) -> &[Row] {
        self.rows.get_or_init(|| {
            self.text.lines().filter(|line| !line.starts_with("//")).map(Row::parse).collect()
        })
    }

    /// The row of a whole word, in any case.
    pub fn exact(&self, word: &str, language: Language) -> Option<&Row> {
        self.rows().iter().find(|row| row.word(language).eq_ignore_ascii_case(word))
    }

    /// The row of a whole word, or of the only word that starts so.
    pub fn abbreviated(&self, word: &str, language: Language) -> Option<&Row> {
        abbreviated(self.rows().iter(), word, language)
    }

    /// The words that start with `word`.
    pub fn completions(&self, word: &str, language: Language) -> Vec<&'static str> {
        self.words(language).filter(|full| starts_with(full, word)).collect()
    }

    pub fn words(&self, language: Language) -> impl Iterator<Item = &'static str> {
        self.rows().iter().map(move |row| row.word(language))
    }
}

pub(super) fn abbreviated<'a>(
    rows: impl Iterator<Item = &'a Row>,
    word: &str,
    language: Language,
) -> Option<&'a Row> {
    let (mut found, mut count) = (None, 0);
    for row in rows.filter(|row| starts_with(row.word(language), word)) {
        if row.word(language).len() == word.len() {
            return Some(row);
        }
        (found, count) = (Some(row), count + 1);
    }
    found.filter(|_| count == 1)
}

/// Whether `text` starts with `start`, in any case.
pub(crate) fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}

#[cfg(test)]
mod tests {
    use super::super::pieces::{PIECES, PROPERTIES};
    use super::super::{CONDITIONS, OPTIONS, VARIANTS};
    use super::*;

    #[test]
    fn every_word_is_given_and_has_one_meaning() {
        let mut shared = Vec::new();
        for table in [&CONDITIONS, &VARIANTS, &OPTIONS, &PROPERTIES, &PIECES] {
            for (row, language) in table.rows().iter().flat_map(|row| Language::ALL.map(|it| (row, it))) {
                assert!(!matches!(row.word(language), "" | "?"), "{row:?}");
                let found = table.abbreviated(row.word(language), language).unwrap();
                shared.extend((found.english() != row.english()).then(|| (row.english(), found.english())));
            }
        }
        // Popeye has one French word for the two.
        assert_eq!(shared, [("NannaChess", "AnnanChess")]);
    }

    #[test]
    fn a_word_may_be_cut_while_it_stays_unique() {
        let cases = [
            ("MADR", Language::English, Some("Madrasi")),
            ("masand", Language::English, Some("Masand")),
            ("anti", Language::English, None),
            ("alicesch", Language::German, Some("AliceChess")),
            ("francf", Language::French, Some("FrankfurtChess")),
            ("é", Language::French, None),
        ];
        for (word, language, meant) in cases {
            assert_eq!(CONDITIONS.abbreviated(word, language).map(Row::english), meant, "{word}");
        }
    }
}
