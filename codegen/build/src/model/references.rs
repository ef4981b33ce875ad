//! The references between items, and the removal of items that nothing refers to.

use super::{Host, Item, ItemId, Kind, Model, Offer, Origin, Ty};

impl Ty {
    /// The item that it is, or is a list of, or may be if it is not nil.
    pub fn item(&self) -> Option<ItemId> {
        match self {
            Self::Item(item) => Some(*item),
            Self::List(inner) | Self::Nillable(inner) => inner.item(),
            _ => None,
        }
    }

    fn item_mut(&mut self) -> Option<&mut ItemId> {
        match self {
            Self::Item(item) => Some(item),
            Self::List(inner) | Self::Nillable(inner) => inner.item_mut(),
            _ => None,
        }
    }
}

impl Item {
    /// Every item that it holds, has a method for, or is named after.
    fn references(&mut self) -> Vec<&mut ItemId> {
        let mut found = match &mut self.origin {
            Origin::Local(owner, _)
            | Origin::Part(owner, _)
            | Origin::Derived(owner)
            | Origin::Nested(Host::Item(owner), _) => vec![owner],
            _ => Vec::new(),
        };
        let types: Vec<_> = match &mut self.kind {
            Kind::Pending | Kind::Enumeration(..) | Kind::Shared(_) => Vec::new(),
            Kind::Alias(ty) | Kind::Restriction(_, ty) => vec![ty],
            Kind::Union(_, members) | Kind::Choice(_, members) => {
                members.iter_mut().map(|member| &mut member.ty).collect()
            }
            Kind::Struct(structure) => {
                found.extend(structure.record.iter_mut().chain(&mut structure.keys));
                structure.fields.iter_mut().map(|field| &mut field.ty).collect()
            }
            Kind::Keys(owner, keys) => {
                found.push(owner);
                let types = keys.iter_mut().flat_map(|key| {
                    key.fields.iter_mut().map(|field| &mut field.ty).chain([&mut key.target])
                });
                types.collect()
            }
        };
        found.extend(types.into_iter().filter_map(Ty::item_mut));
        found
    }
}

impl Model {
    pub fn ids(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.items.len()).map(ItemId)
    }

    /// For each item, whether it is one of `starts` or they refer to it at any depth.
    pub fn reachable(&mut self, starts: impl Iterator<Item = ItemId>) -> Vec<bool> {
        let (mut is_reached, mut pending) = (vec![false; self.items.len()], Vec::from_iter(starts));
        while let Some(item) = pending.pop() {
            if !std::mem::replace(&mut is_reached[item.0], true) {
                pending.extend(self[item].references().into_iter().map(|held| *held));
            }
        }
        is_reached
    }

    /// Removes the other items, to which no kept one may refer.
    pub fn retain(&mut self, is_kept: &[bool]) {
        let mut new_ids = vec![None; is_kept.len()];
        let kept = new_ids.iter_mut().zip(is_kept).filter(|(_, is_kept)| **is_kept);
        kept.enumerate().for_each(|(index, (id, _))| *id = Some(ItemId(index)));
        let mut is_kept = is_kept.iter();
        self.items.retain(|_| is_kept.next() == Some(&true));
        let offered =
            self.offers.iter_mut().flat_map(|offers| offers.values_mut()).filter_map(|offer| match offer {
                Offer::Own(item) => Some(item),
                Offer::Taken(_) => None,
            });
        let checked = self.checks.iter_mut().filter_map(|check| check.alias.as_mut());
        for id in self.items.iter_mut().flat_map(Item::references).chain(offered).chain(checked) {
            *id = new_ids[id.0].expect("what a kept item refers to is kept");
        }
    }
}
