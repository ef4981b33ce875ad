//! A small well-formed document held whole, with places and prefix scopes. Schemas are read so.

use std::ops::Range;
use std::sync::Arc;

use crate::finding::SourceText;
use crate::options::limit_reached;
use crate::xml::{Fault, Reader, Span, Token};
use crate::{Error, Finding, Options};

#[derive(Debug)]
pub struct Tree {
    /// Spans index this text.
    pub source: SourceText,
    pub root: TreeElement,
    pub warnings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct TreeElement {
    /// Empty for no namespace.
    pub namespace: Arc<str>,
    pub local: String,
    /// Without namespace declarations.
    pub attributes: Vec<TreeAttribute>,
    pub children: Vec<TreeNode>,
    pub scope: Arc<Scope>,
    /// The start tag.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct TreeAttribute {
    pub namespace: Arc<str>,
    pub local: String,
    pub value: String,
    /// From the name to the closing quote.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum TreeNode {
    Element(TreeElement),
    Text(String),
}

/// The prefixes in force at an element.
#[derive(Debug, Default)]
pub struct Scope {
    parent: Option<Arc<Scope>>,
    declared: foldhash::HashMap<String, Arc<str>>,
    /// The first prefix that is declared here for each namespace.
    prefixes: foldhash::HashMap<Arc<str>, String>,
}

impl Scope {
    /// The scope of the element that has just started.
    pub(crate) fn open(reader: &Reader, around: Option<&Arc<Self>>) -> Arc<Self> {
        if let (Some(scope), []) = (around, reader.declared()) {
            return Arc::clone(scope);
        }
        let mut scope = Self { parent: around.cloned(), ..Self::default() };
        for binding in reader.declared() {
            scope.declared.insert(binding.prefix.clone(), binding.uri.clone());
            if !binding.prefix.is_empty() {
                scope.prefixes.entry(binding.uri.clone()).or_insert_with(|| binding.prefix.clone());
            }
        }
        Arc::new(scope)
    }

    fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.parent.as_deref())
    }

    /// The first prefix that the document gave `namespace`.
    pub(crate) fn prefix_of(&self, namespace: &str) -> Option<&str> {
        self.outwards().filter_map(|scope| scope.prefixes.get(namespace)).last().map(String::as_str)
    }

    /// Each prefix with its namespace: those of inner elements first, and by name within one element.
    pub fn in_force(&self) -> Vec<(&str, &str)> {
        let (mut all, mut seen) = (Vec::new(), foldhash::HashSet::default());
        for scope in self.outwards() {
            let start = all.len();
            let declared = scope.declared.iter().filter(|(prefix, _)| seen.insert(prefix.as_str()));
            all.extend(declared.map(|(prefix, namespace)| (prefix.as_str(), &**namespace)));
            all[start..].sort_unstable();
        }
        all
    }

    /// The namespace of `prefix`. The empty prefix always has one, which may be empty.
    pub fn resolve(&self, prefix: &str) -> Option<&str> {
        match (self.outwards().find_map(|scope| scope.declared.get(prefix)), prefix) {
            (Some(namespace), _) => Some(&**namespace).filter(|n| !n.is_empty() || prefix.is_empty()),
            (None, "") => Some(""),
            (None, "xml") => Some(crate::XML_NAMESPACE),
            (None, _) => None,
        }
    }
}

impl Tree {
    pub fn parse(mut bytes: &[u8], options: &Options) -> Result<Self, Error> {
        let mut reader = Reader::new(options, Arc::default());
        let mut open: Vec<TreeElement> = Vec::new();
        let mut root = None;
        loop {
            let token = reader.advance(true).map_err(|fault| reader.window.place(fault))?;
            match (token, open.last_mut()) {
                (Token::Starved, _) if reader.window.text.len() > options.limits.record_size => {
                    let finding =
                        limit_reached("the size of this file", "record_size", options.limits.record_size);
                    return Err(reader.window.place(Fault { span: Span::default(), finding }).into());
                }
                (Token::Starved, _) => reader.refill(&mut bytes)?,
                (Token::Start, parent) => {
                    let element = TreeElement::open(&reader, parent.map(|parent| &parent.scope));
                    open.push(element);
                }
                (Token::Text, Some(parent)) => match parent.children.last_mut() {
                    Some(TreeNode::Text(text)) => text.push_str(reader.text()),
                    _ => parent.children.push(TreeNode::Text(reader.text().to_owned())),
                },
                (Token::End, _) => match (open.pop(), open.last_mut()) {
                    (Some(element), Some(parent)) => parent.children.push(TreeNode::Element(element)),
                    (element, _) => root = element,
                },
                (Token::Text, None) | (Token::Comment, _) => {}
                (Token::Finished, _) => {
                    let warnings: Vec<_> =
                        reader.remarks.drain(..).map(|fault| reader.window.place(fault)).collect();
                    if warnings.iter().any(Finding::is_error) {
                        return Err(warnings.into());
                    }
                    let source =
                        reader.window.source(Span { start: 0, end: reader.window.text.len() as u64 });
                    return Ok(Self {
                        source,
                        root: root.expect("a finished document has a root"),
                        warnings,
                    });
                }
            }
        }
    }
}

impl TreeElement {
    fn open(reader: &Reader, around: Option<&Arc<Scope>>) -> Self {
        let range = |span: Span| span.start as usize..span.end as usize;
        let attributes = reader.attributes().enumerate().map(|(index, attribute)| TreeAttribute {
            namespace: reader.attribute_namespace(index).uri.clone(),
            local: attribute.local.to_owned(),
            value: attribute.value.to_owned(),
            span: range(reader.attribute_span(index)),
        });
        Self {
            namespace: reader.namespace().uri.clone(),
            local: reader.local().to_owned(),
            attributes: attributes.collect(),
            children: Vec::new(),
            scope: Scope::open(reader, around),
            span: range(reader.span()),
        }
    }
}
