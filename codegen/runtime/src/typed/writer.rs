//! Writes a value as XML.

use std::mem::take;
use std::ops::Range;

use foldhash::HashMap;

use super::any::{AnyElement, visit_open};
use super::any_attributes::AnyAttributes;
use super::embedded::Embedded;
use super::prefixes::{Prefixes, is_free_prefix};
use super::simple::{Simple, plain_text, spell};
use super::simple_type::unwritable;
use super::visitor::{Content, Visitor};
use super::write_options::WriteOptions;
use super::written::{Written, push_declaration, push_escaped};
use super::xsi::{Note, Spelling, Xsi, push_step};
use crate::finding::quoted;
use crate::options::limit_reached;
use crate::xml::chars::is_ncname;
use crate::{Address, Finding, XSI_NAMESPACE};

/// Deeper elements are indented no further, or the text would grow with the square of the depth.
const DEEPEST_INDENT: usize = 24;

/// Writes the one element that `root` shows, as if it had `depth` ancestors.
pub(super) fn write<'a>(
    schema: &'static Embedded,
    options: &'a WriteOptions,
    depth: usize,
    root: &dyn Fn(&mut dyn Visitor<'a>),
) -> Result<Written, Vec<Finding>> {
    options.check_prefixes().map_err(|finding| vec![finding])?;
    let run = |counting, allows_bare_names| {
        let mut writer = Writer {
            schema,
            options,
            is_read: false,
            has_own_prefixes: false,
            allows_bare_names,
            has_clash: false,
            depth,
            out: String::new(),
            declare_at: 0,
            root_default: "",
            open: Vec::new(),
            tag: Tag::default(),
            scratch: String::new(),
            prefixes: Prefixes::new(schema, &options.prefixes),
            counting,
            path: String::new(),
            owners: Vec::new(),
            faults: Vec::new(),
        };
        root(&mut writer);
        writer
    };
    let mut writer = run(false, true);
    if writer.has_clash {
        writer = run(false, false);
    }
    if !writer.faults.is_empty() {
        // Addresses need siblings counted, which is not worth doing for a sound value.
        return Err(run(true, writer.allows_bare_names).faults);
    }
    let mut namespaces = vec![(String::new(), writer.root_default.to_owned())];
    namespaces.extend(writer.prefixes.on_root);
    Ok(Written {
        text: writer.out,
        declare_at: writer.declare_at,
        namespaces,
        has_own_prefixes: writer.has_own_prefixes,
    })
}

struct Writer<'a> {
    schema: &'static Embedded,
    options: &'a WriteOptions,
    /// The root was read from XML, so that a `QName` with no prefix had none there.
    is_read: bool,
    has_own_prefixes: bool,
    allows_bare_names: bool,
    /// A `QName` was written with no prefix, and then another needed a different default namespace.
    has_clash: bool,
    depth: usize,
    out: String,
    declare_at: usize,
    root_default: &'a str,
    open: Vec<Frame<'a>>,
    tag: Tag<'a>,
    scratch: String,
    prefixes: Prefixes<'a>,
    /// Whether siblings are counted by name, as addresses and paths need.
    counting: bool,
    /// The steps to the current element from where counting began.
    path: String,
    /// The notes of the open roots, each with the length of its own path.
    owners: Vec<(&'a Xsi, usize)>,
    faults: Vec<Finding>,
}

/// An element that has not ended.
struct Frame<'a> {
    name: &'a str,
    index: usize,
    /// Where its prefixed name is in the output, once its start tag is.
    written_name: Option<Range<usize>>,
    default_namespace: &'a str,
    /// Nothing inside it is indented.
    inline: bool,
    outer_declarations: usize,
    children: Option<HashMap<&'a str, usize>>,
}

/// A start tag. It is held back until the values that may dictate its namespaces are known.
#[derive(Default)]
struct Tag<'a> {
    namespace: &'a str,
    /// Set for an element under a wildcard.
    prefix_hint: Option<&'a str>,
    /// The default namespace that some value insists on.
    default_namespace: Option<&'a str>,
    /// The one that it was read with, which gives way to that.
    own_default: Option<&'a str>,
    xsi_type: Option<(&'a str, &'a str)>,
    attributes: String,
    others: Vec<&'a AnyAttributes>,
    spelling: Option<&'a Spelling>,
}

impl<'a> Writer<'a> {
    fn refuse(&mut self, finding: Finding, attribute: Option<&str>) {
        if self.faults.len() < self.options.limits.findings.max(1) {
            let steps = self.open.iter().skip(1);
            let element =
                steps.fold(Address::root(), |at, frame| at.child(frame.name.to_owned(), frame.index));
            let address = attribute.map_or(element.clone(), |name| element.attribute(name.to_owned()));
            self.faults.push(finding.at(address));
        }
    }

    /// Refuses a name that is not the schema's own, if it would become syntax.
    fn check_name(&mut self, namespace: &str, name: &str, is_good: bool) {
        let bad_name = || Finding::error("invalid-value", format!("{} cannot be an XML name", quoted(name)));
        if let Some(finding) = unwritable(namespace).or_else(|| (!is_good).then(bad_name)) {
            self.refuse(finding, None);
        }
    }

    fn indent(&mut self) {
        self.out.extend(std::iter::repeat_n("  ", DEEPEST_INDENT.min(self.depth + self.open.len())));
    }

    fn write_element(&mut self, namespace: &'a str, name: &'a str, content: &dyn Fn(&mut Self)) {
        if self.depth + self.open.len() >= self.options.limits.depth {
            return self
                .refuse(limit_reached("the nesting of elements", "depth", self.options.limits.depth), None);
        }
        let inline = self.open.last().map_or(self.options.is_compact, |parent| parent.inline);
        if self.write_start_tag() {
            self.out.push_str(if inline { ">" } else { ">\n" });
        }
        if !inline {
            self.indent();
        }
        let outer = (self.counting, self.path.len(), self.owners.len());
        self.start(namespace, name, inline);
        content(self);
        self.end();
        self.counting = outer.0;
        self.path.truncate(outer.1);
        self.owners.truncate(outer.2);
        if !inline {
            self.out.push('\n');
        }
    }

    fn start(&mut self, namespace: &'a str, name: &'a str, inline: bool) {
        let default_namespace = self.open.last().map_or("", |parent| parent.default_namespace);
        let mut index = 0;
        let counted = self.open.last_mut().filter(|_| self.counting).map(|parent| {
            let count = parent.children.get_or_insert_default().entry(name).or_default();
            index = std::mem::replace(count, *count + 1);
            push_step(&mut self.path, name, index);
        });
        self.open.push(Frame {
            name,
            index,
            written_name: None,
            default_namespace,
            inline,
            outer_declarations: self.prefixes.local.len(),
            children: None,
        });
        self.tag.namespace = namespace;
        self.tag.spelling = None;
        if let Some(&(xsi, start)) = counted.and(self.owners.last()) {
            self.apply(xsi.note(&self.path[start..]));
        }
    }

    fn apply(&mut self, note: Option<&'a Note>) {
        if let Some(note) = note {
            self.other_attributes(&note.attributes);
            self.tag.spelling = note.spelling.as_ref();
        }
    }

    fn end(&mut self) {
        let is_empty = self.write_start_tag();
        let Some(frame) = self.open.pop() else { return };
        self.prefixes.leave(frame.outer_declarations);
        if is_empty {
            return self.out.push_str("/>");
        }
        if !frame.inline {
            self.indent();
        }
        self.out.push_str("</");
        self.out.extend_from_within(frame.written_name.unwrap_or_default());
        self.out.push('>');
    }

    /// Writes the current element's start tag up to its `>`, and says whether it had yet to.
    fn write_start_tag(&mut self) -> bool {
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
    fn bare_namespace(&self) -> Option<&'a str> {
        let frame =
            self.open.last().filter(|frame| self.allows_bare_names && frame.written_name.is_none())?;
        let default = self.usual_default(frame.default_namespace);
        let is_free = self.tag.default_namespace.is_none_or(|wanted| wanted == default);
        (is_free && (self.is_read || self.prefixes.for_elements(default) == Some(""))).then_some(default)
    }

    fn push_attribute(&mut self, namespace: &str, name: &str, value: &str) {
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
            self.refuse(finding, Some(name));
        }
    }

    /// Hands `then` the text of `value`.
    fn spelt(&mut self, value: &dyn Simple, attribute: Option<&str>, then: impl FnOnce(&mut Self, &str)) {
        if let Some(text) = value.as_text() {
            return then(self, text);
        }
        let mut text = take(&mut self.scratch);
        text.clear();
        let declared = self.prefixes.on_root.len();
        self.prefixes.bare_namespace = None;
        if self.is_read || !self.options.prefixes.is_empty() {
            self.prefixes.bare_namespace = self.bare_namespace();
        }
        let misspelt = spell(value, &mut text, Some(&mut self.prefixes)).err();
        let mut namespaces = self.prefixes.on_root[declared..].iter();
        let fault = misspelt.map(|fault| Finding::error("invalid-value", fault));
        if let Some(finding) = fault.or_else(|| namespaces.find_map(|(_, namespace)| unwritable(namespace))) {
            self.refuse(finding, attribute);
        }
        then(self, &text);
        self.scratch = text;
    }

    fn push_text(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.mixed();
        if self.write_start_tag() {
            self.out.push('>');
        }
        if let Err(finding) = push_escaped(&mut self.out, text, false) {
            self.refuse(finding, None);
        }
    }
}

impl<'a> Visitor<'a> for Writer<'a> {
    fn element(&mut self, namespace: &'a str, name: &'a str, content: &'a dyn Content) {
        self.write_element(namespace, name, &|this| content.visit(this));
    }

    fn attribute(&mut self, namespace: &'a str, name: &'a str, value: &'a dyn Simple) {
        self.spelt(value, Some(name), |this, text| this.push_attribute(namespace, name, text));
    }

    fn text(&mut self, value: &'a dyn Simple) {
        match self.tag.spelling.take().filter(|spelling| spelling.value == plain_text(value)) {
            Some(spelling) => self.push_text(&spelling.original),
            None => self.spelt(value, None, Self::push_text),
        }
    }

    fn mixed(&mut self) {
        if let Some(frame) = self.open.last_mut() {
            frame.inline = true;
        }
    }

    fn any_element(&mut self, element: &'a AnyElement) {
        self.check_name(&element.namespace, &element.name, is_ncname(&element.name));
        self.write_element(&element.namespace, &element.name, &|this| {
            this.tag.prefix_hint = Some(&element.spelt.0.prefix);
            this.tag.own_default =
                element.spelt.0.default.as_deref().filter(|_| this.options.restores_defaults);
            visit_open(&element.attributes, &element.children, this);
        });
    }

    fn other_attributes(&mut self, attributes: &'a AnyAttributes) {
        if attributes.is_empty() {
            return;
        }
        for (prefix, namespace) in attributes.bindings() {
            self.check_name(namespace, prefix, prefix.is_empty() || is_free_prefix(prefix));
            match prefix {
                "" => self.tag.default_namespace = Some(namespace),
                _ => self.prefixes.bind(prefix, namespace),
            }
        }
        self.tag.others.push(attributes);
    }

    fn xsi(&mut self, xsi: &'a Xsi) {
        if let Some(own) = xsi.prefixes() {
            self.is_read = true;
            if self.open.len() == 1 && self.options.keeps_prefixes && !self.has_own_prefixes {
                self.has_own_prefixes = true;
                self.tag.own_default = self.prefixes.adopt(own, self.tag.namespace);
            }
        }
        self.apply(xsi.note(""));
        if xsi.reaches_below_root() {
            self.counting = true;
            self.owners.push((xsi, self.path.len()));
        }
    }

    fn xsi_type(&mut self, namespace: &'a str, name: &'a str) {
        self.tag.xsi_type = Some((namespace, name));
    }
}
