//! Gives an element the attributes for which its alternatives select the type that it is to have.

use std::rc::Rc;

use super::{Builder, Element, Value};
use crate::expression::Expression;
use crate::name::Name;
use crate::values::{Domain, Text, near_constants};
use crate::view::{Form, View};

/// How many sets of attributes are tried for one branch.
const MOST_TRIES: usize = 16;

impl<'v> Builder<'v> {
    /// The element's form in this schema, and the one that it is to have in the rival.
    pub(super) fn forms_of(&self, element: &Element) -> Vec<(&'v View<'v>, Form)> {
        std::iter::once((self.view, element.form)).chain(self.rival.zip(element.rival)).collect()
    }

    pub(super) fn select_type(&mut self, element: &mut Element) -> Option<()> {
        let forms = self.forms_of(element);
        let tests: Vec<_> = forms.iter().flat_map(|(view, form)| view.tests(form.governor)).collect();
        let wanted: Vec<_> = forms
            .iter()
            .filter_map(|(view, form)| view.tests(form.governor).get(form.branch).copied())
            .collect();
        let first = element.attributes.clone();
        for round in 0..MOST_TRIES {
            let is_selected = |(view, form): &(&View, Form)| {
                view.branch_for(form.governor, element, &self.inherited) == form.branch
            };
            if forms.iter().all(is_selected) {
                return Some(());
            }
            self.spend_failure()?;
            element.attributes.clone_from(&first);
            // At first only the tests that must hold have a say, which keeps other attributes away.
            let guides = if round % 2 == 0 && !wanted.is_empty() { &wanted } else { &tests };
            let mut names: Vec<_> = guides.iter().flat_map(|test| test.attributes()).collect();
            names.sort();
            names.dedup();
            for name in names {
                let about: Vec<_> =
                    guides.iter().copied().filter(|test| test.mentions(&name.local)).collect();
                self.change_attribute(element, name, &about);
            }
        }
        let own = self.view.tests(element.form.governor);
        self.unmet = own.get(element.form.branch).or(own.last()).map(|test| test.id);
        None
    }

    /// Gives an attribute another value, or none, where the sketch and the type allow that.
    pub(super) fn change_attribute(
        &mut self,
        element: &mut Element,
        name: &Name,
        guides: &[&Rc<Expression>],
    ) {
        let is_pinned =
            element.value(Some(name)).is_some_and(|value| value.is_pinned) || element.absent.contains(name);
        let Some(rule) = self.view.attribute(element.form.ty, name).filter(|_| !is_pinned) else { return };
        if !rule.required && self.rng.u8(..5) == 0 {
            element.attributes.retain(|(other, _)| other != name);
        } else if let Some(text) = self.guided_value(rule.domain, guides) {
            element.set(Some(name), Value { text, is_pinned: false });
        }
    }

    /// A value of `domain`, and mostly one at or near a constant of `guides`.
    pub(super) fn guided_value(&mut self, domain: Domain, guides: &[&Rc<Expression>]) -> Option<Text> {
        // An empty element shows its default to an assertion.
        if domain.is_element && domain.preset.is_some() && self.rng.u8(..4) == 0 {
            return Some(Text::default());
        }
        if let Some(guide) = self.rng.choice(guides).filter(|_| self.rng.u8(..4) > 0) {
            let mut texts = match self.rng.bool() {
                true => guide.constants().map(str::to_owned).collect(),
                false => near_constants(guide),
            };
            self.rng.shuffle(&mut texts);
            let mut texts = texts.iter().map(|text| self.view.text_in(domain, text));
            if let Some(text) = texts.find(|text| self.view.accepts(domain, text)) {
                return Some(text);
            }
        }
        let simple = (self.rng.u8(..4) == 0).then(|| self.rng.choice(self.view.simple_values(domain, 6)));
        simple
            .flatten()
            .or_else(|| self.view.random_value(domain, &mut self.rng, 12))
            .or_else(|| self.view.simplest_value(domain))
    }

    /// The expressions of either schema that may concern the attribute `name` of `element`, or its text.
    pub(super) fn guides(&self, element: &Element, attribute: Option<&Name>) -> Vec<&'v Rc<Expression>> {
        let name = attribute.unwrap_or(&element.symbol.name);
        let by_name =
            std::iter::once(self.view).chain(self.rival).flat_map(|view| view.expressions_about(name));
        let own = self.forms_of(element).into_iter().flat_map(|(view, form)| view.assertions(form.ty));
        by_name.chain(own.filter(|assertion| attribute.is_none() && assertion.may_read_context())).collect()
    }

    /// Now and then gives the attributes that expressions name, here or further down, a value that matters there.
    pub(super) fn guide_attributes(&mut self, element: &mut Element) {
        for name in self.attribute_names(element) {
            let guides = self.guides(element, Some(&name));
            if !guides.is_empty() && self.rng.bool() {
                self.change_attribute(element, &name, &guides);
            }
        }
    }

    /// The attributes that the type of `element` names, and those that its assertions do.
    pub(super) fn attribute_names(&self, element: &Element) -> Vec<Name> {
        let assertions = self.forms_of(element).into_iter().flat_map(|(view, form)| view.assertions(form.ty));
        let asserted = assertions.flat_map(|assertion| assertion.attributes().cloned());
        let mut names: Vec<_> =
            self.view.attributes(element.form.ty).map(|(name, _)| name).chain(asserted).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Notes the attributes, and their defaults, that the children of `element` may inherit.
    pub(super) fn hand_down(&mut self, element: &Element) {
        let forms = self.forms_of(element);
        let is_inheritable = |name: &Name| {
            forms
                .iter()
                .any(|(view, form)| view.attribute(form.ty, name).is_some_and(|rule| rule.is_inheritable))
        };
        let defaults = self.view.attributes(element.form.ty).filter_map(|(name, rule)| {
            Some((name, Value { text: self.view.default_of(rule.domain)?, is_pinned: false }))
        });
        let all = defaults.chain(element.attributes.iter().cloned());
        self.inherited.extend(all.filter(|(name, _)| is_inheritable(name)));
    }
}
