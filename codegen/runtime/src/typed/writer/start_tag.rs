//! Start tags, and the namespaces that they declare.

use std::mem::take;

use super::Writer;
use crate::finding::quoted;
use crate::typed::any_attributes::AnyAttributes;
use crate::typed::written::{push_declaration, push_escaped};
use crate::typed::xsi::Spelling;
use crate::xml::chars::is_ncname;
use crate::{Finding, XSI_NAMESPACE};

/// A start tag. It is held back until the values that may dictate its namespaces are known.
#[derive(Default)]
pub(super) struct Tag<'a> {
    pub namespace: &'a str,
    /// Set for an element under a wildcard.
    pub prefix_hint: Option<&'a str>,
    /// The default namespace that some value insists on.
    pub default_namespace: Option<&'a str>,
    /// The one that it was read with, which gives way to that.
    pub own_default: Option<&'a str>,
    pub xsi_type: Option<(&'a str, &'a str)>,
    pub attributes: String,
    pub others: Vec<&'a AnyAttributes>,
    pub spelling: Option<&'a Spelling>,
}

impl<'a> Writer<'a> {
    /// Writes the current element's start tag up to its `>`, and says whether it had yet to.
    pub(super) fn write_start_tag(&mut self) -> bool {
        let Some(frame) = self.open.last().filter(|frame| frame.written_name.is_none()) else { return false };
        let (name, inherited, outer_declarations) =
            (frame.name, frame.default_namespace, frame.outer_declarations);
        self.add_late_attributes();
        let default = self.choose_default(inherited);
        self.out.push('<');
        let start = self.out.len();
        let hint = self.tag.prefix_hint.take().unwrap_or_default();
        let wish = self.prefixes.for_elements(self.tag.namespace).unwrap_or_default();
        if self.tag.namespace != default || !wish.is_empty() {
            self.prefixes.push_prefix(self.tag.namespace, hint, &mut self.out);
        }
        self.out.push_str(name);
        let written_name = Some(start..self.out.len());
        if self.open.len() == 1 {
            (self.declare_at, self.root_default) = (self.out.len(), default);
        } else if default != inherited {
            push_declaration(&mut self.out, "", default);
        }
        for (prefix, namespace) in &self.prefixes.local[outer_declarations..] {
            push_declaration(&mut self.out, prefix, namespace);
        }
        self.out.push_str(&self.tag.attributes);
        self.tag.attributes.clear();
        if let Some(frame) = self.open.last_mut() {
            (frame.written_name, frame.default_namespace) = (written_name, default);
        }
        true
    }

    fn add_late_attributes(&mut self) {
        let xsi_type = self.tag.xsi_type.take();
        if let Some((namespace, name)) = xsi_type {
            let mut value = String::new();
            match namespace {
                "" => self.prefixes.needs_no_default = true,
                _ if self.prefixes.lacks_prefix(namespace) && self.bare_namespace() == Some(namespace) => {
                    self.prefixes.has_bare_name = true;
                }
                _ => self.prefixes.push_prefix(namespace, "", &mut value),
            }
            self.push_attribute(XSI_NAMESPACE, "type", &(value + name));
        }
        for others in take(&mut self.tag.others) {
            for (namespace, name, value) in others.iter() {
                self.check_name(namespace, name, is_ncname(name));
                if xsi_type.is_none() || (namespace, name) != (XSI_NAMESPACE, "type") {
                    self.push_attribute(namespace, name, value);
                }
            }
        }
    }

    /// The default namespace for the current element, whose values have all been seen.
    fn choose_default(&mut self, inherited: &'a str) -> &'a str {
        let needs_none = take(&mut self.prefixes.needs_no_default) || self.tag.namespace.is_empty();
        let usual = self.usual_default(inherited);
        self.tag.own_default = None;
        let default = match self.tag.default_namespace.take() {
            Some(wanted) if needs_none && !wanted.is_empty() => {
                let message =
                    format!("a name in no namespace cannot stand where the default is {}", quoted(wanted));
                self.refuse(Finding::error("invalid-value", message), None);
                ""
            }
            Some(wanted) => wanted,
            None if needs_none => "",
            None => usual,
        };
        self.has_clash |= take(&mut self.prefixes.has_bare_name) && default != usual;
        default
    }

    /// The default namespace that the current element gets if no value insists on another.
    fn usual_default(&self, inherited: &'a str) -> &'a str {
        let namespace = self.tag.namespace;
        match (self.tag.own_default, self.prefixes.for_elements(namespace)) {
            _ if namespace.is_empty() => "",
            (Some(default), _) => default,
            _ if namespace == inherited || namespace == crate::XML_NAMESPACE => inherited,
            (None, Some("")) => namespace,
            (None, Some(_)) => inherited,
            _ if self.open.len() == 1 && !self.schema.has_unqualified_elements() => namespace,
            _ if self.tag.prefix_hint == Some("") && self.prefixes.customary(namespace).is_none() => {
                namespace
            }
            _ => inherited,
        }
    }

    /// The namespace whose names may go without a prefix in the values of the current element.
    /// A value built in code gets prefixes, unless that namespace was chosen as the default one.
    pub(super) fn bare_namespace(&self) -> Option<&'a str> {
        let frame =
            self.open.last().filter(|frame| self.allows_bare_names && frame.written_name.is_none())?;
        let default = self.usual_default(frame.default_namespace);
        let is_free = self.tag.default_namespace.is_none_or(|wanted| wanted == default);
        (is_free && (self.is_read || self.prefixes.for_elements(default) == Some(""))).then_some(default)
    }

    pub(super) fn push_attribute(&mut self, namespace: &str, name: &str, value: &str) {
        let out = &mut self.tag.attributes;
        out.push(' ');
        if !namespace.is_empty() {
            self.prefixes.push_prefix(namespace, "", out);
        }
        out.push_str(name);
        out.push_str("=\"");
        let escaped = push_escaped(out, value, true);
        out.push('"');
        if let Err(finding) = escaped {
            self.refuse_text(finding, value, Some(name));
        }
    }
}
