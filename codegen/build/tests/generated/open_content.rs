//! Mixed content, wildcards, `xs:anyType` and the order inside `xs:all`.

use fastrand::Rng;
use serde_json::{json, to_value};
use xsdkit_runtime::datatypes::QName;
use xsdkit_runtime::{AnyAttributes, AnyContent, AnyElement, AnyNode, Order};

use crate::golden::open_content::*;
use crate::{faults, read_exactly, round_trip};

fn page_with(element: AnyElement) -> Page {
    let meta = AnyContent { children: vec![AnyNode::Element(element)], ..AnyContent::default() };
    Page { meta: Some(meta), ..Page::new("t") }
}

#[test]
fn text_and_foreign_elements_keep_their_order_and_prefixes() {
    let page: Page = read_exactly(concat!(
        r#"<page xmlns="urn:open" xmlns:m="urn:math">"#,
        r#"<body id="b">So <em>very</em> <m:pi digits="3">3.14</m:pi><svg xmlns="urn:svg"/>!</body>"#,
        "<title>t</title></page>"
    ));
    let pi = json!({"namespace": "urn:math", "name": "pi", "attributes": {"digits": "3"}, "children": [{"text": "3.14"}]});
    let svg = json!({"namespace": "urn:svg", "name": "svg"});
    let content =
        json!([{"text": "So "}, {"em": "very"}, {"text": " "}, {"any": pi}, {"any": svg}, {"text": "!"}]);
    let body = json!({"$attributes": {"id": "b"}, "content": content});
    assert_eq!(to_value(&page).unwrap(), json!({"title": "t", "body": body, "$order": ["body", "title"]}));
}

#[test]
fn comments_and_cdata_do_not_split_a_run_of_text() {
    let page =
        Page::from_xml(r#"<page xmlns="urn:open"><title/><body>a<!-- -->b<![CDATA[<]]></body></page>"#)
            .unwrap();
    assert_eq!(page.body.unwrap().content, [BodyContent::Text("ab<".into())]);
}

#[test]
fn a_stale_order_neither_loses_nor_repeats_a_child() {
    let page = Page {
        order: Order::new(["gone", "meta", "meta", "body"]),
        ..page_with(AnyElement::new("urn:open", "a"))
    };
    let read = Page::from_xml(&page.to_xml().unwrap()).unwrap();
    assert_eq!(read, Page { order: Order::new(["meta", "title"]), ..page });
}

#[test]
fn a_prefix_in_a_value_keeps_its_meaning() {
    let page = Page::from_xml(
        r#"<o:page xmlns:o="urn:open" xmlns:p="urn:outer"><o:title/><o:meta><a xmlns:p="urn:inner">p:x</a><b c="p:y"/></o:meta>
           <o:body kind="plain"/></o:page>"#,
    )
    .unwrap();
    let xml = round_trip(&page);
    assert!(xml.contains(r#"<a xmlns:p="urn:inner">p:x</a><b c="p:y"/>"#), "{xml}");
    // Without the document's own declarations, the first value to need the prefix gets the root's.
    let xml = round_trip(&Page { xsi: Default::default(), ..page.clone() });
    assert!(
        xml.contains(r#"xmlns:p="urn:inner""#) && xml.contains(r#" xmlns:p="urn:outer" c="p:y"/>"#),
        "{xml}"
    );
    assert_eq!(page.body.unwrap().kind, QName::new("", "plain").ok());
}

#[test]
fn a_name_never_becomes_syntax() {
    let with = |change: fn(&mut AnyAttributes)| {
        let mut element = AnyElement::new("", "a");
        change(&mut element.attributes);
        element
    };
    for element in [
        AnyElement::new("", "a/><b"),
        AnyElement::new("", ""),
        AnyElement::new("\0", "a"),
        with(|attributes| drop(attributes.insert("", "b=\"\" c", ""))),
        with(|attributes| attributes.bind("p=\"\" q", "urn:a")),
    ] {
        let found = faults(page_with(element).to_xml());
        assert!(found.len() == 1 && found[0].starts_with("invalid-value at meta[1]"), "{found:?}");
    }
    round_trip(&page_with(AnyElement::new("urn:\"<&", "a")));
}

const NAMESPACES: [&str; 5] = ["", "urn:open", "urn:a", "urn:b", "urn:c"];

/// Its prefixes are few, so that they clash with each other and with those that the writer makes.
fn random_element(rng: &mut Rng, depth: usize) -> AnyElement {
    let mut element = AnyElement::new(NAMESPACES[rng.usize(..5)], ["a", "b"][rng.usize(..2)]);
    let prefix = ["p", "q", "ns", "ns1", "ns2"][rng.usize(..5)];
    let text = |attributes: &mut AnyAttributes, rng: &mut Rng| match rng.bool() {
        true => {
            attributes.bind(prefix, NAMESPACES[rng.usize(1..5)]);
            format!("{prefix}:name")
        }
        false => [" ", "\r\n", "<&>", "\"é\t"][rng.usize(..4)].to_owned(),
    };
    for name in ["x", "y"].into_iter().take(rng.usize(..3)) {
        let value = text(&mut element.attributes, rng);
        element.attributes.insert(NAMESPACES[rng.usize(..5)], name, value);
    }
    for _ in 0..rng.usize(..=depth) {
        if rng.bool() {
            element.children.push(AnyNode::Text(text(&mut element.attributes, rng)));
        }
        element.children.push(AnyNode::Element(random_element(rng, depth - 1)));
    }
    element
}

#[test]
fn any_tree_of_elements_comes_back_the_same() {
    for seed in 0..300 {
        round_trip(&page_with(random_element(&mut Rng::with_seed(seed), 4)));
    }
}
