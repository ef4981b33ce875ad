//! Holds our scanner to quick-xml's events, on seeded documents and on damaged copies of them.

use fastrand::Rng;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attribute;
use quick_xml::name::{QName, ResolveResult};
use quick_xml::{NsReader, XmlVersion};

use super::tests::{Trickle, outline};
use crate::Options;

const NAMES: &[&str] = &["a", "b-1", "_c.d", "é", "名", "p:a", "q:a", "q:xmlns"];
const SPACES: &[&str] = &[" ", "  ", "\n", "\t", "\r\n"];
const CHARACTERS: &[&str] = &[
    "x", "é", "𝄞", " ", "\t", "\n", "\r", "\r\n", "/", "=", "]", "&gt;", "&lt;", "&amp;", "&#10;", "&#x20AC;",
];
const MARKUP: &[&str] = &["<!-- <a> - -->", "<?p a > b?>", "<![CDATA[<&]]]]>", "<![CDATA[\r\n]]>", "'", "\""];
const DECLARATIONS: &[&str] = &["xmlns='u'", "xmlns=''", "xmlns:p='other'", "xml:lang='de'"];

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(..6)).map(|_| pick(rng, CHARACTERS)).collect()
}

fn element(rng: &mut Rng, depth: usize, out: &mut String) {
    let name = pick(rng, NAMES);
    out.extend(["<", name]);
    if depth == 0 {
        *out += " xmlns:p='p' xmlns:q=\"q\"";
    } else if rng.bool() {
        out.extend([pick(rng, SPACES), pick(rng, DECLARATIONS)]);
    }
    for attribute in NAMES {
        if rng.u8(..5) == 0 {
            let (quote, other) = if rng.bool() { ("'", "\"") } else { ("\"", "'>") };
            out.extend([
                pick(rng, SPACES),
                attribute,
                pick(rng, &["=", " = "]),
                quote,
                &text(rng),
                other,
                quote,
            ]);
        }
    }
    *out += pick(rng, &["", "", " ", "\r\n"]);
    if depth > 3 || rng.u8(..4) == 0 {
        return *out += "/>";
    }
    *out += ">";
    for _ in 0..rng.usize(..7) {
        match rng.u8(..3) {
            0 => *out += &text(rng),
            1 => *out += pick(rng, MARKUP),
            _ => element(rng, depth + 1, out),
        }
    }
    out.extend(["</", name, pick(rng, &["", " "]), ">"]);
}

fn document(rng: &mut Rng) -> String {
    let mut out =
        pick(rng, &["", "<?xml version=\"1.0\"?>\n", "\u{FEFF}", "<!--c--> <!DOCTYPE a>"]).to_owned();
    element(rng, 0, &mut out);
    out + pick(rng, &["", "\n", "<!--e-->"])
}

/// What [`outline`] gives, from quick-xml's events.
fn their_outline(document: &str) -> Option<String> {
    let uri = |namespace: ResolveResult| match namespace {
        // quick-xml leaves a namespace as it is spelt in its attribute.
        ResolveResult::Bound(namespace) => {
            let declaration = Attribute { key: QName("xmlns"), value: namespace.0.into() };
            Some(declaration.normalized_value(XmlVersion::Explicit1_0).ok()?.into_owned())
        }
        ResolveResult::Unbound => Some(String::new()),
        ResolveResult::Unknown(_) => None,
    };
    let mut reader = NsReader::from_str(document);
    reader.config_mut().expand_empty_elements = true;
    let (mut out, mut depth) = (String::new(), 0);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) => {
                let (namespace, local) = reader.resolver().resolve_element(tag.name());
                out += &format!("({}|{}", uri(namespace)?, local.as_ref());
                for attribute in tag.attributes() {
                    let attribute = attribute.ok()?;
                    if attribute.key.as_namespace_binding().is_none() {
                        let (namespace, local) = reader.resolver().resolve_attribute(attribute.key);
                        let value = attribute.normalized_value(XmlVersion::Explicit1_0).ok()?;
                        out += &format!(" {}|{}={value}", uri(namespace)?, local.as_ref());
                    }
                }
                out += ":";
                depth += 1;
            }
            Event::End(_) => {
                out += ")";
                depth -= 1;
            }
            Event::Text(text) if depth > 0 => out += &text.xml10_content(),
            Event::CData(text) => out += &text.xml10_content(),
            Event::GeneralRef(reference) => match reference.resolve_char_ref().ok()? {
                Some(character) => out.push(character),
                None => out += resolve_xml_entity(&reference)?,
            },
            Event::Eof => return (depth == 0).then_some(out),
            _ => {}
        }
    }
}

#[test]
fn reads_seeded_documents_as_quick_xml_does() {
    for seed in 0..500 {
        let document = document(&mut Rng::with_seed(seed));
        let ours = outline(&mut Trickle(document.as_bytes()), &Options::default());
        assert_eq!(ours, Ok(their_outline(&document).expect(&document)), "seed {seed}: {document}");
    }
}

/// quick-xml checks less than XML asks, so it may accept more, but never less.
#[test]
fn what_it_accepts_of_a_damaged_document_quick_xml_reads_the_same() {
    let mut accepted = 0;
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let mut document = document(rng);
        let at = document.floor_char_boundary(rng.usize(..document.len()));
        match rng.bool() {
            true => drop(document.remove(at)),
            false => document.insert_str(at, pick(rng, &["<", ">", "&", "'", "\"", "/", " ", ":", "-", "x"])),
        }
        if let Ok(ours) = outline(&mut document.as_bytes(), &Options::default()) {
            assert_eq!(Some(ours), their_outline(&document), "seed {seed}: {document}");
            accepted += 1;
        }
    }
    assert!((300..2700).contains(&accepted), "{accepted}");
}
