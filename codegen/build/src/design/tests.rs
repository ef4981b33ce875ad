use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::lock::Lock;
use crate::tests::{assert_golden, golden_schemas, schema_text};
use crate::{Config, Loader, Settings, Style};

fn styled(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/styled").join(name)
}

fn latest() -> Config {
    Config::new().style(Style::V2)
}

fn source(config: Config) -> String {
    config.generate().unwrap().source().to_owned()
}

/// The names in the lock of `config`, each with its component.
fn names(config: Config) -> Vec<String> {
    let lock = Scratch::new().relock(config).replace('"', "");
    let lines = lock.lines().skip_while(|line| !line.starts_with('[')).skip(1);
    lines.filter_map(|line| Some(line.split_once(" = ")?.0.to_owned())).collect()
}

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }

    /// A copy of the styled schemas, with `from` replaced in each.
    fn edited(from: &str, to: &str) -> Self {
        let scratch = Self::new();
        for name in ["common.xsd", "order.xsd", "invoice.xsd"] {
            scratch.write(name, &fs::read_to_string(styled(name)).unwrap().replace(from, to));
        }
        scratch
    }

    fn books(&self) -> Config {
        latest().schema(self.0.path().join("order.xsd")).schema(self.0.path().join("invoice.xsd"))
    }

    /// Generates with the lock, and returns the next lock, once that is known to give the same again.
    fn relock(&self, config: Config) -> String {
        let config = config.lock(self.0.path().join("xsdkit.lock"));
        let [first, second] = [(); 2].map(|()| {
            let (generated, mut lock) = (config.generate().unwrap(), Lock::default());
            lock.record(&generated);
            self.write("xsdkit.lock", &lock.to_string());
            (generated.source().to_owned(), lock.to_string())
        });
        assert_eq!(first.1, second.1);
        assert_eq!(first.0, second.0);
        first.1
    }
}

#[test]
fn styled_golden_files_are_current_and_a_lock_keeps_them() {
    for target in Settings::from_path(styled("xsdkit.toml")).unwrap().targets() {
        let (code, scratch) = (source(target.config().clone()), Scratch::new());
        assert_golden(target.output().unwrap(), &code);
        scratch.relock(target.config().clone());
        assert_eq!(source(target.config().clone().lock(scratch.0.path().join("xsdkit.lock"))), code);
    }
}

#[test]
fn a_style_is_the_sum_of_its_switches() {
    let switched =
        |config: Config, on: bool| config.namespace_modules(on).choice_enums(on).plurals(!on).setters(on);
    for schema in golden_schemas().into_iter().chain([styled("order.xsd")]) {
        let [first, second] = [Config::new(), latest()].map(|config| config.schema(&schema));
        assert_eq!(source(switched(first.clone(), true)), source(second.clone()));
        assert_eq!(source(switched(second.clone(), false)), source(first));
        Scratch::new().relock(second.shareable(true));
    }
}

#[test]
fn the_order_of_the_schemas_decides_no_name() {
    let [forward, backward] = [["order.xsd", "invoice.xsd"], ["invoice.xsd", "order.xsd"]]
        .map(|files| names(files.map(styled).into_iter().fold(latest(), Config::schema)));
    assert_eq!(forward, backward);
    for name in ["order::Document", "invoice::Document", "common::Address", "AnyDocument::InvoiceDocument"] {
        assert!(forward.iter().any(|found| found == name), "{name} in {forward:?}");
    }
}

#[test]
fn only_a_bare_choice_becomes_an_enum() {
    let key = "<unique name='k'><selector xpath='t:a'/><field xpath='.'/></unique>";
    for (components, expected) in [
        ("T{ [ @a @b ] }", "enum"),
        ("T{ ( [ @a ( @b @c ) ] ) }", "enum"),
        ("T{ [ @a @b ] } <element name='e' type='t:T'/>", "enum"),
        ("T{ [ @a @b ] <attribute name='x'/> }", "struct"),
        ("T{ [ @a @b ] <anyAttribute/> }", "struct"),
        ("T{ ( [ @a @b ] @c ) }", "struct"),
        ("T{ <choice minOccurs='0'> @a @b ] }", "struct"),
        ("T{ <choice maxOccurs='2'> @a @b ] }", "struct"),
        ("<complexType name='T' mixed='true'> [ @a @b ] }", "struct"),
        ("<element name='t'> { [ @a @b ] } </element>", "struct"),
        (&format!("T{{ [ @a @b ] }} <element name='e' type='t:T'>{key}</element>"), "struct"),
    ] {
        let scratch = Scratch::new();
        let code = source(latest().schema(scratch.write("a.xsd", &schema_text(components))));
        assert!(code.contains(&format!("pub {expected} T {{")), "{components}\n{code}");
    }
}

#[test]
fn a_lock_keeps_its_names_over_a_new_style() {
    let scratch = Scratch::edited("", "");
    let before = scratch.relock(scratch.books().style(Style::V1));
    let after = scratch.relock(scratch.books().choice_enums(false));
    let is_name = |line: &&str| !line.starts_with("\"$module");
    assert!(before.contains(".entries\" ") && before.lines().eq(after.lines().filter(is_name)), "{after}");
}

#[test]
fn locked_types_follow_their_module_and_their_namespace() {
    let scratch = Scratch::edited("", "");
    scratch.relock(scratch.books().rename_type("{urn:example:invoice}document", "Bill"));
    let chosen = |namespace: &str| {
        scratch.books().module(namespace, "billing").rename_type(format!("{{{namespace}}}document"), "Bill")
    };
    let moved = scratch.relock(chosen("urn:example:invoice"));
    assert!(moved.contains("\"billing::Bill.entry\"") && !moved.contains("removed"), "{moved}");

    let next = fs::read_to_string(styled("invoice.xsd")).unwrap().replace(":invoice", ":invoice:2");
    scratch.write("invoice.xsd", &next);
    assert_eq!(scratch.relock(chosen("urn:example:invoice:2")).replace(":invoice:2", ":invoice"), moved);

    let scratch = Scratch::edited("", "");
    scratch.relock(scratch.books());
    let merged = scratch.books().module("urn:example:order", "all").module("urn:example:invoice", "all");
    let error = merged.lock(scratch.0.path().join("xsdkit.lock")).generate().unwrap_err();
    assert!(error.to_string().contains("`all::Document`"), "{error}");
}

#[test]
fn a_rename_stays_in_its_module() {
    let scratch = Scratch::edited("", "");
    let renamed = names(
        scratch
            .books()
            .rename_type("document", "File")
            .rename_type("common::AnyParty", "Someone")
            .rename_field("invoice::File", "entry", "entries"),
    );
    for name in ["order::File", "invoice::File.entries", "common::Someone"] {
        assert!(renamed.iter().any(|found| found == name), "{name} in {renamed:?}");
    }
}

#[test]
fn changes_are_reported_under_the_settings() {
    let new = Scratch::edited(
        r#"<element name="iban" type="string"/>"#,
        r#"<element name="cash"/><element name="iban" type="string"/>"#,
    );
    let [old, new] = [styled("order.xsd"), new.0.path().join("order.xsd")]
        .map(|path| Loader::new().schema(path).load().unwrap());
    for (config, expected) in [
        (latest(), Some("`common::Payment::Cash` is new")),
        (latest().opaque("PaymentType"), None),
        (latest().extern_type("PaymentType", "base"), Some("`base` must be generated from the new schema")),
    ] {
        let changes = config.api_changes(&old, &new).unwrap();
        assert_eq!(changes.len(), usize::from(expected.is_some()), "{changes:?}");
        assert!(
            changes.iter().zip(expected).all(|(change, text)| change.message().contains(text)),
            "{changes:?}"
        );
    }
}

fn fingerprints(code: &str) -> BTreeSet<String> {
    let numbers = code.split("Shares<").skip(1).filter_map(|rest| rest.split(['>', ',']).next());
    numbers.map(|number| number.trim().to_owned()).collect()
}

/// The taker's code compiles just if the provider has each fingerprint that it asks for.
#[test]
fn a_type_is_taken_only_if_both_sides_have_it_alike() {
    let offered = fingerprints(&source(latest().schema(styled("common.xsd")).shareable(true)));
    let phone = r#"<element name="phone" substitutionGroup="c:channel"/>"#;
    let email = r#"<element name="email" substitutionGroup="c:channel"/>"#;
    let fax = format!(r#"{phone}<element name="fax" substitutionGroup="c:channel"/>"#);
    let firm = r#"<complexType name="Firm"><complexContent><extension base="c:PartyType"/></complexContent></complexType>"#;
    let same: fn(Config) -> Config = |config| config;
    for (from, to, change, compiles) in [
        ("", "", same, true),
        ("", "", |config| config.plurals(true).setters(false).rename_type("ContactType", "Card"), true),
        (&*format!("{phone}\n  {email}"), &*format!("{email}{phone}"), same, true),
        (phone, &format!(r#"<complexType name="Unused"/>{phone}"#), same, true),
        (phone, &fax, same, false),
        (phone, &format!("{firm}{phone}"), same, false),
        ("\"vat\"", "\"tax\"", same, false),
        ("value=\"DE\"/>", "value=\"DE\"/><enumeration value=\"IT\"/>", same, false),
        ("name=\"expiry\" type=\"gYearMonth\"", "name=\"expiry\" type=\"date\"", same, false),
        ("name=\"line\"", "name=\"line\" nillable=\"true\"", same, false),
        ("name=\"line\"", "name=\"line\" form=\"unqualified\"", same, false),
        ("", "", |config| config.choice_enums(false), false),
        ("", "", |config| config.opaque("AddressType"), false),
    ] {
        let scratch = Scratch::edited(from, to);
        let taker = latest()
            .schema(scratch.0.path().join("order.xsd"))
            .extern_namespace("urn:example:common", "base");
        let asked = fingerprints(&source(change(taker)));
        assert!(asked.len() > 5 && asked.is_subset(&offered) == compiles, "{to}");
    }
}

#[test]
fn a_type_that_the_schema_extends_is_generated_with_a_warning() {
    let config = latest().schema(styled("order.xsd")).extern_namespace("urn:example:common", "base");
    let generated = config.generate().unwrap();
    let [warning] = generated.name_warnings() else { panic!("{:?}", generated.name_warnings()) };
    assert!(warning.code() == "not-shared" && warning.message().ends_with("`NotesType`"), "{warning}");
    assert!(generated.source().contains("pub struct Notes {"));
}

#[test]
fn pruning_leaves_no_offer_of_a_pruned_type_and_nothing_that_only_an_opaque_one_holds() {
    let code = source(latest().schema(styled("invoice.xsd")).shareable(true).prune(true));
    let offered: Vec<_> =
        code.split("type Type = ").skip(1).filter_map(|rest| rest.split(';').next()).collect();
    assert_eq!(
        BTreeSet::from_iter(offered),
        BTreeSet::from(["Document", "common::Address", "common::Country"])
    );
    let code = source(latest().schema(styled("order.xsd")).opaque("ContactType").prune(true));
    assert!(code.contains("pub type Contact = xsd::AnyContent;") && !code.contains("pub struct Address"));
}

#[test]
fn no_lookup_is_made_that_would_have_to_search_raw_xml() {
    let key = |name: &str, path: &str| {
        format!("<key name='{name}'><selector xpath='{path}'/><field xpath='@id'/></key>")
    };
    let components = format!(
        "Item{{ <attribute name='id'/> }} Bag{{ ( <element name='item' type='t:Item'/> ) }} <element name='r'> \
         {{ ( <element name='item' type='t:Item'/> <element name='bag' type='t:Bag'/> ) }} {} {} </element>",
        key("near", "t:item"),
        key("far", ".//t:item")
    );
    let scratch = Scratch::new();
    let config = latest().schema(scratch.write("a.xsd", &schema_text(&components)));
    let lookups = |config| {
        ["near", "far"].map({
            let code = source(config);
            move |name| code.contains(&format!("pub fn {name}("))
        })
    };
    assert_eq!([lookups(config.clone()), lookups(config.opaque("Bag"))], [[true, true], [true, false]]);
}

#[test]
fn a_setting_that_cannot_be_honoured_is_refused_at_its_line() {
    for (setting, reason) in [
        ("style = 3", "there is no style"),
        ("modules.'urn:example:comon' = 'c'", "did you mean \"urn:example:common\"?"),
        ("modules.'urn:example:common' = 'xs'", "cannot be the name of a module"),
        ("modules.'urn:example:common' = 'a::b'", "cannot be the name of a module"),
        ("opaque = ['ContactTyp']", "did you mean \"ContactType\"?"),
        ("opaque = ['Country']", "is a simple type"),
        ("datatypes.'xs:date' = 'jiff::Timestamp'", "jiff::civil::Date"),
        ("datatypes.Country = 'rust_decimal::Decimal'", "cannot be held in"),
        ("datatypes.Country = 'Country'", "write the full path of a type"),
        ("datatypes.'xs:QName' = 'crate::Name'", "without its document"),
        ("datatypes.ContactType = 'crate::Contact'", "name a simple type"),
        ("derives.Adress = ['Ord']", "did you mean \"Address\"?"),
        ("derives.'strukt *' = ['Ord']", "there is no struct or enum"),
        ("derives.'*' = ['Ord, Copy']", "is not the path of a trait"),
        ("type-attributes.'*' = ['must_use']", "is not an attribute"),
        ("field-attributes.'*.none' = ['#[a]']", "there is no field or variant"),
        ("extern-types.ContactType = 'super::common'", "is not the full path"),
        ("extern-types.NotesType = 'base'", "cannot be taken"),
        ("extern-types.Nothing = 'base'", "there is no type"),
        ("extern-namespaces.'urn:other' = 'base'", "there is no namespace"),
    ] {
        let scratch = Scratch::edited("", "");
        let path = scratch.write("xsdkit.toml", &format!("schemas = ['order.xsd']\n{setting}"));
        let error =
            Settings::from_path(path).and_then(|all| all.targets()[0].config().generate()).unwrap_err();
        let shown = format!("{error:?}");
        assert!(shown.contains(reason) && shown.contains("xsdkit.toml:2:"), "{setting}: {shown}");
    }
}
