//! Turns a `schemaLocation` into the bytes of a local file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// Another version of some folders, such as a revision in version control.
#[doc(hidden)]
pub trait Overlay: std::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe {
    /// The path by which it knows a file or folder of the disk, or `path` if that is none of its own.
    fn translate(&self, path: &Path) -> PathBuf;

    /// `None` for a path that is left to the disk, and `Some(None)` for a file that it lacks.
    fn read(&self, path: &Path) -> Option<Option<Vec<u8>>>;

    /// The paths directly in `folder`, or `None` for a folder that is left to the disk.
    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>>;
}

/// Where the files of a schema come from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    pub schemas: Vec<PathBuf>,
    pub search_paths: Vec<PathBuf>,
    /// By location or by namespace.
    pub mappings: BTreeMap<String, PathBuf>,
    /// Stands in for the disk.
    pub memory: Option<BTreeMap<PathBuf, Vec<u8>>>,
    pub overlay: Option<Arc<dyn Overlay>>,
}

impl Sources {
    /// The paths to try, best first, for a reference made in the file `from`.
    pub(super) fn candidates(
        &self,
        from: &Path,
        location: Option<&str>,
        namespace: Option<&str>,
    ) -> Vec<PathBuf> {
        if let Some(mapped) = [location, namespace].into_iter().flatten().find_map(|k| self.mappings.get(k)) {
            return vec![mapped.clone()];
        }
        let Some(location) = location else { return Vec::new() };
        let location = location.replace('\\', "/");
        let beside = from.parent().unwrap_or(Path::new(""));
        let folders = || std::iter::once(beside).chain(self.search_paths.iter().map(PathBuf::as_path));
        let mut paths = Vec::new();
        if let Some(local) = local_path(&location) {
            for spelling in [percent_decoded(local), local.to_owned()] {
                paths.extend(folders().map(|folder| folder.join(&spelling)));
            }
        }
        if let Some(name) = &file_name(&location) {
            // A relative path that is wrong is not put right by a namesake beside the schema.
            let is_relative = !has_scheme(&location) && !location.starts_with('/');
            let by_name = folders().skip(usize::from(is_relative)).map(|folder| folder.join(name));
            paths.extend(by_name.filter(|path| path != from));
        }
        paths
    }

    /// Where a copy of the URL `location` would be, if it was saved with `extension` added.
    pub(super) fn with_extension(&self, from: &Path, location: &str, extension: &str) -> Vec<PathBuf> {
        let name = file_name(location.trim_end_matches('/')).filter(|_| has_scheme(location));
        let Some(name) = name.filter(|name| !name.ends_with(&format!(".{extension}"))) else {
            return Vec::new();
        };
        let folders = from.parent().into_iter().chain(self.search_paths.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(format!("{name}.{extension}"))).filter(|path| path != from).collect()
    }

    /// The `.xsd` files directly in `folder`, by name.
    pub(super) fn schemas_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<_> = match &self.memory {
            Some(files) => {
                let folder = normalized(folder);
                files.keys().filter(|path| path.parent() == Some(&folder)).cloned().collect()
            }
            None if let Some(paths) = self.overlay.as_ref().and_then(|overlay| overlay.list(folder)) => paths,
            None => {
                let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
                entries.map(|entry| folder.join(entry.file_name())).collect()
            }
        };
        paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("xsd")));
        paths.sort();
        paths
    }

    /// Whether `path` is a regular file: a schema must not make us wait on a pipe or a device.
    pub(super) fn is_file(&self, path: &Path) -> bool {
        match &self.memory {
            Some(files) => files.contains_key(&normalized(path)),
            None => self.overlaid(path).map_or_else(|| path.is_file(), |file| file.is_some()),
        }
    }

    fn overlaid(&self, path: &Path) -> Option<Option<Vec<u8>>> {
        self.overlay.as_ref()?.read(&normalized(path))
    }

    /// The same for all paths to one file.
    pub(super) fn identity(&self, path: &Path) -> PathBuf {
        let on_disk = self.memory.is_none().then(|| fs::canonicalize(path).ok()).flatten();
        on_disk.unwrap_or_else(|| normalized(path))
    }

    /// `path` without its `..` steps, unless a link gives them another meaning.
    pub(super) fn tidied(&self, path: PathBuf) -> PathBuf {
        let short = normalized(&path);
        if self.identity(&short) == self.identity(&path) { short } else { path }
    }

    /// Reads at most one byte more than `limit`.
    pub(super) fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        if let Some(files) = &self.memory {
            return files.get(&normalized(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into());
        }
        if let Some(file) = self.overlaid(path) {
            return file.ok_or_else(|| io::ErrorKind::NotFound.into());
        }
        let mut bytes = Vec::new();
        File::open(path)?.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// The last step of a location.
pub(super) fn file_name(location: &str) -> Option<String> {
    let address = location.split(['?', '#']).next().unwrap_or_default();
    let last = percent_decoded(address.rsplit(['/', '\\', ':']).next().unwrap_or_default());
    Some(Path::new(&last).file_name()?.to_string_lossy().into_owned())
}

/// A single letter before the colon is a drive.
fn has_scheme(location: &str) -> bool {
    location.split_once(':').is_some_and(|(scheme, _)| {
        scheme.len() > 1 && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    })
}

/// The path of a location on this machine. `//host/share` is not one: opening it would use the network.
fn local_path(location: &str) -> Option<&str> {
    let path = match location.strip_prefix("file:") {
        Some(rest) => {
            let rooted = ["//localhost", "//"].iter().find_map(|host| rest.strip_prefix(host));
            let path = rooted.filter(|path| path.starts_with('/')).unwrap_or(rest);
            let has_drive = cfg!(windows) && path.starts_with('/') && path.as_bytes().get(2) == Some(&b':');
            if has_drive { &path[1..] } else { path }
        }
        None if has_scheme(location) => return None,
        None => location,
    };
    let is_remote = percent_decoded(path).replace('\\', "/").starts_with("//");
    (!is_remote && !path.is_empty()).then_some(path)
}

fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let digits = piece.get(..2).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let (byte, rest) = match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => (byte, &piece[2..]),
            None => (b'%', piece),
        };
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).unwrap_or_else(|_| text.to_owned())
}

/// `path` with its `.` and `..` steps worked out, without asking the disk.
pub(crate) fn normalized(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if short.file_name().is_some() => _ = short.pop(),
            _ => short.push(step),
        }
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_is_tried_beside_the_schema_and_then_in_the_search_path() {
        let sources = Sources { search_paths: vec!["lib".into()], ..Sources::default() };
        let cases: [(&str, &[&str]); 8] = [
            ("b.xsd", &["s/b.xsd", "lib/b.xsd"]),
            ("x\\b.xsd", &["s/x/b.xsd", "lib/x/b.xsd", "lib/b.xsd"]),
            ("b%20c.xsd", &["s/b c.xsd", "lib/b c.xsd", "s/b%20c.xsd", "lib/b%20c.xsd"]),
            ("https://example.org/x/b.xsd?v=1#top", &["s/b.xsd", "lib/b.xsd"]),
            ("https://example.org/a.xsd", &["lib/a.xsd"]),
            ("https://example.org/..%2F..%2Fb.xsd", &["s/b.xsd", "lib/b.xsd"]),
            ("file:///x/b.xsd", &["/x/b.xsd", "s/b.xsd", "lib/b.xsd"]),
            ("//example.org/share/b.xsd", &["s/b.xsd", "lib/b.xsd"]),
        ];
        for (location, expected) in cases {
            let mut tried = sources.candidates(Path::new("s/a.xsd"), Some(location), None);
            let mut seen = std::collections::BTreeSet::new();
            tried.retain(|path| seen.insert(path.clone()));
            assert_eq!(tried, expected.iter().map(PathBuf::from).collect::<Vec<_>>(), "{location}");
        }
    }
}
