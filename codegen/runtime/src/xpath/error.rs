//! Why an evaluation gave no value, and the budget that bounds it.

use crate::options::limit_reached;
use crate::{Finding, Limits};

pub(super) type Result<T> = std::result::Result<T, Error>;

/// Handling this many bytes of a value counts as one step.
const BYTES_PER_STEP: usize = 16;

#[derive(Debug)]
pub(super) enum Error {
    /// A dynamic error or a type error, with the code that XPath gives it.
    Dynamic(&'static str, Box<str>),
    /// The expression may have a value, which we did not work out. This never counts as false.
    Undecided(Finding),
}

pub(super) fn fail<T>(code: &'static str, message: impl Into<Box<str>>) -> Result<T> {
    Err(Error::Dynamic(code, message.into()))
}

pub(super) fn type_error<T>(message: impl Into<Box<str>>) -> Result<T> {
    fail("XPTY0004", message)
}

/// What one evaluation has used.
pub(super) struct Budget<'a> {
    pub limits: &'a Limits,
    steps: usize,
    /// The bytes of the values that are alive.
    pub held: usize,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, steps: 0, held: 0 }
    }

    pub fn step(&mut self, count: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(count);
        match self.steps > self.limits.xpath_steps {
            true => Err(past("the number of steps", "xpath_steps", self.limits.xpath_steps)),
            false => Ok(()),
        }
    }

    /// Pays for looking at so many bytes.
    pub fn scan(&mut self, bytes: usize) -> Result<()> {
        self.step(1 + bytes / BYTES_PER_STEP)
    }

    /// Pays for so many more bytes of memory.
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        self.held = self.held.saturating_add(bytes);
        self.fit(0)
    }

    /// Checks that there is room for so many more bytes, for a moment.
    pub fn fit(&self, bytes: usize) -> Result<()> {
        match self.held.saturating_add(bytes) > self.limits.xpath_memory {
            true => Err(past("the memory", "xpath_memory", self.limits.xpath_memory)),
            false => Ok(()),
        }
    }
}

#[cold]
fn past(what: &str, name: &str, limit: usize) -> Error {
    Error::Undecided(limit_reached(&format!("{what} for an XPath expression"), name, limit))
}
