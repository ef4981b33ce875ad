use crate::Folder;

#[test]
fn a_sample_is_valid_and_follows_its_seed_and_root() {
    let folder = Folder::new();
    let roots = "<xs:element name='day' type='xs:date'/><xs:element name='on' type='xs:boolean'/>";
    folder.schema("a.xsd", roots).schema("none.xsd", "");
    let day = |seed: u8| folder.run(&format!("sample a.xsd --root day --seed {seed}")).stdout;
    assert!(day(1).starts_with("<day>") && day(1) == day(1) && day(1) != day(2));
    assert_eq!(folder.run("sample a.xsd --root on --smallest").stdout, "<on>true</on>\n");
    assert_eq!(folder.run("sample a.xsd -o a.xml").exit, 0);
    assert_eq!(folder.run("validate --schema a.xsd a.xml").exit, 0);
    for (arguments, exit, code) in [("none.xsd", 1, "no-sample"), ("a.xsd --root night", 2, "unknown-root")] {
        let run = folder.run(&format!("sample {arguments}"));
        assert!(run.exit == exit && run.stdout.is_empty() && run.stderr.contains(code), "{run:?}");
    }
}

#[test]
fn a_sample_satisfies_an_assertion_or_fails_at_it() {
    let folder = Folder::new();
    let with = |test: &str| {
        let content = format!("<xs:attribute name='n' type='xs:int'/>\n<xs:assert test='{test}'/>");
        format!("<xs:element name='r'><xs:complexType>{content}</xs:complexType></xs:element>")
    };
    folder.schema("a.xsd", &with("@n = 4711")).schema("b.xsd", &with("@n != @n"));
    assert_eq!(folder.run("sample --xsd 1.1 a.xsd --smallest").stdout, "<r n=\"4711\"/>\n");
    let run = folder.run("sample --xsd 1.1 b.xsd");
    assert!(run.exit == 1 && run.stderr.contains("no-sample") && run.stderr.contains("b.xsd:3:"), "{run:?}");
}
