//! Types that are taken from other generated code, and the index by which other code takes these.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::modules::full_path;
use super::{Emitter, docs};
use crate::model::{Check, Offer, Shared};

/// The type that the provider has for this fingerprint. If it has none, this does not compile.
pub(super) fn shared_type(shared: &Shared) -> TokenStream {
    let (path, fingerprint) = (full_path(&shared.provider), Literal::u64_unsuffixed(shared.fingerprint));
    quote!(<#path::__Shareable as xsd::Shares<#fingerprint>>::Type)
}

impl Emitter<'_> {
    pub(super) fn sharing(&self) -> impl Iterator<Item = TokenStream> {
        let checks = self.model.checks.iter().map(|check| self.check(check));
        let checks = (!self.model.checks.is_empty()).then(|| checks.collect());
        let offers = self.model.offers.as_ref().map(|offers| {
            let is_pruned =
                |offer: &Offer| matches!(offer, Offer::Own(item) if self.model.pruned.contains(item));
            let offers = offers.iter().filter(|(_, offer)| !is_pruned(offer)).map(|(&fingerprint, offer)| {
                let fingerprint = Literal::u64_unsuffixed(fingerprint);
                let ty = match offer {
                    Offer::Own(item) => self.name_of(*item),
                    Offer::Taken(shared) => shared_type(shared),
                };
                quote!(impl xsd::Shares<#fingerprint> for __Shareable { type Type = #ty; })
            });
            quote! {
                #[doc(hidden)]
                pub enum __Shareable {}
                #(#offers)*
            }
        });
        checks.into_iter().chain(offers)
    }

    fn check(&self, check: &Check) -> TokenStream {
        let what = check.component.as_deref().map_or_else(|| "a choice of types".to_owned(), docs::code);
        let (doc, ty) =
            (docs::attributes(&format!("A type that is taken holds {what}.")), shared_type(&check.shared));
        match check.alias.filter(|alias| !self.model.pruned.contains(alias)).map(|alias| self.name_of(alias))
        {
            Some(alias) => quote!(#doc const _: Option<#alias> = None::<#ty>;),
            None => quote!(#doc const _: Option<#ty> = None;),
        }
    }
}
