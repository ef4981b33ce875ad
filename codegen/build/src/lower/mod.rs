//! Decides which Rust items a schema needs, and what they hold.

mod alternatives;
mod complex;
mod elements;
mod keys;
mod overrides;
mod roots;
mod rules;
mod shape;
mod sharing;
mod simple;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use xsdkit_runtime::__private::tables::{ElementId, GroupId, NamespaceId, Tables, TypeId, TypeKind};
use xsdkit_runtime::Finding;
use xsdkit_schema::{CheckedSchema, Documented};

use self::alternatives::{main_type, selectable_types};
use self::overrides::Overrides;
use crate::design::Design;
use crate::emit::docs;
use crate::model::{ItemId, Kind, Model, Origin, Ty};
use crate::naming::Namer;

struct Lowering<'s> {
    schema: &'s CheckedSchema,
    tables: &'s Tables,
    model: Model,
    overrides: Overrides,
    has_choice_enums: bool,
    /// The types of the elements that have keys, whose lookups are methods of a struct.
    key_scopes: HashSet<TypeId>,
    sharing: sharing::Plan,
    roots: Vec<ElementId>,
    /// The types that name each type as their base.
    derived: HashMap<TypeId, Vec<TypeId>>,
    /// Anonymous types that get an item even if they add nothing to their base.
    root_types: HashSet<TypeId>,
    types: HashMap<TypeId, Ty>,
    /// Items are filled in from a queue, as types can nest without limit.
    pending: VecDeque<(ItemId, TypeId)>,
    elements: HashMap<ElementId, Ty>,
    families: HashMap<elements::Family, Ty>,
    substitutions: HashMap<ElementId, ItemId>,
    derivations: HashMap<Vec<TypeId>, ItemId>,
    type_tables: HashMap<alternatives::TypeTable, ItemId>,
    /// By group, and whether its branches lost their own repetition to the group's.
    groups: HashMap<(GroupId, bool), ItemId>,
}

/// Adds to `findings` what of `design` cannot be honoured.
pub fn lower(schema: &CheckedSchema, design: &Design, findings: &mut Vec<Finding>) -> Model {
    let tables = schema.tables();
    let namespaces = (0..tables.namespaces.len() as u32).map(NamespaceId);
    let home =
        namespaces.filter(|&namespace| schema.target_namespaces().contains(&tables[namespace])).collect();
    let model =
        Model { prefixes: prefixes(schema), home, has_setters: design.has_setters(), ..Model::default() };
    let roots = roots::choose(tables, &model.home);
    let user_types = (Tables::BUILTIN_TYPES..tables.types.len()).map(|index| TypeId(index as u32));
    let mut derived = HashMap::<_, Vec<_>>::new();
    for ty in user_types.clone() {
        derived.entry(tables[ty].base).or_default().push(ty);
    }
    let elements = (0..tables.elements.len() as u32).map(ElementId);
    let globals = elements.clone().filter(|&element| tables[element].global);
    // A type that is shared must come out the same, whichever elements are roots in each file.
    let own_types: Vec<_> = match design.shares_types() {
        true => globals.clone().map(|element| main_type(tables, element)).collect(),
        false => roots.iter().map(|&root| main_type(tables, root)).collect(),
    };
    let mut lowering = Lowering {
        schema,
        tables,
        model,
        overrides: Overrides::new(tables, design, findings),
        has_choice_enums: design.has_choice_enums(),
        key_scopes: HashSet::new(),
        sharing: sharing::Plan::default(),
        root_types: own_types.into_iter().filter(|&ty| tables[ty].name.is_none()).collect(),
        roots,
        derived,
        types: HashMap::new(),
        pending: VecDeque::new(),
        elements: HashMap::new(),
        families: HashMap::new(),
        substitutions: HashMap::new(),
        derivations: HashMap::new(),
        type_tables: HashMap::new(),
        groups: HashMap::new(),
    };
    let scopes = elements.filter(|&element| !tables[element].constraints.is_empty());
    lowering.key_scopes = scopes
        .flat_map(|element| selectable_types(tables, element))
        .map(|ty| lowering.representative(ty))
        .collect();
    for ty in user_types {
        if let Some(name) = &tables[ty].name {
            lowering.type_of(ty, Origin::Type(name.clone()));
        }
    }
    // A member of a substitution group can share its head's anonymous type, which the head names.
    let (heads, others): (Vec<_>, Vec<_>) =
        globals.partition(|&element| !tables[element].substitutes.is_empty());
    for element in heads.into_iter().chain(others) {
        lowering.declared_type(element, None);
    }
    for root in lowering.roots.clone() {
        lowering.element_type(root, None);
    }
    lowering.fill_pending();
    lowering.document_rules();
    lowering.sharing = sharing::Plan::new(&lowering.model, tables, design, findings);
    lowering.add_roots();
    lowering.add_keys();
    lowering.sharing.apply(&mut lowering.model, design.shareable);
    lowering.model
}

/// A distinct prefix for each namespace, which is the schema's own where it has one.
fn prefixes(schema: &CheckedSchema) -> BTreeMap<NamespaceId, String> {
    let tables = schema.tables();
    let elements = tables.elements.iter().map(|element| &element.name);
    let attributes = tables.attributes.iter().map(|attribute| &attribute.name);
    let types = tables.types[Tables::BUILTIN_TYPES..].iter().filter_map(|ty| ty.name.as_ref());
    let used: BTreeSet<_> = elements.chain(attributes).chain(types).map(|name| name.namespace).collect();
    let used: Vec<_> = used.into_iter().filter(|&namespace| namespace != NamespaceId::NONE).collect();
    let wishes = used.iter().map(|&namespace| match tables[namespace].as_str() {
        "http://www.w3.org/XML/1998/namespace" => vec!["xml".to_owned()],
        _ => vec![
            schema.prefix(&tables[namespace]).filter(|prefix| *prefix != "xml").unwrap_or("ns").to_owned(),
        ],
    });
    let names = Namer::reserving(["xsi", "xmlns"]).assign(wishes.collect());
    used.into_iter().zip(names).collect()
}

impl Lowering<'_> {
    /// The schema's documentation of a component as rustdoc, or else `fallback`.
    fn doc(&self, of: Documented, fallback: impl FnOnce() -> String) -> String {
        self.schema
            .documentation(of)
            .map(docs::from_prose)
            .filter(|doc| !doc.is_empty())
            .unwrap_or_else(fallback)
    }

    /// The Rust type for `ty`. If it is anonymous and new, it is named from `origin`.
    fn type_of(&mut self, ty: TypeId, origin: Origin) -> Ty {
        if let Some(known) = self.types.get(&ty) {
            return known.clone();
        }
        let name = self.tables[ty].name.as_ref();
        let lowered = match name {
            _ if self.schema.is_builtin(ty) => self.builtin(ty),
            None if self.representative(ty) != ty => self.type_of(self.representative(ty), origin),
            None if let Some(plain) = self.plain_simple_type(ty, &origin) => plain,
            _ => {
                let doc = self.doc(Documented::Type(ty), || match name {
                    Some(name) => format!("The type {}.", docs::code(&name.local)),
                    None => String::new(),
                });
                let origin = name.cloned().map_or(origin, Origin::Type);
                let item = self.model.add_at(Documented::Type(ty), origin, doc, Kind::Pending);
                self.pending.push_back((item, ty));
                Ty::Item(item)
            }
        };
        self.types.insert(ty, lowered.clone());
        lowered
    }

    /// As [`Self::type_of`], and a new item with no documentation of its own gets `doc`.
    fn documented_type_of(&mut self, ty: TypeId, origin: Origin, doc: impl FnOnce(&Self) -> String) -> Ty {
        let known = self.model.items.len();
        let lowered = self.type_of(ty, origin);
        if self.model.items.get(known).is_some_and(|item| item.doc.is_empty()) {
            self.model.items[known].doc = doc(self);
        }
        lowered
    }

    /// The furthest named ancestor that `ty` does not differ from. They share one Rust type.
    fn representative(&self, mut ty: TypeId) -> TypeId {
        while !self.schema.is_builtin(ty) && !self.root_types.contains(&ty) && !self.overrides.has(ty) {
            let base = self.tables[ty].base;
            let alike = match (&self.tables[ty].kind, &self.tables[base].kind) {
                (TypeKind::Simple(own), TypeKind::Simple(inherited)) => own == inherited,
                (TypeKind::Complex(own), TypeKind::Complex(inherited)) => self.alike(own, inherited),
                _ => false,
            };
            if !alike || base == TypeId::ANY || self.tables[base].name.is_none() {
                break;
            }
            ty = base;
        }
        ty
    }

    fn is_opaque(&self, ty: TypeId) -> bool {
        !self.overrides.opaque.is_empty() && self.overrides.opaque.contains(&self.representative(ty))
    }

    fn fill_pending(&mut self) {
        while let Some((item, ty)) = self.pending.pop_front() {
            // Bases go first, so that what is inherited is named after the type that declared it.
            let ancestors = std::iter::successors(Some(ty), |&ty| Some(self.tables[ty].base));
            let waiting = ancestors.skip(1).map_while(|base| match self.types.get(&base) {
                Some(&Ty::Item(item)) if matches!(self.model[item].kind, Kind::Pending) => Some((item, base)),
                _ => None,
            });
            let chain: Vec<_> = std::iter::once((item, ty)).chain(waiting).collect();
            for (item, ty) in chain.into_iter().rev() {
                if matches!(self.model[item].kind, Kind::Pending) {
                    self.model[item].kind = self.fill(item, ty);
                }
            }
        }
    }

    fn fill(&mut self, item: ItemId, ty: TypeId) -> Kind {
        let representative = self.representative(ty);
        match &self.tables[ty].kind {
            _ if representative != ty => {
                Kind::Alias(self.type_of(representative, Origin::Part(item, String::new())))
            }
            TypeKind::Simple(simple) => self.simple_item(item, ty, simple),
            TypeKind::Complex(_) if self.is_opaque(ty) => Kind::Alias(Ty::Runtime("AnyContent")),
            TypeKind::Complex(complex) if let Some(choice) = self.choice_item(item, ty, complex) => choice,
            TypeKind::Complex(complex) => Kind::Struct(self.complex_item(item, ty, complex)),
        }
    }
}
