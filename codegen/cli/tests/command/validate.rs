//! `xsdkit validate`, and how findings are printed.

use crate::Folder;

fn numbers() -> Folder {
    let folder = Folder::new();
    folder.schema("n.xsd", "<xs:element name='n' type='xs:int'/>");
    folder
}

#[test]
fn the_exit_status_tells_a_bad_file_from_a_bad_call_or_schema() {
    let folder = numbers();
    folder.write("good.xml", "<n>1</n>").write("bad.xml", "<n>x</n>");
    folder.schema("bad.xsd", "<xs:element name='n' type='xs:nit'/>");
    for (arguments, exit) in [
        ("validate --schema n.xsd", 0),
        ("validate --schema n.xsd good.xml", 0),
        ("validate --schema n.xsd good.xml bad.xml", 1),
        ("validate --schema n.xsd absent.xml", 2),
        ("validate --schema bad.xsd good.xml", 2),
        ("validate --schema absent.xsd", 2),
        ("validate --schema n.xsd good.xml --limit board-size=1", 2),
        ("validate --schema n.xsd good.xml --limit schema-size=10", 2),
        ("validate good.xml", 2),
    ] {
        assert_eq!(folder.run(arguments).exit, exit, "{arguments}");
    }
}

#[test]
fn of_a_folder_only_xml_is_read() {
    let folder = numbers();
    let utf16: Vec<u8> = "\u{feff} <n>x</n>".encode_utf16().flat_map(u16::to_be_bytes).collect();
    folder
        .write("a.gpx", "\u{feff}\n<n>x</n>")
        .write("b.gpx", utf16)
        .write("c.xml", "x")
        .write("d.md", "# x");
    let run = folder.run("validate --schema n.xsd . --format json");
    let files: Vec<_> = run.rows().iter().map(|row| row["file"].as_str().unwrap()[2..].to_owned()).collect();
    assert_eq!(files, ["a.gpx", "b.gpx", "c.xml"]);
    assert!(run.stderr.contains("2 files of another kind passed over"), "{run:?}");
}

#[test]
fn a_repeated_warning_is_counted_except_in_json() {
    let folder = Folder::new();
    folder.schema("a.xsd", &"<xs:import namespace='urn:a' schemaLocation='absent.xsd'/>\n".repeat(10));
    assert_eq!(folder.run("validate --schema a.xsd --format json").rows().len(), 10);
    let short = folder.run("validate --schema a.xsd --format short");
    assert_eq!(short.stdout.lines().count(), 3);
    assert!(short.stderr.starts_with("note: 7 more of warning[") && short.stderr.contains("10 warnings"));
    assert_eq!(folder.run("validate --schema a.xsd").stdout.matches("warning[").count(), 4);
    assert!(folder.run("generate a.xsd").stderr.lines().last().unwrap().starts_with("note: 7 more"));
}

#[test]
fn a_flag_chooses_xsd_1_1_and_the_refusal_without_it_names_the_flag() {
    let folder = Folder::new();
    folder.schema("d.xsd", "<xs:element name='d' type='xs:dayTimeDuration'/>");
    folder.write("good.xml", "<d>PT1H</d>").write("bad.xml", "<d>P1M</d>");
    folder
        .write("xsdkit.toml", "schemas = ['d.xsd']\nxsd = '1.1'")
        .write("bad.toml", "schemas = ['d.xsd']\nxsd = '2'");
    for (arguments, exit) in [
        ("validate --xsd 1.1 --schema d.xsd good.xml", 0),
        ("validate --xsd 1.1 --schema d.xsd bad.xml", 1),
        ("validate --xsd 1.0 --schema d.xsd good.xml", 2),
        ("validate --xsd 1.2 --schema d.xsd good.xml", 2),
        ("generate --xsd 1.1 d.xsd", 0),
        ("generate", 0),
        ("diff --xsd 1.1 d.xsd d.xsd", 0),
        ("sample --xsd 1.1 d.xsd", 0),
    ] {
        assert_eq!(folder.run(arguments).exit, exit, "{arguments}");
    }
    let said = |arguments| {
        let run = folder.run(arguments);
        run.stdout + &run.stderr
    };
    assert!(said("validate --schema d.xsd good.xml").contains("--xsd 1.1"));
    assert!(said("generate --settings bad.toml").contains("is not a version of XML Schema"));
}

#[test]
fn the_summary_says_when_an_error_ended_the_reading() {
    let folder = numbers();
    folder.write("cut.xml", "<n>1</m>").write("bad.xml", "<n>x</n>");
    let has_stopped = |arguments| folder.run(arguments).stdout.contains("reading of 1 file stopped");
    assert!(has_stopped("validate --schema n.xsd cut.xml bad.xml"));
    assert!(!has_stopped("validate --schema n.xsd bad.xml"));
}
