//! Reads problems from an input of any format.

use std::fmt;
use std::io::{self, Cursor, Read};
use std::path::Path;

use xsdkit_runtime::diagnostics::{SourceText, open_file};

use super::codec::{Entries, Input, ReadOptions};
use super::encoding::decode_head;
use super::{Entry, Format, gzip, popeye, verdicts};
use crate::model::Problem;
use crate::{Error, Finding, Options, play};

/// How much of an input decides its format.
const HEAD_SIZE: u64 = 64 << 10;

/// The problems of a file in any format, one at a time and in flat memory.
///
/// A bad problem is an `Err`, and those after it still come. Warnings are left out: use
/// [`Reader`] to see them, and to place later findings in the file.
///
/// # Errors
/// If the file cannot be opened, or is in no known format.
pub fn open(
    path: impl AsRef<Path>,
) -> Result<impl Iterator<Item = Result<Problem, Error>> + Send + 'static, Error> {
    Ok(Reader::open(path)?.filter_map(|entry| match entry {
        Err(error) => Some(Err(error.into())),
        Ok(entry) if entry.findings.iter().any(Finding::is_error) => Some(Err(entry.findings.into())),
        Ok(entry) => entry.problem.map(Ok),
    }))
}

/// An input whose start has been looked at.
pub(crate) struct Peeked<'a> {
    /// The start, decoded.
    pub head: String,
    /// All of it, from the start.
    pub input: Input<'a>,
    pub options: Options,
}

impl<'a> Peeked<'a> {
    pub fn new(input: impl Read + Send + 'a, options: Options) -> io::Result<Self> {
        let mut input = gzip::Unpacked::new(Box::new(input), &options.limits);
        let mut head = Vec::with_capacity(HEAD_SIZE as usize);
        match input.by_ref().take(HEAD_SIZE).read_to_end(&mut head) {
            // The fault comes again when the reader gets there.
            Err(error) if gzip::finding(&error).is_some() && !head.is_empty() => {}
            read => drop(read?),
        }
        // The files inside an archive must not decide its format.
        let is_tar = head.get(257..262) == Some(b"ustar");
        Ok(Self {
            head: decode_head(if is_tar { &head[..262] } else { &head }, options.encoding),
            input: Box::new(Cursor::new(head).chain(input)),
            options,
        })
    }

    pub fn format(&self) -> Result<Format, Finding> {
        Format::detect(&self.head).ok_or_else(|| {
            let text = SourceText::new(self.options.file.as_deref(), self.head.clone(), 1, 1);
            match self.head.find(|c: char| !c.is_whitespace()) {
                None => text.place(Finding::error("unknown-format", "the input is empty"), 0..0),
                Some(start) => {
                    let finding =
                        Finding::error("unknown-format", "this is in no format that problemkit reads");
                    text.place(
                        finding.with_help("name the format with --from to see what is wrong with it"),
                        start..self.head.len(),
                    )
                }
            }
        })
    }

    /// Whether this is a Popeye input, and `output` is Popeye's output.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command pairs files up"))]
    pub fn pairs_with(&self, output: &Self) -> bool {
        popeye::is_pair(&self.head, &output.head)
    }
}

/// Reads one record at a time, and goes on after a bad one.
///
/// ```
/// use problemkit::formats::Reader;
///
/// for entry in Reader::open("examples/two-mover.xml")? {
///     let entry = entry?;
///     entry.findings.iter().for_each(|finding| println!("{finding}"));
///     if let Some(problem) = &entry.problem {
///         for finding in problemkit::rules::check(problem).into_findings() {
///             println!("{}", entry.source.place(finding));
///         }
///     }
/// }
/// # Ok::<(), problemkit::Error>(())
/// ```
pub struct Reader<'a> {
    format: Format,
    /// Makes `entries` at the first call of `next`, until when the limits may change.
    start: Option<Start<'a>>,
    entries: Entries<'a>,
    options: ReadOptions,
    /// What to say if the input turns out to hold nothing.
    if_empty: Option<Finding>,
}

type Start<'a> = Box<dyn FnOnce(ReadOptions) -> Entries<'a> + Send + 'a>;

impl Reader<'static> {
    /// Opens a file, whose content decides its format.
    ///
    /// # Errors
    /// If the file cannot be opened, or is in no known format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (file, options) = open_file(path.as_ref())?;
        Self::new(file, options)
    }
}

impl<'a> Reader<'a> {
    /// Reads `input`, whose content decides its format. It may be gzipped, and needs no buffer of its own.
    ///
    /// # Errors
    /// If its start cannot be read, or is in no known format.
    pub fn new(input: impl Read + Send + 'a, options: Options) -> Result<Self, Error> {
        let peeked = Peeked::new(input, options)?;
        let format = peeked.format()?;
        Ok(Self::with_format(peeked.input, format, peeked.options))
    }

    /// Reads `input` as `format`.
    pub fn with_format(input: impl Read + Send + 'a, format: Format, options: Options) -> Self {
        let input = gzip::Unpacked::new(Box::new(input), &options.limits);
        Self::over(Box::new(move |options| (format.codec().read)(Box::new(input), options)), format, options)
    }

    /// Merges a Popeye input with the output that it gave. The input supplies what the output
    /// does not echo: options, castling and en passant rights, and the position under `NoBoard`.
    pub fn merging_popeye(
        input: impl Read + Send + 'a,
        input_options: Options,
        output: impl Read + Send + 'a,
        output_options: Options,
    ) -> Self {
        let start = move |options: ReadOptions| {
            popeye::read_pair(Box::new(input), options.with_base(input_options), Box::new(output), options)
        };
        Self::over(Box::new(start), Format::Popeye, output_options)
    }

    /// Replaces the default limits on a problem's moves, and on the replaying that reading some
    /// formats takes. Call it before reading.
    #[must_use]
    pub fn with_play_limits(mut self, limits: play::Limits) -> Self {
        self.options.play = limits;
        self
    }

    fn over(start: Start<'a>, format: Format, options: Options) -> Self {
        let options = ReadOptions::from(options);
        // Only these two can say that a collection is empty.
        let if_empty = (!matches!(format, Format::Xml | Format::Json)).then(|| {
            let message = format!("the input holds no problem in the format {format}");
            options.place(Finding::error("syntax", message), 1, 1)
        });
        Self { format, start: Some(start), entries: Box::new(std::iter::empty()), options, if_empty }
    }

    /// The format being read.
    pub fn format(&self) -> Format {
        self.format
    }
}

/// An `Err` is a failure of the input itself, and is the last item.
impl Iterator for Reader<'_> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(start) = self.start.take() {
            self.entries = start(self.options.clone());
        }
        let if_empty = self.if_empty.take();
        let entry = match self.entries.next() {
            None => if_empty.map(|finding| Entry::refused(vec![finding])),
            Some(Ok(entry)) if self.format == Format::Xml => Some(entry),
            Some(Ok(entry)) => {
                let is_imported = self.format != Format::Json;
                let mut entry =
                    entry.within(&self.options.play).validated(&self.options.base.limits, is_imported);
                entry.problem.iter_mut().for_each(|problem| verdicts::lift(problem, self.format));
                Some(entry)
            }
            Some(Err(error)) => {
                self.entries = Box::new(std::iter::empty());
                let Some(finding) = gzip::finding(&error) else { return Some(Err(error)) };
                self.options.note_stop();
                Some(Entry::outside_records(vec![
                    finding.in_optional_file(self.options.base.file.as_deref()),
                ]))
            }
        };
        let warnings = self.options.take_warnings();
        let mut entry =
            entry.or_else(|| (!warnings.is_empty()).then(|| Entry::outside_records(Vec::new())))?;
        entry.findings.splice(..0, warnings);
        entry.ends_reading |= entry.problem.is_none() && self.options.take_stop();
        Some(Ok(entry))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}
