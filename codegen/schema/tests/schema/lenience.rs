//! What a schema may hold beyond plain XSD 1.0: ambiguous content, and conditional inclusion.

use xsdkit_schema::Allow;

use super::*;

const VC: &str = "xmlns:vc='http://www.w3.org/2007/XMLSchema-versioning'";

fn with_content(particles: &str) -> Loader {
    single(&format!("<element name='r'><complexType>{particles}</complexType></element>"))
}

#[test]
fn ambiguous_content_is_refused_with_the_flag_that_allows_it() {
    let loader = with_content("<sequence><element name='a' minOccurs='0'/><any/></sequence>");
    let refusal = &findings(&loader)[0];
    assert!(refusal.is_error() && refusal.help().unwrap().contains("--allow ambiguous-content"));
    let schema = loaded(&loader.allow(Allow::AmbiguousContent));
    assert_eq!(schema.warnings().iter().map(Finding::code).collect::<Vec<_>>(), ["ambiguous-content"]);
    assert_eq!(schema.ambiguous_models().len(), 1);
}

#[test]
fn an_element_wins_over_a_wildcard_and_otherwise_the_next_leaf_does() {
    let a = "<element name='a' type='int' minOccurs='0'/>";
    let any = "<any processContents='skip' minOccurs='0' maxOccurs='unbounded'/>";
    let counted = "<any processContents='skip' minOccurs='0' maxOccurs='5'/>";
    let fixed = "<element name='b' type='int'/><element name='a' type='int' fixed='2' minOccurs='0'/>";
    let cases = [
        (format!("{a}{any}"), "<a>x</a>", false),
        (format!("{a}{any}"), "<a>1</a><a>x</a>", true),
        (format!("{any}{a}"), "<b/><a>x</a>", false),
        (format!("{any}{a}"), "<b/><a>1</a>", true),
        (format!("{counted}{a}"), "<a>x</a>", false),
        (format!("{a}{fixed}"), "<b>1</b><a>2</a>", true),
        (format!("{a}{fixed}"), "<b>1</b><a>1</a><b>1</b>", false),
    ];
    for (particles, children, is_valid) in cases {
        let max = if particles.contains("fixed") { "unbounded" } else { "1" };
        let loader = with_content(&format!("<sequence maxOccurs='{max}'>{particles}</sequence>"));
        let validator = loaded(&loader.allow(Allow::AmbiguousContent)).into_validator();
        let xml = format!("<r xmlns='urn:t'>{children}</r>");
        assert_eq!(accepts(&validator, &xml), is_valid, "{children} in {particles}");
    }
}

#[test]
fn an_element_is_skipped_unless_all_its_conditions_hold() {
    let cases = [
        ("vc:minVersion='1.1'", false, 0),
        ("vc:minVersion=' 1.0 '", true, 0),
        ("vc:maxVersion='1.1'", true, 0),
        ("vc:maxVersion='1'", false, 0),
        ("vc:minVersion='1.0' vc:maxVersion='0.9'", false, 0),
        ("vc:typeAvailable='int anyType'", true, 0),
        ("vc:typeAvailable='int dateTimeStamp'", false, 0),
        ("vc:typeAvailable='o:int'", false, 0),
        ("vc:typeAvailable=''", true, 0),
        ("vc:typeUnavailable='int dateTimeStamp'", true, 0),
        ("vc:typeUnavailable='int'", false, 0),
        ("vc:typeUnavailable=''", false, 0),
        ("vc:facetAvailable='pattern'", true, 0),
        ("vc:facetAvailable='assertion'", false, 0),
        ("vc:facetUnavailable='assertion'", true, 0),
        ("vc:facetUnavailable='length'", false, 0),
        ("vc:minVersion='2e0'", true, 1),
        ("vc:minversion='1.1'", true, 1),
        ("vc:typeAvailable='x:int'", true, 1),
    ];
    for (conditions, is_kept, warnings) in cases {
        let schema = loaded(&with_content(&format!("<attribute name='a' {VC} {conditions}/>")));
        assert_eq!(schema.warnings().len(), warnings, "{conditions}");
        assert_eq!(accepts(&schema.into_validator(), "<r xmlns='urn:t' a=''/>"), is_kept, "{conditions}");
    }
}

#[test]
fn what_is_skipped_is_neither_checked_nor_followed() {
    let skipped = format!("{VC} vc:minVersion='1.1'");
    let body = format!(
        "<include schemaLocation='gone.xsd' {skipped}/><element name='r' type='dateTimeStamp' {skipped}/>
         <element name='r'><complexType><assert test='true()' {skipped}/></complexType></element>"
    );
    assert_eq!(findings(&single(&body)), []);
}

#[test]
fn a_root_that_is_only_labelled_1_1_is_read() {
    let marked =
        |condition: &str, body: &str| document(body).replacen(' ', &format!(" {VC} {condition} "), 1);
    let (plain, newer) = ("<element name='b'/>", "<attribute name='a' inheritable='true'/>");
    let cases: [(&str, &str, &[&str], &[&str]); 3] = [
        ("vc:minVersion='1.1'", plain, &[], &[]),
        ("vc:minVersion='1.1'", newer, &[], &["skipped-schema"]),
        ("vc:minVersion='2'", plain, &[], &["skipped-schema"]),
    ];
    for (condition, body, given, included) in cases {
        let files =
            [("a.xsd", document("<include schemaLocation='b.xsd'/>")), ("b.xsd", marked(condition, body))];
        assert_eq!(codes(&loader(&files[1..])), given, "{condition} {body}");
        assert_eq!(codes(&loader(&files)), included, "{condition} {body}");
    }
}
