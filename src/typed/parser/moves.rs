//! Plays a group of moves after each of the moves before it.

use std::ops::Range;

use smallvec::SmallVec;
use xsdkit_runtime::diagnostics::quoted;

use super::{Level, Node, Parser, Prefix, weight};
use crate::chess::Board;
use crate::model::{MoveType, Side};
use crate::popeye::Fault;
use crate::tree::{Action, Clues, Genre};
use crate::typed::group::Typed;
use crate::typed::pairing::{Pair, Row, choose};
use crate::typed::resolve::{FalseSigns, Tolerance, candidates, explain, resolve, works};
use crate::typed::vocabulary::is_zugzwang;

/// How far the pairs of a line and a move that are tried may go past the limit on moves.
const SPARE_PAIRS: usize = 1024;
/// What a reply to a random move costs, as it is tried after each move that this stands for.
const WORK_AFTER_RANDOM: usize = 8;
/// How many comments of a move are searched for the word zugzwang.
const MOST_COMMENTS: usize = 16;

impl Parser<'_, '_> {
    /// Fails if the problem has no room for so many more moves.
    fn admit(&mut self, moves: usize, span: &Range<usize>) -> Result<(), Fault> {
        if (self.start.earlier_moves + self.parsed.nodes.len()).saturating_add(moves)
            > self.start.limits.moves
        {
            self.work_left = None;
            return Err(Fault { finding: self.start.limits.too_many_moves(), span: span.clone() });
        }
        Ok(())
    }

    /// Adds the typed moves `group`, of the half-move `ply`, below the level `up`.
    pub(super) fn add(
        &mut self,
        mut up: Option<usize>,
        group: Range<usize>,
        ply: usize,
        prefix: &Prefix,
    ) -> Result<(), Fault> {
        let numbered = self.start.numbered;
        let side = if (ply % 2 == 1) == self.is_flipped { numbered } else { numbered.opponent() };
        let lines = up.map_or(1, |level| self.levels[level].nodes.len());
        let typed = &self.parsed.typed[group.clone()];
        let comments: usize = typed.iter().flat_map(|typed| &typed.comments).map(|text| weight(text)).sum();
        let span = typed[0].span.clone();
        // Each pair of a line and a move takes memory, even if it is not chosen.
        self.admit(lines.saturating_mul(group.len()).saturating_sub(SPARE_PAIRS), &span)?;
        let is_random = |level: usize| {
            self.parsed.nodes[self.levels[level].nodes.clone()].iter().any(|node| node.action.ply().is_none())
        };
        let cost = if up.is_some_and(is_random) { WORK_AFTER_RANDOM } else { 1 };
        self.spend(lines.saturating_mul(group.len() * cost + comments), &span)?;
        if up.is_some_and(|level| self.announces_threat(level, &group, ply)) {
            up = self.remove_last_level(group.start);
        }

        let (parents, width) =
            up.map_or((0..0, 1), |up| (self.levels[up].nodes.clone(), self.levels[up].width));
        parents.clone().for_each(|parent| self.settle(parent, &group, side));
        let parents = parents.map(Some).chain(up.is_none().then_some(None));
        let rows: SmallVec<[_; 1]> = parents.map(|parent| self.row(parent, &group, side)).collect();
        let pairs = choose(&rows, &self.parsed.typed[group.clone()], width);
        self.admit(pairs.len(), &span)?;
        let first = self.parsed.nodes.len();
        for &(row, choice) in &pairs {
            self.push(&rows[row], &group, choice, prefix)?;
        }
        self.check_signs(&rows, &pairs, &group, first);

        let width = if group.len() > 1 { group.len() } else { width };
        let but = prefix.but && !self.parsed.typed[group.start].is_praised();
        self.current = Some(self.levels.len());
        self.levels.push(Level { up, ply, nodes: first..self.parsed.nodes.len(), typed: group, width, but });
        Ok(())
    }

    /// Whether the level is the `~` of `1.Qg2! ~ 2.Rh7#`, which is no move but the sign of a threat.
    ///
    /// It stays a move in zugzwang, where `group` works after a defence but not after a pass.
    fn announces_threat(&self, index: usize, group: &Range<usize>, ply: usize) -> bool {
        let (level, parsed) = (&self.levels[index], &self.parsed);
        let [any] = &parsed.typed[level.typed.clone()] else { return false };
        let Some(above) = level.up.map(|up| &self.levels[up]).filter(|_| any.san.is_any_move()) else {
            return false;
        };
        let nodes = &parsed.nodes[level.nodes.clone()];
        let comments = parsed.typed[above.typed.clone()].iter().flat_map(|typed| &typed.comments);
        let is_between_attacks = self.is_direct() && ply.is_multiple_of(2) && above.ply + 2 == ply;
        if !is_between_attacks
            || index + 1 != self.levels.len()
            || !any.marks.is_empty()
            || nodes.iter().any(|node| node.before.in_check())
            || comments.take(MOST_COMMENTS).any(|comment| is_zugzwang(comment))
        {
            return false;
        }
        let group = &parsed.typed[group.clone()];
        let after_pass = |node: &Node| group.iter().all(|typed| works(typed, &node.before.pass()));
        let after_defence = |node: &Node| group.iter().any(|typed| self.works_after_random(node, typed));
        // With a number of its own, or as a word, it is taken for a move wherever that works.
        let is_sign =
            any.starts_with_tilde() && !self.text[..any.span.start].trim_end().ends_with(['.', '…']);
        is_sign && nodes.iter().all(after_pass) || !nodes.iter().any(after_defence)
    }

    /// Takes back the last level, hands its comments to the typed move `heir`, and gives the level above.
    fn remove_last_level(&mut self, heir: usize) -> Option<usize> {
        let level = self.levels.pop()?;
        self.parsed.nodes.truncate(level.nodes.start);
        let comments = std::mem::take(&mut self.parsed.typed[level.typed.start].comments);
        self.parsed.typed[heir].comments.splice(0..0, comments);
        // In `~ (2.Rh7#)` a bracket leads back to the level, and only the latest ones can.
        let stale = self.brackets.iter_mut().rev().take_while(|(back, _)| *back == Some(self.levels.len()));
        stale.for_each(|(back, _)| *back = level.up);
        self.current = level.up;
        level.up
    }

    /// Whether `reply` works after at least one of the moves that a random move stands for.
    /// True also if the board before the random move is itself not known.
    fn works_after_random(&self, random: &Node, reply: &Typed<'_>) -> bool {
        let (typed, board) = (&self.parsed.typed[random.typed], &random.before);
        random.parent.is_some_and(|parent| self.parsed.nodes[parent].is_vague)
            || candidates(typed, typed.san, board).into_iter().any(|ply| works(reply, &board.play(ply)))
    }

    /// Where a parent such as the `c2` of `Sf3/c2` may be either of two moves, takes the one that `group` answers.
    fn settle(&mut self, parent: usize, group: &Range<usize>, side: Side) {
        let node = &mut self.parsed.nodes[parent];
        let Some(other) = node.other.take() else { return };
        let is_answered = |board: Board| {
            self.parsed.typed[group.clone()].iter().any(|typed| works(typed, &board.with_turn(side)))
        };
        if !is_answered(node.action.play(&node.before)) && is_answered(node.before.play(other)) {
            node.action = Action::Move(other);
        }
    }

    fn row(&self, parent: Option<usize>, group: &Range<usize>, side: Side) -> Row {
        let node = parent.map(|parent| &self.parsed.nodes[parent]);
        let board = node.map_or(self.start.board, |node| node.action.play(&node.before)).with_turn(side);
        let (is_vague, alternative) = node.map_or((false, 0), |node| (node.is_vague, node.alternative));
        let tolerance = if is_vague { Tolerance::All } else { self.tolerance };
        let moves = self.parsed.typed[group.clone()].iter().map(|typed| resolve(typed, &board, tolerance));
        Row { parent, board, is_vague, alternative, moves: moves.collect() }
    }

    fn push(&mut self, row: &Row, group: &Range<usize>, choice: usize, prefix: &Prefix) -> Result<(), Fault> {
        let typed = &self.parsed.typed[group.start + choice];
        let unread = |error| Fault::syntax(explain(error, typed, &row.board), typed.span.clone());
        let resolved = row.moves[choice].as_ref().map_err(unread)?;
        let r#type = self.type_of(row, typed, prefix);
        if let (MoveType::Refutation, Some(parent)) = (r#type, row.parent) {
            self.parsed.nodes[parent].r#type = MoveType::Try;
        }
        self.parsed.nodes.push(Node {
            parent: row.parent,
            action: resolved.action,
            before: row.board,
            r#type,
            typed: group.start + choice,
            is_flipped: self.is_flipped,
            has_shared_check: false,
            is_vague: row.is_vague || resolved.action.ply().is_none(),
            alternative: if group.len() > 1 { choice } else { row.alternative },
            other: resolved.other,
        });
        Ok(())
    }

    fn type_of(&self, row: &Row, typed: &Typed<'_>, prefix: &Prefix) -> MoveType {
        let starts = if self.is_flipped { self.start.starts.opponent() } else { self.start.starts };
        let genre = match self.start.genre {
            Genre::Direct(_) => Genre::Direct(starts),
            Genre::Study(_) => Genre::Study(starts),
            genre => genre,
        };
        let (side, parent) = (row.board.status.to_move, row.parent.map(|parent| &self.parsed.nodes[parent]));
        let in_brackets = !self.brackets.is_empty();
        genre.move_type(&Clues {
            follows_pass: match parent {
                Some(parent) => parent.before.status.to_move == side,
                None => side != starts && !matches!(genre, Genre::Study(_)),
            },
            is_side_line: in_brackets,
            is_praised: typed.is_praised(),
            is_doubted: typed.is_doubted() || prefix.doubt,
            is_try: in_brackets && parent.is_none(),
            is_refutation: prefix.but && genre.defends(side),
            ..Clues::new(parent.map(|parent| parent.r#type), side)
        })
    }

    /// Warns of each move of `group` that has a false sign. `pairs` made the nodes from `first` on.
    ///
    /// A sign of check or capture is right if it is true in one of the lines that share the move.
    /// A mate ends each of them, so it must be true in all.
    fn check_signs(&mut self, rows: &[Row], pairs: &[Pair], group: &Range<usize>, first: usize) {
        let signs = |&(row, choice): &Pair| match &rows[row].moves[choice] {
            Ok(resolved) if !rows[row].is_vague => resolved.false_signs,
            _ => FalseSigns::default(),
        };
        let everywhere = FalseSigns { mate: false, check: true, capture: true };
        let mut verdicts: SmallVec<[_; 4]> = SmallVec::from_elem((everywhere, None), group.len());
        for pair in pairs {
            let (here, (verdict, culprit)) = (signs(pair), &mut verdicts[pair.1]);
            let parent = rows[pair.0].parent.map(|parent| &self.parsed.nodes[parent]);
            let typed = &self.parsed.typed[group.start + pair.1];
            let fails_always = parent.is_some_and(|parent| {
                parent.action.ply().is_none()
                    && parent.before.status.to_move != rows[pair.0].board.status.to_move
                    && !self.works_after_random(parent, typed)
            });
            if here.mate || fails_always {
                (verdict.mate, *culprit) = (here.mate, culprit.or(rows[pair.0].parent));
            }
            (verdict.check, verdict.capture) = (verdict.check && here.check, verdict.capture && here.capture);
        }
        for (node, pair) in self.parsed.nodes[first..].iter_mut().zip(pairs) {
            node.has_shared_check = signs(pair).check && !verdicts[pair.1].0.check;
        }
        for (typed, (verdict, culprit)) in self.parsed.typed[group.clone()].iter().zip(verdicts) {
            let parent =
                culprit.map(|parent| quoted(self.parsed.typed[self.parsed.nodes[parent].typed].text));
            let complaint = match (verdict, parent) {
                (FalseSigns { mate: true, .. }, Some(parent)) if rows.len() > 1 => {
                    format!("is marked as mate, but is not after {parent}")
                }
                (FalseSigns { mate: true, .. }, _) => "is marked as mate, but is not".to_owned(),
                (FalseSigns { check: true, .. }, _) => "is marked as check, but is not".to_owned(),
                (FalseSigns { capture: true, .. }, _) => "is marked as a capture, but is not".to_owned(),
                (_, Some(parent)) => {
                    let claim = [("#", "mate"), ("+", "check")].into_iter().find(|(mark, _)| typed.has(mark));
                    format!(
                        "is not {} after any move that {parent} stands for",
                        claim.map_or("legal", |it| it.1)
                    )
                }
                (_, None) => continue,
            };
            let message = format!("{} {complaint}", quoted(typed.text));
            self.parsed.warnings.push(Fault::warning("wrong-sign", message, typed.span.clone()));
        }
    }
}
