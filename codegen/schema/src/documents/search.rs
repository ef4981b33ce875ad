//! Finds the file of a namespace by looking into the files of the search path.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use xsdkit_runtime::Options;

use super::content::{attribute, children, is_named, target_namespace};
use super::sources::{Sources, file_name};
use crate::tree::Tree;
use crate::{Limits, XSD_NAMESPACE};

/// What the search needs to know of a schema file.
struct Outline {
    namespace: String,
    /// The names of the files that it includes or redefines.
    parts: Vec<String>,
    /// A hash of its text, which tells a copy.
    fingerprint: u64,
}

pub(super) struct Search<'a> {
    sources: &'a Sources,
    limits: &'a Limits,
    /// `None` for a file that is no schema.
    outlines: HashMap<PathBuf, Option<Outline>>,
    /// For each folder of the search path, its files by namespace. Filled on first use.
    folders: Vec<HashMap<String, Vec<PathBuf>>>,
}

impl<'a> Search<'a> {
    pub fn new(sources: &'a Sources, limits: &'a Limits) -> Self {
        Self { sources, limits, outlines: HashMap::default(), folders: Vec::new() }
    }

    /// The target namespace of the file at `path`, if that is a schema.
    pub fn namespace_of(&mut self, path: &Path) -> Option<&str> {
        let outline = self.outlines.entry(path.to_owned());
        let outline = outline.or_insert_with(|| Outline::read(self.sources, self.limits, path));
        outline.as_ref().map(|outline| outline.namespace.as_str())
    }

    /// The files for `namespace` in the first folder that has any, without copies and without those
    /// that another of them includes.
    pub fn files_for(&mut self, namespace: &str) -> Vec<PathBuf> {
        for folder in &self.sources.search_paths[self.folders.len()..] {
            let mut by_namespace: HashMap<_, Vec<_>> = HashMap::default();
            for path in self.sources.schemas_in(folder) {
                if let Some(namespace) = self.namespace_of(&path) {
                    by_namespace.entry(namespace.to_owned()).or_default().push(path);
                }
            }
            self.folders.push(by_namespace);
        }
        let Some(paths) = self.folders.iter().find_map(|folder| folder.get(namespace)) else {
            return Vec::new();
        };
        let outlined = || paths.iter().filter_map(|path| Some((path, self.outlines.get(path)?.as_ref()?)));
        let parts: foldhash::HashSet<_> = outlined().flat_map(|(_, outline)| &outline.parts).collect();
        let is_part = |path: &Path| {
            path.file_name().is_some_and(|name| parts.contains(&name.to_string_lossy().into_owned()))
        };
        let mut seen = foldhash::HashSet::default();
        let whole = outlined().filter(|(path, outline)| !is_part(path) && seen.insert(outline.fingerprint));
        let whole: Vec<_> = whole.map(|(path, _)| path.clone()).collect();
        // Files that all include each other can be entered anywhere.
        if whole.is_empty() { paths[..1].to_vec() } else { whole }
    }
}

impl Outline {
    fn read(sources: &Sources, limits: &Limits, path: &Path) -> Option<Self> {
        use std::hash::{DefaultHasher, Hasher};

        let bytes = sources.is_file(path).then(|| sources.read(path, limits.schema_size))?.ok()?;
        let mut options = Options::default();
        options.limits = limits.clone();
        let root = Tree::parse(&bytes, &options).ok()?.root;
        let parts = children(&root).filter(|child| matches!(child.local.as_str(), "include" | "redefine"));
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        is_named(&root, XSD_NAMESPACE, "schema").then(|| Self {
            namespace: target_namespace(&root).to_owned(),
            parts: parts.filter_map(|part| file_name(attribute(part, "schemaLocation")?)).collect(),
            fingerprint: hasher.finish(),
        })
    }
}
