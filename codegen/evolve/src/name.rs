//! Names that mean the same in any schema.

use std::rc::Rc;

use xsdkit_runtime::diagnostics::quoted;

use crate::tables::{self, Tables};

pub(crate) const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";
pub(crate) const XSI_NAMESPACE: &str = "http://www.w3.org/2001/XMLSchema-instance";

/// A namespace, which is empty for none, and a local name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Name {
    pub namespace: Rc<str>,
    pub local: Rc<str>,
}

impl Name {
    pub fn new(namespace: &str, local: &str) -> Self {
        Self { namespace: namespace.into(), local: local.into() }
    }

    pub fn of(tables: &Tables, name: &tables::Name) -> Self {
        Self::new(&tables[name.namespace], &name.local)
    }

    /// As a message names an element.
    pub fn tag(&self) -> String {
        format!("<{}>", quoted(&self.local).trim_matches('"'))
    }
}

/// `stem`, with a number added if it `is_taken`.
pub(crate) fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = stem.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}{number}");
    }
    name
}
