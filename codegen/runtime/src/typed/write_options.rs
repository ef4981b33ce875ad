use std::io;

use super::document::{Document, check};
use super::prefixes::is_free_prefix;
use super::simple_type::unwritable;
use super::writer::write;
use super::written::Written;
use crate::finding::quoted;
use crate::{Error, Finding, Limits, XML_NAMESPACE};

/// How to write the value of a root element. The defaults give what its `to_xml` does.
///
/// ```
/// let options = xsdkit_runtime::WriteOptions::new()
///     .prefix("md", "urn:oasis:names:tc:SAML:2.0:metadata")
///     .compact(true)
///     .declaration(false);
/// // let xml = options.to_xml(&entity_descriptor)?;
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct WriteOptions {
    /// Each prefix, then its namespace.
    pub(super) prefixes: Vec<(String, String)>,
    pub(super) keeps_prefixes: bool,
    pub(super) is_compact: bool,
    pub(super) has_declaration: bool,
    pub(super) limits: Limits,
    /// An `AnyElement` gets the default namespace that it was read under, as its values may need it.
    pub(super) restores_defaults: bool,
    /// The text will stand inside another document, and so has no prolog of its own.
    pub(super) is_embedded: bool,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self {
            prefixes: Vec::new(),
            keeps_prefixes: true,
            is_compact: false,
            has_declaration: true,
            limits: Limits::default(),
            restores_defaults: false,
            is_embedded: false,
        }
    }
}

impl WriteOptions {
    /// Indented, with the XML declaration, and with the prefixes that the value was read with.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes the names of `namespace` with `prefix`. With `""`, its elements have none.
    ///
    /// It replaces an earlier choice for that namespace. If the prefix is no XML name, or is chosen
    /// for two namespaces, writing fails.
    pub fn prefix(mut self, prefix: impl Into<String>, namespace: impl Into<String>) -> Self {
        let namespace = namespace.into();
        self.prefixes.retain(|(_, known)| *known != namespace);
        self.prefixes.push((prefix.into(), namespace));
        self
    }

    /// Whether a value that was read from XML keeps that document's prefixes, where none is chosen.
    pub fn keep_prefixes(mut self, on: bool) -> Self {
        self.keeps_prefixes = on;
        self
    }

    /// Whether to add no indentation and no line breaks.
    pub fn compact(mut self, on: bool) -> Self {
        self.is_compact = on;
        self
    }

    /// Whether to start with `<?xml version="1.0" encoding="UTF-8"?>`.
    pub fn declaration(mut self, on: bool) -> Self {
        self.has_declaration = on;
        self
    }

    /// Replaces the default limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// `value` as an XML document. An invalid value is refused.
    pub fn to_xml<T: Document>(&self, value: &T) -> Result<String, Error> {
        let xml = self.written(value, 0)?.to_document(self);
        check(T::schema(), &xml, &self.limits)?;
        Ok(xml)
    }

    /// Writes [`to_xml`](Self::to_xml) in UTF-8. Of an invalid value it writes nothing.
    pub fn to_writer<T: Document>(&self, value: &T, mut writer: impl io::Write) -> Result<(), Error> {
        writer.write_all(self.to_xml(value)?.as_bytes())?;
        Ok(writer.flush()?)
    }

    /// The text of `value`, not validated, as if it had `depth` ancestors.
    pub(super) fn written<T: Document>(&self, value: &T, depth: usize) -> Result<Written, Vec<Finding>> {
        write(T::SCHEMA, self, depth, &|to| value.visit_root(to))
    }

    pub(super) fn embedded(self) -> Self {
        Self { is_embedded: true, ..self }
    }

    /// Also chooses those of the bindings `in_force` that clash with no choice.
    pub(super) fn within(mut self, in_force: &[(String, String)]) -> Self {
        for (prefix, namespace) in in_force {
            let is_usable = !matches!(namespace.as_str(), "" | XML_NAMESPACE);
            if is_usable && !self.prefixes.iter().any(|(p, n)| p == prefix || n == namespace) {
                self.prefixes.push((prefix.clone(), namespace.clone()));
            }
        }
        self
    }

    pub(super) fn check_prefixes(&self) -> Result<(), Finding> {
        for (index, (prefix, namespace)) in self.prefixes.iter().enumerate() {
            let fault = match (prefix.as_str(), namespace.as_str()) {
                ("xml", XML_NAMESPACE) | ("", "") => continue,
                (_, "" | XML_NAMESPACE) => "that namespace cannot be given a prefix",
                _ if unwritable(namespace).is_some() => "XML cannot hold that namespace",
                ("", _) => continue,
                _ if !is_free_prefix(prefix) => "it is reserved, or is no XML name without a colon",
                _ if self.prefixes[..index].iter().any(|(other, _)| other == prefix) => {
                    "it is chosen for another namespace too"
                }
                _ => continue,
            };
            let message =
                format!("{} cannot be the prefix of {}: {fault}", quoted(prefix), quoted(namespace));
            return Err(Finding::error("invalid-prefix", message));
        }
        Ok(())
    }
}
