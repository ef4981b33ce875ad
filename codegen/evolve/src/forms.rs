//! The types that an element can have in a document: by its declaration, an alternative or `xsi:type`.

use std::rc::Rc;

use crate::expression::Expression;
use crate::name::Name;
use crate::tables::{Alternative, Block, Process, TypeId, Variety};
use crate::view::{Form, Governor, View};

impl View<'_> {
    pub fn is_abstract(&self, ty: TypeId) -> bool {
        self.tables()[ty].complex().is_some_and(|complex| complex.is_abstract)
    }

    fn alternatives(&self, governor: Governor) -> &[Alternative] {
        self.declaration(governor).map_or(&[], |element| &element.alternatives)
    }

    /// The tests of an element's alternatives, in order.
    pub fn tests(&self, governor: Governor) -> Vec<&Rc<Expression>> {
        self.alternatives(governor)
            .iter()
            .map_while(|alternative| Some(self.expression(alternative.test?)))
            .collect()
    }

    /// The type that an element has on a [branch](Form::branch), unless `xsi:type` names another.
    pub fn selected_type(&self, governor: Governor, branch: usize) -> TypeId {
        let declared = self.declaration(governor).map_or(TypeId::ANY, |element| element.ty);
        self.alternatives(governor).get(branch).map_or(declared, |alternative| alternative.ty)
    }

    /// The form with no `xsi:type`, unless the schema refuses that.
    pub fn plain_form(&self, governor: Governor, branch: usize) -> Option<Form> {
        let ty = match governor {
            Governor::Declared(element) if self.tables()[element].is_abstract => return None,
            Governor::STRICT => return None,
            Governor::SKIP => self.skipped,
            _ => self.selected_type(governor, branch),
        };
        (!self.is_abstract(ty)).then_some(Form { governor, branch, ty, has_xsi_type: false })
    }

    pub fn plain_forms(&self, governor: Governor) -> impl Iterator<Item = Form> {
        // The last branch comes first, since it needs no attributes to be chosen.
        let last = self.tests(governor).len();
        std::iter::once(last).chain(0..last).filter_map(move |branch| self.plain_form(governor, branch))
    }

    /// The form whose `xsi:type` names `ty`, unless the schema refuses that.
    pub fn typed_form(&self, governor: Governor, branch: usize, ty: TypeId) -> Option<Form> {
        let is_admitted = match governor {
            Governor::Declared(element) => {
                !self.tables()[element].is_abstract
                    && self.tables().admits_type_for(element, self.selected_type(governor, branch), ty)
            }
            Governor::Wildcard(process) => process != Process::Skip,
        };
        (is_admitted && !self.is_abstract(ty)).then_some(Form { governor, branch, ty, has_xsi_type: true })
    }

    /// The forms with an `xsi:type` that names neither the declared type nor a built-in one.
    pub fn typed_forms(&self, governor: Governor) -> Vec<Form> {
        let declared = self.declaration(governor).map_or(TypeId::ANY, |element| element.ty);
        let of_branch = |branch| {
            let types = self.stand_ins(self.selected_type(governor, branch)).into_iter();
            types
                .filter(move |&ty| ty != declared)
                .filter_map(move |ty| self.typed_form(governor, branch, ty))
        };
        (0..=self.tests(governor).len()).flat_map(of_branch).collect()
    }

    /// The schema's own named types that derive from `ty`, or from a member of it.
    fn stand_ins(&self, ty: TypeId) -> Vec<TypeId> {
        let (mut bases, mut next) = (vec![ty], 0);
        while let Some(&base) = bases.get(next) {
            if let Some(Variety::Union(members)) = self.tables()[base].simple().map(|simple| &simple.variety)
            {
                let new: Vec<_> = members.iter().filter(|member| !bases.contains(member)).collect();
                bases.extend(new);
            }
            next += 1;
        }
        let mut types: Vec<_> =
            bases.iter().flat_map(|base| &self.descendants[base.index()]).copied().collect();
        types.sort_unstable();
        types.dedup();
        types
    }

    /// In XSD 1.1, the type that `parent` or one of its bases declares for children of this name.
    pub fn local_type(&self, parent: TypeId, name: &Name) -> Option<TypeId> {
        let mut lineage = self.tables().lineage(parent).filter(|_| self.tables().version.has_1_1());
        lineage
            .find_map(|ty| self.model_of(ty).declaration(self, name))
            .map(|element| self.tables()[element].ty)
    }

    /// Whether a child that a wildcard took may have this form, given the [`local_type`](Self::local_type).
    pub fn suits_local_type(&self, form: Form, local_type: Option<TypeId>) -> bool {
        let is_untyped = form.governor == Governor::SKIP
            || self.declaration(form.governor).is_none() && form.ty == TypeId::ANY;
        is_untyped || local_type.is_none_or(|ty| self.tables().derives_from(form.ty, ty, Block::default()))
    }
}
