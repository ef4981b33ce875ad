//! The texts of a simple type, white space and all, as a regular language.
//!
//! Most types are regular. The order of dates, durations and floats is not, or not usefully, so
//! each type has two languages: one with all its texts, and one with only its texts.

use std::cmp::Ordering;

use super::builtins::{NC_NAME, ZONED, base64, lexical_space};
use super::numbers;
use super::simple::{Facets, Shape, Simple, Value, is_qualified_name, primitive};
use crate::regular::{Re, Regular, UNBOUNDED};
use crate::tables::{Bound, Builtin, Timezone, Whitespace};

/// Which way a language errs where it cannot be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Approximation {
    /// It has every text of the type.
    Over,
    /// It has only texts of the type.
    Under,
}

impl Approximation {
    fn opposite(self) -> Self {
        if self == Self::Over { Self::Under } else { Self::Over }
    }

    /// Stands for a rule that cannot be expressed.
    fn unknown(self) -> Re {
        if self == Self::Over { Re::ANYTHING } else { Re::NOTHING }
    }
}

pub(super) fn of(regular: &mut Regular, simple: &Simple, approximation: Approximation) -> Re {
    match &simple.shape {
        Shape::Atom(builtin) => {
            let spellings = lexical_space(regular, *builtin, simple.version, approximation);
            of_atom(regular, *builtin, spellings, simple, approximation)
        }
        Shape::List(item) => {
            let items = of(regular, item, approximation);
            of_list(regular, item, items, &simple.facets, approximation)
        }
        Shape::Union(members) => of_union(regular, members, simple, approximation, |regular, member| {
            of(regular, member, approximation)
        }),
    }
}

/// The `spellings` that the facets of `simple` allow.
pub(super) fn of_atom(
    regular: &mut Regular,
    builtin: Builtin,
    spellings: Re,
    simple: &Simple,
    approximation: Approximation,
) -> Re {
    let (facets, primitive) = (&simple.facets, primitive(builtin));
    let mut rules = vec![
        spellings,
        patterns_and_assertions(regular, facets, approximation),
        lengths(regular, primitive, facets),
    ];
    for (bound, side) in [(&facets.min, Ordering::Greater), (&facets.max, Ordering::Less)] {
        rules.extend(bound.as_ref().map(|bound| beside(regular, primitive, bound, side, approximation)));
    }
    rules.extend(facets.total_digits.map(|most| numbers::total_digits(regular, most)));
    rules.extend(facets.fraction_digits.map(|most| numbers::fraction_digits(regular, most)));
    if facets.timezone != Timezone::Optional {
        let zoned = regular.known(ZONED);
        rules.push(if facets.timezone == Timezone::Required { zoned } else { regular.not(zoned) });
    }
    for values in &facets.enumerations {
        let ways: Vec<_> =
            values.iter().map(|value| equal_to(regular, primitive, value, approximation)).collect();
        rules.push(regular.or(&ways));
    }
    let normalized = regular.and(&rules);
    regular.before_normalizing(normalized, simple.whitespace)
}

/// The lists of `items`, which are texts of `item`, that `facets` allow.
pub(super) fn of_list(
    regular: &mut Regular,
    item: &Simple,
    items: Re,
    facets: &Facets,
    approximation: Approximation,
) -> Re {
    let (word, space) = (regular.known(r"\S+"), regular.literal(" "));
    let first = regular.and(&[word, items]);
    let later = regular.concat(&[space, first]);
    let counted = match (facets.min_length, facets.max_length) {
        (0, UNBOUNDED) if items == Re::ANYTHING => Re::ANYTHING,
        (min, 0) => regular.repeat(Re::EMPTY, min, 0),
        (min, max) => {
            let rest = regular.repeat(later, min.saturating_sub(1), max - u64::from(max != UNBOUNDED));
            let some = regular.concat(&[first, rest]);
            regular.repeat(some, min.min(1), 1)
        }
    };
    let mut rules = vec![counted, patterns_and_assertions(regular, facets, approximation)];
    for values in &facets.enumerations {
        let mut ways = Vec::new();
        for value in values {
            let Value::List(values) = value else { continue };
            let mut parts = Vec::new();
            for value in values {
                let equal = of(regular, &item.enumerating(vec![value.clone()]), approximation);
                parts.extend([space, regular.and(&[word, equal])]);
            }
            ways.push(regular.concat(parts.get(1..).unwrap_or_default()));
        }
        rules.push(regular.or(&ways));
    }
    let normalized = regular.and(&rules);
    regular.before_normalizing(normalized, Whitespace::Collapse)
}

/// The first member that accepts a text takes it, and then the union's facets judge it as that member's.
pub(super) fn of_union(
    regular: &mut Regular,
    members: &[std::rc::Rc<Simple>],
    union: &Simple,
    approximation: Approximation,
    mut of_member: impl FnMut(&mut Regular, &Simple) -> Re,
) -> Re {
    let (mut ways, mut taken) = (Vec::new(), Re::NOTHING);
    for member in members {
        let own = of_member(regular, &member.within(union));
        ways.push(regular.minus(own, taken));
        if union.facets != Facets::NONE {
            let all = of(regular, member, approximation.opposite());
            taken = regular.or(&[taken, all]);
        }
    }
    regular.or(&ways)
}

fn patterns_and_assertions(regular: &mut Regular, facets: &Facets, approximation: Approximation) -> Re {
    let mut rules: Vec<_> = facets.assertions.iter().map(|_| approximation.unknown()).collect();
    for step in &facets.patterns {
        let ways: Vec<_> =
            step.iter().map(|p| regular.pattern(p).unwrap_or(approximation.unknown())).collect();
        rules.push(regular.or(&ways));
    }
    regular.and(&rules)
}

fn lengths(regular: &mut Regular, primitive: Builtin, facets: &Facets) -> Re {
    let (min, max) = (facets.min_length, facets.max_length);
    let unit = match primitive {
        _ if (min, max) == (0, UNBOUNDED) || is_qualified_name(primitive) => return Re::ANYTHING,
        Builtin::Base64Binary => return base64(regular, min, max),
        Builtin::HexBinary => regular.known(".."),
        _ => regular.range('\0', char::MAX),
    };
    regular.repeat(unit, min, max)
}

fn beside(
    regular: &mut Regular,
    primitive: Builtin,
    bound: &Bound,
    side: Ordering,
    approximation: Approximation,
) -> Re {
    match primitive {
        Builtin::Decimal => numbers::beside(regular, &bound.value, side, bound.inclusive),
        Builtin::Float | Builtin::Double => {
            let last = numbers::last_real(primitive, bound, side);
            numbers::reals_beside(regular, primitive, last, side, approximation)
        }
        _ => approximation.unknown(),
    }
}

fn equal_to(regular: &mut Regular, wanted: Builtin, value: &Value, approximation: Approximation) -> Re {
    let Value::Atom { primitive, text, namespace } = value else { return Re::NOTHING };
    let is_over = approximation == Approximation::Over;
    match *primitive {
        other if other != wanted => Re::NOTHING,
        Builtin::String | Builtin::AnyUri => regular.literal(text),
        Builtin::Boolean => regular.known(if matches!(&**text, "true" | "1") { "true|1" } else { "false|0" }),
        Builtin::Decimal => numbers::equal_to(regular, text),
        Builtin::HexBinary => {
            let either_case = |c: char| format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase());
            let digits: Vec<_> = text.chars().map(|c| regular.known(&either_case(c))).collect();
            regular.concat(&digits)
        }
        Builtin::Base64Binary => {
            let symbols = text.chars().filter(|&c| c != ' ');
            let symbols: Vec<_> = symbols.map(|c| regular.known(&format!("[{c}] ?"))).collect();
            regular.concat(&symbols)
        }
        Builtin::QName | Builtin::Notation if is_over && namespace.is_empty() => regular.literal(text),
        Builtin::QName | Builtin::Notation if is_over => {
            let parts = [regular.known(&format!("({NC_NAME}:)?")), regular.literal(text)];
            regular.concat(&parts)
        }
        Builtin::QName | Builtin::Notation => Re::NOTHING,
        real @ (Builtin::Float | Builtin::Double) => {
            let bound = Bound { value: text.clone(), inclusive: true };
            let sides = [Ordering::Less, Ordering::Greater]
                .map(|side| beside(regular, real, &bound, side, approximation));
            let ways = [regular.and(&sides), regular.literal(text)];
            regular.or(&ways)
        }
        // With no time and no zone, a date has one spelling.
        _ if is_over && (*primitive == Builtin::Duration || text.contains([':', 'Z'])) => Re::ANYTHING,
        _ if is_over && text.trim_start_matches('-').starts_with("0000") => regular.known("-?0000.*"),
        _ => regular.literal(text),
    }
}
