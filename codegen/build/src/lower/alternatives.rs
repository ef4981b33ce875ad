//! Type alternatives, as an enum with a variant for each type that an element can have.

use std::collections::{HashMap, HashSet};

use xsdkit_runtime::__private::tables::{ElementId, Name, Tables, TypeId};
use xsdkit_schema::Documented;

use super::Lowering;
use crate::emit::docs;
use crate::model::{Dispatch, Held, ItemId, Kind, Member, Occurs, Origin, Source, Ty};
use crate::naming::xpath::{normalized, stem};

/// All that the enum of a local element is made from: its name, its choices, and the derivations that
/// it blocks. A model may declare one element several times, and a restriction does so again.
pub(super) type TypeTable = (Name, Vec<(Option<String>, TypeId)>, bool, bool);

/// Each test of `element` with its type, and then the type for when none holds.
fn choices(tables: &Tables, element: ElementId) -> impl Iterator<Item = (Option<&str>, TypeId)> {
    let element = &tables[element];
    let has_default = element.alternatives.last().is_some_and(|last| last.test.is_none());
    let alternatives = element
        .alternatives
        .iter()
        .map(|choice| (choice.test.map(|test| tables[test].text.as_str()), choice.ty));
    alternatives.chain((!has_default).then_some((None, element.ty)))
}

/// The distinct types that `element` can have without `xsi:type`. `xs:error` is one only if it is alone.
pub(super) fn selectable_types(tables: &Tables, element: ElementId) -> Vec<TypeId> {
    let mut seen = HashSet::new();
    let types =
        choices(tables, element).map(|(_, ty)| ty).filter(|&ty| ty != TypeId::ERROR && seen.insert(ty));
    let types: Vec<_> = types.collect();
    if types.is_empty() { vec![tables[element].ty] } else { types }
}

/// The one type that `element` can have without `xsi:type`, or else the declared one.
pub(super) fn main_type(tables: &Tables, element: ElementId) -> TypeId {
    let mut types = choices(tables, element).map(|(_, ty)| ty).filter(|&ty| ty != TypeId::ERROR);
    types.next().filter(|&first| types.all(|other| other == first)).unwrap_or(tables[element].ty)
}

impl Lowering<'_> {
    /// Whether its alternatives leave `element` several types, and it can occur.
    pub(super) fn has_alternatives(&self, element: ElementId) -> bool {
        !self.tables[element].alternatives.is_empty()
            && selectable_types(self.tables, element).len() > 1
            && !self.admitted_types(element).is_empty()
    }

    pub(super) fn alternatives(&mut self, element: ElementId, owner: Option<ItemId>) -> Ty {
        let (tables, declaration) = (self.tables, &self.tables[element]);
        let (name, block) = (&declaration.name, declaration.block);
        let owner = owner.filter(|_| !declaration.global);
        let table = owner.map(|_| {
            let choices = choices(tables, element).map(|(test, ty)| (test.map(normalized), ty));
            (name.clone(), choices.collect(), block.extension, block.restriction)
        });
        if let Some(&known) = table.as_ref().and_then(|table| self.type_tables.get(table)) {
            return Ty::Item(known);
        }
        let origin = match owner {
            Some(owner) => Origin::Local(owner, format!("{} alternative", name.local)),
            None => Origin::Alternatives(name.clone()),
        };
        let mut doc = format!(
            "The types that {} can have. The first test that holds of its attributes selects one.",
            docs::code(&name.local)
        );
        doc.extend(self.refusals_doc(element));
        let item = self.model.add_at(Documented::Element(element), origin, doc, Kind::Pending);
        self.type_tables.extend(table.map(|table| (table, item)));

        // For each type, the place of its first test, and all its tests.
        let mut selections = HashMap::<_, (usize, Vec<_>)>::new();
        for (index, (test, ty)) in choices(tables, element).enumerate() {
            selections.entry(ty).or_insert((index, Vec::new())).1.push(test);
        }
        let position = |ty: TypeId| selections.get(&ty).map(|(index, _)| *index);
        let mut types = self.admitted_types(element);
        // By name, since the order of the tables differs between the schemas that share a type.
        let full_name =
            |ty: TypeId| tables[ty].name.as_ref().map(|name| (&tables[name.namespace], &name.local));
        types.sort_by_key(|&ty| (position(ty).unwrap_or(usize::MAX), full_name(ty)));
        let held = types.iter().map(|&ty| match position(ty) {
            Some(index) if self.holds_derived_types(ty) => Held::Family(index as u32),
            Some(index) => Held::Exact(index as u32),
            None => Held::Derived,
        });
        let dispatch = Dispatch::Alternative(held.collect());
        let variants = types.into_iter().zip(0..).map(|(ty, index)| {
            let tests = selections.get(&ty).map_or(&[][..], |(_, tests)| tests);
            self.variant(element, item, ty, tests).selected_by(index..index + 1)
        });
        self.model[item].kind = Kind::Choice(dispatch, variants.collect());
        Ty::Item(item)
    }

    fn variant(&mut self, element: ElementId, owner: ItemId, ty: TypeId, tests: &[Option<&str>]) -> Member {
        let tables = self.tables;
        let test = tests.first().copied().flatten();
        let words = test.map_or_else(|| "other".to_owned(), stem);
        let local = &tables[element].name.local;
        let origin = Origin::Local(owner, format!("{words} {local}"));
        let selection = selection_doc(tests);
        let lowered =
            self.documented_type_of(ty, origin, |_| format!("A type of {}.\n{selection}", docs::code(local)));
        let (source, mut doc) = match &tables[ty].name {
            Some(name) => {
                (Source::Typed(name.clone(), false), format!("The type {}.", docs::code(&name.local)))
            }
            None => (Source::Selected { words, test: test.map(normalized) }, "An anonymous type.".to_owned()),
        };
        doc.push('\n');
        doc.push_str(&selection);
        doc.extend(self.member_rules_doc(ty));
        let place =
            if self.schema.is_builtin(ty) { Documented::Element(element) } else { Documented::Type(ty) };
        Member::new(source, lowered, Occurs::One, doc).at(place)
    }

    /// The paragraphs that say when the alternatives of `element` refuse it.
    pub(super) fn refusals_doc(&self, element: ElementId) -> Vec<String> {
        let choices: Vec<_> = choices(self.tables, element).collect();
        let listed = |is_error: bool| {
            let tests = choices.iter().filter(|(_, ty)| (*ty == TypeId::ERROR) == is_error);
            tests
                .filter_map(|(test, _)| Some(format!("\n{}", docs::expression((*test)?))))
                .collect::<String>()
        };
        let (refused, needed) = (listed(true), listed(false));
        let needs_one = choices.last() == Some(&(None, TypeId::ERROR)) && !needed.is_empty();
        let refused =
            (!refused.is_empty()).then(|| format!("\nIt is not valid if this selects its type:{refused}"));
        refused
            .into_iter()
            .chain(needs_one.then(|| format!("\nIt is valid only if one of these holds:{needed}")))
            .collect()
    }
}

/// `None` among `tests` stands for when no test holds.
fn selection_doc(tests: &[Option<&str>]) -> String {
    let expressions: Vec<_> = tests.iter().flatten().map(|test| docs::expression(test)).collect();
    let lead = match (expressions.is_empty(), tests.contains(&None)) {
        (true, false) => return "Only `xsi:type` chooses it.".to_owned(),
        (true, true) => return "It is selected when no test holds.".to_owned(),
        (false, true) => "It is selected when no test holds, and by:",
        (false, false) => "It is selected by:",
    };
    format!("{lead}\n{}", expressions.join("\n"))
}
