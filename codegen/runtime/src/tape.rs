//! A validated element and all that is in it, as a flat list that generated builders read.

use std::ops::Range;
use std::sync::Arc;

use crate::tables::{AttributeId, ElementId, TypeId};
use crate::tree::Scope;

/// A string of a [`Tape`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Text {
    start: u32,
    end: u32,
}

/// Elements and runs of mixed text in document order. Node 0 is the root.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    pub nodes: Vec<Node>,
    pub attributes: Vec<TapeAttribute>,
    /// The prefixes declared, in document order.
    pub bindings: Vec<Binding>,
    /// The prefixes in force around the root. Records share them, as there may be any number of both.
    pub around: Option<Arc<Scope>>,
    /// The namespace and local name of each element or attribute that has no declaration.
    pub names: Vec<(Text, Text)>,
    strings: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Declared(ElementId),
    /// An element under a wildcard. Indexes [`Tape::names`].
    Undeclared(u32),
    /// Text among the children of a mixed or undeclared element.
    Text,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    /// The leaf of the parent's content model that it matched: see [`crate::tables::Particle`].
    pub leaf: u32,
    /// The index after its last descendant, which is that of its next sibling if it has one.
    pub end: u32,
    /// The type that it was validated against, which `xsi:type` may have chosen.
    pub ty: TypeId,
    pub has_xsi_type: bool,
    /// Its `xsi:type` names another type than its declaration and alternatives select.
    pub is_retyped: bool,
    pub nil: bool,
    /// It was empty, and `text` is the declaration's default or fixed value.
    pub defaulted: bool,
    /// A text node's text, or simple content with its white space normalised.
    pub text: Text,
    /// Indexes [`Tape::attributes`]. Absent attributes with defaults are not there.
    pub attributes: Range<u32>,
    /// Where its start tag is, in the source text that comes with the tape.
    pub span: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeKind {
    /// Indexes the `attributes` of the element's complex type.
    Use(u32),
    /// A wildcard let it in, and this global declaration checked it.
    Global(AttributeId),
    /// A wildcard let it in, or it is one of the four `xsi:` attributes. Indexes [`Tape::names`].
    Undeclared(u32),
}

#[derive(Clone, Debug)]
pub struct TapeAttribute {
    pub kind: AttributeKind,
    /// With its white space normalised as its type says.
    pub value: Text,
    pub span: Range<u32>,
}

#[derive(Clone, Debug)]
pub struct Binding {
    /// The element that declares it.
    pub node: u32,
    pub prefix: Text,
    pub namespace: Text,
}

impl Text {
    /// From the start of this to the end of `next`, which was stored right after it.
    pub(crate) fn through(self, next: Self) -> Self {
        Self { start: self.start, end: next.end }
    }
}

impl Tape {
    /// An empty tape with room for a record like this one, unless this one is large.
    pub(crate) fn empty_like(&self) -> Self {
        let room = |length: usize| (length + length / 4).min(1 << 14);
        Self {
            nodes: Vec::with_capacity(room(self.nodes.len())),
            attributes: Vec::with_capacity(room(self.attributes.len())),
            strings: String::with_capacity(room(self.strings.len())),
            ..Self::default()
        }
    }

    /// All its strings, joined.
    pub(crate) fn strings(&self) -> &str {
        &self.strings
    }

    pub(crate) fn stored_bytes(&self) -> usize {
        self.strings.len()
    }

    #[inline]
    pub fn str(&self, text: Text) -> &str {
        &self.strings[text.start as usize..text.end as usize]
    }

    #[inline]
    pub fn attributes_of(&self, node: &Node) -> &[TapeAttribute] {
        &self.attributes[node.attributes.start as usize..node.attributes.end as usize]
    }

    #[inline]
    pub(crate) fn store(&mut self, text: &str) -> Text {
        let start = self.strings.len() as u32;
        self.strings.push_str(text);
        Text { start, end: self.strings.len() as u32 }
    }
}
