//! Splits what follows an EPD position into operations, with or without their semicolons.

use std::borrow::Cow;
use std::ops::Range;

use crate::formats::common::record::{MOST_FIELDS, too_many_fields};
use crate::formats::common::{in_quotes, tidy};
use crate::source_map::Fault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Word<'a> {
    pub text: Cow<'a, str>,
    pub quoted: bool,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Operation<'a> {
    /// Without the colon of `PV:`.
    pub opcode: Word<'a>,
    /// The line up to the last operand. There may be millions, so they are split again when wanted.
    line: &'a str,
    ends_quoted: bool,
}

impl<'a> Operation<'a> {
    pub fn span(&self) -> Range<usize> {
        self.opcode.span.start..self.line.len()
    }

    pub fn is(&self, opcode: &str) -> bool {
        self.opcode.text.eq_ignore_ascii_case(opcode)
    }

    pub fn operands(&self) -> impl Iterator<Item = Word<'a>> + use<'a> {
        Words { line: self.line, at: self.opcode.span.end }.flatten()
    }

    pub fn has_operands(&self) -> bool {
        self.line.len() > self.opcode.span.end
    }

    /// The operands as one text, which is how a comment without quotes is meant.
    pub fn text(&self) -> String {
        self.joined(|word| word.text)
    }

    /// The operands as an export writes them.
    pub fn written_operands(&self) -> String {
        self.joined(|word| if word.quoted { in_quotes(&word.text) } else { tidy(&word.text) }.into())
    }

    fn joined(&self, spell: impl Fn(Word<'a>) -> Cow<'a, str>) -> String {
        let mut text = String::new();
        for (index, word) in self.operands().enumerate() {
            text.extend([if index == 0 { "" } else { " " }, &spell(word)]);
        }
        text
    }

    /// Whether `word`, followed by `next`, starts another operation although no semicolon came.
    fn ends_before(&self, word: &Word, next: Option<&Word>) -> bool {
        let is_known =
            |opcodes: &[&str], text: &str| opcodes.iter().any(|known| known.eq_ignore_ascii_case(text));
        let name = word.text.trim_end_matches(':');
        // c1 to c8 are pawn moves too.
        let is_comment = comment_index(name).is_some() && next.is_some_and(|next| next.quoted);
        let takes_free_text = || !is_known(&PLAIN, &self.opcode.text) && !looks_like_move(&self.opcode.text);
        !word.quoted
            && (is_known(&PLAIN, name) || name == "id" || is_comment)
            && (!takes_free_text() || self.ends_quoted)
    }
}

/// The opcodes whose operands are moves or numbers.
const PLAIN: [&str; 14] =
    ["bm", "am", "pv", "pm", "sm", "dm", "hm", "ce", "acd", "acn", "acs", "hmvc", "fmvn", "rc"];

pub(super) fn is_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !looks_like_move(word)
}

/// The digit of the opcodes `c0` to `c9`.
pub(super) fn comment_index(opcode: &str) -> Option<usize> {
    match opcode.as_bytes() {
        [b'c', digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => None,
    }
}

/// Whether a word where an opcode should be is a piece's move, such as `Be2`.
pub(super) fn looks_like_move(word: &str) -> bool {
    let is_piece = |c| matches!(c, 'K' | 'Q' | 'R' | 'B' | 'N' | 'S' | '♔'..='♟');
    let rest = word.trim_end_matches(['+', '#', '!', '?']).strip_prefix(is_piece).unwrap_or_default();
    matches!(rest.as_bytes(), [between @ .., b'a'..=b'h', b'1'..=b'8']
        if between.len() <= 3 && between.iter().all(|byte| matches!(byte, b'a'..=b'h' | b'1'..=b'8' | b'x')))
}

/// The operations of `line` from the byte `start`.
pub(super) fn split(line: &str, start: usize) -> Result<Vec<Operation<'_>>, Fault> {
    let mut operations: Vec<Operation> = Vec::new();
    let mut words = Words { line, at: start };
    while words.at < line.len() {
        let first = operations.len();
        let mut group = words.by_ref().peekable();
        while let Some(mut word) = group.next().transpose()? {
            let (line, next) = (&line[..word.span.end], group.peek().and_then(|next| next.as_ref().ok()));
            let is_full = operations.len() == MOST_FIELDS;
            match operations[first..].last_mut() {
                Some(operation) if !operation.ends_before(&word, next) => {
                    (operation.line, operation.ends_quoted) = (line, word.quoted);
                }
                _ if is_full => return Err(too_many_fields("operations", word.span)),
                _ => {
                    word.text = word.text.trim_end_matches(':').to_owned().into();
                    operations.push(Operation { opcode: word, line, ends_quoted: false });
                }
            }
        }
    }
    Ok(operations)
}

/// The words up to the next semicolon, and when called again those after it.
struct Words<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> Iterator for Words<'a> {
    type Item = Result<Word<'a>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.line[self.at..].trim_start();
        let start = self.line.len() - rest.len();
        let (text, size) = match rest.chars().next() {
            None | Some(';') => {
                self.at = self.line.len().min(start + 1);
                return None;
            }
            Some('"') => match string(rest) {
                Some((text, size)) => (text.into(), size),
                None => {
                    self.at = self.line.len();
                    return Some(Err(Fault::syntax("this string has no closing quote", start..self.at)));
                }
            },
            Some(_) => {
                let size = rest.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(rest.len());
                (rest[..size].into(), size)
            }
        };
        self.at = start + size;
        Some(Ok(Word { text, quoted: rest.starts_with('"'), span: start..self.at }))
    }
}

/// The string that `text` starts with, and its size with the quotes.
fn string(text: &str) -> Option<(String, usize)> {
    let mut rest = text[1..].chars();
    let mut value = String::new();
    loop {
        match rest.next()? {
            '"' => return Some((value, text.len() - rest.as_str().len())),
            '\\' if rest.as_str().starts_with(['"', '\\']) => value.extend(rest.next()),
            c => value.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_with_and_without_semicolons() {
        let cases = [
            ("bm #3; PV: a1a2 b1b2;", "bm(#3) PV(a1a2,b1b2)"),
            (" ; hm 4 ;; id \"a;b\" ep;", "hm(4) id(a;b,ep)"),
            ("bm c4 Ra1 dm 16 c0 \"x\" id \"y\"", "bm(c4,Ra1) dm(16) c0(x) id(y)"),
            ("Be2 dm 21", "Be2() dm(21)"),
            ("♕d7 dm 2", "♕d7() dm(2)"),
            ("c0 I am here; ep", "c0(I,am,here) ep()"),
            (r#"c0 "a\"b\\" "\c""#, r#"c0(a"b\,\c)"#),
            ("", ""),
        ];
        for (line, expected) in cases {
            let describe = |operation: &Operation| {
                let operands: Vec<_> = operation.operands().map(|word| word.text).collect();
                format!("{}({})", operation.opcode.text, operands.join(","))
            };
            assert_eq!(split(line, 0).unwrap().iter().map(describe).collect::<Vec<_>>().join(" "), expected);
        }
        assert_eq!(split("id \"a;", 0).unwrap_err().span, 3..6);
    }
}
