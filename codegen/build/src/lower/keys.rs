//! A typed lookup for each `xs:key` and `xs:unique` whose selector and fields each reach one type.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};

use xsdkit_runtime::__private::tables::{
    ConstraintId, ConstraintKind, Content, ElementId, NameTest, Path, Term, TypeId,
};
use xsdkit_schema::Documented;

use super::Lowering;
use super::alternatives::selectable_types;
use super::shape::candidates;
use crate::emit::docs;
use crate::model::{ItemId, Key, KeyField, Kind, Origin, Ty};

type Elements = BTreeSet<ElementId>;

/// The element that declares some constraints. A thousand of them may each start with `.//`.
struct Scope {
    element: Elements,
    descendants: OnceCell<Option<Elements>>,
}

/// The one value that all of `values` are.
fn only<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    values.next().filter(|first| values.all(|other| other == *first))
}

impl Lowering<'_> {
    pub(super) fn add_keys(&mut self) {
        for element in (0..self.tables.elements.len() as u32).map(ElementId) {
            let scope = Scope { element: Elements::from([element]), descendants: OnceCell::new() };
            for ty in selectable_types(self.tables, element) {
                if let Some(Ty::Item(owner)) = self.types.get(&ty).map(|ty| self.model.resolve(ty))
                    && !self.sharing.takes(owner)
                {
                    let constraints = self.tables[element].constraints.iter();
                    self.add_lookups(owner, constraints.filter_map(|id| self.key(&scope, *id)).collect());
                }
            }
        }
    }

    fn add_lookups(&mut self, owner: ItemId, new: Vec<Key>) {
        let Some(known) = self.model.struct_mut(owner).filter(|_| !new.is_empty()).map(|found| found.keys)
        else {
            return;
        };
        let item = known.unwrap_or_else(|| {
            let doc = "Lookups by key. Each builds its index when it is first used.".to_owned();
            self.model.add(Origin::Part(owner, "keys".into()), doc, Kind::Keys(owner, Vec::new()))
        });
        if let Kind::Keys(_, keys) = &mut self.model[item].kind {
            // Elements of one type can have the same constraint, through `ref`.
            let known: HashSet<_> = keys.iter().map(|key| key.constraint).collect();
            keys.extend(new.into_iter().filter(|key| !known.contains(&key.constraint)));
        }
        if let Some(found) = self.model.struct_mut(owner) {
            found.keys = Some(item);
        }
    }

    fn key(&self, scope: &Scope, id: ConstraintId) -> Option<Key> {
        let constraint = &self.tables[id];
        if matches!(constraint.kind, ConstraintKind::KeyRef(_)) {
            return None;
        }
        let selected: Option<Vec<_>> =
            constraint.selector.iter().map(|path| self.select(scope, path)).collect();
        let selected: Elements = selected?.into_iter().flatten().collect();
        let target =
            only(selected.iter().map(|element| Some(self.model.content_of(self.elements.get(element)?))))??;
        let fields =
            constraint.fields.iter().map(|paths| self.key_field(&selected, paths)).collect::<Option<_>>()?;
        let fallback =
            || format!("The element that has this value of {}.", docs::code(&constraint.name.local));
        let doc = self.doc(Documented::Constraint(id), fallback);
        Some(Key { name: constraint.name.local.clone(), doc, constraint: id, target, fields })
    }

    /// As [`Self::reach`], and goes through the descendants of `scope` only once.
    fn select(&self, scope: &Scope, path: &Path) -> Option<Elements> {
        let Some((first, rest)) = path.steps.split_first().filter(|_| path.any_depth) else {
            return self.reach(&scope.element, path);
        };
        let all = Path { any_depth: true, steps: vec![NameTest::Any], attribute: None };
        let descendants = scope.descendants.get_or_init(|| self.reach(&scope.element, &all)).as_ref()?;
        let is_first = |element: &ElementId| {
            let name = &self.tables[*element].name;
            first.matches(name.namespace, &name.local)
        };
        let rest = Path { any_depth: false, steps: rest.to_vec(), attribute: None };
        self.reach(&descendants.iter().copied().filter(is_first).collect(), &rest)
    }

    fn key_field(&self, selected: &Elements, paths: &[Path]) -> Option<KeyField> {
        let mut found: Vec<(&str, TypeId, Option<String>)> = Vec::new();
        for path in paths {
            for element in self.one_of_each_family(&self.reach(selected, path)?) {
                for ty in self.admitted_types(element) {
                    let Some(test) = &path.attribute else {
                        found.push((&self.tables[element].name.local, self.tables.text_type(ty)?, None));
                        continue;
                    };
                    for used in self.tables[ty].complex().into_iter().flat_map(|complex| &complex.attributes)
                    {
                        let attribute = &self.tables[used.attribute];
                        if test.matches(attribute.name.namespace, &attribute.name.local) {
                            let default = used
                                .preset
                                .as_ref()
                                .map(|preset| self.preset(attribute.ty, &preset.value).text);
                            found.push((&attribute.name.local, attribute.ty, default));
                        }
                    }
                }
            }
        }
        let kinds =
            found.iter().map(|(_, id, default)| Some((self.model.resolve(self.types.get(id)?), default)));
        let (ty, default) = only(kinds)??;
        Some(KeyField { name: found[0].0.to_owned(), ty, id: found[0].1, default: default.clone() })
    }

    /// The declarations that the steps of `path` lead to. `None` if they meet raw XML, in which a
    /// lookup could miss an element.
    fn reach(&self, from: &Elements, path: &Path) -> Option<Elements> {
        let is_typed = |elements: &Elements| {
            let types = elements.iter().flat_map(|&element| self.admitted_types(element));
            let may_be_any = |&element: &ElementId| {
                self.has_alternatives(element) && self.admitted_types(element).contains(&TypeId::ANY)
            };
            (self.overrides.opaque.is_empty() || !{ types }.any(|ty| self.is_opaque(ty)))
                && !elements.iter().any(may_be_any)
        };
        let mut reached = from.clone();
        let mut frontier = if path.any_depth { from.clone() } else { Elements::new() };
        while !frontier.is_empty() {
            frontier = self.children_of(&frontier);
            frontier.retain(|&element| reached.insert(element));
        }
        path.steps.iter().try_fold(Some(reached).filter(is_typed)?, |parents, step: &NameTest| {
            let mut children = self.children_of(&parents);
            children.retain(|&child| {
                step.matches(self.tables[child].name.namespace, &self.tables[child].name.local)
            });
            Some(children).filter(is_typed)
        })
    }

    fn one_of_each_family(&self, elements: &Elements) -> Vec<ElementId> {
        let mut seen = HashSet::new();
        elements.iter().copied().filter(|&element| seen.insert(self.family(element))).collect()
    }

    fn children_of(&self, parents: &Elements) -> Elements {
        let types =
            self.one_of_each_family(parents).into_iter().flat_map(|parent| self.admitted_types(parent));
        let content_model = |ty: TypeId| match &self.tables[ty].complex()?.content {
            Content::Elements { particle, .. } => Some(particle.term),
            Content::Empty | Content::Simple(_) => None,
        };
        let mut terms: Vec<_> = types.filter_map(content_model).collect();
        let (mut children, mut seen) = (Elements::new(), HashSet::new());
        while let Some(term) = terms.pop() {
            match term {
                _ if !seen.insert(term) => {}
                Term::Element(element) => children.extend(candidates(self.tables, element)),
                Term::Group(group) => terms.extend(self.tables[group].particles.iter().map(|part| part.term)),
                Term::Wildcard(_) => {}
            }
        }
        children
    }
}
