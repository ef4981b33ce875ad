//! Reads and writes a value in the middle of a quick-xml 0.43 event stream, such as a SOAP envelope.
//!
//! The module is named for its version of quick-xml, and [re-exports](quick_xml) that. A later
//! version will get a module of its own.

use std::io::{self, BufRead, Write};

pub use quick_xml;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::PrefixDeclaration;
use quick_xml::{NsReader, Writer};

use super::document::{Document, check};
use super::write_options::WriteOptions;
use crate::finding::LineCounter;
use crate::options::limit_reached;
use crate::{Error, Finding, Options};

/// Reads and validates the element that starts with `start`, the `Start` or `Empty` event that
/// `reader` has just returned. The element inherits the namespaces in force there.
///
/// Afterwards the reader stands behind the element, even if that is invalid, unless it is not
/// well-formed or is past the limit `record_size`. Findings count their lines from the start tag.
pub fn read<T: Document, R: BufRead>(
    reader: &mut NsReader<R>,
    start: &Event<'_>,
    options: &Options,
) -> Result<(T, Vec<Finding>), Error> {
    let xml = match start {
        Event::Empty(tag) => open_tag(reader, tag) + "/>",
        Event::Start(tag) => {
            let mut xml = open_tag(reader, tag) + ">";
            // What the caller would trim is content here.
            let config = reader.config().clone();
            reader.config_mut().trim_text(false);
            let outcome = copy_rest(reader, &mut xml, options);
            *reader.config_mut() = config;
            outcome.map(|()| xml)?
        }
        _ => return Err(io::Error::new(io::ErrorKind::InvalidInput, "the event is not a start tag").into()),
    };
    // quick-xml has decoded the text already.
    T::read_document(&mut xml.as_bytes(), &Options { encoding: None, ..options.clone() })
}

/// Validates `value`, and writes it as the next element. Of an invalid value it writes nothing.
///
/// `in_force` has each prefix that the open elements declare, then its namespace, with `""` for the
/// default one and inner declarations last. Those are used, and not declared again. A default
/// namespace must be listed, or elements that have no namespace would fall into it.
///
/// `options` decide the layout, whatever indentation `writer` has. No XML declaration is written.
pub fn write<T: Document, W: Write>(
    writer: &mut Writer<W>,
    value: &T,
    in_force: &[(&str, &str)],
    options: &WriteOptions,
) -> Result<(), Error> {
    let mut bindings: Vec<(String, String)> = Vec::new();
    for &(prefix, namespace) in in_force.iter().rev() {
        if bindings.iter().all(|(inner, _)| inner != prefix) {
            bindings.push((prefix.to_owned(), namespace.to_owned()));
        }
    }
    let options = options.clone().embedded().within(&bindings);
    let written = options.written(value, 0)?;
    check(T::schema(), &written.to_document(&options), &options.limits)?;
    let mut xml = String::new();
    written.append_to(&mut xml, &bindings);
    Ok(writer.get_mut().write_all(xml.trim_end().as_bytes())?)
}

/// The start tag without its end, and with the declarations that it inherits.
fn open_tag<R>(reader: &NsReader<R>, tag: &BytesStart<'_>) -> String {
    let name = |prefix| match prefix {
        PrefixDeclaration::Default => "xmlns".to_owned(),
        PrefixDeclaration::Named(prefix) => format!("xmlns:{prefix}"),
    };
    let mut attributes = tag.attributes();
    attributes.with_checks(false);
    let keys = attributes.map_while(Result::ok).map(|attribute| attribute.key);
    let own: foldhash::HashSet<_> = keys.filter_map(|key| key.as_namespace_binding().map(name)).collect();
    let mut xml = format!("<{}", &**tag);
    for (prefix, namespace) in reader.resolver().bindings() {
        let name = name(prefix);
        if !own.contains(&name) {
            // The namespace is as it was written, references included, but perhaps in other quotes.
            xml.extend([" ", &name, "=\"", &namespace.0.replace('"', "&quot;"), "\""]);
        }
    }
    xml
}

/// Appends the events up to the end of the open element, as they were written.
fn copy_rest<R: BufRead>(reader: &mut NsReader<R>, xml: &mut String, options: &Options) -> Result<(), Error> {
    let (mut buffer, mut depth) = (Vec::new(), 1usize);
    while depth > 0 {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(|error| match error {
            quick_xml::Error::Io(error) => Error::Io(io::Error::new(error.kind(), error)),
            other => at_end(Finding::error("xml-syntax", other.to_string()), xml, options),
        })?;
        let (before, after) = match event {
            Event::Start(_) => ("<", ">"),
            Event::End(_) => ("</", ">"),
            Event::Empty(_) => ("<", "/>"),
            Event::Text(_) => ("", ""),
            Event::GeneralRef(_) => ("&", ";"),
            Event::CData(_) => ("<![CDATA[", "]]>"),
            Event::Comment(_) => ("<!--", "-->"),
            Event::PI(_) | Event::Decl(_) => ("<?", "?>"),
            Event::DocType(_) => ("<!DOCTYPE ", ">"),
            // The validator says which element is left open.
            Event::Eof => return Ok(()),
        };
        depth = depth + usize::from(matches!(event, Event::Start(_)))
            - usize::from(matches!(event, Event::End(_)));
        xml.extend([before, &*event, after]);
        if xml.len() > options.limits.record_size {
            let finding =
                limit_reached("the size of this element", "record_size", options.limits.record_size);
            return Err(at_end(finding, "", options));
        }
    }
    Ok(())
}

fn at_end(finding: Finding, xml: &str, options: &Options) -> Error {
    let mut place = LineCounter::at(1, 1);
    place.advance(xml.as_bytes());
    finding.at_line(place.line, place.column).in_optional_file(options.file.as_deref()).into()
}
