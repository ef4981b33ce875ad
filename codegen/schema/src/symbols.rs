//! The named definitions of a schema, with overrides and redefinitions applied.

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::diagnostics::{nearest, quoted};

use crate::budget::Budget;
use crate::documents::{Document, Documents, describe_namespace};
use crate::node::{Node, NodeKey};
use crate::overrides::Overrides;
use crate::report::Report;
use crate::tables::Tables;
use crate::{Finding, XML_NAMESPACE, XSD_NAMESPACE};

const REDEFINABLE: &[&str] = &["simpleType", "complexType", "group", "attributeGroup"];
const TYPES_OF_XSD_1_1: [&str; 5] =
    ["anyAtomicType", "dateTimeStamp", "dayTimeDuration", "yearMonthDuration", "error"];

/// A kind of component. Names need be unique only within one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    Type,
    Element,
    Attribute,
    Group,
    AttributeGroup,
    Notation,
    Constraint,
}

impl Space {
    fn of_global(node: Node<'_>) -> Option<Self> {
        Some(match node.kind() {
            "simpleType" | "complexType" => Self::Type,
            "element" => Self::Element,
            "attribute" => Self::Attribute,
            "group" => Self::Group,
            "attributeGroup" => Self::AttributeGroup,
            "notation" => Self::Notation,
            _ => return None,
        })
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Element => "global element",
            Self::Attribute => "global attribute",
            Self::Group => "group",
            Self::AttributeGroup => "attribute group",
            Self::Notation => "notation",
            Self::Constraint => "identity constraint",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Definition<'a> {
    pub node: Node<'a>,
    pub space: Space,
    /// Its index among the components of its space.
    pub row: u32,
    /// A redefinition has taken its name.
    pub is_replaced: bool,
    /// The row of the group that it redefines without referring to it, and so must restrict.
    pub restricts: Option<u32>,
}

pub(crate) struct Symbols<'a> {
    documents: &'a Documents,
    pub definitions: Vec<Definition<'a>>,
    by_name: HashMap<(Space, &'a str, &'a str), usize>,
    /// With their rows.
    builtin_types: Vec<(String, u32)>,
    /// The references by which redefinitions name what they replace. `None` if that is missing.
    to_replaced: HashMap<NodeKey, Option<u32>>,
    rows: HashMap<Space, u32>,
}

impl<'a> Symbols<'a> {
    /// Numbers the global definitions from the first free rows of `tables`.
    pub fn collect(documents: &'a Documents, tables: &Tables, budget: &Budget, report: &mut Report) -> Self {
        let rows = [(Space::Type, tables.types.len() as u32), (Space::Group, tables.groups.len() as u32)];
        let mut symbols = Self {
            documents,
            definitions: Vec::new(),
            by_name: HashMap::default(),
            builtin_types: (tables.types.iter().zip(0..))
                .filter_map(|(ty, row)| Some((ty.name.as_ref()?.local.clone(), row)))
                .collect(),
            to_replaced: HashMap::default(),
            rows: rows.into_iter().collect(),
        };
        let mut redefines = Vec::new();
        let overrides = Overrides::find(documents, budget, report);
        let written = documents.all.iter().flat_map(|document| document.root().elements());
        for node in written.filter(|node| node.is_xsd()).flat_map(|node| overrides.apply(node)) {
            match Space::of_global(node) {
                Some(Space::Type) if symbols.builtin(&node.document.namespace, node.name()).is_some() => {}
                Some(space) => symbols.define(node, space, report),
                None if node.kind() == "redefine" => redefines.push((node, symbols.reach(node, budget))),
                None => {}
            }
        }
        // A file that reaches fewer others is further in, and its redefinitions come first.
        redefines.sort_by_key(|(_, reach)| reach.len());
        for (redefine, reach) in redefines {
            if redefine.has_1_1()
                && reach.iter().any(|&inner| redefines_file(&documents.all[inner], redefine.document))
            {
                let message =
                    "this file is itself redefined by one that it redefines, so neither can come first";
                report.error(redefine.at("schemaLocation"), "invalid-redefinition", message);
            }
            let nodes = redefine.children(REDEFINABLE).flat_map(|node| overrides.apply(node));
            nodes.for_each(|node| symbols.redefine(node, &reach, report));
        }
        symbols
    }

    fn push(&mut self, node: Node<'a>, space: Space) -> usize {
        let rows = self.rows.entry(space).or_default();
        self.definitions.push(Definition { node, space, row: *rows, is_replaced: false, restricts: None });
        *rows += 1;
        self.definitions.len() - 1
    }

    /// Gives `node` the next row of `space`.
    pub fn define(&mut self, node: Node<'a>, space: Space, report: &mut Report) {
        let index = self.push(node, space);
        let first = *self.by_name.entry((space, &node.document.namespace, node.name())).or_insert(index);
        if first != index && node.has("name") {
            self.report_duplicate(node, first, report);
        }
    }

    fn report_duplicate(&self, node: Node<'a>, first: usize, report: &mut Report) {
        let Definition { node: first, space, .. } = self.definitions[first];
        let (noun, name) = (space.noun(), quoted(node.name()));
        let message = format!("the {noun} {name} is already defined {}", first.whereabouts(node));
        report.error(node.at("name"), "duplicate-definition", message);
    }

    /// The document that `redefine` names, and all that it includes or redefines.
    fn reach(&self, redefine: Node<'a>, budget: &Budget) -> HashSet<usize> {
        let target = redefine.document.parts.get(&redefine.key().1).copied();
        self.documents.reach(target, redefine.document.index, budget)
    }

    fn redefine(&mut self, node: Node<'a>, reach: &HashSet<usize>, report: &mut Report) {
        let Some(space) = Space::of_global(node) else { return };
        let index = self.push(node, space);
        let previous = self.by_name.insert((space, &node.document.namespace, node.name()), index);
        let is_reached = |&old: &usize| reach.contains(&self.definitions[old].node.host.index);
        let replaced =
            previous.filter(is_reached).filter(|&old| self.definitions[old].node.kind() == node.kind());
        match (replaced, previous) {
            (Some(old), _) => self.definitions[old].is_replaced = true,
            (None, Some(other)) if !reach.is_empty() && !is_reached(&other) => {
                self.report_duplicate(node, other, report);
            }
            (None, _) => {
                let message = format!("{} is not in the schema that is redefined", node.describe());
                report.error(node.at("name"), "invalid-redefinition", message);
            }
        }
        let row = replaced.map(|old| self.definitions[old].row);
        let references = self_references(node);
        self.to_replaced.extend(references.iter().map(|reference| (reference.key(), row)));
        let (place, fault) = match references[..] {
            [] if space == Space::Type => (node, "must have itself as its base"),
            [] => return self.definitions[index].restricts = row,
            [only] if only.occurs() != (1, Some(1)) => {
                (only, "must refer to itself with minOccurs and maxOccurs of 1")
            }
            [_] => return,
            [_, second, ..] => (second, "may refer to itself only once"),
        };
        report.error(place, "invalid-redefinition", format!("to be redefined, {} {fault}", node.describe()));
    }

    fn builtin(&self, namespace: &str, local: &str) -> Option<u32> {
        let types = (namespace == XSD_NAMESPACE).then_some(&self.builtin_types)?;
        types.iter().find(|(name, _)| name == local).map(|&(_, row)| row)
    }

    pub fn is_defined(&self, space: Space, namespace: &'a str, local: &'a str) -> bool {
        self.by_name.contains_key(&(space, namespace, local))
    }

    /// The row of the component that `name`, a `QName` in `attribute` of `node`, refers to.
    pub fn resolve(
        &self,
        node: Node<'a>,
        attribute: &str,
        name: &'a str,
        space: Space,
        report: &mut Report,
    ) -> Option<u32> {
        if let Some(&row) = self.to_replaced.get(&node.key()) {
            return row;
        }
        let (namespace, local) = node.expand(name)?;
        if let Some(row) = self.builtin(namespace, local).filter(|_| space == Space::Type) {
            return Some(row);
        }
        let is_visible = namespace == node.document.namespace
            || [node.document, node.host].iter().any(|document| document.imports.contains(namespace));
        let found = self.by_name.get(&(space, namespace, local)).map(|&index| self.definitions[index].row);
        let is_news = !(is_visible && self.documents.damaged.contains(namespace));
        if (found.is_none() || !is_visible) && is_news && !report.is_full() {
            report.add(node.at(attribute), self.unknown(name, (space, namespace, local), is_visible));
        }
        found
    }

    fn unknown(&self, name: &str, key: (Space, &'a str, &'a str), is_visible: bool) -> Finding {
        let (space, namespace, local) = key;
        if space == Space::Type && namespace == XSD_NAMESPACE && TYPES_OF_XSD_1_1.contains(&local) {
            return crate::report::needs_xsd_1_1(&format!("the type {}", quoted(name)));
        }
        let sought = format!("{} {}", space.noun(), quoted(local));
        let home = describe_namespace(namespace);
        let import = match namespace {
            "" => "add <xs:import/>".to_owned(),
            XML_NAMESPACE => format!("add <xs:import namespace=\"{namespace}\"/>; its schema is built in"),
            _ => format!("add <xs:import namespace={}/> with a schemaLocation", quoted(namespace)),
        };
        if self.by_name.contains_key(&key) || (!is_visible && namespace == XML_NAMESPACE) {
            let message = format!("the {sought} is in {home}, which this file does not import");
            return Finding::error("unknown-reference", message).with_help(import);
        }
        let finding = Finding::error("unknown-reference", format!("there is no {sought} in {home}"));
        let builtins = self
            .builtin_types
            .iter()
            .filter(|_| space == Space::Type)
            .map(|(n, _)| (XSD_NAMESPACE, n.as_str()));
        let defined = self.definitions.iter().filter(|definition| definition.space == space);
        let known = builtins.chain(defined.map(|d| (d.node.document.namespace.as_str(), d.node.name())));
        let help = if let Some(location) = self.documents.not_found.get(namespace) {
            format!("it may be in {}, which was not found", quoted(location))
        } else if is_visible && !self.documents.all.iter().any(|document| document.namespace == namespace) {
            "no file was read for that namespace: give its xs:import a schemaLocation".to_owned()
        } else if let Some((other, _)) = known.clone().find(|(_, name)| *name == local) {
            format!("there is one in {}: check the prefix", describe_namespace(other))
        } else if let Some(meant) = nearest(local, known.filter(|k| k.0 == namespace).map(|k| k.1)) {
            format!("did you mean {}?", quoted(meant))
        } else if !is_visible && namespace != XSD_NAMESPACE {
            import
        } else {
            return finding;
        };
        finding.with_help(help)
    }
}

/// Whether `outer` redefines something of `inner`.
fn redefines_file(outer: &Document, inner: &Document) -> bool {
    let mut links = outer.root().children(&["redefine"]).filter(|link| link.child(REDEFINABLE).is_some());
    links.any(|link| outer.parts.get(&link.key().1) == Some(&inner.index))
}

/// The nodes by which a redefinition refers to its own name.
fn self_references(definition: Node<'_>) -> Vec<Node<'_>> {
    let own = (definition.document.namespace.as_str(), definition.name());
    let (containers, referrers, attribute): (&[&str], &[&str], _) = match definition.kind() {
        "group" => (&["sequence", "choice", "all"], &["group"], "ref"),
        "attributeGroup" => (&[], &["attributeGroup"], "ref"),
        _ => (&["simpleContent", "complexContent"], &["restriction", "extension"], "base"),
    };
    let (mut found, mut pending) = (Vec::new(), vec![definition]);
    while let Some(node) = pending.pop() {
        pending.extend(node.children(containers));
        found.extend(
            node.children(referrers).filter(|r| r.get(attribute).and_then(|n| r.expand(n)) == Some(own)),
        );
    }
    found.sort_by_key(|node| node.key());
    found
}
