//! `problemkit validate`

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;
use xsdkit_cli::arguments::FindingStyle;
use xsdkit_cli::inputs::{Event, Source};
use xsdkit_cli::printer::Printer;
use xsdkit_cli::process::Status;
use xsdkit_cli::validate::{validate_each, validate_with_schema};
use xsdkit_runtime::schema_of;

use super::arguments::{Settings, Validate};
use super::inputs::{Opened, Opener};
use super::pipeline::unfinished_files;
use crate::Finding;
use crate::formats::{Format, gzip};
use crate::model::Problem;
use crate::model::game::Chessgame;

pub(super) fn run(arguments: &Validate, settings: &Settings) -> io::Result<Status> {
    let Validate { paths, input, schemas, schema_options, format } = arguments;
    let opener = Opener::new(input, settings);
    if !schemas.is_empty() {
        return validate_with_schema(paths, schemas, schema_options, *format, settings);
    }
    let unfinished = AtomicUsize::new(0);
    let check = |source: &_, progress: &_| validate(source, &opener, progress, &unfinished);
    let status = validate_each(paths, *format, settings, &check)?;
    let Some(note) = unfinished_files(unfinished.into_inner()) else { return Ok(status) };
    // It goes where the summary went.
    let mut printer = match format {
        FindingStyle::Human => Printer::on_stdout(*format, 0, &ProgressBar::hidden()),
        _ => Printer::on_stderr(0, &ProgressBar::hidden()),
    };
    printer.status = status;
    let outcome = printer.print(&format!("  {note}\n"));
    printer.conclude(outcome)
}

/// Counts the input as `unfinished` if an error ended its reading.
fn validate(
    source: &Source,
    opener: &Opener,
    progress: &ProgressBar,
    unfinished: &AtomicUsize,
) -> io::Result<Event<Vec<Finding>>> {
    let count_if = |has_stopped: bool| unfinished.fetch_add(has_stopped.into(), Ordering::Relaxed);
    Ok(Event::Entry(match opener.open(source, progress)? {
        Opened::Foreign => return Ok(Event::Skipped),
        Opened::Unknown(finding) => vec![finding],
        Opened::Known(Format::Xml, peeked) => {
            let findings = match schema_of::<Problem>().validate(peeked.input, &peeked.options) {
                Err(error) if let Some(damage) = gzip::finding(&error) => {
                    count_if(true);
                    return Ok(Event::Entry(vec![damage.in_file(source.name())]));
                }
                outcome => outcome?,
            };
            count_if(findings.iter().any(ends_xml));
            findings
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
                let entry = entry?;
                count_if(entry.ends_reading);
                findings.extend(entry.findings.into_iter().filter(|finding| {
                    let count = if finding.is_error() { &mut errors } else { &mut warnings };
                    std::mem::replace(count, *count + 1) <= opener.limits.reading.findings
                }));
            }
            findings
        }
    }))
}

/// The validator goes on after any other finding.
fn ends_xml(finding: &Finding) -> bool {
    finding.is_error() && matches!(finding.code(), "xml-syntax" | "limit")
}
