//! `xs:override`: works out which definitions of other files it replaces.
//!
//! An override reaches the file that it names, and all that this file includes or overrides. A file
//! that is reached in several ways gives its definitions once for each, as the specification has it.

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::diagnostics::quoted;

use crate::Finding;
use crate::budget::Budget;
use crate::documents::Documents;
use crate::node::{Node, NodeKey};
use crate::report::Report;
use crate::structure::DEFINITIONS;

/// What stands in the place of each top-level definition.
#[derive(Default)]
pub(crate) struct Overrides<'a> {
    outcomes: HashMap<NodeKey, Vec<Node<'a>>>,
}

/// The children of one `xs:override`, by kind and name.
type Replacements<'a> = HashMap<(&'a str, &'a str), Node<'a>>;

impl<'a> Overrides<'a> {
    pub fn find(documents: &'a Documents, budget: &Budget, report: &mut Report) -> Self {
        let links =
            || documents.all.iter().flat_map(|document| document.root().newer_children(&["override"]));
        let replacements: HashMap<_, _> = links().map(|link| (link.key(), index(link, report))).collect();
        let mut overrides = Self::default();
        if replacements.is_empty() {
            return overrides;
        }
        // Each document comes with the overrides that lead to it, outermost first.
        let mut pending: Vec<(usize, Vec<NodeKey>)> =
            entries(documents, budget).into_iter().map(|entry| (entry, Vec::new())).collect();
        let (mut seen, mut matched) = (HashSet::default(), HashSet::default());
        while let Some((index, chain)) = pending.pop() {
            let root = documents.all[index].root();
            let steps = (1 + root.element.children.len()) * (8 + chain.len());
            if !seen.insert((index, chain.clone())) || !budget.spend(steps) {
                continue;
            }
            let redefinitions = root.children(&["redefine"]).flat_map(|link| link.children(DEFINITIONS));
            for node in root.children(DEFINITIONS).chain(redefinitions) {
                let name = (node.kind(), node.name());
                let namesakes = || chain.iter().filter_map(|link| replacements[link].get(&name));
                matched.extend(namesakes().map(|namesake| namesake.key()));
                let outcome = namesakes().next().map_or(node, |&new| Node { host: node.document, ..new });
                let outcomes = overrides.outcomes.entry(node.key()).or_default();
                if outcomes.iter().all(|known| known.key() != outcome.key()) {
                    outcomes.push(outcome);
                }
            }
            for link in root.children(&["include", "redefine", "override"]) {
                let mut chain = if link.kind() == "redefine" { Vec::new() } else { chain.clone() };
                if link.kind() == "override" && !chain.contains(&link.key()) {
                    chain.push(link.key());
                }
                pending.extend(root.document.parts.get(&link.key().1).map(|&part| (part, chain)));
            }
        }
        for node in links().flat_map(|link| link.children(DEFINITIONS)) {
            if !matched.contains(&node.key()) && !budget.is_spent() {
                let message = format!("{} overrides nothing, and is ignored", node.describe());
                let help = format!(
                    "the overridden files have no xs:{} {}; a new one belongs outside xs:override",
                    node.kind(),
                    quoted(node.name())
                );
                report.add(node.at("name"), Finding::warning("no-effect", message).with_help(help));
            }
        }
        overrides
    }

    /// `node` itself, or what replaces it, or both.
    pub fn apply(&self, node: Node<'a>) -> Vec<Node<'a>> {
        self.outcomes.get(&node.key()).cloned().unwrap_or_else(|| vec![node])
    }
}

/// The documents that count as they are written. One that is given beside a file that overrides it,
/// as by `*.xsd`, does not.
fn entries(documents: &Documents, budget: &Budget) -> Vec<usize> {
    let given = documents.all.iter().filter(|document| document.is_given);
    let reaches: HashMap<_, _> = given
        .map(|given| (given.index, documents.reach(given.parts.values().copied(), given.index, budget)))
        .collect();
    let is_entry = |index: &usize| match reaches.get(index) {
        _ if documents.all[*index].is_imported => true,
        Some(own) => !reaches.iter().any(|(other, reach)| reach.contains(index) && !own.contains(other)),
        None => false,
    };
    (0..documents.all.len()).filter(is_entry).collect()
}

fn index<'a>(link: Node<'a>, report: &mut Report) -> Replacements<'a> {
    let mut replacements = Replacements::default();
    for node in link.children(DEFINITIONS) {
        let first = *replacements.entry((node.kind(), node.name())).or_insert(node);
        if first.key() != node.key() {
            let message = format!("{} is already overridden {}", node.describe(), first.whereabouts(node));
            report.error(node.at("name"), "duplicate-definition", message);
        }
    }
    replacements
}
