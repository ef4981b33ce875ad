//! Adds what a sketch lacks: attributes, text and children.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::{Builder, Element, Value};
use crate::content::Model;
use crate::cost::LAST_RESORT;
use crate::tables::{Builtin, Content};
use crate::values::{Domain, Text};
use crate::view::{Governor, Symbol};

/// Below this depth a random document holds only what it must.
const DEEPEST_OPTIONAL: usize = 16;

impl Builder<'_> {
    pub(super) fn fill(&mut self, element: &mut Element, spare: u64, depth: usize) -> Option<()> {
        if std::mem::replace(&mut element.is_filled, true) {
            return Some(());
        }
        let spare = if element.is_searched && self.is_varied { self.rng.u64(..24) } else { spare };
        match self.has_expressions() {
            true => self.fill_to_satisfy(element, spare, depth),
            false => self.fill_parts(element, spare, depth),
        }
    }

    pub(super) fn fill_parts(&mut self, element: &mut Element, spare: u64, depth: usize) -> Option<()> {
        let (view, form) = (self.view, element.form);
        self.elements_left =
            self.elements_left.checked_sub(1).filter(|_| depth <= view.checked.limits().depth)?;
        let mut spare = if depth > DEEPEST_OPTIONAL { 0 } else { spare };
        self.fill_attributes(element, &mut spare)?;
        if self.has_expressions() {
            if self.is_varied {
                self.guide_attributes(element);
            }
            self.select_type(element)?;
        }
        let is_open = element.children.is_empty() && element.text.is_none() && !element.is_laid_out;
        if element.nil.is_none() && is_open && view.may_be_nil(form) {
            let is_smaller = view.costs.of_content(view, form) > spare.saturating_add(1);
            element.nil = (is_smaller || self.is_varied && self.rng.u8(..6) == 0).then_some(true);
        }
        if element.is_nil() {
            return Some(());
        }
        if element.text.is_none() {
            element.text = self.text_for(element)?.map(|text| Box::new(Value { text, is_pinned: false }));
        }
        if !element.is_laid_out {
            self.lay_out(element, &mut spare)?;
        }
        self.fill_children(element, spare, depth)
    }

    pub(super) fn fill_children(&mut self, element: &mut Element, spare: u64, depth: usize) -> Option<()> {
        let (view, inherited) = (self.view, self.inherited.len());
        if self.has_expressions() {
            self.hand_down(element);
        }
        let branches = element.children.iter().filter(|child| view.has_children(child.form)).count() as u64;
        let mut index = 0;
        while let Some(child) = element.children.get_mut(index) {
            let share = if view.has_children(child.form) { spare.div_ceil(branches) } else { spare.min(2) };
            if self.fill(child, share, depth + 1).is_some() {
                index += 1;
            } else if !view.has_expressions() || self.remove_child(element, index).is_none() {
                break;
            }
        }
        self.inherited.truncate(inherited);
        (index == element.children.len()).then_some(())
    }

    fn fill_attributes(&mut self, element: &mut Element, spare: &mut u64) -> Option<()> {
        let (view, ty) = (self.view, element.form.ty);
        let chance = (*spare as f64 / (view.attributes(ty).count() + 1) as f64).min(0.5);
        for (name, rule) in view.attributes(ty) {
            if element.value(Some(&name)).is_some() {
                continue;
            }
            let is_drawn = self.rng.f64() < chance;
            // An entity needs a DTD, which no document is the better for. But in XSD 1.1 so does its default.
            let has_checked_default = rule.domain.preset.is_some() && view.tables().version.has_1_1();
            let is_entity = || view.holds(rule.domain.ty, |builtin| builtin == Builtin::Entity);
            let is_wanted = !element.absent.contains(&name)
                && if has_checked_default { is_drawn || is_entity() } else { is_drawn && !is_entity() };
            if rule.required || is_wanted {
                match self.value_for(rule.domain) {
                    Some(text) => element.set(Some(&name), Value { text, is_pinned: false }),
                    None if rule.required => return None,
                    None => {}
                }
                *spare = spare.saturating_sub((!rule.required).into());
            }
        }
        Some(())
    }

    pub(super) fn value_for(&mut self, domain: Domain) -> Option<Text> {
        let is_free = self.is_varied && domain.fixed().is_none();
        let random = is_free.then(|| self.view.random_value(domain, &mut self.rng, 12)).flatten();
        let empty = || Some(Text::default()).filter(|text| self.view.accepts(domain, text));
        let value = random.or_else(|| self.view.simplest_value(domain)).or_else(empty);
        if value.is_none() {
            self.unmet =
                self.view.simple(domain.ty).assertions().last().map(|assertion| assertion.id).or(self.unmet);
        }
        value
    }

    /// The inner `None` is no text.
    fn text_for(&mut self, element: &Element) -> Option<Option<Text>> {
        let (tables, form) = (self.view.tables(), element.form);
        let is_mixed = matches!(
            tables[form.ty].complex().map(|c| &c.content),
            Some(Content::Elements { mixed: true, .. })
        );
        match tables.text_type(form.ty).is_some() || is_mixed && self.is_varied && self.rng.bool() {
            true => {
                let (domain, guides) = (self.view.text(form), self.guides(element, None));
                let is_guided = self.is_varied && !guides.is_empty() && self.rng.bool();
                let guided = is_guided.then(|| self.guided_value(domain, &guides)).flatten();
                guided.or_else(|| self.value_for(domain)).map(Some)
            }
            false => Some(None),
        }
    }

    /// Makes valid content of the children that are there, and new ones.
    pub(super) fn lay_out(&mut self, element: &mut Element, spare: &mut u64) -> Option<()> {
        let model = self.view.model(element.form);
        let wanted: Vec<_> = element.children.iter().map(|child| child.symbol.leaf).collect();
        let word = match wanted.is_empty() && *spare > 0 {
            true => model.random_word(&mut self.rng, spare),
            false => model.word_with(&wanted),
        }?;
        let mut given: HashMap<u32, VecDeque<Element>> = HashMap::default();
        for child in std::mem::take(&mut element.children) {
            given.entry(child.symbol.leaf).or_default().push_back(child);
        }
        for leaf in word {
            let child = given.get_mut(&leaf).and_then(VecDeque::pop_front);
            element.children.push(child.or_else(|| self.child_for(model, leaf, spare))?);
        }
        element.is_laid_out = true;
        given.values().all(VecDeque::is_empty).then_some(())
    }

    fn child_for(&mut self, model: &Model, leaf: u32, spare: &mut u64) -> Option<Element> {
        let view = self.view;
        let smallest = model.smallest_symbol(view, leaf)?;
        let least = view.cost(smallest.governor);
        if *spare == 0 || least >= LAST_RESORT {
            return Some(Element::new(smallest.clone(), view.smallest_form(smallest.governor)?));
        }
        let mut symbols = model.symbols(view, leaf);
        symbols.retain(|symbol| {
            view.cost(symbol.governor) <= least + *spare && symbol.governor != Governor::STRICT
        });
        let symbol: Symbol = self.rng.choice(symbols).unwrap_or(smallest);
        let mut form = view.smallest_form(symbol.governor)?;
        if !view.tests(symbol.governor).is_empty() {
            let forms = view
                .plain_forms(symbol.governor)
                .filter(|&form| view.costs.of_form(view, form) <= least + *spare);
            form = self.rng.choice(forms.collect::<Vec<_>>()).unwrap_or(form);
        } else if matches!(symbol.governor, Governor::Declared(_))
            && (form.has_xsi_type || self.rng.u8(..8) == 0)
        {
            // A string is seldom written with the name of some restriction of it.
            let mut forms =
                if view.checked.is_builtin(form.ty) { Vec::new() } else { view.forms(symbol.governor) };
            forms.retain(|&form| view.costs.of_form(view, form) <= least + *spare);
            form = self.rng.choice(forms).unwrap_or(form);
        }
        *spare = spare.saturating_sub(view.costs.of_form(view, form).saturating_sub(least));
        Some(Element::new(symbol, form))
    }
}
