//! Turns the paths on the command line into inputs, and shows how far they have been read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use walkdir::WalkDir;
use xsdkit_runtime::{Limits, Options};

/// A file up to this size is read whole, as one job.
pub const SMALL_FILE: u64 = 256 << 10;
/// Less than this is read before a progress bar could be seen.
const LONG_WORK: u64 = 16 << 20;

/// A step in the reading of a command's inputs.
pub enum Event<T> {
    /// The entries that follow are of another input.
    Opened,
    Entry(T),
    /// A file in a folder is of a kind that the command does not read.
    Skipped,
    /// An input cannot be read, for this reason.
    Failed(String),
}

impl<T> Event<T> {
    pub fn map<U>(self, work: impl FnOnce(T) -> U) -> Event<U> {
        match self {
            Self::Opened => Event::Opened,
            Self::Entry(entry) => Event::Entry(work(entry)),
            Self::Skipped => Event::Skipped,
            Self::Failed(reason) => Event::Failed(reason),
        }
    }
}

pub struct Source {
    /// `None` is standard input.
    pub path: Option<PathBuf>,
    /// Known only of a regular file.
    pub size: Option<u64>,
    pub is_in_folder: bool,
}

impl Source {
    pub fn name(&self) -> String {
        self.path.as_ref().map_or("<stdin>".to_owned(), |path| path.display().to_string())
    }

    /// `canonical` has no links in it.
    pub fn is_at(&self, canonical: &Path) -> bool {
        self.path.as_ref().is_some_and(|path| path.canonicalize().is_ok_and(|path| path == canonical))
    }

    pub fn is_small(&self) -> bool {
        self.size.is_some_and(|size| size <= SMALL_FILE)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.path
            .as_deref()
            .and_then(Path::extension)
            .is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
    }

    /// Opens it for reading, which advances `progress`.
    pub fn open(&self, progress: &ProgressBar) -> io::Result<Box<dyn Read + Send>> {
        let input: Box<dyn Read + Send> = match &self.path {
            // Many small files wait for a thread at once, and must not hold a descriptor each.
            Some(path) if self.is_small() => Box::new(io::Cursor::new(std::fs::read(path)?)),
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        };
        Ok(if progress.is_hidden() { input } else { Box::new(progress.wrap_read(input)) })
    }

    /// The options for reading it within `limits`.
    pub fn options(&self, limits: &Limits) -> Options {
        let mut options = Options::named(self.name());
        options.limits = limits.clone();
        options
    }

    pub fn failure(&self, error: &io::Error) -> String {
        format!("cannot read {}: {error}", self.name())
    }
}

/// The inputs in order, with each folder's files by name, and why any could not be listed.
pub fn list(paths: &[PathBuf]) -> (Vec<Source>, Vec<String>) {
    let (mut sources, mut failures) = (Vec::new(), Vec::new());
    for path in paths {
        let metadata = path.metadata().ok();
        if path.as_os_str() == "-" {
            sources.push(Source { path: None, size: None, is_in_folder: false });
        } else if metadata.as_ref().is_some_and(|metadata| metadata.is_dir()) {
            let before = sources.len();
            walk(path, &mut sources, &mut failures);
            if sources.len() == before {
                failures.push(format!("the folder {} has no files", path.display()));
            }
        } else {
            let size = metadata.filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
            sources.push(Source { path: Some(path.clone()), size, is_in_folder: false });
        }
    }
    (sources, failures)
}

/// Hidden entries, links to folders, and what is not a regular file are passed over.
fn walk(folder: &Path, sources: &mut Vec<Source>, failures: &mut Vec<String>) {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry.map(walkdir::DirEntry::into_path) {
            Err(error) => failures.push(error.to_string()),
            Ok(path) => {
                if let Some(metadata) = path.metadata().ok().filter(|metadata| metadata.is_file()) {
                    sources.push(Source { path: Some(path), size: Some(metadata.len()), is_in_folder: true });
                }
            }
        }
    }
}

/// A bar on standard error, if that is a terminal and the work is long.
pub fn progress_bar(sources: &[Source]) -> ProgressBar {
    let total: u64 = sources.iter().filter_map(|source| source.size).sum();
    if total < LONG_WORK || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}, {eta} left");
    ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}
