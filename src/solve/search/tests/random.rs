//! Seeded positions in which mates and stalemates are common.

use fastrand::Rng;

use super::brute;
use crate::chess::stipulation::{Form, Play};
use crate::chess::{BitBoard, Board, Castle, File, Ply, Rank, Square, attacks};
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

/// A position in which the side to move can play the last move of a solution.
pub fn ending(rng: &mut Rng, form: &Form, most: usize) -> Board {
    let play = match form.play {
        Play::Help => Play::Direct,
        Play::HelpSelf => Play::SelfPlay,
        play => play,
    };
    let form = Form { play, ..form.clone() };
    loop {
        let board = position(rng, most);
        // With no piece to stalemate, every line is a solution.
        let has_opponent = !board.side(board.status.to_move.opponent()).is_empty();
        if has_opponent && board.legal_moves().any(|ply| brute::succeeds(&form, &board, ply, 1)) {
            return board;
        }
    }
}

/// Takes back random moves from an [`ending`], as many as the stipulation has before it. So help and
/// series play nearly always have a solution, found with no help from the search.
pub fn problem(rng: &mut Rng, form: &Form, ending: &Board) -> Board {
    let length = form.length.unwrap();
    let plies = 2 * length.moves + u32::from(length.half);
    let mut board = *ending;
    if form.series.is_some() {
        for done in 0..length.moves - u32::from(form.play != Play::Help) {
            let after = if done == 0 && form.play == Play::Help { board } else { board.pass() };
            board = retract(rng, &after).map_or(board, |(before, _)| before);
        }
    } else {
        for _ in 0..plies - if form.play == Play::Help { 1 } else { 2 } {
            board = retract(rng, &board).map_or(board, |(before, _)| before);
        }
    }
    board
}

/// The position with a few pieces moved, added or taken off. It may be illegal.
pub fn vary(rng: &mut Rng, board: &Board) -> Board {
    let mut board = *board;
    for _ in 0..rng.usize(1..5) {
        let pieces: Vec<_> = board.occupied().into_iter().collect();
        let Some(&near) = rng.choice(&pieces) else { break };
        let (owner, kind) = board.piece_at(near).unwrap();
        let range =
            if rng.bool() { attacks::king(near) } else { attacks::queen_rays(near) | attacks::knight(near) };
        let Some(to) = rng.choice((range - board.occupied()).into_iter().collect::<Vec<_>>()) else {
            continue;
        };
        if kind == PieceKind::King || rng.u8(..4) == 0 {
            board = board.without(near);
            board.put(to, owner, kind);
        } else if rng.usize(..16) < pieces.len() {
            board = board.without(near);
        } else {
            board.put(to, side(rng), PieceKind::ALL[rng.usize(1..8).min(5)]);
        }
        if rng.usize(..12) >= pieces.len() && !board.occupied().has(near) {
            board.put(near, side(rng), PieceKind::ALL[rng.usize(1..8).min(5)]);
        }
    }
    board
}

/// Another position in which the side to move has no move, and is in check if it is in this one.
/// Repeated, it makes finales full of pins and self-blocks, which chance alone seldom does.
pub fn vary_finale(rng: &mut Rng, finale: &Board) -> Board {
    loop {
        let board = vary(rng, finale);
        let is_legal = board.check_on(board.status.to_move.opponent()).is_none();
        if is_legal && board.in_check() == finale.in_check() && !board.has_legal_move() {
            return board;
        }
    }
}

/// A position and a legal move that leads from it to these pieces.
pub fn retract(rng: &mut Rng, after: &Board) -> Option<(Board, Ply)> {
    let side = after.status.to_move.opponent();
    let pieces: Vec<_> = after.side(side).into_iter().collect();
    (0..300).find_map(|_| {
        let to = *rng.choice(&pieces)?;
        let arrived = after.kind_at(to)?;
        let promotion = Some(arrived).filter(|_| to.rank() == Rank::EIGHTH.of(side) && rng.bool());
        let kind = if promotion.is_some() { PieceKind::Pawn } else { arrived };
        let origins = (attacks::queen_rays(to) | attacks::knight(to)) - after.occupied();
        let from = rng.choice(origins.into_iter().collect::<Vec<_>>())?;
        let mut board = after.without(to).pass();
        board.put(from, side, kind);
        let beside = Square::new(to.file(), from.rank());
        let is_capture = if kind == PieceKind::Pawn { beside != from } else { rng.u8(..5) == 0 };
        if let Some(castle) = Castle::by_king(side, Ply::new(from, to)).filter(|_| kind == PieceKind::King) {
            let can_return = !board.occupied().has(castle.rook.from) && board.occupied().has(castle.rook.to);
            board = can_return.then(|| board.without(castle.rook.to))?;
            board.put(castle.rook.from, side, PieceKind::Rook);
        } else if is_capture && kind == PieceKind::Pawn && to.rank() == Rank::SIXTH.of(side) && rng.bool() {
            board = (!board.occupied().has(beside)).then_some(board)?;
            board.put(beside, side.opponent(), PieceKind::Pawn);
            board.status.en_passant = Some(board.skippable(to.file())?);
        } else if is_capture {
            board.put(to, side.opponent(), PieceKind::ALL[rng.usize(1..6)]);
        }
        let ply = Ply { from, to, promotion };
        let fits = board.is_legal(ply) && board.play(ply).first_difference(after).is_none();
        (fits && board.check_on(side.opponent()).is_none()).then_some((board, ply))
    })
}
