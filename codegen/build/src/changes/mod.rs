//! What a change of schema does to the generated names, their types, and the keys of stored JSON.

mod signature;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use xsdkit_runtime::diagnostics::quoted;
use xsdkit_runtime::{Finding, Severity};
use xsdkit_schema::CheckedSchema;

use crate::lock::{Entry, Matching, Names, match_members};
use crate::model::{Item, ItemId, Kind, Member, Model, Source, Struct};
use crate::naming::{Named, Slot, path};

const LOCK_HELP: &str = "a lock on names keeps each name with its component";

/// One version of the schema, and its code.
struct Side<'s> {
    schema: &'s CheckedSchema,
    model: &'s Model,
    names: Names,
}

struct Comparison<'s> {
    old: &'s Side<'s>,
    new: &'s Side<'s>,
    non_exhaustive: bool,
    findings: Vec<Finding>,
}

/// A warning for each change, in the order of their places.
pub fn between(
    old: (&CheckedSchema, &Named),
    new: (&CheckedSchema, &Named),
    non_exhaustive: bool,
) -> Vec<Finding> {
    // A rename that fails does not stop the comparison, but it would stop the build.
    let findings = new.1.errors.iter().map(|error| error.clone().with_severity(Severity::Warning)).collect();
    let old = Side::new(old, &Names::default());
    let new = Side::new(new, &old.names);
    let mut comparison = Comparison { old: &old, new: &new, non_exhaustive, findings };
    comparison.types();
    let mut findings = comparison.findings;
    findings.sort_by(|a, b| (a.file(), a.line(), a.column()).cmp(&(b.file(), b.line(), b.column())));
    findings
}

impl<'s> Side<'s> {
    fn new((schema, named): (&'s CheckedSchema, &'s Named), earlier: &Names) -> Self {
        Self { schema, model: &named.model, names: Names::describe(&named.model, schema, earlier) }
    }

    fn warning(&self, code: &'static str, (item, member): Slot, message: String) -> Finding {
        self.schema.place(Finding::warning(code, message), self.model.place(item, member))
    }

    fn entry(&self, (item, member): Slot) -> &Entry {
        let ty = &self.names.types[item.0];
        member.map_or(&ty.entry, |index| &ty.members[index])
    }

    /// The component in words, with its neighbour if that may be all that tells it from another.
    fn meaning(&self, slot: Slot, other: &Entry) -> String {
        let entry = self.entry(slot);
        let component = quoted(&entry.component);
        match (slot.1, entry.after) {
            _ if entry.component != other.component => component,
            (None, _) => format!(
                "the {component} on line {}",
                self.warning("", slot, String::new()).line().unwrap_or(1)
            ),
            (_, Some(index)) => {
                format!("the {component} after {}", quoted(&self.entry((slot.0, Some(index))).component))
            }
            (_, None) => format!("the {component} that comes first"),
        }
    }

    /// The element that `found` can be the document of.
    fn root(&self, found: &Struct) -> Option<&str> {
        found.root.map(|root| self.schema.tables()[root].name.local.as_str())
    }
}

impl Comparison<'_> {
    fn types(&mut self) {
        let (old, new) = (self.old, self.new);
        let old_index = Matching::new(&old.names, &new.names, &[]).types;
        let successors = inverse(&old_index);
        let namesakes: HashMap<_, _> =
            new.model.kept().map(|(id, item)| (item.name.as_str(), id.0)).collect();
        for (before, item) in old.model.kept() {
            let successor = successors.get(&before.0).copied();
            let moved =
                successor.map(ItemId).filter(|id| !new.model.pruned.contains(id)).map(|id| (id, None));
            match namesakes.get(item.name.as_str()).copied() {
                None => self.removed((before, None), moved),
                // A type that is only called something else in the schema is the same to a program.
                Some(after) if successor == Some(after) || successor.or(old_index[after]).is_none() => {
                    self.item(before, ItemId(after));
                }
                Some(after) => self.rebound((before, None), (ItemId(after), None), moved),
            }
        }
    }

    fn item(&mut self, before: ItemId, after: ItemId) {
        let (old, new) = (&self.old.model[before], &self.new.model[after]);
        let (was, is) = (signature::of_item(self.old.model, old), signature::of_item(self.new.model, new));
        if was != is {
            return self.note(
                "retyped-name",
                (after, None),
                format!("`{}` was {was}, and is now {is}", old.name),
            );
        }
        if let (Kind::Shared(was), Kind::Shared(is)) = (&old.kind, &new.kind)
            && was.fingerprint != is.fingerprint
        {
            let message = format!(
                "`{}` has changed, so `{}` must be generated from the new schema",
                new.name, is.provider
            );
            self.note("retyped-name", (after, None), message);
        }
        let old_index = match_members((&self.old.names, before.0), (&self.new.names, after.0)).old_index;
        let successors = inverse(&old_index);
        let namesakes: HashMap<_, _> =
            (0..new.member_count()).map(|index| (new.member_name(index), index)).collect();
        for index in 0..old.member_count() {
            let (slot, successor) =
                ((before, Some(index)), successors.get(&index).map(|&index| (after, Some(index))));
            match namesakes.get(old.member_name(index)).map(|&index| (after, Some(index))) {
                None => self.removed(slot, successor),
                Some(namesake) if Some(namesake) != successor => self.rebound(slot, namesake, successor),
                Some(_) => self.member((before, index), (after, successors[&index])),
            }
        }
        if old.has_json_keys() {
            self.json_keys(before, after, &successors);
        }
        self.additions(before, after, &old_index);
        if let (Kind::Struct(was), Kind::Struct(is)) = (&old.kind, &new.kind) {
            self.methods(was, is, after);
        }
    }

    fn member(&mut self, (before, old_index): (ItemId, usize), (after, new_index): (ItemId, usize)) {
        let (old, new) = (&self.old.model[before], &self.new.model[after]);
        let (slot, name) = ((after, Some(new_index)), new.path(new.member_name(new_index)));
        let was = signature::of_member(self.old.model, old, old_index);
        let is = signature::of_member(self.new.model, new, new_index);
        if was != is {
            self.note("retyped-name", slot, format!("`{name}` was `{was}`, and is now `{is}`"));
        }
        let Some((old_field, new_field)) = fields(old).get(old_index).zip(fields(new).get(new_index)) else {
            return;
        };
        if was == is && old_field.is_required() && !new_field.is_required() {
            self.note(
                "retyped-name",
                slot,
                format!("`{}::new` no longer takes `{}`", new.name, new_field.name),
            );
        }
        let has_default = |field: &Member| matches!(field.source, Source::Attribute { default: Some(_), .. });
        if has_default(old_field) && !has_default(new_field) {
            self.note("removed-name", slot, format!("the method that gave the default of `{name}` is gone"));
        }
    }

    fn json_keys(&mut self, before: ItemId, after: ItemId, successors: &HashMap<usize, usize>) {
        let (old, new) = (&self.old.model[before], &self.new.model[after]);
        let holders: HashMap<_, _> =
            new.members().iter().map(|member| member.key.as_str()).zip(0..).collect();
        for (index, member) in old.members().iter().enumerate() {
            let key = format!("the JSON key {} of `{}`", quoted(&member.key), old.name);
            let slot = (before, Some(index));
            match (holders.get(member.key.as_str()).copied(), successors.get(&index).copied()) {
                (Some(holder), successor) if Some(holder) != successor => {
                    let message = self.change_of_meaning(&key, slot, (after, Some(holder)));
                    let finding = self.new.warning("rebound-name", (after, Some(holder)), message);
                    self.findings.push(finding.with_help(LOCK_HELP));
                }
                (None, Some(successor)) => {
                    let now = quoted(&new.members()[successor].key);
                    let message = format!("{key} is now {now}, so stored JSON that has it is refused");
                    self.note("removed-name", (after, Some(successor)), message);
                }
                // A member that is gone has been reported with its key.
                (Some(_), _) | (None, None) => {}
            }
        }
    }

    /// New variants, and what a constructor must now be given.
    fn additions(&mut self, before: ItemId, after: ItemId, old_index: &[Option<usize>]) {
        let (old, new) = (&self.old.model[before], &self.new.model[after]);
        let mut arguments = Vec::new();
        for (index, earlier) in old_index.iter().enumerate() {
            let (slot, name) = ((after, Some(index)), new.path(new.member_name(index)));
            if new.is_enum() && earlier.is_none() {
                let effect = match self.non_exhaustive {
                    true => "a `match` in its own crate may have to cover it",
                    false => "a `match` may have to cover it",
                };
                self.note("new-variant", slot, format!("`{name}` is new, and {effect}"));
            } else if fields(new).get(index).is_some_and(Member::is_required) {
                match earlier.filter(|&index| fields(old)[index].is_required()) {
                    Some(index) => arguments.push(index),
                    None => {
                        let message = format!(
                            "`{name}` is now required: `{}::new` takes it, and stored JSON without {} is invalid",
                            new.name,
                            quoted(&fields(new)[index].key)
                        );
                        self.note("new-required-field", slot, message);
                    }
                }
            }
        }
        if !arguments.is_sorted() {
            self.note(
                "rebound-name",
                (after, None),
                format!("`{}::new` takes its arguments in another order", new.name),
            );
        }
    }

    /// What a struct can do as a document.
    fn methods(&mut self, old: &Struct, new: &Struct, after: ItemId) {
        let (slot, name) = ((after, None), &self.new.model[after].name);
        match (self.old.root(old), self.new.root(new)) {
            (Some(_), None) => {
                self.note(
                    "removed-name",
                    slot,
                    format!("`{name}` is no longer a root, so it cannot be read or written"),
                );
            }
            (Some(was), Some(is)) if was != is => {
                let message =
                    format!("`{name}` was a document of {}, and is now one of {}", quoted(was), quoted(is));
                self.note("rebound-name", slot, message);
            }
            _ if old.record.is_some() && new.record.is_none() => {
                self.note("removed-name", slot, format!("`{name}::record_writer` is gone"));
            }
            _ => {}
        }
    }

    /// The name at `before` is no more. `moved` is where its component is now.
    fn removed(&mut self, before: Slot, moved: Option<Slot>) {
        let name = path(self.old.model, before);
        if let Some(moved) = moved {
            return self.note(
                "removed-name",
                moved,
                format!("`{name}` is now called `{}`", path(self.new.model, moved)),
            );
        }
        let (item, entry) = (&self.old.model[before.0], self.old.entry(before));
        let json = match entry.component.strip_prefix("value ") {
            Some(value) => format!(", and stored JSON with the value {} is refused", quoted(value)),
            None if before.1.is_some() && item.has_json_keys() => {
                format!(", with its JSON key {}", quoted(entry.json_key()))
            }
            None => String::new(),
        };
        self.findings.push(self.old.warning("removed-name", before, format!("`{name}` is gone{json}")));
    }

    /// The name at `before` has passed to `after`. `moved` is where its component is now.
    fn rebound(&mut self, before: Slot, after: Slot, moved: Option<Slot>) {
        let mut message =
            self.change_of_meaning(&format!("`{}`", path(self.old.model, before)), before, after);
        message.extend(moved.map(|moved| format!("; the former is now `{}`", path(self.new.model, moved))));
        self.findings.push(self.new.warning("rebound-name", after, message).with_help(LOCK_HELP));
    }

    fn change_of_meaning(&self, name: &str, before: Slot, after: Slot) -> String {
        let was = self.old.meaning(before, self.new.entry(after));
        let is = self.new.meaning(after, self.old.entry(before));
        match was == is {
            true => format!("{name} now stands for another {}", quoted(&self.new.entry(after).component)),
            false => format!("{name} stood for {was}, and now stands for {is}"),
        }
    }

    /// Adds a warning at its place in the new schema.
    fn note(&mut self, code: &'static str, slot: Slot, message: String) {
        self.findings.push(self.new.warning(code, slot, message));
    }
}

fn fields(item: &Item) -> &[Member] {
    if item.is_enum() { &[] } else { item.members() }
}

/// From each old index to the new one.
fn inverse(old_index: &[Option<usize>]) -> HashMap<usize, usize> {
    old_index.iter().enumerate().filter_map(|(new, old)| Some(((*old)?, new))).collect()
}
