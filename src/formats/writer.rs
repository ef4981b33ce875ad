//! Writes problems in any format.

use std::fmt;
use std::io::{self, Write};

use super::Format;
use super::codec::Export;
use super::verdicts::lowered;
use crate::model::Problem;
use crate::{Error, Finding, Limits, play};

/// How much text gathers before it is written.
const BUFFER_SIZE: usize = 64 << 10;

/// Writes problems one at a time, in flat memory. End with [`finish`](Self::finish).
///
/// See the [module](super) for an example.
#[must_use = "the output is complete only after `finish`"]
pub struct Writer<W> {
    out: W,
    format: Format,
    export: Box<dyn Export + Send>,
    limits: Limits,
    play_limits: play::Limits,
    text: String,
}

impl<W: Write> Writer<W> {
    /// A writer of `format`. `out` needs no buffer of its own.
    pub fn new(out: W, format: Format) -> Self {
        Self {
            out,
            format,
            export: (format.codec().export)(),
            limits: Limits::default(),
            play_limits: play::Limits::default(),
            text: String::new(),
        }
    }

    /// Replaces the default limits.
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self.export.set_limits(&self.limits, &self.play_limits);
        self
    }

    /// Replaces the default limits on replaying, which most formats need to write a problem.
    pub fn with_play_limits(mut self, limits: play::Limits) -> Self {
        self.play_limits = limits;
        self.export.set_limits(&self.limits, &self.play_limits);
        self
    }

    /// Sets the layout and language of [`Format::Latex`]. Call it before writing. Other formats have none.
    pub fn with_typesetting(mut self, settings: super::Typesetting) -> Self {
        self.export.set_typesetting(settings);
        self
    }

    /// Adds a problem, and returns warnings that say what the format could not carry.
    ///
    /// # Errors
    /// [`Error::Invalid`] refuses a problem that is not valid, or that the format cannot hold.
    /// Nothing of it is written, and the writer can go on. [`Error::Io`] is final.
    pub fn write(&mut self, problem: &Problem) -> Result<Vec<Finding>, Error> {
        let length = self.text.len();
        let outcome = self.export.write_checked(&lowered(problem, self.format), &self.limits, &mut self.text);
        self.settle(length, outcome)
    }

    /// For a problem that a [`Reader`](super::Reader) has validated.
    #[cfg(feature = "cli")]
    pub(crate) fn write_valid(&mut self, problem: &Problem) -> Result<Vec<Finding>, Error> {
        let length = self.text.len();
        let outcome = self.export.write(&lowered(problem, self.format), &mut self.text);
        self.settle(length, outcome)
    }

    /// Keeps the text after `length`, unless its problem was refused.
    fn settle(
        &mut self,
        length: usize,
        outcome: Result<Vec<Finding>, Vec<Finding>>,
    ) -> Result<Vec<Finding>, Error> {
        let dropped = outcome.inspect_err(|_| self.text.truncate(length))?;
        if self.text.len() >= BUFFER_SIZE {
            self.out.write_all(self.text.as_bytes())?;
            self.text.clear();
        }
        Ok(dropped)
    }

    /// Ends the file, flushes it, and returns the output.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.export.finish(&mut self.text);
        self.out.write_all(self.text.as_bytes())?;
        self.out.flush()?;
        Ok(self.out)
    }
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("format", &self.format).finish_non_exhaustive()
    }
}
