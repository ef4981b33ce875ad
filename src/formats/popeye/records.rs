//! Cuts a stream into problems, each of an input or of an output.

use xsdkit_runtime::diagnostics::SourceText;

use super::diagram::is_border;
use super::output::closing_language;
use crate::Error;
use crate::chess::catalogue::Row;
use crate::formats::codec::{Input, ReadOptions};
use crate::formats::lines::Lines;
use crate::popeye::{COMMANDS, Language, Words, is_move_line};

/// A shorter word is as likely to be a piece's code as a command.
const SHORTEST_COMMAND: usize = 3;

/// The text of one problem.
pub(super) struct Record {
    /// None for an output, which shows its language only at its end.
    pub input_language: Option<Language>,
    pub source: SourceText,
}

pub(super) struct Records<'a> {
    lines: Lines<'a>,
    /// The line being read, and how much of it has been.
    line: Option<PartLine>,
    /// The language of the input being read, between its first and its last command.
    input_language: Option<Language>,
    text: String,
    /// The line and column at which `text` starts.
    start: (u64, u64),
    /// Whether `text` holds a diagram, and if so where the last move below it ends.
    diagram: Option<Option<usize>>,
    /// Whether `text` has passed the limit, and is no longer kept.
    too_long: bool,
}

struct PartLine {
    number: u64,
    text: String,
    read: usize,
    column: u64,
}

/// The language of the input that this line begins.
pub(super) fn begins_input(line: &str) -> Option<Language> {
    Language::ALL.into_iter().find(|&language| {
        let mut commands =
            Words::new(line, 0, language).map(|word| (word, COMMANDS.abbreviated(word, language)));
        let begins = |(word, row): (&str, Option<&_>)| {
            word.len() >= SHORTEST_COMMAND && row.map(Row::english) == Some("BeginProblem")
        };
        commands.next().is_some_and(begins) && commands.next().is_none_or(|(_, row)| row.is_some())
    })
}

/// `Popeye Linux-64Bit v4.89 (256 MB)`.
pub(super) fn is_banner(line: &str) -> bool {
    let is_version = |word: &str| {
        word.strip_prefix(['v', 'V']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    line.starts_with("Popeye ") && line.split(' ').any(is_version)
}

/// Where in `line` a command ends the problem, and whether it ends the input too.
fn end_of_problem(line: &str, language: Language) -> Option<(std::ops::Range<usize>, bool)> {
    let (mut words, length) = (Words::new(line, 0, language), line.trim().len());
    while let Some(word) = words.next() {
        let is_clear = word.len() >= SHORTEST_COMMAND && language.color(word).is_none()
            || word.len() == length && word.len() < SHORTEST_COMMAND;
        match COMMANDS.abbreviated(word, language).filter(|_| is_clear).map(|row| row.english()) {
            Some("Remark" | "Author" | "Origin" | "Title" | "Award" | "Protocol" | "LaTeX") => break,
            Some(command @ ("NextProblem" | "EndProblem")) => {
                return Some((words.span(), command == "EndProblem"));
            }
            _ => {}
        }
    }
    None
}

impl<'a> Records<'a> {
    pub fn limits(&self) -> &crate::play::Limits {
        &self.lines.options().play
    }

    pub fn new(input: Input<'a>, options: ReadOptions) -> Self {
        let lines = Lines::new(input, options);
        Self {
            lines,
            line: None,
            input_language: None,
            text: String::new(),
            start: (1, 1),
            diagram: None,
            too_long: false,
        }
    }

    fn read(&mut self) -> Result<Option<Record>, Error> {
        loop {
            let line = match self.line.take() {
                Some(line) => line,
                None => match self.lines.next().transpose()? {
                    Some(line) => {
                        // Text copied from a web page has no-break spaces.
                        let text = line.text.trim_end().replace('\u{A0}', " ");
                        PartLine { number: line.number, text, read: 0, column: 1 }
                    }
                    None => return Ok(self.cut(self.text.len(), None)),
                },
            };
            if self.text.is_empty() {
                self.start = (line.number, line.column);
            }
            let record = match self.input_language {
                Some(language) => self.read_input(line, language),
                None => self.read_output(line),
            };
            if record.is_some() {
                return Ok(record);
            }
            if let Err(finding) = self.lines.admit_record(self.start.0, self.text.len()) {
                self.text.clear();
                self.diagram = None;
                if !std::mem::replace(&mut self.too_long, true) {
                    return Err(finding.into());
                }
            }
        }
    }

    fn read_input(&mut self, mut line: PartLine, language: Language) -> Option<Record> {
        let rest = &line.text[line.read..];
        if is_banner(rest) || is_border(rest) {
            self.line = Some(line);
            return self.cut(self.text.len(), None);
        }
        let Some((command, ends_input)) = end_of_problem(rest, language) else {
            self.text.extend([rest, "\n"]);
            return None;
        };
        self.text.push_str(&rest[..command.start]);
        line.column += rest[..command.end].chars().count() as u64;
        line.read += command.end;
        self.line = Some(line);
        self.cut(self.text.len(), (!ends_input).then_some(language))
    }

    fn read_output(&mut self, line: PartLine) -> Option<Record> {
        let rest = &line.text[line.read..];
        if let Some(language) = begins_input(rest) {
            self.line = Some(line);
            return self.cut(self.text.len(), Some(language));
        }
        // The problem before this one was cut off, or pasted without its closing line.
        let ends_at = match self.diagram {
            Some(_) if is_banner(rest) => Some(self.text.len()),
            Some(last_move) if is_border(rest) => last_move,
            _ => None,
        };
        if let Some(end) = ends_at {
            self.line = Some(line);
            return self.cut(end, None);
        }
        self.text.extend([rest, "\n"]);
        if is_border(rest) {
            self.diagram = Some(None);
        } else if self.diagram.is_some() && is_move_line(rest) {
            self.diagram = Some(Some(self.text.len()));
        }
        closing_language(rest).and_then(|_| self.cut(self.text.len(), None))
    }

    /// Gives out the text up to `end`, unless it is blank, and goes on with an input in `next`, or an output.
    fn cut(&mut self, end: usize, next: Option<Language>) -> Option<Record> {
        let rest = self.text.split_off(end);
        let text = std::mem::replace(&mut self.text, rest);
        let (line, column) = self.start;
        self.start = (line + text.matches('\n').count() as u64, 1);
        self.diagram = None;
        let input_language = std::mem::replace(&mut self.input_language, next);
        let is_wanted = !std::mem::take(&mut self.too_long) && !text.trim().is_empty();
        is_wanted.then(|| Record { input_language, source: self.lines.options().source(text, line, column) })
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
