//! Makes a problem of a setup and its solution, playing every twin and move on the move layer.

mod action;
mod diagram;
mod draft;
mod effects;
mod facts;
mod hints;
mod lines;
mod movement;
mod pending;

use std::ops::Range;

pub(super) use diagram::holes_after;
pub(crate) use diagram::moved_by;
pub(super) use facts::{CASTLING_ROOKS, en_passant_option, is_a_to_b};

use self::draft::Draft;
use self::facts::Facts;
use self::hints::Hints;
use self::lines::Player;
use super::conditions::squares_of;
use super::solution::Tree;
use super::stipulation::{SolutionLayout, usual_starter};
use super::{
    Built, Command, FIELD_GROUP, Fault, Placed, Setup, Solution, Spanned, Square, Squares, Target, Twinning,
    game_array, target_of, twin_label,
};
use crate::Address;
use crate::chess::catalogue::{Traits, game_set, name_of};
use crate::model::{self, Conditions, Field, Goal, Operation, Pieces, Stipulation, Twin, TwinType};
use crate::play::{self, Snapshot, stipulation};
use crate::source_map::Spans;
use crate::tree::{self, Moves};

const MOST_WARNINGS: usize = 64;
/// The name of a field that holds a piece, as in `white Qf4`.
pub(super) const UNDERWORLD: &str = "underworld";

/// Fails at the first twin or move that does not fit the position.
pub(crate) fn build(setup: &Setup, solution: Option<&Solution>) -> Result<Built, Fault> {
    setup.check_size()?;
    let unsolved = Solution::default();
    let solution = solution.unwrap_or(&unsolved);
    let draft = Draft::new(setup.is_alice(), &setup.limits)?;
    let facts = Facts::of(setup, solution);
    let mut builder = Builder {
        setup,
        solution,
        facts,
        draft,
        twins: Vec::new(),
        spans: Spans::default(),
        moves: tree::Builder::new(&setup.limits),
    };

    let first = builder.first_twin()?;
    let mut previous = first.clone();
    for (index, twinning) in setup.twins.iter().enumerate() {
        let base = if twinning.continued { &previous } else { &first };
        previous = builder.later_twin(index + usize::from(!setup.zero_position), base.clone(), twinning)?;
    }

    let board = builder.draft.model_board();
    let mut problem = play::build::problem(builder.draft.position.into_piecedecls(), builder.twins);
    (problem.board, problem.options) = (board, builder.facts.switches);
    let buried =
        |piece: &Placed| (UNDERWORLD.to_owned(), piece.color().map(|color| format!("{color} {piece}")));
    let underworld = setup.underworld.iter().map(buried);
    problem.fields.extend((!setup.underworld.is_empty()).then(|| Field::group(FIELD_GROUP, underworld)));
    let mut warnings = hidden_pieces(setup);
    warnings.extend(solution.trees.iter().filter_map(Tree::guess).take(MOST_WARNINGS));
    Ok(Built { problem, spans: builder.spans, warnings })
}

/// Warns about the pieces that a later piece, or a hole, takes the place of.
fn hidden_pieces(setup: &Setup) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for pieces in [&setup.first_diagram, &setup.pieces] {
        let mut taken = Squares::default();
        for hole in squares_of(&setup.conditions, "Hole") {
            taken.insert(hole);
        }
        let hidden = pieces.iter().rev().filter(|piece| !taken.insert(piece.square));
        warnings.extend(hidden.take(MOST_WARNINGS).map(Placed::covered));
    }
    warnings.sort_by_key(|warning| warning.span.start);
    warnings
}

struct Builder<'a> {
    setup: &'a Setup,
    solution: &'a Solution,
    facts: Facts,
    draft: Draft,
    twins: Vec<Twin>,
    spans: Spans,
    moves: tree::Builder,
}

/// What a twin hands on to those based on it.
#[derive(Clone)]
struct TwinState {
    twin: String,
    diagram: NamedPosition,
    /// Where the play starts, if the diagram is its target.
    start: Option<(Target, NamedPosition)>,
    stipulation: Option<Spanned<String>>,
    conditions: Vec<String>,
    traits: Traits,
    holes: Vec<Square>,
}

/// A position, and the id of its element.
#[derive(Clone)]
struct NamedPosition {
    id: String,
    pieces: Snapshot,
}

/// The elements that a twin does not inherit.
#[derive(Default)]
struct OwnParts {
    diagram: Option<model::Position>,
    start: Option<model::Position>,
    stipulation: bool,
    conditions: bool,
}

impl Builder<'_> {
    fn first_twin(&mut self) -> Result<TwinState, Fault> {
        let setup = self.setup;
        let id = if setup.zero_position { "zero".to_owned() } else { twin_label(0) };
        let mut holes = squares_of(&setup.conditions, "Hole");
        holes.sort();
        let target = setup.stipulation.as_ref().and_then(|text| target_of(&text.value));
        // The start comes first, so that the pieces which move get the plain ids.
        let start = target.map(|target| self.start(&id, target, &setup.conditions)).transpose()?;

        self.draft.position.clear();
        let pieces: Vec<_> =
            setup.pieces.iter().filter(|piece| !holes.contains(&piece.square)).cloned().collect();
        let extras = target.is_none().then(|| (squares_of(&setup.conditions, "Imitator"), setup.invisibles));
        let (imitators, invisibles) = extras.unwrap_or_else(|| (setup.target_imitators.clone(), 0));
        let diagram =
            model::Position::new(id.clone(), vec![self.draft.set_up(&pieces, &imitators, invisibles)?]);

        let current = TwinState {
            diagram: self.snapshot(&diagram),
            twin: id,
            start: target.zip(start.as_ref().map(|(_, named)| named.clone())),
            stipulation: setup.stipulation.clone(),
            conditions: setup.conditions.clone(),
            traits: Traits::of(&setup.conditions),
            holes,
        };
        let conditions = !current.conditions.is_empty() || self.facts.null_moves;
        let own = OwnParts {
            diagram: Some(diagram),
            start: start.map(|(element, _)| element),
            stipulation: true,
            conditions,
        };
        let span = setup.pieces.first().map_or(0..0, |piece| piece.span.clone());
        self.add_twin(&current, None, own, (!setup.zero_position).then_some(0), span)?;
        Ok(current)
    }

    fn later_twin(
        &mut self,
        index: usize,
        mut current: TwinState,
        twinning: &Twinning,
    ) -> Result<TwinState, Fault> {
        let base = std::mem::replace(&mut current.twin, twin_label(index));
        let (mut own, mut operations, old_holes) = (OwnParts::default(), Vec::new(), current.holes.clone());
        let old_set = game_set(&current.conditions);
        self.draft.restore(&current.diagram.pieces);
        for command in &twinning.commands {
            current.holes = diagram::holes_after(&command.value, &current.holes);
            match &command.value {
                Command::Stipulation(text) => {
                    current.stipulation = Some(Spanned { value: text.clone(), span: command.span.clone() });
                    own.stipulation = true;
                }
                Command::Conditions(conditions) => {
                    (current.conditions, own.conditions) = (conditions.clone(), true);
                    current.traits = Traits::of(conditions);
                }
                _ => {}
            }
            if current.start.is_none() || !matches!(command.value, Command::Conditions(_)) {
                operations.extend(self.draft.obey(command)?);
            }
        }
        own.conditions |= current.holes != old_holes;

        let target = current.stipulation.as_ref().and_then(|text| target_of(&text.value));
        let old_target = current.start.as_ref().map(|(target, _)| *target);
        if !operations.is_empty() || own.stipulation && (target.is_some() || old_target.is_some()) {
            let diagram = based_on(&current.diagram, &current.twin, operations);
            current.diagram = self.snapshot(&diagram);
            own.diagram = Some(diagram);
        }
        let has_other_set = target == Some(Target::FromGameArray) && game_set(&current.conditions) != old_set;
        if target != old_target || has_other_set {
            let start =
                target.map(|target| self.start(&current.twin, target, &current.conditions)).transpose()?;
            let (element, named) = start.unzip();
            (own.start, current.start) = (element, target.zip(named));
        }
        let spans = twinning.commands.first().zip(twinning.commands.last());
        let span = spans.map_or(0..0, |(first, last)| first.span.start..last.span.end);
        self.add_twin(&current, Some(base), own, Some(index), span)?;
        Ok(current)
    }

    fn snapshot(&self, element: &model::Position) -> NamedPosition {
        NamedPosition { id: element.id.clone(), pieces: self.draft.position.snapshot() }
    }

    /// Sets up the position from which a target is to be reached.
    fn start(
        &mut self,
        twin: &str,
        target: Target,
        conditions: &[String],
    ) -> Result<(model::Position, NamedPosition), Fault> {
        let span = self.setup.stipulation.as_ref().map_or(0..0, |text| text.span.clone());
        let mut pieces = match target {
            Target::FromGameArray => game_array(conditions, span),
            Target::FromFirstDiagram => self.setup.first_diagram.clone(),
        };
        let holes = squares_of(conditions, "Hole");
        pieces.retain(|piece| !holes.contains(&piece.square));
        self.draft.position.clear();
        let operation =
            self.draft.set_up(&pieces, &squares_of(conditions, "Imitator"), self.setup.invisibles)?;
        let element = model::Position::new(format!("{twin}-start"), vec![operation]);
        let named = self.snapshot(&element);
        Ok((element, named))
    }

    /// Adds the twin, and its duplex. `solved` is its place among the twins that are solved.
    fn add_twin(
        &mut self,
        current: &TwinState,
        base: Option<String>,
        own: OwnParts,
        solved: Option<usize>,
        span: Range<usize>,
    ) -> Result<(), Fault> {
        let no_play = Tree::default();
        let tree = solved.and_then(|index| self.solution.trees.get(index)).unwrap_or(&no_play);
        let start = current.start.as_ref().map_or(&current.diagram, |(_, named)| named);
        let (position, target) =
            if current.start.is_some() { (own.start, own.diagram) } else { (own.diagram, None) };

        let mut twin = Twin::new(current.twin.clone());
        (twin.base, twin.r#type) = (base, solved.is_none().then_some(TwinType::Zeroposition));
        let state = self.facts.state(tree);
        let needs_position = self.facts.state(&no_play) != state;
        twin.position = position
            .or_else(|| needs_position.then(|| based_on(start, &format!("{}-state", twin.id), Vec::new())));
        if let Some((position, state)) = twin.position.as_mut().zip(state) {
            play::build::with_state(position, state);
        }
        let text = current.stipulation.as_ref().map_or("", |text| &text.value);
        let swaps_sides = self.facts.swaps_sides(text);
        let address = Address::root().child("release", 0).child("twin", self.twins.len());
        if let Some(spanned) = current.stipulation.as_ref().filter(|_| own.stipulation || target.is_some()) {
            twin.stipulation = Some(self.stipulation(text, swaps_sides, target));
            self.spans.insert(address.child("stipulation", 0), spanned.span.clone());
        }
        let holes: Vec<_> = current.holes.iter().flat_map(|hole| self.draft.on_all_boards(*hole)).collect();
        twin.conditions = own.conditions.then(|| self.conditions(&current.conditions, holes.clone()));
        self.spans.insert(address, span.clone());

        self.draft.restore(&start.pieces);
        self.draft.cut_holes(&holes).map_err(|finding| Fault { finding, span: span.clone() })?;
        let mut layout = SolutionLayout::of(text);
        if swaps_sides {
            layout.first = layout.first.opponent();
        }
        let hints = Hints::of(&current.conditions, current.traits, self.facts.properties, self.solution);
        let player = Player {
            draft: &mut self.draft,
            facts: &self.facts,
            hints: &hints,
            layout,
            builder: &mut self.moves,
        };
        let [play, duplex_play] = player.play(tree)?;

        let duplex = (self.facts.duplex && solved.is_some()).then(|| {
            let mut duplex = Twin::new(format!("{}-duplex", twin.id));
            (duplex.base, duplex.r#type) = (Some(twin.id.clone()), Some(TwinType::Duplex));
            duplex
        });
        self.push(twin, play);
        if let Some(duplex) = duplex {
            self.push(duplex, duplex_play);
        }
        Ok(())
    }

    fn push(&mut self, mut twin: Twin, play: Moves) {
        self.spans.insert_moves(self.twins.len(), play.spans);
        twin.solution = (!play.moves.is_empty())
            .then(|| model::Solution { moves: play.moves, ..model::Solution::default() });
        self.twins.push(twin);
    }

    fn stipulation(&self, text: &str, swaps_sides: bool, target: Option<model::Position>) -> Stipulation {
        let mut whole = stipulation::parse(text);
        // Quodlibet lets either side reach the goal, which only Popeye's spelling can say.
        if self.facts.quodlibet {
            whole.structure.get_or_insert_with(|| text.to_owned());
        }
        let swaps_sides = swaps_sides == (stipulation::starter(&whole) == usual_starter(text));
        let mut part = &mut whole;
        loop {
            part.atmove = part.atmove.map(|side| if swaps_sides { side.opponent() } else { side });
            match &mut part.goal {
                Goal::Stipulation(nested) => part = nested,
                Goal::Endstate(endstate) => break endstate.target = target.map(model::Target::new),
            }
        }
        whole
    }

    /// Holes and the squares of imitators have homes of their own.
    fn conditions(&self, given: &[String], holes: Vec<model::Square>) -> Conditions {
        let is = |text: &str, name: &str| name_of(text).eq_ignore_ascii_case(name);
        let kept = given.iter().filter(|text| !is(text, "Hole"));
        let texts = kept.map(|text| if is(text, "Imitator") { "Imitator" } else { text });
        let conditions =
            texts.chain(self.facts.null_moves.then_some("NullMoves")).map(str::to_owned).collect();
        Conditions { conditions, holes }
    }
}

fn based_on(base: &NamedPosition, id: &str, mut operations: Vec<Operation>) -> model::Position {
    if operations.is_empty() {
        operations.push(Operation::Pieces(Pieces::default()));
    }
    let mut position = model::Position::new(id, operations);
    position.base = Some(base.id.clone());
    position
}
