//! Checks that a restriction allows nothing that its base does not.

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::quoted;

use super::restriction::{self, Mismatch};
use super::shapes::Shapes;
use super::subsumption::{MOST_STEPS, Pair, Side, Verdict};
use crate::budget::past_bound;
use crate::build::combine;
use crate::draft::{AttributeSet, Draft, Use};
use crate::node::Node;
use crate::report::Report;
use crate::tables::*;

pub(super) const RESTRICTION_ONLY: Block = Block { extension: true, restriction: false, substitution: false };

/// One restriction that is being checked.
struct Claim<'a, 'd> {
    draft: &'d Draft<'a>,
    shapes: &'d Shapes,
    report: &'d mut Report,
    node: Node<'a>,
    /// Describes what is restricted.
    base: String,
}

pub(super) fn check_restriction<'a>(
    draft: &Draft<'a>,
    shapes: &Shapes,
    id: TypeId,
    node: Node<'a>,
    report: &mut Report,
) {
    let base = draft.tables[id].base;
    let (Some(own), Some(inherited)) = (draft.tables[id].complex(), draft.tables[base].complex()) else {
        return;
    };
    let mut claim = Claim { draft, shapes, report, node, base: draft.describe_type(base) };
    let of_base = &draft.types[base.index()];
    claim.attributes(&draft.types[id.index()].attributes, &of_base.attributes);
    claim.content(own, inherited, of_base.origin.unwrap_or(node));
}

/// A redefined group that does not refer to the original must restrict it.
pub(super) fn check_redefinitions(draft: &Draft<'_>, shapes: &Shapes, report: &mut Report) {
    let base = || "its original".to_owned();
    for &(new, old) in &draft.restricted_groups {
        if let [Some(node), Some(original)] = [new, old].map(|id| draft.groups[id.index()].origin) {
            let [new, old] = [new, old].map(|id| Side {
                particle: Particle { min: 1, max: Some(1), term: Term::Group(id) },
                open: None,
            });
            Claim { draft, shapes, report, node, base: base() }.particles(new, (old, original));
        }
    }
    for (node, new, old) in &draft.restricted_attribute_groups {
        Claim { draft, shapes, report, node: *node, base: base() }.attributes(new, old);
    }
}

/// Completes a sentence on why `own` does not restrict `base`.
pub(super) fn wildcard_fault(own: &Wildcard, base: &Wildcard) -> Option<&'static str> {
    let extra = combine(own, base, |own, base| own && !base);
    if extra.negated || !extra.namespaces.is_empty() {
        return Some("allows a namespace that the base's wildcard does not");
    }
    let (excluded, of_base) = (&own.excluded, &base.excluded);
    if of_base.names.iter().any(|name| own.allows_name(name.namespace, &name.local))
        || (of_base.defined && !excluded.defined)
        || (of_base.siblings && !excluded.siblings)
    {
        return Some("allows a name that the notQName of the base's wildcard refuses");
    }
    (own.process < base.process).then_some("has a weaker processContents than the base's wildcard")
}

impl<'a> Claim<'a, '_> {
    fn refute(&mut self, place: Node<'a>, why: &str) {
        let message = format!("{} does not restrict {}: {why}", self.node.describe(), self.base);
        self.report.error(place, "invalid-derivation", message);
    }

    fn content(&mut self, own: &ComplexType, base: &ComplexType, base_node: Node<'a>) {
        let needs_children = |particle| self.shapes.of(particle).is_some_and(|shape| !shape.is_emptiable);
        let why = match (&own.content, &base.content) {
            (&Content::Simple(own), &Content::Simple(base)) => {
                if self.draft.tables.derives_from(own, base, RESTRICTION_ONLY) {
                    return;
                }
                "the type of its text is not derived from that of the base"
            }
            (_, Content::Simple(_)) => "the base has simple content, which needs xs:simpleContent",
            (
                Content::Elements { mixed: true, .. },
                Content::Empty | Content::Elements { mixed: false, .. },
            ) => "it is mixed, and the base is not",
            (&Content::Elements { particle, .. }, &Content::Elements { particle: of_base, .. }) => {
                let base = Side { particle: of_base, open: base.open_content };
                return self.particles(Side { particle, open: own.open_content }, (base, base_node));
            }
            (Content::Elements { .. }, Content::Empty) => "it has children, and the base is empty",
            (_, &Content::Elements { particle, .. }) if needs_children(particle) => {
                "it has no children, and the base requires some"
            }
            _ => return,
        };
        self.refute(self.node, why);
    }

    fn particles(&mut self, own_side: Side, (base_side, base_node): (Side, Node<'a>)) {
        let (own, base) = (own_side.particle, (base_side.particle, base_node));
        if self.shapes.of(own).is_none() || self.shapes.of(base.0).is_none() {
            return;
        }
        let origin = |particle: Particle, fallback| match particle.term {
            Term::Group(id) => {
                self.draft.groups[id.index()].origin.filter(|n| !n.has("name")).unwrap_or(fallback)
            }
            Term::Element(_) | Term::Wildcard(_) => fallback,
        };
        let outcome =
            restriction::check(self.draft, (own, origin(own, self.node)), (base.0, origin(base.0, base.1)));
        if self.draft.has_1_1() {
            return self.subsumption(own_side, base_side, outcome.is_ok());
        }
        if let (true, Err(Mismatch { node, reason, omitted })) =
            (self.draft.spend(self.node, 0, self.report), outcome)
        {
            let why = match omitted {
                Some(omitted) if omitted.kind() == "element" => {
                    format!(
                        "it {reason} {}, which is required {}",
                        omitted.describe(),
                        omitted.whereabouts(node)
                    )
                }
                Some(omitted) => {
                    format!(
                        "it {reason} the xs:{} that is required {}",
                        omitted.kind(),
                        omitted.whereabouts(node)
                    )
                }
                None => format!("{} {reason}", node.describe()),
            };
            self.refute(node, &why);
        }
    }

    /// `fits_part_for_part` is the stricter rule of XSD 1.0, which saves a search where it is a proof.
    fn subsumption(&mut self, own: Side, base: Side, fits_part_for_part: bool) {
        let (pair, tables) = (Pair::new(self.draft, own, base), &self.draft.tables);
        let open_content_fits = match (own.open, base.open) {
            (Some(own), Some(base)) => {
                (base.interleaved || !own.interleaved)
                    && wildcard_fault(&tables[own.wildcard], &tables[base.wildcard]).is_none()
            }
            (own, _) => own.is_none(),
        };
        let is_likely = open_content_fits && (fits_part_for_part || pair.counts_fit());
        if is_likely && !pair.base_has_wildcards() {
            return;
        }
        match pair.search() {
            Verdict::Fails(why) => self.refute(self.node, &why),
            // The children fit. Which leaf of the base checks each is then held only to the rule of XSD 1.0.
            Verdict::Undecided if is_likely => {}
            Verdict::Undecided if self.draft.spend(self.node, 0, self.report) => {
                let what =
                    format!("the work to tell whether {} restricts {}", self.node.describe(), self.base);
                let help =
                    "write its particles in the order of the base, each within the bounds of its counterpart";
                self.report.add(self.node, past_bound(&what, MOST_STEPS).with_help(help));
            }
            Verdict::Holds | Verdict::Undecided => {}
        }
    }

    fn attributes(&mut self, own: &AttributeSet<'a>, base: &AttributeSet<'a>) {
        if own.is_broken || base.is_broken {
            return;
        }
        let tables = &self.draft.tables;
        let name = |of: &Use<'_>| &tables[of.row.attribute].name;
        let mut inherited: HashMap<_, _> = base.uses.iter().map(|of| (name(of), of)).collect();
        for attribute in &own.uses {
            let fault = match inherited.remove(name(attribute)) {
                Some(of_base) if of_base.origin.key() == attribute.origin.key() => None,
                Some(of_base) => self.use_fault(&attribute.row, &of_base.row),
                None if base.wildcard.as_ref().is_some_and(|any| self.admits(any, name(attribute))) => None,
                None => Some("is not in the base"),
            };
            if let Some(fault) = fault {
                self.refute(attribute.origin, &format!("{} {fault}", attribute.origin.describe()));
            }
        }
        for dropped in base.uses.iter().filter(|of| of.row.required && inherited.contains_key(name(of))) {
            self.refute(
                self.node,
                &format!("it drops the required attribute {}", quoted(&name(dropped).local)),
            );
        }
        let fault = match (&own.wildcard, &base.wildcard) {
            (Some(own), Some(base)) => wildcard_fault(own, base),
            (Some(_), None) => Some("is not in the base"),
            (None, _) => None,
        };
        if let Some(fault) = fault {
            self.refute(self.node, &format!("its attribute wildcard {fault}"));
        }
    }

    fn admits(&self, wildcard: &Wildcard, name: &Name) -> bool {
        let attributes = &self.draft.tables.attributes;
        let is_defined = || {
            self.draft.budget.spend(attributes.len() / 16)
                && attributes.iter().any(|attribute| attribute.global && attribute.name == *name)
        };
        wildcard.allows_name(name.namespace, &name.local) && !(wildcard.excluded.defined && is_defined())
    }

    fn use_fault(&self, own: &AttributeUse, base: &AttributeUse) -> Option<&'static str> {
        let draft = self.draft;
        let [ty, of_base] = [own, base].map(|of| draft.tables[of.attribute].ty);
        if base.required && !own.required {
            Some("is required in the base")
        } else if own.inheritable != base.inheritable {
            Some("must be inheritable exactly if it is in the base")
        } else if !draft.is_sound(ty)
            || !draft.is_sound(of_base)
            || !draft.budget.spend(draft.types[of_base.index()].members)
        {
            None
        } else if !draft.tables.derives_from(ty, of_base, RESTRICTION_ONLY) {
            Some("has a type that is not derived from its type in the base")
        } else {
            let is_kept = draft.keeps_fixed((ty, own.preset.as_ref()), (of_base, base.preset.as_ref()));
            (!is_kept).then_some("must keep the fixed value that it has in the base")
        }
    }
}
