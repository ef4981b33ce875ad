//! The tables of a schema that may still have faults, with what only the checks need to know.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::quoted;

use crate::budget::Budget;
use crate::node::{Node, words};
use crate::report::Report;
use crate::tables::*;
use crate::value::Checker;
use crate::{Documented, Finding, Limits};

/// A checker can hold large compiled patterns, so only a few are kept.
const KEPT_CHECKERS: usize = 16;

pub(crate) struct Draft<'a> {
    pub tables: Tables,
    pub documentation: HashMap<Documented, Arc<str>>,
    pub limits: &'a Limits,
    pub budget: Budget,
    // These run parallel to the tables.
    pub types: Vec<TypeFacts<'a>>,
    pub elements: Vec<ElementFacts<'a>>,
    pub attributes: Vec<Node<'a>>,
    pub groups: Vec<GroupFacts<'a>>,
    pub constraints: Vec<Node<'a>>,
    pub expressions: Vec<Node<'a>>,
    /// The global elements. Only XSD 1.1 needs them.
    pub globals: HashMap<Name, ElementId>,
    /// Each redefined group with the group that it must restrict.
    pub restricted_groups: Vec<(GroupId, GroupId)>,
    pub restricted_attribute_groups: Vec<(Node<'a>, Rc<AttributeSet<'a>>, Rc<AttributeSet<'a>>)>,
    is_overspent: Cell<bool>,
    checkers: RefCell<HashMap<TypeId, Rc<Checker>>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum State {
    Pending,
    Building,
    #[default]
    Built,
    /// It has a fault that is already reported. What depends on it is not checked.
    Broken,
}

#[derive(Clone, Default)]
pub(crate) struct TypeFacts<'a> {
    /// `None` for a built-in type.
    pub origin: Option<Node<'a>>,
    pub state: State,
    /// The length of the longest chain of definitions below it.
    pub depth: usize,
    /// How many member and item types a value may be tried against.
    pub members: usize,
    /// What it costs to copy or compile its facets and those of its member types.
    pub weight: usize,
    pub holds_names: bool,
    pub holds_lists: bool,
    pub fixed_facets: Vec<&'a str>,
    pub attributes: Rc<AttributeSet<'a>>,
}

pub(crate) struct ElementFacts<'a> {
    pub origin: Node<'a>,
    pub heads: Vec<ElementId>,
    /// In XSD 1.1 these count in the rules on content models, although they cannot occur.
    pub abstract_substitutes: Vec<ElementId>,
}

#[derive(Default)]
pub(crate) struct GroupFacts<'a> {
    pub origin: Option<Node<'a>>,
    /// Where each particle is written. Empty for the content of `xs:anyType`.
    pub particles: Vec<Node<'a>>,
    pub is_broken: bool,
}

/// The attributes of a complex type or an attribute group.
#[derive(Clone, Default)]
pub(crate) struct AttributeSet<'a> {
    pub uses: Vec<Use<'a>>,
    pub prohibited: Vec<Name>,
    pub wildcard: Option<Wildcard>,
    pub is_broken: bool,
}

#[derive(Clone)]
pub(crate) struct Use<'a> {
    pub origin: Node<'a>,
    pub row: AttributeUse,
    pub documentation: Option<Arc<str>>,
}

/// Whether the `final` or `block` of `node`, or else its schema's default, names `method`.
pub(crate) fn forbids(node: Node<'_>, attribute: &str, method: &str) -> bool {
    let default = if attribute == "final" { "finalDefault" } else { "blockDefault" };
    let value = node.get(attribute).or(node.host.root().get(default)).unwrap_or_default();
    words(value).any(|word| word == method || word == "#all")
}

/// The `final` or `block` of `node`.
pub(crate) fn forbidden(node: Node<'_>, attribute: &str) -> Block {
    Block {
        extension: forbids(node, attribute, "extension"),
        restriction: forbids(node, attribute, "restriction"),
        substitution: node.kind() == "element" && forbids(node, attribute, "substitution"),
    }
}

impl<'a> Draft<'a> {
    pub fn new(version: XsdVersion, limits: &'a Limits) -> Self {
        let tables = Tables::for_version(version);
        let facts = |ty: &Type| {
            let variety = ty.simple().map(|simple| &simple.variety);
            let wildcard =
                ty.complex().and_then(|complex| complex.any_attribute).map(|id| tables[id].clone());
            TypeFacts {
                holds_names: matches!(variety, Some(Variety::Atomic(Builtin::QName | Builtin::Notation))),
                holds_lists: matches!(variety, Some(Variety::List(_))),
                attributes: Rc::new(AttributeSet { wildcard, ..AttributeSet::default() }),
                ..TypeFacts::default()
            }
        };
        Self {
            documentation: HashMap::default(),
            limits,
            budget: Budget::new(limits),
            types: tables.types.iter().map(facts).collect(),
            elements: Vec::new(),
            attributes: Vec::new(),
            groups: tables.groups.iter().map(|_| GroupFacts::default()).collect(),
            constraints: Vec::new(),
            expressions: Vec::new(),
            globals: HashMap::default(),
            restricted_groups: Vec::new(),
            restricted_attribute_groups: Vec::new(),
            is_overspent: Cell::new(false),
            checkers: RefCell::default(),
            tables,
        }
    }

    /// Takes steps from the budget, and says whether work may go on. Running out is reported once.
    pub fn spend(&self, node: Node<'_>, steps: usize, report: &mut Report) -> bool {
        let may_go_on = self.budget.spend(steps);
        if !may_go_on && !self.is_overspent.replace(true) {
            report.add(node, self.budget.finding());
        }
        may_go_on
    }

    pub fn has_1_1(&self) -> bool {
        self.tables.version.has_1_1()
    }

    pub fn is_sound(&self, ty: TypeId) -> bool {
        self.types[ty.index()].state == State::Built
    }

    /// Such as `the type "size"`, for a message.
    pub fn describe_type(&self, ty: TypeId) -> String {
        match (&self.tables[ty].name, self.types[ty.index()].origin.and_then(|node| node.get("name"))) {
            (_, Some(name)) => format!("the type {}", quoted(name)),
            (Some(builtin), None) => format!("xs:{}", builtin.local),
            (None, None) => "an anonymous type".to_owned(),
        }
    }

    /// The built-in type that the text of `ty` restricts, unless it is a list or a union.
    pub fn builtin_of(&self, ty: TypeId) -> Option<Builtin> {
        match self.tables[self.tables.text_type(ty)?].simple()?.variety {
            Variety::Atomic(builtin) => Some(builtin),
            Variety::List(_) | Variety::Union(_) => None,
        }
    }

    /// `text`, written at `node`, as a value of the finished type `ty`.
    pub fn literal(&self, node: Node<'_>, text: &str, ty: TypeId) -> Literal {
        let mut bindings = Vec::new();
        if self.tables.text_type(ty).is_some_and(|ty| self.types[ty.index()].holds_names) {
            let prefixes = words(text).map(|word| word.split_once(':').map_or("", |(prefix, _)| prefix));
            for prefix in prefixes.collect::<std::collections::BTreeSet<_>>() {
                bindings
                    .extend(node.element.scope.resolve(prefix).map(|n| (prefix.to_owned(), n.to_owned())));
            }
        }
        Literal { text: text.to_owned(), bindings }
    }

    /// `None` once the budget has run out.
    fn checker(&self, ty: TypeId) -> Option<Rc<Checker>> {
        let mut checkers = self.checkers.borrow_mut();
        let facts = &self.types[self.tables.text_type(ty).unwrap_or(ty).index()];
        let is_kept = checkers.contains_key(&ty);
        self.budget.spend(facts.members + if is_kept { 0 } else { facts.weight }).then_some(())?;
        if !is_kept && checkers.len() == KEPT_CHECKERS {
            checkers.clear();
        }
        Some(
            checkers
                .entry(ty)
                .or_insert_with(|| Rc::new(Checker::new(&self.tables, ty, self.limits)))
                .clone(),
        )
    }

    /// Checks `literal` against the finished type `ty`, and returns its normalised text.
    pub fn check_value(&self, ty: TypeId, literal: &Literal) -> Result<String, Finding> {
        let Some(checker) = self.checker(ty) else { return Ok(literal.text.clone()) };
        let mut scratch = String::new();
        let text = checker.normalize(&literal.text, &mut scratch);
        checker.check(text, literal).map(|()| text.to_owned())
    }

    /// Whether `own` keeps the value that `inherited` may fix. Each comes with its type.
    pub fn keeps_fixed(&self, own: (TypeId, Option<&Preset>), inherited: (TypeId, Option<&Preset>)) -> bool {
        let key = |ty, preset: &Preset| {
            let (checker, mut scratch, mut key) = (self.checker(ty)?, String::new(), Vec::new());
            checker.key(checker.normalize(&preset.value.text, &mut scratch), &preset.value, &mut key);
            Some(key)
        };
        match (own.1.filter(|preset| preset.fixed), inherited.1.filter(|preset| preset.fixed)) {
            (_, None) => true,
            (None, Some(_)) => false,
            (Some(a), Some(b)) => [own.0, inherited.0].into_iter().any(|ty| key(ty, a) == key(ty, b)),
        }
    }
}
