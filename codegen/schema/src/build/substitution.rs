//! Works out which elements may stand in for which.

use foldhash::HashSet;

use super::Builder;
use crate::budget::DEEPEST;
use crate::draft::forbidden;
use crate::tables::*;

impl Builder<'_, '_> {
    pub(super) fn link_substitution_groups(&mut self) {
        let all = (0..self.draft.elements.len() as u32).map(ElementId);
        let members: Vec<_> = all.filter(|id| !self.draft.elements[id.index()].heads.is_empty()).collect();
        members.iter().for_each(|&id| self.break_cycle(id));
        members.iter().for_each(|&id| self.inherit_type(id));
        members.iter().for_each(|&id| _ = self.join_heads(id));
    }

    /// The heads of `id`, the heads of those, and so on, each once and with its distance.
    fn heads(&self, id: ElementId) -> Vec<(usize, ElementId)> {
        let (mut found, mut seen, mut next) = (vec![(0, id)], HashSet::default(), 0);
        while let Some(&(distance, member)) = found.get(next).filter(|(distance, _)| *distance <= DEEPEST) {
            let heads = &self.draft.elements[member.index()].heads;
            if !self.draft.budget.spend(heads.len() - heads.len().min(1)) {
                break;
            }
            found.extend(heads.iter().filter(|head| seen.insert(**head)).map(|&head| (distance + 1, head)));
            next += 1;
        }
        found.split_off(1)
    }

    fn break_cycle(&mut self, id: ElementId) {
        let (node, heads) = (self.draft.elements[id.index()].origin, self.heads(id));
        if heads.iter().any(|&(_, head)| head == id) {
            let message = format!("{} is in its own substitution group", node.describe());
            self.report.error(node.at("substitutionGroup"), "circular-definition", message);
        } else if self.check_chain(node, heads.last().map_or(0, |&(distance, _)| distance)).is_some() {
            // It ends, or leads into a cycle that will be cut at one of the cycle's own elements.
            return;
        }
        self.draft.elements[id.index()].heads.clear();
        self.draft.tables[id].ty = self.broken_type(node);
    }

    fn inherit_type(&mut self, id: ElementId) {
        let is_typed = |of: &ElementId| {
            let facts = &self.draft.elements[of.index()];
            facts.heads.is_empty() || facts.origin.has("type") || self.draft.tables[*of].ty != TypeId::ANY
        };
        let first_head = |of: &ElementId| self.draft.elements[of.index()].heads.first().copied();
        if let Some(typed) = std::iter::successors(Some(id), first_head).take(DEEPEST + 2).find(is_typed) {
            self.draft.tables[id].ty = self.draft.tables[typed].ty;
        }
    }

    fn join_heads(&mut self, id: ElementId) -> Option<()> {
        let (node, ty) = (self.draft.elements[id.index()].origin, self.draft.tables[id].ty);
        for (distance, head) in self.heads(id) {
            let of_head = self.draft.tables[head].ty;
            (self.draft.is_sound(ty) && self.draft.is_sound(of_head)).then_some(())?;
            self.spend(
                node,
                1 + self.draft.types[ty.index()].depth + self.draft.types[of_head.index()].members,
            )?;
            let head_node = self.draft.elements[head.index()].origin;
            if distance == 1 && !self.draft.tables.derives_from(ty, of_head, forbidden(head_node, "final")) {
                let why = match self.draft.tables.derives_from(ty, of_head, Block::default()) {
                    true => "which is final for the way its type is derived".to_owned(),
                    false => format!("as its type is not derived from {}", self.draft.describe_type(of_head)),
                };
                let message = format!("{} cannot stand for {}, {why}", node.describe(), head_node.describe());
                self.report.error(node.at("substitutionGroup"), "invalid-derivation", message);
                return None;
            }
            match self.draft.tables[id].is_abstract {
                _ if is_blocked(&self.draft.tables, ty, head) => {}
                false => self.draft.tables[head].substitutes.push(id),
                true if self.draft.has_1_1() => {
                    self.draft.elements[head.index()].abstract_substitutes.push(id)
                }
                true => {}
            }
        }
        Some(())
    }
}

/// Whether `head`, its type, or a type between that and `ty` blocks a member of type `ty`.
fn is_blocked(tables: &Tables, ty: TypeId, head: ElementId) -> bool {
    let (mut block, mut current) = (tables[head].block, ty);
    while current != tables[head].ty && current != TypeId::ANY {
        current = tables[current].base;
        if let Some(complex) = tables[current].complex() {
            block.extension |= complex.block.extension;
            block.restriction |= complex.block.restriction;
        }
    }
    block.substitution || !tables.derives_from(ty, tables[head].ty, block)
}
