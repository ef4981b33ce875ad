//! One move while its changes are being written, and the pieces lost and created earlier in its line.

use foldhash::HashMap;

use super::draft::{Draft, Man, Place};
use super::hints::Hints;
use crate::chess::catalogue::Trait;
use crate::model::{Change, ChangeReason};
use crate::play::build;
use crate::popeye::{PieceSpec, Square, Walk};

/// How far back a rebirth looks for its piece. A board holds fewer.
const MOST_LOST_PIECES: usize = 256;

/// What has left and entered the board in the current line.
#[derive(Default)]
pub(super) struct History {
    events: Vec<Event>,
    created: HashMap<PieceSpec, usize>,
}

enum Event {
    /// As it was when it left, and at which depth of the line.
    Lost(Man, usize),
    /// The piece cannot come back, because it has, or has turned into another.
    Spent(String),
    Created(PieceSpec),
}

impl History {
    pub fn mark(&self) -> usize {
        self.events.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        for event in self.events.drain(mark..) {
            if let Event::Created(spec) = event {
                self.created.entry(spec).and_modify(|count| *count -= 1);
            }
        }
    }

    /// The pieces that could come back, latest first.
    fn lost(&self) -> Vec<(&Man, usize)> {
        let (mut spent, mut lost) = (Vec::new(), Vec::new());
        for event in self.events.iter().rev().take(MOST_LOST_PIECES) {
            match event {
                Event::Lost(man, depth) if !spent.contains(&&man.id) => lost.push((man, *depth)),
                Event::Spent(id) => spent.push(id),
                Event::Lost(..) | Event::Created(_) => {}
            }
        }
        lost
    }
}

pub(super) struct PendingMove<'a> {
    pub draft: &'a mut Draft,
    pub history: &'a mut History,
    pub hints: &'a Hints,
    /// How many moves come before this one.
    pub depth: usize,
    pub changes: Vec<Change>,
    /// The pieces that have changed, as they now are. The position does not know yet.
    pub touched: Vec<Man>,
}

impl PendingMove<'_> {
    fn is_touched(&self, man: &Man) -> bool {
        self.touched.iter().any(|touched| touched.id == man.id)
    }

    /// The piece on a square, other than `except`. In mid-move there may be two: then the one that was there first.
    pub fn at(&self, square: Square, except: Option<&Man>) -> Option<Man> {
        let waiting = self.draft.at(square).filter(|man| !self.is_touched(man));
        let arrived = self.touched.iter().filter(|man| man.place.square() == Some(square)).cloned();
        let is_wanted =
            |man: &Man| man.spec.walk != Walk::IMITATOR && except.is_none_or(|except| except.id != man.id);
        waiting.into_iter().chain(arrived).find(is_wanted)
    }

    pub fn men(&self, walk: Walk) -> Vec<Man> {
        let waiting = self.draft.men(walk).into_iter().filter(|man| !self.is_touched(man));
        let changed = self.touched.iter().filter(|man| man.spec.walk == walk && man.place != Place::Off);
        waiting.chain(changed.cloned()).collect()
    }

    /// A piece that is still where the move has put another.
    pub fn obstacle(&self) -> Option<Man> {
        self.touched
            .iter()
            .find_map(|man| self.draft.at(man.place.square()?).filter(|other| !self.is_touched(other)))
    }

    fn record(&mut self, man: &Man, change: Change) {
        self.touched.retain(|touched| touched.id != man.id);
        self.touched.push(man.clone());
        self.changes.push(change);
    }

    pub fn put(&mut self, man: Man, place: Place) -> Man {
        let man = Man { place, ..man };
        self.record(&man, build::change(&man.id, &self.draft.locate(place)));
        man
    }

    pub fn take(&mut self, man: Man, reason: Option<ChangeReason>) {
        self.record(&Man { place: Place::Off, ..man.clone() }, Change { reason, ..build::capture(&man.id) });
        self.history.events.push(Event::Lost(man, self.depth));
    }

    /// Changes the colour, kind or properties of a piece on the board. What a change cannot say takes a second piece.
    pub fn alter(&mut self, man: Man, spec: PieceSpec) -> Man {
        let (old, spec) = (man.spec, spec.normalized());
        if spec == old {
            return man;
        }
        if spec.properties != old.properties || spec.walk != old.walk && spec.walk.kind().is_none() {
            self.record(&Man { place: Place::Off, ..man.clone() }, build::capture(&man.id));
            return self.succeed(&man, spec, man.place);
        }
        let man = Man { spec, ..man };
        let mut change = self.reopen(&man);
        change.kind = spec.walk.kind().filter(|_| spec.walk != old.walk).or(change.kind);
        change.color = spec.color.filter(|_| spec.color != old.color).or(change.color);
        self.record(&man, change);
        man
    }

    pub fn change_board(&mut self, man: Man, board: u8) -> Man {
        let man =
            Man { place: man.place.square().map_or(man.place, |square| Place::On(square, board)), ..man };
        let change = Change { planes: self.draft.locate(man.place).planes(), ..self.reopen(&man) };
        self.record(&man, change);
        man
    }

    /// Takes back the last change if it is this piece's, so that a promotion is one change with its move.
    fn reopen(&mut self, man: &Man) -> Change {
        let last = self.changes.pop_if(|change| change.piece == man.id);
        last.unwrap_or_else(|| build::change(&man.id, &self.draft.locate(man.place)))
    }

    fn succeed(&mut self, predecessor: &Man, spec: PieceSpec, place: Place) -> Man {
        let id = self.draft.spare(spec, place, Some(&predecessor.id), 0);
        self.put(Man { id, spec, place }, place)
    }

    /// Brings in the lost piece that `spec` names, or else a new one. `departure` is where the mover came from.
    pub fn bring_in(&mut self, spec: PieceSpec, square: Square, departure: Option<Square>) -> Man {
        let spec = spec.normalized();
        match self.reborn(spec, square, departure) {
            Some(lost) => self.bring_back(lost, spec, square),
            None => {
                let (count, place) = (self.history.created.entry(spec).or_default(), Place::On(square, 1));
                let id = self.draft.spare(spec, place, None, *count);
                *count += 1;
                self.history.events.push(Event::Created(spec));
                self.put(Man { id, spec, place }, place)
            }
        }
    }

    pub fn bring_back(&mut self, lost: Man, spec: PieceSpec, square: Square) -> Man {
        self.history.events.push(Event::Spent(lost.id.clone()));
        let place = Place::On(square, lost.place.board());
        let declared = self
            .draft
            .position
            .declaration(&lost.id)
            .map(|declared| (declared.kind, declared.color, declared.fairy.clone()));
        let (kind, color, fairy) = declared.unwrap_or_default();
        let can_be_said = spec.walk.kind().is_some() || fairy.as_deref() == Some(spec.walk.code());
        if spec.properties != lost.spec.properties || !can_be_said {
            return self.succeed(&lost, spec, place);
        }
        let man = Man { spec, place, ..lost };
        let mut change = build::change(&man.id, &self.draft.locate(place));
        change.kind = spec.walk.kind().filter(|_| spec.walk.kind() != kind);
        change.color = spec.color.filter(|_| spec.color != color);
        self.record(&man, change);
        man
    }

    /// The piece that this move has removed from `square`.
    pub fn just_lost(&self, square: Square, walk: Walk) -> Option<Man> {
        let is_it = |(man, depth): &(&Man, usize)| {
            *depth == self.depth && man.place.square() == Some(square) && man.spec.walk == walk
        };
        self.history.lost().into_iter().find(is_it).map(|(man, _)| man.clone())
    }

    fn reborn(&self, spec: PieceSpec, square: Square, departure: Option<Square>) -> Option<Man> {
        let hints = self.hints;
        let is_sentinel = hints.has(Trait::Sentinels) && spec.walk.is_pawn() && departure == Some(square);
        if !hints.has(Trait::Rebirth)
            || is_sentinel && !hints.has(Trait::Exchange)
            || hints.has(Trait::NewKings) && spec.walk == Walk::KING
        {
            return None;
        }
        let in_place = hints.has(Trait::Underworld) || hints.has(Trait::RebirthInPlace);
        let rank = |(man, depth): &(&Man, usize)| {
            let (same_walk, same_color) = (man.spec.walk == spec.walk, man.spec.color == spec.color);
            let age = self.depth - depth;
            let is_due = age == usize::from(hints.has(Trait::LateRebirth));
            let is_in_place = in_place && age > 0 && man.place.square() == Some(square);
            // A captor that is reborn as well was lost in this move, whatever the victim does.
            let order = [
                is_in_place && same_walk && same_color,
                hints.has(Trait::WaitingRebirth) && age > 0 && same_walk && same_color,
                is_due && same_walk && same_color,
                age == 0 && same_walk && same_color,
                is_in_place,
                is_due,
                in_place && same_walk && same_color,
            ];
            order.iter().position(|fits| *fits)
        };
        let ranked = self.history.lost().into_iter().filter_map(|lost| Some((rank(&lost)?, lost.0)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, man)| man.clone())
    }
}
