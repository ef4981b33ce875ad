//! What may be a break, and its trial: an example that one validator accepts and the other refuses.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::limit_reached;
use xsdkit_schema::Documented;

use super::Sides;
use super::graph::{Graph, Link, Rank};
use crate::document::{Builder, Element, is_about_keys};
use crate::expression::Expression;
use crate::tables::TypeId;

/// How many places in a document are tried for one change.
const MOST_CONTEXTS: usize = 8;
/// How many documents are built from each sketch, and from all those of one suspect.
const TRIES_PER_SKETCH: usize = 6;
const MOST_TRIES: usize = 600;
/// The same for each sketch where expressions must be satisfied, and where chance must make one false.
const TRIES_WITH_EXPRESSIONS: usize = 24;
const TRIES_AGAINST_EXPRESSION: usize = 200;
/// How often expressions may refuse an element in all the tries for one suspect.
const MOST_FAILURES: u64 = 800;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Component(Documented),
    Facet(TypeId, &'static str),
}

/// Where a change shows in each schema, the best place first.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    pub old: Vec<Place>,
    pub new: Vec<Place>,
}

impl Places {
    pub fn of(old: Option<Documented>, new: Option<Documented>) -> Self {
        Self::default().or(old, new)
    }

    pub fn or(mut self, old: Option<Documented>, new: Option<Documented>) -> Self {
        self.old.extend(old.map(Place::Component));
        self.new.extend(new.map(Place::Component));
        self
    }

    pub fn or_else(mut self, others: &Self) -> Self {
        self.old.extend(&others.old);
        self.new.extend(&others.new);
        self
    }

    /// Only the best of each schema.
    pub fn nearest(mut self) -> Self {
        self.old.truncate(1);
        self.new.truncate(1);
        self
    }

    /// The user's new schema is the one being edited, so a line of it is preferred.
    fn apply(&self, sides: Sides, finding: Finding) -> Finding {
        let mut order = [(sides.new, &self.new), (sides.old, &self.old)];
        order.rotate_left(sides.is_reversed.into());
        let mut placed = order.iter().flat_map(|(view, places)| {
            places.iter().map(|place| match *place {
                Place::Component(component) => view.checked.place(finding.clone(), component),
                Place::Facet(ty, facet) => view.checked.place_facet(finding.clone(), ty, facet),
            })
        });
        let unplaced = || order[0].0.checked.place(finding.clone(), Documented::Type(TypeId::ANY));
        placed.find(|finding| finding.line().is_some()).unwrap_or_else(unplaced)
    }
}

pub(super) struct Suspect {
    /// What the new schema may refuse. It follows the word "refuses".
    pub what: String,
    /// Suspects with the same place and topic are one change, seen from several elements.
    pub topic: String,
    pub places: Places,
    /// Where in a document the sketches stand.
    pub link: Link,
    pub sketches: Vec<Element>,
    pub rank: Rank,
    cause: Cause,
}

/// What an example must be refused for.
pub(super) enum Cause {
    /// The sketches are exact enough to leave no doubt.
    Sketched,
    /// Its keys or IDs. The message says how.
    Keys,
    Assertion(Rc<Expression>),
    /// A type that an inherited attribute selects. The message says how.
    Inheritance,
}

impl Suspect {
    pub fn new(what: String, places: Places, link: &Link, sketches: Vec<Element>) -> Self {
        let of_guess = Places::of(None, link.guess.as_ref().map(|test| test.place()));
        let (places, rank) = (of_guess.or_else(&places).or_else(&link.places), link.rank);
        Self { topic: what.clone(), what, places, link: link.clone(), sketches, rank, cause: Cause::Sketched }
    }

    pub fn topic(self, topic: impl Into<String>) -> Self {
        Self { topic: topic.into(), ..self }
    }

    pub fn at_least(self, rank: Rank) -> Self {
        Self { rank: self.rank.max(rank), ..self }
    }

    pub fn about_keys(self) -> Self {
        self.caused_by(Cause::Keys)
    }

    pub fn caused_by(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    /// An example, and the new validator's word on it.
    fn confirm(&self, graph: &Graph) -> Option<(String, Finding)> {
        let Sides { old, new, .. } = graph.sides;
        let is_searched = matches!(self.cause, Cause::Assertion(_) | Cause::Inheritance);
        let has_expressions = old.has_expressions() || new.has_expressions();
        let rounds = match has_expressions {
            true if is_searched => TRIES_AGAINST_EXPRESSION,
            true => TRIES_WITH_EXPRESSIONS,
            false => TRIES_PER_SKETCH,
        };
        let tries = (0..rounds as u64).flat_map(|n| self.sketches.iter().map(move |sketch| (n, sketch)));
        // A large example fails for its size, which another try would not change.
        let tries = tries.filter(|(n, sketch)| *n == 0 || sketch.children.len() < 1000);
        let is_telling = |error: &Finding| match &self.cause {
            Cause::Sketched | Cause::Inheritance => error.code() != "limit",
            Cause::Keys => is_about_keys(error),
            Cause::Assertion(assertion) => assertion.fails_in(error),
        };
        let mut failures = 0;
        for (n, sketch) in tries.take(MOST_TRIES) {
            let Some(root) = graph.enclose(&self.link, Element { is_searched, ..sketch.clone() }) else {
                continue;
            };
            let spare = if is_searched { 0 } else { 4 * (n % TRIES_PER_SKETCH as u64).saturating_sub(1) };
            let mut builder = Builder::new(old, n, n > 0).against(new);
            if let Some(example) = builder.document(root, spare)
                && let Some(refusal) = new.errors(&example).into_iter().find(is_telling)
            {
                return Some((example, refusal));
            }
            failures += builder.failures();
            if failures > MOST_FAILURES {
                break;
            }
        }
        None
    }

    fn as_break(&self, sides: Sides, (example, refusal): (String, Finding)) -> Finding {
        let (code, refuser) =
            if sides.is_reversed { ("breaks-readers", "old") } else { ("breaks-documents", "new") };
        let reason = match (&self.cause, &self.link.guess) {
            (Cause::Keys | Cause::Inheritance, _) => format!(": {}", refusal.message()),
            (_, Some(test)) => format!(", given the alternative {}", test.quoted()),
            (_, None) => String::new(),
        };
        let message = format!("the {refuser} schema refuses {}{reason}", self.what);
        self.places.apply(sides, Finding::error(code, message).with_example(example))
    }

    fn as_undecided(&self, sides: Sides) -> Finding {
        let (refuser, other) = if sides.is_reversed { ("old", "new") } else { ("new", "old") };
        let message = format!("it is undecided whether the {refuser} schema refuses {}", self.what);
        let help = format!(
            "neither a proof nor a document of the {other} schema that shows it was found: check this by hand"
        );
        self.places.apply(sides, Finding::error("undecided", message).with_help(help))
    }
}

#[derive(Default)]
pub(super) struct Suspects {
    /// By change, in the order found.
    changes: Vec<Vec<Suspect>>,
    indices: HashMap<(Option<Place>, Option<Place>, String), usize>,
    warnings: Vec<(Places, Finding)>,
    warned: HashSet<(Option<Place>, String)>,
}

impl Suspects {
    pub fn add(&mut self, suspect: Suspect) {
        let new = suspect.places.new.first().copied();
        let old = suspect.places.old.first().copied().filter(|_| new.is_none());
        // All that an added test may bring about is one change.
        let topic = if suspect.link.guess.is_some() { String::new() } else { suspect.topic.clone() };
        let most = if suspect.link.guess.is_some() { 4 * MOST_CONTEXTS } else { MOST_CONTEXTS };
        let index = *self.indices.entry((old, new, topic)).or_insert(self.changes.len());
        self.changes.resize_with(self.changes.len().max(index + 1), Vec::new);
        let contexts = &mut self.changes[index];
        contexts.insert(contexts.partition_point(|other| other.rank <= suspect.rank), suspect);
        contexts.truncate(most);
    }

    pub fn warn(&mut self, places: Places, topic: &str, finding: Finding) {
        if self.warned.insert((places.new.first().copied(), topic.to_owned())) {
            self.warnings.push((places, finding));
        }
    }

    pub fn into_findings(self, graph: &Graph) -> Vec<Finding> {
        let (sides, mut findings) = (graph.sides, Vec::new());
        let most = sides.new.checked.limits().findings;
        let (usual, far_fetched): (Vec<_>, Vec<_>) =
            self.changes.iter().partition(|contexts| contexts[0].rank < Rank::FarFetched);
        let mut overflow = None;
        for changes in [usual, far_fetched] {
            if findings.iter().any(|finding: &Finding| finding.example().is_some()) {
                break;
            }
            for contexts in changes {
                if findings.len() >= most {
                    overflow = Some(limit_reached("the number of changes", "findings", most));
                    break;
                }
                let confirmed = contexts
                    .iter()
                    .find_map(|suspect| Some(suspect.as_break(sides, suspect.confirm(graph)?)));
                findings.push(confirmed.unwrap_or_else(|| contexts[0].as_undecided(sides)));
            }
        }
        // A default means the same in both directions, so it is reported in one.
        let warnings = self.warnings.into_iter().filter(|_| !sides.is_reversed).take(most);
        findings.extend(warnings.map(|(places, finding)| places.apply(sides, finding)));
        findings.sort_by_cached_key(|finding| {
            (finding.file().map(str::to_owned), finding.line(), finding.column())
        });
        findings.extend(overflow.map(|finding| Places::default().apply(sides, finding)));
        findings
    }
}
