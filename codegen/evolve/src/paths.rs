//! Follows the paths of selectors and fields down a document, a child at a time.

use crate::name::Name;
use crate::tables::{NameTest, Path};
use crate::view::{Governor, View};

/// For the paths that are still open, the index of each and how many of its steps are taken.
pub(crate) type Positions = Vec<(usize, usize)>;

/// The alternatives of one selector or field.
#[derive(Clone, Copy)]
pub(crate) struct Paths<'v> {
    view: &'v View<'v>,
    pub alternatives: &'v [Path],
}

impl<'v> Paths<'v> {
    pub fn new(view: &'v View<'v>, alternatives: &'v [Path]) -> Self {
        Self { view, alternatives }
    }

    pub fn passes(self, test: &NameTest, name: &Name) -> bool {
        test.matches(self.view.namespace(&name.namespace), &name.local)
    }

    pub fn start(self) -> Positions {
        (0..self.alternatives.len()).map(|index| (index, 0)).collect()
    }

    /// No path enters an element that is skipped.
    pub fn enter(self, from: &Positions, name: &Name, governor: Governor) -> Positions {
        let mut next = Vec::new();
        for &(index, taken) in from.iter().filter(|_| governor != Governor::SKIP) {
            let path = &self.alternatives[index];
            if path.any_depth && taken == 0 {
                next.push((index, 0));
            }
            if path.steps.get(taken).is_some_and(|test| self.passes(test, name)) {
                next.push((index, taken + 1));
            }
        }
        next
    }

    fn arrived(self, at: &Positions) -> impl Iterator<Item = &'v Path> {
        at.iter()
            .map(move |&(index, taken)| (&self.alternatives[index], taken))
            .filter_map(|(path, taken)| (taken == path.steps.len()).then_some(path))
    }

    /// Whether they pick an attribute of the element at hand or, with no name, the element itself.
    pub fn picks(self, at: &Positions, attribute: Option<&Name>) -> bool {
        self.arrived(at).any(|path| match (&path.attribute, attribute) {
            (Some(test), Some(name)) => self.passes(test, name),
            (test, name) => test.is_none() && name.is_none(),
        })
    }

    /// The attributes that they name in full at the element at hand.
    pub fn named_attributes(self, at: &Positions) -> impl Iterator<Item = Name> {
        self.arrived(at).filter_map(move |path| match &path.attribute {
            Some(NameTest::Name(name)) => Some(Name::of(self.view.tables(), name)),
            _ => None,
        })
    }

    /// Whether two lists of paths, each of its own schema, are spelt alike.
    pub fn is_same(self, other: Paths) -> bool {
        let (own_tables, other_tables) = (self.view.tables(), other.view.tables());
        let same_test = |pair: (&NameTest, &NameTest)| match pair {
            (NameTest::Any, NameTest::Any) => true,
            (&NameTest::Namespace(a), &NameTest::Namespace(b)) => own_tables[a] == other_tables[b],
            (NameTest::Name(a), NameTest::Name(b)) => Name::of(own_tables, a) == Name::of(other_tables, b),
            _ => false,
        };
        let shape = |path: &Path| (path.any_depth, path.steps.len(), path.attribute.is_some());
        let same_path = |(a, b): (&Path, &Path)| {
            shape(a) == shape(b)
                && a.steps.iter().chain(&a.attribute).zip(b.steps.iter().chain(&b.attribute)).all(same_test)
        };
        self.alternatives.len() == other.alternatives.len()
            && self.alternatives.iter().zip(other.alternatives).all(same_path)
    }
}
