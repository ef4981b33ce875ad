//! `problemkit validate`

use std::io;

use indicatif::ProgressBar;
use xsdkit_cli::inputs::{Event, Source};
use xsdkit_cli::process::Status;
use xsdkit_cli::validate::{validate_each, validate_with_schema};
use xsdkit_runtime::__private::Document;

use super::arguments::{Settings, Validate};
use super::inputs::{is_doubtful, is_foreign, peek};
use crate::formats::{Format, Reader};
use crate::model::Problem;
use crate::model::game::Chessgame;
use crate::{Finding, Limits};

pub(super) fn run(arguments: &Validate, settings: &Settings) -> io::Result<Status> {
    let Validate { paths, from, schemas, schema_options, format } = arguments;
    let limits = settings.limits().reading;
    if schemas.is_empty() {
        validate_each(paths, *format, settings, &|source, progress| {
            validate(source, *from, &limits, progress)
        })
    } else {
        validate_with_schema(paths, schemas, schema_options, *format, settings)
    }
}

fn validate(
    source: &Source,
    from: Option<Format>,
    limits: &Limits,
    progress: &ProgressBar,
) -> io::Result<Event<Vec<Finding>>> {
    let mut peeked = peek(source, limits, progress)?;
    let format = from.filter(|_| !is_doubtful(source)).map_or_else(|| peeked.format(), Ok);
    Ok(Event::Entry(match format {
        _ if is_foreign(source, format.clone().ok()) => return Ok(Event::Skipped),
        Err(finding) => vec![finding],
        Ok(Format::Xml) => Problem::schema().validate(peeked.input, &peeked.options)?,
        Ok(Format::Game) => {
            peeked.options.fold_attribute_case = true;
            Chessgame::schema().validate(peeked.input, &peeked.options)?
        }
        Ok(format) => {
            // The printer shows one more than the limit, to say that it was reached.
            let (mut errors, mut warnings) = (0, 0);
            let mut findings = Vec::new();
            for entry in Reader::with_format(peeked.input, format, peeked.options) {
                findings.extend(entry?.findings.into_iter().filter(|finding| {
                    let count = if finding.is_error() { &mut errors } else { &mut warnings };
                    std::mem::replace(count, *count + 1) <= limits.findings
                }));
            }
            findings
        }
    }))
}
