//! Compares the values and defaults of one attribute, or of one element's text.

use std::rc::Rc;

use foldhash::HashMap;
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::quoted;
use xsdkit_schema::Documented;

use super::Sides;
use super::elements::TYPE_TOPIC;
use super::graph::{Node, Rank, Walker, declarations};
use super::suspect::{Place, Places, Suspect};
use crate::expression::Expression;
use crate::name::Name;
use crate::tables::TypeId;
use crate::values::{Domain, Inclusion, Text, compare_domains, facet_at_fault};
use crate::view::View;

/// For pairs of types that have no default or fixed value.
pub(super) type ValueCache = HashMap<(TypeId, TypeId), Inclusion>;

/// Whether two types, one of each schema, are the same definition: both unnamed, or named alike.
fn are_namesakes(Sides { old, new, .. }: Sides, from: TypeId, to: TypeId) -> bool {
    let name =
        |view: &View, ty: TypeId| view.tables()[ty].name.as_ref().map(|name| Name::of(view.tables(), name));
    name(old, from) == name(new, to)
}

/// The assertion facet that refuses `witness`. With no witness, one that may refuse some value.
fn assertion_at_fault(
    sides: Sides,
    (from, to): (Domain, Domain),
    witness: Option<&Text>,
) -> Option<Rc<Expression>> {
    let (old, new) = (sides.old.simple(from.ty), sides.new.simple(to.ty));
    let is_at_fault = |assertion: &&Rc<Expression>| match witness {
        Some(text) => assertion.is_shown_in(&sides.new.refusal(to, text)),
        None => !old.assertions().contains(assertion) || !old.is_typed_like(&new, assertion.may_test_types()),
    };
    new.assertions().into_iter().find(is_at_fault).cloned()
}

impl<'v> Walker<'v> {
    fn subject(&self, node: usize, attribute: Option<&Name>) -> String {
        let tag = self.graph.nodes[node].link.symbol.name.tag();
        attribute.map_or(format!("the text of {tag}"), |name| {
            format!("the attribute {} of {tag}", quoted(&name.local))
        })
    }

    pub fn compare_text(&mut self, node: usize) {
        let (Sides { old, new, .. }, &Node { old: from, new: to, .. }) =
            (self.sides, &self.graph.nodes[node]);
        if !old.can_have_content(from) {
            return;
        }
        let (domains, declared) = ((old.text(from), new.text(to)), declarations(from.governor, to.governor));
        let is_of_type = are_namesakes(self.sides, from.ty, to.ty)
            && domains.1.preset.is_none()
            && new.tables()[to.ty].complex().is_some();
        let places = if is_of_type { self.places_of(node) } else { declared.clone() };
        self.compare_values(node, None, domains, places);
        // An element that could not be empty had no use for a default.
        if domains.0.preset.is_some()
            || domains.1.preset.is_some() && old.accepts(domains.0, &Text::default())
        {
            self.compare_defaults(node, None, [domains.0, domains.1], declared);
        }
    }

    /// `declared` is where the value gets its type.
    pub fn compare_values(
        &mut self,
        node: usize,
        attribute: Option<&Name>,
        (from, to): (Domain<'v>, Domain<'v>),
        declared: Places,
    ) {
        let Sides { old, new, states, .. } = self.sides;
        let compare = || compare_domains((old, from), (new, to), states);
        let inclusion = match from.preset.or(to.preset) {
            Some(_) => compare(),
            None => self.values.entry((from.ty, to.ty)).or_insert_with(compare).clone(),
        };
        let mut witnesses = match inclusion {
            Inclusion::Proved => return,
            Inclusion::Refuted(witnesses) => witnesses,
            Inclusion::Undecided => Vec::new(),
        };
        let (subject, link) = (self.subject(node, attribute), &self.graph.nodes[node].link);
        // The old assertions may allow only certain values here.
        let suggested =
            old.suggested_values(from, self.graph.nodes[node].old.ty, attribute.unwrap_or(&link.symbol.name));
        witnesses.splice(..0, suggested.filter(|text| !new.accepts(to, text)).take(3));
        let has_text = attribute.is_some()
            || new.tables().text_type(self.graph.nodes[node].new.ty).is_some()
            || to.preset.is_some();
        let assertion = assertion_at_fault(self.sides, (from, to), witnesses.first());
        let (what, rank) = match witnesses.first() {
            None if let Some(assertion) = &assertion => {
                (format!("some value of {subject} by the assertion {}", assertion.quoted()), Rank::Plain)
            }
            None => (format!("some value of {subject}"), Rank::Plain),
            Some(text) if has_text => {
                (format!("{} as {subject}: {}", quoted(text.as_str()), new.refusal(to, text)), Rank::Plain)
            }
            Some(text) if text.as_str().trim_ascii().is_empty() => {
                (format!("white space in {}", link.symbol.name.tag()), Rank::FarFetched)
            }
            Some(_) => (format!("text in {}", link.symbol.name.tag()), Rank::Plain),
        };
        let places =
            if has_text { self.type_places((from, to), witnesses.first()) } else { Places::default() };
        let places = Places::of(None, assertion.map(|assertion| assertion.place())).or_else(&places);
        let with = |text: Text| {
            let mut sketch = self.graph.sketch(node);
            sketch.pin(attribute, text);
            sketch
        };
        let sketches = witnesses.into_iter().map(with).collect();
        let suspect =
            Suspect::new(what, places.or_else(&declared).or_else(&self.places_of(node)), link, sketches);
        self.suspects.add(suspect.topic(TYPE_TOPIC).at_least(rank));
    }

    /// The facet or the type that has changed. Nothing, if the change is in the declaration.
    fn type_places(&self, (from, to): (Domain, Domain), witness: Option<&Text>) -> Places {
        let Sides { old, new, .. } = self.sides;
        let is_refused_by_type = witness.is_none_or(|text| !new.accepts(Domain::of(to.ty), text));
        if !is_refused_by_type || new.checked.is_builtin(to.ty) || !are_namesakes(self.sides, from.ty, to.ty)
        {
            return Places::default();
        }
        let facet = witness.and_then(|text| facet_at_fault(new, to.ty, text));
        let place =
            |ty| facet.map_or(Place::Component(Documented::Type(ty)), |facet| Place::Facet(ty, facet));
        // Types that inherit a facet share its line, and so make one finding.
        let bases = std::iter::successors(Some(to.ty), |&ty| {
            Some(new.tables()[ty].base).filter(|&base| !new.checked.is_builtin(base))
        });
        let line = |ty| facet.map(|facet| new.checked.place_facet(Finding::error("", ""), ty, facet));
        let owner = bases
            .take_while(|&ty| ty == to.ty || facet.is_some() && line(ty) == line(to.ty))
            .last()
            .unwrap_or(to.ty);
        Places {
            old: (!old.checked.is_builtin(from.ty)).then(|| place(from.ty)).into_iter().collect(),
            new: vec![place(owner)],
        }
    }

    pub fn compare_defaults(
        &mut self,
        node: usize,
        attribute: Option<&Name>,
        [from, to]: [Domain; 2],
        places: Places,
    ) {
        let Sides { old, new, .. } = self.sides;
        // A change between two fixed values is a break, and reported as one.
        if old.is_same_default(from, new, to) || from.fixed().and(to.fixed()).is_some() && attribute.is_some()
        {
            return;
        }
        let spelt =
            |domain: Domain| domain.preset.map_or("none".to_owned(), |preset| quoted(&preset.value.text));
        let message = format!(
            "the default for {} was {}, and is now {}",
            self.subject(node, attribute),
            spelt(from),
            spelt(to)
        );
        let finding = Finding::warning("changed-default", message)
            .with_help("stored documents that leave it out now mean something else");
        self.suspects.warn(
            places.or_else(&self.places_of(node)),
            attribute.map_or("", |name| &name.local),
            finding,
        );
    }
}
