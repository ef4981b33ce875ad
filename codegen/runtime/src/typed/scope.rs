//! The prefixes in force at a node of a tape.

use std::cell::OnceCell;

use crate::tape::{Binding, Tape};
use crate::value::Context;

/// The bindings of a tape, indexed on first use: most documents never need them.
pub(super) struct Scopes<'t> {
    tape: &'t Tape,
    by_prefix: OnceCell<Vec<Entry>>,
    by_namespace: OnceCell<Vec<Binding>>,
    /// Why the first value that did not fit its Rust type did not.
    pub misfit: OnceCell<String>,
}

struct Entry {
    binding: Binding,
    /// The entry for the same prefix that this one hides.
    hidden: Option<usize>,
}

impl<'t> Scopes<'t> {
    pub fn new(tape: &'t Tape) -> Self {
        Self { tape, by_prefix: OnceCell::new(), by_namespace: OnceCell::new(), misfit: OnceCell::new() }
    }

    pub fn at(&self, node: u32) -> Scope<'_> {
        Scope { scopes: self, node }
    }

    /// The first prefix that the document gives `namespace`.
    pub fn prefix_of(&self, namespace: &str) -> Option<&str> {
        let tape = self.tape;
        if let Some(prefix) = tape.around.as_ref().and_then(|around| around.prefix_of(namespace)) {
            return Some(prefix);
        }
        let sorted = self.by_namespace.get_or_init(|| {
            let mut bindings = tape.bindings.clone();
            bindings.retain(|binding| !tape.str(binding.prefix).is_empty());
            bindings.sort_by_key(|binding| tape.str(binding.namespace));
            bindings
        });
        let first = sorted.get(sorted.partition_point(|binding| tape.str(binding.namespace) < namespace))?;
        (tape.str(first.namespace) == namespace).then(|| tape.str(first.prefix))
    }

    fn index(&self) -> Vec<Entry> {
        let mut bindings = self.tape.bindings.clone();
        bindings.sort_by_key(|binding| self.tape.str(binding.prefix));
        let mut entries = Vec::with_capacity(bindings.len());
        for binding in bindings {
            let hidden = self.in_force(&entries, self.tape.str(binding.prefix), binding.node);
            entries.push(Entry { binding, hidden });
        }
        entries
    }

    /// The innermost binding around `node`, given the entries up to the last that could be it.
    fn in_force(&self, entries: &[Entry], prefix: &str, node: u32) -> Option<usize> {
        let last =
            entries.len().checked_sub(1).filter(|&at| self.tape.str(entries[at].binding.prefix) == prefix);
        std::iter::successors(last, |&at| entries[at].hidden)
            .find(|&at| node < self.tape.nodes[entries[at].binding.node as usize].end)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scope<'s> {
    scopes: &'s Scopes<'s>,
    node: u32,
}

impl Context for Scope<'_> {
    fn namespace(&self, prefix: &str) -> Option<&str> {
        let tape = self.scopes.tape;
        let entries = self.scopes.by_prefix.get_or_init(|| self.scopes.index());
        let before =
            entries.partition_point(|e| (tape.str(e.binding.prefix), e.binding.node) <= (prefix, self.node));
        match self.scopes.in_force(&entries[..before], prefix, self.node) {
            Some(found) => Some(tape.str(entries[found].binding.namespace)),
            None => tape.around.as_ref()?.resolve(prefix),
        }
    }

    /// The validator has already looked.
    fn is_unparsed_entity(&self, _: &str) -> bool {
        true
    }

    fn note_misfit(&self, reason: &dyn std::fmt::Display) {
        self.scopes.misfit.get_or_init(|| reason.to_string());
    }
}
