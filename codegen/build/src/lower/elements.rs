//! Elements: their substitutes, the types that `xsi:type` can give them, and `xsi:nil`.

use std::collections::HashSet;

use xsdkit_runtime::__private::tables::{ElementId, TypeId};
use xsdkit_schema::Documented;

use super::Lowering;
use super::alternatives::{main_type, selectable_types};
use super::shape::candidates;
use crate::emit::docs;
use crate::model::{Dispatch, ItemId, Kind, Member, Occurs, Origin, Source, Ty};

/// All that decides which types an element admits: its type, and the derivations that it blocks.
/// One with alternatives is a family of its own.
pub(super) type Family = (TypeId, bool, bool, Option<ElementId>);

impl Lowering<'_> {
    pub(super) fn element_doc(&self, element: ElementId) -> String {
        let declaration = &self.tables[element];
        self.doc(Documented::Element(element), || {
            let of_type = self.doc(Documented::Type(main_type(self.tables, element)), String::new);
            match docs::first_sentence(&of_type) {
                Some(summary) => summary.to_owned(),
                None => format!("The element {}.", docs::code(&declaration.name.local)),
            }
        })
    }

    /// The member for a place where a content model names `element`.
    pub(super) fn element_member(&mut self, element: ElementId, owner: ItemId, occurs: Occurs) -> Member {
        let candidates = candidates(self.tables, element);
        if let [only] = candidates[..] {
            return self.plain_member(only, owner, occurs);
        }
        let name = &self.tables[element].name;
        let item = self.substitutions.get(&element).copied().unwrap_or_else(|| {
            let doc = format!("An element that can stand for {}.", docs::code(&name.local));
            let variant =
                |id: ElementId| self.plain_member(id, owner, Occurs::One).selected_by(id.0..id.0 + 1);
            let kind = Kind::Choice(Dispatch::Declaration, candidates.into_iter().map(variant).collect());
            self.model.add_at(Documented::Element(element), Origin::Substitutes(name.clone()), doc, kind)
        });
        self.substitutions.insert(element, item);
        Member::new(Source::Group(name.local.clone()), Ty::Item(item), occurs, self.element_doc(element))
    }

    fn plain_member(&mut self, element: ElementId, owner: ItemId, occurs: Occurs) -> Member {
        let ty = self.element_type(element, Some(owner));
        let mut doc = self.element_doc(element);
        if !self.has_alternatives(element) {
            doc.extend(self.refusals_doc(element));
            doc.extend(self.member_rules_doc(main_type(self.tables, element)));
        }
        Member::new(Source::Element(self.tables[element].name.clone()), ty, occurs, doc)
            .at(Documented::Element(element))
    }

    pub(super) fn declared_type(&mut self, element: ElementId, owner: Option<ItemId>) -> Ty {
        let declaration = &self.tables[element];
        let origin = match owner.filter(|_| !declaration.global) {
            Some(owner) => Origin::Local(owner, declaration.name.local.clone()),
            None => Origin::Global(declaration.name.clone()),
        };
        self.documented_type_of(main_type(self.tables, element), origin, |this| this.element_doc(element))
    }

    /// The Rust type that holds any valid content of `element`.
    pub(super) fn element_type(&mut self, element: ElementId, owner: Option<ItemId>) -> Ty {
        if let Some(known) = self.elements.get(&element) {
            return known.clone();
        }
        let family = self.family(element);
        let known = self.families.get(&family).cloned();
        let mut ty = known.unwrap_or_else(|| self.family_type(element, owner));
        self.families.insert(family, ty.clone());
        // `AnyContent` keeps `xsi:nil` as it does any attribute.
        let main = main_type(self.tables, element);
        let is_raw = (main == TypeId::ANY || self.is_opaque(main)) && !self.has_alternatives(element);
        if self.tables[element].nillable && !is_raw {
            ty = Ty::Nillable(Box::new(ty));
        }
        self.elements.insert(element, ty.clone());
        ty
    }

    /// The declared type, or an enum if an alternative or `xsi:type` can choose one that it cannot hold.
    fn family_type(&mut self, element: ElementId, owner: Option<ItemId>) -> Ty {
        if self.has_alternatives(element) {
            return self.alternatives(element, owner);
        }
        let (declared, admitted) = (main_type(self.tables, element), self.admitted_types(element));
        let representative = self.representative(declared);
        let needs_enum = admitted.first().is_some_and(|first| *first != declared)
            || admitted.iter().any(|other| self.representative(*other) != representative);
        match self.declared_type(element, owner) {
            Ty::Item(base) if needs_enum => Ty::Item(self.derivation(base, declared, admitted)),
            ty => ty,
        }
    }

    pub(super) fn family(&self, element: ElementId) -> Family {
        let declaration = &self.tables[element];
        let own = (!declaration.alternatives.is_empty()).then_some(element);
        (declaration.ty, declaration.block.extension, declaration.block.restriction, own)
    }

    /// A simple type, an opaque one and `xs:anyType` hold the values of all that derive from them.
    pub(super) fn holds_derived_types(&self, ty: TypeId) -> bool {
        ty == TypeId::ANY || self.tables[ty].simple().is_some() || self.is_opaque(ty)
    }

    /// The types that an instance of `element` can have, without those that another of them holds.
    pub(super) fn admitted_types(&self, element: ElementId) -> Vec<TypeId> {
        let (selectable, mut seen) = (selectable_types(self.tables, element), HashSet::new());
        let types = selectable.into_iter().flat_map(|selected| self.admitted_for(element, selected));
        types.filter(|&ty| seen.insert(ty)).collect()
    }

    /// Those that it can have once `declared` is selected, which comes first if it is not abstract.
    fn admitted_for(&self, element: ElementId, declared: TypeId) -> Vec<TypeId> {
        let mut family = vec![declared];
        if self.holds_derived_types(declared) {
            return family;
        }
        let mut next = 0;
        while let Some(ty) = family.get(next) {
            family.extend(self.derived.get(ty).into_iter().flatten());
            next += 1;
        }
        family[1..].sort();
        family.retain(|&ty| {
            let can_be_named =
                self.tables[ty].name.is_some() && self.tables.admits_type_for(element, declared, ty);
            (ty == declared || can_be_named) && self.tables[ty].complex().is_some_and(|ty| !ty.is_abstract)
        });
        family
    }

    fn derivation(&mut self, base: ItemId, declared: TypeId, admitted: Vec<TypeId>) -> ItemId {
        let key = [&[declared], &admitted[..]].concat();
        if let Some(&known) = self.derivations.get(&key) {
            return known;
        }
        let variants = admitted.into_iter().filter_map(|ty| {
            let name = self.tables[ty].name.clone()?;
            let (lowered, doc) = (self.type_of(ty, Origin::Type(name.clone())), docs::code(&name.local));
            Some(
                Member::new(Source::Typed(name, ty != declared), lowered, Occurs::One, doc)
                    .at(Documented::Type(ty))
                    .selected_by(ty.0..ty.0 + 1),
            )
        });
        let kind = Kind::Choice(Dispatch::Type(declared), variants.collect());
        let name = docs::code(self.tables[declared].name.as_ref().map_or("", |name| &name.local));
        let item = self.model.add_at(
            Documented::Type(declared),
            Origin::Derived(base),
            format!("The types that `xsi:type` can choose for {name}."),
            kind,
        );
        self.derivations.insert(key, item);
        item
    }
}
