//! What `find`, `duplicates` and `similar` share: reading every problem, and naming one.

pub(super) mod duplicates;
pub(super) mod find;
pub(super) mod similar;

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;
use indicatif::ProgressBar;
use serde::Serialize;
use xsdkit_cli::inputs;
use xsdkit_cli::printer::{Printer, counted, json_line, unfinished_files};
use xsdkit_cli::process::Status;
use xsdkit_runtime::diagnostics::printable;

use super::arguments::{InputOptions, Settings};
use super::inputs::Opener;
use super::pipeline::Pipeline;
use crate::formats::Entry;
use crate::model::Problem;
use crate::play::{self, Play};
use crate::search::{Diagram, heading};
use crate::{Finding, SourceMap};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ListStyle {
    /// For reading
    Text,
    /// One object a line
    Json,
}

/// Where a problem is, and enough of its heading to know it by.
#[derive(Clone, PartialEq, Serialize)]
struct Label {
    file: Option<String>,
    line: Option<u64>,
    authors: Vec<String>,
    source: Option<String>,
    year: Option<i32>,
}

impl Label {
    fn new(problem: &Problem, places: &SourceMap) -> Self {
        let place = places.place(Finding::warning("", ""));
        let source = heading::sources(problem).next();
        Self {
            file: place.file().map(str::to_owned),
            line: place.line(),
            authors: heading::authors(problem).map(heading::full_name).collect(),
            source: source.map(|source| heading::source_name(source).to_owned()),
            year: source.and_then(heading::publication).and_then(|published| published.date.year),
        }
    }

    /// One line, in which `details` come between the place and the heading.
    fn line_with(&self, details: impl fmt::Display) -> String {
        let source = [self.source.clone(), self.year.map(|year| year.to_string())];
        let source = source.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let mut parts = vec![details.to_string(), self.authors.join(" & "), source];
        parts.retain(|part| !part.is_empty());
        let (file, line) = (self.file.as_deref().unwrap_or("-"), self.line.unwrap_or(1));
        printable(format!("{file}:{line}: {}", parts.join(", ")).trim_end()).into_owned()
    }
}

/// A twin's stipulation, and its id if there are other twins.
fn twin_words(twin: &str, stipulation: &str, has_twins: bool) -> String {
    if has_twins { format!("{twin}) {stipulation}").trim_end().to_owned() } else { stipulation.to_owned() }
}

/// What two diagrams do not agree in, if anything.
fn disagreement(same_stipulation: bool, same_conditions: bool) -> &'static str {
    match (same_stipulation, same_conditions) {
        (true, true) => "stipulation and conditions agree",
        (false, true) => "another stipulation",
        (true, false) => "other conditions",
        (false, false) => "another stipulation and other conditions",
    }
}

fn diagrams(problem: &Problem, limits: &play::Limits) -> Result<Vec<Diagram>, Finding> {
    Diagram::of_twins(&Play::with_limits(problem, limits)?)
}

/// A slip in a solution is for `check` to report. A guessed encoding can hide a name from a search.
fn concerns_a_search(finding: &Finding) -> bool {
    finding.is_error() || matches!(finding.code(), "encoding" | "unread-twin")
}

/// Standard output, for the results.
struct Listing(BufWriter<io::Stdout>);

impl Listing {
    fn new() -> Self {
        Self(BufWriter::new(io::stdout()))
    }

    fn line(&mut self, text: impl fmt::Display) -> io::Result<()> {
        writeln!(self.0, "{text}")
    }

    fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.0.write_all(json_line(value).as_bytes())
    }
}

/// Reads inputs, reports on standard error what it could not search, and keeps the counts.
struct Scan<'a> {
    input: &'a InputOptions,
    settings: &'a Settings,
    printer: Printer,
    progress: ProgressBar,
    listing: Listing,
    searched: usize,
    left_out: usize,
    unfinished: usize,
}

impl<'a> Scan<'a> {
    /// `paths` are those whose progress is shown.
    fn new(
        paths: &[PathBuf],
        input: &'a InputOptions,
        settings: &'a Settings,
    ) -> (Self, Vec<inputs::Source>) {
        let (sources, failures) = inputs::list(paths);
        let progress = inputs::progress_bar(&sources);
        let mut printer = Printer::on_stderr(settings.limits().reading.findings, &progress);
        failures.iter().for_each(|reason| printer.fail(reason));
        let listing = Listing::new();
        (
            Self { input, settings, printer, progress, listing, searched: 0, left_out: 0, unfinished: 0 },
            sources,
        )
    }

    /// Does `work` on each problem in parallel, and gives `take` the results in file order.
    fn each<T: Send>(
        &mut self,
        sources: &[inputs::Source],
        work: impl Fn(&Problem, &SourceMap) -> Result<T, Finding> + Sync,
        mut take: impl FnMut(T, &mut Listing) -> io::Result<()>,
    ) -> io::Result<()> {
        let work = |Entry { problem, mut findings, source, is_record, ends_reading, .. }| {
            findings.retain(concerns_a_search);
            let outcome = problem.map(|problem| work(&problem, &source));
            let result =
                outcome.and_then(|outcome| outcome.map_err(|fault| findings.push(source.place(fault))).ok());
            (result, findings, is_record, ends_reading)
        };
        let opener = Opener::new(self.input, self.settings);
        let pipeline = Pipeline {
            sources,
            opener: &opener,
            settings: self.settings,
            progress: &self.progress,
            work: &work,
        };
        pipeline.run(&mut |event| {
            let Some((result, findings, is_record, ends_reading)) = self.printer.event(event) else {
                return Ok(());
            };
            self.searched += usize::from(result.is_some());
            self.left_out += usize::from(result.is_none() && is_record);
            self.unfinished += usize::from(ends_reading);
            self.printer.findings(&findings)?;
            result.map_or(Ok(()), |result| take(result, &mut self.listing))
        })
    }

    /// Ends with a line that starts with what was `found`, and then the notes.
    fn conclude(mut self, found: io::Result<String>, note: Option<String>) -> io::Result<Status> {
        self.progress.finish_and_clear();
        let outcome = found.and_then(|found| {
            self.listing.0.flush()?;
            let left_out =
                (self.left_out > 0).then(|| format!("{} not searched", counted(self.left_out, "problem")));
            let notes = [left_out, note, unfinished_files(self.unfinished), self.printer.passed_over()];
            let notes: String = notes.into_iter().flatten().map(|note| format!("  {note}\n")).collect();
            self.printer.print(&format!("{found} among {}\n{notes}", counted(self.searched, "problem")))
        });
        self.printer.conclude(outcome)
    }
}

/// A label with whether its problem has twins, shared by all its diagrams.
type SharedLabel = Arc<(Label, bool)>;

fn shared_label(problem: &Problem, places: &SourceMap, diagrams: &[Diagram]) -> SharedLabel {
    Arc::new((Label::new(problem, places), diagrams.len() > 1))
}
