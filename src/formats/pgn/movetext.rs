//! Reads a game's moves and variations, without recursion.

use std::ops::Range;

use super::annotation::Annotation;
use super::lexer::Token;
use super::prefaces;
use crate::chess::{Board, Ply};
use crate::formats::common::tidy;
use crate::model::Side;
use crate::source_map::Fault;
use crate::tree::{Action, Branch, Clues, Genre};

/// A move as it is written. A null move has no ply.
struct Written {
    parent: Option<usize>,
    side: Side,
    ply: Option<Ply>,
    is_first: bool,
    number: Option<u32>,
    annotation: Annotation,
    span: Range<usize>,
}

/// A place in the tree: the move just played, and the board after it.
#[derive(Clone, Copy)]
struct Place {
    last: Option<usize>,
    board: Board,
}

/// The line being read.
#[derive(Clone, Copy)]
struct Line {
    now: Place,
    /// Where its last move was played from, once it has one.
    before: Option<Place>,
}

pub(super) struct Movetext {
    moves: Vec<Written>,
    line: Line,
    /// The lines that are interrupted by variations, and the places of the parentheses.
    outer: Vec<(Line, Range<usize>)>,
    /// Comments that wait for their move.
    preface: Annotation,
    /// Whether a number or a parenthesis has come since the last move, so that a comment is about the next.
    is_between_moves: bool,
    /// The number before the coming move.
    number: Option<u32>,
    /// The comments before the first move.
    pub remarks: Vec<String>,
}

impl Movetext {
    pub fn new(board: Board) -> Self {
        let line = Line { now: Place { last: None, board }, before: None };
        Self {
            moves: Vec::new(),
            line,
            outer: Vec::new(),
            preface: Annotation::default(),
            is_between_moves: false,
            number: None,
            remarks: Vec::new(),
        }
    }

    /// `text` is the token as written.
    pub fn take(&mut self, token: &Token, text: &str, span: Range<usize>) -> Result<(), Fault> {
        let last = self.line.before.and(self.line.now.last);
        match (token, last) {
            (Token::Move, _) => {
                let ply = self.line.now.board.parse_move_loosely(text);
                self.play(Some(ply.map_err(|reason| Fault::syntax(reason.about(text), span.clone()))?), span);
            }
            (Token::Number(number), _) => {
                number.iter().for_each(|number| self.announce(*number, span.clone()));
                self.is_between_moves = true;
            }
            (Token::Null, _) => self.play(None, span),
            (Token::Glyph(glyph), Some(last)) => self.moves[last].annotation.glyphs.push(*glyph),
            (Token::Glyph(glyph), None) => self.preface.glyphs.push(*glyph),
            (Token::Comment(comment), _) if self.is_between_moves => self.preface.add_text(&tidy(comment)),
            (Token::Comment(comment), Some(last)) => self.moves[last].annotation.read_comment(comment),
            (Token::Comment(comment), None) => {
                self.remarks.extend(Some(tidy(comment)).filter(|remark| !remark.is_empty()));
            }
            (Token::Open, _) => {
                self.settle_preface();
                self.is_between_moves = true;
                let Some(now) = self.line.before else {
                    return Err(Fault::syntax("a variation must follow the move that it replaces", span));
                };
                self.outer.push((std::mem::replace(&mut self.line, Line { now, before: None }), span));
            }
            (Token::Close, _) => {
                self.settle_preface();
                self.is_between_moves = true;
                self.line =
                    self.outer.pop().ok_or_else(|| Fault::syntax("no variation is open here", span))?.0;
            }
            (Token::Tag(..) | Token::Result(_) | Token::Fault(_), _) => {}
        }
        Ok(())
    }

    /// Gives comments that no move followed to the last move of the line, or of the one around it.
    pub fn settle_preface(&mut self) {
        let text = std::mem::take(&mut self.preface).text;
        let line =
            self.outer.last().filter(|_| self.line.before.is_none()).map_or(&self.line, |(outer, _)| outer);
        match line.now.last {
            Some(last) => self.moves[last].annotation.add_text(&text),
            None => self.remarks.extend(Some(text).filter(|text| !text.is_empty())),
        }
    }

    /// Problemists write a threat as `1. Ra7 (2. Rb8#)`, where only the number tells it from another key.
    fn announce(&mut self, number: u32, span: Range<usize>) {
        if let (None, Some((outer, _))) = (self.line.before, self.outer.last())
            && let Some(replaced) = outer.now.last.map(|last| &self.moves[last])
            && replaced.side == Side::White
            && replaced.number.is_some_and(|before| before.checked_add(1) == Some(number))
        {
            self.line.now = outer.now;
            // A comment here is about the threat, and not about the null move before it.
            let preface = std::mem::take(&mut self.preface);
            self.play(None, span);
            self.preface = preface;
        }
        self.number = Some(number);
    }

    fn play(&mut self, ply: Option<Ply>, span: Range<usize>) {
        let from = self.line.now;
        let is_first = self.line.before.is_some() || self.outer.is_empty();
        let (side, mut annotation) = (from.board.status.to_move, std::mem::take(&mut self.preface));
        (annotation.preface, self.is_between_moves) = (std::mem::take(&mut annotation.text), false);
        self.line = Line {
            now: Place { last: Some(self.moves.len()), board: Action::from(ply).play(&from.board) },
            before: Some(from),
        };
        self.moves.push(Written {
            parent: from.last,
            side,
            ply,
            is_first,
            number: self.number.take(),
            annotation,
            span,
        });
    }

    /// The moves of the model, in which a null move only shows that a side moves again.
    pub fn into_branches(self, genre: Genre) -> Result<Vec<Branch>, Fault> {
        if let Some((_, span)) = self.outer.last() {
            return Err(Fault::syntax("this variation has no closing parenthesis", span.clone()));
        }
        let (mut has_reply, mut has_null_reply) =
            (vec![false; self.moves.len()], vec![false; self.moves.len()]);
        for written in &self.moves {
            if let Some(parent) = written.parent {
                has_reply[parent] = true;
                has_null_reply[parent] |= written.ply.is_none() && written.annotation.stated_type.is_none();
            }
        }
        let mut branches: Vec<Branch> = Vec::new();
        let mut anchors: Vec<Anchor> = Vec::new();
        for (index, mut written) in self.moves.into_iter().enumerate() {
            let above = written.parent.map(|parent| anchors[parent].hand_down()).unwrap_or_default();
            let is_bare_null = written.ply.is_none() && written.annotation.stated_type.is_none();
            if is_bare_null && has_reply[index] && !has_null_reply[index] {
                let Annotation { preface, text, .. } = written.annotation;
                let (is_null, is_later, preface) = (true, !written.is_first, format!("{preface} {text}"));
                anchors.push(Anchor { branch: above.branch, is_null, is_later, preface });
                continue;
            }
            if is_bare_null && !has_reply[index] {
                written.annotation.signs.push("~".to_owned());
            }
            let annotation = written.annotation;
            let clues = Clues {
                is_side_line: !written.is_first || above.is_later,
                follows_pass: above.is_null,
                is_praised: annotation.is_praised(),
                is_doubted: annotation.is_doubted(),
                ..Clues::new(above.branch.map(|parent| branches[parent].r#type), written.side)
            };
            anchors.push(Anchor { branch: Some(branches.len()), ..Anchor::default() });
            branches.push(Branch {
                parent: above.branch,
                action: written.ply.into(),
                r#type: annotation.stated_type.unwrap_or_else(|| genre.move_type(&clues)),
                symbol: annotation.symbol(),
                text: prefaces::joined(
                    &tidy(&format!("{} {}", above.preface, annotation.preface)),
                    &annotation.text,
                ),
                span: written.span,
            });
        }
        Ok(branches)
    }
}

/// What the replies to a written move hang from.
#[derive(Default)]
struct Anchor {
    branch: Option<usize>,
    /// Whether a null move comes between, and whether that opens a variation.
    is_null: bool,
    is_later: bool,
    /// The null move's comment.
    preface: String,
}

impl Anchor {
    /// Only the first reply gets the comment.
    fn hand_down(&mut self) -> Self {
        Self { preface: std::mem::take(&mut self.preface), ..*self }
    }
}
