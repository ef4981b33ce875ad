//! Moves the values on a tape into generated types, by recursive descent.
//!
//! Each child carries the leaf of the content model that it matched, and a group's leaves are a
//! range. So taking children while the next one's leaf is in range always succeeds.
//!
//! An unoptimised build gives each temporary its own room on the stack, and a value here can take
//! kilobytes. So the methods that recurse hold few copies, and generated code holds none for a
//! variant. A method for a field that can be empty notes a failure instead of returning it, which
//! also spares rustc a `?` for each such field. The element then fails when it ends.

mod aside;
mod scattered;

use std::ops::Range;

use self::scattered::Layout;
use super::reading::{Level, Read, Reading, Unread};
use super::scope::Scope;
use super::simple::Simple;
use super::visitor::Content;
use super::xsi::Spelling;
use crate::tape::{AttributeKind, Node, NodeKind, TapeAttribute};

/// Which attributes of an element its fields hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    None,
    Declared,
    All,
}

/// One element, with a position among its children.
pub struct Cursor<'t> {
    pub(super) reading: &'t Reading<'t>,
    pub(super) node: &'t Node,
    index: u32,
    level: Level,
    attributes: &'t [TapeAttribute],
    next: u32,
    /// The first leaf of the group being read, which numbers its own from 0.
    first_leaf: u32,
    layout: Layout,
    held: Held,
    pub(super) holds_type: bool,
    spelling: Option<Box<Spelling>>,
    /// The first failure that was not returned.
    failure: Option<Unread>,
}

impl<'t> Cursor<'t> {
    /// A cursor whose one child is the root.
    pub(super) fn above_root(reading: &'t Reading<'t>) -> Self {
        Self { next: 0, ..Self::new(reading, 0, Level::default()) }
    }

    #[inline]
    fn new(reading: &'t Reading<'t>, index: u32, level: Level) -> Self {
        let node = &reading.tape.nodes[index as usize];
        Self {
            reading,
            node,
            index,
            level,
            attributes: reading.tape.attributes_of(node),
            next: index + 1,
            first_leaf: 0,
            layout: Layout::InOrder,
            held: Held::Declared,
            holds_type: false,
            spelling: None,
            failure: None,
        }
    }

    #[inline]
    pub fn unfit<T>(&self) -> Read<T> {
        Err(Unread::Unfit(self.index))
    }

    #[inline]
    pub(super) fn scope(&self) -> Scope<'t> {
        self.reading.scopes.at(self.index)
    }

    #[inline]
    fn value<T: Simple>(&self, text: &str) -> Read<T> {
        T::read(text, &self.scope()).map_or_else(|| self.unfit(), Ok)
    }

    /// The attribute that is number `index` of the element's type.
    #[inline]
    pub fn attribute<T: Simple>(&self, index: u32) -> Read<T> {
        self.attribute_text(index).map_or_else(|| self.unfit(), |text| self.value(text))
    }

    #[inline]
    pub fn optional_attribute<T: Simple>(&mut self, index: u32) -> Option<T> {
        noted(self.value(self.attribute_text(index)?), &mut self.failure)
    }

    #[inline]
    fn attribute_text(&self, index: u32) -> Option<&'t str> {
        let found = self.attributes.iter().find(|attribute| attribute.kind == AttributeKind::Use(index))?;
        Some(self.reading.tape.str(found.value))
    }

    /// The element's simple content.
    #[inline]
    pub fn text<T: Simple>(&mut self) -> Read<T> {
        let text = self.reading.tape.str(self.node.text);
        let value = self.value(text)?;
        if self.node.defaulted || self.node.has_xsi_type || text.is_empty() {
            self.keep_spelling(&value, text);
        }
        Ok(value)
    }

    /// The run of mixed text that comes next, which may be empty.
    pub fn mixed_text(&mut self) -> String {
        let mut text = String::new();
        while let Some(node) = self.peek().filter(|node| node.kind == NodeKind::Text) {
            text.push_str(self.reading.tape.str(node.text));
            self.next += 1;
        }
        text
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<&'t Node> {
        (self.next < self.node.end).then(|| &self.reading.tape.nodes[self.next as usize])
    }

    /// The leaf of the next child within the group being read, or `None` for text.
    #[inline]
    pub fn leaf(&self) -> Option<u32> {
        let node = self.peek().filter(|node| node.kind != NodeKind::Text)?;
        node.leaf.checked_sub(self.first_leaf)
    }

    /// The declaration of the next child.
    pub fn declaration(&self) -> Option<u32> {
        match self.peek()?.kind {
            NodeKind::Declared(element) => Some(element.0),
            NodeKind::Undeclared(_) | NodeKind::Text => None,
        }
    }

    /// The element's type. The variant that it selects stands for its `xsi:type`, unless that
    /// only repeats the `declared` type.
    pub fn chosen_type(&mut self, declared: u32) -> u32 {
        self.holds_type = self.node.ty.0 != declared;
        self.node.ty.0
    }

    #[inline]
    fn is_next(&self, leaves: &Range<u32>) -> bool {
        self.leaf().is_some_and(|leaf| leaves.contains(&leaf))
    }

    /// Whether the next child is one of `leaves`, once those that other fields hold are passed over.
    #[inline]
    fn finds_ahead(&mut self, leaves: &Range<u32>) -> bool {
        self.is_next(leaves) || (self.layout != Layout::InOrder && self.pass_over_others(leaves))
    }

    /// The same for a field's first child, which in an `xs:all` may also lie behind.
    #[inline]
    fn finds(&mut self, leaves: &Range<u32>) -> bool {
        self.is_next(leaves) || (self.layout != Layout::InOrder && self.search(leaves))
    }

    #[inline]
    fn enter(&mut self) -> Read<Self> {
        let Some(node) = self.peek() else { return self.unfit() };
        let index = std::mem::replace(&mut self.next, node.end);
        match self.reading.descend(self.level) {
            Some(level) => Ok(Self::new(self.reading, index, level)),
            None => Err(Unread::TooDeep(index)),
        }
    }

    /// The next child, whatever its leaf.
    pub fn child<T: Content>(&mut self) -> Read<T> {
        let mut child = self.enter()?;
        let mut value = T::read(&mut child);
        child.finish();
        if let Some(failure) = child.failure {
            fail(&mut value, failure);
        }
        value
    }

    fn boxed_child<T: Content>(&mut self) -> Read<Box<T>> {
        self.child().map(Box::new)
    }

    pub fn one<T: Content>(&mut self, leaf: u32) -> Read<T> {
        if self.finds(&(leaf..leaf + 1)) { self.child() } else { self.unfit() }
    }

    pub fn one_boxed<T: Content>(&mut self, leaf: u32) -> Read<Box<T>> {
        if self.finds(&(leaf..leaf + 1)) { self.boxed_child() } else { self.unfit() }
    }

    #[inline]
    pub fn optional<T: Content>(&mut self, leaf: u32) -> Option<T> {
        if self.finds(&(leaf..leaf + 1)) { noted(self.child(), &mut self.failure) } else { None }
    }

    #[inline]
    pub fn optional_boxed<T: Content>(&mut self, leaf: u32) -> Option<Box<T>> {
        if self.finds(&(leaf..leaf + 1)) { noted(self.boxed_child(), &mut self.failure) } else { None }
    }

    pub fn many<T: Content>(&mut self, leaf: u32) -> Vec<T> {
        let count = self.run_length(leaf);
        let mut values = Vec::with_capacity(count);
        while values.len() < count && self.failure.is_none() {
            self.approach(leaf);
            push(&mut values, self.child(), &mut self.failure);
        }
        values
    }

    /// The `variant` that holds the next child.
    #[inline]
    pub fn child_as<T: Content, E>(&mut self, variant: fn(T) -> E) -> Read<E> {
        self.child().map(variant)
    }

    #[inline]
    pub fn boxed_child_as<T: Content, E>(&mut self, variant: fn(Box<T>) -> E) -> Read<E> {
        self.boxed_child().map(variant)
    }

    /// The `variant` that holds this whole element.
    #[inline]
    pub fn whole_as<T: Content, E>(&mut self, variant: fn(T) -> E) -> Read<E> {
        T::read(self).map(variant)
    }

    /// The `variant` that holds what `read` gives.
    #[inline]
    pub fn read_as<T, E>(&mut self, variant: fn(T) -> E, read: fn(&mut Self) -> Read<T>) -> Read<E> {
        read(self).map(variant)
    }

    /// How many of the next children are `leaf`, so that their `Vec` is allocated once.
    #[inline]
    fn run_length(&mut self, leaf: u32) -> usize {
        self.rewind();
        let (start, mut count) = (self.next, 0);
        while self.finds_ahead(&(leaf..leaf + 1)) {
            self.next = self.reading.tape.nodes[self.next as usize].end;
            count += 1;
        }
        self.next = start;
        count
    }

    pub fn group<T: Content>(&mut self, leaves: Range<u32>) -> Read<T> {
        self.finds(&leaves);
        self.first_leaf += leaves.start;
        let value = T::read(self);
        self.first_leaf -= leaves.start;
        value
    }

    pub fn optional_group<T: Content>(&mut self, leaves: Range<u32>) -> Option<T> {
        if self.finds(&leaves) { noted(self.group(leaves), &mut self.failure) } else { None }
    }

    pub fn groups<T: Content>(&mut self, leaves: Range<u32>) -> Vec<T> {
        self.rewind();
        self.repeat(leaves.clone(), |this| this.finds_ahead(&leaves))
    }

    /// Every child of a mixed element, text included.
    pub fn mixed<T: Content>(&mut self) -> Vec<T> {
        self.repeat(0..0, |this| this.peek().is_some())
    }

    fn repeat<T: Content>(&mut self, leaves: Range<u32>, more: impl Fn(&mut Self) -> bool) -> Vec<T> {
        let mut values = Vec::new();
        while self.failure.is_none() && more(self) {
            let start = self.next;
            push(&mut values, self.group(leaves.clone()), &mut self.failure);
            if self.next == start {
                self.failure.get_or_insert(Unread::Unfit(self.index));
            }
        }
        values
    }
}

/// The value, or else `None` with the failure noted.
#[inline]
fn noted<T>(read: Read<T>, failure: &mut Option<Unread>) -> Option<T> {
    match read {
        Ok(value) => Some(value),
        Err(unread) => {
            failure.get_or_insert(unread);
            None
        }
    }
}

#[inline]
fn push<T>(values: &mut Vec<T>, read: Read<T>, failure: &mut Option<Unread>) {
    match read {
        Ok(value) => values.push(value),
        Err(unread) => _ = failure.get_or_insert(unread),
    }
}

#[cold]
fn fail<T>(value: &mut Read<T>, failure: Unread) {
    *value = Err(failure);
}
