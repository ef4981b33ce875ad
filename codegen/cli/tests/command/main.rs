//! The `xsdkit` command, run as a user would.

mod diff;
mod generate;
mod sample;
mod validate;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

#[derive(Debug)]
struct Run {
    exit: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    /// The findings of `--format json`.
    fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A scratch folder in which the command runs.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes a schema whose `components` start on line 2.
    fn schema(&self, name: &str, components: &str) -> &Self {
        let start = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>";
        self.write(name, format!("{start}\n{components}\n</xs:schema>"))
    }

    /// `arguments` are split at spaces.
    fn run(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xsdkit"));
        command.args(arguments.split(' ')).current_dir(self.path()).env_remove("CLICOLOR_FORCE");
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { exit: output.status.code().unwrap(), stdout, stderr }
    }
}

#[test]
fn every_command_that_loads_a_schema_can_allow_ambiguous_content() {
    let folder = Folder::new();
    let particles = "<xs:element name='a' minOccurs='0'/><xs:any processContents='lax' minOccurs='0'/>";
    let root = format!("<xs:element name='r'><xs:complexType><xs:sequence>{particles}</xs:sequence>");
    folder.schema("a.xsd", &(root + "</xs:complexType></xs:element>"));
    for command in ["validate --schema a.xsd", "generate a.xsd", "sample a.xsd", "diff a.xsd a.xsd"] {
        let refused = folder.run(command);
        assert!(
            refused.exit != 0 && format!("{refused:?}").contains("--allow ambiguous-content"),
            "{refused:?}"
        );
        let allowed = folder.run(&format!("{command} --allow ambiguous-content"));
        assert_eq!(allowed.exit, 0, "{allowed:?}");
    }
    for (code, is_known) in [("ambiguous-content", true), ("anything", false)] {
        let run =
            folder.write("xsdkit.toml", format!("schemas = ['a.xsd']\nallow = ['{code}']")).run("generate");
        assert_eq!(
            (run.exit == 0, run.stderr.contains("cannot be allowed")),
            (is_known, !is_known),
            "{run:?}"
        );
    }
}

#[test]
fn completions_name_the_command_and_its_verbs() {
    let run = Folder::new().run("completions bash");
    assert!(run.exit == 0 && run.stdout.contains("_xsdkit()") && run.stdout.contains("generate"), "{run:?}");
}
