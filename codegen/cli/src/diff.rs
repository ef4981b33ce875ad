//! `diff`

use std::io;
use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use xsdkit_evolve::{Diff, Report, Verdict};
use xsdkit_runtime::{Error, Finding, Limits, Severity};
use xsdkit_schema::{Allow, Loader, XsdVersion};

use crate::arguments::{FindingStyle, allow_parser};
use crate::printer::Printer;
use crate::process::Status;
use crate::resources::Resources;
use crate::revision::Revision;
use crate::settings::ApiOptions;

#[derive(Args)]
pub(crate) struct Compare {
    /// The old schema: a file, a git revision of NEW such as HEAD or v1.0, or REVISION:PATH
    old: PathBuf,
    /// The new schema
    new: PathBuf,
    /// Also ask whether the old schema accepts the documents of the new one
    #[arg(long)]
    both_ways: bool,
    /// Make errors of the warnings: changed defaults, and changes to Rust code and JSON
    #[arg(long)]
    deny_warnings: bool,
    /// Count only documents that start with this element (may be repeated)
    #[arg(long = "root", value_name = "ELEMENT")]
    roots: Vec<String>,
    /// Also look for imported schemas in this folder (may be repeated)
    #[arg(long = "search-path", value_name = "FOLDER")]
    search_paths: Vec<PathBuf>,
    /// Load a schema that has this fault
    #[arg(long = "allow", value_name = "FAULT", value_parser = allow_parser())]
    allowed: Vec<Allow>,
    /// Read both schemas as this version of XML Schema [default: 1.0, unless a schema asks for 1.1]
    #[arg(long, value_name = "VERSION", value_parser = crate::arguments::version_parser())]
    xsd: Option<XsdVersion>,
    /// How far to compare two patterns or content models before they are undecided
    #[arg(long, value_name = "N", default_value_t = Diff::DEFAULT_STATES)]
    states: usize,
    #[command(flatten)]
    api: ApiOptions,
    /// How to print findings
    #[arg(long, value_enum, default_value = "human")]
    format: FindingStyle,
}

pub(crate) fn run(arguments: &Compare, resources: &Resources<Limits>) -> io::Result<Status> {
    let most = resources.limits().findings;
    let mut printer = Printer::on_stdout(arguments.format, most, &ProgressBar::hidden());
    let outcome = match compare(arguments, resources) {
        Ok(report) => print(report, arguments, &mut printer),
        Err(errors) => errors.iter().try_for_each(|error| printer.refusal(error)),
    };
    printer.conclude(outcome)
}

/// Both schemas may be at fault, so there may be two errors.
fn compare(arguments: &Compare, resources: &Resources<Limits>) -> Result<Report, Vec<Error>> {
    let config = arguments.api.config_for(&arguments.new).map_err(|error| vec![error.into()])?;
    let loader = arguments.search_paths.iter().fold(config.bare_loader(), Loader::search_path);
    let loader = arguments.allowed.iter().copied().fold(loader, Loader::allow);
    let loader = arguments.xsd.into_iter().fold(loader, Loader::xsd);
    let (loader, roots) = loader.changing_limits(|limits| resources.apply_to(limits)).without_roots();
    let roots = if arguments.roots.is_empty() { &roots } else { &arguments.roots };
    let old = match arguments.old.exists() {
        true => loader.clone().schema(&arguments.old),
        false => Revision::loader(loader.clone(), &arguments.old, &arguments.new)
            .map_err(|e| vec![Error::Io(e)])?,
    };
    let (old, new) = match (old.load(), loader.schema(&arguments.new).load()) {
        (Ok(old), Ok(new)) => (old.with_roots(roots), new.with_roots(roots)),
        (old, new) => return Err(old.err().into_iter().chain(new.err()).map(Error::from).collect()),
    };
    let diff = Diff::new(&old, &new).roots(roots).both_ways(arguments.both_ways).states(arguments.states);
    diff.generated_with(&config).run().map_err(|error| vec![error])
}

fn print(report: Report, arguments: &Compare, printer: &mut Printer) -> io::Result<()> {
    let lead = match (report.verdict(), arguments.both_ways) {
        (Verdict::Safe, false) => "Every document of the old schema is valid in the new one",
        (Verdict::Safe, true) => "The two schemas have the same documents",
        (Verdict::Breaks, _) => "The change breaks documents",
        _ => "The change could not be proved safe",
    };
    let denied = |finding: Finding| {
        if arguments.deny_warnings { finding.with_severity(Severity::Error) } else { finding }
    };
    printer.findings(&report.into_findings().into_iter().map(denied).collect::<Vec<_>>())?;
    printer.summarize(lead, &[])
}
