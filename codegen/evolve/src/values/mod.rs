//! The texts that attributes and elements may hold: as languages, compared, and by example.

mod builtins;
mod constants;
mod equality;
mod examples;
mod inclusion;
mod language;
mod numbers;
mod simple;
#[cfg(test)]
mod tests;
mod versions;

use std::rc::Rc;

use xsdkit_runtime::__private::value::Context;
use xsdkit_runtime::diagnostics::quoted;

pub(crate) use constants::near_constants;
pub(crate) use equality::Equality;
pub(crate) use examples::respellings;
pub(crate) use inclusion::{Inclusion, compare_domains, facet_at_fault};
pub(crate) use simple::Simple;

use self::language::Approximation;
use crate::regular::Search;
use crate::tables::{Builtin, Literal, Preset, TypeId};
use crate::view::View;

/// How many states a search may take where failing costs only an example.
const MODEST_SEARCH: usize = 20_000;

/// What one attribute, or the text of one element, may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Domain<'v> {
    pub ty: TypeId,
    pub preset: Option<&'v Preset>,
    /// An empty element has its default, but an empty attribute is just empty.
    pub is_element: bool,
}

impl Domain<'_> {
    pub fn of(ty: TypeId) -> Self {
        Self { ty, preset: None, is_element: false }
    }

    pub fn fixed(&self) -> Option<&Literal> {
        self.preset.filter(|preset| preset.fixed).map(|preset| &preset.value)
    }
}

/// A value as a document spells it, with what the document must declare for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text {
    pub literal: Literal,
    /// Its words may be qualified names, so a default namespace would change it.
    pub has_names: bool,
    /// Its words are to be declared as unparsed entities.
    pub has_entities: bool,
}

impl Text {
    pub fn plain(text: &str) -> Self {
        Self { literal: Literal { text: text.to_owned(), bindings: Vec::new() }, ..Self::default() }
    }

    pub fn as_str(&self) -> &str {
        &self.literal.text
    }
}

impl Context for Text {
    fn namespace(&self, prefix: &str) -> Option<&str> {
        self.literal.namespace(prefix)
    }

    fn is_unparsed_entity(&self, _: &str) -> bool {
        self.has_entities
    }
}

impl View<'_> {
    /// The text that is checked in place of `text`.
    fn effective<'t>(&self, domain: Domain<'t>, text: &'t Text) -> (&'t str, &'t dyn Context) {
        match domain.preset {
            Some(preset) if domain.is_element && text.as_str().is_empty() => {
                (&preset.value.text, &preset.value)
            }
            _ => (text.as_str(), text),
        }
    }

    fn key_in(&self, ty: TypeId, raw: &str, context: &dyn Context) -> Vec<u8> {
        let (checker, mut key) = (self.schema.checker(ty), Vec::new());
        checker.key(checker.normalize(raw, &mut String::new()), context, &mut key);
        key
    }

    /// Bytes that only equal values share.
    pub fn key(&self, domain: Domain, text: &Text) -> Vec<u8> {
        let (raw, context) = self.effective(domain, text);
        self.key_in(domain.ty, raw, context)
    }

    fn keeps_fixed(&self, domain: Domain, text: &Text) -> bool {
        domain
            .fixed()
            .is_none_or(|fixed| self.key_in(domain.ty, &fixed.text, fixed) == self.key(domain, text))
    }

    /// Asks the validator's own checker.
    pub fn accepts(&self, domain: Domain, text: &Text) -> bool {
        let ((raw, context), checker) = (self.effective(domain, text), self.schema.checker(domain.ty));
        checker.accepts(checker.normalize(raw, &mut String::new()), context) && self.keeps_fixed(domain, text)
    }

    /// Why a text is not accepted.
    pub fn refusal(&self, domain: Domain, text: &Text) -> String {
        let ((raw, context), checker) = (self.effective(domain, text), self.schema.checker(domain.ty));
        match (checker.check(checker.normalize(raw, &mut String::new()), context), domain.fixed()) {
            (Ok(()), Some(fixed)) => format!("it is fixed at {}", quoted(&fixed.text)),
            (outcome, _) => outcome.err().map(|finding| finding.message().to_owned()).unwrap_or_default(),
        }
    }

    /// The type of a domain, with a fixed value as one more enumeration.
    fn simple_of(&self, domain: Domain) -> Rc<Simple> {
        let simple = self.simple(domain.ty);
        let Some(fixed) = domain.fixed() else { return simple };
        Rc::new(simple.enumerating(self.equal_values(domain.ty, fixed)))
    }

    /// Whether the values of `ty`, or its items or members, may be of a type that `test` picks.
    pub fn holds(&self, ty: TypeId, test: fn(Builtin) -> bool) -> bool {
        self.simple(ty).builtins().into_iter().any(test)
    }

    /// Whether it is proved that no text is a value of `ty`.
    pub fn has_no_values(&self, ty: TypeId) -> bool {
        let simple = self.simple(ty);
        let facets = &simple.facets;
        // The loader has checked enumerations and lengths, and one of these alone leaves values.
        let is_doubtful = !facets.patterns.is_empty()
            || facets.min.is_some()
            || facets.max.is_some()
            || simple.builtins().is_empty();
        let regular = &mut *self.regular.borrow_mut();
        facets.enumerations.iter().any(Vec::is_empty)
            || is_doubtful && facets.enumerations.is_empty() && {
                let language = language::of(regular, &simple, Approximation::Over);
                regular.shortest(language, MODEST_SEARCH / 20) == Search::Empty
            }
    }

    /// Whether two defaults, each of its own schema, spell the same value.
    pub fn is_same_default(&self, own: Domain, other_view: &View, other: Domain) -> bool {
        match (own.preset, other.preset) {
            (Some(Preset { value: a, .. }), Some(Preset { value: b, .. })) => {
                let is_same_in = |view: &View, ty| view.key_in(ty, &a.text, a) == view.key_in(ty, &b.text, b);
                a == b || is_same_in(other_view, other.ty) && is_same_in(self, own.ty)
            }
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}
