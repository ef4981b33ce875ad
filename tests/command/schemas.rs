//! `validate --schema` and `generate`.

use std::fs;

use crate::{pipe, run};

fn schema(ty: &str) -> String {
    format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>\n<xs:element name='n' type='{ty}'/></xs:schema>"
    )
}

#[test]
fn a_schema_is_checked_and_then_used() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    fs::write(path, schema("xs:int")).unwrap();
    assert_eq!(run(&["validate", "--schema", path]).exit, 0);
    assert_eq!(pipe(&["validate", "--schema", path, "-"], "<n>1</n>").exit, 0);
    assert_eq!(
        pipe(&["validate", "--schema", path, "-", "--format", "json"], "<n>x</n>").findings(),
        ["invalid-value:1"]
    );

    fs::write(path, schema("xs:nit")).unwrap();
    let result = run(&["validate", "--schema", path, "--format", "json"]);
    assert_eq!((result.exit, result.rows()[0]["line"].as_u64()), (2, Some(2)));
    assert_eq!(run(&["generate", path]).exit, 2);
}

#[test]
fn the_command_reproduces_our_model_and_our_lock_is_current() {
    let check = run(&["generate", "--check"]);
    assert_eq!((check.exit, check.stderr.as_str()), (0, ""));
    for (target, built) in [
        ("problem", include_str!(concat!(env!("OUT_DIR"), "/problem.rs"))),
        ("game", include_str!(concat!(env!("OUT_DIR"), "/game.rs"))),
    ] {
        assert!(run(&["generate", "--target", target, "-o", "-"]).stdout == built, "{target}");
    }
}

#[test]
fn generate_check_notices_a_changed_schema() {
    let folder = tempfile::tempdir().unwrap();
    let [xsd, rust] = ["s.xsd", "s.rs"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let check = || run(&["generate", &xsd, "-o", &rust, "--check"]).exit;
    fs::write(&xsd, schema("xs:int")).unwrap();
    assert_eq!(check(), 1);
    assert_eq!(run(&["generate", &xsd, "-o", &rust]).exit, 0);
    assert_eq!(check(), 0);
    fs::write(&xsd, schema("xs:short")).unwrap();
    assert_eq!(check(), 1);
}
