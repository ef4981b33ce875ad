//! XSD 1.1's assertions, datatypes, default attributes, shared keys and overrides.

use crate::xsd11::overridden::Entry;
use crate::xsd11::rules::*;
use crate::{faults, read_exactly};

#[test]
fn a_simple_type_enforces_its_assertions_and_time_zone_everywhere() {
    assert_eq!(Even::new(4).unwrap().get(), 4);
    assert_eq!(Even::new(3).unwrap_err().code(), "failed-assertion");
    assert!("3".parse::<Even>().is_err() && serde_json::from_str::<Even>("3").is_err());
    assert!("2000-01-01".parse::<Day>().is_ok() && "2000-01-01Z".parse::<Day>().is_err());
    assert!(Day::new("2000-01-01Z".parse().unwrap()).is_err());
}

#[test]
fn an_assertion_holds_in_reading_and_in_validate() {
    assert_eq!(faults(Span::from_xml(r#"<span name="a" low="4" high="1"/>"#)), ["failed-assertion"]);
    let span = Span { low: Even::new(4).ok(), high: "1".parse().ok(), ..Span::new("a") };
    let plan = Plan::new(Spans::new(vec![Span::new("a")]), Spans::new(vec![span]));
    assert_eq!(faults(plan.validate()), ["failed-assertion at future[1]/span[1]"]);
}

#[test]
fn the_new_datatypes_and_spellings_come_back_the_same() {
    let span: Span = read_exactly(concat!(
        r#"<span name="a" high="+INF" day="0000-02-29" at="0000-01-01T00:00:00Z" every="P1DT2H" "#,
        r#"term="P1Y2M" tag="x" by="me"/>"#
    ));
    assert_eq!(span.by.as_deref(), Some("me"));
    for (changed, attribute) in [
        (Span { at: "2000-01-01T00:00:00".parse().ok(), ..span.clone() }, "at"),
        (Span { every: span.term.clone(), ..span.clone() }, "every"),
        (Span { term: span.every.clone(), ..span.clone() }, "term"),
        (Span { never: Some(String::new()), ..span.clone() }, "never"),
    ] {
        assert_eq!(faults(changed.validate()), [format!("invalid-value at @{attribute}")]);
    }
}

#[test]
fn a_key_has_a_lookup_on_each_element_that_refers_to_it() {
    let plan: Plan = read_exactly(concat!(
        r#"<plan><past><span name="a"/></past><future><span name="b"/></future>"#,
        r#"<span name="c"/><span name="d"/></plan>"#
    ));
    assert_eq!(plan.future.keys().named("b"), Some(&plan.future.spans[0]));
    assert_eq!(plan.keys().named("d"), Some(&plan.spans[1]));
    assert_eq!((plan.past.keys().named("b"), plan.keys().named("a")), (None, None));
}

#[test]
fn an_override_replaces_a_type_and_a_local_element_can_be_of_another_namespace() {
    let entry: Entry = read_exactly(r#"<entry xmlns:f="urn:form"><f:code>a</f:code></entry>"#);
    assert_eq!(entry, Entry::new("a"));
}
