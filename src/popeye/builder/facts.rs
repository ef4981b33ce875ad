//! Tells the options that state a fact about the problem from those that only steer the solver.

use crate::chess::catalogue::name_of;
use crate::model::{CastlingRight, SquareName, State};
use crate::popeye::conditions::squares_of;
use crate::popeye::move_syntax::Step;
use crate::popeye::solution::{Node, Tree};
use crate::popeye::{Command, Properties, Setup, Solution, Square, Target, is_structured, target_of};

/// Each right, with the home of its rook.
pub(in crate::popeye) const CASTLING_ROOKS: [(CastlingRight, Square); 4] = [
    (CastlingRight::WhiteKingside, Square { file: 8, rank: 1 }),
    (CastlingRight::WhiteQueenside, Square { file: 1, rank: 1 }),
    (CastlingRight::BlackKingside, Square { file: 8, rank: 8 }),
    (CastlingRight::BlackQueenside, Square { file: 1, rank: 8 }),
];

pub(super) struct Facts {
    pub duplex: bool,
    half_duplex: bool,
    white_to_play: bool,
    pub null_moves: bool,
    pub after_key: bool,
    pub quodlibet: bool,
    pub has_invisibles: bool,
    /// The squares of the double step that was just made, from its first to its last.
    pub double_step: Vec<Square>,
    no_castling: Vec<Square>,
    pub properties: Properties,
    /// The options that the model has no other home for.
    pub switches: Vec<String>,
}

impl Facts {
    pub fn of(setup: &Setup, solution: &Solution) -> Self {
        let spelt = setup.spelt_options();
        let has = |name: &str| spelt.iter().any(|option| name_of(option) == name);
        let is_a_to_b = || setup.stipulation.as_ref().is_some_and(|text| is_a_to_b(&text.value));
        let double_step = squares_of(&spelt, "EnPassant");
        let plain_step = double_step.get(1).and_then(|skipped| en_passant_option(*skipped));
        let has_home = |text: &String| {
            let alone = Setup { options: vec![text.clone()], ..Setup::default() }.spelt_options();
            let [option] = alone.as_slice() else { return false };
            ["Duplex", "HalfDuplex", "NullMoves", "NoCastling"].contains(&name_of(option))
                || option == "WhiteToPlay" && is_a_to_b()
                || plain_step.as_ref() == Some(option)
        };
        // Under BlackChecks, Black passes when it has no check.
        let passes = solution.trees.iter().flat_map(|tree| &tree.nodes).any(Node::is_pass);
        Self {
            duplex: has("Duplex"),
            half_duplex: has("HalfDuplex"),
            white_to_play: has("WhiteToPlay"),
            null_moves: has("NullMoves") || passes && !setup.has_condition("BlackChecks"),
            after_key: has("PostKeyPlay"),
            quodlibet: has("Quodlibet"),
            has_invisibles: setup.invisibles > 0
                || setup.commands().any(|command| matches!(command, Command::Invisibles(_))),
            no_castling: squares_of(&spelt, "NoCastling"),
            double_step,
            properties: setup.properties(),
            switches: setup.options.iter().filter(|text| !has_home(text)).cloned().collect(),
        }
    }

    /// Whether the other side starts than `stipulation` says.
    pub fn swaps_sides(&self, stipulation: &str) -> bool {
        self.half_duplex != (self.white_to_play && is_a_to_b(stipulation))
    }

    /// The rights that the options give, or that a first move of `tree` shows.
    pub fn state(&self, tree: &Tree) -> Option<State> {
        let shown = || {
            let steps = tree.nodes.iter().filter(|node| node.depth == 0).flat_map(|node| &node.steps);
            let mut legs = steps.flat_map(|step| match step {
                Step::Travel { legs, .. } => legs.as_slice(),
                _ => &[],
            });
            legs.find(|leg| leg.en_passant).map(|leg| leg.to)
        };
        let skipped = self.double_step.get(1).copied().or_else(shown);
        let may_castle = |rook: &Square| {
            ![*rook, Square { file: 5, ..*rook }].iter().any(|home| self.no_castling.contains(home))
        };
        let rights = CASTLING_ROOKS.iter().filter(|(_, rook)| may_castle(rook)).map(|(right, _)| *right);
        let state = State {
            castling: Some(rights.collect::<Vec<_>>()).filter(|rights| rights.len() < CASTLING_ROOKS.len()),
            enpassant: skipped.and_then(|square| SquareName::new(square.to_string()).ok()),
            ..State::default()
        };
        (state != State::default()).then_some(state)
    }
}

/// The option for an orthodox double step over `skipped`.
pub(in crate::popeye) fn en_passant_option(skipped: Square) -> Option<String> {
    let ranks = match skipped.rank {
        3 => [2, 3, 4],
        6 => [7, 6, 5],
        _ => return None,
    };
    Some(format!("EnPassant {}", Square::join(ranks.map(|rank| Square { rank, ..skipped }))))
}

/// Whether the option WhiteToPlay gives the first move to the other side.
pub(in crate::popeye) fn is_a_to_b(stipulation: &str) -> bool {
    target_of(stipulation) == Some(Target::FromFirstDiagram) && !is_structured(stipulation)
}
