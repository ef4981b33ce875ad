//! The `problemkit` command: arguments and printing.

mod arguments;
mod check;
mod convert;
mod generate;
mod inputs;
mod limits;
mod output;
mod pipeline;
mod pool;
mod printer;
mod replay;
mod show;
mod validate;

use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use xsdkit_runtime::diagnostics::printable;

/// The exit status, in rising order of trouble.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Clean = 0,
    /// The input has faults.
    Faulty = 1,
    /// A bad call, a file that cannot be read or written, or a bad schema.
    Failed = 2,
}

/// Runs the command on the arguments of this process.
pub fn main() -> ExitCode {
    let Arguments { command, settings } = Arguments::parse();
    let run = || match &command {
        Command::Validate(arguments) => validate::run(arguments, &settings),
        Command::Check(arguments) => check::run(arguments, &settings),
        Command::Replay(arguments) => replay::run(arguments, &settings),
        Command::Convert(arguments) => convert::run(arguments, &settings),
        Command::Show(arguments) => show::run(arguments, &settings),
        Command::Generate(arguments) => generate::run(arguments, &settings),
        Command::Completions { shell } => print_completions(*shell),
    };
    let status = pool::with_stack(settings.limits().stack_size(), run)
        .and_then(|outcome| outcome)
        .unwrap_or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                return Status::Clean;
            }
            complain(&error.to_string());
            Status::Failed
        });
    ExitCode::from(status as u8)
}

/// Says why the command, or one of its files, could not be dealt with.
fn complain(message: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "error: {}", printable(message));
}

fn print_completions(shell: clap_complete::Shell) -> io::Result<Status> {
    // clap_complete panics when its output fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "problemkit", &mut script);
    io::stdout().write_all(&script).map(|()| Status::Clean)
}
