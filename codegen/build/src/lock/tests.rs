use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Lock;
use crate::tests::{assert_golden, golden_schemas, schema_text};
use crate::{Config, Error, Generated};

/// A lock that is written after each generation, as the command does.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn lock_path(&self) -> PathBuf {
        self.0.path().join("xsdkit.lock")
    }

    fn lock(&self) -> String {
        fs::read_to_string(self.lock_path()).unwrap()
    }

    /// Also checks that the lock just written gives the same code and lock again.
    fn generate(&self, config: Config) -> Result<Generated, Error> {
        let config = config.lock(self.lock_path());
        let generated = config.generate()?;
        let mut lock = Lock::default();
        lock.record(&generated);
        fs::write(self.lock_path(), lock.to_string()).unwrap();
        let again = config.generate().unwrap();
        lock.record(&again);
        assert_eq!((again.source(), lock.to_string()), (generated.source(), self.lock()));
        assert_eq!(again.name_warnings(), []);
        Ok(generated)
    }

    fn config(&self, components: &str) -> Config {
        let path = self.0.path().join("a.xsd");
        fs::write(&path, schema_text(components)).unwrap();
        Config::new().schema(path)
    }

    fn edit(&self, components: &str) -> Generated {
        self.generate(self.config(components)).unwrap()
    }

    #[track_caller]
    fn assert_has(&self, lines: &[&str]) {
        let lock = self.lock().replace('"', "");
        for line in lines {
            assert!(lock.lines().any(|found| found.starts_with(line)), "no {line} in\n{lock}");
        }
    }
}

#[test]
fn a_new_lock_changes_no_name() {
    for schema in golden_schemas() {
        let config = Config::new().schema(schema);
        assert_eq!(
            Project::new().generate(config.clone()).unwrap().source(),
            config.generate().unwrap().source()
        );
    }
}

/// `tests/generated/locked.rs` compiles and runs this code.
#[test]
fn the_locked_golden_files_are_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/locked");
    for case in ["field", "variant"] {
        let project = Project::new();
        project.generate(Config::new().schema(folder.join(format!("{case}-v1.xsd")))).unwrap();
        let second = project.generate(Config::new().schema(folder.join(format!("{case}-v2.xsd")))).unwrap();
        assert_golden(&folder.join(format!("{case}-v2.rs")), second.source());
        assert_golden(&folder.join(format!("{case}-v2.lock")), &project.lock());
    }
}

#[test]
fn names_survive_edits() {
    let local = |name: &str, attribute: &str| {
        format!("<element name='{name}'> {{ <attribute name='{attribute}'/> }} </element>")
    };
    let (old_x, new_x) = (local("x", "old"), local("x", "new"));
    let attributes = "<attributeGroup name='g'><attribute name='k'><simpleType><restriction base='string'>\
                      <enumeration value='v'/></restriction></simpleType></attribute></attributeGroup>";
    let uses = "<attributeGroup ref='t:g'/> }";
    let keywords = |word| {
        format!(
            "<simpleType><restriction base='string'><enumeration value='{word}'/></restriction></simpleType>"
        )
    };
    let union = |members: &[&'static str]| {
        format!(
            "<simpleType name='U'><union>{}</union></simpleType>",
            members.iter().copied().map(keywords).collect::<String>()
        )
    };
    let cases: &[(&str, &[&str], &[&str])] = &[
        (
            "a choice is added before a choice, which is reordered and grows",
            &["T{ ( @s [ @a @b ] ) }", "T{ ( [ @x @y ] @s [ @c @b @a ] ) }"],
            &[
                "T.choice = { xsd = choice, after = s, holds = TChoice }",
                "TChoice::A =",
                "TChoice::C =",
                "TXOrY::X =",
            ],
        ),
        (
            "a choice is replaced by another",
            &["T{ ( @s [ @a @b ] ) }", "T{ ( @s [ @x @y ] ) }"],
            &["T.choice = { xsd = choice, after = s, holds = TChoice, removed", "T.choice2 =", "TXOrY::X ="],
        ),
        (
            "a group is extracted",
            &["T{ ( @s [ @a @b ] ) }", "T{ ( @s <group ref='t:G'/> ) } <group name='G'> [ @a @b ] </group>"],
            &["T.choice = { xsd = group G", "TChoice = group G"],
        ),
        (
            "two sequences of the same elements change places",
            &["T{ [ ( @a @b ) ( @b @a ) ] }", "T{ [ ( @b @a ) ( @a @b ) ] }"],
            &[
                "TAAndB.b = { xsd = element b, after = a }",
                "TChoice::AAndB = { xsd = sequence, after = BAndA, holds = TAAndB",
            ],
        ),
        (
            "a local type's namesake comes first",
            &[&format!("B{{ ( {old_x} ) }}"), &format!("A{{ ( {new_x} ) }} B{{ ( {old_x} ) }}")],
            &["X.old =", "AX.new ="],
        ),
        (
            "a named type wants a local type's name",
            &[&format!("B{{ ( {old_x} ) }}"), &format!("X{{ }} B{{ ( {old_x} ) }}")],
            &["X.old =", "XType = type X"],
        ),
        (
            "a local element moves into a choice",
            &[&format!("B{{ ( {old_x} @s ) }}"), &format!("B{{ ( [ {old_x} @y ] @s ) }}")],
            &["BChoice::X = { xsd = element x, holds = X }"],
        ),
        (
            "the first user of an attribute group goes",
            &[&format!("A{{ {uses} B{{ {uses} {attributes}"), &format!("B{{ {uses} {attributes}")],
            &["B.k = { xsd = attribute k, holds = AK }"],
        ),
        (
            "an element joins an attribute of its name",
            &["T{ <attribute name='id'/> }", "T{ ( @id ) <attribute name='id'/> }"],
            &["T.id = attribute id", "T.t_id = { xsd = element id, json = t:id }"],
        ),
        (
            "the first of two alike goes",
            &["T{ ( @p @s @p ) }", "T{ ( @s @p ) }"],
            &["T.p = { xsd = element p, removed", "T.t_p = { xsd = element p, after = s, json = t:p }"],
        ),
        (
            "the first of two alike comes back",
            &["T{ ( @p @s @p ) }", "T{ ( @s @p ) }", "T{ ( @p @s @p ) }"],
            &["T.p = element p"],
        ),
        (
            "a removed name is not reused",
            &["T{ ( @a-b @s ) } a_type{ }", "T{ ( @s ) }", "T{ ( @a.b @s ) } AType{ }"],
            &[
                "T.a_b = { xsd = element a-b, removed",
                "T.t_a_b = element a.b",
                "A = { xsd = type a_type, removed",
                "AType = type AType",
            ],
        ),
        (
            "a removed name comes back",
            &["T{ ( @a ) }", "U{ }", "T{ ( @a ) }"],
            &["T = type T", "T.a = element a"],
        ),
        (
            "a union gains a first member",
            &[&union(&["a"]), &union(&["b", "a"])],
            &["U::Keyword = { xsd = member keyword, after = Keyword2, holds = UKeyword }", "UKeyword::A ="],
        ),
    ];
    for (case, versions, expected) in cases {
        println!("{case}");
        let project = Project::new();
        versions.iter().for_each(|version| assert_eq!(project.edit(version).name_warnings(), []));
        project.assert_has(expected);
    }
}

#[test]
fn no_random_edit_gives_a_name_to_another_component() {
    let pool = ["ab", "aB", "a-b", "a.b", "a_b", "Ab", "ab2", "choice", "value"];
    for seed in 0..12 {
        let (mut rng, project) = (fastrand::Rng::with_seed(seed), Project::new());
        let mut meanings = std::collections::HashMap::new();
        for _ in 0..5 {
            let mut some = |spell: fn(&str) -> String| {
                let mut names = pool;
                rng.shuffle(&mut names);
                names[..rng.usize(1..5)].iter().map(|name| spell(name)).collect::<Vec<_>>().join(" ")
            };
            let (elements, attributes) =
                (some(|name| format!("@{name}")), some(|name| format!("<attribute name='{name}'/>")));
            let (values, types) =
                (some(|name| format!("<enumeration value='{name}'/>")), some(|name| format!("{name}{{ }}")));
            let simple = format!(
                "<simpleType name='E'><restriction base='string'>{values}</restriction></simpleType>"
            );
            let (_, names) =
                project.edit(&format!("T{{ ( {elements} ) {attributes} }} {simple} {types}")).names.unwrap();
            for ty in &names.types {
                let members = ty.members.iter().map(|member| (member.path(&ty.entry), member));
                let keys = ty
                    .members
                    .iter()
                    .map(|member| (format!("{} {}", ty.entry.name, member.json_key()), member));
                for (name, entry) in members.chain(keys).chain([(ty.entry.name.clone(), &ty.entry)]) {
                    assert_eq!(
                        meanings.entry(name).or_insert(entry.component.clone()),
                        &entry.component,
                        "seed {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_new_version_of_the_namespace_keeps_the_names() {
    let project = Project::new();
    project.edit("T{ ( @a ) }");
    let (lock, config) = (project.lock(), project.config(""));
    fs::write(&config.schemas[0], schema_text("T{ ( @a ) }").replace("urn:t", "urn:t2")).unwrap();
    project.generate(config).unwrap();
    assert_eq!(project.lock(), lock.replace("urn:t", "urn:t2"));
}

#[test]
fn a_rename_follows_its_component_and_takes_no_other_name() {
    let project = Project::new();
    let renamed = |components, to| {
        project.config(components).rename_type("TChoice", to).rename_field("T", "choice", "pick")
    };
    project.generate(renamed("T{ ( @s [ @a @b ] ) } U{ }", "Pick")).unwrap();
    let grown = "T{ ( [ @x @y ] @s [ @a @b ] ) } V{ }";
    project.generate(renamed(grown, "Pick")).unwrap();
    project
        .assert_has(&["Pick::A =", "T.pick = { xsd = choice, after = s, holds = Pick, renames = choice }"]);
    project.generate(renamed(grown, "Option2")).unwrap();
    project.assert_has(&["Option2 = { xsd = choice, in = T, renames = TChoice, formerly = [Pick] }"]);
    for taken in ["U", "V"] {
        assert_eq!(project.generate(renamed(grown, taken)).unwrap_err().findings()[0].code(), "locked-name");
    }
    // Without its rename, a field has its first name again, and still its key.
    project.edit(grown);
    project.assert_has(&[
        "T.choice = { xsd = choice, after = s, holds = TChoice, json = pick, formerly = [pick] }",
    ]);
}

#[test]
fn a_type_that_is_renamed_in_the_schema_can_be_given_its_old_name() {
    let project = Project::new();
    project.edit("Old{ ( @s [ @a @b ] ) }");
    project.generate(project.config("New{ ( @s [ @a @b ] ) }").rename_type("New", "Old")).unwrap();
    project.assert_has(&["Old = type New", "OldChoice = { xsd = choice, in = Old }"]);
}

#[test]
fn what_is_not_certain_gets_a_warning() {
    let project = Project::new();
    let codes =
        |generated: Generated| generated.name_warnings().iter().map(|found| found.code()).collect::<Vec<_>>();
    let unlocked = |components| codes(project.config(components).generate().unwrap());
    assert_eq!(unlocked("T{ ( @p @s @p ) }"), ["unlocked-name"]);
    assert!(unlocked("Option{ ( @p @s ) }").is_empty());

    project.edit("T{ ( @p ) }");
    let grown = project.config("T{ ( @p @p ) }").lock(project.lock_path()).generate().unwrap();
    let lacking = grown.names.as_ref().unwrap().1.unlocked_warning(Path::new("a.lock")).unwrap();
    assert_eq!(lacking.message(), "the lock does not have `T.t_p`");
    assert_eq!(codes(grown), ["ambiguous-name"]);
}

#[test]
fn a_damaged_lock_is_refused_at_its_line() {
    let start = "version = 1\n[names.default]\nT = 'type T'\n";
    for (lock, line, reason) in [
        (format!("{start}<<<<<<< HEAD"), 4, "not valid TOML"),
        (format!("{start}T = 'type U'"), 4, "not valid TOML"),
        (format!("{start}'a b' = 'type U'"), 4, "cannot be a name"),
        (format!("{start}Vec = 'type U'"), 4, "cannot be a name"),
        (format!("{start}'U.a' = 'element a'"), 4, "has no type"),
        (format!("{start}'T.a' = {{ xsd = 'element a', jsn = 'b' }}"), 4, "did you mean \"json\""),
        (format!("{start}'T.a' = 'element a'\n'T.b' = 'attribute a'"), 5, "is taken"),
        (start.replace('1', "2"), 1, "of version 1"),
        (start.replace("default", "other"), 2, "none for \"default\""),
    ] {
        let project = Project::new();
        fs::write(project.lock_path(), &lock).unwrap();
        let error = project.generate(project.config("T{ }")).unwrap_err();
        let finding = &error.findings()[0];
        assert_eq!((finding.code(), finding.line()), ("bad-lock", Some(line)), "{lock}");
        assert!(finding.to_string().contains(reason), "{finding}");
    }
}
