//! `xsdkit generate`, its settings and its lock.

use std::fs;

use xsdkit_build::{Config, Limits};

use crate::Folder;

fn units(values: &[&str]) -> String {
    let values: String = values.iter().map(|value| format!("<xs:enumeration value='{value}'/>")).collect();
    format!(
        "<xs:simpleType name='Unit'><xs:restriction base='xs:string'>{values}</xs:restriction></xs:simpleType>"
    )
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn check_says_what_is_stale_and_writes_nothing() {
    let folder = Folder::new();
    let generate = "generate a.xsd -o a.rs --lock a.lock";
    let check = || folder.run(&format!("{generate} --check"));
    folder.schema("a.xsd", &format!("{}<xs:complexType name='Old'/>", units(&["mm"])));
    assert_eq!((check().exit, folder.path().join("a.lock").exists()), (1, false));
    assert_eq!((folder.run(generate).exit, check().exit), (0, 0));
    folder.write("a.lock", read(&folder, "a.lock").replace('\n', "\r\n"));
    assert_eq!(check().exit, 0);

    folder.schema("a.xsd", &format!("{}<xs:complexType name='New'/>", units(&["Mm", "mm"])));
    let stale = check();
    for expected in [
        "this lock is stale: generating would add `New` and `Unit::Mm2`; change `Old`",
        "this code is stale: generating would add `New`; remove `Old`; change `Unit`; change the rules",
    ] {
        assert!(stale.exit == 1 && stale.stderr.contains(expected), "{}", stale.stderr);
    }
    assert_eq!((folder.run(generate).exit, check().exit), (0, 0));
    assert!(read(&folder, "a.rs").contains(r#"Self::Mm => "mm""#));
}

#[test]
fn the_settings_say_all_that_a_config_can() {
    let folder = Folder::new();
    let imports = "<xs:import namespace='urn:b' schemaLocation='b.xsd'/><xs:import namespace='urn:c'/>";
    let root = "<xs:element name='r'><xs:complexType><xs:attribute name='u'/></xs:complexType></xs:element>";
    folder.schema("p/a.xsd", &format!("{imports}{}{root}<xs:element name='other'/>", units(&["mm"])));
    for (file, name) in [("p/lib/b.xsd", "b"), ("p/elsewhere.xsd", "c")] {
        let start = "<schema xmlns='http://www.w3.org/2001/XMLSchema'";
        folder.write(
            file,
            format!("{start} targetNamespace='urn:{name}'><complexType name='{name}'/></schema>"),
        );
    }
    folder.write(
        "p/xsdkit.toml",
        "schemas = ['a.xsd']\nsearch-paths = ['lib']\nlocate.'urn:c' = 'elsewhere.xsd'\nroots = ['r']\n\
         non-exhaustive = true\nrename-types.Unit = 'Length'\nrename-fields.R.u = 'unit'\n\
         rename-variants.Length.Mm = 'Milli'\nlimits = { schema-size = '1M', depth = 100 }\noutput = 'a.rs'",
    );
    assert_eq!(folder.run("generate --settings p/xsdkit.toml").exit, 0);
    let at = |name| folder.path().join("p").join(name);
    let config =
        Config::new().schema(at("a.xsd")).search_path(at("lib")).locate("urn:c", at("elsewhere.xsd"));
    let config =
        config.roots(["r"]).non_exhaustive(true).rename_type("Unit", "Length").limits(Limits::default());
    let config = config.rename_field("R", "u", "unit").rename_variant("Length", "Mm", "Milli");
    assert_eq!(read(&folder, "p/a.rs"), config.generate().unwrap().source());
    assert_eq!(folder.run("generate --settings p/xsdkit.toml --limit schema-size=10").exit, 2);
}

#[test]
fn targets_share_a_lock_and_fail_together() {
    let folder = Folder::new();
    folder.schema("a.xsd", &units(&["a"])).schema("b.xsd", "<xs:element/>");
    let settings = "lock = 'x.lock'\n[generate.a]\nschemas = ['a.xsd']\noutput = 'a.rs'\n[generate.b]\nschemas = ['b.xsd']";
    folder.write("xsdkit.toml", settings);
    assert_eq!((folder.run("generate").exit, folder.path().join("a.rs").exists()), (2, false));
    folder.schema("b.xsd", &units(&["b"]));
    assert_eq!((folder.run("generate").exit, folder.run("generate --check").exit), (0, 0));
    assert!(folder.run("generate --target b -o -").stdout.contains("Self::B"));
    let lock = read(&folder, "x.lock");
    assert!(lock.contains("Unit::A") && lock.contains("Unit::B"), "{lock}");
    for bad in [
        "-o x.rs",
        "--target c",
        "a.xsd --check",
        "a.xsd -o a.xsd",
        "a.xsd --lock x.lock",
        "a.xsd --lock b.xsd",
    ] {
        assert_eq!(folder.run(&format!("generate {bad}")).exit, 2, "{bad}");
    }
    assert_eq!(read(&folder, "x.lock"), lock);
}

#[test]
fn a_wrong_setting_gets_a_finding_at_its_line() {
    let folder = Folder::new();
    folder.schema("a.xsd", &units(&["mm"]));
    assert_eq!(folder.run("generate").exit, 2);
    for (line, reason) in [
        ("root = ['a']", "did you mean \"roots\"?"),
        ("roots = 'a'", "expected an array of strings"),
        ("non-exhaustive = 'yes'", "expected true or false"),
        ("limits.dept = 3", "did you mean \"depth\"?"),
        ("limits.depth = -1", "not a positive number"),
        ("rename-types.Unti = 'U'", "did you mean \"Unit\"?"),
        ("rename-variants.Unit.Mm = 'a b'", "cannot be renamed"),
        ("roots = [ a", "not valid TOML"),
    ] {
        let run =
            folder.write("xsdkit.toml", format!("\u{feff}schemas = ['a.xsd']\r\n{line}")).run("generate");
        assert!(
            run.exit == 2 && run.stderr.contains("xsdkit.toml:2:") && run.stderr.contains(reason),
            "{run:?}"
        );
    }
}

#[test]
fn flags_and_settings_fit_the_types_alike_and_a_flag_wins() {
    let folder = Folder::new();
    let types = "<xs:complexType name='Raw'/><xs:complexType name='Sum'><xs:attribute name='of' type='xs:decimal'/></xs:complexType>";
    let settings = "schemas = ['a.xsd']\nstyle = 2\nmodules.'' = 'plain'\nopaque = ['Raw']\nshareable = true\n\
                    derives.'*' = ['PartialOrd']\nfield-attributes.'*.of' = ['#[doc(alias=\"x\")]']\n\
                    datatypes.'xs:decimal' = 'rust_decimal::Decimal'";
    folder.schema("a.xsd", types).write("xsdkit.toml", settings);
    let flagged = folder.run(
        "generate a.xsd --style 2 --module =plain --opaque Raw --shareable --derive *=PartialOrd \
         --field-attribute *.of=#[doc(alias=\"x\")] --datatype xs:decimal=rust_decimal::Decimal",
    );
    assert!(flagged.exit == 0 && flagged.stdout.contains("pub fn with_of("), "{flagged:?}");
    assert_eq!(folder.run("generate").stdout, flagged.stdout);
    let overridden = folder.run("generate --setters false").stdout;
    assert!(overridden.contains("pub mod plain {") && !overridden.contains("with_of"));
    assert_eq!(folder.run("generate --style 3").exit, 2);
}

#[test]
fn pruning_and_serde_are_flags_and_settings() {
    let folder = Folder::new();
    let elements = "<xs:element name='a' type='A'/><xs:element name='b' type='B'/>";
    let types = "<xs:complexType name='A'/><xs:complexType name='B'/><xs:complexType name='Unused'/>";
    folder.schema("a.xsd", &format!("{elements}{types}")).schema("rootless.xsd", types);
    folder.write("xsdkit.toml", "schemas = ['a.xsd']");
    folder.write("lean.toml", "schemas = ['a.xsd']\nroots = ['a']\nprune = true\nserde = false");
    let cases = [
        ("a.xsd --root a", [true, true, true, true]),
        ("a.xsd --prune", [true, true, false, true]),
        ("a.xsd --root a --prune --no-serde", [true, false, false, false]),
        ("--prune --no-serde", [true, true, false, false]),
        ("--settings lean.toml", [true, false, false, false]),
    ];
    for (arguments, expected) in cases {
        let code = folder.run(&format!("generate {arguments}")).stdout;
        let found =
            ["pub struct A ", "pub struct B ", "pub struct Unused ", "serde"].map(|part| code.contains(part));
        assert_eq!(found, expected, "{arguments}");
    }
    let rootless = folder.run("generate rootless.xsd --prune");
    assert!(rootless.exit == 2 && rootless.stderr.contains("pruning leaves nothing"), "{}", rootless.stderr);
}
