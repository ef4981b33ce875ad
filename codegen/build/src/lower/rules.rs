//! Documents the rules of XSD 1.1 that a Rust type enforces but cannot show.

use std::collections::HashSet;

use xsdkit_runtime::__private::tables::{ExpressionId, Timezone, TypeId};
use xsdkit_schema::Documented;

use super::Lowering;
use crate::emit::docs;

impl Lowering<'_> {
    /// Adds its rules to the documentation of each type's own item.
    pub(super) fn document_rules(&mut self) {
        for item in self.model.ids() {
            if let Some(Documented::Type(ty)) = self.model[item].place
                && self.types.get(&ty).and_then(|lowered| lowered.item()) == Some(item)
            {
                let rules = self.rules_doc(ty);
                self.model[item].doc.extend(rules);
            }
        }
    }

    /// The rules of `ty` that a member of that type must state, as no item does. An anonymous type
    /// shares the item of its base if it adds only assertions.
    pub(super) fn member_rules_doc(&self, ty: TypeId) -> Vec<String> {
        if ty == TypeId::ERROR {
            return vec!["\nIts type is `xs:error`, so no value is valid.".to_owned()];
        }
        if self.tables[ty].name.is_some() {
            return Vec::new();
        }
        let mut rules = self.rules_doc(ty);
        if !rules.is_empty() {
            let inherited: HashSet<_> = self.rules_doc(self.representative(ty)).into_iter().collect();
            rules.retain(|rule| !inherited.contains(rule));
        }
        rules
    }

    /// Each starts with a line break.
    fn rules_doc(&self, ty: TypeId) -> Vec<String> {
        let assertion = |id: &ExpressionId| {
            let expression = &self.tables[*id];
            let message = expression.message.as_deref().map(docs::from_prose);
            let lead = message.map_or_else(
                || "It must satisfy:".to_owned(),
                |text| format!("{text}\nThat is, it must satisfy:"),
            );
            format!("\n{lead}\n{}", docs::expression(&expression.text))
        };
        let Some(simple) = self.tables[ty].simple() else {
            return self.tables[ty]
                .complex()
                .into_iter()
                .flat_map(|ty| &ty.assertions)
                .map(assertion)
                .collect();
        };
        let timezone = match simple.facets.timezone {
            Timezone::Optional => None,
            Timezone::Required => Some("\nIt must have a time zone.".to_owned()),
            Timezone::Prohibited => Some("\nIt must not have a time zone.".to_owned()),
        };
        timezone.into_iter().chain(simple.facets.assertions.iter().map(assertion)).collect()
    }
}
