//! Everything that is shown of a problem, in words and cells. The three styles only typeset it.

pub(super) mod credits;
mod grid;
mod moves;
mod placement;
mod symbols;
mod terms;
mod twinning;

use super::Options;
use super::diagram::{Diagram, Sprite};
use super::layout::Solution;
use super::phrase::Phrase;
use crate::model::Problem;
use crate::play::{Play, Position, ResolvedTwin};
use crate::{Address, Finding};
pub(super) use credits::Heading;
use credits::ReleaseCredits;
use placement::PiecePlacement;
use symbols::Symbols;
use twinning::Twinning;

/// The most bytes that one problem may take when shown.
/// Twins share their pieces and conditions in a file, but not on a page.
const MOST_BYTES: usize = 64 << 20;
const BYTES_A_GRID_LINE: usize = 32;

/// One release of a problem. All its text is on one line and free of control characters.
pub(super) struct Article {
    /// The index of the release.
    pub release: usize,
    pub heading: Heading,
    pub twins: Vec<Twin>,
    pub remarks: Vec<String>,
}

#[derive(Default)]
pub(super) struct Twin {
    /// `b)`, or empty for a problem without twins.
    pub label: String,
    /// How it differs from the diagram: `wKc2→b2`.
    pub change: Phrase,
    /// Whether print shows it, because `change` does not describe it fully.
    pub needs_diagram: bool,
    pub diagram: Diagram,
    /// Where play starts, if the diagram is where it ends.
    pub start: Option<Diagram>,
    pub stipulation: String,
    pub count: String,
    /// How many solutions are intended, or else recorded.
    pub solutions: Option<usize>,
    pub conditions: Vec<String>,
    /// The conditions, and what else a solver must know.
    pub notes: Vec<Phrase>,
    /// Those of `notes` and `stipulation` that hold only until a move is played.
    pub passing_notes: Vec<Phrase>,
    /// Whether nothing is stipulated, so that its moves solve nothing.
    pub is_game: bool,
    pub legend: Vec<LegendEntry>,
    pub solution: Solution,
}

/// A kind of fairy piece.
pub(super) struct LegendEntry {
    pub sprites: Vec<Sprite>,
    pub name: String,
    pub squares: Vec<String>,
}

impl Article {
    /// The lines under the first diagram that give the other twins.
    pub fn twinning(&self) -> impl Iterator<Item = String> {
        self.told_twins().map(Twin::caption)
    }

    /// The twins that words describe.
    pub fn told_twins(&self) -> impl Iterator<Item = &Twin> {
        let is_told = |(index, twin): &(usize, &Twin)| match index {
            0 => !twin.label.is_empty() && twin.change.as_str() != twinning::DIAGRAM,
            _ => !twin.needs_diagram,
        };
        self.twins.iter().enumerate().filter(is_told).map(|(_, twin)| twin)
    }
}

impl Twin {
    pub fn caption(&self) -> String {
        match (self.label.as_str(), self.change.as_str()) {
            ("", change) => super::prose::capitalized(change),
            (label, "") => label.to_owned(),
            (label, change) => format!("{label} {change}"),
        }
    }

    /// The notes after the one that lists the conditions.
    pub fn other_notes(&self) -> &[Phrase] {
        let has_conditions = !self.conditions.join(",").trim().is_empty();
        self.notes.get(usize::from(has_conditions)..).unwrap_or_default()
    }

    /// Those of the diagram and its legend.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        let explained = self.legend.iter().flat_map(|entry| entry.sprites.iter().copied());
        self.diagram.men.iter().map(|man| man.sprite).chain(explained)
    }

    /// Those that appear as the solution is played.
    pub fn moved_sprites(&self) -> impl Iterator<Item = Sprite> {
        let starting = self.start.iter().flat_map(|start| &start.men).map(|man| man.sprite);
        let changes = self.solution.steps.iter().flat_map(|step| &step.changes);
        starting.chain(changes.filter_map(|(_, sprite)| *sprite))
    }
}

impl LegendEntry {
    pub fn caption(&self) -> String {
        match self.squares.is_empty() {
            true => self.name.clone(),
            false => format!("{}: {}", self.name, self.squares.join(", ")),
        }
    }
}

/// Counts the bytes that a problem will take, so that a small file cannot fill the memory.
#[derive(Default)]
struct Budget {
    spent: usize,
}

impl Budget {
    fn spend(&mut self, bytes: usize) -> Result<(), Finding> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent <= MOST_BYTES {
            return Ok(());
        }
        let message = format!("showing this problem would take more than {} MiB", MOST_BYTES >> 20);
        let help = "show one twin, or leave out the solution";
        Err(Finding::error("limit", message).with_help(help).at(Address::root()))
    }

    fn spend_on(&mut self, texts: impl IntoIterator<Item: AsRef<str>>) -> Result<(), Finding> {
        const MARKUP: usize = 32;
        self.spend(texts.into_iter().map(|text| text.as_ref().len() + MARKUP).sum())
    }
}

/// The state that all twins of a problem share.
struct ArticleBuilder<'a> {
    play: &'a Play<'a>,
    options: &'a Options,
    symbols: Symbols<'a>,
    budget: Budget,
}

pub(super) fn articles(problem: &Problem, options: &Options) -> Result<Vec<Article>, Finding> {
    let play = Play::with_limits(problem, &options.limits)?;
    let mut builder = ArticleBuilder::new(&play, options);
    let chosen = options.twin.as_deref().map(|id| play.select(id, None)).transpose()?.map(|(twin, _)| twin);
    let (release_credits, mut all_twins, mut articles) =
        (ReleaseCredits::new(problem), play.twins(), Vec::new());
    for (index, release) in problem.releases.iter().enumerate() {
        let twins: Vec<_> = all_twins.by_ref().take(release.twins.len()).collect();
        let mut twins = match chosen {
            None => builder.twins(&twins)?,
            Some(chosen) => match twins.iter().position(|twin| twin.id() == chosen.id()) {
                Some(place) => builder.only_twin(chosen, twinning::labels(&twins).swap_remove(place))?,
                None => continue,
            },
        };
        if credits::is_sound(release) {
            twins.iter_mut().take(1).for_each(|twin| twin.count.push_str(" C+"));
        }
        let mut heading = release_credits.heading(index);
        heading.credits.extend(twins.is_empty().then(|| "(no diagram)".to_owned()));
        let remarks = if options.solution { credits::remarks(problem, release) } else { Vec::new() };
        // Each diagram in print repeats the heading.
        for _ in 0..twins.iter().filter(|twin| twin.needs_diagram).count().max(1) {
            builder
                .budget
                .spend_on(heading.title.iter().chain([&heading.authors]).chain(&heading.credits))?;
        }
        builder.budget.spend_on(&remarks)?;
        articles.push(Article { release: index, heading, twins, remarks });
    }
    Ok(articles)
}

/// A twin whose solution is the one line to `last`, and whose diagram is the end of that line.
pub(super) fn line(play: &Play, twin: &str, last: Option<&str>, options: &Options) -> Result<Twin, Finding> {
    let mut builder = ArticleBuilder::new(play, options);
    let (twin, node) = play.select(twin, last)?;
    let Some(node) = node else { return builder.captioned_diagram(twin, &twin.position()?, true) };
    let mut shown = builder.captioned_diagram(twin, &node.position()?, false)?;
    shown.solution.steps = builder.steps(twin, node.walk()?)?;
    Ok(shown)
}

impl<'a> ArticleBuilder<'a> {
    fn new(play: &'a Play<'a>, options: &'a Options) -> Self {
        Self {
            play,
            options,
            symbols: Symbols::new(play.problem(), options.knight),
            budget: Budget::default(),
        }
    }

    fn twins(&mut self, twins: &[ResolvedTwin<'a>]) -> Result<Vec<Twin>, Finding> {
        let mut twinning = Twinning::new(twins);
        let (mut shown, mut starts) = (Vec::new(), Vec::new());
        for (index, twin) in twins.iter().enumerate() {
            let (mut next, start) = self.twin(*twin)?;
            let told = twinning.describe(self, index)?;
            self.budget.spend_on([&told.change])?;
            (next.label, next.change, next.needs_diagram) = (told.label, told.change, told.needs_diagram);
            if starts.is_empty() {
                starts.extend(start);
            }
            shown.push(next);
        }
        shown.append(&mut starts);
        Ok(shown)
    }

    fn only_twin(&mut self, twin: ResolvedTwin<'a>, label: String) -> Result<Vec<Twin>, Finding> {
        let (shown, start) = self.twin(twin)?;
        let label = if label.ends_with(')') { format!("Twin {label}") } else { label };
        Ok([Twin { label, needs_diagram: true, ..shown }].into_iter().chain(start).collect())
    }

    /// A twin and, if it shows a target that is not reached from the game array, its starting position.
    fn twin(&mut self, twin: ResolvedTwin<'a>) -> Result<(Twin, Option<Twin>), Finding> {
        let (position, target) = (twin.position()?, twin.target()?);
        let mut shown = self.captioned_diagram(twin, target.as_ref().unwrap_or(&position), true)?;
        if self.options.solution {
            shown.solution = self.solution(twin)?;
        }
        if target.is_none() {
            return Ok((shown, None));
        }
        let start = self.captioned_diagram(twin, &position, true)?;
        shown.start = Some(start.diagram.clone());
        let start = Twin { label: "Starting position".into(), needs_diagram: true, ..start };
        Ok((shown, Some(start).filter(|_| !placement::is_game_array(&position))))
    }

    /// A diagram with its captions.
    fn captioned_diagram(
        &mut self,
        twin: ResolvedTwin<'a>,
        position: &Position,
        is_start: bool,
    ) -> Result<Twin, Finding> {
        let placement = PiecePlacement::new(position, &self.symbols, &mut self.budget)?;
        self.budget.spend_on(twin.conditions())?;
        let mut notes = terms::notes(twin, is_start);
        notes.extend(placement.notes());
        let mut stipulation = terms::starred_stipulation(twin, &self.play.problem().options);
        if stipulation.is_empty() && is_start {
            stipulation = terms::turn(twin).unwrap_or_default();
            notes.retain(|note| note.as_str() != stipulation);
        }
        let shown = Twin {
            stipulation,
            count: placement.count(),
            solutions: terms::intended_or_recorded(twin),
            conditions: twin.conditions().to_vec(),
            legend: placement.legend(),
            diagram: placement.diagram(twin.conditions()),
            notes,
            passing_notes: [terms::state_notes(twin), placement.notes()].concat(),
            is_game: twin.stipulation().is_none(),
            ..Twin::default()
        };
        let names = shown.legend.iter().map(|entry| &entry.name);
        self.budget.spend_on([&shown.stipulation, &shown.diagram.description].into_iter().chain(names))?;
        self.budget.spend_on(&shown.notes)?;
        self.budget.spend(shown.diagram.grid.len() * shown.diagram.layers.len() * BYTES_A_GRID_LINE)?;
        Ok(shown)
    }
}
