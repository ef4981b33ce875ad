//! `problemkit test`

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use foldhash::HashSet;
use indicatif::ProgressBar;
use xsdkit_cli::inputs::{self, Source};
use xsdkit_cli::output::Output;
use xsdkit_cli::printer::{Printer, counted, unfinished_files};
use xsdkit_cli::process::Status;

use super::arguments::{Settings, Test};
use super::batch::{self, Batch};
use super::inputs::{Opened, Opener};
use super::product::{Delivery, writer};
use crate::formats::{Entry, Format};
use crate::solve::{self, Options, Soundness, Verdict};
use crate::{Finding, rules};

struct Tested {
    /// With its verdicts stored, if they are to be written.
    entry: Entry,
    verdicts: Vec<Verdict>,
    /// A line for each sound twin.
    notes: Vec<Finding>,
}

#[derive(Default)]
struct Tally {
    problems: usize,
    verdicts: [usize; 3],
    solvers: BTreeSet<String>,
    unfinished: usize,
}

pub(super) fn run(arguments: &Test, settings: &Settings) -> io::Result<Status> {
    let options = batch::options(&arguments.solver, settings)?;
    let (mut sources, failures) = inputs::list(&arguments.files.paths);
    let mut opener = Opener::new(&arguments.files.input, settings);
    let mut delivery = None;
    if let Some(path) = &arguments.output {
        let format = arguments.to.map_or_else(|| format_of(path, &sources, &opener), Ok)?;
        let output = Output::create(Some(path))?;
        if output.is_stdout() {
            return Err(io::Error::other("the findings go to standard output, so -o needs a file"));
        }
        delivery =
            Some(Delivery::new(writer(output, format, settings), Some(path), &mut sources, &mut opener)?);
    }
    let mut batch = Batch::new(&sources, settings, options);
    let mut printer =
        Printer::on_stdout(arguments.format, settings.limits().reading.findings, &batch.progress);
    failures.iter().for_each(|reason| printer.fail(reason));
    let (mut tally, stores) = (Tally::default(), delivery.is_some());
    let work = |entry, options: &Options| test(entry, options, stores);
    let outcome = batch.run(&opener, stores, &work, &mut |event| {
        let Some(Tested { mut entry, verdicts, notes }) = printer.event(event) else { return Ok(()) };
        tally.add(&entry, &verdicts);
        delivery.as_mut().map_or(Ok(()), |delivery| delivery.add(&mut entry))?;
        printer.findings(&entry.findings)?;
        printer.notes(&notes)
    });
    let outcome = outcome.and_then(|()| {
        let lead =
            format!("Tested {} in {}", counted(tally.problems, "problem"), counted(printer.files, "file"));
        printer.summarize(&lead, &tally.details(batch.is_interrupted()))?;
        delivery.map_or(Ok(()), |delivery| delivery.finish(&mut printer, &sources))
    });
    printer.conclude(outcome)
}

/// The format that the name of the output implies, or else that of the first input.
fn format_of(path: &Path, sources: &[Source], opener: &Opener<'_>) -> io::Result<Format> {
    let by_name =
        match path.extension().and_then(|extension| extension.to_str()).map(str::to_lowercase).as_deref() {
            Some("olv" | "yaml" | "yml") => Some(Format::Olive),
            Some("inp") => Some(Format::Popeye),
            other => other.and_then(|extension| extension.parse().ok()),
        };
    let of_input = || {
        let mut files = sources.iter().filter(|source| source.size.is_some());
        files.find_map(|source| match opener.open(source, &ProgressBar::hidden()) {
            Ok(Opened::Known(format, _)) => Some(format),
            _ => None,
        })
    };
    let unknown = || io::Error::other(format!("name the format of {} with --to", path.display()));
    by_name.or_else(of_input).ok_or_else(unknown)
}

fn test(mut entry: Entry, options: &Options, stores: bool) -> Tested {
    let Some(problem) = &mut entry.problem else {
        return Tested { entry, verdicts: Vec::new(), notes: Vec::new() };
    };
    let was_interrupted = options.is_cancelled();
    let report = solve::test(problem, options);
    if report.has_read_text {
        entry.findings.retain(|finding| finding.code() != "unread-solution");
    }
    super::check::add_unknown_terms(problem, &entry.source, &options.limits, &mut entry.findings);
    let mut found = rules::check_with(problem, &options.limits).into_findings();
    let faulty: HashSet<_> =
        found.iter().filter(|it| it.is_error()).map(|it| it.address().cloned()).collect();
    // A move that breaks the rules, or does not mate, has its error already.
    let is_new = |it: &&Finding| it.code() != "missing-defence" || !faulty.contains(&it.address().cloned());
    found.extend(report.findings().iter().filter(is_new).cloned());
    entry.findings.extend(found.into_iter().map(|finding| entry.source.place(finding)));
    entry.findings.sort_by_key(|finding| (finding.code() == "limit", finding.line(), finding.column()));
    // After Ctrl-C, the problems that were never begun are only counted.
    entry.findings.retain(|_| !was_interrupted);

    let verdicts = report.verdicts().to_vec();
    let note = |verdict: &Verdict| {
        let twin = if verdicts.len() > 1 { format!("twin {}: ", verdict.twin()) } else { String::new() };
        let message = format!("{twin}C+ ({})", verdict.solver().unwrap_or_default());
        entry.source.place(Finding::warning("sound", message).at(verdict.address().clone()))
    };
    let notes = verdicts.iter().filter(|verdict| verdict.soundness() == Soundness::Sound).map(note).collect();
    match stores {
        true => report.store(problem),
        false => entry.problem = None,
    }
    Tested { entry, verdicts, notes }
}

impl Tally {
    fn add(&mut self, entry: &Entry, verdicts: &[Verdict]) {
        self.problems += usize::from(!verdicts.is_empty());
        self.unfinished += usize::from(entry.ends_reading);
        for verdict in verdicts {
            self.verdicts[verdict.soundness() as usize] += 1;
            let solver = verdict.solver().filter(|_| verdict.soundness() == Soundness::Sound);
            self.solvers.extend(solver.map(str::to_owned));
        }
    }

    fn details(self, is_interrupted: bool) -> Vec<String> {
        let [sound, unsound, untested] = self.verdicts;
        let twins = counted(sound + unsound + untested, "twin");
        let mut lines = vec![format!("{twins}: {sound} sound, {unsound} unsound, {untested} untested")];
        lines.extend((sound > 0).then(|| format!("C+ by {}", Vec::from_iter(self.solvers).join(" and "))));
        lines
            .extend(is_interrupted.then(|| "interrupted: the remaining problems were not solved".to_owned()));
        lines.extend(unfinished_files(self.unfinished));
        lines
    }
}
