//! Assertions, alternatives and open content: where their findings point, and their samples.

use xsdkit_evolve::Sampler;

use crate::{compare, is_valid, load_1_1};

/// Each `$` stands on a line of its own, from line 3 on.
const ORDER: &str = "<element name='r'><complexType><sequence><element name='v' type='decimal'>
$
</element></sequence><attribute name='unit' inheritable='true'/><attribute name='n'><simpleType><restriction base='int'>
$
</restriction></simpleType></attribute>
$
</complexType></element>";

#[test]
fn an_added_expression_is_one_finding_at_its_line() {
    let schema = |slot: usize, text: &str| {
        let parts = ORDER.split('$').enumerate();
        load_1_1(
            "a.xsd",
            &parts.map(|(at, part)| [part, if at == slot { text } else { "" }].concat()).collect::<String>(),
        )
    };
    let (broken, undecided) = ("breaks-documents", "undecided");
    for (slot, text, code, words) in [
        (
            0,
            "<alternative test='@unit = \"piece\"' type='int'/>",
            broken,
            "given the alternative `@unit = \"piece\"`",
        ),
        (0, "<alternative test='@colour' type='int'/>", undecided, "some <v> by its alternative `@colour`"),
        (1, "<assertion test='$value != 1234'/>", broken, "\"1234\" as the attribute \"n\" of <r>"),
        (1, "<assertion test='$value = $value'/>", undecided, "by the assertion `$value = $value`"),
        (2, "<assert test='not(@unit = \"kg\" and t:v > 900)'/>", broken, "some <r> by the assertion `not("),
        (2, "<assert test='t:v'/>", undecided, "some <r> by the assertion `t:v`"),
    ] {
        let findings = compare(&schema(slot, ""), &schema(slot, text)).1;
        let [finding] = &findings[..] else { panic!("{text}: {findings:#?}") };
        assert_eq!((finding.code(), finding.line()), (code, Some(3 + 2 * slot as u64)), "{finding}");
        assert!(finding.message().contains(words), "{finding}");
    }
}

const SHIPMENT: &str = r#"
<element name='shipment'><complexType>
  <openContent><any namespace='urn:notes' processContents='lax'/></openContent>
  <sequence>
    <element name='parcel' type='t:parcel' maxOccurs='unbounded'>
      <alternative test='@kind = "cold"' type='t:cold'/>
      <alternative test='@route = "air"' type='t:light'/>
      <alternative test='@kind = "live"' type='error'/>
    </element>
  </sequence>
  <attribute name='route' type='token' inheritable='true'/>
  <attribute name='count' type='int' use='required'/>
  <attribute name='code' use='required'><simpleType><restriction base='string'>
    <assertion test='matches($value, "^[A-Z]{2}-[0-9]{4}$")'/>
  </restriction></simpleType></attribute>
  <assert test='@count = count(t:parcel) and @count ge 2'/>
</complexType></element>
<complexType name='parcel'>
  <attribute name='kind' type='token'/>
  <attribute name='net' type='decimal' use='required'/>
  <attribute name='gross' type='decimal' use='required'/>
  <assert test='@net lt @gross'/>
</complexType>
<complexType name='cold'><complexContent><extension base='t:parcel'>
  <attribute name='celsius' type='int' use='required'/><assert test='@celsius = -18'/>
</extension></complexContent></complexType>
<complexType name='light'><complexContent><extension base='t:parcel'>
  <attribute name='flight' use='required'/>
</extension></complexContent></complexType>"#;

#[test]
fn samples_satisfy_assertions_and_use_open_content_and_each_alternative() {
    let schema = load_1_1("a.xsd", SHIPMENT);
    let (sampler, validator) = (Sampler::new(&schema), schema.clone().into_validator());
    let mut documents: Vec<_> = (0..30).map(|seed| sampler.sample(seed).unwrap()).collect();
    for mark in ["urn:notes", "celsius=\"-18\"", "flight="] {
        let count = documents.iter().filter(|document| document.contains(mark)).count();
        assert!((1..30).contains(&count), "{count} have {mark}");
    }
    documents.push(sampler.smallest().unwrap());
    assert!(documents.iter().all(|document| is_valid(&validator, document)));
}

#[test]
fn a_sample_fails_at_the_expression_that_it_cannot_satisfy() {
    for (before, expression, after) in [
        (
            "<complexType><attribute name='n'/><assert test='@n'/>",
            "<assert test='@n != @n'/>",
            "</complexType>",
        ),
        (
            "<simpleType><restriction base='int'>",
            "<assertion test='$value != $value'/>",
            "</restriction></simpleType>",
        ),
        ("", "<alternative test='@n != @n' type='anyType'/>", "<alternative type='error'/>"),
    ] {
        let schema =
            load_1_1("a.xsd", &format!("<element name='r'>{before}\n{expression}\n{after}</element>"));
        let finding = Sampler::new(&schema).smallest().unwrap_err();
        assert_eq!((finding.code(), finding.line()), ("no-sample", Some(3)), "{finding}");
    }
}

#[test]
fn an_optional_element_that_cannot_be_satisfied_is_left_out() {
    let schema = load_1_1(
        "a.xsd",
        "<element name='r'><complexType><sequence><element name='a' type='int' maxOccurs='9'/>
           <element name='b' minOccurs='0'><complexType><assert test='false()'/></complexType></element>
         </sequence></complexType></element>",
    );
    let sampler = Sampler::new(&schema);
    assert!((0..10).all(|seed| !sampler.sample(seed).unwrap().contains("<b")));
}
