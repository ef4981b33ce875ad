//! Loads schemas through the public interface.

mod components;
#[cfg(feature = "xpath")]
mod expressions;
mod faults;
mod files;
mod lenience;
mod limits;
mod models;
mod selectors;
mod wsdl;
mod xsd_1_1;

use xsdkit_schema::{CheckedSchema, Finding, Loader, XsdVersion};

/// A schema document in which XML Schema is the default namespace, so that tests need few prefixes.
/// Its own namespace has the prefix `t`.
fn document(body: &str) -> String {
    document_for("urn:t", body)
}

fn document_for(namespace: &str, body: &str) -> String {
    let target = if namespace.is_empty() { String::new() } else { format!("targetNamespace='{namespace}'") };
    format!(
        "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' xmlns:o='urn:o' {target} \
         elementFormDefault='qualified'>\n{body}</schema>"
    )
}

/// A loader for the first of these files.
fn loader(files: &[(&str, String)]) -> Loader {
    let first = Loader::new().schema(files[0].0);
    files.iter().fold(first, |loader, (path, text)| loader.in_memory(path, text.as_str()))
}

fn single(body: &str) -> Loader {
    loader(&[("a.xsd", document(body))])
}

fn loaded(loader: &Loader) -> CheckedSchema {
    loader.load().unwrap_or_else(|error| panic!("{error}"))
}

fn findings(loader: &Loader) -> Vec<Finding> {
    loader.load().map_or_else(|error| error.findings().to_vec(), |schema| schema.warnings().to_vec())
}

fn codes(loader: &Loader) -> Vec<&'static str> {
    findings(loader).iter().map(Finding::code).collect()
}

fn accepts(validator: &xsdkit_runtime::Schema, xml: &str) -> bool {
    !validator.validate(xml.as_bytes(), &Default::default()).unwrap().iter().any(Finding::is_error)
}
