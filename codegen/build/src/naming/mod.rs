//! Names every item, field and variant as a person would, with no two alike.

mod members;
mod namer;
mod types;
pub mod words;

use std::collections::BTreeMap;

use xsdkit_runtime::__private::tables::Tables;
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::{nearest, quoted};

pub use self::namer::Namer;
use crate::model::Model;

/// The names that the user chose.
#[derive(Clone, Debug, Default)]
pub struct Renames {
    pub types: BTreeMap<String, String>,
    /// By owner and member.
    pub members: BTreeMap<(String, String), String>,
}

/// Fails if a rename cannot be honoured.
pub fn name(model: &mut Model, tables: &Tables, renames: &Renames) -> Result<(), Vec<Finding>> {
    let mut findings = types::name_types(model, tables, renames);
    findings.extend(members::name_members(model, renames));
    if findings.is_empty() { Ok(()) } else { Err(findings) }
}

/// A rename that matches nothing is an error: the name that it was to pin has changed.
fn nothing_to_rename<'a>(what: &str, from: &str, known: impl IntoIterator<Item = &'a str>) -> Finding {
    let finding = Finding::error("bad-config", format!("there is no {what} {} to rename", quoted(from)));
    match nearest(from, known) {
        Some(meant) => finding.with_help(format!("did you mean {}?", quoted(meant))),
        None => finding,
    }
}

fn unusable_name(from: &str, to: &str) -> Finding {
    Finding::error("bad-config", format!("{} cannot be renamed to {}", quoted(from), quoted(to)))
        .with_help("choose an ASCII identifier that is not in use")
}
