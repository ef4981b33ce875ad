//! What fields and variants have in common: a type, a way to be read, and a way to be visited.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, docs, ident, number};
use crate::model::{Member, Occurs, Source, Ty};

impl Emitter<'_> {
    /// The documentation of `member`, cut to one paragraph where its type has the same.
    pub(super) fn member_doc(&self, member: &Member) -> TokenStream {
        match (&member.ty, member.doc.split_once('\n')) {
            (Ty::Item(item), Some((first, _))) if self.model[*item].doc == member.doc => {
                docs::attributes(first)
            }
            _ => docs::attributes(&member.doc),
        }
    }

    pub(super) fn member_type(&self, member: &Member) -> TokenStream {
        let ty = self.ty(&member.ty);
        let ty = if member.boxed { quote!(Box<#ty>) } else { ty };
        match member.occurs {
            Occurs::One => ty,
            Occurs::Optional => quote!(Option<#ty>),
            Occurs::Many { .. } => quote!(Vec<#ty>),
        }
    }

    /// An expression that shows `to` the member at `place`, which a variant has as a reference.
    pub(super) fn visit_member(&self, member: &Member, place: TokenStream, is_variant: bool) -> TokenStream {
        let value = match (member.boxed, member.occurs) {
            (true, Occurs::Optional) => quote!(#place.as_deref()),
            (true, _) => quote!(#place.as_ref()),
            (false, _) if is_variant => place,
            (false, _) => quote!(&#place),
        };
        let is_one = member.occurs == Occurs::One;
        let named = |method: TokenStream, name| {
            let name = self.xml_name(name);
            quote!(to.#method(#name, #value))
        };
        match &member.source {
            Source::Attribute { name, .. } if is_one => named(quote!(attribute), name),
            Source::Attribute { name, .. } => named(quote!(optional_attribute), name),
            Source::Element(name) if is_one => named(quote!(element), name),
            Source::Element(name) => named(quote!(elements), name),
            Source::Typed(name, true) => named(quote!(derived), name),
            Source::OtherAttributes => quote!(to.other_attributes(#value)),
            Source::Text | Source::MixedText => quote!(to.text(#value)),
            Source::Mixed => quote!(to.mixed_content(#value)),
            Source::Open { interleaved: true } => quote!(to.open_content(#value)),
            Source::Open { interleaved: false } => quote!(to.open_suffix(#value)),
            Source::Wildcard
            | Source::Group(_)
            | Source::Whole
            | Source::Typed(_, false)
            | Source::Selected { .. } => {
                if is_one {
                    quote!(to.group(#value))
                } else {
                    quote!(to.groups(#value))
                }
            }
            Source::Alternative(_) => quote!(xsd::Simple::write(#value, out)),
            Source::Order => quote!(xsd::Order::arrange(#value, Self::MEMBERS)),
            Source::Xsi => quote!(to.xsi(#value)),
        }
    }
}

/// An expression that gives the value of `field`.
pub(super) fn read_field(field: &Member) -> TokenStream {
    let (read, is_result) = read_member(field);
    if is_result { quote!(#read?) } else { read }
}

/// An expression that gives the enum, once `variant` is selected. It holds no temporary, for which
/// an unoptimised build would make room in every arm.
pub(super) fn read_variant(variant: &Member) -> TokenStream {
    let name = ident(&variant.name);
    match (&variant.source, variant.occurs) {
        (Source::Element(_), Occurs::One) if variant.boxed => quote!(from.boxed_child_as(Self::#name)),
        (Source::Element(_) | Source::Wildcard, Occurs::One) => quote!(from.child_as(Self::#name)),
        (Source::Typed(..) | Source::Selected { .. }, _) => quote!(from.whole_as(Self::#name)),
        _ => match read_member(variant) {
            (read, true) => quote!(from.read_as(Self::#name, |from| #read)),
            (read, false) => quote!(from.read_as(Self::#name, |from| Ok(#read))),
        },
    }
}

/// A call that reads `member`, and whether it gives a `Result`.
fn read_member(member: &Member) -> (TokenStream, bool) {
    let leaves = member.selectors.first().cloned().unwrap_or_default();
    let (start, end) = (number(leaves.start), number(leaves.end));
    let read = match (&member.source, member.occurs) {
        (Source::Attribute { index, .. }, occurs) => {
            let index = number(*index);
            if occurs == Occurs::One {
                quote!(from.attribute(#index))
            } else {
                quote!(from.optional_attribute(#index))
            }
        }
        (Source::OtherAttributes, _) => quote!(from.other_attributes()),
        (Source::Text, _) => quote!(from.text()),
        (Source::MixedText, _) => quote!(from.mixed_text()),
        (Source::Mixed, _) => quote!(from.mixed()),
        (Source::Element(_), Occurs::One) if member.boxed => quote!(from.one_boxed(#start)),
        (Source::Element(_), Occurs::Optional) if member.boxed => quote!(from.optional_boxed(#start)),
        (Source::Element(_) | Source::Wildcard, Occurs::One) => quote!(from.one(#start)),
        (Source::Element(_) | Source::Wildcard, Occurs::Optional) => quote!(from.optional(#start)),
        (Source::Element(_) | Source::Wildcard, Occurs::Many { .. }) => quote!(from.many(#start)),
        (Source::Group(_), Occurs::One) => quote!(from.group(#start..#end)),
        (Source::Group(_), Occurs::Optional) => quote!(from.optional_group(#start..#end)),
        (Source::Group(_), Occurs::Many { .. }) => quote!(from.groups(#start..#end)),
        (Source::Whole | Source::Typed(..) | Source::Selected { .. }, _) => quote!(xsd::Content::read(from)),
        (Source::Alternative(_), _) => quote!(member.read(text, scope)),
        (Source::Open { interleaved: true }, _) => quote!(from.open_content()),
        (Source::Open { interleaved: false }, _) => quote!(from.open_suffix()),
        (Source::Order, _) => quote!(from.order(Self::MEMBERS)),
        (Source::Xsi, _) => quote!(from.xsi()),
    };
    (read, member.occurs == Occurs::One && member.is_required())
}
