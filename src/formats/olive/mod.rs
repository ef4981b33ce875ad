//! Olive: the YAML of the Olive editor and of the YACPDB database, one problem a document.

mod credits;
mod diagram;
mod export;
mod import;
mod kept;
mod listing;
mod solution;
#[cfg(test)]
mod tests;
mod typed;
mod yaml;

use std::io;

use xsdkit_runtime::diagnostics::SourceText;
use xsdkit_runtime::{Limits, Options};

use self::yaml::Documents;
use super::codec::{Codec, Entries, Entry, Input};
use super::lines::Lines;
use crate::Error;
use crate::popeye::Fault;

pub(super) const CODEC: Codec = Codec { sniff, read, export: || Box::new(export::Exporter) };

/// The keys of a problem in the order that they are written. Those of a group say one thing between them.
const GROUPS: [&[&str]; 13] = [
    &["foreignids"],
    &["authors"],
    &["source", "date", "source-id", "award", "distinction"],
    &["reprints"],
    &["algebraic"],
    &["glyphs"],
    &["stipulation"],
    &["intended-solutions"],
    &["options"],
    &["twins"],
    &["solution"],
    &["keywords"],
    &["comments"],
];

fn known_keys() -> impl Iterator<Item = &'static str> {
    GROUPS.into_iter().flatten().copied()
}

fn sniff(head: &str) -> bool {
    let mut lines = head
        .lines()
        .flat_map(|line| line.split('\r'))
        .map(|line| line.trim_start_matches([' ', '-', '{', '"', '\'']));
    lines.any(|line| {
        let key = line.split_once(':').map(|(key, _)| key.trim_end_matches([' ', '"', '\'']));
        matches!(key, Some("algebraic" | "stipulation" | "authors"))
    })
}

fn read(input: Input<'_>, options: Options) -> Entries<'_> {
    let limits = options.limits.clone();
    Box::new(Documents::new(Lines::new(input, options)).filter_map(move |document| match document {
        Ok(document) => entry(document, &limits).map(Ok),
        Err(Error::Io(error)) => Some(Err::<_, io::Error>(error)),
        Err(error) => Some(Ok(Entry::refused(error.findings().to_vec()))),
    }))
}

/// Nothing for an empty document.
fn entry(document: SourceText, limits: &Limits) -> Option<Entry> {
    let text = document.text();
    let place = |fault: Fault| document.place(fault.finding, fault.span);
    let root = yaml::read(text, limits).transpose()?;
    Some(match root.and_then(|root| import::import(root, text)) {
        Ok(imported) => {
            let findings = imported.warnings.into_iter().map(place).collect();
            Entry::new(Some(imported.problem), findings, imported.spans.into_map(document))
        }
        Err(fault) => Entry::refused(vec![place(fault)]),
    })
}
