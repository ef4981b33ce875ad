//! The golden files are compared here, apart from the tests that compile them, so that they can be
//! brought up to date even when they no longer compile.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Config, Error};

fn golden_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden")
}

pub(crate) fn golden_schemas() -> Vec<PathBuf> {
    let folders = [golden_folder(), golden_folder().join("xsd11")];
    let files = folders
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path());
    let schemas: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "xsd")).collect();
    assert!(schemas.len() >= 9);
    schemas
}

pub(crate) fn assert_golden(golden: &Path, text: &str) {
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        fs::write(golden, text).unwrap();
    }
    let is_current = fs::read_to_string(golden).unwrap().lines().eq(text.lines());
    assert!(
        is_current,
        "{} is stale: run `UPDATE_GOLDEN=1 cargo test -p xsdkit-build --lib`",
        golden.display()
    );
}

/// A schema whose `components` start on line 2, and need no prefix. Their names are in `t:`.
pub(crate) fn schema_text(components: &str) -> String {
    let start = "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' targetNamespace='urn:t'";
    format!("{start} elementFormDefault='qualified'>\n{}\n</schema>", expand(components))
}

/// Spells out `@name` as an element, `(`..`)` as a sequence, `[`..`]` as a choice and `{`..`}` as a
/// complex type, which `T{` names.
fn expand(components: &str) -> String {
    let word = |word: &str| match word {
        "(" => "<sequence>".to_owned(),
        ")" => "</sequence>".to_owned(),
        "[" => "<choice>".to_owned(),
        "]" => "</choice>".to_owned(),
        "{" => "<complexType>".to_owned(),
        "}" => "</complexType>".to_owned(),
        _ if let Some(name) = word.strip_prefix('@') => format!("<element name='{name}' type='string'/>"),
        _ if let Some(name) = word.strip_suffix('{') => format!("<complexType name='{name}'>"),
        _ => word.to_owned(),
    };
    components.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn config(name: &str) -> Config {
    Config::new().schema(golden_folder().join(name).with_extension("xsd"))
}

fn generate_from(components: &str) -> Result<String, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.xsd");
    let schema =
        format!("<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>\n{components}\n</xs:schema>");
    fs::write(&path, schema).unwrap();
    Ok(Config::new().schema(path).generate()?.source().to_owned())
}

#[test]
fn golden_files_are_current() {
    for schema in golden_schemas() {
        assert_golden(
            &schema.with_extension("rs"),
            Config::new().schema(&schema).generate().unwrap().source(),
        );
    }
}

#[test]
fn ambiguous_content_is_generated_only_if_allowed() {
    let schema = golden_folder().with_file_name("allowed").join("camera.xsd");
    assert!(Config::new().schema(&schema).generate().is_err());
    let generated = Config::new().schema(&schema).allow(crate::Allow::AmbiguousContent).generate().unwrap();
    assert_eq!(generated.warnings().len(), 2);
    assert_golden(&schema.with_extension("rs"), generated.source());
}

#[test]
fn the_embedded_tables_are_those_of_the_schema() {
    for path in golden_schemas() {
        let schema = crate::Loader::new().schema(&path).load().unwrap();
        let embedded = xsdkit_runtime::Schema::from_bytes(&schema.tables().to_rows().concat());
        assert_eq!(embedded.tables(), schema.tables(), "{}", path.display());
    }
}

#[test]
fn a_new_component_leaves_the_other_lines_of_the_tables_alone() {
    let rows = |first: &str| {
        let ty =
            |n| format!("T{n}{{ ( @a [ @b <element name='c' type='t:T0'/> ] ) <attribute name='x'/> }} ");
        let text = schema_text(&format!("{first} {}", (0..20).map(ty).collect::<String>()));
        crate::Loader::new().in_memory("a.xsd", text).schema("a.xsd").load().unwrap().tables().to_rows()
    };
    let (before, after) = (rows(""), rows("New{ ( @a ) <attribute name='x'/> }"));
    assert!(before.iter().all(|row| after.contains(row)));
    assert_eq!(after.len(), before.len() + 4);
}

#[test]
fn renames_reach_types_fields_variants_and_what_is_named_after_them() {
    let renamed = config("choice_in_sequence")
        .rename_type("path", "Trail")
        .rename_type("TrailChoice", "Title")
        .rename_field("Trail", "choice", "title")
        .rename_variant("Title", "Alias", "Nicknames")
        .non_exhaustive(true);
    let generated = renamed.generate().unwrap();
    for expected in [
        "#[non_exhaustive]\n    pub struct Trail {",
        "pub title: Option<Title>,",
        "Nicknames(Vec<String>),",
        "Nicknames \"alias\"",
        "pub struct TrailEndAndPoint {",
    ] {
        assert!(generated.source().contains(expected), "{expected}");
    }
}

#[test]
fn a_config_that_cannot_be_honoured_is_refused_with_the_reason() {
    let tree = || config("recursion");
    let cases = [
        (Config::new(), "no schema was given"),
        (tree().rename_type("nod", "Branch"), "did you mean \"node\"?"),
        (tree().rename_type("node", "not a name"), "cannot be renamed"),
        (tree().rename_type("node", "Vec"), "cannot be renamed"),
        (tree().rename_type("node", "Same").rename_type("leaf", "Same"), "cannot be renamed"),
        (tree().rename_field("Nod", "next", "after"), "did you mean \"Node\"?"),
        (tree().rename_field("Node", "nxet", "after"), "did you mean \"next\"?"),
        (tree().rename_field("Node", "next", "leaf"), "cannot be renamed"),
        (tree().roots(["bush"]), "bush"),
        (config("absent"), "absent.xsd"),
    ];
    for (config, reason) in cases {
        let error = config.generate().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn only_the_configured_roots_are_documents() {
    let generated = config("keys").roots(["shelf"]).generate().unwrap();
    assert_eq!(generated.source().matches("impl_root!").count(), 1);
    assert!(generated.source().contains("pub type AnyDocument = Shelf;"));
}

#[test]
fn imported_files_are_listed_and_the_output_goes_where_it_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let config = config("namespaces").out_file(folder.path().join("letter.rs"));
    let generated = config.generate().unwrap();
    let names: Vec<_> = generated.files().iter().filter_map(|path| path.file_name()).collect();
    assert_eq!(names, ["namespaces.xsd", "post.xsd"]);
    config.compile().unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("letter.rs")).unwrap(), generated.source());
}

#[test]
fn a_build_script_shows_a_bad_schema_with_its_place_and_line() {
    let shown = format!("{:?}", generate_from("<xs:element name='a' type='nothing'/>").unwrap_err());
    let lines: Vec<_> = shown.lines().skip(3).collect();
    assert!(lines[0].contains("a.xsd:2:"), "{shown}");
    assert_eq!(lines[1], "2 | <xs:element name='a' type='nothing'/>");
    assert!(lines[2].starts_with("  | ") && lines[2].ends_with('^'), "{shown}");
}

#[test]
fn a_type_too_large_for_the_stack_is_boxed() {
    let level = |n: usize| {
        let child = |name: char| format!("<xs:element name='{name}' type='t{}' minOccurs='0'/>", n - 1);
        let children: String = "abcd".chars().map(child).collect();
        format!("<xs:complexType name='t{n}'><xs:sequence>{children}</xs:sequence></xs:complexType>")
    };
    let levels: String = (1..=6).map(level).collect();
    let source = generate_from(&format!(
        "<xs:complexType name='t0'><xs:attribute name='x'/></xs:complexType>{levels}"
    ));
    let source = source.unwrap();
    let boxed: Vec<_> = (0..6).filter(|n| source.contains(&format!("Box<T{n}>"))).collect();
    assert_eq!(boxed, [4]);
}

#[test]
fn long_chains_of_types_need_no_deep_recursion() {
    let link = |n: usize| {
        let child = format!("<xs:sequence><xs:element name='next' type='t{}'/></xs:sequence>", n - 1);
        format!("<xs:complexType name='t{n}'>{child}</xs:complexType>")
    };
    let chain: String = (1..600).rev().map(link).collect();
    let generate = move || generate_from(&format!("{chain}<xs:complexType name='t0'/>")).unwrap();
    let source = std::thread::Builder::new().stack_size(512 << 10).spawn(generate).unwrap().join().unwrap();
    assert_eq!(source.matches("pub struct T").count(), 600);
}
