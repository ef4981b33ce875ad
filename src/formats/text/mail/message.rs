//! The plain text of one message, out of its parts, transfer encodings and character sets.

use encoding_rs::Encoding;
use mailparse::body::Body;
use mailparse::{DispositionType, MailParseError, ParsedMail, parse_mail};
use xsdkit_runtime::diagnostics::quoted;

use crate::Finding;
use crate::formats::codec::ReadOptions;
use crate::formats::encoding::CodePage;

/// How deep messages may be forwarded as attachments.
const DEEPEST: usize = 8;

#[derive(Default)]
pub(super) struct Message {
    /// The sender, the subject, and the parts that are plain text.
    pub text: String,
    /// For each line of the text, the line of the file in which it starts.
    pub lines: Vec<u64>,
    pub warnings: Vec<Finding>,
}

impl Message {
    /// `bytes` start at `line` of the file.
    pub fn decode(bytes: &[u8], line: u64, options: &ReadOptions) -> Result<Self, Finding> {
        let line_ends = memchr::memchr_iter(b'\n', bytes).collect();
        let mut decoder = Decoder { bytes, line, line_ends, options, message: Self::default() };
        decoder.add_message(bytes, 0)?;
        Ok(decoder.message)
    }
}

struct Decoder<'a> {
    bytes: &'a [u8],
    line: u64,
    line_ends: Vec<usize>,
    options: &'a ReadOptions,
    message: Message,
}

impl Decoder<'_> {
    /// The line in which `part`, a slice of the message, starts.
    fn line_of(&self, part: &[u8]) -> u64 {
        let offset = part.as_ptr().addr().saturating_sub(self.bytes.as_ptr().addr());
        self.line + self.line_ends.partition_point(|end| *end < offset) as u64
    }

    fn warn(&mut self, warning: Finding, part: &[u8]) {
        if self.message.warnings.len() < self.options.base.limits.findings {
            self.message.warnings.push(self.options.place(warning, self.line_of(part), 1));
        }
    }

    fn damaged(&self, error: &MailParseError, part: &[u8]) -> Finding {
        let finding = Finding::error("syntax", format!("this mail is damaged or cut off: {error}"));
        self.options.place(finding, self.line_of(part), 1)
    }

    fn add_line(&mut self, text: &str, line: u64) {
        self.message.text.extend([&text.trim_end_matches('\r').replace(['\r', '\n'], " "), "\n"]);
        self.message.lines.push(line);
    }

    fn add_message(&mut self, bytes: &[u8], depth: usize) -> Result<(), Finding> {
        let mail = parse_mail(bytes).map_err(|error| self.damaged(&error, bytes))?;
        for header in &mail.headers {
            let name = header.get_key_ref();
            if name.eq_ignore_ascii_case("from") || name.eq_ignore_ascii_case("subject") {
                self.add_line(&format!("{name}: {}", header.get_value()), self.line_of(header.get_key_raw()));
            }
        }
        self.add_part(&mail, depth)
    }

    fn add_part(&mut self, part: &ParsedMail<'_>, depth: usize) -> Result<(), Finding> {
        let (kind, disposition) = (part.ctype.mimetype.as_str(), part.get_content_disposition());
        let name = disposition.params.get("filename").or(part.ctype.params.get("name"));
        // A file of another format may be labelled as plain text.
        let is_prose = name.is_none_or(|name| name.to_ascii_lowercase().ends_with(".txt"));
        match (kind, part.get_body_encoded()) {
            ("multipart/alternative", _)
                if let Some(plain) = part.subparts.iter().find(|it| has_plain_text(it)) =>
            {
                self.add_part(plain, depth)
            }
            _ if !part.subparts.is_empty() => {
                part.subparts.iter().try_for_each(|it| self.add_part(it, depth))
            }
            ("message/rfc822", Body::SevenBit(body) | Body::EightBit(body)) if depth < DEEPEST => {
                self.add_message(body.get_raw(), depth + 1)
            }
            ("text/plain", _) if is_prose => self.add_text(part),
            _ => {
                let is_body = kind == "text/html" && disposition.disposition == DispositionType::Inline;
                let what = name.map_or(format!("a part of the type {}", quoted(kind)), |name| {
                    format!("the attachment {}", quoted(name))
                });
                let help = if is_body {
                    "save the mail as plain text"
                } else {
                    "if it holds problems, save it as a file"
                };
                self.warn(
                    Finding::warning("dropped", format!("{what} is not read")).with_help(help),
                    part.raw_bytes,
                );
                Ok(())
            }
        }
    }

    fn add_text(&mut self, part: &ParsedMail<'_>) -> Result<(), Finding> {
        let bytes = part.get_body_raw().map_err(|error| self.damaged(&error, part.raw_bytes))?;
        let starts = line_starts(&part.get_body_encoded(), &bytes);
        let text = self.characters(bytes, part);
        self.add_line("", self.line_of(part.raw_bytes));
        for (index, line) in text.lines().enumerate() {
            let start = starts.get(index).or(starts.last()).unwrap_or(&part.raw_bytes);
            self.add_line(line, self.line_of(start));
        }
        self.add_line("", self.line_of(part.raw_bytes));
        Ok(())
    }

    /// Decodes by the user's word, as UTF-8, by the part's label, or else by a guess. Labels are often wrong.
    fn characters(&mut self, bytes: Vec<u8>, part: &ParsedMail<'_>) -> String {
        let labelled = |label: &str| Encoding::for_label(label.as_bytes());
        if let Some(named) = self.options.base.encoding.and_then(|named| labelled(named.name())) {
            return named.decode(&bytes).0.into_owned();
        }
        let label =
            labelled(&part.ctype.charset).filter(|_| !part.ctype.charset.eq_ignore_ascii_case("us-ascii"));
        let label = Encoding::for_bom(&bytes).map(|(marked, _)| marked).or(label);
        let utf8 = str::from_utf8(&bytes).ok().filter(|_| label.is_none_or(Encoding::is_ascii_compatible));
        let stated = || label.map(|label| label.decode(&bytes)).filter(|(.., has_errors)| !has_errors);
        if let Some(text) = utf8.map(str::to_owned).or_else(|| Some(stated()?.0.into_owned())) {
            return text;
        }
        let guess = CodePage::guess(&bytes);
        self.warn(guess.warning(), part.raw_bytes);
        guess.decode(&bytes).unwrap_or_else(|| String::from_utf8_lossy(&bytes).into_owned())
    }
}

fn has_plain_text(part: &ParsedMail<'_>) -> bool {
    part.parts().any(|part| part.ctype.mimetype == "text/plain")
}

/// For each line of `decoded`, the line of `body` in which it starts.
fn line_starts<'a>(body: &Body<'a>, decoded: &[u8]) -> Vec<&'a [u8]> {
    let lines = |raw: &'a [u8]| raw.split(|byte| *byte == b'\n');
    match body {
        Body::SevenBit(body) | Body::EightBit(body) => lines(body.get_raw()).collect(),
        Body::Binary(body) => lines(body.get_raw()).collect(),
        Body::QuotedPrintable(body) => {
            let (mut starts, mut goes_on) = (Vec::new(), false);
            for line in lines(body.get_raw()) {
                let breaks = line.windows(3).filter(|code| code.eq_ignore_ascii_case(b"=0A")).count();
                starts.extend(std::iter::repeat_n(line, breaks + usize::from(!goes_on)));
                goes_on = line.trim_ascii_end().ends_with(b"=");
            }
            starts
        }
        Body::Base64(body) => {
            let ends = memchr::memchr_iter(b'\n', decoded).map(|end| end + 1);
            let mut offsets = std::iter::once(0).chain(ends).peekable();
            let (mut starts, mut digits) = (Vec::new(), 0);
            for line in lines(body.get_raw()) {
                digits += line.trim_ascii().len();
                while offsets.next_if(|offset| offset * 4 / 3 < digits).is_some() {
                    starts.push(line);
                }
            }
            starts
        }
    }
}
