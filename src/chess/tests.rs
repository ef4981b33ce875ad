use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::movegen::MoveGen;
use super::{BitBoard, Board, Castle, Dialect, File, Knight, PieceKind, Ply, San, SanError, Side, Square};
use crate::model::MoveType;
use crate::tree::{Action, Branch, Builder};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// The usual test positions for move generators, with their published node counts.
const PERFT: [(&str, u32, u64); 5] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 4, 197_281),
    (KIWIPETE, 3, 97_862),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9_467),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
];

fn board(fen: &str) -> Board {
    Board::from_fen(fen).unwrap()
}

fn parse_move(board: &Board, text: &str) -> Result<Ply, SanError> {
    San::parse(text, Dialect::Standard)?.resolve(board)
}

fn perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    let _ = MoveGen::new(board).try_each(BitBoard::FULL, |moves| {
        let after = |ply| board.play_piece(board.status.to_move, moves.kind, ply);
        nodes += moves.map(|ply| if depth == 1 { 1 } else { perft(&after(ply), depth - 1) }).sum::<u64>();
        ControlFlow::<()>::Continue(())
    });
    nodes
}

#[test]
fn node_counts_are_the_published_ones() {
    assert_eq!(board(PERFT[0].0), Board::initial());
    for (fen, depth, nodes) in PERFT {
        assert_eq!(perft(&board(fen), depth), nodes, "{fen}");
    }
}

#[test]
fn random_games_agree_with_cozy_chess_and_with_the_move_layer() {
    let mut rng = Rng::with_seed(7);
    for (fen, ..) in PERFT.iter().cycle().take(20) {
        let (mut ours, mut theirs) = (board(fen), fen.parse::<cozy_chess::Board>().unwrap());
        let mut position = ours.draft();
        for _ in 0..60 {
            let mut expected = BTreeSet::new();
            theirs.generate_moves(|moves| {
                expected.extend(
                    moves.into_iter().map(|mv| cozy_chess::util::display_uci_move(&theirs, mv).to_string()),
                );
                false
            });
            let legal: Vec<_> = ours.legal_moves().collect();
            assert_eq!(legal.iter().map(Ply::to_string).collect::<BTreeSet<_>>(), expected, "{theirs}");
            assert_eq!((ours.fen(), Board::from_position(&position)), (theirs.to_string(), Ok(ours)));
            let from = legal.first().map_or(Square::A1, |ply| ply.from);
            for ply in Square::all()
                .flat_map(|to| [Ply::new(from, to), Ply::new(Square::from_index(rng.usize(..64)), to)])
            {
                assert_eq!(ours.is_legal(ply), legal.contains(&ply), "{theirs} {ply}");
            }
            let Some(&ply) = rng.choice(&legal) else { break };
            let mv = cozy_chess::util::parse_uci_move(&theirs, &ply.to_string()).unwrap();
            assert_eq!(ours.san(ply, Knight::N), cozy_chess::util::display_san_move(&theirs, mv).to_string());
            for text in [
                ours.san(ply, Knight::N),
                ours.san(ply, Knight::S),
                ours.long(ply, Knight::S, '*'),
                ply.to_string(),
            ] {
                assert_eq!(parse_move(&ours, &text), Ok(ply), "{theirs} {text}");
            }
            let (mut builder, branch) =
                (Builder::unlimited(), Branch::new(None, MoveType::Solution, Action::Move(ply)));
            builder.add_orthodox(ours, &position, vec![branch]).unwrap();
            let undo = position.apply(&builder.finish_twin().moves[0]).unwrap();
            assert_eq!(ours.recognize(position.effects(&undo)), Ok(ply));
            ours = ours.play(ply);
            theirs.play(mv);
        }
    }
}

#[test]
fn composed_positions_are_taken_as_they_are() {
    for (fen, expected) in [
        ("8/8/8/8/8/8/8/P6p w", "a1a2"),
        ("P7/8/8/8/8/8/8/8 w", ""),
        ("8/8/8/8/8/8/kP6/R7 w", "a1b1 a1c1 a1d1 a1e1 a1f1 a1g1 a1h1 b2b3 b2b4"),
        ("r7/8/8/8/8/8/1r6/K6K w", "a1b2"),
        ("7K/8/8/8/8/8/8/8 b", ""),
    ] {
        let legal: BTreeSet<_> = board(fen).legal_moves().map(|ply| ply.to_string()).collect();
        assert_eq!(Vec::from_iter(legal).join(" "), expected, "{fen}");
    }
}

#[test]
fn pins_and_checks_give_the_moves_that_trying_each_one_does() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..1500 {
        let mut board = Board::default().with_turn(*rng.choice(Side::ALL).unwrap());
        let homes = Castle::ALL.map(|way| {
            [(way.king.from, way.side, PieceKind::King), (way.rook.from, way.side, PieceKind::Rook)]
        });
        let at_home = homes.into_iter().take(rng.usize(..12).saturating_sub(7)).flatten();
        let anywhere = (0..rng.usize(..30)).map(|_| {
            let kind = *rng.choice(PieceKind::ALL).unwrap();
            let kind = if rng.u8(..3) == 0 { PieceKind::Pawn } else { kind };
            (Square::from_index(rng.usize(..64)), *rng.choice(Side::ALL).unwrap(), kind)
        });
        for (square, side, kind) in anywhere.chain(at_home) {
            board = board.without(square);
            board.put(square, side, kind);
        }
        board.status.en_passant = File::all().find_map(|file| board.skippable(file));
        let movers = board.side(board.status.to_move).into_iter();
        let tried = movers.flat_map(|from| Square::all().map(move |to| (from, to))).filter(|&(from, to)| {
            [None, Some(PieceKind::Queen)]
                .into_iter()
                .any(|promotion| board.is_legal(Ply { from, to, promotion }))
        });
        let generated: BTreeSet<_> = board.legal_moves().map(|ply| (ply.from, ply.to)).collect();
        assert_eq!(generated, tried.collect(), "{}", board.fen());
        assert_eq!(board.has_legal_move(), !generated.is_empty());
        assert!(board.legal_moves().all(|ply| board.play(ply).check_on(board.status.to_move).is_none()));
    }
}

#[test]
fn an_illegal_move_has_its_reason() {
    for (fen, uci, reason) in [
        ("8/8/8/8/8/8/8/R7 w", "a1b3", "a rook cannot move from a1 to b3"),
        ("8/8/8/8/8/8/8/R7 w", "b1b3", "there is no piece on b1"),
        ("8/8/8/8/8/8/8/R7 b", "a1a3", "it is Black's turn, and the rook on a1 is white"),
        ("R7/p7/p7/8/8/8/8/8 w", "a8a1", "the rook on a8 is blocked by the pawn on a7"),
        ("8/8/8/8/8/8/P7/R7 w", "a1a2", "a2 is occupied by White's own pawn"),
        ("k7/8/8/8/8/8/8/R7 w", "a1a8", "a king cannot be captured"),
        ("8/8/8/8/8/p7/P7/8 w", "a2a3", "the pawn on a2 is blocked by the pawn on a3"),
        ("8/8/8/8/8/P7/8/8 w", "a3a5", "a pawn cannot move from a3 to a5"),
        ("8/8/8/8/8/8/P7/8 w", "a2b3", "a pawn moves diagonally only to capture, and b3 is empty"),
        ("8/8/8/Pp6/8/8/8/8 w", "a5b6", "the pawn on b5 has not just made a double step"),
        ("8/8/8/KPp4r/8/8/8/8 w - c6", "b5c6", "the pawn on b5 is pinned by the rook on h5"),
        ("8/P7/8/8/8/8/8/8 w", "a7a8", "a pawn must promote on the last rank"),
        ("8/P7/8/8/8/8/8/8 w", "a7a8k", "a pawn cannot promote to a king"),
        ("8/R7/8/8/8/8/8/8 w", "a7a8q", "only a pawn that reaches the last rank may promote"),
        ("r7/8/8/8/8/8/N7/K7 w", "a2c3", "the knight on a2 is pinned by the rook on a8"),
        ("r7/8/8/8/8/8/8/K6N w", "h1g3", "the king on a1 stays in check from the rook on a8"),
        ("1r6/8/8/8/8/8/8/K7 w", "a1b1", "the king would be in check from the rook on b8"),
        ("8/8/8/8/8/8/8/4K3 w", "e1g1", "there is no rook on h1 to castle with"),
        ("8/8/8/8/8/8/8/4K2R w Q", "e1g1", "the right to castle on that side has been lost"),
        ("8/8/8/8/8/8/8/RN2K3 w", "e1c1", "castling is blocked by the knight on b1"),
        ("4r3/8/8/8/8/8/8/4K2R w", "e1g1", "the king may not castle out of check: the rook on e8 attacks e1"),
        (
            "5r2/8/8/8/8/8/8/4K2R w",
            "e1g1",
            "the king may not castle through check: the rook on f8 attacks f1",
        ),
        ("6r1/8/8/8/8/8/8/4K2R w", "e1g1", "the king may not castle into check: the rook on g8 attacks g1"),
    ] {
        let square = |name| Square::parse(name).unwrap();
        let promotion = uci.to_uppercase().chars().nth(4).and_then(Knight::kind_of);
        let ply = Ply { from: square(&uci[..2]), to: square(&uci[2..4]), promotion };
        assert_eq!(
            (board(fen).is_legal(ply), board(fen).legal(ply).unwrap_err().to_string().as_str()),
            (false, reason),
            "{fen} {uci}"
        );
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    let promotion = "1n2k3/P7/8/3pP3/8/8/8/R4RK1 w - d6";
    for (fen, text, expected) in [
        (KIWIPETE, "0-0-0+", Ok("e1c1")),
        (KIWIPETE, "O-O!?", Ok("e1g1")),
        (KIWIPETE, "S×f7", Ok("e5f7")),
        (KIWIPETE, "Qf6:", Ok("f3f6")),
        (KIWIPETE, "de", Ok("d5e6")),
        (KIWIPETE, "Pa2-a4", Ok("a2a4")),
        (promotion, "axb8Q+", Ok("a7b8q")),
        (promotion, "a8(S)", Ok("a7a8n")),
        (promotion, "ab=B", Ok("a7b8b")),
        (promotion, "a7b8b", Ok("a7b8b")),
        (promotion, "exd6 e.p.", Ok("e5d6")),
        (promotion, "Rd1", Err("ambiguous: it may be a1d1 or f1d1")),
        (promotion, "a8", Err("must promote")),
        (promotion, "Bd3", Err("White has no bishop that can go there")),
        (promotion, "Ra2-a3", Err("there is no rook on a2")),
        (KIWIPETE, "Kg1", Err("White has no king that can go there")),
        (KIWIPETE, "Qf9", Err("is not a move")),
        (KIWIPETE, "", Err("is not a move")),
        (KIWIPETE, "éé4", Err("is not a move")),
    ] {
        match (parse_move(&board(fen), text).map_err(|why| why.about(text)), expected) {
            (Ok(ply), Ok(uci)) => assert_eq!(ply.to_string(), uci),
            (Err(reason), Err(part)) => assert!(reason.contains(part), "{text}: {reason}"),
            (got, _) => panic!("{text}: {got:?}"),
        }
    }
    assert_eq!(board(KIWIPETE).parse_move_loosely("Qa8").unwrap().to_string(), "f3a8");
}

#[test]
fn a_bad_fen_has_its_reason() {
    for (fen, reason) in [
        ("8/8/8", "3 ranks"),
        ("8/8/8/8/8/8/8/", "7 ranks"),
        ("8/8/8/8/8/8/8/7", "rank 1 has 7 squares"),
        ("8K/8/8/8/8/8/8/8", "rank 8 has 9 squares"),
        ("8/8/8/8/8/8/8/7é", "\"é\" on rank 1"),
        ("8/8/8/8/8/8/8/8 x", "side to move"),
        ("8/8/8/8/8/8/8/8 w KX", "castling rights"),
        ("8/8/8/8/8/8/8/8 w - e4", "en passant"),
        ("8/8/8/8/8/8/8/8 w - - -1", "half-moves"),
        ("8/8/8/8/8/8/8/8 w - - 0 1 2", "six fields"),
    ] {
        assert!(Board::from_fen(fen).unwrap_err().to_string().contains(reason), "{fen}");
    }
}
