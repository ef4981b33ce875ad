//! The modules of the file, and the paths from one to another.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::layout::Module;
use super::{Emitter, docs, ident};
use crate::model::ItemId;

/// The user's `path`, which no generated module can hide.
pub(super) fn full_path(path: &str) -> TokenStream {
    let root = (path.split("::").next() != Some("crate")).then(|| quote!(::));
    let segments = path.split("::").map(ident);
    quote!(#root #(#segments)::*)
}

impl<'m> Emitter<'m> {
    /// The path of `item` from the module that is being printed.
    pub(super) fn name_of(&self, item: ItemId) -> TokenStream {
        let item = &self.model[item];
        let name = ident(item.identifier());
        if item.module() == self.module {
            return quote!(#name);
        }
        let up = (!self.module.is_empty()).then(|| quote!(super::));
        let down = Some(item.module()).filter(|module| !module.is_empty()).map(ident).into_iter();
        quote!(#up #(#down::)* #name)
    }

    /// The items of the module that is being printed.
    pub(super) fn items(&self) -> impl Iterator<Item = TokenStream> {
        let items = self.model.kept().filter(|(_, item)| item.module() == self.module);
        items.map(|(id, item)| self.decorate(id, self.item(item)))
    }

    /// Every module below the top, in the order of their names.
    pub(super) fn modules(&self) -> Vec<Module> {
        let names: BTreeSet<_> = self.model.kept().map(|(_, item)| item.module()).collect();
        let module = |name: &'m str| {
            let held = self.model.modules.iter().filter(|(_, module)| module.name == name);
            let namespaces: BTreeSet<_> = held.map(|(id, _)| docs::code(&self.tables[*id])).collect();
            let doc = match namespaces.is_empty() {
                true => "Types that the lock on names keeps here.".to_owned(),
                false => format!("The types of {}.", Vec::from_iter(namespaces).join(" and ")),
            };
            let emitter = Self { module: name, ..self.clone() };
            let sections = std::iter::once(quote!(
                use super::*;
            ))
            .chain(emitter.items())
            .collect();
            Module { doc, name: ident(name), sections }
        };
        names.into_iter().filter(|name| !name.is_empty()).map(module).collect()
    }
}
