//! As much YAML as Olive needs: a tree of one document, with places.

mod comments;
mod documents;
pub(super) mod json;
mod places;
mod read;
mod write;

use std::ops::Range;

pub(super) use documents::Documents;
pub(super) use places::Places;
pub(super) use read::Reader;
pub(super) use write::write;

/// A value, and the bytes of the document that it was read from.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub value: Value,
    pub span: Range<usize>,
    in_quotes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Text(String),
    /// A number, date, boolean or null, as it is spelt.
    Literal(String),
    List(Vec<Node>),
    Map(Map),
}

/// Entries in their order, which plays no part in equality.
#[derive(Clone, Debug, Default)]
pub(super) struct Map(pub Vec<(String, Node)>);

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        if self.0.iter().map(|(key, _)| key).eq(other.0.iter().map(|(key, _)| key)) {
            return self.0 == other.0;
        }
        let [mine, theirs] = [self, other].map(|map| {
            let mut entries: Vec<_> = map.0.iter().collect();
            entries.sort_by_key(|(key, _)| key);
            entries
        });
        mine == theirs
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, span: 0..0, in_quotes: false }
    }
}

impl Node {
    pub fn text(text: impl Into<String>) -> Self {
        Value::Text(text.into()).into()
    }

    pub fn number(number: impl Into<i64>) -> Self {
        Value::Literal(number.into().to_string()).into()
    }

    /// Nothing if there are no items: Olive's schema has no empty lists.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Option<Self> {
        let items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| Value::List(items).into())
    }

    /// Where the text of a scalar starts in the document.
    pub fn start(&self) -> usize {
        self.span.start + usize::from(self.in_quotes)
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.value, Value::Literal(text) if matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL"))
    }

    /// The text of any scalar but null.
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Literal(text) if !self.is_null() => Some(text),
            _ => None,
        }
    }

    pub fn as_map(&self) -> Option<&Map> {
        match &self.value {
            Value::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The items of a list. People write a list of one without its dash, so any other value is its own item.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ if self.is_null() => &[],
            _ => std::slice::from_ref(self),
        }
    }
}

impl Map {
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, node)| node)
    }

    pub fn str(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub fn items(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// Adds an entry if there is a value.
    pub fn put(&mut self, key: &str, node: impl Into<Option<Node>>) {
        self.0.extend(node.into().map(|node| (key.to_owned(), node)));
    }

    /// Sets an entry, or removes it if there is no value.
    pub fn replace(&mut self, key: &str, node: impl Into<Option<Node>>) {
        self.0.retain(|(name, _)| name != key);
        self.put(key, node);
    }

    /// Nothing if there are no entries.
    pub fn into_node(self) -> Option<Node> {
        (!self.0.is_empty()).then(|| Value::Map(self).into())
    }
}

/// Whether YAML 1.1, which Olive reads, may take `text` without quotes for something other than a string.
pub(super) fn is_literal(text: &str) -> bool {
    let words =
        ["", "~", "null", "true", "false", "yes", "no", "on", "off", ".inf", "-.inf", "+.inf", ".nan"];
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_number = unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit())
        && !text.ends_with(':')
        && text.bytes().all(|byte| byte.is_ascii_hexdigit() || b"+-._:xo".contains(&byte));
    is_number || words.iter().any(|word| word.eq_ignore_ascii_case(text))
}
