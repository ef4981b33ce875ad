//! An element of a schema document, read the way XML Schema reads it.
//!
//! A malformed attribute reads as absent here. The `structure` module reports it.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use crate::XSD_NAMESPACE;
use crate::documents::Document;
use crate::tables::Builtin;
use crate::tree::{TreeAttribute, TreeElement, TreeNode};
use crate::value::is_value;

pub(crate) const SPACES: [char; 4] = [' ', '\t', '\n', '\r'];

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub document: &'a Document,
    pub element: &'a TreeElement,
    /// The document whose defaults apply. Inside an `xs:override`, that is the overridden one.
    pub host: &'a Document,
}

/// What a finding points at.
pub(crate) struct Place<'a> {
    pub document: &'a Document,
    pub span: Range<usize>,
}

impl<'a> From<Node<'a>> for Place<'a> {
    fn from(node: Node<'a>) -> Self {
        Self { document: node.document, span: node.element.span.clone() }
    }
}

/// Tells a node from all others, even from itself in a file included into another namespace.
pub(crate) type NodeKey = (usize, usize);

impl<'a> Node<'a> {
    pub fn new(document: &'a Document, element: &'a TreeElement) -> Self {
        Self { document, element, host: document }
    }

    pub fn has_1_1(self) -> bool {
        self.document.version.has_1_1()
    }

    pub fn kind(self) -> &'a str {
        &self.element.local
    }

    pub fn key(self) -> NodeKey {
        (self.document.index, self.element.span.start)
    }

    pub fn is_xsd(self) -> bool {
        &*self.element.namespace == XSD_NAMESPACE
    }

    fn attribute(self, name: &str) -> Option<&'a TreeAttribute> {
        self.element.attributes.iter().find(|a| a.local == name && a.namespace.is_empty())
    }

    /// The place of an attribute, or of the element if it has none of that name.
    pub fn at(self, name: &str) -> Place<'a> {
        let span = self.attribute(name).map_or(&self.element.span, |attribute| &attribute.span);
        Place { document: self.document, span: span.clone() }
    }

    pub fn has(self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// An attribute's value with its spaces kept.
    pub fn raw(self, name: &str) -> Option<&'a str> {
        self.attribute(name).map(|attribute| attribute.value.as_str())
    }

    pub fn get(self, name: &str) -> Option<&'a str> {
        self.raw(name).map(|value| value.trim_matches(SPACES))
    }

    pub fn name(self) -> &'a str {
        self.get("name").unwrap_or_default()
    }

    pub fn flag(self, name: &str) -> bool {
        matches!(self.get(name), Some("true" | "1"))
    }

    /// `minOccurs` and `maxOccurs`, where `None` is unbounded.
    pub fn occurs(self) -> (u64, Option<u64>) {
        let bound = |name| self.get(name).and_then(count).unwrap_or(1);
        (bound("minOccurs"), (self.get("maxOccurs") != Some("unbounded")).then(|| bound("maxOccurs")))
    }

    /// The namespace and local part of a `QName` that is well formed and has a declared prefix.
    pub fn expand(self, name: &'a str) -> Option<(&'a str, &'a str)> {
        let (prefix, local) = name.split_once(':').unwrap_or(("", name));
        let namespace = self.element.scope.resolve(prefix).filter(|_| is_value(Builtin::QName, name))?;
        let adopted = namespace.is_empty() && self.document.is_chameleon;
        Some((if adopted { &self.document.namespace } else { namespace }, local))
    }

    /// Every child element, of whatever namespace.
    pub fn elements(self) -> impl Iterator<Item = Node<'a>> {
        self.element.children.iter().filter_map(move |child| match child {
            TreeNode::Element(element) => Some(Node { element, ..self }),
            TreeNode::Text(_) => None,
        })
    }

    /// The children that are one of these XML Schema elements.
    pub fn children(self, kinds: &'static [&'static str]) -> impl Iterator<Item = Node<'a>> {
        self.elements().filter(|child| kinds.contains(&child.kind()) && child.is_xsd())
    }

    /// The same for elements of XSD 1.1. In XSD 1.0 there are none, since they are reported.
    pub fn newer_children(self, kinds: &'static [&'static str]) -> impl Iterator<Item = Node<'a>> {
        self.has_1_1().then(|| self.children(kinds)).into_iter().flatten()
    }

    pub fn child(self, kinds: &'static [&'static str]) -> Option<Node<'a>> {
        self.children(kinds).next()
    }

    /// The text of its `xs:documentation`, which may be empty.
    pub fn documentation(self) -> String {
        let entries = self.children(&["annotation"]).flat_map(|a| a.children(&["documentation"]));
        let texts: Vec<_> =
            entries.map(|entry| text_of(entry.element)).filter(|t| !t.trim().is_empty()).collect();
        texts.join("\n\n")
    }

    /// Such as `the complexType "order"`, for a message.
    pub fn describe(self) -> String {
        match self.get("name").or(self.get("ref")) {
            Some(name) => format!("the {} {}", self.kind(), quoted(name)),
            None => format!("this {}", self.kind()),
        }
    }

    /// Such as `on line 3 of a.xsd`, for a message about `here`.
    pub fn whereabouts(self, here: Node<'_>) -> String {
        let source = &self.document.content.source;
        let placed = source.place(crate::Finding::error("", ""), self.element.span.clone());
        let line = placed.line().unwrap_or(1);
        match source.file().filter(|_| self.document.file != here.document.file) {
            Some(file) => format!("on line {line} of {file}"),
            None => format!("on line {line}"),
        }
    }
}

fn text_of(element: &TreeElement) -> String {
    let mut text = String::new();
    let mut pending: Vec<_> = element.children.iter().rev().collect();
    while let Some(child) = pending.pop() {
        match child {
            TreeNode::Text(piece) => text.push_str(piece),
            TreeNode::Element(inner) => pending.extend(inner.children.iter().rev()),
        }
    }
    text
}

/// The items of a list value.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(SPACES).filter(|word| !word.is_empty())
}

/// A `nonNegativeInteger`. One too large to count up to reads as `u64::MAX`.
pub(crate) fn count(text: &str) -> Option<u64> {
    is_value(Builtin::NonNegativeInteger, text)
        .then(|| text.trim_start_matches(['+', '-']).parse().unwrap_or(u64::MAX))
}
