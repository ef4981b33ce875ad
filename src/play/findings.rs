//! Collects the findings about one problem, up to a limit.

use xsdkit_runtime::diagnostics::limit_reached;

use crate::{Address, Finding, Severity};

/// Siblings of different names, in the order that the schema gives them.
const DOCUMENT_ORDER: [&str; 7] =
    ["board", "piecedecls", "release", "position", "stipulation", "conditions", "solution"];

/// Errors and warnings are counted apart, so that no number of warnings hides an error or becomes one.
pub(crate) struct Findings {
    findings: Vec<Finding>,
    errors: usize,
    warnings: usize,
    limit: usize,
    stopped: bool,
}

impl Findings {
    pub(super) fn new(limit: usize) -> Self {
        Self { findings: Vec::new(), errors: 0, warnings: 0, limit, stopped: false }
    }

    pub fn add(&mut self, finding: Finding) {
        if self.stopped {
            return;
        }
        let count = if finding.is_error() { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        self.stopped = self.errors > self.limit || finding.code() == "limit";
        if finding.code() == "limit"
            || if finding.is_error() { self.errors } else { self.warnings } <= self.limit
        {
            self.findings.push(finding);
        }
    }

    /// Whether a limit has been passed, so that there is no use in going on.
    pub(super) fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// The findings in document order.
    pub(super) fn finish(mut self) -> Vec<Finding> {
        let rank = |name: &str| DOCUMENT_ORDER.iter().position(|known| *known == name);
        self.findings.sort_by_cached_key(|finding| {
            let steps = finding.address().into_iter().flat_map(Address::steps);
            steps.map(|(name, index)| (rank(name), index)).collect::<Vec<_>>()
        });
        if self.errors.max(self.warnings) > self.limit {
            let severity = if self.errors > self.limit { Severity::Error } else { Severity::Warning };
            let finding = limit_reached("the number of findings", "findings", self.limit);
            self.findings.push(finding.with_severity(severity).at(Address::root()));
        }
        self.findings
    }
}
