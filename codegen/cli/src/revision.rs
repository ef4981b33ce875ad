//! Reads a schema, with all that it includes and imports, as a git revision has it.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use xsdkit_runtime::diagnostics::quoted;
use xsdkit_schema::{Loader, Overlay};

/// Its files have paths such as `HEAD:/schema/a.xsd`, so that findings tell them from today's.
#[derive(Debug)]
pub(crate) struct Revision {
    /// The top folder of the work tree.
    top: PathBuf,
    /// The hash of the revision's tree.
    tree: String,
    prefix: PathBuf,
    files: Mutex<HashMap<PathBuf, Option<Vec<u8>>>>,
}

/// What git prints, or `None` if it fails.
fn git(folder: &Path, arguments: &[&str], input: &[u8]) -> io::Result<Option<Vec<u8>>> {
    let mut command = Command::new("git");
    // A partial clone would otherwise fetch what it lacks from the network.
    command.arg("-C").arg(folder).args(arguments).env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let written = child.stdin.take().is_some_and(|mut stdin| stdin.write_all(input).is_ok());
    let output = child.wait_with_output()?;
    Ok((written && output.status.success()).then_some(output.stdout))
}

fn git_line(folder: &Path, arguments: &[&str]) -> io::Result<Option<String>> {
    let text = git(folder, arguments, b"")?.and_then(|bytes| String::from_utf8(bytes).ok());
    Ok(text.map(|text| text.trim_end_matches(['\n', '\r']).to_owned()))
}

impl Revision {
    /// `loader` with the schema that `spec` names: `REVISION:PATH`, or a revision of the file `new`.
    pub fn loader(loader: Loader, spec: &Path, new: &Path) -> io::Result<Loader> {
        let spelt = spec.to_string_lossy();
        let failure = |why: &str| io::Error::other(format!("there is no file {}, and {why}", quoted(&spelt)));
        let (name, path) = spelt.split_once(':').map_or((&*spelt, None), |(name, path)| (name, Some(path)));
        let cannot_read =
            |error: io::Error| io::Error::other(format!("cannot read {}: {error}", new.display()));
        let new = new.canonicalize().map_err(cannot_read)?;
        let top = git_line(new.parent().unwrap_or(&new), &["rev-parse", "--show-toplevel"]);
        let top =
            top.map_err(|error| failure(&format!("git, which reads revisions, cannot be run: {error}")))?;
        let top = Path::new(&top.ok_or_else(|| failure("the new schema is in no git repository"))?)
            .canonicalize()?;
        let tree = git_line(
            &top,
            &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{tree}}")],
        )?;
        let tree = tree.ok_or_else(|| failure("git knows no such revision"))?;
        let revision = Self { top, tree, prefix: format!("{name}:").into(), files: Mutex::default() };
        // As in git, a path starts at the top folder unless it starts with a dot.
        let file = match path {
            Some(path) if path.starts_with("./") || path.starts_with("../") => {
                std::env::current_dir()?.canonicalize()?.join(path)
            }
            Some(path) => revision.top.join(path),
            None => new,
        };
        let schema = revision.translate(&file);
        if revision.read(&schema).flatten().is_none() {
            let path = file.strip_prefix(&revision.top).unwrap_or(&file).display();
            return Err(io::Error::other(format!("the revision {} has no file {path}", quoted(name))));
        }
        Ok(loader.overlaid(revision).schema(schema))
    }

    fn blob(&self, path: &Path) -> Option<Vec<u8>> {
        let steps = path.iter().map(OsStr::to_str).collect::<Option<Vec<_>>>()?;
        let request =
            Some(format!("{}:{}", self.tree, steps.join("/"))).filter(|line| !line.contains('\n'))? + "\n";
        let answer =
            git(&self.top, &["cat-file", "--batch", "--follow-symlinks"], request.as_bytes()).ok()??;
        let (header, rest) = answer.split_at(answer.iter().position(|&byte| byte == b'\n')? + 1);
        let [_, "blob", size] = str::from_utf8(header).ok()?.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        rest.get(..size.parse().ok()?).map(<[u8]>::to_vec)
    }
}

impl Overlay for Revision {
    fn translate(&self, path: &Path) -> PathBuf {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        real.strip_prefix(&self.top).map_or(path.to_owned(), |inside| self.prefix.join(inside))
    }

    fn read(&self, path: &Path) -> Option<Option<Vec<u8>>> {
        let inside = path.strip_prefix(&self.prefix).ok()?;
        let mut files = self.files.lock().ok()?;
        Some(files.entry(inside.to_owned()).or_insert_with(|| self.blob(inside)).clone())
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let steps = folder.strip_prefix(&self.prefix).ok()?.iter().map(OsStr::to_string_lossy);
        let tree = format!("{}:{}", self.tree, steps.collect::<Vec<_>>().join("/"));
        let names = git_line(&self.top, &["ls-tree", "-z", "--name-only", &tree]).ok().flatten();
        Some(names.unwrap_or_default().split_terminator('\0').map(|name| folder.join(name)).collect())
    }
}
