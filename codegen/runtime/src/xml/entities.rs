//! Character and entity references. External entities are never opened.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;
use quick_xml::escape::resolve_xml_entity;

use super::chars::{is_name, is_ncname, is_xml_char};
use super::prolog::{ExternalId, UnparsedEntity};
use super::syntax;
use crate::Finding;
use crate::finding::quoted;
use crate::options::limit_reached;

pub(super) const UNDECLARED: &str = "undeclared-entity";
/// How deep entities may refer to entities.
pub(super) const DEEPEST: usize = 40;
/// How many references to undeclared entities are reported in one tag or stretch of text.
pub(super) const MOST_REMARKS: usize = 100;

/// What the document type leaves open about an entity that it does not declare.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Undeclared {
    /// It has no parameter entity and no external part, or the document stands alone.
    Malformed,
    /// It was read whole, but with parameter entities XML makes this a matter of validity.
    Invalid,
    /// A part that was not opened may declare it.
    Unknown,
}

pub(super) enum Entity {
    Internal(Arc<str>),
    External,
    Unparsed(Box<UnparsedEntity>),
}

pub(super) enum Replacement {
    Character(char),
    Text(Arc<str>),
}

pub(super) struct Entities {
    pub general: HashMap<String, Entity>,
    pub notations: HashMap<String, ExternalId>,
    pub xml_1_1: bool,
    pub undeclared: Undeclared,
    /// Findings that do not stop the reading, and are still to be placed.
    pub remarks: Vec<Finding>,
    expanded: usize,
    limit: usize,
}

impl Entities {
    pub fn new(limit: usize) -> Self {
        let (general, notations, remarks) = Default::default();
        Self {
            general,
            notations,
            xml_1_1: false,
            undeclared: Undeclared::Malformed,
            remarks,
            expanded: 0,
            limit,
        }
    }

    pub fn remark(&mut self, finding: Finding) {
        if self.remarks.len() < MOST_REMARKS {
            self.remarks.push(finding);
        }
    }

    /// Counts `bytes` that the document does not spell out.
    pub fn charge(&mut self, bytes: usize) -> Result<(), Finding> {
        self.expanded = self.expanded.saturating_add(bytes);
        match self.expanded > self.limit {
            true => Err(limit_reached("the expansion of entities", "entity_expansion", self.limit)),
            false => Ok(()),
        }
    }

    /// The character of `&#digits;`.
    pub fn character(&self, digits: &str) -> Result<char, Finding> {
        let (number, radix) = digits.strip_prefix('x').map_or((digits, 10), |hex| (hex, 16));
        u32::from_str_radix(number, radix)
            .ok()
            .and_then(char::from_u32)
            .filter(|&c| {
                !number.starts_with('+') && (is_xml_char(c) || (self.xml_1_1 && ('\u{1}'..' ').contains(&c)))
            })
            .ok_or_else(|| {
                syntax(format!("{} is not a character that XML can hold", quoted(&format!("&#{digits};"))))
            })
    }

    /// What `&name;` stands for, when met inside `depth` other entities.
    pub fn resolve(&mut self, name: &str, depth: usize) -> Result<Replacement, Finding> {
        if let Some(digits) = name.strip_prefix('#') {
            return self.character(digits).map(Replacement::Character);
        }
        if let Some(c) = resolve_xml_entity(name).and_then(|text| text.chars().next()) {
            return Ok(Replacement::Character(c));
        }
        let entity = quoted(name);
        match self.general.get(name) {
            Some(Entity::Internal(_)) if depth >= DEEPEST => Err(syntax(format!(
                "the entity {entity} refers to itself, or lies more than {DEEPEST} entities deep"
            ))),
            Some(Entity::Internal(text)) => {
                let text = Arc::clone(text);
                self.charge(text.len()).map(|()| Replacement::Text(text))
            }
            Some(Entity::External | Entity::Unparsed(_)) => Err(syntax(format!(
                "the entity {entity} is external, and external entities are never opened"
            ))
            .with_help("put its text in the document")),
            None => {
                check_name(name)?;
                self.pass_over(&entity).map(|()| Replacement::Text(Arc::default()))
            }
        }
    }

    fn pass_over(&mut self, entity: &str) -> Result<(), Finding> {
        let help = "write the character itself, or its number, as in &#160;";
        let message = format!("the entity {entity} is not declared in the document");
        let finding = match self.undeclared {
            Undeclared::Malformed => return Err(syntax(message).with_help(help)),
            Undeclared::Invalid => Finding::warning(UNDECLARED, message + ", and is left out"),
            // It probably has a text, without which the document can be neither judged nor kept.
            Undeclared::Unknown => {
                Finding::error(UNDECLARED, message + ", and external DTDs are never opened")
            }
        };
        self.remark(finding.with_help(help));
        Ok(())
    }

    /// Appends an attribute's value, with references replaced and white space made spaces.
    pub fn normalize(&mut self, mut raw: &str, depth: usize, out: &mut String) -> Result<(), Finding> {
        while let Some(at) = raw.find(['&', '<', '\t', '\n', '\r']) {
            out.push_str(&raw[..at]);
            let special = raw.as_bytes()[at];
            raw = &raw[at + 1..];
            match special {
                b'<' => return Err(syntax("an entity in an attribute's value cannot hold \"<\"")),
                b'&' => {
                    let (name, rest) = raw.split_once(';').ok_or_else(bare_ampersand)?;
                    raw = rest;
                    match self.resolve(name, depth)? {
                        Replacement::Character(c) => out.push(c),
                        Replacement::Text(text) => self.normalize(&text, depth + 1, out)?,
                    }
                }
                _ => out.push(' '),
            }
        }
        out.push_str(raw);
        Ok(())
    }

    /// The replacement text of an entity declared as `literal`.
    pub fn replacement<'a>(&self, literal: &'a str) -> Result<Cow<'a, str>, Finding> {
        if literal.contains('%') {
            return Err(syntax("an entity's value cannot hold \"%\" here").with_help("write &#37;"));
        }
        let mut parts = literal.split('&');
        let mut text = Cow::Borrowed(parts.next().unwrap_or_default());
        for part in parts {
            let (name, rest) = part.split_once(';').ok_or_else(bare_ampersand)?;
            let text = text.to_mut();
            match name.strip_prefix('#') {
                Some(digits) => text.push(self.character(digits)?),
                None => check_name(name).map(|()| text.extend(["&", name, ";"]))?,
            }
            text.push_str(rest);
        }
        Ok(text)
    }
}

fn check_name(name: &str) -> Result<(), Finding> {
    match (is_ncname(name), is_name(name)) {
        (true, _) => Ok(()),
        (false, true) => Err(colon_in_name(name)),
        (false, false) => Err(bare_ampersand()),
    }
}

pub(super) fn colon_in_name(name: &str) -> Finding {
    syntax(format!("{} has a colon, which the name of an entity or a notation cannot", quoted(name)))
}

pub(super) fn bare_ampersand() -> Finding {
    syntax("\"&\" does not start a reference").with_help("write &amp; for an ampersand")
}
