//! The squares that each piece visits in a problem's lines of play, from which themes are read.

use foldhash::HashMap;

use super::diagram::{Kind, point};
use super::symmetry::Point;
use crate::Finding;
use crate::model::MoveType;
use crate::play::{Play, Step};

/// How many moves of one piece, and how many captures, are looked back over in a line.
pub(super) const LOOKBACK: usize = 100;

/// One piece's step from one square to another.
pub(super) struct Visit {
    /// The same number in every twin.
    pub piece: usize,
    pub before: Kind,
    pub after: Kind,
    pub from: Point,
    pub to: Point,
    pub captures: bool,
    /// The piece's step before this one in the line.
    previous: Option<usize>,
}

pub(super) struct Capture {
    pub piece: usize,
    pub kind: Kind,
    pub is_unmoved: bool,
    previous: Option<usize>,
}

/// The end of a line that is not a try's refutation.
pub(super) struct Ending {
    /// The visit of the piece that moves last.
    pub visit: usize,
    last_capture: Option<usize>,
}

#[derive(Default)]
pub(super) struct Visits {
    pub all: Vec<Visit>,
    pub endings: Vec<Ending>,
    captures: Vec<Capture>,
}

/// The line that leads to the move in hand.
#[derive(Default)]
struct Line {
    /// For each move, the visits that it made and the latest capture after it.
    moves: Vec<(std::ops::Range<usize>, Option<usize>)>,
    latest_visit: HashMap<usize, usize>,
}

impl Visits {
    pub fn of(play: &Play) -> Result<Self, Finding> {
        let (mut visits, mut numbers, mut steps) = (Self::default(), HashMap::default(), 0);
        for twin in play.twins().filter(|twin| twin.has_moves()) {
            twin.spend(twin.position()?.pieces_unordered().len(), &mut steps)?;
            let (mut walk, mut line) = (twin.walk()?, Line::default());
            while let Some(step) = walk.next_step() {
                visits.add(&step?, &mut line, &mut numbers);
            }
        }
        Ok(visits)
    }

    fn add(&mut self, step: &Step, line: &mut Line, numbers: &mut HashMap<String, usize>) {
        for (undone, _) in line.moves.drain(step.depth()..).rev() {
            for visit in self.all[undone].iter().rev() {
                match visit.previous {
                    Some(previous) => line.latest_visit.insert(visit.piece, previous),
                    None => line.latest_visit.remove(&visit.piece),
                };
            }
        }
        let (first, mut last_capture) = (self.all.len(), line.moves.last().and_then(|(_, capture)| *capture));
        let captures = step.effects().any(|effect| effect.after.is_none());
        for effect in step.effects() {
            let Some(before) = effect.before else { continue };
            let next_number = numbers.len();
            let known = numbers.get(before.id()).copied();
            let piece =
                known.unwrap_or_else(|| *numbers.entry(before.id().to_owned()).or_insert(next_number));
            let Some(after) = effect.after else {
                let is_unmoved = !line.latest_visit.contains_key(&piece);
                let previous = last_capture.replace(self.captures.len());
                self.captures.push(Capture { piece, kind: Kind::of(before), is_unmoved, previous });
                continue;
            };
            if let Some((from, to)) =
                point(before.square()).zip(point(after.square())).filter(|(from, to)| from != to)
            {
                let previous = line.latest_visit.insert(piece, self.all.len());
                let (before, after) = (Kind::of(before), Kind::of(after));
                self.all.push(Visit { piece, before, after, from, to, captures, previous });
            }
        }
        line.moves.push((first..self.all.len(), last_capture));
        if step.node().is_leaf() && step.model().r#type != MoveType::Refutation && first < self.all.len() {
            self.endings.push(Ending { visit: first, last_capture });
        }
    }

    /// `last`, and then the earlier steps of its piece in its line.
    pub fn path<'a>(&'a self, last: &'a Visit) -> impl Iterator<Item = &'a Visit> {
        std::iter::successors(Some(last), |visit| Some(&self.all[visit.previous?])).take(LOOKBACK)
    }

    /// The pieces captured in the line, the latest first.
    pub fn captured(&self, ending: &Ending) -> impl Iterator<Item = &Capture> {
        let capture = |index: Option<usize>| Some(&self.captures[index?]);
        std::iter::successors(capture(ending.last_capture), move |later| capture(later.previous))
            .take(LOOKBACK)
    }
}
