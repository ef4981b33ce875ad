//! Reads the files of a schema, following `include`, `import`, `redefine` and `override`.

mod conditions;
mod content;
mod extent;
mod reader;
mod search;
mod sources;

use std::path::PathBuf;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::diagnostics::quoted;

pub(crate) use reader::read;
pub use sources::Overlay;
pub(crate) use sources::{Sources, normalized};

use self::content::FileContent;
use crate::XsdVersion;
use crate::budget::Budget;
use crate::node::Node;

/// The paths that loading depended on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Visited {
    pub read: Vec<PathBuf>,
    pub missing: Vec<PathBuf>,
}

/// An `xs:schema` element, as read into one namespace.
#[derive(Clone)]
pub(crate) struct Document {
    pub index: usize,
    /// Shared by the documents of a file that is included into several namespaces.
    pub file: usize,
    pub content: Rc<FileContent>,
    /// Which of the schemas of the file it is.
    schema: usize,
    /// Empty for none.
    pub namespace: String,
    /// It has no target namespace of its own, and takes that of the schema that includes it.
    pub is_chameleon: bool,
    pub is_built_in: bool,
    /// It was asked for by name, or is in a WSDL file.
    pub is_given: bool,
    pub is_imported: bool,
    pub version: XsdVersion,
    /// It is in a WSDL file and only imports, which is how WSDL names a schema that has its own file.
    only_imports_for_wsdl: bool,
    pub imports: HashSet<String>,
    /// The documents that it includes, redefines or overrides, by where the element that says so starts.
    pub parts: HashMap<usize, usize>,
    depth: usize,
}

impl Document {
    pub fn root(&self) -> Node<'_> {
        Node::new(self, &self.content.schemas[self.schema])
    }

    /// A copy that is cheap, however many files it names.
    fn without_links(&self) -> Self {
        let (content, namespace) = (self.content.clone(), self.namespace.clone());
        Self { content, namespace, imports: HashSet::default(), parts: HashMap::default(), ..*self }
    }
}

#[derive(Default)]
pub(crate) struct Documents {
    pub all: Vec<Document>,
    pub version: XsdVersion,
    /// For each namespace, a location that could not be found.
    pub not_found: HashMap<String, String>,
    /// The namespaces of which a file was refused, so that what is missing from them is no news.
    pub damaged: HashSet<String>,
    /// A file that was given says `vc:minVersion="1.1"` on its root.
    pub asks_for_1_1: bool,
    /// Some file has an element or attribute of XSD 1.1, even if its conditions leave that out.
    pub has_newer_syntax: bool,
}

impl Documents {
    /// For each namespace, the first prefix in force at an `xs:schema` element.
    pub fn prefixes(&self) -> HashMap<String, String> {
        let declared = self.all.iter().flat_map(|document| document.root().element.scope.in_force());
        let named = declared.filter(|(prefix, _)| !prefix.is_empty());
        named.rev().map(|(prefix, namespace)| (namespace.to_owned(), prefix.to_owned())).collect()
    }

    /// The documents that those at `starts` include, redefine or override, at any distance, and
    /// themselves. The way does not lead through `barrier`.
    pub fn reach(
        &self,
        starts: impl IntoIterator<Item = usize>,
        barrier: usize,
        budget: &Budget,
    ) -> HashSet<usize> {
        let (mut pending, mut reached) = (Vec::from_iter(starts), HashSet::default());
        while let Some(index) = pending.pop().filter(|_| budget.spend(1)) {
            if index != barrier && reached.insert(index) {
                pending.extend(self.all[index].parts.values());
            }
        }
        reached
    }

    /// The namespaces of the files that were asked for by name.
    pub fn target_namespaces(&self) -> Vec<String> {
        let given = self.all.iter().filter(|document| document.depth == 0 && !document.is_built_in);
        let mut seen = HashSet::default();
        given.map(|document| document.namespace.clone()).filter(|n| seen.insert(n.clone())).collect()
    }
}

/// Such as `the namespace "urn:a"`, for a message.
pub(crate) fn describe_namespace(namespace: &str) -> String {
    match namespace {
        "" => "no namespace".to_owned(),
        _ => format!("the namespace {}", quoted(namespace)),
    }
}
