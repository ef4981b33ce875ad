//! Writes a value as XML.

mod read_back;
mod start_tag;

use std::mem::take;
use std::ops::Range;

use foldhash::HashMap;

use self::read_back::{Claim, Remedies, Remedy, Role};
use self::start_tag::Tag;
use super::alternatives::TypeVariant;
use super::any::{AnyElement, visit_open};
use super::any_attributes::AnyAttributes;
use super::embedded::Embedded;
use super::prefixes::{Prefixes, is_free_prefix};
use super::prolog::fits_xml_1_1;
use super::simple::{Simple, plain_text, spell};
use super::simple_type::unwritable;
use super::visitor::{Content, Visitor};
use super::write_options::WriteOptions;
use super::written::{Written, push_escaped};
use super::xsi::{Note, Xsi, push_step};
use crate::finding::quoted;
use crate::options::limit_reached;
use crate::xml::Prolog;
use crate::xml::chars::is_ncname;
use crate::{Address, Finding};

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
    let mut remedies = Remedies::default();
    // Naming an element's type decides how its children are read, so those wait for the next round.
    loop {
        let (written, claims) = write_with(schema, options, depth, root, &remedies)?;
        if claims.is_empty() {
            return Ok(written);
        }
        let xml = written.to_document(options);
        let needed = read_back::remedies(schema.schema(), &xml, &options.limits, &claims, &remedies)?;
        if needed.is_empty() {
            return Ok(written);
        }
        remedies.extend(needed);
    }
}

fn write_with<'a>(
    schema: &'static Embedded,
    options: &'a WriteOptions,
    depth: usize,
    root: &dyn Fn(&mut dyn Visitor<'a>),
    remedies: &Remedies,
) -> Result<(Written, Vec<Claim<'a>>), Vec<Finding>> {
    let run = |counting, allows_bare_names| {
        let mut writer = Writer {
            schema,
            options,
            is_read: false,
            has_own_prefixes: false,
            allows_bare_names,
            has_clash: false,
            prolog: None,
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
            claims: schema.may_misread().then(Vec::new),
            remedies: remedies.clone(),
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
    let root_name = writer.out.get(..writer.declare_at).and_then(|start| start.rsplit('<').next());
    let document_type = writer.prolog.map(|prolog| prolog.document_type(root_name.unwrap_or_default()));
    let document_type = document_type.transpose().map_err(|finding| vec![finding.at(Address::root())])?;
    let is_xml_1_1 = writer.is_xml_1_1();
    let mut namespaces = vec![(String::new(), writer.root_default.to_owned())];
    namespaces.extend(writer.prefixes.on_root);
    let written = Written {
        text: writer.out,
        declare_at: writer.declare_at,
        namespaces,
        has_own_prefixes: writer.has_own_prefixes,
        is_xml_1_1,
        document_type: document_type.unwrap_or_default(),
    };
    Ok((written, writer.claims.unwrap_or_default()))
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
    prolog: Option<&'a Prolog>,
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
    /// One for each element, if the schema could read any in another way.
    claims: Option<Vec<Claim<'a>>>,
    remedies: Remedies,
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
    is_untyped: bool,
    /// The open content that is yet to be written, last first, each with the index of the child that
    /// it stands before.
    waiting: Vec<(usize, &'a AnyElement)>,
    /// How many other children have come while it waited.
    passed: usize,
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

    /// Only the declaration can say so.
    fn is_xml_1_1(&self) -> bool {
        self.options.has_declaration && self.prolog.is_some_and(|prolog| prolog.xml_1_1)
    }

    /// Refuses a `text` that XML 1.0 cannot hold, unless this is XML 1.1 and that can.
    fn refuse_text(&mut self, finding: Finding, text: &str, attribute: Option<&str>) {
        if !(self.is_xml_1_1() && fits_xml_1_1(text)) {
            self.refuse(finding, attribute);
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

    fn write_element(&mut self, namespace: &'a str, name: &'a str, role: Role, content: &dyn Fn(&mut Self)) {
        if let Some(parent) =
            self.open.last_mut().filter(|parent| !parent.waiting.is_empty() && role != Role::Open)
        {
            let index = parent.passed;
            parent.passed += 1;
            self.write_open_content(index);
        }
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
        self.claim(name, role);
        content(self);
        self.write_open_content(usize::MAX);
        self.end();
        self.counting = outer.0;
        self.path.truncate(outer.1);
        self.owners.truncate(outer.2);
        if !inline {
            self.out.push('\n');
        }
    }

    /// Writes what waits for the current element's child of this index.
    fn write_open_content(&mut self, index: usize) {
        let due = |frame: &mut Frame<'a>| frame.waiting.pop_if(|(before, _)| *before <= index);
        while let Some((_, element)) = self.open.last_mut().and_then(due) {
            self.write_any(element, Role::Open);
        }
    }

    fn write_any(&mut self, element: &'a AnyElement, role: Role) {
        self.check_name(&element.namespace, &element.name, is_ncname(&element.name));
        self.write_element(&element.namespace, &element.name, role, &|this| {
            this.tag.prefix_hint = Some(&element.spelt.0.prefix);
            this.tag.own_default =
                element.spelt.0.default.as_deref().filter(|_| this.options.restores_defaults);
            visit_open(&element.attributes, &element.children, this);
        });
    }

    /// Notes how the element that has just started is held, and applies any remedy for it.
    fn claim(&mut self, name: &'a str, role: Role) {
        let Some(claims) = &mut self.claims else { return };
        let remedy = self.remedies.remove(&claims.len());
        claims.push(Claim { name, role, variant: None });
        match remedy {
            Some(Remedy::XsiType(namespace, name)) => self.xsi_type(namespace, name),
            Some(Remedy::Refuse(finding)) => self.refuse(finding, None),
            None => {}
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
            is_untyped: false,
            waiting: Vec::new(),
            passed: 0,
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
            self.refuse_text(finding, text, None);
        }
    }
}

impl<'a> Visitor<'a> for Writer<'a> {
    fn element(&mut self, namespace: &'a str, name: &'a str, content: &'a dyn Content) {
        self.write_element(namespace, name, Role::Declared, &|this| content.visit(this));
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
        let is_untyped = self.open.last().is_none_or(|parent| parent.is_untyped);
        self.write_any(element, if is_untyped { Role::Untyped } else { Role::Wildcard });
    }

    fn untyped(&mut self) {
        if let Some(frame) = self.open.last_mut() {
            frame.is_untyped = true;
        }
    }

    fn open_children(&mut self, children: &mut dyn Iterator<Item = (Option<usize>, &'a AnyElement)>) {
        if let Some(frame) = self.open.last_mut() {
            frame.waiting.extend(children.map(|(before, child)| (before.unwrap_or(usize::MAX), child)));
            frame.waiting.sort_by_key(|(before, _)| *before);
            frame.waiting.reverse();
        }
    }

    fn variant(&mut self, variants: &'static [TypeVariant], index: usize) {
        if let Some(claim) = self.claims.as_mut().and_then(|claims| claims.last_mut()) {
            claim.variant = Some((variants, index));
        }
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
        let note = xsi.note("");
        if self.open.len() == 1 && !self.options.is_embedded {
            self.prolog = self.prolog.or(note.and_then(|note| note.prolog.as_deref()));
        }
        self.apply(note);
        if xsi.reaches_below_root() {
            self.counting = true;
            self.owners.push((xsi, self.path.len()));
        }
    }

    fn xsi_type(&mut self, namespace: &'a str, name: &'a str) {
        self.tag.xsi_type = Some((namespace, name));
    }
}
