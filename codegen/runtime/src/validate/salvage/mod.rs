//! Tolerant reading: cuts the tape of a faulty record down to one that generated types can read.
//!
//! The validator has already judged the record, and marked what it refused. An element that lacks
//! something required cannot be built either, so a loss moves outwards until it meets a parent that
//! can do without.

mod arrange;
mod losses;

use std::ops::Range;

use foldhash::HashMap;

use self::arrange::{Child, Part};
use self::losses::Losses;
use super::children::describe;
use super::tag;
use crate::Finding;
use crate::finding::{SourceText, one_of, quoted};
use crate::schema::{ContentModel, Mode, OPEN, Progress, START, Schema};
use crate::tables::{Content, TypeId};
use crate::tape::{AttributeKind, Node, NodeKind, Tape, Text};

/// What the validator refused in a record.
#[derive(Default)]
pub(super) struct Damage {
    /// Elements that are not allowed, or whose value is not.
    pub elements: Vec<u32>,
    /// Attributes and text, which are not on the tape.
    pub pieces: Vec<Piece>,
    /// Some of the text itself could not be read, so what is lost is not known.
    pub is_total: bool,
}

pub(super) struct Piece {
    /// The element that it belongs to.
    pub node: u32,
    pub kind: PieceKind,
    /// The attribute's name, or the text.
    pub text: Text,
    pub span: Range<u32>,
}

#[derive(Clone, Copy)]
pub(super) enum PieceKind {
    Attribute,
    Text,
}

/// Why an element is not kept.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Refused,
    /// It lacks the attribute with this index in its type.
    NoAttribute(u32),
    /// It has no usable child for this leaf.
    NoChild(u32),
    /// It is sound, but its parent has no place for it.
    NoPlace,
}

struct Salvage<'a> {
    schema: &'a Schema,
    tape: Tape,
    /// By node.
    causes: Vec<Option<Cause>>,
    /// The children that are kept, for each element whose order has been decided anew.
    arranged: HashMap<u32, Vec<u32>>,
    models: HashMap<TypeId, Part>,
}

/// The tape of what can be kept, and a warning for each thing that cannot. `None` if the root is
/// lost, or the losses are of more kinds than `limit` findings can tell.
pub(super) fn salvage(
    schema: &Schema,
    tape: Tape,
    damage: &Damage,
    source: &SourceText,
    limit: usize,
) -> Option<(Tape, Vec<Finding>)> {
    let causes = vec![None; tape.nodes.len()];
    let mut salvage =
        Salvage { schema, tape, causes, arranged: HashMap::default(), models: HashMap::default() };
    damage.elements.iter().for_each(|&node| salvage.causes[node as usize] = Some(Cause::Refused));
    // Children come after their parent, so going backwards settles them first.
    for node in (0..salvage.tape.nodes.len() as u32).rev() {
        if salvage.causes[node as usize].is_none() {
            salvage.causes[node as usize] = salvage.settle(node).err();
        }
    }
    if damage.is_total || salvage.causes[0].is_some() {
        return None;
    }
    let (nodes, new_index) = salvage.kept_nodes();
    let mut losses = Losses::new(source, limit);
    let mut pieces = damage.pieces.iter().filter(|piece| new_index[piece.node as usize].is_some());
    pieces.try_for_each(|piece| losses.add(salvage.describe_piece(piece), &piece.span))?;
    for parent in (0..new_index.len() as u32).filter(|&node| new_index[node as usize].is_some()) {
        for child in salvage.children(parent) {
            if let Some(cause) = salvage.causes[child as usize] {
                losses.add(salvage.describe_element(child, parent, cause), &salvage.node(child).span)?;
            }
        }
    }
    let mut tape = salvage.tape;
    tape.nodes = nodes;
    tape.bindings
        .retain_mut(|binding| new_index[binding.node as usize].map(|new| binding.node = new).is_some());
    tape.bindings.sort_by_key(|binding| binding.node);
    Some((tape, losses.into_findings()))
}

impl Salvage<'_> {
    fn node(&self, index: u32) -> &Node {
        &self.tape.nodes[index as usize]
    }

    fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let inside = move |child: u32| (child < self.node(parent).end).then_some(child);
        std::iter::successors(inside(parent + 1), move |&child| inside(self.node(child).end))
    }

    /// Decides whether an element can be built, and from which children.
    fn settle(&mut self, index: u32) -> Result<(), Cause> {
        let (schema, node) = (self.schema, self.node(index));
        let (ty, plan) = (node.ty, schema.type_plan(node.ty));
        let attributes = self.tape.attributes_of(node);
        for (used, _) in (0..).zip(&plan.uses).filter(|(_, used)| used.required) {
            if !attributes.iter().any(|attribute| attribute.kind == AttributeKind::Use(used)) {
                return Err(Cause::NoAttribute(used));
            }
        }
        // Mixed content is one list in a generated type, which holds any children in any order.
        let (Mode::Elements, Some(model), false) = (plan.mode, &plan.model, node.nil) else { return Ok(()) };
        let Some(Content::Elements { particle, .. }) = schema.tables()[ty].complex().map(|ty| &ty.content)
        else {
            return Ok(());
        };
        let child =
            |node| Child { node, leaf: self.node(node).leaf, is_lost: self.causes[node as usize].is_some() };
        let is_known =
            |child: &Child| !child.is_lost || matches!(self.node(child.node).kind, NodeKind::Declared(_));
        let (open, children): (Vec<_>, Vec<_>) =
            self.children(index).map(child).filter(is_known).partition(|child| child.leaf == OPEN);
        if is_valid(model, &children) {
            return Ok(());
        }
        let part = self.models.entry(ty).or_insert_with(|| Part::new(schema.tables(), *particle, 0));
        let kept = part.arrange(&children).map_err(Cause::NoChild)?;
        for child in children.iter().filter(|child| !child.is_lost) {
            self.causes[child.node as usize] = Some(Cause::NoPlace);
        }
        kept.iter().for_each(|&node| self.causes[node as usize] = None);
        self.arranged.insert(index, with_open_content(kept, &open));
        Ok(())
    }

    /// The nodes of the new tape, and where each old one is among them.
    fn kept_nodes(&mut self) -> (Vec<Node>, Vec<Option<u32>>) {
        let (mut nodes, mut new_index) = (Vec::<Node>::new(), vec![None; self.tape.nodes.len()]);
        let mut pending = vec![0];
        while let Some(&old) = pending.last() {
            if let Some(new) = new_index[old as usize] {
                nodes[new as usize].end = nodes.len() as u32;
                pending.pop();
                continue;
            }
            new_index[old as usize] = Some(nodes.len() as u32);
            nodes.push(self.node(old).clone());
            let start = pending.len();
            match self.arranged.remove(&old) {
                Some(kept) => pending.extend(kept),
                None => {
                    pending.extend(self.children(old).filter(|&child| self.causes[child as usize].is_none()))
                }
            }
            pending[start..].reverse();
        }
        (nodes, new_index)
    }

    fn name(&self, index: u32) -> String {
        match self.node(index).kind {
            NodeKind::Declared(element) => tag(&self.schema.tables()[element].name.local),
            NodeKind::Undeclared(name) => tag(self.tape.str(self.tape.names[name as usize].1)),
            NodeKind::Text => String::new(),
        }
    }

    fn describe_piece(&self, piece: &Piece) -> String {
        let (text, owner) = (quoted(self.tape.str(piece.text)), self.name(piece.node));
        match piece.kind {
            PieceKind::Attribute => format!("the attribute {text} of {owner} is left out"),
            PieceKind::Text => format!("the text {text} in {owner} is left out"),
        }
    }

    fn describe_element(&self, index: u32, parent: u32, cause: Cause) -> String {
        let plan = self.schema.type_plan(self.node(index).ty);
        let reason = match cause {
            Cause::Refused => "it is not valid there".to_owned(),
            Cause::NoPlace => "it does not fit beside the children that are kept".to_owned(),
            Cause::NoAttribute(used) => {
                format!("it has no valid attribute {}", quoted(&plan.uses[used as usize].name.local))
            }
            Cause::NoChild(leaf) => {
                let term = plan.model.as_ref().and_then(|model| model.terms.get(leaf as usize));
                match &describe(self.schema.tables(), term.copied().as_slice())[..] {
                    [] => "its content is not valid".to_owned(),
                    names => format!("it needs {}, which is missing or not valid", one_of(names)),
                }
            }
        };
        format!("{} in {} is left out, with all that it holds: {reason}", self.name(index), self.name(parent))
    }
}

/// Puts each child of `open` after as many of those `kept` as stood before it.
fn with_open_content(kept: Vec<u32>, open: &[Child]) -> Vec<u32> {
    if open.is_empty() {
        return kept;
    }
    let mut as_read = kept.clone();
    as_read.sort_unstable();
    let open = open.iter().filter(|child| !child.is_lost);
    let open = open.map(|child| (as_read.partition_point(|&node| node < child.node), child.node));
    let mut all: Vec<_> = open.chain(kept.into_iter().enumerate()).collect();
    all.sort_by_key(|(place, _)| *place);
    all.into_iter().map(|(_, node)| node).collect()
}

fn is_valid(model: &ContentModel, children: &[Child]) -> bool {
    let mut counts = Vec::new();
    let step = |at, child: &Child| {
        (!child.is_lost && model.step(at, child.leaf, &mut counts, 0) == Progress::Taken)
            .then_some(child.leaf)
    };
    children.iter().try_fold(START, step).is_some_and(|at| model.accepts(at, &counts))
}
