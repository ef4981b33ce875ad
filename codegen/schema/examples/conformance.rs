//! Runs a folder of conformance tests: `cargo run -p xsdkit-schema --features xpath --example conformance -- FOLDER [VERSION]`.
//!
//! `FOLDER/tests.tsv` has a heading, and then a test a line: its set, `valid` or `invalid`, its schema
//! files joined by `|`, and its instance or `-`. The lines that fail go to standard output, and the
//! totals to standard error. With `EXPLAIN` set, so do the findings of the tests that fail.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, File};
use std::path::PathBuf;

use xsdkit_runtime::Options;
use xsdkit_schema::{CheckedSchema, Finding, Loader, XsdVersion};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: conformance FOLDER [VERSION]")?);
    let version =
        std::env::args().nth(2).map_or(Some(XsdVersion::V1_0), |number| XsdVersion::from_number(&number));
    let version = version.ok_or("the version is 1.0 or 1.1")?;
    let table = fs::read_to_string(folder.join("tests.tsv"))?;
    let mut by_schema = BTreeMap::<_, Vec<_>>::new();
    for line in table.lines().skip(1) {
        let [set, expected, schemas, instance] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("not four columns: {line}").into());
        };
        by_schema.entry(schemas).or_default().push((line, set, expected == "valid", instance));
    }

    let mut totals = BTreeMap::<_, (u32, u32)>::new();
    for (schemas, tests) in by_schema {
        let loader = schemas
            .split('|')
            .fold(Loader::new().xsd(version), |loader, path| loader.schema(folder.join(path)));
        let validator = match loader.load() {
            Err(error) if error.io().is_some() => return Err(error.into()),
            loaded => loaded.map(CheckedSchema::into_validator),
        };
        for (line, set, should_be_valid, instance) in tests {
            let findings = match (&validator, instance) {
                (Err(error), _) => error.findings().to_vec(),
                (Ok(_), "-") => Vec::new(),
                (Ok(validator), _) => {
                    validator.validate(File::open(folder.join(instance))?, &Options::named(instance))?
                }
            };
            // An instance fails if its schema is refused.
            let is_valid =
                (validator.is_ok() || instance == "-").then(|| !findings.iter().any(Finding::is_error));
            let group = match (set, instance, should_be_valid) {
                ("identity", ..) => "identity constraints",
                (_, "-", false) => "invalid schemas",
                _ => "valid schemas and instances",
            };
            let (passed, all) = totals.entry(group).or_default();
            *all += 1;
            if is_valid == Some(should_be_valid) {
                *passed += 1;
            } else {
                println!("{line}");
                if std::env::var_os("EXPLAIN").is_some() {
                    findings.iter().for_each(|finding| eprintln!("    {finding}"));
                }
            }
        }
    }
    for (group, (passed, all)) in totals {
        eprintln!("{group}: {passed} of {all} ({:.2}%)", 100.0 * f64::from(passed) / f64::from(all));
    }
    Ok(())
}
