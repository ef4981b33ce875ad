//! Makes valid documents. A sketch says what one must hold, and the rest is filled in.

mod alternatives;
mod assertions;
mod fill;
mod ids;
mod keys;
mod probe;
mod routes;
mod write;

use fastrand::Rng;

pub(crate) use probe::is_about_keys;
pub(crate) use routes::Step;

use crate::MOST_ELEMENTS;
use crate::name::Name;
use crate::tables::ExpressionId;
use crate::values::{Domain, Text};
use crate::view::{Form, Symbol, View};

/// How often keys and IDs are gone over, since mending one can upset another.
const MOST_PASSES: usize = 12;
/// How many elements may be added or removed for the sake of keys and IDs.
const MOST_EDITS: usize = 300;
/// How often a test or an assertion may refuse an element, beyond some times for each that a document needs.
const MOST_FAILURES: u64 = 300;

/// An element of a document, or of a sketch of one.
#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub symbol: Symbol,
    pub form: Form,
    /// The form that it is to have in the schema that an example is made against.
    pub rival: Option<Form>,
    /// Each try gives it other optional content, since an example depends on what it holds.
    pub is_searched: bool,
    /// The value of `xsi:nil`.
    pub nil: Option<bool>,
    pub attributes: Vec<(Name, Value)>,
    /// Attributes that must not be added.
    pub absent: Vec<Name>,
    pub text: Option<Box<Value>>,
    pub children: Vec<Element>,
    /// Its children are valid content as they stand. Otherwise they are just wanted among it.
    pub is_laid_out: bool,
    /// The sketch asks for it, so it stays.
    pub is_pinned: bool,
    pub is_filled: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub text: Text,
    /// The sketch asks for it, so it does not change.
    pub is_pinned: bool,
}

/// An attribute, or with no name the text, of the element that `path` leads to by children's indices.
#[derive(Clone, Debug, PartialEq)]
struct Spot {
    path: Vec<usize>,
    attribute: Option<Name>,
}

impl Element {
    fn new(symbol: Symbol, form: Form) -> Self {
        let (attributes, absent, children) = Default::default();
        let (is_laid_out, is_pinned, is_filled) = (false, false, false);
        Self {
            symbol,
            form,
            rival: None,
            is_searched: false,
            nil: None,
            attributes,
            absent,
            text: None,
            children,
            is_laid_out,
            is_pinned,
            is_filled,
        }
    }

    pub fn sketch(symbol: Symbol, form: Form) -> Self {
        Self { is_pinned: true, ..Self::new(symbol, form) }
    }

    /// Asks for a value of an attribute or, with no name, of the text.
    pub fn pin(&mut self, attribute: Option<&Name>, text: Text) {
        self.set(attribute, Value { text, is_pinned: true });
    }

    fn set(&mut self, attribute: Option<&Name>, value: Value) {
        let Some(name) = attribute else { return self.text = Some(Box::new(value)) };
        match self.attributes.iter_mut().find(|(other, _)| other == name) {
            Some((_, known)) => *known = value,
            None => self.attributes.push((name.clone(), value)),
        }
    }

    fn value(&self, attribute: Option<&Name>) -> Option<&Value> {
        match attribute {
            Some(name) => self.attributes.iter().find(|(other, _)| other == name).map(|(_, value)| value),
            None => self.text.as_deref(),
        }
    }

    fn at(&self, path: &[usize]) -> &Self {
        path.iter().fold(self, |element, &index| &element.children[index])
    }

    fn at_mut(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |element, &index| &mut element.children[index])
    }

    /// Whether nothing is asked of it that would tie it to its form.
    fn is_bare(&self) -> bool {
        let has_content =
            self.text.is_some() || !self.children.is_empty() || self.is_laid_out || self.nil.is_some();
        !has_content && self.attributes.is_empty() && self.rival.is_none() && !self.is_searched
    }

    fn is_nil(&self) -> bool {
        self.nil == Some(true)
    }

    /// Visits it and all below it, each with its path.
    fn visit(&self, path: &mut Vec<usize>, visitor: &mut impl FnMut(&Self, &[usize])) {
        visitor(self, path);
        for (index, child) in self.children.iter().enumerate() {
            path.push(index);
            child.visit(path, visitor);
            path.pop();
        }
    }
}

/// What a pass over keys or IDs has done.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Nothing,
    Values,
    /// Elements were added or removed, so that paths no longer hold.
    Structure,
}

pub(crate) struct Builder<'v> {
    view: &'v View<'v>,
    rng: Rng,
    /// Values are random, not the simplest.
    is_varied: bool,
    elements_left: usize,
    edits_left: usize,
    /// The schema that an example is made against. Its expressions suggest values too.
    rival: Option<&'v View<'v>>,
    /// What the element being filled inherits, the nearest last.
    inherited: Vec<(Name, Value)>,
    /// How often a test or an assertion has refused an element, and how often one may.
    failures: u64,
    most_failures: u64,
    /// The latest assertion or test that could not be satisfied.
    unmet: Option<ExpressionId>,
}

impl<'v> Builder<'v> {
    pub fn new(view: &'v View<'v>, seed: u64, is_varied: bool) -> Self {
        Self {
            view,
            rng: Rng::with_seed(seed),
            is_varied,
            elements_left: MOST_ELEMENTS,
            edits_left: MOST_EDITS,
            rival: None,
            inherited: Vec::new(),
            failures: 0,
            most_failures: MOST_FAILURES,
            unmet: None,
        }
    }

    pub fn against(self, rival: &'v View<'v>) -> Self {
        Self { rival: Some(rival), ..self }
    }

    pub fn failures(&self) -> u64 {
        self.failures
    }

    pub fn unmet(&self) -> Option<ExpressionId> {
        self.unmet
    }

    fn has_expressions(&self) -> bool {
        self.view.has_expressions() || self.rival.is_some_and(View::has_expressions)
    }

    fn spend_failure(&mut self) -> Option<()> {
        (self.failures < self.most_failures).then(|| self.failures += 1)
    }

    /// A document that holds `sketch`, and about `spare` elements and attributes that it need not.
    /// `None` if this try gave none that the validator accepts.
    pub fn document(&mut self, mut sketch: Element, spare: u64) -> Option<String> {
        self.most_failures +=
            4 * self.view.cost(sketch.form.governor).saturating_add(spare).min(MOST_ELEMENTS as u64 / 64);
        self.fill(&mut sketch, spare, 1)?;
        for _ in 0..MOST_PASSES {
            if self.mend_keys(&mut sketch).max(self.mend_ids(&mut sketch)) == Change::Nothing {
                break;
            }
        }
        Some(write::document(self.view, &sketch)).filter(|document| self.view.errors(document).is_empty())
    }

    fn domain(&self, root: &Element, spot: &Spot) -> Option<Domain<'v>> {
        let form = root.at(&spot.path).form;
        match &spot.attribute {
            Some(name) => self.view.attribute(form.ty, name).map(|rule| rule.domain),
            None => Some(self.view.text(form)),
        }
    }

    /// The value at `spot`, which for an absent attribute is its default.
    fn text_at(&self, root: &Element, spot: &Spot) -> Option<Text> {
        let given = root.at(&spot.path).value(spot.attribute.as_ref()).map(|value| value.text.clone());
        given.or_else(|| self.view.default_of(self.domain(root, spot)?))
    }

    fn is_pinned(&self, root: &Element, spot: &Spot) -> bool {
        let element = root.at(&spot.path);
        element.value(spot.attribute.as_ref()).is_some_and(|value| value.is_pinned)
            || spot.attribute.as_ref().is_some_and(|name| element.absent.contains(name))
            || self.domain(root, spot).is_none_or(|domain| domain.fixed().is_some())
    }

    fn put(root: &mut Element, spot: &Spot, text: Text, is_pinned: bool) {
        root.at_mut(&spot.path).set(spot.attribute.as_ref(), Value { text, is_pinned });
    }

    /// Gives `spot` another value, unless it is pinned.
    fn vary(&mut self, root: &mut Element, spot: &Spot) -> Option<()> {
        let domain = self.domain(root, spot).filter(|_| !self.is_pinned(root, spot))?;
        let text = self.view.random_value(domain, &mut self.rng, 12)?;
        // A number at the end sets many more values apart than chance does.
        let numbered = self.view.text_in(domain, &format!("{}{}", text.as_str(), self.rng.u32(..)));
        let is_crowded = MOST_ELEMENTS - self.elements_left > 500 && self.rng.bool();
        let text = if is_crowded && self.view.accepts(domain, &numbered) { numbered } else { text };
        Self::put(root, spot, text, false);
        Some(())
    }

    /// Removes a child, if the sketch and the content model can do without it.
    fn remove_child(&mut self, parent: &mut Element, index: usize) -> Option<()> {
        let others = parent.children.iter().enumerate().filter(|(other, _)| *other != index);
        let is_optional = self.view.model(parent.form).allows(others.map(|(_, child)| child.symbol.leaf));
        self.edits_left =
            self.edits_left.checked_sub(1).filter(|_| is_optional && !parent.children[index].is_pinned)?;
        parent.children.remove(index);
        Some(())
    }

    /// Removes an optional attribute, or else the nearest element around `spot` that can go.
    fn remove(&mut self, root: &mut Element, spot: &Spot) -> Change {
        let element = root.at_mut(&spot.path);
        if let Some(name) = &spot.attribute
            && element.value(Some(name)).is_some_and(|value| !value.is_pinned)
            && self.view.attribute(element.form.ty, name).is_some_and(|rule| !rule.required)
        {
            element.attributes.retain(|(other, _)| other != name);
            return Change::Values;
        }
        for (depth, &index) in spot.path.iter().enumerate().rev() {
            let parent = root.at_mut(&spot.path[..depth]);
            if parent.children[index].is_pinned {
                break;
            }
            if self.remove_child(parent, index).is_some() {
                return Change::Structure;
            }
        }
        Change::Nothing
    }
}
