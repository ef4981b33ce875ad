//! The `problemkit` command. What it shares with `xsdkit` is in the crate `xsdkit-cli`.

mod arguments;
mod batch;
mod check;
mod convert;
mod inputs;
mod limits;
mod pipeline;
mod product;
mod replay;
mod search;
mod show;
mod solve;
mod test;
mod typesetting;
mod validate;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use xsdkit_cli::{generate, process};

/// Runs the command on the arguments of this process.
pub fn main() -> ExitCode {
    let Arguments { command, settings } = Arguments::parse();
    process::run(settings.stack_size(), || match &command {
        Command::Validate(arguments) => validate::run(arguments, &settings),
        Command::Check(arguments) => check::run(arguments, &settings),
        Command::Test(arguments) => test::run(arguments, &settings),
        Command::Solve(arguments) => solve::run(arguments, &settings),
        Command::Replay(arguments) => replay::run(arguments, &settings),
        Command::Convert(arguments) => convert::run(arguments, &settings),
        Command::Show(arguments) => show::run(arguments, &settings),
        Command::Find(arguments) => search::find::run(arguments, &settings),
        Command::Duplicates(arguments) => search::duplicates::run(arguments, &settings),
        Command::Similar(arguments) => search::similar::run(arguments, &settings),
        Command::Generate(arguments) => generate::run(arguments, &settings),
        Command::Completions { shell } => process::print_completions(*shell, Arguments::command()),
    })
}
