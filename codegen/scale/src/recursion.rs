//! Dozens of types that hold each other. What matters most is that they compile.

use crate::code::mutual::T0;

#[test]
fn they_are_read_written_copied_and_searched() {
    let doc = T0::from_xml("<doc>a<e31><e7 id='x'>b<e0/></e7></e31></doc>").unwrap();
    assert_eq!(T0::from_xml(&doc.to_xml().unwrap()).unwrap(), doc.clone());
    assert_eq!(serde_json::from_str::<T0>(&serde_json::to_string(&doc).unwrap()).unwrap(), doc);
    assert_eq!(doc.keys().by_id("x").map(|found| found.content.len()), Some(2));
}
