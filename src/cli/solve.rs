//! `problemkit solve`

use std::io;

use xsdkit_cli::inputs;
use xsdkit_cli::output::Output;
use xsdkit_cli::printer::{Printer, stdout_has_color};
use xsdkit_cli::process::Status;

use super::arguments::{Settings, Solve};
use super::batch::{self, Batch};
use super::inputs::Opener;
use super::product::{Delivery, Product, writer};
use crate::formats::Entry;
use crate::render::{self, Renderer, Style};
use crate::solve::{self, Options};

pub(super) fn run(arguments: &Solve, settings: &Settings) -> io::Result<Status> {
    let Solve { keys: keys_only, set_play, tries, .. } = *arguments;
    let options = Options { keys_only, set_play, tries, ..batch::options(&arguments.solver, settings)? };
    let output = Output::create(arguments.destination.output.as_deref())?;
    if let Some(format) = arguments.to {
        return produce(arguments, settings, options, writer(output, format, settings));
    }
    let layout = render::Options {
        knight: arguments.knight.into(),
        color: output.is_stdout() && stdout_has_color(),
        limits: settings.limits().playing,
        ..render::Options::default()
    };
    produce(arguments, settings, options, Renderer::new(output, Style::Text, layout))
}

fn produce<P: Product>(
    arguments: &Solve,
    settings: &Settings,
    options: Options,
    product: P,
) -> io::Result<Status> {
    let (mut sources, failures) = inputs::list(&arguments.files.paths);
    let mut opener = Opener::new(&arguments.files.input, settings);
    let path = arguments.destination.output.as_deref();
    let mut delivery = Delivery::new(product, path, &mut sources, &mut opener)?;
    let mut batch = Batch::new(&sources, settings, options);
    let mut printer = Printer::on_stderr(settings.limits().reading.findings, &batch.progress);
    failures.iter().for_each(|reason| printer.fail(reason));
    let progress = batch.progress.clone();
    let outcome = batch.run(&opener, path.is_some(), &solved, &mut |event| {
        let Some(mut entry) = printer.event(event) else { return Ok(()) };
        progress.suspend(|| delivery.add(&mut entry))?;
        printer.findings(&entry.findings)
    });
    progress.finish_and_clear();
    let outcome = outcome.and_then(|()| delivery.finish_with_notes(&mut printer, &sources));
    printer.conclude(outcome)
}

fn solved(mut entry: Entry, options: &Options) -> Entry {
    let was_interrupted = options.is_cancelled();
    let mut findings =
        entry.problem.as_mut().map(|problem| solve::solve(problem, options)).unwrap_or_default();
    if findings.iter().all(|finding| finding.code() != "untested") {
        entry.findings.retain(|finding| !matches!(finding.code(), "unread-solution" | "wrong-sign"));
    }
    // After Ctrl-C, the problems that were never begun need no finding each.
    findings.retain(|_| !was_interrupted);
    entry.findings.extend(findings.into_iter().map(|finding| entry.source.place(finding)));
    entry
}
