//! Open content: children that a type allows besides those of its content model.

use serde::{Deserialize, Serialize};

use super::any::AnyElement;
use super::visitor::Visitor;

/// A child that a type's open content let in, with its place among the other children.
///
/// ```
/// use xsdkit_runtime::{AnyElement, OpenElement};
///
/// let first = OpenElement::before(0, AnyElement::new("urn:audit", "seen"));
/// let last = OpenElement::from(AnyElement::new("urn:audit", "signed"));
/// assert_eq!((first.before, last.before), (Some(0), None));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OpenElement {
    /// The child that it stands before, counting from 0 those that are not open content. With `None`,
    /// or if there is no such child, it comes after them all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<usize>,
    /// The child itself.
    pub element: AnyElement,
}

impl OpenElement {
    /// `element`, to be written once `index` other children have been.
    pub fn before(index: usize, element: AnyElement) -> Self {
        Self { before: Some(index), element }
    }
}

/// It is written after the other children.
impl From<AnyElement> for OpenElement {
    fn from(element: AnyElement) -> Self {
        Self { before: None, element }
    }
}

impl<'a> dyn Visitor<'a> + '_ {
    pub fn open_content(&mut self, children: &'a [OpenElement]) {
        self.open_children(&mut children.iter().map(|child| (child.before, &child.element)));
    }

    pub fn open_suffix(&mut self, children: &'a [AnyElement]) {
        self.open_children(&mut children.iter().map(|child| (None, child)));
    }
}
