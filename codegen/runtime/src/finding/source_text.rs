use std::ops::Range;
use std::sync::OnceLock;

use super::{Excerpt, Finding};

/// How many bytes of a long line an excerpt shows on each side of the fault's start.
const CONTEXT: usize = 100;
/// The distance between the positions that a [`SourceText`] remembers.
const CHECKPOINT: usize = 4096;

/// A line and column, moved forward over text. A line ends with LF, CRLF or a lone CR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineCounter {
    /// From 1.
    pub line: u64,
    /// In characters, from 1.
    pub column: u64,
    after_cr: bool,
}

impl LineCounter {
    /// A cursor at a known place.
    pub fn at(line: u64, column: u64) -> Self {
        Self { line, column, after_cr: false }
    }

    /// Moves over UTF-8, which may be cut anywhere.
    pub fn advance(&mut self, mut text: &[u8]) {
        if text.is_empty() {
            return;
        }
        if std::mem::replace(&mut self.after_cr, text.ends_with(b"\r")) && text[0] == b'\n' {
            text = &text[1..];
        }
        if let Some(last) = memchr::memrchr2(b'\n', b'\r', text) {
            let lone_crs = memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
            self.line += (memchr::memchr_iter(b'\n', text).count() + lone_crs.count()) as u64;
            self.column = 1;
            text = &text[last + 1..];
        }
        self.column += text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u64;
    }
}

impl Excerpt {
    /// The line of `text` on which `span` starts.
    pub(crate) fn cut(text: &str, span: Range<usize>) -> Self {
        let at = text.floor_char_boundary(span.start);
        let earliest = text.floor_char_boundary(at.saturating_sub(CONTEXT));
        let latest = text.floor_char_boundary(at + CONTEXT);
        let start = text[earliest..at].rfind(['\n', '\r']).map_or(earliest, |n| earliest + n + 1);
        let end = text[at..latest].find(['\n', '\r']).map_or(latest, |n| at + n);
        let highlight = at - start..text.floor_char_boundary(span.end.clamp(at, end)) - start;
        Self { text: text[start..end].to_owned(), highlight }
    }
}

/// A stretch of an input file, which turns byte ranges into the places of findings.
#[derive(Clone, Debug)]
pub struct SourceText {
    file: Option<String>,
    text: String,
    start: LineCounter,
    checkpoints: OnceLock<Vec<LineCounter>>,
}

impl SourceText {
    /// `text` begins at `line` and `column` of `file`, both counted from 1.
    pub fn new(file: Option<&str>, text: String, line: u64, column: u64) -> Self {
        let (file, start) = (file.map(str::to_owned), LineCounter::at(line, column));
        Self { file, text, start, checkpoints: OnceLock::new() }
    }

    /// The text that spans index.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file's name, if it has one.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line and column of the byte `offset` of the text, both counted from 1.
    pub fn line_and_column(&self, offset: usize) -> (u64, u64) {
        let bytes = self.text.as_bytes();
        let checkpoints = self.checkpoints.get_or_init(|| {
            let later = bytes.chunks(CHECKPOINT).scan(self.start, |cursor, chunk| {
                cursor.advance(chunk);
                Some(*cursor)
            });
            std::iter::once(self.start).chain(later).collect()
        });
        let at = offset.min(bytes.len());
        let mut cursor = checkpoints[at / CHECKPOINT];
        cursor.advance(&bytes[at - at % CHECKPOINT..at]);
        (cursor.line, cursor.column)
    }

    /// Gives `finding` the file, line, column and excerpt of the bytes `span` of the text.
    pub fn place(&self, finding: Finding, span: Range<usize>) -> Finding {
        let (line, column) = self.line_and_column(span.start);
        let placed = finding.at_line(line, column).with_excerpt(Excerpt::cut(&self.text, span));
        placed.in_optional_file(self.file())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_characters_and_every_kind_of_line_end() {
        let long = format!("{}\r\nü<x", "a".repeat(CHECKPOINT - 1));
        let cases = [("<x", 5, 3), ("a\nb<x", 6, 2), ("a\r\nüü<x", 6, 3), ("a\r\r<x\n", 7, 1), (&long, 6, 2)];
        for (text, line, column) in cases {
            let at = text.find('<').unwrap();
            let placed = SourceText::new(None, text.into(), 5, 3).place(Finding::error("e", ""), at..at + 2);
            assert_eq!((placed.line(), placed.column()), (Some(line), Some(column)), "{text:?}");
            let excerpt = placed.excerpt().unwrap();
            assert_eq!(&excerpt.text[excerpt.highlight.clone()], "<x");
        }
    }

    #[test]
    fn a_long_line_is_clipped_between_characters() {
        let text = "€".repeat(1000);
        let excerpt = Excerpt::cut(&text, 1500..3000);
        assert!(excerpt.text.len() <= 2 * CONTEXT + 3);
        assert_eq!(excerpt.highlight.end, excerpt.text.len());
    }
}
