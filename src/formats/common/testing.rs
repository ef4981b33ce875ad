//! Helpers for the tests of the formats.

use fastrand::Rng;

use super::tree::Tree;
use crate::Finding;
use crate::chess::Board;
use crate::formats::codec::{Codec, Entry};
use crate::model::{Move, MoveType, Problem};
use crate::tree::{Action, Branch};

pub(in crate::formats) const TWO_MOVER: &str = include_str!("../../../examples/two-mover.xml");

/// Starts from which castling, en passant and promotion soon come up.
const STARTS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1",
    "4k3/1p1p2P1/8/P1P1P3/1p1p1p2/8/2P1P2p/4K3 w - - 0 1",
    "8/8/2N1N3/1N3N2/8/1n3n2/2n1n3/8 b - - 0 1",
];

pub(in crate::formats) fn entries(codec: &Codec, text: &str) -> Vec<Entry> {
    (codec.read)(Box::new(text.as_bytes()), Default::default()).map(Result::unwrap).collect()
}

/// The first problem, which must be valid.
pub(in crate::formats) fn read(codec: &Codec, text: &str) -> Problem {
    let entry = entries(codec, text).remove(0);
    let problem = entry.problem.unwrap_or_else(|| panic!("{:?} in {text}", entry.findings));
    problem.validate().unwrap();
    problem
}

/// What reading and then checking find, each as `code:line:column`.
pub(in crate::formats) fn checked(codec: &Codec, text: &str) -> String {
    let mut found = Vec::new();
    for Entry { problem, findings, source, .. } in entries(codec, text) {
        let later = problem.iter().flat_map(|problem| crate::rules::check(problem).into_findings());
        found.extend(findings.into_iter().chain(later.map(|finding| source.place(finding))));
    }
    let brief =
        |found: &Finding| format!("{}:{}:{}", found.code(), found.line().unwrap(), found.column().unwrap());
    found.iter().map(brief).collect::<Vec<_>>().join(" ")
}

/// The text and the messages of the warnings, or the message of the refusal.
pub(in crate::formats) fn write(codec: &Codec, problem: &Problem) -> Result<(String, String), String> {
    let messages =
        |findings: Vec<Finding>| findings.iter().map(Finding::message).collect::<Vec<_>>().join("\n");
    let mut text = String::new();
    let warnings = (codec.export)().write(problem, &mut text).map_err(messages)?;
    Ok((text, messages(warnings)))
}

pub(in crate::formats) fn moves(problem: &Problem) -> &[Move] {
    problem.releases[0].twins[0].solution.as_ref().map_or(&[], |solution| &solution.moves)
}

pub(in crate::formats) fn types(problem: &Problem) -> String {
    moves(problem).iter().map(|made| made.r#type.as_str()).collect::<Vec<_>>().join(" ")
}

pub(in crate::formats) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Legal moves of the type `solution`: one line, or a tree in which a side may move twice.
pub(in crate::formats) fn random_play(rng: &mut Rng, branching: bool) -> Tree {
    let mut tree = Tree::new(Board::from_fen(pick(rng, &STARTS)).unwrap(), 0..0);
    let mut boards: Vec<Board> = Vec::new();
    for _ in 0..rng.usize(1..40) {
        let depth = if branching && rng.bool() { rng.usize(..=boards.len()) } else { boards.len() };
        let parent = depth.checked_sub(1);
        let board = parent.map_or(tree.start, |parent| boards[parent]);
        let again = branching && rng.u8(..5) == 0 && !board.in_check();
        let board = if again { board.pass() } else { board };
        let Some(ply) = rng.choice(board.legal_moves().collect::<Vec<_>>()) else { break };
        boards.push(board.play(ply));
        tree.branches.push(Branch::new(parent, MoveType::Solution, Action::Move(ply)));
    }
    tree
}

/// Every start of `text` gives a problem or says why not, as a file that was cut off should.
pub(in crate::formats) fn assert_survives_cutting(codec: &Codec, text: &str) {
    for (cut, _) in text.char_indices() {
        for Entry { problem, findings, .. } in entries(codec, &text[..cut]) {
            assert!(problem.is_some() || !findings.is_empty(), "{}", &text[..cut]);
            assert!(findings.iter().all(|finding| finding.line().is_some()), "{findings:?}");
        }
    }
}

/// Copies of `text` with a few characters changed give problems, or findings that have places.
pub(in crate::formats) fn assert_survives_damage(codec: &Codec, text: &str, copies: usize) {
    let mut rng = Rng::with_seed(text.len() as u64);
    let own: Vec<_> = text.chars().chain("é♘–\u{A0}\n\"\\(){}[]/*.-+=#19".chars()).collect();
    for _ in 0..copies {
        let mut damaged: Vec<_> = text.chars().collect();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..damaged.len());
            damaged.splice(at..at + rng.usize(..2), (0..rng.usize(..3)).map(|_| pick(&mut rng, &own)));
        }
        let damaged = String::from_iter(damaged);
        (codec.sniff)(&damaged);
        for Entry { problem, findings, .. } in entries(codec, &damaged) {
            assert!(problem.is_some() || !findings.is_empty(), "{damaged}");
            assert!(findings.iter().all(|finding| finding.line().is_some()), "{findings:?}");
        }
    }
}
