//! `problemkit convert`, and the loop that it shares with `show`.

use std::io;

use indicatif::ProgressBar;
use xsdkit_cli::arguments::Destination;
use xsdkit_cli::inputs::{self, Source};
use xsdkit_cli::output::Output;
use xsdkit_cli::printer::Printer;
use xsdkit_cli::process::Status;
use xsdkit_runtime::diagnostics::printable;

use super::arguments::{Convert, Files, Settings};
use super::inputs::{Opened, Opener};
use super::pipeline::{Pipeline, unfinished_files};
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
    let limits = settings.limits();
    produce(
        &arguments.files,
        &arguments.destination,
        settings,
        Writer::new(output, arguments.to).with_limits(limits.reading).with_play_limits(limits.playing),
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
    let mut opener = Opener::new(&files.input, settings);
    opener.warn_of_comments = P::IS_A_COPY;
    let mut is_passed_over = false;
    if let Some(path) = &destination.output
        && let Some(target) = path.canonicalize().ok().filter(|target| target.is_file())
    {
        // Reading the output of an earlier run, just because it lies in a folder, would double its problems.
        let found: Vec<_> =
            sources.extract_if(.., |source| source.is_in_folder && source.is_at(&target)).collect();
        let is_named = sources.iter().any(|source| source.is_at(&target));
        if is_named && !P::IS_A_COPY {
            return Err(not_written(&path.display().to_string(), "it is an input: write to another file"));
        }
        is_passed_over = !is_named && found.first().is_some_and(|source| may_hold_problems(source, &opener));
    }
    let progress = inputs::progress_bar(&sources);
    let mut printer = Printer::on_stderr(limits.reading.findings, &progress);
    failures.iter().for_each(|reason| printer.fail(reason));
    let work = |entry| replayed(entry, &limits.playing);
    let (mut written, mut unfinished) = (0, 0);
    let pipeline =
        Pipeline { sources: &sources, opener: &opener, settings, progress: &progress, work: &work };
    let outcome = pipeline.run(&mut |event| {
        let Some(Entry { problem, mut findings, source, ends_reading, .. }) = printer.event(event) else {
            return Ok(());
        };
        unfinished += usize::from(ends_reading);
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
        for note in printer.passed_over().into_iter().chain(unfinished_files(unfinished)) {
            printer.print(&format!("note: {note}\n"))?;
        }
        // An empty collection would look like a result.
        if written == 0 && printer.status != Status::Clean {
            return Ok(());
        }
        let output = product.finish()?;
        if is_passed_over && !output.changes_nothing() {
            let cure = if P::IS_A_COPY { "name it as an input too, to keep them" } else { "remove it first" };
            let reason = format!("it holds problems that were not read: {cure}, or write to another file");
            return Err(not_written(output.name(), &reason));
        }
        match reason_to_keep(&output, printer.status, unfinished, &sources) {
            Some(reason) => {
                printer.print(&format!("note: {} was not written: {reason}\n", printable(output.name())))
            }
            None => output.commit(),
        }
    });
    printer.conclude(outcome)
}

fn may_hold_problems(source: &Source, opener: &Opener) -> bool {
    source.size != Some(0) && !matches!(opener.open(source, &ProgressBar::hidden()), Ok(Opened::Foreign))
}

fn not_written(name: &str, reason: &str) -> io::Error {
    io::Error::other(format!("{name} was not written: {reason}"))
}

/// Why to keep what the output file holds now, if a run over `sources` would trade it for less.
fn reason_to_keep(
    output: &Output,
    status: Status,
    unfinished: usize,
    sources: &[Source],
) -> Option<&'static str> {
    let target = output.target()?;
    // Standard input may have been redirected from the target.
    let is_target = |source: &Source| source.path.is_none() || source.is_at(target);
    match status {
        Status::Failed => Some("an input could not be read"),
        Status::Clean => None,
        Status::Faulty if !target.exists() => None,
        Status::Faulty if unfinished > 0 => Some("an input was not read to its end, so the old file is kept"),
        Status::Faulty => sources
            .iter()
            .any(is_target)
            .then_some("it may be the input, and would lose the problems that were skipped"),
    }
}

fn replayed(mut entry: Entry, limits: &play::Limits) -> Entry {
    let faults = entry.problem.as_ref().map(|problem| play::replay(problem, limits)).unwrap_or_default();
    entry.problem.take_if(|_| faults.iter().any(Finding::is_error));
    entry.findings.extend(faults.into_iter().map(|finding| entry.source.place(finding)));
    entry
}
