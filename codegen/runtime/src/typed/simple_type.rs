//! Checks values against one simple type of an embedded schema, outside any document.

use std::fmt::Display;

use serde::Serializer;
use serde::de::{Deserialize, Deserializer, Error};

use super::embedded::Embedded;
use super::prefixes::is_free_prefix;
use super::prolog::fits_xml_1_1;
use super::simple::{Qualifier, Simple, plain_text, spell};
use crate::Finding;
use crate::datatypes::QName;
use crate::finding::quoted;
use crate::tables::{Builtin, Literal, Tables, TypeId, Variety};
use crate::value::{Checker, Context};
use crate::xml::chars::is_xml_char;

/// A generated type that stands for one simple type.
pub trait Checked: Simple + Sized {
    const TYPE: SimpleType;
}

/// A simple type of an embedded schema.
#[derive(Clone, Copy)]
pub struct SimpleType {
    schema: &'static Embedded,
    id: TypeId,
}

/// Whether a value of `ty` can depend on the prefixes in force.
pub fn holds_qname(tables: &Tables, ty: TypeId) -> bool {
    let (mut pending, mut seen) = (Vec::new(), foldhash::HashSet::default());
    let mut next = tables.text_type(ty);
    while let Some(ty) = next {
        match tables[ty].simple().map(|simple| &simple.variety) {
            Some(Variety::Atomic(Builtin::QName | Builtin::Notation)) => return true,
            Some(Variety::List(item)) => pending.push(*item),
            Some(Variety::Union(members)) => pending.extend(members.iter().filter(|id| seen.insert(**id))),
            Some(Variety::Atomic(_)) | None => {}
        }
        next = pending.pop();
    }
    false
}

/// The finding for a character that no XML 1.0 document can hold.
pub(super) fn unwritable(text: &str) -> Option<Finding> {
    let character = u32::from(text.chars().find(|&c| !is_xml_char(c))?);
    let message = format!("{} holds U+{character:04X}, which XML cannot", quoted(text));
    Some(Finding::error("invalid-value", message).with_help("remove or replace that character"))
}

/// Collects the bindings that a value needs.
impl Qualifier for Literal {
    fn qualify(&mut self, name: &QName, out: &mut String) {
        let prefix = match (name.namespace(), name.prefix()) {
            ("", _) => return,
            (crate::XML_NAMESPACE, _) => "xml".to_owned(),
            (namespace, hint) => {
                let usable = |prefix: &str| self.namespace(prefix).is_none_or(|bound| bound == namespace);
                let made_up = (self.bindings.len() + 1..).map(|n| format!("ns{n}"));
                let hint = is_free_prefix(hint).then(|| hint.to_owned());
                let prefix = hint.into_iter().chain(made_up).find(|p| usable(p)).unwrap_or_default();
                if self.namespace(&prefix).is_none() {
                    self.bindings.push((prefix.clone(), namespace.to_owned()));
                }
                prefix
            }
        };
        out.push_str(&prefix);
        out.push(':');
    }
}

fn to_literal(value: &dyn Simple) -> Result<Literal, Finding> {
    let (mut literal, mut text) = (Literal::default(), String::new());
    spell(value, &mut text, Some(&mut literal)).map_err(|fault| Finding::error("invalid-value", fault))?;
    Ok(Literal { text, ..literal })
}

fn serde_error<E: Error>(finding: Finding) -> E {
    match finding.help() {
        Some(help) => E::custom(format_args!("{} ({help})", finding.message())),
        None => E::custom(finding.message()),
    }
}

pub fn serialize_text<S: Serializer>(value: &dyn Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

pub fn deserialize_text<'de, T: Checked, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::TYPE.parse(&String::deserialize(from)?).map_err(serde_error)
}

impl SimpleType {
    pub const fn new(schema: &'static Embedded, id: u32) -> Self {
        Self { schema, id: TypeId(id) }
    }

    fn checker(self) -> &'static Checker {
        self.schema.schema().checker(self.id)
    }

    fn read_checked<T: Simple>(self, text: &str, scope: &dyn Context) -> Result<T, Finding> {
        // XSD 1.1 has the characters of XML 1.1, which the writer refuses in any other document.
        let is_in_xml_1_1 = || self.schema.tables().version.has_1_1() && fits_xml_1_1(text);
        if let Some(finding) = unwritable(text).filter(|_| !is_in_xml_1_1()) {
            return Err(finding);
        }
        let mut scratch = String::new();
        let text = self.checker().normalize(text, &mut scratch);
        self.checker().check(text, scope)?;
        let unfit = || Finding::error("unfit-value", format!("{} does not fit its Rust type", quoted(text)));
        T::read(text, scope).ok_or_else(unfit)
    }

    /// `value` with its white space normalised, if it is valid.
    pub fn check<T: Simple>(self, value: &T) -> Result<T, Finding> {
        let literal = to_literal(value)?;
        self.read_checked(&literal.text, &literal)
    }

    /// The value that `text` spells, with any `QName` as `{namespace}local`.
    pub fn parse<T: Simple>(self, text: &str) -> Result<T, Finding> {
        if text.contains('{') && holds_qname(self.schema.tables(), self.id) {
            let literal = with_prefixes(text);
            // A string member of a union would take the prefixed text for its own.
            if let Ok(value) = self.read_checked::<T>(&literal.text, &literal)
                && plain_text(&value).split_ascii_whitespace().eq(text.split_ascii_whitespace())
            {
                return Ok(value);
            }
        }
        self.read_checked(text, &Literal::default())
    }

    pub fn deserialize_checked<'de, T, D>(self, from: D) -> Result<T, D::Error>
    where
        T: Simple + Deserialize<'de>,
        D: Deserializer<'de>,
    {
        self.check(&T::deserialize(from)?).map_err(serde_error)
    }

    /// `value`, or else the default that the schema spells as `default`.
    pub fn or_default<T: Simple + Clone>(self, value: &Option<T>, default: &str) -> T {
        // An assertion on the date of today may have ceased to hold since the schema was checked.
        let read = || self.parse(default).ok().or_else(|| self.read(default, &Literal::default()));
        value.clone().or_else(read).expect("a checked schema has valid defaults")
    }

    /// As [`Self::or_default`], for a type that may be unable to hold the default.
    pub fn try_or_default<T: Simple + Clone>(self, value: &Option<T>, default: &str) -> Result<T, Finding> {
        value.clone().map_or_else(|| self.parse(default), Ok)
    }

    /// Appends bytes that are the same for equal values.
    pub(super) fn key(self, value: &dyn Simple, out: &mut Vec<u8>) -> Option<()> {
        self.literal_key(&to_literal(value).ok()?, out)
    }

    /// As [`Self::key`], for a text in the form that [`Self::parse`] takes.
    pub(super) fn text_key(self, text: &str, out: &mut Vec<u8>) -> Option<()> {
        match holds_qname(self.schema.tables(), self.id) {
            true => self.literal_key(&with_prefixes(text), out),
            false => self.literal_key(&Literal { text: text.to_owned(), bindings: Vec::new() }, out),
        }
    }

    fn literal_key(self, literal: &Literal, out: &mut Vec<u8>) -> Option<()> {
        let mut scratch = String::new();
        let text = self.checker().normalize(&literal.text, &mut scratch);
        self.checker().accepts(text, literal).then(|| self.checker().key(text, literal, out))
    }

    /// The one of `all` that `text` spells, in the schema's way or any other: `01` is `1`.
    #[inline]
    pub fn variant<T: Copy>(self, text: &str, all: &[T], as_str: impl Fn(T) -> &'static str) -> Option<T> {
        let spelt_alike = all.iter().find(|&&variant| as_str(variant) == text);
        spelt_alike.copied().or_else(|| {
            let key = self.key_of(text)?;
            all.iter().copied().find(|&variant| self.key_of(as_str(variant)).as_ref() == Some(&key))
        })
    }

    fn key_of(self, text: &str) -> Option<Vec<u8>> {
        let mut key = Vec::new();
        self.text_key(text, &mut key).map(|()| key)
    }

    /// Which member of this union `text` is a value of, and that member.
    pub fn member(self, text: &str, scope: &dyn Context) -> Option<(usize, Self)> {
        let Variety::Union(members) = &self.schema.tables()[self.id].simple()?.variety else { return None };
        let index = self.checker().member(text, scope)?;
        Some((index, Self { id: *members.get(index)?, ..self }))
    }

    /// Reads a valid `text` whose white space may not be normalised for this type yet.
    pub fn read<T: Simple>(self, text: &str, scope: &dyn Context) -> Option<T> {
        T::read(self.checker().normalize(text, &mut String::new()), scope)
    }
}

/// `text` with a prefix in the place of each `{namespace}`.
fn with_prefixes(text: &str) -> Literal {
    let (mut literal, mut spelt) = (Literal::default(), String::new());
    for (index, token) in text.split_ascii_whitespace().enumerate() {
        if index > 0 {
            spelt.push(' ');
        }
        match token.parse::<QName>() {
            Ok(name) => {
                literal.qualify(&name, &mut spelt);
                spelt.push_str(name.local_name());
            }
            Err(_) => spelt.push_str(token),
        }
    }
    Literal { text: spelt, ..literal }
}
