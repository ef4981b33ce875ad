//! Reads a tree as one evaluation sees it: from an element that has no parent and no type.

use std::iter::{empty, once, successors};
use std::sync::Arc;

use foldhash::HashSet;

use super::Input;
use super::error::{Budget, Result};
use super::syntax::{Axis, NodeTest};
use super::tree::{Annotation, Node, NodeKind, Typed};

/// A node. Their order is document order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId {
    index: u32,
    /// For a namespace node of the element at `index`, one more than the number of its binding.
    binding: u32,
}

fn at(index: u32) -> NodeId {
    NodeId { index, binding: 0 }
}

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub input: Input<'a>,
    nodes: &'a [Node],
    /// The bindings in the tree. Those of the input are numbered after them.
    declared: &'a [(Arc<str>, Arc<str>)],
    root: u32,
}

impl<'a> View<'a> {
    pub fn new(input: Input<'a>) -> Self {
        match input.element {
            Some((tree, root)) => Self { input, nodes: &tree.nodes, declared: &tree.bindings, root },
            None => Self { input, nodes: &[], declared: &[], root: 0 },
        }
    }

    pub fn root(&self) -> Option<NodeId> {
        self.input.element.map(|_| at(self.root))
    }

    fn row(&self, index: u32) -> &'a Node {
        &self.nodes[index as usize]
    }

    pub fn kind(&self, node: NodeId) -> NodeKind {
        if node.binding > 0 { NodeKind::Namespace } else { self.row(node.index).kind }
    }

    /// The prefix and the namespace of a namespace node.
    fn binding(&self, node: NodeId) -> Option<(&'a str, &'a str)> {
        let number = node.binding.checked_sub(1)? as usize;
        match self.declared.get(number) {
            Some((prefix, namespace)) => Some((prefix, namespace)),
            None => self.input.bindings.get(number - self.declared.len()).map(|b| (&*b.prefix, &*b.uri)),
        }
    }

    /// The namespace, the prefix and the local name. Each is empty if there is none.
    pub fn name(&self, node: NodeId) -> (&'a str, &'a str, &'a str) {
        match (self.binding(node), &self.row(node.index).name) {
            (Some((prefix, _)), _) => ("", "", prefix),
            (None, Some(name)) => (&name.namespace, &name.prefix, &name.local),
            (None, None) => ("", "", ""),
        }
    }

    pub fn annotation(&self, node: NodeId) -> Annotation {
        match self.row(node.index).annotation {
            _ if node.binding > 0 => Annotation::UntypedAtomic,
            Annotation::Untyped => Annotation::Untyped,
            _ if node.index == self.root => Annotation::AnyType,
            annotation => annotation,
        }
    }

    pub fn typed(&self, node: NodeId) -> &'a Typed {
        if node.binding > 0 || node.index == self.root {
            &Typed::Untyped
        } else {
            &self.row(node.index).typed
        }
    }

    pub fn is_nil(&self, node: NodeId) -> bool {
        matches!(self.typed(node), Typed::Nil)
    }

    /// The string value.
    pub fn text(&self, node: NodeId, budget: &mut Budget) -> Result<Arc<str>> {
        let row = self.row(node.index);
        let text = match (self.binding(node), &row.text) {
            (Some((_, namespace)), _) => namespace.into(),
            (None, Some(text)) => Arc::clone(text),
            (None, None) => {
                let below = &self.nodes[node.index as usize..row.end as usize];
                budget.step(below.len())?;
                let texts = below.iter().filter(|row| row.kind == NodeKind::Text);
                texts.filter_map(|row| row.text.as_deref()).collect::<String>().into()
            }
        };
        budget.scan(text.len())?;
        Ok(text)
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        match node.binding {
            0 => (node.index != self.root).then(|| at(self.row(node.index).parent)),
            _ => Some(at(node.index)),
        }
    }

    pub fn ancestors_or_self(self, node: NodeId) -> impl Iterator<Item = NodeId> + 'a {
        successors(Some(node), move |node| self.parent(*node))
    }

    pub fn attributes(self, node: NodeId) -> impl Iterator<Item = NodeId> + 'a {
        self.below(node).take_while(move |node| self.kind(*node) == NodeKind::Attribute)
    }

    /// Its attributes, and its descendants with theirs.
    pub fn below(self, node: NodeId) -> impl Iterator<Item = NodeId> + 'a {
        (node.index + 1..if node.binding > 0 { 0 } else { self.row(node.index).end }).map(at)
    }

    /// The prefixes in force at an element, each with its namespace node and its namespace.
    pub fn in_scope(&self, element: NodeId, budget: &mut Budget) -> Result<Vec<(NodeId, &'a str, &'a str)>> {
        if self.kind(element) != NodeKind::Element {
            return Ok(Vec::new());
        }
        let inner = self.ancestors_or_self(element).flat_map(|node| self.row(node.index).bindings.clone());
        let outer = (0..self.input.bindings.len()).rev().map(|index| (self.declared.len() + index) as u32);
        budget.step(self.ancestors_or_self(element).count())?;
        let (mut seen, mut found) = (HashSet::default(), Vec::new());
        for number in inner.chain(outer) {
            let node = NodeId { index: element.index, binding: number + 1 };
            let (prefix, namespace) = self.binding(node).unwrap_or_default();
            budget.scan(prefix.len())?;
            if seen.insert(prefix) && !namespace.is_empty() {
                found.push((node, prefix, namespace));
            }
        }
        found.sort_unstable();
        Ok(found)
    }

    /// Up to `most` nodes of an axis that pass a test, nearest first.
    pub fn select(
        self,
        from: NodeId,
        axis: Axis,
        test: &NodeTest,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<NodeId>> {
        let row = self.row(from.index);
        let has_siblings =
            from.index != self.root && matches!(self.kind(from), NodeKind::Element | NodeKind::Text);
        let run = move |first: u32, end: u32| {
            let within = move |index: u32| (index < end).then_some(index);
            successors(within(first), move |index| within(self.row(*index).end)).map(at)
        };
        let is_inside = from.binding > 0;
        let nodes: Box<dyn Iterator<Item = NodeId> + '_> = match axis {
            Axis::Itself => Box::new(once(from)),
            Axis::Child if is_inside => Box::new(empty()),
            Axis::Child => Box::new(run(from.index + 1, row.end)),
            Axis::Attribute => Box::new(self.attributes(from)),
            Axis::Namespace => Box::new(self.in_scope(from, budget)?.into_iter().map(|(node, ..)| node)),
            Axis::Descendant => Box::new(self.below(from)),
            Axis::DescendantOrSelf => Box::new(once(from).chain(self.below(from))),
            Axis::Parent => Box::new(self.parent(from).into_iter()),
            Axis::Ancestor => Box::new(self.ancestors_or_self(from).skip(1)),
            Axis::AncestorOrSelf => Box::new(self.ancestors_or_self(from)),
            Axis::FollowingSibling | Axis::PrecedingSibling if !has_siblings => Box::new(empty()),
            Axis::FollowingSibling => Box::new(run(row.end, self.row(row.parent).end)),
            Axis::PrecedingSibling => {
                Box::new(successors(row.previous, move |index| self.row(*index).previous).map(at))
            }
            Axis::Following => {
                Box::new((if is_inside { from.index + 1 } else { row.end }..self.row(self.root).end).map(at))
            }
            Axis::Preceding => Box::new((self.root..from.index).rev().map(at)),
        };
        let mut found = Vec::new();
        for node in nodes {
            if found.len() == most {
                break;
            }
            budget.step(1)?;
            // The ranges above pass over attributes, and that of `preceding` over ancestors.
            let is_on_axis =
                (axis == Axis::Attribute || node == from || self.kind(node) != NodeKind::Attribute)
                    && (axis != Axis::Preceding || self.row(node.index).end <= from.index);
            if is_on_axis && self.passes(node, test) {
                found.push(node);
            }
        }
        Ok(found)
    }

    pub fn passes(&self, node: NodeId, test: &NodeTest) -> bool {
        match test {
            NodeTest::Any => true,
            NodeTest::Never => false,
            NodeTest::Kind { kind, namespace, local, annotation } => {
                let (own_namespace, _, own_local) = self.name(node);
                self.kind(node) == *kind
                    && local.as_deref().is_none_or(|local| local == own_local)
                    && namespace.as_deref().is_none_or(|namespace| namespace == own_namespace)
                    && annotation.is_none_or(|(wanted, is_nillable)| {
                        self.annotation(node).derives_from(wanted) && (is_nillable || !self.is_nil(node))
                    })
            }
        }
    }
}
