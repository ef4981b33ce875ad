//! What a twin asks of a solver, and which solver can answer.

use super::search::{Detail, Task};
use super::{Options, Popeye, Solver, interrupted, untested};
use crate::chess::catalogue::{is_option, name_of};
use crate::chess::stipulation::{Form, Length, Play};
use crate::chess::{Board, Stipulation};
use crate::model::{MoveType, Problem, Side};
use crate::play::{self, Position, ResolvedTwin, stipulation};
use crate::popeye::Setup;
use crate::{Address, Finding};

/// The options that change the play in a way that only Popeye knows. The model has no other home for them.
pub(super) const RULE_OPTIONS: [&str; 6] =
    ["CastlingMutuallyExclusive", "EnPassant", "GoalIsEnd", "NoCastling", "NullMoves", "Quodlibet"];

pub(super) struct Demand<'a> {
    pub twin: ResolvedTwin<'a>,
    pub position: Position<'a>,
    /// The stipulation, less what an option or the diagram has already played. `None` if it is structured.
    pub form: Option<Form>,
    /// The problem's options, with their names in full.
    pub options: Vec<String>,
    /// The side that makes the first move.
    pub to_move: Side,
    /// The key is already in the diagram, so a defence comes first.
    pub is_after_key: bool,
    /// The option WhiteToPlay leaves out the first half-move, so the solutions look like set play.
    pub skips_first: bool,
}

pub(super) enum Engine<'o> {
    Builtin(Task, Board),
    Popeye(&'o Popeye),
}

/// The labels of the twins that an Olive file has, but that could only be kept as text.
pub(super) fn unread_twins<'a>(play: &play::Play<'a>) -> Vec<&'a str> {
    let groups = play.problem().fields.iter().filter(|field| field.name.as_deref() == Some("olive"));
    let twins = groups.flat_map(|group| &group.fields).filter(|field| field.name.as_deref() == Some("twins"));
    let mut labels: Vec<_> =
        twins.flat_map(|twins| &twins.fields).filter_map(|twin| twin.name.as_deref()).collect();
    let with_heading = play.twins().filter(|twin| twin.base().is_some() && twin.model().r#type.is_none());
    labels.sort_unstable();
    labels.into_iter().skip(with_heading.count()).collect()
}

pub(super) fn unread_twin(label: &str) -> Finding {
    let label = xsdkit_runtime::diagnostics::printable(label);
    untested(format!("twin {label}: it could not be read")).at(Address::root())
}

/// Gives a finding the place of its twin unless it has one, and the twin's name if there are several.
pub(super) fn about(twin: ResolvedTwin<'_>, is_one_of_several: bool, finding: Finding) -> Finding {
    let own = twin.model().stipulation.as_ref().map(|_| twin.address().child("stipulation", 0));
    let address = finding.address().cloned().or(own).unwrap_or_else(|| twin.address());
    if !is_one_of_several {
        return finding.at(address);
    }
    let id = xsdkit_runtime::diagnostics::printable(twin.id());
    let named = Finding::error(finding.code(), format!("twin {id}: {}", finding.message()));
    finding.help().into_iter().fold(named.with_severity(finding.severity()), Finding::with_help).at(address)
}

/// The options with their names in full. One that is not understood might change the play, and gives an
/// `untested` finding.
pub(super) fn spelt_options(problem: &Problem) -> Result<Vec<String>, Finding> {
    let mut all = Vec::new();
    for text in problem.options.iter().filter(|text| !text.trim().is_empty()) {
        let spelt = Setup { options: vec![text.clone()], ..Setup::default() }.spelt_options();
        if spelt.is_empty() || !spelt.iter().all(|option| is_option(option)) {
            let option = xsdkit_runtime::diagnostics::quoted(text);
            return Err(
                untested(format!("the option {option} is not understood")).with_help("mend or remove it")
            );
        }
        all.extend(spelt);
    }
    Ok(all)
}

impl<'a> Demand<'a> {
    /// `options` are the [spelt](spelt_options) ones. An error is an `untested` finding.
    pub fn of(twin: ResolvedTwin<'a>, options: &Result<Vec<String>, Finding>) -> Result<Self, Finding> {
        let options = options.as_ref().map_err(Finding::clone)?;
        let stated = twin.stipulation().ok_or_else(|| untested("there is no stipulation"))?;
        let mut form = match stipulation::typed(stated) {
            Some(Stipulation::Form(form)) if form.length.is_some() => Some(form),
            Some(Stipulation::Structured(..)) => None,
            Some(Stipulation::Win | Stipulation::Draw | Stipulation::Form(_)) => {
                return Err(untested("no solver takes a study, or other play with no number of moves"));
            }
            None => {
                let spelt = xsdkit_runtime::diagnostics::quoted(&stipulation::spell(stated)).to_string();
                return Err(untested(format!("no solver takes the stipulation {spelt}")));
            }
        };
        let position = twin
            .position()
            .map_err(|fault| untested(format!("its position cannot be set up: {}", fault.message())))?;
        let has = |name: &str| options.iter().any(|option| name_of(option) == name);
        let is_forced = form.as_ref().is_some_and(is_forced);
        let has_lead_in = twin.to_move() != twin.starts();
        if has_lead_in && !is_forced {
            let side = twin.to_move().name();
            return Err(untested(format!(
                "{side} has the move, but the stipulation starts with the other side"
            )));
        }
        let skips_key = is_forced && has("PostKeyPlay") && !has_lead_in;
        let skips_first = has("WhiteToPlay") && !is_forced;
        if let Some(Form { length: Some(length), series: None, .. }) = &mut form {
            let plies = 2 * u64::from(length.moves) + u64::from(length.half);
            let plies = plies.saturating_sub(2 * u64::from(skips_key) + u64::from(skips_first));
            *length = Length { moves: (plies / 2) as u32, half: plies % 2 == 1 };
        }
        let to_move = if skips_key || skips_first { twin.to_move().opponent() } else { twin.to_move() };
        let is_after_key = has_lead_in || skips_key;
        Ok(Self { twin, position, form, options: options.to_vec(), to_move, is_after_key, skips_first })
    }

    /// Whether one side forces the goal, so that the solutions are keys and not whole lines.
    pub fn is_forced(&self) -> bool {
        self.form.as_ref().is_some_and(is_forced)
    }

    pub fn is_series(&self) -> bool {
        self.form.as_ref().is_some_and(|form| form.series.is_some())
    }

    /// Whether a line ends with a move that is forced, and so is no part of what is to be found.
    pub fn ends_by_force(&self) -> bool {
        self.form
            .as_ref()
            .is_some_and(|form| !matches!(form.play, Play::Direct | Play::Help | Play::Reciprocal(_)))
    }

    pub fn length(&self) -> Length {
        self.form.as_ref().and_then(|form| form.length).unwrap_or(Length { moves: 0, half: false })
    }

    /// The type of the first move of a solution.
    pub fn root_type(&self) -> MoveType {
        if self.skips_first { MoveType::Set } else { MoveType::Solution }
    }

    /// What to solve for: what the caller asks, and what the problem's own stars and options do.
    pub fn detail(&self, options: &Options) -> Detail {
        let option = |name: &str| self.options.iter().find(|option| name_of(option) == name);
        let (stars, tries) = self.form.as_ref().map_or((0, 0), |form| (form.set_plays, form.tries));
        let defences = option("Defence").and_then(|text| text.rsplit(' ').next()?.parse().ok());
        let own_tries = defences.unwrap_or(usize::from(tries > 0 || option("Try").is_some()));
        let is_full = !options.keys_only;
        Detail {
            variations: is_full,
            set_play: !self.skips_first
                && (options.set_play || is_full && (stars > 0 || option("SetPlay").is_some())),
            refutations: usize::from(options.tries).max(if is_full { own_tries } else { 0 }),
        }
    }

    pub fn engine<'o>(&self, options: &'o Options) -> Result<Engine<'o>, Finding> {
        if options.is_cancelled() {
            return Err(interrupted());
        }
        let need = match (options.solver, self.builtin()) {
            (Solver::Auto | Solver::Builtin, Ok(engine)) => return Ok(engine),
            (Solver::Builtin, Err(what)) => {
                let finding = untested(format!("the built-in solver does not take {what}"));
                return Err(finding.with_help("leave out --solver builtin to have Popeye solve it"));
            }
            (Solver::Auto, Err(what)) => format!("Popeye is needed for {what}, and was not found"),
            (Solver::Popeye, _) => "Popeye was not found".to_owned(),
        };
        let help = "get it from https://github.com/thomas-maeder/popeye, \
                    and put its program `py` on the PATH or name it with --popeye FILE";
        let popeye = options.popeye.as_ref().or_else(|| Popeye::on_path());
        popeye.map(Engine::Popeye).ok_or_else(|| untested(need).with_help(help))
    }

    /// An error names what the built-in solver does not know.
    fn builtin(&self) -> Result<Engine<'static>, String> {
        if let Some(reason) = self.twin.unorthodoxy(&self.position) {
            return Err(reason.to_string());
        }
        if let Some(name) =
            self.options.iter().map(|text| name_of(text)).find(|name| RULE_OPTIONS.contains(name))
        {
            return Err(format!("the option {name}"));
        }
        let stated = self.twin.stipulation();
        let is_plain = stated
            .is_some_and(|stated| stipulation::stages(stated).all(stipulation::parts_suffice))
            && !(self.skips_first && self.is_series());
        let task = self.form.as_ref().filter(|_| is_plain).and_then(Task::new).ok_or_else(|| {
            format!("the stipulation {}", stated.map(stipulation::spell_plain).unwrap_or_default())
        })?;
        let board = Board::from_position(&self.position).map_err(|_| "this position".to_owned())?;
        Ok(Engine::Builtin(task, board.with_turn(self.to_move)))
    }
}

fn is_forced(form: &Form) -> bool {
    form.series.is_none() && form.intro.is_none() && !form.play.is_help() && !form.goal.is_diagram()
}
