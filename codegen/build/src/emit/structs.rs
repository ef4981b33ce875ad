//! Structs, with their constructors and the defaults of their attributes.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::derives::{self, Traits};
use super::members::read_field;
use super::{Emitter, content_impl, docs, ident, number};
use crate::model::{Kind, Member, Occurs, Preset, Source, Struct, Ty};
use crate::naming::Namer;

/// The methods that a struct may have already, or that one of the same name would hide.
#[rustfmt::skip]
const METHODS: [&str; 25] = [
    "new", "keys", "validate", "to_xml", "to_xml_with", "to_writer", "from_xml", "from_bytes", "from_path",
    "from_reader", "from_reader_with", "records", "records_from_path", "record_writer", "default", "clone", "eq",
    "ne", "hash", "fmt", "serialize", "deserialize", "into", "as_ref", "to_owned",
];

impl Emitter<'_> {
    pub(super) fn structure(&self, name: &Ident, found: &Struct) -> TokenStream {
        let fields = &found.fields;
        let (Traits { derive, impls }, non_exhaustive) =
            (derives::of_struct(name, fields), &self.non_exhaustive);
        let declarations = fields.iter().map(|field| self.field(field));
        let (members, constructor, defaults) =
            (member_names(fields), self.constructor(fields), self.defaults(fields));
        let setters = self.setters(fields);
        let keys = found.keys.map(|keys| {
            let keys = self.name_of(keys);
            quote! {
                #[doc = " Finds elements by key. Keep the result for as long as there is more to find."]
                pub fn keys(&self) -> #keys<'_> { #keys::new(self) }
            }
        });
        let content = content_impl(name, self.read_fields(fields), self.visit_fields(fields));
        let root =
            found.root.map(|root| number(root.0)).map(|root| quote!(xsd::impl_root!(#name, SCHEMA, #root);));
        let record = found.record.map(|record| self.name_of(record));
        let collection = record.map(|record| quote!(xsd::impl_collection!(#name, #record);));
        quote! {
            #derive #non_exhaustive
            pub struct #name { #(#declarations),* }
            impl #name { #members #constructor #defaults #setters #keys }
            #impls #content #root #collection
        }
    }

    fn field(&self, field: &Member) -> TokenStream {
        let (doc, name, ty) = (self.member_doc(field), ident(&field.name), self.member_type(field));
        quote!(#doc pub #name: #ty)
    }

    fn constructor(&self, fields: &[Member]) -> TokenStream {
        if !fields.iter().any(Member::is_required) {
            return quote! {
                #[doc = " An empty one."]
                pub fn new() -> Self { Self::default() }
            };
        }
        let is_text =
            |field: &Member| field.occurs == Occurs::One && self.model.resolve(&field.ty) == Ty::String;
        let parameters = fields.iter().filter(|field| field.is_required()).map(|field| {
            let ty = match field.boxed {
                _ if is_text(field) => quote!(impl Into<String>),
                true => self.ty(&field.ty),
                false => self.member_type(field),
            };
            let name = ident(&field.name);
            quote!(#name: #ty)
        });
        let values = fields.iter().map(|field| {
            let name = ident(&field.name);
            match field.occurs {
                _ if field.is_required() && is_text(field) => quote!(#name: #name.into()),
                _ if field.is_required() && field.boxed => quote!(#name: Box::new(#name)),
                _ if field.is_required() => quote!(#name),
                Occurs::One => quote!(#name: Default::default()),
                Occurs::Optional => quote!(#name: None),
                Occurs::Many { .. } => quote!(#name: Vec::new()),
            }
        });
        quote! {
            #[doc = " One with only what is required."]
            pub fn new(#(#parameters),*) -> Self { Self { #(#values),* } }
        }
    }

    /// A method for each attribute with a default, which gives the value in effect.
    fn defaults(&self, fields: &[Member]) -> TokenStream {
        let mut namer = Namer::reserving(METHODS);
        let methods = fields.iter().filter_map(|field| {
            let Source::Attribute { default: Some(default), .. } = &field.source else { return None };
            let method = ident(
                &namer
                    .pick(&[field.name.clone(), format!("{}_or_default", field.name.trim_end_matches('_'))]),
            );
            let doc = docs::attributes(&format!(
                "The value in effect, which by default is {}.",
                docs::code(&default.text)
            ));
            let (ty, value) = self.effective_value(field, default);
            Some(quote!(#doc pub fn #method(&self) -> #ty { #value }))
        });
        methods.collect()
    }

    fn effective_value(&self, field: &Member, default: &Preset) -> (TokenStream, TokenStream) {
        let (name, ty, text) = (ident(&field.name), self.ty(&field.ty), &default.text);
        if default.may_not_fit {
            let (id, error) = (number(default.ty.0), quote!(::xsdkit_runtime::Finding));
            let value = quote!(xsd::SimpleType::new(&SCHEMA, #id).try_or_default(&self.#name, #text));
            return (quote!(Result<#ty, #error>), value);
        }
        let constant = match self.model.resolve(&field.ty) {
            Ty::String => return (quote!(&str), quote!(self.#name.as_deref().unwrap_or(#text))),
            Ty::Primitive("bool") => Some(matches!(text.as_str(), "true" | "1")).map(|value| quote!(#value)),
            Ty::Primitive(_) => text.parse().ok().map(Literal::i128_unsuffixed).map(|value| quote!(#value)),
            Ty::Item(item) if let Kind::Enumeration(_, values) = &self.model[item].kind => {
                let variant = values.iter().find(|value| value.text == *text).map(|value| ident(&value.name));
                variant.map(|variant| quote!(#ty::#variant))
            }
            _ => None,
        };
        let id = number(default.ty.0);
        let value = match constant {
            Some(constant) => quote!(self.#name.unwrap_or(#constant)),
            None => quote!(xsd::SimpleType::new(&SCHEMA, #id).or_default(&self.#name, #text)),
        };
        (ty, value)
    }

    fn read_fields(&self, fields: &[Member]) -> TokenStream {
        // Reading the order and the open content is what lets the other fields be found.
        let mut fields: Vec<_> = fields.iter().collect();
        fields.sort_by_key(|field| !matches!(field.source, Source::Order | Source::Open { .. }));
        let values = fields.into_iter().map(|field| {
            let (name, value) = (ident(&field.name), read_field(field));
            quote!(#name: #value)
        });
        quote!(Ok(Self { #(#values),* }))
    }

    fn visit_fields(&self, fields: &[Member]) -> TokenStream {
        let visit = |field: &Member| {
            let name = ident(&field.name);
            self.visit_member(field, quote!(self.#name), false)
        };
        let order = fields.iter().find(|field| field.source == Source::Order);
        let (mut fixed, unordered): (Vec<_>, Vec<_>) = fields
            .iter()
            .filter(|field| field.source != Source::Order)
            .partition(|field| order.is_none() || field.selectors.is_empty());
        fixed.sort_by_key(|field| {
            !matches!(field.source, Source::Xsi | Source::OtherAttributes | Source::Open { .. })
        });
        let fixed = fixed.into_iter().map(visit);
        if let Some(order) = order.filter(|_| unordered.iter().any(|field| is_repeated(field))) {
            let in_order = self.visit_interleaved(order, &unordered);
            return quote!(#(#fixed;)* #in_order);
        }
        let in_order = order.map(visit).map(|members| {
            let leaves = unordered.iter().map(|field| number(field.selectors[0].start));
            let visits = unordered.iter().map(|field| visit(field));
            quote!(for member in #members { match member { #(#leaves => #visits,)* _ => {} } })
        });
        quote!(#(#fixed;)* #in_order)
    }

    /// Visits the `members` of an `xs:all` in which some repeat.
    fn visit_interleaved(&self, order: &Member, members: &[&Member]) -> TokenStream {
        let (order, mut counts, mut arms) = (ident(&order.name), Vec::new(), Vec::new());
        for member in members {
            let (name, leaf) = (ident(&member.name), member.selectors[0].start);
            let (count, place) = match is_repeated(member) {
                true => (quote!(self.#name.len()), quote!(self.#name[items])),
                false => (quote!(1), quote!(self.#name)),
            };
            counts.resize(leaf as usize, quote!(0));
            counts.push(count);
            let (leaf, visit) = (number(leaf), self.visit_member(member, place, false));
            arms.push(quote!(#leaf => #visit));
        }
        quote! {
            for (member, items) in self.#order.interleave(Self::MEMBERS, &[#(#counts),*]) {
                match member { #(#arms,)* _ => {} }
            }
        }
    }
}

fn is_repeated(field: &Member) -> bool {
    matches!(field.occurs, Occurs::Many { .. })
}

/// For an `xs:all`, the JSON key of each leaf.
fn member_names(fields: &[Member]) -> Option<TokenStream> {
    fields.iter().find(|field| field.source == Source::Order)?;
    let mut keys = Vec::new();
    for (leaves, key) in fields.iter().filter_map(|field| Some((field.selectors.first()?, &field.key))) {
        keys.resize(leaves.start as usize, "");
        keys.push(key);
    }
    Some(quote!(const MEMBERS: &[&str] = &[#(#keys),*];))
}
