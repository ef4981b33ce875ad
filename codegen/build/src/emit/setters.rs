//! Chained setters, for the fields that a constructor does not take.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, docs, ident};
use crate::model::{Member, Occurs, Source, Ty};
use crate::naming::Namer;

impl Emitter<'_> {
    pub(super) fn setters(&self, fields: &[Member]) -> TokenStream {
        // An attribute with a default has a method of its own name.
        let accessors =
            fields.iter().filter(|field| matches!(field.source, Source::Attribute { default: Some(_), .. }));
        let mut namer = Namer::reserving(accessors.map(|field| field.name.as_str()));
        let is_optional =
            |field: &&Member| self.model.has_setters && field.occurs != Occurs::One && !field.is_required();
        let optional: Vec<_> = fields.iter().filter(is_optional).collect();
        let wishes = optional.iter().map(|field| vec![format!("with_{}", field.name.trim_end_matches('_'))]);
        let names = namer.assign(wishes.collect());
        optional.into_iter().zip(names).map(|(field, name)| self.setter(field, &name)).collect()
    }

    fn setter(&self, field: &Member, method: &str) -> TokenStream {
        let (method, name, ty) = (ident(method), ident(&field.name), self.ty(&field.ty));
        let is_text = self.model.resolve(&field.ty) == Ty::String;
        let (parameter, value) = match field.occurs {
            Occurs::Many { .. } if is_text => (
                quote!(values: impl ::core::iter::IntoIterator<Item: Into<String>>),
                quote!(values.into_iter().map(Into::into).collect()),
            ),
            Occurs::Many { .. } => (
                quote!(values: impl ::core::iter::IntoIterator<Item = #ty>),
                quote!(values.into_iter().collect()),
            ),
            _ if is_text => (quote!(value: impl Into<String>), quote!(Some(value.into()))),
            _ if field.boxed => (quote!(value: #ty), quote!(Some(Box::new(value)))),
            _ => (quote!(value: #ty), quote!(Some(value))),
        };
        let doc = docs::attributes(&format!("Sets {}.", docs::code(&field.name)));
        quote! {
            #doc
            #[must_use]
            #[inline]
            pub fn #method(mut self, #parameter) -> Self { self.#name = #value; self }
        }
    }
}
