//! Programs written for the first version of a schema, on the code of the second with a lock.

mod field {
    include!("../locked/field-v2.rs");
}

mod variant {
    include!("../locked/variant-v2.rs");
}

use crate::read_exactly;

#[test]
fn a_field_and_its_key_stay_with_their_element() {
    let pay: field::Pay = read_exactly("<pay><party>new</party><from>f</from><party>old</party></pay>");
    assert_eq!((pay.party.as_str(), pay.party2.as_str()), ("old", "new"));
    assert_eq!(serde_json::to_value(&pay).unwrap()["party"], "old");
}

#[test]
fn a_variant_stays_with_its_value() {
    assert_eq!(read_exactly::<variant::Len>(r#"<len unit="mm"/>"#).unit, variant::Unit::Mm);
    assert_eq!(variant::Unit::Mm2.as_str(), "Mm");
}
