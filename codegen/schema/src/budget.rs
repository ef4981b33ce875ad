//! Bounds on what a schema may expand to. A few lines of XSD can stand for millions of particles.

use std::cell::Cell;

use xsdkit_runtime::diagnostics::limit_reached;

use crate::{Finding, Limits};

/// How deep groups may nest, and how long a chain of definitions may be.
pub(crate) const DEEPEST: usize = 200;
/// How many particles a content model, or member types a union, may have once expanded.
pub(crate) const LARGEST: usize = 100_000;

/// The finding for a bound that no option raises.
pub(crate) fn past_bound(what: &str, bound: usize) -> Finding {
    Finding::error("limit", format!("{what} is past the limit of {bound}"))
}

/// The steps left for work that can outgrow the schema's text, such as inheriting and comparing.
pub(crate) struct Budget {
    left: Cell<usize>,
    schema_size: usize,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        Self { left: Cell::new(limits.schema_size / 8 + 1), schema_size: limits.schema_size }
    }

    /// Takes `steps`, and says whether the work may go on.
    pub fn spend(&self, steps: usize) -> bool {
        self.left.set(self.left.get().saturating_sub(steps));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    pub fn finding(&self) -> Finding {
        let what = "the size of the schema, with its groups and derivations expanded,";
        limit_reached(what, "schema_size", self.schema_size)
    }
}
