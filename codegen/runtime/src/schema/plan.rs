//! What the validator needs of a type or an element, gathered in one place.

use foldhash::HashMap;

use super::{ContentModel, Schema, same_name};
use crate::tables::{
    ConstraintId, Content, ElementId, Name, NamespaceId, Path, Preset, Tables, TypeId, WildcardId,
};
use crate::value::Checker;

/// Up to this many attributes, a scan is quicker than a hash.
const FEW_USES: usize = 12;

/// What an element may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Elements,
    Mixed,
    Simple,
    Empty,
    /// Nothing, since it has `xsi:nil="true"`.
    Nil,
    /// Anything, since a wildcard says to skip it.
    Skipped,
    /// Anything, since it has been reported as unexpected.
    Rejected,
}

pub(crate) struct TypePlan {
    pub ty: TypeId,
    pub mode: Mode,
    pub is_abstract: bool,
    pub text_type: Option<TypeId>,
    pub model: Option<ContentModel>,
    pub uses: Vec<UsePlan>,
    pub required_uses: usize,
    /// Some attribute has a default or a fixed value.
    pub has_presets: bool,
    /// Some default refers to an ID or an entity, which only a document can declare.
    pub has_referring_default: bool,
    pub any_attribute: Option<WildcardId>,
    uses_by_name: HashMap<String, Vec<usize>>,
}

pub(crate) struct UsePlan {
    pub name: Name,
    pub ty: TypeId,
    pub checker: Checker,
    pub required: bool,
    pub preset: Option<Preset>,
}

impl TypePlan {
    pub fn new(schema: &Schema, ty: TypeId) -> Self {
        let tables = schema.tables();
        let complex = tables[ty].complex();
        let open = complex.and_then(|complex| complex.open_content);
        let (mode, model) = match complex.map(|complex| &complex.content) {
            None | Some(Content::Simple(_)) => (Mode::Simple, None),
            Some(Content::Empty) => (Mode::Empty, None),
            Some(Content::Elements { particle, mixed }) => (
                if *mixed { Mode::Mixed } else { Mode::Elements },
                Some(ContentModel::with_open_content(tables, *particle, open)),
            ),
        };
        let uses = complex.into_iter().flat_map(|complex| &complex.attributes).map(|used| {
            let attribute = &tables[used.attribute];
            UsePlan {
                name: attribute.name.clone(),
                ty: attribute.ty,
                checker: schema.checker(attribute.ty).clone(),
                required: used.required,
                preset: used.preset.clone(),
            }
        });
        let uses: Vec<_> = uses.collect();
        let mut uses_by_name: HashMap<_, Vec<_>> = HashMap::default();
        for (index, used) in uses.iter().enumerate().filter(|_| uses.len() > FEW_USES) {
            uses_by_name.entry(used.name.local.clone()).or_default().push(index);
        }
        Self {
            ty,
            mode,
            model,
            is_abstract: complex.is_some_and(|complex| complex.is_abstract),
            text_type: tables.text_type(ty),
            required_uses: uses.iter().filter(|used| used.required).count(),
            has_presets: uses.iter().any(|used| used.preset.is_some()),
            has_referring_default: uses.iter().any(|used| used.preset.is_some() && used.checker.has_ids()),
            any_attribute: complex.and_then(|complex| complex.any_attribute),
            uses,
            uses_by_name,
        }
    }

    #[inline(always)]
    pub fn find_use(&self, namespace: NamespaceId, local: &str) -> Option<usize> {
        if self.uses.len() <= FEW_USES {
            return self
                .uses
                .iter()
                .position(|used| used.name.namespace == namespace && same_name(&used.name.local, local));
        }
        self.uses_by_name
            .get(local)?
            .iter()
            .copied()
            .find(|&index| self.uses[index].name.namespace == namespace)
    }
}

pub(crate) struct ElementPlan {
    /// The identity constraints whose selectors could end at this element.
    pub selectable_by: Vec<ConstraintId>,
}

impl ElementPlan {
    pub fn new(tables: &Tables, id: ElementId) -> Self {
        let element = &tables[id];
        let could_select = |constraint: &ConstraintId| {
            tables[*constraint].selector.iter().any(|path: &Path| match path.steps.last() {
                Some(last) => last.matches(element.name.namespace, &element.name.local),
                None => path.any_depth || element.constraints.contains(constraint),
            })
        };
        Self {
            selectable_by: (0..tables.constraints.len() as u32)
                .map(ConstraintId)
                .filter(could_select)
                .collect(),
        }
    }
}
