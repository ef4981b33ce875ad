//! `problemkit validate`

use std::io;

use indicatif::ProgressBar;
use xsdkit_cli::inputs::{Event, Source};
use xsdkit_cli::process::Status;
use xsdkit_cli::validate::{Validated, validate_each, validate_with_schema};
use xsdkit_runtime::schema_of;

use super::arguments::{Settings, Validate};
use super::inputs::{Opened, Opener};
use crate::formats::{Format, gzip};
use crate::model::Problem;
use crate::model::game::Chessgame;

pub(super) fn run(arguments: &Validate, settings: &Settings) -> io::Result<Status> {
    let Validate { paths, input, schemas, schema_options, format } = arguments;
    let opener = Opener::new(input, settings);
    if !schemas.is_empty() {
        return validate_with_schema(paths, schemas, schema_options, *format, settings);
    }
    validate_each(paths, *format, settings, &|source, progress| validate(source, &opener, progress))
}

fn validate(source: &Source, opener: &Opener, progress: &ProgressBar) -> io::Result<Event<Validated>> {
    Ok(Event::Entry(match opener.open(source, progress)? {
        Opened::Foreign => return Ok(Event::Skipped),
        Opened::Unknown(finding) => Validated { findings: vec![finding], has_stopped: false },
        Opened::Known(Format::Xml, peeked) => {
            match schema_of::<Problem>().validate(peeked.input, &peeked.options) {
                Err(error) if let Some(damage) = gzip::finding(&error) => {
                    Validated { findings: vec![damage.in_file(source.name())], has_stopped: true }
                }
                outcome => Validated::of_xml(outcome?),
            }
        }
        Opened::Known(Format::Game, mut peeked) => {
            peeked.options.fold_attribute_case = true;
            Validated::of_xml(schema_of::<Chessgame>().validate(peeked.input, &peeked.options)?)
        }
        Opened::Known(format, peeked) => {
            // The printer shows one more than the limit, to say that it was reached.
            let (mut errors, mut warnings) = (0, 0);
            let (mut findings, mut has_stopped) = (Vec::new(), false);
            for entry in opener.reader(format, peeked) {
                let entry = entry?;
                has_stopped |= entry.ends_reading;
                findings.extend(entry.findings.into_iter().filter(|finding| {
                    let count = if finding.is_error() { &mut errors } else { &mut warnings };
                    std::mem::replace(count, *count + 1) <= opener.limits.reading.findings
                }));
            }
            Validated { findings, has_stopped }
        }
    }))
}
