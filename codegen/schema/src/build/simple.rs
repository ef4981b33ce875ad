//! Simple types: restrictions, lists and unions.

use super::Builder;
use crate::budget::{LARGEST, past_bound};
use crate::node::{Node, words};
use crate::symbols::Space;
use crate::tables::*;

impl<'a> Builder<'a, '_> {
    pub(super) fn build_simple_type(&mut self, id: TypeId, node: Node<'a>) -> Option<()> {
        let method = node.child(&["restriction", "list", "union"])?;
        match method.kind() {
            "restriction" => {
                let base = self.simple_type_of(method, "base")?;
                let base = self.ingredient(id, base, method)?;
                self.restrict(id, base, method)
            }
            "list" => self.build_list(id, method),
            _ => self.build_union(id, method),
        }
    }

    /// The simple type that `node` names in `attribute`, or defines in a child. It may not be built yet.
    pub(super) fn simple_type_of(&mut self, node: Node<'a>, attribute: &str) -> Option<TypeId> {
        match node.child(&["simpleType"]) {
            Some(inline) => Some(self.reserve_type(inline, None)),
            None => self.named_simple_type(node, attribute, node.get(attribute)?),
        }
    }

    fn named_simple_type(&mut self, node: Node<'a>, attribute: &str, name: &'a str) -> Option<TypeId> {
        let ty = TypeId(self.symbols.resolve(node, attribute, name, Space::Type, self.report)?);
        if self.draft.tables[ty].simple().is_none() {
            let message =
                format!("{} is complex, and a simple type is needed here", self.draft.describe_type(ty));
            self.report.error(node.at(attribute), "invalid-derivation", message);
            return None;
        }
        Some(ty)
    }

    /// Builds the base, the item type or a member type of `id`.
    fn ingredient(&mut self, id: TypeId, ty: TypeId, method: Node<'a>) -> Option<TypeId> {
        let is_special = ty == TypeId::ANY_SIMPLE || ty == Builtin::AnyAtomicType.type_id();
        if is_special && (method.kind() != "union" || self.draft.has_1_1()) {
            let message = format!("a {} cannot be made from {}", method.kind(), self.draft.describe_type(ty));
            self.report
                .add(method, crate::Finding::error("invalid-derivation", message).with_help("use xs:string"));
            return None;
        }
        self.depend(id, ty, method)
    }

    fn build_list(&mut self, id: TypeId, list: Node<'a>) -> Option<()> {
        let item = self.simple_type_of(list, "itemType")?;
        let item = self.ingredient(id, item, list)?;
        if self.draft.types[item.index()].holds_lists {
            self.report.error(
                list.at("itemType"),
                "invalid-derivation",
                "the items of a list cannot be lists",
            );
            return None;
        }
        self.compose(id, list, &[item], Variety::List(item), Whitespace::Collapse)
    }

    fn build_union(&mut self, id: TypeId, union: Node<'a>) -> Option<()> {
        let mut members = Vec::new();
        for name in words(union.get("memberTypes").unwrap_or_default()) {
            members.push(self.named_simple_type(union, "memberTypes", name));
        }
        members.extend(union.children(&["simpleType"]).map(|inline| Some(self.reserve_type(inline, None))));
        members.iter_mut().for_each(|member| *member = member.and_then(|ty| self.ingredient(id, ty, union)));
        let members: Vec<_> = members.into_iter().collect::<Option<_>>()?;
        self.compose(id, union, &members, Variety::Union(members.clone()), Whitespace::Preserve)
    }

    fn compose(
        &mut self,
        id: TypeId,
        method: Node<'a>,
        parts: &[TypeId],
        variety: Variety,
        whitespace: Whitespace,
    ) -> Option<()> {
        let of_parts = || parts.iter().map(|part| &self.draft.types[part.index()]);
        let members = of_parts().fold(0usize, |sum, part| sum.saturating_add(part.members + 1));
        let weight = of_parts().fold(0usize, |sum, part| sum.saturating_add(part.weight + 1));
        let holds_names = of_parts().any(|part| part.holds_names);
        let holds_lists = of_parts().any(|part| part.holds_lists) || matches!(variety, Variety::List(_));
        if members > LARGEST {
            self.report.add(method, past_bound("the number of member types, with unions expanded,", LARGEST));
            return None;
        }
        self.spend(method, weight)?;
        let facts = &mut self.draft.types[id.index()];
        facts.weight = weight;
        (facts.members, facts.holds_names, facts.holds_lists) = (members, holds_names, holds_lists);
        let simple = SimpleType { variety, whitespace, facets: Facets::default() };
        self.draft.tables[id].kind = TypeKind::Simple(Box::new(simple));
        Some(())
    }
}
