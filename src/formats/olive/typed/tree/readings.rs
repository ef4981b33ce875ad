//! Tries the ways in which a twin's text can be read, and lists its slips if none works.

use super::{Frame, Grower, Manner, Node, WORK_PER_TOKEN};
use crate::formats::olive::typed::resolve::{Licence, skipped_square};
use crate::formats::olive::typed::tokens::{Kind, Token};
use crate::model::MoveType;
use crate::popeye::Fault;

const MOST_REREADINGS: usize = 32;
pub(in crate::formats::olive::typed) const MOST_SLIPS: usize = 16;

/// The tokens at which the text means other than it seems to.
#[derive(Clone, Default)]
pub(super) struct Rereadings {
    /// The other half of a duplex starts.
    pub flips: Vec<usize>,
    /// `1...` starts set play, and does not answer the first move above it.
    pub set_play: Vec<usize>,
    /// A first move takes en passant on this square, though no option allows it.
    en_passant: Option<crate::chess::Square>,
}

pub(in crate::formats::olive::typed) fn grow<'a>(
    text: &'a str,
    tokens: &[Token<'a>],
    frame: Frame,
) -> Result<Vec<Node<'a>>, Vec<Fault>> {
    let attempt = |rereadings: &Rereadings, licence| {
        let mut frame = frame;
        frame.board.status.en_passant = rereadings.en_passant.or(frame.board.status.en_passant);
        let mut grower = Grower {
            text,
            frame,
            rereadings,
            licence,
            nodes: Vec::new(),
            levels: Vec::new(),
            current: None,
            brackets: Vec::new(),
            flipped: false,
            last_root: None,
            last_reply: None,
            last_ply: 0,
            work_left: tokens.len() * WORK_PER_TOKEN,
        };
        let mut index = 0;
        match grower.read(tokens, &mut index) {
            Ok(()) => Ok(with_unmarked_tries(grower.nodes, frame.manner)),
            Err(fault) => {
                let others = grower.other_readings(tokens);
                Err((grower.slips_from(fault, tokens, index), others))
            }
        }
    };
    let mut rereadings = Rereadings::default();
    let mut result = attempt(&rereadings, Licence::None);
    for _ in 0..MOST_REREADINGS {
        let Err((slips, others)) = &result else { break };
        let mut tried = others.iter().map(|other| (other.clone(), attempt(other, Licence::None)));
        let gets_further = |result: &Result<_, (Vec<Fault>, _)>| {
            result.as_ref().err().is_none_or(|(later, _)| later[0].span.start > slips[0].span.start)
        };
        let Some(better) = tried.find(|(_, result)| gets_further(result)) else { break };
        (rereadings, result) = better;
    }
    result.or_else(|(slips, _)| attempt(&rereadings, Licence::Spelt).map_err(|_| slips))
}

/// Beside a key with `!`, a first move with no mark is a try if a defence to it has `!`.
fn with_unmarked_tries(mut nodes: Vec<Node<'_>>, manner: Manner) -> Vec<Node<'_>> {
    let is_key = |node: &Node<'_>| node.parent.is_none() && node.kind == MoveType::Solution;
    if manner != Manner::Duel || !nodes.iter().any(|node| is_key(node) && node.typed.is_praised()) {
        return nodes;
    }
    for index in 0..nodes.len() {
        let node = &nodes[index];
        let refutes = node.kind == MoveType::Variation && node.typed.is_praised();
        let is_unmarked = |root: &usize| {
            let root = &nodes[*root];
            root.parent.is_none() && root.kind != MoveType::Set && !root.typed.is_praised()
        };
        if let Some(root) = node.parent.filter(|root| refutes && is_unmarked(root)) {
            (nodes[root].kind, nodes[index].kind) = (MoveType::Try, MoveType::Refutation);
        }
    }
    nodes
}

impl<'a> Grower<'a, '_> {
    /// Other ways to read the line that has just failed.
    fn other_readings(&self, tokens: &[Token<'_>]) -> Vec<Rereadings> {
        let changed = |change: &dyn Fn(&mut Rereadings)| {
            let mut other = self.rereadings.clone();
            change(&mut other);
            other
        };
        let flip = self.last_root.filter(|_| self.frame.has_duplex);
        let set = self.last_reply.filter(|_| matches!(self.frame.manner, Manner::Help | Manner::Series));
        let skipped = self.last_root.and_then(|root| match tokens[root].kind {
            Kind::Move(spelling) => skipped_square(spelling, &self.frame.board.with_turn(self.frame.starts)),
            _ => None,
        });
        let others = [
            flip.map(|token| changed(&|other| other.flips.push(token))),
            set.map(|token| changed(&|other| other.set_play.push(token))),
            skipped.map(|square| changed(&|other| other.en_passant = Some(square))),
        ];
        others.into_iter().flatten().collect()
    }

    /// `first`, which stopped the reading at `index`, and the slips in the lines that do not depend on it.
    fn slips_from(&mut self, first: Fault, tokens: &[Token<'a>], mut index: usize) -> Vec<Fault> {
        let mut slips = vec![first];
        while slips.len() < MOST_SLIPS && slips.last().is_some_and(|slip| slip.finding.code() != "limit") {
            let Some(next) = self.next_line(tokens, index) else { break };
            index = next;
            let Err(slip) = self.read(tokens, &mut index) else { break };
            slips.push(slip);
        }
        slips
    }

    /// The first token after `failed` that leaves the line which failed there.
    fn next_line(&self, tokens: &[Token<'_>], failed: usize) -> Option<usize> {
        let mut depth = 0;
        (failed + 1..tokens.len()).find(|index| match tokens[*index].kind {
            Kind::Open => {
                depth += 1;
                false
            }
            Kind::Close if depth > 0 => {
                depth -= 1;
                false
            }
            Kind::Close => !self.brackets.is_empty(),
            // In mid-line, the same number may answer a defence that has none.
            Kind::Number(ply) if ply == self.last_ply => {
                depth == 0 && (ply < 2 || tokens[*index].starts_line)
            }
            Kind::Number(ply) => depth == 0 && ply < self.last_ply,
            _ => false,
        })
    }
}
