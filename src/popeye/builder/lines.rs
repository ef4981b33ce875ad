//! Plays a twin's tree of moves, and gives each move its side and its type.

use foldhash::HashMap;

use super::action::Action;
use super::draft::Draft;
use super::facts::Facts;
use super::hints::Hints;
use super::pending::{History, PendingMove};
use crate::Finding;
use crate::chess::catalogue::Trait;
use crate::model::{MoveType, Side};
use crate::play::Undo;
use crate::popeye::move_syntax::{Step, Traveller};
use crate::popeye::solution::{Node, Tree};
use crate::popeye::stipulation::SolutionLayout;
use crate::popeye::{Fault, Square};
use crate::tree::{self, Builder, Clues, Genre, Moves, joined};

const COMMA_HELP: &str = "after a comma this is read as a reply: part alternatives with /";

pub(super) struct Player<'a> {
    pub draft: &'a mut Draft,
    pub facts: &'a Facts,
    pub hints: &'a Hints,
    pub layout: SolutionLayout,
    pub builder: &'a mut Builder,
}

/// A move of the line that is on the board.
struct Played<'t> {
    node: &'t Node,
    index: usize,
    r#type: MoveType,
    side: Side,
    arrival: Option<Square>,
    undo: Undo,
    history: usize,
}

impl Player<'_> {
    /// The moves of the twin, and those of its duplex.
    pub fn play(mut self, tree: &Tree) -> Result<[Moves; 2], Fault> {
        let pieces = self.draft.position.pieces().take_while(|_| self.facts.duplex);
        let sides =
            pieces.filter_map(|piece| Square::of(piece.square()).zip(piece.color()?.side())).collect();
        let mut first_half = None;
        let (mut line, mut history) = (Vec::<Played<'_>>::new(), History::default());
        for (index, node) in tree.nodes.iter().enumerate() {
            let opens_duplex = node.depth == 0
                && first_half.is_none()
                && self.facts.duplex
                && self.is_duplex(tree, index, &sides, line.first());
            if opens_duplex {
                (first_half, self.layout.first) =
                    (Some(self.builder.finish_twin()), self.layout.first.opponent());
            } else if tree.in_lines
                && line.get(node.depth).is_some_and(|played| is_same_move(played.node, node))
            {
                // Solutions that start alike share their first moves.
                continue;
            }
            for played in line.drain(node.depth.min(line.len())..).rev() {
                self.draft.position.undo(played.undo);
                history.rewind(played.history);
            }
            let played = self
                .play_move(tree, node, line.last(), &mut history)
                .map_err(|finding| if node.after_comma { finding.with_help(COMMA_HELP) } else { finding })
                .map_err(|finding| Fault { finding, span: node.span.clone() })?;
            line.push(played);
        }
        let last = self.builder.finish_twin();
        Ok(match first_half {
            Some(first) => [first, last],
            None => [last, Moves::default()],
        })
    }

    fn play_move<'t>(
        &mut self,
        tree: &Tree,
        node: &'t Node,
        parent: Option<&Played<'_>>,
        history: &mut History,
    ) -> Result<Played<'t>, Finding> {
        if self.hints.has(Trait::Revolves) {
            return Err(Finding::error(
                "unsupported",
                "Popeye does not print how the board revolves after a move",
            ));
        }
        let side = match parent {
            Some(parent) if node.ply == parent.node.ply.saturating_add(2) => parent.side,
            Some(parent) => parent.side.opponent(),
            None => self.side_at(node.ply),
        };
        let mark = history.mark();
        let pending = PendingMove {
            draft: self.draft,
            history,
            hints: self.hints,
            depth: node.depth,
            changes: Vec::new(),
            touched: Vec::new(),
        };
        let mut action = Action::new(pending, self.facts, side, parent.and_then(|parent| parent.arrival));
        action.perform(&node.steps)?;
        let (side, arrival, changes) =
            (action.side, action.mover.and_then(|man| man.place.square()), action.pending.changes);
        if node.after_comma && parent.is_some_and(|parent| parent.side == side || parent.node.reaches_goal())
        {
            return Err(Finding::error("syntax", "this move is no reply to the one before the comma"));
        }

        let (index, r#type) = (self.builder.next_index(), self.type_of(tree, node, parent, side));
        let made = self.builder.add(tree::Node {
            symbol: if node.is_any_move { Some("~".to_owned()) } else { joined(node.marks.iter().copied()) },
            text: joined(node.comments.iter().map(String::as_str)),
            span: node.span.clone(),
            ..tree::Node::new(parent.map(|parent| parent.index), r#type, changes)
        })?;
        let undo = self.draft.position.apply(made)?;
        Ok(Played { node, index, r#type, side, arrival, undo, history: mark })
    }

    fn side_at(&self, ply: u32) -> Side {
        if ply % 2 == 1 { self.layout.first } else { self.layout.first.opponent() }
    }

    fn type_of(&self, tree: &Tree, node: &Node, parent: Option<&Played<'_>>, side: Side) -> MoveType {
        // The play after a key that is already in the diagram is typed as if the key came before it.
        let after_key =
            !tree.in_lines && (node.ply > 2 || node.ply == 2 && (tree.after_key || self.facts.after_key));
        let (parent_type, parent_ply) = match parent {
            Some(parent) => (Some(parent.r#type), parent.node.ply),
            None if after_key => (Some(MoveType::Solution), 1),
            None => (None, u32::from(self.layout.starts_late)),
        };
        let genre = if tree.in_lines { Genre::Series } else { Genre::Direct(self.layout.first) };
        genre.move_type(&Clues {
            follows_pass: node.ply > parent_ply.saturating_add(1),
            is_try: node.is_try && (parent.is_some() || !after_key),
            is_refutation: node.is_refutation && parent.is_some(),
            ..Clues::new(parent_type, side)
        })
    }

    /// Whether the line that starts at `index` has the sides swapped. The halves of a duplex have no
    /// heading, so the first piece of a known colour tells, or else the layout.
    fn is_duplex(
        &self,
        tree: &Tree,
        index: usize,
        sides: &HashMap<Square, Side>,
        previous: Option<&Played<'_>>,
    ) -> bool {
        const LOOK_AHEAD: usize = 16;
        let root = &tree.nodes[index];
        let line = tree.nodes[index..].iter().enumerate().take(LOOK_AHEAD);
        let mut visited = Vec::new();
        for (_, node) in
            line.take_while(|(depth, node)| node.depth == *depth && (*depth == 0 || node.ply > root.ply))
        {
            for step in &node.steps {
                let Step::Travel { who, legs } = step else { continue };
                if let Traveller::Mover(piece) = who
                    && !visited.contains(&piece.square)
                    && let Some(&side) = sides.get(&piece.square)
                    && !self.hints.has(Trait::BorrowedPieces)
                {
                    return side != self.side_at(node.ply);
                }
                visited.extend(legs.iter().map(|leg| leg.to));
            }
        }
        let starts_over = previous.is_some_and(|previous| {
            root.ply > previous.node.ply || tree.in_lines && root.ply == previous.node.ply
        });
        root.after_end_of_search || root.after_blank_line && starts_over
    }
}

fn is_same_move(one: &Node, other: &Node) -> bool {
    (one.ply, &one.steps, &one.marks, &one.comments)
        == (other.ply, &other.steps, &other.marks, &other.comments)
}
