//! The struct that `keys()` returns, with a method for each key.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Emitter, docs, ident, number};
use crate::model::{ItemId, Key, KeyField, Ty};

/// The usual key is one string, which is looked up with no allocation.
fn is_plain_text(key: &Key) -> bool {
    matches!(key.fields[..], [KeyField { ty: Ty::String, default: None, .. }])
}

fn index(key: &Key) -> TokenStream {
    let fields = key.fields.iter().filter(|_| !is_plain_text(key)).map(|field| {
        let default = field.default.as_ref().map_or(quote!(None), |text| quote!(Some(#text)));
        let id = number(field.id.0);
        quote!(xsd::KeyField::new(#id, #default))
    });
    let constraint = number(key.constraint.0);
    quote!(xsd::KeyIndex::new(scope, &SCHEMA, #constraint, &[#(#fields),*]))
}

impl Emitter<'_> {
    pub(super) fn keys(&self, name: &Ident, owner: ItemId, keys: &[Key]) -> TokenStream {
        let owner = self.name_of(owner);
        let names: Vec<_> = keys.iter().map(|key| ident(&key.name)).collect();
        let targets = keys.iter().map(|key| self.ty(&key.target));
        let (indices, lookups) = (keys.iter().map(index), keys.iter().map(|key| self.lookup(key)));
        quote! {
            #[derive(Debug)]
            pub struct #name<'a> { #(#names: xsd::KeyIndex<'a, #owner, #targets>),* }
            impl<'a> #name<'a> {
                fn new(scope: &'a #owner) -> Self { Self { #(#names: #indices),* } }
                #(#lookups)*
            }
        }
    }

    fn lookup(&self, key: &Key) -> TokenStream {
        let (doc, name, target) = (docs::attributes(&key.doc), ident(&key.name), self.ty(&key.target));
        let (mut parameters, mut values) = (Vec::new(), Vec::new());
        for field in &key.fields {
            let (name, ty) = (ident(&field.name), self.ty(&field.ty));
            let (ty, value) = match &field.ty {
                Ty::String if is_plain_text(key) => (quote!(&str), quote!(#name)),
                Ty::String => (quote!(&str), quote!(&#name.to_owned())),
                Ty::Primitive(_) => (ty, quote!(&#name)),
                Ty::List(item) => {
                    let item = self.ty(item);
                    (quote!(&[#item]), quote!(&#name.to_vec()))
                }
                _ => (quote!(&#ty), quote!(#name)),
            };
            parameters.push(quote!(#name: #ty));
            values.push(value);
        }
        let get =
            if is_plain_text(key) { quote!(get_text(#(#values)*)) } else { quote!(get(&[#(#values),*])) };
        quote!(#doc pub fn #name(&self, #(#parameters),*) -> Option<&'a #target> { self.#name.#get })
    }
}
