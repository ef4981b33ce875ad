//! A collection's XML, made from any format and cut up or repeated.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use problemkit::formats::{Format, Reader, Writer};

use crate::Outcome;

/// Writes the problems of `from` as `format`, and returns how many had to be left out.
pub fn convert(from: &Path, to: &Path, format: Format) -> Outcome<usize> {
    let (mut writer, mut left_out) = (Writer::new(File::create(to)?, format), 0);
    for entry in Reader::open(from)? {
        let entry = entry?;
        let is_written = entry.problem.is_some_and(|problem| writer.write(&problem).is_ok());
        left_out += usize::from(entry.is_record && !is_written);
    }
    writer.finish()?;
    Ok(left_out)
}

/// An Olive file stays as it was typed.
pub fn as_olive(from: &Path, to: &Path) -> Outcome {
    match Reader::open(from)?.format() {
        Format::Olive => Ok(std::fs::copy(from, to).map(drop)?),
        _ => convert(from, to, Format::Olive).map(drop),
    }
}

/// A collection's text around and between its problems.
pub struct Collection<'a> {
    opening: &'a str,
    problems: &'a str,
    closing: &'a str,
}

impl<'a> Collection<'a> {
    pub fn new(text: &'a str) -> Outcome<Self> {
        let root = text.find("<problems").ok_or("the collection needs more than one problem")?;
        let start = root + text[root..].find('>').ok_or("the root's tag is not closed")? + 1;
        let end = text.rfind("</problems>").ok_or("the collection is not closed")?;
        Ok(Self { opening: &text[..start], problems: &text[start..end], closing: &text[end..] })
    }

    fn write<'t>(&self, path: &Path, parts: impl Iterator<Item = &'t str>) -> Outcome {
        let mut out = BufWriter::new(File::create(path)?);
        out.write_all(self.opening.as_bytes())?;
        for part in parts {
            out.write_all(part.as_bytes())?;
        }
        out.write_all(self.closing.as_bytes())?;
        Ok(out.flush()?)
    }

    pub fn write_repeated(&self, path: &Path, times: usize) -> Outcome {
        self.write(path, std::iter::repeat_n(self.problems, times))
    }

    /// Writes each problem to a file of its own.
    pub fn write_apart(&self, folder: &Path) -> Outcome {
        std::fs::create_dir(folder)?;
        let problems =
            self.problems.split_inclusive("</problem>").filter(|part| part.ends_with("</problem>"));
        problems.enumerate().try_for_each(|(index, problem)| {
            self.write(&folder.join(format!("{index:06}.xml")), [problem].into_iter())
        })
    }
}
