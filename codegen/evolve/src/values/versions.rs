//! Where XSD 1.0 and 1.1 read the same text differently.

use std::cmp::Ordering;

use xsdkit_runtime::__private::value::compare;

use super::simple::{Facets, Simple, Value, primitive};
use crate::regular::{Re, Regular};
use crate::tables::{Bound, Builtin};

fn has_year(builtin: Builtin) -> bool {
    matches!(primitive(builtin), Builtin::DateTime | Builtin::Date | Builtin::GYearMonth | Builtin::GYear)
}

pub(super) fn depends_on_version(builtin: Builtin) -> bool {
    has_year(builtin) || matches!(builtin, Builtin::Float | Builtin::Double | Builtin::AnyUri)
}

/// Whether a time zone can carry a value across the year 0, which only XSD 1.1 has.
pub(super) fn depends_on_calendar(builtin: Builtin) -> bool {
    matches!(primitive(builtin), Builtin::DateTime | Builtin::Date)
}

/// The spellings of a float or a date that XSD 1.0 lacks, unless `facets` rule them out.
pub(super) fn newer_spellings(regular: &mut Regular, builtin: Builtin, facets: &Facets) -> Re {
    let year_two = match primitive(builtin) {
        Builtin::Float | Builtin::Double => return regular.literal("+INF"),
        Builtin::DateTime => "0002-01-01T00:00:00",
        Builtin::Date => "0002-01-01",
        Builtin::GYearMonth => "0002-01",
        Builtin::GYear => "0002",
        _ => return Re::NOTHING,
    };
    let is_later = |text: &str| compare(builtin, text, year_two) == Some(Ordering::Greater);
    let is_later_value = |value: &Value| matches!(value, Value::Atom { text, .. } if is_later(text));
    let is_ruled_out = facets.min.as_ref().is_some_and(|min| is_later(&min.value))
        || facets.enumerations.iter().any(|values| values.iter().all(is_later_value));
    if is_ruled_out { Re::NOTHING } else { regular.known("-?0000.*") }
}

/// Puts back into `rest` the facets of `new` that `given` implies only in a calendar with no year 0.
pub(super) fn restore_near_year_zero(rest: &mut Facets, new: &Simple, given: &Simple) {
    let is_near = |text: &str| {
        ["-0001-12-3", "-0000", "0000", "0001-01-01", "0001-01-02"]
            .iter()
            .any(|start| text.starts_with(start))
    };
    let is_near_bound = |bound: &Option<Bound>| bound.as_ref().is_some_and(|bound| is_near(&bound.value));
    let has_near_value = |facets: &Facets| {
        facets
            .enumerations
            .iter()
            .flatten()
            .any(|value| matches!(value, Value::Atom { text, .. } if is_near(text)))
    };
    let (own, other, is_same_version) = (&new.facets, &given.facets, new.version == given.version);
    if !new.version.max(given.version).has_1_1()
        || !(is_near_bound(&other.min) || is_near_bound(&other.max) || has_near_value(other))
    {
        return;
    }
    // With no zone, it is after every moment of the year -1 in both versions.
    let is_first_day =
        own.min.as_ref().is_some_and(|min| matches!(&*min.value, "0001-01-01" | "0001-01-01T00:00:00"));
    if is_near_bound(&own.min) && !(own.min == other.min && (is_same_version || is_first_day)) {
        rest.min.clone_from(&own.min);
    }
    if is_near_bound(&own.max) && !(own.max == other.max && is_same_version) {
        rest.max.clone_from(&own.max);
    }
    if has_near_value(own) && !(own.enumerations == other.enumerations && is_same_version) {
        rest.enumerations.clone_from(&own.enumerations);
    }
}
