//! Finds the move on the board that a typed move means.

use xsdkit_runtime::diagnostics::{one_of, quoted};

use super::group::Typed;
use super::spelling::{Goal, Spelling};
use crate::chess::{Board, Dialect, File, Ply, San, Square};
use crate::model::PieceKind;
use crate::play::build::letter;
use crate::rules::Knight;

#[derive(Clone, Copy, Debug)]
pub(super) enum Act {
    Ply(Ply),
    /// The piece on this square moves somewhere.
    Random(Square),
    Any,
}

/// How far a move may stray from the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Licence {
    None,
    /// A move that names both its squares is taken at its word. The rules judge it later.
    Spelt,
    /// After `~` the board is not quite known.
    Guessed,
}

impl Act {
    pub fn play(self, board: &Board) -> Board {
        match self {
            Self::Ply(ply) => board.play(ply),
            Self::Random(square) => board.without(square).pass(),
            Self::Any => board.pass(),
        }
    }

    /// The first of a move's signs that is not true of it.
    pub fn false_sign(self, typed: &Typed<'_>, board: &Board) -> Option<&'static str> {
        let Self::Ply(ply) = self else { return None };
        let after = board.play(ply);
        match () {
            () if typed.has("#") && !after.is_mate() => Some("mate"),
            () if typed.has("+") && !after.in_check() => Some("check"),
            () if typed.spelling.captures && board.victim(ply).is_none() => Some("a capture"),
            () => None,
        }
    }
}

fn kind_at(board: &Board, square: Square) -> Option<PieceKind> {
    board.piece_at(square).map(|(_, kind)| kind)
}

impl Spelling {
    fn fits(&self, board: &Board, ply: Ply) -> bool {
        let kind = self.piece.unwrap_or(PieceKind::Pawn);
        let files = (ply.from.file().index() as u8, ply.to.file().index() as u8);
        let castles = kind == PieceKind::King && files.0.abs_diff(files.1) == 2;
        let arrives = match self.goal {
            Goal::Square(file, rank) => {
                let needs_file = kind == PieceKind::Pawn && files.0 != files.1 && !self.captures;
                ply.to.index() as u8 == rank * 8 + file && (self.from.0.is_some() || !needs_file && !castles)
            }
            Goal::File(file) => files.1 == file && files.0 != file,
            Goal::Victim(kind) => board.victim(ply).and_then(|square| kind_at(board, square)) == Some(kind),
            Goal::Castling { long } => castles && long == (files.1 < files.0),
            Goal::Anywhere => true,
        };
        arrives
            && kind_at(board, ply.from) == Some(kind)
            && self.from.0.is_none_or(|file| file == files.0)
            && self.from.1.is_none_or(|rank| rank == ply.from.rank().index() as u8)
            // Where the promotion is left out, it does not matter.
            && ply.promotion == self.promotion.or(ply.promotion.and(Some(PieceKind::Queen)))
    }

    /// The move in the notation that [`San::parse`] reads, if it names its destination.
    fn standard(&self) -> Option<String> {
        let to = match self.goal {
            Goal::Square(file, rank) => Square::from_index((rank * 8 + file).into()),
            Goal::Castling { long } => return Some(if long { "0-0-0" } else { "0-0" }.to_owned()),
            _ => return None,
        };
        let from = [self.from.0.map(|file| b'a' + file), self.from.1.map(|rank| b'1' + rank)];
        let piece = self.piece.filter(|kind| *kind != PieceKind::Pawn).map(letter);
        let start: String = piece.into_iter().chain(from.into_iter().flatten().map(char::from)).collect();
        let promotion = self.promotion.map(|kind| format!("={}", letter(kind))).unwrap_or_default();
        let sign = if self.captures {
            "x"
        } else if self.from.0.and(self.from.1).is_some() {
            "-"
        } else {
            ""
        };
        Some(format!("{start}{sign}{to}{promotion}"))
    }
}

/// The square on which `spelling` would take en passant, if the last move could have allowed it.
pub(super) fn skipped_square(spelling: Spelling, board: &Board) -> Option<Square> {
    let (Goal::Square(file, _) | Goal::File(file)) = spelling.goal else { return None };
    let skipped = board.skippable(File::new(file.into())?).filter(|_| board.status.en_passant.is_none())?;
    let mut allowed = *board;
    allowed.status.en_passant = Some(skipped);
    let takes = |ply: Ply| spelling.fits(&allowed, ply) && allowed.victim(ply).is_some_and(|at| at != ply.to);
    allowed.legal_moves().any(takes).then_some(skipped)
}

/// The move of the side to play that `typed` means, or why there is none.
pub(super) fn resolve(typed: &Typed<'_>, board: &Board, licence: Licence) -> Result<Act, String> {
    let spelling = typed.spelling;
    if spelling.is_any_move() {
        return Ok(Act::Any);
    }
    let fitting =
        |spelling: Spelling| board.legal_moves().filter(|ply| spelling.fits(board, *ply)).collect::<Vec<_>>();
    let mut plies = fitting(spelling);
    if plies.is_empty() && typed.implied_piece.is_some() {
        plies = fitting(Spelling { piece: typed.implied_piece, ..spelling });
    }
    if let (Goal::Anywhere, Some(first)) = (spelling.goal, plies.first()) {
        let one_piece = plies.iter().all(|ply| ply.from == first.from);
        return Ok(if one_piece { Act::Random(first.from) } else { Act::Any });
    }
    // People leave out which piece moves when only one of them mates or checks.
    let is_true = |ply: &Ply| Act::Ply(*ply).false_sign(typed, board).is_none();
    if plies.len() > 1 && plies.iter().any(is_true) {
        plies.retain(is_true);
    }
    match plies[..] {
        [ply] => Ok(Act::Ply(ply)),
        [] => {
            let nothing =
                || format!("{} is no move of {}'s", quoted(typed.text), board.status.to_move.name());
            let standard = spelling.standard().ok_or_else(nothing)?;
            let is_spelt = spelling.from.0.and(spelling.from.1).is_some();
            match licence == Licence::Guessed || licence == Licence::Spelt && is_spelt {
                true => board.parse_move_loosely(&standard).map(Act::Ply).map_err(|why| why.about(&standard)),
                false => Err(San::parse(&standard, Dialect::Standard)
                    .and_then(|san| san.resolve(board))
                    .err()
                    .map_or_else(nothing, |why| why.about(&standard))),
            }
        }
        _ => Err(format!(
            "{} may be {}",
            quoted(typed.text),
            one_of(plies.iter().map(|ply| board.san(*ply, Knight::S)))
        )),
    }
}
