//! Plays a solution on the move layer, and notes what each move reads as and does to the diagram.

use super::placement::{self, cell};
use super::{ArticleBuilder, terms};
use crate::Finding;
use crate::model::{MoveType, Player, StipulationPlay};
use crate::play::{self, ResolvedTwin, Walk};
use crate::render::diagram::{Cell, Sprite};
use crate::render::layout::{Solution, Step};
use crate::render::phrase::Phrase;
use crate::render::prose::one_line;
use crate::rules::{DisplayHint, Notation};

const BYTES_A_MOVE: usize = 128;
const BYTES_A_CHANGE: usize = 32;

impl ArticleBuilder<'_> {
    pub(super) fn solution(&mut self, twin: ResolvedTwin) -> Result<Solution, Finding> {
        let steps = self.steps(twin, twin.walk()?)?;
        let written = twin.model().solution.as_ref().and_then(|solution| solution.text.as_deref());
        let text = written.filter(|_| steps.is_empty()).map(source_lines).unwrap_or_default();
        Ok(Solution { steps, text })
    }

    pub(super) fn steps(&mut self, twin: ResolvedTwin, mut walk: Walk) -> Result<Vec<Step>, Finding> {
        let notation = Notation::short().knight(self.symbols.knight);
        let has_key = has_key(twin);
        let (mut steps, mut path) = (Vec::<Step>::new(), Vec::new());
        while let Some(played) = walk.next_step() {
            let played = played?;
            let model = played.model();
            path.truncate(played.depth());
            let is_key = has_key && path.is_empty() && model.r#type == MoveType::Solution;
            let is_key = is_key && played.side() == twin.starts();
            let mut text = one_line(&notation.write(&played));
            let (written, length) = (self.symbols.written_move(&text), text.len());
            add_marks(
                &mut text,
                &one_line(model.symbol.as_deref().unwrap_or_default()),
                model.r#type,
                is_key,
            );
            let seat = played.mover().and_then(|mover| mover.before?.player()).map(seat);
            // Among four players a number covers a whole round.
            let (number, opens_number) = match (seat, path.last()) {
                (Some(seat), Some(&(parent, Some(earlier)))) => {
                    let parent: &Step = &steps[parent];
                    (parent.number + u64::from(seat <= earlier), seat <= earlier)
                }
                (Some(seat), None) => (played.number(), seat == 0),
                _ => (played.number(), played.opens_number()),
            };
            let step = Step {
                parent: path.last().map(|(parent, _)| *parent),
                role: model.r#type,
                number,
                opens_number,
                text: written.text(&text[length..]),
                comment: model.text.as_deref().map(without_hints).filter(|comment| !comment.is_empty()),
                is_key,
                changes: self.changes(&played),
                piece_notes: self.piece_notes(&played)?,
            };
            self.budget.spend(BYTES_A_MOVE + step.text.len() + step.changes.len() * BYTES_A_CHANGE)?;
            path.push((steps.len(), seat));
            steps.push(step);
        }
        Ok(steps)
    }

    fn piece_notes(&mut self, played: &play::Step) -> Result<Option<Vec<Phrase>>, Finding> {
        let mut touched = played.effects().flat_map(|effect| [effect.before, effect.after]).flatten();
        // A first move always has its own, since play need not start from the diagram.
        if played.depth() > 0 && !touched.any(placement::has_note) {
            return Ok(None);
        }
        let notes = placement::piece_notes(played.after().pieces(), &self.symbols);
        self.budget.spend(played.after().pieces().len())?;
        self.budget.spend_on(&notes)?;
        Ok(Some(notes))
    }

    fn changes(&self, played: &play::Step) -> Vec<(Cell, Option<Sprite>)> {
        let after = played.after();
        let touched = played.effects().flat_map(|effect| [effect.before, effect.after]).flatten();
        let mut changes: Vec<_> = touched
            .filter_map(|piece| {
                let cell = cell(after.board(), piece.square())?;
                Some((cell, after.piece_at(piece.square()).map(|piece| self.symbols.sprite(piece))))
            })
            .collect();
        changes.sort_unstable();
        changes.dedup();
        changes
    }
}

/// A move's text on one line, less the hints that the notation has obeyed.
fn without_hints(text: &str) -> String {
    let line = one_line(text);
    line.split(' ').filter(|word| DisplayHint::parse(word).is_none()).collect::<Vec<_>>().join(" ")
}

/// Whether the solution starts with one move that deserves a `!`.
fn has_key(twin: ResolvedTwin) -> bool {
    let Some(stipulation) =
        twin.stipulation().filter(|written| crate::play::stipulation::parts_suffice(written))
    else {
        return false;
    };
    match stipulation.play() {
        StipulationPlay::Help | StipulationPlay::Series => false,
        StipulationPlay::Direct
        | StipulationPlay::SelfPlay
        | StipulationPlay::Reflex
        | StipulationPlay::Semireflex => terms::solutions(twin) == 1,
    }
}

/// A player's place in the order of play.
fn seat(player: Player) -> u8 {
    match player {
        Player::Red => 0,
        Player::Blue => 1,
        Player::Yellow => 2,
        Player::Green => 3,
    }
}

/// Appends the file's marks, and the one that the move's role calls for if the file has none.
fn add_marks(text: &mut String, symbol: &str, role: MoveType, is_key: bool) {
    // The notation already has the check or mate of an orthodox move, and the `~` of any move.
    let has_check = text.ends_with(['+', '#']);
    let is_any_move = text.ends_with('~');
    for word in symbol.split_whitespace() {
        if word.starts_with(char::is_alphanumeric) {
            text.push(' ');
        }
        let is_written = |c: &char| (has_check && matches!(c, '+' | '#')) || (is_any_move && *c == '~');
        text.extend(word.chars().filter(|c| !is_written(c)));
    }
    if !symbol.contains(['!', '?']) {
        match role {
            MoveType::Try => text.push('?'),
            MoveType::Refutation => text.push('!'),
            MoveType::Solution if is_key => text.push('!'),
            MoveType::Solution | MoveType::Variation | MoveType::Threat | MoveType::Set => {}
        }
    }
}

/// The lines of a solution's own text, with their indentation and without blank lines around them.
fn source_lines(text: &str) -> Vec<String> {
    let lines = text.trim_end().lines().skip_while(|line| line.trim().is_empty());
    lines.map(|line| line.trim_end().replace('\t', "    ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_mark_is_missing_or_doubled() {
        let cases = [
            ("Qa5", "", MoveType::Solution, true, "Qa5!"),
            ("Qa5", "", MoveType::Solution, false, "Qa5"),
            ("Qa5", "!!", MoveType::Solution, true, "Qa5!!"),
            ("Qa5+", "+ ?", MoveType::Try, false, "Qa5+?"),
            ("Qa1-a5", "+", MoveType::Try, false, "Qa1-a5+?"),
            ("Qa1-a5", "# !", MoveType::Refutation, false, "Qa1-a5#!"),
            ("Kf1", "dia", MoveType::Solution, false, "Kf1 dia"),
            ("~", "~", MoveType::Variation, false, "~"),
        ];
        for (written, symbol, role, is_key, expected) in cases {
            let mut text = written.to_owned();
            add_marks(&mut text, symbol, role, is_key);
            assert_eq!(text, expected);
        }
    }
}
