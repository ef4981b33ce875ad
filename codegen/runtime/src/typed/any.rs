//! Elements whose structure the schema leaves open.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::any_attributes::AnyAttributes;
use super::cursor::Cursor;
use super::hint::Hint;
use super::reading::Read;
use super::simple_type::holds_qname;
use super::visitor::{Content, Visitor};
use crate::tape::NodeKind;
use crate::value::Context;

/// An element that a wildcard let in.
///
/// ```
/// use xsdkit_runtime::{AnyElement, AnyNode};
///
/// let mut pulse = AnyElement::new("urn:fitness", "pulse");
/// pulse.children.push(AnyNode::Text("61".into()));
/// assert_eq!(pulse.text(), "61");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnyElement {
    /// Its namespace, or `""`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub namespace: String,
    /// Its local name.
    pub name: String,
    /// Its attributes, and the prefixes that they and its text use.
    #[serde(default, skip_serializing_if = "AnyAttributes::is_empty")]
    pub attributes: AnyAttributes,
    /// Its text and elements, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<AnyNode>,
    #[serde(skip)]
    pub(super) spelt: Hint<Spelt>,
}

/// The namespaces of an element as it was read.
#[derive(Clone, Default)]
pub(super) struct Spelt {
    pub prefix: String,
    /// The default namespace, if the element has values that may be names in it.
    pub default: Option<Arc<str>>,
}

/// What an element of type `xs:anyType` holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnyContent {
    /// Its attributes, and the prefixes that they and its text use.
    #[serde(default, skip_serializing_if = "AnyAttributes::is_empty")]
    pub attributes: AnyAttributes,
    /// Its text and elements, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<AnyNode>,
}

/// A child of an [`AnyElement`] or [`AnyContent`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AnyNode {
    /// Text, with its white space.
    Text(String),
    /// An element.
    Element(AnyElement),
}

impl AnyElement {
    /// An empty element. No namespace is `""`.
    pub fn new(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            namespace: namespace.into(),
            name: name.into(),
            attributes: AnyAttributes::default(),
            children: Vec::new(),
            spelt: Hint::default(),
        }
    }

    /// The text directly inside it.
    pub fn text(&self) -> String {
        let texts = self.children.iter().filter_map(|child| match child {
            AnyNode::Text(text) => Some(text.as_str()),
            AnyNode::Element(_) => None,
        });
        texts.collect()
    }
}

impl Content for AnyElement {
    fn read(from: &mut Cursor<'_>) -> Read<Self> {
        let (namespace, name) = from.reading.name(from.node);
        let prefix = from.reading.scopes.prefix_of(namespace).unwrap_or_default().to_owned();
        let AnyContent { attributes, children } = AnyContent::read(from)?;
        let has_values = !attributes.is_empty() || matches!(children[..], [AnyNode::Text(_)]);
        let default = has_values.then(|| from.reading.share(from.scope().namespace("").unwrap_or_default()));
        let spelt = Hint(Spelt { prefix, default });
        Ok(Self { namespace: namespace.to_owned(), name: name.to_owned(), attributes, children, spelt })
    }

    /// It knows its own name, so it is visited as a group is.
    fn visit<'a>(&'a self, to: &mut dyn Visitor<'a>) {
        to.any_element(self);
    }
}

impl Content for AnyContent {
    fn read(from: &mut Cursor<'_>) -> Read<Self> {
        let (mut attributes, mut children) = (from.all_attributes(), Vec::new());
        let simple_content = from.reading.tape.str(from.node.text);
        if !simple_content.is_empty() && !from.node.defaulted {
            children.push(AnyNode::Text(simple_content.to_owned()));
        }
        while let Some(child) = from.peek() {
            children.push(match child.kind {
                NodeKind::Text => AnyNode::Text(from.mixed_text()),
                NodeKind::Declared(_) | NodeKind::Undeclared(_) => AnyNode::Element(from.child()?),
            });
        }
        let is_qname = holds_qname(from.reading.schema.tables(), from.node.ty);
        for child in &children {
            if let AnyNode::Text(text) = child {
                attributes.bind_used(text, is_qname, &from.scope());
            }
        }
        Ok(Self { attributes, children })
    }

    fn visit<'a>(&'a self, to: &mut dyn Visitor<'a>) {
        visit_open(&self.attributes, &self.children, to);
    }
}

pub(super) fn visit_open<'a>(
    attributes: &'a AnyAttributes,
    children: &'a [AnyNode],
    to: &mut dyn Visitor<'a>,
) {
    to.other_attributes(attributes);
    to.mixed();
    to.untyped();
    for child in children {
        match child {
            AnyNode::Text(text) => to.text(text),
            AnyNode::Element(element) => to.any_element(element),
        }
    }
}
