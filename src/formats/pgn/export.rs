//! Writes each twin as a game.

use super::annotation::Annotation;
use super::layout::Layout;
use super::marks;
use super::prefaces::{self, Prefaces};
use super::tags::{self, FEN, FIELD_GROUP, RESULT, SET_UP, TWIN};
use crate::Finding;
use crate::chess::Board;
use crate::formats::common::claim::Claim;
use crate::formats::common::dropped::{Dropped, Part};
use crate::formats::common::moves::Played;
use crate::formats::common::output::Output;
use crate::formats::common::{in_quotes, orthodox_start, solved_twins, tidy};
use crate::model::{MoveType, Problem, Side};
use crate::play::ResolvedTwin;
use crate::tree::{Clues, Genre};

const NAME: &str = "PGN";
const NULL: &str = "--";
const KEPT: [Part; 12] = [
    Part::Id,
    Part::Title,
    Part::Heading,
    Part::Authors,
    Part::Source,
    Part::Award,
    Part::Stipulation,
    Part::Moves,
    Part::Annotations,
    Part::Remarks,
    Part::Fields(FIELD_GROUP),
    Part::Fields(prefaces::FIELD_GROUP),
];

pub(super) fn export(problem: &Problem, out: &mut Output<'_>) -> Result<Vec<Finding>, Finding> {
    let play = out.play(problem)?;
    let (mut dropped, mut warnings) = (Dropped::all_but(&KEPT, problem, NAME), Vec::new());
    let twins = solved_twins(&play, NAME, &mut dropped)?;
    let kept = tags::kept(problem, &mut dropped);
    let (mut credits, prefaces) = (Vec::new(), Prefaces::of(problem));
    for (index, twin) in twins.iter().enumerate() {
        if index == 0 || !std::ptr::eq(twin.release(), twins[index - 1].release()) {
            credits = tags::credits(problem, twin.release(), &mut dropped);
        }
        let (start, claim) = (orthodox_start(*twin, NAME)?, Claim::of(*twin, NAME)?);
        let mut own = Vec::new();
        if start.fen() != Board::initial().fen() {
            own.extend([(SET_UP, "1".to_owned()), (FEN, start.fen())]);
        }
        own.extend(claim.iter().flat_map(|claim| claim.pairs(start.status.to_move)));
        own.extend((twins.len() > 1 || twin.id() != "a").then(|| (TWIN, twin.id().to_owned())));
        own.extend_from_slice(&credits);
        let tags = tags::complete(own, kept.clone(), &mut dropped);
        for (name, value) in &tags {
            out.line(&format!("[{name} {}]", in_quotes(value)))?;
        }
        out.line("")?;

        let mut layout = Layout::default();
        for remark in &problem.remarks {
            layout.comment(&tidy(remark));
        }
        let mut variations = Variations::of(*twin, start, &prefaces, &mut warnings)?;
        variations.state_types(Claim::genre(claim.as_ref()));
        variations.write(&mut layout);
        layout.word(tags.iter().find(|(name, _)| *name == RESULT).map_or("*", |(_, result)| result));
        out.line(&layout.wrapped())?;
        dropped.add_if(layout.altered_text, "braces in comments, which became parentheses");
    }
    warnings.extend(dropped.into_warnings());
    Ok(warnings)
}

/// A move of the game. Sides take turns, so a null move may stand before some of the model's moves.
struct Node {
    text: String,
    side: Side,
    number: u64,
    /// `None` for such a null move, and for the start.
    r#type: Option<MoveType>,
    annotation: Annotation,
    replies: Vec<usize>,
    null_reply: Option<usize>,
}

/// The first node is the start, and a node comes before its replies.
struct Variations(Vec<Node>);

impl Variations {
    fn of(
        twin: ResolvedTwin<'_>,
        start: Board,
        prefaces: &Prefaces,
        warnings: &mut Vec<Finding>,
    ) -> Result<Self, Finding> {
        let mut tree = Self(Vec::new());
        tree.push(start.status.to_move.opponent(), start.status.fullmove);
        let mut line = vec![0];
        let mut walk = twin.walk()?;
        while let Some(step) = walk.next_step() {
            let step = step?;
            let played = Played::of(&step, NAME)?;
            line.truncate(step.depth() + 1);
            let index = tree.reply(line[step.depth()], played.before.status.to_move);
            line.push(index);
            let node = &mut tree.0[index];
            node.r#type = Some(step.model().r#type);
            node.annotation = Annotation::of(step.model(), prefaces);
            match (played.san(), played.ply) {
                (Some(san), _) => node.text = san,
                (None, Some(ply)) => {
                    node.text = ply.to_string();
                    let message =
                        format!("the move {ply} is illegal, so other programs will not read past it");
                    warnings.push(Finding::warning("illegal-move", message).at(step.node().address()));
                }
                (None, None) => node.annotation.stated_type = node.r#type,
            }
        }
        tree.put_main_lines_first();
        Ok(tree)
    }

    fn push(&mut self, side: Side, number: u64) -> usize {
        let (annotation, replies) = Default::default();
        self.0.push(Node {
            text: NULL.to_owned(),
            side,
            number,
            r#type: None,
            annotation,
            replies,
            null_reply: None,
        });
        self.0.len() - 1
    }

    fn add_below(&mut self, parent: usize) -> usize {
        let Node { side, number, .. } = self.0[parent];
        let index =
            self.push(side.opponent(), number.saturating_add(u64::from(parent != 0 && side == Side::Black)));
        self.0[parent].replies.push(index);
        index
    }

    /// Adds a move by `side`, after a null move if it is not that side's turn.
    fn reply(&mut self, mut parent: usize, side: Side) -> usize {
        if self.0[parent].side == side {
            let null = self.0[parent].null_reply.unwrap_or_else(|| self.add_below(parent));
            self.0[parent].null_reply = Some(null);
            parent = null;
        }
        self.add_below(parent)
    }

    /// A viewer follows first moves, so those should be the solution and not a try or a threat.
    fn put_main_lines_first(&mut self) {
        let mut ranks = vec![0; self.0.len()];
        for (index, node) in self.0.iter_mut().enumerate().rev() {
            let best = (0..node.replies.len()).min_by_key(|place| ranks[node.replies[*place]]);
            if let Some(best) = best {
                node.replies[..=best].rotate_right(1);
            }
            ranks[index] = match node.r#type {
                None => node.replies.first().map_or(0, |first| ranks[*first]),
                Some(MoveType::Solution) => 0,
                Some(MoveType::Variation | MoveType::Refutation) => 1,
                Some(MoveType::Threat | MoveType::Try) => 2,
                Some(MoveType::Set) => 3,
            };
        }
    }

    /// Marks each move so that a reader finds its type: as problemists do, or else with a command.
    fn state_types(&mut self, genre: Genre) {
        // For each node: the type of the last of the model's moves, and whether it is a first reply.
        let mut above = vec![(None, true); self.0.len()];
        for parent in 0..self.0.len() {
            let follows_null = parent != 0 && self.0[parent].r#type.is_none();
            let (parent_type, parent_is_first) = above[parent];
            for (place, index) in self.0[parent].replies.clone().into_iter().enumerate() {
                let Node { r#type, side, ref mut annotation, .. } = self.0[index];
                above[index] = (r#type.or(parent_type), place == 0);
                let Some(r#type) = r#type else { continue };
                let read_as = |annotation: &Annotation| {
                    genre.move_type(&Clues {
                        is_side_line: place > 0 || follows_null && !parent_is_first,
                        follows_pass: follows_null,
                        is_praised: annotation.is_praised(),
                        is_doubted: annotation.is_doubted(),
                        ..Clues::new(parent_type, side)
                    })
                };
                if read_as(annotation) != r#type && annotation.glyphs.is_empty() {
                    let mark = [(MoveType::Try, "?"), (MoveType::Refutation, "!")]
                        .into_iter()
                        .find(|(of, _)| *of == r#type);
                    annotation.glyphs.extend(mark.and_then(|(_, sign)| marks::glyph(sign)));
                }
                if read_as(annotation) != r#type {
                    annotation.stated_type = Some(r#type);
                }
            }
        }
    }

    fn write(&self, layout: &mut Layout) {
        enum Task {
            RepliesTo(usize),
            Variation(usize),
            Close,
        }
        let mut tasks = vec![Task::RepliesTo(0)];
        let mut is_interrupted = true;
        while let Some(task) = tasks.pop() {
            match task {
                Task::RepliesTo(parent) => {
                    let Some((main, others)) = self.0[parent].replies.split_first() else { continue };
                    is_interrupted = self.0[*main].write(is_interrupted, layout);
                    tasks.push(Task::RepliesTo(*main));
                    tasks
                        .extend(others.iter().rev().flat_map(|other| [Task::Close, Task::Variation(*other)]));
                }
                Task::Variation(first) => {
                    layout.open();
                    is_interrupted = self.0[first].write(true, layout);
                    tasks.push(Task::RepliesTo(first));
                }
                Task::Close => {
                    layout.close();
                    is_interrupted = true;
                }
            }
        }
    }
}

impl Node {
    /// Returns whether a comment follows the move. After an interruption, Black's move is numbered too.
    fn write(&self, is_interrupted: bool, layout: &mut Layout) -> bool {
        let number = format!("{}{}", self.number, if self.side == Side::White { "." } else { "..." });
        let preface = &self.annotation.preface;
        let mut word = format!("{number} {}", self.text);
        if preface.is_empty() && self.side == Side::Black && !is_interrupted {
            word = self.text.clone();
        } else if !preface.is_empty() && layout.is_at_parenthesis() {
            layout.comment(preface);
        } else if !preface.is_empty() {
            // Before the number, it would belong to the move before.
            layout.word(&number);
            layout.comment(preface);
            word = self.text.clone();
        }
        let mut glyphs = self.annotation.glyphs.iter().peekable();
        word.extend(glyphs.next_if(|glyph| marks::is_suffix(**glyph)).map(|glyph| marks::sign(*glyph)));
        layout.word(&word);
        glyphs.for_each(|glyph| layout.word(&format!("${glyph}")));
        let comment = self.annotation.comment();
        if !comment.is_empty() {
            layout.comment(&comment);
        }
        !comment.is_empty()
    }
}
