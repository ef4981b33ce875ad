//! Reads problems from an input of any format.

use std::fmt;
use std::io::{self, Cursor, Read};
use std::path::Path;

use xsdkit_runtime::diagnostics::{SourceText, open_file};

use super::codec::{Entries, Input};
use super::lines::decode_head;
use super::{Entry, Format, popeye};
use crate::model::Problem;
use crate::{Error, Finding, Limits, Options};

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
    pub fn new(mut input: impl Read + Send + 'a, options: Options) -> io::Result<Self> {
        let mut head = Vec::with_capacity(HEAD_SIZE as usize);
        input.by_ref().take(HEAD_SIZE).read_to_end(&mut head)?;
        Ok(Self { head: decode_head(&head), input: Box::new(Cursor::new(head).chain(input)), options })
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
    entries: Entries<'a>,
    limits: Limits,
    /// What to say if the input turns out to hold nothing.
    if_empty: Option<Finding>,
}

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
    /// Reads `input`, whose content decides its format. It needs no buffer of its own.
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
        Self::over((format.codec().read)(Box::new(input), options.clone()), format, options)
    }

    /// Merges a Popeye input with the output that it gave. The input supplies what the output
    /// does not echo: options, castling and en passant rights, and the position under `NoBoard`.
    pub fn merging_popeye(
        input: impl Read + Send + 'a,
        input_options: Options,
        output: impl Read + Send + 'a,
        output_options: Options,
    ) -> Self {
        let entries =
            popeye::read_pair(Box::new(input), input_options, Box::new(output), output_options.clone());
        Self::over(entries, Format::Popeye, output_options)
    }

    fn over(entries: Entries<'a>, format: Format, options: Options) -> Self {
        // Only these two can say that a collection is empty.
        let if_empty = (!matches!(format, Format::Xml | Format::Json)).then(|| {
            let finding =
                Finding::error("syntax", format!("the input holds no problem in the format {format}"))
                    .at_line(1, 1);
            options.file.iter().fold(finding, Finding::in_file)
        });
        Self { format, entries, limits: options.limits, if_empty }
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
        let if_empty = self.if_empty.take();
        match self.entries.next() {
            None => if_empty.map(|finding| Ok(Entry::refused(vec![finding]))),
            Some(Ok(entry)) if self.format == Format::Xml => Some(Ok(entry)),
            Some(Ok(entry)) => Some(Ok(entry.validated(&self.limits))),
            Some(Err(error)) => {
                self.entries = Box::new(std::iter::empty());
                Some(Err(error))
            }
        }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}
