//! Replaces a file whole, or not at all.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::interrupt::{Hook, on_interrupt, uninterrupted};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A temporary file beside its target. Dropping it, or Ctrl-C, removes it.
pub struct Replacement {
    temporary: NamedTempFile,
    target: PathBuf,
    /// False if the target has an owner or group that this user cannot give a file.
    can_rename: bool,
    _removal: Hook,
}

impl Replacement {
    /// `path` is a regular file, or nothing yet.
    pub fn begin(path: &Path) -> io::Result<Self> {
        // A link stays, and its file is replaced.
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let end =
            std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
        let target = fs::canonicalize(&end).or_else(|_| std::path::absolute(&end))?;
        let existing = fs::metadata(&target).ok();
        if let Some(metadata) = &existing {
            // Renaming asks only for the folder's permission, so the file's own is tested here.
            if metadata.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
            OpenOptions::new().append(true).open(&target)?;
        }
        let (temporary, _removal) = uninterrupted(|| -> io::Result<_> {
            let temporary = tempfile::Builder::new()
                .prefix(&temporary_prefix())
                .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
            let path = temporary.path().to_owned();
            Ok((temporary, on_interrupt(move || drop(fs::remove_file(path)))))
        })?;
        let mut can_rename = true;
        if let Some(metadata) = existing {
            // In this order, since a change of owner clears some bits of the mode.
            can_rename = take_owner(temporary.as_file(), &metadata).is_ok();
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self { temporary, target, can_rename, _removal })
    }

    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// Its path has no links in it.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Whether the target holds just what has been written.
    pub fn changes_nothing(&self) -> io::Result<bool> {
        let (mut old, mut new) =
            (BufReader::new(File::open(&self.target)?), File::open(self.temporary.path())?);
        let mut expected = Vec::new();
        loop {
            let chunk = old.fill_buf()?;
            let size = chunk.len();
            expected.clear();
            new.by_ref().take(size.max(1) as u64).read_to_end(&mut expected)?;
            if size == 0 || chunk != expected {
                return Ok(chunk == expected);
            }
            old.consume(size);
        }
    }

    pub fn commit(self) -> io::Result<()> {
        let Self { temporary, target, can_rename, _removal } = self;
        temporary.as_file().sync_all()?;
        uninterrupted(|| {
            if can_rename {
                return Ok(temporary.persist(target).map(drop)?);
            }
            let (mut new, mut old) = (File::open(temporary.path())?, File::create(&target)?);
            io::copy(&mut new, &mut old).and_then(|_| old.sync_all()).map_err(|error| {
                match temporary.keep() {
                    Ok((_, path)) => io::Error::new(
                        error.kind(),
                        format!("{error}; the whole text is in {}", path.display()),
                    ),
                    Err(_) => error,
                }
            })
        })
    }
}

/// A hidden name that says which program left the file.
fn temporary_prefix() -> String {
    let program = std::env::current_exe().unwrap_or_default();
    format!(".{}-", program.file_stem().unwrap_or_default().display())
}

#[cfg(unix)]
fn take_owner(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let new = file.metadata()?;
    match (new.uid(), new.gid()) == (old.uid(), old.gid()) {
        true => Ok(()),
        false => fchown(file, Some(old.uid()), Some(old.gid())),
    }
}

#[cfg(not(unix))]
fn take_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}
