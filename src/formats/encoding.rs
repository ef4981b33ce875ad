//! Turns the bytes of a text file into UTF-8: by its mark, by the user's word, or by a guess.

use std::fmt;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::codec::{Input, ReadOptions};
use crate::{Error, Finding};

/// How much of an input a guess is made from.
pub(super) const SAMPLE_SIZE: usize = 64 << 10;

/// The encoding that a byte-order mark, the zero bytes of UTF-16, or else the user names.
fn stated(head: &[u8], named: Option<crate::Encoding>) -> Option<&'static Encoding> {
    let unmarked = || match head {
        [1..=0x7F, 0, 1..=0xFF, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7F, 0, 1..=0xFF, ..] => Some(UTF_16BE),
        _ => Encoding::for_label(named?.name().as_bytes()),
    };
    Encoding::for_bom(head).map(|(encoding, _)| encoding).or_else(unmarked)
}

/// The start of an input as text, for telling its format.
pub(super) fn decode_head(head: &[u8], named: Option<crate::Encoding>) -> String {
    let stated = stated(head, named);
    // A letter is known by its words, which may be in a code page.
    let is_legacy =
        || !head.contains(&0) && str::from_utf8(head).is_err_and(|fault| fault.error_len().is_some());
    let guessed = (stated.is_none() && is_legacy()).then(|| CodePage::guess(head).decode(head)).flatten();
    guessed.unwrap_or_else(|| stated.unwrap_or(UTF_8).decode(head).0.into_owned())
}

/// The next `SAMPLE_SIZE` bytes, which `input` will still give.
pub(super) fn look_ahead(input: &mut BufReader<Input<'_>>) -> io::Result<Vec<u8>> {
    let mut ahead = Vec::new();
    input.by_ref().take(SAMPLE_SIZE as u64).read_to_end(&mut ahead)?;
    replace(input, |rest| Box::new(Cursor::new(ahead.clone()).chain(rest)));
    Ok(ahead)
}

fn replace<'a>(input: &mut BufReader<Input<'a>>, wrap: impl FnOnce(BufReader<Input<'a>>) -> Input<'a>) {
    let rest = std::mem::replace(input, BufReader::with_capacity(0, Box::new(io::empty())));
    *input = BufReader::new(wrap(rest));
}

/// Makes `input` give UTF-8, if its start or the options say what it is in.
pub(super) fn transcode(input: &mut BufReader<Input<'_>>, options: &ReadOptions) -> io::Result<()> {
    let head = look_ahead(input)?;
    let Some(encoding) = stated(&head, options.base.encoding) else { return Ok(()) };
    if encoding == UTF_8 && options.base.encoding.is_none() {
        return Ok(());
    }
    let is_utf8 = std::str::from_utf8(&head)
        .map_or_else(|cut| cut.error_len().is_none() && head.len() == SAMPLE_SIZE, |_| true);
    if encoding != UTF_8 && encoding.is_ascii_compatible() && is_utf8 && !head.is_ascii() {
        let message = format!("this file is read as {}, but looks like UTF-8", encoding.name());
        options.note(options.place(Finding::warning("encoding", message), 1, 1));
    }
    let decoder = Some(encoding.new_decoder_with_bom_removal());
    replace(input, |input| Box::new(Transcoded { input, encoding, decoder, is_damaged: false }));
    Ok(())
}

/// The code page of the lines that are not UTF-8, in a file that does not name its encoding.
#[derive(Clone, Copy)]
pub(super) struct CodePage(&'static Encoding);

impl CodePage {
    /// The likeliest one for the lines of `sample`.
    pub fn guess(sample: &[u8]) -> Self {
        // The signs of chess notation and of typography, which tell nothing of a language. A
        // detector would take them for letters.
        const SIGNS: &str = "×‡†½±°§«»‘’“”„–—…•·÷\u{A0}";
        let (mut detector, mut has_letters) = (EncodingDetector::new(Iso2022JpDetection::Deny), false);
        let lines = sample.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        for line in lines.filter(|line| str::from_utf8(line).is_err()) {
            let is_mixed = is_mostly_utf8(line);
            let words = line.split_inclusive(u8::is_ascii_whitespace);
            for word in words.filter(|word| !is_mixed || word.is_ascii() || str::from_utf8(word).is_err()) {
                detector.feed(word, false);
                let western = WINDOWS_1252.decode_without_bom_handling(word).0;
                has_letters |= western.chars().any(|c| !c.is_ascii() && !SIGNS.contains(c));
            }
        }
        Self(if has_letters { detector.guess(None, Utf8Detection::Deny) } else { WINDOWS_1252 })
    }

    /// A line that is not UTF-8, or `None` if it is not in this code page either.
    pub fn decode(self, line: &[u8]) -> Option<String> {
        let decode = |bytes| self.0.decode_without_bom_handling_and_without_replacement(bytes);
        if !self.0.is_single_byte() || !is_mostly_utf8(line) {
            return decode(line).map(Into::into);
        }
        line.utf8_chunks().map(|chunk| Some(chunk.valid().to_owned() + &decode(chunk.invalid())?)).collect()
    }

    pub fn warning(self) -> Finding {
        Finding::warning(
            "encoding",
            format!("this text is not UTF-8, and is read as {}, which is a guess", self.0.name()),
        )
        .with_help("if its letters look wrong, name the encoding with --encoding")
    }

    pub fn misfit(self) -> Finding {
        Finding::error("syntax", format!("this line is neither UTF-8 nor {}", self.0.name()))
            .with_help("name the encoding with --encoding")
    }
}

/// Whether a line is UTF-8 with a few bytes pasted in from elsewhere.
fn is_mostly_utf8(line: &[u8]) -> bool {
    let (mut wide, mut stray) = (0, 0);
    for chunk in line.utf8_chunks() {
        wide += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        stray += chunk.invalid().len();
    }
    wide >= stray
}

/// A fault of the content, which can only leave a [`Read`] as an I/O error.
#[derive(Debug)]
struct Damaged(&'static Encoding);

impl fmt::Display for Damaged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the bytes here are not {}: the file is in another encoding, or damaged", self.0.name())
    }
}

impl std::error::Error for Damaged {}

/// Makes a finding of `error` if it came from transcoding, and not from the input itself.
pub(super) fn report_damage(error: Error, place: impl FnOnce(Finding) -> Finding) -> Error {
    match &error {
        Error::Io(cause) if cause.get_ref().is_some_and(|cause| cause.is::<Damaged>()) => {
            place(Finding::error("syntax", cause.to_string())).into()
        }
        _ => error,
    }
}

/// Text in any encoding, read as UTF-8.
struct Transcoded<R> {
    input: R,
    encoding: &'static Encoding,
    decoder: Option<Decoder>,
    is_damaged: bool,
}

/// The decoder needs room for a whole character, which a [`BufReader`] gives it.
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
        match self.is_damaged {
            true => Err(io::Error::new(io::ErrorKind::InvalidData, Damaged(self.encoding))),
            false => Ok(0),
        }
    }
}
