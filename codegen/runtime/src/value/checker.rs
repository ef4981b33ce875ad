//! Checks text against one simple type.

use std::cmp::Ordering;

use foldhash::HashSet;

#[cfg(feature = "xpath")]
use super::assertions::Assertions;
use super::atom::{Atom, END, push_text, resolve};
use super::pattern::Pattern;
use super::shortcut::Shortcut;
use super::whitespace::items;
use super::{Builtin, Context, normalize};
use crate::options::limit_reached;
use crate::tables::{Facets, Tables, Timezone, TypeId, Variety, Whitespace, XsdVersion};
use crate::{Finding, Limits};

/// The first byte of a list's key, and of the key of a text that is no value. An atom's is its primitive type.
const LIST_TAG: u8 = 0xFE;
const INVALID_TAG: u8 = 0xFD;

/// What a name in a document does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdRole {
    /// It is an `xs:ID`.
    Id,
    /// It is an `xs:IDREF`.
    Reference,
    /// It is an `xs:ENTITY`. Only XSD 1.1 asks.
    Entity,
}

/// A simple type, ready to check values.
#[derive(Clone, Debug)]
pub struct Checker {
    shortcut: Shortcut,
    whitespace: Whitespace,
    pub(super) version: XsdVersion,
    has_ids: bool,
    /// Set where the key of a value is just this tag and its text.
    text_tag: Option<u8>,
    pub(super) form: Form,
    pub(super) facets: Facets,
    /// One for each entry of `facets.patterns`.
    patterns: Vec<Pattern>,
    /// The keys of `facets.enumeration`.
    enumerated: HashSet<Box<[u8]>>,
    #[cfg(feature = "xpath")]
    pub(super) assertions: Option<std::sync::Arc<Assertions>>,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Atomic {
        builtin: Builtin,
        primitive: Builtin,
    },
    List(Box<Checker>),
    Union(Vec<Checker>),
    /// Unions nest too deep or too wide, or the type needs XPath and this build has none.
    PastLimit(Finding),
}

/// Why a text is not a value.
pub(super) enum Fault<'a> {
    Spelling,
    UnboundPrefix,
    BareNotation,
    NotEnumerated,
    Length(usize),
    Range,
    Timezone,
    TotalDigits(u64),
    FractionDigits(u64),
    Pattern(&'a [String]),
    Item(&'a Checker, usize),
    #[cfg(feature = "xpath")]
    Assertion(&'a Assertions, usize),
    Limit(Finding),
}

struct Builder<'a> {
    tables: &'a Tables,
    limits: &'a Limits,
    /// How many more members may be expanded. Unions that share members can double at each level.
    members_left: usize,
}

impl Builder<'_> {
    fn build(&mut self, ty: TypeId, depth: usize) -> Checker {
        let tables = self.tables;
        let ty = tables.text_type(ty).unwrap_or(TypeId::ANY_SIMPLE);
        let Some(simple) = tables[ty].simple() else { return self.build(TypeId::ANY_SIMPLE, depth) };
        let (form, whitespace) = match &simple.variety {
            #[cfg(not(feature = "xpath"))]
            _ if !simple.facets.assertions.is_empty() => {
                (Form::PastLimit(crate::options::xpath_left_out()), simple.whitespace)
            }
            Variety::Atomic(builtin) => {
                (Form::Atomic { builtin: *builtin, primitive: builtin.primitive() }, simple.whitespace)
            }
            _ if depth >= self.limits.depth || self.members_left == 0 => {
                let finding = limit_reached("the nesting of union types", "depth", self.limits.depth);
                (Form::PastLimit(finding), Whitespace::Preserve)
            }
            Variety::List(item) => (Form::List(Box::new(self.build(*item, depth + 1))), Whitespace::Collapse),
            Variety::Union(members) => {
                self.members_left = self.members_left.saturating_sub(members.len());
                let members: Vec<_> = members.iter().map(|member| self.build(*member, depth + 1)).collect();
                let shared = members.iter().map(|member| member.whitespace).min();
                (Form::Union(members), shared.unwrap_or(Whitespace::Preserve))
            }
        };
        Checker::assemble(form, whitespace, &simple.facets, tables, self.limits)
    }
}

impl Checker {
    /// The checker of a simple type, or of the text of a complex type.
    pub fn new(tables: &Tables, ty: TypeId, limits: &Limits) -> Self {
        Builder { tables, limits, members_left: 4096 + 2 * tables.types.len() }.build(ty, 0)
    }

    fn assemble(
        form: Form,
        whitespace: Whitespace,
        facets: &Facets,
        tables: &Tables,
        limits: &Limits,
    ) -> Self {
        let has_ids = match &form {
            Form::Atomic { builtin, .. } => {
                matches!(builtin, Builtin::Id | Builtin::IdRef)
                    || (*builtin == Builtin::Entity && tables.version.has_1_1())
            }
            Form::List(item) => item.has_ids,
            Form::Union(members) => members.iter().any(|member| member.has_ids),
            Form::PastLimit(_) => false,
        };
        let text_tag = match form {
            Form::Atomic {
                primitive: Builtin::String | Builtin::AnySimpleType | Builtin::AnyAtomicType,
                ..
            } => Some(Builtin::String as u8),
            _ => None,
        };
        let mut checker = Self {
            shortcut: Shortcut::None,
            whitespace,
            version: tables.version,
            has_ids,
            text_tag,
            form,
            facets: facets.clone(),
            patterns: facets.patterns.iter().map(|step| Pattern::new(step, limits)).collect(),
            enumerated: HashSet::default(),
            #[cfg(feature = "xpath")]
            assertions: (!facets.assertions.is_empty())
                .then(|| Assertions::new(tables, &facets.assertions, limits).into()),
        };
        let mut scratch = String::new();
        let keys = facets.enumeration.iter().map(|literal| {
            let mut key = Vec::new();
            checker.key(checker.normalize(&literal.text, &mut scratch), literal, &mut key);
            key.into()
        });
        checker.enumerated = keys.collect();
        checker.shortcut = checker.find_shortcut();
        checker
    }

    /// Treats white space as the type says. A union goes only as far as all its members agree.
    #[inline]
    pub fn normalize<'a>(&self, raw: &'a str, scratch: &'a mut String) -> &'a str {
        normalize(self.whitespace, raw, scratch)
    }

    /// Says why a normalised text is not a value of the type.
    #[inline]
    pub fn check(&self, normalized: &str, context: &dyn Context) -> Result<(), Finding> {
        if self.shortcut.passes(normalized) {
            return Ok(());
        }
        self.examine(normalized, context).map(drop).map_err(|fault| self.explain(&fault, normalized, context))
    }

    /// Whether a normalised text is a value of the type.
    #[inline]
    pub fn accepts(&self, normalized: &str, context: &dyn Context) -> bool {
        self.shortcut.passes(normalized) || self.examine(normalized, context).is_ok()
    }

    /// Checks a text that may need more normalising, and gives the atomic or list type that it has.
    fn admit(&self, raw: &str, context: &dyn Context) -> Result<&Self, Fault<'_>> {
        let mut scratch = String::new();
        let text = self.normalize(raw, &mut scratch);
        if self.shortcut.passes(text) { Ok(self) } else { self.examine(text, context) }
    }

    /// The full check. It gives the atomic or list type that the value has.
    pub(super) fn examine(&self, text: &str, context: &dyn Context) -> Result<&Self, Fault<'_>> {
        let mut scratch = String::new();
        let (actual, text) = match &self.form {
            Form::Atomic { builtin, .. } => {
                self.examine_atom(*builtin, text, context)?;
                (self, text)
            }
            Form::List(item) => {
                let mut count = 0;
                for word in items(text) {
                    item.admit(word, context).map_err(|fault| match fault {
                        Fault::Limit(_) => fault,
                        _ => Fault::Item(item, count),
                    })?;
                    count += 1;
                }
                self.examine_length(count)?;
                (self, text)
            }
            Form::Union(members) => {
                let (_, actual) = first_member(members, text, context)?;
                (actual, actual.normalize(text, &mut scratch))
            }
            Form::PastLimit(finding) => return Err(Fault::Limit(finding.clone())),
        };
        if !self.enumerated.is_empty() {
            let mut key = Vec::new();
            actual.key(text, context, &mut key);
            if !self.enumerated.contains(key.as_slice()) {
                return Err(Fault::NotEnumerated);
            }
        }
        for (pattern, sources) in self.patterns.iter().zip(&self.facets.patterns) {
            if !pattern.matches(text).map_err(|finding| Fault::Limit(finding.clone()))? {
                return Err(Fault::Pattern(sources));
            }
        }
        #[cfg(feature = "xpath")]
        if let Some(assertions) = &self.assertions {
            assertions.examine(actual, text, context)?;
        }
        Ok(actual)
    }

    fn examine_atom(&self, builtin: Builtin, text: &str, context: &dyn Context) -> Result<(), Fault<'_>> {
        let facets = &self.facets;
        let atom = Atom::read(builtin, text, self.version).ok_or(Fault::Spelling)?;
        for (bound, side) in [(&facets.min, Ordering::Greater), (&facets.max, Ordering::Less)] {
            if let Some(bound) = bound {
                let order = Atom::read(builtin.primitive(), bound.value.trim(), self.version)
                    .and_then(|end| atom.compare(&end));
                if !order.is_some_and(|order| order == side || order.is_eq() && bound.inclusive) {
                    return Err(Fault::Range);
                }
            }
        }
        match atom {
            Atom::Name { prefix, .. } if resolve(prefix, context).is_none() => Err(Fault::UnboundPrefix),
            Atom::Name { .. } if builtin == Builtin::Notation && self.is_bare_notation(context) => {
                Err(Fault::BareNotation)
            }
            Atom::Text(name) if builtin == Builtin::Entity && !context.is_unparsed_entity(name) => {
                Err(Fault::Spelling)
            }
            Atom::Moment(moment) => match (facets.timezone, moment.has_zone()) {
                (Timezone::Required, false) | (Timezone::Prohibited, true) => Err(Fault::Timezone),
                _ => Ok(()),
            },
            Atom::Decimal(digits) => {
                let (whole, fraction) = (digits.whole.len() as u64, digits.fraction.len() as u64);
                match (facets.total_digits, facets.fraction_digits) {
                    (Some(most), _) if whole + fraction > most => Err(Fault::TotalDigits(most)),
                    (_, Some(most)) if fraction > most => Err(Fault::FractionDigits(most)),
                    _ => Ok(()),
                }
            }
            _ if facets.length.or(facets.min_length).or(facets.max_length).is_none() => Ok(()),
            _ => atom.length().map_or(Ok(()), |length| self.examine_length(length)),
        }
    }

    /// In XSD 1.1 a schema may use `xs:NOTATION` without an enumeration, but no value of a document is valid.
    fn is_bare_notation(&self, context: &dyn Context) -> bool {
        self.version.has_1_1() && self.facets.enumeration.is_empty() && !context.is_schema()
    }

    fn examine_length(&self, length: usize) -> Result<(), Fault<'_>> {
        let (facets, found) = (&self.facets, length as u64);
        let allowed = facets.min_length.unwrap_or(0)..=facets.max_length.unwrap_or(u64::MAX);
        match allowed.contains(&found) && facets.length.is_none_or(|exact| exact == found) {
            true => Ok(()),
            false => Err(Fault::Length(length)),
        }
    }

    /// Appends bytes that are equal exactly when two valid values, of any types, are equal.
    /// No key is the start of another, so the keys of several fields can be joined.
    #[inline]
    pub fn key(&self, normalized: &str, context: &dyn Context, out: &mut Vec<u8>) {
        match self.text_tag {
            Some(tag) => {
                out.push(tag);
                push_text(out, normalized);
            }
            None => self.parsed_key(normalized, context, out),
        }
    }

    fn parsed_key(&self, text: &str, context: &dyn Context, out: &mut Vec<u8>) {
        match &self.form {
            Form::Atomic { primitive, .. } if let Some(atom) = Atom::read(*primitive, text, self.version) => {
                out.push(*primitive as u8);
                atom.key(context, out);
            }
            // In XSD 1.1 a list of one item equals that item.
            Form::List(item) if self.version.has_1_1() && items(text).count() == 1 => {
                item.key(text, context, out)
            }
            Form::List(item) => {
                out.push(LIST_TAG);
                items(text).for_each(|word| item.key(word, context, out));
                out.push(END);
            }
            Form::Union(members) if let Ok((_, actual)) = first_member(members, text, context) => {
                actual.key(actual.normalize(text, &mut String::new()), context, out);
            }
            _ => {
                out.push(INVALID_TAG);
                push_text(out, text);
            }
        }
    }

    /// Whether a value can hold a name that has an [`IdRole`].
    #[inline]
    pub fn has_ids(&self) -> bool {
        self.has_ids
    }

    /// Visits each such name in a valid value.
    pub fn ids(&self, normalized: &str, context: &dyn Context, visit: &mut dyn FnMut(IdRole, &str)) {
        match &self.form {
            Form::Atomic { builtin: Builtin::Id, .. } => visit(IdRole::Id, normalized),
            Form::Atomic { builtin: Builtin::IdRef, .. } => visit(IdRole::Reference, normalized),
            Form::Atomic { builtin: Builtin::Entity, .. } if self.has_ids => {
                visit(IdRole::Entity, normalized)
            }
            Form::List(item) => items(normalized).for_each(|word| item.ids(word, context, visit)),
            Form::Union(members) if let Ok((_, actual)) = first_member(members, normalized, context) => {
                actual.ids(actual.normalize(normalized, &mut String::new()), context, visit);
            }
            _ => {}
        }
    }

    /// Which of a union's own members a value belongs to: the first that accepts it.
    pub fn member(&self, normalized: &str, context: &dyn Context) -> Option<usize> {
        let Form::Union(members) = &self.form else { return None };
        first_member(members, normalized, context).ok().map(|(index, _)| index)
    }
}

/// The index of the first member that accepts `text`, and the atomic or list type that did so.
pub(super) fn first_member<'a>(
    members: &'a [Checker],
    text: &str,
    context: &dyn Context,
) -> Result<(usize, &'a Checker), Fault<'a>> {
    for (index, member) in members.iter().enumerate() {
        match member.admit(text, context) {
            Ok(actual) => return Ok((index, actual)),
            Err(limit @ Fault::Limit(_)) => return Err(limit),
            Err(_) => {}
        }
    }
    Err(Fault::Spelling)
}
