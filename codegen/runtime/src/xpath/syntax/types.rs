//! Kind tests, sequence types and the names of types.

use super::scanner::{Name, Parser, suggesting};
use super::{ItemType, NodeTest, Parsed, SequenceType, XSD};
use crate::XSI_NAMESPACE;
use crate::finding::quoted;
use crate::value::Builtin;
use crate::xml::chars::is_ncname;
use crate::xpath::atomic::UNTYPED;
use crate::xpath::tree::{Annotation, NodeKind};

const KINDS: [&str; 9] = [
    "node",
    "text",
    "comment",
    "processing-instruction",
    "document-node",
    "element",
    "attribute",
    "schema-element",
    "schema-attribute",
];

fn named_types() -> impl Iterator<Item = (&'static str, Annotation)> {
    let others = [
        ("anyType", Annotation::AnyType),
        ("untyped", Annotation::Untyped),
        ("untypedAtomic", Annotation::UntypedAtomic),
        ("IDREFS", Annotation::List(Builtin::IdRef)),
        ("ENTITIES", Annotation::List(Builtin::Entity)),
        ("NMTOKENS", Annotation::List(Builtin::NmToken)),
        ("error", Annotation::Error),
    ];
    Builtin::ALL.iter().map(|builtin| (builtin.name(), Annotation::Simple(*builtin))).chain(others)
}

impl<'a> Parser<'a> {
    fn named_type(&self, name: Name, default: &'a str) -> Parsed<Annotation> {
        let is_builtin = self.resolve(name, default)? == XSD;
        let found = named_types().find(|(local, _)| *local == name.local);
        let finding = || self.fault(name.start, &format!("{} is not a built-in type", quoted(name.local)));
        match found {
            Some((_, annotation)) if is_builtin => Ok(annotation),
            Some(_) => Err(finding().with_help("give it the prefix of XML Schema")),
            None if is_builtin => {
                Err(suggesting(finding(), name.local, named_types().map(|(local, _)| local)))
            }
            None => Err(finding().with_help("XSD 1.1 lets an expression name only the built-in types")),
        }
    }

    fn atomic_type(&self, name: Name, default: &'a str) -> Parsed<Annotation> {
        match self.named_type(name, default)? {
            atomic if atomic.derives_from(Annotation::Simple(Builtin::AnyAtomicType)) => Ok(atomic),
            _ => Err(self.fault(name.start, &format!("xs:{} is not an atomic type", name.local))),
        }
    }

    pub fn cast_target(&self, name: Name, default: &'a str) -> Parsed<Builtin> {
        match self.atomic_type(name, default)? {
            Annotation::Simple(Builtin::AnyAtomicType | Builtin::Notation) => {
                Err(self.fault(name.start, &format!("nothing can be cast to xs:{}", name.local)))
            }
            Annotation::Simple(builtin) => Ok(builtin),
            _ => Ok(UNTYPED),
        }
    }

    pub fn sequence_type(&mut self) -> Parsed<SequenceType> {
        let word = ["empty-sequence", "item"].into_iter().find(|word| self.eat_before(word, '('));
        let item = if word.is_some() {
            self.expect("(")?;
            self.expect(")")?;
            ItemType::Any
        } else if let Some(test) = self.kind_test()? {
            ItemType::Node(test)
        } else {
            let name = self.name()?;
            ItemType::Atomic(self.atomic_type(name, &self.source.default_namespace)?)
        };
        let count = match word {
            Some("empty-sequence") => 0..=0,
            _ if self.eat("?") => 0..=1,
            _ if self.eat("*") => 0..=usize::MAX,
            _ if self.eat("+") => 1..=usize::MAX,
            _ => 1..=1,
        };
        Ok(SequenceType { item, count })
    }

    /// A test such as `text()`, if one comes next.
    pub fn kind_test(&mut self) -> Parsed<Option<NodeTest>> {
        self.kind_test_among(&KINDS)
    }

    fn kind_test_among(&mut self, words: &[&'static str]) -> Parsed<Option<NodeTest>> {
        let Some(word) = words.iter().find(|word| self.eat_before(word, '(')) else { return Ok(None) };
        self.expect("(")?;
        let test = match *word {
            "node" => NodeTest::Any,
            "text" => NodeTest::Kind { kind: NodeKind::Text, namespace: None, local: None, annotation: None },
            "element" => self.named_test(NodeKind::Element, &self.source.default_namespace)?,
            "attribute" => self.named_test(NodeKind::Attribute, "")?,
            "schema-element" | "schema-attribute" => self.declared_test(*word == "schema-attribute")?,
            "document-node" => {
                self.kind_test_among(&["element", "schema-element"])?;
                NodeTest::Never
            }
            "processing-instruction" => {
                let start = self.at;
                let is_name = match self.string()? {
                    Some(target) => is_ncname(target.trim_ascii()),
                    None => self.rest().starts_with(')') || self.name()?.prefix.is_empty(),
                };
                if !is_name {
                    return Err(self.fault(start, "the target must be a name without a colon"));
                }
                NodeTest::Never
            }
            _ => NodeTest::Never,
        };
        self.expect(")")?;
        Ok(Some(test))
    }

    /// What `element(` or `attribute(` holds.
    fn named_test(&mut self, kind: NodeKind, default: &'a str) -> Parsed<NodeTest> {
        let (mut namespace, mut local, mut annotation) = (None, None, None);
        if !self.rest().starts_with(')') && !self.eat("*") {
            let name = self.name()?;
            (namespace, local) = (Some(self.resolve(name, default)?.to_owned()), Some(name.local.to_owned()));
        }
        if self.eat(",") {
            let name = self.name()?;
            let ty = self.named_type(name, &self.source.default_namespace)?;
            annotation = Some((ty, kind == NodeKind::Element && self.eat("?")));
        }
        Ok(NodeTest::Kind { kind, namespace, local, annotation })
    }

    /// The only declarations in scope are those of the four `xsi` attributes.
    fn declared_test(&mut self, is_attribute: bool) -> Parsed<NodeTest> {
        let name = self.name()?;
        let is_builtin = self.resolve(name, "")? == XSI_NAMESPACE
            && matches!(name.local, "type" | "nil" | "schemaLocation" | "noNamespaceSchemaLocation");
        if !(is_attribute && is_builtin) {
            let finding =
                self.fault(name.start, "XSD 1.1 gives an expression none of the schema's declarations");
            return Err(finding.with_help("test the name alone, with element() or attribute()"));
        }
        let (namespace, local) = (Some(XSI_NAMESPACE.to_owned()), Some(name.local.to_owned()));
        Ok(NodeTest::Kind { kind: NodeKind::Attribute, namespace, local, annotation: None })
    }
}
