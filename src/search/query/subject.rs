//! A problem under a query. What costs time is worked out once, and only if it is asked for.

use std::cell::OnceCell;

use crate::Finding;
use crate::model::Problem;
use crate::play::{Limits, Play, ResolvedTwin};
use crate::search::diagram::Diagram;
use crate::search::symmetry::Point;
use crate::search::visits::Visits;

type Lazy<T> = OnceCell<Result<T, Finding>>;

pub(super) struct Subject<'a> {
    pub problem: &'a Problem,
    limits: &'a Limits,
    play: Lazy<Play<'a>>,
    diagram: Lazy<Diagram>,
    visits: Lazy<Visits>,
}

fn get<T>(cell: &Lazy<T>, make: impl FnOnce() -> Result<T, Finding>) -> Result<&T, Finding> {
    cell.get_or_init(make).as_ref().map_err(Finding::clone)
}

impl<'a> Subject<'a> {
    pub fn new(problem: &'a Problem, limits: &'a Limits) -> Self {
        Self { problem, limits, play: OnceCell::new(), diagram: OnceCell::new(), visits: OnceCell::new() }
    }

    pub fn play(&self) -> Result<&Play<'a>, Finding> {
        get(&self.play, || Play::with_limits(self.problem, self.limits))
    }

    /// The twin that the printed diagram shows.
    pub fn first_twin(&self) -> Result<ResolvedTwin<'_>, Finding> {
        let twin = self.play()?.twins().next();
        twin.ok_or_else(|| {
            Finding::warning("not-comparable", "this problem is left out of the search: it has no diagram")
        })
    }

    pub fn diagram(&self) -> Result<&Diagram, Finding> {
        get(&self.diagram, || Diagram::of(self.first_twin()?))
    }

    /// The board's top right square.
    pub fn last_square(&self) -> Result<Point, Finding> {
        Ok(self.diagram()?.last)
    }

    pub fn visits(&self) -> Result<&Visits, Finding> {
        get(&self.visits, || Visits::of(self.play()?))
    }
}
