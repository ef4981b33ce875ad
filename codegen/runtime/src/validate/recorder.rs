//! Puts checked elements on a tape.

use std::sync::Arc;

use foldhash::HashMap;

use super::Frame;
use super::salvage::{Damage, Piece, PieceKind};
use crate::schema::Mode;
use crate::tables::ElementId;
use crate::tape::{AttributeKind, Binding, Node, NodeKind, Tape, TapeAttribute, Text};
use crate::tree::Scope;
use crate::xml::{Reader, Span};

/// Which elements get a tape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Nothing,
    Root,
    /// Each of these that is not inside another.
    Each(ElementId),
}

pub(super) struct TapeRecorder {
    target: Target,
    tape: Tape,
    /// By address, which holding the `Arc` keeps from being used again.
    namespaces: HashMap<usize, (Arc<str>, Text)>,
    /// The nodes of the open elements. Empty between records.
    open: Vec<u32>,
    /// By depth, the scope of the latest element outside any record.
    containers: Vec<Arc<Scope>>,
    /// The record so far.
    span: Span,
    /// The last node is text that more text may join.
    in_text: bool,
    /// A record has ended, and waits to be taken.
    pub is_complete: bool,
    /// Only a tolerant read keeps this.
    damage: Option<Damage>,
}

impl TapeRecorder {
    pub fn new(target: Target, is_tolerant: bool) -> Self {
        Self {
            target,
            tape: Tape::default(),
            namespaces: HashMap::default(),
            open: Vec::new(),
            containers: Vec::new(),
            span: Span::default(),
            in_text: false,
            is_complete: false,
            damage: (is_tolerant && target != Target::Nothing).then(Damage::default),
        }
    }

    #[inline]
    pub fn is_tolerant(&self) -> bool {
        self.damage.is_some()
    }

    /// What was refused since the last call, if reading is tolerant.
    pub fn take_damage(&mut self) -> Option<Damage> {
        self.damage.as_mut().map(std::mem::take)
    }

    /// The open element cannot be kept.
    #[cold]
    pub fn refuse_element(&mut self) {
        if let Some(damage) = &mut self.damage {
            damage.elements.extend(self.open.last());
        }
    }

    /// Some text could not be read at all.
    #[cold]
    pub fn refuse_record(&mut self) {
        if let Some(damage) = &mut self.damage {
            damage.is_total = true;
        }
    }

    #[cold]
    pub fn refuse_attribute(&mut self, reader: &Reader, index: usize) {
        self.refuse_piece(PieceKind::Attribute, reader.attribute_name(index), reader.attribute_span(index));
    }

    #[cold]
    pub fn refuse_text(&mut self, text: &str, span: Span) {
        self.refuse_piece(PieceKind::Text, text, span);
    }

    fn refuse_piece(&mut self, kind: PieceKind, text: &str, span: Span) {
        let Some(&node) = self.open.last().filter(|_| self.is_tolerant()) else { return };
        let piece = Piece { node, kind, text: self.tape.store(text), span: self.relative(span) };
        self.damage.get_or_insert_default().pieces.push(piece);
    }

    /// Where the open record starts.
    #[inline]
    pub fn pin(&self) -> Option<u64> {
        (!self.open.is_empty()).then_some(self.span.start)
    }

    pub fn start_offset(&self) -> u64 {
        self.span.start
    }

    pub fn stored_bytes(&self) -> usize {
        self.tape.stored_bytes()
    }

    /// The complete record's tape, and its place in the input.
    pub fn take(&mut self) -> (Tape, Span) {
        self.is_complete = false;
        self.namespaces = HashMap::default();
        let next = self.tape.empty_like();
        (std::mem::replace(&mut self.tape, next), self.span)
    }

    #[inline(always)]
    fn relative(&self, span: Span) -> std::ops::Range<u32> {
        (span.start - self.span.start) as u32..(span.end - self.span.start) as u32
    }

    /// Stores a namespace once a tape, since a long one may be used by any number of names.
    fn namespace(&mut self, uri: &Arc<str>) -> Text {
        let key = Arc::as_ptr(uri).addr();
        self.namespaces.entry(key).or_insert_with(|| (Arc::clone(uri), self.tape.store(uri))).1
    }

    fn name(&mut self, namespace: &Arc<str>, local: &str) -> u32 {
        let name = (self.namespace(namespace), self.tape.store(local));
        self.tape.names.push(name);
        self.tape.names.len() as u32 - 1
    }

    #[inline(always)]
    fn push(&mut self, kind: NodeKind, span: std::ops::Range<u32>) -> &mut Node {
        let (index, attributes) = (self.tape.nodes.len(), self.tape.attributes.len() as u32);
        self.tape.nodes.push(Node {
            kind,
            leaf: 0,
            end: index as u32 + 1,
            ty: crate::tables::TypeId::ANY,
            has_xsi_type: false,
            is_retyped: false,
            nil: false,
            defaulted: false,
            text: Text::default(),
            attributes: attributes..attributes,
            span,
        });
        &mut self.tape.nodes[index]
    }

    #[inline(always)]
    pub fn start(&mut self, reader: &Reader, frame: &Frame, depth: usize, leaf: u32, has_xsi_type: bool) {
        if self.open.is_empty() {
            match self.target {
                Target::Root if depth == 0 => {}
                Target::Each(element) if frame.element == Some(element) => {}
                Target::Each(_) => return self.enter_container(reader, depth),
                Target::Root | Target::Nothing => return,
            }
            self.span = frame.span;
            self.tape.around = self.containers[..depth].last().cloned();
        }
        let index = self.tape.nodes.len() as u32;
        for binding in reader.declared() {
            let (prefix, namespace) = (self.tape.store(&binding.prefix), self.namespace(&binding.uri));
            self.tape.bindings.push(Binding { node: index, prefix, namespace });
        }
        let kind = match frame.element {
            Some(element) => NodeKind::Declared(element),
            None => NodeKind::Undeclared(self.name(&reader.namespace().uri, reader.local())),
        };
        let node = self.push(kind, self.relative(frame.span));
        (node.leaf, node.ty, node.has_xsi_type, node.nil) =
            (leaf, frame.plan.ty, has_xsi_type, frame.mode == Mode::Nil);
        self.open.push(index);
        self.in_text = false;
    }

    /// `xsi:type` has changed the type of the element that has just started.
    pub fn note_retyping(&mut self) {
        if let Some(&node) = self.open.last() {
            self.tape.nodes[node as usize].is_retyped = true;
        }
    }

    fn enter_container(&mut self, reader: &Reader, depth: usize) {
        self.containers.truncate(depth);
        self.containers.push(Scope::open(reader, self.containers.last()));
    }

    /// `kind` is `None` for an attribute that has no declaration.
    #[inline(always)]
    pub fn attribute(&mut self, reader: &Reader, index: usize, kind: Option<AttributeKind>, value: &str) {
        let Some(&node) = self.open.last() else { return };
        let kind = kind.unwrap_or_else(|| {
            AttributeKind::Undeclared(
                self.name(&reader.attribute_namespace(index).uri, reader.attribute(index).local),
            )
        });
        let attribute = TapeAttribute {
            kind,
            value: self.tape.store(value),
            span: self.relative(reader.attribute_span(index)),
        };
        self.tape.attributes.push(attribute);
        self.tape.nodes[node as usize].attributes.end += 1;
    }

    /// A run of mixed text.
    pub fn text(&mut self, text: &str) {
        let Some(&parent) = self.open.last() else { return };
        let stored = self.tape.store(text);
        match self.tape.nodes.last_mut().filter(|_| self.in_text) {
            Some(node) => node.text = node.text.through(stored),
            None => self.push(NodeKind::Text, self.tape.nodes[parent as usize].span.clone()).text = stored,
        }
        self.in_text = true;
    }

    /// The simple content of the open element.
    pub fn value(&mut self, value: &str, defaulted: bool) {
        let Some(&node) = self.open.last() else { return };
        let text = self.tape.store(value);
        let node = &mut self.tape.nodes[node as usize];
        (node.text, node.defaulted) = (text, defaulted);
    }

    #[inline(always)]
    pub fn end(&mut self, reader: &Reader) {
        let Some(node) = self.open.pop() else { return };
        self.tape.nodes[node as usize].end = self.tape.nodes.len() as u32;
        self.in_text = false;
        if self.open.is_empty() {
            (self.span.end, self.is_complete) = (reader.span().end, true);
        }
    }
}
