//! What each format's module provides.

use std::io::{self, Read};

pub(super) use super::options::ReadOptions;
use super::validity::is_surely_valid;
use crate::model::Problem;
use crate::{Finding, Limits, SourceMap, play};

/// One record of an input: its problem if it could be read, and what was wrong with it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The problem, valid against the schema. Without one, `findings` holds an error or is
    /// about the input as a whole.
    pub problem: Option<Problem>,
    /// What reading found, with places.
    pub findings: Vec<Finding>,
    /// Places later findings about the problem.
    pub source: SourceMap,
    /// False for findings between the records, or after them, which number no problem.
    pub is_record: bool,
    /// Whether an error in `findings` ended the reading, so that any later problems are not seen.
    pub ends_reading: bool,
}

impl Entry {
    /// Refuses the problem unless the schema accepts it. `is_imported` says that its pieces and moves were
    /// made here, and not read as they stand.
    pub(super) fn validated(mut self, limits: &Limits, is_imported: bool) -> Self {
        if is_imported && self.problem.as_mut().is_some_and(|it| is_surely_valid(it, limits)) {
            return self;
        }
        if let Some(Err(refusal)) = self.problem.as_ref().map(|problem| problem.to_xml_with(limits)) {
            self.problem = None;
            self.findings.extend(refusal.findings().iter().map(|fault| self.source.place(fault.clone())));
        }
        self
    }

    /// Refuses a problem that has more moves than `limits` allow.
    pub(super) fn within(mut self, limits: &play::Limits) -> Self {
        if self.moves() > limits.moves {
            self.problem = None;
            self.findings.push(self.source.place(limits.too_many_moves()));
        }
        self
    }

    /// How many moves the problem has, in all its twins.
    pub(crate) fn moves(&self) -> usize {
        let twins =
            self.problem.iter().flat_map(|problem| &problem.releases).flat_map(|release| &release.twins);
        twins.filter_map(|twin| twin.solution.as_ref()).map(|solution| solution.moves.len()).sum()
    }

    pub(super) fn new(problem: Option<Problem>, findings: Vec<Finding>, source: SourceMap) -> Self {
        Self { problem, findings, source, is_record: true, ends_reading: false }
    }

    pub(crate) fn refused(findings: Vec<Finding>) -> Self {
        Self::new(None, findings, SourceMap::default())
    }

    pub(super) fn outside_records(findings: Vec<Finding>) -> Self {
        Self { is_record: false, ..Self::refused(findings) }
    }
}

pub(crate) type Input<'a> = Box<dyn Read + Send + 'a>;
pub(super) type Entries<'a> = Box<dyn Iterator<Item = io::Result<Entry>> + Send + 'a>;

pub(super) struct Codec {
    /// Whether the decoded start of an input, up to 64 KiB, looks like this format.
    pub sniff: fn(head: &str) -> bool,
    /// Reads one record at a time, going on after a bad one.
    pub read: for<'a> fn(Input<'a>, ReadOptions) -> Entries<'a>,
    pub export: fn() -> Box<dyn Export + Send>,
}

/// Writes problems one at a time.
pub(super) trait Export {
    /// Appends a valid problem to `out`, and returns warnings that say what it dropped. An error
    /// refuses the problem: the caller then discards what this call appended.
    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>>;

    /// As `write`, for a problem that may not be valid. Validating takes its XML, so that format
    /// does both in one step.
    fn write_checked(
        &mut self,
        problem: &Problem,
        limits: &Limits,
        out: &mut String,
    ) -> Result<Vec<Finding>, Vec<Finding>> {
        problem.to_xml_with(limits).map_err(|error| error.findings().to_vec())?;
        self.write(problem, out)
    }

    fn set_limits(&mut self, _limits: &Limits, _play: &play::Limits) {}

    fn set_typesetting(&mut self, _settings: crate::latex::Typesetting) {}

    /// Appends what closes the file.
    fn finish(&mut self, _out: &mut String) {}
}
