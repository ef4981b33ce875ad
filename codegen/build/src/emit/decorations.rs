//! Puts the user's derives and attributes on a type's definition.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Token, parse_quote};

use super::Emitter;
use crate::model::ItemId;

/// Every type has these, though not always from a derive.
const ALWAYS_IMPLEMENTED: [&str; 5] = ["Clone", "Debug", "PartialEq", "Eq", "Hash"];

impl Emitter<'_> {
    /// `code` starts with the definition of `item`.
    pub(super) fn decorate(&self, item: ItemId, code: TokenStream) -> TokenStream {
        let decorations = self.model.decorations.range((item, None)..=(item, Some(usize::MAX)));
        if decorations.clone().next().is_none() {
            return code;
        }
        let mut file: syn::File = syn::parse2(code).expect("generated items are valid Rust");
        let (own, mut members) = attributes_of(&mut file);
        for (&(_, member), decoration) in decorations {
            let attributes = match member {
                Some(index) => &mut *members[index],
                None => &mut *own,
            };
            add_derives(attributes, &decoration.derives);
            attributes.extend(decoration.attributes.iter().cloned());
        }
        file.into_token_stream()
    }
}

/// The attributes of the struct or enum that `file` starts with, and those of each of its members.
pub(super) fn attributes_of(file: &mut syn::File) -> (&mut Vec<Attribute>, Vec<&mut Vec<Attribute>>) {
    match &mut file.items[0] {
        syn::Item::Struct(found) => {
            (&mut found.attrs, found.fields.iter_mut().map(|field| &mut field.attrs).collect())
        }
        syn::Item::Enum(found) => {
            (&mut found.attrs, found.variants.iter_mut().map(|variant| &mut variant.attrs).collect())
        }
        _ => unreachable!("only structs and enums are given attributes"),
    }
}

/// Leaves out the traits that the type has already, so that one rule can be for all types.
fn add_derives(attributes: &mut Vec<Attribute>, derives: &[syn::Path]) {
    let spelt = |path: &syn::Path| path.to_token_stream().to_string();
    let lists = attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
    let lists = lists
        .filter_map(|list| list.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated).ok());
    let mut known: Vec<_> =
        lists.flatten().map(|path| spelt(&path)).chain(ALWAYS_IMPLEMENTED.map(String::from)).collect();
    let mut new = Vec::new();
    for derive in derives {
        if !known.contains(&spelt(derive)) {
            known.push(spelt(derive));
            new.push(derive);
        }
    }
    if !new.is_empty() {
        attributes.push(parse_quote!(#[derive(#(#new),*)]));
    }
}
