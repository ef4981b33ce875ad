//! Reads a document, or each of its records, onto a tape.

use std::io::{self, Read};
use std::sync::Mutex;

use foldhash::HashMap;

use super::recorder::Target;
use super::report;
use super::salvage::salvage;
use super::session::Session;
use crate::finding::SourceText;
use crate::schema::Schema;
use crate::tables::ElementId;
use crate::tape::{AttributeKind, NodeKind, Tape};
use crate::xml::Prolog;
use crate::{Address, Finding, Options};

/// One record, or findings outside any.
#[derive(Debug)]
pub struct Recording {
    /// `None` unless there is a record, and it is valid or a tolerant read could use it.
    pub tape: Option<Tape>,
    /// The text of a record that has a tape.
    pub source: SourceText,
    pub findings: Vec<Finding>,
    /// Whether a record was read to its end, valid or not.
    pub is_record: bool,
    /// Whether a fault ended the reading, so that later records are not seen.
    pub ends_reading: bool,
    /// Only for a whole document.
    pub(crate) prolog: Option<Box<Prolog>>,
    /// The children of a node by name, for the nodes that an address has passed through.
    children: Mutex<HashMap<usize, HashMap<String, Vec<usize>>>>,
}

impl Recording {
    fn take(session: &mut Session) -> Self {
        let ends_reading = session.validator.report.is_fatal;
        let mut findings = session.take_findings();
        let Session { validator, reader, .. } = session;
        let is_record = validator.recorder.is_complete;
        let record = is_record.then(|| validator.recorder.take());
        let is_valid = !findings.iter().any(Finding::is_error);
        // A fault in the DTD is reported before any record, and holds for the first.
        let damage = record.as_ref().and_then(|_| validator.recorder.take_damage()).filter(|_| !ends_reading);
        let usable = record.filter(|_| is_valid || damage.is_some()).and_then(|(tape, span)| {
            let source = reader.window.source(span);
            let Some(damage) = damage.filter(|_| !is_valid) else { return Some((Some(tape), source)) };
            let (tape, losses) = salvage(validator.schema, tape, &damage, &source, validator.report.limit())?;
            findings.extend(losses);
            report::sort(&mut findings);
            Some((Some(tape), source))
        });
        let (tape, source) = usable.unwrap_or_else(|| (None, SourceText::new(None, String::new(), 1, 1)));
        Self { tape, source, findings, is_record, ends_reading, prolog: None, children: Mutex::default() }
    }

    /// Gives `finding` the place of its address, or of the nearest element on the way to it.
    pub fn place(&self, schema: &Schema, finding: Finding) -> Finding {
        let Some(tape) = &self.tape else { return finding };
        let span = self.span(schema, tape, finding.address().unwrap_or(&Address::root()));
        self.source.place(finding, span.start as usize..span.end as usize)
    }

    fn span(&self, schema: &Schema, tape: &Tape, address: &Address) -> std::ops::Range<u32> {
        let tables = schema.tables();
        let undeclared = |name: u32| tape.str(tape.names[name as usize].1);
        let mut known = self.children.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let mut at = 0;
        for (name, nth) in address.steps() {
            let children = known.entry(at).or_insert_with(|| {
                let mut by_name: HashMap<String, Vec<usize>> = HashMap::default();
                let mut child = at + 1;
                while child < tape.nodes[at].end as usize {
                    let local = match tape.nodes[child].kind {
                        NodeKind::Declared(element) => &tables[element].name.local,
                        NodeKind::Undeclared(name) => undeclared(name),
                        NodeKind::Text => "",
                    };
                    by_name.entry(local.to_owned()).or_default().push(child);
                    child = tape.nodes[child].end as usize;
                }
                by_name
            });
            match children.get(name).and_then(|namesakes| namesakes.get(nth)) {
                Some(&child) => at = child,
                None => return tape.nodes[at].span.clone(),
            }
        }
        let node = &tape.nodes[at];
        let attribute = tape.attributes_of(node).iter().find(|attribute| {
            address.attribute_name()
                == Some(match attribute.kind {
                    AttributeKind::Use(index) => &schema.type_plan(node.ty).uses[index as usize].name.local,
                    AttributeKind::Global(id) => &tables[id].name.local,
                    AttributeKind::Undeclared(name) => undeclared(name),
                })
        });
        attribute.map_or(&node.span, |attribute| &attribute.span).clone()
    }
}

/// Reads a whole document, whose root is one of `roots` or, without any, of the schema's own.
pub fn record_document(
    schema: &Schema,
    roots: &[ElementId],
    mut input: impl Read,
    options: &Options,
) -> io::Result<Recording> {
    let roots = if roots.is_empty() { &schema.tables().roots } else { roots };
    let mut session = Session::new(schema, roots, Target::Root, options);
    session.run(&mut input)?;
    let mut recording = Recording::take(&mut session);
    recording.prolog = session.reader.prolog();
    if !session.is_finished {
        let after_root = session.findings(&mut input)?;
        recording.tape.take_if(|_| after_root.iter().any(Finding::is_error));
        recording.findings.extend(after_root);
    }
    Ok(recording)
}

/// Yields each outermost `record` element of a document, and the findings between them.
pub struct Recorder<'s, R> {
    session: Session<'s>,
    input: R,
}

impl<'s, R: Read> Recorder<'s, R> {
    pub fn new(schema: &'s Schema, record: ElementId, input: R, options: Options) -> Self {
        Self { session: Session::new(schema, &schema.tables().roots, Target::Each(record), &options), input }
    }
}

impl<R: Read> Iterator for Recorder<'_, R> {
    type Item = io::Result<Recording>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.session.is_finished {
            return None;
        }
        if let Err(error) = self.session.run(&mut self.input) {
            return Some(Err(error));
        }
        let recording = Recording::take(&mut self.session);
        (recording.tape.is_some() || !recording.findings.is_empty()).then_some(Ok(recording))
    }
}
