//! Tries the ways in which a twin's text can be read, and lists its slips if none works.

use super::{Node, Parsed, Parser, Start, WORK_PER_TOKEN};
use crate::chess::Square;
use crate::model::MoveType;
use crate::popeye::Fault;
use crate::tree::Genre;
use crate::typed::resolve::{Tolerance, skipped_square};
use crate::typed::tokens::{Kind, Token};

const MOST_RETRIES: usize = 32;
pub(in crate::typed) const MOST_SLIPS: usize = 16;

/// What the text leaves unsaid, and only an illegal move reveals.
#[derive(Clone, Default)]
pub(super) struct Assumptions {
    /// The tokens at which the other half of a duplex starts.
    pub flips: Vec<usize>,
    /// The tokens at which `1...` starts set play, and does not answer the first move above it.
    pub set_play: Vec<usize>,
    /// A comma parts a move from its reply, and not from an alternative.
    pub comma_before_reply: bool,
    /// A first move takes en passant on this square, though no option allows it.
    en_passant: Option<Square>,
}

struct Failure {
    slips: Vec<Fault>,
    /// Other ways to read the line of the first slip.
    retries: Vec<Assumptions>,
    /// A bound was reached, which another reading would reach too.
    is_final: bool,
}

pub(in crate::typed) fn parse<'a>(
    text: &'a str,
    tokens: &[Token<'a>],
    start: Start<'_>,
) -> Result<Parsed<'a>, Vec<Fault>> {
    // Some number help play of odd length from `1.`, and not from `1...`.
    with_retries(text, tokens, start).or_else(|slips| match start.numbered == start.starts {
        true => Err(slips),
        false => with_retries(text, tokens, Start { numbered: start.starts, ..start }).map_err(|_| slips),
    })
}

fn with_retries<'a>(text: &'a str, tokens: &[Token<'a>], start: Start<'_>) -> Result<Parsed<'a>, Vec<Fault>> {
    let attempt = |assumptions: &Assumptions, tolerance| attempt(text, tokens, start, assumptions, tolerance);
    let mut assumptions = Assumptions::default();
    let mut result = attempt(&assumptions, Tolerance::None);
    for _ in 0..MOST_RETRIES {
        let Err(failure @ Failure { is_final: false, .. }) = &result else { break };
        let mut tried = failure.retries.iter().map(|other| (other.clone(), attempt(other, Tolerance::None)));
        let gets_further = |result: &Result<_, Failure>| {
            result.as_ref().err().is_none_or(|later| later.slips[0].span.start > failure.slips[0].span.start)
        };
        let Some(better) = tried.find(|(_, result)| gets_further(result)) else { break };
        (assumptions, result) = better;
    }
    result.or_else(|failure| match failure.is_final {
        true => Err(failure.slips),
        false => attempt(&assumptions, Tolerance::LongMoves).map_err(|_| failure.slips),
    })
}

fn attempt<'a>(
    text: &'a str,
    tokens: &[Token<'a>],
    mut start: Start<'_>,
    assumptions: &Assumptions,
    tolerance: Tolerance,
) -> Result<Parsed<'a>, Failure> {
    start.board.status.en_passant = assumptions.en_passant.or(start.board.status.en_passant);
    let moves = tokens.iter().filter(|token| matches!(token.kind, Kind::Move(_))).count();
    let mut parser = Parser {
        text,
        start,
        assumptions,
        tolerance,
        parsed: Parsed {
            nodes: Vec::with_capacity(moves),
            typed: Vec::with_capacity(moves),
            warnings: Vec::new(),
        },
        levels: Vec::with_capacity(moves),
        current: None,
        brackets: Vec::new(),
        is_flipped: start.is_flipped,
        last_root: None,
        last_reply: None,
        last_ply: 0,
        work_left: Some(tokens.len() * WORK_PER_TOKEN),
    };
    let mut index = 0;
    if let Err(slip) = parser.read(tokens, &mut index) {
        let (retries, is_final) = (parser.retries(tokens), parser.work_left.is_none());
        return Err(Failure { slips: parser.slips_from(slip, tokens, index), retries, is_final });
    }
    if parser.is_direct() {
        find_unmarked_tries(&mut parser.parsed);
    }
    Ok(parser.parsed)
}

/// Beside a key with `!`, a first move with no mark is a try if a defence to it has `!`.
fn find_unmarked_tries(Parsed { nodes, typed, .. }: &mut Parsed<'_>) {
    let is_praised = |node: &Node| typed[node.typed].is_praised();
    if !nodes
        .iter()
        .any(|node| node.parent.is_none() && node.r#type == MoveType::Solution && is_praised(node))
    {
        return;
    }
    for index in 0..nodes.len() {
        let node = &nodes[index];
        let refutes = node.r#type == MoveType::Variation && is_praised(node);
        let is_unmarked =
            |root: &Node| root.parent.is_none() && root.r#type != MoveType::Set && !is_praised(root);
        if let Some(root) = node.parent.filter(|root| refutes && is_unmarked(&nodes[*root])) {
            (nodes[root].r#type, nodes[index].r#type) = (MoveType::Try, MoveType::Refutation);
        }
    }
}

impl<'a> Parser<'a, '_> {
    /// Other ways to read the line that has just failed.
    fn retries(&self, tokens: &[Token<'_>]) -> Vec<Assumptions> {
        let changed = |change: &dyn Fn(&mut Assumptions)| {
            let mut other = self.assumptions.clone();
            change(&mut other);
            other
        };
        let flip = self.last_root.filter(|_| self.start.has_duplex);
        let set = self.last_reply.filter(|_| matches!(self.start.genre, Genre::Help | Genre::Series));
        let skipped = self.last_root.and_then(|root| match tokens[root].kind {
            Kind::Move(san) => skipped_square(san, &self.start.board.with_turn(self.start.starts)),
            _ => None,
        });
        // Whoever writes so does it from the first move on.
        let after_root = self
            .last_root
            .and_then(|root| tokens[root + 1..].iter().find(|it| !matches!(it.kind, Kind::Mark(_))));
        let has_comma = after_root.is_some_and(|token| &self.text[token.span.clone()] == ",");
        let retries = [
            flip.map(|token| changed(&|other| other.flips.push(token))),
            set.map(|token| changed(&|other| other.set_play.push(token))),
            skipped.map(|square| changed(&|other| other.en_passant = Some(square))),
            has_comma.then(|| changed(&|other| other.comma_before_reply = true)),
        ];
        retries.into_iter().flatten().collect()
    }

    /// `first`, which stopped the reading at `index`, and the slips in the lines that do not depend on it.
    fn slips_from(&mut self, first: Fault, tokens: &[Token<'a>], mut index: usize) -> Vec<Fault> {
        let mut slips = vec![first];
        while slips.len() < MOST_SLIPS && self.work_left.is_some() {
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
