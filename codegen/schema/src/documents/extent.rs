//! Measures a schema file before anything is built from it.

use xsdkit_runtime::diagnostics::SourceText;

use crate::Finding;
use crate::budget::past_bound;
use crate::tree::{TreeAttribute, TreeElement, TreeNode};

const MOST_ATTRIBUTES: usize = 256;
const LONGEST_NAME: usize = 8192;
/// The attributes that are read again for each use of their element, in a schema or a document.
const REREAD: [&str; 9] = [
    "name",
    "default",
    "fixed",
    "namespace",
    "targetNamespace",
    "block",
    "blockDefault",
    "final",
    "finalDefault",
];

fn elements(root: &TreeElement) -> impl Iterator<Item = &TreeElement> {
    let mut pending = vec![root];
    std::iter::from_fn(move || {
        let element = pending.pop()?;
        pending.extend(element.children.iter().filter_map(|child| match child {
            TreeNode::Element(inner) => Some(inner),
            TreeNode::Text(_) => None,
        }));
        Some(element)
    })
}

/// About the size that the file would have with its entities written out.
pub(super) fn content_size(root: &TreeElement) -> usize {
    let own_size = |element: &TreeElement| {
        let attributes = element.attributes.iter().map(|a| a.local.len() + a.value.len());
        let texts = element.children.iter().map(|child| match child {
            TreeNode::Element(_) => 0,
            TreeNode::Text(text) => text.len(),
        });
        element.local.len() + attributes.chain(texts).sum::<usize>()
    };
    elements(root).map(own_size).sum()
}

/// Refuses what would make each lookup slow, and so the whole load quadratic.
pub(super) fn check(root: &TreeElement, source: &SourceText) -> Result<(), Finding> {
    for element in elements(root) {
        let is_long = |a: &&TreeAttribute| {
            a.value.len() > LONGEST_NAME
                && (REREAD.contains(&a.local.as_str()) || a.local.ends_with("FormDefault"))
        };
        let finding = if element.attributes.len() > MOST_ATTRIBUTES {
            past_bound("the number of attributes of this element", MOST_ATTRIBUTES)
        } else if let Some(attribute) = element.attributes.iter().find(is_long) {
            past_bound(&format!("the length of this {}", attribute.local), LONGEST_NAME)
        } else {
            continue;
        };
        return Err(source.place(finding, element.span.clone()));
    }
    Ok(())
}
