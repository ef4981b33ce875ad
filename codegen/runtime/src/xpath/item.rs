//! Items and sequences: their values, their truth and their types.

use super::atomic::{Atomic, Value};
use super::axes::NodeId;
use super::error::{Result, fail, type_error};
use super::eval::Evaluator;
use super::syntax::{ItemType, SequenceType};
use super::tree::{NodeKind, Typed};
use crate::finding::printable;

#[derive(Clone, Debug)]
pub(super) enum Item {
    Node(NodeId),
    Atomic(Atomic),
}

pub(super) type Sequence = Vec<Item>;

impl Item {
    /// The bytes that it takes besides its place in a sequence.
    pub fn weight(&self) -> usize {
        if let Self::Atomic(atomic) = self { atomic.weight() } else { 0 }
    }
}

pub(super) fn one(value: impl Into<Atomic>) -> Result<Sequence> {
    Ok(vec![Item::Atomic(value.into())])
}

pub(super) fn many<T: Into<Atomic>>(values: impl IntoIterator<Item = T>) -> Result<Sequence> {
    Ok(values.into_iter().map(|value| Item::Atomic(value.into())).collect())
}

/// The effective boolean value.
pub(super) fn truth(sequence: &[Item]) -> Result<bool> {
    match sequence {
        [] => Ok(false),
        [Item::Node(_), ..] => Ok(true),
        [Item::Atomic(only)] => match &only.value {
            Value::Text(text) => Ok(!text.is_empty()),
            Value::Boolean(value) => Ok(*value),
            _ if only.is_numeric() => Ok(only.is_nonzero()),
            _ => fail("FORG0006", format!("an {} is neither true nor false", only.type_name())),
        },
        _ => fail("FORG0006", "a sequence of several values is neither true nor false"),
    }
}

impl Evaluator<'_> {
    /// Replaces each node by its typed value.
    pub fn atomize(&mut self, sequence: Sequence) -> Result<Vec<Atomic>> {
        let mut values = Vec::with_capacity(sequence.len());
        for item in sequence {
            match item {
                Item::Atomic(value) => values.push(value),
                Item::Node(node) => self.push_typed_value(node, &mut values)?,
            }
        }
        Ok(values)
    }

    fn push_typed_value(&mut self, node: NodeId, values: &mut Vec<Atomic>) -> Result<()> {
        match self.view.typed(node) {
            Typed::Nil => {}
            Typed::Absent => {
                let name = printable(self.view.name(node).2);
                return fail("FOTY0012", format!("<{name}> holds only elements, so it has no value"));
            }
            Typed::Untyped => {
                let text = self.view.text(node, &mut self.budget)?;
                self.budget.hold(text.len())?;
                let is_namespace = self.view.kind(node) == NodeKind::Namespace;
                values.push(if is_namespace { text.into() } else { Atomic::untyped(text) });
            }
            Typed::Values(lexicals) => {
                for lexical in lexicals {
                    self.budget.scan(lexical.text.len())?;
                    self.budget.hold(lexical.size())?;
                    values.push(Atomic::from_lexical(lexical)?);
                }
            }
        }
        Ok(())
    }

    /// The value of a sequence that may have at most one. `user` names what wants it.
    pub fn atomize_one(&mut self, sequence: Sequence, user: &str) -> Result<Option<Atomic>> {
        let mut values = self.atomize(sequence)?;
        match values.len() {
            0 | 1 => Ok(values.pop()),
            count => type_error(format!("{user} takes one value, but got {count}")),
        }
    }

    pub fn is_instance(&self, sequence: &[Item], ty: &SequenceType) -> bool {
        let fits = |item: &Item| match (item, &ty.item) {
            (_, ItemType::Any) => true,
            (Item::Node(node), ItemType::Node(test)) => self.view.passes(*node, test),
            (Item::Atomic(value), ItemType::Atomic(wanted)) => value.annotation().derives_from(*wanted),
            _ => false,
        };
        ty.count.contains(&sequence.len()) && sequence.iter().all(fits)
    }
}
