use std::ops::Range;

use foldhash::HashSet;
use xsdkit_runtime::diagnostics::quoted;

use super::FIELD_GROUP;
use super::operations::{self, Operation, Word, is_opcode, looks_like_move};
use crate::Finding;
use crate::chess::{Board, Ply};
use crate::formats::codec::ReadOptions;
use crate::formats::common::claim::{Claim, STARTS, STIPULATION, TARGET};
use crate::formats::common::record;
use crate::formats::common::tidy;
use crate::formats::common::tree::Tree;
use crate::model::{Field, MoveType, Side};
use crate::source_map::{Built, Fault};
use crate::tree::{Action, Branch, Clues};

pub(super) fn import(line: &str, options: &ReadOptions) -> Result<Built, Fault> {
    let inside = record::unquoted(line);
    let (board, fields) = record::position(line, inside.clone())?;
    let operations = operations::split(&line[..inside.end], fields.end)?;
    let mut moves = operations.iter().flat_map(moves_of);
    // `bm` usually repeats the first move of `pv`, so the exact count comes later.
    if let Some(word) = moves.nth(options.play.moves.saturating_add(1)) {
        return Err(Fault::new(options.play.too_many_moves(), word.span));
    }
    drop(moves);
    let has_side = record::has_side(&line[fields.clone()]);
    let mut record = Record::new(Tree::new(board, fields), has_side);
    for operation in operations {
        record.take(operation)?;
    }
    record.finish()
}

/// The operands that become moves.
fn moves_of<'a>(operation: &Operation<'a>) -> impl Iterator<Item = Word<'a>> + use<'a> {
    let has_moves = ["bm", "am", "pv"].iter().any(|opcode| operation.is(opcode))
        || looks_like_move(&operation.opcode.text);
    operation.operands().take_while(move |_| has_moves).filter(|word| !is_move_number(&word.text))
}

struct Record<'a> {
    tree: Tree,
    has_side: bool,
    id: Option<String>,
    line: Vec<Word<'a>>,
    alternatives: Vec<(MoveType, Word<'a>)>,
    refinements: Vec<Operation<'a>>,
    remarks: Vec<String>,
    kept: Vec<(String, Option<String>)>,
    warnings: Vec<Fault>,
}

impl<'a> Record<'a> {
    fn new(tree: Tree, has_side: bool) -> Self {
        let (line, alternatives, refinements, remarks, kept, warnings) = Default::default();
        Self { tree, has_side, id: None, line, alternatives, refinements, remarks, kept, warnings }
    }

    fn take(&mut self, operation: Operation<'a>) -> Result<(), Fault> {
        let span = operation.span();
        let opcode =
            if operation.opcode.quoted { String::new() } else { operation.opcode.text.to_ascii_lowercase() };
        match opcode.as_str() {
            "bm" => return operation.operands().try_for_each(|word| self.best(word)),
            "am" => self.alternatives.extend(operation.operands().map(|word| (MoveType::Try, word))),
            "pv" if self.line.is_empty() => self.line = moves_of(&operation).collect(),
            "dm" => return self.mate(&operation.text(), span),
            "hm" => {
                let plies = length(&operation.text(), &span)?;
                return self
                    .stipulate(format!("h#{}{}", plies / 2, if plies % 2 == 1 { ".5" } else { "" }), span);
            }
            "hmvc" => self.tree.start.status.halfmoves = clock(&operation)?,
            "fmvn" => self.tree.start.status.fullmove = clock(&operation)?,
            "id" if self.id.is_none() => self.id = Some(tidy(&operation.text())),
            _ if operation.is(STIPULATION) => return self.stipulate(tidy(&operation.text()), span),
            _ if operation.is(STARTS) || operation.is(TARGET) => self.refinements.push(operation),
            _ if operations::comment_index(&opcode) == Some(self.remarks.len()) => {
                self.remarks.push(tidy(&operation.text()));
            }
            _ => return self.take_unknown(operation),
        }
        Ok(())
    }

    fn take_unknown(&mut self, operation: Operation<'a>) -> Result<(), Fault> {
        let (span, word) = (operation.span(), &operation.opcode.text);
        if looks_like_move(word) {
            let message = format!("{} has no opcode, and is read as a best move", quoted(word));
            self.warnings
                .push(Fault::new(Finding::warning("syntax", message).with_help("put bm before it"), span));
            return [operation.opcode.clone()]
                .into_iter()
                .chain(operation.operands())
                .try_for_each(|word| self.best(word));
        } else if record::is_stipulation(word) && !operation.has_operands() {
            return self.stipulate(tidy(word), span);
        } else if is_opcode(word) && !operation.opcode.quoted {
            let operands = operation.has_operands().then(|| operation.written_operands());
            self.kept.push((word.to_string(), operands));
        } else {
            let message = format!("{} is not an opcode, and is left out with its operands", quoted(word));
            self.warnings.push(Fault::warning("dropped", message, span));
        }
        Ok(())
    }

    fn best(&mut self, word: Word<'a>) -> Result<(), Fault> {
        match word.text.strip_prefix('#') {
            Some(moves) => return self.mate(moves, word.span.clone()),
            None => self.alternatives.push((MoveType::Solution, word)),
        }
        Ok(())
    }

    /// A negative length says that the side to move is mated.
    fn mate(&mut self, moves: &str, span: Range<usize>) -> Result<(), Fault> {
        let to_move = self.tree.start.status.to_move;
        let (moves, mates) =
            moves.strip_prefix('-').map_or((moves, to_move), |moves| (moves, to_move.opponent()));
        self.claim(format!("#{}", length(moves, &span)?), mates, span)
    }

    /// The side to move starts it. If the line names none, that is the stipulation's usual side.
    fn stipulate(&mut self, text: String, span: Range<usize>) -> Result<(), Fault> {
        if !self.has_side {
            self.tree.start.status.to_move = record::usual_starter(&text);
        }
        self.claim(text, self.tree.start.status.to_move, span)
    }

    fn claim(&mut self, text: String, starts: Side, span: Range<usize>) -> Result<(), Fault> {
        if self.tree.claim.as_ref().is_some_and(|(first, _)| (&first.text, first.starts) != (&text, starts)) {
            return Err(Fault::syntax("this contradicts the stipulation earlier on the line", span));
        }
        self.tree.claim = Some((Claim { text, starts, target: None }, span));
        Ok(())
    }

    fn finish(mut self) -> Result<Built, Fault> {
        for operation in std::mem::take(&mut self.refinements) {
            match &mut self.tree.claim {
                Some((claim, _)) => claim
                    .refine(&operation.opcode.text, &operation.text())
                    .map_err(|reason| Fault::syntax(reason, operation.span()))?,
                None => self.take_unknown(operation)?,
            }
        }
        self.add_moves()?;
        let mut imported = self.tree.into_imported()?;
        imported.problem.id = self.id;
        imported.problem.remarks = self.remarks;
        imported.problem.fields.extend((!self.kept.is_empty()).then(|| Field::group(FIELD_GROUP, self.kept)));
        Ok(Built { warnings: self.warnings, ..imported })
    }

    fn add_moves(&mut self) -> Result<(), Fault> {
        let genre = self.tree.genre();
        let (start, branches) = (self.tree.start, &mut self.tree.branches);
        let mut board = start;
        for word in self.line.iter().filter(|word| !is_move_number(&word.text)) {
            let clues = Clues::new(branches.last().map(|parent| parent.r#type), board.status.to_move);
            let ply = read_move(board, word)?;
            branches.push(branch(branches.len().checked_sub(1), ply, genre.move_type(&clues), word));
            board = board.play(ply);
        }
        let mut listed: HashSet<_> =
            branches.first().map(|first| (first.action, first.r#type)).into_iter().collect();
        for (r#type, word) in &self.alternatives {
            let ply = read_move(start, word)?;
            if listed.insert((Action::Move(ply), *r#type)) {
                branches.push(branch(None, ply, *r#type, word));
            }
        }
        Ok(())
    }
}

fn is_move_number(word: &str) -> bool {
    word.ends_with('.') && word.chars().all(|c| c.is_ascii_digit() || c == '.')
}

fn read_move(board: Board, word: &Word) -> Result<Ply, Fault> {
    let text =
        word.text.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit() && word.text.contains('.'));
    board
        .parse_move_loosely(text.trim_end_matches(','))
        .map_err(|reason| Fault::syntax(reason.about(text), word.span.clone()))
}

fn branch(parent: Option<usize>, ply: Ply, r#type: MoveType, word: &Word) -> Branch {
    Branch { span: word.span.clone(), ..Branch::new(parent, r#type, Action::Move(ply)) }
}

fn length(text: &str, span: &Range<usize>) -> Result<u32, Fault> {
    let length = text.parse().ok().filter(|length| *length > 0);
    length.ok_or_else(|| {
        Fault::syntax(format!("{} is not a length from 1 to {}", quoted(text), u32::MAX), span.clone())
    })
}

fn clock(operation: &Operation) -> Result<u64, Fault> {
    let text = operation.text();
    text.parse()
        .map_err(|_| Fault::syntax(format!("{} is not a number of moves", quoted(&text)), operation.span()))
}
