//! Enums whose variants hold content: choices, substitution groups, derived types, alternatives and roots.

use std::ops::Range;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use xsdkit_runtime::__private::content::OPEN;

use super::derives::{self, Traits};
use super::members::read_variant;
use super::{Emitter, content_impl, ident, number};
use crate::model::{Dispatch, Held, Member, Source};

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
        match range.len() {
            _ if range.start == OPEN => quote!(xsd::content::OPEN),
            1 => quote!(#first),
            _ => quote!(#first..=#last),
        }
    });
    quote!(#(#alternatives)|*)
}

fn visit_alternatives(variants: &[Member]) -> TokenStream {
    let (names, indices) = (variants.iter().map(|variant| ident(&variant.name)), (0..).map(number));
    quote!(match self { #(Self::#names(value) => to.alternative(Self::TYPES, #indices, value),)* })
}

impl Emitter<'_> {
    pub(super) fn choice(&self, name: &Ident, dispatch: &Dispatch, variants: &[Member]) -> TokenStream {
        let (Traits { derive, impls }, non_exhaustive) =
            (derives::of_enum(name, variants), &self.non_exhaustive);
        let declarations = variants.iter().map(|variant| {
            let (doc, name, ty) = (self.member_doc(variant), ident(&variant.name), self.member_type(variant));
            quote!(#doc #name(#ty))
        });
        let (visit, types) = match dispatch {
            Dispatch::Alternative(held) => {
                (visit_alternatives(variants), Some(self.types(name, held, variants)))
            }
            _ => (self.visit_variants(variants), None),
        };
        let visit = if derives::is_wide(variants) { quote!(to.follow(&|to| #visit);) } else { visit };
        let content = content_impl(name, self.read_variants(dispatch, variants), visit);
        let document = (*dispatch == Dispatch::Root).then(|| {
            let roots = variants.iter().map(|variant| pattern(&variant.selectors));
            quote!(xsd::impl_document!(#name, SCHEMA, [#(#roots),*]);)
        });
        quote! {
            #derive #non_exhaustive
            pub enum #name { #(#declarations),* }
            #types #impls #content #document
        }
    }

    /// Tells the runtime which types each variant holds.
    fn types(&self, name: &Ident, held: &[Held], variants: &[Member]) -> TokenStream {
        let entries = held.iter().zip(variants).map(|(held, variant)| {
            let (kind, arguments) = match (held, &variant.source) {
                (Held::Exact(index), _) => (quote!(Exact), number(*index).into_token_stream()),
                (Held::Family(index), _) => (quote!(Family), number(*index).into_token_stream()),
                (Held::Derived, Source::Typed(name, _)) => (quote!(Derived), self.xml_name(name)),
                (Held::Derived, _) => unreachable!("`xsi:type` can choose only a type that has a name"),
            };
            quote!(xsd::TypeVariant::#kind(#arguments))
        });
        quote!(impl #name { const TYPES: &[xsd::TypeVariant] = &[#(#entries),*]; })
    }

    fn read_variants(&self, dispatch: &Dispatch, variants: &[Member]) -> TokenStream {
        // Shareable code may read a tape whose ids are those of another schema.
        let is_shareable = self.model.offers.is_some();
        let selector = match dispatch {
            Dispatch::Leaf => quote!(from.leaf()),
            Dispatch::Alternative(_) => quote!(from.alternative(Self::TYPES)),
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
                Source::Typed(..) if matches!(dispatch, Dispatch::Type(_)) => selectors,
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
