//! The command line of `xsdkit`. Doc comments here are its help.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use xsdkit_runtime::Limits;

use crate::resources::Resources;
use crate::{diff, generate, process, sample, validate};

/// Validate XML, and generate Rust types from an XML Schema.
#[derive(Parser)]
#[command(
    name = "xsdkit",
    version,
    after_help = "\
Examples:
  xsdkit validate --schema gpx.xsd track.gpx
  xsdkit generate gpx.xsd -o src/gpx.rs

Exit status: 0 clean or warnings only, 1 faults in the input, 2 a bad call, file or schema."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    resources: Resources<Limits>,
}

#[derive(Subcommand)]
enum Command {
    /// Check a schema, and files against it
    #[command(after_help = "\
Examples:
  xsdkit validate --schema gpx.xsd tracks/
  xsdkit validate --schema mine.xsd          checks the schema itself")]
    Validate(validate::Validate),
    /// Write the Rust types of a schema
    #[command(after_help = "\
Examples:
  xsdkit generate gpx.xsd -o src/gpx.rs --lock xsdkit.lock
  xsdkit generate                            does what xsdkit.toml says
  xsdkit generate --check                    says what is stale")]
    Generate(generate::Generate),
    /// Prove that a change of schema is safe, or show what it breaks
    #[command(after_help = "\
Examples:
  xsdkit diff v1/order.xsd v2/order.xsd
  xsdkit diff HEAD order.xsd                 compares with the last commit
  xsdkit diff v1.0 order.xsd --both-ways --deny-warnings

Exit status: 0 proved safe, 1 a break or something undecided, 2 a bad call or schema.")]
    Diff(diff::Compare),
    /// Write a valid document of a schema
    #[command(after_help = "\
Examples:
  xsdkit sample gpx.xsd --seed 7
  xsdkit sample order.xsd --smallest --root invoice")]
    Sample(sample::Sample),
    /// Print a shell's completion script
    #[command(after_help = "\
Example:
  xsdkit completions bash > ~/.local/share/bash-completion/completions/xsdkit")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the `xsdkit` command on the arguments of this process.
pub fn main() -> ExitCode {
    let Arguments { command, resources } = Arguments::parse();
    process::run(resources.stack_size(), || match &command {
        Command::Validate(arguments) => validate::run(arguments, &resources),
        Command::Generate(arguments) => generate::run(arguments, &resources),
        Command::Diff(arguments) => diff::run(arguments, &resources),
        Command::Sample(arguments) => sample::run(arguments, &resources),
        Command::Completions { shell } => process::print_completions(*shell, Arguments::command()),
    })
}
