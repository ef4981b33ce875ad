//! Everything of the grammar above paths: bindings, conditions and operators.

use std::cmp::Ordering;

use super::scanner::Parser;
use super::{Expr, Kind, Operator, Parsed};
use crate::xpath::atomic::Arithmetic::*;
use crate::xpath::atomic::Comparison::*;

/// Each with its precedence. One that starts another comes after it.
const OPERATORS: [(&str, Operator, u8); 28] = [
    ("or", Operator::Or, 0),
    ("and", Operator::And, 1),
    ("is", Operator::Node(Ordering::Equal), COMPARISON),
    ("<<", Operator::Node(Ordering::Less), COMPARISON),
    (">>", Operator::Node(Ordering::Greater), COMPARISON),
    ("=", Operator::General(Equal), COMPARISON),
    ("!=", Operator::General(Unequal), COMPARISON),
    ("<=", Operator::General(AtMost), COMPARISON),
    ("<", Operator::General(Less), COMPARISON),
    (">=", Operator::General(AtLeast), COMPARISON),
    (">", Operator::General(Greater), COMPARISON),
    ("eq", Operator::Value(Equal), COMPARISON),
    ("ne", Operator::Value(Unequal), COMPARISON),
    ("le", Operator::Value(AtMost), COMPARISON),
    ("lt", Operator::Value(Less), COMPARISON),
    ("ge", Operator::Value(AtLeast), COMPARISON),
    ("gt", Operator::Value(Greater), COMPARISON),
    ("to", Operator::Range, RANGE),
    ("+", Operator::Arithmetic(Add), 4),
    ("-", Operator::Arithmetic(Subtract), 4),
    ("*", Operator::Arithmetic(Multiply), 5),
    ("div", Operator::Arithmetic(Divide), 5),
    ("idiv", Operator::Arithmetic(Quotient), 5),
    ("mod", Operator::Arithmetic(Remainder), 5),
    ("union", Operator::Union, 6),
    ("|", Operator::Union, 6),
    ("intersect", Operator::Intersect, 7),
    ("except", Operator::Except, 7),
];
/// The operators of these precedences cannot be chained.
const COMPARISON: u8 = 2;
const RANGE: u8 = 3;

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed {
        let (start, first) = (self.at, self.single()?);
        if self.after(",").is_none() {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(",") {
            operands.push(self.single()?);
        }
        self.node(start, Kind::Sequence, operands)
    }

    /// An expression without a comma at its top.
    pub fn single(&mut self) -> Parsed {
        self.nested(|parser| {
            let start = parser.at;
            if let Some(keyword) =
                ["for", "some", "every"].into_iter().find(|word| parser.eat_before(word, '$'))
            {
                parser.binding(start, keyword)
            } else if parser.eat_before("if", '(') {
                parser.condition(start)
            } else {
                parser.binary(0)
            }
        })
    }

    /// One `$name in items`, and all that follows it.
    fn binding(&mut self, start: usize, keyword: &str) -> Parsed {
        self.expect("$")?;
        let name = self.name()?;
        let variable = (self.resolve(name, "")?, name.local);
        self.expect("in")?;
        let items = self.single()?;
        self.variables.push(variable);
        let body = if self.eat(",") {
            self.nested(|parser| parser.binding(parser.at, keyword))?
        } else {
            self.expect(if keyword == "for" { "return" } else { "satisfies" })?;
            self.single()?
        };
        self.variables.pop();
        let kind = if keyword == "for" { Kind::For } else { Kind::Quantified { every: keyword == "every" } };
        self.node(start, kind, vec![items, body])
    }

    fn condition(&mut self, start: usize) -> Parsed {
        let mut operands = Vec::new();
        while operands.is_empty() || self.eat_before("if", '(') {
            self.expect("(")?;
            operands.push(self.expression()?);
            self.expect(")")?;
            self.expect("then")?;
            operands.push(self.single()?);
            self.expect("else")?;
        }
        operands.push(self.single()?);
        self.node(start, Kind::If, operands)
    }

    fn operator(&self) -> Option<(&'static str, Operator, u8)> {
        OPERATORS.iter().find(|(token, ..)| self.after(token).is_some()).copied()
    }

    /// Operands joined by operators of at least this precedence.
    fn binary(&mut self, least: u8) -> Parsed {
        let (start, mut left) = (self.at, self.unary()?);
        while let Some((_, _, precedence)) = self.operator().filter(|(.., found)| *found >= least) {
            left = self.chain(start, left, precedence)?;
        }
        Ok(left)
    }

    fn chain(&mut self, start: usize, first: Expr, precedence: u8) -> Parsed {
        let (mut operators, mut operands) = (Vec::new(), vec![first]);
        while let Some((token, operator, _)) = self.operator().filter(|(.., found)| *found == precedence) {
            if !operators.is_empty() && matches!(precedence, COMPARISON | RANGE) {
                return Err(
                    self.fault(self.at, &format!("`{token}` cannot follow another operator of its kind"))
                );
            }
            self.advance(token.len());
            operators.push(operator);
            operands.push(self.nested(|parser| parser.binary(precedence + 1))?);
        }
        self.node(start, Kind::Operators(operators), operands)
    }

    /// A path with its signs, and the operators that take a type.
    fn unary(&mut self) -> Parsed {
        let (start, mut negate) = (self.at, false);
        while let Some(sign) = ["-", "+"].into_iter().find(|sign| self.eat(sign)) {
            negate ^= sign == "-";
        }
        let (has_sign, path) = (self.at > start, self.path()?);
        self.typed(start, path, has_sign.then_some(negate))
    }

    fn typed(&mut self, start: usize, mut expr: Expr, negate: Option<bool>) -> Parsed {
        if let Some(negate) = negate {
            expr = self.node(start, Kind::Sign { negate }, vec![expr])?;
        }
        for (word, second) in [("cast", "as"), ("castable", "as"), ("treat", "as"), ("instance", "of")] {
            if !self.eat(word) {
                continue;
            }
            self.expect(second)?;
            let kind = match word {
                "treat" => Kind::Treat(Box::new(self.sequence_type()?)),
                "instance" => Kind::InstanceOf(Box::new(self.sequence_type()?)),
                _ => {
                    let name = self.name()?;
                    let target = self.cast_target(name, &self.source.default_namespace)?;
                    Kind::Cast { target, optional: self.eat("?"), is_test: word == "castable" }
                }
            };
            expr = self.node(start, kind, vec![expr])?;
        }
        Ok(expr)
    }
}
