//! The `assertion` facet, and the typed values that expressions see.

use super::Context;
use super::checker::{Checker, Fault, Form, first_member};
use super::whitespace::items;
use crate::finding::quoted;
use crate::options::limit_reached;
use crate::tables::{ExpressionId, Tables};
use crate::xpath::{Input, Lexical, Program, Role};
use crate::{Finding, Limits};

/// Those of one simple type.
#[derive(Debug)]
pub(super) struct Assertions {
    programs: Vec<Program>,
    limits: Limits,
}

impl Assertions {
    pub fn new(tables: &Tables, ids: &[ExpressionId], limits: &Limits) -> Self {
        let programs = ids.iter().map(|id| Program::new(&tables[*id], Role::Facet, limits)).collect();
        Self { programs, limits: limits.clone() }
    }

    /// `actual` is the atomic or list type that the value has.
    pub fn examine(&self, actual: &Checker, text: &str, context: &dyn Context) -> Result<(), Fault<'_>> {
        let value = actual.typed_value(text, context, &self.limits).map_err(Fault::Limit)?;
        let input = Input { value: &value, ..Input::default() };
        for (index, program) in self.programs.iter().enumerate() {
            if !program.holds(input, &self.limits).map_err(Fault::Limit)? {
                return Err(Fault::Assertion(self, index));
            }
        }
        Ok(())
    }

    pub fn failure(&self, index: usize, checker: &Checker, text: &str, context: &dyn Context) -> Finding {
        let value = checker.typed_value(text, context, &self.limits).unwrap_or_default();
        self.programs[index].failure(&quoted(text), Input { value: &value, ..Input::default() }, &self.limits)
    }

    /// The expressions, as messages show them.
    pub fn describe(&self) -> String {
        self.programs.iter().map(Program::text).collect::<Vec<_>>().join(" and ")
    }
}

impl Checker {
    /// The atomic values of a valid and normalised text, unless they would take too much memory.
    pub(crate) fn typed_value(
        &self,
        text: &str,
        context: &dyn Context,
        limits: &Limits,
    ) -> Result<Box<[Lexical]>, Finding> {
        let is_atomic = matches!(self.form, Form::Atomic { .. });
        if !is_atomic && items(text).count().saturating_mul(size_of::<Lexical>()) > limits.xpath_memory {
            let what = "the memory for the items of this list";
            return Err(limit_reached(what, "xpath_memory", limits.xpath_memory));
        }
        let mut values = Vec::new();
        self.push_values(text, context, &mut values);
        Ok(values.into())
    }

    fn push_values(&self, text: &str, context: &dyn Context, values: &mut Vec<Lexical>) {
        match &self.form {
            Form::Atomic { builtin, .. } => values.push(Lexical::new(*builtin, text, context)),
            Form::List(item) => items(text).for_each(|word| item.push_values(word, context, values)),
            Form::Union(members) if let Ok((_, actual)) = first_member(members, text, context) => {
                actual.push_values(actual.normalize(text, &mut String::new()), context, values);
            }
            _ => {}
        }
    }
}
