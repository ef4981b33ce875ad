//! Assertions and type alternatives, from the schema to the finding.

use xsdkit_runtime::__private::tape::NodeKind;
use xsdkit_runtime::__private::{Recorder, record_document};
use xsdkit_runtime::{Options, Schema};
use xsdkit_schema::XsdVersion;

use super::*;

const XSI: &str = "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";

fn loader_of(body: &str) -> Loader {
    let text =
        format!("<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:o='urn:o'>{body}</xs:schema>");
    loader(&[("folder/a.xsd", text)]).xsd(XsdVersion::V1_1)
}

fn schema(body: &str) -> Schema {
    loaded(&loader_of(body)).into_validator()
}

/// The element `r`, of a complex type with this content.
fn root(content: &str) -> String {
    format!("<xs:element name='r'><xs:complexType>{content}</xs:complexType></xs:element>")
}

fn report(schema: &Schema, xml: &str, options: &Options) -> Vec<String> {
    schema.validate(xml.as_bytes(), options).unwrap().iter().map(Finding::to_string).collect()
}

/// Each document has one finding for each text, which is part of it.
#[track_caller]
fn expect(schema: &Schema, cases: &[(&str, &[&str])]) {
    for (xml, parts) in cases {
        let found = report(schema, xml, &Options::default());
        let is_right =
            found.len() == parts.len() && found.iter().zip(*parts).all(|(line, part)| line.contains(part));
        assert!(is_right, "{xml}: {found:#?}");
    }
}

const RANGE: &str = "<xs:complexType name='range'>
    <xs:attribute name='min' type='xs:int' default='5'/><xs:attribute name='max' type='xs:int'/>
    <xs:assert test='@min le @max'>
      <xs:annotation><xs:documentation>A range runs   upwards.</xs:documentation></xs:annotation>
    </xs:assert></xs:complexType>";

/// An `r` of ranges, with one assertion of its own.
fn ranges(test: &str) -> Schema {
    schema(&format!(
        "{RANGE}<xs:element name='i' type='range'/>{}",
        root(&format!(
            "<xs:sequence><xs:element ref='i' maxOccurs='unbounded'/></xs:sequence><xs:assert test='{test}'/>"
        ))
    ))
}

#[test]
fn a_failure_shows_the_expression_its_values_and_the_message() {
    let message = "1:1: error[failed-assertion]: <i> fails the assertion `@min le @max`, with @min = 5, @max = 3 (A range runs upwards.)";
    expect(
        &ranges("true()"),
        &[("<i min='9' max='10'/>", &[]), ("<i max='3'/>", &[message]), ("<i/>", &["@max = ()"])],
    );
    let xml = "<r><i max='6'/> <i max=' 07 '/></r>";
    for (test, part) in [
        ("every $i in i satisfies $i/@max = 6", "`, with $i/@max = 7"),
        ("sum(i/@max) = 1", "`, with sum(i/@max) = 13"),
        ("i/@max = 1 or not(i)", "`, with i/@max = (6, 7), i = (<i>, <i>)"),
        ("i[1]/@max div 0", ": division by zero [FOAR0001]"),
        ("//i", "cannot start with / or //"),
    ] {
        expect(&ranges(test), &[(xml, &[part])]);
    }
}

#[test]
fn one_fault_gives_one_finding() {
    expect(
        &ranges("false()"),
        &[
            ("<r><i max='x'/></r>", &["invalid-value"]),
            ("<r/>", &["missing-element"]),
            (
                "<r><i max='1'/><i max='2'/></r>",
                &["1:4: error[failed-assertion]", "1:16: error[failed-assertion]"],
            ),
            ("<r><j/><i max='1'/></r>", &["unexpected-element", "<i> fails"]),
        ],
    );
    let mut warns = Options::default();
    warns.warn_of_comments = true;
    assert_eq!(report(&ranges("false()"), "<r><!----><i max='6'/></r>", &warns).len(), 2);
}

#[test]
fn an_assertion_sees_its_element_alone_and_typed() {
    let content = "<xs:sequence>
        <xs:element name='list' type='xs:NMTOKENS'/>
        <xs:element name='either'><xs:simpleType><xs:union memberTypes='xs:int xs:date'/></xs:simpleType></xs:element>
        <xs:element name='name' type='xs:QName'/>
        <xs:element name='nil' type='xs:int' nillable='true'/>
        <xs:element name='preset' type='xs:int' default='4'/>
        <xs:any processContents='skip'/></xs:sequence>";
    let xml = format!(
        "<outer xmlns:p='urn:o' {XSI}><r> <list> a  b </list><either>2024-01-01</either><name>p:x</name>\
         <nil xsi:nil='true'/><preset/><any n='1'>a<!-- -->b<c xmlns:p='urn:p'/></any></r></outer>"
    );
    for test in [
        "empty(..) and empty($value) and empty(text()) and . instance of element(r, xs:anyType)",
        "count(data(list)) = 2 and list instance of element(*, xs:NMTOKENS)",
        "data(either) instance of xs:date and name eq xs:QName('o:x')",
        "nilled(nil) and empty(data(nil)) and preset eq 4",
        "any/text() = 'ab' and data(any/@n) instance of xs:untypedAtomic",
        "namespace-uri-for-prefix('p', any) = 'urn:o' and namespace-uri-for-prefix('p', any/c) = 'urn:p'",
        "static-base-uri() = 'a.xsd'",
    ] {
        let inner = root(&format!("{content}<xs:assert test=\"{test}\"/>"));
        let outer =
            "<xs:element name='outer'><xs:complexType><xs:sequence><xs:element ref='r'/></xs:sequence>
            <xs:assert test='r/.. is .'/></xs:complexType></xs:element>";
        expect(&schema(&(inner + outer)), &[(&xml, &[])]);
    }
    let simple = "<xs:simpleContent><xs:extension base='xs:int'><xs:assert test='$value gt 9'/></xs:extension></xs:simpleContent>";
    expect(&schema(&root(simple)), &[("<r> 10 </r>", &[]), ("<r>09</r>", &["with $value = 9"])]);
}

#[test]
fn the_facet_holds_for_atoms_lists_and_unions() {
    let restricted = |name: &str, base: &str, facets: &str, test: &str| {
        format!(
            "<xs:simpleType name='{name}'><xs:restriction base='{base}'>{facets}<xs:assertion test='{test}'/>
             </xs:restriction></xs:simpleType><xs:element name='{name}' type='{name}'/>"
        )
    };
    let schema = schema(
        &[
            restricted("even", "xs:int", "", "$value mod 2 = 0"),
            restricted("small", "even", "", "$value lt 10"),
            restricted("word", "xs:string", "", "$value = upper-case($value)"),
            restricted("flag", "xs:boolean", "", "$value"),
            restricted("context", "xs:int", "", ". = 1"),
            restricted("pair", "evens", "", "count($value) = 2"),
            restricted("number", "either", "", "$value instance of xs:int"),
            "<xs:simpleType name='evens'><xs:list itemType='even'/></xs:simpleType>
             <xs:simpleType name='either'><xs:union memberTypes='even word'/></xs:simpleType>"
                .to_owned(),
        ]
        .concat(),
    );
    expect(
        &schema,
        &[
            ("<small>8</small>", &[]),
            (
                "<small>7</small>",
                &["error[failed-assertion]: \"7\" fails the assertion `$value mod 2 = 0`, with $value = 7"],
            ),
            ("<small>12</small>", &["`$value lt 10`"]),
            ("<word>a</word>", &["failed-assertion"]),
            ("<flag>false</flag>", &["failed-assertion"]),
            ("<context>1</context>", &["has no context item: use $value"]),
            ("<pair>2 4</pair>", &[]),
            ("<pair>2 3</pair>", &["\"3\" fails"]),
            ("<pair>2</pair>", &["with count($value) = 1"]),
            ("<number>2</number>", &[]),
            ("<number>3</number>", &["with $value = \"3\""]),
            ("<number>a</number>", &["for which `$value mod 2 = 0` holds"]),
        ],
    );
}

const CHOICES: &str = "
    <xs:complexType name='base' mixed='true'><xs:sequence><xs:any minOccurs='0'/></xs:sequence>
      <xs:attribute name='kind'/></xs:complexType>
    <xs:complexType name='count'><xs:simpleContent><xs:restriction base='base'>
      <xs:simpleType><xs:restriction base='xs:int'/></xs:simpleType></xs:restriction></xs:simpleContent></xs:complexType>
    <xs:element name='v' type='base'>
      <xs:alternative test='@kind = 1' type='count'/>
      <xs:alternative test='@kind = \"old\"' type='xs:error'>
        <xs:annotation><xs:documentation>Use a count.</xs:documentation></xs:annotation></xs:alternative>
    </xs:element>
    <xs:element name='only'><xs:alternative test='@kind = 1' type='count'/><xs:alternative type='xs:error'/></xs:element>
    <xs:element name='r'><xs:complexType>
      <xs:choice maxOccurs='unbounded'><xs:element ref='v'/><xs:element ref='r'/></xs:choice>
      <xs:attribute name='kind' inheritable='true'/></xs:complexType></xs:element>
    <xs:element name='preset'><xs:complexType><xs:sequence><xs:element ref='v'/></xs:sequence>
      <xs:attribute name='kind' inheritable='true' default='1'/></xs:complexType></xs:element>";

#[test]
fn the_first_alternative_that_holds_gives_the_type() {
    expect(
        &schema(CHOICES),
        &[
            ("<v kind='1'>7</v>", &[]),
            ("<v kind='1.0'>x</v>", &["invalid-value"]),
            // Comparing "new" with 1 is a dynamic error, which counts as false.
            ("<v kind='new'>x</v>", &[]),
            (
                "<v kind='old'><z/></v>",
                &[
                    "error[refused-by-alternative]: <v> is not allowed where `@kind = \"old\"`, with @kind = \"old\" (Use a count.)",
                ],
            ),
            ("<only kind='2'/>", &["<only> is allowed only where `@kind = 1`, with @kind = \"2\""]),
            (&format!("<v {XSI} kind='1' xsi:type='base'/>"), &["is not derived from"]),
            (&format!("<v {XSI} xsi:type='count'>1</v>"), &[]),
            ("<r kind='1'><r><v>x</v></r></r>", &["invalid-value"]),
            (
                "<r kind='1'><v kind='2'>x</v><r kind='2'><v>x</v></r><v>x</v></r>",
                &["1:54: error[invalid-value]"],
            ),
            ("<r><v kind='1'>1</v><v kind='2'><v>x</v></v></r>", &[]),
            ("<v kind='old '><v>x</v></v>", &[]),
            ("<preset><v>x</v></preset>", &["invalid-value"]),
        ],
    );
}

#[test]
fn the_selected_type_reaches_the_tape() {
    let schema = schema(CHOICES);
    let recording = record_document(&schema, &[], &b"<v kind='1'>7</v>"[..], &Options::default()).unwrap();
    let node = &recording.tape.unwrap().nodes[0];
    assert_eq!(
        (&*schema.tables()[node.ty].name.as_ref().unwrap().local, node.has_xsi_type),
        ("count", false)
    );
}

#[test]
fn records_are_read_inside_an_element_that_has_an_assertion() {
    let schema = ranges("sum(i/@max) lt 20");
    let record = schema.global_element(xsdkit_runtime::__private::tables::NamespaceId::NONE, "i").unwrap();
    for (second, expected) in [
        (9, vec![(true, None), (true, None)]),
        (15, vec![(true, None), (true, None), (false, Some(1))]),
        (1, vec![(true, None), (false, Some(16))]),
    ] {
        let xml = format!("<r><i max='6'/><i max='{second}'/></r>");
        let records = Recorder::new(&schema, record, xml.as_bytes(), Options::default()).map(Result::unwrap);
        let found =
            records.map(|record| (record.tape.is_some(), record.findings.first().and_then(Finding::column)));
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_tolerant_read_leaves_out_what_was_refused() {
    let mut tolerant = Options::default();
    tolerant.tolerant = true;
    for (schema, xml) in [
        (ranges("true()"), "<r><i max='1'/><i max='6'/></r>"),
        (schema(CHOICES), "<r><v kind='old'/><v/></r>"),
    ] {
        let recording = record_document(&schema, &[], xml.as_bytes(), &tolerant).unwrap();
        let nodes = recording.tape.unwrap().nodes;
        assert_eq!(
            nodes.iter().filter(|node| matches!(node.kind, NodeKind::Declared(_))).count(),
            2,
            "{xml}"
        );
        assert!(recording.findings.iter().any(|finding| finding.code() == "left-out"));
    }
}

#[test]
fn what_is_past_a_limit_is_never_true_or_false() {
    let mut options = Options::default();
    options.limits.xpath_memory = 8 << 10;
    let many = format!("<r>{}</r>", "<i max='6'/>".repeat(200));
    let streams = format!(
        "{RANGE}{}",
        root("<xs:sequence><xs:element name='i' type='range' maxOccurs='200'/></xs:sequence>")
    );
    assert_eq!(report(&schema(&streams), &many, &options), [""; 0]);

    let endless = "count(1 to 1000000000000) = 0";
    let facet = format!(
        "<xs:element name='r'><xs:simpleType><xs:union memberTypes='t xs:string'/></xs:simpleType></xs:element>
         <xs:simpleType name='t'><xs:restriction base='xs:string'><xs:assertion test='{endless}'/></xs:restriction></xs:simpleType>"
    );
    let alternative =
        format!("<xs:element name='r'><xs:alternative test='{endless}' type='xs:int'/></xs:element>");
    for (schema, xml, limit) in [
        (ranges("true()"), many, "xpath-memory"),
        (schema(CHOICES), format!("<r kind='{}'><v/></r>", "x".repeat(9000)), "xpath-memory"),
        (ranges(endless), "<r><i max='6'/></r>".to_owned(), "xpath-steps"),
        (schema(&facet), "<r/>".to_owned(), "xpath-steps"),
        (schema(&alternative), "<r/>".to_owned(), "xpath-steps"),
    ] {
        let found = report(&schema, &xml, &options);
        assert!(
            matches!(&found[..], [only] if only.contains("error[limit]") && only.contains(limit)),
            "{found:?}"
        );
    }
}

#[test]
fn static_errors_refuse_the_schema() {
    for (body, code) in [
        (root("<xs:assert test='@a +'/>"), "invalid-xpath"),
        (root("<xs:assert test='p:a'/>"), "invalid-xpath"),
        (
            "<xs:element name='r'><xs:alternative test='$value' type='xs:int'/></xs:element>".to_owned(),
            "invalid-xpath",
        ),
        (root(&format!("<xs:assert test='{}1{}'/>", "(".repeat(500), ")".repeat(500))), "limit"),
    ] {
        assert_eq!(codes(&loader_of(&body)), [code], "{body}");
    }
}
