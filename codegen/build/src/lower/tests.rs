//! What the settings, the lock and a change of schema do with the constructs of XSD 1.1.

use std::fs;

use crate::lock::Lock;
use crate::tests::schema_text;
use crate::{Config, Error, Generated, Loader, Style, XsdVersion};

fn generate(config: Config, components: &str) -> Result<Generated, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.xsd");
    fs::write(&path, schema_text(components)).unwrap();
    config.xsd(XsdVersion::V1_1).schema(path).generate()
}

/// Each of `parts` is in the code, or is not if it starts with `!`.
#[track_caller]
fn assert_code(config: Config, components: &str, parts: &[&str]) {
    let generated = generate(config, components).unwrap();
    let code = generated.source().split("static TABLES").next().unwrap();
    for part in parts {
        let is_right =
            part.strip_prefix('!').map_or_else(|| code.contains(part), |part| !code.contains(part));
        assert!(is_right, "{part} in\n{code}");
    }
}

/// The element `e`, with an anonymous type for each test, which has the attribute of that name.
fn element(tests: &[(&str, &str)]) -> String {
    let alternative = |(test, attribute): &(&str, &str)| {
        format!("<alternative test=\"{test}\"> {{ <attribute name='{attribute}'/> }} </alternative>")
    };
    format!("<element name='e'> {} </element>", tests.iter().map(alternative).collect::<String>())
}

#[test]
fn each_construct_has_its_rust_type() {
    let open = "<openContent><any/></openContent>";
    let list = |rest| {
        format!(
            "<element name='i'> {{ }} </element> <element name='l'> {{ ( <element ref='t:i' maxOccurs='9'/> ) {rest} }} </element>"
        )
    };
    let cases: &[(&str, &[&str])] = &[
        (&format!("T{{ {open} [ @a @b ] }}"), &["pub struct T {", "!HAS_XPATH"]),
        (&format!("T{{ {open} ( <element name='open-content'/> ) }}"), &["pub open_children: Vec<"]),
        (
            &format!("<complexType name='T' mixed='true'> {open} }}"),
            &["Text(String)", "Any(xsd::AnyElement)"],
        ),
        (
            &format!(
                "B{{ ( @a ) }} T{{ <complexContent><extension base='t:B'> {open} </extension></complexContent> }}"
            ),
            &["pub struct T {"],
        ),
        (
            "T{ ( <element name='e'><alternative test=\"@a\" type='error'/><alternative type='int'/></element> ) }",
            &["pub e: i32", "/// `@a`", "HAS_XPATH"],
        ),
        (
            "T{ ( <element name='e' type='int'><alternative type='error'/></element> <element name='f' type='error'/> ) }",
            &["pub e: i32", "pub f: String", "no value is valid"],
        ),
        (
            "B{ } T{ ( <element name='e'> { <complexContent><restriction base='t:B'><assert test=\"@a\"/></restriction></complexContent> } </element> ) }",
            &["/// `@a`\n        pub e: B"],
        ),
        (
            "T{ ( <element name='e'><alternative test=\"@a\" type='int'/></element> <element name='e'><alternative test=\"@a\" type='int'/></element> ) }",
            &["pub e: EAlternative", "pub t_e: EAlternative,"],
        ),
        (&list(""), &["impl_collection"]),
        (&list("<assert test='t:i'/>"), &["!impl_collection"]),
        (
            &(list("<attribute name='a' inheritable='true'/>") + &element(&[("@a", "a")])),
            &["!impl_collection"],
        ),
    ];
    for (components, parts) in cases {
        assert_code(Config::new().style(Style::V2), components, parts);
    }
}

#[test]
fn pruning_and_opaque_types_follow_alternatives() {
    let types = "A{ ( @a ) } B{ ( @b ) } Unused{ } \
        <element name='e'><alternative test=\"@a\" type='t:A'/><alternative type='t:B'/></element>";
    let parts = ["pub type A = xsd::AnyContent", "Family(0)", "pub struct B", "Exact(1)", "!Unused"];
    assert_code(Config::new().prune(true).opaque("A"), types, &parts);
}

#[test]
fn another_crate_s_type_is_used_only_where_it_can_hold_a_value() {
    let components = "T{ <attribute name='a' type='dateTimeStamp'/><attribute name='b' type='dayTimeDuration'/>\
        <attribute name='c' type='yearMonthDuration'/> }";
    let chosen = |ty, path| Config::new().datatype(ty, path);
    assert_code(chosen("xs:dateTime", "jiff::Timestamp"), components, &["a: Option<xs::jiff::Timestamp>"]);
    assert_code(
        chosen("xs:dateTimeStamp", "jiff::Timestamp"),
        components,
        &["a: Option<xs::jiff::Timestamp>"],
    );
    assert_code(chosen("xs:dateTime", "chrono::NaiveDateTime"), components, &["a: Option<xs::DateTime>"]);
    let durations = ["b: Option<xs::chrono::TimeDelta>", "c: Option<xs::Duration>"];
    assert_code(chosen("xs:duration", "chrono::TimeDelta"), components, &durations);
    for (ty, path) in
        [("xs:dateTimeStamp", "jiff::civil::DateTime"), ("xs:yearMonthDuration", "chrono::TimeDelta")]
    {
        let error = generate(chosen(ty, path), components).unwrap_err();
        assert!(error.to_string().contains("cannot be held in"), "{error}");
    }
}

#[test]
fn a_locked_variant_stays_with_its_test() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut lock) = (folder.path().join("xsdkit.lock"), Lock::default());
    lock.record(&generate(Config::new().lock(&path), &element(&[("@a='x'", "a")])).unwrap());
    fs::write(&path, lock.to_string()).unwrap();
    let edited = element(&[("@b='x'", "b"), ("@a = 'x'", "a")]);
    let parts = ["`@b='x'`\n        X2(EAlternativeXE)", "`@a = 'x'`\n        X(XE)"];
    assert_code(Config::new().lock(&path), &edited, &parts);
}

#[test]
fn changes_to_alternatives_and_open_content_are_reported() {
    let open = |mode| format!("T{{ <openContent mode='{mode}'><any/></openContent> ( @a ) }}");
    let (one, two) = (element(&[("@a", "a")]), element(&[("@b", "b"), ("@a", "a")]));
    let cases: [(&str, &str, &[&str]); 5] = [
        (&one, &two, &["`EAlternative::B` is new"]),
        (&two, &one, &["`EAlternative::B` is gone", "`BE` is gone"]),
        ("T{ ( @a ) }", &open("suffix"), &[]),
        (&open("suffix"), &open("interleave"), &["`T.open_content` was `Vec<AnyElement>`"]),
        (&open("suffix"), "T{ ( @a ) }", &["`T.open_content` is gone, with its JSON key \"$open\""]),
    ];
    for (old, new, expected) in cases {
        let load =
            |text| Loader::new().xsd(XsdVersion::V1_1).in_memory("a", schema_text(text)).schema("a").load();
        let found = Config::new().api_changes(&load(old).unwrap(), &load(new).unwrap()).unwrap();
        assert_eq!(found.len(), expected.len(), "{found:?}");
        let is_found = |start: &&str| found.iter().any(|finding| finding.message().starts_with(start));
        assert!(expected.iter().all(is_found), "{found:?}");
    }
}
