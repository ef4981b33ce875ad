//! Restricts a simple type by facets, which must narrow the base and agree with each other.

use xsdkit_runtime::diagnostics::quoted;

use super::Builder;
use crate::node::{Node, count, words};
use crate::symbols::Space;
use crate::tables::*;
use crate::value::check_pattern;
use crate::{Documented, Finding};

/// Those of every version. The last two came with XSD 1.1.
pub(crate) const FACETS: &[&str] = &[
    "length",
    "minLength",
    "maxLength",
    "pattern",
    "enumeration",
    "whiteSpace",
    "maxInclusive",
    "maxExclusive",
    "minInclusive",
    "minExclusive",
    "totalDigits",
    "fractionDigits",
    "assertion",
    "explicitTimezone",
];

pub(crate) fn facets_of(version: XsdVersion) -> &'static [&'static str] {
    if version.has_1_1() { FACETS } else { &FACETS[..FACETS.len() - 2] }
}

/// One step of restriction.
pub(super) struct Step<'a> {
    pub base_id: TypeId,
    pub base: SimpleType,
    pub own: SimpleType,
    /// The facets that can occur only once.
    pub given: Vec<Node<'a>>,
}

impl<'a> Step<'a> {
    pub fn facet(&self, kind: &str) -> Option<Node<'a>> {
        self.given.iter().copied().find(|facet| facet.kind() == kind)
    }
}

fn applies(facet: &str, variety: &Variety) -> bool {
    match (facet, variety) {
        (_, Variety::Atomic(Builtin::AnySimpleType | Builtin::AnyAtomicType)) => false,
        ("pattern" | "assertion", _) | ("enumeration", Variety::List(_) | Variety::Union(_)) => true,
        (_, Variety::Union(_)) => false,
        ("whiteSpace", _) | ("length" | "minLength" | "maxLength", Variety::List(_)) => true,
        (_, Variety::List(_)) => false,
        ("enumeration", Variety::Atomic(builtin)) => builtin.has_enumeration(),
        ("length" | "minLength" | "maxLength", Variety::Atomic(builtin)) => builtin.has_length(),
        ("totalDigits" | "fractionDigits", Variety::Atomic(builtin)) => builtin.has_digits(),
        ("explicitTimezone", Variety::Atomic(builtin)) => builtin.has_timezone(),
        (_, Variety::Atomic(builtin)) => builtin.is_ordered(),
    }
}

fn counted<'f>(facets: &'f mut Facets, kind: &str) -> &'f mut Option<u64> {
    match kind {
        "length" => &mut facets.length,
        "minLength" => &mut facets.min_length,
        "maxLength" => &mut facets.max_length,
        "totalDigits" => &mut facets.total_digits,
        _ => &mut facets.fraction_digits,
    }
}

fn weight(facets: &Facets) -> usize {
    let texts = facets.patterns.iter().flatten().chain(facets.enumeration.iter().map(|value| &value.text));
    let bounds = facets.min.iter().chain(&facets.max).map(|bound| &bound.value);
    texts.chain(bounds).map(|text| 2 + text.len() / 32).sum::<usize>() + 2 * facets.assertions.len()
}

impl<'a> Builder<'a, '_> {
    /// Makes `id` the restriction of the finished simple type `base_id` by the facets under `node`.
    pub(super) fn restrict(&mut self, id: TypeId, base_id: TypeId, node: Node<'a>) -> Option<()> {
        self.spend(node, self.draft.types[base_id.index()].weight)?;
        let base = self.draft.tables[base_id].simple()?.clone();
        let mut step = Step { base_id, own: base.clone(), base, given: Vec::new() };
        let (mut patterns, mut enumeration) = (Vec::new(), Vec::new());
        for facet in node.children(facets_of(self.draft.tables.version)) {
            let Some(value) = facet.raw("value").or(facet.raw("test")) else { continue };
            match facet.kind() {
                kind if !applies(kind, &step.base.variety) => {
                    self.bad_facet(
                        facet,
                        format!("{kind} does not apply to {}", self.draft.describe_type(base_id)),
                    );
                }
                "pattern" => patterns.extend(self.pattern(facet, value)),
                "assertion" => step.own.facets.assertions.extend(self.expression(facet)),
                "enumeration" => {
                    let text = facet.documentation().into();
                    self.draft.documentation.insert(Documented::Enumeration(id, enumeration.len()), text);
                    enumeration.push(self.enumerated(facet, value, base_id));
                }
                kind if step.facet(kind).is_some() => self.bad_facet(facet, format!("{kind} is given twice")),
                kind => {
                    step.given.push(facet);
                    match kind {
                        "whiteSpace" => self.set_whitespace(&mut step, facet),
                        "explicitTimezone" => self.set_timezone(&mut step, facet),
                        _ if kind.ends_with("clusive") => self.set_bound(&mut step, facet),
                        _ => self.set_count(&mut step, facet),
                    }
                }
            }
        }
        self.check_counts(&step);
        self.check_bounds(&step);
        if !patterns.is_empty() {
            step.own.facets.patterns.push(patterns);
        }
        if !enumeration.is_empty() {
            step.own.facets.enumeration = enumeration;
        }
        let of_base = self.draft.types[base_id.index()].clone();
        let facts = &mut self.draft.types[id.index()];
        (facts.members, facts.holds_names, facts.holds_lists) =
            (of_base.members, of_base.holds_names, of_base.holds_lists);
        facts.weight = of_base.weight - weight(&step.base.facets) + weight(&step.own.facets);
        facts.fixed_facets = of_base.fixed_facets;
        facts
            .fixed_facets
            .extend(step.given.iter().filter(|facet| facet.flag("fixed")).map(|facet| facet.kind()));
        let ty = &mut self.draft.tables[id];
        (ty.base, ty.kind) = (base_id, TypeKind::Simple(Box::new(step.own)));
        Some(())
    }

    pub(super) fn bad_facet(&mut self, facet: Node<'a>, message: String) {
        self.report.error(facet, "invalid-facet", message);
    }

    /// Reports `facet`, whose value differs from `inherited`, if the base has fixed it.
    pub(super) fn changes_fixed(&mut self, step: &Step<'a>, facet: Node<'a>, inherited: &str) -> bool {
        let is_fixed = self.draft.types[step.base_id.index()].fixed_facets.contains(&facet.kind());
        if is_fixed {
            self.bad_facet(facet, format!("the base type fixes {} at {}", facet.kind(), quoted(inherited)));
        }
        is_fixed
    }

    /// Checks the value of `facet` against `base`, and normalises it.
    pub(super) fn facet_value(&mut self, facet: Node<'a>, literal: &Literal, base: TypeId) -> Option<String> {
        if self.report.is_full() {
            return None;
        }
        let checked = self.draft.check_value(base, literal).map_err(|fault| {
            let message =
                format!("this {} is not a value of the base type: {}", facet.kind(), fault.message());
            self.report.error(facet.at("value"), "invalid-facet", message);
        });
        checked.ok()
    }

    fn pattern(&mut self, facet: Node<'a>, pattern: &str) -> Option<String> {
        let checked = check_pattern(pattern, self.draft.tables.version, self.draft.limits);
        let is_valid = checked.is_ok();
        checked
            .unwrap_or_else(Some)
            .into_iter()
            .for_each(|finding| self.report.add(facet.at("value"), finding));
        is_valid.then(|| pattern.to_owned())
    }

    fn enumerated(&mut self, facet: Node<'a>, value: &'a str, base: TypeId) -> Literal {
        let mut literal = self.draft.literal(facet, value, base);
        let Some(normalized) = self.facet_value(facet, &literal, base) else { return literal };
        literal.text = normalized;
        if self.draft.builtin_of(base) == Some(Builtin::Notation)
            && let Some((namespace, local)) = words(value).next().and_then(|name| facet.expand(name))
            && !self.symbols.is_defined(Space::Notation, namespace, local)
        {
            let finding =
                Finding::error("unknown-reference", format!("there is no notation {}", quoted(value)));
            self.report.add(facet.at("value"), finding.with_help("declare it with xs:notation"));
        }
        literal
    }

    fn set_whitespace(&mut self, step: &mut Step<'a>, facet: Node<'a>) {
        const NAMES: [(&str, Whitespace); 3] = [
            ("preserve", Whitespace::Preserve),
            ("replace", Whitespace::Replace),
            ("collapse", Whitespace::Collapse),
        ];
        let Some(&(name, value)) = NAMES.iter().find(|(name, _)| facet.get("value") == Some(name)) else {
            return;
        };
        let inherited = NAMES[step.base.whitespace as usize].0;
        if value < step.base.whitespace {
            self.bad_facet(facet, format!("whiteSpace cannot go back from \"{inherited}\" to \"{name}\""));
        } else if value != step.base.whitespace && !self.changes_fixed(step, facet, inherited) {
            step.own.whitespace = value;
        }
    }

    fn set_timezone(&mut self, step: &mut Step<'a>, facet: Node<'a>) {
        const NAMES: [(&str, Timezone); 3] = [
            ("optional", Timezone::Optional),
            ("required", Timezone::Required),
            ("prohibited", Timezone::Prohibited),
        ];
        let Some(&(name, value)) = NAMES.iter().find(|(name, _)| facet.get("value") == Some(name)) else {
            return;
        };
        let (inherited, of_base) = NAMES[step.base.facets.timezone as usize];
        if value != of_base && of_base != Timezone::Optional {
            self.bad_facet(
                facet,
                format!("explicitTimezone cannot change from \"{inherited}\" to \"{name}\""),
            );
        } else if value != of_base && !self.changes_fixed(step, facet, inherited) {
            step.own.facets.timezone = value;
        }
    }

    fn set_count(&mut self, step: &mut Step<'a>, facet: Node<'a>) {
        let (kind, Some(value)) = (facet.kind(), facet.get("value").and_then(count)) else { return };
        let is_integer = matches!(step.base.variety, Variety::Atomic(b) if b.derives_from(Builtin::Integer));
        let implied = (kind == "fractionDigits" && is_integer).then_some(0);
        if let Some(inherited) = counted(&mut step.base.facets, kind).or(implied).filter(|&old| old != value)
        {
            if kind == "length" || (kind == "minLength") == (value < inherited) {
                let message =
                    format!("{kind} {value} allows values that the base type's {kind} {inherited} does not");
                return self.bad_facet(facet, message);
            }
            self.changes_fixed(step, facet, &inherited.to_string());
        }
        *counted(&mut step.own.facets, kind) = Some(value);
    }

    fn check_counts(&mut self, step: &Step<'a>) {
        let (own, base) = (&step.own.facets, &step.base.facets);
        let (length, digits) = (("length", own.length), ("totalDigits", own.total_digits));
        let (min, max) = (("minLength", own.min_length), ("maxLength", own.max_length));
        let pairs =
            [(min, max), (min, length), (length, max), (("fractionDigits", own.fraction_digits), digits)];
        for ((lower, low), (upper, high)) in pairs {
            if let (Some(low), Some(high), Some(facet)) = (low, high, step.facet(lower).or(step.facet(upper)))
                && low > high
            {
                return self.bad_facet(facet, format!("{lower} {low} is greater than {upper} {high}"));
            }
        }
        for ((kind, value), inherited) in [(min, base.min_length), (max, base.max_length)] {
            if let Some(facet) = step.facet(kind).filter(|_| own.length != base.length && value != inherited)
            {
                self.bad_facet(facet, format!("{kind} and length cannot both be given"));
            }
        }
    }
}
