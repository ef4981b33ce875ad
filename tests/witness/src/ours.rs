//! The outline of our tables.

use std::ops::Bound;
use std::path::Path;

use xsdkit_runtime::__private::tables::{self, *};
use xsdkit_schema::Loader;

use crate::outline::{self, Outline, XSD};

pub fn outline(path: &Path) -> Outline {
    let schema = Loader::new().schema(path).load().unwrap();
    let ours = Ours(schema.tables());
    let elements = ours
        .0
        .elements
        .iter()
        .filter(|element| element.global)
        .map(|element| format!("element {}", ours.element(element)));
    let types = ours.0.types.iter().filter_map(|ty| {
        let name = ty.name.as_ref().filter(|name| ours.0[name.namespace] != XSD)?;
        Some(format!("type {}: {}", ours.name(name), ours.definition(ty)))
    });
    elements.chain(types).collect()
}

struct Ours<'a>(&'a Tables);

impl Ours<'_> {
    fn name(&self, name: &Name) -> String {
        outline::name(&self.0[name.namespace], &name.local)
    }

    fn element(&self, element: &Element) -> String {
        outline::element(&self.name(&element.name), element.nillable, &self.reference(element.ty))
    }

    fn reference(&self, ty: TypeId) -> String {
        self.0[ty].name.as_ref().map_or_else(|| self.definition(&self.0[ty]), |name| self.name(name))
    }

    fn definition(&self, ty: &Type) -> String {
        match &ty.kind {
            TypeKind::Simple(simple) => self.simple(simple),
            TypeKind::Complex(complex) => self.complex(complex),
        }
    }

    fn simple(&self, simple: &SimpleType) -> String {
        fn bound(bound: &Option<tables::Bound>) -> Bound<&str> {
            match bound {
                Some(bound) if bound.inclusive => Bound::Included(&bound.value),
                Some(bound) => Bound::Excluded(&bound.value),
                None => Bound::Unbounded,
            }
        }
        let variety = match &simple.variety {
            Variety::Atomic(_) => "atomic".to_owned(),
            Variety::List(item) => format!("list of {}", self.reference(*item)),
            Variety::Union(members) => {
                format!(
                    "union of {}",
                    members.iter().map(|ty| self.reference(*ty)).collect::<Vec<_>>().join(" and ")
                )
            }
        };
        let (facets, size) = (&simple.facets, |number: Option<u64>| number.map(|number| number as usize));
        let facets = outline::Facets {
            enumeration: facets.enumeration.iter().map(|literal| literal.text.as_str()).collect(),
            range: (bound(&facets.min), bound(&facets.max)),
            length: (size(facets.length.or(facets.min_length)), size(facets.length.or(facets.max_length))),
            digits: (size(facets.total_digits), size(facets.fraction_digits)),
            patterns: facets.patterns.iter().flatten().map(String::as_str).collect(),
        };
        outline::simple(&variety, &facets)
    }

    fn complex(&self, complex: &ComplexType) -> String {
        let attributes = complex.attributes.iter().map(|used| {
            let attribute = &self.0[used.attribute];
            let default =
                used.preset.as_ref().filter(|preset| !preset.fixed).map(|preset| &*preset.value.text);
            outline::attribute(
                &self.name(&attribute.name),
                used.required,
                default,
                &self.reference(attribute.ty),
            )
        });
        let content = match complex.content {
            Content::Empty => String::new(),
            Content::Simple(ty) => self.reference(ty),
            Content::Elements { particle, mixed } => outline::children(self.particle(&particle), mixed),
        };
        outline::complex(attributes.chain(complex.any_attribute.map(|_| "@*".into())).collect(), &content)
    }

    fn particle(&self, particle: &Particle) -> outline::Particle {
        let term = match particle.term {
            Term::Element(id) if self.0[id].global => outline::Term::Leaf(self.name(&self.0[id].name)),
            Term::Element(id) => outline::Term::Leaf(self.element(&self.0[id])),
            Term::Wildcard(id) => outline::Term::Leaf(format!("any {:?}", self.0[id].process)),
            Term::Group(id) => {
                let compositor = match self.0[id].compositor {
                    Compositor::Sequence => "sequence",
                    Compositor::Choice => "choice",
                    Compositor::All => "all",
                };
                outline::Term::Group(
                    compositor,
                    self.0[id].particles.iter().map(|p| self.particle(p)).collect(),
                )
            }
        };
        outline::Particle { min: particle.min as usize, max: particle.max.map(|max| max as usize), term }
    }
}
