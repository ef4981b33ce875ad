use std::cell::Cell;
use std::fmt;

use fastrand::Rng;
use foldhash::HashSet;
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::one_of;
use xsdkit_schema::{CheckedSchema, Documented};

use crate::MOST_ELEMENTS;
use crate::cost::IMPOSSIBLE;
use crate::document::{Builder, Element};
use crate::tables::{ElementId, ExpressionId, Term, TypeId};
use crate::view::{Governor, View};

/// How many documents are begun before giving up. Keys can lead a try into a dead end.
const MOST_TRIES: u64 = 60;
/// Tries with one root, or one choice of roots, also end once expressions have refused this many elements.
const MOST_FAILURES: u64 = 1200;

/// Makes valid documents of a schema, with patterns, keys, keyrefs, IDs and assertions satisfied.
///
/// The validator checks each document before it is returned. The same schema and seed give the
/// same document, within one release.
///
/// ```
/// # let schema = xsdkit_schema::Loader::new().schema("a.xsd").in_memory("a.xsd", r#"
/// #     <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="age" type="byte"/></schema>"#,
/// # ).load()?;
/// let sampler = xsdkit_evolve::Sampler::new(&schema);
/// assert_eq!(sampler.smallest()?, "<age>1</age>\n");
/// assert_ne!(sampler.sample(1)?, sampler.sample(2)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sampler<'s> {
    view: View<'s>,
    /// The roots to choose from, and those to fall back on.
    roots: [Vec<ElementId>; 2],
    /// The assertion or test at which the latest try failed.
    unmet: Cell<Option<ExpressionId>>,
    failures: Cell<u64>,
}

impl<'s> Sampler<'s> {
    /// Documents start with one of the loader's [roots](xsdkit_schema::Loader::roots). If it has
    /// none, they start with a global element, and by choice one that no other element holds.
    pub fn new(schema: &'s CheckedSchema) -> Self {
        let view = View::new(schema);
        let (tables, all) = (schema.tables(), view.roots());
        let terms = tables.groups.iter().flat_map(|group| &group.particles).map(|particle| particle.term);
        let heads = terms.filter_map(|term| if let Term::Element(head) = term { Some(head) } else { None });
        let held: HashSet<_> =
            heads.flat_map(|head| tables[head].substitutes.iter().copied().chain([head])).collect();
        let is_own =
            |&id: &ElementId| schema.target_namespaces().contains(&tables[tables[id].name.namespace]);
        let own: Vec<_> = all.iter().copied().filter(is_own).collect();
        let outermost: Vec<_> = own.iter().copied().filter(|id| !held.contains(id)).collect();
        let preferred =
            [outermost, own].into_iter().find(|roots| !roots.is_empty() && tables.roots.is_empty());
        Self {
            roots: [preferred.unwrap_or_else(|| all.clone()), all],
            view,
            unmet: Cell::new(None),
            failures: Cell::new(0),
        }
    }

    /// Makes only documents with this root, which is spelt `local` or `{namespace}local`.
    ///
    /// # Errors
    /// `unknown-root`, if the schema has no such global element.
    pub fn root(mut self, name: &str) -> Result<Self, Finding> {
        self.roots = [self.view.checked.global_elements(name)?, Vec::new()];
        Ok(self)
    }

    /// A random document of up to a few hundred elements, unless the schema demands more.
    ///
    /// # Errors
    /// `no-sample`, if the schema has no valid document, or none was found.
    pub fn sample(&self, seed: u64) -> Result<String, Finding> {
        let mut rng = Rng::with_seed(seed);
        let spare = rng.u64(20..300);
        let mut attempt = |roots: &[ElementId], number: u64| {
            let symbol = self.view.symbol(*rng.choice(roots)?, 0);
            let forms = self.view.forms(symbol.governor);
            let plain = forms.iter().take_while(|form| !form.has_xsi_type).count();
            let form = match plain {
                0 => rng.choice(forms)?,
                1 => forms[0],
                _ => forms[rng.usize(..plain)],
            };
            // A smaller document has fewer keys to satisfy.
            self.build(
                Builder::new(&self.view, rng.u64(..), true),
                Element::sketch(symbol, form),
                spare >> (number / 6),
            )
        };
        let mut groups = self.roots.iter().map(|roots| self.feasible(roots));
        groups
            .find_map(|roots| self.tries(&roots).find_map(|n| attempt(&roots, n)))
            .map_or_else(|| self.smallest(), Ok)
    }

    /// The document with the fewest elements and attributes, and then with what its keys need.
    ///
    /// # Errors
    /// `no-sample`, if the schema has no valid document, or none was found.
    pub fn smallest(&self) -> Result<String, Finding> {
        self.unmet.set(None);
        let of_root = |root: ElementId| {
            let symbol = self.view.symbol(root, 0);
            let sketch = Element::sketch(symbol.clone(), self.view.smallest_form(symbol.governor)?);
            // Where the smallest content cannot satisfy the keys, other content may.
            let attempt = |n: u64| self.build(Builder::new(&self.view, n, n > 0), sketch.clone(), n / 2);
            self.tries(&[root]).find_map(attempt)
        };
        self.roots
            .iter()
            .flat_map(|roots| self.feasible(roots))
            .find_map(of_root)
            .ok_or_else(|| self.failure())
    }

    fn build(&self, mut builder: Builder, sketch: Element, spare: u64) -> Option<String> {
        let document = builder.document(sketch, spare);
        self.unmet.set(builder.unmet().or(self.unmet.get()));
        self.failures.set(self.failures.get() + builder.failures());
        document
    }

    fn cost(&self, root: ElementId) -> u64 {
        self.view.cost(Governor::Declared(root))
    }

    /// The smallest first.
    fn feasible(&self, roots: &[ElementId]) -> Vec<ElementId> {
        let mut roots: Vec<_> =
            roots.iter().copied().filter(|&root| self.cost(root) <= MOST_ELEMENTS as u64).collect();
        roots.sort_by_key(|&root| self.cost(root));
        roots
    }

    /// Large documents get fewer tries, so that failing takes no longer for them.
    fn tries(&self, roots: &[ElementId]) -> impl Iterator<Item = u64> + use<'_, 's> {
        let most = roots.first().map_or(0, |&root| (MOST_ELEMENTS as u64 / self.cost(root)).min(MOST_TRIES));
        self.failures.set(0);
        (0..most).take_while(|_| self.failures.get() <= MOST_FAILURES)
    }

    fn failure(&self) -> Finding {
        let roots = self.roots.iter().rfind(|roots| !roots.is_empty()).map_or(&[][..], Vec::as_slice);
        let Some(&best) = roots.iter().min_by_key(|&&root| self.cost(root)) else {
            let finding = Finding::error("no-sample", "the schema has no global element to be the root");
            return self.view.checked.place(finding, Documented::Type(TypeId::ANY));
        };
        let names = one_of(roots.iter().map(|&root| self.view.symbol(root, 0).name.tag()));
        if let Some(unmet) = self.unmet.get().map(|id| self.view.expression(id)) {
            let message = format!(
                "no valid document with the root {names} was found: {} could not be satisfied",
                unmet.quoted()
            );
            let finding = Finding::error("no-sample", message).with_help(
                "values are guessed from the expression's constants, so a valid document may still exist",
            );
            return self.view.checked.place(finding, unmet.place());
        }
        let finding = match self.cost(best) {
            IMPOSSIBLE => Finding::error("no-sample", format!("no document with the root {names} is valid"))
                .with_help("look for an abstract element or type with no stand-in, a type with no values, or an element that must hold itself"),
            cost if cost > MOST_ELEMENTS as u64 => {
                Finding::error("no-sample", format!("a document with the root {names} needs more than {MOST_ELEMENTS} elements and attributes"))
            }
            _ => Finding::error("no-sample", format!("no valid document with the root {names} was found"))
                .with_help("its keys, IDs or facets may contradict each other"),
        };
        self.view.checked.place(finding, Documented::Element(best))
    }
}

impl fmt::Debug for Sampler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").finish_non_exhaustive()
    }
}
