//! The lock on names, which ties each Rust name and JSON key to its component of the schema.
//!
//! `describe` says what each name of a model stands for, `matching` finds which of those components
//! the lock knows, `pins` hands their names to `naming` and records the outcome, and `file` reads
//! and writes the lock.

mod describe;
mod file;
mod matching;
mod pins;
mod succession;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use xsdkit_runtime::Finding;

pub use self::file::Lock;
pub use self::matching::{Matching, match_members};
pub use self::pins::Pins;

/// The section of a `Config` that is not a named target of a settings file.
pub const DEFAULT_SECTION: &str = "default";

/// The names of one generated file.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// The namespace that components leave unsaid, so that a new version's may take its place.
    pub namespace: Option<String>,
    /// The module of each namespace that has been given one. The top is the empty name.
    pub modules: BTreeMap<String, String>,
    pub types: Vec<TypeEntry>,
}

#[derive(Clone, Debug, Default)]
pub struct TypeEntry {
    pub entry: Entry,
    pub members: Vec<Entry>,
}

/// One name, and what it stands for.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub name: String,
    /// A word for its kind and then any name that it has, as in `element party` or `choice`.
    pub component: String,
    /// A variant, as against a field, a lookup or a type.
    pub is_variant: bool,
    /// Its key in JSON, where that is not the usual one.
    pub key: Option<String>,
    /// The index of the type that it holds. An anonymous type is known by what holds it.
    pub holds: Option<usize>,
    /// For an anonymous type, the index of the type that it is defined in.
    pub owner: Option<usize>,
    /// The index of the member before it, which tells apart two of the same component.
    pub after: Option<usize>,
    /// The name that a rename in the settings knows it by.
    pub renamed_from: Option<String>,
    /// The names that it has had before, which stay its own.
    pub formerly: Vec<String>,
    /// The schema no longer has it. Its name is kept from others.
    pub is_removed: bool,
    /// The file does not have it yet.
    pub is_new: bool,
}

impl Entry {
    /// The first word of the component.
    pub fn kind(&self) -> &str {
        self.component.split(' ').next().unwrap_or_default()
    }

    /// Whether it is a model group, which no document shows.
    fn is_group(&self) -> bool {
        matches!(self.kind(), "choice" | "sequence" | "group")
    }

    /// For a type: whether its component alone says which it is.
    fn is_global(&self) -> bool {
        !matches!(self.kind(), "choice" | "sequence" | "local" | "part")
    }

    /// The local XML name if it has one, or else its Rust name.
    fn usual_key(&self) -> &str {
        match self.kind() {
            "element" | "attribute" | "type" => self.component.rsplit([' ', '}']).next().unwrap_or_default(),
            _ => &self.name,
        }
    }

    pub fn json_key(&self) -> &str {
        self.key.as_deref().unwrap_or_else(|| self.usual_key())
    }

    /// The name to which the settings' renames apply. `is_renamed` says whether one is for a name.
    pub fn unrenamed(&self, is_renamed: impl Fn(&str) -> bool) -> &str {
        match &self.renamed_from {
            Some(from) if is_renamed(from) || !is_renamed(&self.name) => from,
            _ => &self.name,
        }
    }

    /// The names that programs may know it by.
    fn public_names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.formerly).map(String::as_str)
    }

    /// The names that a newcomer cannot have.
    pub fn reserved_names(&self) -> impl Iterator<Item = &str> {
        self.public_names().chain(self.renamed_from.as_deref())
    }

    /// For a member of the type `owner`: `Type.field` or `Type::Variant`.
    fn path(&self, owner: &Entry) -> String {
        format!("{}{}{}", owner.name, if self.is_variant { "::" } else { "." }, self.name)
    }
}

impl Names {
    /// For a build script, which cannot write the lock at `path`: the names that it lacks.
    pub fn unlocked_warning(&self, path: &Path) -> Option<Finding> {
        let new_names = |ty: &TypeEntry| match ty.entry.is_new {
            true => vec![ty.entry.name.clone()],
            false => ty.members.iter().filter(|new| new.is_new).map(|new| new.path(&ty.entry)).collect(),
        };
        let names: Vec<_> = self.types.iter().flat_map(new_names).collect();
        (!names.is_empty()).then(|| {
            Finding::warning("unlocked-name", format!("the lock does not have {}", abridged(names)))
                .with_help("run `xsdkit generate`, and commit the lock")
                .in_file(path.to_string_lossy())
        })
    }
}

/// The first few of `names` as code, and a count of the rest.
pub fn abridged(names: impl IntoIterator<Item: AsRef<str>>) -> String {
    const SHOWN: usize = 6;
    let mut names = names.into_iter();
    let mut shown: Vec<_> = names.by_ref().take(SHOWN).map(|name| format!("`{}`", name.as_ref())).collect();
    let last = match names.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}
