//! The module of each namespace. Its name comes from the namespace alone, and so does not depend
//! on the order of the files or on the prefixes in them.

use std::collections::BTreeMap;

use xsdkit_runtime::__private::tables::{NamespaceId, Tables};
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::quoted;

use super::Namer;
use super::words::{is_identifier, snake};
use crate::design::Design;
use crate::lock::Names;
use crate::model::{Model, Module};

/// What the generated code uses, or a derive may.
#[rustfmt::skip]
const RESERVED: [&str; 20] = [
    "xs", "xsd", "generated", "std", "core", "alloc", "serde", "clippy", "rustfmt", "bool", "str", "usize",
    "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64",
];

/// Parts of a namespace that say nothing of what is in it.
const FILLERS: [&str; 11] =
    ["http", "https", "urn", "main", "ns", "namespace", "namespaces", "schema", "schemas", "xsd", "wsdl"];

pub fn is_module_name(name: &str) -> bool {
    is_identifier(name)
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && !name.contains(|c: char| c.is_ascii_uppercase())
        && !RESERVED.contains(&name)
}

/// A name that the user chose comes first, then the lock's, then one made from the namespace.
pub(super) fn name_modules(
    model: &mut Model,
    tables: &Tables,
    design: &Design,
    locked: &Names,
) -> Vec<Finding> {
    let (mut modules, mut errors) = (BTreeMap::new(), Vec::new());
    let id =
        |uri: &String| Some(NamespaceId(tables.namespaces.iter().position(|known| known == uri)? as u32));
    for (uri, name) in &locked.modules {
        modules.extend(id(uri).map(|id| (id, Module { name: name.clone(), is_chosen: false })));
    }
    for rule in &design.modules {
        match id(&rule.subject) {
            None => errors.push(rule.unmatched("namespace", tables.namespaces.iter().map(String::as_str))),
            Some(_) if !rule.value.is_empty() && !is_module_name(&rule.value) => errors.push(rule.error(
                format!("{} cannot be the name of a module", quoted(&rule.value)),
                "choose a name in snake case that Rust and the generated code do not use",
            )),
            Some(id) => _ = modules.insert(id, Module { name: rule.value.clone(), is_chosen: true }),
        }
    }
    if design.has_namespace_modules() {
        let used = model.items.iter().filter_map(|item| Some(item.origin.name()?.namespace));
        let open: BTreeMap<_, _> =
            used.filter(|id| !modules.contains_key(id)).map(|id| (&tables[id], id)).collect();
        let is_at_top = |id| id == NamespaceId::NONE || model.home == [id];
        let (top, open): (Vec<_>, Vec<_>) = open.into_iter().partition(|(_, id)| is_at_top(*id));
        let taken = modules.values().map(|module| &module.name).chain(locked.modules.values());
        let names = distinct_names(open.iter().map(|(uri, _)| uri.as_str()), taken.map(String::as_str));
        let top = top.into_iter().map(|(_, id)| (id, String::new()));
        let named = open.into_iter().map(|(_, id)| id).zip(names).chain(top);
        modules.extend(named.map(|(id, name)| (id, Module { name, is_chosen: false })));
    }
    model.modules = modules;
    errors
}

/// Namespaces that want the same name all go on to a longer one.
fn distinct_names<'a>(
    uris: impl Iterator<Item = &'a str>,
    taken: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let all: Vec<_> = uris.map(wishes).collect();
    let is_unshared = |wish: &&String| all.iter().filter(|wishes| wishes.contains(wish)).count() == 1;
    let own =
        all.iter().map(|wishes| wishes.iter().filter(is_unshared).chain(wishes.last()).cloned().collect());
    Namer::reserving(RESERVED.into_iter().chain(taken)).assign(own.collect())
}

/// The last part of `uri` that is a word, then that with the version after it, then with the parts before.
fn wishes(uri: &str) -> Vec<String> {
    if uri == "http://www.w3.org/XML/1998/namespace" {
        return vec!["xml".to_owned()];
    }
    let parts: Vec<_> = uri.split(['/', ':', '#', '?']).filter(|part| !part.is_empty()).collect();
    let is_word = |part: &&str| {
        let part = part.to_lowercase();
        let unversioned =
            ["version", "ver", "v"].iter().find_map(|word| part.strip_prefix(word)).unwrap_or(&part);
        unversioned.contains(char::is_alphabetic) && !FILLERS.contains(&part.as_str())
    };
    let word = parts.iter().rposition(is_word).unwrap_or(0);
    let short = parts.get(word).map(|part| snake(part.trim_end_matches(".xsd").trim_start_matches("www.")));
    let longer = (0..=word).rev().map(|start| snake(&parts[start..].join(" ")));
    short.into_iter().chain(longer).collect()
}

#[cfg(test)]
mod tests {
    use super::{distinct_names, is_module_name};

    #[test]
    fn a_module_is_named_after_the_telling_part_of_its_namespace() {
        let cases: [&[(&str, &str)]; 6] = [
            &[
                ("urn:iso:std:iso:20022:tech:xsd:camt.053.001.02", "camt_053_001_02"),
                ("http://www.w3.org/2000/09/xmldsig#", "xmldsig"),
                ("urn:oasis:names:tc:SAML:2.0:assertion", "assertion"),
                ("http://example.org/drawing/2006/main", "drawing"),
                ("http://www.w3.org/XML/1998/namespace", "xml"),
            ],
            &[("http://example.org/order/v1", "order_v1"), ("http://example.org/order/v2", "order_v2")],
            &[("urn:shop:types", "shop_types"), ("urn:bank:types", "bank_types")],
            &[("urn:a-b", "urn_a_b"), ("urn:a.b", "urn_a_b2")],
            &[("urn:example:core", "example_core"), ("urn:self", "self_")],
            &[("/", "unnamed"), ("1", "v1")],
        ];
        for case in cases {
            let names = distinct_names(case.iter().map(|(uri, _)| *uri), [].into_iter());
            assert_eq!(names, case.iter().map(|(_, name)| *name).collect::<Vec<_>>());
            assert!(names.iter().all(|name| is_module_name(name)));
        }
    }
}
