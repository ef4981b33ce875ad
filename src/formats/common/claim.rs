//! A stipulation in the few words that a tag or an opcode can hold.

use super::unsupported;
use crate::Finding;
use crate::chess::Board;
use crate::model::{Goal, MoveType, Side, Stipulation, StipulationPlay, Target};
use crate::play::{Position, ResolvedTwin, Square, build, stipulation};

/// The names of the tags, and of the opcodes, that hold a claim.
pub(in crate::formats) const STIPULATION: &str = "Stipulation";
pub(in crate::formats) const STARTS: &str = "Starts";
pub(in crate::formats) const TARGET: &str = "Target";

pub(in crate::formats) struct Claim {
    /// As problemists write it: `h#2.5`.
    pub text: String,
    pub starts: Side,
    /// The diagram that a proof game must reach.
    pub target: Option<Board>,
}

impl Claim {
    pub fn of(twin: ResolvedTwin<'_>, format: &str) -> Result<Option<Self>, Finding> {
        let Some(stated) = twin.stipulation() else { return Ok(None) };
        let refuse = |reason: &str| unsupported(format, reason, twin.address().child("stipulation", 0));
        let text = stipulation::spell(stated);
        if stated.structure.is_none() && !same_demands(stated, &stipulation::parse(&text)) {
            return Err(refuse("its stipulation has no spelling"));
        }
        let target = twin.target()?.map(|target| Board::from_position(&target)).transpose();
        Ok(Some(Self {
            text,
            starts: twin.starts(),
            target: target.map_err(|reason| refuse(&reason.to_string()))?,
        }))
    }

    /// The names and values that say it, when `to_move` has the move in the diagram.
    pub fn pairs(&self, to_move: Side) -> Vec<(&'static str, String)> {
        let mut pairs = vec![(STIPULATION, self.text.clone())];
        pairs.extend((self.starts != to_move).then(|| (STARTS, self.starts.to_string())));
        pairs.extend(
            self.target.and_then(|target| Some((TARGET, target.fen().split(' ').next()?.to_owned()))),
        );
        pairs
    }

    /// Takes in the value of [`STARTS`] or [`TARGET`].
    pub fn refine(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name.eq_ignore_ascii_case(TARGET) {
            self.target = Some(Board::from_fen(value).map_err(|reason| reason.to_string())?);
        } else {
            self.starts =
                value.to_lowercase().parse().map_err(|_| format!("{STARTS} must be white or black"))?;
        }
        Ok(())
    }

    /// Declares the target's pieces in `draft`, whose board it uses up.
    pub fn into_stipulation(self, draft: &mut Position<'_>) -> Result<Stipulation, Finding> {
        let mut stated = stipulation::parse(&self.text);
        if stated.atmove.is_some_and(|side| side != self.starts) {
            swap_sides(&mut stated);
        }
        stated.atmove = Some(self.starts);
        if let Some(target) = self.target {
            draft.clear();
            for (index, (side, kind)) in
                crate::chess::Square::all().filter_map(|index| Some((index, target.piece_at(index)?)))
            {
                let square = Square::from(index);
                draft.place(build::orthodox(side.color(), kind, &square), &square)?;
            }
            stipulation::endstate_mut(&mut stated).target = Some(Target::new(draft.to_model("target")));
        }
        Ok(stated)
    }
}

/// Whether two stipulations ask the same, whichever side starts.
fn same_demands(a: &Stipulation, b: &Stipulation) -> bool {
    let demands = |whole| {
        stipulation::stages(whole)
            .map(|stage| (stage.play(), stage.order(), &stage.length))
            .collect::<Vec<_>>()
    };
    demands(a) == demands(b) && stipulation::endstate(a).r#type == stipulation::endstate(b).r#type
}

fn swap_sides(mut stated: &mut Stipulation) {
    loop {
        stated.atmove = stated.atmove.map(Side::opponent);
        let Goal::Stipulation(inner) = &mut stated.goal else { return };
        stated = inner;
    }
}

/// The kind of play, as far as it decides the types of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::formats) enum Genre {
    Game,
    /// The side that must force the goal.
    Direct(Side),
    Help,
    Series,
}

/// What a notation without move types still shows of a move.
pub(in crate::formats) struct Clues {
    pub parent: Option<MoveType>,
    pub side: Side,
    /// Whether it comes before all its alternatives.
    pub is_first: bool,
    pub follows_null: bool,
    pub is_praised: bool,
    pub is_doubted: bool,
}

impl Genre {
    pub fn of(claim: Option<&Claim>) -> Self {
        let Some(claim) = claim else { return Self::Game };
        match stipulation::parse(&claim.text).play() {
            StipulationPlay::Help => Self::Help,
            StipulationPlay::Series => Self::Series,
            StipulationPlay::Direct
            | StipulationPlay::SelfPlay
            | StipulationPlay::Reflex
            | StipulationPlay::Semireflex => Self::Direct(claim.starts),
        }
    }

    pub fn move_type(self, clues: &Clues) -> MoveType {
        use MoveType::{Refutation, Set, Solution, Threat, Try, Variation};
        let defends = self == Self::Direct(clues.side.opponent());
        match (self, clues.parent) {
            (_, None) if clues.follows_null => Set,
            (Self::Game | Self::Direct(_) | Self::Help, _) if clues.follows_null => Threat,
            (Self::Game, None | Some(Solution)) if clues.is_first => Solution,
            (Self::Game, None) => Try,
            (Self::Game, _) => Variation,
            _ if clues.is_doubted && !defends => Try,
            (_, None) | (Self::Help | Self::Series, Some(Solution | Set)) => Solution,
            (_, Some(Try)) if defends && clues.is_praised => Refutation,
            _ => Variation,
        }
    }
}
