//! Prefixes and layout.

use xsdkit_runtime::datatypes::QName;
use xsdkit_runtime::{Options, WriteOptions};

use crate::camera::{Camera, Task};
use crate::golden::keys::Shelf;
use crate::golden::namespaces::Letter;
use crate::{Root, faults, read_exactly, round_trip};

fn bare() -> WriteOptions {
    WriteOptions::new().compact(true).declaration(false)
}

#[track_caller]
fn written<T: Root>(options: WriteOptions, value: &T) -> String {
    let xml = options.to_xml(value).unwrap();
    assert_eq!(&T::read_text(&xml).unwrap(), value, "{xml}");
    xml
}

#[test]
fn ambiguous_content_comes_back_whole() {
    let camera: Camera = read_exactly(r#"<camera xmlns="urn:cam"><lens>1</lens><lens>x</lens><b/></camera>"#);
    assert_eq!((camera.lens, camera.any.len()), (Some(1), 2));
    let camera: Camera = read_exactly(r#"<camera xmlns="urn:cam"><b/><lens>1</lens></camera>"#);
    assert_eq!((camera.lens, camera.any.len()), (None, 2));
    let task: Task = read_exactly(r#"<task xmlns="urn:cam"><b/><after>a</after></task>"#);
    assert_eq!((task.after.is_some(), task.any.len()), (true, 1));
}

#[test]
fn the_layout_can_be_chosen() {
    let camera = Camera { lens: Some(1), ..Camera::new() };
    let (declaration, compact) =
        (r#"<?xml version="1.0" encoding="UTF-8"?>"#, r#"<camera xmlns="urn:cam"><lens>1</lens></camera>"#);
    let indented = "<camera xmlns=\"urn:cam\">\n  <lens>1</lens>\n</camera>\n";
    assert_eq!(written(bare(), &camera), compact);
    assert_eq!(written(bare().declaration(true), &camera), format!("{declaration}{compact}"));
    assert_eq!(written(bare().compact(false), &camera), indented);
    assert_eq!(written(WriteOptions::new(), &camera), format!("{declaration}\n{indented}"));
    assert_eq!(written(WriteOptions::new(), &camera), camera.to_xml().unwrap());
}

#[test]
fn a_document_keeps_its_own_prefixes() {
    for xml in [
        r#"<c:camera xmlns:c="urn:cam"><c:lens>1</c:lens></c:camera>"#,
        r#"<camera xmlns="urn:cam" xmlns:c="urn:cam" xmlns:unused="urn:u"><lens>1</lens></camera>"#,
        r#"<c:camera xmlns="urn:cam" xmlns:c="urn:cam"><c:lens>1</c:lens></c:camera>"#,
        r#"<ns1:camera xmlns="urn:x" xmlns:ns1="urn:cam"><ns1:lens>1</ns1:lens><a/></ns1:camera>"#,
        r#"<c:camera xmlns:c="urn:cam"><Signature xmlns="urn:sig"><Value/></Signature></c:camera>"#,
    ] {
        let camera: Camera = read_exactly(xml);
        assert!(camera.xsi.is_empty() && !serde_json::to_string(&camera).unwrap().contains("xsi"));
        assert!(written(bare().keep_prefixes(false), &camera).starts_with(r#"<camera xmlns="urn:cam""#));
    }
    let prefixed = r#"<all xmlns:c="urn:cam" xmlns:unused="urn:u"/>"#.replace("all", "c:camera");
    let record = Camera::records(prefixed.as_bytes(), Options::default()).next().unwrap().unwrap();
    assert_eq!(written(bare(), &record), r#"<c:camera xmlns:c="urn:cam"/>"#);
}

#[test]
fn a_chosen_prefix_wins() {
    let camera =
        Camera::from_xml(r#"<camera xmlns="urn:cam" xmlns:p="urn:x"><lens>1</lens><p:a/></camera>"#).unwrap();
    let cases: [(&[(&str, &str)], &str); 3] = [
        (
            &[("md", "urn:cam")],
            r#"<md:camera xmlns:p="urn:x" xmlns:md="urn:cam"><md:lens>1</md:lens><p:a/></md:camera>"#,
        ),
        (
            &[("p", "urn:cam")],
            r#"<p:camera xmlns:p="urn:cam" xmlns:ns1="urn:x"><p:lens>1</p:lens><ns1:a/></p:camera>"#,
        ),
        (
            &[("q", "urn:x"), ("", "urn:x")],
            r#"<camera xmlns="urn:cam" xmlns:p="urn:x"><lens>1</lens><a xmlns="urn:x"/></camera>"#,
        ),
    ];
    for (prefixes, expected) in cases {
        let options =
            prefixes.iter().fold(bare(), |options, (prefix, namespace)| options.prefix(*prefix, *namespace));
        assert_eq!(written(options, &camera), expected);
    }
}

#[test]
fn any_choice_of_prefixes_keeps_the_value() {
    let letters = [
        r#"<letter xmlns="urn:home"><address/><address xmlns="urn:post"/><stamp xmlns="">a</stamp></letter>"#,
        r#"<a:letter xmlns:a="urn:home"><a:address/><a:address xmlns:a="urn:post"/><stamp>a:b</stamp></a:letter>"#,
        r#"<b:letter xmlns:b="urn:home" xmlns="urn:post"><b:address/><address/></b:letter>"#,
    ];
    let prefixes = [None, Some(""), Some("a"), Some("b"), Some("post"), Some("ns1")];
    for letter in letters.map(|xml| Letter::from_xml(xml).unwrap()) {
        for (home, post) in prefixes.iter().flat_map(|home| prefixes.map(|post| (*home, post))) {
            let options = home.iter().fold(bare(), |options, home| options.prefix(*home, "urn:home"));
            let options = post.iter().fold(options, |options, post| options.prefix(*post, "urn:post"));
            if home == post && home.is_some_and(|prefix| !prefix.is_empty()) {
                assert_eq!(faults(options.to_xml(&letter)), ["invalid-prefix"]);
                continue;
            }
            let xml = written(options, &letter);
            let start = |prefix: &str| format!("<{prefix}:letter").replace("<:", "<");
            assert!(home.is_none_or(|home| xml.starts_with(&start(home))), "{xml}");
        }
    }
}

#[test]
fn a_prefix_that_would_become_syntax_is_refused() {
    for (prefix, namespace) in
        [("a b", "urn:cam"), ("a:", "urn:cam"), ("xmlns", "urn:cam"), ("xml", "urn:cam"), ("a", "")]
    {
        assert_eq!(faults(bare().prefix(prefix, namespace).to_xml(&Camera::new())), ["invalid-prefix"]);
    }
}

#[test]
fn a_qname_without_a_prefix_stays_so() {
    read_exactly::<Task>(r#"<c:task xmlns="urn:x" xmlns:c="urn:cam" ref="a" kind="c:b"/>"#);
    let mut task: Task = read_exactly(r#"<task xmlns="urn:cam" ref="a"><after>b</after></task>"#);
    assert_eq!(
        written(bare().prefix("c", "urn:cam"), &task),
        r#"<c:task xmlns:c="urn:cam" ref="c:a"><c:after>c:b</c:after></c:task>"#
    );
    // A name in no namespace leaves the element without a default one.
    task.kind = Some(QName::new("", "k").unwrap());
    assert!(round_trip(&task).contains(r#"ref="ns:a" kind="k""#));

    let built = Task { r#ref: task.r#ref, ..Task::new() };
    assert_eq!(written(bare(), &built), r#"<task xmlns="urn:cam" xmlns:ns="urn:cam" ref="ns:a"/>"#);
    assert_eq!(written(bare().prefix("", "urn:cam"), &built), r#"<task xmlns="urn:cam" ref="a"/>"#);
}

#[test]
fn an_invalid_value_is_not_written() {
    let (shelf, mut out) = (Shelf::new(Vec::new()), Vec::new());
    assert!(bare().to_writer(&shelf, &mut out).is_err() && out.is_empty());
}
