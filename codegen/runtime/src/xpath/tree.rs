//! The nodes that expressions see: one flat list in document order, with the validator's types.

use std::sync::Arc;

use crate::value::{Builtin, Context};

/// The nearest built-in ancestor of a node's type. Expressions can name no other types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Annotation {
    AnyType,
    Untyped,
    UntypedAtomic,
    Simple(Builtin),
    /// `xs:IDREFS`, `xs:ENTITIES` or `xs:NMTOKENS`, by the type of its items.
    List(Builtin),
    Error,
}

impl Annotation {
    pub(super) fn derives_from(self, ancestor: Self) -> bool {
        use {Annotation::*, Builtin::*};
        match (self, ancestor) {
            (_, AnyType) | (UntypedAtomic | Simple(_) | List(_), Simple(AnySimpleType)) => true,
            (UntypedAtomic, Simple(AnyAtomicType)) => true,
            (Simple(own), Simple(AnyAtomicType)) => own != AnySimpleType,
            (Simple(own), Simple(ancestor)) => own.derives_from(ancestor),
            _ => self == ancestor,
        }
    }
}

/// A valid atomic value, which is parsed only if an expression uses it.
#[derive(Clone, Debug)]
pub(crate) struct Lexical {
    pub(super) builtin: Builtin,
    pub(super) text: Arc<str>,
    /// Of a qualified name.
    pub(super) namespace: Option<Arc<str>>,
}

impl Lexical {
    pub fn new(builtin: Builtin, text: &str, context: &dyn Context) -> Self {
        let namespace = matches!(builtin, Builtin::QName | Builtin::Notation).then(|| {
            let prefix = text.split_once(':').map_or("", |(prefix, _)| prefix);
            crate::value::resolve(prefix, context).unwrap_or_default().into()
        });
        Self { builtin, text: text.into(), namespace }
    }

    pub fn size(&self) -> usize {
        size_of::<Self>() + text_size(&self.text) + self.namespace.as_deref().map_or(0, text_size)
    }
}

/// With the counts of its `Arc`.
fn text_size(text: &str) -> usize {
    text.len() + 2 * size_of::<usize>()
}

/// The typed value of a node.
#[derive(Clone, Debug)]
pub(crate) enum Typed {
    /// Its text, as `xs:untypedAtomic`.
    Untyped,
    /// It has none, since it holds only elements.
    Absent,
    Nil,
    Values(Box<[Lexical]>),
}

impl Typed {
    fn size(&self) -> usize {
        if let Self::Values(values) = self { values.iter().map(Lexical::size).sum() } else { 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NodeName {
    pub namespace: Arc<str>,
    pub prefix: Box<str>,
    pub local: Box<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeKind {
    Element,
    Attribute,
    Text,
    /// These are made as they are asked for, and are not in the list.
    Namespace,
}

#[derive(Debug)]
pub(super) struct Node {
    pub kind: NodeKind,
    pub name: Option<Arc<NodeName>>,
    pub annotation: Annotation,
    pub typed: Typed,
    /// Of an attribute or a text.
    pub text: Option<Arc<str>>,
    pub parent: u32,
    /// The sibling before it.
    pub previous: Option<u32>,
    /// One past its last descendant. An element's attributes come before its children.
    pub end: u32,
    /// Its part of [`Tree::bindings`].
    pub bindings: std::ops::Range<u32>,
}

/// An element with its descendants, built in document order.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// The prefixes that elements declare, with their namespaces.
    pub(super) bindings: Vec<(Arc<str>, Arc<str>)>,
    /// The open elements, each with its latest child.
    open: Vec<(u32, Option<u32>)>,
    /// Text that more text may yet join.
    pending: String,
    bytes: usize,
}

impl Tree {
    /// The memory that it takes. It is past any limit once its nodes cannot be numbered.
    pub fn size(&self) -> usize {
        let is_full = self.nodes.len().max(self.bindings.len()) > i32::MAX as usize;
        if is_full { usize::MAX } else { self.bytes + self.pending.len() }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.bindings.clear();
        self.open.clear();
        self.pending.clear();
        self.bytes = 0;
    }

    fn push(&mut self, kind: NodeKind, name: Option<Arc<NodeName>>, text: Option<Arc<str>>) -> &mut Node {
        let (index, bindings) = (self.nodes.len() as u32, self.bindings.len() as u32);
        let (parent, previous) = match self.open.last_mut() {
            Some((parent, _)) if kind == NodeKind::Attribute => (*parent, None),
            Some((parent, latest)) => (*parent, latest.replace(index)),
            None => (index, None),
        };
        let name_size = |name: &NodeName| size_of::<NodeName>() + name.prefix.len() + text_size(&name.local);
        self.bytes +=
            size_of::<Node>() + name.as_deref().map_or(0, name_size) + text.as_deref().map_or(0, text_size);
        self.nodes.push(Node {
            kind,
            name,
            annotation: Annotation::UntypedAtomic,
            typed: Typed::Untyped,
            text,
            parent,
            previous,
            end: index + 1,
            bindings: bindings..bindings,
        });
        &mut self.nodes[index as usize]
    }

    fn end_text(&mut self) {
        if !self.pending.is_empty() {
            self.push(NodeKind::Text, None, Some(self.pending.as_str().into()));
            self.pending.clear();
        }
    }

    pub fn start(&mut self, name: NodeName, annotation: Annotation) {
        self.end_text();
        self.push(NodeKind::Element, Some(Arc::new(name)), None).annotation = annotation;
        self.open.push((self.nodes.len() as u32 - 1, None));
    }

    /// Declares a prefix at the element that has just started.
    pub fn bind(&mut self, prefix: &str, namespace: &Arc<str>) {
        let Some(&(element, _)) = self.open.last() else { return };
        self.bytes += size_of::<(Arc<str>, Arc<str>)>() + text_size(prefix) + text_size(namespace);
        self.bindings.push((prefix.into(), Arc::clone(namespace)));
        self.nodes[element as usize].bindings.end += 1;
    }

    /// Adds an attribute to the element that has just started.
    pub fn attribute(&mut self, name: Arc<NodeName>, text: Arc<str>, annotation: Annotation, typed: Typed) {
        self.bytes += typed.size();
        let node = self.push(NodeKind::Attribute, Some(name), Some(text));
        (node.annotation, node.typed) = (annotation, typed);
    }

    pub fn text(&mut self, text: &str) {
        self.pending.push_str(text);
    }

    /// Ends the innermost element, and gives its number.
    pub fn end(&mut self, typed: Typed) -> u32 {
        self.end_text();
        let Some((element, _)) = self.open.pop() else { return 0 };
        self.bytes += typed.size();
        let end = self.nodes.len() as u32;
        let node = &mut self.nodes[element as usize];
        (node.end, node.typed) = (end, typed);
        element
    }

    /// The typed value of an element that has ended, if its content is simple.
    pub fn value(&self, element: u32) -> &[Lexical] {
        if let Typed::Values(values) = &self.nodes[element as usize].typed { values } else { &[] }
    }
}
