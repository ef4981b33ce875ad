//! Keeps as `x:field` the keys that the model alone would not give back as they were.
//!
//! A map is a field with named children, and a list one with unnamed children. A value is a
//! scalar's text, in single quotes where it would pass for a number or for something else.

use super::GROUPS;
use super::yaml::{Map, Node, Value, is_literal};
use crate::model::{Field, Problem};

/// The name of the field that holds the keys.
const OLIVE: &str = "olive";

/// The keys that say one thing together with `key`.
pub(super) fn group_of(key: &str) -> Option<&'static [&'static str]> {
    GROUPS.into_iter().find(|group| group.contains(&key))
}

pub(super) fn agree(one: &Map, other: &Map, group: &[&str]) -> bool {
    group.iter().all(|key| one.get(key) == other.get(key))
}

/// The field for what `original` has and `described` lacks or has otherwise.
pub(super) fn keep(mut original: Map, described: &Map) -> Option<Field> {
    let same = GROUPS.map(|group| if agree(&original, described, group) { group } else { &[] });
    original.0.retain(|(key, _)| !same.iter().any(|group| group.contains(&key.as_str())));
    original.into_node().map(|node| field(Some(OLIVE.to_owned()), node))
}

pub(super) fn is_kept(field: &Field) -> bool {
    field.name.as_deref() == Some(OLIVE) && field.value.is_none() && is_map(field)
}

/// The keys that `problem` keeps.
pub(super) fn restore(problem: &Problem) -> Map {
    match problem.fields.iter().find(|field| is_kept(field)).map(|field| node(field).value) {
        Some(Value::Map(map)) => map,
        _ => Map::default(),
    }
}

fn field(name: Option<String>, node: Node) -> Field {
    let mut made = Field { name, ..Field::default() };
    match node.value {
        Value::Text(text) if is_literal(&text) || text.starts_with('\'') || text == "[]" || text == "{}" => {
            made.value = Some(format!("'{text}'"));
        }
        Value::Text(text) | Value::Literal(text) => made.value = Some(text),
        Value::List(items) if items.is_empty() => made.value = Some("[]".to_owned()),
        Value::Map(map) if map.0.is_empty() => made.value = Some("{}".to_owned()),
        Value::List(items) => made.fields = items.into_iter().map(|item| field(None, item)).collect(),
        Value::Map(map) => {
            made.fields = map.0.into_iter().map(|(key, value)| field(Some(key), value)).collect()
        }
    }
    made
}

fn is_map(field: &Field) -> bool {
    let mut names = foldhash::HashSet::default();
    field.fields.iter().all(|child| child.name.as_deref().is_some_and(|name| names.insert(name)))
}

fn node(field: &Field) -> Node {
    let entry = |child: &Field| (child.name.clone().unwrap_or_default(), node(child));
    let value = match field.value.as_deref() {
        None if is_map(field) => Value::Map(Map(field.fields.iter().map(entry).collect())),
        None => Value::List(field.fields.iter().map(node).collect()),
        Some("[]") => Value::List(Vec::new()),
        Some("{}") => Value::Map(Map::default()),
        Some(text) if is_literal(text) => Value::Literal(text.to_owned()),
        Some(text) => Value::Text(
            text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text).to_owned(),
        ),
    };
    value.into()
}
