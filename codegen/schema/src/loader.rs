use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use xsdkit_runtime::diagnostics::{nearest, quoted};

use crate::documents::{self, Documents, Overlay, Sources, Visited, normalized};
use crate::places::Places;
use crate::report::Report;
use crate::tables::{ElementId, Tables};
use crate::{Allow, CheckedSchema, Error, Finding, Limits, XsdVersion, build, check, structure};

/// Says which files make up a schema, and loads them. Nothing is ever fetched from a network.
///
/// ```no_run
/// let schema = xsdkit_schema::Loader::new()
///     .schema("schema/order.xsd")
///     .search_path("schema/vendor")
///     .locate("http://www.w3.org/1999/xlink", "schema/xlink-1.1.xsd")
///     .roots(["order"])
///     .load()?;
/// for warning in schema.warnings() {
///     eprintln!("{warning}");
/// }
/// # Ok::<(), xsdkit_schema::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    sources: Sources,
    roots: Vec<String>,
    allowed: Vec<Allow>,
    version: Option<XsdVersion>,
    limits: Limits,
}

impl Loader {
    /// A loader with no files yet, and the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a schema file, or a WSDL 1.1 file for the schemas in it. All the files added make one schema.
    #[must_use]
    pub fn schema(mut self, path: impl Into<PathBuf>) -> Self {
        self.sources.schemas.push(path.into());
        self
    }

    /// Adds a folder in which to look for a `schemaLocation` that is not found beside its schema,
    /// and then for a file with the imported namespace.
    #[must_use]
    pub fn search_path(mut self, folder: impl Into<PathBuf>) -> Self {
        self.sources.search_paths.push(folder.into());
        self
    }

    /// Reads `file` for a `schemaLocation`, or for an imported namespace, spelt exactly so.
    #[must_use]
    pub fn locate(mut self, url_or_namespace: impl Into<String>, file: impl Into<PathBuf>) -> Self {
        self.sources.mappings.insert(url_or_namespace.into(), file.into());
        self
    }

    /// Allows only these global elements at the root of a document, where XML Schema allows any.
    ///
    /// A name is `local`, which stands for that name in every namespace, or `{namespace}local`.
    #[must_use]
    pub fn roots(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.roots.extend(names.into_iter().map(Into::into));
        self
    }

    /// Loads a schema even if it breaks this rule, with a warning at each place.
    #[must_use]
    pub fn allow(mut self, fault: Allow) -> Self {
        self.allowed.push(fault);
        self
    }

    /// Reads the schema as this version of XML Schema.
    ///
    /// Otherwise it is XSD 1.0, unless the root of a file given to [`schema`](Self::schema) says
    /// `vc:minVersion="1.1"` and the schema uses something of XSD 1.1. Assertions and type
    /// alternatives need the feature `xpath`.
    #[must_use]
    pub fn xsd(mut self, version: XsdVersion) -> Self {
        self.version = Some(version);
        self
    }

    /// Sets the bounds on what the schema may cost to load.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Defines a file in memory. A loader that has one does not read the disk.
    #[doc(hidden)]
    #[must_use]
    pub fn in_memory(mut self, path: impl Into<PathBuf>, content: impl Into<Vec<u8>>) -> Self {
        let files = self.sources.memory.get_or_insert_with(BTreeMap::new);
        files.insert(normalized(&path.into()), content.into());
        self
    }

    /// Reads from `overlay` what it has, including the search paths and mappings given so far.
    #[doc(hidden)]
    #[must_use]
    pub fn overlaid(mut self, overlay: impl Overlay + 'static) -> Self {
        let paths = self.sources.search_paths.iter_mut().chain(self.sources.mappings.values_mut());
        paths.for_each(|path| *path = overlay.translate(path));
        self.sources.overlay = Some(Arc::new(overlay));
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn changing_limits(mut self, change: impl FnOnce(&mut Limits)) -> Self {
        change(&mut self.limits);
        self
    }

    /// Also gives the roots that it had.
    #[doc(hidden)]
    pub fn without_roots(mut self) -> (Self, Vec<String>) {
        let roots = std::mem::take(&mut self.roots);
        (self, roots)
    }

    /// Reads and checks the schema.
    ///
    /// # Errors
    ///
    /// If a file given to [`schema`](Self::schema) cannot be read, or the schema has any error.
    pub fn load(&self) -> Result<CheckedSchema, Error> {
        let (documents, visited, report) = self.read(self.version.unwrap_or_default())?;
        if self.version.is_some() {
            return self.check(&documents, visited, report);
        }
        let as_newer = || {
            let (documents, visited, report) = self.read(XsdVersion::V1_1)?;
            self.check(&documents, visited, report)
        };
        if documents.asks_for_1_1 && documents.has_newer_syntax {
            return as_newer();
        }
        // XSD 1.1 also allows more with the same syntax, such as a wildcard beside an optional element.
        match self.check(&documents, visited, report) {
            Err(_) if documents.asks_for_1_1 => as_newer(),
            Err(error) if !error.names_xsd_1_1() && as_newer().is_ok() => Err(error.suggesting_xsd_1_1()),
            outcome => outcome,
        }
    }

    fn read(&self, version: XsdVersion) -> Result<(Documents, Visited, Report), Error> {
        let mut report = Report::new(self.limits.findings);
        match documents::read(&self.sources, version, &self.limits, &mut report) {
            (Ok(documents), visited) => Ok((documents, visited, report)),
            (Err(error), visited) => Err(Error { cause: error.into(), visited }),
        }
    }

    fn check(
        &self,
        documents: &Documents,
        visited: Visited,
        mut report: Report,
    ) -> Result<CheckedSchema, Error> {
        documents.all.iter().for_each(|document| structure::check(document, &mut report));
        let mut draft = build::build(documents, &self.limits, &mut report);
        let ambiguous = check::check(&draft, &self.allowed, &mut report);
        if !report.has_errors() {
            draft.tables.roots = self.find_roots(&draft.tables, &mut report);
        }
        if report.has_errors() {
            return Err(Error { cause: report.into_findings().into(), visited });
        }
        Ok(CheckedSchema {
            places: Arc::new(Places::of(&draft)),
            tables: draft.tables,
            ambiguous,
            documentation: draft.documentation,
            prefixes: documents.prefixes(),
            target_namespaces: documents.target_namespaces(),
            warnings: report.into_findings(),
            visited,
            limits: self.limits.clone(),
        })
    }

    fn find_roots(&self, tables: &Tables, report: &mut Report) -> Vec<ElementId> {
        let mut roots = Vec::new();
        for root in &self.roots {
            let named = global_elements(tables, root).unwrap_or_else(|finding| {
                let file = self.sources.schemas.first().map(|first| first.display().to_string());
                report.add_placed(0, finding.in_optional_file(file.as_deref()));
                Vec::new()
            });
            for id in named {
                if !roots.contains(&id) {
                    roots.push(id);
                }
            }
        }
        roots
    }
}

/// The global elements called `name`, which is `local` or `{namespace}local`.
pub(crate) fn global_elements(tables: &Tables, name: &str) -> Result<Vec<ElementId>, Finding> {
    let globals = || (0..).map(ElementId).zip(&tables.elements).filter(|(_, element)| element.global);
    let qualified = name.strip_prefix('{').and_then(|rest| rest.rsplit_once('}'));
    let local = qualified.map_or(name, |(_, local)| local);
    let named: Vec<_> = globals()
        .filter(|(_, element)| element.name.local == local)
        .filter(|(_, e)| qualified.is_none_or(|(namespace, _)| tables[e.name.namespace] == namespace))
        .map(|(id, _)| id)
        .collect();
    if !named.is_empty() {
        return Ok(named);
    }
    let message = format!("the root {} is not a global element of the schema", quoted(name));
    let finding = Finding::error("unknown-root", message);
    Err(match nearest(local, globals().map(|(_, e)| e.name.local.as_str())) {
        Some(meant) => finding.with_help(format!("did you mean {}?", quoted(meant))),
        None => finding,
    })
}
