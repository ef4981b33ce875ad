use crate::lock::Lock;
use crate::tests::{golden_schemas, schema_text};
use crate::{CheckedSchema, Config, Loader};

fn load(name: &str, components: &str) -> CheckedSchema {
    Loader::new().in_memory(name, schema_text(components)).schema(name).load().unwrap()
}

fn changes(config: &Config, old: &str, new: &str) -> Vec<String> {
    let findings = config.api_changes(&load("old", old), &load("new", new)).unwrap();
    assert!(findings.iter().all(|finding| !finding.is_error()));
    let line = |found: &crate::Finding| {
        format!("{}:{} {} {}", found.file().unwrap(), found.line().unwrap(), found.code(), found.message())
    };
    findings.iter().map(line).collect()
}

fn units(values: &[&str]) -> String {
    let values: String = values.iter().map(|value| format!("\n<enumeration value='{value}'/>")).collect();
    format!("<simpleType name='Unit'><restriction base='string'>{values}</restriction></simpleType>")
}

#[test]
fn a_schema_does_not_differ_from_itself() {
    for path in golden_schemas() {
        let schema = Loader::new().schema(path).load().unwrap();
        assert_eq!(Config::new().api_changes(&schema, &schema).unwrap(), []);
    }
}

#[test]
fn each_kind_of_change_is_reported_at_its_line() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("T{ ( @a ) }", "T{ ( @a <element name='b' minOccurs='0'/> ) } U{ }", &[]),
        ("T{ [ @a @b ] }", "T{ [ @b @a ] }", &[]),
        ("a_type{ ( @a ) }", "AType{ ( @a ) }", &[]),
        ("T{ } \n U{ }", "T{ }", &["old:3 removed-name `U` is gone"]),
        ("T{ ( @a \n @b ) }", "T{ ( @a ) }", &["old:3 removed-name `T.b` is gone, with its JSON key \"b\""]),
        ("T{ ( @a ) }", "T{ ( @a \n @b ) }", &["new:3 new-required-field `T.b` is now required"]),
        (
            "T{ ( @a @b ) }",
            "T{ ( @b @a ) }",
            &["new:2 rebound-name `T::new` takes its arguments in another order"],
        ),
        ("T{ [ @a @b ] }", "T{ [ @a @b \n @c ] }", &["new:3 new-variant `TChoice::C` is new"]),
        (
            "T{ ( @a ) }",
            "T{ ( \n <element name='a' type='int' minOccurs='0'/> ) }",
            &["new:3 retyped-name `T.a` was `String`, and is now `Option<i32>`"],
        ),
        (
            "Unit{ }",
            &units(&["m"]),
            &["new:2 retyped-name `Unit` was a struct, and is now an enum of values"],
        ),
        (
            "T{ <attribute name='a' default='x'/> }",
            "T{ <attribute name='a'/> }",
            &["new:2 removed-name the method that gave the default of `T.a` is gone"],
        ),
        (
            &units(&["mm"]),
            &units(&["Mm", "mm"]),
            &[
                "new:3 rebound-name `Unit::Mm` stood for \"value mm\", and now stands for \"value Mm\"",
                "new:3 new-variant",
            ],
        ),
        (
            "T{ ( @from @party ) }",
            "T{ ( \n @party \n @from @party ) }",
            &[
                "new:3 rebound-name `T.party` stood for the \"element party\" after \"element from\"",
                "new:3 rebound-name the JSON key \"party\" of `T` stood for",
                "new:3 new-required-field",
            ],
        ),
    ];
    for (old, new, expected) in cases {
        let found = changes(&Config::new(), old, new);
        let fits =
            found.len() == expected.len() && found.iter().zip(*expected).all(|(a, b)| a.starts_with(b));
        assert!(fits, "{old} to {new}: {found:#?}");
    }
}

#[test]
fn a_type_that_two_roots_come_to_share_is_no_root() {
    let one = "T{ } <element name='a' type='t:T'/>";
    let found = changes(&Config::new(), one, &format!("{one} <element name='b' type='t:T'/>"));
    for expected in
        ["new:2 removed-name `T` is no longer a root", "new:2 retyped-name `AnyDocument` was an alias"]
    {
        assert!(found.iter().any(|line| line.starts_with(expected)), "{found:#?}");
    }
}

#[test]
fn a_lock_prevents_rebinding_whether_or_not_it_has_been_updated() {
    let folder = tempfile::tempdir().unwrap();
    let (schema, path) = (folder.path().join("a.xsd"), folder.path().join("a.lock"));
    let config = Config::new().schema(&schema).lock(&path);
    let (old, new) = (units(&["mm"]), units(&["Mm", "mm"]));
    assert!(config.api_changes(&load("old", &old), &load("new", &new)).is_err());
    for version in [&old, &new] {
        std::fs::write(&schema, schema_text(version)).unwrap();
        let mut lock = Lock::default();
        lock.record(&config.generate().unwrap());
        std::fs::write(&path, lock.to_string()).unwrap();
        assert_eq!(
            changes(&config, &old, &new),
            ["new:3 new-variant `Unit::Mm2` is new, and a `match` may have to cover it"]
        );
    }
}

#[test]
fn pruned_types_are_no_part_of_the_code() {
    let (config, root) = (Config::new().prune(true), |ty| {
        format!("<element name='r'> {{ ( <element name='a' type='{ty}'/> ) }} </element>")
    });
    let old = format!("{} T{{ }} U{{ ( @a ) }}", root("t:T"));
    assert_eq!(changes(&config, &old, &format!("{} T{{ }} U{{ ( @b ) }}", root("t:T"))), [""; 0]);
    let unreached = changes(&config, &old, &format!("{} T{{ }} U{{ ( @a ) }}", root("t:U")));
    assert!(unreached.contains(&"old:2 removed-name `T` is gone".to_owned()), "{unreached:?}");
}
