//! Groups of `x:field`, in which a format keeps its own names and values.

use crate::model::{Field, Problem};

/// A field of this name marks a problem that is known only from what a solver printed.
const FROM_OUTPUT: &str = "read-from-popeye-output";

impl Field {
    pub(crate) fn from_output() -> Self {
        Self::group(FROM_OUTPUT, [])
    }

    /// Whether it only tells where the problem came from, so that no data is lost without it.
    pub(crate) fn is_from_output(&self) -> bool {
        self.name.as_deref() == Some(FROM_OUTPUT)
    }

    pub(crate) fn group(name: &str, members: impl IntoIterator<Item = (String, Option<String>)>) -> Self {
        let field = |name, value, fields| Self { name: Some(name), value, fields };
        let members = members.into_iter().map(|(name, value)| field(name, value, Vec::new()));
        field(name.to_owned(), None, members.collect())
    }
}

impl Problem {
    /// The names and values in the groups called `group`.
    pub(crate) fn kept_fields<'a>(
        &'a self,
        group: &'a str,
    ) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        let groups = self.fields.iter().filter(move |field| field.name.as_deref() == Some(group));
        let members = groups.flat_map(|group| &group.fields);
        members.map(|field| (field.name.as_deref().unwrap_or_default(), field.value.as_deref()))
    }
}
