//! Element Declarations Consistent: within one content model, a name has one type, and one set of alternatives.

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::quoted;

use super::{particles, substitution_group};
use crate::Finding;
use crate::draft::Draft;
use crate::node::Node;
use crate::report::Report;
use crate::tables::*;

pub(super) fn check<'a>(
    draft: &Draft<'a>,
    (particle, open): (Particle, Option<OpenContent>),
    node: Node<'a>,
    report: &mut Report,
) {
    let tables = &draft.tables;
    let mut seen = HashMap::default();
    let mut wildcards = Vec::from_iter(open.map(|open| open.wildcard));
    let mut pending = vec![(particle, node)];
    while let Some((particle, origin)) = pending.pop() {
        match particle.term {
            Term::Group(id) => pending.extend(particles(draft, id, origin).rev()),
            Term::Element(id) if let Some(members) = substitution_group(draft, id) => {
                for element in members.map(|id| &tables[id]).filter(|e| draft.is_sound(e.ty)) {
                    let (known, first) = *seen.entry(&element.name).or_insert((element, origin));
                    if known.ty != element.ty || !have_same_alternatives(tables, known, element) {
                        let (name, other) = (quoted(&element.name.local), first.whereabouts(origin));
                        let what = if known.ty == element.ty { "other alternatives" } else { "another type" };
                        let message = format!("the element {name} has {what} {other}, in the same content");
                        let finding = Finding::error("inconsistent-elements", message);
                        report.add(origin, finding.with_help("give both the same named type"));
                    }
                }
            }
            Term::Wildcard(id) => wildcards.push(id),
            Term::Element(_) => {}
        }
    }
    for (name, (element, origin)) in seen {
        let Some(global) = draft.globals.get(name).map(|&id| &tables[id]) else { continue };
        let reaches_global = |any: &Wildcard| {
            any.process != Process::Skip
                && any.allows_name(name.namespace, &name.local)
                && !(any.excluded.defined || any.excluded.siblings)
        };
        if !have_same_alternatives(tables, element, global)
            && draft.budget.spend(wildcards.len())
            && wildcards.iter().any(|&id| reaches_global(&tables[id]))
        {
            let message = format!(
                "a wildcard of this content allows the global element {}, whose alternatives differ from this one's",
                quoted(&name.local)
            );
            let finding = Finding::error("inconsistent-elements", message);
            report.add(origin, finding.with_help("give the wildcard notQName=\"##definedSibling\""));
        }
    }
}

/// Whether two elements choose the same types by the same tests.
pub(super) fn have_same_alternatives(tables: &Tables, a: &Element, b: &Element) -> bool {
    let table = |element: &Element| -> Vec<(Option<_>, TypeId)> {
        let has_default = element.alternatives.last().is_none_or(|last| last.test.is_none());
        let default = (!has_default).then_some(Alternative { test: None, ty: element.ty });
        let test = |id: ExpressionId| {
            let Expression { text, bindings, default_namespace, .. } = &tables[id];
            (text, bindings.iter().collect::<std::collections::BTreeSet<_>>(), default_namespace)
        };
        element.alternatives.iter().chain(&default).map(|row| (row.test.map(test), row.ty)).collect()
    };
    std::ptr::eq(a, b) || table(a) == table(b)
}
