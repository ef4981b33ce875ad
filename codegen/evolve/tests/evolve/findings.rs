//! What findings say, and where they point.

use xsdkit_evolve::{Diff, Verdict};

use crate::{compare, load};

const ORDER: &str = "<element name='order'><complexType><sequence>
<element name='item' type='t:item' maxOccurs='3'/>
<element name='note' type='string' minOccurs='0'/>
</sequence></complexType>
</element>
<complexType name='item'>
<attribute name='unit' type='t:unit' default='mm'/>
<attribute name='other' type='t:unit'/>
<attribute name='count' type='int'/>
</complexType>
<simpleType name='unit'><restriction base='string'>
<maxLength value='3'/>
</restriction></simpleType>
<element name='receipt' type='date'/>";

#[test]
fn each_change_is_one_finding_at_its_line() {
    let cases = [
        (
            "maxOccurs='3'",
            "maxOccurs='2'",
            "new.xsd:3:1: error[breaks-documents]: the new schema refuses <item> number 3 in <order>",
        ),
        (
            " minOccurs='0'",
            "",
            "new.xsd:4:1: error[breaks-documents]: the new schema refuses <order> if it ends where it needs <note>",
        ),
        (
            "name='note'",
            "name='remark'",
            "new.xsd:2:23: error[breaks-documents]: the new schema refuses <note> in <order>",
        ),
        (
            "type='int'",
            "type='byte'",
            "new.xsd:10:1: error[breaks-documents]: the new schema refuses \"128\" as the attribute \"count\" of <item>",
        ),
        (
            "type='int'",
            "type='int' use='required'",
            "new.xsd:10:1: error[breaks-documents]: the new schema refuses <item> without the attribute \"count\"",
        ),
        (
            "value='3'",
            "value='2'",
            "new.xsd:13:1: error[breaks-documents]: the new schema refuses \"aaa\" as the attribute \"unit\" of <item>",
        ),
        (
            "name='receipt'",
            "name='bill'",
            "old.xsd:15:1: error[breaks-documents]: the new schema refuses <receipt> as the root",
        ),
        (
            "'mm'",
            "'cm'",
            "new.xsd:8:1: warning[changed-default]: the default for the attribute \"unit\" of <item> was \"mm\", and is now \"cm\"",
        ),
        (
            "\n</element>",
            "\n<unique name='u'><selector xpath='t:item'/><field xpath='@count'/></unique></element>",
            "new.xsd:6:1: error[breaks-documents]: the new schema refuses some <order> by its unique \"u\": an earlier",
        ),
    ];
    for (from, to, expected) in cases {
        let (_, findings) = compare(&load("old.xsd", ORDER), &load("new.xsd", &ORDER.replace(from, to)));
        assert!(
            matches!(&findings[..], [only] if only.to_string().starts_with(expected)),
            "{expected}\n{findings:?}"
        );
    }
}

#[test]
fn an_example_holds_only_what_it_needs() {
    let (_, findings) = compare(&load("old.xsd", ORDER), &load("new.xsd", &ORDER.replace("'int'", "'byte'")));
    assert_eq!(findings[0].example(), Some("<order xmlns=\"urn:t\">\n  <item count=\"128\"/>\n</order>\n"));
}

#[test]
fn the_other_direction_is_asked_on_request_and_points_into_the_new_schema() {
    let (old, new) =
        (load("old.xsd", ORDER), load("new.xsd", &ORDER.replace("maxOccurs='3'", "maxOccurs='4'")));
    assert_eq!(Diff::new(&old, &new).run().unwrap().verdict(), Verdict::Safe);
    let findings = Diff::new(&old, &new).both_ways(true).run().unwrap().into_findings();
    let expected = "new.xsd:3:1: error[breaks-readers]: the old schema refuses <item> number 4 in <order>";
    assert_eq!(findings.iter().map(ToString::to_string).collect::<Vec<_>>(), [expected]);
}

#[test]
fn roots_narrow_the_question() {
    let (old, new) = (load("old.xsd", ORDER), load("new.xsd", &ORDER.replace("'receipt'", "'bill'")));
    let verdict = |root: &str| Diff::new(&old, &new).roots([root]).run().map(|report| report.verdict());
    assert_eq!(verdict("order").unwrap(), Verdict::Safe);
    assert_eq!(verdict("{urn:t}receipt").unwrap(), Verdict::Breaks);
    assert_eq!(verdict("ordre").unwrap_err().findings()[0].code(), "unknown-root");
}

#[test]
fn past_a_limit_the_verdict_is_undecided() {
    let pattern = |source| {
        format!(
            "<element name='r'><simpleType><restriction base='string'><pattern value='{source}'/></restriction></simpleType></element>"
        )
    };
    let children = |model| {
        format!("<element name='r'><complexType><sequence>{model}</sequence></complexType></element>")
    };
    let cases = [
        (pattern("[ab]*a[ab]{6}"), pattern("[ab]*a[ab]{5}[ab]"), Verdict::Safe),
        (
            children("<element name='a' minOccurs='301' maxOccurs='301'/>"),
            children("<element name='a'/><element name='a' minOccurs='300' maxOccurs='300'/>"),
            Verdict::Safe,
        ),
        (
            children("<element name='a' maxOccurs='unbounded'/>"),
            children("<element name='a' maxOccurs='2000000000'/>"),
            Verdict::Undecided,
        ),
    ];
    for (old, new, with_more_states) in cases {
        let (old, new) = (load("old.xsd", &old), load("new.xsd", &new));
        let report = Diff::new(&old, &new).states(20).run().unwrap();
        assert_eq!((report.verdict(), report.findings()[0].code()), (Verdict::Undecided, "undecided"));
        assert_eq!(Diff::new(&old, &new).states(2000).run().unwrap().verdict(), with_more_states);
    }
}
