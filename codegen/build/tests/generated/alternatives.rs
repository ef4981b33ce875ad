//! XSD 1.1's type alternatives.

use serde_json::{json, to_value};
use xsdkit_runtime::{AnyContent, AnyElement, Nillable, WriteOptions};

use crate::tolerant::assert_read;
use crate::xsd11::alternatives::*;
use crate::{faults, read_exactly, round_trip};

const XSI: &str = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#;
const XS: &str = r#"xmlns:xs="http://www.w3.org/2001/XMLSchema""#;

fn drawing(shape: ShapeAlternative) -> Drawing {
    Drawing { shapes: vec![AnyShape::Shape(Nillable::Value(shape))], ..Drawing::new() }
}

fn circle(kind: &str) -> ShapeAlternative {
    ShapeAlternative::Circle(Circle { kind: Some(kind.into()), radius: None })
}

fn wheel(kind: &str, size: SizeAlternative) -> ShapeAlternative {
    ShapeAlternative::Wheel(Wheel { kind: Some(kind.into()), ..Wheel::new(size) })
}

#[test]
fn the_tests_select_the_variant_and_no_xsi_type_is_added() {
    let drawing: Drawing = read_exactly(concat!(
        r#"<drawing unit="px"><shape kind="disc" radius="2"/><dot radius="1"/>"#,
        r#"<shape kind="label">a <em>b</em></shape><shape kind="wheel"><size>3</size></shape></drawing>"#
    ));
    let shapes = json!([
        {"shape": {"value": {"circle": {"kind": "disc", "radius": 2}}}},
        {"dot": {"circle": {"radius": 1}}},
        {"shape": {"value": {"label": {"kind": "label", "content": [{"text": "a "}, {"em": "b"}]}}}},
        {"shape": {"value": {"wheel": {"kind": "wheel", "size": {"int": 3}}}}},
    ]);
    assert_eq!(to_value(&drawing).unwrap(), json!({"unit": "px", "shapes": shapes}));
    let root: Shape = read_exactly(r#"<shape kind="circle"/>"#);
    assert_eq!(root, Shape::new(Nillable::Value(circle("circle"))));
}

#[test]
fn xsi_type_nil_and_defaults_come_back_as_they_were() {
    let cases = [
        (r#"<shape kind="disc" hole="1" xsi:type="ring"/>"#, "Ring(", false),
        (r#"<shape kind="disc" xsi:type="wheel"><size>1.5</size></shape>"#, "Wheel(", false),
        (r#"<shape kind="disc" xsi:type="circle"/>"#, "Circle(", true),
        (r#"<shape xsi:type="circle"/>"#, "Circle(", false),
        (r#"<shape xsi:nil="true" kind="wheel"/>"#, "Nil(", false),
        ("<size/>", r#"Decimal(Decimal("7"))"#, true),
        (r#"<size xsi:type="xs:int">1</size>"#, "Int(1)", false),
        (r#"<size xsi:type="xs:short">1</size>"#, "Int(1)", true),
        (r#"<size xsi:type="xs:long">1</size>"#, "Decimal(", true),
        (r#"<size unit="em">wide</size>"#, "Any(", false),
    ];
    for (child, variant, is_noted) in cases {
        let xml = format!(r#"<drawing {XSI} {XS} unit="mm">{child}</drawing>"#);
        let drawing = Drawing::from_xml(&xml).unwrap();
        assert!(format!("{drawing:?}").contains(variant), "{drawing:?}");
        assert_eq!(drawing.xsi.is_empty(), !is_noted, "{child}");
        let words = |xml: &str| {
            let inner = &xml[xml.find('>').unwrap()..];
            let mut words: Vec<_> = inner.split([' ', '<', '>', '/']).map(str::to_owned).collect();
            words.sort();
            words
        };
        assert_eq!(words(&round_trip(&drawing)), words(&xml));
    }
}

#[test]
fn a_variant_that_the_tests_do_not_select_is_named_where_that_is_valid() {
    let xml = round_trip(&drawing(wheel("disc", SizeAlternative::Int(3))));
    assert!(xml.contains(r#"<shape kind="disc" xsi:type="wheel"><size xsi:type="#), "{xml}");
    assert!(xml.ends_with(r#":int">3</size></shape></drawing>"#), "{xml}");
}

#[test]
fn otherwise_it_is_refused_at_its_address() {
    let label = |kind: &str| ShapeAlternative::Label(LabelShape { kind: Some(kind.into()), content: vec![] });
    let ring = ShapeAlternative::Ring(Ring { kind: Some("label".into()), ..Ring::new() });
    for shape in [circle("label"), circle("wheel"), label("circle"), label("other"), ring] {
        let value = drawing(shape);
        assert_eq!(faults(value.validate()), ["wrong-alternative at shape[1]"], "{value:?}");
        assert!(WriteOptions::new().to_xml(&value).is_err() && AnyElement::from_value(&value).is_err());
    }
    assert_eq!(
        drawing(label("disc")).validate().unwrap_err().findings()[0].message(),
        r#"<shape> is held as the type for "@kind = 'label'", but its attributes select the type "circle""#
    );
    assert_eq!(faults(drawing(circle("blob")).validate()), ["refused-by-alternative at shape[1]"]);

    for size in [SizeAlternative::Decimal("1".parse().unwrap()), SizeAlternative::Any(AnyContent::default())]
    {
        let inheriting = Drawing { unit: Some("px".into()), ..drawing(wheel("wheel", size)) };
        assert_eq!(faults(inheriting.validate()), ["wrong-alternative at shape[1]/size[1]"]);
    }
}

#[test]
fn a_kept_xsi_type_does_not_change_a_new_variant() {
    let xml = format!(r#"<drawing {XSI} {XS} unit="mm"><size xsi:type="xs:short">1</size></drawing>"#);
    let mut drawing = Drawing::from_xml(&xml).unwrap();
    drawing.sizes[0] = SizeAlternative::Decimal("2".parse().unwrap());
    assert_eq!(faults(drawing.validate()), ["wrong-alternative at size[1]"]);
}

#[test]
fn a_tolerant_read_leaves_out_what_an_alternative_refuses() {
    assert_read::<Drawing>(
        "<drawing unit='px'><shape kind='blob'/><shape/><shape kind='disc'/><size>1.5</size></drawing>",
        r#"<drawing unit="px"><shape kind="disc"/></drawing>"#,
        &["<shape kind='blob'/>", "<shape/>", "<size>"],
    );
}
