//! Leads from a node of a problem back to its place in the user's own file.

use std::fmt;
use std::ops::Range;

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::SourceText;

use crate::{Address, Finding};

/// Gives a finding about a problem the file, line and excerpt that its node was read from.
#[derive(Default)]
pub struct SourceMap(Option<Box<Locate>>);

type Locate = dyn Fn(Finding) -> Finding + Send + Sync;

impl SourceMap {
    pub(crate) fn new(locate: impl Fn(Finding) -> Finding + Send + Sync + 'static) -> Self {
        Self(Some(Box::new(locate)))
    }

    /// Adds the place of the finding's [address](Finding::address), or of the nearest node
    /// around it that has one. A finding that has a line keeps it.
    pub fn place(&self, finding: Finding) -> Finding {
        match &self.0 {
            Some(locate) if finding.line().is_none() => locate(finding),
            _ => finding,
        }
    }
}

impl fmt::Debug for SourceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SourceMap").finish_non_exhaustive()
    }
}

/// The byte ranges that an importer read each node from.
#[derive(Debug, Default)]
pub(crate) struct Spans(HashMap<Address, Range<usize>>);

impl Spans {
    pub fn insert(&mut self, address: Address, span: Range<usize>) {
        self.0.insert(address, span);
    }

    /// `text` is the record that the ranges index.
    pub fn into_map(self, text: SourceText) -> SourceMap {
        SourceMap::new(move |finding| {
            let around =
                std::iter::successors(Some(finding.address().cloned().unwrap_or_default()), Address::parent);
            let span = around.into_iter().find_map(|address| self.0.get(&address).cloned());
            text.place(finding, span.unwrap_or(0..text.text().len()))
        })
    }
}
