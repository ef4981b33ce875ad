//! Visits a variant of a large enum in two stages.
//!
//! An unoptimised `match` needs stack for each of its arms. So the `match` only notes what is to be
//! visited, and has returned before the visitor goes down into that.

use super::alternatives::TypeVariant;
use super::simple::Simple;
use super::visitor::{Content, Visitor};

enum Step<'a> {
    Element(&'a str, &'a str, &'a dyn Content),
    Derived(&'a str, &'a str, &'a dyn Content),
    Alternative(&'static [TypeVariant], usize, &'a dyn Content),
    Group(&'a dyn Content),
    Text(&'a dyn Simple),
}

/// Notes the calls that a variant would make to a [`Visitor`].
#[derive(Default)]
pub struct Steps<'a> {
    /// Most variants take one step, which then needs no allocation.
    first: Option<Step<'a>>,
    rest: Vec<Step<'a>>,
}

impl<'a> Steps<'a> {
    fn push(&mut self, step: Step<'a>) {
        match self.first {
            None => self.first = Some(step),
            Some(_) => self.rest.push(step),
        }
    }

    pub fn element(&mut self, namespace: &'a str, name: &'a str, content: &'a dyn Content) {
        self.push(Step::Element(namespace, name, content));
    }

    pub fn elements<T: Content>(
        &mut self,
        namespace: &'a str,
        name: &'a str,
        contents: impl IntoIterator<Item = &'a T>,
    ) {
        for content in contents {
            self.element(namespace, name, content);
        }
    }

    pub fn derived(&mut self, namespace: &'a str, name: &'a str, content: &'a dyn Content) {
        self.push(Step::Derived(namespace, name, content));
    }

    pub fn alternative(&mut self, variants: &'static [TypeVariant], index: usize, content: &'a dyn Content) {
        self.push(Step::Alternative(variants, index, content));
    }

    pub fn group(&mut self, group: &'a dyn Content) {
        self.push(Step::Group(group));
    }

    pub fn groups<T: Content>(&mut self, groups: impl IntoIterator<Item = &'a T>) {
        for group in groups {
            self.group(group);
        }
    }

    pub fn text(&mut self, value: &'a dyn Simple) {
        self.push(Step::Text(value));
    }
}

impl<'a> dyn Visitor<'a> + '_ {
    /// Takes the steps that `plan` notes, once it has returned.
    pub fn follow(&mut self, plan: &dyn Fn(&mut Steps<'a>)) {
        let mut steps = Steps::default();
        plan(&mut steps);
        for step in steps.first.iter().chain(&steps.rest) {
            match *step {
                Step::Element(namespace, name, content) => self.element(namespace, name, content),
                Step::Derived(namespace, name, content) => self.derived(namespace, name, content),
                Step::Alternative(variants, index, content) => self.alternative(variants, index, content),
                Step::Group(group) => self.group(group),
                Step::Text(value) => self.text(value),
            }
        }
    }
}
