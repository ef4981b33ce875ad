//! One schema, seen as the choices that a document has: which elements, types and attributes.

use std::cell::{OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::{Finding, Options, Schema};
use xsdkit_schema::CheckedSchema;

use crate::content::Model;
use crate::cost::Costs;
use crate::expression::Expression;
use crate::name::{Name, unused};
use crate::regular::Regular;
use crate::tables::{
    Builtin, Compositor, ConstraintId, Content, Element, ElementId, ExpressionId, Group, GroupId,
    NamespaceId, Particle, Preset, Process, Tables, Term, TypeId, TypeKind, Wildcard, WildcardId,
};
use crate::values::{Domain, Simple, Text};

/// What decides how an element is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Governor {
    Declared(ElementId),
    /// A wildcard admits it, and the schema has no declaration for it or does not look for one.
    Wildcard(Process),
}

impl Hash for Governor {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match *self {
            Self::Declared(element) => element.hash(state),
            Self::Wildcard(process) => (process as u8).hash(state),
        }
    }
}

impl Governor {
    pub const SKIP: Self = Self::Wildcard(Process::Skip);
    /// Such an element is valid only with an `xsi:type`, and some validators refuse it even then.
    pub const STRICT: Self = Self::Wildcard(Process::Strict);
}

/// An element as its parent's content model sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbol {
    pub name: Name,
    pub governor: Governor,
    /// The leaf of the model that it matches, or 0 for a root.
    pub leaf: u32,
}

/// An element with the type that it has in a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    pub governor: Governor,
    /// The index of the first of its alternatives whose test holds, or the number of tests if none does.
    pub branch: usize,
    pub ty: TypeId,
    pub has_xsi_type: bool,
}

pub(crate) struct View<'s> {
    pub checked: &'s CheckedSchema,
    /// The validator, with a few unnamed types added to its tables.
    pub schema: Schema,
    pub costs: Costs,
    pub regular: RefCell<Regular>,
    pub simple_types: RefCell<HashMap<TypeId, Rc<Simple>>>,
    pub simplest_values: RefCell<HashMap<TypeId, Option<Text>>>,
    /// A local name that the schema gives to nothing.
    pub unused_name: String,
    /// The content of an element that is not checked.
    pub skipped: TypeId,
    /// The text of empty content, and of content that has only elements.
    no_text: TypeId,
    blank_text: TypeId,
    no_children: GroupId,
    namespaces: HashMap<String, NamespaceId>,
    /// For each type, the named types that derive from it. Built-in ones are left out.
    pub descendants: Vec<Vec<TypeId>>,
    /// For each type, and at the end one with no children.
    models: Vec<OnceCell<Model>>,
    expressions: Vec<Rc<Expression>>,
    /// By each local name in them.
    mentions: HashMap<Rc<str>, Vec<Rc<Expression>>>,
    /// The validator for single elements, which is made only for a schema with expressions.
    pub probe: OnceCell<Schema>,
}

impl<'s> View<'s> {
    pub fn new(checked: &'s CheckedSchema) -> Self {
        let mut tables = checked.tables().clone();
        let no_children = add_group(&mut tables, Vec::new());
        let skipped = add_skipped_type(&mut tables);
        let [no_text, blank_text] =
            [Builtin::String, Builtin::Token].map(|base| add_empty_text(&mut tables, base));
        let mut descendants = vec![Vec::new(); tables.types.len()];
        for ty in (Tables::BUILTIN_TYPES as u32..tables.types.len() as u32).map(TypeId) {
            let ancestors =
                std::iter::successors(Some(ty), |&ty| (ty != TypeId::ANY).then(|| tables[ty].base));
            for ancestor in ancestors.filter(|_| tables[ty].name.is_some()) {
                descendants[ancestor.index()].push(ty);
            }
        }
        let locals: HashSet<_> = local_names(&tables).collect();
        let expressions: Vec<_> = (0..)
            .zip(&tables.expressions)
            .map(|(id, source)| Expression::new(ExpressionId(id), source))
            .collect();
        let mut mentions: HashMap<_, Vec<_>> = HashMap::default();
        for expression in &expressions {
            for word in expression.words() {
                mentions.entry(word.clone()).or_default().push(expression.clone());
            }
        }
        let mut view = Self {
            checked,
            costs: Costs::default(),
            regular: RefCell::new(Regular::new()),
            simple_types: RefCell::default(),
            simplest_values: RefCell::default(),
            unused_name: unused("other", |name| locals.contains(name)),
            skipped,
            no_text,
            blank_text,
            no_children,
            namespaces: tables.namespaces.iter().cloned().zip((0..).map(NamespaceId)).collect(),
            descendants,
            expressions,
            mentions,
            probe: OnceCell::new(),
            models: std::iter::repeat_with(OnceCell::new).take(tables.types.len() + 1).collect(),
            schema: Schema::with_limits(tables, checked.limits().clone()),
        };
        view.costs = Costs::measure(&view);
        view
    }

    pub fn tables(&self) -> &Tables {
        self.schema.tables()
    }

    /// The errors of a document.
    pub fn errors(&self, document: &str) -> Vec<Finding> {
        self.errors_by(&self.schema, document)
    }

    pub fn errors_by(&self, schema: &Schema, document: &str) -> Vec<Finding> {
        let mut options = Options::default();
        options.limits = self.checked.limits().clone();
        let findings = schema.validate(document.as_bytes(), &options);
        let findings = findings.unwrap_or_else(|error| vec![Finding::error("limit", error.to_string())]);
        findings.into_iter().filter(Finding::is_error).collect()
    }

    /// A namespace that the schema does not know gets an index that it does not use.
    pub fn namespace(&self, namespace: &str) -> NamespaceId {
        self.namespaces.get(namespace).copied().unwrap_or(NamespaceId(u32::MAX))
    }

    pub fn globals(&self) -> impl Iterator<Item = ElementId> {
        (0..).map(ElementId).zip(&self.tables().elements).filter(|(_, e)| e.global).map(|(id, _)| id)
    }

    /// The elements that a document may start with.
    pub fn roots(&self) -> Vec<ElementId> {
        let roots = &self.tables().roots;
        if roots.is_empty() { self.globals().collect() } else { roots.clone() }
    }

    pub fn global_element(&self, name: &Name) -> Option<ElementId> {
        self.schema.global_element(self.namespace(&name.namespace), &name.local)
    }

    pub fn symbol(&self, element: ElementId, leaf: u32) -> Symbol {
        let name = Name::of(self.tables(), &self.tables()[element].name);
        Symbol { name, governor: Governor::Declared(element), leaf }
    }

    /// What governs an element that `wildcard` admits.
    pub fn under_wildcard(&self, wildcard: WildcardId, name: &Name) -> Governor {
        match (self.tables()[wildcard].process, self.global_element(name)) {
            (Process::Lax | Process::Strict, Some(element)) => Governor::Declared(element),
            (process, _) => Governor::Wildcard(process),
        }
    }

    /// A name that `wildcard` admits and the schema does not declare.
    pub fn undeclared_name(&self, wildcard: &Wildcard) -> Option<Name> {
        let namespace = match wildcard.negated {
            true => unused("urn:other", |namespace| self.namespaces.contains_key(namespace)),
            false => self.tables()[*wildcard.namespaces.first()?].clone(),
        };
        Some(Name::new(&namespace, &self.unused_name))
    }

    pub fn declaration(&self, governor: Governor) -> Option<&Element> {
        match governor {
            Governor::Declared(element) => Some(&self.tables()[element]),
            Governor::Wildcard(_) => None,
        }
    }

    pub fn constraints(&self, governor: Governor) -> &[ConstraintId] {
        self.declaration(governor).map_or(&[], |element| &element.constraints)
    }

    pub fn expression(&self, id: ExpressionId) -> &Rc<Expression> {
        &self.expressions[id.index()]
    }

    pub fn has_expressions(&self) -> bool {
        !self.expressions.is_empty()
    }

    /// The `xs:assert`s of a complex type.
    pub fn assertions(&self, ty: TypeId) -> impl Iterator<Item = &Rc<Expression>> {
        self.tables()[ty]
            .complex()
            .into_iter()
            .flat_map(|complex| &complex.assertions)
            .map(|&id| self.expression(id))
    }

    /// The expressions that have the local name of `name` in them.
    pub fn expressions_about(&self, name: &Name) -> &[Rc<Expression>] {
        self.mentions.get(&name.local).map_or(&[], Vec::as_slice)
    }

    fn preset(&self, form: Form) -> Option<&Preset> {
        self.declaration(form.governor)?.preset.as_ref()
    }

    fn is_fixed(&self, form: Form) -> bool {
        self.preset(form).is_some_and(|preset| preset.fixed)
    }

    pub fn is_nillable(&self, form: Form) -> bool {
        self.declaration(form.governor).is_some_and(|element| element.nillable)
    }

    pub fn may_be_nil(&self, form: Form) -> bool {
        self.is_nillable(form) && !self.is_fixed(form)
    }

    pub fn particle(&self, ty: TypeId) -> Option<Particle> {
        match self.tables()[ty].complex()?.content {
            Content::Elements { particle, .. } => Some(particle),
            Content::Empty | Content::Simple(_) => None,
        }
    }

    /// Whether the element has a content model that counts. Fixed mixed content has no children.
    pub fn has_children(&self, form: Form) -> bool {
        let content = self.tables()[form.ty].complex().map(|complex| &complex.content);
        matches!(content, Some(&Content::Elements { mixed, .. }) if !mixed || !self.is_fixed(form))
    }

    /// The model of the children. It is an empty sequence where there can be none.
    pub fn model(&self, form: Form) -> &Model {
        self.model_of(if self.has_children(form) { form.ty } else { TypeId::ANY_SIMPLE })
    }

    pub fn model_of(&self, ty: TypeId) -> &Model {
        let open = self.tables()[ty].complex().and_then(|complex| complex.open_content);
        match self.particle(ty) {
            Some(particle) => self.models[ty.index()].get_or_init(|| Model::new(self, particle, open)),
            None => self.models[self.models.len() - 1]
                .get_or_init(|| Model::new(self, once(self.no_children), None)),
        }
    }

    /// Whether its content is simple or mixed.
    pub fn may_have_text(&self, form: Form) -> bool {
        ![self.no_text, self.blank_text].contains(&self.text(form).ty)
    }

    /// What all the text of an element, joined, may be.
    pub fn text(&self, form: Form) -> Domain<'_> {
        let ty = match self.tables()[form.ty].complex().map(|complex| &complex.content) {
            None => form.ty,
            Some(Content::Simple(ty)) => *ty,
            Some(Content::Elements { mixed: true, .. }) => Builtin::String.type_id(),
            Some(Content::Elements { mixed: false, .. }) => return Domain::of(self.blank_text),
            Some(Content::Empty) => return Domain::of(self.no_text),
        };
        Domain { ty, preset: self.preset(form), is_element: true }
    }
}

/// The local names that declarations and wildcards give.
pub(crate) fn local_names(tables: &Tables) -> impl Iterator<Item = &str> {
    let declared = tables.elements.iter().map(|e| &e.name).chain(tables.attributes.iter().map(|a| &a.name));
    let excluded = tables.wildcards.iter().flat_map(|wildcard| &wildcard.excluded.names);
    declared.chain(excluded).map(|name| name.local.as_str())
}

pub(crate) fn once(group: GroupId) -> Particle {
    Particle { min: 1, max: Some(1), term: Term::Group(group) }
}

pub(crate) fn add_group(tables: &mut Tables, particles: Vec<Particle>) -> GroupId {
    tables.groups.push(Group { name: None, compositor: Compositor::Sequence, particles });
    GroupId(tables.groups.len() as u32 - 1)
}

/// Adds an unnamed copy of `original`, as `change` leaves it.
pub(crate) fn add_type(tables: &mut Tables, original: TypeId, change: impl FnOnce(&mut TypeKind)) -> TypeId {
    let mut ty = tables[original].clone();
    ty.name = None;
    change(&mut ty.kind);
    tables.types.push(ty);
    TypeId(tables.types.len() as u32 - 1)
}

/// `xs:anyType`, but with wildcards that skip.
fn add_skipped_type(tables: &mut Tables) -> TypeId {
    let wildcard = WildcardId(tables.wildcards.len() as u32);
    tables.wildcards.push(Wildcard::any(Process::Skip));
    let group = add_group(tables, vec![Particle { min: 0, max: None, term: Term::Wildcard(wildcard) }]);
    add_type(tables, TypeId::ANY, |kind| {
        if let TypeKind::Complex(complex) = kind {
            complex.any_attribute = Some(wildcard);
            complex.content = Content::Elements { particle: once(group), mixed: true };
        }
    })
}

fn add_empty_text(tables: &mut Tables, base: Builtin) -> TypeId {
    add_type(tables, base.type_id(), |kind| {
        if let TypeKind::Simple(simple) = kind {
            simple.facets.max_length = Some(0);
        }
    })
}
