//! Leaves out the items that no root holds.
//!
//! It runs on the named model, so that what is kept has the name and type that it would have had
//! anyway. The model has an enum wherever `xsi:type` or a substitution group gives a choice, so those
//! are followed as any member is. The tables stay whole, since a wildcard or `xsi:type` can bring in
//! any global component, and is validated by it.

use std::collections::BTreeSet;

use crate::model::{Dispatch, Item, ItemId, Kind, Model, Origin, Struct, Ty};

pub fn prune(model: &mut Model) {
    let ids = (0..model.items.len()).map(ItemId);
    let mut pending: Vec<_> = ids.clone().filter(|&id| is_document(&model[id])).collect();
    let mut unreached: BTreeSet<_> = ids.collect();
    while let Some(id) = pending.pop() {
        if unreached.remove(&id) {
            pending.extend(needs(&model[id]));
        }
    }
    model.pruned = unreached;
}

fn is_document(item: &Item) -> bool {
    matches!(item.origin, Origin::Document)
        || matches!(item.kind, Kind::Struct(Struct { root: Some(_), .. }) | Kind::Choice(Dispatch::Root, _))
}

/// The items that the code of `item` names.
fn needs(item: &Item) -> Vec<ItemId> {
    let mut types: Vec<_> = item.members().iter().map(|member| &member.ty).collect();
    let mut items = Vec::new();
    match &item.kind {
        Kind::Alias(ty) | Kind::Restriction(_, ty) => types.push(ty),
        Kind::Struct(found) => items.extend(found.record.into_iter().chain(found.keys)),
        Kind::Keys(_, keys) => {
            for key in keys {
                types.push(&key.target);
                types.extend(key.fields.iter().map(|field| &field.ty));
            }
        }
        _ => {}
    }
    items.extend(types.into_iter().filter_map(Ty::item));
    items
}
