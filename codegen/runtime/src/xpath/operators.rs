//! The binary operators, on sequences.

use bigdecimal::{BigDecimal, ToPrimitive};

use super::atomic::{Atomic, Comparison, calculate, compare, compare_general};
use super::axes::NodeId;
use super::error::{Result, type_error};
use super::eval::{Evaluator, Focus, sort_nodes};
use super::item::{Item, Sequence, many, one, truth};
use super::syntax::{Expr, Operator};
use crate::value::Builtin;

impl Evaluator<'_> {
    /// Applies operators of one precedence from left to right.
    pub fn operate(&mut self, operators: &[Operator], operands: &[Expr], focus: Focus) -> Result<Sequence> {
        let held = self.budget.held;
        let mut left = self.eval(&operands[0], focus)?;
        for (operator, right) in operators.iter().zip(&operands[1..]) {
            left = match operator {
                Operator::Or if truth(&left)? => return one(true),
                Operator::And if !truth(&left)? => return one(false),
                _ => self.eval(right, focus).and_then(|right| self.apply(*operator, left, right))?,
            };
            self.settle(held, &left)?;
        }
        Ok(left)
    }

    fn apply(&mut self, operator: Operator, mut left: Sequence, mut right: Sequence) -> Result<Sequence> {
        match operator {
            Operator::Or | Operator::And => one(truth(&right)?),
            Operator::General(comparison) => one(self.any_pair(comparison, left, right)?),
            Operator::Value(comparison) => {
                let pair = self.pair(left, right, "a comparison such as `eq`")?;
                many(pair.map(|(left, right)| compare(comparison, &left, &right)).transpose()?)
            }
            Operator::Arithmetic(operation) => {
                let pair = self.pair(left, right, "each side of an arithmetic operator")?;
                many(pair.map(|(left, right)| calculate(operation, left, right)).transpose()?)
            }
            Operator::Range => match self.pair(left, right, "each side of `to`")? {
                Some((first, last)) => self.range(first, last),
                None => Ok(Vec::new()),
            },
            Operator::Node(order) => match (&nodes(&left)?[..], &nodes(&right)?[..]) {
                ([], _) | (_, []) => Ok(Vec::new()),
                ([left], [right]) => one(left.cmp(right) == order),
                _ => type_error("`is`, `<<` and `>>` take one node on each side"),
            },
            Operator::Union => {
                left.append(&mut right);
                nodes(&left)?;
                sort_nodes(&mut left);
                Ok(left)
            }
            Operator::Intersect | Operator::Except => {
                let (mut kept, mut others) = (nodes(&left)?, nodes(&right)?);
                others.sort_unstable();
                kept.retain(|node| others.binary_search(node).is_ok() == (operator == Operator::Intersect));
                let mut kept = kept.into_iter().map(Item::Node).collect();
                sort_nodes(&mut kept);
                Ok(kept)
            }
        }
    }

    fn pair(&mut self, left: Sequence, right: Sequence, user: &str) -> Result<Option<(Atomic, Atomic)>> {
        Ok(self.atomize_one(left, user)?.zip(self.atomize_one(right, user)?))
    }

    fn any_pair(&mut self, comparison: Comparison, left: Sequence, right: Sequence) -> Result<bool> {
        let (left, right) = (self.atomize(left)?, self.atomize(right)?);
        for left in &left {
            for right in &right {
                self.budget.scan(left.weight() + right.weight())?;
                if compare_general(comparison, left, right)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn range(&mut self, first: Atomic, last: Atomic) -> Result<Sequence> {
        let (first, last) = (first.convert(Builtin::Integer)?, last.convert(Builtin::Integer)?);
        let size = size_of::<Item>() + first.weight().max(last.weight());
        let (first, last) = (first.to_decimal()?, last.to_decimal()?);
        if first > last {
            return Ok(Vec::new());
        }
        let count = (last - &first).to_usize().unwrap_or(usize::MAX).saturating_add(1);
        self.budget.step(count)?;
        self.budget.hold(count.saturating_mul(size))?;
        many((0..count as u64).map(|offset| Atomic::integer(&first + BigDecimal::from(offset))))
    }
}

fn nodes(sequence: &[Item]) -> Result<Vec<NodeId>> {
    let node = |item: &Item| match item {
        Item::Node(node) => Ok(*node),
        Item::Atomic(value) => type_error(format!("an operator on nodes got an {}", value.type_name())),
    };
    sequence.iter().map(node).collect()
}
