//! Cuts a large collection into parts that can be read on different threads.
//!
//! A cut is only a guess: the text `</problem>` may stand in a comment. But a part that reads as a
//! well-formed collection of its own proves that the guess was right. After one that does not,
//! [`Splitter::resume`] reads on in one piece, so the findings are those of a plain reading.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use memchr::memmem;
use xsdkit_runtime::diagnostics::LineCounter;
use xsdkit_runtime::schema_of;

use super::read;
use crate::formats::codec::{Entries, Entry, Input, ReadOptions};
use crate::formats::reader::Peeked;
use crate::model::Problem;
use crate::{Finding, SourceMap, play};

const PART_SIZE: u64 = 256 << 10;
/// With no cut in this much text, splitting ends.
const LARGEST_PART: usize = 4 << 20;

/// What makes a run of problems a document.
struct Envelope {
    /// The text before the first problem, and a line feed.
    opening: String,
    closing: String,
    problem_end: String,
    /// The line that follows `opening`.
    first_line: u64,
    options: ReadOptions,
}

impl Envelope {
    /// Also returns the length of the text before the first problem.
    fn find(head: &str, options: ReadOptions) -> Option<(Self, usize)> {
        let tag_name = |at: usize| head[at + 1..].split([' ', '\t', '\r', '\n', '>', '/']).next();
        let mut tags = head.match_indices('<').filter_map(|(at, _)| Some((at, tag_name(at)?)));
        let (_, root) = tags.find(|(_, name)| name.rsplit(':').next() == Some("problems"))?;
        let (start, problem) = tags.find(|(_, name)| name.rsplit(':').next() == Some("problem"))?;
        let opening = format!("{}\n", &head[..start]);
        let mut counter = LineCounter::at(1, 1);
        counter.advance(opening.as_bytes());
        let envelope = Self {
            opening,
            closing: format!("</{root}>"),
            problem_end: format!("</{problem}>"),
            first_line: counter.line,
            options,
        };
        envelope.is_plain().then_some((envelope, start))
    }

    /// Whether it is valid, and places can be counted in its bytes as UTF-8 and XML 1.0.
    fn is_plain(&self) -> bool {
        let declaration =
            self.opening.split_once("?>").map_or("", |(declaration, _)| declaration).to_ascii_lowercase();
        let empty = self.opening.as_bytes().chain(self.closing.as_bytes());
        self.options.base.encoding.is_none()
            && !self.opening.contains("<!DOCTYPE")
            && !declaration.contains("1.1")
            && (!declaration.contains("encoding") || declaration.contains("utf-8"))
            && schema_of::<Problem>()
                .validate(empty, &self.options.base)
                .is_ok_and(|findings| findings.is_empty())
    }

    /// Reads `body`, which lies at `start` in the file.
    fn read<'a>(&self, body: impl Read + Send + 'a, start: LineCounter) -> Entries<'a> {
        let first_line = self.first_line;
        let shift = move |finding: Finding| match (finding.line(), finding.column()) {
            (Some(line), Some(column)) if line == first_line => {
                finding.at_line(start.line, start.column + column - 1)
            }
            (Some(line), Some(column)) if line > first_line => {
                finding.at_line(start.line + line - first_line, column)
            }
            _ => finding,
        };
        let entries = read(Box::new(Cursor::new(self.opening.clone()).chain(body)), self.options.clone());
        Box::new(entries.map(move |entry| {
            entry.map(|Entry { problem, findings, source, is_record, ends_reading }| Entry {
                problem,
                is_record,
                ends_reading,
                findings: findings.into_iter().map(shift).collect(),
                source: SourceMap::new(move |finding| shift(source.place(finding))),
            })
        }))
    }
}

/// A run of whole problems, if the guess at its end was right.
#[derive(Clone)]
pub(crate) struct Part {
    envelope: Arc<Envelope>,
    bytes: Arc<[u8]>,
    start: LineCounter,
}

impl Part {
    /// Maps its entries, unless it has a fault that a plain reading might report otherwise.
    pub fn map<T>(&self, mut work: impl FnMut(Entry) -> T) -> Option<Vec<T>> {
        let spans_parts = |finding: &Finding| {
            matches!(finding.code(), "xml-syntax" | "limit" | "unexpected-text" | "dropped-comments")
        };
        let entries = self.envelope.read(self.bytes.chain(self.envelope.closing.as_bytes()), self.start);
        entries
            .map(|entry| entry.ok().filter(|entry| !entry.findings.iter().any(spans_parts)).map(&mut work))
            .collect()
    }
}

pub(crate) struct Splitter<'a> {
    envelope: Arc<Envelope>,
    input: Input<'a>,
    /// Read, but in no part yet.
    rest: Vec<u8>,
    start: LineCounter,
}

impl<'a> Splitter<'a> {
    /// Gives the input back unless it is a collection that can be split.
    pub fn new(mut peeked: Peeked<'a>, limits: play::Limits) -> io::Result<Result<Self, Box<Peeked<'a>>>> {
        let mut options = ReadOptions::from(peeked.options.clone());
        options.play = limits;
        let Some((envelope, length)) = Envelope::find(&peeked.head, options) else {
            return Ok(Err(Box::new(peeked)));
        };
        let mark = "\u{FEFF}".as_bytes();
        let mut bytes = Vec::new();
        peeked.input.by_ref().take((mark.len() + length) as u64).read_to_end(&mut bytes)?;
        // The head was decoded, so its bytes differ unless it is UTF-8.
        let opening = &peeked.head.as_bytes()[..length];
        let Some(rest) = bytes.strip_prefix(mark).unwrap_or(&bytes).strip_prefix(opening).map(<[u8]>::to_vec)
        else {
            peeked.input = Box::new(Cursor::new(bytes).chain(peeked.input));
            return Ok(Err(Box::new(peeked)));
        };
        let mut start = LineCounter::at(1, 1);
        start.advance(opening);
        Ok(Ok(Self { envelope: Arc::new(envelope), input: peeked.input, rest, start }))
    }

    /// `None` leaves the remainder to [`Self::resume`].
    pub fn next_part(&mut self) -> io::Result<Option<Part>> {
        let end_tag = self.envelope.problem_end.as_bytes();
        while self.rest.len() < LARGEST_PART {
            self.rest.reserve(PART_SIZE as usize);
            if self.input.by_ref().take(PART_SIZE).read_to_end(&mut self.rest)? < PART_SIZE as usize {
                break;
            }
            if let Some(at) = memmem::rfind(&self.rest, end_tag) {
                let cut = at + end_tag.len();
                let part = Part {
                    envelope: Arc::clone(&self.envelope),
                    bytes: self.rest[..cut].into(),
                    start: self.start,
                };
                self.start.advance(&part.bytes);
                self.rest.drain(..cut);
                return Ok(Some(part));
            }
        }
        Ok(None)
    }

    /// Reads `unread`, the latest parts in order, and all that follows them.
    pub fn resume(self, unread: &[Part]) -> Entries<'a> {
        let start = unread.first().map_or(self.start, |part| part.start);
        let bytes: Vec<u8> =
            unread.iter().flat_map(|part| part.bytes.iter().copied()).chain(self.rest).collect();
        self.envelope.read(Cursor::new(bytes).chain(self.input), start)
    }
}
