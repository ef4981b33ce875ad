//! The writer of a format whose problems simply follow one another.

use xsdkit_runtime::diagnostics::limit_reached;

use crate::formats::codec::Export;
use crate::model::Problem;
use crate::play::{self, Play};
use crate::{Address, Finding, Limits};

/// Writes a problem, and returns warnings or the reason to refuse it.
type Write = fn(&Problem, &mut Output<'_>) -> Result<Vec<Finding>, Finding>;

pub(in crate::formats) fn exporter(write: Write) -> Box<dyn Export + Send> {
    Box::new(Exporter { write, limit: Limits::default().record_size, play: play::Limits::default() })
}

/// The writer of a format that lays problems out, in a library that cannot.
#[cfg(not(feature = "render"))]
pub(in crate::formats) fn without_render() -> Box<dyn Export + Send> {
    exporter(|_, _| Err(Finding::error("unsupported", "writing this format needs the feature `render`")))
}

struct Exporter {
    write: Write,
    limit: usize,
    play: play::Limits,
}

impl Export for Exporter {
    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>> {
        let mut output = Output { start: out.len(), text: out, limit: self.limit, play: &self.play };
        (self.write)(problem, &mut output).map_err(|refusal| vec![refusal])
    }

    fn set_limits(&mut self, limits: &Limits, play: &play::Limits) {
        self.play = play.clone();
        self.limit = limits.record_size;
    }
}

/// One problem's text. Each twin repeats what the twins share, so a small problem can ask for a huge one.
pub(in crate::formats) struct Output<'a> {
    text: &'a mut String,
    start: usize,
    limit: usize,
    play: &'a play::Limits,
}

impl Output<'_> {
    /// Sets `problem` up for replaying, within the writer's limits.
    pub fn play<'p>(&self, problem: &'p Problem) -> Result<Play<'p>, Finding> {
        Play::with_limits(problem, self.play)
    }

    pub fn line(&mut self, line: &str) -> Result<(), Finding> {
        self.text.extend([line, "\n"]);
        match self.text.len() - self.start > self.limit {
            true => Err(limit_reached("the size of this problem as written", "record_size", self.limit)
                .at(Address::root())),
            false => Ok(()),
        }
    }
}
