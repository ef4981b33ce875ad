//! `xsdkit.toml`

use std::fs;
use std::path::{Path, PathBuf};

use xsdkit_runtime::diagnostics::{one_of, quoted};
use xsdkit_schema::{Allow, XsdVersion};

use crate::design::Rule;
use crate::error::file_error;
use crate::limits::{named_limits, parse_limit};
use crate::lock::DEFAULT_SECTION;
use crate::naming::Rename;
use crate::toml_file::{Pair, TomlFile, Value};
use crate::{Config, Error, Style};

/// The keys of a target. `generate` stands only at the top.
const KEYS: &[&str] = &[
    "schemas",
    "search-paths",
    "locate",
    "roots",
    "allow",
    "xsd",
    "limits",
    "rename-types",
    "rename-fields",
    "rename-variants",
    "non-exhaustive",
    "serde",
    "prune",
    "style",
    "namespace-modules",
    "modules",
    "choice-enums",
    "plurals",
    "setters",
    "derives",
    "type-attributes",
    "field-attributes",
    "datatypes",
    "opaque",
    "shareable",
    "extern-namespaces",
    "extern-types",
    "lock",
    "out-file",
    "output",
    "generate",
];

/// A settings file, usually `xsdkit.toml`: a [`Config`] for each file to generate.
///
/// A build script and the `xsdkit` command read the same settings, and so give the same code.
///
/// ```no_run
/// fn main() -> Result<(), xsdkit_build::Error> {
///     xsdkit_build::Settings::from_path("xsdkit.toml")?.compile()
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Settings {
    path: PathBuf,
    targets: Vec<Target>,
}

/// One file to generate: a table `[generate.NAME]` of the [`Settings`].
#[derive(Clone, Debug)]
pub struct Target {
    name: String,
    config: Config,
    output: Option<PathBuf>,
}

impl Settings {
    /// Reads a settings file. The paths in it are relative to its folder.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or has a wrong key or value. Each gets a finding at its line.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = fs::read_to_string(path).map_err(|error| file_error("read", path, &error))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let targets =
            TomlFile::read(path, &text, "bad-config", |file, top| Reader { file, folder }.targets(top))?;
        Ok(Self { path: path.to_owned(), targets })
    }

    /// The files to generate, in the order of the settings. There is at least one.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// For a build script: [`Config::compile`] for each target. Cargo watches the settings too.
    pub fn compile(&self) -> Result<(), Error> {
        println!("cargo::rerun-if-changed={}", self.path.display());
        self.targets.iter().try_for_each(|target| target.config.compile())
    }
}

impl Target {
    /// The name of its table, or `default` in settings that have none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How to generate it.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Where the command writes it, in a project that commits the code.
    pub fn output(&self) -> Option<&Path> {
        self.output.as_deref()
    }
}

struct Reader<'a> {
    file: &'a mut TomlFile,
    folder: &'a Path,
}

impl Reader<'_> {
    /// The keys at the top hold for every target.
    fn targets(&mut self, top: Vec<Pair<'_>>) -> Vec<Target> {
        let (tables, keys): (Vec<_>, Vec<_>) = top.into_iter().partition(|pair| pair.key == "generate");
        let empty = Target { name: DEFAULT_SECTION.to_owned(), config: Config::new(), output: None };
        let common = keys.iter().fold(empty, |target, &pair| self.set(target, pair, KEYS));
        let tables: Vec<_> = tables.into_iter().flat_map(|pair| self.file.table(pair.value)).collect();
        if tables.is_empty() {
            self.require_schemas(&common, &keys, 0..0);
            return vec![common];
        }
        let mut targets: Vec<Target> = Vec::new();
        for table in &tables {
            let mut target = Target { name: table.key.to_owned(), ..common.clone() };
            target.config.out_file.get_or_insert_with(|| format!("{}.rs", table.key).into());
            target.config.section = Some(table.key.to_owned());
            target.config.sibling_sections = tables.iter().map(|table| table.key.to_owned()).collect();
            let keys = self.file.table(table.value);
            let target =
                keys.iter().fold(target, |target, &pair| self.set(target, pair, &KEYS[..KEYS.len() - 1]));
            self.require_schemas(&target, &keys, table.span());
            let shares_file = |other: &&Target| {
                other.config.out_file == target.config.out_file
                    || (other.output.is_some() && other.output == target.output)
            };
            if let Some(other) = targets.iter().find(shares_file) {
                let message = format!("this would be written to the same file as {}", quoted(&other.name));
                self.file.error(
                    table.span(),
                    message,
                    Some("give each its own `output` and `out-file`".into()),
                );
            }
            targets.push(target);
        }
        targets
    }

    /// A misspelt or mistyped `schemas` has its own finding.
    fn require_schemas(&mut self, target: &Target, keys: &[Pair<'_>], span: std::ops::Range<usize>) {
        let is_explained = |pair: &Pair<'_>| {
            !KEYS.contains(&pair.key) || (pair.key == "schemas" && !pair.value.get_ref().is_array())
        };
        if target.config.schemas.is_empty() && !keys.iter().any(is_explained) {
            self.file.error(span, "no schema was given", Some("add `schemas = [\"FILE.xsd\"]`".into()));
        }
    }

    fn set(&mut self, mut target: Target, pair: Pair<'_>, known: &[&str]) -> Target {
        let (mut config, value) = (target.config, pair.value);
        match pair.key {
            "schemas" => config = self.paths(value).into_iter().fold(config, Config::schema),
            "search-paths" => config = self.paths(value).into_iter().fold(config, Config::search_path),
            "locate" => {
                for pair in self.file.table(value) {
                    config = config.locate(pair.key, self.path(pair.value).unwrap_or_default());
                }
            }
            "roots" => config = config.roots(self.file.strings(value)),
            "allow" => config = self.allowed(value).into_iter().fold(config, Config::allow),
            "xsd" => config = self.version(value).into_iter().fold(config, Config::xsd),
            "limits" => self.file.table(value).into_iter().for_each(|pair| self.limit(&mut config, pair)),
            "rename-types" => {
                for pair in self.file.table(value) {
                    config.renames.types.insert(pair.key.to_owned(), self.rename(pair));
                }
            }
            "rename-fields" | "rename-variants" => {
                for owner in self.file.table(value) {
                    for pair in self.file.table(owner.value) {
                        config.renames.members.insert((owner.key.into(), pair.key.into()), self.rename(pair));
                    }
                }
            }
            "non-exhaustive" => config = config.non_exhaustive(self.file.boolean(value)),
            "serde" => config = config.serde(self.file.boolean(value)),
            "prune" => config = config.prune(self.file.boolean(value)),
            "style" => match self.file.number(value).map(|number| number.parse::<Style>()) {
                Some(Ok(style)) => config = config.style(style),
                Some(Err(finding)) => self.file.error(value.span(), finding.message(), None),
                None => {}
            },
            "namespace-modules" => config = config.namespace_modules(self.file.boolean(value)),
            "modules" => config.design.modules.extend(self.rules(value)),
            "choice-enums" => config = config.choice_enums(self.file.boolean(value)),
            "plurals" => config = config.plurals(self.file.boolean(value)),
            "setters" => config = config.setters(self.file.boolean(value)),
            "derives" => config.design.derives.extend(self.listed_rules(value)),
            "type-attributes" => config.design.type_attributes.extend(self.listed_rules(value)),
            "field-attributes" => config.design.field_attributes.extend(self.listed_rules(value)),
            "datatypes" => config.design.datatypes.extend(self.rules(value)),
            "opaque" => {
                let names = self.file.strings(value);
                config.design.opaque.extend(names.into_iter().map(|name| self.rule(name, "", pair)));
            }
            "shareable" => config = config.shareable(self.file.boolean(value)),
            "extern-namespaces" => config.design.extern_namespaces.extend(self.rules(value)),
            "extern-types" => config.design.extern_types.extend(self.rules(value)),
            "lock" => config.lock = self.path(value),
            "out-file" => config.out_file = self.file.string(value).map(PathBuf::from),
            "output" => target.output = self.path(value),
            _ => self.file.unknown(pair, known),
        }
        Target { config, ..target }
    }

    fn path(&mut self, value: &Value<'_>) -> Option<PathBuf> {
        self.file.string(value).map(|path| self.folder.join(path))
    }

    fn paths(&mut self, value: &Value<'_>) -> Vec<PathBuf> {
        self.file.strings(value).into_iter().map(|path| self.folder.join(path)).collect()
    }

    fn version(&mut self, value: &Value<'_>) -> Option<XsdVersion> {
        let number = self.file.string(value)?;
        let version = XsdVersion::from_number(number);
        if version.is_none() {
            let help = format!(
                "expected {}",
                one_of(XsdVersion::ALL.iter().map(|version| quoted(version.number())))
            );
            self.file.error(
                value.span(),
                format!("{} is not a version of XML Schema", quoted(number)),
                Some(help),
            );
        }
        version
    }

    fn allowed(&mut self, value: &Value<'_>) -> Vec<Allow> {
        let codes = self.file.strings(value);
        for code in codes.iter().filter(|code| Allow::from_code(code).is_none()) {
            let help = format!("expected {}", one_of(Allow::ALL.iter().map(|allow| allow.code())));
            self.file.error(value.span(), format!("{} cannot be allowed", quoted(code)), Some(help));
        }
        codes.into_iter().filter_map(Allow::from_code).collect()
    }

    fn rename(&mut self, pair: Pair<'_>) -> Rename {
        let to = self.file.string(pair.value).unwrap_or_default().to_owned();
        Rename { to, place: Some(self.file.place(pair.span())) }
    }

    fn rule(&self, subject: &str, value: &str, at: Pair<'_>) -> Rule {
        Rule { place: Some(self.file.place(at.span())), ..Rule::new(subject, value) }
    }

    /// From a table of strings.
    fn rules(&mut self, value: &Value<'_>) -> Vec<Rule> {
        let pairs = self.file.table(value).into_iter();
        pairs
            .filter_map(|pair| self.file.string(pair.value).map(|value| self.rule(pair.key, value, pair)))
            .collect()
    }

    /// From a table of arrays of strings.
    fn listed_rules(&mut self, value: &Value<'_>) -> Vec<Rule> {
        let mut rules = Vec::new();
        for pair in self.file.table(value) {
            let values = self.file.strings(pair.value);
            rules.extend(values.into_iter().map(|value| self.rule(pair.key, value, pair)));
        }
        rules
    }

    fn limit(&mut self, config: &mut Config, pair: Pair<'_>) {
        let mut limits = named_limits(&mut config.limits);
        let names: Vec<_> = limits.iter().map(|(name, _)| *name).collect();
        let Some((name, limit)) = limits.iter_mut().find(|(name, _)| *name == pair.key) else {
            return self.file.unknown(pair, &names);
        };
        match self.file.number(pair.value).map(|text| parse_limit(name, &text)) {
            Some(Ok(value)) => **limit = value,
            Some(Err(message)) => self.file.error(pair.value.span(), message, None),
            None => {}
        }
    }
}
