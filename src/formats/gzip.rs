//! Unpacks an input if it is gzipped, as a stream.

use std::io::{self, Cursor, Read};
use std::{error, fmt};

use flate2::read::MultiGzDecoder;
use xsdkit_runtime::diagnostics::limit_reached;

use super::codec::Input;
use crate::{Finding, Limits};

const MAGIC: [u8; 3] = [0x1F, 0x8B, 8];
/// Collections shrink to a tenth or a fiftieth, and a bomb to a thousandth.
const MOST_RATIO: u64 = 256;

/// What is wrong with the packing, as opposed to a failure of the input itself.
#[derive(Debug)]
struct Refusal(Finding);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.message())
    }
}

impl error::Error for Refusal {}

/// The finding that `error` stands for, if it came from unpacking.
pub(crate) fn finding(error: &io::Error) -> Option<Finding> {
    Some(error.get_ref()?.downcast_ref::<Refusal>()?.0.clone())
}

pub(super) struct Unpacked<'a> {
    state: State<'a>,
    /// The limit `entity_expansion`: how many bytes may come out beyond the ratio.
    allowance: usize,
    unpacked: u64,
}

enum State<'a> {
    Unseen(Input<'a>),
    Plain(Input<'a>),
    Packed(Box<MultiGzDecoder<Counted<'a>>>),
    Refused(Finding),
}

struct Counted<'a> {
    input: Input<'a>,
    count: u64,
    has_failed: bool,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.input.read(buffer);
        self.has_failed = read.is_err();
        read.inspect(|size| self.count += *size as u64)
    }
}

impl<'a> Unpacked<'a> {
    pub fn new(input: Input<'a>, limits: &Limits) -> Self {
        Self { state: State::Unseen(input), allowance: limits.entity_expansion, unpacked: 0 }
    }
}

impl Read for Unpacked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.state = match &mut self.state {
            State::Plain(input) => return input.read(buffer),
            State::Refused(finding) => {
                return Err(io::Error::new(io::ErrorKind::InvalidData, Refusal(finding.clone())));
            }
            State::Unseen(input) => {
                let mut start = Vec::new();
                input.take(MAGIC.len() as u64).read_to_end(&mut start)?;
                let is_packed = start == MAGIC;
                let input =
                    Box::new(Cursor::new(start).chain(std::mem::replace(input, Box::new(io::empty()))));
                match is_packed {
                    true => State::Packed(Box::new(MultiGzDecoder::new(Counted {
                        input,
                        count: 0,
                        has_failed: false,
                    }))),
                    false => State::Plain(input),
                }
            }
            State::Packed(decoder) => State::Refused(match decoder.read(buffer) {
                Err(error) if decoder.get_ref().has_failed => return Err(error),
                Err(error) => {
                    Finding::error("syntax", format!("this gzip file is damaged or cut off: {error}"))
                }
                // Each layer would multiply the ratio.
                Ok(size) if self.unpacked == 0 && buffer[..size].starts_with(&MAGIC[..size.clamp(1, 3)]) => {
                    Finding::error("unsupported", "this file is gzipped twice").with_help("unpack it once")
                }
                Ok(size) => {
                    self.unpacked += size as u64;
                    let usual = decoder.get_ref().count.saturating_mul(MOST_RATIO);
                    if self.unpacked.saturating_sub(usual) <= self.allowance as u64 {
                        return Ok(size);
                    }
                    limit_reached(
                        "the growth of this file as it is unpacked",
                        "entity_expansion",
                        self.allowance,
                    )
                }
            }),
        };
        self.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::Compression;
    use flate2::write::GzEncoder;

    use crate::Options;
    use crate::formats::{Format, Reader};

    fn packed(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    /// The number of problems, and the codes of the findings.
    fn outcome(reader: Reader<'_>) -> (usize, Vec<&'static str>) {
        let entries: Vec<_> = reader.map(Result::unwrap).collect();
        let codes = entries.iter().flat_map(|entry| &entry.findings).map(|finding| finding.code());
        (entries.iter().filter(|entry| entry.problem.is_some()).count(), codes.collect())
    }

    #[test]
    fn any_format_may_be_gzipped_in_one_piece_or_several() {
        let line = b"{\"id\":1,\"algebraic\":{\"white\":[\"Kb3\"]}}\n";
        let xml = include_bytes!("../../examples/two-mover.xml");
        for (bytes, count) in [([packed(line), packed(line)].concat(), 2), (packed(xml), 1)] {
            let reader = Reader::new(&bytes[..], Options::default()).unwrap();
            let named = Reader::with_format(&bytes[..], reader.format(), Options::default());
            assert_eq!([outcome(reader), outcome(named)], [(count, vec![]), (count, vec![])]);
        }
    }

    #[test]
    fn damage_and_bombs_end_with_a_finding() {
        let whole = packed(b"8/8/8/8/8/8/8/K6k\n");
        let mut altered = whole.clone();
        altered[whole.len() - 6] ^= 1;
        let cases = [
            (whole[..whole.len() - 4].to_vec(), "syntax"),
            (altered, "syntax"),
            (packed(&whole), "unsupported"),
            (packed(&[[b' '; 4095].as_slice(), b"\n"].concat().repeat(256)), "limit"),
        ];
        for (bytes, code) in cases {
            let mut options = Options::default();
            options.limits.entity_expansion = 1000;
            assert_eq!(outcome(Reader::with_format(&bytes[..], Format::Fen, options)).1, [code]);
        }
    }
}
