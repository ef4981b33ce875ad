//! The six fields of FEN.

use std::fmt;

use xsdkit_runtime::diagnostics::quoted;

use super::{Board, Castle, CastlingRight, CastlingRights, File, Knight, Rank, Side, Square};

/// Why a text is no FEN. A `String` is the field at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FenError {
    Ranks(usize),
    Squares(Rank, usize),
    Piece(Rank, char),
    Side(String),
    Castling(String),
    EnPassant(String),
    Halfmoves(String),
    Fullmove(String),
    Extra(String),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ranks(count) => write!(f, "the board has {count} ranks, not 8"),
            Self::Squares(rank, count) => write!(f, "rank {rank} has {count} squares, not 8"),
            Self::Piece(rank, c) => write!(f, "{} on rank {rank} is not a piece", quoted(&c.to_string())),
            Self::Side(field) => write!(f, "the side to move is {}, not w or b", quoted(field)),
            Self::Castling(field) => {
                write!(f, "the castling rights are {}, not - or some of KQkq", quoted(field))
            }
            Self::EnPassant(field) => {
                write!(f, "the en passant square is {}, not - or a square of rank 3 or 6", quoted(field))
            }
            Self::Halfmoves(field) => write!(f, "{} is not a count of half-moves", quoted(field)),
            Self::Fullmove(field) => write!(f, "{} is not a move number", quoted(field)),
            Self::Extra(field) => write!(f, "{} follows the six fields of a FEN", quoted(field)),
        }
    }
}

/// Each right's letter, and the rook's file that some programs write for it.
fn letters(right: CastlingRight) -> [char; 2] {
    match right {
        CastlingRight::WhiteKingside => ['K', 'H'],
        CastlingRight::WhiteQueenside => ['Q', 'A'],
        CastlingRight::BlackKingside => ['k', 'h'],
        CastlingRight::BlackQueenside => ['q', 'a'],
    }
}

impl Board {
    /// Reads one to six fields. Without the third, whoever stands at home may castle.
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        let mut fields = text.split_whitespace();
        let mut board = Self::from_placement(fields.next().unwrap_or_default())?;
        let status = &mut board.status;
        for (index, field) in fields.enumerate() {
            let bad = |error: fn(String) -> FenError| error(field.to_owned());
            match (index, field) {
                (0, "w" | "W") => status.to_move = Side::White,
                (0, "b" | "B") => status.to_move = Side::Black,
                (0, _) => return Err(bad(FenError::Side)),
                (1, _) => status.castling = castling(field).ok_or_else(|| bad(FenError::Castling))?,
                (2, "-") => {}
                (2, _) => {
                    let skipped =
                        Square::parse(field).filter(|at| matches!(at.rank(), Rank::THIRD | Rank::SIXTH));
                    status.en_passant = Some(skipped.ok_or_else(|| bad(FenError::EnPassant))?);
                }
                (3, _) => status.halfmoves = field.parse().map_err(|_| bad(FenError::Halfmoves))?,
                (4, _) => status.fullmove = field.parse().map_err(|_| bad(FenError::Fullmove))?,
                _ => return Err(bad(FenError::Extra)),
            }
        }
        Ok(board)
    }

    fn from_placement(placement: &str) -> Result<Self, FenError> {
        let placement = placement.strip_suffix('/').unwrap_or(placement);
        let ranks = placement.split('/').count();
        if ranks != 8 {
            return Err(FenError::Ranks(ranks));
        }
        let mut board = Self::default();
        for (rank, row) in Rank::all().rev().zip(placement.split('/')) {
            let mut squares = 0;
            for cell in row.chars() {
                if let '1'..='8' = cell {
                    squares += cell as usize - '0' as usize;
                    continue;
                }
                let kind = Knight::kind_of(cell.to_ascii_uppercase()).ok_or(FenError::Piece(rank, cell))?;
                let side = if cell.is_ascii_uppercase() { Side::White } else { Side::Black };
                if let Some(file) = File::new(squares) {
                    board.put(Square::new(file, rank), side, kind);
                }
                squares += 1;
            }
            if squares != 8 {
                return Err(FenError::Squares(rank, squares));
            }
        }
        Ok(board)
    }

    /// All six fields, with only those rights that the position allows.
    pub fn fen(&self) -> String {
        let row = |rank| {
            let (mut row, mut empty) = (String::new(), 0);
            for piece in File::all().map(|file| self.piece_at(Square::new(file, rank))) {
                let Some((side, kind)) = piece else {
                    empty += 1;
                    continue;
                };
                row.extend(char::from_digit(std::mem::take(&mut empty), 10).filter(|&digit| digit != '0'));
                let letter = Knight::N.letter(kind);
                row.push(if side == Side::White { letter } else { letter.to_ascii_lowercase() });
            }
            row.extend(char::from_digit(empty, 10).filter(|&digit| digit != '0'));
            row
        };
        let placement = Rank::all().rev().map(row).collect::<Vec<_>>().join("/");
        let status = self.status;
        let side = if status.to_move == Side::White { 'w' } else { 'b' };
        let usable =
            Castle::ALL.into_iter().filter(|&way| status.castling.has(way.right) && self.is_at_home(way));
        let castling: String = usable.map(|way| letters(way.right)[0]).collect();
        let castling = if castling.is_empty() { "-" } else { &castling };
        let skipped = status.en_passant.filter(|square| square.rank() == Rank::SIXTH.of(status.to_move));
        let skipped = skipped.map_or("-".into(), |square| square.to_string());
        format!("{placement} {side} {castling} {skipped} {} {}", status.halfmoves, status.fullmove)
    }
}

fn castling(field: &str) -> Option<CastlingRights> {
    let right = |letter| CastlingRight::ALL.iter().copied().find(|&right| letters(right).contains(&letter));
    field.chars().filter(|_| field != "-").map(right).collect()
}
