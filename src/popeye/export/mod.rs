//! Leads from a problem back to what Popeye would be told.

mod changes;

use self::changes::{Diagram, commands_between, commands_for};
use super::builder::{CASTLING_ROOKS, UNDERWORLD, en_passant_option, holes_after, is_a_to_b, moved_by};
use super::stipulation::usual_starter;
use super::{
    Command, FIELD_GROUP, Placed, Properties, Setup, Spanned, Square, Target, Twinning, game_array, target_of,
};
use crate::Finding;
use crate::chess::catalogue::name_of;
use crate::model::{self, ChangeReason, Side, TwinType};
use crate::play::{Board, Play, Position, ResolvedTwin, stipulation};

fn unsupported(message: impl Into<String>) -> Finding {
    Finding::error("unsupported", message)
}

/// One twin, in Popeye's terms.
struct View<'a> {
    twin: ResolvedTwin<'a>,
    /// The target if there is one, or else the start.
    diagram: Diagram,
    /// The element that `diagram` comes from.
    element: Option<&'a model::Position>,
    start: Diagram,
    stipulation: Option<String>,
    /// Without squares of imitators, and without holes.
    conditions: Vec<String>,
    holes: Vec<Square>,
    /// The options that say who starts, and who may pass or castle.
    facts: Vec<String>,
    /// The option EnPassant.
    double_step: Option<String>,
}

impl Setup {
    /// The twins of the first release, and warnings about what they cannot say. The heading and the
    /// solution are left to the caller, who may write the moves: then `with_moves` lets a first move
    /// stand for a right to take en passant that no option can give.
    pub fn from_play(play: &Play<'_>, with_moves: bool) -> Result<(Self, Vec<Finding>), Finding> {
        let problem = play.problem();
        check_board(play.board())?;
        let mut dropped = Vec::new();
        let mut drop = |what: String| dropped.push(Finding::warning("dropped", what));
        if problem.releases.len() > 1 {
            drop("only the first release is written".into());
        }
        let count = problem.releases.first().map_or(0, |release| release.twins.len());
        let is = |twin: &ResolvedTwin<'_>, r#type| twin.model().r#type == Some(r#type);
        let (duplexes, twins): (Vec<_>, Vec<_>) =
            play.twins().take(count).partition(|twin| is(twin, TwinType::Duplex) && is_bare(twin.model()));
        let Some((first, later)) = twins.split_first() else {
            return Err(unsupported("the problem has no position"));
        };
        let first = View::of(*first)?;

        let mut setup = first.setup();
        setup.zero_position = is(&first.twin, TwinType::Zeroposition) && !later.is_empty();
        let mut previous: Option<View<'_>> = None;
        let mut facts = first.facts.clone();
        let mut double_steps = Vec::from_iter(first.double_step.clone().map(|step| (step, first.twin)));
        for twin in later {
            let view = View::of(*twin).map_err(|finding| finding.at(twin.address()))?;
            let continues =
                previous.as_ref().filter(|previous| twin.model().base.as_deref() == Some(previous.twin.id()));
            let commands = view
                .commands_from(continues.unwrap_or(&first), play)
                .map_err(|finding| finding.at(twin.address()))?;
            let commands = commands.into_iter().map(|value| Spanned { value, span: 0..0 }).collect();
            setup.twins.push(Twinning { continued: continues.is_some(), commands });
            if facts != view.facts {
                let message = "Popeye's twins cannot differ in who starts, in passing or in castling rights";
                return Err(unsupported(message).at(twin.address()));
            }
            double_steps.extend(view.double_step.clone().map(|step| (step, *twin)));
            previous = Some(view);
        }
        if !duplexes.is_empty() {
            if facts.extract_if(.., |fact| fact == "HalfDuplex").count() > 0 {
                drop("Popeye solves the halves of this duplex in the other order".into());
            }
            facts.push("Duplex".to_owned());
            if duplexes.len() + usize::from(setup.zero_position) != twins.len() {
                drop("Popeye solves every twin as a duplex, or none".into());
            }
        }
        if first.twin.to_move() != first.twin.starts()
            || first.stipulation.is_none() && first.twin.to_move() == Side::Black
        {
            drop(format!("Popeye cannot be told that {} has the move", first.twin.to_move()));
        }
        // An option holds for all twins.
        let other = double_steps.iter().find(|(step, _)| *step != double_steps[0].0);
        let is_for_some =
            !double_steps.is_empty() && double_steps.len() + usize::from(setup.zero_position) < twins.len();
        let is_shown = with_moves && double_steps.iter().all(|(_, twin)| first_victim(*twin).is_some());
        match other {
            _ if problem.options.iter().any(|option| name_of(option) == "EnPassant") => {}
            _ if is_shown && (other.is_some() || is_for_some) => {}
            Some((_, twin)) => {
                return Err(unsupported("Popeye's twins cannot differ in the last move").at(twin.address()));
            }
            None => {
                if is_for_some {
                    drop("Popeye gives the right to take en passant to all twins, and skips those that it does not fit".into());
                }
                facts.extend(double_steps.pop().map(|(step, _)| step));
            }
        }
        for option in problem.options.iter().cloned().chain(facts) {
            dropped.extend(setup.add_option(option, 0..0).map(|fault| fault.finding));
        }
        Ok((setup.completed(problem, play.board())?, dropped))
    }

    /// One twin as a problem of its own, with these options in place of its problem's.
    pub fn of_twin(twin: ResolvedTwin<'_>, options: Vec<String>) -> Result<Self, Finding> {
        let position = twin.position()?;
        check_board(position.board())?;
        let view = View::of(twin)?;
        let has_last_move = options.iter().any(|option| name_of(option) == "EnPassant");
        let mut setup = Self { options, ..view.setup() };
        setup.options.extend(view.facts.into_iter().chain(view.double_step.filter(|_| !has_last_move)));
        setup.completed(twin.problem(), position.board())
    }

    /// Adds what holds for all twins.
    fn completed(mut self, problem: &model::Problem, board: &Board) -> Result<Self, Finding> {
        let names_a_board = self.properties().meets(Properties::ALICE);
        if board.sizes().len() == 3 && !names_a_board && !self.has_condition("AliceChess") {
            self.edit_conditions(|conditions| conditions.push("AliceChess".to_owned()));
        }
        self.underworld = underworld(problem)?;
        self.check_size().map_err(|fault| fault.finding)?;
        Ok(self)
    }
}

fn check_board(board: &Board) -> Result<(), Finding> {
    match matches!(board.sizes(), [8, 8] | [8, 8, 2]) && board.walls().is_empty() {
        true => Ok(()),
        false => Err(unsupported("Popeye has only the 8 by 8 board, with no walls")),
    }
}

/// A stipulation of the first release that has a star, tries or a scheme, none of which Popeye reads.
pub(crate) fn with_annotations(play: &Play<'_>) -> Option<String> {
    let mut own = play.problem().releases.first()?.twins.iter().filter_map(|twin| twin.stipulation.as_ref());
    own.find_map(|whole| {
        Some(stipulation::spell(whole)).filter(|text| *text != stipulation::spell_plain(whole))
    })
}

/// The pieces that a problem keeps in its field for the underworld.
fn underworld(problem: &model::Problem) -> Result<Vec<Placed>, Finding> {
    let piece = |text: Option<&str>| {
        let (color, piece) = text?.split_once(' ')?;
        Placed::parse(piece, color.parse().ok()?, 0).ok()
    };
    let fields = problem.kept_fields(FIELD_GROUP).filter(|(name, _)| *name == UNDERWORLD);
    let pieces = fields.map(|(_, text)| piece(text)).collect::<Option<_>>();
    pieces.ok_or_else(|| unsupported("a field named underworld must hold a piece, such as \"white Qf4\""))
}

fn is_bare(twin: &model::Twin) -> bool {
    twin.base.is_some() && twin.position.is_none() && twin.stipulation.is_none() && twin.conditions.is_none()
}

impl<'a> View<'a> {
    fn of(twin: ResolvedTwin<'a>) -> Result<Self, Finding> {
        let position = twin.position()?;
        let start = Diagram::of(&position)?;
        let target = twin.stipulation().and_then(|whole| stipulation::endstate(whole).target.as_ref());
        let diagram = twin.target()?.as_ref().map_or_else(|| Ok(start.clone()), Diagram::of)?;

        let mut facts = Vec::new();
        let mut text = twin.stipulation().map(stipulation::spell_plain);
        if let Some(text) = &mut text {
            let from_array =
                start.has_exactly(&game_array(twin.conditions(), 0..0)) && twin.starts() == Side::White;
            if target.is_some() && target_of(text) == Some(Target::FromGameArray) && !from_array {
                *text = text.replacen("dia", "a=>b", 1);
            }
            if usual_starter(text) != twin.starts() {
                facts.push(if is_a_to_b(text) { "WhiteToPlay" } else { "HalfDuplex" }.to_owned());
            }
        }
        let alone = Setup {
            conditions: twin.conditions().to_vec(),
            stipulation: text.clone().map(|value| Spanned { value, span: 0..0 }),
            ..Setup::default()
        };
        alone.check_size().map_err(|fault| fault.finding)?;
        let mut conditions = alone.conditions;
        facts.extend(conditions.extract_if(.., |text| text == "NullMoves"));
        facts.extend(twin.state().and_then(|state| no_castling(state, &start)));
        let double_step = double_step(twin, &position);
        let mut holes: Vec<_> = position.board().holes().iter().filter_map(Square::of).collect();
        holes.sort();
        holes.dedup();
        let element = target.map(|target| &target.position).or(twin.setup());
        Ok(Self { twin, diagram, element, start, stipulation: text, conditions, holes, facts, double_step })
    }

    fn setup(&self) -> Setup {
        let is_a_to_b = self.stipulation.as_deref().and_then(target_of) == Some(Target::FromFirstDiagram);
        Setup {
            pieces: self.diagram.placed(),
            first_diagram: if is_a_to_b { self.start.placed() } else { Vec::new() },
            target_imitators: if is_a_to_b { self.diagram.imitators.clone() } else { Vec::new() },
            invisibles: self.start.invisibles,
            stipulation: self.stipulation.clone().map(|value| Spanned { value, span: 0..0 }),
            conditions: self.spelt_conditions(),
            ..Setup::default()
        }
    }

    fn spelt_conditions(&self) -> Vec<String> {
        let listed = |name: &str, squares: &[Square]| {
            (!squares.is_empty()).then(|| format!("{name} {}", Square::join(squares.iter().copied())))
        };
        let mut imitators = listed("Imitator", &self.start.imitators);
        let spelt = self
            .conditions
            .iter()
            .filter_map(|text| if text == "Imitator" { imitators.take() } else { Some(text.clone()) });
        let mut spelt: Vec<_> = spelt.collect();
        spelt.extend(imitators.into_iter().chain(listed("Hole", &self.holes)));
        spelt
    }

    fn commands_from(&self, base: &Self, play: &Play<'_>) -> Result<Vec<Command>, Finding> {
        let base_id = base.element.map(|element| &element.id);
        let by_operations = match self.element {
            Some(own) if Some(&own.id) == base_id => Some(Vec::new()),
            Some(own) if own.base.as_ref() == base_id => match base_id {
                Some(id) => commands_for(&own.operations, play.diagram(id)?)?,
                None => None,
            },
            _ => None,
        };
        let mut commands = by_operations.unwrap_or_else(|| commands_between(&base.diagram, &self.diagram));

        let has_own_start = self.stipulation.as_deref().and_then(target_of) == Some(Target::FromFirstDiagram);
        if has_own_start && !self.start.has_exactly(&base.start.placed()) {
            return Err(unsupported("a twin of Popeye's cannot change where a=>b starts"));
        }
        let holes = commands.iter().fold(base.holes.clone(), |holes, command| holes_after(command, &holes));
        let carried =
            |square: &Square| commands.iter().try_fold(*square, |square, command| moved_by(command, square));
        let mut imitators: Vec<_> = base.start.imitators.iter().filter_map(carried).collect();
        imitators.sort();
        if (&self.conditions, &self.holes, &self.start.imitators) != (&base.conditions, &holes, &imitators) {
            let conditions = self.spelt_conditions();
            if conditions.is_empty() {
                return Err(unsupported("a twin of Popeye's cannot go back to orthodox rules"));
            }
            commands.push(Command::Conditions(conditions));
        }
        commands.extend(
            self.stipulation
                .clone()
                .filter(|_| self.stipulation != base.stipulation)
                .map(Command::Stipulation),
        );
        Ok(commands)
    }
}

/// The option that gives the castling rights of `state`, where Popeye would assume others.
fn no_castling(state: &model::State, start: &Diagram) -> Option<String> {
    let kept = state.castling.as_ref();
    let is_lost = |right| kept.is_some_and(|kept| !kept.contains(right));
    let could_castle =
        |rook: &Square| start.is_occupied(*rook) && start.is_occupied(Square { file: 5, ..*rook });
    let lost = CASTLING_ROOKS.iter().filter(|(right, _)| is_lost(right)).map(|(_, rook)| *rook);
    let lost: Vec<_> = lost.collect();
    // A position from a game has lost every right, which is not worth an option if no piece is at home.
    let says_something = lost.len() < CASTLING_ROOKS.len() || lost.iter().any(could_castle);
    (!lost.is_empty() && says_something).then(|| format!("NoCastling {}", Square::join(lost)))
}

/// The piece that a first move takes en passant.
fn first_victim(twin: ResolvedTwin<'_>) -> Option<&str> {
    let mut changes = twin.roots().flat_map(|root| &root.model().changes);
    changes.find(|change| change.reason == Some(ChangeReason::Enpassant)).map(|change| change.piece.as_str())
}

/// The option for the double step that was just made. Only its capture shows that it was oblique, as a Berolina
/// pawn's is, or from the first rank, as in Einstein chess.
fn double_step(twin: ResolvedTwin<'_>, start: &Position<'_>) -> Option<String> {
    let skipped = Square::parse(twin.state()?.enpassant.as_ref()?.as_str())?;
    let shown = || {
        let landed = Square::of(start.piece(first_victim(twin)?)?.square())?;
        let between = Square { rank: (skipped.rank + landed.rank) / 2, ..skipped };
        let squares = match skipped.rank.abs_diff(landed.rank) {
            2 => vec![moved_by(&Command::Shift(between, skipped), skipped)?, skipped, between, landed],
            _ => vec![moved_by(&Command::Shift(landed, skipped), skipped)?, skipped, landed],
        };
        Some(format!("EnPassant {}", Square::join(squares)))
    };
    shown().or_else(|| en_passant_option(skipped))
}
