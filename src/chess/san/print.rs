//! Writes a move.

use std::fmt;

use super::{Capture, Destination, San};
use crate::chess::{BitBoard, Board, Knight, PieceKind, Ply};

impl San {
    /// A move with both its squares.
    pub fn long(board: &Board, ply: Ply) -> Self {
        if board.castling_rook(ply).is_some() {
            return Self::castling(ply.to < ply.from);
        }
        Self {
            piece: board.kind_at(ply.from).filter(|&kind| kind != PieceKind::Pawn),
            file: Some(ply.from.file()),
            rank: Some(ply.from.rank()),
            capture: if board.victim(ply).is_some() { Capture::Yes } else { Capture::No },
            to: Destination::Square(ply.to),
            promotion: ply.promotion,
        }
    }

    /// A legal move, with no more of its departure than tells it from the others.
    pub fn short(board: &Board, ply: Ply) -> Self {
        let long = Self::long(board, ply);
        let Some(kind) = long.piece else {
            return Self { file: long.file.filter(|_| long.capture == Capture::Yes), rank: None, ..long };
        };
        let rivals = (board.pieces(board.status.to_move, kind) - ply.from)
            .filter(|from| board.is_legal(Ply { from, ..ply }));
        let shares = |line: BitBoard| !(rivals & line).is_empty();
        let (on_file, on_rank) = (shares(ply.from.file().into()), shares(ply.from.rank().into()));
        let needs_file = !rivals.is_empty() && (!on_file || on_rank);
        Self { file: long.file.filter(|_| needs_file), rank: long.rank.filter(|_| on_file), ..long }
    }

    /// In English letters. `dash` parts the two squares of a move that is no capture.
    pub fn spelt(self, knight: Knight, capture_sign: char, dash: bool) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            if let Destination::Castling { long } = self.to {
                return f.write_str(knight.castling(!long));
            }
            self.piece.map_or(Ok(()), |kind| write!(f, "{}", knight.letter(kind)))?;
            self.file.map_or(Ok(()), |file| write!(f, "{file}"))?;
            self.rank.map_or(Ok(()), |rank| write!(f, "{rank}"))?;
            match self.capture {
                Capture::Yes => write!(f, "{capture_sign}")?,
                Capture::Optional => write!(f, "({capture_sign})")?,
                Capture::No if dash && self.origin().is_some() => f.write_str("-")?,
                Capture::No => {}
            }
            match self.to {
                Destination::Square(square) => write!(f, "{square}")?,
                Destination::File(file) => write!(f, "{file}")?,
                Destination::Victim(kind) => write!(f, "{}", knight.letter(kind))?,
                Destination::Anywhere | Destination::Castling { .. } => f.write_str("~")?,
            }
            self.promotion.map_or(Ok(()), |kind| write!(f, "={}", knight.letter(kind)))
        })
    }
}

/// As problemists write it.
impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spelt(Knight::S, 'x', true).fmt(f)
    }
}

impl Board {
    /// A legal move in short algebraic notation, with its sign for check or mate.
    pub fn san(&self, ply: Ply, knight: Knight) -> String {
        self.short(ply, knight, 'x') + self.play(ply).check_sign()
    }

    pub fn check_sign(&self) -> &'static str {
        match self.in_check() {
            true if self.has_legal_move() => "+",
            true => "#",
            false => "",
        }
    }

    /// A move, legal or not, in long algebraic notation.
    pub fn long(&self, ply: Ply, knight: Knight, capture_sign: char) -> String {
        let note = if self.victim(ply).is_some_and(|square| square != ply.to) { " ep." } else { "" };
        format!("{}{note}", San::long(self, ply).spelt(knight, capture_sign, true))
    }

    pub fn short(&self, ply: Ply, knight: Knight, capture_sign: char) -> String {
        San::short(self, ply).spelt(knight, capture_sign, false).to_string()
    }
}
