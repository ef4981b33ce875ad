//! Types with too many members for the derives behave as if they had them.

use std::hash::{BuildHasher, RandomState};

use crate::code::kinds::All;
use crate::code::wide20::Row;

/// No two are equal.
const CONTENTS: [&str; 13] = [
    "<pick><e0>1</e0></pick>",
    "<pick><e0>2</e0></pick>",
    "<pick><e19>1</e19></pick>",
    "<pick><again><again><e2>1</e2></again></again></pick>",
    "<pick><many>1</many><many>2</many><many>3</many></pick>",
    "<pick><x>1</x><y>2</y></pick>",
    "<pick><s3>1</s3><head>2</head><s19>3</s19></pick>",
    r#"<pick><o xmlns="urn:other"/></pick>"#,
    "<pick><maybe><e1>1</e1></maybe></pick>",
    "<typed/>",
    r#"<typed a19="a" xsi:type="D19"/>"#,
    "<prose>a<e5>1</e5>b</prose>",
    "",
];

fn read(content: &str) -> All {
    let xml = format!("<all xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>{content}</all>");
    All::from_xml(&xml).unwrap()
}

#[test]
fn every_kind_of_variant_survives_xml_json_and_cloning() {
    for content in CONTENTS {
        let value = read(content);
        let xml: String = value.to_xml().unwrap().lines().map(str::trim_start).collect();
        assert!(xml.contains(content), "{xml}");
        assert_eq!(serde_json::from_str::<All>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
        assert_eq!(format!("{:?}", value.clone()), format!("{value:?}"));
    }
}

#[test]
fn equality_and_hashes_tell_values_apart() {
    let mut values = CONTENTS.map(read).to_vec();
    values.push(All { a19: Some(1), ..All::new() });
    let state = RandomState::new();
    let hash = |value: &All| state.hash_one(value);
    for (a, first) in values.iter().enumerate() {
        for (b, second) in values.clone().iter().enumerate() {
            assert_eq!(
                (first == second, hash(first) == hash(second)),
                (a == b, a == b),
                "{first:?} {second:?}"
            );
        }
    }
}

#[test]
fn debug_output_is_that_of_the_derive() {
    let value = All { r#type: Some("t".into()), ..read("<pick><e19>1</e19></pick>") };
    let shown = format!("{value:?}");
    assert!(shown.starts_with(r#"All { type: Some("t"), a0: None, a1: None, "#), "{shown}");
    assert!(
        shown.contains("a19: None, picks: [Pick { choice: Some(E19(1)) }], typeds: [], prose: None, xsi: "),
        "{shown}"
    );
    assert!(format!("{value:#?}").contains("E19(\n                    1,\n                ),"));
}

#[test]
fn keys_come_in_any_order_but_only_once() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let mut numbers: Vec<_> = (0..70).collect();
        random.shuffle(&mut numbers);
        numbers.truncate(random.usize(1..=70));
        let pairs: Vec<_> = numbers.iter().map(|number| format!(r#""f{number}":"{number}""#)).collect();
        let json = format!("{{{}}}", pairs.join(","));
        let row: Row = serde_json::from_str(&json).unwrap();
        assert_eq!(serde_json::to_value(row).unwrap(), json.parse::<serde_json::Value>().unwrap());
        let twice = format!("{{{},{}}}", pairs.join(","), pairs[0]);
        let error = serde_json::from_str::<Row>(&twice).unwrap_err().to_string();
        assert!(error.starts_with(&format!("duplicate field `f{}`", numbers[0])), "{error}");
    }
}
