//! Turns bytes into text that holds only XML's characters, with every line ending made a line feed.

use std::io::{self, Read};

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::chars::is_xml_char;
use super::syntax;
use crate::Finding;
use crate::finding::quoted;

const FIRST_READ: usize = 1024;
const LARGEST_READ: usize = 64 << 10;

/// encoding_rs follows the web, where these labels mean Windows-1252. XML means what they say.
const LATIN_1: [&str; 11] = [
    "iso-8859-1",
    "iso_8859-1",
    "iso8859-1",
    "iso88591",
    "iso-ir-100",
    "latin1",
    "latin-1",
    "l1",
    "csisolatin1",
    "cp819",
    "ibm819",
];
const ASCII: [&str; 3] = ["us-ascii", "ascii", "ansi_x3.4-1968"];

enum Charset {
    Latin1,
    Ascii,
    Other(encoding_rs::Decoder),
}

#[derive(Default)]
pub(super) struct Decoder {
    charset: Option<Charset>,
    /// For an input that names no encoding.
    assumed: Option<&'static Encoding>,
    bytes: Vec<u8>,
    after_cr: bool,
    pub xml_1_1: bool,
    /// No more text will come.
    pub ended: bool,
    /// Why the text ends before the input does.
    pub fault: Option<Finding>,
    /// That the declaration names another encoding than the first bytes show.
    pub warning: Option<Finding>,
}

impl Decoder {
    pub fn new(assumed: Option<crate::Encoding>) -> Self {
        Self { assumed: assumed.map(|encoding| encoding.0), ..Self::default() }
    }

    /// Reads once, and appends what it decodes to `out`.
    pub fn read(&mut self, input: &mut dyn Read, out: &mut String) -> io::Result<()> {
        let start = out.len();
        let outcome = if self.charset.is_none() {
            input.take(FIRST_READ as u64).read_to_end(&mut self.bytes)?;
            self.ended = self.bytes.len() < FIRST_READ;
            self.detect().and_then(|mark| self.decode(mark..self.bytes.len(), out))
        } else {
            self.bytes.resize((self.bytes.len() * 4).min(LARGEST_READ), 0);
            let count = loop {
                match input.read(&mut self.bytes) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    other => break other?,
                }
            };
            self.ended = count == 0;
            self.decode(0..count, out)
        };
        if let Err(fault) = self.clean(out, start).and(outcome) {
            self.ended = true;
            self.fault = Some(fault);
        }
        Ok(())
    }

    /// Chooses the character set, and returns the length of the byte-order mark.
    fn detect(&mut self) -> Result<usize, Finding> {
        if let [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] | [b'<', 0, 0, 0, ..] | [0, 0, 0, b'<', ..] =
            self.bytes[..]
        {
            return Err(
                syntax("the file is in UTF-32, which is not read").with_help("save the file as UTF-8")
            );
        }
        let marked = Encoding::for_bom(&self.bytes).or(match self.bytes[..] {
            [b'<', 0, _, 0, ..] => Some((UTF_16LE, 0)),
            [0, b'<', 0, _, ..] => Some((UTF_16BE, 0)),
            _ => None,
        });
        let (encoding, mark) = marked.unwrap_or((self.assumed.unwrap_or(UTF_8), 0));
        let head = encoding.decode_without_bom_handling(&self.bytes[mark..]).0;
        self.xml_1_1 = declared(&head, "version") == Some("1.1");
        let label = declared(&head, "encoding");
        self.warning = label.filter(|_| marked.is_some()).and_then(|label| contradiction(encoding, label));
        self.charset = Some(match label.filter(|_| marked.is_none()) {
            Some(label) => charset_called(label)?,
            None => Charset::Other(encoding.new_decoder_without_bom_handling()),
        });
        Ok(mark)
    }

    fn decode(&mut self, range: std::ops::Range<usize>, out: &mut String) -> Result<(), Finding> {
        let mut bytes = &self.bytes[range];
        let name = match &mut self.charset {
            None => return Ok(()),
            Some(Charset::Latin1) => {
                out.push_str(&encoding_rs::mem::decode_latin1(bytes));
                return Ok(());
            }
            Some(Charset::Ascii) => {
                out.extend(bytes.iter().take_while(|byte| byte.is_ascii()).map(|&byte| char::from(byte)));
                if bytes.is_ascii() {
                    return Ok(());
                }
                "US-ASCII"
            }
            Some(Charset::Other(decoder)) => loop {
                // The decoder touches all the spare capacity of its output, so it gets a small one.
                let mut text = String::with_capacity(bytes.len() + 16);
                let (result, read) =
                    decoder.decode_to_string_without_replacement(bytes, &mut text, self.ended);
                out.push_str(&text);
                bytes = &bytes[read..];
                match result {
                    DecoderResult::InputEmpty => return Ok(()),
                    DecoderResult::OutputFull => {}
                    DecoderResult::Malformed(..) => break decoder.encoding().name(),
                }
            },
        };
        Err(syntax(format!("the bytes here are not {name}")).with_help(
            "save the file as UTF-8, or name its encoding, as in <?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>",
        ))
    }

    /// Normalises the line endings of `out[start..]`, and cuts it at a character that XML forbids.
    fn clean(&mut self, out: &mut String, start: usize) -> Result<(), Finding> {
        // 0xEF starts U+FFFE and U+FFFF. Folding without a branch lets the compiler vectorise.
        let unusual = |byte: u8| ((byte < b' ') & (byte != b'\n') & (byte != b'\t')) | (byte == 0xEF);
        let plain = |chunk: &[u8]| !chunk.iter().fold(false, |any, &byte| any | unusual(byte));
        if !self.xml_1_1 && !self.after_cr && out.as_bytes()[start..].chunks(256).all(plain) {
            return Ok(());
        }
        for c in out.split_off(start).chars() {
            let after_cr = std::mem::replace(&mut self.after_cr, c == '\r');
            let line_feed = c == '\n' || (self.xml_1_1 && c == '\u{85}');
            if line_feed && after_cr {
                continue;
            } else if line_feed || c == '\r' || (self.xml_1_1 && c == '\u{2028}') {
                out.push('\n');
            } else if is_xml_char(c) && !(self.xml_1_1 && matches!(c, '\u{7F}'..='\u{9F}')) {
                out.push(c);
            } else {
                return Err(syntax(format!("XML cannot hold the character U+{:04X}", u32::from(c))));
            }
        }
        Ok(())
    }
}

/// A value of the XML declaration, read loosely. Its syntax is checked once it is decoded.
fn declared<'a>(head: &'a str, name: &str) -> Option<&'a str> {
    let declaration =
        head.strip_prefix("<?xml")?.strip_prefix([' ', '\t', '\r', '\n'])?.split("?>").next()?;
    declaration.split_once(name)?.1.split(['"', '\'']).nth(1)
}

fn contradiction(actual: &'static Encoding, label: &str) -> Option<Finding> {
    // These labels leave the byte order to the mark.
    let is_any_utf_16 =
        ["utf-16", "unicode", "ucs-2", "iso-10646-ucs-2"].iter().any(|l| l.eq_ignore_ascii_case(label));
    let agrees = match is_any_utf_16 {
        true => actual != UTF_8,
        false => Encoding::for_label(label.as_bytes()) == Some(actual),
    };
    let (name, declared) = (actual.name(), if actual == UTF_8 { "UTF-8" } else { "UTF-16" });
    (!agrees).then(|| {
        let message =
            format!("the declaration says {}, but the file starts as {name}, and is read so", quoted(label));
        Finding::warning("encoding-mismatch", message).with_help(format!("declare encoding=\"{declared}\""))
    })
}

fn charset_called(label: &str) -> Result<Charset, Finding> {
    let among = |labels: &[&str]| labels.iter().any(|known| known.eq_ignore_ascii_case(label));
    match Encoding::for_label_no_replacement(label.as_bytes()) {
        _ if among(&LATIN_1) => Ok(Charset::Latin1),
        _ if among(&ASCII) => Ok(Charset::Ascii),
        Some(encoding) if encoding == UTF_16LE || encoding == UTF_16BE => {
            Err(syntax("the declaration says UTF-16, but the file is not saved so")
                .with_help("declare encoding=\"UTF-8\""))
        }
        Some(encoding) => Ok(Charset::Other(encoding.new_decoder_without_bom_handling())),
        None => Err(syntax(format!("the encoding {} is not known", quoted(label)))
            .with_help("save the file as UTF-8")),
    }
}
