//! The text of an element, before its root's namespaces are put in.

use super::prolog::escaped_for_xml_1_1;
use super::simple_type::unwritable;
use super::write_options::WriteOptions;
use crate::Finding;

pub(super) struct Written {
    pub text: String,
    /// Where the root's name ends.
    pub declare_at: usize,
    /// Each prefix that the root must have in force, then its namespace. The default comes first.
    pub namespaces: Vec<(String, String)>,
    /// Its prefixes are those that it was read with.
    pub has_own_prefixes: bool,
    /// It may hold control characters, which are not escaped yet.
    pub is_xml_1_1: bool,
    /// Empty for none.
    pub document_type: String,
}

impl Written {
    /// Appends the text, for a place where the root's parent declares `in_force`.
    pub fn append_to(&self, out: &mut String, in_force: &[(String, String)]) {
        let (name, rest) = self.text.split_at(self.declare_at);
        out.reserve(self.text.len() + 256);
        out.push_str(name);
        for (prefix, namespace) in &self.namespaces {
            let outer = in_force.iter().find(|(outer, _)| outer == prefix);
            if outer.map_or("", |(_, namespace)| namespace) != namespace {
                push_declaration(out, prefix, namespace);
            }
        }
        out.push_str(rest);
    }

    pub fn to_document(&self, options: &WriteOptions) -> String {
        let (mut out, line_break) = (String::new(), if options.is_compact { "" } else { "\n" });
        if options.has_declaration {
            let version = if self.is_xml_1_1 { "1.1" } else { "1.0" };
            out.extend(["<?xml version=\"", version, "\" encoding=\"UTF-8\"?>", line_break]);
        }
        if !self.document_type.is_empty() {
            out.extend([&self.document_type, line_break]);
        }
        self.append_to(&mut out, &[]);
        if self.is_xml_1_1 { escaped_for_xml_1_1(&out) } else { out }
    }
}

/// The writer has already refused a namespace that XML cannot hold.
pub(super) fn push_declaration(out: &mut String, prefix: &str, namespace: &str) {
    out.push_str(if prefix.is_empty() { " xmlns" } else { " xmlns:" });
    out.push_str(prefix);
    out.push_str("=\"");
    let _ = push_escaped(out, namespace, true);
    out.push('"');
}

/// Appends `text` so that a parser reads back exactly that. Fails if no XML can.
pub(super) fn push_escaped(out: &mut String, text: &str, in_attribute: bool) -> Result<(), Finding> {
    let (mut copied, mut suspect) = (0, false);
    for (at, byte) in text.bytes().enumerate() {
        let escaped = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'\r' => "&#13;",
            b'"' if in_attribute => "&quot;",
            b'\n' if in_attribute => "&#10;",
            b'\t' if in_attribute => "&#9;",
            // U+FFFE and U+FFFF start with 0xEF.
            _ => {
                suspect |= (byte < b' ' && !matches!(byte, b'\n' | b'\t')) || byte == 0xEF;
                continue;
            }
        };
        out.push_str(&text[copied..at]);
        out.push_str(escaped);
        copied = at + 1;
    }
    out.push_str(&text[copied..]);
    suspect.then(|| unwritable(text)).flatten().map_or(Ok(()), Err)
}
