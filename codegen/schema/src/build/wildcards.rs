//! `xs:any` and `xs:anyAttribute`, and wildcards as sets of names.

use xsdkit_runtime::diagnostics::quoted;

use super::Builder;
use crate::node::{Node, words};
use crate::tables::{Excluded, Name, NamespaceId, Process, Wildcard, WildcardId};

impl<'a> Builder<'a, '_> {
    /// Its namespaces are sorted, which the set operations rely on.
    pub(super) fn wildcard(&mut self, node: Node<'a>) -> Wildcard {
        let process = match node.get("processContents") {
            Some("skip") => Process::Skip,
            Some("lax") => Process::Lax,
            _ => Process::Strict,
        };
        let (negated, list) = match node.get("namespace") {
            None if let Some(list) = node.get("notNamespace") => (true, list),
            None | Some("##any") => (true, ""),
            Some("##other") => (true, "##local ##targetNamespace"),
            Some(list) => (false, list),
        };
        let namespace_of = |word| match word {
            "##local" => NamespaceId::NONE,
            "##targetNamespace" => self.namespace(&node.document.namespace),
            _ => self.namespace(word),
        };
        let namespaces = sorted(words(list).map(namespace_of));
        let mut wildcard = Wildcard { negated, namespaces, process, excluded: Excluded::default() };
        let mut names = Vec::new();
        for word in words(node.get("notQName").unwrap_or_default()) {
            wildcard.excluded.defined |= word == "##defined";
            wildcard.excluded.siblings |= word == "##definedSibling";
            let Some((namespace, local)) = node.expand(word) else { continue };
            let name = self.name(namespace, local);
            if !wildcard.allows(name.namespace) {
                let message =
                    format!("notQName lists {}, whose namespace the wildcard does not allow", quoted(word));
                self.report.error(node.at("notQName"), "schema-syntax", message);
            }
            names.push(name);
        }
        wildcard.excluded.names = sorted(names.into_iter());
        wildcard
    }

    pub(super) fn add_wildcard(&mut self, wildcard: Wildcard) -> WildcardId {
        let rows = &mut self.draft.tables.wildcards;
        *self.wildcards.entry(wildcard.clone()).or_insert_with(|| {
            rows.push(wildcard);
            WildcardId(rows.len() as u32 - 1)
        })
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// What it costs to copy or combine a wildcard.
pub(super) fn weight(wildcard: &Wildcard) -> usize {
    wildcard.namespaces.len() + 4 * wildcard.excluded.names.len()
}

/// The wildcard that allows a name when `rule` holds of what `a` and `b` say. It processes as `a` does.
pub(crate) fn combine(a: &Wildcard, b: &Wildcard, rule: fn(bool, bool) -> bool) -> Wildcard {
    let allows = |wildcard: &Wildcard, n| wildcard.namespaces.binary_search(&n).is_ok() != wildcard.negated;
    let negated = rule(a.negated, b.negated);
    let listed = a.namespaces.iter().chain(&b.namespaces).copied();
    let namespaces = sorted(listed.filter(|&n| rule(allows(a, n), allows(b, n)) != negated));
    let mut wildcard = Wildcard { negated, namespaces, process: a.process, excluded: Excluded::default() };
    let is_refused = |name: &&Name| {
        let [a, b] =
            [a, b].map(|of| allows(of, name.namespace) && of.excluded.names.binary_search(name).is_err());
        allows(&wildcard, name.namespace) && !rule(a, b)
    };
    wildcard.excluded = Excluded {
        names: sorted(a.excluded.names.iter().chain(&b.excluded.names).filter(is_refused).cloned()),
        defined: !rule(!a.excluded.defined, !b.excluded.defined),
        siblings: !rule(!a.excluded.siblings, !b.excluded.siblings),
    };
    wildcard
}

/// XSD 1.0 can refuse nothing, or the absent namespace together with at most one other.
pub(super) fn is_expressible(wildcard: &Wildcard) -> bool {
    !wildcard.negated || matches!(wildcard.namespaces[..], [] | [NamespaceId::NONE] | [NamespaceId::NONE, _])
}
