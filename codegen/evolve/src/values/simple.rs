//! A simple type with no names or indices in it, so that those of two schemas can be compared.

use std::rc::Rc;

use xsdkit_runtime::__private::value::{Context, is_value};

use crate::name::XML_NAMESPACE;
use crate::regular::UNBOUNDED;
use crate::tables::{self, Builtin, TypeId, Variety, Whitespace};
use crate::view::View;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Simple {
    pub(super) shape: Shape,
    pub(super) whitespace: Whitespace,
    pub(super) facets: Facets,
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
    if builtin == Builtin::AnySimpleType { Builtin::String } else { builtin.primitive() }
}

pub(super) fn is_qualified_name(builtin: Builtin) -> bool {
    matches!(builtin, Builtin::QName | Builtin::Notation)
}

impl Simple {
    pub(super) fn with(&self, facets: Facets) -> Self {
        Self { shape: self.shape.clone(), whitespace: self.whitespace, facets }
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
        let values =
            || facets.enumeration.iter().filter_map(|value| self.value(ty, &value.text, value)).collect();
        let trimmed =
            |bound: &tables::Bound| tables::Bound { value: bound.value.trim().to_owned(), ..*bound };
        let facets = Facets {
            min_length: facets.min_length.max(facets.length).unwrap_or(0),
            max_length: facets.max_length.into_iter().chain(facets.length).min().unwrap_or(UNBOUNDED),
            patterns: facets.patterns.clone(),
            enumerations: (!facets.enumeration.is_empty()).then(values).into_iter().collect(),
            min: facets.min.as_ref().map(trimmed),
            max: facets.max.as_ref().map(trimmed),
            total_digits: facets.total_digits,
            fraction_digits: facets.fraction_digits,
        };
        let simple = Rc::new(Simple { shape, whitespace: *whitespace, facets });
        self.simple_types.borrow_mut().insert(ty, simple.clone());
        simple
    }

    /// `None` if no value of `ty` can equal it.
    pub(super) fn value(&self, ty: TypeId, raw: &str, context: &dyn Context) -> Option<Value> {
        let (simple, mut scratch) = (self.tables()[ty].simple()?, String::new());
        let text = xsdkit_runtime::__private::value::normalize(simple.whitespace, raw, &mut scratch);
        match &simple.variety {
            Variety::Atomic(builtin) => {
                let primitive = Some(primitive(*builtin)).filter(|&primitive| is_value(primitive, text))?;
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
