//! Grows the tree of one twin's moves. The numbers give its shape; indentation is not trusted.

mod readings;

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use self::readings::Rereadings;
pub(super) use self::readings::{MOST_SLIPS, grow};
use super::alternatives::{Row, choose};
use super::group::{self, Typed};
use super::resolve::{Act, Licence, resolve};
use super::tokens::{Kind, Token};
use crate::chess::Board;
use crate::model::{MoveType, Side};
use crate::popeye::Fault;

/// Alternatives multiply, so the moves and comments made for each token have a bound.
const WORK_PER_TOKEN: usize = 16;
/// How many moves back a `but` without a number looks for its try.
const FARTHEST_TRY: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    /// One side defends.
    Duel,
    Help,
    Series,
    /// A study or a game: a main line, with others in brackets.
    Game,
}

/// What a twin's stipulation says about its moves.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub board: Board,
    pub manner: Manner,
    /// The side whose moves follow `1.`
    pub numbered: Side,
    /// The side that starts a solution.
    pub starts: Side,
    pub has_duplex: bool,
}

pub(super) struct Node<'a> {
    pub parent: Option<usize>,
    pub act: Act,
    pub before: Board,
    pub kind: MoveType,
    pub typed: Typed<'a>,
    /// It belongs to the other half of a duplex.
    pub flipped: bool,
    /// It is, or lies below, a move with `~`.
    pub vague: bool,
    /// Which of the last alternatives it is or follows.
    branch: usize,
}

/// The nodes that one group of moves made.
struct Level {
    up: Option<usize>,
    ply: usize,
    nodes: Range<usize>,
    /// How many alternatives the last group that had several had.
    width: usize,
    /// It follows a `but` and has no `!`, so the next refutation needs none either.
    but: bool,
}

struct Grower<'a, 'r> {
    text: &'a str,
    frame: Frame,
    rereadings: &'r Rereadings,
    licence: Licence,
    nodes: Vec<Node<'a>>,
    levels: Vec<Level>,
    current: Option<usize>,
    /// For each open bracket: the level before it, and its place.
    brackets: Vec<(Option<usize>, Range<usize>)>,
    flipped: bool,
    /// The tokens of the latest first move, and of the latest reply to it.
    last_root: Option<usize>,
    last_reply: Option<usize>,
    /// The half-move that is being read.
    last_ply: usize,
    work_left: usize,
}

/// What stands between two groups of moves.
#[derive(Default)]
struct Lead {
    number: Option<usize>,
    threat: bool,
    but: bool,
    doubt: bool,
    skip: bool,
    prose: bool,
}

impl<'a> Grower<'a, '_> {
    fn spend(&mut self, work: usize, span: &Range<usize>) -> Result<(), Fault> {
        let too_many = || Fault::error("limit", "the alternatives make too many lines", span.clone());
        self.work_left = self.work_left.checked_sub(work).ok_or_else(too_many)?;
        Ok(())
    }

    /// Reads on from `index`, and leaves it at the token that fails.
    fn read(&mut self, tokens: &[Token<'a>], index: &mut usize) -> Result<(), Fault> {
        let mut lead = Lead::default();
        while let Some(token) = tokens.get(*index) {
            self.last_ply = lead.number.or(self.current.map(|level| self.levels[level].ply + 1)).unwrap_or(0);
            match token.kind {
                Kind::Move(_) => {
                    let repeated =
                        lead.number.filter(|ply| ply % 2 == 1 && self.frame.manner == Manner::Duel);
                    let (group, taken) = group::read(self.text, &tokens[*index..], repeated);
                    let ply = self.ply_of(&lead, token, tokens.get(*index + taken))?;
                    self.last_ply = ply;
                    // One `but` serves all the refutations that follow it.
                    lead.but |= self
                        .current
                        .is_some_and(|level| self.levels[level].ply == ply && self.levels[level].but);
                    self.add(&group, ply, &std::mem::take(&mut lead), *index)?;
                    *index += taken;
                    continue;
                }
                Kind::Unreadable => {
                    let message = format!("{} is not a move", quoted(&self.text[token.span.clone()]));
                    return Err(Fault::syntax(message, token.span.clone()));
                }
                Kind::Try => lead.doubt = true,
                Kind::Number(ply) => lead.number = Some(ply),
                Kind::Threat => lead.threat = true,
                Kind::But => lead.but = true,
                // `1... ...` opens the set play of a problem that starts with half a move.
                Kind::Skip if lead.number == Some(1) => {
                    (self.current, lead.skip, lead.number) = (None, true, Some(2))
                }
                Kind::Skip => (lead.skip, lead.number) = (true, lead.number.map(|ply| ply + 1)),
                Kind::Set => self.current = None,
                Kind::Open => {
                    self.brackets.push((self.current, token.span.clone()));
                    lead.threat = self.frame.manner == Manner::Duel;
                }
                Kind::Close => {
                    self.current = self.brackets.pop().map_or(self.current, |(level, _)| level);
                    lead = Lead::default();
                }
                Kind::Comment(text) | Kind::Prose(text) => {
                    lead.prose |= matches!(token.kind, Kind::Prose(_));
                    let nodes = self.current.map_or(0..0, |level| self.levels[level].nodes.clone());
                    self.spend(nodes.len() * (1 + text.len() / 64), &token.span)?;
                    self.nodes[nodes].iter_mut().for_each(|node| node.typed.comments.push(text));
                }
                Kind::OrPromotion(_) => {
                    return Err(Fault::syntax("no promotion comes before this", token.span.clone()));
                }
                Kind::Mark(_) | Kind::Or | Kind::Twin(_) => {}
            }
            *index += 1;
        }
        self.brackets
            .pop()
            .map_or(Ok(()), |(_, span)| Err(Fault::syntax("this bracket is never closed", span)))
    }

    /// The half-move of the group that starts with `first` and is followed by `next`.
    fn ply_of(&mut self, lead: &Lead, first: &Token<'_>, next: Option<&Token<'_>>) -> Result<usize, Fault> {
        let current = self.current.map(|level| self.levels[level].ply);
        let quote = || quoted(&self.text[first.span.clone()]);
        let has_mated =
            self.current.is_some_and(|level| self.nodes[self.levels[level].nodes.start].typed.has("#"));
        let starts_variation = first.starts_line || lead.skip || has_mated;
        Ok(match (lead.number, current, next.map(|token| token.kind)) {
            (Some(ply), ..) => ply,
            _ if lead.prose => {
                return Err(Fault::syntax(format!("{} stands in a sentence", quote()), first.span.clone()));
            }
            (_, Some(_), _) if lead.but => {
                let mut line =
                    std::iter::successors(self.current, |level| self.levels[*level].up).take(FARTHEST_TRY);
                let tried =
                    line.find(|level| self.nodes[self.levels[*level].nodes.start].kind == MoveType::Try);
                tried.map_or(1, |level| self.levels[level].ply + 1)
            }
            // `Kd4 (Ke4 2.Qa1#)` is another defence.
            (_, Some(ply), Some(Kind::Number(next))) if lead.threat && ply % 2 == 1 && next == ply + 1 => ply,
            (_, Some(ply), _)
                if lead.threat && !matches!(first.kind, Kind::Move(spelling) if spelling.is_any_move()) =>
            {
                ply + 2
            }
            (_, _, Some(Kind::Number(ply))) if starts_variation && ply >= 2 && ply % 2 == 0 => ply - 1,
            (_, Some(ply), _) => ply + 1,
            (_, None, _) => usize::from(lead.skip),
        })
    }

    /// Climbs to the level that a move of the half-move `ply` follows.
    fn climb(
        &mut self,
        ply: usize,
        lead: &Lead,
        token: usize,
        span: &Range<usize>,
    ) -> Result<Option<usize>, Fault> {
        let mut up = self.current.filter(|_| !self.rereadings.set_play.contains(&token));
        while let Some(level) = up.filter(|level| self.levels[*level].ply >= ply) {
            self.spend(1, span)?;
            up = self.levels[level].up;
        }
        let follows = match up.map(|level| ply - self.levels[level].ply) {
            Some(gap) => gap == 1 || gap == 2 && (self.frame.manner != Manner::Help || lead.skip),
            None => ply <= 1 || ply == 2 && lead.skip || self.frame.manner == Manner::Game,
        };
        if !follows {
            let message = format!(
                "the moves before {} do not lead to move {}",
                quoted(&self.text[span.clone()]),
                ply / 2 + 1
            );
            return Err(Fault::syntax(message, span.clone()));
        }
        match up {
            None => {
                self.flipped ^= self.rereadings.flips.contains(&token);
                (self.last_root, self.last_reply) = (Some(token), None);
            }
            Some(_) if ply == 1 && lead.number.is_some() => self.last_reply = Some(token),
            Some(_) => {}
        }
        Ok(up)
    }

    fn add(&mut self, group: &[Typed<'a>], ply: usize, lead: &Lead, token: usize) -> Result<(), Fault> {
        let up = self.climb(ply, lead, token, &group[0].span)?;
        let side =
            if (ply % 2 == 1) == self.flipped { self.frame.numbered } else { self.frame.numbered.opponent() };
        let (parents, width): (Vec<_>, _) = match up.map(|level| &self.levels[level]) {
            Some(level) => (level.nodes.clone().map(Some).collect(), level.width),
            None => (vec![None], 1),
        };
        let weight: usize = group
            .iter()
            .map(|typed| 1 + typed.comments.iter().map(|text| 1 + text.len() / 64).sum::<usize>())
            .sum();
        self.spend(parents.len() * weight, &group[0].span)?;

        let rows: Vec<_> = parents.into_iter().map(|parent| self.row(parent, group, side)).collect();
        let start = self.nodes.len();
        for (row, choice) in choose(&rows, group, width) {
            let (row, typed) = (&rows[row], &group[choice]);
            let act = row.acts[choice].clone().map_err(|cause| Fault::syntax(cause, typed.span.clone()))?;
            let kind = self.kind_of(row.parent, typed, side, lead);
            if let (MoveType::Refutation, Some(parent)) = (kind, row.parent) {
                self.nodes[parent].kind = MoveType::Try;
            }
            self.nodes.push(Node {
                parent: row.parent,
                act,
                before: row.board,
                kind,
                typed: typed.clone(),
                flipped: self.flipped,
                vague: row.vague || !matches!(act, Act::Ply(_)),
                branch: if group.len() > 1 { choice } else { row.branch },
            });
        }
        let width = if group.len() > 1 { group.len() } else { width };
        let but = lead.but && !group[0].is_praised();
        self.levels.push(Level { up, ply, nodes: start..self.nodes.len(), width, but });
        self.current = Some(self.levels.len() - 1);
        Ok(())
    }

    fn row(&self, parent: Option<usize>, group: &[Typed<'_>], side: Side) -> Row {
        let node = parent.map(|parent| &self.nodes[parent]);
        let board = node.map_or(self.frame.board, |node| node.act.play(&node.before));
        let board = if board.status.to_move == side { board } else { board.with_turn(side) };
        let (vague, branch) = node.map_or((false, 0), |node| (node.vague, node.branch));
        let licence = if vague { Licence::Guessed } else { self.licence };
        Row {
            parent,
            board,
            vague,
            branch,
            acts: group.iter().map(|typed| resolve(typed, &board, licence)).collect(),
        }
    }

    fn kind_of(&self, parent: Option<usize>, typed: &Typed<'_>, side: Side, lead: &Lead) -> MoveType {
        let manner = self.frame.manner;
        let attacks = (side == self.frame.starts) != self.flipped;
        let in_brackets = !self.brackets.is_empty();
        let is_doubted = typed.is_doubted() || lead.doubt;
        let Some(parent) = parent.map(|parent| &self.nodes[parent]) else {
            return match () {
                () if !attacks && manner != Manner::Game => MoveType::Set,
                () if is_doubted || in_brackets => MoveType::Try,
                () => MoveType::Solution,
            };
        };
        let moves_again = parent.before.status.to_move == side;
        let is_duel = matches!(manner, Manner::Duel | Manner::Game);
        let refutes = lead.but || parent.kind == MoveType::Try && typed.is_praised();
        match () {
            () if is_duel && moves_again => MoveType::Threat,
            () if is_duel && !attacks && refutes => MoveType::Refutation,
            () if is_doubted && (attacks || !is_duel) => MoveType::Try,
            () if manner != Manner::Duel && parent.kind == MoveType::Solution && !in_brackets => {
                MoveType::Solution
            }
            () => MoveType::Variation,
        }
    }
}
