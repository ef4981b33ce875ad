//! The prefixes that a document was read with.

use std::sync::Arc;

use crate::finding::SourceText;
use crate::tape::Tape;
use crate::tree::Scope;

#[derive(Debug)]
pub(super) struct OwnPrefixes {
    /// That of the root element's name, which may be empty.
    pub of_root: String,
    /// The declarations around a record.
    around: Option<Arc<Scope>>,
    /// Each prefix that is declared, then its namespace, in document order.
    declared: Vec<(String, String)>,
    /// How many of the first are to be declared again even if no name uses them.
    kept: usize,
}

impl OwnPrefixes {
    /// A whole document keeps all that its root declares, since text such as an XPath may rely on it.
    pub fn of(tape: &Tape, source: &SourceText, is_whole: bool) -> Self {
        let start_tag = source.text().get(tape.nodes[0].span.start as usize + 1..).unwrap_or_default();
        let name = start_tag.split([' ', '\t', '\r', '\n', '/', '>', ';']).next().unwrap_or_default();
        // Below the root, only the first declaration of a namespace is ever followed.
        let mut seen = foldhash::HashSet::default();
        let bindings = tape.bindings.iter().map(|b| (b.node, tape.str(b.prefix), tape.str(b.namespace)));
        let bindings = bindings.filter(|&(node, _, namespace)| seen.insert(namespace) || node == 0);
        Self {
            of_root: name.split_once(':').map_or("", |(prefix, _)| prefix).to_owned(),
            around: tape.around.clone(),
            declared: bindings
                .map(|(_, prefix, namespace)| (prefix.to_owned(), namespace.to_owned()))
                .collect(),
            kept: if is_whole { tape.bindings.partition_point(|binding| binding.node == 0) } else { 0 },
        }
    }

    /// The declarations that the root is to have again.
    pub fn on_root(&self) -> impl Iterator<Item = (&str, &str)> {
        self.declared[..self.kept].iter().map(|(prefix, namespace)| (prefix.as_str(), namespace.as_str()))
    }

    /// The bindings, those that the record itself declares first.
    pub fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        let declared = self.declared.iter().map(|(prefix, namespace)| (prefix.as_str(), namespace.as_str()));
        declared.chain(self.around.iter().flat_map(|around| around.in_force()))
    }
}
