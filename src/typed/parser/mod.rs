//! Makes the tree of one twin's moves. The numbers give its shape, and indentation is not trusted.

mod moves;
mod retry;

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use self::retry::Assumptions;
pub(super) use self::retry::{MOST_SLIPS, parse};
use super::group::{self, Separators, Typed};
use super::resolve::Tolerance;
use super::tokens::{Kind, Token};
use crate::chess::{Board, Ply};
use crate::model::{MoveType, Side};
use crate::play::Limits;
use crate::popeye::Fault;
use crate::tree::{Action, Genre};

/// Alternatives multiply, so the moves and comments made for each token have a bound.
const WORK_PER_TOKEN: usize = 16;
/// How many moves back a `but` without a number looks for its try.
const FARTHEST_TRY: usize = 64;

/// What is known of a twin before its moves are read.
#[derive(Clone, Copy)]
pub(super) struct Start<'l> {
    pub board: Board,
    pub genre: Genre,
    /// The side whose moves follow `1.`
    pub numbered: Side,
    /// The side that starts a solution.
    pub starts: Side,
    pub has_duplex: bool,
    /// The text starts with the other half of the duplex.
    pub is_flipped: bool,
    pub limits: &'l Limits,
    /// How many moves the twins before it have.
    pub earlier_moves: usize,
}

pub(super) struct Node {
    pub parent: Option<usize>,
    pub action: Action,
    pub before: Board,
    pub r#type: MoveType,
    /// An index into the typed moves. One of those may stand in several lines.
    pub typed: usize,
    /// It belongs to the other half of a duplex.
    pub is_flipped: bool,
    /// Its `+` is true only in other lines.
    pub has_shared_check: bool,
    /// It is, or lies below, a move with `~`.
    is_vague: bool,
    /// Which of the last alternatives it is or follows.
    alternative: usize,
    /// What else it may be, until it has a reply.
    other: Option<Ply>,
}

/// The moves of one twin.
#[derive(Default)]
pub(super) struct Parsed<'a> {
    pub nodes: Vec<Node>,
    pub typed: Vec<Typed<'a>>,
    pub warnings: Vec<Fault>,
}

/// The nodes that one group of moves made.
struct Level {
    up: Option<usize>,
    ply: usize,
    nodes: Range<usize>,
    typed: Range<usize>,
    /// How many alternatives the last group that had several had.
    width: usize,
    /// It follows a `but` and has no `!`, so the next refutation needs none either.
    but: bool,
}

struct Parser<'a, 'r> {
    text: &'a str,
    start: Start<'r>,
    assumptions: &'r Assumptions,
    tolerance: Tolerance,
    parsed: Parsed<'a>,
    levels: Vec<Level>,
    current: Option<usize>,
    /// For each open bracket: the level before it, and its place.
    brackets: Vec<(Option<usize>, Range<usize>)>,
    is_flipped: bool,
    /// The tokens of the latest first move, and of the latest reply to it.
    last_root: Option<usize>,
    last_reply: Option<usize>,
    /// The half-move that is being read.
    last_ply: usize,
    /// `None` once a bound has stopped the reading for good.
    work_left: Option<usize>,
}

/// What stands between two groups of moves.
#[derive(Default)]
struct Prefix {
    number: Option<usize>,
    threat: bool,
    but: bool,
    doubt: bool,
    skip: bool,
    /// A sentence that has not ended.
    prose: bool,
}

/// What copying a comment to one move costs, in moves.
fn weight(comment: &str) -> usize {
    1 + comment.len() / 64
}

impl<'a> Parser<'a, '_> {
    fn spend(&mut self, work: usize, span: &Range<usize>) -> Result<(), Fault> {
        self.work_left = self.work_left.and_then(|left| left.checked_sub(work));
        self.work_left
            .map(drop)
            .ok_or_else(|| Fault::syntax("the alternatives make too many lines", span.clone()))
    }

    fn is_direct(&self) -> bool {
        matches!(self.start.genre, Genre::Direct(_))
    }

    fn level(&self) -> Option<&Level> {
        self.current.map(|level| &self.levels[level])
    }

    fn type_at(&self, level: &Level) -> MoveType {
        self.parsed.nodes[level.nodes.start].r#type
    }

    /// Reads on from `index`, and leaves it at the token that fails.
    fn read(&mut self, tokens: &[Token<'a>], index: &mut usize) -> Result<(), Fault> {
        let mut prefix = Prefix::default();
        while let Some(token) = tokens.get(*index) {
            self.last_ply = prefix.number.or(self.level().map(|level| level.ply + 1)).unwrap_or(0);
            match token.kind {
                Kind::Move(_) => {
                    *index += self.read_group(tokens, *index, std::mem::take(&mut prefix))?;
                    continue;
                }
                Kind::Unreadable => {
                    let message = format!("{} is not a move", quoted(&self.text[token.span.clone()]));
                    return Err(Fault::syntax(message, token.span.clone()));
                }
                Kind::Try => prefix.doubt = true,
                Kind::Number(ply) => prefix.number = Some(ply),
                Kind::Threat => prefix.threat = true,
                Kind::But => prefix.but = true,
                // `1... ...` opens the set play of a problem that starts with half a move.
                Kind::Skip if prefix.number == Some(1) => {
                    (self.current, prefix.skip, prefix.number) = (None, true, Some(2))
                }
                Kind::Skip => (prefix.skip, prefix.number) = (true, prefix.number.map(|ply| ply + 1)),
                Kind::Set => self.current = None,
                Kind::Open => {
                    self.brackets.push((self.current, token.span.clone()));
                    prefix.threat = self.is_direct();
                }
                Kind::Close => {
                    self.current = self.brackets.pop().map_or(self.current, |(level, _)| level);
                    prefix = Prefix::default();
                }
                Kind::Comment(text) | Kind::Prose(text) => {
                    if matches!(token.kind, Kind::Prose(_)) {
                        prefix.prose = !text.ends_with(['.', ':']);
                    }
                    let (nodes, typed) =
                        self.level().map_or((0, 0..0), |it| (it.nodes.len(), it.typed.clone()));
                    self.spend(nodes * weight(text), &token.span)?;
                    self.parsed.typed[typed].iter_mut().for_each(|typed| typed.comments.push(text));
                }
                Kind::Mark(_) | Kind::Or | Kind::Twin(_) => {}
            }
            *index += 1;
        }
        self.brackets
            .pop()
            .map_or(Ok(()), |(_, span)| Err(Fault::syntax("this bracket is never closed", span)))
    }

    /// Adds the group that starts at the token `index`, and says how many tokens it takes.
    fn read_group(&mut self, tokens: &[Token<'a>], index: usize, mut prefix: Prefix) -> Result<usize, Fault> {
        let separators = Separators {
            repeated_number: prefix.number.filter(|ply| ply % 2 == 1 && self.is_direct()),
            comma: !self.assumptions.comma_before_reply || prefix.number.is_none_or(|ply| ply % 2 == 1),
        };
        let first = self.parsed.typed.len();
        let taken = group::read(self.text, &tokens[index..], separators, &mut self.parsed.typed);
        let ply =
            self.ply_of(&prefix, &self.parsed.typed[first], &tokens[index], tokens.get(index + taken))?;
        self.last_ply = ply;
        // One `but` serves all the refutations that follow it.
        prefix.but |= self.level().is_some_and(|level| level.ply == ply && level.but);
        let up = self.climb(ply, &prefix, index, &tokens[index].span)?;
        self.add(up, first..self.parsed.typed.len(), ply, &prefix)?;
        Ok(taken)
    }

    /// The half-move of the group that starts with `first` at `token`, and is followed by `next`.
    fn ply_of(
        &self,
        prefix: &Prefix,
        first: &Typed<'_>,
        token: &Token<'_>,
        next: Option<&Token<'_>>,
    ) -> Result<usize, Fault> {
        if let Some(ply) = prefix.number {
            return Ok(ply);
        } else if prefix.prose {
            return Err(Fault::syntax(
                format!("{} stands in a sentence", quoted(first.text)),
                first.span.clone(),
            ));
        }
        let next = next.and_then(|next| if let Kind::Number(ply) = next.kind { Some(ply) } else { None });
        let answered = next.filter(|ply| *ply >= 2 && ply % 2 == 0).map(|ply| ply - 1);
        let Some(level) = self.level() else {
            return Ok(answered
                .filter(|_| token.starts_line || prefix.skip)
                .unwrap_or(usize::from(prefix.skip)));
        };
        let has_mated = self.parsed.typed[level.typed.start].has("#");
        Ok(if prefix.but {
            let line = std::iter::successors(Some(level), |level| Some(&self.levels[level.up?]));
            let tried = line.take(FARTHEST_TRY).find(|level| self.type_at(level) == MoveType::Try);
            tried.map_or(1, |level| level.ply + 1)
        } else if prefix.threat && level.ply % 2 == 1 && next == Some(level.ply + 1) {
            // `Kd4 (Ke4 2.Qa1#)` is another defence.
            level.ply
        } else if prefix.threat && !first.san.is_any_move() {
            level.ply + 2
        } else if self.type_at(level) == MoveType::Refutation && (level.but || first.is_praised()) {
            // `but 1...b5! g5!` has two refutations.
            level.ply
        } else {
            answered.filter(|_| token.starts_line || prefix.skip || has_mated).unwrap_or(level.ply + 1)
        })
    }

    /// Climbs to the level that a move of the half-move `ply` follows.
    fn climb(
        &mut self,
        ply: usize,
        prefix: &Prefix,
        token: usize,
        span: &Range<usize>,
    ) -> Result<Option<usize>, Fault> {
        let mut up = self.current.filter(|_| !self.assumptions.set_play.contains(&token));
        while let Some(level) = up.filter(|level| self.levels[*level].ply >= ply) {
            self.spend(1, span)?;
            up = self.levels[level].up;
        }
        let follows = match up.map(|level| ply - self.levels[level].ply) {
            Some(gap) => gap == 1 || gap == 2 && (self.start.genre != Genre::Help || prefix.skip),
            None => ply <= 1 || ply == 2 && prefix.skip || matches!(self.start.genre, Genre::Study(_)),
        };
        if !follows {
            let moved = quoted(&self.text[span.clone()]);
            let message = format!("the moves before {moved} do not lead to move {}", ply / 2 + 1);
            return Err(Fault::syntax(message, span.clone()));
        }
        match up {
            None => {
                self.is_flipped ^= self.assumptions.flips.contains(&token);
                (self.last_root, self.last_reply) = (Some(token), None);
            }
            Some(_) if ply == 1 && prefix.number.is_some() => self.last_reply = Some(token),
            Some(_) => {}
        }
        Ok(up)
    }
}
