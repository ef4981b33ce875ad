//! The lock as a file: TOML, with a section for each generated file and a line for each name.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::{fmt, fs, io};

use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::quoted;

use super::{Entry, Names, TypeEntry};
use crate::error::file_error;
use crate::model::split_path;
use crate::naming::words::is_identifier;
use crate::naming::{RESERVED_TYPES, RESERVED_VARIANTS, is_module_name};
use crate::toml_file::{Pair, Place, TomlFile, Value, string};
use crate::{Error, Generated};

const VERSION: &str = "1";
const HEADER: &str = "\
# Ties each generated name to its component of the schema, so that no name changes its meaning.
# `xsdkit generate` keeps this file current. Commit it.";
/// No Rust name can be spelt so.
const NAMESPACE_KEY: &str = "$namespace";
/// Stands before a namespace.
const MODULE_KEY: &str = "$module ";
const KEYS: [&str; 8] = ["xsd", "in", "after", "holds", "json", "renames", "formerly", "removed"];

/// A lock on names. It displays as the text of its file.
#[derive(Debug, Default)]
pub struct Lock {
    sections: BTreeMap<String, Names>,
    places: BTreeMap<String, Place>,
}

impl Lock {
    /// A file that does not exist is an empty lock.
    pub fn read(path: &Path) -> Result<Self, Error> {
        match fs::read_to_string(path) {
            Ok(text) => TomlFile::read(path, &text, "bad-lock", read_sections),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(file_error("read", path, &error)),
        }
    }

    /// Takes in the names of `generated`, if it was generated with a lock.
    pub fn record(&mut self, generated: &Generated) {
        self.sections.extend(generated.names.clone());
    }

    /// A section that nothing in `known` uses may be this one's under an old name, so that starting
    /// afresh could change what names mean.
    pub(crate) fn into_section(mut self, name: &str, known: &[String]) -> Result<Names, Error> {
        match (self.sections.remove(name), self.places.iter().find(|(other, _)| !known.contains(other))) {
            (None, Some((other, place))) => {
                let message =
                    format!("the lock has names for {}, and none for {}", quoted(other), quoted(name));
                let help = "use the settings that it was written with, or rename or delete this section";
                Err(Error::Invalid(vec![place.put(Finding::error("bad-lock", message).with_help(help))]))
            }
            (names, _) => Ok(names.unwrap_or_default()),
        }
    }
}

fn read_sections(file: &mut TomlFile, top: Vec<Pair<'_>>) -> Lock {
    let mut lock = Lock::default();
    let version = top.iter().find(|pair| pair.key == "version");
    if !top.is_empty()
        && version.and_then(|pair| file.number(pair.value)).is_none_or(|found| found != VERSION)
    {
        let help = "if a later xsdkit wrote it, use that".to_owned();
        let span = version.map_or(0..0, Pair::span);
        file.error(span, format!("this is not a lock on names of version {VERSION}"), Some(help));
        return lock;
    }
    for pair in top {
        match pair.key {
            "version" => {}
            "names" => {
                for section in file.table(pair.value) {
                    lock.places.insert(section.key.to_owned(), file.place(section.span()));
                    lock.sections.insert(section.key.to_owned(), read_names(file, section.value));
                }
            }
            _ => file.unknown(pair, &["version", "names"]),
        }
    }
    lock
}

/// The owner, whether it is a variant, and the name, of a member's path. `a::B` is a type in the
/// module `a`, unless `a` is one of `keys`.
fn split<'p>(path: &'p str, keys: &HashSet<&str>) -> Option<(&'p str, bool, &'p str)> {
    let is_type = |owner: &str| keys.contains(owner) || !is_module_name(owner);
    let field = path.split_once('.').map(|(owner, name)| (owner, false, name));
    field.or_else(|| {
        path.rsplit_once("::").filter(|(owner, _)| is_type(owner)).map(|(owner, name)| (owner, true, name))
    })
}

fn is_type_name(path: &str) -> bool {
    let (module, name) = split_path(path);
    (name == path || is_module_name(module)) && is_identifier(name) && !RESERVED_TYPES.contains(&name)
}

fn is_member_name(name: &str) -> bool {
    is_identifier(name) && !RESERVED_VARIANTS.contains(&name)
}

fn read_names(file: &mut TomlFile, section: &Value<'_>) -> Names {
    let (mut names, mut types, mut members) = (Names::default(), Vec::new(), HashMap::<_, Vec<_>>::new());
    let pairs = file.table(section);
    let keys = pairs.iter().map(|pair| pair.key).collect();
    for pair in pairs {
        match split(pair.key, &keys) {
            _ if let Some(namespace) = pair.key.strip_prefix(MODULE_KEY) => {
                let module = file.string(pair.value).unwrap_or_default();
                if !module.is_empty() && !is_module_name(module) {
                    file.error(
                        pair.value.span(),
                        format!("{} cannot be the name of a module", quoted(module)),
                        None,
                    );
                }
                names.modules.insert(namespace.to_owned(), module.to_owned());
            }
            _ if pair.key == NAMESPACE_KEY => names.namespace = file.string(pair.value).map(str::to_owned),
            Some((owner, is_variant, name)) => {
                members.entry(owner).or_default().push((pair, is_variant, name))
            }
            None => types.push(pair),
        }
    }
    let type_indices: HashMap<_, _> = types.iter().map(|pair| pair.key).zip(0..).collect();
    for pair in types {
        let entry = read_entry(file, pair, pair.key, is_type_name, &type_indices, &|_| None);
        let lines = members.remove(pair.key).unwrap_or_default();
        let indices: HashMap<_, _> =
            lines.iter().map(|&(_, is_variant, name)| (is_variant, name)).zip(0..).collect();
        let mut keys = HashSet::new();
        let member = |(pair, is_variant, name): (Pair<'_>, bool, &str)| {
            let sibling = |name: &str| indices.get(&(is_variant, name)).copied();
            let entry =
                Entry { is_variant, ..read_entry(file, pair, name, is_member_name, &type_indices, &sibling) };
            let has_key = !matches!(entry.kind(), "value" | "member" | "key");
            if has_key && !keys.insert((is_variant, entry.json_key().to_owned())) {
                let message = format!("the JSON key {} is taken by another member", quoted(entry.json_key()));
                file.error(pair.span(), message, Some("give it another with `json = \"KEY\"`".into()));
            }
            entry
        };
        names.types.push(TypeEntry { entry, members: lines.into_iter().map(member).collect() });
    }
    for (owner, lines) in members {
        let help = "delete a type's members along with it".to_owned();
        file.error(lines[0].0.span(), format!("the lock has no type {}", quoted(owner)), Some(help));
    }
    names
}

/// A reference to a name that has been deleted is dropped.
fn read_entry(
    file: &mut TomlFile,
    line: Pair<'_>,
    name: &str,
    is_name: fn(&str) -> bool,
    types: &HashMap<&str, usize>,
    sibling: &dyn Fn(&str) -> Option<usize>,
) -> Entry {
    let mut entry = Entry { name: name.to_owned(), ..Entry::default() };
    let pairs = match line.value.get_ref().as_str() {
        Some(component) => {
            component.clone_into(&mut entry.component);
            Vec::new()
        }
        None => file.table(line.value),
    };
    for pair in pairs {
        let value = pair.value;
        match pair.key {
            "xsd" => entry.component = file.string(value).unwrap_or_default().to_owned(),
            "in" => entry.owner = file.string(value).and_then(|name| types.get(name).copied()),
            "after" => entry.after = file.string(value).and_then(sibling),
            "holds" => entry.holds = file.string(value).and_then(|name| types.get(name).copied()),
            "json" => entry.key = file.string(value).map(str::to_owned),
            "renames" => entry.renamed_from = file.string(value).map(str::to_owned),
            "formerly" => entry.formerly = file.strings(value).into_iter().map(str::to_owned).collect(),
            "removed" => entry.is_removed = file.boolean(value),
            _ => file.unknown(pair, &KEYS),
        }
    }
    if let Some(bad) = entry.reserved_names().find(|name| !is_name(name)) {
        file.error(line.span(), format!("{} cannot be a name in generated code", quoted(bad)), None);
    }
    if entry.component.is_empty() {
        file.error(line.span(), "this name stands for no component", Some("give it one with `xsd`".into()));
    }
    entry
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}\nversion = {VERSION}")?;
        for (section, names) in &self.sections {
            let section = if is_identifier(section) { section.clone() } else { string(section) };
            writeln!(f, "\n[names.{section}]")?;
            let mut lines = Vec::new();
            lines
                .extend(names.namespace.as_ref().map(|namespace| (string(NAMESPACE_KEY), string(namespace))));
            let module =
                |(namespace, name): (_, &String)| (string(&format!("{MODULE_KEY}{namespace}")), string(name));
            lines.extend(names.modules.iter().map(module));
            for ty in &names.types {
                lines.push((string(&ty.entry.name), spell(&ty.entry, ty, names)));
                lines.extend(
                    ty.members
                        .iter()
                        .map(|member| (string(&member.path(&ty.entry)), spell(member, ty, names))),
                );
            }
            lines.sort();
            lines.iter().try_for_each(|(key, value)| writeln!(f, "{key} = {value}"))?;
        }
        Ok(())
    }
}

/// The value of the line for `entry`, which is `ty` or one of its members.
fn spell(entry: &Entry, ty: &TypeEntry, names: &Names) -> String {
    let type_at = |index: usize| &names.types[index].entry;
    // A group or a family of derived types can give more than one Rust type.
    let needs_holder = |held: &&Entry| !held.is_global() || matches!(held.kind(), "group" | "derived");
    let formerly: Vec<_> = entry.formerly.iter().map(|name| string(name)).collect();
    let values = [
        Some(string(&entry.component)),
        entry.owner.map(|index| string(&type_at(index).name)),
        entry.after.map(|index| string(&ty.members[index].name)),
        entry.holds.map(type_at).filter(needs_holder).map(|held| string(&held.name)),
        entry.key.as_deref().map(string),
        entry.renamed_from.as_deref().map(string),
        (!formerly.is_empty()).then(|| format!("[{}]", formerly.join(", "))),
        entry.is_removed.then(|| "true".to_owned()),
    ];
    let pairs: Vec<_> =
        KEYS.iter().zip(values).filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect();
    if pairs.len() == 1 { string(&entry.component) } else { format!("{{ {} }}", pairs.join(", ")) }
}
