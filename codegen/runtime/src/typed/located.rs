//! A record together with the places of its parts, for checks that go beyond the schema.

use super::document::Document;
use crate::validate::Recording;
use crate::{Finding, Limits, Schema};

/// One record, or findings that lie between records. See [`Records::next_located`](crate::Records::next_located).
#[derive(Debug)]
#[non_exhaustive]
pub struct Located<T> {
    /// The record, if there is one and it is valid, or a [tolerant](crate::Options::tolerant) read could build it.
    pub value: Option<T>,
    /// The errors and warnings of reading.
    pub findings: Vec<Finding>,
    /// Whether a record was read to its end, valid or not.
    pub is_record: bool,
    /// Whether one of the findings ended the reading, so that later records are not seen.
    pub ends_reading: bool,
    /// Places later findings about the value.
    pub places: Places,
}

/// Knows where in its file each element and attribute of one record was.
#[derive(Debug)]
pub struct Places {
    recording: Recording,
    schema: &'static Schema,
}

impl Places {
    /// Gives `finding` the file, line and excerpt of its [address](Finding::address), or of the
    /// nearest element on the way to it.
    pub fn place(&self, finding: Finding) -> Finding {
        self.recording.place(self.schema, finding)
    }
}

impl<T: Document> Located<T> {
    pub(super) fn new(mut recording: Recording, limits: &Limits) -> Self {
        let read = recording.tape.is_some().then(|| T::from_recording_within(&recording, limits));
        let mut findings = std::mem::take(&mut recording.findings);
        let value =
            read.and_then(|read| read.map_err(|error| findings.extend_from_slice(error.findings())).ok());
        let Recording { is_record, ends_reading, .. } = recording;
        Self { value, findings, is_record, ends_reading, places: Places { recording, schema: T::schema() } }
    }
}
