//! Shows how the validator reads the XML of a value in memory, whether or not that is valid.

use super::address_findings;
use super::recorder::Target;
use super::session::Session;
use crate::schema::Schema;
use crate::tape::Tape;
use crate::{Finding, Limits, Options};

/// The tape of every element of `xml`, and whether they are all valid. Fails if a limit ends the reading.
pub(crate) fn raw_tape(schema: &Schema, xml: &str, limits: &Limits) -> Result<(Tape, bool), Vec<Finding>> {
    let mut options = Options { limits: limits.clone(), tolerant: true, ..Options::default() };
    // The value is in memory already.
    options.limits.record_size = usize::MAX;
    let mut session = Session::new(schema, &[], Target::Root, &options);
    session.run(&mut xml.as_bytes()).expect("reading from memory cannot fail");
    let findings = session.take_findings();
    if !session.validator.recorder.is_complete {
        return Err(address_findings(xml, findings, limits));
    }
    Ok((session.validator.recorder.take().0, !findings.iter().any(Finding::is_error)))
}
