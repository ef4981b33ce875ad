//! Pairs the type alternatives of an old element with those of a new one.
//!
//! A test that both have is true of the same documents, which rules out most pairs of branches.

use std::rc::Rc;

use super::Sides;
use super::graph::{Link, Rank, Walker};
use super::suspect::{Places, Suspect};
use crate::expression::Expression;
use crate::view::Governor;

/// The tests of an old and a new element.
pub(super) struct Branches<'v> {
    old: Vec<&'v Rc<Expression>>,
    new: Vec<&'v Rc<Expression>>,
    /// For each new test, the first old one that is the same.
    kept: Vec<Option<usize>>,
}

impl<'v> Branches<'v> {
    pub fn new(sides: Sides<'v>, old: Governor, new: Governor) -> Self {
        let (old, new) = (sides.old.tests(old), sides.new.tests(new));
        Self { kept: new.iter().map(|test| old.iter().position(|other| other == test)).collect(), old, new }
    }

    /// The new branches that an element on the old branch `from` may take, each with the link for it.
    pub fn counterparts(&self, from: usize, link: &Link) -> Vec<(usize, Link)> {
        let (holds, mut found) = (self.old.get(from), Vec::new());
        let link_for = |to: usize| {
            let added = |index: &usize| self.kept.get(*index) == Some(&None);
            let is_lost = holds.is_some_and(|test| !self.new.contains(test));
            let cause = Some(to).filter(added).or_else(|| (0..to).rfind(added).filter(|_| is_lost));
            match cause.filter(|_| link.guess.is_none()) {
                Some(test) => {
                    Link { guess: Some(self.new[test].clone()), rank: Rank::Guessed, ..link.clone() }
                }
                None => link.clone(),
            }
        };
        for (to, test) in self.new.iter().enumerate() {
            let is_false = self.kept[to].is_some_and(|old| old < from)
                || holds.is_some_and(|holds| holds.excludes(test));
            found.extend((!is_false).then(|| (to, link_for(to))));
            if holds == Some(test) {
                return found;
            }
        }
        found.push((self.new.len(), link_for(self.new.len())));
        found
    }
}

impl Walker<'_> {
    /// A test that the old schema lacks is never proved harmless. The pairs of types that it may
    /// bring about are compared as guesses, and supply its examples.
    pub fn suspect_added_tests(&mut self, link: &Link, branches: &Branches) {
        for (test, _) in branches.new.iter().zip(&branches.kept).filter(|(_, kept)| kept.is_none()) {
            let what = format!("some {} by its alternative {}", link.symbol.name.tag(), test.quoted());
            let link = Link { guess: link.guess.clone().or_else(|| Some(Rc::clone(test))), ..link.clone() };
            self.suspects.add(Suspect::new(what, Places::default(), &link, Vec::new()));
        }
    }
}
