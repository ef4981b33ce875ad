//! The six fields of FEN.

use xsdkit_runtime::diagnostics::quoted;

use super::board::Castle;
use super::{Board, name};
use crate::model::{CastlingRight, Side};
use crate::play::{Castling, Square};
use crate::rules::Knight;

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
    pub fn from_fen(text: &str) -> Result<Self, String> {
        let mut fields = text.split_whitespace();
        let mut board = Self::from_placement(fields.next().unwrap_or_default())?;
        let status = &mut board.status;
        let count =
            |field: &str, what| field.parse().map_err(|_| format!("{} is not a {what}", quoted(field)));
        for (index, field) in fields.enumerate() {
            match (index, field) {
                (0, "w" | "W") => status.to_move = Side::White,
                (0, "b" | "B") => status.to_move = Side::Black,
                (0, _) => return Err(format!("the side to move is {}, not w or b", quoted(field))),
                (1, _) => status.castling = castling(field)?,
                (2, "-") => {}
                (2, _) => status.en_passant = Some(skipped_square(field)?),
                (3, _) => status.halfmoves = count(field, "count of half-moves")?,
                (4, _) => status.fullmove = count(field, "move number")?,
                _ => return Err(format!("{} follows the six fields of a FEN", quoted(field))),
            }
        }
        Ok(board)
    }

    fn from_placement(placement: &str) -> Result<Self, String> {
        let placement = placement.strip_suffix('/').unwrap_or(placement);
        let ranks = placement.split('/').count();
        if ranks != 8 {
            return Err(format!("the board has {ranks} ranks, not 8"));
        }
        let mut board = Self::default();
        for (rank, row) in (0..8u8).rev().zip(placement.split('/')) {
            let mut file = 0;
            for cell in row.chars() {
                let side = if cell.is_ascii_uppercase() { Side::White } else { Side::Black };
                match (cell, Knight::kind_of(cell.to_ascii_uppercase())) {
                    ('1'..='8', _) => file += cell as usize - '1' as usize,
                    (_, Some(kind)) if file < 8 => board.put(rank * 8 + file as u8, side, kind),
                    (_, Some(_)) => {}
                    (_, None) => {
                        return Err(format!(
                            "{} on rank {} is not a piece",
                            quoted(&cell.to_string()),
                            rank + 1
                        ));
                    }
                }
                file += 1;
            }
            if file != 8 {
                return Err(format!("rank {} has {file} squares, not 8", rank + 1));
            }
        }
        Ok(board)
    }

    /// All six fields, with only those rights that the position allows.
    pub fn fen(&self) -> String {
        let row = |rank: u8| {
            let (mut row, mut empty) = (String::new(), 0);
            for piece in (0..8).map(|file| self.piece_at(rank * 8 + file)) {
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
        let placement = (0..8).rev().map(row).collect::<Vec<_>>().join("/");
        let status = self.status;
        let (side, skipped_rank) = if status.to_move == Side::White { ('w', 5) } else { ('b', 2) };
        let rights = status.castling.rights().filter(|&right| self.is_at_home(Castle::of(right)));
        let castling: String = rights.map(|right| letters(right)[0]).collect();
        let castling = if castling.is_empty() { "-" } else { &castling };
        let skipped = status.en_passant.filter(|square| square / 8 == skipped_rank);
        let skipped = skipped.map_or("-".into(), |square| name(square).to_string());
        format!("{placement} {side} {castling} {skipped} {} {}", status.halfmoves, status.fullmove)
    }
}

fn castling(field: &str) -> Result<Castling, String> {
    let right = |letter| CastlingRight::ALL.iter().copied().find(|&right| letters(right).contains(&letter));
    let rights = field.chars().filter(|_| field != "-").map(right).collect::<Option<_>>();
    rights.ok_or_else(|| format!("the castling rights are {}, not - or some of KQkq", quoted(field)))
}

fn skipped_square(field: &str) -> Result<u8, String> {
    let square =
        Square::parse(field).and_then(|square| square.index()).filter(|square| matches!(square / 8, 2 | 5));
    square.ok_or_else(|| {
        format!("the en passant square is {}, not - or a square of rank 3 or 6", quoted(field))
    })
}
