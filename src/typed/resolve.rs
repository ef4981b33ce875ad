//! Finds the move on the board that a typed move means, and tests its signs.

use smallvec::SmallVec;
use xsdkit_runtime::diagnostics::{one_of, quoted};

use super::group::Typed;
use crate::chess::{Board, Capture, Destination, Knight, Ply, San, SanError, Square};
use crate::model::PieceKind;
use crate::tree::Action;

/// Which moves are accepted although they are not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tolerance {
    None,
    /// Those that name both their squares. The rules report them later.
    LongMoves,
    /// All whose piece is clear, because after `~` the board is not quite known.
    All,
}

/// The signs that a move has, and that are not true of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct FalseSigns {
    pub mate: bool,
    pub check: bool,
    pub capture: bool,
}

impl FalseSigns {
    fn of(typed: &Typed<'_>, board: &Board, ply: Ply) -> Self {
        let capture = typed.san.capture == Capture::Yes && board.victim(ply).is_none();
        let (mates, checks) = (typed.has("#"), typed.has("+"));
        if !mates && !checks {
            return Self { capture, ..Self::default() };
        }
        let after = board.play(ply);
        Self { mate: mates && !after.is_mate(), check: checks && !after.in_check(), capture }
    }

    pub fn any(self) -> bool {
        self != Self::default()
    }

    /// A sign of capture is often shared with lines in which the square is empty.
    pub fn any_but_capture(self) -> bool {
        self.mate || self.check
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Resolved {
    pub action: Action,
    pub false_signs: FalseSigns,
    /// The piece's move, where `Sf3/c2` may mean a pawn's as well. The reply decides.
    pub other: Option<Ply>,
}

impl Resolved {
    fn new(typed: &Typed<'_>, board: &Board, action: Action) -> Self {
        let false_signs = action.ply().map(|ply| FalseSigns::of(typed, board, ply)).unwrap_or_default();
        Self { action, false_signs, other: None }
    }
}

type Plies = SmallVec<[Ply; 4]>;

/// The legal moves that `typed` may mean if it is written `san`.
pub(super) fn candidates(typed: &Typed<'_>, san: San, board: &Board) -> Plies {
    if san.piece.is_some() || !typed.starts_with_tilde() && !san.is_any_move() {
        // Quicker than `collect`, which leaves and enters the nested loops for each move.
        let mut plies = Plies::new();
        san.matches(board).for_each(|ply| plies.push(ply));
        return plies;
    }
    board.legal_moves().filter(|ply| san.is_any_move() || san.to == Destination::Square(ply.to)).collect()
}

/// The move of the side to play that `typed` means.
pub(super) fn resolve(typed: &Typed<'_>, board: &Board, tolerance: Tolerance) -> Result<Resolved, SanError> {
    let (san, resolved) = (typed.san, |action| Resolved::new(typed, board, action));
    if san.is_any_move() {
        return Ok(resolved(Action::Pass));
    }
    let mut plies = candidates(typed, san, board);
    let own = plies.len();
    plies.extend(typed.with_piece.into_iter().flat_map(|san| san.matches(board)));
    if san.to == Destination::Anywhere {
        return match plies.first() {
            Some(first) if plies.iter().all(|ply| ply.from == first.from) => {
                Ok(resolved(Action::Random(first.from)))
            }
            // Below a random move, this may be the piece that made it.
            first if first.is_some() || tolerance == Tolerance::All => Ok(resolved(Action::Pass)),
            _ => Err(SanError::Unreachable(board.status.to_move, san.piece.unwrap_or(PieceKind::Pawn))),
        };
    }
    let of_pawn = plies.first().copied().filter(|_| own == 1);
    // People leave out which piece moves when only one of them mates or checks.
    let is_true = |ply: &Ply| !FalseSigns::of(typed, board, *ply).any_but_capture();
    if plies.len() > 1 && plies.iter().any(is_true) {
        plies.retain(|ply| is_true(ply));
    }
    match plies[..] {
        [ply] => Ok(resolved(Action::Move(ply))),
        [_, _, ..] if typed.starts_with_tilde() => Ok(resolved(Action::Pass)),
        [pawn, piece, ..] if Some(pawn) == of_pawn => {
            Ok(Resolved { other: Some(piece).filter(|_| plies.len() == 2), ..resolved(Action::Move(pawn)) })
        }
        [_, _, ..] => Err(SanError::Ambiguous(plies.to_vec())),
        [] => {
            let is_tolerated =
                tolerance == Tolerance::All || tolerance == Tolerance::LongMoves && san.origin().is_some();
            let read = |san: San| if is_tolerated { san.resolve_loosely(board) } else { san.resolve(board) };
            let ply = read(san).or_else(|error| typed.with_piece.map_or(Err(error), read))?;
            Ok(resolved(Action::Move(ply)))
        }
    }
}

/// Why `typed` means no move on `board`.
pub(super) fn explain(error: &SanError, typed: &Typed<'_>, board: &Board) -> String {
    match error {
        SanError::Ambiguous(plies) => {
            format!(
                "{} may be {}",
                quoted(typed.text),
                one_of(plies.iter().map(|ply| board.san(*ply, Knight::S)))
            )
        }
        _ if typed.san.to == Destination::Anywhere || typed.starts_with_tilde() => {
            format!("{} is no move of {}'s", quoted(typed.text), board.status.to_move.name())
        }
        error => error.about(typed.text),
    }
}

/// Whether `typed` is legal, and gives the check or mate that it claims.
pub(super) fn works(typed: &Typed<'_>, board: &Board) -> bool {
    match resolve(typed, board, Tolerance::None) {
        Ok(resolved) => !resolved.false_signs.any_but_capture(),
        Err(SanError::Ambiguous(plies)) => {
            plies.iter().any(|ply| !FalseSigns::of(typed, board, *ply).any_but_capture())
        }
        Err(_) => false,
    }
}

/// The square on which `san` would take en passant, if the last move could have allowed it.
pub(super) fn skipped_square(san: San, board: &Board) -> Option<Square> {
    let file = match san.to {
        Destination::Square(square) => square.file(),
        Destination::File(file) => file,
        _ => return None,
    };
    let skipped = board.skippable(file).filter(|_| board.status.en_passant.is_none())?;
    let mut allowed = *board;
    allowed.status.en_passant = Some(skipped);
    let takes = |ply: Ply| ply.to == skipped && allowed.victim(ply).is_some();
    san.matches(&allowed).any(takes).then_some(skipped)
}
