//! Prints findings, counts them, and keeps the exit status.

use std::collections::HashMap;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use indicatif::ProgressBar;
use serde::Serialize;
use xsdkit_build::__private::{Palette, report};
use xsdkit_runtime::diagnostics::{limit_reached, printable};
use xsdkit_runtime::{Error, Finding};

use crate::arguments::FindingStyle;
use crate::inputs::Event;
use crate::process::{Status, complain};

/// Red, yellow and blue, all in bold.
const COLORS: Palette = Palette {
    error: "\x1b[1m\x1b[31m",
    warning: "\x1b[1m\x1b[33m",
    frame: "\x1b[1m\x1b[34m",
    bold: "\x1b[1m",
    reset: "\x1b[0m",
};
/// How often the same warning is printed before it is only counted.
const MOST_REPEATS: usize = 3;
/// How many different warnings are remembered, which bounds the memory of a long run.
const MOST_REMEMBERED: usize = 10_000;

pub fn stdout_has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// `1 file`, `2 files`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Clone, Copy, Default)]
struct Tally {
    errors: usize,
    warnings: usize,
}

/// How often each warning has come, by its code and message.
#[derive(Default)]
struct Repeats(HashMap<(&'static str, String), usize>);

impl Repeats {
    /// Counts `warning`, and says whether it has been printed often enough.
    fn is_surplus(&mut self, warning: &Finding) -> bool {
        let key = (warning.code(), warning.message().to_owned());
        if self.0.len() == MOST_REMEMBERED && !self.0.contains_key(&key) {
            return false;
        }
        let count = self.0.entry(key).or_default();
        *count += 1;
        *count > MOST_REPEATS
    }

    /// A line for each warning that was not always printed, the commonest first.
    fn take_notes(&mut self) -> String {
        let mut repeated: Vec<_> = self.0.drain().filter(|(_, count)| *count > MOST_REPEATS).collect();
        repeated.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        let note = |((code, message), count): ((&str, String), usize)| {
            format!("note: {} more of warning[{code}]: {}\n", count - MOST_REPEATS, printable(&message))
        };
        repeated.into_iter().map(note).collect()
    }
}

pub struct Printer {
    style: FindingStyle,
    on_stdout: bool,
    /// How many errors of one file are printed, and how many warnings.
    most: usize,
    progress: ProgressBar,
    in_file: Tally,
    total: Tally,
    repeats: Repeats,
    pub files: usize,
    skipped: usize,
    pub status: Status,
}

impl Printer {
    /// For the commands whose product is findings.
    pub fn on_stdout(style: FindingStyle, most: usize, progress: &ProgressBar) -> Self {
        let (in_file, total, status) = Default::default();
        Self {
            style,
            on_stdout: true,
            most,
            progress: progress.clone(),
            in_file,
            total,
            repeats: Repeats::default(),
            files: 0,
            skipped: 0,
            status,
        }
    }

    pub fn on_stderr(most: usize, progress: &ProgressBar) -> Self {
        Self { on_stdout: false, ..Self::on_stdout(FindingStyle::Human, most, progress) }
    }

    pub fn fail(&mut self, reason: &str) {
        self.status = Status::Failed;
        self.progress.suspend(|| complain(reason));
    }

    /// Prints why a schema or a settings file cannot be used, which fails the call.
    pub fn refusal(&mut self, error: &Error) -> io::Result<()> {
        if error.findings().is_empty() {
            self.fail(&error.to_string());
        }
        self.status = Status::Failed;
        self.findings(error.findings())
    }

    /// Takes note of an event, and gives back its entry.
    pub fn event<T>(&mut self, event: Event<T>) -> Option<T> {
        match event {
            Event::Entry(entry) => return Some(entry),
            Event::Opened => (self.files, self.in_file) = (self.files + 1, Tally::default()),
            Event::Skipped => self.skipped += 1,
            Event::Failed(reason) => self.fail(&reason),
        }
        None
    }

    pub fn findings(&mut self, findings: &[Finding]) -> io::Result<()> {
        let mut text = String::new();
        for finding in findings {
            if !finding.is_error() && self.style != FindingStyle::Json && self.repeats.is_surplus(finding) {
                self.total.warnings += 1;
                continue;
            }
            let (in_file, total) = match finding.is_error() {
                true => (&mut self.in_file.errors, &mut self.total.errors),
                false => (&mut self.in_file.warnings, &mut self.total.warnings),
            };
            (*in_file, *total) = (*in_file + 1, *total + 1);
            if finding.is_error() {
                self.status = self.status.max(Status::Faulty);
            }
            if *in_file <= self.most {
                text += &self.spell(finding);
            } else if *in_file - 1 == self.most {
                let what = format!("the number of {}s to print for one file", finding.severity().as_str());
                let limit = limit_reached(&what, "findings", self.most).with_severity(finding.severity());
                let limit = limit.at_line(finding.line().unwrap_or(1), finding.column().unwrap_or(1));
                text += &self.spell(&limit.in_optional_file(finding.file()));
            }
        }
        self.print(&text)
    }

    /// Prints good news at the places of `notes`, whose severity is ignored. They are not counted.
    pub fn notes(&self, notes: &[Finding]) -> io::Result<()> {
        let spell = |note: &Finding| {
            let numbers = note.line().into_iter().chain(note.column()).map(|number| number.to_string());
            let place: Vec<_> = note.file().map(str::to_owned).into_iter().chain(numbers).collect();
            let line = printable(&format!("{}: {}", place.join(":"), note.message())).into_owned();
            match self.style {
                FindingStyle::Human => line + "\n\n",
                FindingStyle::Short => line + "\n",
                FindingStyle::Json => json_as(note, "note"),
            }
        };
        self.print(&notes.iter().map(spell).collect::<String>())
    }

    fn spell(&self, finding: &Finding) -> String {
        match self.style {
            FindingStyle::Human => report(finding, &COLORS) + "\n\n",
            FindingStyle::Short => format!("{finding}\n"),
            FindingStyle::Json => json(finding),
        }
    }

    /// Prints `text`, whose colours are dropped where they are not wanted.
    pub fn print(&self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.progress.suspend(|| match self.on_stdout {
            true => anstream::stdout().write_all(text.as_bytes()),
            // Losing standard error is no reason to lose the command's product.
            false => anstream::stderr().write_all(text.as_bytes()).or(Ok(())),
        })
    }

    /// Says how many files of folders were left alone. If that was all of them, the call has failed.
    pub fn passed_over(&mut self) -> Option<String> {
        if self.skipped > 0 && self.files == 0 {
            self.fail("no file there is of a kind that is read from a folder: name the files themselves");
        }
        (self.skipped > 0).then(|| format!("{} of another kind passed over", counted(self.skipped, "file")))
    }

    /// Ends with a line that starts with `lead`, and counts the findings.
    pub fn summarize(&mut self, lead: &str, details: &[String]) -> io::Result<()> {
        self.progress.finish_and_clear();
        let verdict = match self.total {
            Tally { errors: 0, warnings: 0 } => "no findings".to_owned(),
            Tally { errors, warnings } => {
                format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))
            }
        };
        let mut text = format!("{}{lead}: {verdict}\n", self.repeats.take_notes());
        text.extend(details.iter().map(|line| format!("  {line}\n")));
        text.extend(self.passed_over().map(|line| format!("  {line}\n")));
        self.on_stdout &= self.style == FindingStyle::Human;
        self.print(&text)
    }

    /// The exit status after `outcome`. A closed pipe only cuts the printing short.
    pub fn conclude(&mut self, outcome: io::Result<()>) -> io::Result<Status> {
        self.progress.finish_and_clear();
        let notes = self.repeats.take_notes();
        self.on_stdout &= self.style == FindingStyle::Human;
        match outcome.and(self.print(&notes)) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(self.status),
        }
    }
}

fn json(finding: &Finding) -> String {
    json_as(finding, finding.severity().as_str())
}

fn json_as(finding: &Finding, severity: &str) -> String {
    #[derive(Serialize)]
    struct Row<'a> {
        file: Option<&'a str>,
        line: Option<u64>,
        column: Option<u64>,
        severity: &'a str,
        code: &'a str,
        message: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        help: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        example: Option<&'a str>,
    }
    let row = Row {
        file: finding.file(),
        line: finding.line(),
        column: finding.column(),
        severity,
        code: finding.code(),
        message: finding.message(),
        help: finding.help(),
        example: finding.example(),
    };
    json_line(&row)
}

/// `value` on one line, with the control characters that JSON allows raw escaped too.
pub fn json_line(value: &impl Serialize) -> String {
    let mut line = String::new();
    for c in serde_json::to_string(value).unwrap_or_default().chars() {
        match printable(c.encode_utf8(&mut [0; 4])).len() == c.len_utf8() {
            true => line.push(c),
            false => line += &format!("\\u{:04x}", u32::from(c)),
        }
    }
    line + "\n"
}

/// The line of a summary for the files that were not read to their end.
pub fn unfinished_files(count: usize) -> Option<String> {
    (count > 0).then(|| {
        format!("reading of {} stopped at an error: what comes after it was not read", counted(count, "file"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_is_a_json_key_only_where_there_is_one() {
        let finding = Finding::error("narrowed", "m");
        assert!(!json(&finding).contains("example"));
        assert!(json(&finding.with_example("<a>\n</a>")).ends_with("\"example\":\"<a>\\n</a>\"}\n"));
    }
}
