//! The file that a command makes of its problems, which never replaces one that holds more.

use std::io;
use std::path::Path;

use indicatif::ProgressBar;
use xsdkit_cli::inputs::Source;
use xsdkit_cli::output::Output;
use xsdkit_cli::printer::{Printer, unfinished_files};
use xsdkit_cli::process::Status;
use xsdkit_runtime::diagnostics::printable;

use super::arguments::Settings;
use super::inputs::{Opened, Opener};
use crate::formats::{Entry, Format, Writer};
use crate::model::Problem;
use crate::{Error, Finding};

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

pub(super) fn writer(output: Output, format: Format, settings: &Settings) -> Writer<Output> {
    let limits = settings.limits();
    Writer::new(output.guarding_terminal(), format)
        .with_limits(limits.reading)
        .with_play_limits(limits.playing)
}

/// A product, and what has become of the problems that were meant for it.
pub(super) struct Delivery<P> {
    product: P,
    /// The output holds problems, and was left out of a folder of inputs.
    is_passed_over: bool,
    written: usize,
    /// Whether an error kept a problem out.
    has_skipped: bool,
    unfinished: usize,
}

impl<P: Product> Delivery<P> {
    /// Takes the output, at `path`, out of the folders among the `sources`.
    pub fn new(
        product: P,
        path: Option<&Path>,
        sources: &mut Vec<Source>,
        opener: &mut Opener<'_>,
    ) -> io::Result<Self> {
        opener.warn_of_comments = P::IS_A_COPY;
        let mut is_passed_over = false;
        if let Some(path) = path
            && let Some(target) = path.canonicalize().ok().filter(|target| target.is_file())
        {
            // Reading the output of an earlier run, just because it lies in a folder, would double its problems.
            let found: Vec<_> =
                sources.extract_if(.., |source| source.is_in_folder && source.is_at(&target)).collect();
            let is_named = sources.iter().any(|source| source.is_at(&target));
            if is_named && !P::IS_A_COPY {
                return Err(not_written(
                    &path.display().to_string(),
                    "it is an input: write to another file",
                ));
            }
            is_passed_over =
                !is_named && found.first().is_some_and(|source| may_hold_problems(source, opener));
        }
        Ok(Self { product, is_passed_over, written: 0, has_skipped: false, unfinished: 0 })
    }

    /// Adds the entry's problem, and gives the entry the findings of that.
    pub fn add(&mut self, entry: &mut Entry) -> io::Result<()> {
        self.unfinished += usize::from(entry.ends_reading);
        let (is_written, remarks) = match entry.problem.as_ref().map(|problem| self.product.add(problem)) {
            None => (false, Vec::new()),
            Some(Ok(warnings)) => (true, warnings),
            Some(Err(Error::Io(error))) => return Err(error),
            Some(Err(refusal)) => (false, refusal.findings().to_vec()),
        };
        entry.findings.extend(remarks.into_iter().map(|finding| entry.source.place(finding)));
        self.written += usize::from(is_written);
        self.has_skipped |= !is_written && entry.findings.iter().any(Finding::is_error);
        Ok(())
    }

    /// Says what was not read, and [finishes](Self::finish).
    pub fn finish_with_notes(self, printer: &mut Printer, sources: &[Source]) -> io::Result<()> {
        let mut notes = printer.passed_over().into_iter().chain(unfinished_files(self.unfinished));
        notes.try_for_each(|note| printer.print(&format!("note: {note}\n")))?;
        self.finish(printer, sources)
    }

    pub fn finish(self, printer: &mut Printer, sources: &[Source]) -> io::Result<()> {
        // An empty collection would look like a result.
        if self.written == 0 && printer.status != Status::Clean {
            return Ok(());
        }
        let output = self.product.finish()?;
        if self.is_passed_over && !output.changes_nothing() {
            let cure = if P::IS_A_COPY { "name it as an input too, to keep them" } else { "remove it first" };
            let reason = format!("it holds problems that were not read: {cure}, or write to another file");
            return Err(not_written(output.name(), &reason));
        }
        // A fault in a problem that was written, such as a cook, loses nothing.
        let loses_nothing = printer.status == Status::Faulty && !self.has_skipped && self.unfinished == 0;
        let status = if loses_nothing { Status::Clean } else { printer.status };
        match reason_to_keep(&output, status, self.unfinished, sources) {
            Some(reason) => {
                printer.print(&format!("note: {} was not written: {reason}\n", printable(output.name())))
            }
            None => output.commit(),
        }
    }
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
