//! A checked schema as plain data: what the validator runs on, and what the generator reads.
//!
//! Components refer to each other by index. The tables are linear in the size of the schema:
//! patterns and content automata are compiled from them on first use.

use serde::{Deserialize, Serialize};

pub use crate::XsdVersion;
pub use crate::value::Builtin;

macro_rules! index_types {
    ($($(#[$doc:meta])* $name:ident => $field:ident: $row:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Index<$name> for Tables {
            type Output = $row;

            fn index(&self, id: $name) -> &$row {
                &self.$field[id.index()]
            }
        }

        impl std::ops::IndexMut<$name> for Tables {
            fn index_mut(&mut self, id: $name) -> &mut $row {
                &mut self.$field[id.index()]
            }
        }
    )*};
}

index_types! {
    NamespaceId => namespaces: String;
    ElementId => elements: Element;
    AttributeId => attributes: Attribute;
    TypeId => types: Type;
    GroupId => groups: Group;
    WildcardId => wildcards: Wildcard;
    ConstraintId => constraints: Constraint;
    ExpressionId => expressions: Expression;
}

impl NamespaceId {
    /// The absent namespace, spelt as the empty string.
    pub const NONE: Self = Self(0);
    /// `http://www.w3.org/2001/XMLSchema`
    pub const XSD: Self = Self(1);
}

impl TypeId {
    /// `xs:anyType`, which is its own base.
    pub const ANY: Self = Self(0);
    /// `xs:anySimpleType`.
    pub const ANY_SIMPLE: Self = Self(1);
    /// `xs:error`: a union without members, so that nothing is valid.
    pub const ERROR: Self = Self(Tables::BUILTIN_TYPES as u32 - 1);
}

/// Every component of a schema. Start from [`Tables::for_version`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    pub version: XsdVersion,
    pub namespaces: Vec<String>,
    pub elements: Vec<Element>,
    pub attributes: Vec<Attribute>,
    pub types: Vec<Type>,
    pub groups: Vec<Group>,
    pub wildcards: Vec<Wildcard>,
    pub constraints: Vec<Constraint>,
    pub expressions: Vec<Expression>,
    pub notations: Vec<Name>,
    /// The elements that a document may start with. Empty means any global element.
    pub roots: Vec<ElementId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Name {
    pub namespace: NamespaceId,
    pub local: String,
}

/// A value as the schema spells it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Literal {
    pub text: String,
    /// The prefixes that `text` uses, with their namespaces, where its type can be a `QName`.
    pub bindings: Vec<(String, String)>,
}

/// A `default` or `fixed` value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preset {
    pub value: Literal,
    pub fixed: bool,
}

/// The value of a `block` attribute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub extension: bool,
    pub restriction: bool,
    pub substitution: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub name: Name,
    pub global: bool,
    pub ty: TypeId,
    pub is_abstract: bool,
    pub nillable: bool,
    pub preset: Option<Preset>,
    pub block: Block,
    /// Every other element that may stand in its place: transitive, unblocked and not abstract.
    pub substitutes: Vec<ElementId>,
    pub constraints: Vec<ConstraintId>,
    /// The first whose test holds gives the type. If none does, the type is `ty`.
    pub alternatives: Vec<Alternative>,
}

/// An `xs:alternative`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alternative {
    /// Only the last can be without one.
    pub test: Option<ExpressionId>,
    pub ty: TypeId,
}

/// The XPath expression of an assertion or an alternative.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expression {
    pub text: String,
    /// The prefixes in force, with their namespaces.
    pub bindings: Vec<(String, String)>,
    /// The namespace of element and type names that have no prefix. Empty for none.
    pub default_namespace: String,
    /// The schema's own message for a failure, or else its documentation.
    pub message: Option<String>,
    /// The name of the schema's file, without its folder, if the expression asks for its base URI.
    pub file: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub name: Name,
    pub global: bool,
    pub ty: TypeId,
    pub preset: Option<Preset>,
    /// The tests of the alternatives of descendants see it.
    pub inheritable: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Type {
    /// `None` for an anonymous type, for one that a `redefine` has replaced, and for a built-in type
    /// of a later version.
    pub name: Option<Name>,
    pub base: TypeId,
    /// Lists and unions count as restrictions of `xs:anySimpleType`.
    pub derivation: Derivation,
    pub kind: TypeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Derivation {
    Extension,
    Restriction,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TypeKind {
    Simple(Box<SimpleType>),
    Complex(ComplexType),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimpleType {
    pub variety: Variety,
    pub whitespace: Whitespace,
    /// Its own facets and all that it inherits, except what its [`Builtin`] implies.
    pub facets: Facets,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Variety {
    /// The nearest built-in ancestor, or the type itself.
    Atomic(Builtin),
    List(TypeId),
    Union(Vec<TypeId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Whitespace {
    Preserve,
    Replace,
    Collapse,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facets {
    pub length: Option<u64>,
    pub min_length: Option<u64>,
    pub max_length: Option<u64>,
    /// One entry for each derivation step. A value matches one pattern of every entry.
    pub patterns: Vec<Vec<String>>,
    /// Empty when there is no enumeration.
    pub enumeration: Vec<Literal>,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub total_digits: Option<u64>,
    pub fraction_digits: Option<u64>,
    pub timezone: Timezone,
    pub assertions: Vec<ExpressionId>,
}

/// The value of `explicitTimezone`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timezone {
    #[default]
    Optional,
    Required,
    Prohibited,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bound {
    pub value: String,
    pub inclusive: bool,
}

/// A complex type with all that it inherits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComplexType {
    pub is_abstract: bool,
    pub block: Block,
    pub attributes: Vec<AttributeUse>,
    pub any_attribute: Option<WildcardId>,
    pub content: Content,
    /// Only beside [`Content::Elements`].
    pub open_content: Option<OpenContent>,
    pub assertions: Vec<ExpressionId>,
}

/// Further children, which may stand where the content model has no place for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenContent {
    pub wildcard: WildcardId,
    /// They may come anywhere. Otherwise they come after all the others.
    pub interleaved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttributeUse {
    pub attribute: AttributeId,
    pub required: bool,
    /// The use's own value, or else the declaration's.
    pub preset: Option<Preset>,
    pub inheritable: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Empty,
    /// Names a simple type.
    Simple(TypeId),
    Elements {
        particle: Particle,
        mixed: bool,
    },
}

/// A term with its occurrence bounds. `max` is never 0: such a particle is left out.
///
/// The leaves of a content model, its element and wildcard terms, are numbered from 0 in
/// document order, with every group expanded at each place where it is used. The validator
/// reports the leaf that each child matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Particle {
    pub min: u32,
    /// `None` is unbounded.
    pub max: Option<u32>,
    pub term: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Term {
    Element(ElementId),
    Wildcard(WildcardId),
    Group(GroupId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// Set for a top-level `xs:group`.
    pub name: Option<Name>,
    pub compositor: Compositor,
    pub particles: Vec<Particle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Compositor {
    Sequence,
    Choice,
    /// It is the whole content of a type, and its particles are elements and wildcards.
    All,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wildcard {
    /// Whether `namespaces` lists the ones refused. `##any` refuses none, and `##other` refuses
    /// the target namespace and the absent one.
    pub negated: bool,
    pub namespaces: Vec<NamespaceId>,
    pub process: Process,
    pub excluded: Excluded,
}

/// The value of `notQName`: the names that a wildcard refuses, although it allows their namespaces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Excluded {
    /// Sorted.
    pub names: Vec<Name>,
    /// Every name that has a global declaration.
    pub defined: bool,
    /// Every name that an element of the same content model has.
    pub siblings: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Process {
    Skip,
    Lax,
    Strict,
}

/// A `key`, `keyref` or `unique`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constraint {
    pub name: Name,
    pub kind: ConstraintKind,
    /// The alternatives of the selector.
    pub selector: Vec<Path>,
    /// The alternatives of each field.
    pub fields: Vec<Vec<Path>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ConstraintKind {
    Key,
    Unique,
    KeyRef(ConstraintId),
}

/// One alternative of a selector or field, with its `.` steps left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    /// It starts with `.//`.
    pub any_depth: bool,
    pub steps: Vec<NameTest>,
    pub attribute: Option<NameTest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NameTest {
    Any,
    Namespace(NamespaceId),
    Name(Name),
}

impl Wildcard {
    /// The wildcard that refuses nothing.
    pub fn any(process: Process) -> Self {
        Self { negated: true, namespaces: Vec::new(), process, excluded: Excluded::default() }
    }

    /// Whether it allows the namespace and does not list the name. `##defined` and
    /// `##definedSibling` are left to the caller.
    pub fn allows_name(&self, namespace: NamespaceId, local: &str) -> bool {
        let order = |name: &Name| (name.namespace, name.local.as_str()).cmp(&(namespace, local));
        self.allows(namespace) && self.excluded.names.binary_search_by(order).is_err()
    }

    pub fn allows(&self, namespace: NamespaceId) -> bool {
        self.namespaces.contains(&namespace) != self.negated
    }
}

impl NameTest {
    pub fn matches(&self, namespace: NamespaceId, local: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Namespace(wanted) => *wanted == namespace,
            Self::Name(name) => name.namespace == namespace && name.local == local,
        }
    }
}

impl Type {
    pub fn simple(&self) -> Option<&SimpleType> {
        match &self.kind {
            TypeKind::Simple(simple) => Some(simple),
            TypeKind::Complex(_) => None,
        }
    }

    pub fn complex(&self) -> Option<&ComplexType> {
        match &self.kind {
            TypeKind::Simple(_) => None,
            TypeKind::Complex(complex) => Some(complex),
        }
    }
}

impl Tables {
    /// The simple type of the text of an element of type `ty`, if its content is simple.
    pub fn text_type(&self, ty: TypeId) -> Option<TypeId> {
        match &self[ty].kind {
            TypeKind::Simple(_) => Some(ty),
            TypeKind::Complex(complex) => match complex.content {
                Content::Simple(text) => Some(text),
                Content::Empty | Content::Elements { .. } => None,
            },
        }
    }

    /// `ty`, its base, the base of that, and so on, without `xs:anyType`.
    pub fn lineage(&self, ty: TypeId) -> impl Iterator<Item = TypeId> {
        std::iter::successors(Some(ty), |&ty| Some(self[ty].base)).take_while(|&ty| ty != TypeId::ANY)
    }

    /// Whether `derived` is `base`, or derives from it or from a member of that union with no
    /// step that `block` forbids.
    pub fn derives_from(&self, derived: TypeId, base: TypeId, block: Block) -> bool {
        // In XSD 1.1 a member cannot get round the facets of its union.
        let is_open = |facets: &Facets| !self.version.has_1_1() || *facets == Facets::default();
        let members_of = |ty: TypeId| match self[ty].simple() {
            Some(SimpleType { variety: Variety::Union(members), facets, .. })
                if !block.restriction && is_open(facets) =>
            {
                &members[..]
            }
            _ => &[],
        };
        let (mut members, mut pending) = (std::collections::BTreeSet::new(), members_of(base).to_vec());
        while let Some(member) = pending.pop() {
            if members.insert(member) {
                pending.extend(members_of(member));
            }
        }
        let mut current = derived;
        while current != base && !members.contains(&current) {
            let blocked = match self[current].derivation {
                Derivation::Extension => block.extension,
                Derivation::Restriction => block.restriction,
            };
            if blocked || current == TypeId::ANY {
                return false;
            }
            current = self[current].base;
        }
        true
    }

    /// Whether `xsi:type` may name `ty` on `element`.
    pub fn admits_type(&self, element: ElementId, ty: TypeId) -> bool {
        self.admits_type_for(element, self[element].ty, ty)
    }

    /// The same, where the declaration or one of its alternatives has selected the type `selected`.
    pub fn admits_type_for(&self, element: ElementId, selected: TypeId, ty: TypeId) -> bool {
        let element = &self[element];
        let of_type = self[selected].complex().map(|c| c.block).unwrap_or_default();
        let block = Block {
            extension: element.block.extension || of_type.extension,
            restriction: element.block.restriction || of_type.restriction,
            substitution: false,
        };
        self.derives_from(ty, selected, block)
    }
}
