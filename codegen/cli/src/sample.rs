//! `sample`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use xsdkit_evolve::Sampler;
use xsdkit_runtime::Limits;

use crate::arguments::{Destination, SchemaOptions};
use crate::output::Output;
use crate::printer::Printer;
use crate::process::Status;
use crate::resources::Resources;

#[derive(Args)]
pub(crate) struct Sample {
    /// The files of the schema
    #[arg(value_name = "XSD", required = true)]
    schemas: Vec<PathBuf>,
    /// Each seed gives its own document, and always the same one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the document with the fewest elements and attributes
    #[arg(long, conflicts_with = "seed")]
    smallest: bool,
    #[command(flatten)]
    schema_options: SchemaOptions,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(arguments: &Sample, resources: &Resources<Limits>) -> io::Result<Status> {
    let limits = resources.limits();
    let mut printer = Printer::on_stderr(limits.findings, &ProgressBar::hidden());
    let schema = match arguments.schema_options.loader(&arguments.schemas, &limits).load() {
        Ok(schema) => schema,
        Err(error) => return printer.refusal(&error.into()).map(|()| Status::Failed),
    };
    let sampler = Sampler::new(&schema);
    let outcome = match if arguments.smallest { sampler.smallest() } else { sampler.sample(arguments.seed) } {
        Ok(document) => Output::create(arguments.destination.output.as_deref()).and_then(|mut output| {
            output.write_all(document.as_bytes())?;
            output.commit()
        }),
        Err(finding) => printer.findings(&[finding]),
    };
    printer.conclude(outcome)
}
