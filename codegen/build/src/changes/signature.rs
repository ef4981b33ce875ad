//! The types of generated items and members as a program sees them, with aliases resolved.

use crate::model::{Item, Kind, Model, Occurs, Ty};

pub fn of_item(model: &Model, item: &Item) -> String {
    match &item.kind {
        Kind::Alias(ty) => format!("an alias of `{}`", spell(model, ty)),
        Kind::Shared(shared) => format!("a type of `{}`", shared.provider),
        Kind::Restriction(_, ty) => format!("a newtype of `{}`", spell(model, ty)),
        Kind::Enumeration(..) => "an enum of values".to_owned(),
        Kind::Union(..) => "an enum of a union's members".to_owned(),
        Kind::Choice(..) => "an enum".to_owned(),
        Kind::Keys(..) => "a struct of lookups".to_owned(),
        Kind::Struct(_) | Kind::Pending => "a struct".to_owned(),
    }
}

/// The value of an enumeration has no type, and gives the empty string.
pub fn of_member(model: &Model, item: &Item, index: usize) -> String {
    if let Kind::Keys(_, keys) = &item.kind {
        let arguments: Vec<_> = keys[index].fields.iter().map(|field| spell(model, &field.ty)).collect();
        return format!("fn({}) -> {}", arguments.join(", "), spell(model, &keys[index].target));
    }
    let Some(member) = item.members().get(index) else { return String::new() };
    let ty = spell(model, &member.ty);
    let ty = if member.boxed { format!("Box<{ty}>") } else { ty };
    match member.occurs {
        Occurs::One => ty,
        Occurs::Optional => format!("Option<{ty}>"),
        Occurs::Many { .. } => format!("Vec<{ty}>"),
    }
}

fn spell(model: &Model, ty: &Ty) -> String {
    match model.resolve(ty) {
        Ty::String => "String".to_owned(),
        Ty::Primitive(name) | Ty::Runtime(name) | Ty::Foreign(name) => name.to_owned(),
        Ty::Datatype(name) => format!("datatypes::{name}"),
        Ty::Parsed(path) => format!("datatypes::Parsed<{path}>"),
        Ty::List(item) => format!("Vec<{}>", spell(model, &item)),
        Ty::Nillable(content) => format!("Nillable<{}>", spell(model, &content)),
        Ty::Item(item) => model[item].name.clone(),
    }
}
