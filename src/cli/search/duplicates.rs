//! `problemkit duplicates`

use std::io;

use clap::Args;
use serde::Serialize;
use xsdkit_cli::printer::counted;
use xsdkit_cli::process::Status;

use super::{Label, ListStyle, Listing, Scan, SharedLabel, diagrams, disagreement, shared_label, twin_words};
use crate::cli::arguments::{Files, Settings};
use crate::search::{self, Member};

#[derive(Args)]
pub(in crate::cli) struct Duplicates {
    #[command(flatten)]
    files: Files,
    /// How to list the groups
    #[arg(long, value_enum, default_value = "text")]
    format: ListStyle,
}

pub(in crate::cli) fn run(arguments: &Duplicates, settings: &Settings) -> io::Result<Status> {
    let (mut scan, sources) = Scan::new(&arguments.files.paths, &arguments.files.input, settings);
    let (limits, mut duplicates) = (settings.limits().playing, search::Duplicates::new());
    let outcome = scan.each(
        &sources,
        |problem, places| {
            let diagrams = diagrams(problem, &limits)?;
            Ok((shared_label(problem, places, &diagrams), diagrams))
        },
        |(label, diagrams), _| {
            duplicates.add(&diagrams, label);
            Ok(())
        },
    );
    let groups = outcome.and_then(|()| {
        duplicates.into_groups().try_fold(0, |count, group| {
            match arguments.format {
                ListStyle::Text => print(&group, &mut scan.listing)?,
                ListStyle::Json => scan.listing.json(&Group::new(&group))?,
            }
            Ok(count + 1)
        })
    });
    scan.conclude(groups.map(|count| format!("{} of equal positions", counted(count, "group"))), None)
}

fn print(group: &[Member<SharedLabel>], listing: &mut Listing) -> io::Result<()> {
    for (index, member) in group.iter().enumerate() {
        let (label, has_twins) = &*member.label;
        let line = label.line_with(twin_words(&member.twin, &member.stipulation, *has_twins));
        let terms = disagreement(member.same_stipulation, member.same_conditions);
        match index {
            0 => listing.line(line)?,
            _ => listing.line(format_args!("{line}\n    {}; {terms}", member.relation))?,
        }
    }
    listing.line("")
}

#[derive(Serialize)]
struct Group<'a> {
    members: Vec<Row<'a>>,
    same_stipulation: bool,
    same_conditions: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    label: &'a Label,
    twin: &'a str,
    stipulation: &'a str,
    relation: &'static str,
    symmetry: &'static str,
    shift: (i16, i16),
    same_stipulation: bool,
    same_conditions: bool,
}

impl<'a> Group<'a> {
    fn new(group: &'a [Member<SharedLabel>]) -> Self {
        let row = |member: &'a Member<SharedLabel>| Row {
            label: &member.label.0,
            twin: &member.twin,
            stipulation: &member.stipulation,
            relation: member.relation.kind(),
            symmetry: member.relation.symmetry.as_str(),
            shift: member.relation.shift,
            same_stipulation: member.same_stipulation,
            same_conditions: member.same_conditions,
        };
        Self {
            members: group.iter().map(row).collect(),
            same_stipulation: group.iter().all(|member| member.same_stipulation),
            same_conditions: group.iter().all(|member| member.same_conditions),
        }
    }
}
