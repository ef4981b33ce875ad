//! Finds comments, which the parser passes over, and tells which of them were probably meant as text.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use crate::popeye::Fault;

/// Searches the gaps between the scalars of one document.
#[derive(Default)]
pub(in crate::formats::olive) struct Comments {
    /// Where the first true comment starts.
    pub first: Option<usize>,
    /// A warning for each text that a `#` cuts short.
    pub cuts: Vec<Fault>,
    /// The last scalar that is not empty.
    previous: Range<usize>,
    is_previous_plain: bool,
    has_empty_value: bool,
}

impl Comments {
    /// Takes each scalar in turn, with whether it has no quotes and is no block.
    pub(super) fn scalar(&mut self, text: &str, span: Range<usize>, is_plain: bool) {
        self.search(text, span.start);
        (self.previous, self.is_previous_plain, self.has_empty_value) = (span, is_plain, false);
    }

    pub(super) fn empty_value(&mut self) {
        self.has_empty_value = true;
    }

    /// Searches from the last scalar up to `end`.
    pub(super) fn search(&mut self, text: &str, end: usize) {
        let mut at = self.previous.end;
        while let Some(found) = text.get(at..end).and_then(|gap| memchr::memchr(b'#', gap.as_bytes())) {
            let start = at + found;
            at = start + 1;
            if start == 0 || text.as_bytes()[start - 1].is_ascii_whitespace() {
                at = text[start..].find('\n').map_or(text.len(), |size| start + size);
                self.take(text, start..at);
            }
        }
    }

    fn take(&mut self, text: &str, span: Range<usize>) {
        let comment = text[span.clone()].trim_end();
        let (previous, gap) = (&text[self.previous.clone()], &text[self.previous.end..span.start]);
        // People write a comment as `# words`, and a number or a mate as `#12`, `# 12` or `#`.
        let is_remark = comment
            .trim_start_matches('#')
            .strip_prefix([' ', '\t'])
            .is_some_and(|words| !words.starts_with(|c: char| c.is_ascii_digit()));
        let is_cut = if self.is_previous_plain && gap.trim_start_matches([' ', '\t']).is_empty() {
            // Nothing would follow a piece, a stipulation or a year.
            let is_code =
                || previous.contains(|c: char| c.is_ascii_digit()) && !previous.contains([' ', '.']);
            !is_remark || gap == " " && !is_code()
        } else {
            self.has_empty_value && !is_remark && gap.trim_end_matches(' ').ends_with([':', '-'])
        };
        if is_cut {
            let message = format!("YAML takes {} for a comment, so the text ends before it", quoted(comment));
            let help = "if it is part of the text, put the whole text in quotes";
            self.cuts.push(Fault::warning("cut-text", message, span).with_help(help));
        } else {
            self.first.get_or_insert(span.start);
        }
    }
}
