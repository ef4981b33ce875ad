//! The grammar of XPath 2.0, and the tree that an expression is parsed into.

mod expressions;
mod paths;
mod scanner;
mod types;

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use self::scanner::Parser;
use super::Role;
use super::atomic::{Arithmetic, Atomic, Comparison};
use super::functions::{Function, LiteralPattern};
use super::tree::{Annotation, NodeKind};
use crate::tables::Expression;
use crate::value::Builtin;
use crate::{Finding, Limits, XML_NAMESPACE};

const FUNCTIONS: &str = "http://www.w3.org/2005/xpath-functions";
const XSD: &str = "http://www.w3.org/2001/XMLSchema";

type Parsed<T = Expr> = Result<T, Finding>;

#[derive(Debug)]
pub(super) struct Expr {
    pub kind: Kind,
    pub operands: Vec<Expr>,
    /// Its bytes in the source.
    pub span: Range<usize>,
    /// How deep evaluating it recurses.
    height: usize,
}

/// Chains of operators, steps and `else if` are flat, so that only real nesting takes stack.
#[derive(Debug)]
pub(super) enum Kind {
    Literal(Box<Atomic>),
    /// `$value`.
    Value,
    /// Counted from the outermost.
    Variable(usize),
    Context,
    /// A leading `/`.
    Root,
    Sequence,
    /// The items, and the body.
    For,
    /// The items, and the test.
    Quantified {
        every: bool,
    },
    /// Pairs of a condition and a branch, and then the last `else`.
    If,
    /// One fewer than its operands.
    Operators(Vec<Operator>),
    Sign {
        negate: bool,
    },
    InstanceOf(Box<SequenceType>),
    Treat(Box<SequenceType>),
    /// With `is_test` it is `castable as`.
    Cast {
        target: Builtin,
        optional: bool,
        is_test: bool,
    },
    Path,
    /// The operands are its predicates.
    Step(Axis, Box<NodeTest>),
    /// The items, and then the predicates.
    Filter,
    Call(&'static Function, LiteralPattern),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Or,
    And,
    General(Comparison),
    Value(Comparison),
    Node(Ordering),
    Range,
    Arithmetic(Arithmetic),
    Union,
    Intersect,
    Except,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Child,
    Descendant,
    Attribute,
    Itself,
    DescendantOrSelf,
    FollowingSibling,
    Following,
    Namespace,
    Parent,
    Ancestor,
    PrecedingSibling,
    Preceding,
    AncestorOrSelf,
}

impl Axis {
    pub fn is_reverse(self) -> bool {
        use Axis::*;
        matches!(self, Parent | Ancestor | PrecedingSibling | Preceding | AncestorOrSelf)
    }
}

#[derive(Debug)]
pub(super) enum NodeTest {
    Any,
    /// Documents, comments and processing instructions, which our trees never have.
    Never,
    Kind {
        kind: NodeKind,
        namespace: Option<String>,
        local: Option<String>,
        /// With whether a nil element passes.
        annotation: Option<(Annotation, bool)>,
    },
}

#[derive(Debug)]
pub(super) enum ItemType {
    Any,
    Node(NodeTest),
    Atomic(Annotation),
}

#[derive(Debug)]
pub(super) struct SequenceType {
    pub item: ItemType,
    pub count: RangeInclusive<usize>,
}

pub(super) fn parse(source: &Expression, role: Role, limits: &Limits) -> Parsed {
    let mut parser = Parser::new(source, role, limits);
    let expr = parser.expression()?;
    if parser.rest().is_empty() { Ok(expr) } else { Err(parser.expected("an operator or the end")) }
}

/// The prefixes that an expression can use, with their namespaces.
pub(super) fn prefixes(source: &Expression) -> impl Iterator<Item = (&str, &str)> {
    let bound = source.bindings.iter().map(|(prefix, namespace)| (prefix.as_str(), namespace.as_str()));
    bound.filter(|(_, namespace)| !namespace.is_empty()).chain([("xml", XML_NAMESPACE)])
}
