//! Short ways to build the parts of a problem.

use super::Square;
use crate::model::{
    Addition, Change, PieceColor, PieceKind, Piecedecl, Piecedecls, Position, Problem, Release, ReleaseType,
    State, Twin,
};

/// The English letter of a kind, with the problemists' S for the knight.
pub(crate) fn letter(kind: PieceKind) -> char {
    crate::chess::Knight::S.letter(kind)
}

/// The inverse of [`letter`].
pub(crate) fn kind_of(wanted: char) -> Option<PieceKind> {
    PieceKind::ALL.iter().copied().find(|&kind| letter(kind) == wanted)
}

pub(crate) fn color_prefix(color: Option<PieceColor>) -> &'static str {
    match color {
        Some(PieceColor::White) => "w",
        Some(PieceColor::Black) => "b",
        Some(PieceColor::Neutral) => "n",
        None => "",
    }
}

/// Declares a piece with an id such as `wKe1`, after the square where it is first seen.
pub(crate) fn orthodox(color: PieceColor, kind: PieceKind, square: &Square) -> Piecedecl {
    let id = format!("{}{}{square}", color_prefix(Some(color)), letter(kind));
    Piecedecl { color: Some(color), kind: Some(kind), ..Piecedecl::new(id) }
}

/// The piece goes to the square, or enters there.
pub(crate) fn change(piece: impl Into<String>, square: &Square) -> Change {
    let mut change = Change::new(piece);
    change.planes = square.planes();
    change
}

/// The piece leaves the board.
pub(crate) fn capture(piece: impl Into<String>) -> Change {
    Change::new(piece)
}

pub(crate) fn addition(piece: impl Into<String>, square: &Square) -> Addition {
    Addition::new(piece, square.planes())
}

/// A problem with one release.
pub(crate) fn problem(piecedecls: Option<Piecedecls>, twins: Vec<Twin>) -> Problem {
    let mut release = Release::new("r1", ReleaseType::Initial);
    release.twins = twins;
    let mut problem = Problem::new(vec![release]);
    problem.piecedecls = piecedecls;
    problem
}

pub(crate) fn with_state(position: &mut Position, state: State) {
    position.retro.get_or_insert_default().state = Some(state);
}
