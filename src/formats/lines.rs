//! The lines of a text file, however it was saved.

use std::fmt;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, WINDOWS_1252};
use xsdkit_runtime::Options;
use xsdkit_runtime::diagnostics::{SourceText, limit_reached};

use super::codec::Input;
use crate::{Error, Finding};

/// Reads lines that end with LF, CRLF or CR, in UTF-8, in UTF-16 with a byte-order mark, or
/// else in Windows-1252.
pub(super) struct Lines<'a> {
    input: BufReader<Input<'a>>,
    options: Options,
    number: u64,
    after_cr: bool,
    ended: bool,
}

/// A line without its ending, and its number from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub number: u64,
    pub text: String,
}

impl<'a> Lines<'a> {
    pub fn new(input: Input<'a>, options: Options) -> Self {
        Self { input: BufReader::new(input), options, number: 0, after_cr: false, ended: false }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// `text`, which starts at the line `first`, ready to place findings.
    pub fn source(&self, first: u64, text: String) -> SourceText {
        SourceText::new(self.options.file.as_deref(), text, first, 1)
    }

    /// Refuses a record of `size` bytes, begun at the line `first`, if it is past the limit.
    pub fn admit_record(&self, first: u64, size: usize) -> Result<(), Finding> {
        let limit = self.options.limits.record_size;
        match size > limit {
            true => Err(self.at_line(first, limit_reached("the size of this problem", "record_size", limit))),
            false => Ok(()),
        }
    }

    fn at_line(&self, number: u64, finding: Finding) -> Finding {
        let finding = finding.at_line(number, 1);
        match &self.options.file {
            Some(file) => finding.in_file(file),
            None => finding,
        }
    }

    fn read_line(&mut self) -> Result<Option<Line>, Error> {
        if self.number == 0 {
            transcode_utf16(&mut self.input)?;
        }
        self.number += 1;
        let mut bytes = Vec::new();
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
            let limit = self.options.limits.value_size;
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
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.extend([chunk.valid(), &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]);
        }
        Ok(Some(Line { number: self.number, text }))
    }
}

/// Ends after the first error.
impl Iterator for Lines<'_> {
    type Item = Result<Line, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = if self.ended { None } else { self.read_line().transpose() };
        self.ended = !matches!(line, Some(Ok(_)));
        line.map(|line| {
            line.map_err(|error| report_damage(error, |finding| self.at_line(self.number.max(1), finding)))
        })
    }
}

/// Makes `input` give UTF-8, if it starts with the byte-order mark of UTF-16.
pub(super) fn transcode_utf16(input: &mut BufReader<Input<'_>>) -> io::Result<()> {
    let mut mark = Vec::new();
    input.by_ref().take(2).read_to_end(&mut mark)?;
    let rest = std::mem::replace(input, BufReader::with_capacity(0, Box::new(io::empty())));
    *input = BufReader::new(match Encoding::for_bom(&mark) {
        Some((encoding, _)) => Box::new(Transcoded {
            input: rest,
            is_damaged: false,
            decoder: Some(encoding.new_decoder_without_bom_handling()),
        }),
        None => Box::new(Cursor::new(mark).chain(rest)),
    });
    Ok(())
}

/// The start of an input as text, for telling its format.
pub(super) fn decode_head(head: &[u8]) -> String {
    UTF_8.decode(head).0.into_owned()
}

/// A fault of the content, which can only leave a [`Read`] as an I/O error.
#[derive(Debug)]
struct DamagedUtf16;

impl fmt::Display for DamagedUtf16 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the file starts as UTF-16, but is damaged or cut off")
    }
}

impl std::error::Error for DamagedUtf16 {}

/// Makes a finding of `error` if it came from transcoding, and not from the input itself.
pub(super) fn report_damage(error: Error, place: impl FnOnce(Finding) -> Finding) -> Error {
    match &error {
        Error::Io(cause) if cause.get_ref().is_some_and(|cause| cause.is::<DamagedUtf16>()) => {
            place(Finding::error("syntax", DamagedUtf16.to_string())).into()
        }
        _ => error,
    }
}

/// UTF-16 read as UTF-8.
struct Transcoded<R> {
    input: R,
    decoder: Option<Decoder>,
    is_damaged: bool,
}

impl<R: BufRead> Read for Transcoded<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let bytes = self.input.fill_buf()?;
            let last = bytes.is_empty();
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(bytes, out, last);
            if let DecoderResult::Malformed(..) = result {
                (self.decoder, self.is_damaged) = (None, true);
            }
            self.input.consume(read);
            if last {
                self.decoder = None;
            }
            if written > 0 {
                return Ok(written);
            }
        }
        if self.is_damaged { Err(io::Error::new(io::ErrorKind::InvalidData, DamagedUtf16)) } else { Ok(0) }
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
                Lines::new(Box::new(bytes), Options::default()).map(|line| line.unwrap().text).collect();
            assert_eq!(lines, ["Jörg", "", "b"]);
        }
    }

    #[test]
    fn a_stray_byte_spoils_nothing_else() {
        let bytes = b"\xEF\xBB\xBFJ\xC3\xB6rg M\xFCller\n\xFF\xFEab";
        let lines: Vec<_> =
            Lines::new(Box::new(&bytes[..]), Options::default()).map(|line| line.unwrap().text).collect();
        assert_eq!(lines, ["Jörg Müller", "ÿþab"]);
    }

    #[test]
    fn an_endless_line_ends_at_the_limit() {
        let mut options = Options::default();
        options.limits.value_size = 1000;
        let mut lines = Lines::new(Box::new(io::repeat(b'a')), options);
        assert_eq!(lines.next().unwrap().unwrap_err().findings()[0].code(), "limit");
        assert!(lines.next().is_none());
    }
}
