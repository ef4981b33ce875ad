//! Particle Valid (Restriction): whether one content model restricts another, part for part.

use super::consistency::have_same_alternatives;
use super::derivation::{RESTRICTION_ONLY, wildcard_fault};
use super::model::{Kind, Members, Model, Range};
use crate::draft::Draft;
use crate::node::Node;
use crate::tables::*;

/// Why a particle does not restrict its counterpart.
#[derive(Clone, Copy)]
pub(super) struct Mismatch<'a> {
    pub node: Node<'a>,
    /// Completes a sentence about `node`.
    pub reason: &'static str,
    /// The particle of the base that is left out, if that is the reason.
    pub omitted: Option<Node<'a>>,
}

const NO_COUNTERPART: &str = "has no counterpart at that place in the base";
const OUT_OF_RANGE: &str = "can occur more often, or less often, than the base allows";

type Outcome<'a> = Result<(), Mismatch<'a>>;

fn require<'a>(holds: bool, node: Node<'a>, reason: &'static str) -> Outcome<'a> {
    if holds { Ok(()) } else { Err(Mismatch { node, reason, omitted: None }) }
}

fn may_omit<'a, 'm>(node: Node<'a>, skipped: impl IntoIterator<Item = &'m Model<'a>>) -> Outcome<'a>
where
    'a: 'm,
{
    match skipped.into_iter().find(|model| !model.is_emptiable()) {
        Some(model) => Err(Mismatch { node, reason: "leaves out", omitted: Some(model.origin) }),
        None => Ok(()),
    }
}

/// Both particles must have a shape. If the budget runs out, the answer means nothing.
pub(super) fn check<'a>(
    draft: &Draft<'a>,
    own: (Particle, Node<'a>),
    base: (Particle, Node<'a>),
) -> Outcome<'a> {
    match (Model::new(draft, own.0, own.1), Model::new(draft, base.0, base.1)) {
        (Some(own), Some(base)) => Comparison(draft).restricts(&own, &base),
        (Some(own), None) => require(false, own.origin, NO_COUNTERPART),
        (None, base) => may_omit(own.1, &base),
    }
}

/// Completes a sentence on why one declaration does not restrict another.
pub(super) fn element_fault(
    draft: &Draft<'_>,
    own_id: ElementId,
    base_id: ElementId,
) -> Option<&'static str> {
    let (own, base) = (&draft.tables[own_id], &draft.tables[base_id]);
    if own.name != base.name {
        return Some(NO_COUNTERPART);
    }
    if own_id == base_id || !draft.is_sound(own.ty) || !draft.is_sound(base.ty) {
        return None;
    }
    draft.budget.spend(draft.types[own.ty.index()].depth + draft.types[base.ty.index()].members);
    let blocks = |b: Block| [b.extension, b.restriction, b.substitution];
    Some(if !draft.tables.derives_from(own.ty, base.ty, RESTRICTION_ONLY) {
        "has a type that does not restrict its type in the base"
    } else if own.nillable && !base.nillable {
        "is nillable, and in the base it is not"
    } else if !draft.keeps_fixed((own.ty, own.preset.as_ref()), (base.ty, base.preset.as_ref())) {
        "must keep the fixed value that it has in the base"
    } else if !draft.has_1_1() && !own.constraints.is_empty() {
        "has an identity constraint that it lacks in the base"
    } else if draft.has_1_1() && !base.constraints.iter().all(|id| own.constraints.contains(id)) {
        "must refer to each identity constraint that it has in the base"
    } else if blocks(own.block).into_iter().zip(blocks(base.block)).any(|(own, base)| base && !own) {
        "must block all that it blocks in the base"
    } else if !have_same_alternatives(&draft.tables, own, base) {
        "must have the alternatives that it has in the base"
    } else {
        return None;
    })
}

struct Comparison<'a, 'd>(&'d Draft<'a>);

impl<'a> Comparison<'a, '_> {
    fn restricts(&self, own: &Model<'a>, base: &Model<'a>) -> Outcome<'a> {
        if !self.0.budget.spend(1) {
            return Ok(());
        }
        let in_range = |range: Range| require(range.is_within(base.range), own.origin, OUT_OF_RANGE);
        match (&own.kind, &base.kind) {
            (&Kind::Element(element), &Kind::Element(of_base)) => {
                let fault = element_fault(self.0, element, of_base);
                fault.map_or_else(|| in_range(own.range), |reason| require(false, own.origin, reason))
            }
            (_, &Kind::Wildcard(wildcard)) => self.fits_wildcard(own, wildcard).and(in_range(own.total)),
            (Kind::Element(_), Kind::Group(of_base)) => {
                self.members(own.origin, std::slice::from_ref(own), of_base).and(in_range(Range::ONCE))
            }
            (Kind::Group(members), Kind::Group(of_base)) => match (members.compositor, of_base.compositor) {
                (a, b) if a == b => {
                    self.members(own.origin, &members.models, of_base).and(in_range(own.range))
                }
                (Compositor::Sequence, Compositor::All) => {
                    self.in_any_order(own.origin, &members.models, &of_base.models).and(in_range(own.range))
                }
                (Compositor::Sequence, Compositor::Choice) => {
                    members
                        .models
                        .iter()
                        .try_for_each(|model| self.find(model, of_base.models.iter()).map(drop))?;
                    let count = members.models.len() as u64;
                    in_range(own.range.times(Range { min: count, max: count }))
                }
                _ => require(false, own.origin, NO_COUNTERPART),
            },
            _ => require(false, own.origin, NO_COUNTERPART),
        }
    }

    fn fits_wildcard(&self, own: &Model<'a>, base: WildcardId) -> Outcome<'a> {
        let tables = &self.0.tables;
        if !self.0.budget.spend(1 + tables[base].namespaces.len()) {
            return Ok(());
        }
        match &own.kind {
            &Kind::Element(id) => {
                let is_allowed = tables[base].allows_name(tables[id].name.namespace, &tables[id].name.local);
                require(is_allowed, own.origin, "is in a namespace that the base's wildcard does not allow")
            }
            &Kind::Wildcard(id) => {
                // The wildcard of xs:anyType may be processed in any way.
                let is_of_any_type =
                    Some(base) == tables[TypeId::ANY].complex().and_then(|any| any.any_attribute);
                let fault = wildcard_fault(&tables[id], &tables[base]).filter(|_| !is_of_any_type);
                fault.map_or(Ok(()), |reason| require(false, own.origin, reason))
            }
            Kind::Group(members) => {
                members.models.iter().try_for_each(|model| self.fits_wildcard(model, base))
            }
        }
    }

    /// The index of the first candidate that `own` restricts, or else the nearest miss.
    fn find<'m>(
        &self,
        own: &Model<'a>,
        candidates: impl Iterator<Item = &'m Model<'a>>,
    ) -> Result<usize, Mismatch<'a>>
    where
        'a: 'm,
    {
        let mut nearest = Mismatch { node: own.origin, reason: NO_COUNTERPART, omitted: None };
        for (index, candidate) in candidates.enumerate() {
            match self.restricts(own, candidate) {
                Ok(()) => return Ok(index),
                Err(miss) if nearest.reason == NO_COUNTERPART => nearest = miss,
                Err(_) => {}
            }
        }
        Err(nearest)
    }

    /// Maps the members of a group, in order, to those of a base of the same kind.
    fn members(&self, node: Node<'a>, own: &[Model<'a>], base: &Members<'a>) -> Outcome<'a> {
        let is_choice = base.compositor == Compositor::Choice;
        let mut next = 0;
        for model in own {
            let (passed, rest) = base.models.split_at(next);
            let found = match self.find(model, rest.iter()) {
                Err(miss) if base.is_unordered => {
                    self.find(model, passed.iter()).map_err(|_| miss)?;
                    continue;
                }
                found => found?,
            };
            may_omit(node, rest[..found].iter().filter(|_| !is_choice))?;
            next += found + 1;
        }
        may_omit(node, base.models[next..].iter().filter(|_| !is_choice))
    }

    /// Maps the members of a sequence to those of an `all`, each to another.
    fn in_any_order(&self, node: Node<'a>, own: &[Model<'a>], base: &[Model<'a>]) -> Outcome<'a> {
        let mut unused: std::collections::VecDeque<_> = base.iter().collect();
        for model in own {
            let found = self.find(model, unused.iter().copied())?;
            unused.remove(found);
        }
        may_omit(node, unused)
    }
}
