//! Random games that White wins.

use cozy_chess::{Board, Color, GameStatus, Move};

pub fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|of_one_piece| {
        moves.extend(of_one_piece);
        false
    });
    moves
}

pub fn after(board: &Board, ply: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(ply);
    next
}

pub fn mating_move(board: &Board) -> Option<Move> {
    legal_moves(board).into_iter().find(|&ply| after(board, ply).status() == GameStatus::Won)
}

/// Each position of a game, and the move made in it.
pub fn game_won_by_white(rng: &mut fastrand::Rng) -> Vec<(Board, Move)> {
    let mut game = Vec::new();
    let mut board = Board::default();
    loop {
        let may_end = board.side_to_move() == Color::White && game.len() >= 10;
        if let Some(mate) = may_end.then(|| mating_move(&board)).flatten() {
            game.push((board, mate));
            return game;
        }
        match rng.choice(legal_moves(&board)).filter(|_| game.len() < 200) {
            Some(ply) => {
                let next = after(&board, ply);
                game.push((std::mem::replace(&mut board, next), ply));
            }
            None => (game, board) = (Vec::new(), Board::default()),
        }
    }
}
