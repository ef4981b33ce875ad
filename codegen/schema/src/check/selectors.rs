//! Warns of a selector or field that can match nothing, which silently turns its constraint off.

use foldhash::HashSet;
use xsdkit_runtime::diagnostics::{nearest, quoted};

use super::with_substitutes;
use crate::Finding;
use crate::XSI_NAMESPACE;
use crate::budget::Budget;
use crate::documents::describe_namespace;
use crate::draft::Draft;
use crate::node::Node;
use crate::report::Report;
use crate::tables::*;

/// Where a path can lead.
#[derive(Default)]
struct Reach {
    elements: Vec<ElementId>,
    /// A wildcard may have matched, and nothing is known of what lies below.
    is_open: bool,
}

struct Explorer<'t> {
    tables: &'t Tables,
    /// The types that derive directly from each type, and which `xsi:type` could name.
    derived: Vec<Vec<TypeId>>,
    /// Its own, since giving up on a warning is no reason to refuse a schema.
    budget: Budget,
}

pub(super) fn check(draft: &Draft<'_>, report: &mut Report) {
    let tables = &draft.tables;
    let mut derived = vec![Vec::new(); tables.types.len()];
    for (id, ty) in
        (0..).map(TypeId).zip(&tables.types).filter(|(_, ty)| ty.base != TypeId::ANY && ty.name.is_some())
    {
        derived[ty.base.index()].push(id);
    }
    let explorer = Explorer { tables, derived, budget: Budget::new(draft.limits) };
    for (owner, element) in (0..).map(ElementId).zip(&tables.elements) {
        for &id in &element.constraints {
            let (node, constraint) = (draft.constraints[id.index()], &tables[id]);
            let mut follow = |from: &Reach, paths: &[Path], part: Node<'_>| {
                let mut reach = Reach::default();
                for path in paths {
                    match explorer.follow(from, path) {
                        Ok(found) => {
                            reach.elements.extend(found.elements);
                            reach.is_open |= found.is_open;
                        }
                        Err(dead_end) => report.add(part.at("xpath"), dead_end.finding(part, node)),
                    }
                }
                reach
            };
            let Some(selector) = node.child(&["selector"]) else { continue };
            let selected =
                follow(&Reach { elements: vec![owner], is_open: false }, &constraint.selector, selector);
            for (paths, field) in constraint.fields.iter().zip(node.children(&["field"])) {
                if !selected.elements.is_empty() {
                    follow(&selected, paths, field);
                }
            }
        }
    }
}

/// A step that nothing can match.
struct DeadEnd {
    step: String,
    help: Option<String>,
}

impl DeadEnd {
    fn finding(self, part: Node<'_>, constraint: Node<'_>) -> Finding {
        let subject =
            if part.get("xpath").is_some_and(|text| text.contains('|')) { "a path in this" } else { "this" };
        let message = format!(
            "{subject} {} of {} can match nothing: there is no {} there",
            part.kind(),
            constraint.describe(),
            self.step
        );
        self.help.into_iter().fold(Finding::warning("unmatched-selector", message), Finding::with_help)
    }
}

impl<'t> Explorer<'t> {
    fn follow(&self, from: &Reach, path: &Path) -> Result<Reach, DeadEnd> {
        if from.is_open || !self.budget.spend(from.elements.len()) {
            return Ok(Reach { elements: Vec::new(), is_open: true });
        }
        let mut reach = Reach { elements: from.elements.clone(), is_open: false };
        if path.any_depth {
            let (descendants, wildcards) = self.below(&reach.elements, true);
            reach.elements.extend(descendants);
            reach.is_open = !wildcards.is_empty();
        }
        for test in &path.steps {
            let (children, wildcards) = self.below(&reach.elements, false);
            let names = children.iter().map(|&id| &self.tables[id].name);
            reach.is_open = self.step(test, "element", names.collect(), &wildcards, reach.is_open)?;
            let matches =
                |&id: &ElementId| test.matches(self.tables[id].name.namespace, &self.tables[id].name.local);
            reach.elements = children.into_iter().filter(matches).collect();
        }
        if let Some(test) = &path.attribute {
            let types = self.types_of(&reach.elements, &mut HashSet::default());
            let uses = types.iter().flat_map(|complex| &complex.attributes);
            let names: Vec<_> = uses.map(|of| &self.tables[of.attribute].name).collect();
            let wildcards: Vec<_> = types.iter().filter_map(|complex| complex.any_attribute).collect();
            let is_xsi = matches!(test, NameTest::Name(name) if self.tables[name.namespace] == XSI_NAMESPACE);
            self.step(test, "attribute", names, &wildcards, reach.is_open || is_xsi)?;
        }
        Ok(reach)
    }

    /// Whether `test` can match something that is not among `names`. Fails if it can match nothing.
    fn step(
        &self,
        test: &NameTest,
        noun: &str,
        names: Vec<&Name>,
        wildcards: &[WildcardId],
        is_open: bool,
    ) -> Result<bool, DeadEnd> {
        let admits = |&id: &WildcardId| match test {
            NameTest::Any => true,
            &NameTest::Namespace(namespace) | &NameTest::Name(Name { namespace, .. }) => {
                self.tables[id].allows(namespace)
            }
        };
        let is_admitted = wildcards.iter().any(admits) || !self.budget.spend(names.len());
        if is_admitted || names.iter().any(|name| test.matches(name.namespace, &name.local)) {
            return Ok(is_open || is_admitted);
        }
        let NameTest::Name(wanted) = test else {
            return if is_open {
                Ok(true)
            } else {
                Err(DeadEnd { step: format!("such {noun}"), help: None })
            };
        };
        // With a namesake at hand, it hardly counts that the name could turn up inside a wildcard.
        let help = match names.iter().find(|name| name.local == wanted.local).map(|name| name.namespace) {
            Some(NamespaceId::NONE) => Some(format!("that {noun} is in no namespace: take the prefix off")),
            Some(namespace) => Some(format!(
                "write it with a prefix for {}; a default namespace does not apply in a path",
                describe_namespace(&self.tables[namespace])
            )),
            None if is_open => return Ok(true),
            None => nearest(&wanted.local, names.iter().map(|name| name.local.as_str()))
                .map(|meant| format!("did you mean {}?", quoted(meant))),
        };
        let home = describe_namespace(&self.tables[wanted.namespace]);
        Err(DeadEnd { step: format!("{noun} {} in {home}", quoted(&wanted.local)), help })
    }

    /// The complex types that `elements` can have, other than those already `seen`.
    fn types_of(&self, elements: &[ElementId], seen: &mut HashSet<TypeId>) -> Vec<&'t ComplexType> {
        let mut pending: Vec<_> = elements.iter().map(|&id| self.tables[id].ty).collect();
        let mut types = Vec::new();
        while let Some(ty) = pending.pop().filter(|_| self.budget.spend(1)) {
            if seen.insert(ty) {
                types.extend(self.tables[ty].complex());
                pending.extend(&self.derived[ty.index()]);
            }
        }
        types
    }

    /// The children of `parents`, or all their descendants, and the wildcards among them.
    fn below(&self, parents: &[ElementId], any_depth: bool) -> (Vec<ElementId>, Vec<WildcardId>) {
        let (mut seen_types, mut seen_terms) = (HashSet::default(), HashSet::default());
        let mut contents = |elements: &[ElementId]| {
            self.types_of(elements, &mut seen_types).into_iter().filter_map(|complex| match complex.content {
                Content::Elements { particle, .. } => Some(particle.term),
                Content::Empty | Content::Simple(_) => None,
            })
        };
        let (mut elements, mut wildcards) = (Vec::new(), Vec::new());
        let mut pending: Vec<_> = contents(parents).collect();
        while let Some(term) = pending.pop().filter(|_| self.budget.spend(1)) {
            match term {
                _ if !seen_terms.insert(term) => {}
                Term::Group(id) => {
                    pending.extend(self.tables[id].particles.iter().map(|particle| particle.term))
                }
                Term::Wildcard(id) => wildcards.push(id),
                Term::Element(id) => {
                    let known = elements.len();
                    elements.extend(with_substitutes(self.tables, id));
                    if self.budget.spend(elements.len() - known) && any_depth {
                        pending.extend(contents(&elements[known..]));
                    }
                }
            }
        }
        (elements, wildcards)
    }
}
