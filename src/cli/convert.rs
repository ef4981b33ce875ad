//! `problemkit convert`, and the loop that it shares with `show`.

use std::io;

use xsdkit_cli::arguments::Destination;
use xsdkit_cli::inputs::{self, Source};
use xsdkit_cli::output::Output;
use xsdkit_cli::printer::Printer;
use xsdkit_cli::process::Status;
use xsdkit_runtime::diagnostics::printable;

use super::arguments::{Convert, Files, Settings};
use super::pipeline::Pipeline;
use crate::formats::{Entry, Writer};
use crate::model::Problem;
use crate::{Error, Finding, play};

/// Takes problems one at a time, and makes a file of them.
pub(super) trait Product {
    /// Whether it can stand in for the input, so that what it leaves out must be said.
    const IS_A_COPY: bool;

    /// Returns warnings, or refuses the problem.
    fn add(&mut self, problem: &Problem) -> Result<Vec<Finding>, Error>;

    fn finish(self) -> io::Result<Output>;
}

impl Product for Writer<Output> {
    const IS_A_COPY: bool = true;

    fn add(&mut self, problem: &Problem) -> Result<Vec<Finding>, Error> {
        self.write_valid(problem)
    }

    fn finish(self) -> io::Result<Output> {
        Writer::finish(self)
    }
}

pub(super) fn run(arguments: &Convert, settings: &Settings) -> io::Result<Status> {
    let output = Output::create(arguments.destination.output.as_deref())?.guarding_terminal();
    produce(
        &arguments.files,
        &arguments.destination,
        settings,
        Writer::new(output, arguments.to).with_limits(settings.limits().reading),
    )
}

/// Gives `product` every problem whose moves can be applied, and reports the others.
pub(super) fn produce<P: Product>(
    files: &Files,
    destination: &Destination,
    settings: &Settings,
    mut product: P,
) -> io::Result<Status> {
    let limits = settings.limits();
    let (mut sources, failures) = inputs::list(&files.paths);
    // The output of an earlier run is no input, just because it lies in the same folder.
    if let Some(output) = destination.output.as_ref().and_then(|path| path.canonicalize().ok()) {
        sources.retain(|source| !(source.is_in_folder && source.is_at(&output)));
    }
    let progress = inputs::progress_bar(&sources);
    let mut printer = Printer::on_stderr(limits.reading.findings, &progress);
    failures.iter().for_each(|reason| printer.fail(reason));
    let work = |entry| replayed(entry, &limits.playing);
    let mut written = 0;
    let pipeline = Pipeline {
        sources: &sources,
        from: files.from,
        settings,
        progress: &progress,
        warn_of_comments: P::IS_A_COPY,
        work: &work,
    };
    let outcome = pipeline.run(&mut |event| {
        let Some(Entry { problem, mut findings, source, .. }) = printer.event(event) else { return Ok(()) };
        let remarks = match problem.map(|problem| product.add(&problem)) {
            None => Vec::new(),
            Some(Ok(warnings)) => {
                written += 1;
                warnings
            }
            Some(Err(Error::Io(error))) => return Err(error),
            Some(Err(refusal)) => refusal.findings().to_vec(),
        };
        findings.extend(remarks.into_iter().map(|finding| source.place(finding)));
        printer.findings(&findings)
    });
    progress.finish_and_clear();
    let outcome = outcome.and_then(|()| {
        let passed_over = printer.passed_over();
        printer.print(&passed_over.map(|line| format!("note: {line}\n")).unwrap_or_default())?;
        // An empty collection would look like a result.
        if written == 0 && printer.status != Status::Clean {
            return Ok(());
        }
        printer.print(&commit_run(product.finish()?, printer.status, &sources)?.unwrap_or_default())
    });
    printer.conclude(outcome)
}

/// Keeps the output of a run over `sources`, unless that would trade a whole file for less.
/// Returns why it was not kept.
fn commit_run(output: Output, status: Status, sources: &[Source]) -> io::Result<Option<String>> {
    if let Some(target) = output.target() {
        let is_target = |source: &Source| source.path.is_none() || source.is_at(target);
        let reason = match status {
            Status::Failed => Some("an input could not be read"),
            // Standard input may have been redirected from the target.
            Status::Faulty if target.exists() && sources.iter().any(is_target) => {
                Some("it may be the input, and would lose the problems that were skipped")
            }
            Status::Faulty | Status::Clean => None,
        };
        if let Some(reason) = reason {
            return Ok(Some(format!("note: {} was not written: {reason}\n", printable(output.name()))));
        }
    }
    output.commit().map(|()| None)
}

fn replayed(mut entry: Entry, limits: &play::Limits) -> Entry {
    let faults = entry.problem.as_ref().map(|problem| play::replay(problem, limits)).unwrap_or_default();
    entry.problem.take_if(|_| faults.iter().any(Finding::is_error));
    entry.findings.extend(faults.into_iter().map(|finding| entry.source.place(finding)));
    entry
}
