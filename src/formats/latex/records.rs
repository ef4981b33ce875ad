//! Finds the diagrams in a document, one problem at a time.

use std::io;

use super::import;
use super::pieces::Letters;
use super::syntax::without_comment;
use crate::formats::codec::{Entry, Input, ReadOptions};
use crate::formats::common::record::interrupted;
use crate::formats::lines::Lines;
use crate::latex::CONTINUED;
use crate::{Error, Finding};

pub(super) const ENVIRONMENTS: [&str; 4] = ["diagram", "figurine", "spacediagram", "stereodiagram"];
/// How many bytes of the comments above a diagram are kept for it.
const MOST_COMMENT: usize = 1 << 16;

pub(super) struct Records<'a> {
    lines: Lines<'a>,
    /// A line that is read in part.
    rest: Option<Part>,
    letters: Letters,
}

/// The end of a line.
struct Part {
    text: String,
    /// Where the unread text starts, and where the comment does.
    start: usize,
    comment: usize,
    line: u64,
    column: u64,
}

impl Part {
    fn code(&self) -> &str {
        &self.text[self.start..self.comment]
    }

    fn take(&mut self, length: usize) -> &str {
        let taken = &self.text[self.start..self.start + length];
        self.start += length;
        self.column += taken.chars().count() as u64;
        taken
    }
}

/// The first `\begin{diagram}` or `\end{diagram}` in `code`: where it starts and ends, and whether it begins.
fn edge(code: &str) -> Option<(usize, usize, bool)> {
    code.match_indices('\\').find_map(|(start, _)| {
        let (rest, begins) = match code[start..].strip_prefix("\\begin") {
            Some(rest) => (rest, true),
            None => (code[start..].strip_prefix("\\end")?, false),
        };
        let inside = rest.trim_start().strip_prefix('{')?;
        let rest = ENVIRONMENTS.iter().find_map(|name| inside.strip_prefix(name)?.strip_prefix('}'))?;
        Some((start, code.len() - rest.len(), begins))
    })
}

impl<'a> Records<'a> {
    pub fn new(input: Input<'a>, options: ReadOptions) -> Self {
        Self { lines: Lines::new(input, options), rest: None, letters: Letters::default() }
    }

    fn part(&mut self) -> Result<Option<Part>, Error> {
        if let Some(rest) = self.rest.take() {
            return Ok(Some(rest));
        }
        let line = self.lines.next().transpose()?;
        Ok(line.map(|it| Part {
            comment: without_comment(&it.text).len(),
            text: it.text,
            start: 0,
            line: it.number,
            column: 1,
        }))
    }

    /// Goes on to the next `\begin{diagram}`. Returns the comments just above it, and where they start.
    fn skip_prose(&mut self) -> Result<Option<(String, u64, u64)>, Error> {
        let (mut comments, mut first) = (String::new(), 0);
        while let Some(mut part) = self.part()? {
            let found = edge(part.code());
            let prose = &part.code()[..found.map_or(part.code().len(), |(start, ..)| start)];
            if let Some(start) = prose.rfind("\\DefinePieces") {
                let help = "write it on one line, as in \\DefinePieces{wbn}{KQRBSP}{LRU}";
                let unread =
                    Finding::error("syntax", "\\DefinePieces needs 3, 6 and 3 letters").with_help(help);
                let Some(letters) = Letters::defined(&prose[start..]) else {
                    // Any later diagram would be read with the wrong pieces.
                    self.lines.stop();
                    return Err(self.lines.options().place(unread, part.line, part.column).into());
                };
                self.letters = letters;
            }
            let is_blank = prose.trim().is_empty();
            match found {
                Some((_, _, true)) if is_blank && !comments.is_empty() => {
                    self.rest = Some(part);
                    return Ok(Some((comments, first, 1)));
                }
                Some((start, end, begins)) => {
                    part.take(if begins { start } else { end });
                    let place = (String::new(), part.line, part.column);
                    self.rest = Some(part);
                    if begins {
                        return Ok(Some(place));
                    }
                    comments.clear();
                }
                None if is_blank && part.start == 0 && comments.len() < MOST_COMMENT => {
                    first = if comments.is_empty() { part.line } else { first };
                    comments.extend([&part.text, "\n"]);
                }
                None => comments.clear(),
            }
        }
        Ok(None)
    }

    fn record(&mut self) -> Result<Option<Entry>, Error> {
        let Some((mut text, line, column)) = self.skip_prose()? else { return Ok(None) };
        let (mut is_open, mut is_continued) = (false, false);
        while let Some(mut part) = self.part()? {
            let found = edge(part.code());
            match found {
                // The diagram was never closed, and the next one starts.
                Some((_, _, true)) if is_open => {
                    self.rest = Some(part);
                    break;
                }
                Some((_, end, begins)) => {
                    text.push_str(part.take(end));
                    (self.rest, is_open) = (Some(part), begins);
                }
                None => {
                    let comment = part.text[part.comment..].trim_start_matches(['%', ' ']);
                    is_continued |= comment.strip_prefix(CONTINUED).is_some_and(|rest| rest.starts_with(':'));
                    text.extend([&part.text[part.start..], "\n"]);
                }
            }
            if let Err(too_large) = self.lines.admit_record(line, text.len()) {
                return Ok(Some(Entry::refused(vec![too_large])));
            }
            if matches!(found, Some((_, _, false))) && !std::mem::take(&mut is_continued) {
                break;
            }
        }
        let options = self.lines.options();
        Ok(Some(import::entry(options.source(text, line, column), &mut self.letters, &options.play)))
    }
}

impl Iterator for Records<'_> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.record().transpose().map(|read| read.or_else(interrupted))
    }
}
