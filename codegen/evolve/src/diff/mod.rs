//! Whether every document of one schema is a document of another.
//!
//! [`graph`] walks the pairs of an old and a new element that a document can reach. Whatever
//! cannot be proved harmless there becomes a [`suspect`]. A suspect is a break once both validators
//! have confirmed an example of it, and is otherwise undecided. So "safe" means no suspects at all.

mod alternatives;
mod attributes;
mod children;
mod constraints;
mod elements;
mod entities;
mod expressions;
mod graph;
mod id_versions;
mod ids;
mod key_examples;
mod reread;
mod selection;
mod suspect;
mod values;

use xsdkit_runtime::{Error, Finding};
use xsdkit_schema::CheckedSchema;

use self::graph::Walker;
use crate::tables::ElementId;
use crate::view::View;

/// Compares two versions of a schema.
///
/// ```
/// use xsdkit_evolve::{Diff, Verdict};
///
/// # let schema = |ty: &str| xsdkit_schema::Loader::new().schema("a.xsd").in_memory("a.xsd", format!(r#"
/// #     <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="age" type="{ty}"/></schema>"#,
/// # )).load();
/// let (small, large) = (schema("byte")?, schema("int")?);
/// assert_eq!(Diff::new(&small, &large).run()?.verdict(), Verdict::Safe);
///
/// let report = Diff::new(&large, &small).run()?;
/// assert_eq!(report.verdict(), Verdict::Breaks);
/// assert_eq!(report.findings()[0].example(), Some("<age>128</age>\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diff<'s> {
    old: &'s CheckedSchema,
    new: &'s CheckedSchema,
    roots: Vec<String>,
    both_ways: bool,
    states: usize,
    #[cfg(feature = "generator")]
    config: Option<&'s xsdkit_build::Config>,
}

/// What a comparison comes to. The worst of its findings decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// It is proved that nothing breaks.
    Safe,
    /// No break was found, but one could not be ruled out.
    Undecided,
    /// Something breaks, and a finding has an example of it.
    Breaks,
}

/// The outcome of [`Diff::run`].
#[derive(Clone, Debug)]
pub struct Report {
    findings: Vec<Finding>,
}

impl Report {
    /// The errors are `breaks-documents`, `breaks-readers` and `undecided`. A break has an
    /// [example](Finding::example). All others, such as `changed-default`, are warnings.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The findings, by value.
    pub fn into_findings(self) -> Vec<Finding> {
        self.findings
    }

    /// Warnings do not affect it.
    pub fn verdict(&self) -> Verdict {
        let errors = self.findings.iter().filter(|finding| finding.is_error());
        let verdicts =
            errors.map(|error| if error.example().is_some() { Verdict::Breaks } else { Verdict::Undecided });
        verdicts.max().unwrap_or(Verdict::Safe)
    }
}

/// One question: whether `new` accepts all that `old` does.
#[derive(Clone, Copy)]
struct Sides<'v> {
    old: &'v View<'v>,
    new: &'v View<'v>,
    /// `old` is the user's new schema, and `new` the user's old one.
    is_reversed: bool,
    states: usize,
}

impl<'s> Diff<'s> {
    /// The default for [`states`](Self::states).
    pub const DEFAULT_STATES: usize = 200_000;

    /// Asks whether documents of `old` are valid in `new`.
    pub fn new(old: &'s CheckedSchema, new: &'s CheckedSchema) -> Self {
        Self {
            old,
            new,
            roots: Vec::new(),
            both_ways: false,
            states: Self::DEFAULT_STATES,
            #[cfg(feature = "generator")]
            config: None,
        }
    }

    /// Counts only documents with these roots, each spelt `local` or `{namespace}local`. Unlike the
    /// loader's roots, one may be missing from either schema, which is then a break.
    #[must_use]
    pub fn roots(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.roots.extend(names.into_iter().map(Into::into));
        self
    }

    /// Also asks whether documents of `new` are valid in `old`, and so open in old programs.
    #[must_use]
    pub fn both_ways(mut self, both_ways: bool) -> Self {
        self.both_ways = both_ways;
        self
    }

    /// How many states the comparison of two content models or two patterns may visit. What is
    /// still open then is undecided.
    #[must_use]
    pub fn states(mut self, states: usize) -> Self {
        self.states = states;
        self
    }

    /// Also warns of what happens to the Rust types that `config` generates, and to their JSON: see
    /// [`Config::api_changes`](xsdkit_build::Config::api_changes). Needs the feature `generator`.
    #[cfg(feature = "generator")]
    #[must_use]
    pub fn generated_with(mut self, config: &'s xsdkit_build::Config) -> Self {
        self.config = Some(config);
        self
    }

    /// Compares the schemas.
    ///
    /// # Errors
    /// `unknown-root`, if one of the [roots](Self::roots) is in neither schema. Or if the
    /// generator's lock cannot be read.
    pub fn run(&self) -> Result<Report, Error> {
        for root in &self.roots {
            let named = self.old.global_elements(root).or_else(|_| self.new.global_elements(root));
            named.map_err(|finding| Error::Invalid(vec![finding]))?;
        }
        let (old, new) = (View::new(self.old), View::new(self.new));
        let mut findings =
            self.compare(Sides { old: &old, new: &new, is_reversed: false, states: self.states });
        if self.both_ways {
            findings.extend(self.compare(Sides {
                old: &new,
                new: &old,
                is_reversed: true,
                states: self.states,
            }));
        }
        #[cfg(feature = "generator")]
        if let Some(config) = self.config {
            findings.extend(config.api_changes(self.old, self.new)?);
        }
        Ok(Report { findings })
    }

    fn compare(&self, sides: Sides) -> Vec<Finding> {
        let named =
            self.roots.iter().flat_map(|root| sides.old.checked.global_elements(root).unwrap_or_default());
        let roots: Vec<ElementId> = if self.roots.is_empty() { sides.old.roots() } else { named.collect() };
        let (graph, mut suspects) = Walker::walk(sides, &roots);
        ids::compare(&graph, &mut suspects);
        id_versions::compare(&graph, &mut suspects);
        entities::compare(&graph, &mut suspects);
        expressions::compare(&graph, &mut suspects);
        constraints::compare(&graph, &mut suspects);
        suspects.into_findings(&graph)
    }
}
