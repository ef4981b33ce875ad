//! Why a move is not legal.

use std::fmt;

use super::movegen::{CastlingObstacle, PROMOTIONS};
use super::{BitBoard, Board, Castle, PieceKind, Ply, Side, Square, attacks};

/// A piece as a message names it: "the rook on a1".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceOn(Option<PieceKind>, Square);

impl fmt::Display for PieceOn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} on {}", self.0.map_or("piece", |kind| kind.as_str()), self.1)
    }
}

/// The first rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Illegal {
    NoPiece(Square),
    OutOfTurn {
        piece: PieceOn,
        owner: Side,
    },
    NoCastlingRook(Square),
    CastlingRightLost,
    CastlingBlocked(PieceOn),
    /// `how` is "out of", "through" or "into".
    CastlingInCheck {
        how: &'static str,
        attack: Option<(PieceOn, Square)>,
    },
    WrongShape(PieceKind, Ply),
    Blocked {
        piece: PieceOn,
        by: PieceOn,
    },
    OwnPiece(Square, Side, PieceKind),
    TakesKing,
    NoDoubleStep(PieceOn),
    NothingToCapture(Square),
    MustPromote,
    CannotPromoteTo(PieceKind),
    CannotPromote,
    IntoCheck(PieceOn),
    StaysInCheck {
        king: PieceOn,
        from: PieceOn,
    },
    Pinned {
        piece: PieceOn,
        by: PieceOn,
    },
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoPiece(square) => write!(f, "there is no piece on {square}"),
            Self::OutOfTurn { piece, owner } => {
                write!(f, "it is {}'s turn, and {piece} is {owner}", owner.opponent().name())
            }
            Self::NoCastlingRook(square) => write!(f, "there is no rook on {square} to castle with"),
            Self::CastlingRightLost => f.write_str("the right to castle on that side has been lost"),
            Self::CastlingBlocked(by) => write!(f, "castling is blocked by {by}"),
            Self::CastlingInCheck { how, attack } => {
                write!(f, "the king may not castle {how} check")?;
                attack.map_or(Ok(()), |(piece, square)| write!(f, ": {piece} attacks {square}"))
            }
            Self::WrongShape(kind, ply) => write!(f, "a {kind} cannot move from {} to {}", ply.from, ply.to),
            Self::Blocked { piece, by } => write!(f, "{piece} is blocked by {by}"),
            Self::OwnPiece(square, side, kind) => {
                write!(f, "{square} is occupied by {}'s own {kind}", side.name())
            }
            Self::TakesKing => f.write_str("a king cannot be captured"),
            Self::NoDoubleStep(pawn) => write!(f, "{pawn} has not just made a double step"),
            Self::NothingToCapture(square) => {
                write!(f, "a pawn moves diagonally only to capture, and {square} is empty")
            }
            Self::MustPromote => f.write_str("a pawn must promote on the last rank"),
            Self::CannotPromoteTo(kind) => write!(f, "a pawn cannot promote to a {kind}"),
            Self::CannotPromote => f.write_str("only a pawn that reaches the last rank may promote"),
            Self::IntoCheck(from) => write!(f, "the king would be in check from {from}"),
            Self::StaysInCheck { king, from } => write!(f, "{king} stays in check from {from}"),
            Self::Pinned { piece, by } => write!(f, "{piece} is pinned by {by}"),
        }
    }
}

impl Board {
    pub fn describe(&self, square: Square) -> PieceOn {
        PieceOn(self.kind_at(square), square)
    }

    /// The move if it is legal, or else why it is not.
    pub fn legal(&self, ply: Ply) -> Result<Ply, Illegal> {
        if self.is_legal(ply) { Ok(ply) } else { self.objection(ply).map_or(Ok(ply), Err) }
    }

    pub(super) fn objection(&self, ply: Ply) -> Option<Illegal> {
        let Some((owner, kind)) = self.piece_at(ply.from) else { return Some(Illegal::NoPiece(ply.from)) };
        if owner != self.status.to_move {
            return Some(Illegal::OutOfTurn { piece: self.describe(ply.from), owner });
        }
        if let Some(castle) = self.castle(ply) {
            return self.castling_objection(castle);
        }
        if !self.targets(kind, ply.from).has(ply.to) {
            return Some(self.path_objection(kind, ply));
        }
        match (self.must_promote(kind, ply.to), ply.promotion) {
            (true, None) => Some(Illegal::MustPromote),
            (true, Some(to)) if !PROMOTIONS.contains(&to) => Some(Illegal::CannotPromoteTo(to)),
            (false, Some(_)) => Some(Illegal::CannotPromote),
            _ => self.check_objection(kind, ply),
        }
    }

    fn castling_objection(&self, castle: Castle) -> Option<Illegal> {
        let in_check = |how, board: &Self, square| {
            let attacker = board.attackers(square, castle.side.opponent(), board.occupied()).first();
            Illegal::CastlingInCheck { how, attack: attacker.map(|from| (board.describe(from), square)) }
        };
        Some(match self.castling_obstacle(castle)? {
            CastlingObstacle::NoRook => Illegal::NoCastlingRook(castle.rook.from),
            CastlingObstacle::RightLost => Illegal::CastlingRightLost,
            CastlingObstacle::Blocked(square) => Illegal::CastlingBlocked(self.describe(square)),
            CastlingObstacle::OutOfCheck => in_check("out of", self, castle.king.from),
            CastlingObstacle::ThroughCheck => in_check("through", self, castle.rook.to),
            CastlingObstacle::IntoCheck => in_check("into", &self.play(castle.king), castle.king.to),
        })
    }

    fn path_objection(&self, kind: PieceKind, ply: Ply) -> Illegal {
        let side = self.status.to_move;
        let attacks = attacks::of(side, kind, ply.from, BitBoard::EMPTY).has(ply.to);
        let advances =
            kind == PieceKind::Pawn && attacks::pawn_advances(side, ply.from, BitBoard::EMPTY).has(ply.to);
        let mut blockers = (attacks::between(ply.from, ply.to) & self.occupied()).into_iter();
        let blocker = if ply.from < ply.to { blockers.next() } else { blockers.last() };
        let blocked = |by| Illegal::Blocked { piece: self.describe(ply.from), by: self.describe(by) };
        match (blocker, self.piece_at(ply.to)) {
            _ if !attacks && !advances => Illegal::WrongShape(kind, ply),
            (Some(blocker), _) => blocked(blocker),
            (None, Some((owner, other))) if owner == side => Illegal::OwnPiece(ply.to, side, other),
            (None, Some(_)) if advances => blocked(ply.to),
            (None, Some(_)) => Illegal::TakesKing,
            (None, None) => match self.victim(ply) {
                Some(pawn) => Illegal::NoDoubleStep(self.describe(pawn)),
                None => Illegal::NothingToCapture(ply.to),
            },
        }
    }

    fn check_objection(&self, kind: PieceKind, ply: Ply) -> Option<Illegal> {
        let (side, after) = (self.status.to_move, self.play(ply));
        let (king, checkers) = after.check_on(side)?;
        let standing = checkers & self.attackers(king, side.opponent(), self.occupied());
        let checker = after.describe(standing.first().or(checkers.first())?);
        Some(if kind == PieceKind::King && king == ply.to {
            Illegal::IntoCheck(checker)
        } else if standing.is_empty() {
            Illegal::Pinned { piece: self.describe(ply.from), by: checker }
        } else {
            Illegal::StaysInCheck { king: after.describe(king), from: checker }
        })
    }
}
