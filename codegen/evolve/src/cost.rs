//! The size of the smallest instance of each element, counted in elements and attributes.
//!
//! [`IMPOSSIBLE`] is proved: no document holds such an element, so a change to it breaks nothing.

use crate::tables::{Compositor, ElementId, GroupId, Particle, Process, Term, TypeId, Wildcard};
use crate::view::{Form, Governor, View};

pub(crate) const IMPOSSIBLE: u64 = u64::MAX;
/// Keeps examples away from undeclared elements under a strict wildcard.
pub(crate) const LAST_RESORT: u64 = 1000;

pub(crate) fn sum(a: u64, b: u64) -> u64 {
    if a == IMPOSSIBLE || b == IMPOSSIBLE { IMPOSSIBLE } else { a.saturating_add(b).min(IMPOSSIBLE - 1) }
}

pub(crate) fn times(count: u32, cost: u64) -> u64 {
    match (count, cost) {
        (0, _) => 0,
        (_, IMPOSSIBLE) => IMPOSSIBLE,
        _ => cost.saturating_mul(count.into()).min(IMPOSSIBLE - 1),
    }
}

#[derive(Default)]
pub(crate) struct Costs {
    elements: Vec<u64>,
    groups: Vec<u64>,
    wildcards: Vec<u64>,
    /// By type: the required attributes, and 0 or [`IMPOSSIBLE`] for the text.
    attributes: Vec<u64>,
    texts: Vec<u64>,
}

impl Costs {
    /// Starts from "impossible" everywhere, and lowers costs until none changes.
    pub fn measure(view: &View) -> Self {
        let tables = view.tables();
        let types = || (0..tables.types.len() as u32).map(TypeId);
        let is_void: Vec<_> =
            types().map(|ty| tables[ty].simple().is_some() && view.has_no_values(ty)).collect();
        let of_value = |ty: TypeId, cost| if is_void[ty.index()] { IMPOSSIBLE } else { cost };
        let of_attributes = |ty: TypeId| {
            let uses = tables[ty].complex().into_iter().flat_map(|complex| &complex.attributes);
            uses.filter(|used| used.required).map(|used| of_value(tables[used.attribute].ty, 1)).fold(0, sum)
        };
        let mut costs = Self {
            elements: vec![IMPOSSIBLE; tables.elements.len()],
            groups: vec![IMPOSSIBLE; tables.groups.len()],
            wildcards: vec![IMPOSSIBLE; tables.wildcards.len()],
            attributes: types().map(of_attributes).collect(),
            texts: types().map(|ty| tables.text_type(ty).map_or(0, |text| of_value(text, 0))).collect(),
        };
        while costs.lower(view) {}
        costs
    }

    /// Backwards, since what a component holds tends to come after it in the tables.
    fn lower(&mut self, view: &View) -> bool {
        let tables = view.tables();
        let mut changed = false;
        let mut lower =
            |known: &mut u64, cost: u64| changed |= std::mem::replace(known, cost.min(*known)) > cost;
        for index in (0..self.elements.len()).rev() {
            let cost = self.of_forms(view, Governor::Declared(ElementId(index as u32)));
            lower(&mut self.elements[index], cost);
        }
        for (index, wildcard) in tables.wildcards.iter().enumerate() {
            let cost = self.of_wildcard(view, wildcard);
            lower(&mut self.wildcards[index], cost);
        }
        for index in (0..self.groups.len()).rev() {
            let group = &tables[GroupId(index as u32)];
            let parts = group.particles.iter().map(|&particle| self.of_particle(view, particle));
            let cost = match group.compositor {
                Compositor::Choice => parts.min().unwrap_or(IMPOSSIBLE),
                Compositor::Sequence | Compositor::All => parts.fold(0, sum),
            };
            lower(&mut self.groups[index], cost);
        }
        changed
    }

    fn of_forms(&self, view: &View, governor: Governor) -> u64 {
        let plain = view.plain_forms(governor).map(|form| self.of_form(view, form)).min();
        let typed = || view.typed_forms(governor).into_iter().map(|form| self.of_form(view, form)).min();
        plain.filter(|&cost| cost != IMPOSSIBLE).or_else(typed).unwrap_or(IMPOSSIBLE)
    }

    fn of_wildcard(&self, view: &View, wildcard: &Wildcard) -> u64 {
        match wildcard.process {
            _ if !wildcard.negated && wildcard.namespaces.is_empty() => IMPOSSIBLE,
            Process::Skip | Process::Lax => 1,
            Process::Strict => {
                let admitted = view.globals().filter(|&id| {
                    let name = &view.tables()[id].name;
                    wildcard.allows_name(name.namespace, &name.local) && !wildcard.excluded.defined
                });
                admitted.map(|id| self.elements[id.index()]).fold(self.of(view, Governor::STRICT), u64::min)
            }
        }
    }

    fn of_particle(&self, view: &View, particle: Particle) -> u64 {
        times(particle.min, self.of_term(view, particle.term))
    }

    pub fn of_term(&self, view: &View, term: Term) -> u64 {
        match term {
            Term::Element(head) => {
                let substitutes = view.tables()[head].substitutes.iter();
                substitutes.map(|id| self.elements[id.index()]).fold(self.elements[head.index()], u64::min)
            }
            Term::Wildcard(wildcard) => self.wildcards[wildcard.index()],
            Term::Group(group) => self.groups[group.index()],
        }
    }

    /// The cost of what stands between the tags of an element that is not nil.
    pub fn of_content(&self, view: &View, form: Form) -> u64 {
        match view.particle(form.ty) {
            Some(particle) => self.of_particle(view, particle),
            None => self.texts[form.ty.index()],
        }
    }

    pub fn of_form(&self, view: &View, form: Form) -> u64 {
        if form.ty == TypeId::ERROR {
            return IMPOSSIBLE;
        }
        let content = self.of_content(view, form);
        // `xsi:nil` and `xsi:type` are attributes too.
        let content = if view.may_be_nil(form) { content.min(1) } else { content };
        sum(sum(1 + u64::from(form.has_xsi_type), self.attributes[form.ty.index()]), content)
    }

    pub fn of(&self, view: &View, governor: Governor) -> u64 {
        match governor {
            Governor::Declared(element) => self.elements[element.index()],
            Governor::STRICT => sum(LAST_RESORT, self.of_forms(view, governor)),
            Governor::Wildcard(_) => 1,
        }
    }
}

impl View<'_> {
    pub fn cost(&self, governor: Governor) -> u64 {
        self.costs.of(self, governor)
    }

    pub fn is_possible(&self, form: Form) -> bool {
        self.costs.of_form(self, form) != IMPOSSIBLE
    }

    /// Whether the element can occur without being nil.
    pub fn can_have_content(&self, form: Form) -> bool {
        self.costs.of_content(self, form) != IMPOSSIBLE
    }

    /// Every form that some document can hold, the plain ones first.
    pub fn forms(&self, governor: Governor) -> Vec<Form> {
        let all = self.plain_forms(governor).chain(self.typed_forms(governor));
        all.filter(|&form| self.is_possible(form)).collect()
    }

    pub fn smallest_form(&self, governor: Governor) -> Option<Form> {
        let cost = |form: &Form| self.costs.of_form(self, *form);
        let plain = self.plain_forms(governor).find(|form| cost(form) <= self.cost(governor));
        plain
            .or_else(|| self.forms(governor).into_iter().min_by_key(cost))
            .filter(|&form| self.is_possible(form))
    }
}
