//! The names of fields, variants and lookups, and their keys in JSON.

use std::collections::BTreeMap;

use xsdkit_runtime::__private::tables::{Name, NamespaceId};
use xsdkit_runtime::Finding;

use super::words::{camel, is_identifier, plural, snake, value_names, without_type_suffix};
use super::{Namer, Notes, Rename, Renames};
use crate::design::Design;
use crate::lock::{Entry, Pins};
use crate::model::{Dispatch, Item, ItemId, Key, Kind, Member, Model, Module, Occurs, Source};

type Prefixes = BTreeMap<NamespaceId, String>;
type Modules = BTreeMap<NamespaceId, Module>;

/// No variant can have these names. The last two are associated constants.
pub const RESERVED_VARIANTS: [&str; 3] = ["Self", "ALL", "TYPE"];

/// What a member would like to be called, best first, and what the lock calls it.
struct Request<'l> {
    wishes: Vec<String>,
    pinned: Option<&'l str>,
}

pub(super) fn name_members(
    model: &mut Model,
    design: &Design,
    renames: &Renames,
    pins: Pins<'_>,
    notes: &mut Notes,
) {
    let (prefixes, modules) = (&model.prefixes, &model.modules);
    for (item, id) in model.items.iter_mut().zip((0..).map(ItemId)) {
        let is_renamed = |name: &str| renames.members.contains_key(&(item.name.clone(), name.to_owned()));
        let pinned = |index| pins.of_member(id, index).map(|entry| entry.unrenamed(is_renamed));
        let wishes = name_wishes(item, prefixes, modules, design.has_plurals()).into_iter().enumerate();
        let requests = wishes.map(|(index, wishes)| Request { wishes, pinned: pinned(index) }).collect();
        let reserved: &[&str] = match item.kind {
            Kind::Keys(..) => &["new"],
            _ if item.is_enum() => &RESERVED_VARIANTS,
            _ => &[],
        };
        let locked = pins.members(id, item.is_enum()).flat_map(Entry::reserved_names);
        for (index, name) in assign((id, item), requests, reserved, locked, notes).into_iter().enumerate() {
            item.set_member_name(index, name);
        }
        if let Kind::Keys(_, keys) = &mut item.kind {
            keys.iter_mut().for_each(name_arguments);
        }
    }
    for ((owner, from), rename) in &renames.members {
        let Some(id) = model.items.iter().position(|item| item.name == *owner).map(ItemId) else {
            let known = model.items.iter().map(|item| item.name.as_str());
            notes.errors.push(rename.unmatched("member in a type", owner, known));
            continue;
        };
        match apply(&mut model[id], from, rename) {
            Ok(index) => _ = notes.renamed.entry((id, Some(index))).or_insert_with(|| from.clone()),
            Err(finding) => notes.errors.push(finding),
        }
    }
    for (item, id) in model.items.iter_mut().zip((0..).map(ItemId)).filter(|(item, _)| item.has_json_keys()) {
        let namesakes = namesakes(item, &model.modules);
        let request = |(index, member)| Request {
            wishes: namesakes
                .get(&index)
                .map_or_else(|| json_keys(member, &model.prefixes), |key| vec![key.clone()]),
            pinned: pins.of_member(id, index).map(Entry::json_key),
        };
        let requests = item.members().iter().enumerate().map(request).collect();
        let locked = pins.members(id, item.is_enum()).map(Entry::json_key);
        let keys = assign((id, item), requests, &[], locked, notes);
        item.members_mut().iter_mut().zip(keys).for_each(|(member, key)| member.key = key);
    }
}

/// `module:name` for each root in a module that has the name of another root, by index. None of
/// them has the plain name, so the order of the schemas decides nothing.
fn namesakes(item: &Item, modules: &Modules) -> BTreeMap<usize, String> {
    let Kind::Choice(Dispatch::Root, variants) = &item.kind else { return BTreeMap::new() };
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for (index, variant) in variants.iter().enumerate() {
        if let Source::Element(name) = &variant.source {
            by_name.entry(camel(&name.local)).or_default().push((index, name));
        }
    }
    let qualified = |(index, name): (usize, &Name)| {
        let module = modules.get(&name.namespace).filter(|module| !module.name.is_empty())?;
        Some((index, format!("{}:{}", module.name, name.local)))
    };
    by_name.into_values().filter(|roots| roots.len() > 1).flatten().filter_map(qualified).collect()
}

fn name_wishes(item: &Item, prefixes: &Prefixes, modules: &Modules, has_plurals: bool) -> Vec<Vec<String>> {
    match &item.kind {
        Kind::Enumeration(_, values) => values.iter().map(|value| value_names(&value.text)).collect(),
        Kind::Union(_, variants) | Kind::Choice(_, variants) => {
            let namesakes = namesakes(item, modules);
            let wishes = |(index, variant)| match namesakes.get(&index) {
                Some(qualified) => vec![camel(qualified)],
                None => variant_names(variant, prefixes),
            };
            variants.iter().enumerate().map(wishes).collect()
        }
        Kind::Struct(found) => {
            found.fields.iter().map(|field| field_names(field, prefixes, has_plurals)).collect()
        }
        Kind::Keys(_, keys) => keys.iter().map(|key| vec![snake(&key.name)]).collect(),
        Kind::Pending | Kind::Alias(_) | Kind::Shared(_) | Kind::Restriction(..) => Vec::new(),
    }
}

/// A name for each request, which is none of `reserved` and `locked` unless it is pinned.
/// Elements choose first, then attributes, then what has no name in XML.
fn assign<'a>(
    (id, item): (ItemId, &Item),
    requests: Vec<Request<'_>>,
    reserved: &[&'a str],
    locked: impl Iterator<Item = &'a str>,
    notes: &mut Notes,
) -> Vec<String> {
    let mut names: Vec<_> =
        requests.iter().map(|request| request.pinned.unwrap_or_default().to_owned()).collect();
    let mut open: Vec<_> = (0..requests.len()).filter(|&index| requests[index].pinned.is_none()).collect();
    open.sort_by_key(|&index| match item.members().get(index).map(|member| &member.source) {
        Some(Source::Element(_)) => 0,
        Some(Source::Attribute { .. }) => 1,
        _ => 2,
    });
    let wishes = open.iter().map(|&index| requests[index].wishes.clone()).collect();
    let granted = Namer::reserving(reserved.iter().copied().chain(locked)).assign(wishes);
    for (index, name) in open.into_iter().zip(granted) {
        let first = requests[index].wishes[0].as_str();
        if name != first && !reserved.contains(&first) {
            notes.clashes.push((id, Some(index)));
        }
        names[index] = name;
    }
    names
}

/// `local`, and then `prefix:local` for a name that has a prefix.
fn spellings(name: &Name, local: &str, prefixes: &Prefixes) -> Vec<String> {
    let prefixed = prefixes.get(&name.namespace).map(|prefix| format!("{prefix}:{local}"));
    std::iter::once(local.to_owned()).chain(prefixed).collect()
}

/// The words that could name `member`, best first.
fn words(member: &Member, prefixes: &Prefixes) -> Vec<String> {
    let fixed: &[&str] = match &member.source {
        Source::Element(name) => return spellings(name, &name.local, prefixes),
        Source::Typed(name, _) => return spellings(name, without_type_suffix(&name.local), prefixes),
        Source::Attribute { name, .. } => {
            return [spellings(name, &name.local, prefixes), vec![format!("{} attribute", name.local)]]
                .concat();
        }
        Source::Group(stem) | Source::Alternative(stem) | Source::Selected { words: stem, .. } => &[stem],
        Source::OtherAttributes => &["other attributes"],
        Source::Text | Source::Whole => &["value", "content"],
        Source::MixedText => &["text", "mixed text"],
        Source::Mixed => &["content", "children"],
        Source::Wildcard => &["any"],
        Source::Open { .. } => &["open content", "open children"],
        Source::Order => &["order", "child order"],
        Source::Xsi => &["xsi"],
    };
    fixed.iter().map(|words| (*words).to_owned()).collect()
}

fn variant_names(variant: &Member, prefixes: &Prefixes) -> Vec<String> {
    let usable = |name: String| if name == "Self" { "SelfValue".to_owned() } else { name };
    words(variant, prefixes).iter().map(|words| usable(camel(words))).collect()
}

fn field_names(field: &Member, prefixes: &Prefixes, has_plurals: bool) -> Vec<String> {
    let is_plural = has_plurals
        && matches!(field.occurs, Occurs::Many { .. })
        && !matches!(field.source, Source::Mixed | Source::Open { .. });
    let name = |words: &String| if is_plural { plural(&snake(words)) } else { snake(words) };
    words(field, prefixes).iter().map(name).collect()
}

fn json_keys(member: &Member, prefixes: &Prefixes) -> Vec<String> {
    match &member.source {
        Source::Element(name) | Source::Typed(name, _) => spellings(name, &name.local, prefixes),
        Source::Attribute { name, .. } => {
            [spellings(name, &name.local, prefixes), vec![format!("@{}", name.local)]].concat()
        }
        Source::OtherAttributes => vec!["$attributes".to_owned()],
        Source::Open { .. } => vec!["$open".to_owned()],
        Source::Order => vec!["$order".to_owned()],
        Source::Xsi => vec!["$xsi".to_owned()],
        _ => vec![snake(&member.name)],
    }
}

fn name_arguments(key: &mut Key) {
    let names = Namer::default().assign(key.fields.iter().map(|field| vec![snake(&field.name)]).collect());
    for (field, name) in key.fields.iter_mut().zip(names) {
        field.name = name;
    }
}

/// Renames the member called `from`, and returns its index.
fn apply(item: &mut Item, from: &str, rename: &Rename) -> Result<usize, Finding> {
    let names: Vec<_> = (0..item.member_count()).map(|index| item.member_name(index)).collect();
    let to = rename.to.as_str();
    if !is_identifier(to) || (to != from && names.contains(&to)) || RESERVED_VARIANTS.contains(&to) {
        return Err(rename.unusable(from));
    }
    let Some(index) = names.iter().position(|name| *name == from) else {
        return Err(rename.unmatched(&format!("member of {} called", item.name), from, names));
    };
    item.set_member_name(index, to.to_owned());
    Ok(index)
}
