use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The order of the children of an `xs:all`, by their JSON keys. Empty is the schema's order.
///
/// A child that repeats is named once for each occurrence. Children that it does not name are
/// written after those that it does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Order(Vec<Cow<'static, str>>);

impl Order {
    /// Puts the children called `names` first, in that order.
    pub fn new<S: Into<Cow<'static, str>>>(names: impl IntoIterator<Item = S>) -> Self {
        Self(names.into_iter().map(Into::into).collect())
    }

    /// Whether it is the schema's order.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names, first to last.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(AsRef::as_ref)
    }

    pub(super) fn of(members: impl Iterator<Item = usize> + Clone, names: &'static [&'static str]) -> Self {
        match members.clone().is_sorted() {
            true => Self::default(),
            false => Self::new(members.filter_map(|member| names.get(member).copied())),
        }
    }

    /// Every index of `names` once, in this order.
    #[doc(hidden)]
    pub fn arrange(&self, names: &[&str]) -> Vec<usize> {
        let listed = self.names().filter_map(|listed| names.iter().position(|name| *name == listed));
        let mut taken = vec![false; names.len()];
        listed.chain(0..names.len()).filter(|&member| !std::mem::replace(&mut taken[member], true)).collect()
    }

    /// As [`Self::arrange`], where each member has as many items as `counts` says. It gives every item
    /// once, in runs of one member.
    #[doc(hidden)]
    pub fn interleave(&self, names: &[&str], counts: &[usize]) -> Vec<(usize, Range<usize>)> {
        let mut left: Vec<_> = counts.iter().map(|&count| 0..count).collect();
        let listed = self.names().filter_map(|listed| names.iter().position(|name| *name == listed));
        let mut runs: Vec<_> =
            listed.filter_map(|member| left[member].next().map(|item| (member, item..item + 1))).collect();
        runs.extend(left.into_iter().enumerate().filter(|(_, items)| !items.is_empty()));
        runs
    }
}
