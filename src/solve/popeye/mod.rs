//! Has the program Popeye solve one twin.

mod answer;
mod input;
mod process;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

pub(super) use answer::{Answer, Newcomers};

use self::process::{Bounds, End};
use super::demand::Demand;
use super::search::Detail;
use super::{Options, untested};
use crate::Finding;

/// How long a program may take to say that it is Popeye.
const TIME_TO_GREET: Duration = Duration::from_secs(10);
/// The most that Popeye may print for one twin.
const MOST_OUTPUT: usize = 16 << 20;
/// How much is read of an output that is not complete. Its start is enough to show a cook.
const MOST_PARTIAL: usize = 64 << 10;

/// A program that has been seen to be the solver Popeye.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Popeye {
    path: PathBuf,
    name: String,
}

impl Popeye {
    /// Runs the program at `path` with no input, to see that it is Popeye.
    ///
    /// # Errors
    /// If it cannot be run, or does not start by printing Popeye's name and version.
    pub fn at(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        let bounds = Bounds {
            deadline: Some(Instant::now() + TIME_TO_GREET),
            cancel: None,
            most_output: 4096,
            is_enough: |printed| version(printed).is_some(),
        };
        let run = process::run(&path, 1, String::new(), &bounds)?;
        match version(&run.stdout) {
            Some(version) => Ok(Self { path, name: format!("Popeye {version}") }),
            None => Err(io::Error::other("it is not Popeye, which starts by printing its name and version")),
        }
    }

    /// Its name and version, as in `Popeye 4.89`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first `py` on the `PATH` that is Popeye. Python's launcher has that name too.
    pub(super) fn on_path() -> Option<&'static Self> {
        static FOUND: OnceLock<Option<Popeye>> = OnceLock::new();
        let find = || {
            let name = format!("py{}", std::env::consts::EXE_SUFFIX);
            // A relative entry would run whatever lies beside the problems.
            let path = std::env::var_os("PATH")?;
            let folders = std::env::split_paths(&path).filter(|folder| folder.is_absolute());
            folders
                .map(|folder| folder.join(&name))
                .filter(|file| file.is_file())
                .find_map(|it| Self::at(it).ok())
        };
        FOUND.get_or_init(find).as_ref()
    }

    /// An error is an `untested` finding.
    pub(super) fn solve(
        &self,
        demand: &Demand<'_>,
        detail: Detail,
        options: &Options,
    ) -> Result<Answer, Finding> {
        let input = input::write(demand, detail)
            .map_err(|reason| untested(format!("it cannot be given to Popeye: {}", reason.message())))?;
        let bounds = Bounds {
            deadline: options.deadline(),
            cancel: options.cancel.as_deref(),
            most_output: MOST_OUTPUT,
            is_enough: |_| false,
        };
        let mut run = process::run(&self.path, (options.memory >> 20).max(1), input.clone(), &bounds)
            .map_err(|error| untested(format!("Popeye could not be run: {error}")))?;
        let shortfall = match run.end {
            End::Exited(status) if status.success() => None,
            End::Exited(status) => Some(untested(format!("Popeye failed ({status})"))),
            End::TimedOut => Some(super::timed_out(options)),
            End::Cancelled => Some(super::interrupted()),
            End::Cut => Some(untested(format!("Popeye printed more than {} MiB", MOST_OUTPUT >> 20))),
        };
        if shortfall.is_some() {
            run.stdout.truncate(MOST_PARTIAL);
        }
        Answer::read(demand, &input, &run, shortfall, &options.limits)
    }
}

/// The version in a whole first line such as `Popeye Linux-64Bit v4.89 (256 MB)`.
fn version(printed: &[u8]) -> Option<&str> {
    let (line, _) = printed.utf8_chunks().next()?.valid().trim_start().split_once('\n')?;
    let is_number = |text: &&str| {
        text.starts_with(|c: char| c.is_ascii_digit())
            && text.len() <= 16
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
    };
    line.strip_prefix("Popeye ")?
        .split_whitespace()
        .filter_map(|word| word.strip_prefix(['v', 'V']))
        .find(is_number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_popeyes_first_line_gives_a_version() {
        for (printed, expected) in [
            ("Popeye Linux-6.1-v793-unknown-64Bit v4.104 (16 MB)\n", Some("4.104")),
            ("\r\nPopeye Windows-32Bit v4.63 (800 MB)\r\n", Some("4.63")),
            ("Popeye Linux v4.1", None),
            ("Python 3.12.1 (v3.12.1)\n", None),
            ("", None),
        ] {
            assert_eq!(version(printed.as_bytes()), expected, "{printed}");
        }
    }
}
