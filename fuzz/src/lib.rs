//! What the fuzz targets share. A target fails by a panic, a timeout or running out of memory.

pub mod formats;
pub mod notations;

use std::io::{self, Read};

use xsdkit_runtime::{Finding, Options};

/// Limits low enough for a small input to reach them, and for a slow run to be a fault.
pub fn options() -> Options {
    let mut options = Options::named("input");
    options.limits.entity_expansion = 64 << 10;
    options.limits.schema_size = 1 << 20;
    options.limits.pattern_size = 256 << 10;
    options.limits.xpath_steps = 100_000;
    options.limits.xpath_memory = 1 << 20;
    options.limits.findings = 50;
    options.warn_of_comments = true;
    options
}

/// Gives its bytes a few at a time, as a pipe may.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1 + self.0.len() % 23);
        self.0.read(&mut buffer[..length])
    }
}

/// Requires that the findings can go to a terminal.
pub fn assert_printable(findings: &[Finding]) {
    for finding in findings {
        let line = finding.to_string();
        assert!(!line.contains(char::is_control), "a raw control character: {line:?}");
        if let Some(excerpt) = finding.excerpt() {
            assert!(excerpt.text.get(excerpt.highlight.clone()).is_some(), "{excerpt:?}");
        }
    }
}

/// Whether any of the findings is an error.
pub fn has_errors(findings: &[Finding]) -> bool {
    findings.iter().any(Finding::is_error)
}
