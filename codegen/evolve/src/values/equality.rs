//! Which texts a type takes for the same value. Keys depend on it.

use super::language::{self, Approximation};
use super::simple::{Shape, Simple, is_qualified_name, primitive};
use super::versions::depends_on_calendar;
use super::{Domain, MODEST_SEARCH};
use crate::regular::Search;
use crate::tables::{Builtin, Whitespace, XsdVersion};
use crate::view::View;

/// Two types with the same `Equality` read any text that both accept as the same value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Equality {
    Atom(Builtin, Whitespace),
    /// The versions differ on which moments around the year 0 are equal.
    Moment(Builtin, XsdVersion),
    /// In XSD 1.1 a list of one item equals that item.
    List(Box<Equality>, XsdVersion),
    /// A union of unlike members, whose facets decide which takes a text.
    Union(Vec<Simple>),
}

impl Simple {
    /// `is_spaceless` says that no text at hand has white space.
    pub(super) fn equality(&self, is_spaceless: bool) -> Equality {
        match &self.shape {
            &Shape::Atom(builtin) if depends_on_calendar(builtin) => {
                Equality::Moment(primitive(builtin), self.version)
            }
            Shape::Atom(builtin) => Equality::Atom(
                primitive(*builtin),
                if is_spaceless { Whitespace::Collapse } else { self.whitespace },
            ),
            Shape::List(item) => Equality::List(Box::new(item.equality(true)), self.version),
            Shape::Union(members) => {
                let mut kinds: Vec<_> = members.iter().map(|member| member.equality(is_spaceless)).collect();
                kinds.dedup();
                let unlike = || Equality::Union(members.iter().map(|member| Simple::clone(member)).collect());
                kinds.pop().filter(|_| kinds.is_empty()).unwrap_or_else(unlike)
            }
        }
    }
}

impl Equality {
    /// How two schemas read the texts that the old one accepts at one place.
    pub fn of(old: (&View, Domain), new: (&View, Domain)) -> (Self, Self) {
        let (from, to) = (old.0.simple_of(old.1), new.0.simple(new.1.ty));
        let exact = (from.equality(false), to.equality(false));
        let is_spaceless = exact.0 != exact.1 && {
            let regular = &mut *old.0.regular.borrow_mut();
            let rules =
                [language::of(regular, &from, Approximation::Over), regular.known(r"[\s\S]*\s[\s\S]*")];
            let spaced = regular.and(&rules);
            regular.shortest(spaced, MODEST_SEARCH) == Search::Empty
        };
        if is_spaceless { (from.equality(true), to.equality(true)) } else { exact }
    }

    /// Given how each of some places is read in two ways, whether values that are equal in the
    /// first way are equal in the second, whichever places they come from.
    pub fn carries_over(places: &[(&Self, &Self)]) -> bool {
        let is_uniform = places.windows(2).all(|pair| pair[0] == pair[1]);
        places.iter().all(|(from, to)| from.is_kept_by(to))
            || is_uniform
                && match places[0] {
                    (Self::Atom(Builtin::String, rule), to) => to.ignores(*rule),
                    (Self::List(from, _), Self::List(to, _)) => from.is_kept_by(to),
                    _ => false,
                }
    }

    /// Whether `other` is the same, or differs only by a version in which more values are equal.
    fn is_kept_by(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Moment(a, from), Self::Moment(b, to)) => a == b && from >= to,
            (Self::List(a, from), Self::List(b, to)) => a.is_kept_by(b) && from <= to,
            _ => self == other,
        }
    }

    /// Whether texts that are the same once `rule` has been applied are the same value.
    fn ignores(&self, rule: Whitespace) -> bool {
        match self {
            Self::Atom(primitive, own) => *own >= rule && !is_qualified_name(*primitive),
            Self::Moment(..) => true,
            Self::List(item, _) => item.ignores(Whitespace::Preserve),
            Self::Union(members) => members.iter().all(|member| member.equality(false).ignores(rule)),
        }
    }
}
