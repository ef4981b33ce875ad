//! Compares the children that two types allow.

use std::collections::BTreeSet;

use foldhash::HashSet;
use xsdkit_runtime::diagnostics::quoted;

use super::Sides;
use super::graph::{Edge, Link, Node, Rank, Walker};
use super::suspect::{Places, Suspect};
use crate::content::{Agreement, Comparison, Model, Refusal, compare_models};
use crate::cost::IMPOSSIBLE;
use crate::document::Element;
use crate::name::{Name, XSI_NAMESPACE, unused};
use crate::tables::{NameTest, Process, Term, Wildcard};
use crate::view::{Form, Governor, Symbol, View, local_names};

/// A wildcard admits endless names, but the schemas tell only a few kinds apart.
pub(super) struct NameUniverse {
    unused_namespace: String,
    unused_local: String,
    /// What the paths of keys mention.
    tested_namespaces: BTreeSet<String>,
    pub tested_elements: BTreeSet<Name>,
    pub tested_attributes: BTreeSet<Name>,
}

impl NameUniverse {
    pub fn new(Sides { old, new, .. }: Sides) -> Self {
        let (mut tested_namespaces, mut tested_elements, mut tested_attributes) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        let mut locals = HashSet::default();
        for tables in [old.tables(), new.tables()] {
            locals.extend(local_names(tables));
            for path in
                tables.constraints.iter().flat_map(|c| c.selector.iter().chain(c.fields.iter().flatten()))
            {
                for (test, is_step) in path
                    .steps
                    .iter()
                    .map(|step| (step, true))
                    .chain(path.attribute.iter().map(|a| (a, false)))
                {
                    match test {
                        NameTest::Any => {}
                        NameTest::Namespace(namespace) => {
                            _ = tested_namespaces.insert(tables[*namespace].clone())
                        }
                        NameTest::Name(name) => {
                            locals.insert(&name.local);
                            if is_step { &mut tested_elements } else { &mut tested_attributes }
                                .insert(Name::of(tables, name));
                        }
                    }
                }
            }
        }
        let is_used = |namespace: &str| {
            [old, new].iter().any(|view| view.tables().namespaces.iter().any(|n| n == namespace))
        };
        let (unused_namespace, unused_local) =
            (unused("urn:other", is_used), unused("other", |local| locals.contains(local)));
        Self { unused_namespace, unused_local, tested_namespaces, tested_elements, tested_attributes }
    }

    /// An undeclared name in each namespace that some wildcards tell from the rest, and in one more.
    /// Then the names that they refuse by `notQName`.
    pub fn kinds<'w>(&self, wildcards: impl Iterator<Item = (&'w View<'w>, &'w Wildcard)>) -> Vec<Name> {
        let wildcards: Vec<_> = wildcards.collect();
        let listed = wildcards
            .iter()
            .flat_map(|(view, wildcard)| wildcard.namespaces.iter().map(|&id| &view.tables()[id]));
        let namespaces: BTreeSet<_> = listed.chain(&self.tested_namespaces).collect();
        let mut all: Vec<_> = [&self.unused_namespace].into_iter().chain(namespaces).collect();
        all.sort_by_key(|namespace| *namespace == XSI_NAMESPACE);
        let excluded = wildcards.iter().flat_map(|(view, wildcard)| {
            wildcard.excluded.names.iter().map(|name| Name::of(view.tables(), name))
        });
        all.into_iter().map(|namespace| Name::new(namespace, &self.unused_local)).chain(excluded).collect()
    }
}

fn wildcards<'v>(view: &'v View<'v>, model: &'v Model) -> impl Iterator<Item = (&'v View<'v>, &'v Wildcard)> {
    model.terms().iter().filter_map(move |term| {
        if let Term::Wildcard(id) = term { Some((view, &view.tables()[*id])) } else { None }
    })
}

pub(super) fn looks_up_globals(wildcard: &Wildcard) -> bool {
    wildcard.process != Process::Skip || wildcard.excluded.defined
}

impl<'v> Walker<'v> {
    /// One name of each kind that the two models, or what they lead to, may treat differently.
    fn wild_names(&self, old_form: Form, new_form: Form) -> Vec<Name> {
        let Sides { old, new, .. } = self.sides;
        let (from, to) = (old.model(old_form), new.model(new_form));
        if wildcards(old, from).next().is_none() {
            return Vec::new();
        }
        let mut names = self.universe.kinds(wildcards(old, from).chain(wildcards(new, to)));
        for (view, model, ty) in [(old, from, old_form.ty), (new, to, new_form.ty)] {
            let bases = view.tables().lineage(ty).filter(|_| view.tables().version.has_1_1());
            let heads = std::iter::once(model)
                .chain(bases.map(|base| view.model_of(base)))
                .flat_map(Model::terms)
                .filter_map(|term| if let Term::Element(head) = term { Some(*head) } else { None });
            let own = heads.flat_map(|head| view.tables()[head].substitutes.iter().copied().chain([head]));
            let looks_up = wildcards(view, model).any(|(_, wildcard)| looks_up_globals(wildcard));
            names.extend(own.chain(view.globals().filter(|_| looks_up)).map(|id| view.symbol(id, 0).name));
        }
        names.extend(self.universe.tested_elements.iter().cloned());
        let mut seen = HashSet::default();
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    pub fn compare_children(&mut self, node: usize) -> Vec<Edge> {
        let (Sides { old, new, states, .. }, &Node { old: old_form, new: new_form, .. }) =
            (self.sides, &self.graph.nodes[node]);
        if !old.can_have_content(old_form) {
            return Vec::new();
        }
        let (from, to) = (old.model(old_form), new.model(new_form));
        let names = self.wild_names(old_form, new_form);
        let is_strict_possible = std::cell::LazyCell::new(|| old.cost(Governor::STRICT) != IMPOSSIBLE);
        let symbols = |leaf| {
            let Term::Wildcard(id) = from.term(leaf) else { return from.symbols(old, leaf) };
            let admitted = names.iter().filter(|name| from.admits(old, id, name));
            let all = admitted.map(|name| Symbol {
                name: name.clone(),
                governor: old.under_wildcard(id, name),
                leaf,
            });
            let is_possible = |governor| {
                if governor == Governor::STRICT {
                    *is_strict_possible
                } else {
                    old.cost(governor) != IMPOSSIBLE
                }
            };
            let mut symbols: Vec<_> = all.filter(|symbol| is_possible(symbol.governor)).collect();
            symbols.retain(|symbol| {
                let local_type = old.local_type(old_form.ty, &symbol.name);
                local_type.is_none()
                    || old
                        .forms(symbol.governor)
                        .into_iter()
                        .any(|form| old.suits_local_type(form, local_type))
            });
            symbols.sort_by_key(|symbol| symbol.governor == Governor::STRICT);
            symbols
        };
        let Comparison { agreements, refusals, is_complete } =
            compare_models((old, from), (new, to), symbols, states);
        if !is_complete && refusals.iter().all(|refusal| rank_of(&refusal.children) == Rank::FarFetched) {
            let link = &self.graph.nodes[node].link;
            let what = format!(
                "some sequence of children in {}, as they can be counted in too many ways",
                link.symbol.name.tag()
            );
            self.suspects.add(Suspect::new(what, self.places_of(node), link, Vec::new()));
        }
        refusals.iter().for_each(|refusal| self.suspect_children(node, (from, to), refusal));
        let Link { rank, guess, .. } = self.graph.nodes[node].link.clone();
        let add_edge = |Agreement { symbol, new, new_leaf, context }| {
            let places = Places::of(from.place(symbol.leaf), to.place(new_leaf))
                .or_else(&self.graph.nodes[node].link.places);
            let rank = rank.max(rank_of(std::slice::from_ref(&symbol)));
            let (places, guess) = (places.nearest(), guess.clone());
            let link = Link { parent: Some(node), symbol: symbol.clone(), context, places, rank, guess };
            let edge = Edge { symbol, new, forms: self.add_element(&link, new) };
            if to.is_wildcard(new_leaf) {
                self.compare_local_types(node, &link, &edge);
            }
            edge
        };
        agreements.into_iter().map(add_edge).collect()
    }

    /// XSD 1.1 holds a child that a wildcard took to the type that its parent declares for that name.
    fn compare_local_types(&mut self, parent: usize, link: &Link, edge: &Edge) {
        let (Sides { old, new, .. }, parent, name) =
            (self.sides, &self.graph.nodes[parent], &edge.symbol.name);
        let Some(in_new) = new.local_type(parent.new.ty, name) else { return };
        let in_old = old
            .local_type(parent.old.ty, name)
            .filter(|_| old.model(parent.old).is_wildcard(edge.symbol.leaf));
        for child in edge.forms.nodes() {
            let (from, to) =
                (self.graph.step(edge, child).1, Form { governor: edge.new, ..self.graph.nodes[child].new });
            if old.suits_local_type(from, in_old) && !new.suits_local_type(to, Some(in_new)) {
                let (tag, parent) = (name.tag(), parent.link.symbol.name.tag());
                let what = format!(
                    "{tag} under a wildcard, with a type that is not derived from the one that {parent} declares for it"
                );
                let sketch = Element { rival: Some(to), ..Element::sketch(edge.symbol.clone(), from) };
                let rank = if from.has_xsi_type { Rank::FarFetched } else { Rank::Plain };
                self.suspects.add(
                    Suspect::new(what, Places::default(), link, vec![sketch])
                        .topic("local type")
                        .at_least(rank),
                );
            }
        }
    }

    fn suspect_children(&mut self, node: usize, (from, to): (&Model, &Model), refusal: &Refusal) {
        let (new, link) = (self.sides.new, &self.graph.nodes[node].link);
        let (parent, child) = (link.symbol.name.tag(), refusal.children.get(refusal.at));
        let needed = |leaf: u32| match to.term(leaf) {
            Term::Element(element) => new.symbol(element, leaf).name.tag(),
            _ => "an element for its wildcard".to_owned(),
        };
        let what = match (child, refusal.missing) {
            (None, Some(leaf)) => format!("{parent} if it ends where it needs {}", needed(leaf)),
            (None, None) => format!("{parent} if it ends after {} children", refusal.at),
            (Some(child), Some(leaf)) => {
                format!("{} in {parent} where it needs {} first", child.name.tag(), needed(leaf))
            }
            (Some(child), None) if refusal.misplaced.is_some() => {
                let count =
                    refusal.children[..=refusal.at].iter().filter(|other| other.name == child.name).count();
                match count {
                    1 => format!(
                        "{} in {parent} after {}",
                        child.name.tag(),
                        refusal.children[..refusal.at].last().map_or("its start".into(), |s| s.name.tag())
                    ),
                    _ => format!("{} number {count} in {parent}", child.name.tag()),
                }
            }
            (Some(Symbol { name, governor: Governor::Wildcard(_), .. }), None) => {
                format!("{} of the namespace {} in {parent}", name.tag(), quoted(&name.namespace))
            }
            (Some(child), None) => format!("{} in {parent}", child.name.tag()),
        };
        let new_leaf = refusal.missing.or(refusal.misplaced);
        let places = Places::of(
            child.and_then(|child| from.place(child.leaf)),
            new_leaf.and_then(|leaf| to.place(leaf)),
        );
        let topic = if new_leaf.is_some() {
            "children".to_owned()
        } else {
            format!("child {:?}", child.map(|child| &child.name))
        };
        let mut sketch = self.graph.sketch(node);
        let sketches =
            self.graph.set_children(&mut sketch, &refusal.children).map(|()| sketch).into_iter().collect();
        let suspect = Suspect::new(what, places.or_else(&self.places_of(node)), link, sketches);
        self.suspects.add(suspect.topic(topic).at_least(rank_of(&refusal.children)));
    }
}

fn rank_of(children: &[Symbol]) -> Rank {
    if children.iter().any(|child| child.governor == Governor::STRICT) {
        Rank::FarFetched
    } else {
        Rank::Plain
    }
}
