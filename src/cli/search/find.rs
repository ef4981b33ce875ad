//! `problemkit find`

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;
use indicatif::ProgressBar;
use serde::Serialize;
use xsdkit_cli::arguments::Destination;
use xsdkit_cli::output::Output;
use xsdkit_cli::printer::{Printer, counted};
use xsdkit_cli::process::Status;

use super::{Label, ListStyle, Scan, concerns_a_search};
use crate::cli::arguments::{Files, Settings, format_parser};
use crate::cli::convert::produce_selected;
use crate::cli::product::{Product, writer};
use crate::formats::{Entry, Format, Writer};
use crate::model::Problem;
use crate::play::stipulation;
use crate::search::Query;
use crate::{Error, Finding, play};

#[derive(Args)]
pub(in crate::cli) struct Find {
    /// Predicates joined by NOT, AND and OR, in YACPDB's query language
    query: String,
    #[command(flatten)]
    files: Files,
    /// How to list the hits
    #[arg(long, value_enum, default_value = "text")]
    format: ListStyle,
    /// Print only the number of hits
    #[arg(long, conflicts_with = "format")]
    count: bool,
    /// Write the hits in this format
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), conflicts_with_all = ["format", "count"])]
    to: Option<Format>,
    /// With --to, write this file, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE", requires = "to")]
    output: Option<std::path::PathBuf>,
}

/// A query, which counts the problems that could not show a theme.
struct Filter {
    query: Query,
    limits: play::Limits,
    without_moves: AtomicUsize,
}

impl Filter {
    fn matches(&self, problem: &Problem) -> Result<bool, Finding> {
        let twins = problem.releases.iter().flat_map(|release| &release.twins);
        if self.query.reads_moves()
            && twins.flat_map(|twin| &twin.solution).all(|solution| solution.moves.is_empty())
        {
            self.without_moves.fetch_add(1, Ordering::Relaxed);
        }
        self.query.matches_with(problem, &self.limits)
    }

    fn select(&self, mut entry: Entry) -> Entry {
        let outcome = entry.problem.as_ref().map(|problem| self.matches(problem));
        if !matches!(outcome, Some(Ok(true))) {
            entry.problem = None;
            entry.findings.retain(concerns_a_search);
            entry.findings.extend(outcome.and_then(Result::err).map(|fault| entry.source.place(fault)));
        }
        entry
    }

    fn note(&self) -> Option<String> {
        let count = self.without_moves.load(Ordering::Relaxed);
        (count > 0)
            .then(|| format!("{} without moves, in which no theme can be found", counted(count, "problem")))
    }
}

/// The hits are only a part of the input, so they never replace it.
struct Selection(Writer<Output>);

impl Product for Selection {
    const IS_A_COPY: bool = false;

    fn add(&mut self, problem: &Problem) -> Result<Vec<Finding>, Error> {
        self.0.add(problem)
    }

    fn finish(self) -> io::Result<Output> {
        self.0.finish()
    }
}

#[derive(Serialize)]
struct Hit {
    #[serde(flatten)]
    label: Label,
    stipulation: Option<String>,
}

pub(in crate::cli) fn run(arguments: &Find, settings: &Settings) -> io::Result<Status> {
    let limits = settings.limits();
    let mut printer = Printer::on_stderr(limits.reading.findings, &ProgressBar::hidden());
    let query = match arguments.query.parse() {
        Ok(query) => query,
        Err(finding) => return printer.findings(&[finding]).map(|()| Status::Failed),
    };
    let filter = Filter { query, limits: limits.playing, without_moves: AtomicUsize::new(0) };
    let Some(format) = arguments.to else { return list(arguments, settings, &filter) };
    let destination = Destination { output: arguments.output.clone() };
    let writer = writer(Output::create(destination.output.as_deref())?, format, settings);
    let status = produce_selected(&arguments.files, &destination, settings, Selection(writer), &|entry| {
        filter.select(entry)
    })?;
    filter.note().map_or(Ok(()), |note| printer.print(&format!("note: {note}\n"))).map(|()| status)
}

fn list(arguments: &Find, settings: &Settings, filter: &Filter) -> io::Result<Status> {
    let (mut scan, sources) = Scan::new(&arguments.files.paths, &arguments.files.input, settings);
    let mut hits = 0;
    let outcome = scan.each(
        &sources,
        |problem, places| {
            let mut twins = problem.releases.iter().flat_map(|release| &release.twins);
            Ok(filter.matches(problem)?.then(|| Hit {
                label: Label::new(problem, places),
                stipulation: twins.find_map(|twin| twin.stipulation.as_ref()).map(stipulation::spell),
            }))
        },
        |hit, listing| {
            hits += usize::from(hit.is_some());
            match (hit.filter(|_| !arguments.count), arguments.format) {
                (None, _) => Ok(()),
                (Some(hit), ListStyle::Json) => listing.json(&hit),
                (Some(hit), ListStyle::Text) => {
                    listing.line(hit.label.line_with(hit.stipulation.unwrap_or_default()))
                }
            }
        },
    );
    let outcome = outcome.and_then(|()| if arguments.count { scan.listing.line(hits) } else { Ok(()) });
    scan.conclude(outcome.map(|()| counted(hits, "hit")), filter.note())
}
