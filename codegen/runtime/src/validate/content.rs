//! Checks an element's text, and that it is complete when it ends.

use super::attributes::check_value;
use super::{Frame, Validator};
use crate::Finding;
use crate::finding::quoted;
use crate::options::limit_reached;
use crate::schema::Mode;
use crate::tables::Preset;
use crate::value::Context;
use crate::xml::chars::is_blank;
use crate::xml::{Fault, Reader, Span};

impl<'s> Validator<'s> {
    pub(super) fn preset(&self, frame: &Frame) -> Option<&'s Preset> {
        self.stack.tables[frame.element?].preset.as_ref()
    }

    pub(super) fn text(&mut self, reader: &Reader) {
        let Some(&frame) = self.stack.frames.last() else { return };
        let text = reader.text();
        match frame.mode {
            Mode::Simple => self.collect(text, frame.span),
            Mode::Mixed if self.preset(&frame).is_some() => {
                self.collect(text, frame.span);
                self.recorder.text(text);
                self.hold_text(text);
            }
            Mode::Mixed | Mode::Skipped => {
                self.recorder.text(text);
                self.hold_text(text);
            }
            Mode::Rejected if self.identity.is_active() => self.report.excuse(text),
            Mode::Rejected => {}
            Mode::Elements if is_blank(text) => {}
            Mode::Elements | Mode::Empty | Mode::Nil => self.unexpected_text(reader, &frame),
        }
    }

    fn collect(&mut self, text: &str, span: Span) {
        self.text.push_str(text);
        if self.text.len() > self.value_size {
            let finding = limit_reached("the size of this element's text", "value_size", self.value_size);
            self.report.add_fatal(Fault { span, finding });
        }
    }

    #[cold]
    fn unexpected_text(&mut self, reader: &Reader, frame: &Frame) {
        let (text, depth) = (reader.text(), self.stack.frames.len() - 1);
        // Blanks around a child that is reported are no fault of their own, so these wait.
        if is_blank(text) {
            return self.text.replace_range(.., " ");
        }
        let mut span = reader.span();
        if span.end - span.start == text.len() as u64 {
            span.start += (text.len() - text.trim_ascii_start().len()) as u64;
            span.end = span.start + text.trim_ascii().len() as u64;
        }
        self.recorder.refuse_text(text.trim_ascii(), span);
        if std::mem::replace(&mut self.stack.frames[depth].has_bad_text, true) {
            return;
        }
        let holds = if frame.mode == Mode::Elements { "holds only elements" } else { "must be empty" };
        self.report.add(span, || {
            let (text, parent) = (quoted(text.trim_ascii()), self.stack.innermost());
            Finding::error(
                "unexpected-text",
                format!("the text {text} is not allowed in {parent}, which {holds}"),
            )
        });
    }

    #[inline(always)]
    pub(super) fn end(&mut self, reader: &Reader) {
        let Some(&frame) = self.stack.frames.last() else { return };
        let depth = self.stack.frames.len() - 1;
        match frame.mode {
            Mode::Elements => self.end_children(&frame, depth),
            Mode::Mixed => {
                self.end_children(&frame, depth);
                self.end_mixed_text(&frame);
            }
            Mode::Simple => self.end_simple(reader, &frame, depth),
            Mode::Empty | Mode::Nil
                if !self.text.is_empty() && !frame.has_bad_child && !frame.has_bad_text =>
            {
                self.report.add(frame.span, || {
                    Finding::error(
                        "unexpected-text",
                        format!("{} must be empty, but holds white space", self.stack.innermost()),
                    )
                    .with_help("end its start tag with \"/>\"")
                });
            }
            Mode::Empty | Mode::Nil | Mode::Skipped | Mode::Rejected => {}
        }
        if self.has_expressions {
            self.end_with_expressions(reader, &frame, depth);
        }
        if self.identity.ends_something(depth) {
            self.identity.end(&self.stack, &mut self.report);
            if !self.identity.is_active() {
                self.report.forget_excuses();
            }
        }
        if depth == 0 {
            self.ids.finish(&mut self.report);
        }
        self.recorder.end(reader);
        self.counts.truncate(frame.counts);
        self.stack.frames.pop();
    }

    #[inline(always)]
    fn end_children(&mut self, frame: &Frame, depth: usize) {
        if self.gaps.last().is_some_and(|gap| gap.depth == depth) {
            for gap in self.gaps.drain(self.gaps.partition_point(|gap| gap.depth < depth)..) {
                self.report.add(gap.fault.span, || gap.fault.finding);
            }
            self.stack.frames[depth].has_bad_child = true;
            // Counting began again after the gap, so the counts prove nothing.
            if self.counts.len() > frame.counts {
                return;
            }
        }
        if let Some(model) = &frame.plan.model
            && !model.accepts(frame.leaf, &self.counts[frame.counts..])
            && !frame.has_bad_child
            && !self.report.is_full()
        {
            let finding = self.missing(frame, model, "");
            self.report.add(frame.span, || finding);
            self.stack.frames[depth].has_bad_child = true;
        }
    }

    fn end_mixed_text(&mut self, frame: &Frame) {
        if let Some(Preset { value, fixed: true }) = self.preset(frame)
            && (frame.has_children() || !(self.text.is_empty() || self.text == value.text))
        {
            let message =
                || format!("{} must hold {} and nothing else", self.stack.innermost(), quoted(&value.text));
            self.report.add(frame.span, || Finding::error("invalid-value", message()));
            self.recorder.refuse_element();
        }
    }

    fn end_simple(&mut self, reader: &Reader, frame: &Frame, depth: usize) {
        let Some(ty) = frame.plan.text_type else { return };
        let (checker, preset) = (self.schema.checker(ty), self.preset(frame));
        let bearer = checker.has_ids().then(|| self.bearer(depth.checked_sub(1)));
        let default = preset.filter(|_| self.text.is_empty()).map(|preset| &preset.value);
        let (text, context): (&str, &dyn Context) =
            default.map_or((&self.text, reader), |value| (&value.text, value));
        let value = checker.normalize(text, &mut self.scratch);
        let mut is_valid = !frame.has_bad_child;
        if is_valid && let Err(finding) = check_value(checker, value, context, preset) {
            self.report
                .add(frame.span, || finding.with_label(format!("the text of {}", self.stack.innermost())));
            is_valid = false;
        }
        // The text around a child that is left out has not been checked yet.
        if !is_valid && self.recorder.is_tolerant() && check_value(checker, value, context, preset).is_err() {
            self.recorder.refuse_element();
        }
        if is_valid && let Some(bearer) = bearer {
            self.ids.note(checker, value, (context, reader), (frame.span, bearer), &mut self.report);
        }
        self.recorder.value(value, default.is_some());
        if self.identity.ends_something(depth) {
            self.identity.element_value(depth, is_valid.then_some(checker), value, context, &mut self.report);
        }
    }
}
