//! Evaluates an expression by walking its tree.

use super::atomic::{Atomic, Value, cast};
use super::axes::View;
use super::error::{Budget, Error, Result, fail, type_error};
use super::functions::{self, Memory};
use super::item::{Item, Sequence, many, one, truth};
use super::syntax::{Axis, Expr, Kind, NodeTest, prefixes};
use crate::Limits;
use crate::tables::Expression;
use crate::value::Builtin;

/// The context item, with its position from 1 and the size of its sequence.
#[derive(Clone, Copy)]
pub(super) struct Focus<'f> {
    pub item: Option<&'f Item>,
    pub position: usize,
    pub size: usize,
}

impl<'f> Focus<'f> {
    pub fn on(item: Option<&'f Item>) -> Self {
        Self { item, position: 1, size: 1 }
    }

    pub fn item(&self) -> Result<&'f Item> {
        match self.item {
            Some(item) => Ok(item),
            None => fail("XPDY0002", "the assertion of a simple type has no context item: use $value"),
        }
    }

    fn each(items: &'f [Item]) -> impl Iterator<Item = Self> {
        items.iter().zip(1..).map(|(item, position)| Self { item: Some(item), position, size: items.len() })
    }
}

pub(super) struct Evaluator<'a> {
    pub source: &'a Expression,
    pub view: View<'a>,
    pub budget: Budget<'a>,
    /// The values of the variables that `for`, `some` and `every` have bound, outermost first.
    pub variables: Vec<Item>,
    pub memory: Memory,
}

impl<'a> Evaluator<'a> {
    pub fn new(source: &'a Expression, view: View<'a>, limits: &'a Limits) -> Self {
        Self { source, view, budget: Budget::new(limits), variables: Vec::new(), memory: Memory::default() }
    }

    /// The truth of a whole expression.
    pub fn test(&mut self, expr: &Expr) -> Result<bool> {
        self.holds(expr, Focus::on(self.view.root().map(Item::Node).as_ref()))
    }

    pub fn holds(&mut self, expr: &Expr, focus: Focus) -> Result<bool> {
        let held = self.budget.held;
        let holds = truth(&self.eval(expr, focus)?);
        self.budget.held = held;
        holds
    }

    /// The result is paid for by its size. That covers any work on it that is linear.
    pub fn eval(&mut self, expr: &Expr, focus: Focus) -> Result<Sequence> {
        let held = self.budget.held;
        let result = self.dispatch(expr, focus)?;
        self.settle(held, &result)?;
        Ok(result)
    }

    /// Of all that was made since `held` bytes were in use, only `result` is still alive.
    pub fn settle(&mut self, held: usize, result: &[Item]) -> Result<()> {
        let weight: usize = result.iter().map(Item::weight).sum();
        self.budget.held = held;
        self.budget.hold(weight + size_of_val(result))?;
        self.budget.step(result.len())?;
        self.budget.scan(weight)
    }

    fn dispatch(&mut self, expr: &Expr, focus: Focus) -> Result<Sequence> {
        let operands = &expr.operands[..];
        match &expr.kind {
            Kind::Literal(value) => one(Atomic::clone(value)),
            Kind::Value => self.value(),
            Kind::Variable(index) => Ok(vec![self.variables[*index].clone()]),
            Kind::Context => focus.item().map(|item| vec![item.clone()]),
            Kind::Root => root(focus),
            Kind::Sequence => self.concatenate(operands, focus),
            Kind::For => self.repeat(operands, focus),
            Kind::Quantified { every, .. } => {
                self.witness(operands, !every, focus).and_then(|found| one(found.is_some() != *every))
            }
            Kind::If => self.branch(operands, focus).and_then(|branch| self.eval(branch, focus)),
            Kind::Operators(operators) => self.operate(operators, operands, focus),
            Kind::Sign { negate } => self.sign(*negate, &operands[0], focus),
            Kind::InstanceOf(ty) => {
                self.eval(&operands[0], focus).and_then(|value| one(self.is_instance(&value, ty)))
            }
            Kind::Treat(ty) => {
                self.eval(&operands[0], focus).and_then(|value| match self.is_instance(&value, ty) {
                    true => Ok(value),
                    false => fail("XPDY0050", "the value does not have the type that `treat as` names"),
                })
            }
            Kind::Cast { target, optional, is_test } => {
                self.cast(&operands[0], *target, *optional, *is_test, focus)
            }
            Kind::Path => self.path(operands, focus),
            Kind::Step(axis, test) => self.step(*axis, test, operands, focus),
            Kind::Filter => {
                self.eval(&operands[0], focus).and_then(|items| self.filter(items, &operands[1..]))
            }
            Kind::Call(function, pattern) => functions::call(self, function, pattern, operands, focus),
        }
    }

    fn value(&mut self) -> Result<Sequence> {
        self.budget.scan(self.view.input.value.iter().map(|lexical| lexical.text.len()).sum())?;
        self.view.input.value.iter().map(|lexical| Atomic::from_lexical(lexical).map(Item::Atomic)).collect()
    }

    fn concatenate(&mut self, operands: &[Expr], focus: Focus) -> Result<Sequence> {
        let mut all = Vec::new();
        for operand in operands {
            all.append(&mut self.eval(operand, focus)?);
        }
        Ok(all)
    }

    /// Runs `body` with one more variable.
    pub fn binding<T>(&mut self, item: Item, body: impl FnOnce(&mut Self) -> T) -> T {
        self.variables.push(item);
        let result = body(self);
        self.variables.pop();
        result
    }

    fn repeat(&mut self, operands: &[Expr], focus: Focus) -> Result<Sequence> {
        let mut all = Vec::new();
        for item in self.eval(&operands[0], focus)? {
            all.append(&mut self.binding(item, |this| this.eval(&operands[1], focus))?);
        }
        Ok(all)
    }

    /// The first item of a quantifier for which its test gives `wanted`.
    pub fn witness(&mut self, operands: &[Expr], wanted: bool, focus: Focus) -> Result<Option<Item>> {
        for item in self.eval(&operands[0], focus)? {
            if self.binding(item.clone(), |this| this.holds(&operands[1], focus))? == wanted {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    /// The branch that a chain of `if` takes.
    fn branch<'e>(&mut self, operands: &'e [Expr], focus: Focus) -> Result<&'e Expr> {
        for pair in operands.chunks_exact(2) {
            if self.holds(&pair[0], focus)? {
                return Ok(&pair[1]);
            }
        }
        Ok(&operands[operands.len() - 1])
    }

    fn cast(
        &mut self,
        operand: &Expr,
        target: Builtin,
        optional: bool,
        is_test: bool,
        focus: Focus,
    ) -> Result<Sequence> {
        let value = self.eval(operand, focus)?;
        let result = match (&self.atomize(value)?[..], &operand.kind) {
            ([], _) if optional => Ok(Vec::new()),
            // Only a literal has prefixes to go by.
            ([Atomic { value: Value::Text(text), .. }], Kind::Literal(_)) if target == Builtin::QName => {
                self.literal_name(text).and_then(one)
            }
            ([only], _) => cast(only, target).and_then(one),
            (values, _) => type_error(format!("a cast takes one value, but got {}", values.len())),
        };
        match result {
            Ok(_) if is_test => one(true),
            Err(Error::Dynamic(..)) if is_test => one(false),
            result => result,
        }
    }

    fn literal_name(&mut self, text: &str) -> Result<Atomic> {
        self.budget.step(self.source.bindings.len())?;
        Atomic::resolve_name(text.trim_ascii(), "FORG0001", |prefix| match prefix {
            "" => Some(&self.source.default_namespace),
            _ => prefixes(self.source).find(|(bound, _)| *bound == prefix).map(|(_, namespace)| namespace),
        })
    }

    fn path(&mut self, steps: &[Expr], focus: Focus) -> Result<Sequence> {
        let held = self.budget.held;
        let mut current = self.eval(&steps[0], focus)?;
        for step in &steps[1..] {
            if current.iter().any(|item| matches!(item, Item::Atomic(_))) {
                return fail("XPTY0019", "what stands before a / must give nodes, but gave a value");
            }
            let mut next = Vec::new();
            for focus in Focus::each(&current) {
                next.append(&mut self.eval(step, focus)?);
            }
            match next.iter().filter(|item| matches!(item, Item::Node(_))).count() {
                0 => {}
                nodes if nodes == next.len() => sort_nodes(&mut next),
                _ => return fail("XPTY0018", "the last step of a path gave both nodes and values"),
            }
            self.settle(held, &next)?;
            current = next;
        }
        Ok(current)
    }

    fn step(&mut self, axis: Axis, test: &NodeTest, predicates: &[Expr], focus: Focus) -> Result<Sequence> {
        let Item::Node(from) = focus.item()? else {
            return fail("XPTY0020", "a step of a path starts from a value, but needs a node");
        };
        // Without this, `following-sibling::*[1]` for each child would take quadratic time.
        let most = match predicates.first().map(|predicate| &predicate.kind) {
            Some(Kind::Literal(position)) => position.to_index().unwrap_or(usize::MAX),
            _ => usize::MAX,
        };
        let nodes = self.view.select(*from, axis, test, most, &mut self.budget)?;
        self.budget.hold(nodes.len() * size_of::<Item>())?;
        let mut items = self.filter(nodes.into_iter().map(Item::Node).collect(), predicates)?;
        if axis.is_reverse() {
            items.reverse();
        }
        Ok(items)
    }

    fn filter(&mut self, mut items: Sequence, predicates: &[Expr]) -> Result<Sequence> {
        for predicate in predicates {
            let (held, mut kept) = (self.budget.held, Vec::new());
            self.budget.step(1)?;
            for focus in Focus::each(&items) {
                let passes = match &self.eval(predicate, focus)?[..] {
                    [Item::Atomic(number)] if number.is_numeric() => {
                        number.to_index() == Some(focus.position)
                    }
                    other => truth(other)?,
                };
                self.budget.held = held;
                kept.extend(focus.item.filter(|_| passes).cloned());
            }
            items = kept;
        }
        Ok(items)
    }

    fn sign(&mut self, negate: bool, operand: &Expr, focus: Focus) -> Result<Sequence> {
        let value = self.eval(operand, focus)?;
        let number = self.atomize_one(value, "a sign")?.map(Atomic::into_number).transpose()?;
        many(number.map(|number| if negate { number.negated() } else { number }))
    }
}

fn root(focus: Focus) -> Result<Sequence> {
    focus.item()?;
    fail("XPDY0050", "a path cannot start with / or //, since the element is seen without its document")
}

/// Into document order, and each once.
pub(super) fn sort_nodes(nodes: &mut Sequence) {
    let id = |item: &Item| if let Item::Node(node) = item { Some(*node) } else { None };
    nodes.sort_by_key(id);
    nodes.dedup_by_key(|item| id(item));
}
