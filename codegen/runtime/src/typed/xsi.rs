//! The details of a document that its typed fields have no room for.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::any_attributes::AnyAttributes;
use super::hint::Hint;
use super::own_prefixes::OwnPrefixes;
use super::reading::Reading;
use crate::XSI_NAMESPACE;
use crate::tape::NodeKind;
use crate::xml::Prolog;

const ROOT: &str = ".";

/// What a root element and its descendants say through the `xsi:` namespace, beyond their fields.
///
/// XML Schema allows `xsi:schemaLocation`, `xsi:nil="false"` and an `xsi:type` that changes no
/// field on almost any element. They are rare, so instead of burdening every type the root keeps
/// them, each under its element's path, and writing puts them back. It also remembers which
/// elements were left empty to take their default, the unparsed entities that `xs:ENTITY` values
/// name, and that control characters need XML 1.1. Most values have an empty one.
///
/// It carries the prefixes that the document was read with too. Those play no part in equality,
/// in JSON or in [`is_empty`](Self::is_empty).
///
/// ```
/// let mut xsi = xsdkit_runtime::Xsi::default();
/// xsi.set_schema_location("urn:example example.xsd");
/// assert_eq!(xsi.schema_location(), Some("urn:example example.xsd"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Xsi {
    notes: BTreeMap<String, Note>,
    #[serde(skip)]
    prefixes: Hint<Option<Arc<OwnPrefixes>>>,
}

/// The details of one element.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Note {
    #[serde(default, skip_serializing_if = "AnyAttributes::is_empty")]
    pub attributes: AnyAttributes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spelling: Option<Spelling>,
    /// Only the root of a document has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prolog: Option<Box<Prolog>>,
}

/// The text to write for as long as the element's value is still `value`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spelling {
    pub value: String,
    pub original: String,
}

/// Appends the step to the child called `name` that has `index` such siblings before it.
pub(super) fn push_step(path: &mut String, name: &str, index: usize) {
    // Writing to a `String` cannot fail.
    let _ = write!(path, "/{name}[{}]", index + 1);
}

fn key(path: &str) -> &str {
    path.strip_prefix('/').unwrap_or(ROOT)
}

impl Xsi {
    /// Whether there is nothing to keep.
    pub fn is_empty(&self) -> bool {
        self.notes.is_empty()
    }

    /// The root's `xsi:schemaLocation`. It is kept, but never followed.
    pub fn schema_location(&self) -> Option<&str> {
        self.get("schemaLocation")
    }

    /// Sets the root's `xsi:schemaLocation`: pairs of a namespace and a location.
    pub fn set_schema_location(&mut self, pairs: impl Into<String>) {
        self.set("schemaLocation", pairs.into());
    }

    /// The root's `xsi:noNamespaceSchemaLocation`.
    pub fn no_namespace_schema_location(&self) -> Option<&str> {
        self.get("noNamespaceSchemaLocation")
    }

    /// Sets the root's `xsi:noNamespaceSchemaLocation`.
    pub fn set_no_namespace_schema_location(&mut self, location: impl Into<String>) {
        self.set("noNamespaceSchemaLocation", location.into());
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.notes.get(ROOT)?.attributes.get(XSI_NAMESPACE, name)
    }

    fn set(&mut self, name: &str, value: String) {
        self.notes.entry(ROOT.to_owned()).or_default().attributes.insert(XSI_NAMESPACE, name, value);
    }

    /// The note of the element at `path`, which is made of [`push_step`]s from the root.
    pub(super) fn note(&self, path: &str) -> Option<&Note> {
        self.notes.get(key(path))
    }

    /// Adds the document's prefixes and prolog, if `node` is its root.
    #[inline]
    pub(super) fn with_document(mut self, reading: &Reading<'_>, node: u32) -> Self {
        if node == 0 {
            self.prefixes.0.clone_from(&reading.prefixes);
            if let Some(prolog) = reading.prolog.take() {
                self.notes.entry(ROOT.to_owned()).or_default().prolog = Some(prolog);
            }
        }
        self
    }

    pub(super) fn prefixes(&self) -> Option<&OwnPrefixes> {
        self.prefixes.0.as_deref()
    }

    pub(super) fn reaches_below_root(&self) -> bool {
        self.notes.keys().any(|path| path != ROOT)
    }

    /// Files `notes`, which are of nodes inside `root` or of itself, under their paths.
    pub(super) fn gather(reading: &Reading<'_>, root: u32, mut notes: Vec<(u32, Note)>) -> Self {
        notes.sort_by_key(|(node, _)| std::cmp::Reverse(*node));
        let mut xsi = Self::default();
        xsi.file(reading, root, &mut String::new(), &mut notes);
        xsi
    }

    /// `notes` has the earliest node last.
    fn file(&mut self, reading: &Reading<'_>, node: u32, path: &mut String, notes: &mut Vec<(u32, Note)>) {
        if let Some((_, note)) = notes.pop_if(|(noted, _)| *noted == node) {
            self.notes.insert(key(path).to_owned(), note);
        }
        let nodes = &reading.tape.nodes;
        let mut seen = foldhash::HashMap::<&str, usize>::default();
        let mut index = node + 1;
        while let Some(&(noted, _)) = notes.last().filter(|(noted, _)| *noted < nodes[node as usize].end) {
            let child = &nodes[index as usize];
            if child.kind != NodeKind::Text {
                let name = reading.name(child).1;
                let count = seen.entry(name).or_default();
                if noted < child.end {
                    let length = path.len();
                    push_step(path, name, *count);
                    self.file(reading, index, path, notes);
                    path.truncate(length);
                }
                *count += 1;
            }
            index = child.end;
        }
    }
}
