//! Fingerprints, by which two generated files know that they mean the same type.
//!
//! A fingerprint covers all that a type's reader and writer rely on, and no Rust name and no id of
//! the tables. It covers the anonymous types inside, and of a named type inside only its name.

use std::collections::HashMap;
use std::fmt::Write;

use xsdkit_runtime::__private::tables::{Facets, Name, Tables, TypeId, Variety};

use crate::model::{Dispatch, ItemId, Kind, Member, Model, Origin, Source, Ty};

/// What one named item is made of.
pub struct Outline {
    /// The item, and then the anonymous items inside it, each with its fingerprint.
    pub parts: Vec<(ItemId, u64)>,
    /// The named items that those hold.
    pub named: Vec<ItemId>,
}

struct Outliner<'m> {
    model: &'m Model,
    tables: &'m Tables,
    parts: Vec<ItemId>,
    positions: HashMap<ItemId, usize>,
    named: Vec<ItemId>,
    text: String,
}

/// `None` for an alias, and for an item that is known only by what holds it.
pub fn outline(model: &Model, tables: &Tables, item: ItemId) -> Option<Outline> {
    let (parts, positions, named) = (vec![item], HashMap::new(), Vec::new());
    let mut outliner = Outliner { model, tables, parts, positions, named, text: String::new() };
    outliner.text = outliner.identity(item)?;
    let mut next = 0;
    while let Some(&part) = outliner.parts.get(next) {
        outliner.describe(part);
        next += 1;
    }
    let whole = fnv(FNV_START, outliner.text.as_bytes());
    let parts =
        outliner.parts.into_iter().zip(0u32..).map(|(part, at)| (part, fnv(whole, &at.to_le_bytes())));
    Some(Outline { parts: parts.collect(), named: outliner.named })
}

const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a, which is the same on every platform and with every compiler.
fn fnv(start: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(start, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

impl<'m> Outliner<'m> {
    fn name(&self, name: &Name) -> String {
        format!("{{{}}}{}", self.tables[name.namespace], name.local)
    }

    fn identity(&self, item: ItemId) -> Option<String> {
        Some(match (&self.model[item].origin, &self.model[item].kind) {
            (_, Kind::Alias(_)) => return None,
            (Origin::Type(name), _) => format!("type {}", self.name(name)),
            (Origin::Global(name), _) => format!("element {}", self.name(name)),
            (Origin::Substitutes(name), _) => format!("substitutes for {}", self.name(name)),
            // Elements that block different derivations give one type several enums.
            (_, Kind::Choice(Dispatch::Type(declared), variants)) => {
                let declared = self.tables[*declared].name.as_ref().map(|name| self.name(name));
                let variants: Vec<_> = self.by_name(variants).into_iter().map(|(source, _)| source).collect();
                format!("derived from {declared:?}: {variants:?}")
            }
            _ => return None,
        })
    }

    /// The order of these variants is that of the tables, which is not the type's own.
    fn by_name(&self, variants: &'m [Member]) -> Vec<(String, &'m Member)> {
        let mut sorted: Vec<_> =
            variants.iter().map(|variant| (self.source(&variant.source), variant)).collect();
        sorted.sort_by(|a, b| a.0.cmp(&b.0));
        sorted
    }

    fn source(&self, source: &Source) -> String {
        match source {
            Source::Attribute { index, name, default } => {
                format!(
                    "attribute {index} {} {:?}",
                    self.name(name),
                    default.as_ref().map(|preset| &preset.text)
                )
            }
            Source::Element(name) => format!("element {}", self.name(name)),
            Source::Typed(name, is_derived) => format!("type {} {is_derived}", self.name(name)),
            other => format!("{other:?}"),
        }
    }

    fn describe(&mut self, item: ItemId) {
        let item = &self.model[item];
        let (kind, inner) = match &item.kind {
            Kind::Enumeration(ty, _) => (format!("enumeration {}", self.values(*ty)), None),
            Kind::Restriction(ty, inner) => (format!("restriction {}", self.values(*ty)), Some(inner)),
            Kind::Union(ty, _) => (format!("union {}", self.values(*ty)), None),
            Kind::Choice(Dispatch::Alternative(held), _) => (format!("alternatives {held:?}"), None),
            _ => (if item.is_enum() { "enum" } else { "struct" }.to_owned(), None),
        };
        let inner = inner.map(|ty| self.ty(ty));
        _ = writeln!(self.text, "\n{kind} {inner:?}");
        let has_ids = matches!(item.kind, Kind::Choice(Dispatch::Declaration | Dispatch::Type(_), _));
        let members = match has_ids {
            true => self.by_name(item.members()),
            false => item.members().iter().map(|member| (self.source(&member.source), member)).collect(),
        };
        for (source, member) in members {
            let (ty, leaves) = (self.ty(&member.ty), (!has_ids).then_some(&member.selectors));
            _ = writeln!(self.text, "{source} {leaves:?} {:?} {ty}", member.occurs);
        }
    }

    fn values(&self, ty: TypeId) -> String {
        let Some(simple) = self.tables[ty].simple() else { return String::new() };
        let builtin = if let Variety::Atomic(builtin) = simple.variety { builtin.name() } else { "" };
        let facets = Facets { assertions: Vec::new(), ..simple.facets.clone() };
        let assertions = simple.facets.assertions.iter().map(|&id| format!(" {:?}", self.tables[id].text));
        format!("{builtin} {:?} {facets:?}{}", simple.whitespace, assertions.collect::<String>())
    }

    fn ty(&mut self, ty: &Ty) -> String {
        match self.model.resolve(ty) {
            Ty::List(item) => format!("list of {}", self.ty(&item)),
            Ty::Nillable(content) => format!("nillable {}", self.ty(&content)),
            Ty::Item(item) if let Some(identity) = self.identity(item) => {
                self.named.push(item);
                identity
            }
            Ty::Item(item) => {
                let position = self.positions.entry(item).or_insert_with(|| {
                    self.parts.push(item);
                    self.parts.len() - 1
                });
                format!("part {position}")
            }
            plain => format!("{plain:?}"),
        }
    }
}
