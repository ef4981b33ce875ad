//! Runs a command, and turns its outcome into the exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use xsdkit_runtime::diagnostics::printable;

use crate::pool;

/// The exit status, in rising order of trouble.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Clean = 0,
    /// The input has faults.
    Faulty = 1,
    /// A bad call, a file that cannot be read or written, or a bad schema.
    Failed = 2,
}

/// Runs `command` on a stack of `stack_size` bytes. An error is printed, unless it is a closed pipe.
pub fn run(stack_size: usize, command: impl FnOnce() -> io::Result<Status> + Send) -> ExitCode {
    let status = match pool::with_stack(stack_size, command).flatten() {
        Ok(status) => status,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Clean,
        Err(error) => {
            complain(&error.to_string());
            Status::Failed
        }
    };
    ExitCode::from(status as u8)
}

/// Says why the command, or one of its files, could not be dealt with.
pub(crate) fn complain(message: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "error: {}", printable(message));
}

pub fn print_completions(shell: clap_complete::Shell, mut command: clap::Command) -> io::Result<Status> {
    // clap_complete panics when its output fails.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    io::stdout().write_all(&script).map(|()| Status::Clean)
}
