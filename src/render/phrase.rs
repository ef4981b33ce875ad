//! Moves, twins and notes as tokens, which each style spells in its own way.

use std::fmt;
use std::ops::{Deref, Range};

use super::diagram::Sprite;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// Squares, signs and a user's text, which are the same in every language.
    Text,
    /// The letters of a kind of piece: `Q`, `LE`.
    Kind,
    /// A piece with its colour: `wQ`.
    Piece(Sprite),
    /// Words of ours: `swap colours`.
    Term,
    Capture,
    AnyMove,
}

/// A run of tokens. As a `str` it is their plain English spelling, which text, SVG and HTML use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Phrase {
    text: String,
    /// The tokens that are not [`Role::Text`], in order.
    marked: Vec<(Range<usize>, Role)>,
}

impl Phrase {
    pub fn of(role: Role, text: &str) -> Self {
        Self::default().with(role, text)
    }

    pub fn term(text: &str) -> Self {
        Self::of(Role::Term, text)
    }

    pub fn with(mut self, role: Role, text: &str) -> Self {
        if role != Role::Text {
            self.marked.push((self.text.len()..self.text.len() + text.len(), role));
        }
        self.text.push_str(text);
        self
    }

    /// With `text` after it.
    pub fn text(self, text: impl fmt::Display) -> Self {
        self.with(Role::Text, &text.to_string())
    }

    /// With the tokens of `other` after it.
    pub fn and(self, other: &Self) -> Self {
        other.tokens().fold(self, |all, (role, text)| all.with(role, text))
    }

    /// `parts` with commas between them.
    pub fn list(parts: &[Self]) -> Self {
        let mut parts = parts.iter();
        let first = parts.next().cloned().unwrap_or_default();
        parts.fold(first, |all, part| all.text(", ").and(part))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn tokens(&self) -> impl Iterator<Item = (Role, &str)> {
        let (mut done, end) = (0, self.text.len());
        let marked = self.marked.iter().cloned().chain([(end..end, Role::Text)]);
        let tokens = marked.flat_map(move |(span, role)| {
            let before = std::mem::replace(&mut done, span.end)..span.start;
            [(Role::Text, &self.text[before]), (role, &self.text[span])]
        });
        tokens.filter(|(_, text)| !text.is_empty())
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self { text, marked: Vec::new() }
    }
}

impl Deref for Phrase {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl AsRef<str> for Phrase {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_survive_joining() {
        let capture = Phrase::of(Role::Kind, "Q").with(Role::Capture, "x").text("d5");
        let both = Phrase::list(&[capture, Phrase::term("duplex")]);
        assert_eq!(both.as_str(), "Qxd5, duplex");
        let expected =
            [(Role::Kind, "Q"), (Role::Capture, "x"), (Role::Text, "d5, "), (Role::Term, "duplex")];
        assert!(both.tokens().eq(expected));
    }
}
