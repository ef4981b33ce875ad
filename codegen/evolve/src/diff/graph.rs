//! The pairs of an old and a new element that documents of the old schema can reach.
//!
//! Only what a document holds leads from one pair to the next, so the names of types and groups,
//! and the files that they are in, play no part.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdkit_schema::Documented;

use super::Sides;
use super::attributes::AttributePair;
use super::children::NameUniverse;
use super::elements::{Likeness, TypedForms};
use super::suspect::{Places, Suspect, Suspects};
use super::values::ValueCache;
use crate::cost::IMPOSSIBLE;
use crate::document::{Element, Step};
use crate::expression::Expression;
use crate::tables::{ElementId, TypeId};
use crate::view::{Form, Governor, Symbol, View};

/// How usual the documents are that reach something. Examples come from the most usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Plain,
    /// It takes an `xsi:type`.
    Typed,
    /// Valid, but such as nobody writes. It is reported only if nothing else breaks.
    FarFetched,
    /// It takes a test that only the new schema has, which may never hold.
    Guessed,
}

/// Where an element stands.
#[derive(Clone)]
pub(super) struct Link {
    /// A node, or `None` for the root.
    pub parent: Option<usize>,
    pub symbol: Symbol,
    /// The siblings that it needs, itself included, and its index among them.
    pub context: Option<(Rc<[Symbol]>, usize)>,
    /// The particles that it matches.
    pub places: Places,
    pub rank: Rank,
    /// The new test that is to blame for all that is refused here.
    pub guess: Option<Rc<Expression>>,
}

/// One element with one type, as each schema reads it.
pub(super) struct Node {
    pub old: Form,
    pub new: Form,
    /// The first way that was found to it.
    pub link: Link,
    /// Indexes [`Graph::contents`].
    pub content: usize,
}

/// The nodes of one element: with no `xsi:type`, and with each that it can have.
#[derive(Clone, Default)]
pub(super) struct Forms {
    pub plain: Rc<[usize]>,
    pub typed: Rc<[usize]>,
}

impl Forms {
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.plain.iter().chain(self.typed.iter()).copied()
    }
}

pub(super) struct Edge {
    pub symbol: Symbol,
    /// What governs it in the new schema.
    pub new: Governor,
    pub forms: Forms,
}

/// The attributes and children of a pair of types.
pub(super) struct Content<'v> {
    pub attributes: Vec<AttributePair<'v>>,
    pub edges: Vec<Edge>,
    /// The first node that has it.
    pub node: usize,
}

pub(super) struct Graph<'v> {
    pub sides: Sides<'v>,
    pub nodes: Vec<Node>,
    pub contents: Vec<Content<'v>>,
    pub roots: Vec<Edge>,
}

impl<'v> Graph<'v> {
    pub fn content(&self, node: usize) -> &Content<'v> {
        &self.contents[self.nodes[node].content]
    }

    pub fn sketch(&self, node: usize) -> Element {
        let Node { old, new, link, .. } = &self.nodes[node];
        Element { rival: Some(*new), ..Element::sketch(link.symbol.clone(), *old) }
    }

    pub fn descendants(&self, scope: usize) -> Vec<usize> {
        let (mut nodes, mut seen, mut opened) = (Vec::new(), HashSet::default(), HashSet::default());
        let mut pending = vec![scope];
        while let Some(node) = pending.pop() {
            let edges = self.content(node).edges.iter();
            if opened.insert(self.nodes[node].content) {
                let found: Vec<_> =
                    edges.flat_map(|edge| edge.forms.nodes()).filter(|&node| seen.insert(node)).collect();
                nodes.extend(&found);
                pending.extend(found);
            }
        }
        nodes
    }

    /// The descendants of `scope`, each with a shortest route to it.
    pub fn routes_below(&self, scope: usize) -> Vec<(usize, Vec<Step>)> {
        let (mut found, mut seen, mut next) = (vec![(scope, Vec::new())], HashSet::default(), 0);
        while let Some((node, route)) = found.get(next).cloned() {
            for edge in &self.content(node).edges {
                let children = edge.forms.nodes().filter(|&child| seen.insert(child));
                found.extend(children.map(|child| (child, [&route[..], &[self.step(edge, child)]].concat())));
            }
            next += 1;
        }
        found.split_off(1)
    }

    /// Sketches a whole document around `element`.
    pub fn enclose<'g>(&'g self, mut link: &'g Link, mut element: Element) -> Option<Element> {
        while let Some(node) = link.parent {
            let mut parent = self.sketch(node);
            match &link.context {
                Some((siblings, index)) => {
                    self.set_children(&mut parent, siblings)?;
                    parent.children[*index] = element;
                }
                None => parent.children.push(element),
            }
            (element, link) = (parent, &self.nodes[node].link);
        }
        Some(element)
    }

    pub fn set_children(&self, parent: &mut Element, children: &[Symbol]) -> Option<()> {
        let sketch = |symbol: &Symbol| {
            Some(Element::sketch(symbol.clone(), self.sides.old.smallest_form(symbol.governor)?))
        };
        parent.children = children.iter().map(sketch).collect::<Option<_>>()?;
        parent.is_laid_out = true;
        Some(())
    }
}

pub(super) struct Walker<'v> {
    pub sides: Sides<'v>,
    pub graph: Graph<'v>,
    pub suspects: Suspects,
    pub universe: NameUniverse,
    pub values: ValueCache,
    pub forms: HashMap<(Governor, Governor), Forms>,
    /// Like elements share the nodes of their `xsi:type`s, of which there can be hundreds.
    pub typed_forms: HashMap<(Likeness<'v>, Likeness<'v>), TypedForms>,
    contents: HashMap<[(TypeId, bool); 2], usize>,
    /// By rank.
    queues: [VecDeque<usize>; 4],
}

impl<'v> Walker<'v> {
    pub fn walk(sides: Sides<'v>, roots: &[ElementId]) -> (Graph<'v>, Suspects) {
        let graph = Graph { sides, nodes: Vec::new(), contents: Vec::new(), roots: Vec::new() };
        let (suspects, values, forms, typed_forms, contents, queues) = Default::default();
        let universe = NameUniverse::new(sides);
        let mut walker =
            Self { sides, graph, suspects, universe, values, forms, typed_forms, contents, queues };
        roots.iter().for_each(|&root| walker.add_root(root));
        while let Some(node) = walker.queues.iter_mut().find_map(VecDeque::pop_front) {
            walker.visit(node);
        }
        (walker.graph, walker.suspects)
    }

    fn add_root(&mut self, root: ElementId) {
        let Sides { old, new, .. } = self.sides;
        let symbol = old.symbol(root, 0);
        if old.cost(symbol.governor) == IMPOSSIBLE {
            return;
        }
        let places = Places::of(Some(Documented::Element(root)), None);
        let link = Link {
            parent: None,
            symbol: symbol.clone(),
            context: None,
            places,
            rank: Rank::Plain,
            guess: None,
        };
        let allowed = &new.tables().roots;
        match new.global_element(&symbol.name).filter(|id| allowed.is_empty() || allowed.contains(id)) {
            Some(element) => {
                let new = Governor::Declared(element);
                let forms = self.add_element(&link, new);
                self.graph.roots.push(Edge { symbol, new, forms });
            }
            None => {
                let sketches =
                    old.smallest_form(symbol.governor).map(|form| Element::sketch(symbol.clone(), form));
                let what = format!("{} as the root", symbol.name.tag());
                self.suspects.add(Suspect::new(
                    what,
                    Places::default(),
                    &link,
                    sketches.into_iter().collect(),
                ));
            }
        }
    }

    pub fn add_node(&mut self, link: Link, old: Form, new: Form) -> usize {
        let node = self.graph.nodes.len();
        self.queues[link.rank as usize].push_back(node);
        self.graph.nodes.push(Node { old, new, link, content: 0 });
        node
    }

    fn visit(&mut self, node: usize) {
        let Node { old, new, .. } = self.graph.nodes[node];
        let key = [(old.ty, self.sides.old.has_children(old)), (new.ty, self.sides.new.has_children(new))];
        let content = *self.contents.entry(key).or_insert(self.graph.contents.len());
        self.graph.nodes[node].content = content;
        if content == self.graph.contents.len() {
            let (attributes, edges) = (self.compare_attributes(node), self.compare_children(node));
            self.graph.contents.push(Content { attributes, edges, node });
        }
        self.compare_text(node);
    }

    /// The types of a node, and then its elements.
    pub fn places_of(&self, node: usize) -> Places {
        let Node { old, new, .. } = self.graph.nodes[node];
        let written = |view: &View, ty: TypeId| {
            let is_written = !view.checked.is_builtin(ty) && ty.index() < view.checked.tables().types.len();
            is_written.then_some(Documented::Type(ty))
        };
        Places::of(written(self.sides.old, old.ty), written(self.sides.new, new.ty))
            .or_else(&declarations(old.governor, new.governor))
    }
}

pub(super) fn declarations(old: Governor, new: Governor) -> Places {
    let place =
        |governor| if let Governor::Declared(id) = governor { Some(Documented::Element(id)) } else { None };
    Places::of(place(old), place(new))
}
