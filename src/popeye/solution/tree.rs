//! Finds the parent of each move by the numbers.

use std::ops::Range;

use super::tokens::Token;
use crate::popeye::Fault;
use crate::popeye::move_syntax::Step;
use crate::popeye::stipulation::SolutionLayout;

/// Effects are copied to each move of a threat, so their number is bounded.
const MOST_THREAT_EFFECTS: usize = 32;

/// The play of one twin, in the order of the text: the moves below a move follow it at once.
#[derive(Debug, Default)]
pub(in crate::popeye) struct Tree {
    pub nodes: Vec<Node>,
    /// Whether each line is one whole solution.
    pub in_lines: bool,
    /// Whether the text starts with a threat or a zugzwang, because the key has been played.
    pub after_key: bool,
    /// The first alternatives that were paired with as many before them, which is a guess.
    pub paired: Option<Range<usize>>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::popeye) struct Node {
    /// How many moves come before it in its line.
    pub depth: usize,
    /// 1 for `1.`, 2 for `1...`, and so on.
    pub ply: u32,
    pub steps: Vec<Step>,
    pub is_any_move: bool,
    pub marks: Vec<&'static str>,
    pub comments: Vec<String>,
    pub is_refutation: bool,
    /// Whether it is marked `?`, refuted, or left undecided.
    pub is_try: bool,
    /// What parts a first move from the play before it.
    pub after_blank_line: bool,
    pub after_end_of_search: bool,
    pub span: Range<usize>,
    /// Whether only a comma, and no number, parts it from its parent.
    pub after_comma: bool,
    /// Whether it may be played instead of the move just before it.
    pub(super) is_alternative: bool,
    threat_effects: Vec<Step>,
}

impl Node {
    pub fn is_pass(&self) -> bool {
        !self.is_any_move && self.steps.is_empty()
    }

    pub fn reaches_goal(&self) -> bool {
        self.marks.iter().any(|mark| !mark.starts_with(['+', '!', '?']))
    }
}

pub(super) struct TreeBuilder<'a> {
    tree: &'a mut Tree,
    layout: SolutionLayout,
    printed: bool,
    /// The line that leads to the last move.
    path: Vec<usize>,
    /// What is known about the next move.
    next: Node,
    /// The depth of the refutations that `but` has opened.
    refuting: Option<usize>,
    opening_threat: Vec<Step>,
    /// Whether the first move of the line had its reply numbered, so that a later `1...` is another reply.
    has_numbered_reply: bool,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(tree: &'a mut Tree, layout: SolutionLayout, in_lines: bool, printed: bool) -> Self {
        tree.in_lines = in_lines;
        Self {
            tree,
            layout,
            printed,
            path: Vec::new(),
            next: Node::default(),
            refuting: None,
            opening_threat: Vec::new(),
            has_numbered_reply: false,
        }
    }

    pub fn add_line(&mut self, tokens: Vec<Token>) -> Result<(), Fault> {
        self.next.after_blank_line |= tokens.is_empty();
        let mut starts_line = true;
        for token in tokens {
            match token {
                Token::Ply(ply) => self.next.ply = ply,
                // `1... ...` opens the set play of a problem that starts with half a move.
                Token::Move { steps, .. }
                    if steps.is_empty() && self.tree.in_lines && starts_line && self.next.ply == 2 => {}
                // People also write `1. ... Sf3`.
                Token::Move { steps, .. } if steps.is_empty() && !self.printed && self.next.ply == 1 => {
                    self.next.ply = 2
                }
                Token::Move { steps, span } => {
                    self.add_move(Some(steps), span, std::mem::take(&mut starts_line))?
                }
                Token::AnyMove(span) => self.add_move(None, span, std::mem::take(&mut starts_line))?,
                Token::Or => {
                    let last = self.path.last().map(|&index| &self.tree.nodes[index]);
                    (self.next.ply, self.next.is_alternative) = (last.map_or(0, |last| last.ply), true);
                }
                Token::Comma => self.next.after_comma = true,
                Token::But => self.next.is_refutation = true,
                Token::EndOfSearch => self.next.after_end_of_search = !self.tree.nodes.is_empty(),
                other => self.annotate(other),
            }
        }
        Ok(())
    }

    fn annotate(&mut self, token: Token) {
        let Some(last) = self.path.last().map(|&index| &mut self.tree.nodes[index]) else {
            match token {
                Token::Comment(text) => self.next.comments.push(text),
                Token::Threat(effects) => (self.tree.after_key, self.opening_threat) = (true, effects),
                _ => self.tree.after_key = true,
            }
            return;
        };
        match token {
            Token::Mark(mark) => {
                last.is_try |= mark.starts_with('?');
                last.marks.push(mark);
            }
            Token::Comment(text) if self.next.ply > 0 || self.next.after_blank_line => {
                self.next.comments.push(text)
            }
            Token::Comment(text) => last.comments.push(text),
            Token::Undecided(text) => {
                last.is_try = true;
                last.comments.push(text);
            }
            Token::Threat(effects) => last.threat_effects = effects,
            Token::Zugzwang => last.comments.push("zugzwang".to_owned()),
            Token::Refutes if last.depth == 0 => last.comments.push("refutes".to_owned()),
            Token::Refutes => last.is_refutation = true,
            _ => {}
        }
    }

    fn add_move(
        &mut self,
        steps: Option<Vec<Step>>,
        span: Range<usize>,
        starts_line: bool,
    ) -> Result<(), Fault> {
        let mut node = Node { is_any_move: steps.is_none(), span, ..std::mem::take(&mut self.next) };
        let last = self.path.last().map(|&index| &self.tree.nodes[index]);
        node.after_comma &= node.ply == 0;
        // In `1...a 2.X / 1...b`, the stroke only parts two lines.
        node.is_alternative &= last.is_some_and(|last| last.ply == node.ply);
        if node.ply == 0 {
            let last =
                last.ok_or_else(|| Fault::syntax("the first move has no number", node.span.clone()))?;
            node.ply = last.ply.saturating_add(1);
        } else if node.is_alternative {
            self.path.pop();
        } else if starts_line || !self.restarts_in_line(last) {
            self.climb(&node);
        }
        node.depth = self.path.len();
        let parent = self.path.last().map(|&index| &mut self.tree.nodes[index]);
        // Only the play after a key, or the set play of half a move, starts as late as `2.`.
        let (parent_ply, threat) =
            parent.as_ref().map_or((1, &self.opening_threat), |parent| (parent.ply, &parent.threat_effects));
        if node.ply > parent_ply.saturating_add(2) {
            return Err(Fault::syntax("the moves that lead to this one are missing", node.span));
        }
        if threat.len() > MOST_THREAT_EFFECTS {
            return Err(Fault::error("limit", "this threat has too many effects", node.span));
        }
        node.steps = if node.ply == parent_ply + 2 { threat.clone() } else { Vec::new() };
        node.steps.extend(steps.unwrap_or_default());

        self.refuting = self.refuting.filter(|depth| *depth <= node.depth);
        if node.is_refutation {
            self.refuting = Some(node.depth);
        }
        node.is_refutation = self.refuting == Some(node.depth) && node.depth > 0;
        if let Some(parent) = parent.filter(|_| node.is_refutation) {
            parent.is_try = true;
        }
        self.path.push(self.tree.nodes.len());
        self.tree.nodes.push(node);
        Ok(())
    }

    /// Whether a move in mid-line follows the one before it, whatever its number.
    fn restarts_in_line(&self, last: Option<&Node>) -> bool {
        self.tree.in_lines && (self.printed || self.layout.restarts && !last.is_some_and(Node::reaches_goal))
    }

    /// Leaves on the path only the moves that come before `node`.
    fn climb(&mut self, node: &Node) {
        let awaits_reply = matches!(self.path[..], [first] if self.tree.nodes[first].ply == 1);
        self.has_numbered_reply = !self.printed
            && !node.after_blank_line
            && node.ply > 1
            && (self.has_numbered_reply || awaits_reply && node.ply == 2);
        let is_set_play = node.ply == 2 && self.tree.in_lines && !self.has_numbered_reply;
        let ends_phase =
            self.printed && (node.after_blank_line || node.after_end_of_search) && !node.is_refutation;
        let is_whole_line = self.printed && self.tree.in_lines && node.ply <= 3;
        if is_set_play || is_whole_line || ends_phase && node.ply <= 3 {
            self.path.clear();
        }
        while self.path.pop_if(|index| self.tree.nodes[*index].ply >= node.ply).is_some() {}
    }
}
