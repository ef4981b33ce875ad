//! Plain reasons why no game can reach a diagram. Finding none does not prove that one can.

use std::fmt;

use super::{BitBoard, Board, PieceKind, Rank, Side, Square, attacks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Impossible {
    Kings(Side, usize),
    PawnOnEdge(Side, Square),
    Pawns(Side, usize),
    Promotions {
        side: Side,
        promoted: usize,
        pawns: usize,
    },
    KingsTouch,
    BothInCheck,
    /// The side in check is not to move.
    WrongSideInCheck(Side),
    Checks(Side, usize),
    EnPassant(Square),
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Kings(side, count) => write!(f, "{} has {count} kings", side.name()),
            Self::PawnOnEdge(side, square) => {
                let rank = if square.rank() == Rank::FIRST.of(side) { "first" } else { "last" };
                write!(f, "the {side} pawn on {square} stands on its {rank} rank")
            }
            Self::Pawns(side, count) => write!(f, "{} has {count} pawns", side.name()),
            Self::Promotions { side, promoted, pawns } => {
                write!(
                    f,
                    "{} has {} pawns, counting {promoted} that must have promoted",
                    side.name(),
                    pawns + promoted
                )
            }
            Self::KingsTouch => f.write_str("the kings stand side by side"),
            Self::BothInCheck => f.write_str("both kings are in check"),
            Self::WrongSideInCheck(side) => {
                write!(f, "{} is in check, and it is {}'s move", side.name(), side.opponent().name())
            }
            Self::Checks(side, count) => {
                write!(
                    f,
                    "{} is in check from {count} pieces, which no one move can bring about",
                    side.name()
                )
            }
            Self::EnPassant(square) => {
                write!(f, "en passant is allowed on {square}, which no pawn can just have skipped")
            }
        }
    }
}

impl Board {
    /// Calls `found` with each reason. `knows_turn` is whether the side to move is more than a
    /// default. A missing king is no reason: problemists leave out one that plays no part.
    pub fn impossibilities(&self, knows_turn: bool, mut found: impl FnMut(Impossible)) {
        for &side in Side::ALL {
            let (kings, pawns) = (self.pieces(side, PieceKind::King), self.pieces(side, PieceKind::Pawn));
            if kings.has_several() {
                found(Impossible::Kings(side, kings.len()));
            }
            if let Some(square) = (pawns & (BitBoard::from(Rank::FIRST) | Rank::EIGHTH)).first() {
                found(Impossible::PawnOnEdge(side, square));
            }
            match (pawns.len(), self.promoted(side)) {
                (pawns @ 9.., _) => found(Impossible::Pawns(side, pawns)),
                (pawns, promoted) if pawns + promoted > 8 => {
                    found(Impossible::Promotions { side, promoted, pawns })
                }
                _ => {}
            }
        }
        self.impossible_check(knows_turn).into_iter().for_each(&mut found);
        if let Some(square) = self.status.en_passant
            && knows_turn
            && self.skippable(square.file()) != Some(square)
        {
            found(Impossible::EnPassant(square));
        }
    }

    /// How many pieces a side has beyond those of the game array.
    fn promoted(&self, side: Side) -> usize {
        let [queens, rooks, bishops, knights] =
            [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight]
                .map(|kind| self.pieces(side, kind));
        let (light, dark) = (bishops & BitBoard::LIGHT_SQUARES, bishops - BitBoard::LIGHT_SQUARES);
        let sets = [(queens, 1), (rooks, 2), (knights, 2), (light, 1), (dark, 1)];
        sets.into_iter().map(|(pieces, original)| pieces.len().saturating_sub(original)).sum()
    }

    fn impossible_check(&self, knows_turn: bool) -> Option<Impossible> {
        let (side, (king, checkers)) = match (self.check_on(Side::White), self.check_on(Side::Black)) {
            (None, None) => return None,
            (Some((_, checkers)), Some(_)) if (checkers & self.kind(PieceKind::King)).is_empty() => {
                return Some(Impossible::BothInCheck);
            }
            (Some(_), Some(_)) => return Some(Impossible::KingsTouch),
            (Some(check), None) => (Side::White, check),
            (None, Some(check)) => (Side::Black, check),
        };
        if knows_turn && side != self.status.to_move {
            return Some(Impossible::WrongSideInCheck(side));
        }
        // One of two checks must be discovered, so it comes from a distance along a line.
        let may_be_discovered = checkers.filter(|from| !attacks::between(king, from).is_empty());
        let count = checkers.len();
        (count > 2 || count == 2 && may_be_discovered.is_empty()).then_some(Impossible::Checks(side, count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_reasons_are_found() {
        for (fen, expected) in [
            ("8/8/8/8/8/8/8/R7 w", ""),
            ("k7/8/8/8/8/8/8/K1K4p w", "White has 2 kings; the black pawn on h1 stands on its last rank"),
            ("8/8/8/8/8/P7/PPPPPPPP/8 w", "White has 9 pawns"),
            ("8/8/8/8/8/8/PPPPPPP1/B1B5 w", ""),
            ("8/8/8/8/8/8/PPPPPPPP/B1B5 w", "White has 9 pawns, counting 1 that must have promoted"),
            ("8/8/8/8/8/8/8/Kk6 w", "the kings stand side by side"),
            ("k6R/8/8/8/8/8/8/K6r w", "both kings are in check"),
            ("k6R/8/8/8/8/8/8/K7 w", "Black is in check, and it is White's move"),
            ("k6R/2N5/8/8/8/8/8/K7 b", ""),
            ("k7/2N5/1N6/8/8/8/8/K7 b", "Black is in check from 2 pieces, which no one move can bring about"),
            ("8/8/8/3p4/8/8/8/8 w - d6", ""),
            (
                "8/3n4/8/3p4/8/8/8/8 w - d6",
                "en passant is allowed on d6, which no pawn can just have skipped",
            ),
        ] {
            let mut reasons = Vec::new();
            Board::from_fen(fen).unwrap().impossibilities(true, |reason| reasons.push(reason.to_string()));
            assert_eq!(reasons.join("; "), expected, "{fen}");
        }
    }
}
