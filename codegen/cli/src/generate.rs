//! `generate`

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use xsdkit_build::__private::Lock;
use xsdkit_build::{Config, Error, Target};
use xsdkit_runtime::Finding;

use crate::arguments::{Destination, SchemaOptions};
use crate::output::Output;
use crate::printer::Printer;
use crate::process::Status;
use crate::resources::{LimitSet, Resources};
use crate::settings::{ApiOptions, bad_call};
use crate::stale::{self, FileKind};

#[derive(Args)]
pub struct Generate {
    /// The schemas, which become one module [default: those that xsdkit.toml lists]
    #[arg(value_name = "XSD", conflicts_with_all = ["settings", "target"])]
    schemas: Vec<PathBuf>,
    #[command(flatten)]
    schema_options: SchemaOptions,
    #[command(flatten)]
    api_options: ApiOptions,
    #[command(flatten)]
    destination: Destination,
    /// Leave out Serialize and Deserialize, so that the code compiles faster
    #[arg(long)]
    no_serde: bool,
    /// Leave out the types that no root element can hold
    #[arg(long)]
    prune: bool,
    /// Write nothing, and exit with 1 if the code or the lock is stale
    #[arg(long)]
    check: bool,
}

/// A file to generate.
struct Job {
    config: Config,
    /// `None` if a build script generates the code, and only the lock is kept.
    output: Option<PathBuf>,
}

/// What a file should hold.
struct Product {
    kind: FileKind,
    path: PathBuf,
    text: String,
}

const STANDARD_OUTPUT: &str = "-";

pub fn run(arguments: &Generate, resources: &Resources<impl LimitSet>) -> io::Result<Status> {
    let mut printer = Printer::on_stderr(resources.limits().reading().findings, &ProgressBar::hidden());
    let mut warnings = Vec::new();
    // Nothing is written unless everything can be generated.
    let products = jobs(arguments).and_then(|mut jobs| {
        jobs.iter_mut().for_each(|job| resources.apply_to(job.config.limits_mut()));
        generate(jobs, &mut warnings)
    });
    let outcome = printer.findings(&warnings).and_then(|()| match products {
        Err(error) => printer.refusal(&error.into()),
        Ok(products) if arguments.check => products.iter().try_for_each(|product| {
            printer.findings(stale::check(product.kind, &product.path, &product.text)?.as_slice())
        }),
        Ok(products) => write(&products),
    });
    printer.conclude(outcome)
}

fn jobs(arguments: &Generate) -> Result<Vec<Job>, Error> {
    let Generate { schemas, schema_options, api_options, destination, no_serde, prune, check } = arguments;
    let with_flags = |config: Config| {
        let config = if *no_serde { config.serde(false) } else { config };
        api_options.with_lock(if *prune { config.prune(true) } else { config })
    };
    let job = |config, output: Option<&Path>| Job {
        config: with_flags(config),
        output: destination.output.as_deref().or(output).map(Path::to_owned),
    };
    let mut jobs: Vec<_> = if schemas.is_empty() {
        api_options
            .targets()?
            .iter()
            .map(|target: &Target| job(target.config().clone(), target.output()))
            .collect()
    } else {
        let config = schemas.iter().fold(Config::new().roots(&schema_options.roots), Config::schema);
        let config = schema_options.allowed.iter().copied().fold(config, Config::allow);
        let config = schema_options.xsd.into_iter().fold(config, Config::xsd);
        vec![job(schema_options.search_paths.iter().fold(config, Config::search_path), None)]
    };
    let keeps_nothing = jobs.iter().all(|job| job.output.is_none() && job.config.lock_path().is_none());
    match &mut jobs[..] {
        _ if *check
            && (keeps_nothing || destination.output.as_deref() == Some(Path::new(STANDARD_OUTPUT))) =>
        {
            return Err(bad_call("there is no file to check: name one with --output or --lock"));
        }
        [only] if !check && (keeps_nothing || !schemas.is_empty()) => {
            only.output.get_or_insert(STANDARD_OUTPUT.into());
        }
        [_, _, ..] if keeps_nothing || destination.output.is_some() => {
            return Err(bad_call(
                "the settings have several targets: choose one with --target, or give each an `output`",
            ));
        }
        _ => {}
    }
    Ok(jobs)
}

/// The locks, and then the code of each job that has an output.
fn generate(jobs: Vec<Job>, warnings: &mut Vec<Finding>) -> Result<Vec<Product>, Error> {
    let (mut locks, mut code) = (BTreeMap::new(), Vec::new());
    for Job { config, output } in jobs {
        let generated = config.generate()?;
        warnings.extend(generated.warnings().iter().chain(generated.name_warnings()).cloned());
        if let Some(path) = config.lock_path() {
            match locks.entry(identity(path)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert((path.to_owned(), Lock::read(path)?)),
            }
            .1
            .record(&generated);
        }
        if let Some(path) = output {
            let target = identity(&path);
            let mut inputs = generated.files().iter().map(PathBuf::as_path).chain(config.lock_path());
            if inputs.any(|input| identity(input) == target) {
                return Err(bad_call(format!(
                    "{} is an input, and cannot also be the output",
                    path.display()
                )));
            }
            code.push(Product { kind: FileKind::Code, path, text: generated.source().to_owned() });
        }
    }
    let lock = |(path, lock): (PathBuf, Lock)| Product { kind: FileKind::Lock, path, text: lock.to_string() };
    Ok(locks.into_values().map(lock).chain(code).collect())
}

/// The same for all paths to one file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// Prepares every file before it replaces any. A file that is current is left untouched, which
/// spares a rebuild.
fn write(products: &[Product]) -> io::Result<()> {
    let is_current = |product: &&Product| {
        product.path != Path::new(STANDARD_OUTPUT)
            && product.path.is_file()
            && fs::read(&product.path).is_ok_and(|stored| stored == product.text.as_bytes())
    };
    let prepare = |product: &Product| {
        let mut output = Output::create(Some(&product.path))?.guarding_terminal();
        output.write_all(product.text.as_bytes()).map(|()| output)
    };
    let outputs: Vec<_> =
        products.iter().filter(|product| !is_current(product)).map(prepare).collect::<io::Result<_>>()?;
    outputs.into_iter().try_for_each(Output::commit)
}
