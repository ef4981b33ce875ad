//! A namespace that takes the place of another, as that of a schema's next version does.

use xsdkit_schema::CheckedSchema;

use super::Names;
use crate::design::Design;

impl Names {
    /// These names, with each namespace that is gone replaced by the new one that has its module:
    /// the one that the user gives that module, or else the new namespace of the schema itself.
    pub fn for_schema(&self, schema: &CheckedSchema, design: &Design) -> Self {
        let mut names = self.clone();
        let is_gone = |namespace: &str| !schema.tables().namespaces.iter().any(|known| known == namespace);
        for rule in design.modules.iter().filter(|rule| !self.modules.contains_key(&rule.subject)) {
            let old = names.modules.iter().find(|(old, module)| **module == rule.value && is_gone(old));
            if let Some(old) = old.map(|(old, _)| old.clone()) {
                names.replace(&old, &rule.subject);
            }
        }
        let own = names.namespace.clone().filter(|own| is_gone(own) && names.modules.contains_key(own));
        let new = schema.target_namespaces().iter().find(|new| !names.modules.contains_key(*new));
        if let Some((old, new)) = own.zip(new) {
            names.replace(&old, new);
        }
        names
    }

    fn replace(&mut self, old: &str, new: &str) {
        if let Some(module) = self.modules.remove(old) {
            self.modules.insert(new.to_owned(), module);
        }
        if self.namespace.as_deref() == Some(old) {
            self.namespace = Some(new.to_owned());
        }
        let [old, new] = [old, new].map(|namespace| format!("{{{namespace}}}"));
        let entries = self.types.iter_mut().flat_map(|ty| ty.members.iter_mut().chain([&mut ty.entry]));
        for entry in entries.filter(|entry| entry.kind() != "value") {
            entry.component = entry.component.replace(&old, &new);
        }
    }
}
