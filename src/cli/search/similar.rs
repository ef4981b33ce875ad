//! `problemkit similar`

use std::cmp::Reverse;
use std::io;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use xsdkit_cli::inputs;
use xsdkit_cli::printer::counted;
use xsdkit_cli::process::Status;

use super::{Label, ListStyle, Listing, Scan, SharedLabel, diagrams, disagreement, shared_label, twin_words};
use crate::cli::arguments::{InputOptions, Settings};
use crate::search::{Diagram, Likeness};

#[derive(Args)]
pub(in crate::cli) struct Similar {
    /// The new problems: files, folders, or - for standard input
    #[arg(value_name = "NEW", required = true)]
    paths: Vec<PathBuf>,
    /// The files and folders to search
    #[arg(long = "in", value_name = "ARCHIVE", required = true, num_args = 1..)]
    archive: Vec<PathBuf>,
    #[command(flatten)]
    input: InputOptions,
    /// How many problems to list for each new one
    #[arg(long, value_name = "N", default_value = "5")]
    top: std::num::NonZeroUsize,
    /// List only problems in which at most so many pieces differ
    #[arg(long, value_name = "N")]
    within: Option<usize>,
    /// How to list them
    #[arg(long, value_enum, default_value = "text")]
    format: ListStyle,
}

struct Known {
    label: SharedLabel,
    diagrams: Vec<Diagram>,
}

/// An archived problem, with the pair of twins in which it is nearest to a new one.
struct Candidate {
    archived: std::sync::Arc<Known>,
    new_twin: usize,
    twin: usize,
    likeness: Likeness,
}

/// Of two at one distance, that which shares more pieces and the stipulation comes first.
fn rank(likeness: &Likeness) -> impl Ord + use<> {
    (likeness.distance, Reverse(likeness.common), !likeness.same_stipulation, !likeness.same_conditions)
}

impl Candidate {
    fn new(new: &Known, archived: &std::sync::Arc<Known>) -> Option<Self> {
        let pairs = new.diagrams.iter().enumerate().flat_map(|(new_twin, ours)| {
            archived
                .diagrams
                .iter()
                .enumerate()
                .map(move |(twin, theirs)| (new_twin, twin, ours.likeness(theirs)))
        });
        let (new_twin, twin, likeness) = pairs.min_by_key(|(.., likeness)| rank(likeness))?;
        // The archive may hold the file of the new problems itself.
        (new.label != archived.label).then(|| Self { archived: archived.clone(), new_twin, twin, likeness })
    }
}

pub(in crate::cli) fn run(arguments: &Similar, settings: &Settings) -> io::Result<Status> {
    let (mut scan, archive) = Scan::new(&arguments.archive, &arguments.input, settings);
    let (sources, failures) = inputs::list(&arguments.paths);
    failures.iter().for_each(|reason| scan.printer.fail(reason));
    let limits = settings.limits().playing;
    let known = |problem: &_, places: &_| {
        let diagrams = diagrams(problem, &limits)?;
        Ok(Known { label: shared_label(problem, places, &diagrams), diagrams })
    };
    let mut search = || {
        let mut news = Vec::new();
        scan.each(&sources, known, |new, _| {
            news.push(new);
            Ok(())
        })?;
        scan.searched = 0;
        let mut best: Vec<Vec<Candidate>> = news.iter().map(|_| Vec::new()).collect();
        let is_near =
            |candidate: &Candidate| arguments.within.is_none_or(|most| candidate.likeness.distance <= most);
        scan.each(
            &archive,
            |problem, places| {
                let archived = known(problem, places)?.into();
                Ok(news.iter().map(|new| Candidate::new(new, &archived).filter(is_near)).collect::<Vec<_>>())
            },
            |candidates, _| {
                for (best, candidate) in
                    best.iter_mut().zip(candidates).filter_map(|(best, it)| Some((best, it?)))
                {
                    let place =
                        best.partition_point(|other| rank(&other.likeness) <= rank(&candidate.likeness));
                    best.insert(place, candidate);
                    best.truncate(arguments.top.get());
                }
                Ok(())
            },
        )?;
        for (new, best) in news.iter().zip(&best) {
            let report =
                Report { label: &new.label.0, candidates: best.iter().map(|it| Row::new(new, it)).collect() };
            match arguments.format {
                ListStyle::Text => report.print(new, &mut scan.listing)?,
                ListStyle::Json => scan.listing.json(&report)?,
            }
        }
        Ok(format!("Looked for the nearest to {}", counted(news.len(), "new problem")))
    };
    let found = search();
    scan.conclude(found, None)
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    label: &'a Label,
    candidates: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(skip)]
    candidate: &'a Candidate,
    #[serde(flatten)]
    label: &'a Label,
    twin: &'a str,
    new_twin: &'a str,
    stipulation: &'a str,
    distance: usize,
    common: usize,
    relation: &'static str,
    symmetry: &'static str,
    shift: (i16, i16),
    same_stipulation: bool,
    same_conditions: bool,
    only_new: Vec<String>,
    only_archived: Vec<String>,
}

impl<'a> Row<'a> {
    fn new(new: &'a Known, candidate: &'a Candidate) -> Self {
        let (ours, theirs) =
            (&new.diagrams[candidate.new_twin], &candidate.archived.diagrams[candidate.twin]);
        let Likeness { distance, common, relation, same_stipulation, same_conditions } = candidate.likeness;
        let (only_new, only_archived) = ours.difference(theirs, relation);
        Self {
            candidate,
            label: &candidate.archived.label.0,
            twin: theirs.twin(),
            new_twin: ours.twin(),
            stipulation: theirs.stipulation(),
            distance,
            common,
            relation: relation.kind(),
            symmetry: relation.symmetry.as_str(),
            shift: relation.shift,
            same_stipulation,
            same_conditions,
            only_new,
            only_archived,
        }
    }
}

impl Report<'_> {
    fn print(&self, new: &Known, listing: &mut Listing) -> io::Result<()> {
        listing.line(self.label.line_with(
            new.diagrams.iter().map(Diagram::stipulation).find(|it| !it.is_empty()).unwrap_or(""),
        ))?;
        if self.candidates.is_empty() {
            listing.line("  nothing near was found")?;
        }
        for (number, row) in (1..).zip(&self.candidates) {
            let twin = twin_words(row.twin, row.stipulation, row.candidate.archived.label.1);
            listing.line(format_args!("  {number}. {}", row.label.line_with(twin)))?;
            let differ = match row.distance {
                0 => "no piece differs".to_owned(),
                1 => "1 piece differs".to_owned(),
                many => format!("{many} pieces differ"),
            };
            let from = if new.label.1 {
                format!(" from twin {}", super::printable(row.new_twin))
            } else {
                String::new()
            };
            let laid = if row.relation == "same" {
                String::new()
            } else {
                format!(" once the new one is {}", row.candidate.likeness.relation)
            };
            let terms = disagreement(row.same_stipulation, row.same_conditions);
            listing.line(format_args!("     {differ}{from} and {} agree{laid}; {terms}", row.common))?;
            for (whose, pieces) in [("new", &row.only_new), ("archived", &row.only_archived)] {
                if !pieces.is_empty() {
                    listing.line(format_args!("     only the {whose} one has {}", pieces.join(" ")))?;
                }
            }
        }
        listing.line("")
    }
}
