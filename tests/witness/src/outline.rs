//! The spelling of a schema that both readings are brought to.
//!
//! There is a line for each global element and named type. Anonymous types are spelt in place.

use std::collections::BTreeSet;
use std::ops::Bound;

pub type Outline = BTreeSet<String>;

pub const XSD: &str = "http://www.w3.org/2001/XMLSchema";

pub fn name(namespace: &str, local: &str) -> String {
    if namespace.is_empty() { local.to_owned() } else { format!("{{{namespace}}}{local}") }
}

#[derive(Debug)]
pub struct Particle {
    pub min: usize,
    pub max: Option<usize>,
    pub term: Term,
}

#[derive(Debug)]
pub enum Term {
    Leaf(String),
    /// With its compositor.
    Group(&'static str, Vec<Particle>),
}

impl Particle {
    fn is_once(&self) -> bool {
        (self.min, self.max) == (1, Some(1))
    }

    /// Without the groups that change nothing, which the two readings nest differently.
    fn simplified(self) -> Self {
        let is_once = self.is_once();
        let Term::Group(compositor, members) = self.term else { return self };
        let mut flat = Vec::new();
        for member in members.into_iter().map(Self::simplified) {
            let is_once = member.is_once();
            match member.term {
                Term::Group(inner, members) if is_once && inner == compositor => flat.extend(members),
                _ => flat.push(member),
            }
        }
        match &flat[..] {
            [_] if is_once => flat.remove(0),
            [only] if only.is_once() => Self { term: flat.remove(0).term, ..self },
            _ => Self { term: Term::Group(compositor, flat), ..self },
        }
    }

    fn spelt(&self) -> String {
        let term = match &self.term {
            Term::Leaf(leaf) => leaf.clone(),
            Term::Group(compositor, members) => {
                format!("{compositor}({})", members.iter().map(Self::spelt).collect::<Vec<_>>().join(", "))
            }
        };
        format!("{term} {}..{}", self.min, self.max.map_or(String::new(), |max| max.to_string()))
    }
}

pub fn element(name: &str, nillable: bool, ty: &str) -> String {
    format!("{name}{}: {ty}", if nillable { " nillable" } else { "" })
}

pub fn attribute(name: &str, required: bool, default: Option<&str>, ty: &str) -> String {
    format!("@{name}{} = {default:?}: {ty}", if required { " required" } else { "" })
}

pub fn children(particle: Particle, mixed: bool) -> String {
    format!("{}{}", if mixed { "mixed " } else { "" }, particle.simplified().spelt())
}

pub fn complex(attributes: BTreeSet<String>, content: &str) -> String {
    format!("[{} | {content}]", Vec::from_iter(attributes).join(", "))
}

pub struct Facets<'a> {
    pub enumeration: BTreeSet<&'a str>,
    pub range: (Bound<&'a str>, Bound<&'a str>),
    pub length: (Option<usize>, Option<usize>),
    pub digits: (Option<usize>, Option<usize>),
    pub patterns: BTreeSet<&'a str>,
}

pub fn simple(variety: &str, facets: &Facets) -> String {
    let Facets { enumeration, range, length, digits, patterns } = facets;
    format!("{variety} {enumeration:?} in {range:?} length {length:?} digits {digits:?} like {patterns:?}")
}
