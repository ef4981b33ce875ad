//! Runs two content models side by side, to find children that only the old one allows.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::__private::content::{Progress, START};

use super::embedding::embed;
use super::{Model, State};
use crate::MOST_ELEMENTS;
use crate::regular::UNBOUNDED;
use crate::view::{Governor, Symbol, View};

/// Once the models are known to differ, the search goes on this far for further differences.
const STATES_AFTER_REFUSAL: usize = 500;
/// The search gets this far before bounds are tried at their ends.
const SMALL_BOUND: u64 = 64;

/// A child that both models allow, and what governs it in the new one.
pub(crate) struct Agreement {
    pub symbol: Symbol,
    pub new: Governor,
    pub new_leaf: u32,
    /// All the children, and its index among them. Set where `new` depends on those before it.
    pub context: Option<(Rc<[Symbol]>, usize)>,
}

/// Children that the old model allows and the new one does not.
pub(crate) struct Refusal {
    pub children: Vec<Symbol>,
    /// The index of the first that is refused. Their number, if they end too soon.
    pub at: usize,
    /// The new leaf that should have come first.
    pub missing: Option<u32>,
    /// The new leaf that has the refused name, but not here.
    pub misplaced: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Comparison {
    pub agreements: Vec<Agreement>,
    pub refusals: Vec<Refusal>,
    /// There are no other agreements, and if there is no refusal, that is proved.
    pub is_complete: bool,
}

/// The symbols of one old leaf that fit the same new leaves, and so move both models alike.
struct Class {
    new_leaves: Vec<u32>,
    /// Every old leaf that they fit, if the old model has rivals.
    old_leaves: Vec<u32>,
    symbols: Vec<Symbol>,
}

struct Product<'a> {
    old: &'a Model,
    new: &'a Model,
    new_view: &'a View<'a>,
    /// By old leaf.
    classes: Vec<Vec<Class>>,
    states: usize,
    agreed: HashSet<(Move, u32)>,
    refused: HashSet<(Option<Move>, Option<u32>)>,
    found: Comparison,
    is_too_ambiguous: bool,
}

/// An old leaf, and the index of one of its classes.
type Move = (u32, usize);

/// `symbols` gives the elements that an old leaf can match, with a name for each case that differs.
pub(crate) fn compare_models(
    (old_view, old): (&View, &Model),
    (new_view, new): (&View, &Model),
    symbols: impl Fn(u32) -> Vec<Symbol>,
    states: usize,
) -> Comparison {
    let mut classes: Vec<Vec<Class>> = old.leaves.iter().map(|_| Vec::new()).collect();
    for leaf in old.live_leaves() {
        let (classes, mut known) = (&mut classes[leaf as usize], HashMap::default());
        for symbol in symbols(leaf) {
            let new_leaves: Vec<_> =
                new.candidates(new_view, &symbol.name).into_iter().map(|found| found.0).collect();
            let rivals = old.has_rivals().then(|| old.candidates(old_view, &symbol.name));
            let old_leaves: Vec<_> = rivals.into_iter().flatten().map(|found| found.0).collect();
            let index = *known
                .entry((new_leaves.clone(), old_leaves.clone(), symbol.governor == Governor::STRICT))
                .or_insert(classes.len());
            if index == classes.len() {
                classes.push(Class { new_leaves, old_leaves, symbols: Vec::new() });
            }
            classes[index].symbols.push(symbol);
        }
    }
    let (agreed, refused, found) = Default::default();
    let mut product =
        Product { old, new, new_view, classes, states, agreed, refused, found, is_too_ambiguous: false };
    // The shape of an ambiguous model allows more than the validator, which never takes a choice back.
    let is_complete = (!old.is_ambiguous && !new.is_ambiguous && product.embed())
        || product.search(old_view.tables().version.has_1_1() || new_view.tables().version.has_1_1());
    Comparison { is_complete, ..product.found }
}

impl Product<'_> {
    fn class(&self, (leaf, index): Move) -> &Class {
        &self.classes[leaf as usize][index]
    }

    fn moves(&self, leaf: u32) -> impl Iterator<Item = Move> + use<> {
        (0..self.classes[leaf as usize].len()).map(move |index| (leaf, index))
    }

    fn embed(&mut self) -> bool {
        let shared = |classes: &Vec<Class>| {
            let leaves = classes.first().map_or(&[][..], |class| &class.new_leaves).iter().copied();
            leaves
                .filter(|&leaf| !self.new.is_open(leaf))
                .filter(|leaf| classes.iter().all(|class| class.new_leaves.contains(leaf)))
                .collect()
        };
        let targets: Vec<_> = self.classes.iter().map(shared).collect();
        let Some(pairs) = embed(self.old, self.new, &targets).filter(|_| self.keeps_open_content()) else {
            return false;
        };
        for (leaf, new_leaf) in pairs.into_iter().chain(self.old.open_leaf().zip(self.new.open_leaf())) {
            self.moves(leaf).for_each(|step| self.agree(step, new_leaf, None));
        }
        true
    }

    /// Whether all that is open content in the old model can only be open content in the new one.
    fn keeps_open_content(&self) -> bool {
        let Some((from, leaf)) = self.old.open.zip(self.old.open_leaf()) else { return true };
        let has_room = self.new.open.is_some_and(|to| to.interleaved || !from.interleaved);
        self.classes[leaf as usize]
            .iter()
            .all(|class| has_room && class.new_leaves == self.new.open_leaf().as_slice())
    }

    /// Models of one shape, in which each name fits the same leaves, make the validator choose alike.
    fn match_twins(&mut self) -> bool {
        let is_alike = |class: &Class| class.old_leaves == class.new_leaves;
        let are_twins = self.old.is_shaped_like(self.new) && self.classes.iter().flatten().all(is_alike);
        for leaf in self.old.live_leaves().filter(|_| are_twins) {
            self.moves(leaf).for_each(|step| self.agree(step, leaf, None));
        }
        are_twins
    }

    fn agree(&mut self, step: Move, new_leaf: u32, word: Option<(&[Move], usize)>) {
        if !self.agreed.insert((step, new_leaf)) {
            return;
        }
        let class = &self.classes[step.0 as usize][step.1];
        let context = word
            .filter(|_| class.new_leaves.len().max(class.old_leaves.len()) > 1)
            .map(|(word, at)| (self.spell(word).into(), at));
        for symbol in &class.symbols {
            let candidates = self.new.candidates(self.new_view, &symbol.name).into_iter();
            self.found.agreements.extend(candidates.filter(|found| found.0 == new_leaf).map(|(_, new)| {
                Agreement { symbol: symbol.clone(), new, new_leaf, context: context.clone() }
            }));
        }
    }

    fn can_spell(&self, word: &[Move]) -> bool {
        word.iter().all(|step| !self.classes[step.0 as usize].is_empty())
    }

    fn spell(&self, word: &[Move]) -> Vec<Symbol> {
        word.iter().map(|&step| self.class(step).symbols[0].clone()).collect()
    }

    /// Takes a step in the new model, and gives the leaf that matched.
    fn follow(&mut self, at: &State, step: Move) -> Option<(u32, State)> {
        let (leaf, (progress, next)) = self.new.choose(at, &self.class(step).new_leaves)?;
        self.is_too_ambiguous |= progress == Progress::TooAmbiguous;
        Some((leaf, next))
    }

    /// Whether the old validator, standing at `at`, matches the symbols of `step` to its leaf.
    fn is_chosen(&self, at: &State, step: Move) -> bool {
        !self.old.has_rivals()
            || self.old.choose(at, &self.class(step).old_leaves).is_some_and(|(leaf, _)| leaf == step.0)
    }

    /// The leaf that the new model needs at `at`, before `step` or before the end.
    fn missing(&self, at: &State, step: Option<Move>) -> Option<u32> {
        let matcher = &self.new.matcher;
        let ahead = |step| {
            self.class(step)
                .new_leaves
                .iter()
                .find(|&&leaf| !self.new.is_open(leaf) && matcher.lies_ahead(at.leaf, leaf))
        };
        let before = match step {
            Some(step) => *ahead(step)?,
            None => u32::MAX,
        };
        let is_onward = |leaf: u32| (at.leaf == START || leaf > at.leaf) && leaf < before;
        let required = matcher.expected(at.leaf, &at.counts).filter(|&leaf| !matcher.is_optional(leaf));
        required.min_by_key(|&leaf| !is_onward(leaf)).filter(|_| step.is_none() || !self.new.may_end(at))
    }

    /// Notes that the new model, standing at `state`, refuses the move `at` of `word`, or its end.
    fn refuse(&mut self, word: &[Move], at: usize, state: &State) {
        let step = word.get(at).copied();
        let missing = self.missing(state, step);
        if self.refused.insert((step.filter(|_| missing.is_none()), missing)) {
            let misplaced = step.and_then(|step| self.class(step).new_leaves.first().copied());
            self.found.refusals.push(Refusal { children: self.spell(word), at, missing, misplaced });
        }
    }

    /// Runs a whole word of the old model through the new one.
    fn probe(&mut self, word: &[Move]) {
        if !self.can_spell(word) {
            return;
        }
        let (mut old, mut at) = (State::START, State::START);
        for (index, &step) in word.iter().enumerate() {
            if !self.is_chosen(&old, step) {
                return;
            } else if self.old.has_rivals() {
                old = self.old.step(&old, step.0).1;
            }
            let Some((leaf, next)) = self.follow(&at, step) else { return self.refuse(word, index, &at) };
            self.agree(step, leaf, Some((word, index)));
            at = next;
        }
        if !self.new.may_end(&at) {
            self.refuse(word, word.len(), &at);
        }
    }

    fn probe_with(&mut self, step: Option<Move>, count: usize) {
        let wanted = step.map_or(Vec::new(), |(leaf, _)| vec![leaf; count]);
        if let Some(word) = self.old.word_with(&wanted) {
            let as_move = |leaf| step.filter(|step| step.0 == leaf).unwrap_or((leaf, 0));
            self.probe(&word.into_iter().map(as_move).collect::<Vec<_>>());
        }
    }

    /// Tries each old leaf as often as it can occur, and once more than each new bound allows.
    fn probe_bounds(&mut self) {
        for step in self.old.live_leaves().flat_map(|leaf| self.moves(leaf)).collect::<Vec<_>>() {
            let most = |model: &Model, leaf| model.weigh(&|other| (0, (other == leaf).into())).1;
            let (own, mut counts) = (most(self.old, step.0), Vec::new());
            for &leaf in &self.class(step).new_leaves {
                let around = self.new.parts.iter().filter(|part| part.leaves.contains(&leaf));
                counts.extend(around.map(|part| part.max).chain([most(self.new, leaf)]));
            }
            counts.retain(|&count| count >= SMALL_BOUND && count < own);
            counts.iter_mut().for_each(|count| *count += 1);
            counts.extend(Some(own).filter(|&own| own > SMALL_BOUND && own != UNBOUNDED));
            counts.sort_unstable();
            counts.dedup();
            for count in counts.into_iter().filter(|&count| count < MOST_ELEMENTS as u64) {
                if self.found.refusals.is_empty() {
                    self.probe_with(Some(step), count as usize);
                }
            }
        }
    }

    /// Says whether the search was exhaustive.
    fn search(&mut self, may_be_twins: bool) -> bool {
        self.probe_with(None, 0);
        let moves: Vec<_> = self.old.live_leaves().flat_map(|leaf| self.moves(leaf)).collect();
        moves
            .into_iter()
            .take(self.states / self.old.leaves.len().max(1))
            .for_each(|step| self.probe_with(Some(step), 1));
        if self.explore(self.states.min(STATES_AFTER_REFUSAL)) || may_be_twins && self.match_twins() {
            return true;
        }
        self.probe_bounds();
        self.found.refusals.is_empty() && self.explore(self.states)
    }

    /// Visits up to `limit` pairs of states, nearest first, and says whether that was all.
    fn explore(&mut self, limit: usize) -> bool {
        // For each state, the one before it and the move between them.
        let mut trail: Vec<(usize, Move)> = vec![(0, (0, 0))];
        let (mut seen, mut queue) = (HashSet::default(), VecDeque::from([(State::START, State::START, 0)]));
        while let Some((old, new, index)) = queue.pop_front() {
            if index > limit || self.is_too_ambiguous {
                return false;
            }
            let mut news = Vec::new();
            if self.old.may_end(&old) && !self.new.may_end(&new) && self.is_news(&new, None) {
                news.push((None, old.clone()));
            }
            for leaf in self.old.next_leaves(&old) {
                let (progress, old_next) = self.old.step(&old, leaf);
                self.is_too_ambiguous |= progress == Progress::TooAmbiguous;
                for step in self.moves(leaf) {
                    if !self.is_chosen(&old, step) {
                        continue;
                    }
                    let next = self.follow(&new, step);
                    let is_news = match &next {
                        Some((leaf, _)) => !self.agreed.contains(&(step, *leaf)),
                        None => self.is_news(&new, Some(step)),
                    };
                    news.extend(is_news.then(|| (Some(step), old_next.clone())));
                    if let Some((_, next)) =
                        next.filter(|(_, next)| seen.insert((old_next.clone(), next.clone())))
                    {
                        queue.push_back((old_next.clone(), next, trail.len()));
                        trail.push((index, step));
                    }
                }
            }
            for (step, at) in news {
                let indices =
                    std::iter::successors(Some(index), |&at| Some(trail[at].0)).take_while(|&at| at > 0);
                let mut word: Vec<_> = step.into_iter().chain(indices.map(|at| trail[at].1)).collect();
                word.reverse();
                let Some(rest) = self.old.completion(&at, self.states) else { return false };
                word.extend(rest.into_iter().map(|leaf| (leaf, 0)));
                if !self.can_spell(&word) {
                    return false;
                }
                self.probe(&word);
            }
        }
        !self.is_too_ambiguous
    }

    fn is_news(&self, at: &State, step: Option<Move>) -> bool {
        let missing = self.missing(at, step);
        !self.refused.contains(&(step.filter(|_| missing.is_none()), missing))
    }
}
