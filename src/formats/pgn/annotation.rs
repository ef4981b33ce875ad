//! A move's type, symbol and text, as glyphs and a comment.
//!
//! What PGN has no form for opens the comment as a command, in the manner of `[%clk 0:05:00]`.

use super::marks;
use super::prefaces::Prefaces;
use crate::formats::common::tidy;
use crate::model::{Move, MoveType};

const TYPE: &str = "[%type ";
const SYMBOL: &str = "[%symbol ";

#[derive(Debug, Default)]
pub(super) struct Annotation {
    pub glyphs: Vec<u8>,
    /// The type, where the move's place and marks would suggest another.
    pub stated_type: Option<MoveType>,
    /// The parts of the symbol that are no glyphs.
    pub signs: Vec<String>,
    pub text: String,
    /// A comment before the move.
    pub preface: String,
}

impl Annotation {
    pub fn is_praised(&self) -> bool {
        self.glyphs.iter().any(|glyph| matches!(glyph, 1 | 3))
    }

    pub fn is_doubted(&self) -> bool {
        self.glyphs.iter().any(|glyph| matches!(glyph, 2 | 4 | 6))
    }

    /// Takes in a comment that follows the move.
    pub fn read_comment(&mut self, comment: &str) {
        let comment = tidy(comment);
        let mut rest = comment.as_str();
        if self.text.is_empty() && self.stated_type.is_none() {
            let command = |text: &'_ str, name| {
                let (value, after) = text.strip_prefix(name)?.split_once(']')?;
                Some((value.to_owned(), text.len() - after.trim_start().len()))
            };
            if let Some((signs, size)) = command(rest, SYMBOL) {
                self.signs.extend(signs.split_whitespace().map(str::to_owned));
                rest = &rest[size..];
            }
            if let Some((Ok(r#type), size)) = command(rest, TYPE).map(|(name, size)| (name.parse(), size)) {
                self.stated_type = Some(r#type);
                rest = &rest[size..];
            }
        }
        self.add_text(rest);
    }

    pub fn add_text(&mut self, text: &str) {
        let gap = if self.text.is_empty() || text.is_empty() { "" } else { " " };
        self.text.extend([gap, text]);
    }

    pub fn symbol(&self) -> Option<String> {
        let words: Vec<_> =
            self.signs.iter().cloned().chain(self.glyphs.iter().copied().map(marks::sign)).collect();
        (!words.is_empty()).then(|| words.join(" "))
    }

    /// The annotation of a move. Its type is stated only where the text could pass for a command.
    pub fn of(model: &Move, prefaces: &Prefaces) -> Self {
        let (preface, text) = prefaces.split(model);
        let mut annotation = Self { preface, text, ..Self::default() };
        let symbol = tidy(model.symbol.as_deref().unwrap_or_default());
        // Short notation has its own signs for check and mate.
        for word in symbol.split_whitespace().filter(|word| !["+", "#"].contains(word)) {
            match marks::glyph(word) {
                Some(glyph) => annotation.glyphs.push(glyph),
                None => annotation.signs.push(word.to_owned()),
            }
        }
        if [TYPE, SYMBOL].iter().any(|command| annotation.text.starts_with(command)) {
            annotation.stated_type = Some(model.r#type);
        }
        annotation
    }

    /// What goes between the braces.
    pub fn comment(&self) -> String {
        let signs =
            (!self.signs.is_empty()).then(|| format!("{SYMBOL}{}]", self.signs.join(" ").replace(']', ")")));
        let stated = self.stated_type.map(|r#type| format!("{TYPE}{}]", r#type));
        let text = (!self.text.is_empty()).then(|| self.text.clone());
        [signs, stated, text].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
