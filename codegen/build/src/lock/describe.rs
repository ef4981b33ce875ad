//! Says which component of the schema each name of a model stands for.

use xsdkit_runtime::__private::tables::{Name, Tables};
use xsdkit_schema::CheckedSchema;

use super::{Entry, Names, TypeEntry};
use crate::model::{Host, Item, Kind, Member, Model, Origin, Source, Ty};

struct Describer<'m> {
    model: &'m Model,
    tables: &'m Tables,
    namespace: &'m str,
}

impl Names {
    /// An entry for each item and member, in the model's order, spelt for comparison with `earlier`.
    pub fn describe(model: &Model, schema: &CheckedSchema, earlier: &Self) -> Self {
        let tables = schema.tables();
        let is_in_use = |namespace: &&String| {
            schema.target_namespaces().contains(namespace)
                || (!namespace.is_empty() && tables.namespaces.contains(namespace))
        };
        let successor = schema.target_namespaces().iter().find(|new| !earlier.modules.contains_key(*new));
        let namespace =
            earlier.namespace.as_ref().filter(is_in_use).or(successor).or(earlier.namespace.as_ref());
        let describer = Describer { model, tables, namespace: namespace.map_or("", String::as_str) };
        let entry = |item| TypeEntry { entry: describer.item(item), members: describer.members(item) };
        let current = model.modules.iter().map(|(id, module)| (tables[*id].clone(), module.name.clone()));
        let modules = earlier.modules.clone().into_iter().chain(current).collect();
        Self { namespace: namespace.cloned(), modules, types: model.items.iter().map(entry).collect() }
    }
}

impl Describer<'_> {
    fn item(&self, item: &Item) -> Entry {
        let owner = match &item.origin {
            Origin::Local(owner, _) | Origin::Part(owner, _) | Origin::Nested(Host::Item(owner), _) => {
                Some(owner.0)
            }
            _ => None,
        };
        let holds = match &item.kind {
            Kind::Alias(ty) | Kind::Restriction(_, ty) => held(ty),
            Kind::Struct(found) => found.keys.map(|keys| keys.0),
            _ => None,
        };
        Entry { name: item.name.clone(), component: self.component(item), owner, holds, ..Entry::default() }
    }

    fn component(&self, item: &Item) -> String {
        match &item.origin {
            Origin::Type(name) => self.named("type", name),
            Origin::Global(name) => self.named("element", name),
            Origin::Attribute(name) => self.attribute(name),
            Origin::Group(name) => self.named("group", name),
            Origin::Nested(..) => if item.is_enum() { "choice" } else { "sequence" }.to_owned(),
            Origin::Root(name) => self.named("root", name),
            Origin::Local(_, name) => format!("local element {name}"),
            Origin::Part(_, words) => format!("part {}", words.trim()),
            Origin::Substitutes(name) => self.named("substitutes for", name),
            Origin::Alternatives(name) => self.named("alternatives of", name),
            Origin::Derived(base) => format!("derived from {}", self.component(&self.model[*base])),
            Origin::Document => "any root".to_owned(),
        }
    }

    fn members(&self, item: &Item) -> Vec<Entry> {
        let plain = |component| Entry { component, ..Entry::default() };
        let mut entries: Vec<_> = match &item.kind {
            Kind::Enumeration(_, values) => {
                values.iter().map(|value| plain(format!("value {}", value.text))).collect()
            }
            Kind::Keys(_, keys) => {
                keys.iter().map(|key| plain(self.named("key", &self.tables[key.constraint].name))).collect()
            }
            _ => item
                .members()
                .iter()
                .map(|member| Entry { holds: held(&member.ty), ..plain(self.member(member)) })
                .collect(),
        };
        // The members of an `xs:all` have no order, and no two are alike but wildcards.
        let is_ordered = !item.is_enum() && !item.members().iter().any(|field| field.source == Source::Order);
        let mut previous = None;
        for (index, entry) in entries.iter_mut().enumerate() {
            entry.name = item.member_name(index).to_owned();
            entry.is_variant = item.is_enum();
            let key = item.members().get(index).filter(|_| item.has_json_keys()).map(|member| &member.key);
            entry.key = key.filter(|key| *key != entry.usual_key()).cloned();
            let is_child = match entry.kind() {
                "element" => is_ordered,
                "any" => !item.is_enum(),
                _ => false,
            };
            if entry.is_group() || entry.kind() == "member" || is_child {
                entry.after = previous.replace(index);
            }
        }
        entries
    }

    fn member(&self, member: &Member) -> String {
        match &member.source {
            Source::Attribute { name, .. } => self.attribute(name),
            Source::Element(name) => self.named("element", name),
            Source::Typed(name, _) => self.named("type", name),
            Source::Group(words) => match held(&member.ty).map(|index| &self.model.items[index]) {
                // An element stays itself when it gains substitutes.
                Some(Item { origin: Origin::Substitutes(name), .. }) => self.named("element", name),
                Some(group) => self.component(group),
                None => format!("group {words}"),
            },
            Source::Alternative(words) => format!("member {words}"),
            Source::Selected { test: Some(test), .. } => format!("alternative {test}"),
            Source::Selected { test: None, .. } => "alternative".to_owned(),
            Source::Open { .. } => "open content".to_owned(),
            Source::Wildcard => "any element".to_owned(),
            Source::OtherAttributes => "other attributes".to_owned(),
            Source::Text => "text".to_owned(),
            Source::MixedText => "mixed text".to_owned(),
            Source::Mixed => "mixed content".to_owned(),
            Source::Whole => "content".to_owned(),
            Source::Order => "order".to_owned(),
            Source::Xsi => "xsi".to_owned(),
        }
    }

    fn named(&self, kind: &str, name: &Name) -> String {
        match self.tables[name.namespace].as_str() {
            namespace if namespace == self.namespace => format!("{kind} {}", name.local),
            namespace => format!("{kind} {{{namespace}}}{}", name.local),
        }
    }

    /// Attributes are usually in no namespace, so the schema's own is spelt `{.}`.
    fn attribute(&self, name: &Name) -> String {
        match self.tables[name.namespace].as_str() {
            "" => format!("attribute {}", name.local),
            namespace if namespace == self.namespace => format!("attribute {{.}}{}", name.local),
            _ => self.named("attribute", name),
        }
    }
}

/// The index of the item inside `ty`.
fn held(ty: &Ty) -> Option<usize> {
    ty.item().map(|item| item.0)
}
