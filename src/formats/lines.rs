//! The lines of a text file, however it was saved.

use std::io::{self, BufRead, BufReader};

use xsdkit_runtime::diagnostics::{SourceText, limit_reached};

use super::codec::{Input, ReadOptions};
use super::encoding::{CodePage, look_ahead, report_damage, transcode};
use crate::{Error, Finding};

/// Reads lines that end with LF, CRLF or CR, in any [encoding](super::encoding).
pub(super) struct Lines<'a> {
    input: BufReader<Input<'a>>,
    options: ReadOptions,
    code_page: Option<CodePage>,
    number: u64,
    after_cr: bool,
    ended: bool,
    /// The memory of a line that is done with.
    spare: Vec<u8>,
}

/// A line without its ending, and its number from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub number: u64,
    pub text: String,
}

impl<'a> Lines<'a> {
    pub fn new(input: Input<'a>, options: ReadOptions) -> Self {
        Self {
            input: BufReader::new(input),
            options,
            code_page: None,
            number: 0,
            after_cr: false,
            ended: false,
            spare: Vec::new(),
        }
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    /// `text`, which starts at the line `first`, ready to place findings.
    pub fn source(&self, first: u64, text: String) -> SourceText {
        self.options.source(text, first, 1)
    }

    /// Refuses a record of `size` bytes, begun at the line `first`, if it is past the limit.
    pub fn admit_record(&self, first: u64, size: usize) -> Result<(), Finding> {
        let limit = self.options.base.limits.record_size;
        match size > limit {
            true => Err(self.at_line(first, limit_reached("the size of this problem", "record_size", limit))),
            false => Ok(()),
        }
    }

    /// Takes back a line, so that the next needs no memory of its own.
    pub fn recycle(&mut self, line: Line) {
        self.spare = line.text.into_bytes();
        self.spare.clear();
    }

    /// Gives up on the rest of the input.
    pub fn stop(&mut self) {
        self.ended = true;
        self.options.note_stop();
    }

    fn at_line(&self, number: u64, finding: Finding) -> Finding {
        self.options.place(finding, number, 1)
    }

    fn read_line(&mut self) -> Result<Option<Line>, Error> {
        if self.number == 0 {
            transcode(&mut self.input, &self.options)?;
        }
        self.number += 1;
        let mut bytes = std::mem::take(&mut self.spare);
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() {
                if bytes.is_empty() {
                    return Ok(None);
                }
                break;
            }
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..taken]);
            self.after_cr = buffer.get(taken) == Some(&b'\r');
            self.input.consume(taken + usize::from(end.is_some()));
            let limit = self.options.base.limits.value_size;
            if bytes.len() > limit {
                return Err(self
                    .at_line(self.number, limit_reached("the size of this line", "value_size", limit))
                    .into());
            }
            self.admit_record(self.number, bytes.len())?;
            if end.is_some() {
                break;
            }
        }
        // Files joined with `cat` have marks on later lines too.
        let mark = "\u{FEFF}".as_bytes();
        if bytes.starts_with(mark) {
            bytes.drain(..mark.len());
        }
        let text = match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => self.decode_legacy(error.as_bytes())?,
        };
        Ok(Some(Line { number: self.number, text }))
    }

    /// The first line that is not UTF-8, with those after it, decides the code page of all such.
    fn decode_legacy(&mut self, line: &[u8]) -> Result<String, Error> {
        let known = self.code_page;
        let code_page = match known {
            Some(code_page) => code_page,
            None => CodePage::guess(&[line, b"\n", &look_ahead(&mut self.input)?].concat()),
        };
        self.code_page = Some(code_page);
        let text = code_page.decode(line).ok_or_else(|| self.at_line(self.number, code_page.misfit()))?;
        if known.is_none() {
            let start = text.find(|c: char| !c.is_ascii()).unwrap_or_default();
            let end = text[start..].find(' ').map_or(text.len(), |size| start + size);
            self.options.note(self.source(self.number, text.clone()).place(code_page.warning(), start..end));
        }
        Ok(text)
    }
}

/// Ends after the first error.
impl Iterator for Lines<'_> {
    type Item = Result<Line, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = if self.ended { None } else { self.read_line().transpose() };
        self.ended = line.is_none();
        Some(line?.map_err(|error| {
            self.stop();
            report_damage(error, |finding| self.at_line(self.number.max(1), finding))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_same_lines_however_they_were_saved() {
        let utf16: Vec<u8> = "\u{FEFF}Jörg\r\n\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved: [&[u8]; 5] = [
            "Jörg\n\nb\n".as_bytes(),
            "\u{FEFF}Jörg\r\n\r\nb".as_bytes(),
            "Jörg\r\rb\r".as_bytes(),
            b"J\xF6rg\n\nb",
            &utf16,
        ];
        for bytes in saved {
            let lines: Vec<_> =
                Lines::new(Box::new(bytes), ReadOptions::default()).map(|line| line.unwrap().text).collect();
            assert_eq!(lines, ["Jörg", "", "b"]);
        }
    }

    #[test]
    fn a_stray_byte_spoils_nothing_else() {
        let bytes = b"\xEF\xBB\xBFJ\xC3\xB6rg M\xFCller\nGr\xFC\xDFe";
        let lines: Vec<_> =
            Lines::new(Box::new(&bytes[..]), ReadOptions::default()).map(|line| line.unwrap().text).collect();
        assert_eq!(lines, ["Jörg Müller", "Grüße"]);
    }

    /// The text, and the messages of the warnings and of any error.
    fn decoded(bytes: &[u8], named: Option<&str>) -> (String, Vec<String>) {
        let mut options = ReadOptions::default();
        options.base.encoding = named.map(|label| label.parse().unwrap());
        let (mut text, mut findings) = (String::new(), Vec::new());
        for line in Lines::new(Box::new(bytes), options.clone()) {
            match line {
                Ok(line) => text.extend([&line.text, "\n"]),
                Err(error) => findings.extend_from_slice(error.findings()),
            }
        }
        findings.extend(options.take_warnings());
        (
            text,
            findings.iter().map(|found| format!("{}: {}", found.line().unwrap(), found.message())).collect(),
        )
    }

    #[test]
    fn a_code_page_is_guessed_and_named_unless_the_user_names_it() {
        let cases = [
            ("windows-1251", "authors: [Лошинский]"),
            ("windows-1251", "authors: [Лісовий, Іван]\nsource: Проблеміст України"),
            ("KOI8-U", "source: Шахматы в СССР\ncomments: [первый приз]"),
            ("windows-1250", "authors: [Dvořák, Jiří]\nsource: Šachové umění, čestné uznání"),
            ("windows-1252", "Author Jörg Müller"),
            ("windows-1252", "1.Q×b7‡ ½"),
            ("windows-1253", "authors: [Μανωλάς, Εμμανουήλ]"),
            ("Shift_JIS", "comments: [詰将棋とチェスのプロブレムです]"),
        ];
        for (name, text) in cases {
            let text = format!("---\n{text}\n");
            let bytes = encoding_rs::Encoding::for_label(name.as_bytes()).unwrap().encode(&text).0;
            let warning = format!("2: this text is not UTF-8, and is read as {name}, which is a guess");
            assert_eq!(decoded(&bytes, None), (text.clone(), vec![warning]));
            assert_eq!(decoded(&bytes, Some(name)), (text.clone(), vec![]));
        }
    }

    #[test]
    fn a_named_encoding_yields_to_a_mark_and_is_otherwise_obeyed() {
        let unmarked: Vec<u8> = "Jörg".encode_utf16().flat_map(u16::to_be_bytes).collect();
        let cases: [(&[u8], _, _, _); 4] = [
            ("\u{FEFF}Jörg".as_bytes(), Some("koi8-r"), "Jörg\n", ""),
            (&unmarked, None, "Jörg\n", ""),
            (
                "Jörg".as_bytes(),
                Some("latin-1"),
                "JÃ¶rg\n",
                "1: this file is read as windows-1252, but looks",
            ),
            (b"a\nJ\xF6rg", Some("utf-8"), "a\n", "2: the bytes here are not UTF-8"),
        ];
        for (bytes, named, text, finding) in cases {
            let (read, findings) = decoded(bytes, named);
            assert_eq!((read.as_str(), findings.len()), (text, usize::from(!finding.is_empty())));
            assert!(findings.concat().starts_with(finding), "{findings:?}");
        }
    }

    #[test]
    fn an_endless_line_ends_at_the_limit() {
        let mut options = ReadOptions::default();
        options.base.limits.value_size = 1000;
        let mut lines = Lines::new(Box::new(io::repeat(b'a')), options);
        assert_eq!(lines.next().unwrap().unwrap_err().findings()[0].code(), "limit");
        assert!(lines.next().is_none());
    }
}
