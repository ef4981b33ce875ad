//! The names of structs, enums and aliases, as paths from the top of the generated file.

use std::collections::{BTreeSet, HashMap, HashSet};

use xsdkit_runtime::__private::tables::{Name, Tables};
use xsdkit_runtime::Finding;

use super::words::{camel, camel_part, is_identifier, without_type_suffix};
use super::{Namer, Notes, Renames};
use crate::lock::{Pins, abridged};
use crate::model::{Host, ItemId, Kind, Model, Origin, join_path, split_path};

/// What the generated code itself uses, and what a glob import of it must not hide.
#[rustfmt::skip]
pub const RESERVED: [&str; 31] = [
    "Self", "Option", "Some", "None", "Result", "Ok", "Err", "String", "Vec", "Box", "Clone", "Copy", "Default",
    "PartialEq", "Eq", "PartialOrd", "Ord", "Into", "From", "Sized", "Send", "Sync", "Drop", "Iterator", "AsRef",
    "TWriter", "NS", "SCHEMA", "TABLES", "xs", "xsd",
];

pub(super) fn name_types(
    model: &mut Model,
    tables: &Tables,
    renames: &Renames,
    pins: Pins<'_>,
    notes: &mut Notes,
) {
    let modules = modules(model, pins);
    let mut namer = Namer::default();
    for module in modules.iter().map(String::as_str).chain([""]).collect::<HashSet<_>>() {
        RESERVED.iter().for_each(|name| _ = namer.claim(&join_path(module, name)));
        namer.claim(module);
    }
    let mut open = claim_renames(model, tables, renames, &modules, &mut namer, notes);
    pins.type_names().for_each(|name| _ = namer.claim(name));
    let mut order: Vec<_> = model.ids().collect();
    // Types that the user has moved to another module bring their locked names along.
    order
        .iter()
        .filter_map(|&item| pinned(pins, renames, item, &modules[item.0]))
        .for_each(|name| _ = namer.claim(&name));
    order.sort_by_key(|&item| rank(model, item));
    let (mut used, mut known) = (HashSet::new(), Vec::new());
    for item in order {
        let module = modules[item.0].as_str();
        let mut rename = |from: String| {
            let to = open.remove(&(module, from.clone())).inspect(|_| _ = used.insert(from.clone()));
            known.push(from);
            to
        };
        let pinned = pinned(pins, renames, item, module);
        let (default, renamed) =
            match xml_names(&model[item].origin, tables).into_iter().find_map(&mut rename) {
                Some(to) => (pinned.unwrap_or_else(|| to.clone()), Some(to)),
                None => {
                    let default = pinned.unwrap_or_else(|| {
                        let wishes: Vec<_> =
                            wishes(model, item).iter().map(|wish| join_path(module, wish)).collect();
                        let name = namer.pick(&wishes);
                        if name != wishes[0] && !RESERVED.contains(&split_path(&wishes[0]).1) {
                            notes.clashes.push((item, None));
                        }
                        name
                    });
                    (default.clone(), rename(default))
                }
            };
        model[item].name = renamed.unwrap_or_else(|| default.clone());
        if model[item].name != default {
            notes.renamed.insert((item, None), default);
        }
    }
    let unused = renames.types.iter().filter(|(from, _)| !used.contains(*from));
    let unmatched =
        unused.map(|(from, rename)| rename.unmatched("type", from, known.iter().map(String::as_str)));
    notes.errors.extend(unmatched);
    if notes.errors.is_empty() {
        notes.errors.extend(merged_names(model));
    }
}

/// The module of each item: the one that the user chose for its namespace, or else the lock's, or
/// else that of its namespace or its owner.
fn modules(model: &Model, pins: Pins<'_>) -> Vec<String> {
    let mut modules: Vec<(&str, bool)> = Vec::new();
    for item in model.ids() {
        let origin = &model[item].origin;
        let of_namespace = origin.name().and_then(|name| model.modules.get(&name.namespace));
        let of_namespace = of_namespace.map(|module| (module.name.as_str(), module.is_chosen));
        // An owner is made before what it owns.
        let (usual, is_chosen) =
            origin.owner().map(|owner| modules[owner.0]).or(of_namespace).unwrap_or_default();
        let locked = pins.of_type(item).filter(|_| !is_chosen).map(|entry| split_path(&entry.name).0);
        modules.push((locked.unwrap_or(usual), is_chosen));
    }
    modules.into_iter().map(|(module, _)| module.to_owned()).collect()
}

/// The locked name of `item` to which renames apply, as it is in `module`.
fn pinned(pins: Pins<'_>, renames: &Renames, item: ItemId, module: &str) -> Option<String> {
    let moved = |name: &str| join_path(module, split_path(name).1);
    Some(moved(pins.of_type(item)?.unrenamed(|name| renames.types.contains_key(&moved(name)))))
}

/// Reserves each new name in every module that has a type to give it to. Returns the new paths, by
/// that module and the name that the rename is for.
fn claim_renames<'m>(
    model: &Model,
    tables: &Tables,
    renames: &'m Renames,
    modules: &'m [String],
    namer: &mut Namer,
    notes: &mut Notes,
) -> HashMap<(&'m str, String), String> {
    let mut homes = HashMap::<_, BTreeSet<_>>::new();
    for (item, module) in model.items.iter().zip(modules) {
        for name in
            xml_names(&item.origin, tables).into_iter().filter(|name| renames.types.contains_key(name))
        {
            homes.entry(name).or_default().insert(module.as_str());
        }
    }
    let mut claimed = HashMap::new();
    for (from, rename) in &renames.types {
        for module in homes.remove(from).unwrap_or_else(|| BTreeSet::from([split_path(from).0])) {
            let to = join_path(module, &rename.to);
            if !is_identifier(&rename.to) || !namer.claim(&to) {
                notes.errors.push(rename.unusable(from));
            }
            claimed.insert((module, from.clone()), to);
        }
    }
    claimed
}

/// Only locked names can meet, when the user puts their namespaces in one module.
fn merged_names(model: &Model) -> Option<Finding> {
    let mut seen = HashSet::new();
    let twice: Vec<_> =
        model.items.iter().map(|item| &item.name).filter(|name| !seen.insert(*name)).collect();
    (!twice.is_empty()).then(|| {
        Finding::error("locked-name", format!("two locked types would each be called {}", abridged(twice)))
            .with_help("give their namespaces different modules, or rename one of each two")
    })
}

/// The items that the user names by their names in the schema, each with its new name.
pub(super) fn renamed_by_xml_name(model: &Model, tables: &Tables, renames: &Renames) -> Vec<(usize, String)> {
    let renamed = |origin: &Origin| {
        let rename = xml_names(origin, tables).iter().find_map(|from| renames.types.get(from))?;
        let module = model.modules.get(&origin.name()?.namespace);
        Some(join_path(module.map_or("", |module| &module.name), &rename.to))
    };
    model.items.iter().enumerate().filter_map(|(index, item)| Some((index, renamed(&item.origin)?))).collect()
}

/// The ways in which a rename can spell the name that an item has in the schema.
fn xml_names(origin: &Origin, tables: &Tables) -> Vec<String> {
    match origin {
        Origin::Type(name) | Origin::Global(name) | Origin::Attribute(name) | Origin::Group(name) => {
            vec![format!("{{{}}}{}", tables[name.namespace], name.local), name.local.clone()]
        }
        _ => Vec::new(),
    }
}

/// Lower ranks choose first. An item never comes before the one that it is named after.
fn rank(model: &Model, item: ItemId) -> (u8, bool, bool) {
    let is_foreign = |name: &Name| !model.home.contains(&name.namespace);
    let (class, name) = match (&model[item].origin, &model[item].kind) {
        (Origin::Document, _) => (0, None),
        (Origin::Type(name), Kind::Alias(_)) => (2, Some(name)),
        (Origin::Type(name), _) => (1, Some(name)),
        (Origin::Global(name), Kind::Struct(_) | Kind::Choice(..)) => (3, Some(name)),
        (Origin::Root(_), _) => (4, None),
        (Origin::Global(name) | Origin::Attribute(name) | Origin::Group(name), _) => (5, Some(name)),
        _ => (6, None),
    };
    // Of `tied` and `tied-type`, it is the second that keeps its suffix.
    let is_shortened = |name: &Name| class <= 2 && without_type_suffix(&name.local) != name.local;
    (class, name.is_some_and(is_foreign), name.is_some_and(is_shortened))
}

fn wishes(model: &Model, item: ItemId) -> Vec<String> {
    let plain_or_prefixed = |name: &Name, stem: &str, suffixes: &[&str]| {
        let has_module = model.modules.get(&name.namespace).is_some_and(|module| !module.name.is_empty());
        let is_guest = !has_module && !model.home.contains(&name.namespace);
        let prefix = model.prefixes.get(&name.namespace).filter(|_| is_guest);
        let prefixed = prefix.map(|prefix| camel(&format!("{prefix} {stem}")));
        let suffixed = suffixes.iter().map(|suffix| camel(stem) + suffix);
        std::iter::once(camel(stem)).chain(prefixed).chain(suffixed).collect()
    };
    let owned = |owner: &ItemId, stem: &str| format!("{}{}", model[*owner].identifier(), camel_part(stem));
    let is_complex = matches!(model[item].kind, Kind::Struct(_) | Kind::Choice(..));
    match &model[item].origin {
        Origin::Document => vec!["AnyDocument".to_owned()],
        // The values of `line-type` are types of line, not lines.
        Origin::Type(name)
            if name.local.ends_with("-type") && matches!(model[item].kind, Kind::Enumeration(..)) =>
        {
            plain_or_prefixed(name, &name.local, &["Value"])
        }
        Origin::Type(name) => plain_or_prefixed(name, without_type_suffix(&name.local), &["Type", "Content"]),
        Origin::Attribute(name) => plain_or_prefixed(name, &name.local, &["Value"]),
        Origin::Global(name) if !is_complex => plain_or_prefixed(name, &name.local, &["Value"]),
        Origin::Global(name) | Origin::Root(name) => plain_or_prefixed(name, &name.local, &["Element"]),
        Origin::Group(name) => plain_or_prefixed(name, &name.local, &["Group", "Part"]),
        Origin::Nested(Host::Item(owner), stems) => stems.iter().map(|stem| owned(owner, stem)).collect(),
        Origin::Nested(Host::Group(name), stems) => {
            stems.iter().map(|stem| camel(&format!("{} {stem}", name.local))).collect()
        }
        Origin::Substitutes(name) => plain_or_prefixed(name, &format!("any {}", name.local), &["Element"]),
        Origin::Alternatives(name) => {
            plain_or_prefixed(name, &format!("{} alternative", name.local), &["Type"])
        }
        Origin::Derived(base) => {
            vec![format!("Any{}", model[*base].identifier()), format!("Any{}Type", model[*base].identifier())]
        }
        Origin::Local(owner, stem) => vec![camel(stem), owned(owner, stem)],
        Origin::Part(owner, stem) => vec![owned(owner, stem)],
    }
}
