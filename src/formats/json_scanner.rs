//! Finds where JSON values start and end, so that serde can be given one problem at a time.

use std::io::{self, BufRead, BufReader};

use xsdkit_runtime::diagnostics::{LineCounter, SourceText, limit_reached, quoted};

use crate::formats::codec::{Input, ReadOptions};
use crate::formats::encoding::{report_damage, transcode};
use crate::{Error, Finding};

/// The levels of JSON that one element can take: a list, a choice's tag, a group and itself.
const LEVELS_PER_ELEMENT: usize = 4;

pub(super) struct Scanner<'a> {
    input: BufReader<Input<'a>>,
    pub options: ReadOptions,
    pub place: LineCounter,
}

/// The text of a value so far.
struct Value {
    start: LineCounter,
    bytes: Vec<u8>,
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(input: Input<'a>, options: ReadOptions) -> Self {
        Self { input: BufReader::new(input), options, place: LineCounter::at(1, 1) }
    }

    pub fn skip_byte_order_mark(&mut self) -> io::Result<()> {
        transcode(&mut self.input, &self.options)?;
        for byte in "\u{FEFF}".bytes() {
            if self.buffer()?.first() == Some(&byte) {
                self.input.consume(1);
            }
        }
        Ok(())
    }

    fn buffer(&mut self) -> io::Result<&[u8]> {
        while let Err(error) = self.input.fill_buf() {
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(self.input.buffer())
    }

    fn consume(&mut self, count: usize) {
        self.place.advance(&self.input.buffer()[..count]);
        self.input.consume(count);
    }

    pub fn fault_at(&self, place: LineCounter, finding: Finding) -> Finding {
        self.options.place(finding, place.line, place.column)
    }

    pub fn report_damage(&self, error: Error) -> Error {
        report_damage(error, |finding| self.fault_at(self.place, finding))
    }

    /// The next byte that is not white space.
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        loop {
            let buffer = self.buffer()?;
            match buffer.iter().take_while(|byte| byte.is_ascii_whitespace()).count() {
                0 => return Ok(buffer.first().copied()),
                blanks => self.consume(blanks),
            }
        }
    }

    pub fn eat(&mut self, byte: u8) -> io::Result<bool> {
        let found = self.peek()? == Some(byte);
        self.consume(usize::from(found));
        Ok(found)
    }

    pub fn expect(&mut self, byte: u8) -> Result<(), Error> {
        if self.eat(byte)? { Ok(()) } else { Err(self.expected(&quoted(&char::from(byte).to_string()))) }
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = match String::from_utf8_lossy(self.input.buffer()).chars().next() {
            Some(c) => quoted(&c.to_string()),
            None => "the end of the file".to_owned(),
        };
        self.fault_at(self.place, Finding::error("syntax", format!("expected {what}, found {found}"))).into()
    }

    /// The text of the next value, which is not checked beyond its strings and brackets.
    pub fn value(&mut self) -> Result<SourceText, Error> {
        match self.peek()? {
            None | Some(b',' | b':' | b']' | b'}' | ..=b' ') => Err(self.expected("a value")),
            Some(_) => self.complete(Value { start: self.place, bytes: Vec::new(), depth: 0 }),
        }
    }

    /// The text of an object whose brace, at `start`, and first key have been read.
    pub fn complete_object(
        &mut self,
        start: LineCounter,
        key_place: LineCounter,
        key: &str,
    ) -> Result<SourceText, Error> {
        // The blanks put the key back in its place.
        let lines = (key_place.line - start.line) as usize;
        let blanks = key_place.column - if lines == 0 { start.column + 1 } else { 1 };
        let bytes = format!("{{{}{}{key}", "\n".repeat(lines), " ".repeat(blanks as usize)).into_bytes();
        self.complete(Value { start, bytes, depth: 1 })
    }

    /// Reads to the end of a value that has been begun, and is not inside a string.
    fn complete(&mut self, Value { start, mut bytes, mut depth }: Value) -> Result<SourceText, Error> {
        let (most_depth, most_bytes) = (self.options.base.limits.depth, self.options.base.limits.record_size);
        let (mut in_string, mut is_escaped, mut is_too_deep) = (false, false, false);
        loop {
            let buffer = self.buffer()?;
            let end = buffer.iter().enumerate().find_map(|(index, &byte)| {
                match byte {
                    _ if std::mem::take(&mut is_escaped) => {}
                    b'\\' if in_string => is_escaped = true,
                    b'"' => in_string = !in_string,
                    _ if in_string => {}
                    b'{' | b'[' => depth += 1,
                    b'}' | b']' if depth > 0 => depth -= 1,
                    b',' | b':' | b'}' | b']' | ..=b' ' if depth == 0 => return Some(index),
                    _ => return None,
                }
                is_too_deep = depth / LEVELS_PER_ELEMENT > most_depth;
                (is_too_deep || (depth == 0 && !in_string)).then_some(index + 1)
            });
            let (count, is_at_end) = (end.unwrap_or(buffer.len()), buffer.is_empty());
            bytes.extend_from_slice(&buffer[..count]);
            self.consume(count);
            let (place, finding) = if is_too_deep {
                (self.place, limit_reached("the nesting of values", "depth", most_depth))
            } else if bytes.len() > most_bytes {
                (start, limit_reached("the size of this value", "record_size", most_bytes))
            } else if is_at_end && (depth > 0 || in_string) {
                (
                    start,
                    Finding::error("syntax", "the file ends before this value does")
                        .with_help("the file may have been cut off"),
                )
            } else if end.is_some() || is_at_end {
                return self.text(start, bytes);
            } else {
                continue;
            };
            return Err(self.fault_at(place, finding).into());
        }
    }

    fn text(&self, mut start: LineCounter, bytes: Vec<u8>) -> Result<SourceText, Error> {
        match String::from_utf8(bytes) {
            Ok(text) => Ok(self.options.source(text, start.line, start.column)),
            Err(error) => {
                start.advance(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
                let finding = Finding::error("syntax", "the bytes here are not UTF-8")
                    .with_help("save the file as UTF-8, or name its encoding with --encoding");
                Err(self.fault_at(start, finding).into())
            }
        }
    }
}
