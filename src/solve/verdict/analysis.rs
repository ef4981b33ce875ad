//! What a verdict needs to know of the play, whichever solver tells it.

use super::written::Pattern;
use crate::Finding;
use crate::solve::demand::Demand;
use crate::solve::played::{Played, spell_line};

/// A move, and the place in the analysis that it leads to.
#[derive(Clone)]
pub(super) struct Choice<P> {
    pub played: Played,
    pub place: P,
    /// How many moves the attacker needs from this one on, if it is an attack.
    pub length: u32,
}

/// A key, or a whole line without a last move that is forced.
pub(super) struct Solution<P> {
    /// Empty for a key that is already in the diagram.
    pub moves: Vec<Played>,
    /// Its number of moves as a stipulation has it, such as `2.5`, if that is fewer than stipulated.
    pub short: Option<String>,
    /// For a key: where it leads, and its length.
    pub key: Option<(P, u32)>,
}

impl<P> Solution<P> {
    pub fn spell(&self) -> String {
        if self.moves.is_empty() { "the play".to_owned() } else { spell_line(&self.moves) }
    }
}

pub(super) struct Found<P> {
    pub solutions: Vec<Solution<P>>,
    /// Why there may be more.
    pub shortfall: Option<Finding>,
}

/// The defences that defeat an attack.
pub(super) enum Refutations {
    /// All of them. None if the attack works, or leaves no move.
    Known(Vec<Played>),
    /// The attack fails, and has more than this many or is not legal.
    MoreThan(usize),
    Unknown,
}

/// An error is an `untested` finding. All but `solutions` are about forced play.
pub(super) trait Analysis {
    type Place: Copy;

    fn solutions(&mut self) -> Found<Self::Place>;

    fn start(&self) -> Self::Place;

    /// With the attacker to move: the shortest attacks that succeed.
    fn attacks(&mut self, place: Self::Place) -> Result<Vec<Choice<Self::Place>>, Finding>;

    /// With the defender to move: the shortest threats.
    fn threats(&mut self, place: Self::Place) -> Result<Vec<Choice<Self::Place>>, Finding>;

    /// With the defender to move after an attack that succeeds: the defences that parry every threat.
    fn defences(&mut self, place: Self::Place) -> Result<Vec<Choice<Self::Place>>, Finding>;

    /// What defeats an attack from `place`, which is a threat if the defender is to move there.
    fn refutations(&mut self, place: Self::Place, attack: &Pattern) -> Result<Refutations, Finding>;

    /// The shortest answer to a defence against that attack.
    fn answer(
        &mut self,
        place: Self::Place,
        attack: &Pattern,
        defence: &Pattern,
    ) -> Result<Option<Played>, Finding>;
}

/// The number of moves of a line of help or series play, if it is less than stipulated.
pub(super) fn short_length(demand: &Demand<'_>, line: &[Played]) -> Option<String> {
    let stipulated = demand.length();
    if demand.is_series() || demand.form.as_ref().is_some_and(|form| form.intro.is_some()) {
        let moves = line.iter().filter(|played| played.side == demand.twin.starts()).count();
        let due = stipulated.moves as usize;
        return (demand.is_series() && moves + usize::from(demand.skips_first) < due)
            .then(|| moves.to_string());
    }
    // Some goals end the play a half-move early.
    let plies = line.len() + usize::from(demand.ends_by_force());
    let due = 2 * stipulated.moves as usize + usize::from(stipulated.half);
    (plies + 1 < due).then(|| format!("{}{}", plies / 2, if plies % 2 == 1 { ".5" } else { "" }))
}
