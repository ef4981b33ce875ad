//! The names of structs, enums and aliases, which all share one module.

use std::collections::HashSet;

use xsdkit_runtime::__private::tables::{Name, Tables};

use super::words::{camel, camel_part, is_identifier, without_type_suffix};
use super::{Namer, Notes, Renames};
use crate::lock::Pins;
use crate::model::{Host, ItemId, Kind, Model, Origin};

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
    let mut namer = Namer::reserving(RESERVED);
    let unusable =
        renames.types.iter().filter(|(_, rename)| !is_identifier(&rename.to) || !namer.claim(&rename.to));
    notes.errors.extend(unusable.map(|(from, rename)| rename.unusable(from)));
    pins.type_names().for_each(|name| _ = namer.claim(name));
    let mut order: Vec<_> = (0..model.items.len()).map(ItemId).collect();
    order.sort_by_key(|&item| rank(model, item));
    let (mut used, mut known) = (HashSet::new(), Vec::new());
    for item in order {
        let mut rename = |from: String| {
            let to = renames
                .types
                .get(&from)
                .filter(|_| used.insert(from.clone()))
                .map(|rename| rename.to.clone());
            known.push(from);
            to
        };
        let pinned = pins.of_type(item).map(|entry| entry.unrenamed(|name| renames.types.contains_key(name)));
        let (default, renamed) =
            match xml_names(&model[item].origin, tables).into_iter().find_map(&mut rename) {
                Some(to) => (pinned.map_or(to.clone(), str::to_owned), Some(to)),
                None => {
                    let default = pinned.map(str::to_owned).unwrap_or_else(|| {
                        let wishes = wishes(model, item);
                        let name = namer.pick(&wishes);
                        if name != wishes[0] && !RESERVED.contains(&wishes[0].as_str()) {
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
}

/// The items that the user names by their names in the schema, each with its new name.
pub(super) fn renamed_by_xml_name<'r>(
    model: &Model,
    tables: &Tables,
    renames: &'r Renames,
) -> Vec<(usize, &'r str)> {
    let renamed = |origin| xml_names(origin, tables).iter().find_map(|from| renames.types.get(from));
    let items = model.items.iter().enumerate();
    items.filter_map(|(index, item)| Some((index, renamed(&item.origin)?.to.as_str()))).collect()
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
        (Origin::Global(name), Kind::Struct(_)) => (3, Some(name)),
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
        let prefix = model.prefixes.get(&name.namespace).filter(|_| !model.home.contains(&name.namespace));
        let prefixed = prefix.map(|prefix| camel(&format!("{prefix} {stem}")));
        let suffixed = suffixes.iter().map(|suffix| camel(stem) + suffix);
        std::iter::once(camel(stem)).chain(prefixed).chain(suffixed).collect()
    };
    let owned = |owner: &ItemId, stem: &str| format!("{}{}", model[*owner].name, camel_part(stem));
    let is_struct = matches!(model[item].kind, Kind::Struct(_));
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
        Origin::Global(name) if !is_struct => plain_or_prefixed(name, &name.local, &["Value"]),
        Origin::Global(name) | Origin::Root(name) => plain_or_prefixed(name, &name.local, &["Element"]),
        Origin::Group(name) => plain_or_prefixed(name, &name.local, &["Group", "Part"]),
        Origin::Nested(Host::Item(owner), stems) => stems.iter().map(|stem| owned(owner, stem)).collect(),
        Origin::Nested(Host::Group(name), stems) => {
            stems.iter().map(|stem| camel(&format!("{} {stem}", name.local))).collect()
        }
        Origin::Substitutes(name) => plain_or_prefixed(name, &format!("any {}", name.local), &["Element"]),
        Origin::Derived(base) => {
            vec![format!("Any{}", model[*base].name), format!("Any{}Type", model[*base].name)]
        }
        Origin::Local(owner, stem) => vec![camel(stem), owned(owner, stem)],
        Origin::Part(owner, stem) => vec![owned(owner, stem)],
    }
}
