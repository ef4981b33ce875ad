//! The library, used as a program would use it.

mod ambiguous;
mod changes;
mod expressions;
mod findings;
mod properties;
mod random_schema;
mod samples;

use xsdkit_evolve::{Diff, Finding, Verdict};
use xsdkit_schema::{CheckedSchema, Loader, Schema, XsdVersion};

/// A schema whose `components` start on line 2, with XML Schema as the default namespace and `t` as its own.
fn loader(file: &str, components: &str) -> Loader {
    let start = "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' targetNamespace='urn:t' \
                 elementFormDefault='qualified'>";
    Loader::new().schema(file).in_memory(file, format!("{start}\n{components}\n</schema>"))
}

fn try_load(file: &str, components: &str) -> Result<CheckedSchema, xsdkit_schema::Error> {
    loader(file, components).load()
}

#[track_caller]
fn load(file: &str, components: &str) -> CheckedSchema {
    try_load(file, components).unwrap_or_else(|error| panic!("{error}\n{components}"))
}

fn try_load_as(
    version: XsdVersion,
    file: &str,
    components: &str,
) -> Result<CheckedSchema, xsdkit_schema::Error> {
    loader(file, components).xsd(version).load()
}

#[track_caller]
fn load_1_1(file: &str, components: &str) -> CheckedSchema {
    try_load_as(XsdVersion::V1_1, file, components).unwrap_or_else(|error| panic!("{error}\n{components}"))
}

fn is_valid(schema: &Schema, document: &str) -> bool {
    !schema.validate(document.as_bytes(), &Default::default()).unwrap().iter().any(Finding::is_error)
}

/// The verdict and findings, once each example is seen to tell the schemas apart.
#[track_caller]
fn compare(old: &CheckedSchema, new: &CheckedSchema) -> (Verdict, Vec<Finding>) {
    let report = Diff::new(old, new).run().unwrap();
    let (old, new) = (old.clone().into_validator(), new.clone().into_validator());
    for finding in report.findings() {
        assert!(finding.line().is_some(), "{finding}");
        assert!(
            finding.example().is_none_or(|example| is_valid(&old, example) && !is_valid(&new, example)),
            "{finding}"
        );
    }
    (report.verdict(), report.into_findings())
}
