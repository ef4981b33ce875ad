//! A schema ready to validate with: its tables, and what is compiled from them on first use.

mod automaton;
mod content_model;
mod plan;

use std::fmt;
use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

pub use automaton::{Progress, START};
pub use content_model::{ContentModel, Match, OPEN};
pub(crate) use plan::{ElementPlan, Mode, TypePlan, UsePlan};

use crate::tables::{AttributeId, ElementId, Name, NamespaceId, Tables, TypeId};
use crate::value::Checker;
use crate::{Finding, Limits, Options, XSI_NAMESPACE};
#[cfg(feature = "xpath")]
use crate::{
    tables::ExpressionId,
    xpath::{Program, Role},
};

/// Validates documents against one XML Schema.
///
/// `xsdkit-schema` loads one from XSD files, and every generated root type holds its own.
pub struct Schema {
    tables: Tables,
    limits: Limits,
    pub(crate) namespaces: Arc<HashMap<String, NamespaceId>>,
    pub(crate) xsi: NamespaceId,
    global_elements: OnceLock<Globals>,
    global_attributes: OnceLock<Globals>,
    global_types: OnceLock<Globals>,
    element_plans: Vec<OnceLock<ElementPlan>>,
    type_plans: Vec<OnceLock<TypePlan>>,
    checkers: Vec<OnceLock<Checker>>,
    /// It has assertions or type alternatives.
    pub(crate) has_expressions: bool,
    #[cfg(feature = "xpath")]
    programs: Vec<OnceLock<Program>>,
}

/// Indices by namespace and local name.
struct Globals(HashMap<NamespaceId, HashMap<String, u32>>);

impl Globals {
    fn new<'a>(names: impl Iterator<Item = Option<&'a Name>>) -> Self {
        let mut by_namespace: HashMap<_, HashMap<_, _>> = HashMap::default();
        for (index, name) in (0..).zip(names) {
            if let Some(name) = name {
                by_namespace.entry(name.namespace).or_default().insert(name.local.clone(), index);
            }
        }
        Self(by_namespace)
    }

    fn get(&self, namespace: NamespaceId, local: &str) -> Option<u32> {
        self.0.get(&namespace)?.get(local).copied()
    }
}

fn unfilled<T>(count: usize) -> Vec<OnceLock<T>> {
    std::iter::repeat_with(OnceLock::new).take(count).collect()
}

impl Schema {
    /// Checks a document in one pass and in flat memory, and returns its findings in file order.
    /// It is valid when none of them is an error.
    ///
    /// # Errors
    /// Only when `input` cannot be read.
    pub fn validate(&self, mut input: impl Read, options: &Options) -> io::Result<Vec<Finding>> {
        crate::validate::validate(self, &mut input, options)
    }

    #[doc(hidden)]
    pub fn from_tables(tables: Tables) -> Self {
        Self::with_limits(tables, Limits::default())
    }

    /// `limits` bounds the patterns, the `assertion` facets and the nesting of expressions.
    #[doc(hidden)]
    pub fn with_limits(tables: Tables, limits: Limits) -> Self {
        let mut namespaces: HashMap<_, _> =
            tables.namespaces.iter().cloned().zip((0..).map(NamespaceId)).collect();
        let unused = NamespaceId(tables.namespaces.len() as u32);
        Self {
            xsi: *namespaces.entry(XSI_NAMESPACE.to_owned()).or_insert(unused),
            namespaces: Arc::new(namespaces),
            global_elements: OnceLock::new(),
            global_attributes: OnceLock::new(),
            global_types: OnceLock::new(),
            element_plans: unfilled(tables.elements.len()),
            type_plans: unfilled(tables.types.len()),
            checkers: unfilled(tables.types.len()),
            has_expressions: !tables.expressions.is_empty()
                || tables.elements.iter().any(|element| !element.alternatives.is_empty()),
            #[cfg(feature = "xpath")]
            programs: unfilled(tables.expressions.len()),
            tables,
            limits,
        }
    }

    /// Takes what [`Tables::to_bytes`] gave.
    #[doc(hidden)]
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::from_tables(
            Tables::from_rows(bytes).expect("the generated tables are damaged: regenerate them"),
        )
    }

    #[doc(hidden)]
    #[inline]
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    #[doc(hidden)]
    #[inline]
    pub fn checker(&self, ty: TypeId) -> &Checker {
        self.checkers[ty.index()].get_or_init(|| Checker::new(&self.tables, ty, &self.limits))
    }

    #[cfg(feature = "xpath")]
    pub(crate) fn program(&self, id: ExpressionId, role: Role) -> &Program {
        self.programs[id.index()].get_or_init(|| Program::new(&self.tables[id], role, &self.limits))
    }

    #[inline]
    pub(crate) fn element_plan(&self, element: ElementId) -> &ElementPlan {
        self.element_plans[element.index()].get_or_init(|| ElementPlan::new(&self.tables, element))
    }

    #[inline]
    pub(crate) fn type_plan(&self, ty: TypeId) -> &TypePlan {
        self.type_plans[ty.index()].get_or_init(|| TypePlan::new(self, ty))
    }

    /// The type that the content model of `ty`, or else of one of its bases, gives elements of this name.
    pub(crate) fn local_type(&self, ty: TypeId, namespace: NamespaceId, local: &str) -> Option<TypeId> {
        let declaration = |ty| self.type_plan(ty).model.as_ref()?.declaration(namespace, local);
        self.tables.lineage(ty).find_map(declaration).map(|element| self.tables[element].ty)
    }

    #[doc(hidden)]
    pub fn global_element(&self, namespace: NamespaceId, local: &str) -> Option<ElementId> {
        let names = || {
            Globals::new(self.tables.elements.iter().map(|element| element.global.then_some(&element.name)))
        };
        self.global_elements.get_or_init(names).get(namespace, local).map(ElementId)
    }

    #[doc(hidden)]
    pub fn global_attribute(&self, namespace: NamespaceId, local: &str) -> Option<AttributeId> {
        let names = || {
            Globals::new(
                self.tables.attributes.iter().map(|attribute| attribute.global.then_some(&attribute.name)),
            )
        };
        self.global_attributes.get_or_init(names).get(namespace, local).map(AttributeId)
    }

    #[doc(hidden)]
    pub fn global_type(&self, namespace: NamespaceId, local: &str) -> Option<TypeId> {
        let names = || Globals::new(self.tables.types.iter().map(|ty| ty.name.as_ref()));
        self.global_types.get_or_init(names).get(namespace, local).map(TypeId)
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema").field("namespaces", &self.tables.namespaces).finish_non_exhaustive()
    }
}

/// Names are short, and at their length a loop beats a call to `memcmp`.
#[inline(always)]
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(x, y)| x == y)
}
