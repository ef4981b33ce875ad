//! The values that a failed assertion saw.

use super::atomic::{Atomic, Value};
use super::eval::{Evaluator, Focus};
use super::item::Item;
use super::one_line;
use super::syntax::{Expr, Kind};
use super::tree::{NodeKind, Typed};
use crate::finding::{printable, quoted};

const MOST_PARTS: usize = 8;
const MOST_ITEMS: usize = 5;
/// The results of these say more than their arguments.
const SUMMARIES: [&str; 6] = ["count", "sum", "avg", "min", "max", "string-length"];

/// Each path and variable of an expression with its value, such as `@min = 5`.
pub(super) fn values_seen(evaluator: &mut Evaluator, expr: &Expr) -> Vec<String> {
    let (root, mut seen) = (evaluator.view.root().map(Item::Node), Vec::new());
    visit(evaluator, expr, Focus::on(root.as_ref()), &mut seen);
    seen
}

fn visit(evaluator: &mut Evaluator, expr: &Expr, focus: Focus, seen: &mut Vec<String>) {
    let operands = &expr.operands[..];
    match &expr.kind {
        _ if seen.len() == MOST_PARTS => {}
        Kind::Value | Kind::Variable(_) | Kind::Context | Kind::Path | Kind::Step(..) | Kind::Filter => {
            note(evaluator, expr, focus, seen);
        }
        Kind::Call(function, _)
            if SUMMARIES.contains(&function.name) && note(evaluator, expr, focus, seen) => {}
        // Of an `every`, the item that broke it is what matters.
        Kind::Quantified { every: true }
            if let Ok(Some(item)) = evaluator.witness(operands, false, focus) =>
        {
            evaluator.binding(item, |evaluator| visit(evaluator, &operands[1], focus, seen));
        }
        Kind::For | Kind::Quantified { .. } => visit(evaluator, &operands[0], focus, seen),
        _ => operands.iter().for_each(|operand| visit(evaluator, operand, focus, seen)),
    }
}

/// Says whether the expression has a value.
fn note(evaluator: &mut Evaluator, expr: &Expr, focus: Focus, seen: &mut Vec<String>) -> bool {
    let held = evaluator.budget.held;
    let result = evaluator.eval(expr, focus);
    evaluator.budget.held = held;
    let Ok(items) = result else { return false };
    let shown: Vec<_> = items.iter().take(MOST_ITEMS).map(|item| show(evaluator, item)).collect();
    let value = match (&shown[..], items.len()) {
        ([only], _) => only.clone(),
        (_, count) if count > MOST_ITEMS => format!("({}, … {count} in all)", shown.join(", ")),
        _ => format!("({})", shown.join(", ")),
    };
    let part = format!("{} = {value}", one_line(&evaluator.source.text[expr.span.clone()]));
    if !seen.contains(&part) {
        seen.push(part);
    }
    true
}

fn show(evaluator: &mut Evaluator, item: &Item) -> String {
    let node = match item {
        Item::Atomic(value) => return show_value(value),
        Item::Node(node) => *node,
    };
    let view = evaluator.view;
    let has_children = view.below(node).any(|below| view.kind(below) == NodeKind::Element);
    match evaluator.atomize(vec![item.clone()]).as_deref() {
        Ok([only]) if !has_children => show_value(only),
        Ok([_, _, ..]) if let Ok(text) = view.text(node, &mut evaluator.budget) => quoted(&text),
        _ if view.kind(node) != NodeKind::Element => quoted(""),
        _ => {
            let nil = if matches!(view.typed(node), Typed::Nil) { " (nil)" } else { "" };
            format!("<{}>{nil}", quoted(view.name(node).2).trim_matches('"'))
        }
    }
}

fn show_value(value: &Atomic) -> String {
    let text = quoted(&value.to_text());
    if matches!(value.value, Value::Text(_)) { text } else { printable(text.trim_matches('"')).into_owned() }
}
