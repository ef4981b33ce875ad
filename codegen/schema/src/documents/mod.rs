//! Reads the files of a schema, following `include`, `import` and `redefine`.

mod extent;
mod sources;

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::Options;
use xsdkit_runtime::diagnostics::{limit_reached, quoted};

pub use sources::Overlay;
pub(crate) use sources::{Sources, normalized};

use self::extent::content_size;
use crate::node::Node;
use crate::report::Report;
use crate::tree::Tree;
use crate::{Finding, Limits, XML_NAMESPACE, XSD_NAMESPACE, XSI_NAMESPACE};

const BUILT_IN: [(&str, &str, &str); 2] = [
    (XML_NAMESPACE, "xml.xsd (built in)", include_str!("xml.xsd")),
    (XSI_NAMESPACE, "xsi.xsd (built in)", include_str!("xsi.xsd")),
];

/// The paths that loading depended on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Visited {
    pub read: Vec<PathBuf>,
    pub missing: Vec<PathBuf>,
}

/// A schema file, as read into one namespace.
#[derive(Clone)]
pub(crate) struct Document {
    pub index: usize,
    /// Shared by the documents of a file that is included into several namespaces.
    pub file: usize,
    pub tree: Rc<Tree>,
    /// Empty for none.
    pub namespace: String,
    /// It has no target namespace of its own, and takes that of the schema that includes it.
    pub is_chameleon: bool,
    pub is_built_in: bool,
    pub imports: HashSet<String>,
    /// The documents that it includes or redefines, by where the element that says so starts.
    pub parts: HashMap<usize, usize>,
    depth: usize,
}

impl Document {
    pub fn root(&self) -> Node<'_> {
        Node { document: self, element: &self.tree.root }
    }
}

pub(crate) struct Documents {
    pub all: Vec<Document>,
    /// For each namespace, a location that could not be found.
    pub not_found: HashMap<String, String>,
    /// The namespaces of which a file was refused, so that what is missing from them is no news.
    pub damaged: HashSet<String>,
}

impl Documents {
    /// For each namespace, the first prefix that a root element declares for it.
    pub fn prefixes(&self) -> HashMap<String, String> {
        let declared = self.all.iter().flat_map(|document| document.tree.root.scope.declared());
        let named = declared.filter(|(prefix, _)| !prefix.is_empty());
        named.rev().map(|(prefix, namespace)| (namespace.to_owned(), prefix.to_owned())).collect()
    }

    /// The namespaces of the files that were asked for by name.
    pub fn target_namespaces(&self) -> Vec<String> {
        let given = self.all.iter().filter(|document| document.depth == 0 && !document.is_built_in);
        let mut seen = HashSet::default();
        given.map(|document| document.namespace.clone()).filter(|n| seen.insert(n.clone())).collect()
    }
}

struct SchemaFile {
    path: PathBuf,
    /// `None` if the file is not a schema.
    tree: Option<Rc<Tree>>,
}

struct Reader<'a> {
    sources: &'a Sources,
    limits: &'a Limits,
    report: &'a mut Report,
    documents: Documents,
    visited: Visited,
    missing: HashSet<PathBuf>,
    files: Vec<SchemaFile>,
    file_at: HashMap<PathBuf, usize>,
    document_of: HashMap<(usize, String), usize>,
    by_namespace: HashMap<String, Vec<usize>>,
    bytes_left: usize,
}

pub(crate) fn read(
    sources: &Sources,
    limits: &Limits,
    report: &mut Report,
) -> (io::Result<Documents>, Visited) {
    let mut reader = Reader {
        sources,
        limits,
        report,
        documents: Documents { all: Vec::new(), not_found: HashMap::default(), damaged: HashSet::default() },
        visited: Visited::default(),
        missing: HashSet::default(),
        files: Vec::new(),
        file_at: HashMap::default(),
        document_of: HashMap::default(),
        by_namespace: HashMap::default(),
        bytes_left: limits.schema_size,
    };
    let result = reader.read_all();
    (result.map(|()| reader.documents), reader.visited)
}

fn target_namespace(tree: &Tree) -> &str {
    let mut attributes = tree.root.attributes.iter();
    attributes.find(|a| a.local == "targetNamespace" && a.namespace.is_empty()).map_or("", |a| a.value.trim())
}

/// Such as `the namespace "urn:a"`, for a message.
pub(crate) fn describe_namespace(namespace: &str) -> String {
    match namespace {
        "" => "no namespace".to_owned(),
        _ => format!("the namespace {}", quoted(namespace)),
    }
}

impl Reader<'_> {
    fn read_all(&mut self) -> io::Result<()> {
        if self.sources.schemas.is_empty() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "no schema file was given"));
        }
        for path in &self.sources.schemas {
            let file = self.open(path).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot open {}: {error}", path.display()))
            })?;
            if let Some(tree) = self.files[file].tree.clone() {
                self.add_document(file, &tree, target_namespace(&tree), 0);
            }
        }
        // Breadth first, so that a file's depth is that of the shortest way to it.
        let mut next = 0;
        while let Some(document) = self.documents.all.get(next).cloned() {
            for link in document.root().children(&["include", "import", "redefine"]) {
                self.follow(link);
            }
            next += 1;
        }
        for (namespace, name, text) in BUILT_IN {
            let is_imported = self.documents.all.iter().any(|document| document.imports.contains(namespace));
            if is_imported && !self.by_namespace.contains_key(namespace) {
                let tree = Tree::parse(text.as_bytes(), &Options::named(name));
                let tree = Rc::new(tree.expect("the built-in schemas are well formed"));
                self.files.push(SchemaFile { path: name.into(), tree: Some(tree.clone()) });
                let index = self.add_document(self.files.len() - 1, &tree, namespace, 0);
                self.documents.all[index].is_built_in = true;
            }
        }
        Ok(())
    }

    fn note_missing(&mut self, path: &Path) {
        if self.missing.insert(path.to_owned()) {
            self.visited.missing.push(path.to_owned());
        }
    }

    fn open(&mut self, path: &Path) -> io::Result<usize> {
        let identity = self.sources.identity(path);
        if let Some(&file) = self.file_at.get(&identity) {
            return Ok(file);
        }
        let bytes = self.sources.read(path, self.bytes_left).inspect_err(|_| self.note_missing(path))?;
        let file = self.files.len();
        let tree = match self.parse(&bytes, path) {
            Ok(mut tree) => {
                tree.warnings.drain(..).for_each(|finding| self.report.add_placed(file, finding));
                Some(Rc::new(tree))
            }
            Err(findings) => {
                findings.into_iter().for_each(|finding| self.report.add_placed(file, finding));
                None
            }
        };
        self.visited.read.push(path.to_owned());
        self.files.push(SchemaFile { path: path.to_owned(), tree });
        self.file_at.insert(identity, file);
        Ok(file)
    }

    fn take_bytes(&mut self, bytes: usize) -> Result<(), Finding> {
        let left = self.bytes_left.checked_sub(bytes);
        self.bytes_left = left.unwrap_or(0);
        let too_large = || limit_reached("the size of the schema", "schema_size", self.limits.schema_size);
        left.map(drop).ok_or_else(too_large)
    }

    fn parse(&mut self, bytes: &[u8], path: &Path) -> Result<Tree, Vec<Finding>> {
        let name = path.display().to_string();
        self.take_bytes(bytes.len()).map_err(|finding| vec![finding.in_file(&name).at_line(1, 1)])?;
        let mut options = Options::named(&name);
        options.limits = self.limits.clone();
        // Entities count towards the size, or many small files could each expand to the full allowance.
        options.limits.entity_expansion = self.limits.entity_expansion.min(self.bytes_left);
        let tree = Tree::parse(bytes, &options).map_err(|error| match error {
            xsdkit_runtime::Error::Invalid(findings) => findings,
            other => vec![Finding::error("not-a-schema", other.to_string()).in_file(&name)],
        })?;
        self.bytes_left = self.bytes_left.saturating_sub(content_size(&tree).saturating_sub(bytes.len()));
        let root = &tree.root;
        if root.local == "schema" && &*root.namespace == XSD_NAMESPACE {
            extent::check(&tree).map_err(|finding| vec![finding])?;
            return Ok(tree);
        }
        let (local, namespace) = (quoted(&root.local), describe_namespace(&root.namespace));
        let finding = Finding::error("not-a-schema", format!("the root element is {local} in {namespace}"))
            .with_help(format!("a schema starts with <xs:schema xmlns:xs=\"{XSD_NAMESPACE}\">"));
        Err(vec![tree.source.place(finding, root.span.clone())])
    }

    fn add_document(&mut self, file: usize, tree: &Rc<Tree>, namespace: &str, depth: usize) -> usize {
        *self.document_of.entry((file, namespace.to_owned())).or_insert_with(|| {
            let index = self.documents.all.len();
            self.by_namespace.entry(namespace.to_owned()).or_default().push(index);
            self.documents.all.push(Document {
                index,
                file,
                tree: tree.clone(),
                namespace: namespace.to_owned(),
                is_chameleon: namespace != target_namespace(tree),
                is_built_in: false,
                imports: HashSet::default(),
                parts: HashMap::default(),
                depth,
            });
            index
        })
    }

    fn follow(&mut self, link: Node<'_>) {
        let from = link.document;
        let is_import = link.kind() == "import";
        let namespace = if is_import { link.get("namespace").unwrap_or_default() } else { &from.namespace };
        if is_import {
            self.documents.all[from.index].imports.insert(namespace.to_owned());
            if namespace == target_namespace(&from.tree) {
                let message = format!("a schema for {} cannot import it", describe_namespace(namespace));
                let finding = Finding::error("namespace-mismatch", message)
                    .with_help("name the other namespace, or use xs:include for a file of the same one");
                return self.report.add(link.at("namespace"), finding);
            }
            // No file may declare its attributes, not even the one published for it.
            if namespace == XSI_NAMESPACE {
                return;
            }
        }
        let Some(file) = self.find(link, namespace) else { return };
        match self.admit(link, file, namespace) {
            Some(index) if !is_import => _ = self.documents.all[from.index].parts.insert(link.key().1, index),
            Some(_) => {}
            None => _ = self.documents.damaged.insert(namespace.to_owned()),
        }
    }

    /// Opens the file that `link` names, or warns that there is none.
    fn find(&mut self, link: Node<'_>, namespace: &str) -> Option<usize> {
        let location = link.get("schemaLocation");
        let imported = (link.kind() == "import").then_some(namespace);
        let mut problem = "cannot find it".to_owned();
        let candidates = self.sources.candidates(&self.files[link.document.file].path, location, imported);
        let wanted =
            location.map(str::to_owned).or_else(|| Some(candidates.first()?.display().to_string()))?;
        for path in candidates {
            if !self.sources.is_file(&path) {
                self.note_missing(&path);
                continue;
            }
            match self.open(&self.sources.tidied(path)) {
                Ok(file) => return Some(file),
                Err(error) => problem = error.to_string(),
            }
        }
        let is_known =
            |n| BUILT_IN.iter().any(|built_in| built_in.0 == n) || self.by_namespace.contains_key(n);
        if !imported.is_some_and(is_known) {
            let message = format!("the schema {} was not read: {problem}", quoted(&wanted));
            let help = "nothing is fetched: put a copy beside this schema, or in a folder of the search path";
            self.report.add(
                link.at("schemaLocation"),
                Finding::warning("schema-not-found", message).with_help(help),
            );
            self.documents.not_found.entry(namespace.to_owned()).or_insert(wanted);
        }
        None
    }

    /// Makes `file` a document of `namespace`, unless it is at fault.
    fn admit(&mut self, link: Node<'_>, file: usize, namespace: &str) -> Option<usize> {
        let tree = self.files[file].tree.clone()?;
        let (own, is_import) = (target_namespace(&tree), link.kind() == "import");
        if own != namespace && (is_import || !own.is_empty()) {
            let (found, wanted) = (describe_namespace(own), describe_namespace(namespace));
            let message =
                format!("this {} needs a schema for {wanted}, but the file is for {found}", link.kind());
            self.report.error(link.at("schemaLocation"), "namespace-mismatch", message);
            return None;
        }
        if let Some(&index) = self.document_of.get(&(file, namespace.to_owned())) {
            return Some(index);
        }
        // Schemas often bring their own copy of a file that they all import.
        let is_copy = |&&index: &&usize| {
            namespace == XML_NAMESPACE || self.documents.all[index].tree.source.text() == tree.source.text()
        };
        if is_import
            && let Some(&index) = self.by_namespace.get(namespace).and_then(|all| all.iter().find(is_copy))
        {
            return Some(index);
        }
        let depth = link.document.depth + 1;
        let allowed = match self.limits.include_depth {
            limit if depth > limit => {
                Err(limit_reached("the nesting of schema files", "include_depth", limit))
            }
            _ if own != namespace => self.take_bytes(content_size(&tree)),
            _ => Ok(()),
        };
        allowed.map_err(|finding| self.report.add(link, finding)).ok()?;
        Some(self.add_document(file, &tree, namespace, depth))
    }
}
