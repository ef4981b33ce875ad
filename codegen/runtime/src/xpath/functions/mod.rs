//! The library of XQuery 1.0 and XPath 2.0 Functions and Operators, and how its arguments are read.

mod dates;
mod nodes;
mod numbers;
mod patterns;
mod sequences;
mod strings;
mod uris;

use std::sync::Arc;

use bigdecimal::{Signed, ToPrimitive};

pub(super) use self::patterns::LiteralPattern;
use super::atomic::{Atomic, Instant};
use super::axes::NodeId;
use super::error::{Error, Result, fail, type_error};
use super::eval::{Evaluator, Focus};
use super::item::{Item, Sequence};
use super::syntax::Expr;
use crate::finding::quoted;
use crate::value::Builtin;

const CODEPOINT_COLLATION: &str = "http://www.w3.org/2005/xpath-functions/collation/codepoint";

type Body = fn(&mut Call) -> Result<Sequence>;

#[derive(Debug)]
pub(super) struct Function {
    pub name: &'static str,
    /// The fewest and the most arguments.
    pub arity: (usize, usize),
    body: Body,
}

const fn function(name: &'static str, least: usize, most: usize, body: Body) -> Function {
    Function { name, arity: (least, most), body }
}

pub(super) fn all() -> impl Iterator<Item = &'static Function> {
    [dates::ALL, nodes::ALL, numbers::ALL, patterns::ALL, sequences::ALL, strings::ALL, uris::ALL]
        .into_iter()
        .flatten()
}

pub(super) fn find(name: &str) -> Option<&'static Function> {
    all().find(|function| function.name == name)
}

/// What the calls of one evaluation share.
#[derive(Default)]
pub(super) struct Memory {
    now: Option<Instant>,
    /// The latest pattern that was not a literal.
    pattern: Option<patterns::Computed>,
}

/// A call whose arguments have been evaluated. Each can be taken once.
struct Call<'c, 'a> {
    evaluator: &'c mut Evaluator<'a>,
    arguments: Vec<Sequence>,
    focus: Focus<'c>,
    pattern: &'c LiteralPattern,
}

pub(super) fn call(
    evaluator: &mut Evaluator,
    function: &Function,
    pattern: &LiteralPattern,
    operands: &[Expr],
    focus: Focus,
) -> Result<Sequence> {
    let mut arguments = Vec::with_capacity(operands.len());
    for operand in operands {
        arguments.push(evaluator.eval(operand, focus)?);
    }
    (function.body)(&mut Call { evaluator, arguments, focus, pattern }).map_err(|error| match error {
        Error::Dynamic(code, cause) => {
            Error::Dynamic(code, format!("in {}(), {cause}", function.name).into())
        }
        undecided => undecided,
    })
}

impl Call<'_, '_> {
    fn has(&self, index: usize) -> bool {
        index < self.arguments.len()
    }

    /// An argument, or the context item if it was left out.
    fn items(&mut self, index: usize) -> Result<Sequence> {
        match self.arguments.get_mut(index) {
            Some(argument) => Ok(std::mem::take(argument)),
            None => Ok(vec![self.focus.item()?.clone()]),
        }
    }

    fn item(&mut self, index: usize) -> Result<Option<Item>> {
        let mut items = self.items(index)?;
        match items.len() {
            0 | 1 => Ok(items.pop()),
            count => type_error(format!("argument {} takes one item, but got {count}", index + 1)),
        }
    }

    fn node(&mut self, index: usize) -> Result<Option<NodeId>> {
        match self.item(index)? {
            None => Ok(None),
            Some(Item::Node(node)) => Ok(Some(node)),
            Some(Item::Atomic(value)) => {
                type_error(format!("expected a node, but got an {}", value.type_name()))
            }
        }
    }

    fn values(&mut self, index: usize) -> Result<Vec<Atomic>> {
        let items = self.items(index)?;
        self.evaluator.atomize(items)
    }

    fn value(&mut self, index: usize) -> Result<Option<Atomic>> {
        let items = self.items(index)?;
        self.evaluator.atomize_one(items, "an argument")
    }

    fn optional(&mut self, index: usize, ty: Builtin) -> Result<Option<Atomic>> {
        self.value(index)?.map(|value| value.convert(ty)).transpose()
    }

    fn required(&mut self, index: usize, ty: Builtin) -> Result<Atomic> {
        present(self.optional(index, ty)?, index)
    }

    fn optional_text(&mut self, index: usize) -> Result<Option<Arc<str>>> {
        Ok(self.optional(index, Builtin::String)?.map(|value| value.to_text()))
    }

    /// A string, which is empty for the empty sequence.
    fn text(&mut self, index: usize) -> Result<Arc<str>> {
        Ok(self.optional_text(index)?.unwrap_or_default())
    }

    fn required_text(&mut self, index: usize) -> Result<Arc<str>> {
        present(self.optional_text(index)?, index)
    }

    fn texts(&mut self, index: usize) -> Result<Vec<Arc<str>>> {
        self.values(index)?.into_iter().map(|value| Ok(value.convert(Builtin::String)?.to_text())).collect()
    }

    /// The string value of any item.
    fn string_value(&mut self, index: usize) -> Result<Arc<str>> {
        match self.item(index)? {
            None => Ok(Arc::default()),
            Some(Item::Atomic(value)) => Ok(value.to_text()),
            Some(Item::Node(node)) => self.evaluator.view.text(node, &mut self.evaluator.budget),
        }
    }

    /// An integer, or the end of the range of `i64` that it lies past.
    fn integer(&mut self, index: usize) -> Result<i64> {
        let number = self.required(index, Builtin::Integer)?.to_decimal()?;
        Ok(number.to_i64().unwrap_or(if number.is_negative() { i64::MIN } else { i64::MAX }))
    }

    /// Which positions, from 1, the start and the length of `substring` or `subsequence` select.
    fn window(&mut self) -> Result<impl Fn(usize) -> bool + use<>> {
        let has_length = self.has(2);
        let mut rounded =
            |index| self.required(index, Builtin::Double).map(|n| numbers::round(n.to_real(Builtin::Double)));
        let start = rounded(1)?;
        let end = if has_length { start + rounded(2)? } else { f64::INFINITY };
        Ok(move |position: usize| (start..end).contains(&(position as f64)))
    }

    /// Checks the collation, if one is named.
    fn collation(&mut self, index: usize) -> Result<()> {
        match self.has(index).then(|| self.required_text(index)).transpose()? {
            Some(name) if &*name != CODEPOINT_COLLATION => {
                fail("FOCH0002", format!("{} is not the one collation, that of code points", quoted(&name)))
            }
            _ => Ok(()),
        }
    }

    /// Pays for a result before it is made.
    fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.evaluator.budget.hold(bytes)
    }
}

fn present<T>(value: Option<T>, index: usize) -> Result<T> {
    value.map_or_else(|| type_error(format!("argument {} cannot be empty", index + 1)), Ok)
}
