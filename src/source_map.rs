//! Leads from a node of a problem back to its place in the user's own file.

use std::fmt;
use std::ops::Range;

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::SourceText;

use crate::model::Problem;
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

/// A finding, and the bytes of the record that it is about.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub finding: Finding,
    pub span: Range<usize>,
}

impl Fault {
    pub fn new(finding: Finding, span: Range<usize>) -> Self {
        Self { finding, span }
    }

    pub fn error(code: &'static str, message: impl Into<String>, span: Range<usize>) -> Self {
        Self { finding: Finding::error(code, message), span }
    }

    pub fn warning(code: &'static str, message: impl Into<String>, span: Range<usize>) -> Self {
        Self { finding: Finding::warning(code, message), span }
    }

    pub fn syntax(message: impl Into<String>, span: Range<usize>) -> Self {
        Self::error("syntax", message, span)
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { finding: self.finding.with_help(help), ..self }
    }
}

/// A problem that was made from the text of a record.
#[derive(Debug)]
pub(crate) struct Built {
    pub problem: Problem,
    pub spans: Spans,
    pub warnings: Vec<Fault>,
}

/// The byte ranges that an importer read each node from.
#[derive(Debug, Default)]
pub(crate) struct Spans {
    nodes: HashMap<Address, Range<usize>>,
    /// For each twin of the first release, its moves in their order. They are too many for an address each.
    moves: HashMap<usize, Vec<Range<usize>>>,
}

impl Spans {
    pub fn insert(&mut self, address: Address, span: Range<usize>) {
        self.nodes.insert(address, span);
    }

    pub fn insert_moves(&mut self, twin: usize, spans: Vec<Range<usize>>) {
        self.moves.insert(twin, spans);
    }

    /// The span of the node, or of the nearest one around it that has one.
    pub fn find(&self, address: Option<&Address>) -> Option<Range<usize>> {
        let address = address.cloned().unwrap_or_default();
        let of_move = match address.steps().take(4).collect::<Vec<_>>()[..] {
            [("release", 0), ("twin", twin), ("solution", 0), ("move", index)] => {
                self.moves.get(&twin).and_then(|spans| spans.get(index))
            }
            _ => None,
        };
        let mut around = std::iter::successors(Some(address), Address::parent);
        of_move.or_else(|| around.find_map(|address| self.nodes.get(&address))).cloned()
    }

    /// `text` is the record that the ranges index.
    pub fn into_map(self, text: SourceText) -> SourceMap {
        SourceMap::new(move |finding| {
            let span = self.find(finding.address());
            text.place(finding, span.unwrap_or(0..text.text().len()))
        })
    }
}
