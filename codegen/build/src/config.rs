mod design;

use std::path::{Path, PathBuf};
use std::{env, fs};

use xsdkit_runtime::{Finding, Limits};
use xsdkit_schema::{Allow, CheckedSchema, Loader, XsdVersion};

use crate::design::Design;
use crate::error::file_error;
use crate::lock::{DEFAULT_SECTION, Lock, Names};
use crate::naming::{Named, Renames};
use crate::{Error, changes, emit, naming, prune};

/// What to generate, and how. Only [`schema`](Self::schema) is required.
///
/// ```no_run
/// xsdkit_build::Config::new()
///     .schema("schema/library.xsd")
///     .roots(["library", "book"])
///     .rename_type("isbn13_type", "Isbn")
///     .compile()?;
/// # Ok::<(), xsdkit_build::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Config {
    loader: Loader,
    pub(crate) schemas: Vec<PathBuf>,
    pub(crate) limits: Limits,
    pub(crate) renames: Renames,
    pub(crate) design: Design,
    non_exhaustive: bool,
    omits_serde: bool,
    prune: bool,
    pub(crate) out_file: Option<PathBuf>,
    pub(crate) lock: Option<PathBuf>,
    /// Its part of the lock, which the targets of a settings file share, and the parts of them all.
    pub(crate) section: Option<String>,
    pub(crate) sibling_sections: Vec<String>,
}

/// The outcome of [`Config::generate`].
#[derive(Clone, Debug)]
pub struct Generated {
    source: String,
    warnings: Vec<Finding>,
    files: Vec<PathBuf>,
    name_warnings: Vec<Finding>,
    /// The section of the lock, and what it should now hold.
    pub(crate) names: Option<(String, Names)>,
}

impl Generated {
    /// The Rust source. The same schema, `Config` and lock always give the same text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// What is legal in the schema but probably not meant.
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    /// Names that a change of the schema could give another meaning, for want of a
    /// [lock](Config::lock), names whose owner the lock left in doubt, and types that could not
    /// be [taken](Config::extern_namespace).
    pub fn name_warnings(&self) -> &[Finding] {
        &self.name_warnings
    }

    /// Every schema file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

impl Config {
    /// The defaults, with no schema yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a schema file. What it includes, imports and redefines is read too.
    pub fn schema(mut self, path: impl Into<PathBuf>) -> Self {
        self.schemas.push(path.into());
        self
    }

    /// Adds a folder in which to look for an import by its file name. Nothing is ever fetched.
    pub fn search_path(mut self, folder: impl Into<PathBuf>) -> Self {
        self.loader = self.loader.search_path(folder);
        self
    }

    /// Says which file stands for an imported URL or namespace.
    pub fn locate(mut self, url_or_namespace: impl Into<String>, file: impl Into<PathBuf>) -> Self {
        self.loader = self.loader.locate(url_or_namespace, file);
        self
    }

    /// The elements that a document may start with, as `name` or `{namespace}name`. Their types
    /// get the methods that read, write and validate. The default is every global element in the
    /// namespaces of the files given to [`schema`](Self::schema).
    pub fn roots(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.loader = self.loader.roots(names);
        self
    }

    /// Generates from a schema even if it breaks this rule, with a warning at each place.
    pub fn allow(mut self, fault: Allow) -> Self {
        self.loader = self.loader.allow(fault);
        self
    }

    /// Reads the schema as this version of XML Schema: see [`Loader::xsd`].
    pub fn xsd(mut self, version: XsdVersion) -> Self {
        self.loader = self.loader.xsd(version);
        self
    }

    /// Replaces the default limits on the schema's size.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Names a type. `from` is its name in the schema, as `name` or `{namespace}name`, or the Rust
    /// name that it would otherwise get, as `Name` or `module::Name`. It stays in its module, and
    /// types that are named after it follow.
    pub fn rename_type(mut self, from: impl Into<String>, to: impl Into<String>) -> Self {
        self.renames.types.insert(from.into(), to.into().into());
        self
    }

    /// Names a field of the struct whose Rust name, after any renaming, is `owner`.
    pub fn rename_field(
        mut self,
        owner: impl Into<String>,
        from: impl Into<String>,
        to: impl Into<String>,
    ) -> Self {
        self.renames.members.insert((owner.into(), from.into()), to.into().into());
        self
    }

    /// Names a variant of the enum whose Rust name, after any renaming, is `owner`.
    pub fn rename_variant(
        self,
        owner: impl Into<String>,
        from: impl Into<String>,
        to: impl Into<String>,
    ) -> Self {
        self.rename_field(owner, from, to)
    }

    /// Marks structs and enums `#[non_exhaustive]`, so that a published crate's schema can grow.
    pub fn non_exhaustive(mut self, on: bool) -> Self {
        self.non_exhaustive = on;
        self
    }

    /// Whether the types implement `Serialize` and `Deserialize`, as by default they do. Without
    /// them the code compiles faster.
    pub fn serde(mut self, on: bool) -> Self {
        self.omits_serde = !on;
        self
    }

    /// Leaves out the types that no [root](Self::roots) can hold. The others keep their names, and
    /// documents are still validated against the whole schema.
    pub fn prune(mut self, on: bool) -> Self {
        self.prune = on;
        self
    }

    /// Keeps the names that this file records. It ties each Rust name and JSON key to its
    /// component of the schema, so that no change of the schema gives a name another meaning.
    ///
    /// The file is only read here. The command `xsdkit generate` writes it.
    pub fn lock(mut self, path: impl Into<PathBuf>) -> Self {
        self.lock = Some(path.into());
        self
    }

    /// Where [`compile`](Self::compile) writes, relative to `OUT_DIR`. The default is the first
    /// schema's file name, with `.rs` for its extension.
    pub fn out_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.out_file = Some(path.into());
        self
    }

    /// Generates the source, and writes and prints nothing.
    pub fn generate(&self) -> Result<Generated, Error> {
        self.first_schema()?;
        let schema = self.schemas.iter().fold(self.bare_loader(), Loader::schema).load()?;
        let locked = self.read_lock()?;
        let named = self.pruned(naming::name(&schema, &self.design, &self.renames, locked.as_ref()));
        if !named.errors.is_empty() {
            return Err(Error::Invalid(named.errors));
        }
        if self.prune && named.model.kept().next().is_none() {
            return Err(misuse(
                "the schema has no root element, so pruning leaves nothing",
                "turn `prune` off",
            ));
        }
        let sources: Vec<_> =
            self.schemas.iter().filter_map(|path| path.file_name()).map(Path::new).collect();
        Ok(Generated {
            source: emit::emit(
                &named.model,
                schema.tables(),
                &sources,
                self.non_exhaustive,
                !self.omits_serde,
            ),
            warnings: schema.warnings().to_vec(),
            files: schema.files().to_vec(),
            name_warnings: named.warnings,
            names: named.lock.map(|names| (self.section().to_owned(), names)),
        })
    }

    /// What happens to Rust code and stored JSON when the schema `old` becomes `new`, with these
    /// settings and their lock. The schemas of this `Config` are not read.
    ///
    /// Each change is a warning at its line in a schema. The codes are `removed-name`,
    /// `rebound-name`, `retyped-name`, `new-required-field` and `new-variant`.
    ///
    /// # Errors
    ///
    /// If the lock cannot be read.
    pub fn api_changes(&self, old: &CheckedSchema, new: &CheckedSchema) -> Result<Vec<Finding>, Error> {
        if let Some(path) = &self.lock {
            fs::metadata(path).map_err(|error| file_error("read", path, &error))?;
        }
        let locked = self.read_lock()?;
        let [before, after] = [old, new]
            .map(|schema| self.pruned(naming::name(schema, &self.design, &self.renames, locked.as_ref())));
        Ok(changes::between((old, &before), (new, &after), self.non_exhaustive))
    }

    /// For a build script: writes the source into `OUT_DIR`, shows the warnings, and tells Cargo
    /// to run the script again when a schema file or the lock changes.
    pub fn compile(&self) -> Result<(), Error> {
        let destination = self.destination()?;
        let generated = self.generate()?;
        for file in generated.files().iter().chain(&self.lock) {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        let unlocked = self.lock.as_ref().zip(generated.names.as_ref());
        let unlocked = unlocked.and_then(|(path, (_, names))| names.unlocked_warning(path));
        for warning in generated.warnings().iter().chain(generated.name_warnings()).chain(&unlocked) {
            println!("cargo::warning={warning}");
        }
        // An untouched file spares whatever else watches it.
        if fs::read(&destination).is_ok_and(|old| old == generated.source.as_bytes()) {
            return Ok(());
        }
        fs::write(&destination, generated.source).map_err(|error| file_error("write", &destination, &error))
    }

    #[doc(hidden)]
    pub fn schemas(&self) -> &[PathBuf] {
        &self.schemas
    }

    #[doc(hidden)]
    pub fn lock_path(&self) -> Option<&Path> {
        self.lock.as_deref()
    }

    #[doc(hidden)]
    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.limits
    }

    /// A loader with its search paths, locations, roots and limits, and no schema yet.
    #[doc(hidden)]
    pub fn bare_loader(&self) -> Loader {
        self.loader.clone().limits(self.limits.clone())
    }

    fn pruned(&self, mut named: Named) -> Named {
        if self.prune {
            prune::prune(&mut named.model);
        }
        named
    }

    fn section(&self) -> &str {
        self.section.as_deref().unwrap_or(DEFAULT_SECTION)
    }

    fn read_lock(&self) -> Result<Option<Names>, Error> {
        let read = |path| Lock::read(path)?.into_section(self.section(), &self.sibling_sections);
        self.lock.as_deref().map(read).transpose()
    }

    fn first_schema(&self) -> Result<&Path, Error> {
        let none = || misuse("no schema was given", "call `Config::schema`");
        self.schemas.first().map(PathBuf::as_path).ok_or_else(none)
    }

    fn destination(&self) -> Result<PathBuf, Error> {
        let default = Path::new(self.first_schema()?.file_name().unwrap_or_default()).with_extension("rs");
        let file = self.out_file.clone().unwrap_or(default);
        match env::var_os("OUT_DIR") {
            Some(folder) => Ok(Path::new(&folder).join(file)),
            None if file.is_absolute() => Ok(file),
            None => Err(misuse("OUT_DIR is not set", "outside a build script, call `Config::generate`")),
        }
    }
}

fn misuse(message: &str, help: &str) -> Error {
    Error::Invalid(vec![Finding::error("bad-config", message).with_help(help)])
}
