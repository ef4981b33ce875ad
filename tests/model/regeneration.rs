//! Builds a crate outside the workspace on its own copy of the schema, and then changes that copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// It counts its runs in a file that Cargo does not watch.
const BUILD_SCRIPT: &str = r#"
fn main() -> Result<(), xsdkit_build::Error> {
    std::fs::write("runs", std::fs::read_to_string("runs").unwrap_or_default() + "x").unwrap();
    xsdkit_build::Settings::from_path("xsdkit.toml")?.targets()[0].config().compile()
}
"#;

const PROGRAM: &str = r#"
mod model {
    include!(concat!(env!("OUT_DIR"), "/problem.rs"));
}

fn main() {
    let mut problem = model::Problem::new(vec![model::Release::new("r", model::ReleaseType::Initial)]);
    problem.id = Some("no release has this id".into());
    let verdict = problem.validate().map_err(|error| error.findings()[0].code());
    print!("{:?} {verdict:?}", model::ChangeReason::ALL);
}
"#;

struct OutsideCrate {
    folder: PathBuf,
}

impl OutsideCrate {
    fn create(folder: &Path) -> Self {
        let project = Path::new(PROJECT);
        let (runtime, build) = (project.join("codegen/runtime"), project.join("codegen/build"));
        let manifest = format!(
            "[package]\nname = 'outside'\nedition = '2021'\n[workspace]\n[profile.dev]\ndebug = false\n\
             [dependencies]\nxsdkit-runtime.path = {runtime:?}\n[build-dependencies]\nxsdkit-build.path = {build:?}\n"
        );
        for inner in ["src", "schema"] {
            fs::create_dir(folder.join(inner)).unwrap();
        }
        for (file, text) in
            [("Cargo.toml", manifest.as_str()), ("build.rs", BUILD_SCRIPT), ("src/main.rs", PROGRAM)]
        {
            fs::write(folder.join(file), text).unwrap();
        }
        for file in [
            "Cargo.lock",
            "xsdkit.toml",
            "xsdkit.lock",
            "schema/problem.xsd",
            "schema/extension.xsd",
            "schema/game.xsd",
        ] {
            fs::copy(project.join(file), folder.join(file)).unwrap();
        }
        Self { folder: folder.to_owned() }
    }

    fn insert_before(&self, file: &str, marker: &str, text: &str) {
        let path = self.folder.join(file);
        let mut content = fs::read_to_string(&path).unwrap();
        content.insert_str(content.find(marker).unwrap(), text);
        fs::write(path, content).unwrap();
    }

    /// What the program printed, or else what Cargo did. The workspace's target folder already has
    /// most of the dependencies.
    fn run(&self) -> Result<String, String> {
        let output = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--offline", "--target-dir"])
            .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
            .current_dir(&self.folder)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn script_runs(&self) -> usize {
        fs::read(self.folder.join("runs")).unwrap().len()
    }
}

#[test]
fn a_changed_schema_changes_the_types_and_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let outside = OutsideCrate::create(folder.path());
    assert_eq!(outside.run().unwrap(), "[Locust, Enpassant] Ok(())");

    outside.insert_before("schema/game.xsd", "</xs:schema>", "<!-- This file is not read. -->");
    outside.run().unwrap();
    assert_eq!(outside.script_runs(), 1);

    let keyref = r#"<xs:keyref name="problemIsRelease" refer="p:releaseId">
                      <xs:selector xpath="."/><xs:field xpath="@id"/>
                    </xs:keyref>"#;
    outside.insert_before(
        "schema/problem.xsd",
        r#"<xs:enumeration value="locust""#,
        r#"<xs:enumeration value="rebirth"/>"#,
    );
    outside.insert_before("schema/problem.xsd", r#"<xs:key name="twinId""#, keyref);
    assert_eq!(outside.run().unwrap(), r#"[Rebirth, Locust, Enpassant] Err("dangling-keyref")"#);
    assert_eq!(outside.script_runs(), 2);

    // The build script obeys the lock, and never writes it.
    let lock = || fs::read_to_string(folder.path().join("xsdkit.lock")).unwrap();
    assert!(!lock().contains("Rebirth"));
    outside.insert_before(
        "xsdkit.lock",
        r#""ChangeReason::Locust""#,
        "'ChangeReason::Circe' = 'value rebirth'\n",
    );
    assert!(outside.run().unwrap().starts_with("[Circe, Locust, Enpassant]"));

    outside.insert_before("schema/extension.xsd", "</xs:schema>", r#"<xs:element name="a" type="nothing"/>"#);
    let failure = outside.run().unwrap_err();
    assert!(failure.contains("extension.xsd:") && failure.contains(r#"type="nothing""#), "{failure}");
}
