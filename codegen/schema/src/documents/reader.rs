//! Opens the files that were given, and then those that they lead to.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::Options;
use xsdkit_runtime::diagnostics::{limit_reached, one_of, quoted};

use super::content::{FileContent, attribute, children, target_namespace};
use super::extent::{self, content_size};
use super::search::Search;
use super::{Document, Documents, Sources, Visited, conditions, describe_namespace};
use crate::node::Node;
use crate::report::Report;
use crate::tree::{Tree, TreeElement};
use crate::{Finding, Limits, XML_NAMESPACE, XSD_NAMESPACE, XSI_NAMESPACE, XsdVersion};

const BUILT_IN: [(&str, &str, &str); 2] = [
    (XML_NAMESPACE, "xml.xsd (built in)", include_str!("xml.xsd")),
    (XSI_NAMESPACE, "xsi.xsd (built in)", include_str!("xsi.xsd")),
];
const NOT_FOUND_HELP: &str =
    "nothing is fetched: put a copy beside this schema, or in a folder of the search path";

struct SchemaFile {
    path: PathBuf,
    /// `None` if the file is neither a schema nor WSDL.
    content: Option<Rc<FileContent>>,
    /// All its schemas have been made documents.
    is_added: bool,
}

/// An `include`, `import`, `redefine` or `override` whose location led to no file.
struct LooseEnd {
    document: usize,
    link: TreeElement,
    /// The location and what is wrong with it, if it has one.
    fault: Option<(String, String)>,
}

struct Reader<'a> {
    sources: &'a Sources,
    limits: &'a Limits,
    report: &'a mut Report,
    search: Search<'a>,
    documents: Documents,
    visited: Visited,
    missing: HashSet<PathBuf>,
    files: Vec<SchemaFile>,
    file_at: HashMap<PathBuf, usize>,
    /// By file, schema within it, and namespace.
    document_of: HashMap<(usize, usize, String), usize>,
    by_namespace: HashMap<String, Vec<usize>>,
    /// How many of the documents have had their links followed.
    followed: usize,
    loose_ends: Vec<LooseEnd>,
    bytes_left: usize,
}

pub(crate) fn read(
    sources: &Sources,
    version: XsdVersion,
    limits: &Limits,
    report: &mut Report,
) -> (io::Result<Documents>, Visited) {
    let mut reader = Reader {
        sources,
        limits,
        report,
        search: Search::new(sources, limits),
        documents: Documents { version, ..Documents::default() },
        visited: Visited::default(),
        missing: HashSet::default(),
        files: Vec::new(),
        file_at: HashMap::default(),
        document_of: HashMap::default(),
        by_namespace: HashMap::default(),
        followed: 0,
        loose_ends: Vec::new(),
        bytes_left: limits.schema_size,
    };
    let result = reader.read_all();
    (result.map(|()| reader.documents), reader.visited)
}

/// The namespace that the file which `link` names must have.
fn wanted_namespace(link: Node<'_>) -> &str {
    if link.kind() == "import" { link.get("namespace").unwrap_or_default() } else { &link.document.namespace }
}

/// The limit on depth bounds the recursion.
fn refers_to_xsi(node: Node<'_>) -> bool {
    let name = node.get("ref").and_then(|name| node.expand(name));
    name.is_some_and(|(namespace, _)| namespace == XSI_NAMESPACE) || node.elements().any(refers_to_xsi)
}

impl Reader<'_> {
    fn read_all(&mut self) -> io::Result<()> {
        if self.sources.schemas.is_empty() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "no schema file was given"));
        }
        for path in &self.sources.schemas {
            let file = self.open(path, true).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot open {}: {error}", path.display()))
            })?;
            self.add_file(file, 0);
        }
        if self.documents.all.is_empty() && !self.report.has_errors() {
            let finding = Finding::error("not-a-schema", "this WSDL file holds no schema")
                .with_help("a schema stands in wsdl:types, or in a file that wsdl:import names");
            self.report.add_placed(0, finding.in_file(self.files[0].path.display().to_string()));
        }
        self.follow_links();
        self.tie_loose_ends();
        self.add_built_in();
        Ok(())
    }

    /// Breadth first, so that a file's depth is that of the shortest way to it.
    fn follow_links(&mut self) {
        while let Some(document) = self.documents.all.get(self.followed).cloned() {
            let links = document.root().children(&["include", "import", "redefine", "override"]);
            for link in links.filter(|link| link.kind() != "override" || link.has_1_1()) {
                self.follow(link);
            }
            // In XSD 1.1 the xsi: attributes need no import.
            if document.version.has_1_1() && refers_to_xsi(document.root()) {
                self.documents.all[self.followed].imports.insert(XSI_NAMESPACE.to_owned());
            }
            self.followed += 1;
        }
    }

    fn add_built_in(&mut self) {
        for (namespace, name, text) in BUILT_IN {
            let is_imported = self.documents.all.iter().any(|document| document.imports.contains(namespace));
            if is_imported && !self.by_namespace.contains_key(namespace) {
                let tree = Tree::parse(text.as_bytes(), &Options::named(name)).ok();
                let content = tree.and_then(|tree| FileContent::of(tree).ok());
                let content = Rc::new(content.expect("the built-in schemas are well formed"));
                self.files.push(SchemaFile {
                    path: name.into(),
                    content: Some(content.clone()),
                    is_added: true,
                });
                let index = self.add_document(self.files.len() - 1, &content, 0, namespace, 0);
                self.documents.all[index].is_built_in = true;
            }
        }
    }

    fn note_missing(&mut self, path: &Path) {
        if self.missing.insert(path.to_owned()) {
            self.visited.missing.push(path.to_owned());
        }
    }

    fn open(&mut self, path: &Path, is_given: bool) -> io::Result<usize> {
        let identity = self.sources.identity(path);
        if let Some(&file) = self.file_at.get(&identity) {
            return Ok(file);
        }
        let bytes = self.sources.read(path, self.bytes_left).inspect_err(|_| self.note_missing(path))?;
        let file = self.files.len();
        let (content, findings) = match self.parse(&bytes, path, is_given) {
            Ok((content, warnings)) => (Some(Rc::new(content)), warnings),
            Err(findings) => (None, findings),
        };
        findings.into_iter().for_each(|finding| self.report.add_placed(file, finding));
        self.visited.read.push(path.to_owned());
        self.files.push(SchemaFile { path: path.to_owned(), content, is_added: false });
        self.file_at.insert(identity, file);
        Ok(file)
    }

    /// Opens the first of `paths` that can be read, or says what the problem is.
    fn open_first(&mut self, paths: Vec<PathBuf>) -> Result<usize, String> {
        let mut problem = "cannot find it".to_owned();
        for path in paths {
            if !self.sources.is_file(&path) {
                self.note_missing(&path);
                continue;
            }
            match self.open(&self.sources.tidied(path), false) {
                Ok(file) => return Ok(file),
                Err(error) => problem = error.to_string(),
            }
        }
        Err(problem)
    }

    fn take_bytes(&mut self, bytes: usize) -> Result<(), Finding> {
        let left = self.bytes_left.checked_sub(bytes);
        self.bytes_left = left.unwrap_or(0);
        let too_large = || limit_reached("the size of the schema", "schema_size", self.limits.schema_size);
        left.map(drop).ok_or_else(too_large)
    }

    /// Also returns the warnings.
    fn parse(
        &mut self,
        bytes: &[u8],
        path: &Path,
        is_given: bool,
    ) -> Result<(FileContent, Vec<Finding>), Vec<Finding>> {
        let name = path.display().to_string();
        self.take_bytes(bytes.len()).map_err(|finding| vec![finding.in_file(&name).at_line(1, 1)])?;
        let mut options = Options::named(&name);
        options.limits = self.limits.clone();
        // Entities count towards the size, or many small files could each expand to the full allowance.
        options.limits.entity_expansion = self.limits.entity_expansion.min(self.bytes_left);
        let mut tree = Tree::parse(bytes, &options).map_err(|error| match error {
            xsdkit_runtime::Error::Invalid(findings) => findings,
            other => vec![Finding::error("not-a-schema", other.to_string()).in_file(&name)],
        })?;
        self.bytes_left =
            self.bytes_left.saturating_sub(content_size(&tree.root).saturating_sub(bytes.len()));
        let mut warnings = std::mem::take(&mut tree.warnings);
        let mut content = FileContent::of(tree).map_err(|finding| vec![finding])?;
        for schema in &mut content.schemas {
            extent::check(schema, &content.source).map_err(|finding| vec![finding])?;
            self.documents.asks_for_1_1 |= is_given && conditions::asks_for_1_1(schema);
            self.documents.has_newer_syntax |= conditions::uses_newer_syntax(schema, "");
            warnings.extend(conditions::apply(schema, &content.source, self.documents.version, is_given));
        }
        Ok((content, warnings))
    }

    /// Makes documents of all the schemas in `file`, and in the files that its `wsdl:import`s lead to.
    fn add_file(&mut self, file: usize, depth: usize) {
        let mut pending = std::collections::VecDeque::from([file]);
        while let Some(file) = pending.pop_front() {
            let is_new = !std::mem::replace(&mut self.files[file].is_added, true);
            let Some(content) = self.files[file].content.clone().filter(|_| is_new) else { continue };
            for (index, schema) in content.schemas.iter().enumerate() {
                let index = self.add_document(file, &content, index, target_namespace(schema), depth);
                self.documents.all[index].is_given = true;
            }
            for import in &content.wsdl_imports {
                let (location, namespace) = (attribute(import, "location"), attribute(import, "namespace"));
                let from = &self.files[file].path;
                let mut paths = self.sources.candidates(from, location, namespace);
                paths.extend(
                    location.into_iter().flat_map(|at| self.sources.with_extension(from, at, "wsdl")),
                );
                match self.open_first(paths) {
                    Ok(imported) => pending.push_back(imported),
                    Err(problem) => {
                        let wanted = quoted(location.or(namespace).unwrap_or_default());
                        let message = format!("the file {wanted} was not read: {problem}");
                        let finding = Finding::warning("schema-not-found", message).with_help(NOT_FOUND_HELP);
                        self.report.add_placed(file, content.source.place(finding, import.span.clone()));
                    }
                }
            }
        }
    }

    fn add_document(
        &mut self,
        file: usize,
        content: &Rc<FileContent>,
        schema: usize,
        namespace: &str,
        depth: usize,
    ) -> usize {
        *self.document_of.entry((file, schema, namespace.to_owned())).or_insert_with(|| {
            let index = self.documents.all.len();
            self.by_namespace.entry(namespace.to_owned()).or_default().push(index);
            self.documents.all.push(Document {
                index,
                file,
                content: content.clone(),
                schema,
                namespace: namespace.to_owned(),
                is_chameleon: namespace != target_namespace(&content.schemas[schema]),
                is_built_in: false,
                is_given: false,
                is_imported: false,
                version: self.documents.version,
                only_imports_for_wsdl: content.is_wsdl
                    && children(&content.schemas[schema])
                        .all(|child| matches!(&*child.local, "import" | "annotation")),
                imports: HashSet::default(),
                parts: HashMap::default(),
                depth,
            });
            index
        })
    }

    fn follow(&mut self, link: Node<'_>) {
        let (from, namespace) = (link.document, wanted_namespace(link));
        let imported = (link.kind() == "import").then_some(namespace);
        if imported.is_some() {
            self.documents.all[from.index].imports.insert(namespace.to_owned());
            if namespace == target_namespace(from.root().element) && !from.only_imports_for_wsdl {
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
        let location = link.get("schemaLocation");
        let paths = self.sources.candidates(&self.files[from.file].path, location, imported);
        let wanted = location.map(str::to_owned).or_else(|| Some(paths.first()?.display().to_string()));
        match self.open_first(paths) {
            Ok(file) => self.attach(link, file),
            Err(problem) => self.loose_ends.push(LooseEnd {
                document: from.index,
                link: TreeElement { children: Vec::new(), ..link.element.clone() },
                fault: wanted.map(|wanted| (wanted, problem)),
            }),
        }
    }

    /// Looks further for the files that were not at their locations, and warns of those still missing.
    /// This comes last, since any other file may supply an imported namespace.
    fn tie_loose_ends(&mut self) {
        let mut unfound = Vec::new();
        while !self.loose_ends.is_empty() {
            let mut ends = std::mem::take(&mut self.loose_ends);
            ends.retain(|end| !self.is_supplied(end));
            ends.retain(|end| !self.find_with_extension(end));
            self.follow_links();
            for mut end in ends {
                if !self.is_supplied(&end) && !self.find_by_namespace(&mut end) {
                    unfound.push(end);
                }
                self.follow_links();
            }
        }
        unfound.retain(|end| !self.is_supplied(end));
        for LooseEnd { document, link, fault } in unfound {
            let Some((wanted, problem)) = fault else { continue };
            let link = Node::new(&self.documents.all[document], &link);
            let message = format!("the schema {} was not read: {problem}", quoted(&wanted));
            let finding = Finding::warning("schema-not-found", message).with_help(NOT_FOUND_HELP);
            self.report.add(link.at("schemaLocation"), finding);
            self.documents.not_found.entry(wanted_namespace(link).to_owned()).or_insert(wanted);
        }
    }

    /// Whether it imports a namespace that needs no further file.
    fn is_supplied(&self, end: &LooseEnd) -> bool {
        let namespace = attribute(&end.link, "namespace").unwrap_or_default();
        let has_content = |&index: &usize| !self.documents.all[index].only_imports_for_wsdl;
        end.link.local == "import"
            && (BUILT_IN.iter().any(|built_in| built_in.0 == namespace)
                || self.by_namespace.get(namespace).is_some_and(|all| all.iter().any(has_content)))
    }

    /// Tries the last step of a URL with `.xsd` added. A namesake for another namespace does not count.
    fn find_with_extension(&mut self, end: &LooseEnd) -> bool {
        let document = self.documents.all[end.document].without_links();
        let link = Node::new(&document, &end.link);
        let Some(location) = link.get("schemaLocation") else { return false };
        let fits = |own: &str| own == wanted_namespace(link) || (own.is_empty() && link.kind() != "import");
        let mut paths = self.sources.with_extension(&self.files[document.file].path, location, "xsd");
        paths.retain(|path| self.search.namespace_of(path).is_some_and(fits));
        self.open_first(paths).map(|file| self.attach(link, file)).is_ok()
    }

    fn find_by_namespace(&mut self, end: &mut LooseEnd) -> bool {
        let document = self.documents.all[end.document].without_links();
        let link = Node::new(&document, &end.link);
        let namespace = wanted_namespace(link);
        // The types of XML Schema are built in, and any number of files are for no namespace.
        if link.kind() != "import" || matches!(namespace, "" | XSD_NAMESPACE) {
            return false;
        }
        let paths = self.search.files_for(namespace);
        if paths.len() > 1 {
            let names = one_of(paths.iter().map(|path| quoted(&path.display().to_string())));
            let message =
                format!("several files are for {}, so none was read", describe_namespace(namespace));
            let help = format!("name {names} as a further schema, or with `locate`");
            self.report
                .add(link.at("namespace"), Finding::warning("schema-not-found", message).with_help(help));
            if let Some((wanted, _)) = end.fault.take() {
                self.documents.not_found.entry(namespace.to_owned()).or_insert(wanted);
            }
            return false;
        }
        self.open_first(paths).map(|file| self.attach(link, file)).is_ok()
    }

    /// Takes `file` as the one that `link` names.
    fn attach(&mut self, link: Node<'_>, file: usize) {
        match self.admit(link, file) {
            Some(index) if link.kind() == "import" => self.documents.all[index].is_imported = true,
            Some(index) => _ = self.documents.all[link.document.index].parts.insert(link.key().1, index),
            None => _ = self.documents.damaged.insert(wanted_namespace(link).to_owned()),
        }
    }

    /// Makes `file` a document of the namespace that `link` wants, unless it is at fault.
    fn admit(&mut self, link: Node<'_>, file: usize) -> Option<usize> {
        let content = self.files[file].content.clone()?;
        let (namespace, is_import) = (wanted_namespace(link), link.kind() == "import");
        let owns = || content.schemas.iter().map(target_namespace);
        let chameleon = || owns().position(str::is_empty).filter(|_| !is_import && !content.is_wsdl);
        let Some(schema) = owns().position(|own| own == namespace).or_else(chameleon) else {
            let found = match content.is_wsdl {
                true => "has none".to_owned(),
                false => format!("is for {}", describe_namespace(owns().next().unwrap_or_default())),
            };
            let wanted = describe_namespace(namespace);
            let message = format!("this {} needs a schema for {wanted}, but the file {found}", link.kind());
            self.report.error(link.at("schemaLocation"), "namespace-mismatch", message);
            return None;
        };
        if let Some(&index) = self.document_of.get(&(file, schema, namespace.to_owned())) {
            return Some(index);
        }
        // Schemas often bring their own copy of a file that they all import.
        let is_copy = |&&index: &&usize| {
            namespace == XML_NAMESPACE
                || self.documents.all[index].content.source.text() == content.source.text()
        };
        if is_import
            && let Some(&index) = self.by_namespace.get(namespace).and_then(|all| all.iter().find(is_copy))
        {
            return Some(index);
        }
        let depth = link.document.depth + usize::from(!link.document.only_imports_for_wsdl);
        let allowed = match self.limits.include_depth {
            limit if depth > limit => {
                Err(limit_reached("the nesting of schema files", "include_depth", limit))
            }
            _ if target_namespace(&content.schemas[schema]) != namespace => {
                self.take_bytes(content_size(&content.schemas[schema]))
            }
            _ => Ok(()),
        };
        allowed.map_err(|finding| self.report.add(link, finding)).ok()?;
        // The schemas of a WSDL file import each other without locations, so they come together.
        if content.is_wsdl {
            self.add_file(file, depth);
        }
        Some(self.add_document(file, &content, schema, namespace, depth))
    }
}
