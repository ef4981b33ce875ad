//! Content models: the sequences of children that they allow, made and compared.

mod embedding;
mod product;
mod words;

use std::ops::Range;

use xsdkit_runtime::__private::content::{ContentModel, Match, OPEN, Progress, START};
use xsdkit_schema::Documented;

pub(crate) use product::{Agreement, Comparison, Refusal, compare_models};

use crate::cost::IMPOSSIBLE;
use crate::name::Name;
use crate::regular::UNBOUNDED;
use crate::tables::{Compositor, ElementId, OpenContent, Particle, Process, Term, WildcardId};
use crate::view::{Governor, Symbol, View};

/// A particle, with its groups expanded.
struct Part {
    min: u32,
    max: u64,
    /// `None` for a leaf: an element or a wildcard.
    compositor: Option<Compositor>,
    children: Vec<usize>,
    leaves: Range<u32>,
    /// The cost of the smallest single occurrence.
    cost: u64,
    /// One occurrence may hold no element.
    may_be_hollow: bool,
}

impl Part {
    fn is_nullable(&self) -> bool {
        self.min == 0 || self.may_be_hollow
    }
}

struct Leaf {
    part: usize,
    /// Some valid content has it.
    is_live: bool,
    place: Option<Documented>,
}

pub(crate) struct Model {
    /// The first is the whole.
    parts: Vec<Part>,
    /// Those of the particles, and then one for any open content.
    leaves: Vec<Leaf>,
    terms: Vec<Term>,
    open: Option<OpenContent>,
    /// The validator's own automaton.
    matcher: ContentModel,
    /// A child may fit two leaves at once, as XSD 1.1 allows of an element and a wildcard, and `--allow` of any.
    is_ambiguous: bool,
}

/// Where the validator stands after some children.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    leaf: u32,
    counts: Vec<u32>,
}

impl State {
    const START: Self = Self { leaf: START, counts: Vec::new() };
}

impl Model {
    pub fn new(view: &View, particle: Particle, open: Option<OpenContent>) -> Self {
        let matcher = ContentModel::with_open_content(view.tables(), particle, open);
        let is_ambiguous = view.checked.ambiguous_models().contains(&particle);
        let terms =
            matcher.terms.iter().copied().chain(open.map(|open| Term::Wildcard(open.wildcard))).collect();
        let mut model = Self { parts: Vec::new(), leaves: Vec::new(), terms, open, matcher, is_ambiguous };
        model.add(view, particle, true, None);
        if let Some(open) = open {
            // Its part belongs to no group.
            model.add(view, Particle { min: 0, max: None, term: Term::Wildcard(open.wildcard) }, true, None);
        }
        for leaf in 0..model.leaves.len() {
            // The costs don't know which names a model has.
            if matches!(model.terms[leaf], Term::Wildcard(id) if view.tables()[id].excluded.siblings) {
                model.leaves[leaf].is_live &= !model.symbols(view, leaf as u32).is_empty();
            }
        }
        model
    }

    /// The leaf of the open content.
    fn open_leaf(&self) -> Option<u32> {
        self.open.map(|_| self.matcher.terms.len() as u32)
    }

    fn is_open(&self, leaf: u32) -> bool {
        self.open_leaf() == Some(leaf)
    }

    /// Whether the leaf that a child matches may depend on which leaves the validator prefers.
    fn has_rivals(&self) -> bool {
        self.is_ambiguous || self.open.is_some()
    }

    pub fn is_wildcard(&self, leaf: u32) -> bool {
        matches!(self.term(leaf), Term::Wildcard(_))
    }

    /// Whether one of its wildcards allows a name.
    pub fn admits(&self, view: &View, wildcard: WildcardId, name: &Name) -> bool {
        self.matcher.admits(view.tables(), wildcard, view.namespace(&name.namespace), &name.local)
    }

    /// The first of its elements that has this name.
    pub fn declaration(&self, view: &View, name: &Name) -> Option<ElementId> {
        self.matcher.declaration(view.namespace(&name.namespace), &name.local)
    }

    /// The loader bounds the depth of groups.
    fn add(&mut self, view: &View, particle: Particle, is_live: bool, place: Option<Documented>) -> usize {
        let (index, first) = (self.parts.len(), self.leaves.len() as u32);
        let (cost, max) =
            (view.costs.of_term(view, particle.term), particle.max.map_or(UNBOUNDED, u64::from));
        let is_live = is_live && cost != IMPOSSIBLE;
        let (min, children, leaves) = (particle.min, Vec::new(), first..first + 1);
        self.parts.push(Part { min, max, compositor: None, children, leaves, cost, may_be_hollow: false });
        let Term::Group(id) = particle.term else {
            self.leaves.push(Leaf { part: index, is_live, place });
            return index;
        };
        let group = &view.tables()[id];
        let particles = group.particles.iter().enumerate();
        let children: Vec<_> = particles
            .map(|(at, &child)| self.add(view, child, is_live, Some(Documented::Particle(id, at))))
            .collect();
        let nullable = children.iter().filter(|&&child| self.parts[child].is_nullable()).count();
        let part = &mut self.parts[index];
        part.may_be_hollow =
            if group.compositor == Compositor::Choice { nullable > 0 } else { nullable == children.len() };
        (part.compositor, part.children, part.leaves.end) =
            (Some(group.compositor), children, self.leaves.len() as u32);
        index
    }

    pub fn live_leaves(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.leaves).filter(|(_, leaf)| leaf.is_live).map(|(index, _)| index)
    }

    pub fn term(&self, leaf: u32) -> Term {
        self.terms[leaf as usize]
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn place(&self, leaf: u32) -> Option<Documented> {
        self.leaves[leaf as usize].place
    }

    pub fn is_nullable(&self) -> bool {
        self.parts[0].is_nullable()
    }

    /// The elements that a leaf can match in some document. One name stands for all undeclared ones.
    pub fn symbols(&self, view: &View, leaf: u32) -> Vec<Symbol> {
        let tables = view.tables();
        let mut symbols: Vec<_> = match self.term(leaf) {
            Term::Element(head) => std::iter::once(&head)
                .chain(&tables[head].substitutes)
                .map(|&id| view.symbol(id, leaf))
                .collect(),
            Term::Wildcard(id) => {
                let wildcard = &tables[id];
                let governor = Governor::Wildcard(wildcard.process);
                let undeclared = view.undeclared_name(wildcard).map(|name| Symbol { name, governor, leaf });
                let globals = view.globals().filter(|_| wildcard.process != Process::Skip);
                let declared = globals.map(|element| view.symbol(element, leaf));
                undeclared
                    .into_iter()
                    .chain(declared.filter(|symbol| self.admits(view, id, &symbol.name)))
                    .collect()
            }
            Term::Group(_) => Vec::new(),
        };
        symbols.retain(|symbol| view.cost(symbol.governor) != IMPOSSIBLE);
        symbols
    }

    pub fn smallest_symbol(&self, view: &View, leaf: u32) -> Option<Symbol> {
        self.symbols(view, leaf).into_iter().min_by_key(|symbol| view.cost(symbol.governor))
    }

    /// The leaves that `name` fits, wherever they stand, and how each would govern it.
    fn candidates(&self, view: &View, name: &Name) -> Vec<(u32, Governor)> {
        let matches =
            self.matcher.candidates(view.tables(), START, view.namespace(&name.namespace), &name.local);
        let governed = |Match { leaf, term }| match term {
            Term::Element(element) => Some((leaf, Governor::Declared(element))),
            Term::Wildcard(wildcard) => Some((leaf, view.under_wildcard(wildcard, name))),
            Term::Group(_) => None,
        };
        let open = self.open.zip(self.open_leaf()).filter(|(open, _)| self.admits(view, open.wildcard, name));
        let open = open.map(|(open, leaf)| Match { leaf, term: Term::Wildcard(open.wildcard) });
        matches.chain(open).filter_map(governed).collect()
    }

    fn step(&self, from: &State, leaf: u32) -> (Progress, State) {
        if self.is_open(leaf) {
            return match self.matcher.open_content_at(from.leaf, &from.counts) {
                Some(open) if open.interleaved => (Progress::Taken, from.clone()),
                Some(_) => (Progress::Taken, State { leaf: OPEN, counts: Vec::new() }),
                None => (Progress::Refused, from.clone()),
            };
        }
        let mut counts = from.counts.clone();
        (self.matcher.step(from.leaf, leaf, &mut counts, 0), State { leaf, counts })
    }

    /// The leaf that the validator takes for a child that fits `leaves`, which are in the order of
    /// [`candidates`](Self::candidates), and its step.
    fn choose(&self, from: &State, leaves: &[u32]) -> Option<(u32, (Progress, State))> {
        let mut leaves = std::borrow::Cow::from(leaves);
        if self.is_ambiguous {
            leaves
                .to_mut()
                .sort_by_key(|&leaf| (self.is_open(leaf), self.is_wildcard(leaf), leaf < from.leaf));
        }
        leaves.iter().map(|&leaf| (leaf, self.step(from, leaf))).find(|(_, step)| step.0 != Progress::Refused)
    }

    fn may_end(&self, at: &State) -> bool {
        self.matcher.accepts(at.leaf, &at.counts)
    }

    /// Whether children that match these leaves are valid content.
    pub fn allows(&self, word: impl IntoIterator<Item = u32>) -> bool {
        let step = |at: State, leaf| {
            Some(self.step(&at, leaf)).filter(|(how, _)| *how == Progress::Taken).map(|s| s.1)
        };
        word.into_iter().try_fold(State::START, step).is_some_and(|at| self.may_end(&at))
    }

    /// The least and the greatest sum, over all valid content, of the weights of its leaves.
    pub fn weigh(&self, weight: &dyn Fn(u32) -> (u64, u64)) -> (u64, u64) {
        let (least, most) = self.weigh_part(0, weight);
        (least, if self.open_leaf().is_some_and(|leaf| weight(leaf).1 > 0) { UNBOUNDED } else { most })
    }

    fn weigh_part(&self, index: usize, weight: &dyn Fn(u32) -> (u64, u64)) -> (u64, u64) {
        let (part, (least, most)) = (&self.parts[index], self.weigh_once(index, weight));
        (least.saturating_mul(part.min.into()), most.saturating_mul(part.max))
    }

    fn weigh_once(&self, index: usize, weight: &dyn Fn(u32) -> (u64, u64)) -> (u64, u64) {
        let part = &self.parts[index];
        let children = part.children.iter().map(|&child| self.weigh_part(child, weight));
        match part.compositor {
            _ if part.cost == IMPOSSIBLE => (u64::MAX, 0),
            None => weight(part.leaves.start),
            Some(Compositor::Choice) => children.fold((u64::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1))),
            Some(_) => children.fold((0, 0), |a, b| (b.0.saturating_add(a.0), b.1.saturating_add(a.1))),
        }
    }

    /// Whether both have the same groups, bounds and kinds of leaf, in the same order.
    fn is_shaped_like(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Part, &Part)| {
            (a.min, a.max, a.compositor, &a.children) == (b.min, b.max, b.compositor, &b.children)
        };
        self.open.map(|open| open.interleaved) == other.open.map(|open| open.interleaved)
            && self.is_ambiguous == other.is_ambiguous
            && self.parts.len() == other.parts.len()
            && self.parts.iter().zip(&other.parts).all(is_same)
            && (0..self.leaves.len() as u32).all(|leaf| self.is_wildcard(leaf) == other.is_wildcard(leaf))
    }

    /// The part that is an `xs:all`. It can only be the whole content.
    fn all_group(&self) -> Option<&Part> {
        let only_child =
            |part: &&Part| if let [only] = part.children[..] { Some(&self.parts[only]) } else { None };
        std::iter::successors(self.parts.first(), only_child)
            .find(|part| part.compositor == Some(Compositor::All))
    }
}
