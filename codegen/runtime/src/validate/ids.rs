//! `xs:ID` and `xs:IDREF`, whose scope is the whole document.

use foldhash::HashSet;

use super::identity::KeyTable;
use super::report::{MOST_SUGGESTIONS, Report, suggesting};
use crate::Finding;
use crate::finding::{nearest, quoted};
use crate::value::{Checker, Context, IdRole};
use crate::xml::{Reader, Span};

/// The element that an ID identifies.
#[derive(Clone, Copy)]
pub(super) enum Bearer {
    /// In XSD 1.0 every ID must differ, whatever it identifies.
    Any,
    /// In XSD 1.1 an element may have one ID several times, in attributes and in the text of children.
    Element { depth: usize, start: u64 },
    /// The text of the root would identify its parent.
    Nobody,
}

#[derive(Default)]
pub(super) struct Ids {
    declared: KeyTable,
    /// References to IDs that had not been seen yet.
    forward: KeyTable,
    /// By depth, where the latest element with IDs starts, and those IDs.
    borne: Vec<(u64, HashSet<Box<str>>)>,
}

impl Ids {
    /// `context` is the reader, or the schema's literal for a default.
    pub fn note(
        &mut self,
        checker: &Checker,
        value: &str,
        (context, reader): (&dyn Context, &Reader),
        (span, bearer): (Span, Bearer),
        report: &mut Report,
    ) {
        checker.ids(value, context, &mut |role, id| match role {
            IdRole::Id if self.is_new_for(bearer, id) && !self.declared.insert(id.as_bytes(), id, span) => {
                report.add(span, || {
                    Finding::error("duplicate-key", format!("an earlier element has the ID {}", quoted(id)))
                });
            }
            IdRole::Reference if !self.declared.contains(id.as_bytes()) => {
                self.forward.push(id.as_bytes(), id, span)
            }
            // Only a default can fail here, since checking a value of the document has asked already.
            IdRole::Entity if !reader.is_unparsed_entity(id) => report.add(span, || {
                let message =
                    format!("the default {} is not the name of a declared unparsed entity", quoted(id));
                Finding::error("invalid-value", message)
            }),
            IdRole::Id | IdRole::Reference | IdRole::Entity => {}
        });
    }

    /// Whether `id` identifies an element that it did not identify before.
    fn is_new_for(&mut self, bearer: Bearer, id: &str) -> bool {
        let Bearer::Element { depth, start } = bearer else { return matches!(bearer, Bearer::Any) };
        self.borne.resize_with(self.borne.len().max(depth + 1), Default::default);
        if self.borne[depth].0 != start {
            self.borne[depth] = (start, HashSet::default());
        }
        self.borne[depth].1.insert(id.into())
    }

    pub fn finish(&mut self, report: &mut Report) {
        let dangling = self.forward.rows().filter(|reference| !self.declared.contains(reference.key));
        for (nth, reference) in dangling.enumerate() {
            report.add(reference.span, || {
                let finding = Finding::error(
                    "dangling-keyref",
                    format!("no element has the ID {}", quoted(reference.text)),
                );
                let known = self.declared.rows().take_while(|_| nth < MOST_SUGGESTIONS);
                suggesting(finding, nearest(reference.text, known.map(|id| id.text)))
            });
        }
    }

    pub fn wanted_offsets(&mut self, base: u64, offsets: &mut Vec<u64>) {
        self.forward.wanted_offsets(base, offsets);
    }
}
