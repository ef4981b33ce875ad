//! `problemkit convert`, and the loop that it shares with `show`.

use std::io;

use xsdkit_cli::arguments::Destination;
use xsdkit_cli::inputs;
use xsdkit_cli::output::Output;
use xsdkit_cli::printer::Printer;
use xsdkit_cli::process::Status;

use super::arguments::{Convert, Files, Settings};
use super::inputs::Opener;
use super::pipeline::Pipeline;
use super::product::{Delivery, Product, writer};
use crate::formats::Entry;
use crate::{Finding, play};

pub(super) fn run(arguments: &Convert, settings: &Settings) -> io::Result<Status> {
    let typesetting = arguments.latex.settings(arguments.to)?;
    let output = Output::create(arguments.destination.output.as_deref())?;
    let writer = writer(output, arguments.to, settings).with_typesetting(typesetting);
    produce(&arguments.files, &arguments.destination, settings, writer)
}

/// Gives `product` every problem whose moves can be applied, and reports the others.
pub(super) fn produce<P: Product>(
    files: &Files,
    destination: &Destination,
    settings: &Settings,
    product: P,
) -> io::Result<Status> {
    produce_selected(files, destination, settings, product, &|entry| entry)
}

/// As [`produce`], for the problems that `select` leaves in their entries.
pub(super) fn produce_selected<P: Product>(
    files: &Files,
    destination: &Destination,
    settings: &Settings,
    product: P,
    select: &(dyn Fn(Entry) -> Entry + Sync),
) -> io::Result<Status> {
    let limits = settings.limits();
    let (mut sources, failures) = inputs::list(&files.paths);
    let mut opener = Opener::new(&files.input, settings);
    let mut delivery = Delivery::new(product, destination.output.as_deref(), &mut sources, &mut opener)?;
    let progress = inputs::progress_bar(&sources);
    let mut printer = Printer::on_stderr(limits.reading.findings, &progress);
    failures.iter().for_each(|reason| printer.fail(reason));
    let work = |entry| replayed(select(entry), &limits.playing);
    let pipeline =
        Pipeline { sources: &sources, opener: &opener, settings, progress: &progress, work: &work };
    let outcome = pipeline.run(&mut |event| {
        let Some(mut entry) = printer.event(event) else { return Ok(()) };
        delivery.add(&mut entry)?;
        printer.findings(&entry.findings)
    });
    progress.finish_and_clear();
    let outcome = outcome.and_then(|()| delivery.finish_with_notes(&mut printer, &sources));
    printer.conclude(outcome)
}

fn replayed(mut entry: Entry, limits: &play::Limits) -> Entry {
    let faults = entry.problem.as_ref().map(|problem| play::replay(problem, limits)).unwrap_or_default();
    entry.problem.take_if(|_| faults.iter().any(Finding::is_error));
    entry.findings.extend(faults.into_iter().map(|finding| entry.source.place(finding)));
    entry
}
