//! The fast paths of a [`Checker`], which allocate nothing.

use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::Builtin;
use super::checker::{Checker, Form};
use crate::tables::Bound;

/// Up to this many, enumerated words are compared one by one instead of being hashed.
const FEW_WORDS: usize = 16;

/// A quick test that most valid values pass. What fails it gets the full check.
#[derive(Clone, Debug)]
pub(super) enum Shortcut {
    None,
    Anything,
    Words(Box<[Box<str>]>),
    ManyWords(HashSet<Box<str>>),
    Integers(RangeInclusive<i128>),
}

impl Shortcut {
    #[inline]
    pub(super) fn passes(&self, text: &str) -> bool {
        match self {
            Self::None => false,
            Self::Anything => true,
            Self::Words(words) => words.iter().any(|word| **word == *text),
            Self::ManyWords(words) => words.contains(text),
            Self::Integers(range) => text.parse::<i64>().is_ok_and(|value| range.contains(&value.into())),
        }
    }
}

impl Checker {
    pub(super) fn find_shortcut(&self) -> Shortcut {
        let facets = &self.facets;
        let (Form::Atomic { builtin, .. }, true) =
            (&self.form, facets.patterns.is_empty() && facets.assertions.is_empty())
        else {
            return Shortcut::None;
        };
        let counts = [facets.length, facets.min_length, facets.max_length, facets.total_digits];
        let uncounted = counts.iter().all(Option::is_none);
        if !facets.enumeration.is_empty() {
            if matches!(builtin, Builtin::QName | Builtin::Notation | Builtin::Entity) {
                return Shortcut::None;
            }
            let mut scratch = String::new();
            let words = facets.enumeration.iter().filter_map(|literal| {
                let word = self.normalize(&literal.text, &mut scratch);
                self.examine(word, literal).is_ok().then(|| word.into())
            });
            return match facets.enumeration.len() <= FEW_WORDS {
                true => Shortcut::Words(words.collect()),
                false => Shortcut::ManyWords(words.collect()),
            };
        }
        match builtin {
            Builtin::AnySimpleType | Builtin::String | Builtin::NormalizedString | Builtin::Token
                if uncounted =>
            {
                Shortcut::Anything
            }
            Builtin::Boolean => Shortcut::Words(["true", "false"].map(Box::from).into()),
            _ if builtin.has_digits() && uncounted => {
                self.integer_range(*builtin).map_or(Shortcut::None, Shortcut::Integers)
            }
            _ => Shortcut::None,
        }
    }

    /// The integers that the type and its bounds allow, if the bounds are integers of a usual size.
    fn integer_range(&self, builtin: Builtin) -> Option<RangeInclusive<i128>> {
        let end = |bound: &Option<Bound>, inwards: i128, open: i128| match bound {
            Some(bound) => bound.value.trim().parse::<i128>().ok()?.checked_add(if bound.inclusive {
                0
            } else {
                inwards
            }),
            None => Some(open),
        };
        let (least, greatest) = builtin.integer_range();
        let min = end(&self.facets.min, 1, i128::MIN)?.max(least.unwrap_or(i128::MIN));
        let max = end(&self.facets.max, -1, i128::MAX)?.min(greatest.unwrap_or(i128::MAX));
        Some(min..=max)
    }
}
