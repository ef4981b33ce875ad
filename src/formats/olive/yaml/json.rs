//! The same tree from JSON and back, as YACPDB has it.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use xsdkit_runtime::diagnostics::{limit_reached, quoted};

use super::{Map, Node, Value};
use crate::popeye::Fault;

/// The members of an object, in their order and with any that repeat.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// Reads one value, which may nest `depth` deep.
pub(in crate::formats::olive) fn read(text: &str, depth: usize) -> Result<Node, Fault> {
    Document { text, most_depth: depth }.node(text, 0)
}

struct Document<'a> {
    text: &'a str,
    most_depth: usize,
}

impl<'a> Document<'a> {
    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, Fault> {
        serde_json::from_str(part).map_err(|error| {
            let lines = part.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let at = self.span(part).start + part.floor_char_boundary(at);
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
            Fault::syntax(format!("this is not JSON: {cause}"), at..at)
        })
    }

    fn node(&self, part: &'a str, depth: usize) -> Result<Node, Fault> {
        let span = self.span(part);
        let value = match part.as_bytes().first() {
            Some(b'{' | b'[') if depth >= self.most_depth => {
                let finding = limit_reached("the nesting of values", "depth", self.most_depth);
                return Err(Fault { finding, span });
            }
            Some(b'{') => {
                let (mut map, mut keys) = (Map::default(), foldhash::HashSet::default());
                for (key, value) in self.parse::<Members<'_>>(part)?.0 {
                    if !keys.insert(key.clone()) {
                        let message = format!("the key {} is given twice", quoted(&key));
                        return Err(Fault::syntax(message, self.span(value.get())));
                    }
                    map.0.push((key, self.node(value.get(), depth + 1)?));
                }
                Value::Map(map)
            }
            Some(b'[') => {
                let items = self.parse::<Vec<&RawValue>>(part)?.into_iter();
                Value::List(items.map(|item| self.node(item.get(), depth + 1)).collect::<Result<_, _>>()?)
            }
            Some(b'"') => Value::Text(self.parse(part)?),
            _ => Value::Literal(self.parse::<&RawValue>(part)?.get().to_owned()),
        };
        Ok(Node { in_quotes: matches!(value, Value::Text(_)), value, span })
    }
}

/// Appends one object, on a line of its own.
pub(in crate::formats::olive) fn write(map: &Map, out: &mut String) {
    write_map(map, out);
    out.push('\n');
}

fn write_map(map: &Map, out: &mut String) {
    out.push('{');
    for (index, (key, node)) in map.0.iter().enumerate() {
        out.extend((index > 0).then_some(','));
        out.extend([&serde_json::Value::from(key.as_str()).to_string(), ":"]);
        write_node(node, out);
    }
    out.push('}');
}

fn write_node(node: &Node, out: &mut String) {
    match &node.value {
        _ if node.is_null() => out.push_str("null"),
        Value::Literal(text) if serde_json::from_str::<&RawValue>(text).is_ok() => out.push_str(text),
        Value::Text(text) | Value::Literal(text) => {
            *out += &serde_json::Value::from(text.as_str()).to_string()
        }
        Value::Map(map) => write_map(map, out),
        Value::List(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                out.extend((index > 0).then_some(','));
                write_node(item, out);
            }
            out.push(']');
        }
    }
}
