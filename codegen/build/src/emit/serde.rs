//! `Serialize` and `Deserialize`, which the runtime makes from a list of a type's members.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{ident, number};
use crate::model::{Kind, Member, Occurs};

pub(super) fn impls(name: &Ident, kind: &Kind) -> Option<TokenStream> {
    let arguments = match kind {
        Kind::Enumeration(..) | Kind::Union(..) => quote!(text #name),
        Kind::Restriction(..) => quote!(newtype #name),
        Kind::Struct(found) => {
            let fields = found.fields.iter().map(field);
            quote!(struct #name: #(#fields),*)
        }
        Kind::Choice(_, variants) => {
            let variants = variants.iter().zip(0..).map(|(variant, index)| {
                let (index, name, key) = (number(index), ident(&variant.name), &variant.key);
                quote!(#index #name #key)
            });
            quote!(enum #name: #(#variants),*)
        }
        _ => return None,
    };
    Some(quote!(xsd::impl_serde!(#arguments);))
}

fn field(field: &Member) -> TokenStream {
    let kind = match field.occurs {
        Occurs::Optional => quote!(optional),
        Occurs::One if field.is_required() => quote!(required),
        Occurs::One | Occurs::Many { .. } => quote!(default),
    };
    let (name, key) = (ident(&field.name), &field.key);
    quote!(#kind #name #key)
}
