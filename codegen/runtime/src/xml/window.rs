//! The part of the decoded input that is still in memory.

use foldhash::HashMap;

use super::Fault;
use crate::finding::{LineCounter, SourceText};
use crate::{Excerpt, Finding};

/// Offsets in the whole decoded input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub start: u64,
    pub end: u64,
}

pub(crate) struct Window {
    pub text: String,
    /// The offset at which `text` starts.
    pub base: u64,
    file: Option<String>,
    at_base: LineCounter,
    /// The last place worked out, from which the next is usually a short way on.
    latest: (u64, LineCounter),
    /// The places of discarded offsets that a finding may yet point at.
    settled: HashMap<u64, LineCounter>,
}

impl Window {
    pub fn new(file: Option<String>) -> Self {
        let start = LineCounter::at(1, 1);
        Self {
            text: String::new(),
            base: 0,
            file,
            at_base: start,
            latest: (0, start),
            settled: HashMap::default(),
        }
    }

    fn index(&self, offset: u64) -> usize {
        (offset - self.base) as usize
    }

    /// The start of the character at `offset`.
    pub fn boundary(&self, offset: u64) -> u64 {
        self.base + self.text.floor_char_boundary(self.index(offset)) as u64
    }

    pub fn cursor(&mut self, offset: u64) -> LineCounter {
        if offset < self.base {
            return self.settled.get(&offset).copied().unwrap_or(self.at_base);
        }
        let (from, mut cursor) = match self.latest {
            (from, cursor) if (self.base..=offset).contains(&from) => (from, cursor),
            _ => (self.base, self.at_base),
        };
        cursor.advance(&self.text.as_bytes()[self.index(from)..self.index(offset)]);
        self.latest = (offset, cursor);
        cursor
    }

    /// Quickest when faults come in the order of their places.
    pub fn place(&mut self, Fault { span, finding }: Fault) -> Finding {
        let cursor = self.cursor(span.start);
        let mut finding = finding.at_line(cursor.line, cursor.column);
        if span.start >= self.base {
            finding =
                finding.with_excerpt(Excerpt::cut(&self.text, self.index(span.start)..self.index(span.end)));
        }
        match &self.file {
            Some(file) => finding.in_file(file),
            None => finding,
        }
    }

    /// A copy of `span`, which must not have been discarded.
    pub fn source(&mut self, span: Span) -> SourceText {
        let cursor = self.cursor(span.start);
        let text = self.text[self.index(span.start)..self.index(span.end)].to_owned();
        SourceText::new(self.file.as_deref(), text, cursor.line, cursor.column)
    }

    /// Drops the text before `offset`, keeping the places of `wanted`. Returns the bytes dropped.
    pub(super) fn discard(&mut self, offset: u64, mut wanted: Vec<u64>) -> usize {
        let base = self.boundary(offset);
        let count = self.index(base);
        wanted.retain(|offset| (self.base..base).contains(offset));
        wanted.sort_unstable();
        for offset in wanted {
            let cursor = self.cursor(offset);
            self.settled.insert(offset, cursor);
        }
        self.at_base = self.cursor(base);
        self.base = base;
        self.text.drain(..count);
        count
    }
}
