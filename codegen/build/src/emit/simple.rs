//! Enumerations, checked newtypes and unions.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use xsdkit_runtime::__private::tables::TypeId;

use super::members::read_field;
use super::{Emitter, docs, ident, number};
use crate::model::{Member, Ty, Value};

impl Emitter<'_> {
    pub(super) fn enumeration(&self, name: &Ident, id: TypeId, values: &[Value]) -> TokenStream {
        let (id, non_exhaustive) = (number(id.0), &self.non_exhaustive);
        let docs = values.iter().map(|value| docs::attributes(&value.doc));
        let variants: Vec<_> = values.iter().map(|value| ident(&value.name)).collect();
        let texts = values.iter().map(|value| &value.text);
        quote! {
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
            #non_exhaustive
            pub enum #name { #(#docs #variants),* }
            impl #name {
                #[doc = " Every value, in the schema's order."]
                pub const ALL: &[Self] = &[#(Self::#variants),*];
                #[doc = " The value as XML and JSON spell it."]
                pub const fn as_str(self) -> &'static str {
                    match self { #(Self::#variants => #texts,)* }
                }
            }
            xsd::impl_enumeration!(#name, SCHEMA, #id);
        }
    }

    pub(super) fn restriction(&self, name: &Ident, id: TypeId, inner: &Ty) -> TokenStream {
        let (id, ty) = (number(id.0), self.ty(inner));
        let (mut parameter, mut value) = (ty.clone(), quote!(value));
        let (more_traits, accessor) = match self.model.resolve(inner) {
            Ty::String => {
                (parameter, value) = (quote!(impl Into<String>), quote!(value.into()));
                (quote!(PartialOrd, Ord), quote!(as_str(&self) -> &str { &self.0 }))
            }
            Ty::Foreign("jiff::ZonedDateTime") => {
                (quote!(PartialOrd, Ord), quote!(get(&self) -> &#ty { &self.0 }))
            }
            Ty::Primitive(_) | Ty::Foreign(_) => {
                (quote!(PartialOrd, Ord, Copy), quote!(get(self) -> #ty { self.0 }))
            }
            Ty::Datatype("Decimal" | "Integer") => {
                (quote!(PartialOrd, Ord), quote!(get(&self) -> &#ty { &self.0 }))
            }
            Ty::List(item) => {
                let item = self.ty(&item);
                (quote!(), quote!(get(&self) -> &[#item] { &self.0 }))
            }
            _ => (quote!(), quote!(get(&self) -> &#ty { &self.0 })),
        };
        quote! {
            #[derive(Clone, Debug, PartialEq, Eq, Hash, #more_traits)]
            pub struct #name(#ty);
            impl #name {
                #[doc = " Takes `value` if the schema allows it."]
                pub fn new(value: #parameter) -> Result<Self, ::xsdkit_runtime::Finding> {
                    <Self as xsd::Checked>::TYPE.check(&#value).map(Self)
                }
                #[doc = " The value."]
                pub fn #accessor
            }
            xsd::impl_restriction!(#name, #ty, SCHEMA, #id);
        }
    }

    pub(super) fn union(&self, name: &Ident, id: TypeId, members: &[Member]) -> TokenStream {
        let (id, non_exhaustive) = (number(id.0), &self.non_exhaustive);
        let docs = members.iter().map(|member| self.member_doc(member));
        let variants: Vec<_> = members.iter().map(|member| ident(&member.name)).collect();
        let types = members.iter().map(|member| self.ty(&member.ty));
        let indices = (0..members.len() as u32).map(number);
        let values = members.iter().map(read_field);
        let write = self.visit_variants(members);
        quote! {
            #[derive(Clone, Debug, PartialEq, Eq, Hash)]
            #non_exhaustive
            pub enum #name { #(#docs #variants(#types)),* }
            impl xsd::Simple for #name {
                fn read(text: &str, scope: &dyn xsd::Context) -> Option<Self> {
                    let (index, member) = <Self as xsd::Checked>::TYPE.member(text, scope)?;
                    match index { #(#indices => Some(Self::#variants(#values)),)* _ => None }
                }
                fn write(&self, out: &mut xsd::Lexical<'_>) { #write }
            }
            xsd::impl_text!(#name, SCHEMA, #id);
        }
    }
}
