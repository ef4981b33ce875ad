//! `validate`

use std::io::{self, Read};
use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use xsdkit_runtime::{Finding, Limits, Schema};
use xsdkit_schema::{CheckedSchema, Loader};

use crate::arguments::{FindingStyle, SchemaOptions};
use crate::inputs::{self, Event, Source};
use crate::pool::Pool;
use crate::printer::{Printer, counted, unfinished_files};
use crate::process::Status;
use crate::resources::{LimitSet, Resources};

/// How much of a file in a folder is read to tell whether it is XML.
const HEAD_SIZE: u64 = 4096;

#[derive(Args)]
pub(crate) struct Validate {
    /// Files, folders, or - for standard input
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// The XML Schema (may be repeated)
    #[arg(long = "schema", value_name = "XSD", required = true)]
    schemas: Vec<PathBuf>,
    #[command(flatten)]
    schema_options: SchemaOptions,
    /// How to print findings
    #[arg(long, value_enum, default_value = "human")]
    format: FindingStyle,
}

/// The outcome for one input.
pub struct Validated {
    pub findings: Vec<Finding>,
    /// An error ended its reading.
    pub has_stopped: bool,
}

impl Validated {
    /// From the validator's findings. It goes on after any but these.
    pub fn of_xml(findings: Vec<Finding>) -> Self {
        let ends_reading =
            |finding: &Finding| finding.is_error() && matches!(finding.code(), "xml-syntax" | "limit");
        Self { has_stopped: findings.iter().any(ends_reading), findings }
    }
}

/// Validates one input, or passes it over.
type Check<'a> = &'a (dyn Fn(&Source, &ProgressBar) -> io::Result<Event<Validated>> + Sync);

pub(crate) fn run(arguments: &Validate, resources: &Resources<Limits>) -> io::Result<Status> {
    let Validate { paths, schemas, schema_options, format } = arguments;
    validate_with_schema(paths, schemas, schema_options, *format, resources)
}

/// Checks the schema, and then the files at `paths` against it.
pub fn validate_with_schema(
    paths: &[PathBuf],
    schemas: &[PathBuf],
    options: &SchemaOptions,
    style: FindingStyle,
    resources: &Resources<impl LimitSet>,
) -> io::Result<Status> {
    let limits = resources.limits().reading().clone();
    with_inputs(paths, style, &limits, |sources, progress, printer| {
        match load(&options.loader(schemas, &limits), printer)? {
            Some(schema) if !paths.is_empty() => {
                let schema = schema.into_validator();
                let check = |source: &_, progress: &_| validate_xml(source, &schema, &limits, progress);
                check_sources(sources, progress, printer, resources, &check)
            }
            _ => printer.summarize(&format!("Checked {}", counted(schemas.len(), "schema")), &[]),
        }
    })
}

/// Runs `check` on the files at `paths` in parallel, and prints the findings in order.
pub fn validate_each(
    paths: &[PathBuf],
    style: FindingStyle,
    resources: &Resources<impl LimitSet>,
    check: Check,
) -> io::Result<Status> {
    with_inputs(paths, style, resources.limits().reading(), |sources, progress, printer| {
        check_sources(sources, progress, printer, resources, check)
    })
}

/// Prints the schema's findings, and returns it if it can be used.
pub(crate) fn load(loader: &Loader, printer: &mut Printer) -> io::Result<Option<CheckedSchema>> {
    match loader.load() {
        Ok(schema) => printer.findings(schema.warnings()).map(|()| Some(schema)),
        Err(error) => printer.refusal(&error.into()).map(|()| None),
    }
}

fn with_inputs(
    paths: &[PathBuf],
    style: FindingStyle,
    limits: &Limits,
    work: impl FnOnce(&[Source], &ProgressBar, &mut Printer) -> io::Result<()>,
) -> io::Result<Status> {
    let (sources, failures) = inputs::list(paths);
    let progress = inputs::progress_bar(&sources);
    let mut printer = Printer::on_stdout(style, limits.findings, &progress);
    failures.iter().for_each(|reason| printer.fail(reason));
    let outcome = work(&sources, &progress, &mut printer);
    printer.conclude(outcome)
}

fn check_sources(
    sources: &[Source],
    progress: &ProgressBar,
    printer: &mut Printer,
    resources: &Resources<impl LimitSet>,
    check: Check,
) -> io::Result<()> {
    let threads = if sources.len() > 1 { resources.threads() } else { 1 };
    let mut unfinished = 0;
    std::thread::scope(|scope| -> io::Result<()> {
        let mut pool = Pool::new(scope, threads, resources.stack_size());
        let mut waiting = sources.iter();
        loop {
            while !pool.is_full()
                && let Some(source) = waiting.next()
            {
                pool.submit(|| {
                    check(source, progress).unwrap_or_else(|error| Event::Failed(source.failure(&error)))
                })?;
            }
            let Some(event) = pool.take()? else { return Ok(()) };
            if let Some(Validated { findings, has_stopped }) = printer.event(event) {
                unfinished += usize::from(has_stopped);
                printer.event(Event::<()>::Opened);
                printer.findings(&findings)?;
            }
        }
    })?;
    printer.summarize(
        &format!("Validated {}", counted(printer.files, "file")),
        unfinished_files(unfinished).as_slice(),
    )
}

/// In a folder, a schema is passed over, and so is a file that is not XML by its name or its start.
fn validate_xml(
    source: &Source,
    schema: &Schema,
    limits: &Limits,
    progress: &ProgressBar,
) -> io::Result<Event<Validated>> {
    let (mut input, mut head) = (source.open(progress)?, Vec::new());
    if source.is_in_folder && !source.has_extension("xml") {
        input.by_ref().take(HEAD_SIZE).read_to_end(&mut head)?;
        if source.has_extension("xsd") || !starts_as_xml(&head) {
            return Ok(Event::Skipped);
        }
    }
    schema.validate(head.chain(input), &source.options(limits)).map(Validated::of_xml).map(Event::Entry)
}

/// Whether the first character that is not white space is `<`, in UTF-8 or UTF-16.
fn starts_as_xml(head: &[u8]) -> bool {
    let marks: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];
    let text = marks.into_iter().find_map(|mark| head.strip_prefix(mark)).unwrap_or(head);
    text.iter().find(|byte| **byte != 0 && !byte.is_ascii_whitespace()) == Some(&b'<')
}
