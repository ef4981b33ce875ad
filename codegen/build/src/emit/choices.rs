//! Enums whose variants hold content: choices, substitution groups, derived types and roots.

use std::ops::Range;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::derives::{self, Traits};
use super::members::read_variant;
use super::{Emitter, content_impl, ident, number};
use crate::model::{Dispatch, Member, Source};

fn pattern(selectors: &[Range<u32>]) -> TokenStream {
    let mut merged: Vec<Range<u32>> = Vec::new();
    for range in selectors {
        match merged.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => merged.push(range.clone()),
        }
    }
    let alternatives = merged.iter().map(|range| {
        let (first, last) = (number(range.start), number(range.end - 1));
        if range.len() == 1 { quote!(#first) } else { quote!(#first..=#last) }
    });
    quote!(#(#alternatives)|*)
}

impl Emitter<'_> {
    pub(super) fn choice(&self, name: &Ident, dispatch: &Dispatch, variants: &[Member]) -> TokenStream {
        let (Traits { derive, impls }, non_exhaustive) =
            (derives::of_enum(name, variants), &self.non_exhaustive);
        let declarations = variants.iter().map(|variant| {
            let (doc, name, ty) = (self.member_doc(variant), ident(&variant.name), self.member_type(variant));
            quote!(#doc #name(#ty))
        });
        let visit = self.visit_variants(variants);
        let visit = if derives::is_wide(variants) { quote!(to.follow(&|to| #visit);) } else { visit };
        let content = content_impl(name, self.read_variants(dispatch, variants), visit);
        let document = (*dispatch == Dispatch::Root).then(|| {
            let roots = variants.iter().map(|variant| pattern(&variant.selectors));
            quote!(xsd::impl_document!(#name, SCHEMA, [#(#roots),*]);)
        });
        quote! {
            #derive #non_exhaustive
            pub enum #name { #(#declarations),* }
            #impls #content #document
        }
    }

    fn read_variants(&self, dispatch: &Dispatch, variants: &[Member]) -> TokenStream {
        // Shareable code may read a tape whose ids are those of another schema.
        let is_shareable = self.model.offers.is_some();
        let selector = match dispatch {
            Dispatch::Leaf => quote!(from.leaf()),
            Dispatch::Declaration if is_shareable => quote!(from.declaration_in(&SCHEMA)),
            Dispatch::Type(declared) if is_shareable => {
                let declared = number(declared.0);
                quote!(from.chosen_type_in(&SCHEMA, #declared))
            }
            Dispatch::Declaration | Dispatch::Root => quote!(from.declaration()),
            Dispatch::Type(declared) => {
                let declared = number(declared.0);
                quote!(from.chosen_type(#declared))
            }
        };
        let arms = variants.iter().map(|variant| {
            let selectors = pattern(&variant.selectors);
            let selected = match variant.source {
                Source::MixedText => quote!(None),
                Source::Typed(..) => selectors,
                _ => quote!(Some(#selectors)),
            };
            let read = read_variant(variant);
            quote!(#selected => #read)
        });
        quote!(match #selector { #(#arms,)* _ => from.unfit() })
    }

    pub(super) fn visit_variants(&self, variants: &[Member]) -> TokenStream {
        let names = variants.iter().map(|variant| ident(&variant.name));
        let visits = variants.iter().map(|variant| self.visit_member(variant, quote!(value), true));
        quote!(match self { #(Self::#names(value) => #visits,)* })
    }
}
