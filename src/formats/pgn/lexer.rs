//! Cuts one game into tokens, a line at a time.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::marks;
use crate::formats::common::record::{MOST_FIELDS, is_padding};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag(String, String),
    /// A move without its number and marks. The span is its text.
    Move,
    Null,
    /// A move's number. It has a value if one dot follows it, which announces a move by White.
    Number(Option<u32>),
    /// A numeric annotation glyph, however it was written.
    Glyph(u8),
    Comment(String),
    Open,
    Close,
    Result(&'static str),
    /// Why the text here cannot be read.
    Fault(String),
}

/// How many other tokens, such as numbers, marks and comments, count as one move against the limit.
const TOKENS_PER_MOVE: usize = 8;

#[derive(Default)]
pub(super) struct Lexer {
    pub text: String,
    pub tokens: Vec<(Token, Range<usize>)>,
    /// The first token past the limit on moves. None is kept from there on.
    pub surplus: Option<Range<usize>>,
    moves: usize,
    most_moves: usize,
    /// Where an open comment starts, and its text so far.
    comment: Option<(usize, String)>,
    depth: usize,
    has_event: bool,
    in_moves: bool,
    after_blank: bool,
    ended: bool,
}

impl Lexer {
    pub fn new(most_moves: usize) -> Self {
        Self { most_moves, ..Self::default() }
    }

    pub fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// A comment after the result may run over lines.
    pub fn is_complete(&self) -> bool {
        self.ended && !self.is_in_comment()
    }

    /// Returns how many bytes of `line` belong to this game.
    pub fn line(&mut self, line: &str) -> usize {
        let after_blank = std::mem::replace(&mut self.after_blank, line.trim_start().is_empty());
        if self.comment.is_some() && after_blank && tag(line).is_some_and(|(name, ..)| opens_game(name)) {
            self.abandon_comment();
            self.ended = true;
            return 0;
        }
        if self.comment.is_none() && line.starts_with('%') {
            return line.len();
        }
        let mut at = 0;
        loop {
            if self.comment.is_none() {
                at = line.len() - line[at..].trim_start_matches(is_space).len();
            }
            let rest = &line[at..];
            let start = self.text.len() + at;
            at += match rest.chars().next() {
                _ if self.comment.is_some() => match self.continue_comment(rest, start) {
                    Some(size) => size,
                    None => return line.len(),
                },
                None => return line.len(),
                Some('{') => {
                    self.comment = Some((start, String::new()));
                    1
                }
                Some(';') => self.push(Token::Comment(rest[1..].to_owned()), start, rest.len()),
                Some(_) if self.ended => return at,
                Some('[') => match self.tag(rest, start) {
                    Some(size) => size,
                    None => return at,
                },
                Some(_) => self.movetext(rest, start),
            };
        }
    }

    fn push(&mut self, token: Token, start: usize, size: usize) -> usize {
        self.moves += usize::from(token == Token::Move);
        let others = (self.tokens.len().saturating_sub(self.moves + MOST_FIELDS)) / TOKENS_PER_MOVE;
        if self.tokens.is_empty() || self.moves.max(others) <= self.most_moves {
            self.tokens.push((token, start..start + size));
        } else {
            self.surplus.get_or_insert(start..start + size);
        }
        size
    }

    /// The bytes up to and with the closing brace, if that is on this line.
    fn continue_comment(&mut self, rest: &str, start: usize) -> Option<usize> {
        let (opened, mut text) = self.comment.take()?;
        let Some(end) = rest.find('}') else {
            text.extend([rest, "\n"]);
            self.comment = Some((opened, text));
            return None;
        };
        text.push_str(&rest[..end]);
        self.push(Token::Comment(text), opened, start + end + 1 - opened);
        Some(end + 1)
    }

    pub fn abandon_comment(&mut self) {
        if let Some((opened, _)) = self.comment.take() {
            self.push(Token::Fault("this comment has no closing brace".into()), opened, 1);
        }
    }

    /// `None` when the tag is the next game's.
    fn tag(&mut self, rest: &str, start: usize) -> Option<usize> {
        // A stray number before the first tag is no game.
        self.in_moves &= !self.tokens.is_empty();
        let read = tag(rest);
        let is_event = matches!(read, Some(("Event", ..)));
        // A faulty tag opens the next game too, but only at the start of a line.
        let may_open = read.is_some() || start == self.text.len();
        if (self.in_moves && may_open) || (is_event && std::mem::replace(&mut self.has_event, true)) {
            self.ended = true;
            return None;
        }
        let fault = || (Token::Fault("a tag must be written [Name \"value\"]".into()), rest.len());
        let (token, size) =
            read.map_or_else(fault, |(name, value, size)| (Token::Tag(name.into(), value), size));
        Some(self.push(token, start, size))
    }

    /// Reads one token or move number.
    fn movetext(&mut self, rest: &str, start: usize) -> usize {
        self.in_moves = true;
        if let Some((spelling, result)) = RESULTS.iter().find(|(spelling, _)| is_word(rest, spelling)) {
            // Some programs close a variation with a result too.
            if self.depth == 0 {
                self.ended = true;
                self.push(Token::Result(result), start, spelling.len());
            }
            return spelling.len();
        }
        if let Some(null) = NULL_MOVES.iter().find(|null| is_word(rest, null)) {
            return self.push(Token::Null, start, null.len());
        }
        if let Some(noise) = ["e.p.", "ep.", "ep", "+", "#", "++"].iter().find(|noise| is_word(rest, noise)) {
            return noise.len();
        }
        let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_number = after_digits.trim_start_matches(['.', '…']);
        if after_number.len() < after_digits.len()
            || (after_digits.len() < rest.len() && ends_word(after_digits))
        {
            let size = rest.len() - after_number.len();
            let number = rest[..size].strip_suffix('.').and_then(|digits| digits.parse().ok());
            // A stray number before the first tag is no game.
            return if number.is_none() && self.tokens.is_empty() {
                size
            } else {
                self.push(Token::Number(number), start, size)
            };
        }
        let size = match rest.chars().next() {
            Some('(') => {
                self.depth += 1;
                return self.push(Token::Open, start, 1);
            }
            Some(')') => {
                self.depth = self.depth.saturating_sub(1);
                return self.push(Token::Close, start, 1);
            }
            Some('!' | '?') => 1 + usize::from(rest[1..].starts_with(['!', '?'])),
            Some('$') => rest.len() - rest[1..].trim_start_matches(|c: char| c.is_ascii_digit()).len(),
            Some('}' | ']') => 1,
            _ => word_size(rest),
        };
        let word = &rest[..size];
        let token = match marks::glyph(word) {
            Some(glyph) => Token::Glyph(glyph),
            None if word.starts_with(['$', '}', ']']) => {
                Token::Fault(format!("{} means nothing here", quoted(word)))
            }
            None => Token::Move,
        };
        self.push(token, start, size)
    }
}

/// What programs write for a null move.
const NULL_MOVES: [&str; 10] = ["--", "Z0", "<>", "0000", "@@@@", "----", "—", "–", "null", "pass"];

/// A spelling comes before any that it starts with.
const RESULTS: [(&str, &str); 17] = [
    ("1 - 0", "1-0"),
    ("0 - 1", "0-1"),
    ("1/2 - 1/2", "1/2-1/2"),
    ("½ - ½", "1/2-1/2"),
    ("1/2–1/2", "1/2-1/2"),
    ("0.5-0.5", "1/2-1/2"),
    ("*", "*"),
    ("1-0", "1-0"),
    ("0-1", "0-1"),
    ("1/2-1/2", "1/2-1/2"),
    ("1–0", "1-0"),
    ("0–1", "0-1"),
    ("1:0", "1-0"),
    ("0:1", "0-1"),
    ("1/2", "1/2-1/2"),
    ("½-½", "1/2-1/2"),
    ("½–½", "1/2-1/2"),
];

/// The size of the word that `rest` starts with, less any result, glyph or number joined to its end.
fn word_size(rest: &str) -> usize {
    // No move is as long as this, and a longer search would be quadratic in a run of joined words.
    const LONGEST: usize = 40;
    let near = &rest[..rest.floor_char_boundary(LONGEST)];
    let word = &near[..near.find(parts_words).unwrap_or(near.len())];
    let starts_another = |at: usize| {
        let (before, after) = word.split_at(at);
        let follows_check =
            before.ends_with(['+', '#', '‡']) && after.starts_with(|c: char| c.is_ascii_digit());
        let is_glyph = !after.starts_with(['N', '=']) && marks::glyph(after).is_some();
        follows_check || is_glyph || RESULTS.iter().any(|(spelling, _)| after == *spelling)
    };
    let is_whole = marks::glyph(word).is_some();
    word.char_indices()
        .skip(2)
        .map(|(at, _)| at)
        .find(|at| !is_whole && starts_another(*at))
        .unwrap_or(word.len())
}

fn is_space(c: char) -> bool {
    is_padding(c) || matches!(c, ',' | '\u{FEFF}')
}

fn parts_words(c: char) -> bool {
    is_space(c) || "{}()[];$!?".contains(c)
}

fn ends_word(rest: &str) -> bool {
    rest.chars().next().is_none_or(parts_words)
}

fn is_word(rest: &str, word: &str) -> bool {
    rest.strip_prefix(word).is_some_and(ends_word)
}

fn opens_game(tag: &str) -> bool {
    matches!(tag, "Event" | "FEN" | "SetUp")
}

pub(super) fn is_tag_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_in_tag_name)
}

fn is_in_tag_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_+#=:-".contains(c)
}

/// Whether `line` is a run of tags, of which the last is not complete.
pub(super) fn has_open_tag(line: &str) -> bool {
    let mut rest = line.trim_start();
    while let Some((.., size)) = tag(rest) {
        rest = rest[size..].trim_start();
    }
    rest.starts_with('[')
}

/// The name and value of the tag that `text` starts with, and its size.
///
/// Real files leave quotes and backslashes unescaped, so only a quote before the bracket ends the value.
pub(super) fn tag(text: &str) -> Option<(&str, String, usize)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, after_name) = inside.split_at(inside.find(|c| !is_in_tag_name(c))?);
    let mut rest = after_name.trim_start().strip_prefix('"').filter(|_| is_tag_name(name))?.chars();
    let mut value = String::new();
    loop {
        match rest.next()? {
            '\\' if rest.as_str().starts_with(['"', '\\']) && rest.as_str() != "\"]" => {
                value.extend(rest.next())
            }
            '"' if let Some(after) = rest.as_str().trim_start().strip_prefix(']') => {
                return Some((name, value, text.len() - after.len()));
            }
            c => value.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::codec::ReadOptions;
    use crate::formats::lines::Lines;
    use crate::formats::pgn::games::{Game, Games};

    fn games(text: &str) -> Vec<String> {
        let describe = |game: Game| {
            let words = game.tokens.iter().map(|(token, span)| match token {
                Token::Tag(name, value) => format!("{name}={value}"),
                Token::Glyph(glyph) => format!("${glyph}"),
                Token::Comment(text) => format!("{{{text}}}"),
                Token::Null => "null".into(),
                Token::Number(number) => number.map_or(String::new(), |number| format!("{number}.")),
                Token::Fault(_) => "FAULT".into(),
                Token::Result(result) => (*result).into(),
                Token::Move | Token::Open | Token::Close => game.source.text()[span.clone()].into(),
            });
            words.filter(|word| !word.is_empty()).collect::<Vec<String>>().join(" ")
        };
        Games::new(Lines::new(Box::new(text.as_bytes()), ReadOptions::default()))
            .flatten()
            .map(describe)
            .collect()
    }

    #[test]
    fn cuts_games_and_tokens() {
        let cases: [(&str, &[&str]); 20] = [
            ("Rc8#1-0 e4* Qh5+1/2-1/2 O-O0-1", &["Rc8# 1-0", "e4 *", "Qh5+ 1/2-1/2", "O-O 0-1"]),
            (
                "Qh5+2.Ke7 Nf3± e4+- Rc8++/- f8=N 0-0-0 1 - 0",
                &["Qh5+ 2. Ke7 Nf3 $16 e4 $18 Rc8+ $16 f8=N 0-0-0 1-0"],
            ),
            ("<> null pass ---- *", &["null null null null *"]),
            ("[A\n\"x\"] [\nB \"y\nz\"\n] e4 *", &["A=x B=y\nz e4 *"]),
            ("[A \"x\n[B \"y\"]\ne4 *", &["FAULT B=y e4 *"]),
            ("e4 {\n[A\n} e5 {\"x\"]} *", &["e4 {\n[A\n} e5 {\"x\"]} *"]),
            ("1.e4!? 1...e5$14 2. 0-0 +- *", &["1. e4 $5 e5 $14 2. 0-0 $18 *"]),
            ("1. exd6 e.p. 1… -- 2 Z0 ½-½", &["1. exd6 null null 1/2-1/2"]),
            ("e4 (d4 *) 1-0 {end} d4 0-1", &["e4 ( d4 ) 1-0 {end}", "d4 0-1"]),
            ("[A \"x\"]\n\n[B \"y\"] e4\n[A \"z\"] *", &["A=x B=y e4", "A=z *"]),
            ("[Event \"a\"]\n[Event \"b\"]", &["Event=a", "Event=b"]),
            (r#"[A "\"]\\"] [B "a "b" c"] [C "d:\"]"#, &[r#"A="]\ B=a "b" c C=d:\"#]),
            ("e4 {a\n[B \"c\"]\n% (} e5 ; b {\n% no\n*", &["e4 {a\n[B \"c\"]\n% (} e5 { b {} *"]),
            ("e4 {open\n\n[Event \"b\"] *", &["e4 FAULT", "Event=b *"]),
            ("e4\n[Event b]\nd4 *\0", &["e4", "FAULT d4 *"]),
            ("12\n[A \"x\"] * {a\nb} d4 *", &["A=x * {a\nb}", "d4 *"]),
            ("e4 {open", &["e4 FAULT"]),
            ("[Event b]\ne4 } $256 *", &["FAULT e4 FAULT FAULT *"]),
            ("e4 *\n\u{1A}", &["e4 *"]),
            ("\n \n", &[]),
        ];
        for (text, expected) in cases {
            assert_eq!(games(text), expected, "{text:?}");
        }
    }

    #[test]
    fn an_endless_comment_ends_at_the_limit() {
        let mut options = ReadOptions::default();
        options.base.limits.record_size = 1000;
        let input = std::io::Read::chain(&b"e4 {"[..], std::io::repeat(b'\n'));
        let mut games = Games::new(Lines::new(Box::new(input), options));
        assert!(matches!(games.next(), Some(Err(error)) if error.findings()[0].code() == "limit"));
        assert!(games.next().is_none());
    }
}
