//! Stands in for `expressions` without the feature `xpath`, so that what needs it is never valid.

use super::children::always_refused;
use super::{Frame, Governor, Validator};
use crate::Options;
use crate::options::xpath_left_out;
use crate::tables::TypeId;
use crate::xml::{Fault, Reader};

pub(super) struct Expressions;

impl Expressions {
    pub fn new(_: &Options) -> Self {
        Self
    }
}

impl Validator<'_> {
    #[cold]
    pub(super) fn start_with_expressions(&mut self, reader: &Reader, governor: Governor, leaf: u32) {
        let (tables, Expressions) = (self.stack.tables, &self.expressions);
        if !tables.expressions.is_empty() {
            return self.report.add_fatal(Fault { span: reader.span(), finding: xpath_left_out() });
        }
        // An alternative without a test needs no XPath.
        let selected = match governor {
            Governor::Declaration(element) => tables[element].alternatives.first().map(|only| only.ty),
            _ => None,
        };
        if selected == Some(TypeId::ERROR) {
            self.report.add(reader.span(), || always_refused(reader));
        }
        self.open(reader, governor, leaf, selected);
    }

    pub(super) fn hold_text(&mut self, _: &str) {}

    pub(super) fn end_with_expressions(&mut self, _: &Reader, _: &Frame, _: usize) {}
}
