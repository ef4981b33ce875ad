//! Paths and their steps, down to literals, variables and calls.

use super::scanner::{Name, Parser, leading_name, suggesting};
use super::{Axis, Expr, FUNCTIONS, Kind, NodeTest, Parsed, XSD};
use crate::finding::quoted;
use crate::xpath::Role;
use crate::xpath::functions::{self, LiteralPattern};
use crate::xpath::tree::NodeKind;

const AXES: [(&str, Axis); 13] = [
    ("child", Axis::Child),
    ("descendant", Axis::Descendant),
    ("attribute", Axis::Attribute),
    ("self", Axis::Itself),
    ("descendant-or-self", Axis::DescendantOrSelf),
    ("following-sibling", Axis::FollowingSibling),
    ("following", Axis::Following),
    ("namespace", Axis::Namespace),
    ("parent", Axis::Parent),
    ("ancestor", Axis::Ancestor),
    ("preceding-sibling", Axis::PrecedingSibling),
    ("preceding", Axis::Preceding),
    ("ancestor-or-self", Axis::AncestorOrSelf),
];

impl Parser<'_> {
    pub fn path(&mut self) -> Parsed {
        let (start, mut steps) = (self.at, Vec::new());
        if self.rest().starts_with('/') {
            steps.push(self.node(start, Kind::Root, Vec::new())?);
            let starts_step = |rest: &str| {
                !leading_name(rest).is_empty()
                    || rest.starts_with(|c: char| c.is_ascii_digit() || "*@.($\"'".contains(c))
            };
            if !self.rest().starts_with("//") && !self.after("/").is_some_and(starts_step) {
                self.advance(1);
                return self.node(start, Kind::Root, Vec::new());
            }
        } else {
            let first = self.step()?;
            if !self.rest().starts_with('/') {
                return Ok(first);
            }
            steps.push(first);
        }
        self.further_steps(start, steps)
    }

    fn further_steps(&mut self, start: usize, mut steps: Vec<Expr>) -> Parsed {
        loop {
            if self.eat("//") {
                let kind = Kind::Step(Axis::DescendantOrSelf, Box::new(NodeTest::Any));
                steps.push(self.node(start, kind, Vec::new())?);
            } else if !self.eat("/") {
                return self.node(start, Kind::Path, steps);
            }
            steps.push(self.step()?);
        }
    }

    fn step(&mut self) -> Parsed {
        let start = self.at;
        let (kind, mut operands) = match self.axis_step()? {
            Some(kind) => (kind, Vec::new()),
            None => match self.primary()? {
                primary if self.rest().starts_with('[') => (Kind::Filter, vec![primary]),
                primary => return Ok(primary),
            },
        };
        while self.eat("[") {
            operands.push(self.expression()?);
            self.expect("]")?;
        }
        self.node(start, kind, operands)
    }

    /// An axis and a node test, if they come next.
    fn axis_step(&mut self) -> Parsed<Option<Kind>> {
        if self.eat("..") {
            return Ok(Some(Kind::Step(Axis::Parent, Box::new(NodeTest::Any))));
        }
        let word = leading_name(self.rest());
        let written = if self.eat("@") {
            Some(Axis::Attribute)
        } else if !word.is_empty() && self.after(word).is_some_and(|rest| rest.starts_with("::")) {
            let Some((_, axis)) = AXES.into_iter().find(|(name, _)| *name == word) else {
                let finding = self.fault(self.at, &format!("{} is not an axis", quoted(word)));
                return Err(suggesting(finding, word, AXES.map(|(name, _)| name)));
            };
            self.advance(word.len());
            self.advance("::".len());
            Some(axis)
        } else {
            None
        };
        let (axis, test) = match self.kind_test()? {
            Some(test @ NodeTest::Kind { kind: NodeKind::Attribute, .. }) => (Axis::Attribute, test),
            Some(test) => (Axis::Child, test),
            None if written.is_some()
                || self.rest().starts_with('*')
                || !word.is_empty() && !self.is_at_call() =>
            {
                (Axis::Child, self.name_test(written.unwrap_or(Axis::Child))?)
            }
            None => return Ok(None),
        };
        Ok(Some(Kind::Step(written.unwrap_or(axis), Box::new(test))))
    }

    fn name_test(&mut self, axis: Axis) -> Parsed<NodeTest> {
        let (kind, default) = match axis {
            Axis::Attribute => (NodeKind::Attribute, ""),
            Axis::Namespace => (NodeKind::Namespace, ""),
            _ => (NodeKind::Element, self.source.default_namespace.as_str()),
        };
        let (rest, prefix) = (self.rest(), leading_name(self.rest()));
        let (namespace, local) = match rest.strip_prefix("*:").map_or("", leading_name) {
            "" if self.eat("*") => (None, None),
            "" if !prefix.is_empty() && rest[prefix.len()..].starts_with(":*") => {
                let namespace = self.resolve(Name { prefix, local: "", start: self.at }, default)?;
                self.advance(prefix.len() + 2);
                (Some(namespace), None)
            }
            "" => {
                let name = self.name()?;
                (Some(self.resolve(name, default)?), Some(name.local))
            }
            local => {
                self.advance(2 + local.len());
                (None, Some(local))
            }
        };
        let (namespace, local) = (namespace.map(str::to_owned), local.map(str::to_owned));
        Ok(NodeTest::Kind { kind, namespace, local, annotation: None })
    }

    fn primary(&mut self) -> Parsed {
        let start = self.at;
        if self.is_at_call() {
            return self.call();
        }
        if self.rest().starts_with("(:") || !self.eat("(") {
            return self.leaf();
        }
        if self.eat(")") {
            return self.node(start, Kind::Sequence, Vec::new());
        }
        let inner = self.expression()?;
        self.expect(")")?;
        Ok(inner)
    }

    fn leaf(&mut self) -> Parsed {
        let start = self.at;
        let kind = if let Some(text) = self.string()? {
            Kind::Literal(Box::new(text.into()))
        } else if let Some(number) = self.number()? {
            Kind::Literal(Box::new(number))
        } else if self.eat(".") {
            Kind::Context
        } else if self.eat("$") {
            self.variable(start)?
        } else {
            return Err(self.expected("a value or a path"));
        };
        self.node(start, kind, Vec::new())
    }

    fn variable(&mut self, start: usize) -> Parsed<Kind> {
        let name = self.name()?;
        let variable = (self.resolve(name, "")?, name.local);
        let value = (self.role != Role::Alternative).then_some(("", "value"));
        match self.variables.iter().rposition(|known| *known == variable) {
            Some(index) => Ok(Kind::Variable(index)),
            None if value == Some(variable) => Ok(Kind::Value),
            None => {
                let finding = self.fault(start, &format!("there is no variable {}", quoted(name.local)));
                Err(match name.local {
                    "value" if value.is_none() => finding.with_help("an alternative sees only attributes"),
                    typed => {
                        suggesting(finding, typed, self.variables.iter().chain(&value).map(|known| known.1))
                    }
                })
            }
        }
    }

    fn call(&mut self) -> Parsed {
        let (name, mut arguments) = (self.name()?, Vec::new());
        self.expect("(")?;
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
            arguments.push(self.single()?);
        }
        let kind = self.callee(name, &arguments)?;
        self.node(name.start, kind, arguments)
    }

    fn callee(&self, name: Name, arguments: &[Expr]) -> Parsed<Kind> {
        let (kind, (least, most)) = match (self.resolve(name, FUNCTIONS)?, functions::find(name.local)) {
            (XSD, _) => {
                (Kind::Cast { target: self.cast_target(name, XSD)?, optional: true, is_test: false }, (1, 1))
            }
            (FUNCTIONS, Some(function)) => {
                (Kind::Call(function, LiteralPattern::new(function, arguments)), function.arity)
            }
            _ => {
                let finding = self.fault(name.start, &format!("there is no function {}", quoted(name.local)));
                return Err(suggesting(finding, name.local, functions::all().map(|function| function.name)));
            }
        };
        let wanted = match most {
            _ if (least..=most).contains(&arguments.len()) => return Ok(kind),
            1 if least == 1 => "1 argument".to_owned(),
            usize::MAX => format!("at least {least} arguments"),
            _ if least == most => format!("{least} arguments"),
            _ => format!("{least} or {most} arguments"),
        };
        Err(self.fault(name.start, &format!("{}() takes {wanted}, not {}", name.local, arguments.len())))
    }
}
