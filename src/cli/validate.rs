//! `problemkit validate`

use std::io;

use indicatif::ProgressBar;
use xsdkit_cli::inputs::{Event, Source};
use xsdkit_cli::process::Status;
use xsdkit_cli::validate::{validate_each, validate_with_schema};
use xsdkit_runtime::schema_of;

use super::arguments::{Settings, Validate};
use super::inputs::{Opened, Opener};
use crate::Finding;
use crate::formats::Format;
use crate::model::Problem;
use crate::model::game::Chessgame;

pub(super) fn run(arguments: &Validate, settings: &Settings) -> io::Result<Status> {
    let Validate { paths, input, schemas, schema_options, format } = arguments;
    let opener = Opener::new(input, settings);
    if schemas.is_empty() {
        validate_each(paths, *format, settings, &|source, progress| validate(source, &opener, progress))
    } else {
        validate_with_schema(paths, schemas, schema_options, *format, settings)
    }
}

fn validate(source: &Source, opener: &Opener, progress: &ProgressBar) -> io::Result<Event<Vec<Finding>>> {
    Ok(Event::Entry(match opener.open(source, progress)? {
        Opened::Foreign => return Ok(Event::Skipped),
        Opened::Unknown(finding) => vec![finding],
        Opened::Known(Format::Xml, peeked) => {
            schema_of::<Problem>().validate(peeked.input, &peeked.options)?
        }
        Opened::Known(Format::Game, mut peeked) => {
            peeked.options.fold_attribute_case = true;
            schema_of::<Chessgame>().validate(peeked.input, &peeked.options)?
        }
        Opened::Known(format, peeked) => {
            // The printer shows one more than the limit, to say that it was reached.
            let (mut errors, mut warnings) = (0, 0);
            let mut findings = Vec::new();
            for entry in opener.reader(format, peeked) {
                findings.extend(entry?.findings.into_iter().filter(|finding| {
                    let count = if finding.is_error() { &mut errors } else { &mut warnings };
                    std::mem::replace(count, *count + 1) <= opener.limits.reading.findings
                }));
            }
            findings
        }
    }))
}
