//! Attribute declarations, attribute groups, and the attributes of a complex type.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::diagnostics::quoted;

use super::Builder;
use super::wildcards::{self, combine, is_expressible};
use crate::draft::{AttributeSet, State, Use};
use crate::node::Node;
use crate::report::CHOOSE_XSD_1_1;
use crate::symbols::Space;
use crate::tables::*;
use crate::{Documented, Finding, XSI_NAMESPACE};

pub(super) struct AttributeGroup<'a> {
    node: Node<'a>,
    state: State,
    set: Option<Rc<AttributeSet<'a>>>,
}

impl<'a> AttributeGroup<'a> {
    pub fn new(node: Node<'a>) -> Self {
        Self { node, state: State::Pending, set: None }
    }
}

/// What it costs to copy the attributes into another set.
fn weight(set: &AttributeSet<'_>) -> usize {
    let presets = set.uses.iter().flat_map(|u| &u.row.preset).map(|preset| preset.value.text.len() / 32);
    let namespaces = set.wildcard.as_ref().map_or(0, wildcards::weight);
    4 * set.uses.len() + presets.sum::<usize>() + namespaces
}

impl<'a> Builder<'a, '_> {
    pub(super) fn reserve_attribute(&mut self, node: Node<'a>, name: Name, global: bool) -> AttributeId {
        let id = AttributeId(self.draft.attributes.len() as u32);
        if name.local == "xmlns" {
            self.report.error(node.at("name"), "reserved-name", "an attribute cannot be named \"xmlns\"");
        } else if self.draft.tables[name.namespace] == XSI_NAMESPACE && !node.document.is_built_in {
            let message = "no attribute can be declared in the XML Schema instance namespace";
            self.report.error(node.at("name"), "reserved-name", message);
        }
        let inheritable = node.flag("inheritable");
        self.draft.tables.attributes.push(Attribute {
            name,
            global,
            ty: TypeId::ANY_SIMPLE,
            preset: None,
            inheritable,
        });
        self.draft.attributes.push(node);
        self.document(Documented::Attribute(id), node);
        id
    }

    pub(super) fn build_attribute(&mut self, id: AttributeId) {
        let node = self.draft.attributes[id.index()];
        if node.has("type") || node.child(&["simpleType"]).is_some() {
            let ty = self.simple_type_of(node, "type").unwrap_or_else(|| self.broken_type(node));
            self.finish_type(ty);
            self.draft.tables[id].ty = ty;
        }
        self.draft.tables[id].preset = self.checked_preset(node, self.draft.tables[id].ty);
    }

    pub(super) fn attribute_group(&mut self, row: usize) -> Option<Rc<AttributeSet<'a>>> {
        if let AttributeGroup { node, state: State::Pending, .. } = self.attribute_groups[row] {
            self.attribute_groups[row].state = State::Building;
            let set = self.nested(node, |builder| {
                let mut set = builder.attributes_under(node);
                builder.settle(&mut set, node);
                builder.warn_of_prohibitions(node);
                Some(Rc::new(set))
            });
            self.attribute_groups[row] = AttributeGroup { node, state: State::Built, set };
        }
        self.attribute_groups[row].set.clone()
    }

    /// Gives each group the attributes of all that it reaches. In a cycle, some were not built in time.
    pub(super) fn close_attribute_cycles(&mut self) {
        for row in (0..self.attribute_groups.len()).filter(|_| self.has_attribute_cycle).collect::<Vec<_>>() {
            let AttributeGroup { node, set: Some(ref set), .. } = self.attribute_groups[row] else {
                continue;
            };
            let (mut set, mut seen, mut pending) =
                (AttributeSet::clone(set), HashSet::from_iter([row]), vec![node]);
            while let Some(group) = pending.pop().filter(|_| !set.is_broken) {
                for reference in group.children(&["attributeGroup"]) {
                    let target =
                        self.resolve(reference, "ref", Space::AttributeGroup).map(|row| row as usize);
                    set.is_broken |= self.spend(reference, 1).is_none();
                    if let Some(target) = target.filter(|&target| seen.insert(target)) {
                        set.is_broken |= self.add_group(&mut set, reference, "ref").is_none();
                        pending.push(self.attribute_groups[target].node);
                    }
                }
            }
            self.settle(&mut set, node);
            self.attribute_groups[row].set = Some(Rc::new(set));
        }
    }

    /// Adds the group that the schema's `defaultAttributes` names, unless the type `node` declines it.
    pub(super) fn add_default_attributes(&mut self, set: &mut AttributeSet<'a>, node: Node<'a>) {
        let root = node.host.root();
        let applies = node.flag("defaultAttributesApply") || !node.has("defaultAttributesApply");
        if root.has_1_1() && root.has("defaultAttributes") && applies {
            set.is_broken |= self.add_group(set, root, "defaultAttributes").is_none();
        }
    }

    fn warn_of_prohibitions(&mut self, group: Node<'a>) {
        for node in group.children(&["attribute"]).filter(|node| node.get("use") == Some("prohibited")) {
            let finding =
                Finding::warning("no-effect", "in an attribute group, \"prohibited\" prohibits nothing");
            self.report
                .add(node.at("use"), finding.with_help("put the attribute in the xs:restriction itself"));
        }
    }

    /// The attributes that the children of `node` declare or refer to.
    pub(super) fn attributes_under(&mut self, node: Node<'a>) -> AttributeSet<'a> {
        let wildcard = node.child(&["anyAttribute"]).map(|any| self.wildcard(any));
        let mut set = AttributeSet { wildcard, ..AttributeSet::default() };
        for child in node.children(&["attribute", "attributeGroup"]) {
            let added = match child.kind() {
                "attribute" => self.add_use(&mut set, child),
                _ => self.add_group(&mut set, child, "ref"),
            };
            set.is_broken |= added.is_none();
        }
        set
    }

    fn add_use(&mut self, set: &mut AttributeSet<'a>, node: Node<'a>) -> Option<()> {
        let (attribute, own_preset, documentation) = if node.has("ref") {
            let id = AttributeId(self.resolve(node, "ref", Space::Attribute)?);
            let text = Some(node.documentation()).filter(|text| !text.is_empty());
            (id, self.preset_of_reference(node, id), text.map(Into::into))
        } else {
            let name = self.local_name(node, "attributeFormDefault");
            let id = self.reserve_attribute(node, name, false);
            self.build_attribute(id);
            (id, None, None)
        };
        let declaration = &self.draft.tables[attribute];
        if node.get("use") == Some("prohibited") {
            set.prohibited.push(declaration.name.clone());
            return Some(());
        }
        let preset = own_preset.or_else(|| declaration.preset.clone());
        let copied = preset.as_ref().map_or(0, |preset| preset.value.text.len() / 32);
        let inheritable =
            if node.has("inheritable") { node.flag("inheritable") } else { declaration.inheritable };
        let row =
            AttributeUse { attribute, required: node.get("use") == Some("required"), preset, inheritable };
        self.spend(node, copied)?;
        set.uses.push(Use { origin: node, row, documentation });
        Some(())
    }

    fn preset_of_reference(&mut self, node: Node<'a>, id: AttributeId) -> Option<Preset> {
        let ty = self.draft.tables[id].ty;
        let own = self.checked_preset(node, ty)?;
        let declared = self.draft.tables[id].preset.as_ref();
        if let Some(fixed) = declared.filter(|_| !self.draft.keeps_fixed((ty, Some(&own)), (ty, declared))) {
            let message =
                format!("the declaration of {} fixes it at {}", node.describe(), quoted(&fixed.value.text));
            self.report.error(
                node.at(if own.fixed { "fixed" } else { "default" }),
                "invalid-default",
                message,
            );
        }
        Some(own)
    }

    fn add_group(&mut self, set: &mut AttributeSet<'a>, node: Node<'a>, attribute: &str) -> Option<()> {
        let row = self.resolve(node, attribute, Space::AttributeGroup)? as usize;
        if self.attribute_groups[row].state == State::Building {
            if self.draft.has_1_1() {
                self.has_attribute_cycle = true;
                return Some(());
            }
            self.report.error(
                node.at("ref"),
                "circular-definition",
                format!("{} contains itself", node.describe()),
            );
        }
        let group = self.attribute_group(row)?;
        self.spend(node, weight(&group))?;
        set.uses.extend(group.uses.iter().cloned());
        self.merge_wildcard(set, &group, |own, other| own && other, node);
        (!group.is_broken).then_some(())
    }

    fn merge_wildcard(
        &mut self,
        set: &mut AttributeSet<'a>,
        other: &AttributeSet<'a>,
        rule: fn(bool, bool) -> bool,
        node: Node<'a>,
    ) {
        set.wildcard = match (set.wildcard.take(), &other.wildcard) {
            (Some(own), Some(other)) => {
                set.is_broken |= self.spend(node, wildcards::weight(&own)).is_none();
                Some(if set.is_broken { own } else { combine(&own, other, rule) })
            }
            (own, other) => own.or_else(|| other.clone()),
        };
        if set.wildcard.take_if(|wildcard| !node.has_1_1() && !is_expressible(wildcard)).is_some() {
            let message =
                "the attribute wildcards combine to a set of namespaces that XSD 1.0 cannot express";
            self.report.add(node, Finding::error("invalid-derivation", message).with_help(CHOOSE_XSD_1_1));
            set.is_broken = true;
        }
    }

    /// Adds to `own` what it inherits from `base` by `method`, an `extension` or a `restriction`.
    pub(super) fn inherit_attributes(
        &mut self,
        own: &mut AttributeSet<'a>,
        base: TypeId,
        method: Node<'a>,
    ) -> Option<()> {
        let base = self.draft.types[base.index()].attributes.clone();
        self.spend(method, weight(&base))?;
        own.is_broken |= base.is_broken;
        let mut uses = base.uses.clone();
        if method.kind() == "extension" {
            uses.append(&mut own.uses);
            self.merge_wildcard(own, &base, |own, other| own || other, method);
        } else {
            let name = |of: &Use<'_>| &self.draft.tables[of.row.attribute].name;
            let prohibited: HashSet<_> = own.prohibited.iter().collect();
            let restated: HashSet<_> = own.uses.iter().map(name).collect();
            uses.retain(|inherited| {
                restated.contains(name(inherited)) || !prohibited.contains(name(inherited))
            });
            let mut places: HashMap<_, _> = uses.iter().map(name).zip(0..).collect();
            for restatement in own.uses.drain(..) {
                match places.remove(name(&restatement)) {
                    Some(place) => uses[place] = restatement,
                    None => uses.push(restatement),
                }
            }
        }
        own.uses = uses;
        Some(())
    }

    /// Drops a use that came by two routes, and reports two attributes of one name, or in XSD 1.0 two IDs.
    pub(super) fn settle(&mut self, set: &mut AttributeSet<'a>, owner: Node<'a>) {
        let mut origins = HashMap::default();
        let mut first_id = None;
        set.uses.retain(|Use { origin, row, .. }| {
            let attribute = &self.draft.tables[row.attribute];
            match origins.entry(&attribute.name) {
                Entry::Vacant(vacant) => _ = vacant.insert(*origin),
                Entry::Occupied(first) if first.get().key() == origin.key() => return false,
                Entry::Occupied(first) => {
                    let (name, other) = (quoted(&attribute.name.local), first.get().whereabouts(*origin));
                    let message = format!("{} already has an attribute {name}, {other}", owner.describe());
                    self.report.error(*origin, "duplicate-definition", message);
                    return false;
                }
            }
            if self.draft.builtin_of(attribute.ty) == Some(Builtin::Id)
                && !self.draft.has_1_1()
                && let Some(first) = first_id.replace(*origin)
            {
                let message = format!(
                    "{} is a second attribute of type ID, after {}",
                    origin.describe(),
                    first.describe()
                );
                self.report.error(*origin, "duplicate-definition", message);
            }
            true
        });
    }
}
