//! What each element of a schema document may have: the schema for schemas, as a table.

use crate::build::{FACETS, facets_of};
use crate::node::Node;

/// One position in an element's content.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub kinds: &'static [&'static str],
    pub required: bool,
    pub repeats: bool,
}

const fn optional(kinds: &'static [&'static str]) -> Slot {
    Slot { kinds, required: false, repeats: false }
}

const fn one(kinds: &'static [&'static str]) -> Slot {
    Slot { kinds, required: true, repeats: false }
}

const fn many(kinds: &'static [&'static str]) -> Slot {
    Slot { kinds, required: false, repeats: true }
}

const NOTE: Slot = optional(&["annotation"]);
const SIMPLE: Slot = optional(&["simpleType"]);
const PARTICLE: Slot = optional(&["group", "all", "choice", "sequence"]);
const USES: Slot = many(&["attribute", "attributeGroup"]);
const ANY_USE: Slot = optional(&["anyAttribute"]);
const FIELDS: Slot = Slot { kinds: &["field"], required: true, repeats: true };
const OPEN: Slot = optional(&["openContent"]);
const ASSERTS: Slot = many(&["assert"]);
const TYPE: Slot = optional(&["simpleType", "complexType"]);
const LINKS: Slot = many(&["include", "import", "redefine", "annotation"]);
const NEWER_LINKS: Slot = many(&["include", "import", "redefine", "override", "annotation"]);
const GLOBALS: Slot = many(&[
    "element",
    "complexType",
    "simpleType",
    "group",
    "attribute",
    "attributeGroup",
    "notation",
    "annotation",
]);
/// What can be defined at the top of a schema.
pub(crate) const DEFINITIONS: &[&str] = GLOBALS.kinds.split_at(GLOBALS.kinds.len() - 1).0;

fn holds_globals(kind: &str) -> bool {
    matches!(kind, "schema" | "redefine" | "override")
}

/// Whether it is an identity constraint that only refers to another.
fn is_constraint_reference(node: Node<'_>) -> bool {
    matches!(node.kind(), "key" | "keyref" | "unique") && node.has("ref")
}

/// The attributes of `node`, as words: those it must have, and those it may have beside `id`
/// and its [`newer_attributes`].
pub(super) fn attributes(node: Node<'_>, parent: &str) -> (&'static str, &'static str) {
    let is_global = holds_globals(parent);
    match node.kind() {
        "schema" => {
            ("", "targetNamespace version elementFormDefault attributeFormDefault blockDefault finalDefault")
        }
        "include" | "redefine" | "override" => ("schemaLocation", ""),
        "import" => ("", "namespace schemaLocation"),
        "appinfo" | "documentation" => ("", "source"),
        "notation" => ("name", "public system"),
        "element" if is_global => {
            ("name", "type default fixed nillable block abstract final substitutionGroup")
        }
        "element" if node.has("ref") => ("ref", "minOccurs maxOccurs"),
        "element" => ("name", "type default fixed nillable block form minOccurs maxOccurs"),
        "attribute" if is_global => ("name", "type default fixed"),
        "attribute" if node.has("ref") => ("ref", "use default fixed"),
        "attribute" => ("name", "type use default fixed form"),
        "complexType" if is_global => ("name", "mixed abstract block final"),
        "complexType" | "complexContent" => ("", "mixed"),
        "simpleType" if is_global => ("name", "final"),
        "group" | "attributeGroup" if is_global => ("name", ""),
        "group" => ("ref", "minOccurs maxOccurs"),
        "attributeGroup" => ("ref", ""),
        "all" | "choice" | "sequence" if parent != "group" => ("", "minOccurs maxOccurs"),
        "any" if matches!(parent, "openContent" | "defaultOpenContent") => ("", "namespace processContents"),
        "any" => ("", "namespace processContents minOccurs maxOccurs"),
        "anyAttribute" => ("", "namespace processContents"),
        "restriction" if parent == "simpleType" => ("", "base"),
        "restriction" | "extension" => ("base", ""),
        "list" => ("", "itemType"),
        "union" => ("", "memberTypes"),
        "openContent" => ("", "mode"),
        "defaultOpenContent" => ("", "mode appliesToEmpty"),
        "assert" | "assertion" => ("test", ""),
        "alternative" => ("", "test type"),
        _ if is_constraint_reference(node) && node.has_1_1() => ("", ""),
        "key" | "unique" => ("name", ""),
        "keyref" => ("name refer", ""),
        "selector" | "field" => ("xpath", ""),
        "pattern" | "enumeration" => ("value", ""),
        kind if FACETS.contains(&kind) => ("value", "fixed"),
        _ => ("", ""),
    }
}

/// The further attributes that XSD 1.1 gives an element of this kind, as words.
pub(super) fn newer_attributes(kind: &str, parent: &str) -> &'static str {
    match kind {
        "schema" => "defaultAttributes xpathDefaultNamespace",
        "element" if !holds_globals(parent) => "targetNamespace",
        "attribute" if !holds_globals(parent) => "targetNamespace inheritable",
        "attribute" => "inheritable",
        "complexType" => "defaultAttributesApply",
        "any" | "anyAttribute" => "notNamespace notQName",
        "key" | "keyref" | "unique" => "ref",
        "selector" | "field" | "assert" | "assertion" | "alternative" => "xpathDefaultNamespace",
        _ => "",
    }
}

/// The children of `node`, in order.
pub(super) fn content(node: Node<'_>, parent: &str) -> Vec<Slot> {
    let mut slots = content_of_any_version(node, parent);
    if !node.has_1_1() {
        slots.retain(|slot| !slot.kinds.iter().all(|kind| is_newer_element(kind, node.kind())));
    }
    slots
}

fn content_of_any_version(node: Node<'_>, parent: &str) -> Vec<Slot> {
    let facets = many(facets_of(node.document.version));
    let is_global = holds_globals(parent);
    let is_derived = || node.child(&["simpleContent", "complexContent"]).is_some();
    match (node.kind(), parent) {
        ("schema", _) if node.has_1_1() => vec![NEWER_LINKS, optional(&["defaultOpenContent"]), GLOBALS],
        ("schema", _) => vec![LINKS, GLOBALS],
        ("override", _) => vec![GLOBALS],
        ("openContent", _) if node.get("mode") == Some("none") => vec![NOTE],
        ("openContent" | "defaultOpenContent", _) => vec![NOTE, one(&["any"])],
        ("alternative", _) => vec![NOTE, TYPE],
        ("redefine", _) => {
            vec![many(&["simpleType", "complexType", "group", "attributeGroup", "annotation"])]
        }
        ("annotation", _) => vec![many(&["documentation", "appinfo"])],
        ("element" | "attribute", _) if node.has("ref") && !is_global => vec![NOTE],
        ("element", _) => vec![NOTE, TYPE, many(&["alternative"]), many(&["key", "keyref", "unique"])],
        ("attribute" | "list", _) => vec![NOTE, SIMPLE],
        ("complexType", _) if is_derived() => vec![NOTE, optional(&["simpleContent", "complexContent"])],
        ("complexType", _) | (_, "complexContent") => vec![NOTE, OPEN, PARTICLE, USES, ANY_USE, ASSERTS],
        ("simpleContent" | "complexContent", _) => vec![NOTE, one(&["restriction", "extension"])],
        ("restriction", "simpleContent") => vec![NOTE, SIMPLE, facets, USES, ANY_USE, ASSERTS],
        ("restriction", _) => vec![NOTE, SIMPLE, facets],
        ("extension", _) => vec![NOTE, USES, ANY_USE, ASSERTS],
        ("simpleType", _) => vec![NOTE, one(&["restriction", "list", "union"])],
        ("union", _) => vec![NOTE, many(&["simpleType"])],
        ("group", _) if is_global => vec![NOTE, one(&["all", "choice", "sequence"])],
        ("attributeGroup", _) if is_global => vec![NOTE, USES, ANY_USE],
        ("all", _) if node.has_1_1() => vec![NOTE, many(&["element", "any", "group"])],
        ("all", _) => vec![NOTE, many(&["element"])],
        ("choice" | "sequence", _) => vec![NOTE, many(&["element", "group", "choice", "sequence", "any"])],
        _ if is_constraint_reference(node) => vec![NOTE],
        ("key" | "keyref" | "unique", _) => vec![NOTE, one(&["selector"]), FIELDS],
        _ => vec![NOTE],
    }
}

/// Whether only XSD 1.1 has such a child.
pub(super) fn is_newer_element(kind: &str, parent: &str) -> bool {
    matches!(
        (kind, parent),
        ("assert" | "assertion" | "alternative" | "override" | "explicitTimezone", _)
            | ("openContent" | "defaultOpenContent", _)
            | ("any" | "group", "all")
    )
}
