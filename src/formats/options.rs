//! What a format's reader is given, and what it reports about its input as a whole.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xsdkit_runtime::diagnostics::SourceText;

use crate::{Finding, Options, play};

#[derive(Clone, Default)]
pub(crate) struct ReadOptions {
    pub base: Options,
    pub play: play::Limits,
    /// Shared by all clones, and emptied by the [`Reader`](super::Reader) after each record.
    notes: Arc<Mutex<Notes>>,
}

#[derive(Default)]
struct Notes {
    warnings: Vec<Finding>,
    has_comment: bool,
    has_stopped: bool,
}

impl From<Options> for ReadOptions {
    fn from(base: Options) -> Self {
        Self { base, ..Self::default() }
    }
}

impl ReadOptions {
    /// For a second input of the same reader.
    pub(super) fn with_base(&self, base: Options) -> Self {
        Self { base, ..self.clone() }
    }

    /// `finding` at a line and column of the input.
    pub(super) fn place(&self, finding: Finding, line: u64, column: u64) -> Finding {
        finding.at_line(line, column).in_optional_file(self.base.file.as_deref())
    }

    /// `text`, which starts at a line and column of the input, ready to place findings.
    pub(super) fn source(&self, text: String, line: u64, column: u64) -> SourceText {
        SourceText::new(self.base.file.as_deref(), text, line, column)
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a warning about the whole input.
    pub(super) fn note(&self, warning: Finding) {
        self.notes().warnings.push(warning);
    }

    /// Warns of the first comment that the model has no place for, if the caller wants to know.
    pub(super) fn note_comment(&self, place: impl FnOnce(Finding) -> Finding) {
        if self.base.warn_of_comments && !std::mem::replace(&mut self.notes().has_comment, true) {
            let warning = Finding::warning("dropped-comments", "this comment and any like it are not kept");
            self.note(place(warning));
        }
    }

    /// As [`note_comment`](Self::note_comment), for a comment that fills the line `number`.
    pub(super) fn note_comment_line(&self, number: u64, text: &str) {
        self.note_comment(|warning| self.source(text.to_owned(), number, 1).place(warning, 0..text.len()));
    }

    /// Says that the error about to be reported leaves the rest of the input unread.
    pub(super) fn note_stop(&self) {
        self.notes().has_stopped = true;
    }

    pub(super) fn take_warnings(&self) -> Vec<Finding> {
        std::mem::take(&mut self.notes().warnings)
    }

    pub(super) fn take_stop(&self) -> bool {
        std::mem::take(&mut self.notes().has_stopped)
    }
}
