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
