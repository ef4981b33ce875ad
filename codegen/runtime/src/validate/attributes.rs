//! Checks the attributes of a start tag.

use super::Validator;
use super::children::in_namespace;
use super::report::suggesting;
use crate::Finding;
use crate::finding::{nearest, one_of, quoted};
use crate::schema::{Mode, TypePlan, UsePlan};
use crate::tables::{AttributeId, NamespaceId, Preset, Process, TypeId};
use crate::tape::AttributeKind;
use crate::value::{Builtin, Checker, Context};
use crate::xml::{Attribute, Reader};

/// Checks a normalised value against its type and any fixed value.
#[inline(always)]
pub(super) fn check_value(
    checker: &Checker,
    value: &str,
    context: &dyn Context,
    preset: Option<&Preset>,
) -> Result<(), Finding> {
    checker.check(value, context)?;
    match preset {
        Some(preset) if preset.fixed => check_fixed(checker, value, context, preset),
        _ => Ok(()),
    }
}

fn check_fixed(
    checker: &Checker,
    value: &str,
    context: &dyn Context,
    preset: &Preset,
) -> Result<(), Finding> {
    let (mut given, mut wanted, mut scratch) = (Vec::new(), Vec::new(), String::new());
    checker.key(value, context, &mut given);
    checker.key(checker.normalize(&preset.value.text, &mut scratch), &preset.value, &mut wanted);
    match given == wanted {
        true => Ok(()),
        false => Err(Finding::error(
            "invalid-value",
            format!("{} is not the fixed value {}", quoted(value), quoted(&preset.value.text)),
        )),
    }
}

/// The attributes that a misspelt one may have been meant as.
fn absent_names<'p>(reader: &Reader, plan: &'p TypePlan) -> impl Iterator<Item = &'p str> {
    // No more are present than the type has, unless many are wrong, and then a guess is of no use.
    let mut is_present = vec![false; plan.uses.len()];
    for attribute in reader.attributes().take(2 * plan.uses.len()) {
        if let Some(used) = plan.find_use(attribute.namespace, attribute.local) {
            is_present[used] = true;
        }
    }
    plan.uses
        .iter()
        .zip(is_present)
        .filter(|(_, is_present)| !is_present)
        .map(|(used, _)| used.name.local.as_str())
}

/// What an attribute is checked against.
struct Rule<'s> {
    ty: TypeId,
    checker: &'s Checker,
    preset: Option<&'s Preset>,
    /// `None` for one that has no declaration.
    kind: Option<AttributeKind>,
}

impl<'s> Rule<'s> {
    #[inline(always)]
    fn of_use(plan: &'s TypePlan, index: usize) -> Self {
        let used = &plan.uses[index];
        Self {
            ty: used.ty,
            checker: &used.checker,
            preset: used.preset.as_ref(),
            kind: Some(AttributeKind::Use(index as u32)),
        }
    }
}

impl<'s> Validator<'s> {
    #[inline(always)]
    pub(super) fn check_attributes(&mut self, reader: &Reader, plan: &'s TypePlan) {
        self.attribute_types.clear();
        self.has_bad_attribute = false;
        let (mut required, mut has_others) = (0, false);
        for (index, attribute) in reader.attributes().enumerate() {
            match plan.find_use(attribute.namespace, attribute.local) {
                Some(used) => {
                    required += usize::from(plan.uses[used].required);
                    self.check_attribute(reader, index, attribute.value, Rule::of_use(plan, used));
                }
                None => {
                    has_others = true;
                    self.check_other_attribute(reader, index, plan);
                }
            }
        }
        if required < plan.required_uses || plan.has_referring_default {
            self.check_absent(reader, plan);
        }
        if has_others && plan.any_attribute.is_some() && !self.stack.tables.version.has_1_1() {
            self.check_one_id(reader, plan);
        }
    }

    #[inline(always)]
    fn check_attribute(&mut self, reader: &Reader, index: usize, raw: &str, rule: Rule) {
        let bearer = rule.checker.has_ids().then(|| self.bearer(self.stack.frames.len().checked_sub(1)));
        let value = rule.checker.normalize(raw, &mut self.scratch);
        if let Err(finding) = check_value(rule.checker, value, reader, rule.preset) {
            let label = || format!("the attribute {}", quoted(reader.attribute_name(index)));
            self.report.add(reader.attribute_span(index), || finding.with_label(label()));
            self.recorder.refuse_attribute(reader, index);
            return self.attribute_types.push(None);
        }
        if let Some(bearer) = bearer {
            self.ids.note(
                rule.checker,
                value,
                (reader, reader),
                (reader.attribute_span(index), bearer),
                &mut self.report,
            );
        }
        self.recorder.attribute(reader, index, rule.kind, value);
        self.attribute_types.push(Some(rule.ty));
    }

    /// An attribute that the type does not name.
    fn check_other_attribute(&mut self, reader: &Reader, index: usize, plan: &'s TypePlan) {
        let (schema, tables, attribute) = (self.schema, self.stack.tables, reader.attribute(index));
        let undeclared = |ty: TypeId| Rule { ty, checker: schema.checker(ty), preset: None, kind: None };
        let global = schema.global_attribute(attribute.namespace, attribute.local);
        let wildcard = plan.any_attribute.map(|id| &tables[id]).filter(|wildcard| {
            wildcard.allows_name(attribute.namespace, attribute.local)
                && !(wildcard.excluded.defined && global.is_some())
        });
        let rule =
            match (attribute.namespace == schema.xsi, attribute.local, wildcard.map(|w| w.process), global) {
                (true, "nil", ..) if self.recorder.is_tolerant() && !self.is_nillable() => {
                    self.recorder.refuse_attribute(reader, index);
                    return self.attribute_types.push(None);
                }
                (true, "nil", ..) => undeclared(Builtin::Boolean.type_id()),
                (true, "type", ..) => undeclared(Builtin::QName.type_id()),
                (true, "schemaLocation" | "noNamespaceSchemaLocation", ..) => undeclared(TypeId::ANY_SIMPLE),
                (.., Some(Process::Skip), _) | (.., Some(Process::Lax), None) => {
                    undeclared(TypeId::ANY_SIMPLE)
                }
                (.., Some(_), Some(id)) if self.breaks_local_type(plan, id) => {
                    return self.refuse_retyped_attribute(reader, index);
                }
                (.., Some(_), Some(id)) => Rule {
                    preset: tables[id].preset.as_ref(),
                    kind: Some(AttributeKind::Global(id)),
                    ..undeclared(tables[id].ty)
                },
                _ => match plan.uses.iter().position(|used| self.is_folded(reader, index, used)) {
                    Some(used) => {
                        self.report.warn_once(attribute.local, reader.attribute_span(index), || {
                            let (written, proper) =
                                (quoted(attribute.local), quoted(&plan.uses[used].name.local));
                            Finding::warning(
                                "attribute-case",
                                format!("the attribute {written} is read as {proper}"),
                            )
                            .with_help("other XML tools will refuse it: change its case throughout")
                        });
                        Rule::of_use(plan, used)
                    }
                    None => return self.refuse_attribute(reader, index, plan, wildcard.is_some()),
                },
            };
        self.check_attribute(reader, index, attribute.value, rule);
    }

    /// XSD 1.1 holds an attribute that a wildcard took to the type that a base declares for its name.
    fn breaks_local_type(&self, plan: &TypePlan, global: AttributeId) -> bool {
        let (tables, name) = (self.stack.tables, &self.stack.tables[global].name);
        let local_type = |ty| {
            let base = self.schema.type_plan(ty);
            Some(base.uses[base.find_use(name.namespace, &name.local)?].ty)
        };
        tables.version.has_1_1()
            && (tables.lineage(plan.ty).find_map(local_type))
                .is_some_and(|local| !tables.derives_from(tables[global].ty, local, Default::default()))
    }

    #[cold]
    fn refuse_retyped_attribute(&mut self, reader: &Reader, index: usize) {
        self.attribute_types.push(None);
        self.recorder.refuse_attribute(reader, index);
        self.has_bad_attribute = true;
        self.report.add(reader.attribute_span(index), || {
            let (name, element) = (quoted(reader.attribute_name(index)), self.stack.innermost());
            let message = format!(
                "only a wildcard allows the attribute {name} on {element}, and its type is not derived from the one that a base type declares for it"
            );
            Finding::error("unexpected-attribute", message)
        });
    }

    /// Whether the innermost element may have `xsi:nil`.
    fn is_nillable(&self) -> bool {
        let element = self.stack.frames.last().and_then(|frame| frame.element);
        element.is_none_or(|element| self.stack.tables[element].nillable)
    }

    /// Whether the attribute at `index` stands for `used` by being the only one with its letters.
    pub(super) fn is_folded(&self, reader: &Reader, index: usize, used: &UsePlan) -> bool {
        let alike = |attribute: &Attribute| {
            attribute.namespace == used.name.namespace
                && attribute.local.eq_ignore_ascii_case(&used.name.local)
        };
        self.fold_attribute_case
            && alike(&reader.attribute(index))
            && reader.attributes().filter(alike).nth(1).is_none()
    }

    #[cold]
    fn refuse_attribute(&mut self, reader: &Reader, index: usize, plan: &TypePlan, is_strict: bool) {
        let attribute = reader.attribute(index);
        self.attribute_types.push(None);
        self.recorder.refuse_attribute(reader, index);
        self.has_bad_attribute = true;
        if self.identity.is_active() {
            self.report.excuse(attribute.value);
        }
        self.report.add(reader.attribute_span(index), || {
            let (name, element) = (quoted(reader.attribute_name(index)), self.stack.innermost());
            let names = || plan.uses.iter().map(|used| used.name.local.as_str());
            let message = match plan.uses.len() {
                _ if is_strict => format!(
                    "the schema declares no attribute {name}, and the wildcard of {element} is strict"
                ),
                _ if plan
                    .any_attribute
                    .is_some_and(|id| self.stack.tables[id].allows(attribute.namespace)) =>
                {
                    format!("the wildcard of {element} refuses the attribute {name} by name")
                }
                0 => format!("{element} has no attribute {name}, nor any other"),
                _ => format!("{element} has no attribute {name}: expected {}", one_of(names())),
            };
            let finding = Finding::error("unexpected-attribute", message);
            match plan.uses.iter().find(|used| used.name.local == attribute.local) {
                Some(used) if used.name.namespace == NamespaceId::NONE => {
                    finding.with_help("write it without a prefix")
                }
                Some(used) => finding.with_help(format!(
                    "it belongs {}",
                    in_namespace(&self.stack.tables[used.name.namespace])
                )),
                None => suggesting(finding, nearest(attribute.local, absent_names(reader, plan))),
            }
        });
    }

    /// Reports the required attributes that are missing, and notes what defaults refer to.
    #[cold]
    fn check_absent(&mut self, reader: &Reader, plan: &TypePlan) {
        let mut is_present = vec![false; plan.uses.len()];
        for (index, attribute) in reader.attributes().enumerate() {
            // A misspelt attribute has been reported, and is not missing as well.
            let meant = plan.find_use(attribute.namespace, attribute.local).or_else(|| {
                let is_refused = self.attribute_types[index].is_none() && !self.report.is_full();
                let misspelt = is_refused
                    .then(|| nearest(attribute.local, absent_names(reader, plan)).unwrap_or(attribute.local));
                plan.uses.iter().position(|used| {
                    misspelt == Some(&used.name.local) || self.is_folded(reader, index, used)
                })
            });
            if let Some(used) = meant {
                is_present[used] = true;
            }
        }
        for (used, _) in plan.uses.iter().zip(is_present).filter(|(_, is_present)| !is_present) {
            if used.required {
                self.has_bad_attribute = true;
                let message =
                    || format!("{} needs the attribute {}", self.stack.innermost(), quoted(&used.name.local));
                self.report.add(reader.span(), || Finding::error("missing-attribute", message()));
            } else if let Some(preset) = used.preset.as_ref().filter(|_| used.checker.has_ids()) {
                let place = (reader.span(), self.bearer(self.stack.frames.len().checked_sub(1)));
                let value = used.checker.normalize(&preset.value.text, &mut self.scratch);
                self.ids.note(&used.checker, value, (&preset.value, reader), place, &mut self.report);
            }
        }
    }

    /// In XSD 1.0 an element has at most one attribute of type ID, which a wildcard could get round.
    fn check_one_id(&mut self, reader: &Reader, plan: &TypePlan) {
        let is_id =
            |ty: TypeId| self.stack.tables.derives_from(ty, Builtin::Id.type_id(), Default::default());
        let mut wild_ids =
            reader.attributes().zip(&self.attribute_types).enumerate().filter(|(_, (attribute, ty))| {
                ty.is_some_and(is_id) && plan.find_use(attribute.namespace, attribute.local).is_none()
            });
        let allowed = usize::from(!plan.uses.iter().any(|used| is_id(used.ty)));
        if let Some((index, _)) = wild_ids.nth(allowed) {
            let message = || format!("{} can have only one attribute of type ID", self.stack.innermost());
            self.report
                .add(reader.attribute_span(index), || Finding::error("unexpected-attribute", message()));
        }
    }

    /// The attributes of an element that is not checked.
    pub(super) fn pass_over_attributes(&mut self, reader: &Reader, mode: Mode) {
        for (index, attribute) in reader.attributes().enumerate() {
            self.recorder.attribute(reader, index, None, attribute.value);
            if mode == Mode::Rejected && self.identity.is_active() {
                self.report.excuse(attribute.value);
            }
        }
    }
}
