//! What a loaded schema means, and what it tells the generator.

use xsdkit_runtime::__private::tables::{AttributeId, ElementId, Tables, TypeId};
use xsdkit_schema::Documented;

use super::*;

const FAMILY: &str = "
    <complexType name='base'><sequence><element name='x' type='int' minOccurs='0'/></sequence>
      <attribute name='p'/><anyAttribute namespace='urn:o' processContents='skip'/></complexType>
    <complexType name='wider'><complexContent><extension base='t:base'><sequence><element name='y'/></sequence>
      <anyAttribute namespace='##local' processContents='skip'/></extension></complexContent></complexType>
    <complexType name='narrower'><complexContent><restriction base='t:base'>
      <attribute name='p' use='prohibited'/></restriction></complexContent></complexType>
    <element name='head' type='t:base' block='extension'/>
    <element name='wide' type='t:wider' substitutionGroup='t:head'/>
    <element name='narrow' type='t:narrower' substitutionGroup='t:head' abstract='true'/>
    <element name='heir' substitutionGroup='t:narrow'/>
    <element name='list'><complexType><sequence><element ref='t:head'/></sequence></complexType></element>
    <element name='name' type='QName' fixed='o:x'/>";

#[test]
fn derived_components_inherit_what_the_specification_says() {
    let validator = loaded(&single(FAMILY)).into_validator();
    let cases = [
        ("<wide NS p='' q='' z:r=''><x>1</x><y/></wide>", true),
        ("<wide NS><y/><x>1</x></wide>", false),
        ("<heir NS/>", true),
        ("<heir NS p=''/>", false),
        ("<heir NS z:r=''/>", false),
        ("<heir NS><x>1</x></heir>", false),
        ("<list NS><heir/></list>", true),
        ("<list NS><narrow/></list>", false),
        ("<list NS><wide><y/></wide></list>", false),
        ("<name NS>z:x</name>", true),
        ("<name NS>x</name>", false),
    ];
    for (xml, is_valid) in cases {
        assert_eq!(
            accepts(&validator, &xml.replace("NS", "xmlns='urn:t' xmlns:z='urn:o'")),
            is_valid,
            "{xml}"
        );
    }
}

#[test]
fn roots_narrow_what_a_document_may_start_with() {
    for root in ["heir", "{urn:t}heir"] {
        let validator = loaded(&single(FAMILY).roots([root])).into_validator();
        assert!(
            accepts(&validator, "<heir xmlns='urn:t'/>") && !accepts(&validator, "<head xmlns='urn:t'/>")
        );
    }
    for root in ["x", "{urn:o}heir"] {
        assert_eq!(codes(&single(FAMILY).roots([root])), ["unknown-root"]);
    }
}

#[test]
fn loading_is_deterministic() {
    assert_eq!(loaded(&single(FAMILY)).tables().to_rows(), loaded(&single(FAMILY)).tables().to_rows());
}

#[test]
fn documentation_follows_inheritance() {
    let note = |text| format!("<annotation><documentation>{text}</documentation></annotation>");
    let [element, declared, used, red] = ["A &amp; <o:b>B</o:b>", "declared", "used", "warm"].map(note);
    let schema = loaded(&single(&format!(
        "<simpleType name='colour'><restriction base='token'><enumeration value='red'>{red}</enumeration></restriction></simpleType>
         <simpleType name='same'><restriction base='t:colour'/></simpleType>
         <simpleType name='again'><restriction base='t:colour'><enumeration value='red'/></restriction></simpleType>
         <complexType name='plain'><attribute ref='t:a'/></complexType>
         <complexType name='noted'><attribute ref='t:a'>{used}</attribute></complexType>
         <element name='e'>{element}</element><attribute name='a'>{declared}</attribute>"
    )));
    let ty = |nth: u32| TypeId(Tables::BUILTIN_TYPES as u32 + nth);
    let cases = [
        (Documented::Element(ElementId(0)), Some("A & B")),
        (Documented::Type(ty(0)), None),
        (Documented::Enumeration(ty(1), 0), Some("warm")),
        (Documented::Enumeration(ty(2), 0), None),
        (Documented::AttributeUse(ty(3), AttributeId(0)), Some("declared")),
        (Documented::AttributeUse(ty(4), AttributeId(0)), Some("used")),
    ];
    for (component, text) in cases {
        assert_eq!(schema.documentation(component), text, "{component:?}");
    }
    assert_eq!((schema.prefix("urn:o"), schema.target_namespaces()), (Some("o"), &["urn:t".to_owned()][..]));
}
