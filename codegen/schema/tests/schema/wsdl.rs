//! The schemas inside WSDL 1.1 files.

use super::*;

const SIZE: &str = "<xs:schema targetNamespace='urn:o'>
    <xs:simpleType name='size'><xs:restriction base='xs:byte'/></xs:simpleType></xs:schema>";

fn wsdl(imports: &str, types: &str) -> String {
    format!(
        "<definitions xmlns='http://schemas.xmlsoap.org/wsdl/' xmlns:xs='http://www.w3.org/2001/XMLSchema' \
         xmlns:o='urn:o'>{imports}\n<types>\n{types}</types><message name='m'/></definitions>"
    )
}

fn user(location: &str) -> String {
    format!(
        "<xs:schema targetNamespace='urn:t' xmlns:t='urn:t'><xs:import namespace='urn:o' {location}/>
         <xs:element name='a' type='o:size'/></xs:schema>"
    )
}

#[test]
fn schemas_inherit_prefixes_and_find_each_other() {
    let alone = |schema: &str| {
        schema.replacen(' ', " xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:o='urn:o' ", 1)
    };
    let back = "<import location='a'/>";
    let cases = [
        (wsdl("", &(user("") + SIZE)), String::new()),
        (wsdl("", &(user("schemaLocation='#o'") + SIZE)), String::new()),
        (wsdl("<import location='b.wsdl'/>", &user("")), wsdl(back, SIZE)),
        (wsdl("<import location='https://example.org/b?wsdl'/>", ""), wsdl("", &(user("") + SIZE))),
        (wsdl("<import location='b.wsdl'/>", &user("")), alone(SIZE)),
        (alone(&user("schemaLocation='b.wsdl'")), wsdl("", SIZE)),
        (
            wsdl(
                "",
                &format!(
                    "{SIZE}<xs:schema><xs:import namespace='urn:t' schemaLocation='b.wsdl'/></xs:schema>"
                ),
            ),
            alone(&user("")),
        ),
    ];
    for (first, second) in cases {
        let schema = loaded(&loader(&[("a", first.clone()), ("b.wsdl", second)]));
        assert_eq!(schema.warnings(), [], "{first}");
        assert_eq!(schema.prefix("urn:o"), Some("o"));
        assert!(schema.target_namespaces().contains(&"urn:t".to_owned()), "{first}");
        let validator = schema.into_validator();
        assert!(
            accepts(&validator, "<a xmlns='urn:t'>1</a>") && !accepts(&validator, "<a xmlns='urn:t'>128</a>")
        );
    }
}

#[test]
fn findings_are_at_their_lines_in_the_wsdl_file() {
    let cases = [
        (wsdl("", &(user("") + &SIZE.replace("xs:byte", "xs:bite"))), "unknown-reference", Some(5)),
        (wsdl("\n<import location='gone.wsdl'/>", SIZE), "schema-not-found", Some(2)),
        (wsdl("", "<schema xmlns='http://www.w3.org/1999/XMLSchema'/>"), "not-a-schema", Some(3)),
        (wsdl("", ""), "not-a-schema", None),
        ("<description xmlns='http://www.w3.org/ns/wsdl'/>".to_owned(), "not-a-schema", Some(1)),
    ];
    for (text, code, line) in cases {
        let found = findings(&loader(&[("a.wsdl", text)]));
        let found: Vec<_> = found.iter().map(|f| (f.code(), f.file(), f.line())).collect();
        assert_eq!(found, [(code, Some("a.wsdl"), line)]);
    }
}
