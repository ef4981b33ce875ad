//! Finds the types and members that get the user's own derives and attributes.

use syn::parse::Parser;
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::quoted;

use crate::design::{Design, Rule};
use crate::model::{Item, Kind, Model};
use crate::naming::{Slot, path};

/// The user's additions to one type or member.
#[derive(Default)]
pub struct Decoration {
    pub derives: Vec<syn::Path>,
    pub attributes: Vec<syn::Attribute>,
}

/// Returns an error for each rule that is not valid Rust, or matches nothing.
pub fn add_decorations(model: &mut Model, design: &Design) -> Vec<Finding> {
    let mut errors = Vec::new();
    for rule in &design.derives {
        let Ok(derive) = syn::Path::parse_mod_style.parse_str(&rule.value) else {
            let help = "write one trait for each derive, as `Ord` or `schemars::JsonSchema`";
            errors.push(rule.error(format!("{} is not the path of a trait", quoted(&rule.value)), help));
            continue;
        };
        for slot in matches(model, rule, false, &mut errors) {
            model.decorations.entry(slot).or_default().derives.push(derive.clone());
        }
    }
    let of_types = design.type_attributes.iter().map(|rule| (rule, false));
    for (rule, is_for_members) in of_types.chain(design.field_attributes.iter().map(|rule| (rule, true))) {
        let Some(attributes) =
            syn::Attribute::parse_outer.parse_str(&rule.value).ok().filter(|all| !all.is_empty())
        else {
            let help = "write it as it stands in Rust, as in `#[must_use]`";
            errors.push(rule.error(format!("{} is not an attribute", quoted(&rule.value)), help));
            continue;
        };
        for slot in matches(model, rule, is_for_members, &mut errors) {
            model.decorations.entry(slot).or_default().attributes.extend(attributes.clone());
        }
    }
    errors
}

/// The words that can narrow a pattern to `item`. An alias and a struct of lookups have none, and
/// take no decoration.
fn kinds(item: &Item) -> &'static [&'static str] {
    match item.kind {
        Kind::Struct(_) | Kind::Restriction(..) => &["", "struct"],
        Kind::Choice(..) | Kind::Union(..) => &["", "enum"],
        Kind::Enumeration(..) => &["", "enum", "enumeration"],
        Kind::Pending | Kind::Alias(_) | Kind::Shared(_) | Kind::Keys(..) => &[],
    }
}

fn matches(model: &Model, rule: &Rule, is_for_members: bool, errors: &mut Vec<Finding>) -> Vec<Slot> {
    let (kind, pattern) = rule.subject.split_once(' ').unwrap_or(("", &rule.subject));
    let slots = model.ids().filter(|&item| kinds(&model[item]).contains(&kind)).flat_map(|item| {
        let members = (0..model[item].member_count()).map(Some);
        std::iter::once(None).chain(members).map(move |member| (item, member))
    });
    let named: Vec<_> = slots
        .filter(|slot| slot.1.is_some() == is_for_members)
        .map(|slot| (slot, path(model, slot)))
        .collect();
    let found: Vec<_> = named.iter().filter(|(_, path)| fits(pattern, path)).map(|(slot, _)| *slot).collect();
    // A pattern for all of a kind holds for a schema with none, as settings may be common to several.
    if found.is_empty() && !(pattern == "*" && matches!(kind, "" | "struct" | "enum" | "enumeration")) {
        let what = if is_for_members { "field or variant like" } else { "struct or enum like" };
        errors.push(rule.unmatched(what, named.iter().map(|(_, path)| path.as_str())));
    }
    found
}

/// Whether `text` is `pattern`, with any text for each `*`.
fn fits(pattern: &str, text: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(rest) = text.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    pieces
        .try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))
        .is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, text, fits) in [
            ("*", "ds::Signature", true),
            ("Book", "Book", true),
            ("Book", "Books", false),
            ("*.id", "Book.id", true),
            ("*.id", "Book.valid", false),
            ("a*b*b", "ab", false),
            ("a*b*b", "abb", true),
            ("ab*ba", "aba", false),
        ] {
            assert_eq!(super::fits(pattern, text), fits, "{pattern} {text}");
        }
    }
}
