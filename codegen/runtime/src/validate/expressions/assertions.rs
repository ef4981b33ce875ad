//! Holds an element that has assertions, with its types, and checks them when it ends.

use std::sync::Arc;

use super::{attribute_name, default_name, element_name, is_unchecked};
use crate::options::limit_reached;
use crate::schema::Mode;
use crate::tables::{ExpressionId, Tables, TypeId, Variety};
use crate::validate::{Frame, Validator};
use crate::value::{Builtin, Context};
use crate::xml::Reader;
use crate::xpath::{Annotation, NodeName, Role, Typed};

/// An open element that has assertions.
pub(super) struct Asserting {
    depth: usize,
    /// How many errors had been reported when it started.
    errors: u64,
}

fn annotation(tables: &Tables, ty: TypeId) -> Annotation {
    let builtin = tables.lineage(ty).find(|ty| ty.index() < Tables::BUILTIN_TYPES);
    match builtin.and_then(|ty| tables[ty].simple()).map(|simple| &simple.variety) {
        Some(Variety::Atomic(builtin)) => Annotation::Simple(*builtin),
        Some(Variety::List(item)) => match annotation(tables, *item) {
            Annotation::Simple(item) => Annotation::List(item),
            _ => Annotation::Simple(Builtin::AnySimpleType),
        },
        Some(Variety::Union(_)) => Annotation::Error,
        None => Annotation::AnyType,
    }
}

impl<'s> Validator<'s> {
    fn assertions(&self, frame: &Frame) -> &'s [ExpressionId] {
        let complex = self.stack.tables[frame.plan.ty].complex().filter(|_| !is_unchecked(frame));
        complex.map_or(&[], |complex| &complex.assertions)
    }

    /// `errors` is how many had been reported before the start tag was checked.
    pub(super) fn hold_start(&mut self, reader: &Reader, frame: &Frame<'s>, errors: u64) {
        if !self.assertions(frame).is_empty() {
            self.expressions.asserting.push(Asserting { depth: self.stack.frames.len() - 1, errors });
        } else if self.expressions.asserting.is_empty() {
            return;
        }
        let (tables, plan, held) = (self.stack.tables, frame.plan, &mut self.expressions.held);
        let is_checked = !is_unchecked(frame);
        held.start(
            element_name(reader),
            if is_checked { annotation(tables, plan.ty) } else { Annotation::Untyped },
        );
        for binding in reader.declared() {
            held.bind(&binding.prefix, &binding.uri);
        }
        for (index, attribute) in reader.attributes().enumerate() {
            let used = self.use_of(reader, index, plan).filter(|_| is_checked).map(|used| &plan.uses[used]);
            let ty = if is_checked { self.attribute_types[index] } else { None };
            let ty = ty.filter(|ty| used.is_some() || *ty != TypeId::ANY_SIMPLE);
            self.hold_attribute(attribute_name(reader, index, used), ty, attribute.value, reader);
        }
        for (used, value) in self.defaults(reader, frame) {
            let used = &plan.uses[used];
            self.hold_attribute(default_name(tables, used), Some(used.ty), &value.text, value);
        }
        self.check_held_size();
    }

    fn hold_attribute(&mut self, name: Arc<NodeName>, ty: Option<TypeId>, raw: &str, context: &dyn Context) {
        let (text, annotation, typed) = match ty {
            Some(ty) => {
                let (text, typed) = self.typed(ty, raw, context);
                (text, annotation(self.stack.tables, ty), typed)
            }
            None => (raw.into(), Annotation::UntypedAtomic, Typed::Untyped),
        };
        self.expressions.held.attribute(name, text, annotation, typed);
    }

    /// A text of a simple type, normalised, and its values.
    fn typed(&mut self, ty: TypeId, raw: &str, context: &dyn Context) -> (Arc<str>, Typed) {
        let checker = self.schema.checker(ty);
        let text = Arc::from(checker.normalize(raw, &mut self.scratch));
        let values =
            checker.typed_value(&text, context, &self.expressions.limits).unwrap_or_else(|finding| {
                self.give_up(self.stack.frames[self.stack.frames.len() - 1].span, finding);
                Box::default()
            });
        (text, Typed::Values(values))
    }

    /// Text that is not a simple value.
    #[inline]
    pub(in crate::validate) fn hold_text(&mut self, text: &str) {
        if self.expressions.held.is_open() {
            self.expressions.held.text(text);
            self.check_held_size();
        }
    }

    fn check_held_size(&mut self) {
        let limit = self.expressions.limits.xpath_memory;
        if self.expressions.held.size() > limit
            && !self.report.is_fatal
            && let Some(outermost) = self.expressions.asserting.first()
        {
            let finding =
                limit_reached("the memory for this element, which has assertions,", "xpath_memory", limit);
            self.give_up(self.stack.frames[outermost.depth].span, finding);
        }
    }

    pub(super) fn hold_end(&mut self, reader: &Reader, frame: &Frame<'s>, depth: usize) {
        if !self.expressions.held.is_open() {
            return;
        }
        let default = self.preset(frame).filter(|_| self.text.is_empty()).map(|preset| &preset.value);
        let typed = match (frame.mode, frame.plan.text_type) {
            (Mode::Simple, Some(ty)) => {
                let own = std::mem::take(&mut self.text);
                let (text, typed) = match default {
                    Some(value) => self.typed(ty, &value.text, value),
                    None => self.typed(ty, &own, reader),
                };
                self.text = own;
                self.expressions.held.text(&text);
                typed
            }
            (Mode::Mixed, _) if let Some(value) = default.filter(|_| !frame.has_children()) => {
                self.expressions.held.text(&value.text);
                Typed::Untyped
            }
            (Mode::Elements, _) => Typed::Absent,
            (Mode::Empty, _) => Typed::Values(Box::default()),
            (Mode::Nil, _) => Typed::Nil,
            _ => Typed::Untyped,
        };
        let element = self.expressions.held.end(typed);
        self.check_held_size();
        // Over content that was reported, a failure would only be an echo.
        if let Some(ended) = self.expressions.asserting.pop_if(|open| open.depth == depth)
            && ended.errors == self.report.errors()
        {
            self.check_assertions(reader, frame, element);
        }
        if self.expressions.asserting.is_empty() {
            self.expressions.held.clear();
        }
    }

    fn check_assertions(&mut self, reader: &Reader, frame: &Frame<'s>, element: u32) {
        for &assertion in self.assertions(frame) {
            let (program, state) = (self.schema.program(assertion, Role::Assert), &self.expressions);
            let input = state.input(&state.held, element, reader);
            match program.holds(input, &state.limits) {
                Ok(true) => continue,
                Ok(false) => {
                    self.report
                        .add(frame.span, || program.failure(&self.stack.innermost(), input, &state.limits));
                }
                Err(finding) => return self.give_up(frame.span, finding),
            }
            self.recorder.refuse_element();
        }
    }
}
