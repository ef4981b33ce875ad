//! Where a command's product goes. A file is replaced whole, or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use xsdkit_runtime::diagnostics::printable;

use crate::replacement::Replacement;

/// Its names lead to whatever it is redirected to, which must not be replaced.
const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stdout,
    /// Standard output, when it is a terminal and the text is a user's own.
    Terminal,
    /// A device or pipe, which cannot be replaced.
    Special(File),
    Replacing(Replacement),
}

impl Output {
    pub fn create(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path.filter(|path| !STANDARD_OUTPUT.iter().any(|name| path.as_os_str() == *name))
        else {
            return Ok(Self { name: "standard output".to_owned(), sink: Sink::Stdout });
        };
        let name = path.display().to_string();
        Ok(Self { sink: Sink::open(path).map_err(|error| failure(&name, &error))?, name })
    }

    /// Escapes control characters if the output is a terminal.
    pub fn guarding_terminal(mut self) -> Self {
        if self.is_stdout() && io::stdout().is_terminal() {
            self.sink = Sink::Terminal;
        }
        self
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.sink, Sink::Stdout | Sink::Terminal)
    }

    /// The path as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that [`commit`](Self::commit) would replace or create, with no links in its path.
    pub fn target(&self) -> Option<&Path> {
        match &self.sink {
            Sink::Replacing(replacement) => Some(replacement.target()),
            Sink::Stdout | Sink::Terminal | Sink::Special(_) => None,
        }
    }

    /// Whether the [target](Self::target) already holds just what has been written.
    pub fn changes_nothing(&self) -> bool {
        matches!(&self.sink, Sink::Replacing(replacement) if replacement.changes_nothing().unwrap_or(false))
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let Sink::Replacing(replacement) = self.sink else { return Ok(()) };
        replacement.commit().map_err(|error| failure(&self.name, &error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let is_stream = path == Path::new("/dev/stderr") || path.starts_with("/dev/fd");
        if is_stream || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return OpenOptions::new().append(true).open(path).map(Self::Special);
        }
        Replacement::begin(path).map(Self::Replacing)
    }
}

fn failure(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

impl Write for Output {
    /// Takes all of `bytes`, which our writers never cut inside a character.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.sink {
            Sink::Stdout => io::stdout().write_all(bytes),
            Sink::Terminal => {
                let text = String::from_utf8_lossy(bytes);
                io::stdout()
                    .write_all(text.split('\n').map(printable).collect::<Vec<_>>().join("\n").as_bytes())
            }
            Sink::Special(file) => file.write_all(bytes),
            Sink::Replacing(replacement) => replacement.file().write_all(bytes),
        };
        written.map(|()| bytes.len()).map_err(|error| failure(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_stdout() {
            io::stdout().flush().map_err(|error| failure(&self.name, &error))
        } else {
            Ok(())
        }
    }
}
