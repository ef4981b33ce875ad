//! Seeded positions in which mates and stalemates are common.

use fastrand::Rng;

use crate::chess::{BitBoard, Board, Castle, File, Rank, Square, attacks};
use crate::model::{PieceKind, Side};

/// A position with up to `most` pieces besides the kings, and the side not to move out of check.
/// Some have castling, en passant, a pawn on an end rank, no king or two.
pub fn position(rng: &mut Rng, most: usize) -> Board {
    loop {
        let mut board = Board::default();
        board.status.to_move = side(rng);
        let centre =
            Square::from_index([0, 7, 56, 63, 4, 60, rng.usize(..64), rng.usize(..64)][rng.usize(..8)]);
        let radius = rng.usize(2..8);
        let near = BitBoard::FULL.filter(|at| attacks::distance(at, centre) <= radius);
        let add = |board: &mut Board, squares: BitBoard, side, kind, rng: &mut Rng| {
            let free: Vec<_> = (squares - board.occupied()).into_iter().collect();
            if let Some(at) = rng.choice(free) {
                board.put(at, side, kind);
            }
        };
        if rng.u8(..6) == 0 {
            let castle = Castle::ALL[rng.usize(..4)];
            board.put(castle.king.from, castle.side, PieceKind::King);
            board.put(castle.rook.from, castle.side, PieceKind::Rook);
        }
        let cornered = side(rng);
        for (side, squares) in [(cornered, centre.into()), (cornered.opponent(), near)] {
            let kings = [0, 2].get(rng.usize(..30)).copied().unwrap_or(1);
            for king in board.pieces(side, PieceKind::King).len()..kings {
                add(&mut board, if king == 0 { squares } else { near }, side, PieceKind::King, rng);
            }
        }
        let ends = BitBoard::from(Rank::FIRST) | Rank::EIGHTH;
        let (pawns, share) = (rng.u8(1..7), rng.u8(2..7));
        for _ in 0..rng.usize(most.div_ceil(3)..=most) {
            let side = if rng.u8(..10) < share { cornered } else { cornered.opponent() };
            let kind = if rng.u8(..8) < pawns {
                PieceKind::Pawn
            } else {
                [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight][rng.usize(..4)]
            };
            let squares = if rng.u8(..4) == 0 { BitBoard::FULL } else { near };
            add(
                &mut board,
                squares - ends.only_if(kind == PieceKind::Pawn && rng.u8(..30) > 0),
                side,
                kind,
                rng,
            );
        }
        let skipped: Vec<_> = File::all().filter_map(|file| board.skippable(file)).collect();
        board.status.en_passant = rng.choice(skipped).filter(|_| rng.bool());
        if board.check_on(board.status.to_move.opponent()).is_none() {
            return board;
        }
    }
}

fn side(rng: &mut Rng) -> Side {
    if rng.bool() { Side::White } else { Side::Black }
}
