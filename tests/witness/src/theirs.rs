//! The outline of xsd-parser's interpreted types.

use std::collections::BTreeSet;
use std::path::Path;

use xsd_parser::config::{Resolver, Schema};
use xsd_parser::models::meta::*;
use xsd_parser::models::schema::xs::{FormChoiceType, Use};
use xsd_parser::models::schema::{MaxOccurs, NamespaceId};
use xsd_parser::{Config, IdentType, MetaTypes, Name, TypeIdent};

use crate::outline::{self, Facets, Outline, Particle, Term, XSD};

pub fn outline(path: &Path) -> Outline {
    let mut config = Config::default().with_schema(Schema::File(path.to_owned()));
    config.parser.resolver = vec![Resolver::File];
    let schemas = xsd_parser::exec_parser(config.parser).unwrap();
    let theirs = Theirs(xsd_parser::exec_interpreter(config.interpreter, &schemas).unwrap());
    let named = theirs.0.items.keys().filter(|id| id.name.is_named() && theirs.namespace(id.ns) != XSD);
    let lines = named.filter_map(|id| {
        let name = theirs.name(id.ns, &id.name);
        match id.type_ {
            IdentType::Element => Some(format!("element {}", theirs.element(&name, false, id))),
            IdentType::Type => Some(format!("type {name}: {}", theirs.definition(id))),
            _ => None,
        }
    });
    lines.collect()
}

struct Theirs(MetaTypes);

impl Theirs {
    fn namespace(&self, id: NamespaceId) -> String {
        self.0
            .modules
            .get(&id)
            .and_then(|module| module.namespace.as_ref())
            .map_or(String::new(), |n| n.to_string())
    }

    fn name(&self, namespace: NamespaceId, name: &Name) -> String {
        outline::name(&self.namespace(namespace), name.as_str())
    }

    fn local_name(&self, namespace: NamespaceId, name: &Name, form: FormChoiceType) -> String {
        if form == FormChoiceType::Qualified { self.name(namespace, name) } else { name.as_str().to_owned() }
    }

    fn variant(&self, id: &TypeIdent) -> &MetaTypeVariant {
        self.0.get_variant(id).unwrap()
    }

    fn element(&self, name: &str, nillable: bool, id: &TypeIdent) -> String {
        let is_nillable = matches!(self.variant(id), MetaTypeVariant::Reference(to) if to.nillable);
        outline::element(name, nillable || is_nillable, &self.reference(id))
    }

    fn reference(&self, id: &TypeIdent) -> String {
        match self.variant(id) {
            _ if id.type_ == IdentType::Type && id.name.is_named() => self.name(id.ns, &id.name),
            MetaTypeVariant::Reference(to) if to.max_occurs == MaxOccurs::Bounded(1) => {
                self.reference(&to.type_)
            }
            MetaTypeVariant::Dynamic(head) => self.reference(head.type_.as_ref().unwrap()),
            _ => self.definition(id),
        }
    }

    fn definition(&self, id: &TypeIdent) -> String {
        match self.variant(id) {
            MetaTypeVariant::ComplexType(complex) => self.complex(complex),
            _ => {
                let (variety, facets) = self.simple(id);
                outline::simple(&variety, &facets)
            }
        }
    }

    fn simple(&self, id: &TypeIdent) -> (String, Facets<'_>) {
        static NONE: std::sync::LazyLock<Constrains> = std::sync::LazyLock::new(Constrains::default);
        let list = |item| format!("list of {}", self.reference(item));
        let union = |members: Vec<&TypeIdent>| {
            format!(
                "union of {}",
                members.into_iter().map(|id| self.reference(id)).collect::<Vec<_>>().join(" and ")
            )
        };
        let mut enumeration = BTreeSet::new();
        let (variety, constrains) = match self.variant(id) {
            MetaTypeVariant::Reference(to) if to.max_occurs == MaxOccurs::Bounded(1) => {
                return self.simple(&to.type_);
            }
            MetaTypeVariant::Reference(to) => (list(&to.type_), &*NONE),
            MetaTypeVariant::SimpleType(simple) if simple.is_list => (list(&simple.base), &simple.constrains),
            MetaTypeVariant::SimpleType(simple) => ("atomic".into(), &simple.constrains),
            MetaTypeVariant::Union(meta) => {
                (union(meta.types.iter().map(|m| &m.type_).collect()), &meta.constrains)
            }
            MetaTypeVariant::Enumeration(meta) => {
                let allowed = meta.variants.iter().filter(|variant| variant.use_ != Use::Prohibited);
                enumeration.extend(allowed.map(|variant| variant.ident.name.as_str()));
                ("atomic".into(), &meta.constrains)
            }
            MetaTypeVariant::BuildIn(_) => ("atomic".into(), &*NONE),
            other => panic!("{other:?} is no simple type"),
        };
        let Constrains { range, total_digits, fraction_digits, patterns, min_length, max_length, .. } =
            constrains;
        let facets = Facets {
            enumeration,
            range: (range.start.as_ref().map(String::as_str), range.end.as_ref().map(String::as_str)),
            length: (*min_length, *max_length),
            digits: (*total_digits, *fraction_digits),
            patterns: patterns.iter().map(String::as_str).collect(),
        };
        (variety, facets)
    }

    fn complex(&self, complex: &ComplexMeta) -> String {
        let allowed = complex.attributes.iter().filter(|attribute| attribute.use_ != Use::Prohibited);
        let attributes = allowed.map(|attribute| match &attribute.variant {
            AttributeMetaVariant::Any(_) => "@*".to_owned(),
            AttributeMetaVariant::Type(ty) => outline::attribute(
                &self.local_name(attribute.ident.ns, &attribute.ident.name, attribute.form),
                attribute.use_ == Use::Required,
                attribute.default.as_deref(),
                &self.reference(ty),
            ),
        });
        let content = complex.content.as_ref().map_or(String::new(), |id| match self.group(id) {
            Some(term) => {
                outline::children(particle(complex.min_occurs, complex.max_occurs, term), complex.is_mixed)
            }
            None => self.reference(id),
        });
        outline::complex(attributes.collect(), &content)
    }

    fn group(&self, id: &TypeIdent) -> Option<Term> {
        let (compositor, group) = match self.variant(id) {
            MetaTypeVariant::Sequence(group) => ("sequence", group),
            MetaTypeVariant::Choice(group) => ("choice", group),
            MetaTypeVariant::All(group) => ("all", group),
            _ => return None,
        };
        Some(Term::Group(
            compositor,
            group.elements.iter().filter_map(|member| self.member(member)).collect(),
        ))
    }

    fn member(&self, member: &ElementMeta) -> Option<Particle> {
        let term = match &member.variant {
            ElementMetaVariant::Text => return None,
            ElementMetaVariant::Any { meta } => Term::Leaf(format!("any {:?}", meta.process_contents)),
            ElementMetaVariant::Type { type_, mode: ElementMode::Group } => self.group(type_).unwrap(),
            ElementMetaVariant::Type { type_, .. }
                if type_.type_ == IdentType::Element && type_.name.is_named() =>
            {
                Term::Leaf(self.name(type_.ns, &type_.name))
            }
            ElementMetaVariant::Type { type_, .. } => {
                let name = self.local_name(member.ident.ns, &member.ident.name, member.form);
                Term::Leaf(self.element(&name, member.nillable, type_))
            }
        };
        Some(particle(member.min_occurs, member.max_occurs, term))
    }
}

fn particle(min: usize, max: MaxOccurs, term: Term) -> Particle {
    let max = match max {
        MaxOccurs::Bounded(max) => Some(max),
        MaxOccurs::Unbounded => None,
    };
    Particle { min, max, term }
}
