//! Prints findings, counts them, and keeps the exit status.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;
use xsdkit_runtime::diagnostics::{limit_reached, printable};

use super::arguments::FindingStyle;
use super::pipeline::Event;
use super::{Status, complain};
use crate::{Finding, Severity};

pub(super) fn stdout_has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// `1 file`, `2 files`
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Clone, Copy, Default)]
struct Tally {
    errors: usize,
    warnings: usize,
}

pub(super) struct Printer {
    style: FindingStyle,
    on_stdout: bool,
    /// How many errors of one file are printed, and how many warnings.
    most: usize,
    progress: ProgressBar,
    in_file: Tally,
    total: Tally,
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
                text += &self.spell(&finding.file().into_iter().fold(limit, Finding::in_file));
            }
        }
        self.print(&text)
    }

    fn spell(&self, finding: &Finding) -> String {
        match self.style {
            FindingStyle::Human => human(finding),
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
        let mut text = format!("{lead}: {verdict}\n");
        text.extend(details.iter().map(|line| format!("  {line}\n")));
        text.extend(self.passed_over().map(|line| format!("  {line}\n")));
        self.on_stdout &= self.style == FindingStyle::Human;
        self.print(&text)
    }

    /// The exit status after `outcome`. A closed pipe only cuts the printing short.
    pub fn conclude(&self, outcome: io::Result<()>) -> io::Result<Status> {
        self.progress.finish_and_clear();
        match outcome {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(self.status),
        }
    }
}

fn json(finding: &Finding) -> String {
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
    }
    let row = Row {
        file: finding.file(),
        line: finding.line(),
        column: finding.column(),
        severity: finding.severity().as_str(),
        code: finding.code(),
        message: finding.message(),
        help: finding.help(),
    };
    json_line(&row)
}

/// `value` on one line, with the control characters that JSON allows raw escaped too.
pub(super) fn json_line(value: &impl Serialize) -> String {
    let mut line = String::new();
    for c in serde_json::to_string(value).unwrap_or_default().chars() {
        match printable(c.encode_utf8(&mut [0; 4])).len() == c.len_utf8() {
            true => line.push(c),
            false => line += &format!("\\u{:04x}", u32::from(c)),
        }
    }
    line + "\n"
}

fn human(finding: &Finding) -> String {
    let color = if finding.severity() == Severity::Error { AnsiColor::Red } else { AnsiColor::Yellow };
    let (alarm, frame, bold) =
        (color.on_default().bold(), AnsiColor::Blue.on_default().bold(), Style::new().bold());
    let (severity, code, message) =
        (finding.severity().as_str(), finding.code(), printable(finding.message()));
    let number = finding.line().map(|line| line.to_string()).unwrap_or_default();
    let margin = " ".repeat(number.len());
    let mut lines = vec![format!("{alarm}{severity}[{code}]{alarm:#}{bold}: {message}{bold:#}")];
    let place = match (finding.line().zip(finding.column()), finding.address()) {
        (Some((line, column)), _) => Some(format!("{line}:{column}")),
        (None, address) => address.map(ToString::to_string),
    };
    let place: Vec<_> =
        finding.file().map(|file| printable(file).into_owned()).into_iter().chain(place).collect();
    if !place.is_empty() {
        lines.push(format!("{margin}{frame}-->{frame:#} {}", place.join(":")));
    }
    if let Some(excerpt) = finding.excerpt().filter(|excerpt| !excerpt.text.trim().is_empty()) {
        let shown = |text: &str| printable(&text.replace('\t', "    ")).into_owned();
        let before = " ".repeat(shown(&excerpt.text[..excerpt.highlight.start]).width());
        let carets = "^".repeat(shown(&excerpt.text[excerpt.highlight.clone()]).width().max(1));
        let label = finding.label().map(|label| format!(" {}", printable(label))).unwrap_or_default();
        lines.push(format!("{frame}{number} |{frame:#} {}", shown(&excerpt.text)));
        lines.push(format!("{margin} {frame}|{frame:#} {before}{alarm}{carets}{label}{alarm:#}"));
    }
    if let Some(help) = finding.help() {
        lines.push(format!("{margin} {frame}={frame:#} {bold}help{bold:#}: {}", printable(help)));
    }
    lines.join("\n") + "\n\n"
}
