//! Gives each root element a struct of its own, which can be a whole document.

use std::collections::HashMap;

use xsdkit_runtime::__private::tables::{ElementId, NamespaceId, Tables};
use xsdkit_schema::Documented;

use super::Lowering;
use super::alternatives::main_type;
use crate::model::{Dispatch, ItemId, Kind, Member, Occurs, Origin, Source, Struct, Ty};

/// The configured roots, or else the global elements of the `home` namespaces, or else all.
pub fn choose(tables: &Tables, home: &[NamespaceId]) -> Vec<ElementId> {
    let globals = (0..tables.elements.len() as u32).map(ElementId);
    let usable: Vec<_> = globals.filter(|&id| tables[id].global && !tables[id].is_abstract).collect();
    let configured = usable.iter().filter(|id| tables.roots.contains(id));
    let at_home = usable.iter().filter(|&&id| home.contains(&tables[id].name.namespace));
    let mut choices = [configured.copied().collect(), at_home.copied().collect(), usable].into_iter();
    choices.find(|roots: &Vec<_>| !roots.is_empty()).unwrap_or_default()
}

impl Lowering<'_> {
    pub(super) fn add_roots(&mut self) {
        let roots = self.roots.clone();
        let mut users = HashMap::<Ty, usize>::new();
        for root in &roots {
            *users.entry(self.elements[root].clone()).or_default() += 1;
        }
        let items: Vec<_> =
            roots.iter().map(|root| self.root_item(*root, users[&self.elements[root]] == 1)).collect();
        let by_name: HashMap<_, _> = roots.iter().map(|&root| &self.tables[root].name).zip(&items).collect();
        for (&root, &item) in roots.iter().zip(&items) {
            let has_records = self.has_separable_children(root);
            let Some(found) = self.model.struct_mut(item) else { continue };
            found.record = found.fields.last().filter(|_| has_records).and_then(|last| {
                match (&last.source, last.occurs) {
                    (Source::Element(name), Occurs::Many { .. }) => {
                        by_name.get(name).map(|record| **record).filter(|record| last.ty == Ty::Item(*record))
                    }
                    _ => None,
                }
            });
            found.root = Some(root);
            let doc = "What `xsi:` attributes say that no field holds, such as the schema's location.";
            found.fields.push(Member::new(Source::Xsi, Ty::Runtime("Xsi"), Occurs::One, doc));
        }
        let variant = |(&root, &item): (&ElementId, &ItemId)| {
            let source = Source::Element(self.tables[root].name.clone());
            Member::new(source, Ty::Item(item), Occurs::One, self.element_doc(root))
                .at(Documented::Element(root))
                .selected_by(root.0..root.0 + 1)
        };
        let kind = match items[..] {
            [] => return,
            [only] => Kind::Alias(Ty::Item(only)),
            _ => Kind::Choice(Dispatch::Root, roots.iter().zip(&items).map(variant).collect()),
        };
        let doc = "A document, whichever its root element is.".to_owned();
        self.model.add_at(Documented::Element(roots[0]), Origin::Document, doc, kind);
    }

    /// Whether each child can be checked without `root`. An assertion sees them all, and their
    /// alternatives may test an attribute that they inherit.
    fn has_separable_children(&self, root: ElementId) -> bool {
        let tables = self.tables;
        let Some(complex) =
            tables[main_type(tables, root)].complex().filter(|_| !tables.expressions.is_empty())
        else {
            return true;
        };
        let bequeaths = complex.attributes.iter().any(|used| used.inheritable)
            || (complex.any_attribute.is_some()
                && tables.attributes.iter().any(|attribute| attribute.inheritable));
        complex.assertions.is_empty() && !bequeaths
    }

    /// The struct of the root's type if no other root has it, or else a new one around that.
    fn root_item(&mut self, root: ElementId, is_only_user: bool) -> ItemId {
        match self.elements[&root].clone() {
            Ty::Item(item)
                if is_only_user && !self.sharing.takes(item) && self.model.struct_mut(item).is_some() =>
            {
                item
            }
            ty => {
                let fields = vec![Member::new(Source::Whole, ty, Occurs::One, "What the element holds.")];
                let kind = Kind::Struct(Struct { fields, ..Struct::default() });
                let origin = Origin::Root(self.tables[root].name.clone());
                self.model.add_at(Documented::Element(root), origin, self.element_doc(root), kind)
            }
        }
    }
}
