//! Collects the findings about a schema.

use foldhash::HashSet;
use xsdkit_runtime::diagnostics::limit_reached;

use crate::Finding;
use crate::node::Place;

pub(crate) struct Report {
    /// Each with the number of its file.
    findings: Vec<(usize, Finding)>,
    /// A file included into two namespaces, or a group used twice, shows the same fault again.
    seen: HashSet<(usize, usize, String)>,
    limit: usize,
    errors: usize,
    warnings: usize,
}

impl Report {
    pub fn new(limit: usize) -> Self {
        Self { findings: Vec::new(), seen: HashSet::default(), limit, errors: 0, warnings: 0 }
    }

    pub fn error<'a>(&mut self, place: impl Into<Place<'a>>, code: &'static str, message: impl Into<String>) {
        self.add(place, Finding::error(code, message));
    }

    pub fn add<'a>(&mut self, place: impl Into<Place<'a>>, finding: Finding) {
        let Place { document, span } = place.into();
        if !self.is_full() && self.seen.insert((document.file, span.start, finding.message().to_owned())) {
            self.add_placed(document.file, document.content.source.place(finding, span));
        }
    }

    /// Warnings are counted apart, so that they never crowd out an error.
    pub fn add_placed(&mut self, file: usize, finding: Finding) {
        let count = if finding.is_error() { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count <= self.limit {
            self.findings.push((file, finding));
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether further findings are thrown away, and not worth composing.
    pub fn is_full(&self) -> bool {
        self.errors > self.limit
    }

    pub fn into_findings(mut self) -> Vec<Finding> {
        self.findings.sort_by_key(|(file, finding)| (*file, finding.line(), finding.column()));
        let overflow =
            self.is_full().then(|| limit_reached("the number of findings", "findings", self.limit));
        self.findings.into_iter().map(|(_, finding)| finding).chain(overflow).collect()
    }
}

pub(crate) const CHOOSE_XSD_1_1: &str = "choose XSD 1.1 with `--xsd 1.1`, or the setting `xsd = \"1.1\"`";

/// The refusal of a construct that only XSD 1.1 has.
pub(crate) fn needs_xsd_1_1(what: &str) -> Finding {
    Finding::error(
        "unsupported-xsd",
        format!("{what} belongs to XSD 1.1, and this schema is read as XSD 1.0"),
    )
    .with_help(CHOOSE_XSD_1_1)
}
