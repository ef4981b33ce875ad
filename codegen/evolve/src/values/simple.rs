//! A simple type with no names or indices in it, so that those of two schemas can be compared.

use std::rc::Rc;

use xsdkit_runtime::__private::value::{Context, is_value_in};

use super::versions::depends_on_version;
use crate::expression::Expression;
use crate::name::XML_NAMESPACE;
use crate::regular::UNBOUNDED;
use crate::tables::{self, Builtin, Literal, Timezone, TypeId, Variety, Whitespace, XsdVersion};
use crate::view::View;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Simple {
    pub(super) shape: Shape,
    pub(super) whitespace: Whitespace,
    pub(super) facets: Facets,
    /// It is 1.0 wherever the versions agree, so that such types are equal.
    pub(super) version: XsdVersion,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Atom(Builtin),
    List(Rc<Simple>),
    Union(Vec<Rc<Simple>>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Facets {
    pub min_length: u64,
    pub max_length: u64,
    /// A value matches one pattern of each entry.
    pub patterns: Vec<Vec<String>>,
    /// A value equals one value of each entry.
    pub enumerations: Vec<Vec<Value>>,
    pub min: Option<tables::Bound>,
    pub max: Option<tables::Bound>,
    pub total_digits: Option<u64>,
    pub fraction_digits: Option<u64>,
    pub timezone: Timezone,
    pub assertions: Vec<Rc<Expression>>,
}

impl Facets {
    pub const NONE: Self = Self {
        min_length: 0,
        max_length: UNBOUNDED,
        patterns: Vec::new(),
        enumerations: Vec::new(),
        min: None,
        max: None,
        total_digits: None,
        fraction_digits: None,
        timezone: Timezone::Optional,
        assertions: Vec::new(),
    };
}

/// An enumerated or fixed value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    /// `text` is normalised. For a qualified name it is the local part, and `namespace` is set.
    Atom {
        primitive: Builtin,
        text: String,
        namespace: String,
    },
    List(Vec<Value>),
}

/// The type whose values those of `builtin` are compared as.
pub(super) fn primitive(builtin: Builtin) -> Builtin {
    if is_untyped(builtin) { Builtin::String } else { builtin.primitive() }
}

fn is_untyped(builtin: Builtin) -> bool {
    matches!(builtin, Builtin::AnySimpleType | Builtin::AnyAtomicType)
}

pub(super) fn is_qualified_name(builtin: Builtin) -> bool {
    matches!(builtin, Builtin::QName | Builtin::Notation)
}

impl Simple {
    pub(super) fn with(&self, facets: Facets) -> Self {
        Self { shape: self.shape.clone(), facets, ..*self }
    }

    pub(super) fn enumerating(&self, values: Vec<Value>) -> Self {
        let mut narrower = self.clone();
        narrower.facets.enumerations.push(values);
        narrower
    }

    /// A member with the facets of its union, which apply to whichever member takes a value.
    pub(super) fn within(&self, union: &Self) -> Self {
        let mut member = self.clone();
        member.facets.patterns.extend_from_slice(&union.facets.patterns);
        member.facets.enumerations.extend_from_slice(&union.facets.enumerations);
        member.facets.assertions.extend_from_slice(&union.facets.assertions);
        member
    }

    /// The built-in types of all its atoms.
    pub fn builtins(&self) -> Vec<Builtin> {
        match &self.shape {
            Shape::Atom(builtin) => vec![*builtin],
            Shape::List(item) => item.builtins(),
            Shape::Union(members) => members.iter().flat_map(|member| member.builtins()).collect(),
        }
    }

    /// Its assertion facets, and those of its items and members.
    pub fn assertions(&self) -> Vec<&Rc<Expression>> {
        let inner = match &self.shape {
            Shape::Atom(_) => &[],
            Shape::List(item) => std::slice::from_ref(item),
            Shape::Union(members) => &members[..],
        };
        self.facets.assertions.iter().chain(inner.iter().flat_map(|inner| inner.assertions())).collect()
    }

    /// Whether XPath gets the same typed value from any text that both accept. Unless `is_exact`,
    /// it counts for nothing which of the integer types, or which of the string types, a value has.
    pub fn is_typed_like(&self, other: &Self, is_exact: bool) -> bool {
        let family = |builtin: Builtin| {
            let mut heads = [Builtin::Integer, Builtin::String, Builtin::DateTime].into_iter();
            heads.find(|&head| !is_exact && builtin.derives_from(head)).unwrap_or(builtin)
        };
        match (&self.shape, &other.shape) {
            (&Shape::Atom(a), &Shape::Atom(b)) => {
                family(a) == family(b) && self.whitespace == other.whitespace
            }
            (Shape::List(a), Shape::List(b)) => a.is_typed_like(b, is_exact),
            (Shape::Union(a), Shape::Union(b)) if b.starts_with(a) => true,
            (Shape::Union(members), _) => members.iter().all(|member| member.is_typed_like(other, is_exact)),
            (_, Shape::Union(members)) => members.iter().all(|member| self.is_typed_like(member, is_exact)),
            _ => false,
        }
    }

    /// How its texts are normalised. A union goes only as far as all its members agree.
    pub fn shared_whitespace(&self) -> Whitespace {
        let Shape::Union(members) = &self.shape else { return self.whitespace };
        members.iter().map(|member| member.shared_whitespace()).min().unwrap_or(Whitespace::Preserve)
    }

    pub fn has_list(&self) -> bool {
        match &self.shape {
            Shape::Atom(_) => false,
            Shape::List(_) => true,
            Shape::Union(members) => members.iter().any(|member| member.has_list()),
        }
    }

    pub fn is_atom(&self) -> bool {
        matches!(self.shape, Shape::Atom(_))
    }
}

impl View<'_> {
    pub fn simple(&self, ty: TypeId) -> Rc<Simple> {
        if let Some(known) = self.simple_types.borrow().get(&ty) {
            return known.clone();
        }
        let Some(tables::SimpleType { variety, whitespace, facets }) = self.tables()[ty].simple() else {
            return self.simple(TypeId::ANY_SIMPLE);
        };
        let shape = match variety {
            Variety::Atomic(builtin) => Shape::Atom(*builtin),
            Variety::List(item) => Shape::List(self.simple(*item)),
            Variety::Union(members) => {
                Shape::Union(members.iter().map(|&member| self.simple(member)).collect())
            }
        };
        let values = || facets.enumeration.iter().flat_map(|value| self.equal_values(ty, value)).collect();
        // In XSD 1.1 a notation must be enumerated to be valid.
        let is_enumerated = !facets.enumeration.is_empty()
            || shape == Shape::Atom(Builtin::Notation) && self.tables().version.has_1_1();
        let trimmed =
            |bound: &tables::Bound| tables::Bound { value: bound.value.trim().to_owned(), ..*bound };
        let facets = Facets {
            min_length: facets.min_length.max(facets.length).unwrap_or(0),
            max_length: facets.max_length.into_iter().chain(facets.length).min().unwrap_or(UNBOUNDED),
            patterns: facets.patterns.clone(),
            enumerations: is_enumerated.then(values).into_iter().collect(),
            min: facets.min.as_ref().map(trimmed),
            max: facets.max.as_ref().map(trimmed),
            total_digits: facets.total_digits,
            fraction_digits: facets.fraction_digits,
            timezone: facets.timezone,
            assertions: facets.assertions.iter().map(|&id| self.expression(id).clone()).collect(),
        };
        let version = match shape {
            Shape::Atom(builtin) if depends_on_version(builtin) => self.tables().version,
            Shape::List(_) => self.tables().version,
            Shape::Atom(_) | Shape::Union(_) => XsdVersion::V1_0,
        };
        let simple = Rc::new(Simple { shape, whitespace: *whitespace, facets, version });
        self.simple_types.borrow_mut().insert(ty, simple.clone());
        simple
    }

    /// The values of `ty` that equal `literal`. In XSD 1.1 a list of one item equals that item, and a
    /// union can have both.
    pub(super) fn equal_values(&self, ty: TypeId, literal: &Literal) -> Vec<Value> {
        let Some(value) = self.value(ty, &literal.text, literal) else { return Vec::new() };
        let mut other = None;
        if let Some(tables::SimpleType { variety: Variety::Union(members), .. }) = self.tables()[ty].simple()
            && self.tables().version.has_1_1()
            && members.iter().any(|&member| self.simple(member).has_list())
        {
            other = match &value {
                Value::List(items) => items.first().filter(|_| items.len() == 1).cloned(),
                Value::Atom { .. } => Some(Value::List(vec![value.clone()])),
            };
        }
        std::iter::once(value).chain(other).collect()
    }

    /// `None` if no value of `ty` can equal it.
    pub(super) fn value(&self, ty: TypeId, raw: &str, context: &dyn Context) -> Option<Value> {
        let (simple, mut scratch) = (self.tables()[ty].simple()?, String::new());
        let text = xsdkit_runtime::__private::value::normalize(simple.whitespace, raw, &mut scratch);
        match &simple.variety {
            Variety::Atomic(builtin) => {
                let primitive = Some(primitive(*builtin))
                    .filter(|&primitive| is_value_in(self.tables().version, primitive, text))?;
                let (namespace, text) = match text.split_once(':').unwrap_or(("", text)) {
                    _ if !is_qualified_name(primitive) => ("", text),
                    ("xml", local) => (XML_NAMESPACE, local),
                    (prefix, local) => (context.namespace(prefix).unwrap_or_default(), local),
                };
                Some(Value::Atom { primitive, text: text.to_owned(), namespace: namespace.to_owned() })
            }
            Variety::List(item) => {
                let items = text.split_ascii_whitespace().map(|word| self.value(*item, word, context));
                items.collect::<Option<_>>().map(Value::List)
            }
            Variety::Union(members) => {
                self.value(members[self.schema.checker(ty).member(text, context)?], text, context)
            }
        }
    }
}
