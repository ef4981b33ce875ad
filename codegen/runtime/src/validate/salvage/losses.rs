//! The warnings that say what a tolerant read left out.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Finding;
use crate::finding::SourceText;

/// Each loss has its own finding up to the limit. Past that, losses with the same message share one.
pub(super) struct Losses<'a> {
    source: &'a SourceText,
    limit: usize,
    single: Vec<Finding>,
    /// By message: where the first is, and how many more there are.
    shared: BTreeMap<String, (Range<u32>, usize)>,
}

impl<'a> Losses<'a> {
    pub fn new(source: &'a SourceText, limit: usize) -> Self {
        Self { source, limit, single: Vec::new(), shared: BTreeMap::new() }
    }

    /// `None` if there is no room to tell of it.
    pub fn add(&mut self, message: String, span: &Range<u32>) -> Option<()> {
        if self.single.len() < self.limit {
            self.single.push(self.finding(message, span));
        } else {
            self.shared.entry(message).and_modify(|(_, more)| *more += 1).or_insert((span.clone(), 0));
        }
        (self.shared.len() <= self.limit).then_some(())
    }

    fn finding(&self, message: String, span: &Range<u32>) -> Finding {
        self.source.place(Finding::warning("left-out", message), span.start as usize..span.end as usize)
    }

    pub fn into_findings(mut self) -> Vec<Finding> {
        for (message, (span, more)) in std::mem::take(&mut self.shared) {
            self.single.push(match more {
                0 => self.finding(message, &span),
                _ => self
                    .finding(format!("{message}, and likewise {more} more"), &span)
                    .with_help("raise the limit `findings` to see the place of each"),
            });
        }
        self.single
    }
}
