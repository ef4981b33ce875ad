use std::process::Command;

use crate::Folder;

fn size(ty: &str, default: u8) -> String {
    let attribute = format!("<xs:attribute name='n' type='xs:{ty}' default='{default}'/>");
    format!("<xs:element name='size'><xs:complexType>{attribute}</xs:complexType></xs:element>")
}

fn codes(folder: &Folder, arguments: &str) -> (i32, Vec<String>) {
    let run = folder.run(&format!("diff --format json {arguments}"));
    (run.exit, run.rows().iter().map(|row| row["code"].as_str().unwrap().to_owned()).collect())
}

#[test]
fn the_exit_status_is_the_verdict() {
    let folder = Folder::new();
    folder
        .schema("byte.xsd", &size("byte", 1))
        .schema("int.xsd", &size("int", 1))
        .schema("two.xsd", &size("int", 2));
    folder.schema("more.xsd", &(size("int", 1) + "<xs:element name='name' type='xs:string'/>"));
    folder.schema("bad.xsd", &size("nothing", 1));
    let cases = [
        ("int.xsd int.xsd --both-ways --deny-warnings", 0, None),
        ("byte.xsd int.xsd", 0, Some("retyped-name")),
        ("byte.xsd int.xsd --deny-warnings", 1, Some("retyped-name")),
        ("byte.xsd int.xsd --both-ways", 1, Some("breaks-readers")),
        ("int.xsd byte.xsd", 1, Some("breaks-documents")),
        ("int.xsd two.xsd", 0, Some("changed-default")),
        ("more.xsd int.xsd --root size", 0, None),
        ("more.xsd int.xsd --root name", 1, Some("breaks-documents")),
        ("more.xsd int.xsd --root nobody", 2, Some("unknown-root")),
        ("int.xsd bad.xsd", 2, Some("unknown-reference")),
        ("int.xsd missing.xsd", 2, None),
    ];
    for (arguments, exit, code) in cases {
        let found = codes(&folder, arguments);
        assert_eq!((found.0, found.1.first().map(String::as_str)), (exit, code), "{arguments}");
    }
}

#[test]
fn an_example_tells_the_schemas_apart() {
    let folder = Folder::new();
    folder.schema("old.xsd", &size("int", 1)).schema("new.xsd", &size("byte", 1));
    let row = &folder.run("diff --format json old.xsd new.xsd").rows()[0];
    assert_eq!((row["file"].as_str(), row["line"].as_u64()), (Some("new.xsd"), Some(2)));
    folder.write("example.xml", row["example"].as_str().unwrap());
    let exits =
        ["old", "new"].map(|side| folder.run(&format!("validate --schema {side}.xsd example.xml")).exit);
    assert_eq!(exits, [0, 1]);
}

#[test]
fn an_added_assertion_is_a_break_or_undecided() {
    let folder = Folder::new();
    let with = |test: &str| size("int", 1).replace("</xs:c", &format!("<xs:assert test='{test}'/></xs:c"));
    folder
        .schema("old.xsd", &size("int", 1))
        .schema("few.xsd", &with("@n lt 500"))
        .schema("any.xsd", &with("@n = @n"));
    for (files, exit, code) in [
        ("few.xsd few.xsd", 0, None),
        ("few.xsd old.xsd", 0, None),
        ("old.xsd few.xsd", 1, Some("breaks-documents")),
        ("old.xsd any.xsd", 1, Some("undecided")),
    ] {
        let found = codes(&folder, &format!("--xsd 1.1 {files}"));
        assert_eq!((found.0, found.1.first().map(String::as_str)), (exit, code), "{files}");
    }
}

#[test]
fn a_revision_brings_its_own_includes_and_imports() {
    let folder = Folder::new();
    let git = |arguments: &str| {
        let mut command = Command::new("git");
        command.args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.org",
            "-c",
            "commit.gpgsign=false",
        ]);
        command
            .args(arguments.split(' '))
            .current_dir(folder.path())
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE");
        command.output().is_ok_and(|output| output.status.success())
    };
    if !git("init -q") {
        return eprintln!("skipped: git is not installed");
    }
    folder.schema(
        "xsd/main.xsd",
        "<xs:include schemaLocation='../parts/size.xsd'/><xs:include schemaLocation='name.xsd'/>",
    );
    folder.schema("parts/size.xsd", &size("int", 1)).schema("lib/name.xsd", "<xs:element name='name'/>");
    let other = "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:o'><element name='o'/></schema>";
    let user = "<xs:import namespace='urn:o'/><xs:element name='u' substitutionGroup='o:o' xmlns:o='urn:o'/>";
    folder.write("lib/before.xsd", other).schema("xsd/user.xsd", user);
    assert!(git("add .") && git("commit -qm first") && git("branch release/1"));
    folder.schema("parts/size.xsd", &size("byte", 1)).schema("lib/name.xsd", "").schema("xsd/new.xsd", "");
    for old in ["HEAD", "release/1", "HEAD:xsd/main.xsd", "HEAD:./xsd/main.xsd"] {
        let run = folder.run(&format!("diff --format json --search-path lib {old} xsd/main.xsd"));
        let breaks = run.rows().into_iter().filter(|row| row["code"] == "breaks-documents");
        let mut files: Vec<_> = breaks.map(|row| row["file"].as_str().unwrap().replace('\\', "/")).collect();
        files.sort();
        let revision = old.split(':').next().unwrap();
        assert!(files.len() == 2 && files.contains(&format!("{revision}:/lib/name.xsd")), "{run:?}");
        assert!(files.contains(&"parts/size.xsd".to_owned()), "{run:?}");
    }
    // The search by namespace lists the folder as the revision has it.
    assert!(git("mv lib/before.xsd lib/after.xsd"));
    let run = folder.run("diff --search-path lib HEAD xsd/user.xsd");
    assert_eq!(run.exit, 0, "{run:?}");
    for (arguments, expected) in
        [("v9 xsd/main.xsd", "no such revision"), ("HEAD xsd/new.xsd", "has no file")]
    {
        let run = folder.run(&format!("diff {arguments}"));
        assert!(run.exit == 2 && run.stderr.contains(expected), "{run:?}");
    }
}
