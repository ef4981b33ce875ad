//! Problem XML.

#[cfg(feature = "cli")]
pub(super) mod split;

use xsdkit_runtime::__private::RecordLayout;
use xsdkit_runtime::Located;

use super::codec::{Codec, Entries, Entry, Export, Input, ReadOptions};
use crate::model::{Problem, Problems};
use crate::{Error, Finding, Limits, SourceMap, play};

pub(super) const CODEC: Codec = Codec { sniff, read, export: || Box::new(XmlExport::default()) };

fn sniff(head: &str) -> bool {
    // Big-endian UTF-16 with no byte-order mark starts with a zero byte.
    head.trim_start().trim_start_matches('\0').starts_with('<')
}

fn read(input: Input<'_>, options: ReadOptions) -> Entries<'_> {
    let mut records = Problem::records(input, options.base);
    let entry = move |Located { value, findings, is_record, ends_reading, places, .. }| {
        let source = SourceMap::new(move |finding| places.place(finding));
        Entry { is_record, ends_reading, ..Entry::new(value, findings, source) }.within(&options.play)
    };
    Box::new(std::iter::from_fn(move || records.next_located()).map(move |located| located.map(&entry)))
}

/// Writes one problem as a `problem` document, and any other number as `problems`.
#[derive(Default)]
struct XmlExport {
    limits: Limits,
    stage: Stage,
}

#[derive(Default)]
enum Stage {
    #[default]
    Empty,
    /// The first problem and its document. It is laid out again if another follows.
    One(Box<Problem>, String),
    Many(Collection),
}

struct Collection {
    layout: RecordLayout,
    closing: String,
}

impl Collection {
    /// Also returns the text before the problems.
    fn new(limits: &Limits) -> Result<(Self, String), Error> {
        let writer = Problems::new().record_writer(Vec::new())?.with_limits(limits.clone());
        let layout = writer.layout();
        let mut opening = String::from_utf8_lossy(&writer.finish()?).into_owned();
        let closing = opening.split_off(opening.rfind('<').unwrap_or_default());
        Ok((Self { layout, closing }, opening))
    }
}

impl XmlExport {
    /// `lay_out` gives the text of a problem in a collection, with or without validating it.
    fn add(
        &mut self,
        problem: &Problem,
        lay_out: fn(&RecordLayout, &Problem) -> Result<String, Error>,
        out: &mut String,
    ) -> Result<(), Error> {
        match &self.stage {
            Stage::Empty => {
                // One level is kept for the root of a collection.
                let mut limits = self.limits.clone();
                limits.depth = limits.depth.saturating_sub(1);
                self.stage = Stage::One(Box::new(problem.clone()), problem.to_xml_with(&limits)?);
            }
            Stage::One(first, _) => {
                let (collection, opening) = Collection::new(&self.limits)?;
                out.extend([
                    opening,
                    collection.layout.text(&**first)?,
                    lay_out(&collection.layout, problem)?,
                ]);
                self.stage = Stage::Many(collection);
            }
            Stage::Many(collection) => out.push_str(&lay_out(&collection.layout, problem)?),
        }
        Ok(())
    }
}

fn no_warnings(outcome: Result<(), Error>) -> Result<Vec<Finding>, Vec<Finding>> {
    outcome.map(|()| Vec::new()).map_err(|error| error.findings().to_vec())
}

impl Export for XmlExport {
    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>> {
        no_warnings(self.add(problem, RecordLayout::text, out))
    }

    fn write_checked(
        &mut self,
        problem: &Problem,
        _: &Limits,
        out: &mut String,
    ) -> Result<Vec<Finding>, Vec<Finding>> {
        no_warnings(self.add(problem, RecordLayout::checked_text, out))
    }

    fn set_limits(&mut self, limits: &Limits, _: &play::Limits) {
        self.limits = limits.clone();
    }

    fn finish(&mut self, out: &mut String) {
        match &self.stage {
            Stage::Empty => out.extend(Problems::new().to_xml()),
            Stage::One(_, alone) => out.push_str(alone),
            Stage::Many(collection) => out.push_str(&collection.closing),
        }
    }
}
