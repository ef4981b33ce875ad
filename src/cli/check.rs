//! `problemkit check`

use std::collections::BTreeMap;
use std::io;

use xsdkit_cli::inputs;
use xsdkit_cli::printer::{Printer, counted, stdout_has_color, unfinished_files};
use xsdkit_cli::process::Status;

use super::arguments::{Check, Settings};
use super::inputs::Opener;
use super::pipeline::Pipeline;
use crate::formats::Entry;
use crate::model::Problem;
use crate::popeye::unknown_terms;
use crate::rules::{self, Coverage};
use crate::{Finding, SourceMap, play, render};

#[derive(Default)]
struct Checked {
    findings: Vec<Finding>,
    /// For each twin, if there was a problem to check.
    coverage: Option<Vec<Coverage>>,
    shown: Option<String>,
    ends_reading: bool,
}

pub(super) fn run(arguments: &Check, settings: &Settings) -> io::Result<Status> {
    let limits = settings.limits();
    let (sources, failures) = inputs::list(&arguments.files.paths);
    let progress = inputs::progress_bar(&sources);
    let mut printer = Printer::on_stdout(arguments.format, limits.reading.findings, &progress);
    failures.iter().for_each(|reason| printer.fail(reason));
    let layout = arguments.show.then(|| render::Options {
        color: stdout_has_color(),
        limits: limits.playing.clone(),
        ..Default::default()
    });
    let work = |entry| check(entry, &limits.playing, layout.as_ref());
    let (mut problems, mut unfinished, mut twins) = (0, 0, BTreeMap::<Coverage, usize>::new());
    let pipeline = Pipeline {
        sources: &sources,
        opener: &Opener::new(&arguments.files.input, settings),
        settings,
        progress: &progress,
        work: &work,
    };
    let outcome = pipeline.run(&mut |event| {
        let Some(checked) = printer.event(event) else { return Ok(()) };
        problems += usize::from(checked.coverage.is_some());
        unfinished += usize::from(checked.ends_reading);
        for coverage in checked.coverage.into_iter().flatten() {
            *twins.entry(coverage).or_default() += 1;
        }
        if let Some(shown) = checked.shown {
            printer.print(&format!("{}\n\n", shown.trim_end()))?;
        }
        printer.findings(&checked.findings)
    });
    let lead = format!("Checked {} in {}", counted(problems, "problem"), counted(printer.files, "file"));
    let mut details: Vec<_> =
        twins.iter().map(|(coverage, count)| format!("{} {coverage}", counted(*count, "twin"))).collect();
    details.extend(unfinished_files(unfinished));
    let outcome = outcome.and_then(|()| printer.summarize(&lead, &details));
    printer.conclude(outcome)
}

fn check(entry: Entry, limits: &play::Limits, layout: Option<&render::Options>) -> Checked {
    let Entry { problem, mut findings, source, ends_reading, .. } = entry;
    let Some(problem) = problem else { return Checked { findings, ends_reading, ..Checked::default() } };
    add_unknown_terms(&problem, &source, limits, &mut findings);
    let report = rules::check_with(&problem, limits);
    // The key may have been meant for the stipulation or the conditions.
    let has_unread_key = findings.iter().any(|finding| finding.code() == "unknown-key");
    let coverage = report.coverage().iter().map(|coverage| match coverage {
        Coverage::Checked if has_unread_key => Coverage::NotUnderstood,
        other => *other,
    });
    let coverage = Some(coverage.collect());
    findings.extend(report.into_findings().into_iter().map(|finding| source.place(finding)));
    findings.sort_by_key(|finding| (finding.code() == "limit", finding.line(), finding.column()));
    // What stops a problem from being shown is among its findings.
    let shown = layout.and_then(|options| render::show(&problem, render::Style::Text, options).ok());
    Checked { findings, coverage, shown, ends_reading }
}

/// XML and JSON take any text for a condition or an option. Other readers have warned already.
pub(super) fn add_unknown_terms(
    problem: &Problem,
    source: &SourceMap,
    limits: &play::Limits,
    findings: &mut Vec<Finding>,
) {
    if findings.iter().all(|finding| finding.code() != "unknown-word") {
        findings.extend(unknown_terms(problem).take(limits.findings).map(|finding| source.place(finding)));
    }
}
