//! Decides which types are taken from other generated code, and which are offered to it.
//!
//! A type is taken with all that it holds, from the module that the settings name: its provider. The
//! code asks the provider for each type by its fingerprint, so a mismatch does not compile.

mod outline;

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use xsdkit_runtime::__private::tables::{Name, Tables};
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::quoted;

use self::outline::{Outline, outline};
use super::overrides::is_spelt;
use crate::boxing;
use crate::design::{Design, Rule};
use crate::lock::abridged;
use crate::model::{Check, Dispatch, Item, ItemId, Kind, Member, Model, Offer, Origin, Shared, Source, Ty};
use crate::naming::words::is_full_path;

#[derive(Default)]
pub struct Plan {
    outlines: BTreeMap<ItemId, Outline>,
    /// Each item that is taken, with the named item that it is or is a part of.
    taken: BTreeMap<ItemId, (Shared, ItemId)>,
    /// The aliases of the extern namespaces, which are left out unless they are used.
    spare: HashSet<ItemId>,
}

/// The name of a type that every generation from its schema has.
fn global_name(item: &Item) -> Option<&Name> {
    if let Origin::Type(name) | Origin::Global(name) = &item.origin { Some(name) } else { None }
}

fn check_provider(rule: &Rule) -> Option<Finding> {
    let is_sound = is_full_path(rule.value.trim_start_matches("::"));
    let help = "write where the generated code is included, as `crate::common` or `other_crate::common`";
    (!is_sound).then(|| rule.error(format!("{} is not the full path of a module", quoted(&rule.value)), help))
}

impl Plan {
    /// `model` has no roots and no lookups yet: they belong to a file, and not to its types.
    pub fn new(model: &Model, tables: &Tables, design: &Design, findings: &mut Vec<Finding>) -> Self {
        if !design.shares_types() {
            return Self::default();
        }
        let outlines = model.ids().filter_map(|item| Some((item, outline(model, tables, item)?))).collect();
        let mut plan = Self { outlines, ..Self::default() };
        findings
            .extend(design.extern_namespaces.iter().chain(&design.extern_types).filter_map(check_provider));
        let mut wanted = plan.by_namespace(model, tables, design, findings);
        let by_name = by_name(model, tables, design, findings);
        wanted.extend(&by_name);
        let extended = plan.extended(model, &wanted);
        let (refused, wanted): (Vec<_>, Vec<_>) =
            wanted.into_iter().partition(|(item, _)| extended.contains(item));
        let (errors, warned): (Vec<_>, Vec<_>) =
            refused.into_iter().partition(|(item, _)| by_name.contains_key(item));
        let reason = "this schema adds a derived type or a substitute to what";
        findings.extend(errors.into_iter().map(|(_, rule)| {
            let message = format!("{} cannot be taken, as {reason} it holds", quoted(&rule.subject));
            rule.error(message, "let it be generated here")
        }));
        findings.extend(warned.first().map(|(_, rule)| {
            let names =
                abridged(warned.iter().filter_map(|(item, _)| Some(&global_name(&model[*item])?.local)));
            let message = format!("some types are generated here, as {reason} they hold: {names}");
            let help = "to silence this, name the types to take in `extern-types`";
            rule.placed(Finding::warning("not-shared", message).with_help(help))
        }));
        plan.take(wanted);
        plan
    }

    pub fn takes(&self, item: ItemId) -> bool {
        self.taken.contains_key(&item)
    }

    fn by_namespace<'d>(
        &mut self,
        model: &Model,
        tables: &Tables,
        design: &'d Design,
        findings: &mut Vec<Finding>,
    ) -> BTreeMap<ItemId, &'d Rule> {
        let mut wanted = BTreeMap::new();
        for rule in &design.extern_namespaces {
            if !tables.namespaces.contains(&rule.subject) {
                findings.push(rule.unmatched("namespace", tables.namespaces.iter().map(String::as_str)));
            }
            let is_in = |name: &Name| tables[name.namespace] == rule.subject;
            for item in model.ids().filter(|&item| global_name(&model[item]).is_some_and(is_in)) {
                match model[item].kind {
                    Kind::Alias(_) => _ = self.spare.insert(item),
                    _ => _ = wanted.insert(item, rule),
                }
            }
        }
        wanted
    }

    /// The named items that hold, at any depth, something of this schema's own namespaces. No
    /// provider of `wanted` can know of that.
    fn extended(&self, model: &Model, wanted: &BTreeMap<ItemId, &Rule>) -> HashSet<ItemId> {
        let external: HashSet<_> =
            wanted.keys().filter_map(|&item| Some(global_name(&model[item])?.namespace)).collect();
        let is_own =
            |name: &Name| model.home.contains(&name.namespace) && !external.contains(&name.namespace);
        let is_own_variant = |variant: &Member| matches!(&variant.source, Source::Element(name) | Source::Typed(name, _) if is_own(name));
        let has_own_name = |item: &Item| match (&item.origin, &item.kind) {
            (Origin::Substitutes(_) | Origin::Derived(_), _)
            | (_, Kind::Choice(Dispatch::Alternative(_), _)) => item.members().iter().any(is_own_variant),
            _ => global_name(item).is_some_and(is_own),
        };
        let mut holders = vec![Vec::new(); model.items.len()];
        for (&holder, outline) in &self.outlines {
            let parts = outline.parts[1..].iter().map(|(part, _)| part);
            outline.named.iter().chain(parts).for_each(|held| holders[held.0].push(holder));
        }
        let mut pending: Vec<_> = model.ids().filter(|&item| has_own_name(&model[item])).collect();
        let mut extended = HashSet::new();
        while let Some(item) = pending.pop() {
            if extended.insert(item) {
                pending.extend(&holders[item.0]);
            }
        }
        extended
    }

    /// An item that no rule names comes from the provider of the first that holds it.
    fn take(&mut self, wanted: Vec<(ItemId, &Rule)>) {
        let mut pending = VecDeque::from(wanted);
        while let Some((item, rule)) = pending.pop_front() {
            if self.takes(item) {
                continue;
            }
            for &(part, fingerprint) in &self.outlines[&item].parts {
                let provider = rule.value.trim_start_matches("::").to_owned();
                self.taken.entry(part).or_insert((Shared { provider, fingerprint }, item));
            }
            pending.extend(self.outlines[&item].named.iter().map(|&held| (held, rule)));
        }
    }

    /// Leaves in `model` only those of the taken items that its own refer to.
    pub fn apply(self, model: &mut Model, is_shareable: bool) {
        if !self.taken.is_empty() {
            // The sizes of the taken types are about to be forgotten.
            boxing::add_boxes(model);
        }
        for (&item, (shared, _)) in &self.taken {
            model[item].kind = Kind::Shared(shared.clone());
        }
        let is_kept =
            model.reachable(model.ids().filter(|item| !self.takes(*item) && !self.spare.contains(item)));
        let used = self.used(&is_kept);
        for &(item, provider) in &used {
            let shared =
                Shared { provider: provider.to_owned(), fingerprint: self.outlines[&item].parts[0].1 };
            let component = global_name(&model[item]).map(|name| name.local.clone());
            match is_kept[item.0] {
                true if self.taken[&item].0.provider == provider => {}
                is_alias => model.checks.push(Check { shared, component, alias: is_alias.then_some(item) }),
            }
        }
        if is_shareable {
            let used: HashSet<_> = used.iter().map(|(item, _)| item).collect();
            let offered = self.outlines.iter().filter(|(item, _)| !self.takes(**item) || used.contains(item));
            let offer = |&(part, fingerprint): &(ItemId, u64)| match self.taken.get(&part) {
                Some((shared, _)) => (fingerprint, Offer::Taken(shared.clone())),
                None => (fingerprint, Offer::Own(part)),
            };
            model.offers = Some(offered.flat_map(|(_, outline)| &outline.parts).map(offer).collect());
        }
        if is_kept.contains(&false) {
            model.retain(&is_kept);
        }
    }

    /// Each named item whose reader the kept items may run, with the provider of that reader.
    fn used(&self, is_kept: &[bool]) -> BTreeSet<(ItemId, &str)> {
        let kept = self.taken.iter().filter(|(item, _)| is_kept[item.0]);
        let mut pending: Vec<_> =
            kept.map(|(_, (shared, named))| (*named, shared.provider.as_str())).collect();
        let mut used = BTreeSet::new();
        while let Some((item, provider)) = pending.pop() {
            if used.insert((item, provider)) {
                pending.extend(self.outlines[&item].named.iter().map(|&held| (held, provider)));
            }
        }
        used
    }
}

fn by_name<'d>(
    model: &Model,
    tables: &Tables,
    design: &'d Design,
    findings: &mut Vec<Finding>,
) -> BTreeMap<ItemId, &'d Rule> {
    let mut wanted = BTreeMap::new();
    for rule in &design.extern_types {
        let is_named = |name: &Name| is_spelt(tables, name, &rule.subject);
        let named: Vec<_> =
            model.ids().filter(|&item| global_name(&model[item]).is_some_and(is_named)).collect();
        if named.is_empty() {
            let known = model.items.iter().filter_map(|item| Some(global_name(item)?.local.as_str()));
            findings.push(rule.unmatched("type in the schema called", known));
        }
        // An alias is the same type in every file, once what it stands for is.
        let held = named.into_iter().filter_map(|item| model.resolve(&Ty::Item(item)).item());
        for item in held {
            match global_name(&model[item]) {
                Some(_) => _ = wanted.insert(item, rule),
                None => {
                    let message = format!("{} is only a list of an anonymous type", quoted(&rule.subject));
                    findings.push(rule.error(message, "take a type that holds it"));
                }
            }
        }
    }
    wanted
}
