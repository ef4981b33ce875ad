//! Model groups and their particles.

use super::Builder;
use crate::Documented;
use crate::budget::DEEPEST;
use crate::draft::GroupFacts;
use crate::node::Node;
use crate::symbols::Space;
use crate::tables::*;

const COMPOSITORS: &[&str] = &["sequence", "choice", "all"];

pub(crate) fn is_all(tables: &Tables, particle: Particle) -> bool {
    matches!(particle.term, Term::Group(id) if tables[id].compositor == Compositor::All)
}

impl<'a> Builder<'a, '_> {
    /// `node` is a compositor, or a top-level `xs:group`.
    pub(super) fn reserve_group(&mut self, node: Node<'a>, name: Option<Name>) -> GroupId {
        let id = GroupId(self.draft.groups.len() as u32);
        let body = if node.kind() == "group" { node.child(COMPOSITORS) } else { Some(node) };
        let compositor = match body.map(Node::kind) {
            Some("choice") => Compositor::Choice,
            Some("all") => Compositor::All,
            _ => Compositor::Sequence,
        };
        self.draft.tables.groups.push(Group { name, compositor, particles: Vec::new() });
        self.draft.groups.push(GroupFacts { origin: Some(node), ..GroupFacts::default() });
        self.document(Documented::Group(id), node);
        id
    }

    pub(super) fn build_group(&mut self, id: GroupId) {
        let node = match self.draft.groups[id.index()].origin {
            Some(node) if node.kind() == "group" => node.child(COMPOSITORS),
            Some(node) if COMPOSITORS.contains(&node.kind()) => Some(node),
            _ => return,
        };
        let Some(node) = node else { return self.draft.groups[id.index()].is_broken = true };
        for child in node.children(&["element", "any", "group", "sequence", "choice"]) {
            match self.particle(child) {
                Some(Some(particle)) => self.push_particle(id, particle, child),
                Some(None) => {}
                None => self.draft.groups[id.index()].is_broken = true,
            }
        }
    }

    fn push_particle(&mut self, group: GroupId, particle: Particle, origin: Node<'a>) {
        if origin.has("ref") || origin.kind() == "any" {
            self.document(Documented::Particle(group, self.draft.tables[group].particles.len()), origin);
        }
        self.draft.tables[group].particles.push(particle);
        self.draft.groups[group.index()].particles.push(origin);
    }

    /// The inner `None` is a particle that never occurs.
    pub(super) fn particle(&mut self, node: Node<'a>) -> Option<Option<Particle>> {
        let term = match node.kind() {
            "element" if node.has("ref") => {
                Term::Element(ElementId(self.resolve(node, "ref", Space::Element)?))
            }
            "element" => {
                let name = self.local_name(node, "elementFormDefault");
                Term::Element(self.reserve_element(node, name, false))
            }
            "any" => {
                let wildcard = self.wildcard(node);
                Term::Wildcard(self.add_wildcard(wildcard))
            }
            "group" => Term::Group(GroupId(self.resolve(node, "ref", Space::Group)?)),
            _ => Term::Group(self.reserve_group(node, None)),
        };
        let (min, max) = node.occurs();
        if max.is_some_and(|max| max < min) {
            return None;
        }
        let clamp = |count| u32::try_from(count).unwrap_or(u32::MAX);
        Some((max != Some(0)).then(|| Particle { min: clamp(min), max: max.map(clamp), term }))
    }

    /// The content of an extension: that of its base, and then its own. XSD 1.1 joins two `xs:all`s into one.
    pub(super) fn extended(&mut self, body: Node<'a>, base: Particle, own: (Particle, Node<'a>)) -> Particle {
        let tables = &self.draft.tables;
        if !(self.draft.has_1_1() && is_all(tables, base) && is_all(tables, own.0)) {
            return self.sequence_of(body, &[(base, body), own]);
        }
        if base.min != own.0.min {
            let message =
                format!("an xs:all that extends another must have its minOccurs, which is {}", base.min);
            self.report.error(own.1, "invalid-derivation", message);
        }
        let [base, added] = [base, own.0].map(|particle| Particle { min: 1, ..particle });
        let joined = self.sequence_of(body, &[(base, body), (added, own.1)]);
        if let Term::Group(id) = joined.term {
            self.draft.tables[id].compositor = Compositor::All;
        }
        Particle { min: own.0.min, ..joined }
    }

    /// Replaces each `xs:all` inside another by its particles. Any group that stays inside one is
    /// reported later, as a cycle or as being out of place.
    pub(super) fn flatten_all_groups(&mut self) {
        for id in (0..self.draft.groups.len() as u32).map(GroupId) {
            if self.draft.has_1_1() && self.draft.tables[id].compositor == Compositor::All {
                self.flatten(id, &mut Vec::new());
            }
        }
    }

    fn flatten(&mut self, id: GroupId, around: &mut Vec<GroupId>) {
        around.push(id);
        let (mut particles, mut origins, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        let own = self.draft.tables[id]
            .particles
            .clone()
            .into_iter()
            .zip(self.draft.groups[id.index()].particles.clone());
        for (index, (particle, origin)) in own.enumerate() {
            let (source, range) = match particle.term {
                Term::Group(inner)
                    if is_all(&self.draft.tables, particle)
                        && !around.contains(&inner)
                        && around.len() <= DEEPEST
                        && self.spend(origin, 1 + self.draft.tables[inner].particles.len()).is_some() =>
                {
                    self.flatten(inner, around);
                    self.draft.groups[id.index()].is_broken |= self.draft.groups[inner.index()].is_broken;
                    let count = self.draft.tables[inner].particles.len();
                    (inner, 0..self.spend(origin, count).map_or(0, |()| count))
                }
                _ => (id, index..index + 1),
            };
            particles.extend_from_slice(&self.draft.tables[source].particles[range.clone()]);
            origins.extend_from_slice(&self.draft.groups[source.index()].particles[range.clone()]);
            texts.extend(
                range.map(|at| self.draft.documentation.get(&Documented::Particle(source, at)).cloned()),
            );
        }
        for (index, text) in texts.into_iter().enumerate() {
            match text {
                Some(text) => self.draft.documentation.insert(Documented::Particle(id, index), text),
                None => self.draft.documentation.remove(&Documented::Particle(id, index)),
            };
        }
        (self.draft.tables[id].particles, self.draft.groups[id.index()].particles) = (particles, origins);
        around.pop();
    }

    /// A sequence that the schema implies at `node`, and does not spell out.
    pub(super) fn sequence_of(&mut self, node: Node<'a>, particles: &[(Particle, Node<'a>)]) -> Particle {
        let id = self.reserve_group(node, None);
        self.draft.documentation.remove(&Documented::Group(id));
        particles.iter().for_each(|&(particle, origin)| self.push_particle(id, particle, origin));
        Particle { min: 1, max: Some(1), term: Term::Group(id) }
    }
}
