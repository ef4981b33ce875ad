//! `generate`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use xsdkit_build::Config;
use xsdkit_runtime::Finding;

use crate::arguments::{Destination, SchemaOptions};
use crate::output::Output;
use crate::printer::Printer;
use crate::process::Status;
use crate::resources::{LimitSet, Resources};

#[derive(Args)]
pub struct Generate {
    /// The schemas, which become one module
    #[arg(value_name = "XSD", required = true)]
    pub schemas: Vec<PathBuf>,
    #[command(flatten)]
    pub schema_options: SchemaOptions,
    #[command(flatten)]
    pub destination: Destination,
    /// Write nothing, and exit with 1 if the output file is stale
    #[arg(long, requires = "output")]
    pub check: bool,
}

pub fn run(arguments: &Generate, resources: &Resources<impl LimitSet>) -> io::Result<Status> {
    let limits = resources.limits().reading().clone();
    let mut printer = Printer::on_stderr(limits.findings, &ProgressBar::hidden());
    let config = Config::new().limits(limits).roots(&arguments.schema_options.roots);
    let config = arguments.schema_options.search_paths.iter().fold(config, Config::search_path);
    let generated = match arguments.schemas.iter().fold(config, Config::schema).generate() {
        Ok(generated) => generated,
        Err(error) => return printer.refusal(&error.into()).map(|()| Status::Failed),
    };
    printer.findings(generated.warnings())?;
    let outcome = match arguments.destination.output.as_deref() {
        Some(path) if arguments.check => printer.findings(staleness(path, generated.source())?.as_slice()),
        path => Output::create(path).map(Output::guarding_terminal).and_then(|mut output| {
            output.write_all(generated.source().as_bytes())?;
            output.commit()
        }),
    };
    printer.conclude(outcome)
}

/// Compares line by line, since a checkout may have changed the line endings.
fn staleness(path: &Path, source: &str) -> io::Result<Option<Finding>> {
    let (line, message) = match std::fs::read(path) {
        Ok(bytes) => {
            let stored = String::from_utf8_lossy(&bytes);
            if stored.lines().eq(source.lines()) {
                return Ok(None);
            }
            let same =
                stored.lines().zip(source.lines()).take_while(|(stored, fresh)| stored == fresh).count();
            (same as u64 + 1, "from here on, this is not what the schema generates")
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => (1, "this file has not been generated"),
        Err(error) => return Err(io::Error::other(format!("cannot read {}: {error}", path.display()))),
    };
    let finding = Finding::error("stale", message).with_help("run the same command without --check");
    Ok(Some(finding.in_file(path.display().to_string()).at_line(line, 1)))
}
