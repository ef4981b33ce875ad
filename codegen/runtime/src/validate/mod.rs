//! The one validator: a loop over tokens with an explicit stack, which goes on after a fault.

mod attributes;
mod children;
mod content;
#[cfg_attr(not(feature = "xpath"), path = "no_expressions.rs")]
mod expressions;
mod identity;
mod ids;
mod raw_tape;
mod recorder;
mod recording;
mod report;
mod salvage;
mod session;
mod written;

pub(crate) use raw_tape::raw_tape;
pub use recording::{Recorder, Recording, record_document};
pub(crate) use session::validate;
pub(crate) use written::address_findings;
pub use written::validate_written;

use expressions::Expressions;
use identity::{Identity, Subject};
use ids::{Bearer, Ids};
use recorder::TapeRecorder;
use report::Report;

use crate::finding::{nearest, quoted};
use crate::schema::{Mode, START, Schema, TypePlan};
use crate::tables::{ElementId, NamespaceId, Tables, TypeId};
use crate::value::Builtin;
use crate::xml::{Fault, Reader, Span};
use crate::{Finding, Options};

/// An open element.
#[derive(Clone, Copy)]
struct Frame<'s> {
    element: Option<ElementId>,
    plan: &'s TypePlan,
    span: Span,
    /// The leaf that its last child matched.
    leaf: u32,
    /// Where its part of [`Validator::counts`] starts.
    counts: usize,
    mode: Mode,
    /// A child was reported, so that further complaints about its content would be echoes.
    has_bad_child: bool,
    has_bad_text: bool,
    /// A child was open content, which may leave `leaf` as it was.
    has_open_child: bool,
}

impl Frame<'_> {
    fn has_children(&self) -> bool {
        self.leaf != START || self.has_open_child
    }
}

/// The open elements, outermost first.
struct Stack<'s> {
    tables: &'s Tables,
    frames: Vec<Frame<'s>>,
    /// By depth, the names of those that have no declaration.
    undeclared: Vec<(NamespaceId, String)>,
}

impl Stack<'_> {
    #[inline]
    fn name(&self, depth: usize) -> (NamespaceId, &str) {
        match self.frames[depth].element {
            Some(element) => (self.tables[element].name.namespace, &self.tables[element].name.local),
            None => (self.undeclared[depth].0, &self.undeclared[depth].1),
        }
    }

    /// The innermost element, as messages name it.
    fn innermost(&self) -> String {
        tag(self.name(self.frames.len() - 1).1)
    }
}

/// An element's name in a message.
fn tag(local: &str) -> String {
    format!("<{}>", quoted(local).trim_matches('"'))
}

/// Children that are missing, unless one turns up later and out of order.
struct Gap {
    depth: usize,
    /// The leaves that were passed over.
    leaves: std::ops::Range<u32>,
    fault: Fault,
}

/// What decides how an element is checked.
#[derive(Clone, Copy)]
enum Governor {
    Declaration(ElementId),
    /// A lax wildcard, or its `xsi:type` alone.
    NoDeclaration,
    /// It is not checked, for the reason that the mode gives.
    Unchecked(Mode),
}

struct Validator<'s> {
    schema: &'s Schema,
    /// Empty for any global element.
    roots: Vec<ElementId>,
    fold_attribute_case: bool,
    value_size: usize,
    stack: Stack<'s>,
    counts: Vec<u32>,
    /// Outermost first.
    gaps: Vec<Gap>,
    /// The text of the innermost element, where it must be checked.
    text: String,
    scratch: String,
    /// For each attribute of the latest start tag, its type, or `None` if it was reported.
    attribute_types: Vec<Option<TypeId>>,
    /// Whether the latest start tag's attributes were reported as missing or unexpected.
    has_bad_attribute: bool,
    /// The type that the parent declares for the name of a child that one of its wildcards has just taken.
    local_type: Option<TypeId>,
    report: Report,
    identity: Identity<'s>,
    ids: Ids,
    recorder: TapeRecorder,
    has_expressions: bool,
    expressions: Expressions,
}

impl<'s> Validator<'s> {
    fn new(schema: &'s Schema, roots: &[ElementId], recorder: TapeRecorder, options: &Options) -> Self {
        Self {
            schema,
            roots: roots.to_vec(),
            fold_attribute_case: options.fold_attribute_case,
            value_size: options.limits.value_size,
            stack: Stack { tables: schema.tables(), frames: Vec::new(), undeclared: Vec::new() },
            counts: Vec::new(),
            gaps: Vec::new(),
            text: String::new(),
            scratch: String::new(),
            attribute_types: Vec::new(),
            has_bad_attribute: false,
            local_type: None,
            report: Report::new(options.limits.findings),
            identity: Identity::new(schema),
            ids: Ids::default(),
            recorder,
            has_expressions: schema.has_expressions,
            expressions: Expressions::new(options),
        }
    }

    /// Whether white space between tags means anything here.
    #[inline(always)]
    fn wants_blanks(&self) -> bool {
        self.stack.frames.last().is_some_and(|frame| frame.mode != Mode::Elements)
    }

    #[inline(always)]
    fn start(&mut self, reader: &Reader) {
        let (governor, leaf) = self.govern(reader);
        match self.has_expressions {
            true => self.start_with_expressions(reader, governor, leaf),
            false => self.open(reader, governor, leaf, None),
        }
    }

    /// Checks a start tag. `selected` is the type that an alternative has given the element. If that
    /// is `xs:error`, it has been reported.
    #[inline(always)]
    fn open(&mut self, reader: &Reader, governor: Governor, leaf: u32, selected: Option<TypeId>) {
        let tables = self.stack.tables;
        let (element, ty) = match governor {
            Governor::Declaration(element) => (Some(element), selected.unwrap_or(tables[element].ty)),
            Governor::NoDeclaration | Governor::Unchecked(_) => (None, TypeId::ANY),
        };
        let plan = self.schema.type_plan(ty);
        let depth = self.stack.frames.len();
        let mut frame = Frame {
            element,
            plan,
            span: reader.span(),
            leaf: START,
            counts: self.counts.len(),
            mode: plan.mode,
            has_bad_child: false,
            has_bad_text: false,
            has_open_child: false,
        };
        let mut has_xsi_type = false;
        if let Governor::Unchecked(mode) = governor {
            frame.mode = mode;
        } else if selected == Some(TypeId::ERROR) {
            frame.mode = Mode::Rejected;
        } else if reader.may_have_prefixed_attributes()
            || plan.is_abstract
            || element.is_some_and(|e| tables[e].is_abstract)
        {
            has_xsi_type = self.apply_xsi(reader, &mut frame);
        }
        if let Some(local_type) = self.local_type {
            self.local_type = None;
            self.check_local_type(reader, &mut frame, local_type);
        }
        if element.is_none() {
            self.stack
                .undeclared
                .resize(self.stack.undeclared.len().max(depth + 1), (NamespaceId::NONE, String::new()));
            self.stack.undeclared[depth].0 = reader.namespace().id;
            reader.local().clone_into(&mut self.stack.undeclared[depth].1);
        }
        self.stack.frames.push(frame);
        self.recorder.start(reader, &frame, depth, leaf, has_xsi_type);
        if has_xsi_type && frame.plan.ty != ty {
            self.recorder.note_retyping();
        }
        if matches!(frame.mode, Mode::Skipped | Mode::Rejected) {
            if frame.mode == Mode::Rejected {
                self.recorder.refuse_element();
            }
            return self.pass_over_attributes(reader, frame.mode);
        }
        self.text.clear();
        self.check_attributes(reader, frame.plan);
        if self.identity.is_concerned(element) {
            let subject = Subject {
                reader,
                stack: &self.stack,
                attribute_types: &self.attribute_types,
                is_tainted: self.has_bad_attribute,
            };
            self.identity.start(&subject, &mut self.report);
        }
    }

    /// Applies `xsi:type` and `xsi:nil`, and refuses what is abstract. Says if a type was named.
    fn apply_xsi(&mut self, reader: &Reader, frame: &mut Frame<'s>) -> bool {
        let tables = self.stack.tables;
        let name = || tag(reader.local());
        let named_type = self.xsi_attribute(reader, "type");
        if let Some(index) = named_type {
            match self.named_type(reader, index, frame) {
                Ok(ty) => frame.plan = self.schema.type_plan(ty),
                Err(finding) => {
                    self.report.add(reader.attribute_span(index), || finding);
                    frame.mode = Mode::Rejected;
                    return true;
                }
            }
            frame.mode = frame.plan.mode;
        }
        let declaration = frame.element.map(|element| &tables[element]);
        if declaration.is_some_and(|element| element.is_abstract) || frame.plan.is_abstract {
            frame.mode = Mode::Rejected;
            self.report.add(frame.span, || match declaration.filter(|element| element.is_abstract) {
                Some(element) => {
                    let substitutes =
                        element.substitutes.iter().map(|&substitute| tag(&tables[substitute].name.local));
                    let finding = Finding::error("unexpected-element", format!("{} is abstract", name()));
                    children::with_choices(finding, "use", substitutes.collect())
                }
                None => Finding::error("missing-attribute", format!("the type of {} is abstract", name()))
                    .with_help("name a type derived from it with xsi:type"),
            });
        } else if let (Some(index), Some(declaration)) = (self.xsi_attribute(reader, "nil"), declaration) {
            let is_nil = matches!(reader.attribute(index).value.trim_ascii(), "true" | "1");
            let refusal = match &declaration.preset {
                _ if !declaration.nillable => Some("is not nillable"),
                Some(preset) if preset.fixed && is_nil => Some("has a fixed value, and cannot be nil"),
                _ => None,
            };
            if let Some(refusal) = refusal {
                let finding = || Finding::error("unexpected-attribute", format!("{} {refusal}", name()));
                self.report.add(reader.attribute_span(index), finding);
                // Without a refused `true` the element would be empty, which is another value.
                if is_nil && self.recorder.is_tolerant() {
                    frame.mode = Mode::Rejected;
                    return named_type.is_some();
                }
            }
            frame.mode = if is_nil { Mode::Nil } else { frame.mode };
        }
        named_type.is_some()
    }

    fn xsi_attribute(&self, reader: &Reader, local: &str) -> Option<usize> {
        reader
            .attributes()
            .position(|attribute| attribute.namespace == self.schema.xsi && attribute.local == local)
    }

    fn named_type(&self, reader: &Reader, index: usize, frame: &Frame) -> Result<TypeId, Finding> {
        let tables = self.stack.tables;
        let value = reader.attribute(index).value.trim_ascii();
        self.schema.checker(Builtin::QName.type_id()).check(value, reader)?;
        let (prefix, local) = value.split_once(':').unwrap_or(("", value));
        let found = reader.resolve(prefix).and_then(|binding| self.schema.global_type(binding.id, local));
        let fault =
            |what: &str| Finding::error("invalid-value", format!("the type {} {what}", quoted(value)));
        match (found, frame.element) {
            (Some(ty), Some(element)) if !tables.admits_type_for(element, frame.plan.ty, ty) => {
                Err(fault(&format!("is not derived from that of {}, or is blocked", tag(reader.local()))))
            }
            (Some(ty), _) => Ok(ty),
            (None, _) => {
                let names = tables.types.iter().filter_map(|ty| Some(ty.name.as_ref()?.local.as_str()));
                Err(report::suggesting(fault("is not in the schema"), nearest(local, names)))
            }
        }
    }

    /// The open element at `depth`, as the bearer of an ID. Only XSD 1.1 asks which that is.
    fn bearer(&self, depth: Option<usize>) -> Bearer {
        match depth {
            _ if !self.stack.tables.version.has_1_1() => Bearer::Any,
            Some(depth) => Bearer::Element { depth, start: self.stack.frames[depth].span.start },
            None => Bearer::Nobody,
        }
    }

    /// Adds the offsets that a finding may yet point at. Those before `base` are not asked for again.
    fn wanted_offsets(&mut self, base: u64) -> Vec<u64> {
        let mut offsets: Vec<_> = self.stack.frames.iter().map(|frame| frame.span.start).collect();
        offsets.extend(self.gaps.iter().map(|gap| gap.fault.span.start));
        self.identity.wanted_offsets(base, &mut offsets);
        self.ids.wanted_offsets(base, &mut offsets);
        offsets
    }
}
