//! A stipulation in the few words that a tag or an opcode can hold.

use super::unsupported;
use crate::Finding;
use crate::chess::Board;
use crate::model::{Goal, Side, Stipulation, Target};
use crate::play::{Position, ResolvedTwin, Square, build, stipulation};
use crate::tree::Genre;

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

    /// Without a claim, the moves are those of a game.
    pub fn genre(claim: Option<&Self>) -> Genre {
        claim.map_or(Genre::Game, |claim| Genre::of(stipulation::parse(&claim.text).play(), claim.starts))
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
