//! Simple types: built-in ones, enumerations, restrictions, lists and unions.

use std::collections::HashSet;

use xsdkit_runtime::__private::holds_qname;
use xsdkit_runtime::__private::tables::{Bound, Builtin, Facets, Literal, SimpleType, TypeId, Variety};
use xsdkit_runtime::__private::value::{Checker, Context, is_value, normalize};
use xsdkit_runtime::Limits;
use xsdkit_schema::Documented;

use super::Lowering;
use crate::emit::docs;
use crate::model::{ItemId, Kind, Member, Occurs, Origin, Preset, Source, Ty, Value};
use crate::naming::words;

fn atomic(builtin: Builtin) -> Ty {
    match builtin {
        Builtin::Boolean => Ty::Primitive("bool"),
        Builtin::Long => Ty::Primitive("i64"),
        Builtin::Int => Ty::Primitive("i32"),
        Builtin::Short => Ty::Primitive("i16"),
        Builtin::Byte => Ty::Primitive("i8"),
        Builtin::UnsignedLong => Ty::Primitive("u64"),
        Builtin::UnsignedInt => Ty::Primitive("u32"),
        Builtin::UnsignedShort => Ty::Primitive("u16"),
        Builtin::UnsignedByte => Ty::Primitive("u8"),
        Builtin::Integer
        | Builtin::NonPositiveInteger
        | Builtin::NegativeInteger
        | Builtin::NonNegativeInteger
        | Builtin::PositiveInteger => Ty::Datatype("Integer"),
        Builtin::Decimal => Ty::Datatype("Decimal"),
        Builtin::Float => Ty::Datatype("Float"),
        Builtin::Double => Ty::Datatype("Double"),
        Builtin::Duration | Builtin::DayTimeDuration | Builtin::YearMonthDuration => Ty::Datatype("Duration"),
        Builtin::DateTime | Builtin::DateTimeStamp => Ty::Datatype("DateTime"),
        Builtin::Time => Ty::Datatype("Time"),
        Builtin::Date => Ty::Datatype("Date"),
        Builtin::GYearMonth => Ty::Datatype("GYearMonth"),
        Builtin::GYear => Ty::Datatype("GYear"),
        Builtin::GMonthDay => Ty::Datatype("GMonthDay"),
        Builtin::GDay => Ty::Datatype("GDay"),
        Builtin::GMonth => Ty::Datatype("GMonth"),
        Builtin::HexBinary => Ty::Datatype("HexBinary"),
        Builtin::Base64Binary => Ty::Datatype("Base64Binary"),
        Builtin::QName | Builtin::Notation => Ty::Datatype("QName"),
        Builtin::AnySimpleType
        | Builtin::AnyAtomicType
        | Builtin::String
        | Builtin::NormalizedString
        | Builtin::Token
        | Builtin::Language
        | Builtin::Name
        | Builtin::NcName
        | Builtin::Id
        | Builtin::IdRef
        | Builtin::Entity
        | Builtin::NmToken
        | Builtin::AnyUri => Ty::String,
    }
}

/// What a newtype over `builtin` holds.
fn restricted(builtin: Builtin, facets: &Facets) -> Ty {
    let (least, most) = builtin.integer_range();
    let fits = |bound: &Option<Bound>, implied: Option<i128>| {
        implied.is_some() || bound.as_ref().is_some_and(|bound| bound.value.trim().parse::<i64>().is_ok())
    };
    match atomic(builtin) {
        // A pattern is about the spelling, which `bool` and `i32` would forget: `007` is not `7`.
        Ty::Primitive("bool") if !facets.patterns.is_empty() => Ty::String,
        Ty::Primitive(_) | Ty::Datatype("Integer") if !facets.patterns.is_empty() => Ty::Datatype("Integer"),
        Ty::Datatype("Integer") if fits(&facets.min, least) && fits(&facets.max, most) => {
            Ty::Primitive("i64")
        }
        other => other,
    }
}

fn value_key(checker: &Checker, text: &str, context: &Literal) -> Option<Vec<u8>> {
    checker.accepts(text, context).then(|| {
        let mut key = Vec::new();
        checker.key(text, context, &mut key);
        key
    })
}

fn part_of(origin: &Origin, suffix: &str) -> Origin {
    let mut origin = origin.clone();
    match &mut origin {
        Origin::Local(_, stem) | Origin::Part(_, stem) => stem.push_str(suffix),
        Origin::Global(name) | Origin::Attribute(name) => name.local.push_str(suffix),
        _ => {}
    }
    origin
}

impl Lowering<'_> {
    fn foreign(&self, ty: TypeId) -> Option<Ty> {
        self.overrides.foreign(self.tables, ty)
    }

    pub(super) fn builtin(&self, ty: TypeId) -> Ty {
        match self.tables[ty].simple().map(|simple| &simple.variety) {
            None => Ty::Runtime("AnyContent"),
            Some(Variety::Atomic(builtin)) => self.foreign(ty).unwrap_or_else(|| atomic(*builtin)),
            Some(Variety::List(_)) => Ty::List(Box::new(Ty::String)),
            // `xs:error`, of which no text is a value.
            Some(Variety::Union(_)) => Ty::String,
        }
    }

    /// The Rust type of a simple type that has nothing to check, and so needs no item.
    pub(super) fn plain_simple_type(&mut self, ty: TypeId, origin: &Origin) -> Option<Ty> {
        let simple = self.tables[ty].simple().filter(|simple| simple.facets == Facets::default())?;
        match simple.variety {
            Variety::Atomic(builtin) => (simple.whitespace == builtin.whitespace()).then(|| self.builtin(ty)),
            Variety::List(item) => Some(self.list_of(item, origin)),
            Variety::Union(ref members) => members.is_empty().then_some(Ty::String),
        }
    }

    fn list_of(&mut self, item: TypeId, list: &Origin) -> Ty {
        Ty::List(Box::new(
            self.documented_type_of(item, part_of(list, " item"), |_| "An item of a list.".into()),
        ))
    }

    pub(super) fn simple_item(&mut self, item: ItemId, ty: TypeId, simple: &SimpleType) -> Kind {
        let own = Origin::Part(item, String::new());
        if let Some(plain) = self.plain_simple_type(ty, &own) {
            return Kind::Alias(plain);
        }
        let needs_spelling = !simple.facets.patterns.is_empty() && !holds_qname(self.tables, ty);
        let inner = match &simple.variety {
            Variety::Atomic(_) if let Some(chosen) = self.foreign(ty).filter(|_| self.overrides.has(ty)) => {
                chosen
            }
            Variety::Atomic(builtin) => match self.enumeration(ty, *builtin, simple) {
                Some(values) => return Kind::Enumeration(ty, values),
                None => self.foreign(ty).unwrap_or_else(|| restricted(*builtin, &simple.facets)),
            },
            Variety::List(member) if needs_spelling && !self.is_string(*member) => Ty::String,
            Variety::List(member) => self.list_of(*member, &own),
            Variety::Union(members) if simple.facets == Facets::default() => {
                return Kind::Union(
                    ty,
                    members.iter().map(|member| self.alternative(item, *member)).collect(),
                );
            }
            Variety::Union(_) if needs_spelling => Ty::String,
            Variety::Union(_) => {
                let mut ancestors = std::iter::successors(Some(ty), |&ty| Some(self.tables[ty].base));
                let is_plain = |simple: &SimpleType| simple.facets == Facets::default();
                let union = ancestors.find(|&ty| self.tables[ty].simple().is_none_or(is_plain)).unwrap_or(ty);
                self.documented_type_of(union, part_of(&own, "value"), |_| {
                    "A value before it is restricted.".into()
                })
            }
        };
        Kind::Restriction(ty, inner)
    }

    fn is_string(&self, ty: TypeId) -> bool {
        let variety = self.tables[ty].simple().map(|simple| &simple.variety);
        matches!(variety, Some(Variety::Atomic(builtin)) if atomic(*builtin) == Ty::String)
    }

    /// The distinct values of an enumeration of words or numbers, less any that other facets forbid.
    fn enumeration(&self, ty: TypeId, builtin: Builtin, simple: &SimpleType) -> Option<Vec<Value>> {
        let is_number = builtin.primitive() == Builtin::Decimal && simple.facets.patterns.is_empty();
        if simple.facets.enumeration.is_empty() || !(is_number || atomic(builtin) == Ty::String) {
            return None;
        }
        let checker = Checker::new(self.tables, ty, &Limits::default());
        let (mut values, mut seen, mut scratch) = (Vec::new(), HashSet::new(), String::new());
        for (index, literal) in simple.facets.enumeration.iter().enumerate() {
            let text = normalize(simple.whitespace, &literal.text, &mut scratch);
            if value_key(&checker, text, literal).is_some_and(|key| seen.insert(key)) {
                let place = Documented::Enumeration(ty, index);
                let doc = self.doc(place, || docs::code(text));
                values.push(Value { name: String::new(), text: text.to_owned(), doc, place });
            }
        }
        (!values.is_empty()).then_some(values)
    }

    fn alternative(&mut self, union: ItemId, member: TypeId) -> Member {
        let simple = self.tables[member].simple();
        let (stem, doc) = match (&self.tables[member].name, simple.map(|simple| &simple.variety)) {
            (Some(name), _) => (words::without_type_suffix(&name.local), docs::code(&name.local)),
            (None, _) if simple.is_some_and(|simple| !simple.facets.enumeration.is_empty()) => {
                ("keyword", "One of the listed values.".to_owned())
            }
            (None, Some(Variety::Atomic(builtin))) => {
                (builtin.name(), format!("A restricted `{}`.", builtin.name()))
            }
            (None, Some(Variety::List(_))) => ("list", "A list.".to_owned()),
            (None, _) => ("union", "A union.".to_owned()),
        };
        let ty = self.documented_type_of(member, Origin::Part(union, stem.to_owned()), |_| doc.clone());
        Member::new(Source::Alternative(stem.to_owned()), ty, Occurs::One, doc)
    }

    /// A default value, in the form that generated types parse.
    pub(super) fn preset(&self, ty: TypeId, literal: &Literal) -> Preset {
        let checker = Checker::new(self.tables, ty, &Limits::default());
        let mut text = checker.normalize(&literal.text, &mut String::new()).to_owned();
        if holds_qname(self.tables, ty) {
            let expand = |token: &str| {
                let (prefix, local) = token.split_once(':').unwrap_or(("", token));
                match literal.namespace(prefix).filter(|namespace| !namespace.is_empty()) {
                    Some(namespace) if is_value(Builtin::NcName, local) => format!("{{{namespace}}}{local}"),
                    _ => token.to_owned(),
                }
            };
            text = text.split(' ').map(expand).collect::<Vec<_>>().join(" ");
        }
        Preset { ty, text, may_not_fit: self.overrides.holds_foreign(self.tables, ty) }
    }
}
