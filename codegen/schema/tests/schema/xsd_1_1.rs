//! XSD 1.1, but for what needs XPath.

use super::*;

const VC: &str = "xmlns:vc='http://www.w3.org/2007/XMLSchema-versioning'";

fn newer(body: &str) -> Loader {
    single(body).xsd(XsdVersion::V1_1)
}

/// The codes of the findings about `<r>`, which is given without its name and namespaces.
fn verdict(validator: &xsdkit_runtime::Schema, root: &str) -> Vec<&'static str> {
    let xml = format!(
        "<r xmlns='urn:t' xmlns:t='urn:t' xmlns:o='urn:o' xmlns:xs='http://www.w3.org/2001/XMLSchema' \
         xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' {root}</r>"
    );
    validator.validate(xml.as_bytes(), &Default::default()).unwrap().iter().map(Finding::code).collect()
}

/// The heading and the body of each case of a file.
fn cases(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.split("\n== ").skip(1).map(|case| case.split_once('\n').unwrap())
}

#[test]
fn each_document_gets_its_verdict_and_xsd_1_0_names_the_flag() {
    for (title, case) in cases(include_str!("xsd_1_1_documents.txt")) {
        let (body, documents) = case.split_once("\n--\n").unwrap();
        let validator = loaded(&newer(body)).into_validator();
        for line in documents.lines().filter(|line| !line.is_empty()) {
            let (code, root) = line.split_once(' ').unwrap();
            let expected = if code == "valid" { vec![] } else { vec![code] };
            assert_eq!(verdict(&validator, root), expected, "{title}: {line}");
        }
        if let Err(refusal) = single(body).load() {
            let names_flag = |finding: &Finding| finding.to_string().contains("--xsd 1.1");
            assert!(refusal.findings().iter().any(names_flag), "{title}: {refusal}");
        }
    }
}

#[test]
fn each_fault_has_one_finding() {
    for (heading, body) in cases(include_str!("xsd_1_1_faults.txt")) {
        let (code, words) = heading.split_once(' ').unwrap();
        let found = findings(&newer(body));
        let is_right =
            matches!(&found[..], [only] if only.code() == code && only.to_string().contains(words));
        assert!(is_right, "{heading}: {:#?}", found.iter().map(Finding::to_string).collect::<Vec<_>>());
    }
}

#[test]
fn the_root_chooses_xsd_1_1_only_for_a_schema_that_needs_it() {
    let sequence =
        |children: &str| format!("<complexType name='c'><sequence>{children}</sequence></complexType>");
    let cases = [
        ("<element name='r' type='date'/>".to_owned(), XsdVersion::V1_0),
        ("<element name='r' type='dateTimeStamp'/>".to_owned(), XsdVersion::V1_1),
        (sequence("<any notNamespace='urn:o'/>"), XsdVersion::V1_1),
        (sequence("<any notNamespace='urn:o' vc:minVersion='1.1'/>"), XsdVersion::V1_1),
        (sequence("<element name='a' minOccurs='0'/><any/>"), XsdVersion::V1_1),
        ("<include schemaLocation='b.xsd'/>".to_owned(), XsdVersion::V1_1),
    ];
    for (body, version) in cases {
        let labelled = document(&body).replacen("<schema", &format!("<schema {VC} vc:minVersion='1.1'"), 1);
        let part = document("<attribute name='a' inheritable='true'/>");
        let loader = loader(&[("a.xsd", labelled), ("b.xsd", part)]);
        assert_eq!(loaded(&loader).xsd(), version, "{body}");
        assert!(
            loader.xsd(XsdVersion::V1_0).load().ok().is_none_or(|schema| schema.xsd() == XsdVersion::V1_0)
        );
    }
}

#[test]
fn conditions_see_the_chosen_version() {
    let body = format!(
        "<element {VC} name='r' type='int' vc:maxVersion='1.1'/>
         <element {VC} name='r' type='boolean' vc:minVersion='1.1' vc:facetAvailable='assertion' vc:typeAvailable='error'/>
         <element {VC} name='r' type='date' vc:minVersion='1.2'/>"
    );
    for (version, valid, invalid) in [(XsdVersion::V1_0, ">5", ">true"), (XsdVersion::V1_1, ">true", ">5")] {
        let validator = loaded(&single(&body).xsd(version)).into_validator();
        assert_eq!([valid, invalid].map(|root| verdict(&validator, root).len()), [0, 1], "{version}");
    }
}

#[test]
fn an_override_reaches_all_that_its_file_includes_and_takes_that_files_defaults() {
    let size = |base: &str| format!("<simpleType name='size'><restriction base='{base}'/></simpleType>");
    let root = "<element name='r'><complexType><sequence><element name='s' type='t:size'/></sequence></complexType></element>";
    let files = [
        (
            "a.xsd",
            document(&format!("<override schemaLocation='b.xsd'>{}{root}</override>", size("boolean"))),
        ),
        ("b.xsd", document(&format!("<override schemaLocation='c.xsd'>{}</override>", size("date")))),
        ("c.xsd", document("<include schemaLocation='d.xsd'/><include schemaLocation='b.xsd'/>")),
        (
            "d.xsd",
            document_for("", &format!("<element name='r'/>{}", size("int")))
                .replace("'qualified'", "'unqualified'"),
        ),
    ];
    let alone = loader(&files).xsd(XsdVersion::V1_1);
    for loader in [alone.clone(), alone.schema("b.xsd")] {
        assert_eq!(codes(&loader), [""; 0]);
        let validator = loaded(&loader).into_validator();
        assert_eq!(verdict(&validator, "><s xmlns=''>true</s>"), [""; 0]);
        assert_eq!(verdict(&validator, "><s xmlns=''>5</s>"), ["invalid-value"]);
        assert_eq!(verdict(&validator, "><s>true</s>"), ["unexpected-element"]);
    }
}

#[test]
fn an_override_that_misses_or_clashes_is_reported() {
    let overriding = |children: &str| format!("<override schemaLocation='b.xsd'>{children}</override>");
    let element = "<element name='e'/>";
    for (body, code) in [
        (overriding("<element name='other'/>"), "no-effect"),
        (overriding("<attribute name='e'/>"), "no-effect"),
        (overriding(element) + "<include schemaLocation='b.xsd'/>", "duplicate-definition"),
        (overriding(element).repeat(2), "duplicate-definition"),
    ] {
        let loader = loader(&[("a.xsd", document(&body)), ("b.xsd", document(element))]);
        assert_eq!(codes(&loader.xsd(XsdVersion::V1_1)), [code], "{body}");
    }
}

#[test]
fn default_attributes_and_open_content_apply_unless_declined() {
    let body = "<defaultOpenContent mode='suffix'><any namespace='urn:o' processContents='skip'/></defaultOpenContent>
        <attributeGroup name='common'><attribute name='id'/></attributeGroup>
        <element name='r'><complexType><choice>
          <element name='empty'><complexType/></element>
          <element name='plain'><complexType defaultAttributesApply='false'>
            <openContent mode='none'/><sequence><element name='a' minOccurs='0'/></sequence>
          </complexType></element>
        </choice></complexType></element>";
    let schema = document(body).replacen("<schema", "<schema defaultAttributes='t:common'", 1);
    let validator = loaded(&loader(&[("a.xsd", schema)]).xsd(XsdVersion::V1_1)).into_validator();
    for (root, expected) in [
        ("id='1'><empty id='2'/><o:x/>", &[][..]),
        ("><empty><o:x/></empty>", &["unexpected-element"]),
        ("><plain><o:x/></plain>", &["unexpected-element"]),
        ("><plain id='1'/>", &["unexpected-attribute"]),
    ] {
        assert_eq!(verdict(&validator, root), expected, "{root}");
    }
}

#[test]
fn a_restriction_too_large_to_search_is_proved_another_way_or_refused() {
    let restriction = |base: &str, own: &str| {
        newer(&format!(
            "<complexType name='b'>{base}</complexType>
             <complexType name='c'><complexContent><restriction base='t:b'>{own}</restriction></complexContent></complexType>"
        ))
    };
    let members: Vec<_> =
        (0..60).map(|n| format!("<element name='e{n}' minOccurs='0' maxOccurs='3'/>")).collect();
    let reversed: String = members.iter().rev().map(String::as_str).collect();
    assert_eq!(
        codes(&restriction(&format!("<all>{}</all>", members.concat()), &format!("<all>{reversed}</all>"))),
        [""; 0]
    );
    let base = "<sequence><element name='a' maxOccurs='4000000'/></sequence>";
    let own = "<sequence maxOccurs='2000001'><element name='a'/><element name='a'/></sequence>";
    assert_eq!(codes(&restriction(base, own)), ["limit"]);
}

#[cfg(not(feature = "xpath"))]
#[test]
fn without_the_feature_an_expression_is_refused_in_plain_words() {
    let found = findings(&newer("<complexType name='c'><assert test='true()'/></complexType>"));
    assert!(matches!(&found[..], [only] if only.to_string().contains("the feature \"xpath\"")), "{found:?}");
}
