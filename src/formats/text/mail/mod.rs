//! Saved mail: one message (`.eml`), or several (mbox). Each is decoded, and then read as a letter.

mod message;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use xsdkit_runtime::diagnostics::limit_reached;

use self::message::Message;
use crate::formats::codec::{Entries, Entry, Input, ReadOptions};
use crate::formats::common::record::interrupted;
use crate::{Error, Finding, SourceMap};

/// How each message of an mbox starts.
const SEPARATOR: &[u8] = b"From ";
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

fn header_name(line: &[u8]) -> Option<&[u8]> {
    let name = &line[..memchr::memchr(b':', line)?];
    (!name.is_empty() && name.iter().all(u8::is_ascii_graphic)).then_some(name)
}

/// `mail` from its first header on.
fn from_headers(mail: &[u8]) -> &[u8] {
    let mail = mail.strip_prefix(BYTE_ORDER_MARK).unwrap_or(mail);
    let line_end = memchr::memchr(b'\n', mail).filter(|_| mail.starts_with(SEPARATOR));
    line_end.map_or(mail, |end| &mail[end + 1..])
}

/// Whether `head` starts with the headers that a mail program writes, and not only those that it shows.
pub(super) fn is_mail(head: &[u8]) -> bool {
    let lines =
        from_headers(head).split(|byte| *byte == b'\n').take_while(|line| !line.trim_ascii().is_empty());
    let mut names = lines.filter(|line| !line[0].is_ascii_whitespace()).map(header_name);
    let is_technical = |name: &[u8]| {
        ["content-type", "content-transfer-encoding", "mime-version", "message-id"]
            .iter()
            .any(|own| name.eq_ignore_ascii_case(own.as_bytes()))
    };
    names.try_fold(false, |any, name| Some(any || is_technical(name?))).unwrap_or(false)
}

/// The text of the messages that `head` starts with, for telling whether they hold problems.
pub(super) fn decode_head(head: &str) -> String {
    // A line of base64 that is cut short cannot be decoded.
    let is_cut = head.len() > crate::formats::encoding::SAMPLE_SIZE / 2;
    let head = &head[..head.rfind('\n').filter(|_| is_cut).unwrap_or(head.len())];
    let messages = Messages::new(BufReader::new(Box::new(head.as_bytes())), ReadOptions::default());
    messages.flatten().map(|message| message.text).collect()
}

/// The problems that `read_letter` finds in each message, with the lines that they have in the file.
pub(super) fn read<'a>(
    input: BufReader<Input<'a>>,
    options: ReadOptions,
    read_letter: fn(Input<'a>, ReadOptions) -> Entries<'a>,
) -> Entries<'a> {
    Box::new(Messages::new(input, options.clone()).flat_map(move |message| match message {
        Ok(message) => entries(message, options.clone(), read_letter),
        Err(error) => Box::new(std::iter::once(interrupted(error))),
    }))
}

fn entries<'a>(
    Message { text, lines, warnings }: Message,
    options: ReadOptions,
    read_letter: fn(Input<'a>, ReadOptions) -> Entries<'a>,
) -> Entries<'a> {
    warnings.into_iter().for_each(|warning| options.note(warning));
    let mut own = ReadOptions::from(options.base.clone());
    (own.base.encoding, own.play) = (None, options.play.clone());
    let mut entries = read_letter(Box::new(Cursor::new(text)), own.clone());
    let lines = Arc::new(lines);
    Box::new(std::iter::from_fn(move || {
        let entry = entries.next();
        own.take_warnings().into_iter().for_each(|warning| options.note(in_file(warning, &lines)));
        if own.take_stop() {
            options.note_stop();
        }
        Some(entry?.map(|Entry { problem, findings, source, .. }| {
            let findings = findings.into_iter().map(|finding| in_file(finding, &lines)).collect();
            let lines = Arc::clone(&lines);
            Entry::new(
                problem,
                findings,
                SourceMap::new(move |finding| in_file(source.place(finding), &lines)),
            )
        }))
    }))
}

/// Moves a finding from its line of the decoded text to that of the file.
fn in_file(finding: Finding, lines: &[u64]) -> Finding {
    let line = finding.line().and_then(|line| lines.get(line.checked_sub(1)? as usize));
    match line.zip(finding.column()) {
        Some((line, column)) => finding.at_line(*line, column),
        None => finding,
    }
}

/// Holds one message in memory at a time.
struct Messages<'a> {
    input: BufReader<Input<'a>>,
    options: ReadOptions,
    /// The lines of the next message that have been read, and the number of the first.
    ahead: Vec<u8>,
    line: u64,
    has_ended: bool,
}

impl<'a> Messages<'a> {
    fn new(input: BufReader<Input<'a>>, options: ReadOptions) -> Self {
        Self { input, options, ahead: Vec::new(), line: 1, has_ended: false }
    }

    /// The bytes of the next message, or one more than the limit on a record.
    fn next_bytes(&mut self) -> io::Result<Vec<u8>> {
        let (mut bytes, mut separator) = (std::mem::take(&mut self.ahead), None);
        loop {
            let start = bytes.len();
            let room = self.options.base.limits.record_size.saturating_add(1).saturating_sub(start);
            if self.input.by_ref().take(room as u64).read_until(b'\n', &mut bytes)? == 0 {
                self.has_ended = true;
                return Ok(bytes);
            }
            let (before, line) = bytes.split_at(start);
            // A sentence may start as a separator does, but no header follows it.
            if let Some(separator) = separator.filter(|_| header_name(line).is_some()) {
                self.ahead = bytes.split_off(separator);
                return Ok(bytes);
            }
            let is_in_mbox = before.strip_prefix(BYTE_ORDER_MARK).unwrap_or(before).starts_with(SEPARATOR);
            separator = (is_in_mbox && line.starts_with(SEPARATOR)).then_some(start);
        }
    }
}

impl Iterator for Messages<'_> {
    type Item = Result<Message, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = match (!self.has_ended).then(|| self.next_bytes())? {
            Ok(bytes) => bytes,
            Err(error) => {
                self.has_ended = true;
                return Some(Err(error.into()));
            }
        };
        let (first, limit) = (self.line, self.options.base.limits.record_size);
        self.line += memchr::memchr_iter(b'\n', &bytes).count() as u64;
        if bytes.len() > limit {
            self.options.note_stop();
            let finding = limit_reached("the size of this mail", "record_size", limit);
            return Some(Err(self.options.place(finding, first, 1).into()));
        }
        let line =
            first + u64::from(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes).starts_with(SEPARATOR));
        Some(Message::decode(from_headers(&bytes), line, &self.options).map_err(Error::from))
    }
}
