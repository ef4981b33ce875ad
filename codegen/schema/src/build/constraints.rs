//! `xs:key`, `xs:keyref` and `xs:unique`.

use super::Builder;
use crate::node::Node;
use crate::symbols::Space;
use crate::tables::{Constraint, ConstraintId, ConstraintKind, ElementId, Path};
use crate::{Documented, xpath};

pub(super) const CONSTRAINTS: &[&str] = &["key", "keyref", "unique"];

impl<'a> Builder<'a, '_> {
    pub(super) fn build_constraint(&mut self, node: Node<'a>) -> ConstraintId {
        let id = ConstraintId(self.draft.constraints.len() as u32);
        self.symbols.define(node, Space::Constraint, self.report);
        let constraint = Constraint {
            name: self.name(&node.document.namespace, node.name()),
            kind: if node.kind() == "key" { ConstraintKind::Key } else { ConstraintKind::Unique },
            selector: node.child(&["selector"]).map(|selector| self.paths(selector)).unwrap_or_default(),
            fields: node.children(&["field"]).map(|field| self.paths(field)).collect(),
        };
        self.draft.tables.constraints.push(constraint);
        self.draft.constraints.push(node);
        self.document(Documented::Constraint(id), node);
        id
    }

    /// Empty if the expression is at fault.
    fn paths(&mut self, node: Node<'a>) -> Vec<Path> {
        let Some(text) = node.get("xpath") else { return Vec::new() };
        let default = self.namespace(super::expressions::default_namespace(node));
        let mut resolve = |prefix: &str| node.element.scope.resolve(prefix).map(|n| self.namespace(n));
        xpath::parse(text, node.kind() == "field", default, &mut resolve).unwrap_or_else(|fault| {
            let message = format!("this {} is not valid: {fault}", node.kind());
            self.report.error(node.at("xpath"), "invalid-selector", message);
            Vec::new()
        })
    }

    /// Gives elements the constraints that they name with `ref`.
    pub(super) fn link_constraint_references(&mut self) {
        for element in (0..self.draft.elements.len() as u32).map(ElementId) {
            for node in self.draft.elements[element.index()].origin.newer_children(CONSTRAINTS) {
                let Some(id) = self.resolve(node, "ref", Space::Constraint).map(ConstraintId) else {
                    continue;
                };
                let target = self.draft.constraints[id.index()];
                if target.kind() != node.kind() {
                    let message = format!("an xs:{} cannot refer to {}", node.kind(), target.describe());
                    self.report.error(node.at("ref"), "unknown-reference", message);
                } else if self.spend(node, self.draft.tables[element].constraints.len() / 8).is_some()
                    && !self.draft.tables[element].constraints.contains(&id)
                {
                    self.draft.tables[element].constraints.push(id);
                }
            }
        }
    }

    pub(super) fn link_keyrefs(&mut self) {
        for id in (0..self.draft.constraints.len() as u32).map(ConstraintId) {
            let node = self.draft.constraints[id.index()];
            if node.kind() != "keyref" {
                continue;
            }
            let Some(key) = self.resolve(node, "refer", Space::Constraint).map(ConstraintId) else {
                continue;
            };
            let target = self.draft.constraints[key.index()];
            let [own, wanted] = [id, key].map(|of| self.draft.tables[of].fields.len());
            let fault = if target.kind() == "keyref" {
                format!("a keyref refers to a key or a unique, not to {}", target.describe())
            } else if own != wanted {
                format!("a keyref needs as many fields as {}: {wanted}, not {own}", target.describe())
            } else {
                self.draft.tables[id].kind = ConstraintKind::KeyRef(key);
                continue;
            };
            self.report.error(node.at("refer"), "invalid-keyref", fault);
        }
    }
}
