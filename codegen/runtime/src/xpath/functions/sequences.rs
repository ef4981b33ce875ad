//! Functions on sequences, on truth values and on the focus.

use foldhash::HashMap;

use super::{Call, Function, function, present};
use crate::finding::quoted;
use crate::value::Builtin;
use crate::xpath::atomic::{Atomic, Value, common_type, decimal, is_same};
use crate::xpath::axes::NodeId;
use crate::xpath::error::{Result, fail};
use crate::xpath::eval::Evaluator;
use crate::xpath::item::{Item, Sequence, many, one, truth};
use crate::xpath::one_line;
use crate::xpath::syntax::{Axis, NodeTest};
use crate::xpath::tree::{NodeKind, Typed};

pub(super) const ALL: &[Function] = &[
    function("true", 0, 0, |_| one(true)),
    function("false", 0, 0, |_| one(false)),
    function("boolean", 1, 1, |call| one(truth(&call.items(0)?)?)),
    function("not", 1, 1, |call| one(!truth(&call.items(0)?)?)),
    function("position", 0, 0, |call| call.focus.item().and_then(|_| one(call.focus.position))),
    function("last", 0, 0, |call| call.focus.item().and_then(|_| one(call.focus.size))),
    function("count", 1, 1, |call| one(call.items(0)?.len())),
    function("empty", 1, 1, |call| one(call.items(0)?.is_empty())),
    function("exists", 1, 1, |call| one(!call.items(0)?.is_empty())),
    function("zero-or-one", 1, 1, |call| counted(call, "FORG0003", 0, 1)),
    function("one-or-more", 1, 1, |call| counted(call, "FORG0004", 1, usize::MAX)),
    function("exactly-one", 1, 1, |call| counted(call, "FORG0005", 1, 1)),
    function("unordered", 1, 1, |call| call.items(0)),
    function("trace", 2, 2, |call| call.required_text(1).and_then(|_| call.items(0))),
    function("error", 0, 3, error),
    function("reverse", 1, 1, |call| Ok(call.items(0)?.into_iter().rev().collect())),
    function("insert-before", 3, 3, |call| {
        let mut items = call.items(0)?;
        let index = call.integer(1)?.clamp(1, items.len() as i64 + 1) as usize - 1;
        items.splice(index..index, call.items(2)?);
        Ok(items)
    }),
    function("remove", 2, 2, |call| {
        let removed = call.integer(1)?;
        keep(call, |position| position as i64 != removed)
    }),
    function("subsequence", 2, 3, |call| call.window().and_then(|is_inside| keep(call, is_inside))),
    function("index-of", 2, 3, index_of),
    function("distinct-values", 1, 2, distinct_values),
    function("deep-equal", 2, 3, deep_equal),
];

fn counted(call: &mut Call, code: &'static str, least: usize, most: usize) -> Result<Sequence> {
    let items = call.items(0)?;
    match (least..=most).contains(&items.len()) {
        true => Ok(items),
        false => fail(code, format!("the sequence has {} items", items.len())),
    }
}

fn keep(call: &mut Call, is_kept: impl Fn(usize) -> bool) -> Result<Sequence> {
    Ok(call
        .items(0)?
        .into_iter()
        .zip(1..)
        .filter(|(_, position)| is_kept(*position))
        .map(|(item, _)| item)
        .collect())
}

fn error(call: &mut Call) -> Result<Sequence> {
    let name = if call.has(0) { call.optional(0, Builtin::QName)? } else { None };
    let name = name.map_or_else(|| "an error".to_owned(), |name| quoted(&name.to_text()));
    let description =
        if call.has(1) { format!(": {}", one_line(&call.required_text(1)?)) } else { String::new() };
    fail("FOER0000", format!("the schema raises {name}{description}"))
}

fn index_of(call: &mut Call) -> Result<Sequence> {
    call.collation(2)?;
    let (values, wanted) = (call.values(0)?, present(call.value(1)?, 1)?);
    if wanted.is_numeric() {
        call.evaluator.budget.scan(values.len().saturating_mul(wanted.weight()))?;
    }
    let found = values.iter().zip(1_usize..).filter(|(value, _)| is_same(value, &wanted) && !wanted.is_nan());
    many(found.map(|(_, position)| position))
}

fn distinct_values(call: &mut Call) -> Result<Sequence> {
    call.collation(1)?;
    let values = call.values(0)?;
    // Equal numbers share a key only in the coarsest precision that any of them is compared in.
    let has_float = values.iter().any(|value| value.ty == Builtin::Float);
    let widest = values.iter().map(|value| value.ty).fold(Builtin::Decimal, common_type);
    let key = |value: &Atomic| match &value.value {
        _ if value.is_numeric() && has_float => {
            (value.to_real(Builtin::Float) as f32 + 0.0).to_string().into()
        }
        _ if value.is_numeric() && widest == Builtin::Double => {
            (value.to_real(widest) + 0.0).to_string().into()
        }
        Value::Instant(instant) => decimal::spell(&instant.utc()).into(),
        Value::Duration(duration) => duration.spell(Builtin::Duration).into(),
        Value::Name(name) => name.local.as_ref().into(),
        _ => value.to_text(),
    };
    let (mut kept, mut alike) = (Vec::<Atomic>::new(), HashMap::<_, Vec<usize>>::default());
    for value in values {
        let others = alike.entry(key(&value)).or_default();
        call.evaluator.budget.step(others.len())?;
        call.evaluator.budget.scan(others.len().saturating_mul(value.weight()))?;
        if !others.iter().any(|other| is_same(&kept[*other], &value)) {
            others.push(kept.len());
            kept.push(value);
        }
    }
    many(kept)
}

fn deep_equal(call: &mut Call) -> Result<Sequence> {
    call.collation(2)?;
    let (left, right) = (call.items(0)?, call.items(1)?);
    let mut pending = Vec::new();
    let mut is_equal = left.len() == right.len()
        && left.iter().zip(&right).all(|pair| match pair {
            (Item::Atomic(left), Item::Atomic(right)) => is_same(left, right),
            (Item::Node(left), Item::Node(right)) => {
                pending.push((*left, *right));
                true
            }
            _ => false,
        });
    let held = call.evaluator.budget.held;
    while is_equal && let Some((left, right)) = pending.pop() {
        is_equal = are_alike(call.evaluator, left, right, &mut pending)?;
        call.evaluator.budget.held = held;
    }
    one(is_equal)
}

/// Compares two nodes, and leaves their attributes and children in `pending`.
fn are_alike(
    evaluator: &mut Evaluator,
    left: NodeId,
    right: NodeId,
    pending: &mut Vec<(NodeId, NodeId)>,
) -> Result<bool> {
    let view = evaluator.view;
    let name = |node: &NodeId| (view.name(*node).2, view.name(*node).0);
    let is_simple = |node| {
        view.kind(node) != NodeKind::Element
            || matches!(view.typed(node), Typed::Values(values) if !values.is_empty())
    };
    evaluator.budget.scan(name(&left).0.len() + name(&left).1.len())?;
    if (view.kind(left), name(&left), is_simple(left)) != (view.kind(right), name(&right), is_simple(right)) {
        return Ok(false);
    }
    for axis in [Axis::Attribute, Axis::Child] {
        if axis == Axis::Child && is_simple(left) {
            let (left, right) =
                (evaluator.atomize(vec![Item::Node(left)])?, evaluator.atomize(vec![Item::Node(right)])?);
            return Ok(left.len() == right.len()
                && left.iter().zip(&right).all(|(left, right)| is_same(left, right)));
        }
        let mut select = |node| view.select(node, axis, &NodeTest::Any, usize::MAX, &mut evaluator.budget);
        let (mut left, mut right) = (select(left)?, select(right)?);
        if left.len() != right.len() {
            return Ok(false);
        }
        if axis == Axis::Attribute {
            left.sort_by_key(name);
            right.sort_by_key(name);
        }
        pending.extend(left.into_iter().zip(right));
    }
    Ok(true)
}
