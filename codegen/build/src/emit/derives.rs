//! The standard traits of a struct or enum that holds content.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{ident, number};
use crate::model::Member;

/// The most members of a type whose traits are all derived. A derive gives the faster code, but with
/// more members it is slow to compile, and its stack frames grow.
const MOST_DERIVED: usize = 16;

pub(super) fn is_wide(members: &[Member]) -> bool {
    members.len() > MOST_DERIVED
}

/// The attribute before a type, and the implementations after it.
pub(super) struct Traits {
    pub derive: TokenStream,
    pub impls: TokenStream,
}

pub(super) fn of_struct(name: &Ident, fields: &[Member]) -> Traits {
    let default = (!fields.iter().any(Member::is_required)).then(|| quote!(, Default));
    match is_wide(fields) {
        true => {
            Traits { derive: quote!(#[derive(Clone #default)]), impls: wide(quote!(struct #name), fields) }
        }
        false => {
            Traits { derive: quote!(#[derive(Clone, Debug #default, PartialEq, Eq, Hash)]), impls: quote!() }
        }
    }
}

pub(super) fn of_enum(name: &Ident, variants: &[Member]) -> Traits {
    match is_wide(variants) {
        true => Traits { derive: quote!(), impls: wide(quote!(enum #name), variants) },
        false => Traits { derive: quote!(#[derive(Clone, Debug, PartialEq, Eq, Hash)]), impls: quote!() },
    }
}

fn wide(heading: TokenStream, members: &[Member]) -> TokenStream {
    let indices = (0..members.len() as u32).map(number);
    let names = members.iter().map(|member| ident(&member.name));
    quote!(xsd::impl_wide!(#heading: #(#indices #names),*);)
}
