//! XSD 1.1's open content, its wider `xs:all`, and wildcards that compete with elements.

use fastrand::Rng;
use serde_json::{json, to_value};
use xsdkit_runtime::{AnyElement, OpenElement, Order};

use crate::tolerant::assert_read;
use crate::xsd11::open::*;
use crate::{faults, read_exactly, round_trip};

fn any(name: &str) -> AnyElement {
    AnyElement::new("", name)
}

#[test]
fn open_content_is_kept_with_its_places() {
    let trip: Trip = read_exactly(concat!(
        "<trip><a/><from>x</from><via>y</via><wait>1</wait><b/><wait>2</wait><wait>3</wait><rest><c/></rest>",
        "<fare><cash>1</cash><card/></fare><remark>so <d/><em/> <em/></remark><e/></trip>"
    ));
    let open = |before: u8, name| json!({"before": before, "element": {"name": name}});
    let third = json!({"before": 4, "element": {"name": "wait", "children": [{"text": "3"}]}});
    let content =
        json!([{"text": "so "}, {"any": {"name": "d"}}, {"em": ""}, {"text": " "}, {"any": {"name": "em"}}]);
    let expected = json!({
        "from": "x",
        "choices": [{"via_and_wait": {"via": "y", "wait": [1, 2]}}, {"rest": {"$open": [{"element": {"name": "c"}}]}}],
        "fare": {"choice": {"cash": 1}, "$open": [{"name": "card"}]},
        "remark": {"content": content},
        "$open": [open(0, "a"), open(3, "b"), third, {"element": {"name": "e"}}],
    });
    assert_eq!(to_value(&trip).unwrap(), expected);
}

#[test]
fn open_content_may_stand_between_any_two_children() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let mut members = vec!["<owner/>", "<coin>1</coin>", "<coin>2</coin>", "<knife/>", "<salt/>", "<x/>"];
        rng.shuffle(&mut members);
        let bag = format!("<bag>{}</bag>", members.concat());
        let mut children = vec!["<from/>"];
        for _ in 0..rng.usize(..4) {
            let round = ["<via/>", "<wait>1</wait>", "<wait>2</wait>"];
            children.extend(if rng.bool() { &["<rest/>"][..] } else { &round[..rng.usize(1..4)] });
        }
        children.push(&bag);
        for _ in 0..rng.usize(..6) {
            children
                .insert(rng.usize(..=children.len()), ["<x/>", "<y>1</y>", "<food>z</food>"][rng.usize(..3)]);
        }
        read_exactly::<Trip>(&format!("<trip>{}</trip>", children.concat()));
    }
}

#[test]
fn a_stale_place_loses_nothing() {
    let open_content =
        vec![any("a").into(), OpenElement::before(9, any("b")), OpenElement::before(0, any("c"))];
    let xml = Trip { open_content, ..Trip::new("x") }.to_xml().unwrap();
    assert_eq!(round_trip(&Trip::from_xml(&xml).unwrap()), "<trip><c/><from>x</from><b/><a/></trip>");
}

#[test]
fn a_child_that_another_field_would_read_is_refused() {
    let declared = Trip { open_content: vec![any("via").into()], ..Trip::new("x") };
    assert_eq!(faults(declared.validate()), ["unexpected-element at via[1]"]);
    let round = TripChoice::ViaAndWait(TripViaAndWait { via: "y".into(), waits: vec![1, 2, 3] });
    let error = Trip { choices: vec![round], ..Trip::new("x") }.to_xml().unwrap_err();
    let message = "<wait> is held as a declared child, but would be read as open content";
    assert_eq!(error.findings()[0].message(), message);
    let tagged = Bag { open_content: vec![AnyElement::new("urn:tag", "t").into()], ..Bag::new("o") };
    assert_eq!(faults(tagged.validate()), ["unexpected-element at t[1]"]);

    let meal: Meal = read_exactly("<meal><salt>1</salt><salt>2</salt></meal>");
    assert_eq!((&meal.food, meal.any.len()), (&Some(AnyFood::Salt("1".into())), 1));
    assert_eq!(faults(Meal { food: None, ..meal }.validate()), ["unexpected-element at salt[1]"]);
}

#[test]
fn repeated_members_of_an_all_keep_their_order() {
    let mut bag: Bag = read_exactly(
        r#"<bag><coin>1</coin><salt/><t xmlns="urn:tag"/><x/><owner>o</owner><coin>2</coin><knife/></bag>"#,
    );
    assert_eq!(bag.order, Order::new(["coin", "tools", "any", "owner", "coin", "tools"]));
    assert_eq!((&bag.coins[..], bag.tools.len(), bag.any.len()), (&[1, 2][..], 2, 1));
    (bag.coins, bag.tools, bag.any) = (vec![5, 6, 7], Vec::new(), Vec::new());
    assert_eq!(
        round_trip(&Bag::from_xml(&bag.to_xml().unwrap()).unwrap()),
        "<bag><coin>5</coin><owner>o</owner><coin>6</coin><x/><coin>7</coin></bag>"
    );
    assert!(read_exactly::<Bag>("<bag><owner/><x/><coin>1</coin><coin>2</coin></bag>").order.is_empty());
}

#[test]
fn a_root_inside_does_not_take_the_notes_of_a_later_sibling() {
    let xsi = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#;
    read_exactly::<Pair>(&format!(r#"<pair {xsi}><meal/><first xsi:nil="false">1</first></pair>"#));
}

#[test]
fn a_tolerant_read_keeps_open_content_and_the_order_of_an_all() {
    assert_read::<Trip>(
        "<trip><a/><from/><via/><b/><wait>x</wait><food><i/></food><fare><z/></fare><c/></trip>",
        "<trip><a/><from/><via/><b/><food/><c/></trip>",
        &["<wait>", "<i/>", "<fare>"],
    );
    assert_read::<Trip>(
        "<trip><from/><fare><cash>1</cash><z/></fare><bag/></trip>",
        "<trip><from/><fare><cash>1</cash><z/></fare></trip>",
        &["<bag/>"],
    );
    assert_read::<Bag>(
        "<bag><coin>1</coin><x/><coin >x</coin><salt/><owner/><coin>2</coin><y/></bag>",
        "<bag><coin>1</coin><x/><salt/><owner/><coin>2</coin><y/></bag>",
        &["<coin >"],
    );
}
