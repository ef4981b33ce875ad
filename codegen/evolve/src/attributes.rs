//! The attributes that a type allows, by name or by its wildcard.

use xsdkit_schema::Documented;

use crate::name::Name;
use crate::tables::{AttributeId, Process, TypeId, Wildcard};
use crate::values::Domain;
use crate::view::View;

/// What an attribute of some name is checked against.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AttributeRule<'v> {
    pub domain: Domain<'v>,
    pub required: bool,
    /// The type names it, so that its default applies. Otherwise a wildcard admits it.
    pub is_named: bool,
    pub is_inheritable: bool,
    pub place: Option<Documented>,
}

impl View<'_> {
    /// The attributes that `ty` names.
    pub fn attributes(&self, ty: TypeId) -> impl Iterator<Item = (Name, AttributeRule<'_>)> {
        let tables = self.tables();
        tables[ty].complex().into_iter().flat_map(|complex| &complex.attributes).map(move |used| {
            let attribute = &tables[used.attribute];
            let domain = Domain { preset: used.preset.as_ref(), ..Domain::of(attribute.ty) };
            let place = Some(Documented::AttributeUse(ty, used.attribute));
            (
                Name::of(tables, &attribute.name),
                AttributeRule {
                    domain,
                    required: used.required,
                    is_named: true,
                    is_inheritable: used.inheritable,
                    place,
                },
            )
        })
    }

    pub fn attribute_wildcard(&self, ty: TypeId) -> Option<&Wildcard> {
        Some(&self.tables()[self.tables()[ty].complex()?.any_attribute?])
    }

    pub fn global_attributes(&self) -> impl Iterator<Item = Name> {
        let tables = self.tables();
        tables.attributes.iter().filter(|a| a.global).map(|attribute| Name::of(tables, &attribute.name))
    }

    /// `None` if `ty` refuses an attribute of that name.
    pub fn attribute(&self, ty: TypeId, name: &Name) -> Option<AttributeRule<'_>> {
        let named = self.attributes(ty).find(|(other, _)| other == name);
        named.map(|(_, rule)| rule).or_else(|| self.wild_attribute(ty, name))
    }

    /// XSD 1.1 holds an attribute that a wildcard took to the type that a base declares for its name.
    fn breaks_local_type(&self, ty: TypeId, global: AttributeId) -> bool {
        let (tables, global) = (self.tables(), &self.tables()[global]);
        let bases =
            tables.lineage(ty).filter(|_| tables.version.has_1_1()).filter_map(|ty| tables[ty].complex());
        let mut declared = bases.flat_map(|base| &base.attributes).map(|used| &tables[used.attribute]);
        let local = declared.find(|local| local.name == global.name);
        local.is_some_and(|local| !tables.derives_from(global.ty, local.ty, Default::default()))
    }

    /// The rule for an attribute that `ty` does not name.
    pub fn wild_attribute(&self, ty: TypeId, name: &Name) -> Option<AttributeRule<'_>> {
        let namespace = self.namespace(&name.namespace);
        let global = self.schema.global_attribute(namespace, &name.local);
        let wildcard = self.attribute_wildcard(ty).filter(|wildcard| {
            wildcard.allows_name(namespace, &name.local) && !(wildcard.excluded.defined && global.is_some())
        })?;
        let global: Option<AttributeId> = match wildcard.process {
            Process::Skip => None,
            Process::Lax => global,
            Process::Strict => Some(global?),
        };
        if global.is_some_and(|global| self.breaks_local_type(ty, global)) {
            return None;
        }
        let domain =
            global.map(|id| &self.tables()[id]).map_or(Domain::of(TypeId::ANY_SIMPLE), |attribute| Domain {
                preset: attribute.preset.as_ref(),
                ..Domain::of(attribute.ty)
            });
        Some(AttributeRule {
            domain,
            required: false,
            is_named: false,
            is_inheritable: global.is_some_and(|id| self.tables()[id].inheritable),
            place: global.map(Documented::Attribute),
        })
    }
}
