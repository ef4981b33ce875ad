//! Collects faults, up to the limit.

use foldhash::HashSet;

use crate::Finding;
use crate::finding::quoted;
use crate::options::limit_reached;
use crate::xml::{Fault, Span, Window};

/// Bounds the memory for values that were passed over.
const MOST_EXCUSES: usize = 100_000;
/// Only so many dangling references of one kind get a suggestion, as each means a search of the keys.
pub(super) const MOST_SUGGESTIONS: usize = 20;

pub(super) struct Report {
    unplaced: Vec<Fault>,
    placed: Vec<Finding>,
    limit: usize,
    count: usize,
    /// Since the document began.
    errors: u64,
    /// A fault after which nothing more can be read.
    pub is_fatal: bool,
    /// Values in what was reported and passed over. They may be keys, so references to them stand.
    excused: HashSet<String>,
    warned: HashSet<String>,
}

impl Report {
    pub fn new(limit: usize) -> Self {
        let (excused, warned) = Default::default();
        Self {
            unplaced: Vec::new(),
            placed: Vec::new(),
            limit,
            count: 0,
            errors: 0,
            is_fatal: false,
            excused,
            warned,
        }
    }

    /// Past the limit, `finding` is not even called.
    #[cold]
    pub fn add(&mut self, span: Span, finding: impl FnOnce() -> Finding) {
        self.errors += 1;
        if self.count < self.limit {
            let finding = finding();
            self.errors -= u64::from(!finding.is_error());
            self.unplaced.push(Fault { span, finding });
        } else if self.count == self.limit {
            self.unplaced.push(Fault {
                span,
                finding: limit_reached("the number of findings", "findings", self.limit),
            });
        }
        self.count += 1;
    }

    #[cfg(feature = "xpath")]
    pub fn errors(&self) -> u64 {
        self.errors
    }

    /// How many more findings are wanted.
    pub fn room(&self) -> usize {
        self.limit.saturating_sub(self.count)
    }

    pub fn add_fatal(&mut self, fault: Fault) {
        self.unplaced.push(fault);
        self.count += 1;
        self.errors += 1;
        self.is_fatal = true;
    }

    /// Adds a warning unless one about `subject` was given before.
    pub fn warn_once(&mut self, subject: &str, span: Span, finding: impl FnOnce() -> Finding) {
        if self.warned.insert(subject.to_owned()) {
            self.add(span, finding);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.count > self.limit
    }

    pub fn excuse(&mut self, value: &str) {
        if self.excused.len() < MOST_EXCUSES {
            self.excused.insert(value.trim_ascii().to_owned());
        }
    }

    pub fn is_excused(&self, value: &str) -> bool {
        self.excused.contains(value)
    }

    pub fn forget_excuses(&mut self) {
        if !self.excused.is_empty() {
            self.excused = HashSet::default();
        }
    }

    /// Gives the faults their places, while the window still has their text.
    pub fn place(&mut self, window: &mut Window) {
        self.unplaced.sort_by_key(|fault| fault.span.start);
        self.placed.extend(self.unplaced.drain(..).map(|fault| window.place(fault)));
    }

    /// The findings so far in file order, with a `limit` last. The count starts again.
    pub fn take(&mut self, window: &mut Window) -> Vec<Finding> {
        self.place(window);
        self.count = 0;
        sort(&mut self.placed);
        std::mem::take(&mut self.placed)
    }

    pub fn limit(&self) -> usize {
        self.limit
    }
}

/// Into file order, with a `limit` last.
pub(super) fn sort(findings: &mut [Finding]) {
    findings.sort_by_key(|finding| (finding.code() == "limit", finding.line(), finding.column()));
}

pub(super) fn suggesting(finding: Finding, meant: Option<&str>) -> Finding {
    match meant {
        Some(meant) => finding.with_help(format!("did you mean {}?", quoted(meant))),
        None => finding,
    }
}
