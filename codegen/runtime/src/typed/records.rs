//! Collections that are read and written one record at a time.

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::marker::PhantomData;
use std::path::Path;

use super::document::{Document, check};
use super::located::Located;
use super::write_options::WriteOptions;
use super::written::Written;
use crate::__private::Recorder;
use crate::options::open_file;
use crate::{Error, Finding, Limits, Options, Schema};

/// The `T` elements of a document, each validated and read as it arrives, in flat memory.
///
/// An invalid record is an `Err`, and those after it still come. So is a fault between records.
/// A [tolerant](Options::tolerant) read yields each record that it can build, with its findings in
/// [`warnings`](Self::warnings).
pub struct Records<T, R> {
    recorder: Recorder<'static, R>,
    limits: Limits,
    warnings: Vec<Finding>,
    record: PhantomData<fn() -> T>,
}

impl<T: Document, R: io::Read> Records<T, R> {
    #[doc(hidden)]
    pub fn new(reader: R, options: Options) -> Self {
        let limits = options.limits.clone();
        let recorder = Recorder::new(T::schema(), T::element(), reader, options);
        Self { recorder, limits, warnings: Vec::new(), record: PhantomData }
    }

    /// The warnings that the last call of `next` came upon, and the errors that it tolerated.
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    /// As `next`, but keeps the record's text, so that your own findings can point into the file.
    pub fn next_located(&mut self) -> Option<io::Result<Located<T>>> {
        Some(self.recorder.next()?.map(|recording| Located::new(recording, &self.limits)))
    }
}

impl<T: Document> Records<T, File> {
    #[doc(hidden)]
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (file, options) = open_file(path)?;
        Ok(Self::new(file, options))
    }
}

impl<T: Document, R: io::Read> Iterator for Records<T, R> {
    type Item = Result<T, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.warnings.clear();
        loop {
            let Located { value, findings, .. } = match self.next_located()? {
                Ok(located) => located,
                Err(error) => return Some(Err(error.into())),
            };
            if value.is_none() && findings.iter().any(Finding::is_error) {
                return Some(Err(Error::Invalid(findings)));
            }
            self.warnings.extend(findings);
            if value.is_some() {
                return value.map(Ok);
            }
        }
    }
}

impl<T, R> fmt::Debug for Records<T, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// How records are laid out in one collection.
#[derive(Clone, Debug)]
pub struct RecordLayout {
    in_force: Vec<(String, String)>,
    options: WriteOptions,
}

impl RecordLayout {
    /// The text of `record`, not validated.
    pub fn text<T: Document>(&self, record: &T) -> Result<String, Error> {
        Ok(self.place(&self.options.written(record, 1)?))
    }

    /// The text of `record`, if it is valid.
    pub fn checked_text<T: Document>(&self, record: &T) -> Result<String, Error> {
        let record = self.options.written(record, 1)?;
        check(T::schema(), &record.to_document(&self.options), &self.options.limits)?;
        Ok(self.place(&record))
    }

    fn place(&self, record: &Written) -> String {
        let mut text = String::new();
        record.append_to(&mut text, &self.in_force);
        text
    }
}

/// Writes a collection of `T` one record at a time, in flat memory. End it with [`Self::finish`].
///
/// Each record is validated before it is written, and the collection's own fields along with the
/// first. A rule that spans records, such as a key on the collection, is not checked.
#[must_use = "the collection is complete only after `finish`"]
pub struct RecordWriter<T, W: Write> {
    out: BufWriter<W>,
    schema: &'static Schema,
    layout: RecordLayout,
    /// The text before the records, until it is written.
    head: Option<String>,
    tail: String,
    record: PhantomData<fn(&T)>,
}

impl<T: Document, W: Write> RecordWriter<T, W> {
    #[doc(hidden)]
    pub fn new<C: Document>(collection: &C, out: W) -> Result<Self, Error> {
        let mut root = WriteOptions::new().embedded().written(collection, 0)?;
        // Records take the prefixes of the collection, wherever they were read.
        let options = WriteOptions::new().embedded().keep_prefixes(false);
        let options = if root.has_own_prefixes { options.within(&root.namespaces) } else { options };
        // Declaring these here saves every record from doing so.
        for &(prefix, namespace) in C::SCHEMA.prefixes() {
            if !root.namespaces.iter().any(|(p, n)| p == prefix || n == namespace) {
                root.namespaces.push((prefix.to_owned(), namespace.to_owned()));
            }
        }
        let tail = format!("</{}>\n", &root.text[1..root.declare_at]);
        let document = root.to_document(&options);
        let head = match document.strip_suffix("/>\n") {
            Some(start_tag) => format!("{start_tag}>\n"),
            None => document.strip_suffix(&tail).unwrap_or(&document).to_owned(),
        };
        let layout = RecordLayout { in_force: root.namespaces, options };
        Ok(Self {
            out: BufWriter::new(out),
            schema: C::schema(),
            layout,
            head: Some(head),
            tail,
            record: PhantomData,
        })
    }

    /// Replaces the default limits.
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.layout.options.limits = limits;
        self
    }

    /// Adds `record`. An invalid one is refused whole, and the writer can go on.
    pub fn write(&mut self, record: &T) -> Result<(), Error> {
        let text = self.layout.checked_text(record)?;
        self.check_head(&text)?;
        self.write_text(&text)
    }

    /// Ends the collection, flushes it, and returns the output.
    pub fn finish(mut self) -> Result<W, Error> {
        self.check_head("")?;
        let tail = std::mem::take(&mut self.tail);
        self.write_text(&tail)?;
        self.out.flush()?;
        Ok(self.out.into_inner().map_err(io::IntoInnerError::into_error)?)
    }

    fn check_head(&self, first: &str) -> Result<(), Error> {
        match &self.head {
            Some(head) => {
                check(self.schema, &format!("{head}{first}{}", self.tail), &self.layout.options.limits)
            }
            None => Ok(()),
        }
    }

    #[doc(hidden)]
    pub fn layout(&self) -> RecordLayout {
        self.layout.clone()
    }

    fn write_text(&mut self, text: &str) -> Result<(), Error> {
        if let Some(head) = self.head.take() {
            self.out.write_all(head.as_bytes())?;
        }
        Ok(self.out.write_all(text.as_bytes())?)
    }
}

impl<T, W: Write> fmt::Debug for RecordWriter<T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordWriter").field("limits", &self.layout.options.limits).finish_non_exhaustive()
    }
}
