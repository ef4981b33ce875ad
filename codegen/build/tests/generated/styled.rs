//! The code of `tests/styled/xsdkit.toml`: the latest style, shared types, and the user's additions.

pub mod common {
    include!("../styled/common.rs");
}

mod order {
    include!("../styled/order.rs");
}

mod books {
    include!("../styled/books.rs");
}

mod hosts {
    include!("../styled/hosts.rs");
}

pub mod parts {
    include!("../styled/parts.rs");
}

mod machine {
    include!("../styled/machine.rs");
}

use std::num::NonZeroU16;

use xsdkit_runtime::{AnyElement, AnyNode, OpenElement, WriteOptions};

use crate::{faults, read_exactly, round_trip};

const ORDER: &str = concat!(
    r#"<document xmlns="urn:example:order" xmlns:c="urn:example:common" "#,
    r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:o="urn:example:order"><buyer>"#,
    r#"<c:party xsi:type="c:CompanyType" vat="1"/><c:email>a@b</c:email><c:phone>2</c:phone>"#,
    r#"<c:address><c:line>Here</c:line></c:address></buyer><payment><c:iban>DE0</c:iban></payment>"#,
    r#"<notes><c:note xsi:type="o:WarningType" level="3"/></notes></document>"#
);

#[test]
fn taken_types_read_a_document_of_another_schema() {
    let document = order::Document::from_xml(ORDER).unwrap();
    let contact = common::Contact::new(common::AnyParty::Company(common::Company::new().with_vat("1")))
        .with_channel([common::AnyChannel::Email("a@b".into()), common::AnyChannel::Phone("2".into())])
        .with_address(common::PostalAddress::new().with_line(["Here"]));
    assert_eq!(document.buyer, contact);
    assert_eq!(document.payment, Some(common::Payment::Iban("DE0".into())));
    assert_eq!(document.origin(), common::Country::Fr);
    let note = order::common::AnyNote::Warning(order::Warning::new().with_level(3));
    assert_eq!(document.notes.as_ref().unwrap().note, [note]);
    round_trip(&document);
}

#[test]
fn an_xsi_type_that_selects_no_variant_of_a_taken_type_is_kept() {
    let xml = ORDER.replace(r#"c:CompanyType" vat="1""#, r#"c:PartyType""#);
    let document = order::Document::from_xml(&xml).unwrap();
    assert_eq!(document.buyer.party, common::AnyParty::Party(common::Party::new()));
    assert!(round_trip(&document).contains(":PartyType"));
}

#[test]
fn a_choice_is_its_own_enum_in_rust_and_json() {
    let card =
        common::Payment::CardAndExpiry(common::PaymentCardAndExpiry::new("4", "2030-01".parse().unwrap()));
    let document = order::Document::from_xml(ORDER).unwrap().with_payment(card);
    assert!(round_trip(&document).contains("<c:card>4</c:card><c:expiry>2030-01</c:expiry>"));
    assert_eq!(serde_json::to_string(&common::Payment::Iban("DE0".into())).unwrap(), r#"{"iban":"DE0"}"#);
}

#[test]
fn roots_of_one_name_are_told_apart_by_their_modules() {
    let invoice = read_exactly(r#"<document xmlns="urn:example:invoice"><entry>a</entry></document>"#);
    let expected = books::invoice::Document::new().with_entry(["a"]);
    assert_eq!(books::AnyDocument::InvoiceDocument(expected), invoice);
    assert!(matches!(ORDER.parse(), Ok(books::AnyDocument::OrderDocument(_))));
}

#[test]
fn an_opaque_type_is_raw_xml_that_is_still_validated() {
    let mut document = books::order::Document::from_xml(ORDER).unwrap();
    let name = |child: &AnyNode| {
        if let AnyNode::Element(element) = child { element.name.clone() } else { String::new() }
    };
    assert_eq!(
        Vec::from_iter(document.buyer.children.iter().map(name)),
        ["party", "email", "phone", "address"]
    );
    assert_eq!(
        order::Document::from_xml(&round_trip(&document)).unwrap().buyer,
        order::Document::from_xml(ORDER).unwrap().buyer
    );

    assert_eq!(faults(books::order::Document::from_xml(&ORDER.replace("vat=", "tax="))).len(), 1);
    document.buyer.children.remove(0);
    assert!(!faults(document.validate()).is_empty());
}

#[test]
fn the_users_derives_and_attributes_take_effect() {
    use books::shared::{Address, Country};

    assert_eq!(Country::default(), Country::Fr);
    assert!(Address::new().with_country(Country::De) < Address::new().with_country(Country::Fr));
}

#[test]
fn the_users_own_type_is_parsed_and_its_text_is_kept() {
    let host: hosts::Host = read_exactly("<host><address>0:0::1</address></host>");
    assert!(host.address[0].is_loopback());
    assert_eq!(host.port().unwrap().get().get(), 80);
    assert!(hosts::Port::new(NonZeroU16::MAX.into()).is_err());

    let error = hosts::Host::from_xml("<host><address>nowhere</address></host>").unwrap_err();
    assert_eq!(error.findings()[0].code(), "unfit-value");
    assert!(error.to_string().contains("invalid IP address"), "{error}");
}

#[test]
fn taken_types_have_alternatives_and_open_content() {
    let xml = concat!(
        r#"<machine xmlns="urn:example:machine" xmlns:p="urn:example:parts" "#,
        r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><kit><p:part kind="rod" length="2"/>"#,
        r#"<x xmlns=""/><p:part teeth="3" xsi:type="p:Gear"/></kit></machine>"#
    );
    let parts = vec![
        parts::PartAlternative::Rod(parts::RodPart::new().with_kind("rod").with_length(2)),
        parts::PartAlternative::Gear(parts::Gear::new().with_teeth(parts::Odd::new(3).unwrap())),
    ];
    let open = OpenElement::before(1, AnyElement::new("", "x"));
    let kit = parts::Kit::new(parts::KitChoice::Part(parts)).with_open_content([open]);
    let read = machine::Machine::from_xml(xml).unwrap();
    assert_eq!(read, machine::Machine::new(kit));
    assert_eq!(WriteOptions::new().compact(true).declaration(false).to_xml(&read).unwrap(), xml);
}
