//! Chooses and tracks the prefixes of a document being written.
//!
//! A prefix is declared once, on the root, unless a value insists on one that is taken.

use foldhash::{HashMap, HashSet};

use super::embedded::Embedded;
use super::own_prefixes::OwnPrefixes;
use super::simple::Qualifier;
use super::simple_type::unwritable;
use crate::datatypes::QName;
use crate::xml::chars::is_ncname;
use crate::{XML_NAMESPACE, XSI_NAMESPACE};

/// Whether a document may declare `prefix`.
pub(super) fn is_free_prefix(prefix: &str) -> bool {
    is_ncname(prefix) && !matches!(prefix, "xml" | "xmlns")
}

pub(super) struct Prefixes<'a> {
    schema: &'static Embedded,
    /// What the root declares: each prefix, then its namespace.
    pub on_root: Vec<(String, String)>,
    /// What the open elements declare again, outermost first.
    pub local: Vec<(String, String)>,
    /// The namespaces of each prefix, innermost last.
    in_force: HashMap<String, Vec<String>>,
    by_namespace: HashMap<String, String>,
    made_up: usize,
    /// A value of the current element is a `QName` in no namespace.
    pub needs_no_default: bool,
    /// The default namespace of the current element, if a `QName` in it may go without a prefix.
    pub bare_namespace: Option<&'a str>,
    /// A value of the current element has done so.
    pub has_bare_name: bool,
    /// By namespace, the prefix that the caller chose, which may be empty.
    chosen: HashMap<&'a str, &'a str>,
    /// By namespace, the prefix that the document's elements had, which may be empty.
    own_for_elements: HashMap<&'a str, &'a str>,
    /// By namespace, the first prefix that the document declared.
    own: HashMap<&'a str, &'a str>,
    /// The prefixes of `chosen` and `own`, which no other namespace may take.
    reserved: HashSet<&'a str>,
}

impl<'a> Prefixes<'a> {
    pub fn new(schema: &'static Embedded, chosen: &'a [(String, String)]) -> Self {
        Self {
            schema,
            bare_namespace: None,
            has_bare_name: false,
            chosen: chosen.iter().map(|(prefix, namespace)| (namespace.as_str(), prefix.as_str())).collect(),
            own_for_elements: HashMap::default(),
            own: HashMap::default(),
            reserved: chosen.iter().map(|(prefix, _)| prefix.as_str()).collect(),
            on_root: Vec::new(),
            local: Vec::new(),
            in_force: HashMap::default(),
            by_namespace: HashMap::default(),
            made_up: 0,
            needs_no_default: false,
        }
    }

    /// Follows the document that the root, which is in `namespace`, was read from, wherever the
    /// caller chose nothing else. Returns the default namespace that the root is to have again.
    pub fn adopt(&mut self, own: &'a OwnPrefixes, namespace: &'a str) -> Option<&'a str> {
        let taken = self.reserved.clone();
        let is_usable = |&(prefix, namespace): &(&str, &str)| {
            (prefix.is_empty() || (is_free_prefix(prefix) && !taken.contains(prefix)))
                && !namespace.is_empty()
                && unwritable(namespace).is_none()
        };
        let of_root = own.all().find(|&binding| binding == (own.of_root.as_str(), namespace));
        for (prefix, namespace) in of_root.into_iter().chain(own.all()).filter(is_usable) {
            self.own_for_elements.entry(namespace).or_insert(prefix);
            if !prefix.is_empty() && self.reserved.insert(prefix) {
                self.own.entry(namespace).or_insert(prefix);
            }
        }
        let mut default = None;
        for (prefix, namespace) in own.on_root().filter(is_usable) {
            match prefix {
                "" => default = Some(namespace),
                _ => self.bind(prefix, namespace),
            }
        }
        // A default namespace gives way to any choice that concerns it.
        let is_overruled =
            |default| self.chosen.iter().any(|(&n, prefix)| (n == default) != prefix.is_empty());
        let default = default.filter(|&default| !is_overruled(default));
        // A namespace that is the default one, and has a prefix too, mostly has that for its values.
        if let Some(default) = default.filter(|&default| default != namespace) {
            self.own_for_elements.insert(default, "");
        }
        default
    }

    /// The prefix that the elements of `namespace` are to have, if there is any wish.
    #[inline]
    pub fn for_elements(&self, namespace: &str) -> Option<&'a str> {
        self.chosen.get(namespace).or_else(|| self.own_for_elements.get(namespace)).copied()
    }

    /// Whether `namespace` is wished to be the default one, and has no prefix beside.
    pub fn lacks_prefix(&self, namespace: &str) -> bool {
        self.for_elements(namespace) == Some("") && !self.own.contains_key(namespace)
    }

    fn means(&self, prefix: &str, namespace: &str) -> bool {
        self.in_force.get(prefix).and_then(|namespaces| namespaces.last()).is_some_and(|n| n == namespace)
    }

    /// Makes `prefix` mean `namespace` in the current element.
    pub fn bind(&mut self, prefix: &str, namespace: &str) {
        if self.means(prefix, namespace) {
            return;
        }
        let namespaces = self.in_force.entry(prefix.to_owned()).or_default();
        let declarations = if namespaces.is_empty() { &mut self.on_root } else { &mut self.local };
        declarations.push((prefix.to_owned(), namespace.to_owned()));
        namespaces.push(namespace.to_owned());
        self.by_namespace.entry(namespace.to_owned()).or_insert_with(|| prefix.to_owned());
    }

    /// Ends the local declarations after the first `kept`.
    pub fn leave(&mut self, kept: usize) {
        for (prefix, _) in self.local.drain(kept..) {
            self.in_force.get_mut(&prefix).map(Vec::pop);
        }
    }

    /// The prefix that the schema, or custom, gives `namespace`.
    pub fn customary(&self, namespace: &str) -> Option<&'static str> {
        let mut known = [("xsi", XSI_NAMESPACE), ("xml", XML_NAMESPACE)].iter().chain(self.schema.prefixes());
        known.find(|(_, known)| *known == namespace).map(|(prefix, _)| *prefix)
    }

    /// Appends a prefix for `namespace`, which is `hint` if possible, and a colon.
    pub fn push_prefix(&mut self, namespace: &str, hint: &str, out: &mut String) {
        let available = |prefix: &&str| {
            is_free_prefix(prefix) && (self.means(prefix, namespace) || !self.in_force.contains_key(*prefix))
        };
        let start = out.len();
        if namespace == XML_NAMESPACE {
            return out.push_str("xml:");
        }
        let used = self.by_namespace.get(namespace).map(String::as_str);
        let (chosen, own) = (self.chosen.get(namespace).copied(), self.own.get(namespace).copied());
        let unreserved = |prefix: &&str| self.means(prefix, namespace) || !self.reserved.contains(prefix);
        let wishes = [chosen, Some(hint).filter(unreserved), own, used];
        let wished = wishes.into_iter().flatten().find(available);
        match wished.or_else(|| self.customary(namespace).filter(unreserved).filter(available)) {
            Some(prefix) => out.push_str(prefix),
            None => {
                let prefix = self.make_up();
                out.push_str(&prefix);
                self.by_namespace.insert(namespace.to_owned(), prefix);
            }
        }
        self.bind(&out[start..], namespace);
        out.push(':');
    }

    fn make_up(&mut self) -> String {
        loop {
            self.made_up += 1;
            let prefix = format!("ns{}", self.made_up);
            if !self.in_force.contains_key(&prefix) && !self.reserved.contains(prefix.as_str()) {
                return prefix;
            }
        }
    }
}

impl Qualifier for Prefixes<'_> {
    fn qualify(&mut self, name: &QName, out: &mut String) {
        match name.namespace() {
            "" => self.needs_no_default = true,
            namespace if name.prefix().is_empty() && self.bare_namespace == Some(namespace) => {
                self.has_bare_name = true;
            }
            namespace => self.push_prefix(namespace, name.prefix(), out),
        }
    }
}
