//! Assertions and type alternatives. A schema that has neither never comes here.

mod alternatives;
mod assertions;

use std::sync::Arc;

use self::alternatives::Inherited;
use self::assertions::Asserting;
use super::{Frame, Governor, Validator};
use crate::schema::{Mode, TypePlan, UsePlan};
use crate::tables::{Literal, Tables};
use crate::xml::{Fault, Reader, Span};
use crate::xpath::{Input, NodeName, Tree};
use crate::{Finding, Limits, Options, XML_NAMESPACE};

pub(super) struct Expressions {
    limits: Limits,
    file: Option<String>,
    /// The outermost open element that has assertions, as far as it has been read. Those inside share it.
    held: Tree,
    /// The open elements that have assertions, outermost first.
    asserting: Vec<Asserting>,
    /// The element whose alternatives are being tested, with only its attributes.
    copy: Tree,
    /// The inheritable attributes of the open elements, outermost first.
    inherited: Vec<Inherited>,
}

impl Expressions {
    pub fn new(options: &Options) -> Self {
        Self {
            limits: options.limits.clone(),
            file: options.file.clone(),
            held: Tree::default(),
            asserting: Vec::new(),
            copy: Tree::default(),
            inherited: Vec::new(),
        }
    }

    fn input<'a>(&'a self, tree: &'a Tree, element: u32, reader: &'a Reader) -> Input<'a> {
        let (bindings, file) = (reader.in_scope(), self.file.as_deref());
        Input { element: Some((tree, element)), bindings, file, value: tree.value(element) }
    }
}

impl<'s> Validator<'s> {
    #[inline(never)]
    pub(super) fn start_with_expressions(&mut self, reader: &Reader, governor: Governor, leaf: u32) {
        let errors = self.report.errors();
        let (governor, selected) = self.select_type(reader, governor);
        self.open(reader, governor, leaf, selected);
        let Some(&frame) = self.stack.frames.last() else { return };
        self.pass_on_attributes(reader, &frame);
        self.hold_start(reader, &frame, errors);
    }

    #[inline(never)]
    pub(super) fn end_with_expressions(&mut self, reader: &Reader, frame: &Frame<'s>, depth: usize) {
        while self.expressions.inherited.pop_if(|attribute| attribute.depth == depth).is_some() {}
        self.hold_end(reader, frame, depth);
    }

    /// Something could not be checked, so reading ends.
    fn give_up(&mut self, span: Span, finding: Finding) {
        self.report.add_fatal(Fault { span, finding });
    }

    /// Which of the type's attributes the one at `index` is.
    fn use_of(&self, reader: &Reader, index: usize, plan: &TypePlan) -> Option<usize> {
        let attribute = reader.attribute(index);
        plan.find_use(attribute.namespace, attribute.local).or_else(|| {
            let is_folded = |used| self.is_folded(reader, index, used);
            self.fold_attribute_case.then(|| plan.uses.iter().position(is_folded)).flatten()
        })
    }

    /// The attributes that the start tag leaves out and the type supplies, by their place in it.
    fn defaults(&self, reader: &Reader, frame: &Frame<'s>) -> Vec<(usize, &'s Literal)> {
        let plan = frame.plan;
        if !plan.has_presets || is_unchecked(frame) {
            return Vec::new();
        }
        let mut presets: Vec<_> = plan.uses.iter().map(|used| used.preset.as_ref()).collect();
        for used in (0..reader.attributes().count()).filter_map(|index| self.use_of(reader, index, plan)) {
            presets[used] = None;
        }
        presets.into_iter().enumerate().filter_map(|(used, preset)| Some((used, &preset?.value))).collect()
    }
}

fn is_unchecked(frame: &Frame) -> bool {
    matches!(frame.mode, Mode::Skipped | Mode::Rejected)
}

fn element_name(reader: &Reader) -> NodeName {
    let binding = reader.namespace();
    NodeName {
        namespace: Arc::clone(&binding.uri),
        prefix: (*binding.prefix).into(),
        local: reader.local().into(),
    }
}

/// `used` is what the attribute is read as, whose case may differ.
fn attribute_name(reader: &Reader, index: usize, used: Option<&UsePlan>) -> Arc<NodeName> {
    let binding = reader.attribute_namespace(index);
    let local = used.map_or(reader.attribute(index).local, |used| &used.name.local);
    Arc::new(NodeName {
        namespace: Arc::clone(&binding.uri),
        prefix: (*binding.prefix).into(),
        local: local.into(),
    })
}

fn default_name(tables: &Tables, used: &UsePlan) -> Arc<NodeName> {
    let namespace = tables[used.name.namespace].as_str();
    let prefix = if namespace == XML_NAMESPACE { "xml" } else { "" };
    Arc::new(NodeName {
        namespace: namespace.into(),
        prefix: prefix.into(),
        local: (*used.name.local).into(),
    })
}
