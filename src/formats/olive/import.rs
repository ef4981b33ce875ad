//! One document to one problem.

use std::ops::Range;

use xsdkit_runtime::diagnostics::{nearest, quoted};

use super::yaml::{Map, Node, Value};
use super::{credits, diagram, export, kept, known_keys, solution};
use crate::Address;
use crate::formats::common::typed::tolerated;
use crate::play::Limits;
use crate::popeye::{Built, Fault, Setup};

/// `root` was read from `document`.
pub(super) fn import(root: Node, document: &str, limits: &Limits) -> Result<Built, Fault> {
    let start = root.span.start..root.span.start;
    let mut map = match root.value {
        Value::Map(map) if known_keys().any(|key| map.get(key).is_some()) => map,
        _ => {
            let help = "a problem has keys such as algebraic and stipulation, and a line with only --- comes before each";
            return Err(Fault::syntax("this document is not a problem", start).with_help(help));
        }
    };
    let mut slips: Vec<_> = rescue_stipulation(&mut map, document).into_iter().collect();
    slips.extend(map.0.iter().filter_map(|(key, node)| misspelt_key(key, node.span.start..node.span.start)));

    let (setup, mut imported) = interpret(&map, limits)?;
    imported.warnings.splice(0..0, slips);
    imported.spans.insert(Address::root(), start);
    let is_bare = map.get("options").is_none() && map.get("twins").is_none();
    let mut described = (is_bare.then(|| export::describe_bare(&imported.problem, setup)).flatten())
        .unwrap_or_else(|| export::describe(&imported.problem, limits).unwrap_or_default());
    described.put("solution", solution::stored(&imported.problem).map(Node::text));
    imported.problem.fields.extend(kept::keep(map, &described));
    Ok(imported)
}

/// What the model has a place for, and the setup that it was built from.
pub(super) fn interpret(map: &Map, limits: &Limits) -> Result<(Setup, Built), Fault> {
    let mut warnings = Vec::new();
    let (setup, mut built, unread) = diagram::build_fitting(map, limits, &mut warnings)?;
    // Without all its twins, a solution could be played on the wrong position.
    solution::add(&mut built, unread.is_none().then_some(&setup), map.get("solution"))?;
    built.warnings.splice(..0, warnings);
    let outcome = "this twin, those after it and the solution are kept as text";
    built.warnings.extend(unread.map(|fault| tolerated(fault, "unread-twin", outcome)));
    credits::read(map, &mut built.problem, &mut built.spans);
    Ok((setup, built))
}

/// To YAML, `stipulation: #2` is an empty value and a comment.
fn rescue_stipulation(map: &mut Map, document: &str) -> Option<Fault> {
    let (_, node) = map.0.iter_mut().find(|(key, node)| key == "stipulation" && node.is_null())?;
    let line = document.lines().find_map(|line| line.trim_start().strip_prefix("stipulation:"))?.trim();
    let meant = line
        .split_whitespace()
        .next()
        .filter(|word| word.strip_prefix('#').is_some_and(|n| n.parse::<u32>().is_ok()))?;
    node.value = Value::Text(meant.to_owned());
    let message = format!("YAML takes {meant} without quotes for a comment; it is read as the stipulation");
    Some(Fault::warning("syntax", message, node.span.clone()).with_help(format!("write \"{meant}\"")))
}

fn misspelt_key(key: &str, span: Range<usize>) -> Option<Fault> {
    let meant = known_keys().all(|known| known != key).then(|| nearest(key, known_keys()))??;
    let message = format!("Olive has no key {}; its value is kept, but not read", quoted(key));
    Some(Fault::warning("unknown-key", message, span).with_help(format!("did you mean {meant}?")))
}
