//! Selects an element's type by its attributes, and by those that it inherits.

use std::sync::Arc;

use foldhash::HashSet;

use super::{attribute_name, default_name, element_name, is_unchecked};
use crate::Finding;
use crate::finding::one_of;
use crate::options::limit_reached;
use crate::schema::Mode;
use crate::tables::{Alternative, NamespaceId, Process, TypeId};
use crate::validate::children::always_refused;
use crate::validate::{Frame, Governor, Validator, tag};
use crate::xml::Reader;
use crate::xpath::{Annotation, NodeName, Role, Typed};

pub(super) struct Inherited {
    /// Of the element that has it.
    pub depth: usize,
    namespace: NamespaceId,
    name: Arc<NodeName>,
    value: Arc<str>,
    /// The bytes of its value and of those before it.
    total: usize,
}

impl<'s> Validator<'s> {
    /// The type of the first alternative whose test holds, if one does.
    pub(super) fn select_type(&mut self, reader: &Reader, governor: Governor) -> (Governor, Option<TypeId>) {
        let alternatives = match governor {
            Governor::Declaration(element) => &self.stack.tables[element].alternatives[..],
            _ => &[],
        };
        if alternatives.is_empty() {
            return (governor, None);
        }
        self.copy_element(reader);
        for alternative in alternatives {
            let (state, schema) = (&self.expressions, self.schema);
            let input = state.input(&state.copy, 0, reader);
            let holds = |test| schema.program(test, Role::Alternative).holds(input, &state.limits);
            match alternative.test.map_or(Ok(true), holds) {
                Ok(false) => {}
                Ok(true) if alternative.ty == TypeId::ERROR => {
                    self.refuse_by(reader, alternative, alternatives);
                    return (governor, Some(TypeId::ERROR));
                }
                Ok(true) => return (governor, Some(alternative.ty)),
                Err(finding) => {
                    self.give_up(reader.span(), finding);
                    return (Governor::Unchecked(Mode::Rejected), None);
                }
            }
        }
        (governor, None)
    }

    fn copy_element(&mut self, reader: &Reader) {
        let (copy, inherited) = (&mut self.expressions.copy, &self.expressions.inherited);
        copy.clear();
        copy.start(element_name(reader), Annotation::Untyped);
        let mut add = |name, value| copy.attribute(name, value, Annotation::UntypedAtomic, Typed::Untyped);
        for (index, attribute) in reader.attributes().enumerate() {
            add(attribute_name(reader, index, None), attribute.value.into());
        }
        if !inherited.is_empty() {
            let mut seen: HashSet<_> = reader.attributes().map(|own| (own.namespace, own.local)).collect();
            for nearest in
                inherited.iter().rev().filter(|other| seen.insert((other.namespace, &other.name.local)))
            {
                add(Arc::clone(&nearest.name), Arc::clone(&nearest.value));
            }
        }
        copy.end(Typed::Untyped);
    }

    /// Reports that `chosen`, one of `all`, gives the type `xs:error`.
    #[cold]
    fn refuse_by(&mut self, reader: &Reader, chosen: &Alternative, all: &[Alternative]) {
        let (state, schema) = (&self.expressions, self.schema);
        let program = |alternative: &Alternative| Some(schema.program(alternative.test?, Role::Alternative));
        self.report.add(reader.span(), || {
            let (name, input) = (tag(reader.local()), state.input(&state.copy, 0, reader));
            let others = || all.iter().filter(|other| other.ty != TypeId::ERROR).filter_map(program);
            let refusal = |message| Finding::error("refused-by-alternative", message);
            match (program(chosen), others().next()) {
                (Some(test), _) => {
                    let seen = test.values_seen(input, &state.limits);
                    test.with_message(refusal(format!("{name} is not allowed where {}{seen}", test.text())))
                }
                (None, Some(first)) => refusal(format!(
                    "{name} is allowed only where {}{}",
                    one_of(others().map(|test| test.text())),
                    first.values_seen(input, &state.limits)
                )),
                (None, None) => always_refused(reader),
            }
        });
    }

    /// Keeps the inheritable attributes of the element that has just started, for its descendants.
    pub(super) fn pass_on_attributes(&mut self, reader: &Reader, frame: &Frame<'s>) {
        let (tables, plan) = (self.stack.tables, frame.plan);
        let Some(complex) = tables[plan.ty].complex().filter(|_| !is_unchecked(frame)) else { return };
        for (index, attribute) in reader.attributes().enumerate() {
            let used = self.use_of(reader, index, plan);
            let is_inheritable = used.map_or_else(
                || {
                    let global = self.schema.global_attribute(attribute.namespace, attribute.local);
                    plan.any_attribute.is_some_and(|wildcard| tables[wildcard].process != Process::Skip)
                        && global.is_some_and(|global| tables[global].inheritable)
                },
                |used| complex.attributes[used].inheritable,
            );
            if is_inheritable {
                let name = attribute_name(reader, index, used.map(|used| &plan.uses[used]));
                self.pass_on(attribute.namespace, name, attribute.value);
            }
        }
        for (used, value) in self.defaults(reader, frame) {
            if complex.attributes[used].inheritable {
                let used = &plan.uses[used];
                self.pass_on(used.name.namespace, default_name(tables, used), &value.text);
            }
        }
    }

    fn pass_on(&mut self, namespace: NamespaceId, name: Arc<NodeName>, value: &str) {
        let (state, depth) = (&mut self.expressions, self.stack.frames.len() - 1);
        let (before, limit) =
            (state.inherited.last().map_or(0, |last| last.total), state.limits.xpath_memory);
        let total = before + value.len();
        state.inherited.push(Inherited { depth, namespace, name, value: value.into(), total });
        if before <= limit && total > limit {
            let finding = limit_reached("the memory for inheritable attributes", "xpath_memory", limit);
            self.give_up(self.stack.frames[depth].span, finding);
        }
    }
}
