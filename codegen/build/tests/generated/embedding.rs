//! Values inside other XML: under a wildcard, and in a quick-xml event stream.

use xsdkit_runtime::quick_xml_0_43::quick_xml::events::{BytesEnd, BytesStart, Event};
use xsdkit_runtime::quick_xml_0_43::quick_xml::{NsReader, Writer};
use xsdkit_runtime::{AnyElement, Error, Options, WriteOptions, quick_xml_0_43};

use crate::camera::{self, Camera, Task};
use crate::golden::keys::Book;
use crate::golden::open_content::Page;
use crate::{Root, faults, round_trip};

#[test]
fn an_open_element_converts_to_a_type_of_another_schema_and_back() {
    let xml = r#"<camera xmlns="urn:cam"><book xmlns="" id="b"><price>1.50</price></book></camera>"#;
    let any = Camera::from_xml(xml).unwrap().any.remove(0);
    assert!(any.is::<Book>() && !any.is::<Task>());
    let book: Book = any.to_value().unwrap();
    assert_eq!((book.id.as_str(), book.price.to_string().as_str()), ("b", "1.50"));
    assert_eq!(AnyElement::from_value(&book).unwrap(), any);
    assert_eq!(faults(any.to_value::<Task>()), ["unexpected-element at ."]);
}

#[test]
fn a_conversion_reports_faults_by_address() {
    let mut any = AnyElement::from_value(&Camera::new()).unwrap();
    any.attributes.insert("", "zoom", "2");
    assert_eq!(faults(any.to_value::<Camera>()), ["unexpected-attribute at @zoom"]);
    let mut options = Options::default();
    options.tolerant = true;
    let (value, findings) = any.to_value_with::<camera::AnyDocument>(&options).unwrap();
    assert_eq!((value, findings.len()), (camera::AnyDocument::Camera(Camera::new()), 2));

    let wrong = Camera { any: vec![AnyElement::new("urn:cam", "lens")], ..Camera::new() };
    assert_eq!(faults(AnyElement::from_value(&wrong)), ["invalid-value at lens[1]"]);
}

#[test]
fn a_qname_keeps_its_namespace_through_conversions() {
    let inner = r#"<c:task xmlns:c="urn:cam" xmlns="urn:x" ref="a" kind="o:b"/>"#;
    let page = format!(r#"<page xmlns="urn:open" xmlns:o="urn:o"><title/><meta>{inner}</meta></page>"#);
    let meta = Page::from_xml(&page).unwrap().meta.unwrap();
    let [xsdkit_runtime::AnyNode::Element(any)] = &meta.children[..] else { panic!("{meta:?}") };
    let task: Task = any.to_value().unwrap();
    let names = [&task.r#ref, &task.kind].map(|name| name.as_ref().unwrap().to_string());
    assert_eq!(names, ["{urn:x}a", "{urn:o}b"]);
    let camera = Camera { any: vec![AnyElement::from_value(&task).unwrap()], ..Camera::new() };
    let again = Camera::from_xml(&round_trip(&camera)).unwrap();
    assert_eq!(again.any[0].to_value::<Task>().unwrap(), task);
}

/// Reads each child of the root as a `T`, with a reader that trims text.
fn children<T: Root>(xml: &str, options: &Options) -> Vec<Result<T, Error>> {
    let (mut reader, mut values) = (NsReader::from_str(xml), Vec::new());
    reader.config_mut().trim_text(true);
    reader.read_event().unwrap();
    while let Ok(event @ (Event::Start(_) | Event::Empty(_))) = reader.read_event() {
        values.push(quick_xml_0_43::read(&mut reader, &event, options).map(|(value, _)| value));
        assert!(reader.config().trim_text_start);
    }
    values
}

#[test]
fn a_value_in_a_stream_inherits_namespaces_and_keeps_its_text() {
    let content = "<title> a &amp; <![CDATA[<]]><!-- c --><?p i?>&#98; </title><body kind='k:n'/>";
    let xml = format!(
        "<s:Body xmlns:s='urn:s' xmlns='urn:open' xmlns:k='urn:\"&amp;'>
         <page>{content}</page><page/><page xmlns='urn:open' xmlns:k='urn:k'>\n<x/>{content}</page></s:Body>"
    );
    let mut pages = children::<Page>(&xml, &Options::default()).into_iter();
    let page = pages.next().unwrap().unwrap();
    assert_eq!(page.title, " a & <b ");
    assert_eq!(page.body.unwrap().kind.unwrap().to_string(), "{urn:\"&}n");
    assert_eq!(faults(pages.next().unwrap()), ["missing-element"]);
    assert_eq!(pages.next().unwrap().unwrap_err().findings()[0].line(), Some(2));
    assert!(pages.next().is_none());
}

#[test]
fn a_broken_or_large_stream_is_an_error() {
    let mut options = Options::default();
    options.limits.record_size = 100;
    let long = "1".repeat(100);
    for (rest, code) in [("<price>1", "xml-syntax"), ("</price>", "xml-syntax"), (&long, "limit")] {
        let first = children::<Book>(&format!("<r><book id='a'>{rest}"), &options).remove(0);
        assert_eq!(faults(first), [code], "{rest}");
    }
    assert!(quick_xml_0_43::read::<Book, _>(&mut NsReader::from_str(""), &Event::Eof, &options).is_err());
}

#[test]
fn a_value_written_into_a_stream_declares_only_what_differs() {
    let in_force = [("c", "urn:old"), ("", "urn:s"), ("c", "urn:cam")];
    let (mut writer, options) = (Writer::new(Vec::new()), WriteOptions::new().compact(true));
    let body = BytesStart::new("Body").with_attributes([("xmlns", "urn:s"), ("xmlns:c", "urn:cam")]);
    let book = Book::from_xml("<book id='a'><price>1</price></book>").unwrap();
    writer.write_event(Event::Start(body)).unwrap();
    quick_xml_0_43::write(&mut writer, &book, &in_force, &options).unwrap();
    quick_xml_0_43::write(&mut writer, &Camera { lens: Some(1), ..Camera::new() }, &in_force, &options)
        .unwrap();
    let wrong = Camera { any: vec![AnyElement::new("urn:cam", "lens")], ..Camera::new() };
    assert!(quick_xml_0_43::write(&mut writer, &wrong, &in_force, &options).is_err());
    writer.write_event(Event::End(BytesEnd::new("Body"))).unwrap();
    assert_eq!(
        String::from_utf8(writer.into_inner()).unwrap(),
        concat!(
            r#"<Body xmlns="urn:s" xmlns:c="urn:cam"><book xmlns="" id="a"><price>1</price></book>"#,
            r#"<c:camera xmlns=""><c:lens>1</c:lens></c:camera></Body>"#
        )
    );
}
