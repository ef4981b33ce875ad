//! Writes a document, indented where white space means nothing.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

use xsdkit_runtime::__private::chars::is_ncname;

use super::Element;
use crate::name::{Name, XML_NAMESPACE, XSI_NAMESPACE, unused};
use crate::tables::Content;
use crate::values::Text;
use crate::view::View;

struct Writer<'v> {
    view: &'v View<'v>,
    /// The namespace of elements with no prefix.
    default: Rc<str>,
    /// Each namespace with its prefix. The root declares them all.
    prefixes: Vec<(Rc<str>, String)>,
    out: String,
}

fn texts(element: &Element) -> impl Iterator<Item = &Text> {
    element.attributes.iter().map(|(_, value)| value).chain(element.text.as_deref()).map(|value| &value.text)
}

fn type_name(view: &View, element: &Element) -> Option<Name> {
    let name = view.tables()[element.form.ty].name.as_ref().filter(|_| element.form.has_xsi_type)?;
    Some(Name::of(view.tables(), name))
}

pub(super) fn document(view: &View, root: &Element) -> String {
    let (mut of_elements, mut of_attributes) = (BTreeSet::new(), BTreeSet::new());
    let (mut taken, mut entities, mut has_names) = (BTreeSet::new(), BTreeSet::new(), false);
    root.visit(&mut Vec::new(), &mut |element, _| {
        of_elements.insert(element.symbol.name.namespace.clone());
        of_elements.extend(type_name(view, element).map(|name| name.namespace));
        of_attributes.extend(element.attributes.iter().map(|(name, _)| name.namespace.clone()));
        if element.form.has_xsi_type || element.nil.is_some() {
            of_attributes.insert(XSI_NAMESPACE.into());
        }
        for text in texts(element) {
            has_names |= text.has_names;
            taken.extend(text.literal.bindings.iter().map(|(prefix, _)| prefix.clone()));
            let words =
                text.as_str().split_ascii_whitespace().filter(|word| text.has_entities && is_ncname(word));
            entities.extend(words.map(str::to_owned));
        }
    });
    let default =
        if has_names || of_elements.contains("") { "".into() } else { root.symbol.name.namespace.clone() };
    of_elements.remove(&default);
    let mut prefixes = Vec::new();
    for namespace in of_elements.union(&of_attributes).filter(|n| !matches!(&***n, "" | XML_NAMESPACE)) {
        let usual = if &**namespace == XSI_NAMESPACE { Some("xsi") } else { view.checked.prefix(namespace) };
        let prefix = unused(usual.unwrap_or("ns"), |prefix| taken.contains(prefix));
        taken.insert(prefix.clone());
        prefixes.push((namespace.clone(), prefix));
    }
    let mut writer = Writer { view, default, prefixes, out: String::new() };
    if !entities.is_empty() {
        let name = writer.spell(&root.symbol.name, true);
        let _ = writeln!(writer.out, "<!DOCTYPE {name} [\n  <!NOTATION data SYSTEM \"data\">");
        for entity in entities {
            let _ = writeln!(writer.out, "  <!ENTITY {entity} SYSTEM \"{entity}\" NDATA data>");
        }
        writer.out += "]>\n";
    }
    writer.element(root, Some(0), true);
    writer.out + "\n"
}

impl Writer<'_> {
    fn spell(&self, name: &Name, has_default: bool) -> String {
        let prefix = self.prefixes.iter().find(|(namespace, _)| *namespace == name.namespace);
        match prefix.filter(|_| !has_default || name.namespace != self.default) {
            Some((_, prefix)) => format!("{prefix}:{}", name.local),
            None if &*name.namespace == XML_NAMESPACE => format!("xml:{}", name.local),
            None => name.local.to_string(),
        }
    }

    fn escape(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                '&' => self.out += "&amp;",
                '<' => self.out += "&lt;",
                '>' => self.out += "&gt;",
                '"' => self.out += "&quot;",
                _ if c.is_control() || c.is_whitespace() && c != ' ' => {
                    _ = write!(self.out, "&#{};", c as u32)
                }
                _ => self.out.push(c),
            }
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        let _ = write!(self.out, " {name}=\"");
        self.escape(value);
        self.out.push('"');
    }

    fn start_tag(&mut self, element: &Element, is_root: bool) {
        let own = texts(element).flat_map(|text| text.literal.bindings.iter().cloned());
        let mut bindings: BTreeSet<_> = own.collect();
        if is_root {
            bindings.extend(
                self.prefixes.iter().map(|(namespace, prefix)| (prefix.clone(), namespace.to_string())),
            );
            bindings.extend((!self.default.is_empty()).then(|| (String::new(), self.default.to_string())));
        }
        for (prefix, namespace) in bindings {
            self.attribute(&format!("xmlns{}{prefix}", if prefix.is_empty() { "" } else { ":" }), &namespace);
        }
        if let Some(name) = type_name(self.view, element) {
            self.attribute(&self.spell(&Name::new(XSI_NAMESPACE, "type"), false), &self.spell(&name, true));
        }
        if let Some(nil) = element.nil {
            self.attribute(&self.spell(&Name::new(XSI_NAMESPACE, "nil"), false), &nil.to_string());
        }
        for (name, value) in &element.attributes {
            self.attribute(&self.spell(name, false), value.text.as_str());
        }
    }

    /// `indent` is `None` within mixed content.
    fn element(&mut self, element: &Element, indent: Option<usize>, is_root: bool) {
        let name = self.spell(&element.symbol.name, true);
        let _ = write!(self.out, "<{name}");
        self.start_tag(element, is_root);
        let text = element.text.as_ref().map_or("", |value| value.text.as_str());
        if text.is_empty() && element.children.is_empty() {
            return self.out += "/>";
        }
        self.out.push('>');
        self.escape(text);
        let content = self.view.tables()[element.form.ty].complex().map(|complex| &complex.content);
        let is_indented = text.is_empty() && matches!(content, Some(Content::Elements { mixed: false, .. }));
        let indent = indent.filter(|_| is_indented);
        for child in &element.children {
            self.new_line(indent.map(|indent| indent + 1));
            self.element(child, indent.map(|indent| indent + 1), false);
        }
        self.new_line(indent);
        let _ = write!(self.out, "</{name}>");
    }

    fn new_line(&mut self, indent: Option<usize>) {
        if let Some(indent) = indent {
            self.out.push('\n');
            self.out.extend(std::iter::repeat_n("  ", indent));
        }
    }
}
