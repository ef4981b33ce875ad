//! XPath 2.0, as the assertions and type alternatives of XSD 1.1 use it.
//!
//! An expression is parsed once into a [`Program`], which is evaluated over a [`Tree`] that the
//! validator has built. Values are read by the validator's own datatypes.

mod atomic;
mod axes;
mod error;
mod eval;
mod explain;
mod functions;
mod item;
mod operators;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use self::tree::{Annotation, Lexical, NodeName, Tree, Typed};

use self::axes::View;
use self::error::Error;
use self::eval::Evaluator;
use self::syntax::Expr;
use crate::finding::printable;
use crate::tables::Expression;
use crate::xml::Binding;
use crate::{Finding, Limits};

/// How much of an expression or of a schema's message is shown.
const LONGEST_TEXT: usize = 400;

/// What an expression is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `xs:assert`, which has an element and `$value`.
    Assert,
    /// The `assertion` facet, which has only `$value`.
    Facet,
    /// `xs:alternative`, which has only an element.
    Alternative,
}

/// Finds the static errors of an expression.
pub fn check(expression: &Expression, role: Role, limits: &Limits) -> Result<(), Finding> {
    syntax::parse(expression, role, limits).map(drop)
}

/// A parsed expression.
#[derive(Debug)]
pub(crate) struct Program {
    source: Expression,
    body: Result<Expr, Finding>,
}

/// What an expression is evaluated on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Input<'a> {
    /// The context item, which counts as having no parent.
    pub element: Option<(&'a Tree, u32)>,
    /// The prefixes in force at that element, oldest first.
    pub bindings: &'a [Binding],
    /// The name of the document.
    pub file: Option<&'a str>,
    /// `$value`.
    pub value: &'a [Lexical],
}

impl Program {
    pub fn new(expression: &Expression, role: Role, limits: &Limits) -> Self {
        Self { source: expression.clone(), body: syntax::parse(expression, role, limits) }
    }

    /// Whether it is true. A dynamic error counts as false. The finding says why it was not decided.
    pub fn holds(&self, input: Input, limits: &Limits) -> Result<bool, Finding> {
        let body = self.body.as_ref().map_err(Finding::clone)?;
        match Evaluator::new(&self.source, View::new(input), limits).test(body) {
            Ok(holds) => Ok(holds),
            Err(Error::Dynamic(..)) => Ok(false),
            Err(Error::Undecided(finding)) => {
                let unchecked = Finding::error(
                    finding.code(),
                    format!("{} was not checked: {}", self.text(), finding.message()),
                );
                Err(finding.help().into_iter().fold(unchecked, Finding::with_help))
            }
        }
    }

    /// The finding for an assertion that does not hold. `subject` names what it is about.
    #[cold]
    pub fn failure(&self, subject: &str, input: Input, limits: &Limits) -> Finding {
        let mut message = format!("{subject} fails the assertion {}", self.text());
        message += &self.values_seen(input, limits);
        if let Ok(body) = &self.body
            && let Err(Error::Dynamic(code, cause)) =
                Evaluator::new(&self.source, View::new(input), limits).test(body)
        {
            message += &format!(": {cause} [{code}]");
        }
        self.with_message(Finding::error("failed-assertion", message))
    }

    /// The end of a message, such as `, with @min = 5, @max = 3`, or nothing.
    pub fn values_seen(&self, input: Input, limits: &Limits) -> String {
        let mut evaluator = Evaluator::new(&self.source, View::new(input), limits);
        let seen = self.body.as_ref().map(|body| explain::values_seen(&mut evaluator, body).join(", "));
        seen.ok().filter(|seen| !seen.is_empty()).map(|seen| format!(", with {seen}")).unwrap_or_default()
    }

    /// Adds the schema's own words, if it has any.
    pub fn with_message(&self, finding: Finding) -> Finding {
        self.source.message.iter().fold(finding, |finding, message| finding.with_help(one_line(message)))
    }

    /// The expression as messages show it.
    pub fn text(&self) -> String {
        format!("`{}`", one_line(&self.source.text))
    }
}

/// `text` on one line, printable, and clipped if it is long.
fn one_line(text: &str) -> String {
    let line = text.split_ascii_whitespace().take(LONGEST_TEXT).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_TEXT) {
        Some((cut, _)) => format!("{}…", printable(&line[..cut])),
        None => printable(&line).into_owned(),
    }
}
