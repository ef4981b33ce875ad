//! Proves that an assertion or a test which both schemas have is given the same values in both.
//!
//! An assertion sees its element and all below it, with their types and defaults. A test sees the
//! text of its element's attributes, and of those that the element inherits.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::attributes::AttributePair;
use super::graph::{self, Graph, Node};
use super::suspect::{Cause, Places, Suspect, Suspects};
use crate::document::Element;
use crate::expression::Expression;
use crate::name::Name;
use crate::tables::{Content, TypeId};
use crate::values::Domain;
use crate::view::{Form, Governor, View};

/// How differently XPath sees one text or attribute in the two schemas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Difference {
    None,
    /// Only a test of its type can tell, as with `xs:int` and `xs:long`.
    TypeName,
    TypedValue,
    /// Its text differs, and so does that of every element around it.
    Text,
}

impl Difference {
    fn matters_to(self, expression: &Expression) -> bool {
        self > Self::TypeName || self == Self::TypeName && expression.may_test_types()
    }
}

/// The attributes and elements that differ, by name.
type Named = BTreeSet<(Name, Difference)>;

struct Differences<'g, 'v> {
    graph: &'g Graph<'v>,
    /// By node: that of its own text, or `Text` if it has other text below it.
    nodes: Vec<Difference>,
    /// By content, for its attributes and its children.
    contents: Vec<Named>,
    /// The same with all below them.
    gathered: HashMap<usize, Rc<Named>>,
}

pub(super) fn compare(graph: &Graph, suspects: &mut Suspects) {
    if graph.sides.new.has_expressions() {
        compare_assertions(graph, suspects);
        compare_inheritance(graph, suspects);
    }
}

fn compare_assertions(graph: &Graph, suspects: &mut Suspects) {
    let (old, new, mut differences) = (graph.sides.old, graph.sides.new, Differences::of(graph));
    for (index, node) in graph.nodes.iter().enumerate() {
        for assertion in new.assertions(node.new.ty) {
            let is_kept = old.assertions(node.old.ty).any(|other| other == assertion);
            if is_kept && !differences.shows_to(index, assertion) {
                continue;
            }
            let why = if is_kept { ", which sees other types or defaults" } else { "" };
            let what =
                format!("some {} by the assertion {}{why}", node.link.symbol.name.tag(), assertion.quoted());
            let places = Places::of(None, Some(assertion.place()));
            let suspect = Suspect::new(what, places, &node.link, vec![graph.sketch(index)]);
            suspects.add(suspect.topic("assertion").caused_by(Cause::Assertion(assertion.clone())));
        }
    }
}

/// Suspects the tests below each attribute that is handed down differently.
fn compare_inheritance(graph: &Graph, suspects: &mut Suspects) {
    for content in &graph.contents {
        let changed: Vec<_> =
            content.attributes.iter().filter(|pair| is_inherited_differently(pair)).collect();
        for (heir, route) in if changed.is_empty() { Vec::new() } else { graph.routes_below(content.node) } {
            let Node { new, link, .. } = &graph.nodes[heir];
            for test in graph.sides.new.tests(new.governor) {
                let Some(pair) = changed.iter().find(|pair| test.may_read(&pair.name)) else { continue };
                let mut sketch = Element { rival: None, ..graph.sketch(content.node) };
                sketch.descend(&route, 0).is_searched = true;
                let what = format!(
                    "some {} by its alternative {}, which inherits the attribute \"{}\" differently",
                    link.symbol.name.tag(),
                    test.quoted(),
                    pair.name.local
                );
                let at = &graph.nodes[content.node].link;
                let suspect = Suspect::new(what, Places::of(None, Some(test.place())), at, vec![sketch]);
                suspects.add(suspect.topic("inheritance").at_least(link.rank).caused_by(Cause::Inheritance));
            }
        }
    }
}

fn is_inherited_differently(pair: &AttributePair) -> bool {
    let [in_old, in_new] = [pair.old, pair.new].map(|rule| rule.is_some_and(|rule| rule.is_inheritable));
    let [from, to] = pair.defaults();
    match pair.old {
        None => in_new && to.preset.is_some(),
        Some(_) => in_old != in_new || in_new && has_other_default(from, to),
    }
}

/// `types` are those of the nodes, which for an element with attributes are not those of its text.
fn of_values(graph: &Graph, (from, to): (Domain, Domain), types: (TypeId, TypeId)) -> Difference {
    let (old, new) = (graph.sides.old, graph.sides.new);
    let (from, to) = (old.simple(from.ty), new.simple(to.ty));
    let builtin = |view: &View, ty| view.tables().lineage(ty).find(|&ty| view.checked.is_builtin(ty));
    if from.shared_whitespace() != to.shared_whitespace() {
        Difference::Text
    } else if !from.is_typed_like(&to, false) {
        Difference::TypedValue
    } else if !from.is_typed_like(&to, true) || builtin(old, types.0) != builtin(new, types.1) {
        Difference::TypeName
    } else {
        Difference::None
    }
}

fn has_other_default(from: Domain, to: Domain) -> bool {
    from.preset.map(|preset| &preset.value) != to.preset.map(|preset| &preset.value)
}

fn of_attribute(graph: &Graph, pair: &AttributePair) -> Difference {
    let [from, to] = pair.defaults();
    match pair.old.zip(pair.new) {
        _ if has_other_default(from, to) => Difference::Text,
        Some((from, to)) => {
            let least = if from.is_named == to.is_named { Difference::None } else { Difference::TypeName };
            of_values(graph, (from.domain, to.domain), (from.domain.ty, to.domain.ty)).max(least)
        }
        None => Difference::None,
    }
}

fn of_text(graph: &Graph, node: &Node) -> Difference {
    let (old, new) = (graph.sides.old, graph.sides.new);
    let kind =
        |view: &View, form: Form| match view.tables()[form.ty].complex().map(|complex| &complex.content) {
            None | Some(Content::Simple(_)) => "simple",
            Some(Content::Empty) => "empty",
            Some(Content::Elements { mixed: true, .. }) => "mixed",
            Some(Content::Elements { mixed: false, .. }) => "elements",
        };
    let (from, to) = (old.text(node.old), new.text(node.new));
    if kind(old, node.old) != kind(new, node.new) || has_other_default(from, to) {
        return Difference::Text;
    }
    // `xsi:nil` means something only with a declaration, and what is skipped has no type.
    let standing = |view: &View, form: Form| {
        (view.declaration(form.governor).is_some(), form.governor == Governor::SKIP)
    };
    let is_alike = standing(old, node.old) == standing(new, node.new);
    of_values(graph, (from, to), (node.old.ty, node.new.ty)).max(if is_alike {
        Difference::None
    } else {
        Difference::TypedValue
    })
}

impl<'g, 'v> Differences<'g, 'v> {
    fn of(graph: &'g Graph<'v>) -> Self {
        let mut nodes: Vec<_> = graph.nodes.iter().map(|node| of_text(graph, node)).collect();
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            let has_other_text = |content: &graph::Content| {
                content
                    .edges
                    .iter()
                    .flat_map(|edge| edge.forms.nodes())
                    .any(|child| nodes[child] == Difference::Text)
            };
            let have_other_text: Vec<_> = graph.contents.iter().map(has_other_text).collect();
            for (_, difference) in
                graph.nodes.iter().zip(&mut nodes).filter(|(node, _)| have_other_text[node.content])
            {
                is_settled &= std::mem::replace(difference, Difference::Text) == Difference::Text;
            }
        }
        let of_content = |content: &graph::Content| {
            let attributes = content.attributes.iter().map(|pair| (&pair.name, of_attribute(graph, pair)));
            let children = content
                .edges
                .iter()
                .flat_map(|edge| edge.forms.nodes().map(|node| (&edge.symbol.name, nodes[node])));
            let changed =
                attributes.chain(children).filter(|(_, difference)| *difference != Difference::None);
            changed.map(|(name, difference)| (name.clone(), difference)).collect()
        };
        let contents = graph.contents.iter().map(of_content).collect();
        Self { graph, nodes, contents, gathered: HashMap::default() }
    }

    fn gather(&mut self, node: usize) -> Rc<Named> {
        let Self { graph, contents, gathered, .. } = self;
        let gather = || {
            let below =
                if contents.iter().all(Named::is_empty) { Vec::new() } else { graph.descendants(node) };
            let inner: BTreeSet<_> =
                below.into_iter().chain([node]).map(|node| graph.nodes[node].content).collect();
            Rc::new(inner.into_iter().flat_map(|content| contents[content].iter().cloned()).collect())
        };
        gathered.entry(graph.nodes[node].content).or_insert_with(gather).clone()
    }

    /// Whether an assertion of `node` may see something else in the new schema.
    fn shows_to(&mut self, node: usize, assertion: &Expression) -> bool {
        self.nodes[node].matters_to(assertion) && assertion.may_read_context()
            || self
                .gather(node)
                .iter()
                .any(|(name, difference)| difference.matters_to(assertion) && assertion.may_read(name))
    }
}
