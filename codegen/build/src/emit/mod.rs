//! Prints the model as Rust.

mod choices;
mod decorations;
mod derives;
pub mod docs;
mod foreign;
mod keys;
mod layout;
mod members;
mod modules;
mod serde;
mod setters;
mod sharing;
mod simple;
mod structs;

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use xsdkit_runtime::__private::VERSION;
use xsdkit_runtime::__private::tables::{Name, NamespaceId, Tables};

use crate::model::{Item, Kind, Model, Ty};
use crate::naming::{Namer, words};

#[rustfmt::skip]
const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod",
    "move", "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type",
    "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

const NO_XPATH: &str = "this schema has assertions or type alternatives, which need XPath: in Cargo.toml, \
    give xsdkit-runtime under [dependencies] features = [\"xpath\"]";

#[derive(Clone)]
struct Emitter<'m> {
    model: &'m Model,
    /// The module that is being printed, which is empty at the top.
    module: &'m str,
    tables: &'m Tables,
    /// The constant that holds each namespace.
    namespaces: BTreeMap<NamespaceId, Ident>,
    non_exhaustive: TokenStream,
    has_serde: bool,
}

pub fn emit(
    model: &Model,
    tables: &Tables,
    sources: &[&Path],
    non_exhaustive: bool,
    has_serde: bool,
) -> String {
    let constant = |prefix: &String| vec![format!("NS_{}", words::snake(prefix).to_uppercase())];
    let constants = Namer::default().assign(model.prefixes.values().map(constant).collect());
    let emitter = Emitter {
        model,
        module: "",
        tables,
        namespaces: model.prefixes.keys().copied().zip(constants.iter().map(|name| ident(name))).collect(),
        non_exhaustive: if non_exhaustive { quote!(#[non_exhaustive]) } else { quote!() },
        has_serde,
    };
    let sections = std::iter::once(emitter.preamble()).chain(emitter.items()).chain(emitter.sharing());
    layout::file(sources, sections, emitter.modules(), &tables.to_rows())
}

fn ident(name: &str) -> Ident {
    let make = if KEYWORDS.contains(&name) { Ident::new_raw } else { Ident::new };
    make(name, Span::call_site())
}

fn number(value: u32) -> Literal {
    Literal::u32_unsuffixed(value)
}

impl Emitter<'_> {
    fn preamble(&self) -> TokenStream {
        let stale = format!(
            "this code is for xsdkit-runtime {VERSION}: regenerate it with the matching xsdkit-build"
        );
        let (constants, uris): (Vec<_>, Vec<_>) =
            self.namespaces.iter().map(|(id, name)| (name, &self.tables[*id])).unzip();
        let prefixes = self.model.prefixes.values().zip(&constants).filter(|(prefix, _)| *prefix != "xml");
        let prefixes = prefixes.map(|(prefix, constant)| quote!((#prefix, #constant)));
        let xpath = (!self.tables.expressions.is_empty()).then(|| {
            quote!(
                const _: () = assert!(xsd::HAS_XPATH, #NO_XPATH);
            )
        });
        quote! {
            use ::xsdkit_runtime::{__private as xsd, datatypes as xs};
            const _: () = assert!(xsd::is_version(#VERSION), #stale);
            #xpath
            #(const #constants: &str = #uris;)*
            static SCHEMA: xsd::Embedded = xsd::Embedded::from_rows(TABLES, &[#(#prefixes),*]);
        }
    }

    fn item(&self, item: &Item) -> TokenStream {
        let (doc, name) = (docs::attributes(&item.doc), ident(item.identifier()));
        let definition = match &item.kind {
            Kind::Pending => unreachable!("lowering fills in every item"),
            Kind::Alias(target) => {
                let target = self.ty(target);
                quote!(pub type #name = #target;)
            }
            Kind::Shared(shared) => {
                let target = sharing::shared_type(shared);
                quote!(pub type #name = #target;)
            }
            Kind::Enumeration(id, values) => self.enumeration(&name, *id, values),
            Kind::Restriction(id, inner) => self.restriction(&name, *id, inner),
            Kind::Union(id, members) => self.union(&name, *id, members),
            Kind::Struct(found) => self.structure(&name, found),
            Kind::Choice(dispatch, variants) => self.choice(&name, dispatch, variants),
            Kind::Keys(owner, keys) => self.keys(&name, *owner, keys),
        };
        if self.has_serde && self.holds_foreign(item) {
            return self.with_serde_as_text(item, quote!(#doc #definition));
        }
        let serde = self.has_serde.then(|| serde::impls(&name, &item.kind)).flatten();
        quote!(#doc #definition #serde)
    }

    fn ty(&self, ty: &Ty) -> TokenStream {
        let generic = |outer: TokenStream, inner: &Ty| {
            let inner = self.ty(inner);
            quote!(#outer<#inner>)
        };
        let path = |module: TokenStream, name: &str| {
            let name = ident(name);
            quote!(#module #name)
        };
        match ty {
            Ty::String => quote!(String),
            Ty::Primitive(name) => path(quote!(), name),
            Ty::Datatype(name) => path(quote!(xs::), name),
            Ty::Runtime(name) => path(quote!(xsd::), name),
            Ty::Foreign(path) => foreign::path(path),
            Ty::Parsed(path) => {
                let path = modules::full_path(path);
                quote!(xs::Parsed<#path>)
            }
            Ty::List(item) => generic(quote!(Vec), item),
            Ty::Nillable(content) => generic(quote!(xsd::Nillable), content),
            Ty::Item(item) => self.name_of(*item),
        }
    }

    /// The two arguments that give a visitor a name.
    fn xml_name(&self, name: &Name) -> TokenStream {
        let local = &name.local;
        match self.namespaces.get(&name.namespace) {
            Some(namespace) => quote!(#namespace, #local),
            None => quote!("", #local),
        }
    }
}

/// The implementation of `Content`, given the bodies of its methods.
fn content_impl(name: &Ident, read: TokenStream, visit: TokenStream) -> TokenStream {
    let (from, to) = if visit.is_empty() { (quote!(_), quote!(_)) } else { (quote!(from), quote!(to)) };
    quote! {
        impl xsd::Content for #name {
            fn read(#from: &mut xsd::Cursor<'_>) -> xsd::Read<Self> { #read }
            fn visit<'a>(&'a self, #to: &mut dyn xsd::Visitor<'a>) { #visit }
        }
    }
}
