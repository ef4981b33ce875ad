//! Restriction in XSD 1.1: the base must accept every sequence of children that the restriction
//! does, and check none of them more strictly.
//!
//! This runs the validator's own matcher on both content models, so the two cannot disagree.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::__private::content::{ContentModel, Match, Progress, START};
use xsdkit_runtime::diagnostics::quoted;

use super::restriction::element_fault;
use super::with_substitutes;
use crate::draft::Draft;
use crate::tables::*;

/// Bounds one search, whose states can double with each member of an `xs:all`.
pub(super) const MOST_STEPS: usize = 500_000;
/// Stands for every name that the schema does not mention, since no element can have it.
const OTHER: &str = "";
/// A message shows only the last children of a longer sequence.
const MOST_SHOWN: usize = 8;

/// The content of one type.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub particle: Particle,
    pub open: Option<OpenContent>,
}

pub(super) enum Verdict {
    Holds,
    /// Completes a sentence about the restriction.
    Fails(String),
    Undecided,
}

type Symbol<'t> = (NamespaceId, &'t str);

/// What checks a child.
#[derive(Clone, Copy)]
enum Binding {
    Declared(ElementId),
    Wild(Process),
}

/// For the restriction and then the base, the last leaf and the counts.
type State = [(u32, Vec<u32>); 2];

pub(super) struct Pair<'a, 't> {
    draft: &'t Draft<'a>,
    sides: [Side; 2],
    models: [ContentModel; 2],
    /// One for each set of names that the two models treat alike.
    symbols: Vec<Symbol<'t>>,
}

fn wildcards(model: &ContentModel, side: Side) -> impl Iterator<Item = WildcardId> {
    let leaves =
        model.terms.iter().filter_map(|term| if let Term::Wildcard(id) = term { Some(*id) } else { None });
    leaves.chain(side.open.map(|open| open.wildcard))
}

fn elements<'t>(tables: &'t Tables, model: &ContentModel) -> impl Iterator<Item = &'t Element> {
    let heads =
        model.terms.iter().filter_map(|term| if let Term::Element(id) = term { Some(*id) } else { None });
    heads.flat_map(|head| with_substitutes(tables, head)).map(|id| &tables[id])
}

fn symbol(name: &Name) -> Symbol<'_> {
    (name.namespace, &name.local)
}

impl<'a, 't> Pair<'a, 't> {
    /// Both particles must have a shape.
    pub fn new(draft: &'t Draft<'a>, own: Side, base: Side) -> Self {
        let (tables, sides) = (&draft.tables, [own, base]);
        let models = sides.map(|side| ContentModel::with_open_content(tables, side.particle, side.open));
        let concrete = elements(tables, &models[0]).filter(|element| !element.is_abstract);
        let mut symbols: BTreeSet<_> = concrete.map(|element| symbol(&element.name)).collect();
        if wildcards(&models[0], own).next().is_some() {
            symbols.extend(elements(tables, &models[1]).map(|element| symbol(&element.name)));
            let all = wildcards(&models[0], own).chain(wildcards(&models[1], base));
            symbols.extend(all.flat_map(|id| &tables[id].excluded.names).map(symbol));
            let mut globals = HashMap::default();
            for element in tables.elements.iter().filter(|e| e.global && !symbols.contains(&symbol(&e.name)))
            {
                globals.entry(element.name.namespace).or_insert(symbol(&element.name));
            }
            symbols.extend(globals.into_values());
            // The last is a namespace that the schema does not mention.
            symbols.extend((0..=tables.namespaces.len() as u32).map(|id| (NamespaceId(id), OTHER)));
            draft.budget.spend(tables.elements.len() / 16);
        }
        draft.budget.spend(symbols.len() + models[0].terms.len() + models[1].terms.len());
        Self { draft, sides, models, symbols: symbols.into_iter().collect() }
    }

    /// Whether a child of the base can fit in more than one way, so that its place decides.
    pub fn base_has_wildcards(&self) -> bool {
        wildcards(&self.models[1], self.sides[1]).next().is_some()
    }

    /// Looks for the shortest sequence of children that shows a fault.
    pub fn search(&self) -> Verdict {
        let start: State = [(START, Vec::new()), (START, Vec::new())];
        let mut seen = HashSet::from_iter([start.clone()]);
        // Each state comes with the state before it, and the child that led from there.
        let mut states = vec![(start, None)];
        let (mut next, mut steps) = (0, 0);
        while let Some((state, _)) = states.get(next).cloned() {
            let accepts = |side: usize| self.models[side].accepts(state[side].0, &state[side].1);
            if accepts(0) && !accepts(1) {
                return Verdict::Fails(match self.children(&states, next) {
                    Some(children) => format!("it may end after {children}, where the base needs more"),
                    None => "it may have no children, and the base requires some".to_owned(),
                });
            }
            let cost = self.symbols.len() * (1 + (state[0].1.len() + state[1].1.len()) / 16);
            steps += cost;
            if steps > MOST_STEPS || !self.draft.budget.spend(cost / 4) {
                return Verdict::Undecided;
            }
            for &symbol in &self.symbols {
                let mut after = state.clone();
                let fault = match [0, 1].map(|side| self.advance(side, &mut after, symbol)) {
                    [Err(Progress::TooAmbiguous), _] | [_, Err(Progress::TooAmbiguous)] => {
                        return Verdict::Undecided;
                    }
                    [Err(_), _] => continue,
                    [Ok(_), Err(_)] => Some("is not allowed by the base"),
                    [Ok(own), Ok(base)] => self.binding_fault(own.term, base.term, symbol),
                };
                if let Some(fault) = fault {
                    let place = self
                        .children(&states, next)
                        .map_or("as the first child".to_owned(), |children| format!("after {children}"));
                    return Verdict::Fails(format!("{place}, {} {fault}", self.describe(symbol)));
                }
                if seen.insert(after.clone()) {
                    states.push((after, Some((next, symbol))));
                }
            }
            next += 1;
        }
        Verdict::Holds
    }

    /// A proof by counting, for two `xs:all`s too large to search: the leaves of the restriction that
    /// can feed a leaf of the base must together keep within its bounds. `false` settles nothing.
    pub fn counts_fit(&self) -> bool {
        let tables = &self.draft.tables;
        let particles = |side: Side| match side.particle.term {
            Term::Group(id) if tables[id].compositor == Compositor::All => Some(&tables[id].particles),
            _ => None,
        };
        let (Some(own), Some(base)) = (particles(self.sides[0]), particles(self.sides[1])) else {
            return false;
        };
        let mut targets = vec![BTreeSet::new(); own.len()];
        for &symbol in &self.symbols {
            let candidates = |side: usize| self.models[side].candidates(tables, START, symbol.0, symbol.1);
            for found in candidates(0) {
                match candidates(1).next() {
                    Some(of_base) if self.binding_fault(found.term, of_base.term, symbol).is_none() => {
                        targets[found.leaf as usize].insert(of_base.leaf as usize);
                    }
                    _ => return false,
                }
            }
        }
        let most = |particle: &Particle| particle.max.map_or(u64::MAX, u64::from);
        let mut ranges = vec![(0, 0); base.len()];
        for (particle, targets) in own.iter().zip(&targets) {
            for &target in targets {
                let (min, max): &mut (u64, u64) = &mut ranges[target];
                *min += if targets.len() == 1 { u64::from(particle.min) } else { 0 };
                *max = max.saturating_add(most(particle));
            }
        }
        let is_optional = |side: usize| self.models[side].accepts(START, &[]);
        (is_optional(1) || !is_optional(0))
            && base.iter().zip(ranges).all(|(base, (min, max))| min >= base.min.into() && max <= most(base))
    }

    fn advance(&self, side: usize, state: &mut State, symbol: Symbol<'_>) -> Result<Match, Progress> {
        let (at, counts) = &mut state[side];
        self.models[side].advance(&self.draft.tables, at, counts, 0, symbol)
    }

    fn binding_fault(&self, own: Term, base: Term, (namespace, local): Symbol<'_>) -> Option<&'static str> {
        let binding = |term| match term {
            Term::Element(id) => Binding::Declared(id),
            Term::Wildcard(id) => match self.draft.tables[id].process {
                Process::Skip => Binding::Wild(Process::Skip),
                process => {
                    let global = self.draft.globals.get(&Name { namespace, local: local.to_owned() });
                    global.map_or(Binding::Wild(process), |&id| Binding::Declared(id))
                }
            },
            Term::Group(_) => Binding::Wild(Process::Skip),
        };
        match (binding(own), binding(base)) {
            (Binding::Declared(own), Binding::Declared(base)) => element_fault(self.draft, own, base),
            (Binding::Declared(_), Binding::Wild(_)) => None,
            (Binding::Wild(own), Binding::Wild(base)) => {
                (own < base).then_some("has a weaker processContents than in the base")
            }
            (Binding::Wild(_), Binding::Declared(_)) => {
                Some("is left to a wildcard, and the base holds it to a declaration")
            }
        }
    }

    fn describe(&self, (namespace, local): Symbol<'_>) -> String {
        match (local, self.draft.tables.namespaces.get(namespace.index())) {
            (OTHER, Some(namespace)) => {
                format!("an element in {}", crate::documents::describe_namespace(namespace))
            }
            (OTHER, None) => "an element of another namespace".to_owned(),
            _ => format!("the element {}", quoted(local)),
        }
    }

    /// The children that lead to the state at `index`, unless it is the start.
    fn children(&self, states: &[(State, Option<(usize, Symbol<'_>)>)], index: usize) -> Option<String> {
        let steps = std::iter::successors(states[index].1, |&(before, _)| states[before].1);
        let name = |(_, (_, local)): (usize, Symbol<'_>)| if local == OTHER { "*" } else { local }.to_owned();
        let mut names: Vec<_> = steps.map(name).collect();
        let count = names.len();
        names.truncate(MOST_SHOWN);
        names.reverse();
        match count {
            0 => None,
            1..=MOST_SHOWN => Some(format!("the children ({})", names.join(", "))),
            _ => Some(format!("{count} children that end with ({})", names.join(", "))),
        }
    }
}
