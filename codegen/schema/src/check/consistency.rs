//! Element Declarations Consistent: within one content model, a name has one type.

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::quoted;

use super::{particles, with_substitutes};
use crate::Finding;
use crate::draft::Draft;
use crate::node::Node;
use crate::report::Report;
use crate::tables::{Particle, Term};

pub(super) fn check<'a>(draft: &Draft<'a>, particle: Particle, node: Node<'a>, report: &mut Report) {
    let tables = &draft.tables;
    let mut seen = HashMap::default();
    let mut pending = vec![(particle, node)];
    while let Some((particle, origin)) = pending.pop() {
        match particle.term {
            Term::Group(id) => pending.extend(particles(draft, id, origin).rev()),
            Term::Element(id) if draft.budget.spend(tables[id].substitutes.len()) => {
                for element in
                    with_substitutes(tables, id).map(|id| &tables[id]).filter(|e| draft.is_sound(e.ty))
                {
                    let (ty, first) = *seen.entry(&element.name).or_insert((element.ty, origin));
                    if ty != element.ty {
                        let (name, other) = (quoted(&element.name.local), first.whereabouts(origin));
                        let message =
                            format!("the element {name} has another type {other}, in the same content");
                        let finding = Finding::error("inconsistent-elements", message);
                        report.add(origin, finding.with_help("give both the same named type"));
                    }
                }
            }
            Term::Element(_) | Term::Wildcard(_) => {}
        }
    }
}
