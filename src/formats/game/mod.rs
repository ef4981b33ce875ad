//! Saved games: a board, and the history that led to it.

mod export;
mod grid;
mod history;
mod import;
#[cfg(test)]
mod tests;

use std::io;

use xsdkit_runtime::__private::tape::NodeKind;
use xsdkit_runtime::__private::{Document, Recording, record_document};
use xsdkit_runtime::Options;

use self::import::Saved;
use super::codec::{Codec, Entry, Input};
use crate::model::game::{Board, Chessgame, History};
use crate::{Address, Error, SourceMap};

pub(super) const CODEC: Codec = Codec {
    sniff: |head| matches!(root_name(head), Some("chessgame" | "board" | "history")),
    read: |input, options| Box::new(std::iter::once_with(move || read(input, options.base))),
    export: || Box::new(export::Writer::default()),
};

/// The name in the first start tag.
fn root_name(head: &str) -> Option<&str> {
    let mut rest = head.trim_start().strip_prefix('<')?;
    while rest.starts_with(['?', '!']) {
        if rest.starts_with("!--") {
            rest = rest.split_once("-->")?.1;
        }
        rest = rest.split_once('<')?.1;
    }
    rest.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next()
}

fn read(input: Input<'_>, mut options: Options) -> io::Result<Entry> {
    options.fold_attribute_case = true;
    let roots = [Chessgame::element(), Board::element(), History::element()];
    let mut recording = record_document(Chessgame::schema(), &roots, input, &options)?;
    let saved = match saved(&recording) {
        Ok(saved) => saved,
        Err(Error::Io(error)) => return Err(error),
        Err(error) => return Ok(Entry::refused(error.findings().to_vec())),
    };
    let mut findings = std::mem::take(&mut recording.findings);
    let mut found = Vec::new();
    let problem = saved.to_problem(&mut found).map_err(|fault| found.push(fault)).ok();
    findings.extend(found.into_iter().map(|finding| recording.place(Chessgame::schema(), finding)));
    let source = SourceMap::new(move |finding| {
        let in_problem = finding.address().cloned().unwrap_or_default();
        recording.place(Chessgame::schema(), finding.at(saved.origin(&in_problem))).at(in_problem)
    });
    Ok(Entry::new(problem, findings, source))
}

/// The document, whichever of the three roots it has.
fn saved(recording: &Recording) -> Result<Saved, Error> {
    let is_root = |element| {
        recording
            .tape
            .iter()
            .any(|tape| matches!(tape.nodes[0].kind, NodeKind::Declared(root) if root == element))
    };
    let root = Address::root();
    Ok(if is_root(Board::element()) {
        Saved {
            board: Some((Board::from_recording(recording)?, root.clone())),
            history: (History::default(), root),
        }
    } else if is_root(History::element()) {
        Saved { board: None, history: (History::from_recording(recording)?, root) }
    } else {
        let Chessgame { board, history, .. } = Chessgame::from_recording(recording)?;
        Saved { board: Some((board, root.child("board", 0))), history: (history, root.child("history", 0)) }
    })
}
