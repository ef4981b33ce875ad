//! Keeps what values need of a document's prolog: its unparsed entities, and XML 1.1 for control characters.

use std::fmt::Write;

use super::simple_type::unwritable;
use crate::Finding;
use crate::finding::quoted;
use crate::tables::{Builtin, Content, Tables, TypeId, TypeKind, Variety};
use crate::tape::Tape;
use crate::xml::chars::{is_ncname, is_xml_char};
use crate::xml::{ExternalId, Prolog};

impl Prolog {
    /// The part of it without which the values on `tape` might not be written.
    pub(super) fn needed_for(&self, tape: &Tape, tables: &Tables) -> Option<Box<Self>> {
        let mut needed = match !self.entities.is_empty() && uses_entities(tables) {
            true => self.clone(),
            false => Self::default(),
        };
        needed.xml_1_1 = self.xml_1_1 && !tape.strings().chars().all(is_xml_char);
        (needed != Self::default()).then(|| Box::new(needed))
    }

    /// The document type for a root called `root`, or nothing. Fails if a part would become syntax.
    pub(super) fn document_type(&self, root: &str) -> Result<String, Finding> {
        if self.entities.is_empty() {
            return Ok(String::new());
        }
        let mut out = format!("<!DOCTYPE {root} [");
        for (name, id) in &self.notations {
            _ = write!(out, "<!NOTATION {} {}>", checked_name(name)?, spelt(id)?);
        }
        for (name, entity) in &self.entities {
            let (name, notation) = (checked_name(name)?, checked_name(&entity.notation)?);
            _ = write!(out, "<!ENTITY {name} {} NDATA {notation}>", spelt(&entity.id)?);
        }
        Ok(out + "]>")
    }
}

fn refusal(text: &str) -> Finding {
    Finding::error("invalid-value", format!("{} cannot stand in the document type", quoted(text)))
}

fn checked_name(name: &str) -> Result<&str, Finding> {
    if is_ncname(name) { Ok(name) } else { Err(refusal(name)) }
}

fn spelt(id: &ExternalId) -> Result<String, Finding> {
    let mut out = if id.public.is_some() { "PUBLIC" } else { "SYSTEM" }.to_owned();
    for text in id.public.iter().chain(&id.system) {
        let quote = ['"', '\''].into_iter().find(|&quote| !text.contains(quote));
        let quote = quote.filter(|_| unwritable(text).is_none()).ok_or_else(|| refusal(text))?;
        _ = write!(out, " {quote}{text}{quote}");
    }
    Ok(out)
}

/// Whether any of the schema's own components refers to `xs:ENTITY` or `xs:ENTITIES`.
fn uses_entities(tables: &Tables) -> bool {
    let entity = Builtin::Entity.type_id();
    let is_entity = |&ty: &TypeId| {
        ty == entity || tables[ty].simple().is_some_and(|ty| ty.variety == Variety::List(entity))
    };
    let in_type = |kind: &TypeKind| match kind {
        TypeKind::Complex(complex) => matches!(&complex.content, Content::Simple(text) if is_entity(text)),
        TypeKind::Simple(simple) => match &simple.variety {
            Variety::Atomic(builtin) => *builtin == Builtin::Entity,
            Variety::List(item) => is_entity(item),
            Variety::Union(members) => members.iter().any(is_entity),
        },
    };
    let alternatives = tables.elements.iter().flat_map(|element| &element.alternatives);
    tables.elements.iter().any(|element| is_entity(&element.ty))
        || { alternatives }.any(|alternative| is_entity(&alternative.ty))
        || tables.attributes.iter().any(|attribute| is_entity(&attribute.ty))
        || tables.types[Tables::BUILTIN_TYPES..].iter().any(|ty| in_type(&ty.kind))
}

pub(super) fn fits_xml_1_1(text: &str) -> bool {
    !text.contains(['\0', '\u{FFFE}', '\u{FFFF}'])
}

/// `xml` with a reference for each character that XML 1.1 would refuse, or take for a line break.
pub(super) fn escaped_for_xml_1_1(xml: &str) -> String {
    let mut out = String::with_capacity(xml.len());
    for c in xml.chars() {
        match !is_xml_char(c) || matches!(c, '\u{7F}'..='\u{9F}' | '\u{2028}') {
            true => _ = write!(out, "&#{};", u32::from(c)),
            false => out.push(c),
        }
    }
    out
}
