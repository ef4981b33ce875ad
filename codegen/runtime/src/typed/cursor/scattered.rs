//! Children that do not come in the order of their fields: those of an `xs:all`, and open content.

use std::ops::Range;

use super::{Cursor, noted};
use crate::schema::OPEN;
use crate::tape::Node;
use crate::typed::any::AnyElement;
use crate::typed::open_content::OpenElement;
use crate::typed::order::Order;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    InOrder,
    /// In order, with open content between them.
    Open,
    Free,
}

impl<'t> Cursor<'t> {
    /// The children that are not open content.
    fn declared_children(&self) -> impl Iterator<Item = &'t Node> + Clone + use<'t> {
        let (nodes, end) = (&self.reading.tape.nodes, self.node.end);
        let sibling = move |child: &&Node| (child.end < end).then(|| &nodes[child.end as usize]);
        std::iter::successors(self.peek(), sibling).filter(|child| child.leaf != OPEN)
    }

    /// Starts on an `xs:all`, whose members are called `names`.
    pub fn order(&mut self, names: &'static [&'static str]) -> Order {
        self.layout = Layout::Free;
        Order::of(self.declared_children().map(|child| child.leaf as usize), names)
    }

    /// Takes the open content. It is read before the other children, which then pass over it.
    pub fn open_content(&mut self) -> Vec<OpenElement> {
        let (start, declared) = (self.next, self.declared_children().count());
        let (mut children, mut passed) = (Vec::new(), 0);
        while let Some(child) = self.peek().filter(|_| self.failure.is_none()) {
            if child.leaf == OPEN {
                let before = (passed < declared).then_some(passed);
                let element = noted(self.child(), &mut self.failure);
                children.extend(element.map(|element| OpenElement { before, element }));
            } else {
                (self.next, passed) = (child.end, passed + 1);
            }
        }
        self.next = start;
        if self.layout == Layout::InOrder && !children.is_empty() {
            self.layout = Layout::Open;
        }
        children
    }

    /// The same for open content that comes after all the other children.
    pub fn open_suffix(&mut self) -> Vec<AnyElement> {
        self.open_content().into_iter().map(|child| child.element).collect()
    }

    /// In an `xs:all`, goes back to the first child.
    #[inline]
    pub(super) fn rewind(&mut self) {
        if self.layout == Layout::Free {
            self.next = self.index + 1;
        }
    }

    /// Moves on to a child for `leaf`, which is known to lie ahead.
    #[inline]
    pub(super) fn approach(&mut self, leaf: u32) {
        if self.layout != Layout::InOrder {
            self.pass_over_others(&(leaf..leaf + 1));
        }
    }

    pub(super) fn search(&mut self, leaves: &Range<u32>) -> bool {
        self.rewind();
        self.pass_over_others(leaves)
    }

    /// Says whether it has come to one of `leaves`.
    pub(super) fn pass_over_others(&mut self, leaves: &Range<u32>) -> bool {
        while let Some(child) = self.peek()
            && !self.is_next(leaves)
            && (self.layout == Layout::Free || child.leaf == OPEN)
        {
            self.next = child.end;
        }
        self.is_next(leaves)
    }
}
