//! Turns the text of one record into an entry.

use std::io;
use std::ops::Range;

use xsdkit_runtime::diagnostics::SourceText;

use crate::Error;
use crate::chess::{Board, Stipulation};
use crate::formats::codec::{Entries, Entry, Input, ReadOptions};
use crate::formats::lines::{Line, Lines};
use crate::model::Side;
use crate::play::stipulation;
use crate::source_map::{Built, Fault};

/// How many tags or operations a record may have. Each takes far more memory than its text.
pub(in crate::formats) const MOST_FIELDS: usize = 1 << 16;

pub(in crate::formats) fn too_many_fields(what: &str, span: Range<usize>) -> Fault {
    Fault::error("limit", format!("the number of {what} is past the limit of {MOST_FIELDS}"), span)
}

pub(in crate::formats) fn entry(source: SourceText, read: Result<Built, Fault>) -> Entry {
    let place = |Fault { finding, span }| source.place(finding, span);
    match read {
        Ok(Built { problem, spans, warnings }) => {
            Entry::new(Some(problem), warnings.into_iter().map(place).collect(), spans.into_map(source))
        }
        Err(fault) => Entry::refused(vec![place(fault)]),
    }
}

/// What a reader yields when its input fails, or passes a limit.
pub(in crate::formats) fn interrupted(error: Error) -> io::Result<Entry> {
    match error {
        Error::Io(error) => Err(error),
        other => Ok(Entry::refused(other.findings().to_vec())),
    }
}

/// Old programs leave a NUL or Ctrl-Z at the end of a file.
pub(in crate::formats) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1A}')
}

/// Whether a line is blank, or a comment.
pub(in crate::formats) fn is_filler(line: &str) -> bool {
    let line = line.trim_matches(is_padding);
    line.is_empty() || line.starts_with(['#', ';', '%']) || line.starts_with("//")
}

/// Whether a line is neither blank nor a comment, of which the caller may want a warning.
pub(in crate::formats) fn holds_data(line: &Result<Line, Error>, options: &ReadOptions) -> bool {
    let Ok(Line { number, text }) = line else { return true };
    let is_filler = is_filler(text);
    if is_filler && text.contains(char::is_alphanumeric) {
        options.note_comment_line(*number, text);
    }
    !is_filler
}

/// Reads a format that has one record on each line.
pub(in crate::formats) fn each_line<'a>(
    input: Input<'a>,
    options: ReadOptions,
    read: fn(&str, &ReadOptions) -> Result<Built, Fault>,
) -> Entries<'a> {
    Box::new(Lines::new(input, options.clone()).filter_map(move |line| {
        holds_data(&line, &options).then(|| {
            line.map_or_else(interrupted, |line| {
                let read = read(&line.text, &options);
                Ok(entry(options.source(line.text, line.number, 1), read))
            })
        })
    }))
}

/// The bytes of the FEN fields that `line` starts with: the placement, up to three more words,
/// and up to two numbers. An EPD opcode or a semicolon ends them early.
fn fen_fields(line: &str) -> Range<usize> {
    const OPCODES: [&str; 9] = ["bm", "am", "dm", "hm", "id", "pv", "pv:", "c0", "stipulation"];
    let start = line.len() - line.trim_start().len();
    let mut end = start;
    for index in 0..6 {
        let rest = line[end..].trim_start();
        let word = &rest[..rest.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(rest.len())];
        let belongs = match index {
            0 => true,
            1..4 => !OPCODES.iter().any(|opcode| opcode.eq_ignore_ascii_case(word)) && !is_stipulation(word),
            _ => word.bytes().all(|byte| byte.is_ascii_digit()),
        };
        if word.is_empty() || !belongs {
            break;
        }
        end = line.len() - rest.len() + word.len();
    }
    start..end
}

/// Whether a word after a position is a stipulation, known or not. One of letters and digits alone
/// would be a FEN field or an opcode.
pub(in crate::formats) fn is_stipulation(word: &str) -> bool {
    let has_length = word.split_once('#').is_some_and(|(_, n)| n.starts_with(|c: char| c.is_ascii_digit()));
    let has_sign = word.contains(|c: char| !c.is_ascii_alphanumeric()) && word != "-";
    has_length || has_sign && word.parse::<Stipulation>().is_ok()
}

/// Whether a FEN names the side to move. Problemists give the placement alone.
pub(in crate::formats) fn has_side(fen: &str) -> bool {
    fen.split_whitespace().nth(1).is_some()
}

/// The side that starts a stipulation when nothing says otherwise: Black in `h#2`.
pub(in crate::formats) fn usual_starter(text: &str) -> Side {
    stipulation::starter(&stipulation::parse(text))
}

/// For each line of `head` that starts like a FEN, what follows the fields. A faulty one counts
/// too, so that its fault is reported and not the format called unknown.
pub(in crate::formats) fn after_fen_fields(head: &str) -> impl Iterator<Item = &str> {
    head.split(['\n', '\r']).filter(|line| !is_filler(line)).filter_map(|line| {
        let line = &line[unquoted(line)];
        let placement = line.split(|c: char| c.is_whitespace() || c == ';').next()?;
        let rows = placement.split('/');
        let is_placement = rows.clone().count() >= 6
            && rows.into_iter().all(|row| row.len() <= 12)
            && placement.starts_with(|c: char| c.is_ascii_alphanumeric())
            && !placement.contains([',', ':']);
        is_placement.then(|| line[fen_fields(line).end..].trim())
    })
}

/// The bytes of `text` inside any white space and double quotes around it.
pub(in crate::formats) fn unquoted(text: &str) -> Range<usize> {
    let (start, end) =
        (text.len() - text.trim_start_matches(is_padding).len(), text.trim_end_matches(is_padding).len());
    let quoted = end >= start + 2 && text[start..].starts_with('"') && text[..end].ends_with('"');
    if quoted { start + 1..end - 1 } else { start..end.max(start) }
}

/// The bytes of the FEN fields that the part `within` of `line` starts with.
pub(in crate::formats) fn fields_within(line: &str, within: Range<usize>) -> Range<usize> {
    let fields = fen_fields(&line[within.clone()]);
    within.start + fields.start..within.start + fields.end
}

/// The position that the part `within` of `line` starts with, and the bytes of its fields.
pub(in crate::formats) fn position(line: &str, within: Range<usize>) -> Result<(Board, Range<usize>), Fault> {
    let fields = fields_within(line, within);
    let board = Board::from_fen(&line[fields.clone()])
        .map_err(|reason| Fault::syntax(reason.to_string(), fields.clone()))?;
    Ok((board, fields))
}
