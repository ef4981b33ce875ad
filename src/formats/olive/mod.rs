//! Olive: the YAML of the Olive editor and of the YACPDB database, one problem a document.

mod credits;
mod diagram;
mod export;
mod import;
mod kept;
mod options;
mod solution;
#[cfg(test)]
mod tests;
mod yacpdb;
mod yaml;

use std::io;

use xsdkit_runtime::diagnostics::SourceText;

use self::solution::Source;
pub(super) use self::yacpdb::CODEC as YACPDB;
use self::yaml::{Documents, Node};
use super::codec::{Codec, Entries, Entry, Input, ReadOptions};
use super::common::listing;
use super::lines::Lines;
use crate::popeye::Fault;
use crate::{Error, Finding, SourceMap};

pub(super) const CODEC: Codec =
    Codec { sniff, read, export: || Box::new(export::Exporter::new(yaml::write)) };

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

fn read(input: Input<'_>, options: ReadOptions) -> Entries<'_> {
    let mut yaml = yaml::Reader::new(options.base.limits.clone());
    Box::new(Documents::new(Lines::new(input, options.clone())).filter_map(move |document| match document {
        Ok(document) => entry(document, &mut yaml, &options).map(Ok),
        Err(Error::Io(error)) => Some(Err::<_, io::Error>(error)),
        Err(error) => Some(Ok(Entry::refused(error.findings().to_vec()))),
    }))
}

/// Nothing for an empty document.
fn entry(document: SourceText, yaml: &mut yaml::Reader, options: &ReadOptions) -> Option<Entry> {
    let (root, comments) = match yaml.read(document.text()) {
        Ok(read) => read,
        Err(fault) => return Some(Entry::refused(vec![document.place(fault.finding, fault.span)])),
    };
    if let Some(start) = comments.first {
        options.note_comment(|warning| document.place(warning, start..document.text().len()));
    }
    Some(entry_of(root?, document, comments.cuts, options))
}

/// `root` was read from `document`, in which YAML's comments made `cuts`.
fn entry_of(root: Node, document: SourceText, cuts: Vec<Fault>, options: &ReadOptions) -> Entry {
    let source = Source::new(document, root.as_map().and_then(|map| map.get("solution")).cloned());
    let place = |fault: Fault| source.place(fault.finding, fault.span);
    match import::import(root, source.document.text(), &options.play) {
        Ok(imported) => {
            let mut findings: Vec<_> = imported.warnings.into_iter().map(place).collect();
            // `stipulation: #2` is read as it was meant, and has a warning of its own.
            let rescued = findings.iter().find(|found| found.code() == "syntax").and_then(Finding::line);
            findings.splice(..0, cuts.into_iter().map(place).filter(|cut| cut.line() != rescued));
            let map = SourceMap::new(move |finding| {
                let span = imported.spans.find(finding.address()).unwrap_or_default();
                source.place(finding, span)
            });
            Entry::new(Some(imported.problem), findings, map)
        }
        Err(fault) => Entry::refused(cuts.into_iter().chain([fault]).map(place).collect()),
    }
}
