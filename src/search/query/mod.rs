//! YACPDB's query language.

mod arguments;
mod matrix;
mod parse;
mod predicates;
mod subject;

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use predicates::Counter;
use subject::Subject;
use xsdkit_runtime::diagnostics::SourceText;

use crate::model::Problem;
use crate::{Finding, play};

enum Expression {
    /// Holds if the count's order to the number is one of `orders`.
    Count {
        counter: Counter,
        orders: &'static [Ordering],
        number: usize,
    },
    Not(Box<Expression>),
    All(Vec<Expression>),
    Any(Vec<Expression>),
}

impl Expression {
    fn holds(&self, subject: &Subject) -> Result<bool, Finding> {
        let has_one_that_is = |parts: &[Self], wanted| {
            parts
                .iter()
                .try_fold(false, |found, part| Ok::<_, Finding>(found || part.holds(subject)? == wanted))
        };
        Ok(match self {
            Self::Count { counter, orders, number } => orders.contains(&counter(subject)?.cmp(number)),
            Self::Not(inner) => !inner.holds(subject)?,
            Self::All(parts) => !has_one_that_is(parts, false)?,
            Self::Any(parts) => has_one_that_is(parts, true)?,
        })
    }
}

/// A question about a problem's heading, diagram and moves, such as `Author("Loyd") AND PCount(*) < 8`.
///
/// It is made with [`str::parse`], whose error points into the text.
pub struct Query {
    text: String,
    expression: Expression,
    reads_moves: bool,
}

impl Query {
    /// Whether `problem` is a hit.
    ///
    /// # Errors
    ///
    /// The answer needs a position or a move that cannot be made or compared.
    pub fn matches(&self, problem: &Problem) -> Result<bool, Finding> {
        self.matches_with(problem, &play::Limits::default())
    }

    /// As [`matches`](Self::matches), under other limits.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn matches_with(&self, problem: &Problem, limits: &play::Limits) -> Result<bool, Finding> {
        self.expression.holds(&Subject::new(problem, limits))
    }

    /// Whether it asks about themes, which a problem without moves never shows.
    pub fn reads_moves(&self) -> bool {
        self.reads_moves
    }
}

impl FromStr for Query {
    type Err = Finding;

    fn from_str(text: &str) -> Result<Self, Finding> {
        parse::query(text).map_err(|fault| {
            SourceText::new(Some("query"), text.to_owned(), 1, 1).place(fault.finding, fault.span)
        })
    }
}

impl fmt::Debug for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Query").field(&self.text).finish()
    }
}
