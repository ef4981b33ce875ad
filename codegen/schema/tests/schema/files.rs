//! `include`, `import` and `redefine`, and how their files are found.

use std::fs;
use std::path::PathBuf;

use super::*;

const USES_OTHER: &str = "<element name='a' type='o:size'/>";
const SIZE: &str = "<simpleType name='size'><restriction base='byte'/></simpleType>";

fn importing(location: &str) -> String {
    document(&format!("<import namespace='urn:o' {location}/>{USES_OTHER}"))
}

#[test]
fn an_import_is_found_beside_the_schema_or_where_the_loader_says() {
    let url = "schemaLocation='https://example.org/2001/o.xsd'";
    type Configure = fn(Loader) -> Loader;
    let cases: [(&str, &str, Configure); 12] = [
        ("schemaLocation='https://example.org/2005/o'", "src/o.xsd", |loader| loader),
        ("schemaLocation='https://example.org/o.1/'", "src/o.1.xsd", |loader| loader),
        (url, "lib/x.xsd", |loader| loader.search_path("empty").search_path("lib")),
        ("schemaLocation='gone.xsd'", "lib/x.xsd", |loader| loader.search_path("lib")),
        ("", "lib/x.xsd", |loader| loader.search_path("lib")),
        ("schemaLocation='../lib/o.xsd'", "lib/o.xsd", |loader| loader),
        (url, "src/o.xsd", |loader| loader),
        (url, "lib/o.xsd", |loader| loader.search_path("lib")),
        (url, "x.xsd", |loader| loader.locate("https://example.org/2001/o.xsd", "x.xsd")),
        (url, "x.xsd", |loader| loader.locate("urn:o", "x.xsd")),
        ("", "x.xsd", |loader| loader.locate("urn:o", "x.xsd")),
        (url, "x.xsd", |loader| loader.schema("x.xsd")),
    ];
    for (location, path, configure) in cases {
        let files = [("src/a.xsd", importing(location)), (path, document_for("urn:o", SIZE))];
        let schema = loaded(&configure(loader(&files)));
        assert_eq!(schema.files(), ["src/a.xsd", path].map(PathBuf::from), "{location}");
        assert_eq!(schema.warnings(), []);
    }
}

#[test]
fn a_search_by_namespace_takes_only_a_file_that_is_certain() {
    let (size, other) = (document_for("urn:o", SIZE), document_for("urn:o", "<element name='b'/>"));
    let whole = document_for("urn:o", "<include schemaLocation='p.xsd'/>");
    let cases: [(&str, &str, &[&str]); 5] = [
        ("lib/q.xsd", &whole, &[]),
        ("lib/q.xsd", &size, &[]),
        ("lib/q.xsd", "<not-xml", &[]),
        ("o.xsd", &document_for("urn:x", SIZE), &[]),
        ("lib/q.xsd", &other, &["schema-not-found", "unknown-reference"]),
    ];
    for (path, text, expected) in cases {
        let main = importing("schemaLocation='https://example.org/o'");
        let files = [("a.xsd", main), ("lib/p.xsd", size.clone()), (path, text.to_owned())];
        assert_eq!(codes(&loader(&files).search_path("lib")), expected, "{text}");
    }
}

#[test]
fn a_namespace_that_a_later_file_supplies_is_not_searched_for() {
    let files = [
        (
            "a.xsd",
            document("<import namespace='urn:o' schemaLocation='gone'/><include schemaLocation='b.xsd'/>"),
        ),
        ("b.xsd", importing("schemaLocation='o.xsd'")),
        ("o.xsd", document_for("urn:o", SIZE)),
        ("lib/old.xsd", document_for("urn:o", &format!("{SIZE} "))),
    ];
    let schema = loaded(&loader(&files).search_path("lib"));
    assert_eq!((schema.files().len(), schema.warnings()), (3, &[][..]));
}

#[test]
fn a_missing_file_is_an_error_only_when_something_needs_it() {
    let unused = loaded(&single("<include schemaLocation='b.xsd'/>"));
    assert_eq!(unused.warnings().iter().map(Finding::code).collect::<Vec<_>>(), ["schema-not-found"]);
    assert_eq!(unused.missing_files(), [PathBuf::from("b.xsd")]);

    let error = loader(&[("a.xsd", importing("schemaLocation='o.xsd'"))]).load().unwrap_err();
    assert_eq!(error.findings()[1].help(), Some("it may be in \"o.xsd\", which was not found"));
    assert_eq!((error.files(), error.missing_files()), (&["a.xsd".into()][..], &["o.xsd".into()][..]));
}

#[test]
fn a_bad_file_is_reported_once_and_in_that_file() {
    let cases = [
        (document_for("urn:x", SIZE), "namespace-mismatch", "a.xsd"),
        ("<html/>".to_owned(), "not-a-schema", "o.xsd"),
        (
            document_for("urn:o", "<simpleType name='size'><list itemType='gone'/></simpleType>"),
            "unknown-reference",
            "o.xsd",
        ),
    ];
    for (other, code, file) in cases {
        let found = findings(&loader(&[("a.xsd", importing("schemaLocation='o.xsd'")), ("o.xsd", other)]));
        assert_eq!(found.iter().map(|f| (f.code(), f.file())).collect::<Vec<_>>(), [(code, Some(file))]);
    }
}

#[test]
fn a_namespace_must_be_imported_by_the_file_that_uses_it() {
    let files = [("a.xsd", document(USES_OTHER)), ("o.xsd", document_for("urn:o", SIZE))];
    assert_eq!(codes(&loader(&files).schema("o.xsd")), ["unknown-reference"]);
}

#[test]
fn the_xml_namespace_is_built_in() {
    let validator = loaded(&single(
        "<import namespace='http://www.w3.org/XML/1998/namespace' schemaLocation='http://www.w3.org/2001/xml.xsd'/>
         <element name='a'><complexType><attributeGroup ref='xml:specialAttrs'/></complexType></element>",
    ));
    assert_eq!(validator.warnings(), []);
    let validator = validator.into_validator();
    for (attribute, is_valid) in
        [("lang='de-CH'", true), ("lang=''", true), ("lang='?'", false), ("space='no'", false)]
    {
        assert_eq!(
            accepts(&validator, &format!("<a xmlns='urn:t' xml:{attribute}/>")),
            is_valid,
            "{attribute}"
        );
    }
}

#[test]
fn a_chameleon_joins_each_namespace_that_includes_it_and_cycles_end() {
    let include = "<include schemaLocation='c.xsd'/>";
    let chameleon =
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'><xs:include schemaLocation='c.xsd'/>
        <xs:element name='c' type='size'/>
        <xs:simpleType name='size'><xs:restriction base='xs:byte'/></xs:simpleType></xs:schema>";
    let files = [
        ("a.xsd", document(&format!("{include}<import namespace='urn:o' schemaLocation='o.xsd'/>"))),
        (
            "o.xsd",
            document_for("urn:o", &format!("{include}<import namespace='urn:t' schemaLocation='./a.xsd'/>")),
        ),
        ("c.xsd", chameleon.to_owned()),
    ];
    let validator = loaded(&loader(&files)).into_validator();
    for (namespace, text, is_valid) in
        [("urn:t", 1, true), ("urn:o", 1, true), ("urn:o", 128, false), ("", 1, false)]
    {
        assert_eq!(accepts(&validator, &format!("<c xmlns='{namespace}'>{text}</c>")), is_valid);
    }
}

fn redefining(body: &str) -> Loader {
    let redefine = |file, body| document(&format!("<redefine schemaLocation='{file}'>{body}</redefine>"));
    let middle = "<simpleType name='size'><restriction base='t:size'><minInclusive value='1'/></restriction></simpleType>";
    let original = format!(
        "{SIZE}<group name='g'><sequence><element name='n' type='t:size' maxOccurs='2'/></sequence></group>
         <attributeGroup name='h'><attribute name='x'/></attributeGroup>
         <element name='a'><complexType><group ref='t:g'/><attributeGroup ref='t:h'/></complexType></element>"
    );
    loader(&[
        ("a.xsd", redefine("b.xsd", body)),
        ("b.xsd", redefine("c.xsd", middle)),
        ("c.xsd", document(&original)),
    ])
}

#[test]
fn redefinitions_stack_and_reach_into_the_original() {
    let validator = loaded(&redefining(
        "<simpleType name='size'><restriction base='t:size'><maxInclusive value='5'/></restriction></simpleType>
         <group name='g'><sequence><group ref='t:g'/><element name='end' minOccurs='0'/></sequence></group>
         <attributeGroup name='h'><attributeGroup ref='t:h'/><attribute name='y'/></attributeGroup>",
    ))
    .into_validator();
    for (size, is_valid) in [(0, false), (3, true), (6, false)] {
        assert_eq!(
            accepts(&validator, &format!("<a xmlns='urn:t' x='' y=''><n>{size}</n><end/></a>")),
            is_valid
        );
    }
}

#[test]
fn a_redefinition_must_build_on_its_original() {
    let cases: [(&str, &[&str]); 7] = [
        ("<group name='g'><sequence><element name='n' type='t:size'/></sequence></group>", &[]),
        ("<group name='g'><sequence><element name='other'/></sequence></group>", &["invalid-derivation"]),
        ("<attributeGroup name='h'><attribute name='y'/></attributeGroup>", &["invalid-derivation"]),
        ("<group name='new'><sequence/></group>", &["invalid-redefinition"]),
        (
            "<group name='g'><choice><group ref='t:g' minOccurs='0'/></choice></group>",
            &["invalid-redefinition"],
        ),
        (
            "<attributeGroup name='h'><attributeGroup ref='t:h'/><attributeGroup ref='t:h'/></attributeGroup>",
            &["invalid-redefinition"],
        ),
        (SIZE, &["invalid-redefinition"]),
    ];
    for (body, expected) in cases {
        assert_eq!(codes(&redefining(body)), expected, "{body}");
    }
}

#[test]
fn files_on_disk_are_read_once_and_a_folder_is_not_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    let includes =
        ["b c.xsd", "sub/../b%20c.xsd", "sub"].map(|to| format!("<include schemaLocation='{to}'/>"));
    fs::write(path("a.xsd"), document(&includes.concat())).unwrap();
    let utf16 =
        format!("\u{feff}{}", document(SIZE)).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    fs::write(path("b c.xsd"), utf16).unwrap();

    let schema = loaded(&Loader::new().schema(path("a.xsd")));
    assert_eq!(schema.files(), [path("a.xsd"), path("b c.xsd")]);
    assert_eq!(schema.warnings().len(), 1);

    let error = Loader::new().schema(path("gone.xsd")).load().unwrap_err();
    assert_eq!(error.io().map(std::io::Error::kind), Some(std::io::ErrorKind::NotFound));
    assert_eq!(error.missing_files(), [path("gone.xsd")]);
}
