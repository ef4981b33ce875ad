//! Whole documents, read into and written from the type of their root.

use std::io;
use std::path::Path;

use super::cursor::Cursor;
use super::embedded::Embedded;
use super::own_prefixes::OwnPrefixes;
use super::reading::{Read, Reading};
use super::visitor::{Content, Visitor};
use super::write_options::WriteOptions;
use crate::__private::{Recording, record_document, validate_written};
use crate::options::open_file;
use crate::tables::ElementId;
use crate::{Error, Finding, Limits, Options, Schema};

/// The type of a root element, or an enum of several.
pub trait Document: Content + Sized {
    const SCHEMA: &'static Embedded;
    const ELEMENTS: &'static [ElementId];

    /// Reads the one child of `from`.
    fn read_root(from: &mut Cursor<'_>) -> Read<Self> {
        from.child()
    }

    fn visit_root<'a>(&'a self, to: &mut dyn Visitor<'a>) {
        let (namespace, name) = Self::SCHEMA.expand(&Self::SCHEMA.tables()[Self::element()].name);
        to.element(namespace, name, self);
    }

    fn schema() -> &'static Schema {
        Self::SCHEMA.schema()
    }

    fn element() -> ElementId {
        Self::ELEMENTS[0]
    }

    /// The value on the recording's tape, or its findings if it has none.
    fn from_recording(recording: &Recording) -> Result<Self, Error> {
        Self::from_recording_within(recording, &Limits::default())
    }

    fn from_recording_within(recording: &Recording, limits: &Limits) -> Result<Self, Error> {
        read_tape(recording, Self::SCHEMA, limits, false, Self::read_root)
    }

    /// The value, and the findings. Only a tolerant read has errors among those.
    fn read_document(reader: &mut dyn io::Read, options: &Options) -> Result<(Self, Vec<Finding>), Error> {
        let recording = record_document(Self::schema(), Self::ELEMENTS, reader, options)?;
        Ok((read_tape(&recording, Self::SCHEMA, &options.limits, true, Self::read_root)?, recording.findings))
    }

    fn read_text(xml: &str) -> Result<Self, Error> {
        let (declaration, rest) = without_encoding(xml);
        let mut reader = io::Read::chain(declaration.as_bytes(), rest.as_bytes());
        Ok(Self::read_document(&mut reader, &Options::default())?.0)
    }

    fn read_file(path: &Path) -> Result<Self, Error> {
        let (mut file, options) = open_file(path)?;
        Ok(Self::read_document(&mut file, &options)?.0)
    }

    /// The whole document, refused only if XML cannot hold it.
    fn write_unchecked(&self, limits: &Limits) -> Result<String, Error> {
        let options = WriteOptions::new().limits(limits.clone());
        Ok(options.written(self, 0)?.to_document(&options))
    }

    fn write_checked(&self, limits: &Limits) -> Result<String, Error> {
        let xml = self.write_unchecked(limits)?;
        check(Self::schema(), &xml, limits)?;
        Ok(xml)
    }

    fn findings(&self, limits: &Limits) -> Vec<Finding> {
        let options = WriteOptions::new().limits(limits.clone());
        match options.written(self, 0) {
            Ok(written) => validate_written(Self::schema(), &written.to_document(&options), limits),
            Err(findings) => findings,
        }
    }
}

/// The validator that a generated root type embeds. It checks a document without building a value.
pub fn schema_of<T: Document>() -> &'static Schema {
    T::schema()
}

/// Runs `read` above the root of the recording's tape. `is_whole` says that it is no mere record.
pub(super) fn read_tape<T>(
    recording: &Recording,
    schema: &'static Embedded,
    limits: &Limits,
    is_whole: bool,
    read: fn(&mut Cursor<'_>) -> Read<T>,
) -> Result<T, Error> {
    let Some(tape) = &recording.tape else { return Err(Error::Invalid(recording.findings.clone())) };
    let mut reading = Reading::new(tape, schema, limits.depth.max(Limits::default().depth));
    reading.prefixes = Some(OwnPrefixes::of(tape, &recording.source, is_whole).into());
    reading.prolog.set(recording.prolog.as_ref().and_then(|prolog| prolog.needed_for(tape, schema.tables())));
    read(&mut Cursor::above_root(&reading)).map_err(|unread| {
        let (node, finding) = unread.into_finding(&reading);
        let span = &tape.nodes[node as usize].span;
        recording.source.place(finding, span.start as usize..span.end as usize).into()
    })
}

pub(super) fn check(schema: &Schema, xml: &str, limits: &Limits) -> Result<(), Error> {
    let findings = validate_written(schema, xml, limits);
    if findings.iter().any(Finding::is_error) { Err(Error::Invalid(findings)) } else { Ok(()) }
}

/// Splits `xml` after its declared encoding, which is blanked: a `str` is already decoded.
fn without_encoding(xml: &str) -> (String, &str) {
    let found = || {
        let declaration = &xml[..xml.find("?>")?];
        declaration
            .trim_start_matches('\u{FEFF}')
            .strip_prefix("<?xml")?
            .strip_prefix([' ', '\t', '\r', '\n'])?;
        let start = declaration.find("encoding")?;
        let (closing_quote, _) = declaration[start..].match_indices(['"', '\'']).nth(1)?;
        Some(start..start + closing_quote + 1)
    };
    let span = found().unwrap_or_default();
    let blanks = xml[span.clone()].chars().map(|c| if c.is_ascii_whitespace() { c } else { ' ' });
    (xml[..span.start].chars().chain(blanks).collect(), &xml[span.end..])
}
