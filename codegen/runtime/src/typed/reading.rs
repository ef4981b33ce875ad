//! What all the cursors on one tape share.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::embedded::Embedded;
use super::own_prefixes::OwnPrefixes;
use super::scope::Scopes;
use super::xsi::Note;
use crate::Finding;
use crate::tape::{Node, NodeKind, Tape};
use crate::xml::Prolog;

/// The stack that reading may use for each level that the `depth` limit allows. The default total
/// of 1.5 MiB fits a thread of the standard 2 MiB.
const STACK_PER_LEVEL: usize = 6 << 10;

/// Why the valid element with this index was not read.
#[derive(Clone, Copy, Debug)]
pub enum Unread {
    /// Its Rust type cannot hold it, which only a type of another crate should bring about.
    Unfit(u32),
    TooDeep(u32),
}

pub type Read<T> = Result<T, Unread>;

impl Unread {
    pub(super) fn into_finding(self, reading: &Reading<'_>) -> (u32, Finding) {
        match self {
            Self::Unfit(node) if let Some(reason) = reading.scopes.misfit.get() => {
                let help = "the value is valid: to read it, choose another type in the setting `datatypes`";
                (node, Finding::error("unfit-value", reason).with_help(help))
            }
            Self::Unfit(node) => {
                let finding =
                    Finding::error("unsupported", "this element is valid, but its Rust type cannot hold it");
                (
                    node,
                    finding.with_help("if the code was generated from this schema, report a bug in xsdkit"),
                )
            }
            Self::TooDeep(node) => {
                let finding = Finding::error("limit", "elements this large nest too deep for the stack");
                (
                    node,
                    finding
                        .with_help("if the input is trusted, raise the limit `depth` and use a larger stack"),
                )
            }
        }
    }
}

/// How far down an element is.
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    depth: usize,
    stack_used: usize,
}

pub(super) struct Reading<'t> {
    pub tape: &'t Tape,
    pub schema: &'static Embedded,
    pub scopes: Scopes<'t>,
    /// What no field had room for, by node, until the root around it takes it.
    pub notes: RefCell<Vec<(u32, Note)>>,
    /// For the root to keep.
    pub prefixes: Option<Arc<OwnPrefixes>>,
    pub prolog: Cell<Option<Box<Prolog>>>,
    /// The namespaces that values hold, by their addresses on the tape.
    shared: RefCell<foldhash::HashMap<(usize, usize), Arc<str>>>,
    depth_limit: usize,
    stack_start: usize,
}

#[inline]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

impl<'t> Reading<'t> {
    pub fn new(tape: &'t Tape, schema: &'static Embedded, depth_limit: usize) -> Self {
        let (scopes, notes) = (Scopes::new(tape), RefCell::default());
        Self {
            tape,
            schema,
            scopes,
            notes,
            prefixes: None,
            prolog: Cell::new(None),
            shared: RefCell::default(),
            depth_limit,
            stack_start: stack_position(),
        }
    }

    /// The level below `outer`, if the stack has room for it to cost as much again. A limit on
    /// depth alone does not bound the stack, as a type can be of any size.
    #[inline]
    pub fn descend(&self, outer: Level) -> Option<Level> {
        let used = self.stack_start.abs_diff(stack_position());
        let expected = used + used.saturating_sub(outer.stack_used);
        let level = Level { depth: outer.depth + 1, stack_used: used };
        (expected / STACK_PER_LEVEL <= self.depth_limit.max(level.depth)).then_some(level)
    }

    /// One copy of a namespace of the tape, however many values hold it.
    pub fn share(&self, namespace: &str) -> Arc<str> {
        let key = (namespace.as_ptr().addr(), namespace.len());
        Arc::clone(self.shared.borrow_mut().entry(key).or_insert_with(|| namespace.into()))
    }

    /// The namespace and local name of an element.
    pub fn name(&self, node: &Node) -> (&str, &str) {
        match node.kind {
            NodeKind::Declared(element) => self.schema.expand(&self.schema.tables()[element].name),
            NodeKind::Undeclared(name) => self.undeclared(name),
            NodeKind::Text => ("", ""),
        }
    }

    pub fn undeclared(&self, name: u32) -> (&str, &str) {
        let (namespace, local) = self.tape.names[name as usize];
        (self.tape.str(namespace), self.tape.str(local))
    }
}
