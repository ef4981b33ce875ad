//! Types that hold a type of `jiff`, `chrono` or `rust_decimal`.
//!
//! The JSON of those crates rounds, drops zones and has forms of its own. So serde is led through
//! the runtime's datatypes, and the JSON is the same whichever type a field has.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse_quote;

use super::decorations::attributes_of;
use super::{Emitter, ident};
use crate::model::{Item, Kind, Member, Occurs, Ty};

/// The runtime re-exports the crates, so that the user's own need not depend on them.
pub(super) fn path(path: &str) -> TokenStream {
    format!("xs::{}", path.replace('<', "<xs::")).parse().expect("the paths are our own")
}

fn is_foreign(resolved: &Ty) -> bool {
    match resolved {
        Ty::List(inner) | Ty::Nillable(inner) => is_foreign(inner),
        other => matches!(other, Ty::Foreign(_)),
    }
}

impl Emitter<'_> {
    /// A union is left out, as its JSON is its text in any case.
    pub(super) fn holds_foreign(&self, item: &Item) -> bool {
        let holds = |ty| is_foreign(&self.model.resolve(ty));
        match &item.kind {
            Kind::Restriction(_, inner) => holds(inner),
            _ => item.has_json_keys() && item.members().iter().any(|member| holds(&member.ty)),
        }
    }

    /// `code`, which starts with the definition of `item`, with `Serialize` and `Deserialize`.
    pub(super) fn with_serde_as_text(&self, item: &Item, code: TokenStream) -> TokenStream {
        if let Kind::Restriction(..) = item.kind {
            let name = ident(item.identifier());
            return quote!(#code xsd::impl_serde_as_text!(#name););
        }
        let mut file = syn::parse2(code).expect("generated items are valid Rust");
        let (own, members) = attributes_of(&mut file);
        own.push(parse_quote!(#[derive(xsd::Serialize, xsd::Deserialize)]));
        own.push(parse_quote!(#[serde(crate = "xsd::serde", deny_unknown_fields)]));
        for (attributes, member) in members.into_iter().zip(item.members()) {
            let key = &member.key;
            let with = is_foreign(&self.model.resolve(&member.ty)).then(|| quote!(, with = "xsd::as_text"));
            let is_empty = emptiness(member).filter(|_| !item.is_enum());
            let skip = is_empty.map(|is_empty| quote!(, default, skip_serializing_if = #is_empty));
            attributes.push(parse_quote!(#[serde(rename = #key #with #skip)]));
        }
        file.into_token_stream()
    }
}

/// The function that says when `field` is left out.
fn emptiness(field: &Member) -> Option<String> {
    match (field.occurs, &field.ty) {
        (Occurs::Optional, _) => Some("Option::is_none".to_owned()),
        (Occurs::Many { .. }, _) => Some("Vec::is_empty".to_owned()),
        _ if field.is_required() => None,
        (Occurs::One, Ty::Runtime(ty)) => Some(format!("xsd::{ty}::is_empty")),
        (Occurs::One, _) => Some("String::is_empty".to_owned()),
    }
}
