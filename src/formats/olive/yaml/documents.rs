//! Cuts a stream into its documents, so that memory stays flat and one bad document spoils no other.

use xsdkit_runtime::diagnostics::SourceText;

use crate::Error;
use crate::formats::lines::{Line, Lines};

/// The bytes that most documents fit in.
const USUAL_SIZE: usize = 1000;

pub(in crate::formats::olive) struct Documents<'a> {
    lines: Lines<'a>,
    /// What was read past the end of the last document.
    next: Option<Result<Line, Error>>,
}

fn has_marker(line: &str, marker: &str) -> bool {
    line.strip_prefix(marker).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
}

impl<'a> Documents<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, next: None }
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<SourceText, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut text, mut first, mut size, mut begun) = (String::with_capacity(USUAL_SIZE), None, 0, false);
        let mut refusal = None;
        while let Some(line) = self.next.take().or_else(|| self.lines.next()) {
            let line = match line {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            if begun && has_marker(&line.text, "---") {
                self.next = Some(Ok(line));
                break;
            }
            if !begun {
                let content = line.text.trim_start();
                if content.starts_with('#') {
                    // Comments with no document after them would not reach the parser.
                    self.lines.options().note_comment_line(line.number, &line.text);
                }
                begun = !(content.is_empty() || content.starts_with('#') || line.text.starts_with('%'));
            }
            size += line.text.len() + 1;
            if refusal.is_none() {
                refusal = self.lines.admit_record(*first.get_or_insert(line.number), size).err();
                text.push_str(&line.text);
                text.push('\n');
            }
            if has_marker(&line.text, "...") {
                break;
            }
            self.lines.recycle(line);
        }
        let first = first.filter(|_| begun)?;
        Some(refusal.map_or_else(|| Ok(self.lines.source(first, text)), |finding| Err(finding.into())))
    }
}
