//! Whose move it is, and its number, at each point of a solution.

use smallvec::SmallVec;

use super::stipulation::{DIAGRAM, endstate, parts_suffice, stages, starter};
use crate::chess::{self, stipulation::Goal};
use crate::model::{LengthType, MoveType, Side, Stipulation, StipulationOrder, StipulationPlay};

/// The plies of one stipulation, without those of the one nested in it.
#[derive(Clone, Copy, Debug)]
struct Phase {
    starts: Side,
    /// `u64::MAX` if it has no length.
    plies: u64,
    series: bool,
    exact: bool,
    /// Whether the side that starts, and the other, must reach the goal when they can.
    reflex: (bool, bool),
    /// The side that makes its last move, if that is known.
    ends: Option<Side>,
}

/// How much a stipulation tells of whose move it is.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Strictness {
    /// Its parts say it all.
    Strict,
    /// Only that the sides take turns.
    Alternating,
    /// Nothing: the colour of the moving piece must tell.
    Free,
}

/// The plies that a stipulation asks for.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    phases: SmallVec<[Phase; 2]>,
    strictness: Strictness,
    /// The side whose moves are written `2.` and not `2...`.
    leader: Side,
    /// Whether the goal lets a side leave its own king in check.
    pub changes_legality: bool,
}

static GAME: [Phase; 1] = [Phase {
    starts: Side::White,
    plies: u64::MAX,
    series: false,
    exact: false,
    reflex: (false, false),
    ends: None,
}];

impl Schedule {
    pub fn new(stipulation: &Stipulation) -> Self {
        let mut phases: SmallVec<[_; 2]> = SmallVec::new();
        let (mut understood, mut alternates, mut changes_legality) = (true, true, false);
        let nested = stages(stipulation).skip(1).map(Some).chain([None]);
        for (stage, nested) in stages(stipulation).zip(nested) {
            let phase = Phase::new(stage, nested);
            understood &= parts_suffice(stage) && stage.order() == StipulationOrder::Alternating;
            alternates &= !phase.series;
            if let Some(structure) = &stage.structure {
                let stated = structure.parse::<chess::Stipulation>().ok();
                let form = stated.as_ref().and_then(chess::Stipulation::form);
                alternates &= form.is_some_and(|form| form.series.is_none() && form.intro.is_none());
                changes_legality |= stated.is_some_and(|stated| stated.has_goal(Goal::changes_legality));
            }
            phases.push(phase);
        }
        let goal = endstate(stipulation);
        changes_legality |= Goal::named(&goal.r#type).is_some_and(Goal::changes_legality);
        let is_game = goal.target.is_some() || goal.r#type == DIAGRAM;
        let odd_help = stipulation.play() == StipulationPlay::Help
            && stipulation.length.as_ref().is_some_and(|length| length.value % 2 == 1);
        let leader =
            if odd_help && !is_game { starter(stipulation).opponent() } else { starter(stipulation) };
        let strictness = match (understood, alternates) {
            (true, _) => Strictness::Strict,
            (false, true) => Strictness::Alternating,
            (false, false) => Strictness::Free,
        };
        if !understood {
            phases.truncate(1);
            phases[0].plies = u64::MAX;
        }
        Self { phases, strictness, leader, changes_legality }
    }

    pub fn starts(&self) -> Side {
        self.phases[0].starts
    }
}

impl Phase {
    fn new(stage: &Stipulation, nested: Option<&Stipulation>) -> Self {
        let starts = starter(stage);
        let reply_ends_it = match nested {
            Some(nested) => starter(nested) == starts,
            None => stage.play() != StipulationPlay::Direct,
        };
        let length = stage.length.as_ref().map(|length| u64::from(length.value));
        let (plies, starter_ends) = match stage.play() {
            StipulationPlay::Help => (length, length.map(|plies| plies % 2 == 1)),
            StipulationPlay::Series => (length, Some(true)),
            StipulationPlay::Direct
            | StipulationPlay::SelfPlay
            | StipulationPlay::Reflex
            | StipulationPlay::Semireflex => (
                length.map(|moves| (2 * moves).saturating_sub(u64::from(!reply_ends_it))),
                Some(!reply_ends_it),
            ),
        };
        let (plies, ends) =
            (plies.unwrap_or(u64::MAX), starter_ends.map(|it| if it { starts } else { starts.opponent() }));
        let exact = stage.length.as_ref().is_some_and(|length| length.r#type == LengthType::Exact);
        let reflex = match stage.play() {
            StipulationPlay::Reflex if nested.is_none() => (true, true),
            StipulationPlay::Semireflex if nested.is_none() => (false, true),
            _ => (false, false),
        };
        Self { starts, plies, series: stage.play() == StipulationPlay::Series, exact, reflex, ends }
    }
}

/// A place in a schedule. A phase past the last one holds the moves that are too many.
#[derive(Clone, Copy, Debug)]
enum Slot {
    /// The move that the other side makes first, when the diagram gives it the move.
    LeadIn,
    Ply {
        phase: u32,
        ply: u64,
    },
}

/// One move's place in the play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub side: Side,
    pub number: u64,
    pub opens_number: bool,
    /// Whether it answers a series that had moves to spare.
    pub early: bool,
    slot: Slot,
}

/// How far a line has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    /// More plies are due, or their number is not known.
    Open,
    /// This ply must reach the goal.
    Last,
    Overlong,
}

/// A schedule as one twin plays it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turns<'a> {
    phases: &'a [Phase],
    strictness: Strictness,
    stipulated: bool,
    swapped: bool,
    leader: Side,
    opening: Turn,
}

impl<'a> Turns<'a> {
    /// The turns of a twin with a stipulation. `to_move` is the side to move in its diagram.
    pub(super) fn stipulated(schedule: &'a Schedule, swapped: bool, to_move: Side) -> Self {
        let leader = if swapped { schedule.leader.opponent() } else { schedule.leader };
        let (phases, strictness) = (&schedule.phases[..], schedule.strictness);
        let mut turns =
            Self { phases, strictness, stipulated: true, swapped, leader, ..Self::game(to_move, 1) };
        let starts = turns.side_of(&phases[0]);
        let (slot, side) = turns.enter(0, starts);
        let first = Turn { side, number: 1, opens_number: side == leader, early: false, slot };
        turns.opening = match to_move == starts {
            true => first,
            false => {
                let (number, opens_number) = (u64::from(!first.opens_number), !first.opens_number);
                Turn { side: to_move, number, opens_number, early: false, slot: Slot::LeadIn }
            }
        };
        turns
    }

    /// The turns of a twin without a stipulation.
    pub(super) fn game(side: Side, number: u64) -> Self {
        let slot = Slot::Ply { phase: 0, ply: 0 };
        let opening = Turn { side, number, opens_number: side == Side::White, early: false, slot };
        let strictness = Strictness::Strict;
        Self { phases: &GAME, strictness, stipulated: false, swapped: false, leader: Side::White, opening }
    }

    /// The turn of a move that follows `parent`, made with a piece of `mover`'s.
    pub fn of(&self, parent: Option<Turn>, r#type: MoveType, mover: Option<Side>, is_leaf: bool) -> Turn {
        let due = parent.map_or(self.opening, |parent| self.numbered(parent, self.next(parent)));
        let skipped = || self.numbered(due, self.next_of_opponent(due));
        let by_opponent = mover == Some(due.side.opponent());
        // A line that starts after the key has nothing to skip if the diagram says that it is made.
        let key_is_due = self.stipulated && !matches!(due.slot, Slot::LeadIn);
        let turn = match (parent, r#type) {
            (None, MoveType::Set) => skipped(),
            (None, MoveType::Threat) if key_is_due => self.numbered(skipped(), self.next(skipped())),
            (None, MoveType::Threat) if self.stipulated || by_opponent => skipped(),
            (None, MoveType::Variation | MoveType::Refutation) if key_is_due && mover != Some(due.side) => {
                skipped()
            }
            (None, MoveType::Variation | MoveType::Refutation) if !self.stipulated && by_opponent => {
                skipped()
            }
            (Some(parent), MoveType::Threat) if parent.side != due.side => skipped(),
            (
                _,
                MoveType::Solution
                | MoveType::Variation
                | MoveType::Threat
                | MoveType::Try
                | MoveType::Refutation
                | MoveType::Set,
            ) => match by_opponent && is_leaf {
                true => self.early_end(parent, due).unwrap_or(due),
                false => due,
            },
        };
        let mover_tells = match self.strictness {
            Strictness::Strict => {
                self.progress(turn) == Progress::Overlong && self.phases.iter().any(|p| p.series)
            }
            Strictness::Alternating => parent.is_none(),
            Strictness::Free => true,
        };
        match (mover.filter(|&side| mover_tells && side != turn.side), parent) {
            (Some(side), Some(parent)) => self.numbered(parent, (turn.slot, side)),
            (Some(side), None) => Turn { side, opens_number: side == self.leader, ..turn },
            (None, _) => turn,
        }
    }

    pub fn progress(&self, turn: Turn) -> Progress {
        let past_the_end =
            |slot| matches!(slot, Slot::Ply { phase, .. } if phase as usize >= self.phases.len());
        match turn.slot {
            slot if past_the_end(slot) => Progress::Overlong,
            Slot::Ply { .. } if past_the_end(self.next(turn).0) => Progress::Last,
            Slot::Ply { .. } | Slot::LeadIn => Progress::Open,
        }
    }

    /// Whether the same side must move again, so that it may not give check.
    pub fn continues_series(&self, turn: Turn) -> bool {
        self.strictness == Strictness::Strict
            && self.phase(turn).is_some_and(|phase| phase.series)
            && self.next(turn).1 == turn.side
    }

    /// Whether reflex play obliges the side to reach the goal with this move if it can.
    pub fn is_reflex(&self, turn: Turn) -> bool {
        let obliges =
            |phase: &Phase| if turn.side == self.side_of(phase) { phase.reflex.0 } else { phase.reflex.1 };
        self.strictness == Strictness::Strict && self.phase(turn).is_some_and(obliges)
    }

    /// Whether `side` may be the one that is to reach the goal.
    pub fn may_finish(&self, side: Side) -> bool {
        self.phases.last().and_then(|last| last.ends).is_none_or(|ends| (ends == side) != self.swapped)
    }

    /// Whether the stipulation's parts say what each ply must do.
    pub fn is_strict(&self) -> bool {
        self.strictness == Strictness::Strict
    }

    /// A series may be shorter than its length, if the other side's move then ends the play.
    fn early_end(&self, parent: Option<Turn>, due: Turn) -> Option<Turn> {
        let in_series = |turn| self.phase(turn).is_some_and(|phase| phase.series && !phase.exact);
        let turn = self.numbered(parent.unwrap_or(due), self.next_of_opponent(due));
        let fits = (in_series(due) || parent.is_some_and(in_series)) && self.progress(turn) == Progress::Last;
        fits.then_some(Turn { early: true, ..turn })
    }

    fn phase(&self, turn: Turn) -> Option<&Phase> {
        match turn.slot {
            Slot::LeadIn => None,
            Slot::Ply { phase, .. } => self.phases.get(phase as usize),
        }
    }

    fn side_of(&self, phase: &Phase) -> Side {
        if self.swapped { phase.starts.opponent() } else { phase.starts }
    }

    /// The first ply from phase `from` on. `otherwise` moves if there is none.
    fn enter(&self, from: u32, otherwise: Side) -> (Slot, Side) {
        let found = self.phases.iter().zip(0..).skip(from as usize).find(|(phase, _)| phase.plies > 0);
        let (side, phase) =
            found.map_or((otherwise, self.phases.len() as u32), |(phase, at)| (self.side_of(phase), at));
        (Slot::Ply { phase, ply: 0 }, side)
    }

    fn next(&self, turn: Turn) -> (Slot, Side) {
        let opponent = turn.side.opponent();
        match (turn.slot, self.phase(turn)) {
            (Slot::LeadIn, _) => self.enter(0, opponent),
            (Slot::Ply { phase, ply }, Some(current)) if ply + 1 < current.plies => {
                (Slot::Ply { phase, ply: ply + 1 }, if current.series { turn.side } else { opponent })
            }
            (Slot::Ply { phase, .. }, _) => self.enter(phase + 1, opponent),
        }
    }

    fn next_of_opponent(&self, mut turn: Turn) -> (Slot, Side) {
        loop {
            let (slot, side) = match (turn.slot, self.phase(turn)) {
                (Slot::Ply { phase, .. }, Some(current)) if current.series => {
                    self.enter(phase + 1, turn.side.opponent())
                }
                _ => self.next(turn),
            };
            if side != turn.side {
                return (slot, side);
            }
            turn.slot = slot;
        }
    }

    fn numbered(&self, previous: Turn, (slot, side): (Slot, Side)) -> Turn {
        let opens_number = side == self.leader || side == previous.side;
        Turn {
            side,
            number: previous.number.saturating_add(u64::from(opens_number)),
            opens_number,
            early: false,
            slot,
        }
    }
}
