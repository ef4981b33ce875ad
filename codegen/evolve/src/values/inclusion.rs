//! Whether every text of one domain is a text of another.

use std::cmp::Ordering;

use foldhash::HashSet;
use xsdkit_runtime::__private::value::{compare, normalize};

use super::language::{self, Approximation};
use super::simple::{Facets, Shape, Simple, Value, is_qualified_name, primitive};
use super::{Domain, MODEST_SEARCH, Text, builtins, examples, numbers, versions};
use crate::regular::{Re, Regular, Search, UNBOUNDED};
use crate::tables::{Bound, Builtin, Timezone, TypeId, Whitespace};
use crate::view::View;

/// How many texts to offer, in case keys rule out the first.
const MOST_WITNESSES: usize = 3;

#[derive(Clone, Debug)]
pub(crate) enum Inclusion {
    Proved,
    /// Texts that the old checker accepts and the new one refuses.
    Refuted(Vec<Text>),
    Undecided,
}

pub(crate) fn compare_domains(old: (&View, Domain), new: (&View, Domain), states: usize) -> Inclusion {
    let separates = |text: &Text| old.0.accepts(old.1, text) && !new.0.accepts(new.1, text);
    let (from, to) = (old.0.simple_of(old.1), new.0.simple_of(new.1));
    if from == to && old.1.preset == new.1.preset {
        return Inclusion::Proved;
    }
    let doubts = doubts(&mut old.0.regular.borrow_mut(), &from, &to, states);
    // A default can stand in for the empty text, so the languages leave it out.
    let empty = Some(Text::default()).filter(separates);
    if doubts.is_empty() && empty.is_none() {
        return Inclusion::Proved;
    }
    let likely = examples::telling(&from, &to).into_iter().filter(|text| !text.as_str().is_empty());
    let mut witnesses: Vec<_> = likely.filter(separates).take(MOST_WITNESSES).collect();
    let mut is_proved = true;
    for doubt in doubts.into_iter().filter(|_| witnesses.is_empty()).collect::<Vec<_>>() {
        let regular = &mut *old.0.regular.borrow_mut();
        let shortest = regular.shortest(doubt, states);
        is_proved &= shortest == Search::Empty;
        let Some(shortest) = shortest.found() else { continue };
        let mut texts: Vec<_> = regular.shortest_plain(doubt, states).into_iter().chain([shortest]).collect();
        // Where a language is not exact, its shortest text may be no witness though others are.
        if !texts.iter().any(|text| separates(&examples::text_of(&from, text))) {
            let rng = &mut fastrand::Rng::with_seed(0);
            texts.extend((0..60).filter_map(|n| regular.random(doubt, n / 2, rng, MODEST_SEARCH / 20)));
        }
        witnesses.extend(texts.iter().map(|text| examples::text_of(&from, text)).filter(separates));
    }
    witnesses.extend(empty);
    // Validators agree best on texts with no white space.
    witnesses.sort_by_key(|text| text.as_str().contains(char::is_whitespace));
    witnesses.truncate(MOST_WITNESSES);
    match witnesses.is_empty() {
        false => Inclusion::Refuted(witnesses),
        true if is_proved => Inclusion::Proved,
        true => Inclusion::Undecided,
    }
}

/// Languages that together hold every text of `old`, but the empty one, that `new` refuses.
fn doubts(regular: &mut Regular, old: &Simple, new: &Simple, states: usize) -> Vec<Re> {
    if old == new {
        return Vec::new();
    }
    let Shape::Union(members) = &old.shape else {
        let accepted = match accepted(regular, new, old, states) {
            Re::ANYTHING => return Vec::new(),
            accepted => regular.or(&[accepted, Re::EMPTY]),
        };
        let all = language::of(regular, old, Approximation::Over);
        return vec![regular.minus(all, accepted)];
    };
    let mut all: Vec<_> = members.iter().flat_map(|m| doubts(regular, &m.within(old), new, states)).collect();
    if old.facets != Facets::NONE && !all.is_empty() {
        // An earlier member may take a text, and then fail the union's facets.
        let of_union = language::of(regular, old, Approximation::Over);
        all.iter_mut().for_each(|doubt| *doubt = regular.and(&[*doubt, of_union]));
    }
    all
}

/// Texts that `new` accepts if `given` does. What `given` already ensures is left out, which
/// settles the facets that no regular language expresses, and spares counting to large lengths.
fn accepted(regular: &mut Regular, new: &Simple, given: &Simple, states: usize) -> Re {
    const UNDER: Approximation = Approximation::Under;
    match (&new.shape, &given.shape) {
        _ if new == given => Re::ANYTHING,
        (Shape::Union(members), _) => language::of_union(regular, members, new, UNDER, |regular, member| {
            accepted(regular, member, given, states)
        }),
        (&Shape::Atom(builtin), &Shape::Atom(of_given)) if new.whitespace == given.whitespace => {
            let spellings = spellings(regular, (builtin, new), (of_given, given));
            let mut rest = remaining_of_atom(builtin, &new.facets, of_given, &given.facets);
            if versions::depends_on_calendar(builtin) {
                versions::restore_near_year_zero(&mut rest, new, given);
            }
            drop_kept_assertions(&mut rest, new, given);
            language::of_atom(regular, builtin, spellings, &new.with(rest), UNDER)
        }
        (Shape::List(item), Shape::List(of_given)) => {
            let doubts = doubts(regular, of_given, item, states);
            let (doubt, word) = (regular.or(&doubts), regular.known(r"\S+"));
            let doubt = regular.and(&[doubt, word]);
            let is_proved = regular.shortest(doubt, states) == Search::Empty;
            let items = if is_proved { Re::ANYTHING } else { language::of(regular, item, UNDER) };
            let mut rest = remaining(&new.facets, &given.facets);
            if item.equality(false) != of_given.equality(false) {
                rest.enumerations = new.facets.enumerations.clone();
            }
            drop_kept_assertions(&mut rest, new, given);
            language::of_list(regular, item, items, &rest, UNDER)
        }
        (Shape::List(item), Shape::Atom(_)) if given.whitespace == Whitespace::Collapse => {
            let (only, max_length) = (accepted(regular, item, given, states), new.facets.max_length.min(1));
            let single =
                Facets { min_length: new.facets.min_length.max(1), max_length, ..new.facets.clone() };
            let ways =
                [language::of_list(regular, item, only, &single, UNDER), language::of(regular, new, UNDER)];
            regular.or(&ways)
        }
        _ => language::of(regular, new, UNDER),
    }
}

/// Spellings that one atomic type has if another does.
fn spellings(
    regular: &mut Regular,
    (builtin, new): (Builtin, &Simple),
    (of_given, given): (Builtin, &Simple),
) -> Re {
    let is_spelt = of_given.derives_from(builtin)
        || [is_qualified_name, is_real].iter().any(|kind| kind(of_given) && kind(builtin));
    let rule = match builtins::narrowing(regular, builtin) {
        _ if is_spelt => Some(Re::ANYTHING),
        narrowing => narrowing.filter(|_| primitive(builtin) == primitive(of_given)),
    };
    match rule {
        Some(rule) if given.version <= new.version => rule,
        Some(rule) if builtin != Builtin::AnyUri => {
            let newer = versions::newer_spellings(regular, builtin, &given.facets);
            regular.minus(rule, newer)
        }
        _ => builtins::lexical_space(regular, builtin, new.version, Approximation::Under),
    }
}

/// Leaves out the assertions that `given` makes of the same `$value`.
fn drop_kept_assertions(rest: &mut Facets, new: &Simple, given: &Simple) {
    rest.assertions.retain(|assertion| {
        !(given.facets.assertions.contains(assertion) && given.is_typed_like(new, assertion.may_test_types()))
    });
}

/// The facets of `new` that `given`, on the same value space, does not imply.
fn remaining(new: &Facets, given: &Facets) -> Facets {
    let mut rest = new.clone();
    rest.patterns.retain(|step| !implies_patterns(given, step));
    rest.enumerations.retain(|values| !given.enumerations.iter().any(|few| is_subset(few, values)));
    if given.min_length >= new.min_length {
        rest.min_length = 0;
    }
    if given.max_length <= new.max_length {
        rest.max_length = UNBOUNDED;
    }
    if given.timezone == new.timezone {
        rest.timezone = Timezone::Optional;
    }
    rest.total_digits.take_if(|most| given.total_digits.is_some_and(|own| own <= *most));
    rest.fraction_digits.take_if(|most| given.fraction_digits.is_some_and(|own| own <= *most));
    rest
}

fn implies_patterns(given: &Facets, step: &[String]) -> bool {
    given.patterns.iter().any(|own| own.iter().all(|pattern| step.contains(pattern)))
}

fn remaining_of_atom(builtin: Builtin, new: &Facets, of_given: Builtin, given: &Facets) -> Facets {
    let (to, from) = (primitive(builtin), primitive(of_given));
    let mut rest = if to == from { remaining(new, given) } else { new.clone() };
    rest.patterns.retain(|step| !implies_patterns(given, step));
    for (bound, own, side) in
        [(&mut rest.min, &given.min, Ordering::Greater), (&mut rest.max, &given.max, Ordering::Less)]
    {
        bound.take_if(|bound| {
            let keeps = |own: &Bound| implies_bound((from, own), (to, bound), side);
            let is_within = |value: &Value| match value {
                Value::Atom { primitive, text, .. } if *primitive == from => {
                    keeps(&Bound { value: text.clone(), inclusive: true })
                }
                _ => true,
            };
            own.as_ref().is_some_and(keeps)
                || given.enumerations.iter().any(|values| values.iter().all(is_within))
        });
    }
    rest
}

fn is_real(builtin: Builtin) -> bool {
    matches!(builtin, Builtin::Float | Builtin::Double)
}

/// Whether what lies on `side` of one bound does so of another. Each comes with its primitive type.
fn implies_bound((from, own): (Builtin, &Bound), (to, bound): (Builtin, &Bound), side: Ordering) -> bool {
    if is_real(from) && is_real(to) {
        let mut last = numbers::last_real(from, own, side);
        if from != to {
            // The text may lie just short of the next value, and round differently.
            last = numbers::next_real(from, last, side.reverse());
            last = if to == Builtin::Float { f64::from(last as f32) } else { last };
        }
        let order = last.partial_cmp(&numbers::last_real(to, bound, side));
        return order.is_some_and(|order| order != side.reverse()) || from == to && own == bound;
    }
    let order = compare(from, &own.value, &bound.value).filter(|_| from == to);
    order.is_some_and(|order| order == side || order.is_eq() && (bound.inclusive || !own.inclusive))
}

fn is_subset(few: &[Value], many: &[Value]) -> bool {
    let spelt: HashSet<_> = many.iter().collect();
    few.iter().all(|value| spelt.contains(value) || many.iter().any(|other| is_equal(value, other)))
}

fn is_equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Atom { primitive, text, .. }, Value::Atom { primitive: other, text: other_text, .. }) => {
            a == b
                || primitive == other
                    && primitive.is_ordered()
                    && compare(*primitive, text, other_text) == Some(Ordering::Equal)
        }
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_equal(a, b))
        }
        _ => false,
    }
}

/// The name of a facet of `ty` that refuses `text`, if the fault is with a facet.
pub(crate) fn facet_at_fault(view: &View, ty: TypeId, text: &Text) -> Option<&'static str> {
    let (simple, mut scratch) = (view.simple(ty), String::new());
    let normalized = normalize(simple.whitespace, text.as_str(), &mut scratch);
    let regular = &mut *view.regular.borrow_mut();
    let mut refuses = |facets: Facets| {
        let language = language::of(regular, &simple.with(facets), Approximation::Over);
        !regular.matches(language, text.as_str())
    };
    if refuses(Facets::NONE) {
        return None;
    }
    let own = &simple.facets;
    let bounds = [
        (&own.min, Ordering::Greater, ["minExclusive", "minInclusive"]),
        (&own.max, Ordering::Less, ["maxExclusive", "maxInclusive"]),
    ];
    for (bound, side, names) in bounds {
        if let (Some(bound), &Shape::Atom(builtin)) = (bound, &simple.shape) {
            let (at, primitive) =
                (Bound { value: normalized.to_owned(), inclusive: true }, primitive(builtin));
            if !implies_bound((primitive, &at), (primitive, bound), side) {
                return Some(names[usize::from(bound.inclusive)]);
            }
        }
    }
    let length = |name| {
        if view.tables()[ty].simple().is_some_and(|s| s.facets.length.is_some()) { "length" } else { name }
    };
    let alone = [
        (length("minLength"), Facets { min_length: own.min_length, ..Facets::NONE }),
        (length("maxLength"), Facets { max_length: own.max_length, ..Facets::NONE }),
        ("totalDigits", Facets { total_digits: own.total_digits, ..Facets::NONE }),
        ("fractionDigits", Facets { fraction_digits: own.fraction_digits, ..Facets::NONE }),
        ("explicitTimezone", Facets { timezone: own.timezone, ..Facets::NONE }),
        ("pattern", Facets { patterns: own.patterns.clone(), ..Facets::NONE }),
    ];
    let found = alone.into_iter().find_map(|(name, facets)| refuses(facets).then_some(name));
    found.or((!own.enumerations.is_empty()).then_some("enumeration"))
}
