//! The facets that set the least and the greatest value.

use std::cmp::Ordering;

use xsdkit_runtime::diagnostics::quoted;

use super::Builder;
use super::facets::Step;
use crate::node::Node;
use crate::tables::{Bound, Variety};
use crate::value::compare;

impl<'a> Builder<'a, '_> {
    pub(super) fn set_bound(&mut self, step: &mut Step<'a>, facet: Node<'a>) {
        let (Variety::Atomic(builtin), Some(value)) = (&step.base.variety, facet.get("value")) else {
            return;
        };
        let (side, inclusive) = (&facet.kind()[..3], facet.kind().ends_with("Inclusive"));
        if step.given.iter().filter(|other| other.kind().starts_with(side)).count() > 1 {
            return self
                .bad_facet(facet, format!("{side}Inclusive and {side}Exclusive cannot both be given"));
        }
        let inherited = if side == "min" { &step.base.facets.min } else { &step.base.facets.max };
        let inherited = inherited.as_ref().filter(|bound| bound.inclusive == inclusive);
        // An exclusive bound may be repeated, although it is not a value of the base.
        if inherited.is_none_or(|bound| compare(*builtin, value, &bound.value) != Some(Ordering::Equal)) {
            let literal = self.draft.literal(facet, value, step.base_id);
            if inherited.is_some_and(|bound| self.changes_fixed(step, facet, &bound.value))
                || self.facet_value(facet, &literal, step.base_id).is_none()
            {
                return;
            }
        }
        let own = if side == "min" { &mut step.own.facets.min } else { &mut step.own.facets.max };
        *own = Some(Bound { value: value.to_owned(), inclusive });
    }

    pub(super) fn check_bounds(&mut self, step: &Step<'a>) {
        let Variety::Atomic(builtin) = step.own.variety else { return };
        let Some(&facet) = step.given.iter().rfind(|facet| facet.kind().ends_with("clusive")) else { return };
        let implied = |limit: Option<i128>| limit.map(|n| Bound { value: n.to_string(), inclusive: true });
        let (least, greatest) = builtin.integer_range();
        let min = step.own.facets.min.clone().or(implied(least));
        let (Some(min), Some(max)) = (min, step.own.facets.max.clone().or(implied(greatest))) else { return };
        let is_empty = match compare(builtin, &min.value, &max.value) {
            Some(Ordering::Greater) => true,
            Some(Ordering::Equal) => min.inclusive != max.inclusive,
            Some(Ordering::Less) | None => false,
        };
        if is_empty {
            let [min, max] = [("min", min), ("max", max)].map(|(side, Bound { value, inclusive })| {
                format!("{side}{}clusive {}", if inclusive { "In" } else { "Ex" }, quoted(&value))
            });
            self.bad_facet(facet, format!("no value lies between {min} and {max}"));
        }
    }
}
