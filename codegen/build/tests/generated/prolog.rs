//! Unparsed entities and XML 1.1, which are kept where values need them.

use serde_json::json;
use xsdkit_runtime::WriteOptions;
use xsdkit_runtime::quick_xml_0_43::{self, quick_xml};

use crate::xsd11::open::Food;
use crate::xsd11::rules::{Mark, Span};
use crate::{faults, read_exactly, round_trip};

const SUBSET: &str = r#"[<!NOTATION gif PUBLIC "g"><!ENTITY me SYSTEM 'a"b.gif' NDATA gif>]"#;

fn embedded(span: &Span) -> Result<(), xsdkit_runtime::Error> {
    quick_xml_0_43::write(&mut quick_xml::Writer::new(Vec::new()), span, &[], &WriteOptions::new())
}

#[test]
fn unparsed_entities_are_declared_again_if_the_schema_uses_them() {
    let span: Span = read_exactly(&format!(r#"<!DOCTYPE span {SUBSET}><span name="a" photo="me"/>"#));
    assert_eq!(faults(embedded(&span)), ["invalid-value at @photo"]);
    assert_eq!(faults(Span { photo: Some("you".into()), ..span }.validate()), ["invalid-value at @photo"]);
    assert_eq!(round_trip(&Food::from_xml(&format!("<!DOCTYPE food {SUBSET}><food/>")).unwrap()), "<food/>");
}

#[test]
fn an_entity_from_json_never_becomes_syntax() {
    for (name, system, notation) in [("a b", "s", "n"), ("a", "\"'", "n"), ("a", "s", "n><!ENTITY b 'c'")] {
        let prolog = json!({"entities": {name: {"id": {"system": system}, "notation": notation}}});
        let span: Span =
            serde_json::from_value(json!({"name": "a", "$xsi": {".": {"prolog": prolog}}})).unwrap();
        let error = span.to_xml().unwrap_err();
        assert!(error.findings()[0].message().ends_with("cannot stand in the document type"), "{error}");
    }
}

#[test]
fn only_control_characters_keep_a_document_in_xml_1_1() {
    let read = |name: &str| Span::from_xml(&format!("<?xml version='1.1'?><span name='{name}'/>")).unwrap();
    assert_eq!(read("a&#x85;"), Span::new("a\u{85}"));
    let span = read("&#7;&#x85;&#x2028;");
    assert_eq!(round_trip(&span), r#"<span name="&#7;&#133;&#8232;"/>"#);
    assert!(span.to_xml().unwrap().starts_with(r#"<?xml version="1.1""#));
    assert!(Mark::new("\u{7}").is_ok() && Mark::new("\0").is_err());
    for refused in [
        embedded(&span),
        WriteOptions::new().declaration(false).to_xml(&span).map(drop),
        Span { name: "\0".into(), ..span.clone() }.validate(),
        Span::new("\u{7}").validate(),
    ] {
        assert_eq!(faults(refused), ["invalid-value at @name"]);
    }
}
