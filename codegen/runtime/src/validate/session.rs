//! Feeds the validator from an input, keeping only as much text as findings need.

use std::io::{self, Read};

use super::Validator;
use super::recorder::{TapeRecorder, Target};
use crate::options::limit_reached;
use crate::schema::Schema;
use crate::tables::ElementId;
use crate::xml::{Fault, Reader, Span, Token};
use crate::{Finding, Options};

/// How much text stays behind the reader, for the excerpts of faults that show only later.
const KEPT_BEHIND: usize = 256 << 10;
/// A tape's offsets have 32 bits, and its strings may be larger than its source.
const LARGEST_RECORD: usize = 1 << 30;

pub(super) struct Session<'s> {
    pub reader: Reader,
    pub validator: Validator<'s>,
    record_size: usize,
    /// Findings are handed over as they come, so that the limit on them holds for each record.
    is_streaming: bool,
    warns_of_comment: bool,
    pub is_finished: bool,
}

impl<'s> Session<'s> {
    pub fn new(schema: &'s Schema, roots: &[ElementId], target: Target, options: &Options) -> Self {
        Self {
            reader: Reader::new(options, schema.namespaces.clone()),
            validator: Validator::new(schema, roots, TapeRecorder::new(target, options.tolerant), options),
            record_size: options.limits.record_size.min(LARGEST_RECORD),
            is_streaming: matches!(target, Target::Each(_)),
            warns_of_comment: options.warn_of_comments,
            is_finished: false,
        }
    }

    /// Runs until the input ends, a record is complete, or a stream has findings outside a record.
    pub fn run(&mut self, input: &mut dyn Read) -> io::Result<()> {
        loop {
            let token = self.reader.advance(self.validator.wants_blanks());
            if !self.reader.remarks.is_empty() {
                self.take_remarks();
            }
            match token {
                Ok(Token::Start) => self.validator.start(&self.reader),
                Ok(Token::End) => self.validator.end(&self.reader),
                Ok(Token::Text) => self.validator.text(&self.reader),
                Ok(Token::Comment) => self.comment(),
                Ok(Token::Starved) => self.refill(input).inspect_err(|_| self.is_finished = true)?,
                Ok(Token::Finished) => {
                    self.is_finished = true;
                    return Ok(());
                }
                Err(fault) => self.validator.report.add_fatal(fault),
            }
            if (!self.validator.report.is_empty() || self.validator.recorder.is_complete)
                && self.should_pause()
            {
                return Ok(());
            }
        }
    }

    #[cold]
    fn take_remarks(&mut self) {
        for Fault { span, finding } in self.reader.remarks.drain(..) {
            if finding.is_error() {
                self.validator.recorder.refuse_record();
            }
            self.validator.report.add(span, || finding);
        }
    }

    fn comment(&mut self) {
        if std::mem::take(&mut self.warns_of_comment) {
            let finding =
                Finding::warning("dropped-comments", "comments and processing instructions are not kept");
            self.validator.report.add(self.reader.span(), || finding);
        }
    }

    fn should_pause(&mut self) -> bool {
        if self.validator.recorder.is_complete {
            self.check_record_size(self.validator.recorder.start_offset());
        }
        let Validator { report, recorder, .. } = &self.validator;
        let goes_on = self.is_streaming || recorder.is_tolerant();
        self.is_finished = report.is_fatal || (report.is_full() && !goes_on);
        self.is_finished || recorder.is_complete || (self.is_streaming && recorder.pin().is_none())
    }

    fn check_record_size(&mut self, start: u64) {
        let size = (self.reader.span().end - start) as usize;
        if size.max(self.validator.recorder.stored_bytes() / 2) > self.record_size {
            let finding = limit_reached("the size of this element", "record_size", self.record_size);
            self.validator.report.add_fatal(Fault { span: Span { start, end: start + 1 }, finding });
        }
    }

    fn refill(&mut self, input: &mut dyn Read) -> io::Result<()> {
        let pin = self.validator.recorder.pin();
        if let Some(start) = pin {
            self.check_record_size(start);
        }
        let behind = self.reader.span().start.saturating_sub(KEPT_BEHIND as u64);
        let keep_from = pin.map_or(behind, |start| start.min(behind));
        if keep_from > self.reader.window.base + 2 * KEPT_BEHIND as u64 {
            self.validator.report.place(&mut self.reader.window);
            let wanted = self.validator.wanted_offsets(self.reader.window.boundary(keep_from));
            self.reader.discard(keep_from, wanted);
        }
        self.reader.refill(input)
    }

    pub fn take_findings(&mut self) -> Vec<Finding> {
        self.validator.report.take(&mut self.reader.window)
    }

    /// Runs to the end, with no target.
    pub fn findings(mut self, input: &mut dyn Read) -> io::Result<Vec<Finding>> {
        self.run(input)?;
        Ok(self.take_findings())
    }
}

pub(crate) fn validate(schema: &Schema, input: &mut dyn Read, options: &Options) -> io::Result<Vec<Finding>> {
    Session::new(schema, &schema.tables().roots, Target::Nothing, options).findings(input)
}
