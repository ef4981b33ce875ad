//! The locked names of a model's items, and the lock that follows from their naming.

use std::collections::{BTreeMap, HashMap};

use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::quoted;

use super::{Entry, Matching, Names, TypeEntry};
use crate::model::ItemId;
use crate::naming::Slot;

/// A lock, and which of its entries each item and member of a model is.
#[derive(Clone, Copy)]
pub struct Pins<'l> {
    pub locked: &'l Names,
    pub matching: &'l Matching,
}

impl<'l> Pins<'l> {
    fn locked_type(self, item: ItemId) -> Option<&'l TypeEntry> {
        Some(&self.locked.types[(*self.matching.types.get(item.0)?)?])
    }

    pub fn of_type(self, item: ItemId) -> Option<&'l Entry> {
        self.locked_type(item).map(|ty| &ty.entry)
    }

    pub fn of_member(self, item: ItemId, index: usize) -> Option<&'l Entry> {
        Some(&self.locked_type(item)?.members[self.matching.members[item.0][index]?])
    }

    /// The names that a new type cannot have.
    pub fn type_names(self) -> impl Iterator<Item = &'l str> {
        self.locked.types.iter().flat_map(|ty| ty.entry.reserved_names())
    }

    /// Every variant, or else every field, that `item` has had.
    pub fn members(self, item: ItemId, are_variants: bool) -> impl Iterator<Item = &'l Entry> {
        let members = self.locked_type(item).into_iter().flat_map(|ty| &ty.members);
        members.filter(move |member| member.is_variant == are_variants)
    }

    /// An error for each name in `current` that the lock has for another component. Only a change
    /// of the renames can bring that about.
    pub fn thefts(self, current: &Names) -> Vec<(Slot, Finding)> {
        let type_holders = holders(self.locked.types.iter().map(|ty| &ty.entry));
        let mut findings = Vec::new();
        for (ty, item) in current.types.iter().zip((0..).map(ItemId)) {
            let stolen = theft(&ty.entry, self.of_type(item), &type_holders);
            findings.extend(stolen.map(|finding| ((item, None), finding)));
            let member_holders =
                holders(self.members(item, ty.members.iter().any(|member| member.is_variant)));
            for (index, member) in ty.members.iter().enumerate() {
                let stolen = theft(member, self.of_member(item, index), &member_holders);
                findings.extend(stolen.map(|finding| ((item, Some(index)), finding)));
            }
        }
        findings
    }

    /// The next lock: `current`, and all of this one that the schema no longer has.
    pub fn record(self, mut current: Names, renamed: &BTreeMap<Slot, String>) -> Names {
        let (type_indices, removed_types) = renumbering(&self.matching.types, self.locked.types.len());
        let carried = |entry: &Entry| Entry {
            holds: entry.holds.map(|index| type_indices[index]),
            owner: entry.owner.map(|index| type_indices[index]),
            ..entry.clone()
        };
        for (ty, item) in current.types.iter_mut().zip((0..).map(ItemId)) {
            inherit(&mut ty.entry, self.of_type(item), renamed.get(&(item, None)));
            for (index, member) in ty.members.iter_mut().enumerate() {
                inherit(member, self.of_member(item, index), renamed.get(&(item, Some(index))));
            }
            let Some(locked) = self.locked_type(item) else { continue };
            let (indices, removed) = renumbering(&self.matching.members[item.0], locked.members.len());
            ty.members.extend(removed.into_iter().map(|index| &locked.members[index]).map(|member| Entry {
                is_removed: true,
                after: member.after.map(|index| indices[index]),
                ..carried(member)
            }));
        }
        current.types.extend(removed_types.into_iter().map(|index| &self.locked.types[index]).map(|ty| {
            TypeEntry {
                entry: Entry { is_removed: true, ..carried(&ty.entry) },
                members: ty.members.iter().map(carried).collect(),
            }
        }));
        current
    }
}

fn holders<'l>(entries: impl Iterator<Item = &'l Entry>) -> HashMap<&'l str, &'l Entry> {
    entries.flat_map(|entry| entry.public_names().map(move |name| (name, entry))).collect()
}

fn theft(entry: &Entry, own: Option<&Entry>, holders: &HashMap<&str, &Entry>) -> Option<Finding> {
    let holder = holders.get(entry.name.as_str())?;
    own.is_none_or(|own| own.name != holder.name).then(|| {
        let message = format!(
            "{} cannot be called `{}`: the lock has that name for {}",
            quoted(&entry.component),
            entry.name,
            quoted(&holder.component)
        );
        Finding::error("locked-name", message).with_help(
            "rename it to something else, or delete the name from the lock if it may change its meaning",
        )
    })
}

/// Gives `entry` the history that the lock has for it.
fn inherit(entry: &mut Entry, locked: Option<&Entry>, renamed_from: Option<&String>) {
    entry.renamed_from = renamed_from.filter(|from| **from != entry.name).cloned();
    entry.is_new = locked.is_none_or(|locked| locked.name != entry.name);
    let earlier = locked.into_iter().flat_map(Entry::public_names);
    entry.formerly = earlier.filter(|name| *name != entry.name).map(str::to_owned).collect();
    entry.formerly.sort();
}

/// The new index of each of `old_count` old entries, when those that nothing matched come after the
/// new ones. Also the old indices of those.
fn renumbering(old_index: &[Option<usize>], old_count: usize) -> (Vec<usize>, Vec<usize>) {
    let mut indices = vec![None; old_count];
    for (new, old) in old_index.iter().enumerate().filter_map(|(new, old)| Some((new, (*old)?))) {
        indices[old] = Some(new);
    }
    let mut unmatched = Vec::new();
    let appended = |(old, new): (usize, Option<usize>)| {
        new.unwrap_or_else(|| {
            unmatched.push(old);
            old_index.len() + unmatched.len() - 1
        })
    };
    (indices.into_iter().enumerate().map(appended).collect(), unmatched)
}
